//! How Tiled spells things, for import and export alike.

use crate::geom::{Grid, Orientation, PixelPos};
use crate::model::{Align, Color, Flip, Id, Tileset};

/// The bits of a gid that number a tile. The four above them turn it.
pub const TILE_BITS: u32 = 0x0fff_ffff;

/// Tiled has the same flags as the model, from the top bit down.
pub fn flip_of(gid: u32) -> Flip {
    Flip::from(gid.reverse_bits() as u8)
}

pub fn flip_bits(flip: Flip) -> u32 {
    u32::from(u8::from(flip)).reverse_bits()
}

/// From `#aarrggbb` or `#rrggbb`. Anything else is an unset colour.
pub fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#')?;
    let mut color: Color = digits.parse().ok()?;
    if digits.len() == 8 {
        color.0.rotate_left(1);
    }
    Some(color)
}

/// With alpha only where it is not opaque.
pub fn color_text(color: Color) -> String {
    if color.0[3] == u8::MAX { color.to_string() } else { color_text_with_alpha(color) }
}

pub fn color_text_with_alpha(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.0).rotate_right(8))
}

/// The property that marks an object of a tile as attached to it, and no part of its shape.
pub const ATTACHED: &str = "attached";

pub const HORIZONTAL_ALIGNS: [(&str, Align); 3] =
    [("left", Align::Start), ("center", Align::Centre), ("right", Align::End)];
pub const VERTICAL_ALIGNS: [(&str, Align); 3] =
    [("top", Align::Start), ("center", Align::Centre), ("bottom", Align::End)];

/// The anchor of a tileset's tiles when they are placed as objects.
pub fn tile_object_anchor(tileset: &Tileset, grid: &Grid) -> PixelPos {
    let alignment = super::kept::field(&tileset.foreign, "objectalignment").and_then(|it| it.as_str());
    match alignment.filter(|&word| word != "unspecified") {
        Some(word) => {
            let share = |near: &str, far: &str| {
                0.5 + f64::from(i8::from(word.contains(far)) - i8::from(word.contains(near))) / 2.0
            };
            PixelPos::new(share("left", "right"), share("top", "bottom"))
        }
        None if grid.orientation == Orientation::Isometric => PixelPos::new(0.5, 1.0),
        None => PixelPos::new(0.0, 1.0),
    }
}

/// Gives the objects of one map identities from their ids, so that a reference needs no look-up, and keeps its
/// number even where its object is gone.
#[derive(Clone, Copy, Debug)]
pub struct Scope(pub Id);

impl Scope {
    /// For objects that belong to no map: the shapes of tiles, and templates.
    pub const SHARED: Self = Self(Id(0x711e_d000_0000_0000));

    pub fn identity(self, number: u32) -> Id {
        Id(self.0.0 >> 32 << 32 | u64::from(number))
    }

    /// For an object that has another's id, as after a merge. `repeat` counts such objects from 1.
    pub fn repeated_identity(self, number: u32, repeat: u16) -> Id {
        Id(self.identity(number).0 ^ u64::from(repeat) << 32)
    }

    /// Whether the identity is one of this map's own, repeated or not.
    pub fn holds(self, id: Id) -> bool {
        id.0 >> 48 == self.0.0 >> 48
    }

    pub fn number_of(self, id: Id) -> Option<u32> {
        Some(id.0 as u32).filter(|&number| self.identity(number) == id)
    }
}

/// Where the four corners of an old terrain (top left, top right, bottom left, bottom right) are among a tile's marks.
pub const TERRAIN_CORNERS: [usize; 4] = [7, 1, 5, 3];

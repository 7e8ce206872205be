//! Ready-made collision shapes for tiles, and those that follow a tile's pixels.

use serde::{Deserialize, Serialize};

use super::{EditError, TileChange, TileEdit};
use crate::art::{Pictures, silhouette};
use crate::geom::{PixelPos, PixelRect, Size};
use crate::model::{Document, Id, Object, Shape, TileId};

/// The type of a collision shape that blocks only from above.
pub const ONE_WAY: &str = "one-way";

/// Slopes go up or down from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CollisionPreset {
    None,
    Full,
    BottomHalf,
    TopHalf,
    LeftHalf,
    RightHalf,
    OneWay,
    Rhombus,
    SlopeUp,
    SlopeDown,
    LowSlopeUp,
    HighSlopeUp,
    HighSlopeDown,
    LowSlopeDown,
    CeilingUp,
    CeilingDown,
}

impl CollisionPreset {
    /// Each with its label.
    pub const ALL: [(Self, &str); 16] = [
        (Self::None, "No Shape"),
        (Self::Full, "Full"),
        (Self::BottomHalf, "Bottom Half"),
        (Self::TopHalf, "Top Half"),
        (Self::LeftHalf, "Left Half"),
        (Self::RightHalf, "Right Half"),
        (Self::OneWay, "One-Way Platform"),
        (Self::Rhombus, "Rhombus"),
        (Self::SlopeUp, "Slope Up"),
        (Self::SlopeDown, "Slope Down"),
        (Self::LowSlopeUp, "Low Slope Up"),
        (Self::HighSlopeUp, "High Slope Up"),
        (Self::HighSlopeDown, "High Slope Down"),
        (Self::LowSlopeDown, "Low Slope Down"),
        (Self::CeilingUp, "Ceiling Up"),
        (Self::CeilingDown, "Ceiling Down"),
    ];

    /// Its shape on a tile of that size.
    pub fn shape(self, tile: Size) -> Option<Object> {
        let size = tile.extent();
        // The rhombus of an isometric cell lies at the foot of a taller tile.
        let back = 1.0 - (size.x / 2.0 / size.y.max(1.0)).min(1.0);
        let waist = (back + 1.0) / 2.0;
        let block = |left, top, right, bottom| vec![[left, top], [right, top], [right, bottom], [left, bottom]];
        let corners = match self {
            Self::None => return None,
            Self::Full => block(0.0, 0.0, 1.0, 1.0),
            Self::BottomHalf => block(0.0, 0.5, 1.0, 1.0),
            Self::TopHalf => block(0.0, 0.0, 1.0, 0.5),
            Self::LeftHalf => block(0.0, 0.0, 0.5, 1.0),
            Self::RightHalf => block(0.5, 0.0, 1.0, 1.0),
            Self::OneWay => block(0.0, 0.0, 1.0, 0.25),
            Self::Rhombus => vec![[0.5, back], [1.0, waist], [0.5, 1.0], [0.0, waist]],
            Self::SlopeUp => vec![[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            Self::SlopeDown => vec![[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            Self::LowSlopeUp => vec![[1.0, 0.5], [1.0, 1.0], [0.0, 1.0]],
            Self::HighSlopeUp => vec![[0.0, 0.5], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            Self::HighSlopeDown => vec![[0.0, 0.0], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]],
            Self::LowSlopeDown => vec![[0.0, 0.5], [1.0, 1.0], [0.0, 1.0]],
            Self::CeilingUp => vec![[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]],
            Self::CeilingDown => vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]],
        };
        let corners: Vec<_> = corners.into_iter().map(|share| size.scaled(share.into())).collect();
        let class = if self == Self::OneWay { ONE_WAY } else { "" }.into();
        Some(Object { class, ..shape_through(Id::hashed("collision preset").derive([self as u8]), &corners) })
    }
}

/// A polygon, or where the corners are those of an upright box, a rectangle.
pub fn shape_through(id: Id, corners: &[PixelPos]) -> Object {
    let area = PixelRect::around(corners.iter().copied());
    if corners.len() == 4 && area.corners().iter().all(|corner| corners.contains(corner)) {
        return Object::new(id, Shape::Rectangle, area.min, area.size());
    }
    Object::new(id, Shape::Polygon(corners.iter().map(|&at| at - area.min).collect()), area.min, PixelPos::ZERO)
}

impl TileEdit {
    /// Gives each tile the outline of its own opaque pixels as its collision.
    pub fn tracing(
        document: &Document,
        pictures: &Pictures,
        tileset: Id,
        tiles: Vec<TileId>,
    ) -> Result<Self, EditError> {
        let set = document.tilesets.get(tileset).ok_or(EditError::missing("tileset", tileset))?;
        let trace = |&tile: &TileId| {
            let art = set.art(tile)?;
            let sheet = pictures.get(document.images.get(art.picture.image)?, art.transparent)?;
            let size =
                Size::new(art.picture.size.width.min(sheet.size.width), art.picture.size.height.min(sheet.size.height));
            let islands = silhouette(&sheet.cropped(art.picture.corner, size));
            let seed = tileset.derive(u32::from(tile).to_le_bytes());
            Some((0..).zip(islands).map(|(index, corners)| shape_through(seed.copy_of(Id(index)), &corners)).collect())
        };
        let no_pixels = || EditError::refused(format!("the picture of tileset {:?} is missing; replace it", set.name));
        let each = tiles.iter().map(trace).collect::<Option<_>>().ok_or_else(no_pixels)?;
        Ok(Self { tileset, tiles, change: TileChange::Collisions(each) })
    }
}

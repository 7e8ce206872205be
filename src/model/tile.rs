use serde::{Deserialize, Serialize};

use super::limits::SHEET_SIDE;
use super::{Id, is_default};

/// A tile within its tileset. In a sheet it is `row * 1024 + column`, which stays true when the sheet is resized;
/// in a collection it is the number that the tile was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(try_from = "u32", into = "u32")]
pub struct TileId(pub(super) u32);

impl TileId {
    /// One more than the highest value.
    pub(crate) const COUNT: u32 = SHEET_SIDE * SHEET_SIDE;

    /// `None` past the 1,024 tiles that a sheet may have along a side.
    pub fn at(column: u32, row: u32) -> Option<Self> {
        (column < SHEET_SIDE && row < SHEET_SIDE).then(|| Self(row * SHEET_SIDE + column))
    }

    /// In its sheet, from 0.
    pub const fn column(self) -> u32 {
        self.0 % SHEET_SIDE
    }

    /// In its sheet, from 0.
    pub const fn row(self) -> u32 {
        self.0 / SHEET_SIDE
    }
}

impl TryFrom<u32> for TileId {
    type Error = String;
    fn try_from(value: u32) -> Result<Self, String> {
        let last = Self::COUNT - 1;
        (value <= last).then_some(Self(value)).ok_or_else(|| format!("tile {value} is past the limit of {last}"))
    }
}

impl From<TileId> for u32 {
    fn from(tile: TileId) -> Self {
        tile.0
    }
}

/// How a tile is turned: mirrored in its diagonal first, then left to right, then top to bottom.
/// On a hexagonal grid the diagonal flag turns it by 60° instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(from = "u8", into = "u8")]
pub struct Flip(u8);

impl Flip {
    /// As it is on its sheet.
    pub const NONE: Self = Self(0);
    /// Left and right change places.
    pub const HORIZONTAL: Self = Self(1);
    /// Top and bottom change places.
    pub const VERTICAL: Self = Self(2);
    /// The top right and the bottom left change places.
    pub const DIAGONAL: Self = Self(4);
    /// A further turn of 120°, on hexagonal grids only.
    pub const HEXAGONAL: Self = Self(8);

    /// Whether any bit of `flag` is set.
    pub const fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    /// With `flag` set if it was not, and cleared if it was.
    #[must_use]
    pub const fn toggled(self, flag: Self) -> Self {
        Self(self.0 ^ flag.0)
    }

    /// The flags that show the same picture a further quarter turn clockwise.
    #[must_use]
    pub(crate) fn turned_right(self) -> Self {
        let swapped = self.0 & !3 | (self.0 & 1) << 1 | (self.0 & 2) >> 1;
        Self(swapped).toggled(Self::DIAGONAL).toggled(Self::HORIZONTAL)
    }
}

impl From<u8> for Flip {
    fn from(bits: u8) -> Self {
        Self(bits & 0xf)
    }
}

impl From<Flip> for u8 {
    fn from(flip: Flip) -> Self {
        flip.0
    }
}

/// A tile of some tileset, turned some way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Tile {
    /// One of the document's.
    pub tileset: Id,
    /// Which of the tileset's tiles it is.
    #[serde(rename = "tile")]
    pub id: TileId,
    /// Its collision shapes turn with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip: Flip,
}

impl Tile {
    /// Not turned.
    pub const fn new(tileset: Id, id: TileId) -> Self {
        Self { tileset, id, flip: Flip::NONE }
    }
}

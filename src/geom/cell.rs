use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// Cells along one side of a chunk. A chunk's row fits the bits of a `u32`.
pub const CHUNK_SIDE: i32 = 32;

/// A column and a row, possibly negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct CellPos {
    /// The column, which grows rightwards.
    pub x: i32,
    /// The row, which grows downwards.
    pub y: i32,
}

impl CellPos {
    /// The column comes first.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) const fn chunk(self) -> ChunkPos {
        ChunkPos { x: self.x.div_euclid(CHUNK_SIDE), y: self.y.div_euclid(CHUNK_SIDE) }
    }

    /// The column and row within this cell's chunk.
    pub(crate) const fn within_chunk(self) -> (usize, usize) {
        (self.x.rem_euclid(CHUNK_SIDE) as usize, self.y.rem_euclid(CHUNK_SIDE) as usize)
    }
}

impl From<[i32; 2]> for CellPos {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<CellPos> for [i32; 2] {
    fn from(cell: CellPos) -> Self {
        [cell.x, cell.y]
    }
}

// Saturating, because files and scripts choose the operands.
impl Add for CellPos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for CellPos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

/// The place of a square block of a sparse layer. Sorts row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ChunkPos {
    pub y: i32,
    pub x: i32,
}

impl ChunkPos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn first_cell(self) -> CellPos {
        CellPos::new(self.x.saturating_mul(CHUNK_SIDE), self.y.saturating_mul(CHUNK_SIDE))
    }

    pub fn cells(self) -> CellRect {
        CellRect::new(self.first_cell(), CHUNK_SIDE, CHUNK_SIDE)
    }
}

/// The cells from `min` up to, and not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(from = "CornerAndSize", into = "CornerAndSize")]
pub struct CellRect {
    /// Its top left cell.
    pub min: CellPos,
    /// Just past its bottom right cell, both ways.
    pub end: CellPos,
}

impl CellRect {
    /// From its top left cell. A side of zero or less makes it empty.
    pub fn new(min: CellPos, width: i32, height: i32) -> Self {
        Self { min, end: min + CellPos::new(width, height) }
    }

    /// With its top left at cell 0, 0.
    pub fn from_size(width: i32, height: i32) -> Self {
        Self::new(CellPos::default(), width, height)
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: CellPos, b: CellPos) -> Self {
        let last = CellPos::new(a.x.max(b.x), a.y.max(b.y));
        Self { min: CellPos::new(a.x.min(b.x), a.y.min(b.y)), end: last + CellPos::new(1, 1) }
    }

    /// How many columns it has, and never negative.
    pub fn width(self) -> i32 {
        self.end.x.saturating_sub(self.min.x).max(0)
    }

    /// How many rows it has, and never negative.
    pub fn height(self) -> i32 {
        self.end.y.saturating_sub(self.min.y).max(0)
    }

    /// How many cells it has.
    pub fn area(self) -> u64 {
        self.width() as u64 * self.height() as u64
    }

    /// True where either side has no cells.
    pub fn is_empty(self) -> bool {
        self.area() == 0
    }

    /// The bottom right cell.
    pub fn last(self) -> CellPos {
        self.end - CellPos::new(1, 1)
    }

    /// `min` is inside, and `end` is not.
    pub fn contains(self, cell: CellPos) -> bool {
        (self.min.x..self.end.x).contains(&cell.x) && (self.min.y..self.end.y).contains(&cell.y)
    }

    /// Empty where the two share no cell.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: CellPos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            end: CellPos::new(self.end.x.min(other.end.x), self.end.y.min(other.end.y)),
        }
    }

    /// The smallest rectangle that holds both. An empty one adds nothing, wherever it lies.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            min: CellPos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            end: CellPos::new(self.end.x.max(other.end.x), self.end.y.max(other.end.y)),
        }
    }

    /// With that many more cells on every side, or where negative, fewer.
    pub fn grown(self, cells: i32) -> Self {
        let margin = CellPos::new(cells, cells);
        Self { min: self.min - margin, end: self.end + margin }
    }

    /// The cell of it that is closest to `cell`, which may be that one.
    pub(crate) fn nearest(self, cell: CellPos) -> CellPos {
        CellPos::new(cell.x.min(self.last().x).max(self.min.x), cell.y.min(self.last().y).max(self.min.y))
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = CellPos> + Clone {
        (self.min.y..self.end.y).flat_map(move |y| (self.min.x..self.end.x).map(move |x| CellPos::new(x, y)))
    }

    /// Every chunk that holds one of the cells, row by row.
    pub(crate) fn chunks(self) -> impl Iterator<Item = ChunkPos> + Clone {
        let (first, last) = (self.min.chunk(), self.last().chunk());
        let end_row = if self.is_empty() { first.y } else { last.y + 1 };
        (first.y..end_row).flat_map(move |y| (first.x..=last.x).map(move |x| ChunkPos::new(x, y)))
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
struct CornerAndSize {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl From<CornerAndSize> for CellRect {
    fn from(rect: CornerAndSize) -> Self {
        Self::new(CellPos::new(rect.x, rect.y), rect.width, rect.height)
    }
}

impl From<CellRect> for CornerAndSize {
    fn from(rect: CellRect) -> Self {
        Self { x: rect.min.x, y: rect.min.y, width: rect.width(), height: rect.height() }
    }
}

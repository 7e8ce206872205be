use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geom::{CellPos, CellRect};
use crate::model::{Flip, Tile};

/// What one cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CellContent {
    Tile(Tile),
    /// A terrain, or a depth of water.
    Value(u8),
}

/// A block of cells to paint with. Its gaps leave what is beneath them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    width: u16,
    /// Row by row.
    cells: Arc<[Option<CellContent>]>,
}

impl Stamp {
    /// The contents of `area`, with its top left at 0, 0.
    pub fn from_fn(area: CellRect, content: impl FnMut(CellPos) -> Option<CellContent>) -> Self {
        let area = area.intersection(CellRect::new(area.min, u16::MAX.into(), u16::MAX.into()));
        Self { width: area.width() as u16, cells: area.cells().map(content).collect() }
    }

    pub fn single(content: CellContent) -> Self {
        Self { width: 1, cells: Arc::new([Some(content)]) }
    }

    pub fn width(&self) -> i32 {
        self.width.into()
    }

    pub fn height(&self) -> i32 {
        self.cells.len().checked_div(self.width.into()).unwrap_or(0) as i32
    }

    pub fn area(&self) -> CellRect {
        CellRect::from_size(self.width(), self.height())
    }

    /// Row by row, gaps included.
    pub fn cells(&self) -> &[Option<CellContent>] {
        &self.cells[..self.area().area() as usize]
    }

    pub fn get(&self, at: CellPos) -> Option<CellContent> {
        self.area().contains(at).then(|| self.cells[at.y as usize * self.width as usize + at.x as usize])?
    }

    pub fn contents(&self) -> impl Iterator<Item = CellContent> {
        self.cells().iter().flatten().copied()
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.contents().filter_map(|content| if let CellContent::Tile(tile) = content { Some(tile) } else { None })
    }

    pub fn is_blank(&self) -> bool {
        self.contents().next().is_none()
    }

    #[must_use]
    pub fn flipped_across(&self) -> Self {
        let source = |at: CellPos| CellPos::new(self.width() - 1 - at.x, at.y);
        self.rearranged(self.area(), source, |flip| flip.toggled(Flip::HORIZONTAL))
    }

    #[must_use]
    pub fn flipped_down(&self) -> Self {
        let source = |at: CellPos| CellPos::new(at.x, self.height() - 1 - at.y);
        self.rearranged(self.area(), source, |flip| flip.toggled(Flip::VERTICAL))
    }

    #[must_use]
    pub fn turned_right(&self) -> Self {
        let source = |at: CellPos| CellPos::new(at.y, self.height() - 1 - at.x);
        self.rearranged(CellRect::from_size(self.height(), self.width()), source, Flip::turned_right)
    }

    #[must_use]
    pub fn turned_left(&self) -> Self {
        self.turned_right().flipped_across().flipped_down()
    }

    fn rearranged(&self, area: CellRect, source: impl Fn(CellPos) -> CellPos, turn: impl Fn(Flip) -> Flip) -> Self {
        Self::from_fn(area, |at| match self.get(source(at))? {
            CellContent::Tile(tile) => Some(CellContent::Tile(Tile { flip: turn(tile.flip), ..tile })),
            value => Some(value),
        })
    }
}

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::carry::turned_flip;
use crate::geom::{CellPos, CellRect, Grid, Motion, Turn};
use crate::model::Tile;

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
    #[serde(default)]
    corner: CellPos,
    /// Row by row.
    cells: Arc<[Option<CellContent>]>,
}

impl Stamp {
    /// The most cells to take as a stamp. Larger pieces go through the clipboard, which shares their chunks.
    pub const MOST_CELLS: u64 = 512 * 512;

    /// The contents of `area`, with its top left at 0, 0.
    pub fn from_fn(area: CellRect, content: impl FnMut(CellPos) -> Option<CellContent>) -> Self {
        let area = area.intersection(CellRect::new(area.min, u16::MAX.into(), u16::MAX.into()));
        Self { width: area.width() as u16, corner: CellPos::default(), cells: area.cells().map(content).collect() }
    }

    pub fn single(content: CellContent) -> Self {
        Self { width: 1, corner: CellPos::default(), cells: Arc::new([Some(content)]) }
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

    /// Where its top left was when it was taken. On a staggered grid that says which of its lines are shifted.
    pub fn corner(&self) -> CellPos {
        self.corner
    }

    /// Remembers where it was taken from, if that matters on this grid.
    #[must_use]
    pub fn taken_at(self, grid: &Grid, corner: CellPos) -> Self {
        Self { corner: if grid.pixels_from_cells().is_some() { CellPos::default() } else { corner }, ..self }
    }

    #[must_use]
    pub fn turned(&self, grid: &Grid, turn: Turn) -> Self {
        self.carried(grid, self.corner, Motion::Turn { turn, about: grid.cell_centre(self.corner) }).0
    }

    /// The same picture with its top left cell at `at`, and where the top left of the result then is.
    pub fn placed(&self, grid: &Grid, at: CellPos) -> (Self, CellPos) {
        if grid.pixels_from_cells().is_some() {
            (self.clone(), at)
        } else {
            self.carried(grid, self.corner, grid.shift(self.corner, at))
        }
    }

    /// What `motion` makes of it where it lies at `corner`, and where the top left of the result is.
    pub fn carried(&self, grid: &Grid, corner: CellPos, motion: Motion) -> (Self, CellPos) {
        let carrier = grid.carrier(motion);
        let (area, back) =
            (carrier.cells(&CellRect::new(corner, self.width(), self.height()).into()).bounds(), carrier.reversed());
        let stamp = Self::from_fn(area, |at| match (self.get(back.cell(at) - corner)?, motion.turn()) {
            (CellContent::Tile(tile), Some(turn)) => {
                Some(CellContent::Tile(Tile { flip: turned_flip(tile.flip, turn, grid), ..tile }))
            }
            (content, _) => Some(content),
        });
        (stamp.taken_at(grid, area.min), area.min)
    }
}

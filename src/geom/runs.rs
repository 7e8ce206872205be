//! Where the art of a cell stands, and the order in which cells are drawn.

use std::ops::Range;

use super::{Axis, CellPos, CellRect, DrawOrder, Grid, Orientation, PixelPos, PixelRect};

/// Cells that are drawn one after another, evenly spaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub first: CellPos,
    /// From one cell to the next.
    pub step: CellPos,
    pub count: i32,
}

impl Run {
    pub fn cell(&self, index: i32) -> CellPos {
        self.first + CellPos::new(self.step.x.saturating_mul(index), self.step.y.saturating_mul(index))
    }
}

impl Grid {
    /// The point on which the bottom left corner of a cell's art stands.
    pub fn art_anchor(&self, cell: CellPos) -> PixelPos {
        if let (Orientation::Oblique { .. }, Some(lattice)) = (self.orientation, self.pixels_from_cells()) {
            return lattice.apply(PixelPos::new(cell.x.into(), f64::from(cell.y) + 1.0));
        }
        let area = self.cell_box(cell);
        PixelPos::new(area.min.x, area.max.y)
    }

    /// Whether tiles turn in steps of 60° instead of 90°.
    pub(crate) fn turns_by_sixths(&self) -> bool {
        matches!(self.orientation, Orientation::Hexagonal { .. })
    }

    /// Where a level line at height `y` crosses a block of cells, or on a staggered or hexagonal grid, its box.
    pub(crate) fn span_across(&self, cells: CellRect, y: f64) -> Range<f64> {
        let area = self.pixel_bounds(cells);
        let Some(lattice) = self.pixels_from_cells().filter(|_| !self.is_upright()) else {
            return area.min.x..area.max.x;
        };
        let in_cells = PixelRect::around([cells.min, cells.end].map(|at| PixelPos::new(at.x.into(), at.y.into())));
        let corners = in_cells.corners().map(|corner| lattice.apply(corner));
        let edges = (0..4).map(|index| (corners[index], corners[(index + 1) % 4]));
        let crossed = edges.filter(|(from, to)| (from.y > y) != (to.y > y));
        let span = PixelRect::around(crossed.map(|(from, to)| from + (to - from) * ((y - from.y) / (to.y - from.y))));
        span.min.x..span.max.x
    }

    /// A block that holds every cell whose [`Self::art_anchor`] is in `area`.
    pub(crate) fn cells_anchored_in(&self, area: PixelRect) -> CellRect {
        self.cells_covering(area).grown(1)
    }

    /// The cells of `block` from back to front. Those anchored far outside `area` may be left out.
    pub(crate) fn runs(&self, block: CellRect, area: PixelRect) -> Vec<Run> {
        if block.is_empty() {
            return Vec::new();
        }
        let rows = block.min.y..block.end.y;
        let row = |y, x, step: i32, count| Run { first: CellPos::new(x, y), step: CellPos::new(step, 0), count };
        match self.orientation {
            Orientation::Isometric => self.diagonals(block, area),
            Orientation::Staggered(stagger) | Orientation::Hexagonal { stagger, .. } if stagger.axis == Axis::X => {
                // The raised columns of a row stand behind the lowered ones.
                let raised = i32::from(stagger.is_shifted(block.min));
                let half = |y, skip: i32| row(y, block.min.x + skip, 2, (block.width() - skip).saturating_add(1) / 2);
                rows.flat_map(|y| [half(y, raised), half(y, 1 - raised)]).collect()
            }
            Orientation::Staggered(_) | Orientation::Hexagonal { .. } => {
                rows.map(|y| row(y, block.min.x, 1, block.width())).collect()
            }
            Orientation::Orthogonal | Orientation::Oblique { .. } => {
                let leftwards = matches!(self.order, DrawOrder::LeftDown | DrawOrder::LeftUp);
                let (x, step) = if leftwards { (block.last().x, -1) } else { (block.min.x, 1) };
                let mut runs: Vec<_> = rows.map(|y| row(y, x, step, block.width())).collect();
                if matches!(self.order, DrawOrder::RightUp | DrawOrder::LeftUp) {
                    runs.reverse();
                }
                runs
            }
        }
    }

    /// On screen, an isometric row is the cells whose column and row have one sum.
    fn diagonals(&self, block: CellRect, area: PixelRect) -> Vec<Run> {
        let half = self.cell.extent() / 2.0;
        let halves = |pixels: f64, half: f64| i64::from((pixels / half).floor() as i32);
        let [left, top, right, bottom] = [block.min.x, block.min.y, block.last().x, block.last().y].map(i64::from);
        let sums = (halves(area.min.y, half.y) - 2).max(left + top)..=halves(area.max.y, half.y).min(right + bottom);
        let (least_difference, most_difference) = (halves(area.min.x, half.x), halves(area.max.x, half.x) + 2);
        let run = |sum: i64| {
            let first = (sum + least_difference).div_euclid(2).max(left).max(sum - bottom);
            let last = (sum + most_difference).div_euclid(2).min(right).min(sum - top);
            (first <= last).then(|| Run {
                first: CellPos::new(first as i32, (sum - first) as i32),
                step: CellPos::new(1, -1),
                count: (last - first + 1) as i32,
            })
        };
        sums.filter_map(run).collect()
    }
}

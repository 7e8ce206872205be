//! Staggered and hexagonal grids. A staggered rhombus is a hexagon whose straight sides have no length.

use serde::{Deserialize, Serialize};

use super::{CellPos, PixelPos, Size};

/// One of the two directions of the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    Y,
}

/// Every other line of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Parity {
    /// Lines 1, 3, 5 and so on.
    Odd,
    /// Lines 0, 2, 4 and so on.
    Even,
}

/// Which lines of cells are pushed along by half a cell: columns for [`Axis::X`], rows for [`Axis::Y`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Stagger {
    /// The direction in which shifted and unshifted lines take turns.
    pub axis: Axis,
    /// Counted in stored cells.
    pub shifted: Parity,
}

impl Stagger {
    pub(crate) fn is_shifted(self, cell: CellPos) -> bool {
        let line = if self.axis == Axis::X { cell.x } else { cell.y };
        (line & 1 == 1) == (self.shifted == Parity::Odd)
    }

    /// Steps to the cells in the lines before and after, then to the two in the cell's own line.
    pub(super) fn neighbour_steps(self, cell: CellPos) -> &'static [[i32; 2]; 6] {
        match (self.axis, self.is_shifted(cell)) {
            (Axis::Y, true) => &[[1, -1], [1, 1], [0, 1], [0, -1], [1, 0], [-1, 0]],
            (Axis::Y, false) => &[[0, -1], [0, 1], [-1, 1], [-1, -1], [1, 0], [-1, 0]],
            (Axis::X, true) => &[[1, 0], [1, 1], [-1, 1], [-1, 0], [0, -1], [0, 1]],
            (Axis::X, false) => &[[1, -1], [1, 0], [-1, 0], [-1, -1], [0, -1], [0, 1]],
        }
    }
}

/// The measures of one staggered or hexagonal grid.
pub(super) struct Honeycomb {
    stagger: Stagger,
    /// Rounded down to even numbers, so that half a cell is whole pixels.
    pub cell: PixelPos,
    /// From one column to the next, and from one row to the next.
    pub pitch: PixelPos,
    side: f64,
}

impl Honeycomb {
    pub fn new(cell: Size, stagger: Stagger, side: u32) -> Self {
        let cell = Size::new((cell.width & !1).max(2), (cell.height & !1).max(2)).extent();
        let side = f64::from(side);
        let interlocked = |length: f64| (((length - side) / 2.0).trunc() + side).max(1.0);
        let pitch = match stagger.axis {
            Axis::X => PixelPos::new(interlocked(cell.x), cell.y),
            Axis::Y => PixelPos::new(cell.x, interlocked(cell.y)),
        };
        Self { stagger, cell, pitch, side }
    }

    /// How far a shifted line is pushed.
    pub fn shift(&self) -> PixelPos {
        self.cell.scaled(if self.stagger.axis == Axis::X { PixelPos::new(0.0, 0.5) } else { PixelPos::new(0.5, 0.0) })
    }

    pub fn top_left(&self, cell: CellPos) -> PixelPos {
        let unshifted = self.pitch.scaled(PixelPos::new(cell.x.into(), cell.y.into()));
        if self.stagger.is_shifted(cell) { unshifted + self.shift() } else { unshifted }
    }

    /// Clockwise, from the top left of the cell's box.
    pub fn outline(&self) -> Vec<PixelPos> {
        let PixelPos { x: width, y: height } = self.cell;
        let mut corners = match self.stagger.axis {
            Axis::X => {
                let (near, far) = (self.pitch.x - self.side, self.pitch.x);
                vec![[near, 0.0], [far, 0.0], [width, height / 2.0], [far, height], [near, height], [0.0, height / 2.0]]
            }
            Axis::Y => {
                let (near, far) = (self.pitch.y - self.side, self.pitch.y);
                vec![[width / 2.0, 0.0], [width, near], [width, far], [width / 2.0, height], [0.0, far], [0.0, near]]
            }
        };
        corners.dedup();
        corners.into_iter().map(PixelPos::from).collect()
    }

    pub fn cell_at(&self, at: PixelPos) -> CellPos {
        let near = CellPos::new((at.x / self.pitch.x).floor() as i32, (at.y / self.pitch.y).floor() as i32);
        let candidates = [[0, 0], [-1, 0], [0, -1], [-1, -1]].map(|step| near + step.into());
        let distance = |cell: &CellPos| self.outline_scale(at - self.top_left(*cell) - self.cell / 2.0);
        candidates.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(near)
    }

    /// By how much a cell must be scaled about its centre for its outline to reach `offset`.
    fn outline_scale(&self, offset: PixelPos) -> f64 {
        let (along, length, across, breadth) = match self.stagger.axis {
            Axis::X => (offset.x, self.cell.x, offset.y, self.cell.y),
            Axis::Y => (offset.y, self.cell.y, offset.x, self.cell.x),
        };
        let across = (2.0 * across / breadth).abs();
        across.max((2.0 * along / length).abs() + across * (1.0 - self.side / length))
    }
}

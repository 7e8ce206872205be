use serde::{Deserialize, Serialize};

use super::stagger::Honeycomb;
use super::{CellPos, CellRect, PixelPos, PixelRect, Size, Stagger, Transform};

/// The shape of a grid's cells, and how they fit together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Orientation {
    /// Upright rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Rhombuses. The top corner of cell 0, 0 is at pixel 0, 0; columns run down to the right.
    Isometric,
    /// Rhombuses in lines that zigzag, so that the level is a rectangle.
    Staggered(Stagger),
    /// Hexagons: pointed at the top where rows are shifted, and flat where columns are.
    Hexagonal {
        /// Which lines are pushed along.
        stagger: Stagger,
        /// The length of the two straight sides, in pixels.
        side: u32,
    },
    /// Parallelograms.
    Oblique {
        /// The pixels by which each row is pushed right, then each column down.
        skew: [i32; 2],
    },
}

/// The order in which the cells of an orthogonal or oblique grid are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum DrawOrder {
    /// Each row from the left, and the top row first.
    #[default]
    RightDown,
    /// Each row from the left, and the bottom row first.
    RightUp,
    /// Each row from the right, and the top row first.
    LeftDown,
    /// Each row from the right, and the bottom row first.
    LeftUp,
}

/// How cells lie on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Grid {
    /// The upright box around one cell.
    pub cell: Size,
    /// Orthogonal, where a file does not say.
    #[serde(default)]
    pub orientation: Orientation,
    /// Matters only where art reaches past its cell.
    #[serde(default)]
    pub order: DrawOrder,
}

enum Layout {
    /// Maps cell coordinates, fractions included, to pixels.
    Lattice(Transform),
    Honeycomb(Honeycomb),
}

impl Grid {
    /// Drawn from the top left.
    pub fn new(cell: Size, orientation: Orientation) -> Self {
        Self { cell, orientation, order: DrawOrder::default() }
    }

    /// Upright cells of that many pixels each way.
    pub fn square(side: u32) -> Self {
        Self::new(Size::square(side), Orientation::Orthogonal)
    }

    /// Whether cells are upright rectangles that fill their boxes.
    pub fn is_upright(&self) -> bool {
        self.orientation == Orientation::Orthogonal
    }

    /// For labels.
    pub(crate) fn kind_name(&self) -> &'static str {
        match self.orientation {
            Orientation::Orthogonal => "orthogonal",
            Orientation::Isometric => "isometric",
            Orientation::Staggered(_) => "staggered",
            Orientation::Hexagonal { .. } => "hexagonal",
            Orientation::Oblique { .. } => "oblique",
        }
    }

    /// Whether cells are rectangles or rhombuses in straight rows, which is what terrain art is drawn for.
    pub(crate) fn has_four_sided_rows(&self) -> bool {
        matches!(self.orientation, Orientation::Orthogonal | Orientation::Isometric)
    }

    fn layout(&self) -> Layout {
        let PixelPos { x: width, y: height } = self.cell.extent();
        let lattice = |axes: [[f64; 2]; 2]| Layout::Lattice(Transform::linear(axes.map(PixelPos::from)));
        match self.orientation {
            Orientation::Orthogonal => lattice([[width, 0.0], [0.0, height]]),
            Orientation::Isometric => lattice([[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]]),
            Orientation::Oblique { skew: [x, y] } => lattice([[width, y.into()], [x.into(), height]]),
            Orientation::Staggered(stagger) => Layout::Honeycomb(Honeycomb::new(self.cell, stagger, 0)),
            Orientation::Hexagonal { stagger, side } => Layout::Honeycomb(Honeycomb::new(self.cell, stagger, side)),
        }
    }

    /// The map from cell coordinates, fractions included, to pixels. Staggered and hexagonal grids have none.
    pub fn pixels_from_cells(&self) -> Option<Transform> {
        match self.layout() {
            Layout::Lattice(transform) => Some(transform),
            Layout::Honeycomb(_) => None,
        }
    }

    /// The cell that holds a pixel. One on the edge between two is in the later.
    pub fn cell_at(&self, at: PixelPos) -> CellPos {
        // A bare cast rounds toward zero, which would make column 0 twice as wide.
        let floor = |cells: PixelPos| CellPos::new(cells.x.floor() as i32, cells.y.floor() as i32);
        let size = self.cell.extent();
        match self.layout() {
            // Dividing is exact on a cell's edge, where multiplying by the inverse is not.
            Layout::Lattice(_) if self.is_upright() => floor(PixelPos::new(at.x / size.x, at.y / size.y)),
            Layout::Lattice(transform) => floor(transform.inverse().map_or(PixelPos::ZERO, |back| back.apply(at))),
            Layout::Honeycomb(comb) => comb.cell_at(at),
        }
    }

    /// The upright box around one cell.
    pub fn cell_box(&self, cell: CellPos) -> PixelRect {
        match self.layout() {
            Layout::Lattice(transform) => transform.apply_to_rect(unit_squares(CellRect::new(cell, 1, 1))),
            Layout::Honeycomb(comb) => PixelRect::at(comb.top_left(cell), comb.cell),
        }
    }

    /// The middle of [`Self::cell_box`].
    pub fn cell_centre(&self, cell: CellPos) -> PixelPos {
        self.cell_box(cell).centre()
    }

    /// The cell's corners, clockwise.
    pub fn cell_outline(&self, cell: CellPos) -> Vec<PixelPos> {
        match self.layout() {
            Layout::Lattice(transform) => {
                unit_squares(CellRect::new(cell, 1, 1)).corners().map(|corner| transform.apply(corner)).to_vec()
            }
            Layout::Honeycomb(comb) => comb.outline().into_iter().map(|corner| corner + comb.top_left(cell)).collect(),
        }
    }

    /// The upright box around a block of cells.
    pub fn pixel_bounds(&self, cells: CellRect) -> PixelRect {
        match self.layout() {
            Layout::Lattice(transform) => transform.apply_to_rect(unit_squares(cells)),
            Layout::Honeycomb(_) if cells.is_empty() => PixelRect::default(),
            Layout::Honeycomb(_) => {
                // Two lines from each end, since either may be the shifted one.
                let ends = [CellRect::new(cells.min, 2, 2), CellRect::new(cells.end - CellPos::new(2, 2), 2, 2)];
                let corners = ends.into_iter().flat_map(|end| end.intersection(cells).cells());
                corners.fold(PixelRect::NOTHING, |bounds, cell| bounds.union(self.cell_box(cell)))
            }
        }
    }

    /// From pixels to cell coordinates. On staggered and hexagonal grids it may be off by one cell.
    pub(crate) fn rough_cells_from_pixels(&self) -> Transform {
        match self.layout() {
            Layout::Lattice(transform) => transform.inverse().unwrap_or(Transform::IDENTITY),
            Layout::Honeycomb(comb) => Transform::scale(PixelPos::new(1.0 / comb.pitch.x, 1.0 / comb.pitch.y)),
        }
    }

    /// The square pixels that one cell covers.
    pub(crate) fn cell_area(&self) -> f64 {
        let Transform { x_axis, y_axis, .. } = self.rough_cells_from_pixels();
        1.0 / (x_axis.x * y_axis.y - x_axis.y * y_axis.x).abs()
    }

    /// A block that holds every cell overlapping `area`, and on some grids more.
    pub fn cells_covering(&self, area: PixelRect) -> CellRect {
        let in_cells = self.rough_cells_from_pixels().apply_to_rect(area);
        let margin = i32::from(self.pixels_from_cells().is_none());
        let min = CellPos::new(in_cells.min.x.floor() as i32, in_cells.min.y.floor() as i32);
        let end = CellPos::new(in_cells.max.x.ceil() as i32, in_cells.max.y.ceil() as i32);
        CellRect { min: min - CellPos::new(margin, margin), end }
    }

    /// Steps to the cells that share an edge with `cell`. Where there are four, they run clockwise from the top,
    /// which on a rhombus is its upper right edge.
    pub(crate) fn neighbour_steps(&self, cell: CellPos) -> &'static [[i32; 2]] {
        match self.orientation {
            Orientation::Staggered(stagger) => &stagger.neighbour_steps(cell)[..4],
            Orientation::Hexagonal { stagger, .. } => stagger.neighbour_steps(cell),
            _ => &[[0, -1], [1, 0], [0, 1], [-1, 0]],
        }
    }

    /// The four cells, or on hexagons six, that share an edge with `cell`.
    pub fn neighbours(&self, cell: CellPos) -> impl Iterator<Item = CellPos> + use<> {
        self.neighbour_steps(cell).iter().map(move |&step| cell + step.into())
    }

    /// The cells on the straight way from `from` to `to`, both included, each sharing a side with the one before.
    #[doc(hidden)]
    pub fn walk(&self, from: CellPos, to: CellPos) -> Vec<CellPos> {
        let (start, span, cells) = (self.cell_centre(from), self.cell_centre(to) - self.cell_centre(from), to - from);
        let samples = 3 * u64::from(cells.x.unsigned_abs().max(cells.y.unsigned_abs()));
        let (mut way, mut last) = (vec![from], from);
        for next in (1..=samples).map(|sample| self.cell_at(start + span * (sample as f64 / samples as f64))) {
            let borders = |cell: CellPos| self.neighbours(cell).any(|neighbour| neighbour == next);
            if next != last {
                way.extend(self.neighbours(last).find(|&between| borders(between)).filter(|_| !borders(last)));
                way.push(next);
            }
            last = next;
        }
        way
    }

    /// The nearest point of a lattice `divisions` times finer than the cells.
    pub(crate) fn snap(&self, at: PixelPos, divisions: u32) -> PixelPos {
        let lattice = match self.layout() {
            Layout::Lattice(transform) => transform,
            Layout::Honeycomb(comb) => Transform::scale(comb.pitch - comb.shift()),
        };
        let divisions = f64::from(divisions.max(1));
        lattice.inverse().map_or(at, |back| lattice.apply((back.apply(at) * divisions).round() / divisions))
    }
}

fn unit_squares(cells: CellRect) -> PixelRect {
    PixelRect::new(cells.min.x.into(), cells.min.y.into(), cells.width().into(), cells.height().into())
}

//! Between Tiled's coordinates and a level's stored pixels.

use crate::geom::{CellRect, Grid, Orientation, PixelPos, Transform};
use crate::model::{Level, Object, Shape};

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub grid: Grid,
    /// From the plane on which Tiled places objects, where every grid is upright.
    pub stored_from_plane: Transform,
    /// Where Tiled's picture of the map has 0, 0. Image layers and the parallax origin count from here.
    pub picture_corner: PixelPos,
}

impl Placement {
    /// `rows` is the height that the map states, even if it is infinite.
    pub fn new(level: &Level, rows: i32) -> Self {
        let (grid, first) = (level.grid, level.origin_cell());
        let Some(lattice) = grid.pixels_from_cells() else {
            // Two lines, since either may be the shifted one.
            let corner = grid.pixel_bounds(CellRect::new(first, 2, 2)).min;
            return Self { grid, stored_from_plane: Transform::translation(corner), picture_corner: corner };
        };
        let (cell, origin) = (grid.cell.extent(), lattice.apply(PixelPos::new(first.x.into(), first.y.into())));
        let is_isometric = grid.orientation == Orientation::Isometric;
        let unit = if is_isometric { PixelPos::new(cell.y, cell.y) } else { cell };
        let stored_from_plane = Transform { x_axis: lattice.x_axis / unit.x, y_axis: lattice.y_axis / unit.y, origin };
        let leftwards = if is_isometric { f64::from(rows) * cell.x / 2.0 } else { 0.0 };
        Self { grid, stored_from_plane, picture_corner: origin - PixelPos::new(leftwards, 0.0) }
    }

    /// For the shapes of a tile, which lie on no grid.
    pub fn within_tile() -> Self {
        Self { grid: Grid::square(1), stored_from_plane: Transform::IDENTITY, picture_corner: PixelPos::ZERO }
    }

    /// The axes that Tiled gives a shape. Art and text stand upright.
    pub fn axes_of(&self, shape: &Shape) -> Option<[PixelPos; 2]> {
        let Transform { x_axis, y_axis, .. } = self.stored_from_plane;
        let is_slanted = Transform::linear([x_axis, y_axis]) != Transform::IDENTITY;
        let lies_flat = !shape.has_art() && !matches!(shape, Shape::Text(_) | Shape::Point);
        (is_slanted && lies_flat).then_some([x_axis, y_axis])
    }

    /// Moves an object from Tiled's plane into the level.
    pub fn store(&self, object: &mut Object) {
        object.at = self.stored_from_plane.apply(object.at);
        object.axes = self.axes_of(&object.shape);
    }

    pub fn in_picture(&self, stored: PixelPos) -> PixelPos {
        if self.picture_corner == PixelPos::ZERO { stored } else { tidy(stored - self.picture_corner) }
    }

    pub fn point_on_plane(&self, stored: PixelPos) -> PixelPos {
        let back = self.stored_from_plane.inverse().filter(|_| self.stored_from_plane != Transform::IDENTITY);
        back.map_or(stored, |back| tidy(back.apply(stored)))
    }

    /// The object on Tiled's plane, where it has the same place and outline. `anchor` is the one that Tiled gives it.
    pub fn on_plane(&self, object: &Object, anchor: PixelPos) -> Object {
        let mut moved = Object { anchor, axes: None, ..object.clone() };
        let axes = self.axes_of(&object.shape);
        if axes != object.axes && !object.shape.has_art() && !matches!(object.shape, Shape::Text(_) | Shape::Point) {
            // Tiled would slant it another way, so only its outline can be kept.
            let corners = object.outline().into_iter();
            let corners =
                corners.map(|corner| tidy(self.point_on_plane(corner) - self.point_on_plane(object.at))).collect();
            let is_open = matches!(object.shape, Shape::Polyline(_));
            moved.shape = if is_open { Shape::Polyline(corners) } else { Shape::Polygon(corners) };
            (moved.rotation, moved.size) = (0.0, PixelPos::ZERO);
        } else if anchor != object.anchor && object.shape.points().is_none() {
            moved.at = tidy(object.transform().apply((anchor - object.anchor).scaled(object.size)));
        }
        Object { at: self.point_on_plane(moved.at), ..moved }
    }
}

/// Without the noise that a change of coordinates leaves in the last digits.
fn tidy(at: PixelPos) -> PixelPos {
    const STEPS: f64 = 1e9;
    Some((at * STEPS).round() / STEPS).filter(|tidied| tidied.is_finite()).unwrap_or(at)
}

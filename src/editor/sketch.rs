//! Drawing and changing shapes on one tile, in the tile's own pixels.

use super::fresh_id;
use crate::edit::shape_through;
use crate::geom::{PixelPos, PixelRect, polygon_contains};
use crate::model::{Id, Object, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pen {
    #[default]
    Select,
    Rectangle,
    Ellipse,
    Polygon,
}

/// What the button is held on. Each keeps the shape as it was at the press.
#[derive(Clone, Debug)]
enum Held {
    Corner(Object, usize),
    Whole(Object, PixelPos),
}

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub pen: Pen,
    pub selected: Option<Id>,
    /// Of the polygon that is being drawn.
    pub corners: Vec<PixelPos>,
    held: Option<Held>,
}

/// The corners by which a shape is changed.
pub fn handles(shape: &Object) -> Vec<PixelPos> {
    if shape.shape.points().is_some() || shape.shape == Shape::Point {
        return shape.outline();
    }
    shape.own_box().corners().map(|corner| shape.transform().apply(corner)).to_vec()
}

/// The nearest corner of a pixel of the tile.
pub fn snapped(at: PixelPos, tile: PixelPos) -> PixelPos {
    PixelPos::new(at.x.clamp(0.0, tile.x), at.y.clamp(0.0, tile.y)).round()
}

impl Sketch {
    pub fn take_up(&mut self, pen: Pen) {
        *self = Self { pen, selected: self.selected, ..Self::default() };
    }

    /// `reach` is how near counts as on a corner. Returns the polygon that the press completes.
    pub fn press(&mut self, shapes: &[Object], at: PixelPos, tile: PixelPos, reach: f64) -> Option<Object> {
        let is_near = |corner: &PixelPos| (*corner - at).length() <= reach;
        let begun = |shape| Some(Held::Corner(Object::new(fresh_id(), shape, snapped(at, tile), PixelPos::ZERO), 2));
        self.held = match self.pen {
            Pen::Rectangle => begun(Shape::Rectangle),
            Pen::Ellipse => begun(Shape::Ellipse),
            Pen::Polygon if [self.corners.first(), self.corners.last()].contains(&Some(&snapped(at, tile))) => {
                return self.close();
            }
            Pen::Polygon if self.corners.len() > 2 && self.corners.first().is_some_and(is_near) => return self.close(),
            Pen::Polygon => {
                self.corners.push(snapped(at, tile));
                None
            }
            Pen::Select => {
                let selected = shapes.iter().find(|shape| Some(shape.id) == self.selected);
                let corner =
                    |shape: &Object| Some(Held::Corner(shape.clone(), handles(shape).iter().position(is_near)?));
                let covers =
                    |shape: &&Object| polygon_contains(&shape.outline(), at) || handles(shape).iter().any(is_near);
                let whole = || shapes.iter().rfind(covers).map(|shape| Held::Whole(shape.clone(), at));
                selected.and_then(corner).or_else(whole)
            }
        };
        self.selected = self.held.as_ref().map(|(Held::Corner(shape, _) | Held::Whole(shape, _))| shape.id);
        None
    }

    /// Ends the polygon that is being drawn, and returns it if it has enough corners.
    pub fn close(&mut self) -> Option<Object> {
        let corners = std::mem::take(&mut self.corners);
        let polygon = (corners.len() > 2).then(|| shape_through(fresh_id(), &corners))?;
        (self.pen, self.selected) = (Pen::Select, Some(polygon.id));
        Some(polygon)
    }

    /// The held shape with the pointer at `at`, unless that would leave nothing of it.
    pub fn drag(&self, at: PixelPos, tile: PixelPos) -> Option<Object> {
        let (shape, index) = match self.held.as_ref()? {
            Held::Whole(shape, from) => {
                return Some(Object { at: shape.at + (snapped(at, tile) - snapped(*from, tile)), ..shape.clone() });
            }
            Held::Corner(shape, index) => (shape, *index),
        };
        let (own, mut changed) = (shape.transform().inverse()?.apply(snapped(at, tile)), shape.clone());
        match &mut changed.shape {
            Shape::Point => changed.at = snapped(at, tile),
            Shape::Polygon(points) | Shape::Polyline(points) => *points.get_mut(index)? = own,
            _ => {
                let area = Some(PixelRect::around([own, shape.own_box().corners()[(index + 2) % 4]]))
                    .filter(|it| it.has_area())?;
                (changed.at, changed.size) =
                    (shape.transform().apply(area.min + area.size().scaled(shape.anchor)), area.size());
            }
        }
        Some(changed)
    }

    pub fn release(&mut self) {
        self.held = None;
    }
}

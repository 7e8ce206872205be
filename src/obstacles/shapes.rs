//! From the shapes of a document to slabs.

use crate::geom::{CellPos, Grid, PixelPos, Transform};
use crate::model::{Document, Object, Part, Shape};
use crate::physics::{Bounds, Slab, Vector};

pub(super) fn polygon(corners: impl IntoIterator<Item = PixelPos>, place: &Transform) -> Vec<Slab> {
    Slab::from_polygon(&corners.into_iter().map(|corner| place.apply(corner).into()).collect::<Vec<Vector>>())
}

/// What an object covers. One with no area covers nothing.
pub(super) fn outline(object: &Object, place: &Transform) -> Vec<Slab> {
    if matches!(object.shape, Shape::Polyline(_)) {
        return Slab::from_polyline(&object.outline().iter().map(|&at| place.apply(at).into()).collect::<Vec<_>>());
    }
    polygon(object.outline(), place)
}

/// As [`outline`], but a point is given the size of a cell, so that it can be touched.
pub(super) fn touchable(object: &Object, place: &Transform, grid: &Grid) -> Vec<Slab> {
    let slabs = outline(object, place);
    if !slabs.is_empty() {
        return slabs;
    }
    vec![Bounds::centred(place.apply(object.bounds().centre()).into(), grid.cell.extent().into()).into()]
}

/// A whole cell, from the top left of its box.
pub(super) fn whole_cell(grid: &Grid) -> Vec<Slab> {
    let cell = CellPos::default();
    polygon(grid.cell_outline(cell), &Transform::translation(-grid.cell_box(cell).min))
}

/// The parts of one kind in the footprint of a placed sprite.
pub(super) fn footprint(document: &Document, object: &Object, offset: PixelPos, part: Part) -> Vec<Slab> {
    let Shape::Sprite { sprite, .. } = object.shape else { return Vec::new() };
    let Some(sprite) = document.sprites.get(sprite) else { return Vec::new() };
    let (picture, place) =
        (sprite.size.extent(), object.art_place(document, sprite.size).unwrap_or(Transform::IDENTITY));
    let to_unit = Transform::scale(PixelPos::new(1.0 / picture.x, 1.0 / picture.y));
    let place = to_unit.then(place).then(Transform::translation(offset));
    sprite.areas(part).into_iter().flat_map(|area| polygon(area.corners(), &place)).collect()
}

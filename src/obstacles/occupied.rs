//! The cells that objects stand on, which keeps them and water apart.

use super::parts::{LayerParts, material_of};
use super::{Roles, Viewpoint, shapes};
use crate::geom::{CellRect, CellSet, PixelRect};
use crate::model::{Document, Layer, Level, Object, Part, PlacedLayer};
use crate::physics::{Material, Slab, UNITS_PER_PIXEL, Vector};
use std::sync::Arc;

/// The cells of `cells_of`, among `within`, that are occupied by an object that nobody walks through.
pub fn occupied_cells(document: &Document, level: &Level, cells_of: PlacedLayer, within: CellRect) -> CellSet {
    let (roles, mut cells) = (Roles::new(document, Viewpoint::Above), CellSet::default());
    let area: PixelRect = level.grid_of(cells_of.layer).pixel_bounds(within).moved(cells_of.offset);
    for on in level.all_layers() {
        let (Some(content), layer): (_, &Layer) = (on.layer.objects(), on.layer) else { continue };
        let parts = LayerParts::new(&roles, layer, level.grid_of(layer));
        for object in content.objects.touching(area.moved(-on.offset)) {
            add_cells(&mut cells, &blocking_slabs(&parts, on, object), level, cells_of, within);
        }
    }
    cells
}

/// The cells of `cells_of`, among `within`, that `object` would occupy if it stood in the layer `on`.
pub fn cells_blocked_by(
    document: &Document,
    level: &Level,
    (on, object): (PlacedLayer, &Arc<Object>),
    cells_of: PlacedLayer,
    within: CellRect,
) -> CellSet {
    let (roles, mut cells) = (Roles::new(document, Viewpoint::Above), CellSet::default());
    let parts = LayerParts::new(&roles, on.layer, level.grid_of(on.layer));
    add_cells(&mut cells, &blocking_slabs(&parts, on, object), level, cells_of, within);
    cells
}

/// A sprite with a bridge in it may stand on water, rails and all.
fn blocking_slabs(parts: &LayerParts, on: PlacedLayer, object: &Arc<Object>) -> Vec<Slab> {
    if !shapes::footprint(parts.roles.document, object, on.offset, Part::Bridge).is_empty() {
        return Vec::new();
    }
    let found = parts.object(object, on.offset);
    let plain = found.pieces.iter().filter(|piece| piece.material == Material::Solid).map(|piece| piece.slab);
    let things = found.things.iter().filter(|(role, ..)| material_of(*role, Viewpoint::Above) == Some(Material::Solid));
    plain.chain(things.flat_map(|(.., slabs)| slabs.iter().copied())).collect()
}

fn add_cells(cells: &mut CellSet, slabs: &[Slab], level: &Level, cells_of: PlacedLayer, within: CellRect) {
    let grid = level.grid_of(cells_of.layer);
    let whole = shapes::whole_cell(&grid);
    for slab in slabs.iter().map(|slab| slab.moved(-Vector::from(cells_of.offset))) {
        let near = grid.cells_covering(slab.bounds().pixels()).intersection(within);
        cells.extend(near.cells().filter(|&cell| {
            let corner = grid.cell_box(cell).min.into();
            whole.iter().any(|part| share_ground(&part.moved(corner), &slab))
        }));
    }
}

/// Two convex shapes are apart only if one is wholly above the other. Rounding alone does not bring them together.
fn share_ground(a: &Slab, b: &Slab) -> bool {
    let (Some(a), Some(b)) = (a.between(b.left, b.right), b.between(a.left, a.right)) else { return false };
    let is_above = |a: Slab, b: Slab| (0..2).all(|side| a.bottom[side] <= b.top[side] + UNITS_PER_PIXEL / 100);
    !is_above(a, b) && !is_above(b, a)
}

//! Keeps water and the objects that block walking off each other.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{CellContent, EditError, Ink};
use crate::geom::CellSet;
use crate::model::{Document, Id, Level, Object, PlacedLayer};
use crate::obstacles::{cells_blocked_by, occupied_cells};

/// Those of `cells` that `ink` would flood though an object stands on them.
pub(super) fn kept_dry(document: &Document, layer: Id, cells: &CellSet, ink: &Ink) -> Option<CellSet> {
    let (Ink::Pattern { stamp, .. } | Ink::Random { stamp, .. }) = ink else { return None };
    let (level, layer) = document.layer(layer).filter(|(_, layer)| document.is_water(layer))?;
    stamp.contents().find(|&content| content != CellContent::Value(0))?;
    let (water, mut dry) =
        (layer.terrain()?, occupied_cells(document, level, level.placed_layer(layer.id)?, cells.bounds()));
    dry.keep_within(cells);
    dry.keep(|chunk| water.cells.bits_where(chunk, |value| value == 0));
    Some(dry)
}

/// Refuses objects that would block cells of water, were they added to `layer`.
pub(super) fn check_added(document: &Document, layer: Id, objects: &[Arc<Object>]) -> Result<(), EditError> {
    let Some((level, on)) = document.layer(layer).and_then(|(level, _)| Some((level, level.placed_layer(layer)?)))
    else {
        return Ok(());
    };
    let shore = Shore::of(document, level);
    objects.iter().try_for_each(|object| shore.check(on, object))
}

/// Refuses changes that take an object into water. One that is there already may be changed.
pub(super) fn check_changed(document: &Document, changed: &FxHashMap<Id, Arc<Object>>) -> Result<(), EditError> {
    for shore in document.levels.iter().map(|level| Shore::of(document, level)).filter(|shore| !shore.waters.is_empty())
    {
        for on in shore.level.all_layers() {
            for old in
                on.layer.objects().iter().flat_map(|content| content.objects.with_ids(|id| changed.contains_key(&id)))
            {
                shore
                    .check(on, &changed[&old.id])
                    .or_else(|error| shore.check(on, old).map_or(Ok(()), |()| Err(error)))?;
            }
        }
    }
    Ok(())
}

struct Shore<'a> {
    document: &'a Document,
    level: &'a Level,
    waters: Vec<PlacedLayer<'a>>,
}

impl<'a> Shore<'a> {
    fn of(document: &'a Document, level: &'a Level) -> Self {
        let waters = level.all_layers().into_iter().filter(|placed| document.is_water(placed.layer)).collect();
        Self { document, level, waters }
    }

    fn check(&self, on: PlacedLayer, object: &Arc<Object>) -> Result<(), EditError> {
        // For an object that covers more cells than this, it pays to find the water's bounds first.
        const LARGEST_SEARCHED: u64 = 1 << 16;
        for &water in &self.waters {
            let Some(content) = water.layer.terrain() else { continue };
            let mut near =
                self.level.grid_of(water.layer).cells_covering(object.bounds().moved(on.offset - water.offset));
            if near.area() > LARGEST_SEARCHED {
                near = near.intersection(content.cells.bounds());
            }
            if near.cells().any(|cell| content.cells.get(cell) != 0) {
                let mut cells = cells_blocked_by(self.document, self.level, (on, object), water, near);
                cells.keep(|chunk| content.cells.bits_where(chunk, |value| value != 0));
                if !cells.is_empty() {
                    return Err(EditError::InWater { layer: water.layer.id, cells });
                }
            }
        }
        Ok(())
    }
}

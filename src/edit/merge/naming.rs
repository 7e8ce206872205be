//! Tells people where a conflict is.

use super::Dispute;
use crate::geom::{CellPos, PixelRect};
use crate::model::{Conflict, Document, Id, Level, Object, PlacedLayer, Spot, Theirs};

/// A patch's cells are listed up to this many.
const MOST_LISTED: u64 = 6;

/// The owner is looked for in each of `versions` in turn.
pub fn conflict(versions: [&Document; 2], owner: Option<Id>, Dispute { about, theirs }: Dispute) -> Conflict {
    let mut levels = versions.into_iter().flat_map(|version| &version.levels);
    let found = owner.and_then(|owner| levels.find_map(|level| Some((level, locate(level, owner, &theirs)?))));
    let (name, spot) = match found {
        Some((level, (place, area))) => {
            let spot = area.map(|PixelRect { min, max }| Spot { level: level.id, min, max });
            (format!("level {:?}{place}: {about}", level.name), spot)
        }
        None => (about, None),
    };
    Conflict { id: owner.unwrap_or_default().derive(&name), name, owner, spot, theirs }
}

fn locate(level: &Level, owner: Id, theirs: &Theirs) -> Option<(String, Option<PixelRect>)> {
    if level.id == owner {
        return Some((String::new(), None));
    }
    let (placed, (place, area)) = match level.placed_layer(owner) {
        Some(placed) => (placed, in_layer(level, placed, theirs)),
        None => level.object(owner).map(|(placed, object)| (placed, of_object(level, object)))?,
    };
    Some((format!(", layer {:?}{place}", placed.layer.name), area.map(|area| area.moved(placed.offset))))
}

fn of_object(level: &Level, object: &Object) -> (String, Option<PixelRect>) {
    let at = (object.top_left() - level.origin()).round();
    let name = if object.name.is_empty() { String::new() } else { format!(" {:?}", object.name) };
    (format!(", object{name} at {}, {} px", at.x, at.y), Some(object.bounds()).filter(|it| it.size().is_finite()))
}

fn in_layer(level: &Level, placed: PlacedLayer, theirs: &Theirs) -> (String, Option<PixelRect>) {
    match theirs {
        Theirs::Tiles { cells, .. } | Theirs::Terrain { cells, .. } => {
            let (cells, origin) = (cells.cells(), level.bounds_of(placed.layer).unwrap_or_default().min);
            let name = |cell: CellPos| format!("[{}, {}]", (cell - origin).x, (cell - origin).y);
            let (bounds, listed) = (cells.bounds(), || Vec::from_iter(cells.iter().map(name)).join(", "));
            let place = match cells.len() {
                1 => format!(", cell {}", listed()),
                ..=MOST_LISTED => format!(", cells {}", listed()),
                count => format!(", {count} cells from {} to {}", name(bounds.min), name(bounds.last())),
            };
            (place, Some(level.grid_of(placed.layer).pixel_bounds(bounds)))
        }
        Theirs::Paint { samples, .. } => {
            let [min, max] = [samples.bounds().min, samples.bounds().max].map(|corner| corner - level.origin());
            (format!(", between {}, {} and {}, {} px", min.x, min.y, max.x, max.y), Some(samples.bounds()))
        }
        _ => (String::new(), None),
    }
}

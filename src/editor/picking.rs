//! What is under the pointer.

use std::sync::Arc;

use crate::geom::{PixelPos, PixelRect, distance_to_segment, polygon_contains};
use crate::model::{Content, Id, Level, Object, ObjectOrder, PlacedLayer, Shape};

/// How near, in points on screen, counts as on a point, a line or a handle.
pub const REACH: f64 = 7.0;

#[derive(Clone, Debug)]
pub struct Hit {
    pub object: Arc<Object>,
    pub layer: Id,
    pub offset: PixelPos,
}

/// The object layers that can be edited, from the top down.
pub fn open_object_layers(level: &Level) -> impl Iterator<Item = PlacedLayer<'_>> {
    let layers = level.all_layers().into_iter().rev();
    layers.filter(|placed| placed.visible && !placed.locked && placed.layer.objects().is_some())
}

/// The objects at a pixel that can be edited, from the top down.
pub fn objects_at(level: &Level, at: PixelPos, zoom: f64) -> Vec<Hit> {
    let (reach, mut hits) = (REACH / zoom, Vec::new());
    for placed in open_object_layers(level) {
        let (Some(content), at, first) = (placed.layer.objects(), at - placed.offset, hits.len()) else { continue };
        let near = content.objects.touching(PixelRect::at(at, PixelPos::ZERO).grown(reach)).rev();
        let hit = |object: &Arc<Object>| Hit { object: object.clone(), layer: placed.layer.id, offset: placed.offset };
        hits.extend(near.filter(|object| object.visible && covers(object, at, reach)).map(hit));
        if content.order == ObjectOrder::Feet {
            hits[first..].sort_by(|a, b| b.object.at.y.total_cmp(&a.object.at.y));
        }
    }
    // An area that is only an outline must not hide the small things within it.
    let area = |hit: &Hit| if hit.object.shape.has_art() { 0.0 } else { hit.object.size.x * hit.object.size.y };
    hits.sort_by(|a, b| area(a).total_cmp(&area(b)));
    hits
}

fn covers(object: &Object, at: PixelPos, reach: f64) -> bool {
    let outline = object.outline();
    let is_closed = !matches!(object.shape, Shape::Polyline(_));
    let is_small = object.bounds().size().length() < 3.0 * reach;
    let reach = if is_small || !is_closed { reach } else { reach / 3.0 };
    let edges = outline
        .iter()
        .zip(outline.iter().cycle().skip(1))
        .take(outline.len() - usize::from(!is_closed && outline.len() > 1));
    is_closed && polygon_contains(&outline, at)
        || edges.into_iter().any(|(&from, &to)| distance_to_segment(at, from, to) <= reach)
}

/// The topmost visible layer that has a cell or an object at a pixel.
pub fn top_layer_at(level: &Level, at: PixelPos) -> Option<Id> {
    let has_something = |placed: &PlacedLayer| {
        let at = at - placed.offset;
        let cell = level.grid_of(placed.layer).cell_at(at);
        match &placed.layer.content {
            Content::Tiles(tiles) => tiles.cells.get(cell).is_some(),
            Content::Terrain(terrain) => terrain.cells.get(cell) != 0,
            Content::Objects(content) => {
                let mut near = content.objects.touching(PixelRect::at(at, PixelPos::ZERO));
                near.any(|object| object.shape.has_art() && covers(object, at, 0.0))
            }
            Content::Paint(paint) => paint.texture_at(at).is_some(),
            _ => false,
        }
    };
    level.all_layers().into_iter().filter(|placed| placed.visible).rfind(has_something).map(|placed| placed.layer.id)
}

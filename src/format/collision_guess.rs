//! Which layers of an imported level block the player.

use rustc_hash::FxHashSet;

use crate::model::{Collision, Document, Id, Layer, Level, Properties, Shape, Tile, TileData, Value};
use crate::obstacles::has_word;

const SOLID_WORDS: [&str; 4] = ["collision", "solid", "wall", "platform"];
/// "Back wall" and "Wall shadows" are scenery.
const SCENERY_WORDS: [&str; 9] = ["back", "background", "bg", "decor", "decoration", "shadow", "top", "no", "non"];
pub const SOLID_PROPERTIES: [&str; 2] = ["solid", "collides"];

/// Chooses from what the map says; failing that the layer named foreground; failing that the only tile layer.
pub fn guess(level: &mut Level, document: &Document) {
    let blocking = blocking_tiles(document);
    let layers = level.all_layers();
    let mut chosen = Vec::new();
    choose(&level.layers, None, &blocking, &mut chosen);
    // Tiles that block on the ground are often used again as dressing, behind it and in front of it.
    let is_dressing = |&(id, collision): &(Id, Collision)| {
        let is_named_so = |layer: &std::sync::Arc<Layer>| has_word(&layer.name, &["background", "foreground"]);
        collision == Collision::Shapes && level.layer(id).is_some_and(is_named_so)
    };
    let is_floor =
        |it: &(Id, Collision)| it.1 != Collision::None && level.layer(it.0).is_some_and(|it| it.tiles().is_some());
    if chosen.iter().any(|it| is_floor(it) && !is_dressing(it)) {
        chosen.iter_mut().filter(|it| is_dressing(it)).for_each(|it| it.1 = Collision::None);
    }
    if chosen.iter().all(|(_, collision)| *collision == Collision::None) {
        let is_open = |layer: &&Layer| layer.tiles().is_some() && stated(&layer.properties).is_none();
        let open: Vec<&Layer> = layers.iter().map(|placed| placed.layer.as_ref()).filter(is_open).collect();
        let foreground = open.iter().find(|layer| layer.name.eq_ignore_ascii_case("foreground"));
        // A layer with no empty cell is a floor seen from above: solid, it would leave nowhere to stand.
        let is_full = |layer: &Layer| {
            layer
                .tiles()
                .zip(level.bounds)
                .is_some_and(|(tiles, all)| tiles.cells.map.cells_where(|_| true).len() == all.area())
        };
        let fallback = foreground.or(open.first().filter(|only| open.len() == 1 && !is_full(only)));
        chosen.extend(fallback.map(|layer| (layer.id, Collision::Solid)));
    }
    for (id, collision) in chosen {
        if let Some(layer) = level.layer_mut(id) {
            (layer.collision, layer.collision_guessed) = (collision, true);
        }
    }
}

fn choose<'a>(
    layers: impl IntoIterator<Item = &'a std::sync::Arc<Layer>>,
    group_says: Option<bool>,
    blocking: &FxHashSet<Tile>,
    chosen: &mut Vec<(Id, Collision)>,
) {
    for layer in layers {
        let says = stated(&layer.properties).or(has_solid_name(&layer.name).then_some(true)).or(group_says);
        if let Some(children) = layer.children() {
            choose(children, says, blocking, chosen);
        } else if layer.tiles().is_some() || layer.objects().is_some() {
            let collision = match says {
                Some(true) => Collision::Solid,
                None if uses_any(layer, blocking) => Collision::Shapes,
                _ => Collision::None,
            };
            chosen.push((layer.id, collision));
        }
    }
}

/// What a `solid` or `collides` property says. Old files have only text.
pub fn stated(properties: &Properties) -> Option<bool> {
    properties.iter().filter(|(name, _)| is_solid_property(name)).find_map(|(_, value)| match value {
        Value::Switch(on) => Some(*on),
        Value::Whole(number) => Some(*number != 0),
        Value::Text(text) => Some(!["0", "false", "no"].contains(&text.to_lowercase().as_str())),
        _ => None,
    })
}

pub fn is_solid_property(name: &str) -> bool {
    SOLID_PROPERTIES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub fn has_solid_name(name: &str) -> bool {
    has_word(name, &SOLID_WORDS) && !has_word(name, &SCENERY_WORDS)
}

fn blocking_tiles(document: &Document) -> FxHashSet<Tile> {
    let blocks = |data: &TileData| !data.collision.is_empty() || stated(&data.properties) == Some(true);
    let tiles = document.tilesets.iter().flat_map(|tileset| {
        tileset.tiles.iter().filter(|(_, data)| blocks(data)).map(|(&id, _)| Tile::new(tileset.id, id))
    });
    tiles.collect()
}

fn uses_any(layer: &Layer, tiles: &FxHashSet<Tile>) -> bool {
    let cells = layer.tiles().into_iter().flat_map(|content| content.cells.iter()).map(|(_, tile)| tile);
    let objects = layer.objects().into_iter().flat_map(|content| content.objects.iter());
    let placed = objects.filter_map(|object| if let Shape::Tile(tile) = object.shape { Some(tile) } else { None });
    !tiles.is_empty() && cells.chain(placed).any(|tile| tiles.contains(&Tile::new(tile.tileset, tile.id)))
}

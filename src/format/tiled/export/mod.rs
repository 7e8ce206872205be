//! From the model to the tree of a Tiled file.

mod cells;
mod gids;
mod layers;
mod map;
mod numbers;
mod objects;
mod properties;
mod tilesets;
mod world;

use std::path::{Path, PathBuf};

use super::import::Reader;
use super::kept::Origin;
use super::placement::Placement;
use super::syntax::{Item, Node, Syntax};
use crate::format::export::{Format, Planner, flatten};
use crate::model::{Document, Level, PlaySettings};
use gids::Gids;
use numbers::Numbers;

/// Writes each level as a map and, where there are several or one was asked for, a world.
pub fn export(document: &Document, format: Format, planner: &mut Planner) -> Result<(), String> {
    let flat = flatten(document, planner)?;
    let world = world::World::new(&flat, format, planner);
    let mut reader = Reader::new(planner.files);
    reader.project_of(&planner.target);
    let spoken_for = gids::tilesets_of_levels(&planner.whole, &flat);
    for (level, path) in flat.levels.iter().zip(&world.maps) {
        let text = map::write(&flat, level, path, &spoken_for, planner, &mut reader)?;
        planner.add(path.clone(), text, world.had(path));
    }
    world.write(&flat, planner);
    if !document.properties.is_empty() {
        planner.lost("the document's own properties; give them to a level to export them");
    }
    if document.object_types.iter().any(|kind| !super::is_project_type(kind)) {
        planner.baked("object types become properties of their objects");
    }
    if document.levels.iter().any(|level| level.node_size.is_some()) {
        planner.lost("the size of the walking grid's nodes; export that grid as .walk.csv");
    }
    if !(document.sprites.is_empty() && document.textures.is_empty() && document.terrain_sets.is_empty()) {
        planner.baked("of sprites, textures and terrain sets, only what the levels show is written");
    }
    if *document.play != PlaySettings::default() {
        planner.lost("the settings for play");
    }
    Ok(())
}

/// Makes the tree of one map. The tree borrows from the document, for `'d`.
struct Writer<'d, 'w, 'f> {
    document: &'d Document,
    level: &'d Level,
    path: &'w Path,
    syntax: Syntax,
    origin: Origin,
    /// Whether the map goes to the folder that it came from, where the files that it refers to can be used again.
    is_at_home: bool,
    placement: Placement,
    gids: Gids<'d>,
    numbers: Numbers,
    planner: &'w mut Planner<'f>,
    /// For what those files hold now.
    reader: &'w mut Reader<'f>,
}

impl Writer<'_, '_, '_> {
    /// Whether this is JSON as Tiled wrote it before 1.2.
    fn is_old_json(&self) -> bool {
        self.syntax == Syntax::Json && self.origin.property_objects.is_some()
    }
}

fn syntax_of(path: &Path) -> Syntax {
    if Format::of(path) == Some(Format::TiledJson) { Syntax::Json } else { Syntax::Xml }
}

fn folder_of(path: &Path) -> PathBuf {
    path.with_file_name("")
}

/// The word that Tiled and the model both have for `value`.
fn word(value: impl serde::Serialize) -> Item<'static> {
    serde_json::to_value(value).ok().and_then(|json| json.as_str().map(str::to_owned)).map_or(Item::Null, Item::from)
}

fn point(x: impl Into<Item<'static>>, y: impl Into<Item<'static>>) -> Node<'static> {
    Node::default().with("x", x).with("y", y)
}

//! Which file each level goes to, and the `.world` that places them.

use std::path::{Path, PathBuf};

use super::folder_of;
use crate::format::export::{Format, Planner};
use crate::format::referred_path;
use crate::format::tiled::import::Pattern;
use crate::format::tiled::kept;
use crate::format::tiled::syntax::{self, Item, Node, Syntax};
use crate::format::{decode_text, relative_to};
use crate::model::{Document, Level};

pub struct World {
    /// `None` for one level on its own.
    path: Option<PathBuf>,
    /// For each level.
    pub maps: Vec<PathBuf>,
    /// The maps of the world that is there now, if that is the target or has the target among its maps.
    earlier: Vec<PathBuf>,
}

impl World {
    pub fn new(document: &Document, format: Format, planner: &mut Planner) -> Self {
        let target = planner.target.clone();
        let is_target = format == Format::TiledWorld;
        let path = (is_target || document.levels.len() > 1).then(|| target.with_extension("world"));
        let mut earlier = path.as_ref().and_then(|path| maps_of(path, planner)).unwrap_or_default();
        if !is_target && !earlier.contains(&target) {
            earlier.clear();
        }
        let maps = if is_target {
            let homes: Vec<_> = document.levels.iter().map(|level| home(level, &earlier, planner)).collect();
            let path = |(level, home): (&std::sync::Arc<Level>, Option<PathBuf>)| {
                let format = level.source.as_deref().and_then(Format::of).filter(|&format| format == Format::TiledJson);
                home.unwrap_or_else(|| planner.beside(&level.name, format.unwrap_or(Format::Tmx).extensions()[0]))
            };
            document.levels.iter().zip(homes).map(path).collect()
        } else {
            planner.level_paths(document, &target.extension().unwrap_or_default().to_string_lossy())
        };
        Self { path, maps, earlier }
    }

    pub fn had(&self, map: &PathBuf) -> bool {
        self.earlier.contains(map)
    }

    pub fn write(&self, document: &Document, planner: &mut Planner) {
        let Some(path) = &self.path else { return };
        let mut root = Node::default().with("type", "world");
        kept::restore(&mut root, &document.foreign);
        let patterns = patterns(&root);
        let mut maps = Vec::new();
        for (level, map) in document.levels.iter().zip(&self.maps) {
            let (name, at, size) =
                (relative_to(path, map), level.world_position.round(), level.extent().size().round());
            if !patterns.iter().any(|pattern| pattern.place_of(&name) == Some(at)) {
                maps.push(super::point(at.x, at.y).with("fileName", name).with("width", size.x).with("height", size.y));
            }
        }
        // Those that were missing when the world was opened.
        maps.extend(root.nodes("maps").unwrap_or_default());
        root.set_some("maps", (patterns.is_empty() || !maps.is_empty()).then(|| Item::from(maps)));
        planner.add(path.clone(), Syntax::Json.write(&root), !self.earlier.is_empty());
    }
}

/// The file that a level came from, if it belongs to the world that is being replaced or lies beside it.
fn home(level: &Level, earlier: &[PathBuf], planner: &mut Planner) -> Option<PathBuf> {
    let source = level.source.clone().filter(|it| matches!(Format::of(it), Some(Format::Tmx | Format::TiledJson)))?;
    let belongs = earlier.contains(&source) || folder_of(&source) == folder_of(&planner.target);
    (belongs && planner.reserve(&source)).then_some(source)
}

fn patterns(world: &Node) -> Vec<Pattern> {
    world.children("patterns").filter_map(|pattern| Pattern::new(pattern.clone()).ok()).collect()
}

fn maps_of(world: &Path, planner: &Planner) -> Option<Vec<PathBuf>> {
    let bytes = planner.files.read(world).ok()?;
    let maps = |root: Node| {
        let (patterns, names) = (patterns(&root), planner.files.list(&folder_of(world)));
        let names = names.iter().filter_map(|name| name.to_str());
        let matched = names.filter(|name| patterns.iter().any(|pattern| pattern.place_of(name).is_some()));
        let listed = root.children("maps").filter_map(|map| map.text("fileName"));
        Ok(listed.chain(matched).map(|name| referred_path(world, name)).collect())
    };
    syntax::read(world, &decode_text(&bytes), maps).ok()
}

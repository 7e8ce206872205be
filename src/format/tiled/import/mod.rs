//! From the tree of a Tiled file to the model.

mod cells;
mod gids;
mod layers;
mod map;
mod objects;
mod packing;
mod project;
mod properties;
mod tilesets;
mod wang;
mod world;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use world::Pattern;

use super::conventions::{Scope, parse_color};
use super::instances::Template;
use super::kept::Owner;
use super::syntax::{self, Fault, Node};
use crate::format::intake::{Intake, level_name};
use crate::format::{FileError, Files, Opened};
use crate::geom::PixelPos;
use crate::model::{Color, Document, Image, Object, Shape, Tileset};

/// Reads a map or a world, in either syntax. It may use up the end of the text.
pub fn read(path: &Path, text: &mut String, files: &dyn Files) -> Result<Opened, FileError> {
    let mut reader = Reader::new(files);
    let map = syntax::read(path, text, |root| {
        reader.project_of(path);
        if world::is_world(&root) {
            reader.world(path, root).map(|()| None)
        } else {
            reader.map(path, level_name(path), text, root).map(Some)
        }
    })?;
    map.map(|map| reader.fill(path, text, map)).transpose()?;
    reader.intake.finish(path)
}

/// A tileset, and the pictures that it is cut from.
pub type TilesetFile = (Tileset, Vec<Arc<Image>>);

/// Reads a tileset's own file, with its pictures, as `map` would.
pub fn open_tileset(
    file: &Path,
    map: &Path,
    files: &dyn Files,
    warnings: &mut Vec<String>,
) -> Result<TilesetFile, FileError> {
    let bytes = files.read(file).map_err(|error| FileError::io(file, &error))?;
    let (mut reader, source) = (Reader::new(files), Source { file, map, scope: Scope::SHARED });
    let tileset = reader.read(file, bytes, |reader, root| reader.tileset(source, root, &|| 0))?;
    warnings.append(&mut reader.intake.warnings);
    Ok((Arc::unwrap_or_clone(tileset), reader.intake.document.images.iter().cloned().collect()))
}

/// Reads a template's own file, as `map` would.
pub fn open_template(
    file: &Path,
    map: &Path,
    files: &dyn Files,
    warnings: &mut Vec<String>,
) -> Result<Template, FileError> {
    let bytes = files.read(file).map_err(|error| FileError::io(file, &error))?;
    let (mut reader, source) = (Reader::new(files), Source { file, map, scope: Scope::SHARED });
    reader.project_of(map);
    let object = reader.read(file, bytes, |reader, root| reader.template_object(source, root))?;
    warnings.append(&mut reader.intake.warnings);
    let Document { tilesets, images, .. } = &reader.intake.document;
    let tileset = if let Shape::Tile(tile) = object.shape { tilesets.get(tile.tileset).cloned() } else { None };
    Ok(Template { file: file.to_owned(), object, tileset, images: images.iter().cloned().collect() })
}

pub(super) struct Reader<'f> {
    intake: Intake<'f>,
    /// By their files and the folder of the map that they were read for. `None` where the file is missing.
    tilesets: FxHashMap<[PathBuf; 2], Option<Arc<Tileset>>>,
    templates: FxHashMap<[PathBuf; 2], Option<Object>>,
    /// From the project: the type of each class's members, by the names of both.
    member_types: FxHashMap<[String; 2], Node<'static>>,
    habits: PropertyHabits,
}

/// How the map that is being read has written its properties so far.
#[derive(Default)]
struct PropertyHabits {
    /// As one JSON object, or as a list.
    as_objects: Option<bool>,
    with_types: bool,
    empty_objects: BTreeSet<Owner>,
}

/// Where a node was found.
#[derive(Clone, Copy)]
struct Source<'p> {
    /// The map, or one of its tilesets or templates.
    file: &'p Path,
    map: &'p Path,
    scope: Scope,
}

impl<'f> Reader<'f> {
    pub fn new(files: &'f dyn Files) -> Self {
        let (tilesets, templates, member_types, habits) = Default::default();
        Self { intake: Intake::new(files), tilesets, templates, member_types, habits }
    }

    /// Reads a file other than a map.
    fn read<T>(
        &mut self,
        file: &Path,
        bytes: Vec<u8>,
        use_root: impl FnOnce(&mut Self, Node) -> Result<T, Fault>,
    ) -> Result<T, FileError> {
        let text = self.intake.text(file, bytes)?;
        syntax::read(file, &text, |root| use_root(self, root)).map_err(|error| error.or_conflict_marks(file, &text))
    }
}

fn take_color(node: &mut Node, key: &str) -> Result<Option<Color>, Fault> {
    let mut text: String = node.take_or_default(key)?;
    // The one colour that XML has without its sign.
    if key == "transparentcolor" && !text.starts_with('#') {
        text.insert(0, '#');
    }
    Ok(parse_color(&text))
}

fn take_pair(node: &mut Node, [x, y]: [&str; 2], default: PixelPos) -> Result<PixelPos, Fault> {
    Ok(PixelPos::new(node.take_or(x, default.x)?, node.take_or(y, default.y)?))
}

/// Tiled 1.9 wrote `class` for what every other version calls `type`.
fn take_class(node: &mut Node) -> Result<Option<String>, Fault> {
    let (old, new): (Option<String>, _) = (node.take("type")?, node.take("class")?);
    Ok(old.filter(|name| !name.is_empty()).or(new))
}

/// Refuses a file that holds something other than a `kind`.
fn expect_kind(root: &mut Node, kind: &str) -> Result<(), Fault> {
    match root.take::<String>("type")? {
        Some(found) if found != kind => Err(root.fault(format!("not a {kind}: it says that it holds a {found:?}"))),
        _ => Ok(()),
    }
}

//! From a script's names and coordinates to the document's identities and stored ones.

use std::sync::Arc;

use crate::edit::EditError;
use crate::edit::error::check_distinct;
use crate::geom::{CellPos, PixelPos};
use crate::model::{Document, Identified, Layer, Level, Object, Tile, Tileset};

/// A document, seen from the level that a line is about.
pub struct Names<'a> {
    pub document: &'a Document,
    pub level: &'a Level,
}

/// The one thing of that name. Its identity serves as a name too.
pub fn only<'a, T: Identified>(
    kind: &str,
    name: &str,
    all: impl IntoIterator<Item = &'a Arc<T>>,
) -> Result<Option<&'a Arc<T>>, EditError> {
    let id = name.parse().ok();
    let mut found = all.into_iter().filter(|item| item.name() == name || Some(item.id()) == id);
    match (found.next(), found.next()) {
        (Some(one), Some(other)) => Err(EditError::refused(format!(
            "more than one {kind} is named {name:?}; use an id in place of the name, such as {} or {}",
            one.id(),
            other.id()
        ))),
        (found, _) => Ok(found),
    }
}

/// Like [`only`], where there must be one.
pub fn required<'a, T: Identified>(
    kind: &str,
    name: &str,
    all: impl IntoIterator<Item = &'a Arc<T>>,
) -> Result<&'a Arc<T>, EditError> {
    only(kind, name, all)?.ok_or_else(|| EditError::refused(format!("there is no {kind} named {name:?}")))
}

/// A second thing of one name would leave the script unable to name either.
pub(super) fn refuse_taken(kind: &str, name: &str, taken: bool) -> Result<(), EditError> {
    check_distinct(kind, [&name.to_owned()])?;
    if taken { Err(EditError::refused(format!("there is a {kind} named {name:?} already"))) } else { Ok(()) }
}

impl<'a> Names<'a> {
    pub fn new(document: &'a Document, level: Option<&str>) -> Result<Self, EditError> {
        let level = match level {
            Some(name) => required("level", name, &document.levels)?,
            None => document.levels.first().ok_or_else(|| EditError::refused("the document has no level"))?,
        };
        Ok(Self { document, level })
    }

    pub fn layer(&self, name: &str) -> Result<&'a Arc<Layer>, EditError> {
        required("layer", name, self.level.all_layers().into_iter().map(|placed| placed.layer))
    }

    pub fn tileset(&self, name: &str) -> Result<&'a Arc<Tileset>, EditError> {
        required("tileset", name, &self.document.tilesets)
    }

    pub fn object(&self, name: &str) -> Result<&'a Arc<Object>, EditError> {
        required("object", name, self.objects_called(name))
    }

    /// Those that have `name` as their name or their identity.
    pub fn objects_called(&self, name: &str) -> Vec<&'a Arc<Object>> {
        let lists = self.level.all_layers().into_iter().filter_map(|placed| placed.layer.objects());
        let by_id = name.parse().ok().and_then(|id| self.level.object(id)).map(|(_, object)| object);
        lists.flat_map(|content| content.objects.named(name)).chain(by_id.filter(|it| it.name != name)).collect()
    }

    pub fn tile(&self, tileset: &str, number: u32) -> Result<Tile, EditError> {
        let set = self.tileset(tileset)?;
        let tile = set.tile_numbered(number).filter(|&tile| set.art(tile).is_some()).ok_or_else(|| {
            EditError::refused(format!("tileset {tileset:?} has no tile {number}; it has {}", set.tile_ids().len()))
        })?;
        Ok(Tile::new(set.id, tile))
    }

    pub fn cell(&self, layer: &Layer, cell: CellPos) -> CellPos {
        cell + self.level.bounds_of(layer).map_or_else(CellPos::default, |bounds| bounds.min)
    }

    pub fn pixel(&self, at: PixelPos) -> PixelPos {
        at + self.level.origin()
    }
}

//! Objects whose template was missing when their map was opened.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::conventions::tile_object_anchor;
use super::kept;
use super::placement::Placement;
use crate::format::{referred_path, relative_to};
use crate::geom::PixelPos;
use crate::model::{Document, Image, Level, Object, Shape, Tile, Tileset};

/// What a template's file holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Template {
    pub(super) file: PathBuf,
    pub(super) object: Object,
    /// That of the object's tile, with its pictures.
    pub(super) tileset: Option<Arc<Tileset>>,
    pub(super) images: Vec<Arc<Image>>,
}

/// Where an object's template should be, if it is missing.
fn awaited(level: &Level, object: &Object) -> Option<PathBuf> {
    let reference = object.foreign.get(kept::MISSING_TEMPLATE).and(object.foreign.get(kept::TEMPLATE))?.as_str()?;
    Some(level.source.as_ref().map_or(reference.into(), |map| referred_path(map, reference)))
}

/// Where each missing template should be, once for each of its objects, with their level.
pub fn missing_templates(document: &Document) -> impl Iterator<Item = (PathBuf, &Level)> {
    let levels = document.levels.iter().map(|level| &**level);
    levels.flat_map(|level| level.objects().filter_map(move |(_, object)| Some((awaited(level, object)?, level))))
}

impl Template {
    /// Gives the objects that wait for the file `missing` all that they do not state themselves.
    pub fn apply(mut self, document: &mut Document, missing: &Path) {
        self.share_tileset(document);
        let tilesets = document.tilesets.clone();
        for level in document.levels.iter_mut() {
            let waiting = level.objects().filter(|(_, object)| awaited(level, object).as_deref() == Some(missing));
            let (layers, objects): (FxHashSet<_>, FxHashSet<_>) = waiting.map(|(on, it)| (on.layer.id, it.id)).unzip();
            let placement = Placement::new(level, 0);
            let reference = level.source.as_ref().map(|map| relative_to(map, &self.file));
            let complete = |object: &mut Object| {
                let tile_of = |object: &Object| match object.shape {
                    Shape::Tile(tile) => Some((tile.id, tilesets.get(tile.tileset)?)),
                    _ => None,
                };
                let unstated_size = tile_of(object).and_then(|(id, set)| Some(set.art(id)?.picture.size.extent()));
                inherit(object, &self.object, unstated_size.unwrap_or_default());
                object.anchor =
                    tile_of(object).map_or(object.anchor, |(_, set)| tile_object_anchor(set, &placement.grid));
                object.axes = placement.axes_of(&object.shape);
                object.foreign.extend(reference.clone().map(|reference| (kept::TEMPLATE.into(), reference.into())));
            };
            for layer in layers {
                let content = level.layer_mut(layer).and_then(|layer| layer.objects_mut());
                content.into_iter().for_each(|it| it.objects.update(|id| objects.contains(&id), complete));
            }
        }
    }

    /// Has the object use the document's copy of its tileset, which is added if there is none.
    fn share_tileset(&mut self, document: &mut Document) {
        let (Some(own), Shape::Tile(Tile { tileset, .. })) = (&self.tileset, &mut self.object.shape) else { return };
        // One that was located has the identity of its stand-in.
        let is_alike = |other: &&Arc<Tileset>| other.name == own.name && other.images().eq(own.images());
        match document.tilesets.get(own.id).or(document.tilesets.iter().find(is_alike)) {
            Some(known) => *tileset = known.id,
            None => {
                self.images.drain(..).for_each(|image| _ = document.add_image(image));
                document.tilesets.push(own.clone());
            }
        }
    }
}

/// What has been changed since the map was opened stays too.
fn inherit(object: &mut Object, template: &Object, unstated_size: PixelPos) {
    fn fill<T: PartialEq + Clone>(is_stated: bool, own: &mut T, unstated: T, inherited: &T) {
        if !is_stated && *own == unstated {
            own.clone_from(inherited);
        }
    }
    let [name, class, width, height, rotation, visible, opacity] =
        kept::INHERITED.map(|key| kept::is_stated(&object.foreign, key));
    fill(name, &mut object.name, String::new(), &template.name);
    fill(class, &mut object.class, String::new(), &template.class);
    fill(false, &mut object.shape, Shape::Rectangle, &template.shape);
    fill(width, &mut object.size.x, unstated_size.x, &template.size.x);
    fill(height, &mut object.size.y, unstated_size.y, &template.size.y);
    fill(rotation, &mut object.rotation, 0.0, &template.rotation);
    fill(visible, &mut object.visible, true, &template.visible);
    fill(opacity, &mut object.opacity, 1.0, &template.opacity);
    let own = std::mem::replace(&mut object.properties, template.properties.clone());
    object.properties.extend(own);
    let own = std::mem::replace(&mut object.foreign, template.foreign.clone());
    object.foreign.extend(own.into_iter().filter(|(key, _)| key != kept::MISSING_TEMPLATE));
}

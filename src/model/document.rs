use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    ChoiceList, Conflict, Content, Foreign, Id, Image, Layer, Level, Object, ObjectType, PlaySettings, Properties,
    SavedStamp, Shape, Shelf, Sprite, TerrainSet, Texture, Tile, TileData, Tileset, UnknownField, is_default,
};
use crate::geom::Size;

/// Levels, and everything that they share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Document {
    /// Those that belong to no level.
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    /// How its levels are played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub play: Arc<PlaySettings>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Arc<Foreign>,
    /// What tiles are cut from.
    #[serde(default)]
    pub tilesets: Shelf<Tileset>,
    /// What the values of terrain and water layers mean.
    #[serde(default, skip_serializing_if = "Shelf::is_empty")]
    pub terrain_sets: Shelf<TerrainSet>,
    /// What paint layers are painted with.
    #[serde(default, skip_serializing_if = "Shelf::is_empty")]
    pub textures: Shelf<Texture>,
    /// Pictures that objects show whole.
    #[serde(default, skip_serializing_if = "Shelf::is_empty")]
    pub sprites: Shelf<Sprite>,
    /// Its own, which fields of the type "choice" choose from.
    #[serde(default, skip_serializing_if = "Shelf::is_empty")]
    pub choice_lists: Shelf<ChoiceList>,
    /// Its own. [`Self::object_type`] finds the built-in ones too.
    #[serde(default, skip_serializing_if = "Shelf::is_empty")]
    pub object_types: Shelf<ObjectType>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Shelf::is_empty")]
    pub stamps: Shelf<SavedStamp>,
    /// In the order in which they are played. A file has at least one.
    pub levels: Shelf<Level>,
    /// Left by a merge, until someone chooses a side.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Shelf::is_empty")]
    pub conflicts: Shelf<Conflict>,
    #[doc(hidden)]
    #[serde(skip)]
    pub unknown: Arc<Vec<UnknownField>>,
    /// Every picture that the rest refers to, each once.
    #[serde(default, with = "super::palette_swap::bytes_once")]
    #[cfg_attr(feature = "app", schemars(with = "Shelf<Image>"))]
    pub images: Shelf<Image>,
}

impl Document {
    /// With no assets, and the usual settings for play.
    pub fn with_level(level: Level) -> Self {
        Self { levels: Shelf::from_iter([level]), ..Self::default() }
    }

    /// A layer of any level, with that level.
    pub fn layer(&self, id: Id) -> Option<(&Arc<Level>, &Arc<Layer>)> {
        self.levels.iter().find_map(|level| Some((level, level.layer(id)?)))
    }

    /// As [`Self::layer`]. Clones of the document keep the layer as it was.
    pub fn layer_mut(&mut self, id: Id) -> Option<&mut Layer> {
        let level = self.layer(id)?.0.id;
        self.levels.get_mut(level)?.layer_mut(id)
    }

    /// An object of any level, with that level.
    pub fn object(&self, id: Id) -> Option<(&Arc<Level>, &Arc<Object>)> {
        self.levels.iter().find_map(|level| Some((level, level.object(id)?.1)))
    }

    /// `None` for a tile with no type, properties, shapes or animation.
    pub fn tile_data(&self, tile: Tile) -> Option<&Arc<TileData>> {
        self.tilesets.get(tile.tileset)?.tiles.get(&tile.id)
    }

    /// The size of the picture that a tile or a sprite shows.
    pub(crate) fn art_size(&self, shape: &Shape) -> Option<Size> {
        match *shape {
            Shape::Tile(tile) => Some(self.tilesets.get(tile.tileset)?.art(tile.id)?.picture.size),
            Shape::Sprite { sprite, .. } => Some(self.sprites.get(sprite)?.size),
            _ => None,
        }
    }

    /// Stores a picture, unless the document has the same one already.
    pub fn add_image(&mut self, image: impl Into<Arc<Image>>) -> Id {
        let image = image.into();
        let id = image.id;
        match self.images.get(id).filter(|known| known.data.is_some()) {
            None => self.images.put(image),
            Some(known) if known.credit.is_none() && image.credit.is_some() => {
                self.images.put(Image { credit: image.credit.clone(), ..Image::clone(known) });
            }
            Some(_) => {}
        }
        id
    }

    pub(crate) fn drop_unused_images(&mut self) {
        // The other side of a conflict may need any of them.
        if !self.conflicts.is_empty() {
            return;
        }
        let mut used: FxHashSet<Id> = self.tilesets.iter().flat_map(|tileset| tileset.images()).collect();
        used.extend(self.terrain_sets.iter().filter_map(|set| Some(set.water.as_ref()?.surface)));
        used.extend(self.textures.iter().map(|texture| texture.image));
        used.extend(self.sprites.iter().map(|sprite| sprite.image));
        for placed in self.levels.iter().flat_map(|level| level.all_layers()) {
            if let Content::Image(content) = &placed.layer.content {
                used.extend(content.image);
            }
        }
        self.images.retain(|image| used.contains(&image.id));
    }
}

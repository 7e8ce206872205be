//! What levels share, taken from one document to another.

use rustc_hash::FxHashSet;

use super::{Content, Document, Identified, Layer, Shape, Shelf};

impl Document {
    /// Takes in those tilesets, terrains, textures, sprites, types and images of `other` that it lacks.
    pub(crate) fn adopt_assets(&mut self, other: &Self) {
        fn add_new<T: Identified + Clone>(ours: &mut Shelf<T>, theirs: &Shelf<T>, by_name: bool) {
            for item in theirs {
                if ours.get(item.id()).is_none() && !(by_name && ours.named(item.name()).is_some()) {
                    ours.push(item.clone());
                }
            }
        }
        other.images.iter().for_each(|image| _ = self.add_image(image.clone()));
        add_new(&mut self.tilesets, &other.tilesets, false);
        add_new(&mut self.terrain_sets, &other.terrain_sets, false);
        add_new(&mut self.textures, &other.textures, false);
        add_new(&mut self.sprites, &other.sprites, false);
        add_new(&mut self.choice_lists, &other.choice_lists, true);
        add_new(&mut self.object_types, &other.object_types, true);
    }

    /// A document with no levels, and only the assets that these layers need.
    #[doc(hidden)]
    pub fn assets_used_by(&self, layers: &Shelf<Layer>) -> Self {
        let (mut used, mut shapes) = (FxHashSet::default(), Vec::new());
        for layer in layers {
            match &layer.content {
                Content::Tiles(tiles) => {
                    used.extend(tiles.cells.used_tilesets());
                    used.extend(tiles.loose.iter().map(|loose| loose.tile.tileset));
                }
                Content::Terrain(terrain) => {
                    used.insert(terrain.set);
                    used.extend(
                        self.terrain_sets.get(terrain.set).iter().flat_map(|set| set.arts()).map(|art| art.tileset),
                    );
                }
                Content::Objects(content) => {
                    for object in content.objects.iter() {
                        let kind = self.object_types.named(self.class_of(object));
                        used.extend(kind.map(|kind| kind.id));
                        shapes.extend(kind.map(|kind| &kind.look).into_iter().chain([&object.shape]));
                    }
                }
                Content::Paint(paint) => used.extend(paint.textures()),
                _ => {}
            }
        }
        used.extend(shapes.into_iter().filter_map(|shape| match *shape {
            Shape::Tile(tile) => Some(tile.tileset),
            Shape::Sprite { sprite, .. } => Some(sprite),
            _ => None,
        }));
        let mut assets = Self::default();
        assets.adopt_assets(self);
        assets.tilesets.retain(|it| used.contains(&it.id));
        assets.terrain_sets.retain(|it| used.contains(&it.id));
        assets.sprites.retain(|it| used.contains(&it.id));
        assets.object_types.retain(|it| used.contains(&it.id));
        assets.textures.retain(|it| used.contains(&it.id));
        if !layers.iter().any(|layer| layer.objects().is_some()) {
            assets.choice_lists = Shelf::default();
        }
        assets.drop_unused_images();
        assets
    }
}

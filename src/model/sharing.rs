//! What one version of a document costs beside another, by which history keeps to its budget.

use std::sync::Arc;

use super::{Content, Document, Identified, Layer, Level, Shelf, TileData, Tileset};

pub trait Shared {
    /// Roughly the memory that `self` holds and `other` does not share.
    fn bytes_apart_from(&self, other: &Self) -> usize;
}

/// Adds up `cost(item, its other version)` over the items that the shelves do not share.
fn shelf_bytes<T: Identified + Clone>(
    ours: &Shelf<T>,
    theirs: &Shelf<T>,
    cost: impl Fn(&T, Option<&T>) -> usize,
) -> usize {
    if ours.is_same(theirs) {
        return 0;
    }
    let item_bytes = |item: &Arc<T>| match theirs.get(item.id()) {
        Some(other) if Arc::ptr_eq(item, other) => size_of::<Arc<T>>(),
        other => size_of::<T>() + cost(item, other.map(Arc::as_ref)),
    };
    ours.iter().map(item_bytes).sum()
}

fn apart<T: Shared + Default>(ours: &T, theirs: Option<&T>) -> usize {
    ours.bytes_apart_from(theirs.unwrap_or(&T::default()))
}

impl Shared for Shelf<Layer> {
    fn bytes_apart_from(&self, other: &Self) -> usize {
        shelf_bytes(self, other, |layer, other| match &layer.content {
            Content::Tiles(ours) => {
                apart(ours.cells.map.chunks(), other.and_then(Layer::tiles).map(|it| it.cells.map.chunks()))
            }
            Content::Terrain(ours) => {
                apart(ours.cells.chunks(), other.and_then(Layer::terrain).map(|it| it.cells.chunks()))
            }
            Content::Paint(ours) => apart(ours, other.and_then(Layer::paint)),
            Content::Objects(ours) => apart(&ours.objects, other.and_then(Layer::objects).map(|it| &it.objects)),
            Content::Group(ours) => apart(ours, other.and_then(Layer::children)),
            Content::Image(_) => 0,
        })
    }
}

impl Shared for Document {
    fn bytes_apart_from(&self, other: &Self) -> usize {
        let level_bytes = |level: &Level, other: Option<&Level>| apart(&level.layers, other.map(|other| &other.layers));
        let tileset_bytes =
            |tileset: &Tileset, _: Option<&Tileset>| tileset.tiles.len() * size_of::<[Arc<TileData>; 2]>();
        size_of::<Self>()
            + shelf_bytes(&self.levels, &other.levels, level_bytes)
            + shelf_bytes(&self.tilesets, &other.tilesets, tileset_bytes)
            + shelf_bytes(&self.images, &other.images, |image, _| image.data.as_ref().map_or(0, |data| data.0.len()))
    }
}

//! What one version of a document costs beside another, by which history keeps to its budget.

use std::sync::Arc;

use super::{Content, Document, Identified, Layer, Level, Object, Shape, Shelf, TileData, Tileset, Value};

pub trait Shared {
    /// Roughly the memory that `self` holds and `other` does not share.
    fn bytes_apart_from(&self, other: &Self) -> usize;
}

/// Both lists, less the items that they share at their starts and at their ends. Most edits leave very little.
pub(super) fn without_shared_ends<'a, 'b, T>(ours: &'a [Arc<T>], theirs: &'b [Arc<T>]) -> (&'a [Arc<T>], &'b [Arc<T>]) {
    let start = ours.iter().zip(theirs).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
    let (ours, theirs) = (&ours[start..], &theirs[start..]);
    let end = ours.iter().rev().zip(theirs.iter().rev()).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
    (&ours[..ours.len() - end], &theirs[..theirs.len() - end])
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
        Some(other) if Arc::ptr_eq(item, other) => 0,
        other => size_of::<T>() + cost(item, other.map(Arc::as_ref)),
    };
    let (differing, _) = without_shared_ends(ours.iter().as_slice(), theirs.iter().as_slice());
    ours.len() * size_of::<Arc<T>>() + differing.iter().map(item_bytes).sum::<usize>()
}

/// What a copy of the object takes, with its texts, points and properties.
pub(super) fn object_bytes(object: &Object) -> usize {
    let words = if let Shape::Text(text) = &object.shape { text.text.len() } else { 0 };
    let mut bytes = size_of::<Object>() + object.name.len() + object.class.len() + words;
    for (name, value) in &object.properties {
        bytes += name.len();
        value.walk(&mut |value| {
            let text = if let Value::Text(text) | Value::File(text) = value { text.len() } else { 0 };
            bytes += size_of::<(String, Value)>() + text;
        });
    }
    bytes + object.shape.points().map_or(0, size_of_val)
}

fn apart<T: Shared + Default>(ours: &T, theirs: Option<&T>) -> usize {
    ours.bytes_apart_from(theirs.unwrap_or(&T::default()))
}

impl Shared for Shelf<Layer> {
    fn bytes_apart_from(&self, other: &Self) -> usize {
        shelf_bytes(self, other, |layer, other| match &layer.content {
            Content::Tiles(ours) => {
                let theirs = other.and_then(Layer::tiles);
                let shares_loose = theirs.is_some_and(|theirs| Arc::ptr_eq(&ours.loose, &theirs.loose));
                let loose = if shares_loose { 0 } else { size_of_val(ours.loose.as_slice()) };
                loose + apart(ours.cells.map.chunks(), theirs.map(|it| it.cells.map.chunks()))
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

//! Three-way merging of what levels share.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{order, settled};
use crate::model::{Document, Id, Identified, Image, Shelf, UnknownField};

/// The document without what is merged in other ways.
pub fn shared_part(document: &Document) -> Document {
    Document { levels: Shelf::default(), images: Shelf::default(), unknown: Default::default(), ..document.clone() }
}

/// An image's id follows from its bytes, so two versions differ only in where they came from.
pub fn images(sides: [&Shelf<Image>; 3]) -> Shelf<Image> {
    let ids = sides.map(|side| Vec::from_iter(side.iter().map(|image| image.id)));
    let merged = order::merge(ids.each_ref().map(Vec::as_slice)).items.into_iter();
    merged.filter_map(|id| settled(sides.map(|side| side.get(id))).unwrap_or(sides[1].get(id)).cloned()).collect()
}

pub fn unknown_fields(sides: [&[UnknownField]; 3]) -> Vec<UnknownField> {
    let sides = sides.map(|side| IndexMap::<_, _>::from_iter(side.iter().map(|it| ((it.owner, &it.route), it))));
    let keys = sides.each_ref().map(|side| Vec::from_iter(side.keys().copied()));
    let merged = order::merge(keys.each_ref().map(Vec::as_slice)).items.into_iter();
    let versions = merged.map(|key| sides.each_ref().map(|side| side.get(&key).copied()));
    versions.filter_map(|versions| settled(versions).unwrap_or(versions[1]).cloned()).collect()
}

/// Brings back each asset that one side removed and the other began to use.
pub fn restore_those_in_use(merged: &mut Document, sides: [&Document; 2]) {
    let mut all = merged.clone();
    sides.into_iter().for_each(|side| all.adopt_assets(side));
    if all == *merged {
        return;
    }
    let mut used = mentions(&Document { images: Shelf::default(), ..merged.clone() });
    // An asset comes before those that it can use.
    restore(&mut merged.terrain_sets, &all.terrain_sets, &mut used);
    restore(&mut merged.sprites, &all.sprites, &mut used);
    restore(&mut merged.textures, &all.textures, &mut used);
    restore(&mut merged.tilesets, &all.tilesets, &mut used);
    restore(&mut merged.images, &all.images, &mut used);
}

fn restore<T: Identified + Clone + Serialize>(kept: &mut Shelf<T>, all: &Shelf<T>, used: &mut FxHashSet<Id>) {
    while let Some(asset) = all.iter().find(|it| used.contains(&it.id()) && kept.get(it.id()).is_none()) {
        used.extend(mentions(asset));
        kept.push(asset.clone());
    }
}

/// Every id in the serialised form.
fn mentions(value: &impl Serialize) -> FxHashSet<Id> {
    let text = serde_json::to_string(value).unwrap_or_default();
    text.split('"').filter(|part| part.len() == 2 * size_of::<Id>()).filter_map(|part| part.parse().ok()).collect()
}

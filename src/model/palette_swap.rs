//! Tilesets that are another in other colours. Each is kept as a whole copy, so whatever reads a tileset reads it too.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Color, Document, Foreign, Id, Image, Shelf, Tileset};

/// A colour, and the one that replaces it.
pub type ColorPair = [Color; 2];

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct PaletteSwap {
    /// The tileset that it follows in all but its name and its colours.
    pub original: Id,
    pub colors: Vec<ColorPair>,
}

impl Image {
    /// The same picture in other colours. It shares this one's bytes.
    #[must_use]
    pub(crate) fn recolored(&self, pairs: &[ColorPair]) -> Self {
        let replaced =
            |color: Color| pairs.iter().find(|pair| pair[0].0[..3] == color.0[..3]).map_or(color, |it| it[1]);
        let earlier = self.recolor.iter().flat_map(|earlier| earlier.iter()).map(|&[from, to]| [from, replaced(to)]);
        let id = self.id.derive(pairs.iter().flatten().flat_map(|color| color.0).collect::<Vec<_>>());
        Self { id, source: None, recolor: Some(earlier.chain(pairs.iter().copied()).collect()), ..self.clone() }
    }
}

impl Document {
    /// Makes each palette swap a copy of its original as that now is. One with no original here becomes a plain tileset.
    pub(crate) fn follow_originals(&mut self) {
        for variant in &self.tilesets.clone() {
            let Some(swap) = &variant.swap else { continue };
            let original = self.tilesets.get(swap.original).filter(|original| original.swap.is_none()).cloned();
            let followed = match original {
                Some(original) => self.recolored_copy(&original, variant, &swap.colors),
                None => Tileset { swap: None, ..Tileset::clone(variant) },
            };
            if followed != **variant {
                self.tilesets.put(followed);
                self.drop_unused_images();
            }
        }
    }

    fn recolored_copy(&mut self, original: &Tileset, variant: &Tileset, colors: &[ColorPair]) -> Tileset {
        let mut recolor = |image: &mut Id| {
            let Some(recolored) = self.images.get(*image).map(|plain| plain.recolored(colors)) else { return };
            *image = recolored.id;
            if self.images.get(recolored.id).is_none_or(|known| known.data.is_some() != recolored.data.is_some()) {
                self.images.put(recolored);
            }
        };
        let (id, name, swap) = (variant.id, variant.name.clone(), variant.swap.clone());
        let mut copy = Tileset { id, name, swap, foreign: Foreign::new(), ..original.clone() };
        copy.sheet.iter_mut().for_each(|sheet| recolor(&mut sheet.image));
        for data in copy.tiles.values_mut().filter(|data| data.picture.is_some()) {
            Arc::make_mut(data).picture.iter_mut().for_each(|picture| recolor(&mut picture.image));
        }
        copy
    }
}

/// In a file, a recoloured image leaves its bytes out where a plain image has the same `sha256`.
pub(super) mod bytes_once {
    use serde::{Deserializer, Serializer};

    use super::{Arc, Deserialize, FxHashMap, Image, Serialize, Shelf};

    /// The images, with each recoloured one that has a plain twin replaced by `change(image, twin)`.
    fn with_twins(images: &Shelf<Image>, change: fn(&Image, &Image) -> Image) -> Shelf<Image> {
        let plain = images.iter().filter(|image| image.recolor.is_none() && image.data.is_some());
        let plain: FxHashMap<_, _> = plain.map(|image| (image.sha256.as_str(), image)).collect();
        let changed = |image: &Arc<Image>| {
            let twin = plain.get(image.sha256.as_str()).filter(|_| image.recolor.is_some() && !image.sha256.is_empty());
            twin.map_or_else(|| image.clone(), |twin| change(image, twin).into())
        };
        images.iter().map(changed).collect()
    }

    pub fn serialize<S: Serializer>(images: &Shelf<Image>, serializer: S) -> Result<S::Ok, S::Error> {
        with_twins(images, |image, _| Image { data: None, ..image.clone() }).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Shelf<Image>, D::Error> {
        Ok(with_twins(&Shelf::deserialize(deserializer)?, |image, twin| Image {
            data: twin.data.clone(),
            ..image.clone()
        }))
    }
}

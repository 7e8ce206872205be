use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::sprites::{Sprite, Sprites};
use super::{Options, Renderer};
use crate::model::{Color, Document, Id, Image, Level, TileArt, TilePicture};

/// Pixels by which a tile may be larger than the picture that it is cut from.
const MOST_OVERHANG: u32 = 256;

/// All that is the same for every layer and every part of one picture.
pub(super) struct Pass<'a> {
    renderer: &'a Renderer,
    images: FxHashMap<Id, &'a Image>,
    pub document: &'a Document,
    pub level: &'a Level,
    /// Raster pixels to one of the level's.
    pub scale: f64,
    pub options: Options,
}

impl<'a> Pass<'a> {
    pub fn new(
        renderer: &'a Renderer,
        document: &'a Document,
        level: &'a Level,
        scale: f64,
        options: &Options,
    ) -> Self {
        renderer.sprites.trim();
        let images = document.images.iter().map(|image| (image.id, image.as_ref())).collect();
        Self { renderer, images, document, level, scale, options: *options }
    }

    pub fn sprites(&self) -> &'a Sprites {
        &self.renderer.sprites
    }

    /// `None` where the image is missing.
    pub fn art(&self, art: TileArt) -> Option<Arc<Sprite>> {
        let picture = self.renderer.pictures.get(self.images.get(&art.picture.image)?, art.transparent)?;
        // Art may overhang its picture, as a sheet's last column does, but memory must follow the picture.
        let (size, room) = (art.picture.size, picture.size);
        let is_sane = size.width <= room.width + MOST_OVERHANG && size.height <= room.height + MOST_OVERHANG;
        is_sane.then(|| self.sprites().cut(art, picture))
    }

    /// `None` where the image is missing.
    pub fn whole_image(&self, image: Id, transparent: Option<Color>) -> Option<Arc<Sprite>> {
        let picture = self.renderer.pictures.get(self.images.get(&image)?, transparent)?;
        let art = TileArt { picture: TilePicture { image, corner: [0, 0], size: picture.size }, transparent };
        Some(self.sprites().cut(art, picture))
    }
}

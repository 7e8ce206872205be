use std::sync::Arc;

use super::{Drawing, Setting};
use crate::geom::{PixelPos, PixelRect, Transform};
use crate::model::ImageLayer;
use crate::render::canvas::Canvas;
use crate::render::lettering::placeholder;
use crate::render::pass::Pass;
use crate::render::pattern::Pattern;
use crate::render::raster::RasterRect;
use crate::render::sprites::Sprite;
use crate::render::tile_art::PlacedArt;

pub(super) enum Picture {
    Present { sprite: Arc<Sprite>, offset: PixelPos, repeat: [bool; 2] },
    Missing(PlacedArt),
}

pub(super) fn prepare(pass: &Pass, layer: &ImageLayer, &Setting { offset, .. }: &Setting) -> Option<Picture> {
    if let Some(sprite) = pass.whole_image(layer.image?, layer.transparent) {
        return Some(Picture::Present { sprite, offset, repeat: layer.repeat });
    }
    let image = pass.document.images.get(layer.image?)?;
    let place = Transform { origin: offset, ..Transform::scale(image.size.extent()) };
    Some(Picture::Missing(PlacedArt {
        sprite: placeholder(pass.sprites(), image.size, &image.name),
        place,
        shown: None,
    }))
}

impl Drawing for Picture {
    fn draw(&self, pass: &Pass, canvas: &mut Canvas) {
        let (sprite, offset, [across, down]) = match self {
            Self::Present { sprite, offset, repeat } => (sprite, *offset, *repeat),
            Self::Missing(art) => return art.draw(pass, canvas, PixelPos::ZERO),
        };
        let mut rect = RasterRect::nearest(PixelRect::at(offset, sprite.size.extent()), pass.scale);
        if across {
            (rect.left, rect.right) = (canvas.window.left, canvas.window.right);
        }
        if down {
            (rect.top, rect.bottom) = (canvas.window.top, canvas.window.bottom);
        }
        let rect = rect.intersection(canvas.window);
        if !rect.is_empty() {
            let (pattern, mut row) = (Pattern::new(pass, sprite, offset, rect.left..rect.right), Vec::new());
            for y in rect.top..rect.bottom {
                pattern.read_row(y, &mut row);
                canvas.draw_row(rect.left, y, &row, pattern.is_opaque());
            }
        }
    }
}

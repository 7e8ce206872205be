//! From a tile to its pixels at some moment, and to where they go.

use std::ops::Range;
use std::sync::Arc;

use super::canvas::Canvas;
use super::lettering::placeholder;
use super::pass::Pass;
use super::raster::RasterRect;
use super::sprites::Sprite;
use crate::geom::{Grid, PixelPos, PixelRect, Size, Transform};
pub(super) use crate::model::TileShape;
use crate::model::{Flip, Frame, Tile, TileId, Tileset};

const UNIT_SQUARE: PixelRect = PixelRect { min: PixelPos::ZERO, max: PixelPos::new(1.0, 1.0) };

/// A sprite and its place.
#[derive(Clone)]
pub(super) struct PlacedArt {
    pub sprite: Arc<Sprite>,
    /// From the unit square, which the sprite fills.
    pub place: Transform,
    /// For a frame of an animation, the seconds for which it shows.
    pub shown: Option<Range<f64>>,
}

impl PlacedArt {
    /// From the sprite's own pixels.
    pub fn transform(&self) -> Transform {
        let size = self.sprite.size.extent();
        Transform { x_axis: self.place.x_axis / size.x, y_axis: self.place.y_axis / size.y, ..self.place }
    }

    pub fn draw(&self, pass: &Pass, canvas: &mut Canvas, moved: PixelPos) {
        canvas.draw_sprite(pass, &self.sprite, self.transform().then(Transform::translation(moved)));
        if let Some(shown) = &self.shown {
            canvas.animate(RasterRect::covering(bounds(self.place).moved(moved), pass.scale), shown);
        }
    }
}

/// The upright box around art that has this place.
pub(super) fn bounds(place: Transform) -> PixelRect {
    place.apply_to_rect(UNIT_SQUARE)
}

fn has_pixels(size: &Size) -> bool {
    size.width > 0 && size.height > 0
}

/// A box, from a cell's anchor, that holds any tile of the tileset however it is turned.
pub(super) fn reach(tileset: Option<&Tileset>, grid: &Grid) -> PixelRect {
    let pictures = tileset.into_iter().filter(|tileset| tileset.sheet.is_none()).flat_map(|it| it.tiles.values());
    let sizes = pictures.filter_map(|data| Some(data.picture?.size)).chain(tileset.map(|tileset| tileset.tile_size));
    let mut sizes: Vec<[u32; 2]> = sizes.filter(has_pixels).chain([grid.cell]).map(Into::into).collect();
    sizes.sort_unstable();
    sizes.dedup();
    let turns = [Flip::NONE, Flip::DIAGONAL, Flip::HEXAGONAL];
    let shapes = sizes.into_iter().flat_map(|size| turns.map(|flip| TileShape::new(tileset, size.into(), flip)));
    shapes.fold(PixelRect::NOTHING, |reach, shape| reach.union(bounds(shape.in_cell(grid))))
}

/// The frame that shows at `time`, and for which seconds unless it is the only one.
pub fn frame_at(frames: &[Frame], time: f64) -> Option<(TileId, Option<Range<f64>>)> {
    let length: f64 = frames.iter().map(|frame| f64::from(frame.milliseconds)).sum();
    let now = (time * 1000.0 + 1e-6).floor();
    let mut start = now - now.rem_euclid(length);
    for frame in frames {
        let end = start + f64::from(frame.milliseconds);
        if now < end {
            return Some((frame.tile, (frames.len() > 1).then_some(start / 1000.0..end / 1000.0)));
        }
        start = end;
    }
    frames.first().map(|frame| (frame.tile, None))
}

impl Pass<'_> {
    /// The tile as it looks now, or a numbered placeholder. `place` chooses among the places of its shape.
    pub fn tile_art(&self, tile: Tile, cell: Size, place: impl FnOnce(TileShape) -> Transform) -> PlacedArt {
        let shape = TileShape::of(self.document, tile, cell);
        let tileset = self.document.tilesets.get(tile.tileset);
        let frames = tileset.and_then(|tileset| tileset.tiles.get(&tile.id)).map_or(&[][..], |data| &data.animation);
        let (id, shown) = frame_at(frames, self.options.time).unwrap_or((tile.id, None));
        let art = tileset.and_then(|tileset| tileset.art(id)).filter(|art| has_pixels(&art.picture.size));
        let sprite = art.and_then(|art| self.art(art)).unwrap_or_else(|| {
            let number = tileset.map_or(id.into(), |tileset| tileset.number_of(id));
            placeholder(self.sprites(), shape.size, &number.to_string())
        });
        PlacedArt { sprite, place: place(shape), shown }
    }
}

//! The piece of a picture that one thread draws on.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ink::Ink;
use super::pass::Pass;
use super::raster::{RasterRect, floor};
use super::sprites::Sprite;
use crate::art::{Pixel, Pixmap};
use crate::geom::{PixelPos, PixelRect, Size, Transform};
use crate::model::Flip;

/// The most pixels in a stretched copy of a sprite that is worth keeping.
const LARGEST_STRETCH: f64 = 65_536.0;
/// A sample that falls exactly between two pixels takes the earlier.
const SAMPLE_BIAS: f64 = 1.0 / 65_536.0;

/// The animated part of a picture, and the seconds for which it stays as it was drawn.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Motion {
    pub area: RasterRect,
    pub unchanged: Range<f64>,
}

impl Motion {
    pub const STILL: Self =
        Self { area: RasterRect { left: 0, top: 0, right: 0, bottom: 0 }, unchanged: f64::NEG_INFINITY..f64::INFINITY };

    pub fn add(&mut self, area: RasterRect, unchanged: &Range<f64>) {
        if !area.is_empty() {
            self.area = self.area.union(area);
            self.unchanged = self.unchanged.start.max(unchanged.start)..self.unchanged.end.min(unchanged.end);
        }
    }
}

pub(super) struct Canvas {
    pub pixmap: Pixmap,
    pub window: RasterRect,
    pub ink: Ink,
    /// False only if every pixel is still transparent.
    pub inked: bool,
    pub motion: Motion,
    /// Spares the threads from meeting in the shared cache for every object.
    fitted: FxHashMap<(u64, Flip, Size), Arc<Sprite>>,
}

impl Canvas {
    pub fn new(window: RasterRect) -> Self {
        Self {
            pixmap: Pixmap::new(window.size()),
            window,
            ink: Ink::PLAIN,
            inked: false,
            motion: Motion::STILL,
            fitted: FxHashMap::default(),
        }
    }

    /// Draws a row of pixels that lies within the window.
    #[inline(always)]
    pub fn draw_row(&mut self, left: i64, y: i64, row: &[Pixel], opaque: bool) {
        let start =
            (y - self.window.top) as usize * self.pixmap.size.width as usize + (left - self.window.left) as usize;
        self.ink.apply(&mut self.pixmap.pixels[start..start + row.len()], row, opaque);
        self.inked = true;
    }

    pub fn fill(&mut self, rect: RasterRect, color: Pixel) {
        let rect = rect.intersection(self.window);
        if !rect.is_empty() {
            let row = vec![color; rect.width() as usize];
            (rect.top..rect.bottom).for_each(|y| self.draw_row(rect.left, y, &row, false));
        }
    }

    /// Copies a sprite pixel for pixel.
    #[inline(always)]
    pub fn blit(&mut self, sprite: &Sprite, left: i64, top: i64) {
        let rect = RasterRect::new(left, top, sprite.size.width.into(), sprite.size.height.into());
        let rect = rect.intersection(self.window);
        if rect.is_empty() {
            return;
        }
        let (ink, width, stride) = (self.ink, rect.width() as usize, self.pixmap.size.width as usize);
        let (source, source_stride) = sprite.pixels_from((rect.left - left) as usize, (rect.top - top) as usize);
        let start = (rect.top - self.window.top) as usize * stride + (rect.left - self.window.left) as usize;
        let target = &mut self.pixmap.pixels[start..];
        for y in 0..rect.height() as usize {
            ink.apply(&mut target[y * stride..][..width], &source[y * source_stride..][..width], sprite.opaque);
        }
        self.inked = true;
    }

    /// Draws a sprite through any transform from its own pixels to the level's.
    pub fn draw_sprite(&mut self, pass: &Pass, sprite: &Arc<Sprite>, level_from_art: Transform) {
        let area = level_from_art.apply_to_rect(PixelRect::at(PixelPos::ZERO, sprite.size.extent()));
        let nearest = RasterRect::nearest(area, pass.scale);
        // Small things fade to a dot, not to nothing.
        let rect = RasterRect::new(nearest.left, nearest.top, nearest.width().max(1), nearest.height().max(1));
        if rect.intersection(self.window).is_empty() || !area.has_area() {
            return;
        }
        if let Some(flip) = copyable(sprite, level_from_art, pass.scale) {
            let (mut fitted, size) = (std::mem::take(&mut self.fitted), rect.size());
            let copy =
                fitted.entry((sprite.key, flip, size)).or_insert_with(|| pass.sprites().fitted(sprite, flip, size));
            self.blit(copy, rect.left, rect.top);
            self.fitted = fitted;
            return;
        }
        let raster_from_art = level_from_art.then(Transform::scale([pass.scale; 2].into()));
        let reduce = |length: u32, axis: PixelPos| {
            let share = if pass.scale < 1.0 { axis.length().min(1.0) } else { 1.0 };
            ((f64::from(length) * share).ceil() as u32).max(1)
        };
        let Size { width, height } = sprite.size;
        let size = Size::new(reduce(width, raster_from_art.x_axis), reduce(height, raster_from_art.y_axis));
        let stretch =
            PixelPos::new(f64::from(width) / f64::from(size.width), f64::from(height) / f64::from(size.height));
        let reduced = pass.sprites().fitted(sprite, Flip::NONE, size);
        self.sample(&reduced, Transform::scale(stretch).then(raster_from_art), rect);
    }

    /// Gives each pixel of `rect` the sprite's pixel under its centre.
    fn sample(&mut self, sprite: &Sprite, raster_from_art: Transform, rect: RasterRect) {
        let Some(art_from_raster) = raster_from_art.inverse() else { return };
        let fills_rect = upright_flip(raster_from_art).is_some();
        let (last_x, last_y) = (i64::from(sprite.size.width) - 1, i64::from(sprite.size.height) - 1);
        let rect = rect.intersection(self.window);
        let mut row = vec![[0; 4]; rect.width() as usize];
        for y in rect.top..rect.bottom {
            for (x, pixel) in (rect.left..).zip(&mut row) {
                let at = art_from_raster.apply(PixelPos::new(x as f64 + 0.5, y as f64 + 0.5));
                let wanted = (floor(at.x - SAMPLE_BIAS), floor(at.y - SAMPLE_BIAS));
                let nearest = (wanted.0.clamp(0, last_x), wanted.1.clamp(0, last_y));
                let inside = fills_rect || wanted == nearest;
                *pixel = if inside { sprite.row(nearest.1 as usize)[nearest.0 as usize] } else { [0; 4] };
            }
            self.draw_row(rect.left, y, &row, false);
        }
    }

    /// Lets `draw` work on a blank sheet in another ink, and then draws that sheet.
    pub fn through_sheet(&mut self, ink: Ink, draw: impl FnOnce(&mut Self)) {
        let mut sheet = Self { ink, ..Self::new(self.window) };
        draw(&mut sheet);
        if sheet.inked {
            self.ink.apply(&mut self.pixmap.pixels, &sheet.pixmap.pixels, false);
            self.inked = true;
        }
        self.motion.add(sheet.motion.area, &sheet.motion.unchanged);
    }

    /// Notes that what was drawn in `rect` is one frame of an animation.
    pub fn animate(&mut self, rect: RasterRect, unchanged: &Range<f64>) {
        self.motion.add(rect.grown(1).intersection(self.window), unchanged);
    }
}

/// The flip that a transform amounts to, if it keeps edges upright.
fn upright_flip(Transform { x_axis, y_axis, .. }: Transform) -> Option<Flip> {
    let (flip, across, down) = if x_axis.y == 0.0 && y_axis.x == 0.0 {
        (Flip::NONE, x_axis.x, y_axis.y)
    } else if x_axis.x == 0.0 && y_axis.y == 0.0 {
        (Flip::DIAGONAL, y_axis.x, x_axis.y)
    } else {
        return None;
    };
    let flip = if across < 0.0 { flip.toggled(Flip::HORIZONTAL) } else { flip };
    Some(if down < 0.0 { flip.toggled(Flip::VERTICAL) } else { flip })
}

/// How to flip a kept copy of the sprite, where one can stand for the transform. From full size up, a stretched sprite
/// is sampled instead, so that each pixel falls where its exact position puts it.
pub(super) fn copyable(sprite: &Sprite, level_from_art: Transform, scale: f64) -> Option<Flip> {
    let flip = upright_flip(level_from_art)?;
    let [across, down] = [level_from_art.x_axis, level_from_art.y_axis].map(|axis| (axis.x + axis.y).abs() * scale);
    let PixelPos { x: width, y: height } = sprite.size.extent();
    let small = (width * across + 1.0) * (height * down + 1.0) <= LARGEST_STRETCH;
    let shrinks = across <= 1.0 && down <= 1.0;
    (across == 1.0 && down == 1.0 || scale < 1.0 && (small || shrinks)).then_some(flip)
}

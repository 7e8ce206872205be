use std::ops::Range;
use std::sync::Arc;

use super::pass::Pass;
use super::raster::floor;
use super::sprites::Sprite;
use crate::art::Pixel;
use crate::geom::{PixelPos, Size};
use crate::model::Flip;

/// A picture repeated over the level, read a row at a time. Each repeat starts in the same place at every scale.
pub(super) struct Pattern {
    sprite: Arc<Sprite>,
    /// Where a repeat starts and how long it is, in raster pixels.
    origin: PixelPos,
    period: PixelPos,
    /// Stretches of the sprite's row that, end to end, make a row of the pattern.
    pieces: Vec<Range<usize>>,
}

/// The pixel of a repeat of `length` that lies under the centre of raster pixel `at`.
fn wrapped(at: i64, origin: f64, period: f64, length: u32) -> usize {
    let length = i64::from(length);
    floor((at as f64 + 0.5 - origin) / period * length as f64 - 1e-6).rem_euclid(length) as usize
}

impl Pattern {
    /// One copy has its top left at the level's pixel `origin`. Rows cover the raster's `columns`.
    pub fn new(pass: &Pass, picture: &Arc<Sprite>, origin: PixelPos, columns: Range<i64>) -> Self {
        let (origin, period) = (origin * pass.scale, picture.size.extent() * pass.scale);
        let reduced = |period: f64, length: u32| (period.round() as u32).clamp(1, length);
        let size = Size::new(reduced(period.x, picture.size.width), reduced(period.y, picture.size.height));
        let mut pieces: Vec<Range<usize>> = Vec::new();
        for column in columns.map(|x| wrapped(x, origin.x, period.x, size.width)) {
            match pieces.last_mut().filter(|piece| piece.end == column) {
                Some(piece) => piece.end += 1,
                None => pieces.push(column..column + 1),
            }
        }
        Self { sprite: pass.sprites().fitted(picture, Flip::NONE, size), origin, period, pieces }
    }

    pub fn is_opaque(&self) -> bool {
        self.sprite.opaque
    }

    /// Replaces `row` by the raster's row `y`.
    pub fn read_row(&self, y: i64, row: &mut Vec<Pixel>) {
        let source = self.sprite.row(wrapped(y, self.origin.y, self.period.y, self.sprite.size.height));
        row.clear();
        self.pieces.iter().for_each(|piece| row.extend_from_slice(&source[piece.clone()]));
    }
}

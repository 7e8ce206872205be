//! Guesses the ground that a picture stands on.

use super::Pixmap;
use crate::model::{Footprint, Part};

/// Below this alpha a pixel is shadow or glow, not substance.
const OPAQUE: u8 = 192;
/// About how many squares lie along a picture's longer side.
const SQUARES: u32 = 16;
/// The lowest part of a picture's height, whose width says how wide the thing is where it meets the ground.
const BASE: f64 = 0.15;
/// Ground is seen at a slant, so a thing reaches back by this part of its base's width, and of its height at most.
const DEPTH: f64 = 0.6;

/// Blocks what is opaque around the picture's base: a tree's trunk and not its crown, a house's walls and not its roof.
pub fn guess_footprint(picture: &Pixmap) -> Footprint {
    let size = picture.size;
    let square = (size.width.max(size.height) / SQUARES).max(2);
    let is_opaque = |x: u32, y: u32| x < size.width && y < size.height && picture.get(x, y)[3] >= OPAQUE;
    let span =
        |y: u32| Some(((0..size.width).find(|&x| is_opaque(x, y))?, (0..size.width).rfind(|&x| is_opaque(x, y))?));
    let mut rows = (0..size.height).filter(|&y| span(y).is_some());
    let top = rows.next().unwrap_or(0);
    let bottom = rows.next_back().unwrap_or(top);
    let height = f64::from(bottom - top + 1);

    let base = (bottom - (height * BASE) as u32..=bottom).filter_map(span);
    let (left, right) = base.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let back = bottom - (f64::from(right - left + 1).min(height) * DEPTH) as u32;
    let standing = |column: usize, row: usize| {
        let within = |index: usize, first: u32, last: u32| {
            (index as u32 * square).max(first)..((index as u32 + 1) * square).min(last + 1)
        };
        within(row, back, bottom).map(|y| within(column, left, right).filter(|&x| is_opaque(x, y)).count()).sum()
    };
    // A third of a square, or for something thinner than that, a third of all that there is of it.
    let enough = (square.min(right - left + 1) * square.min(bottom - back + 1)).div_ceil(3) as usize;
    Footprint::from_fn(size, square, |column, row| {
        let count: usize = standing(column, row);
        if count >= enough { Part::Blocked } else { Part::Free }
    })
}

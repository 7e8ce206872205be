//! Pictures to take in, and pictures of levels.

use tilewright::art::{Pixel, Pixmap};
use tilewright::format::picture::{Cut, KnownTiles, Survey};
use tilewright::geom::{CellPos, Size};
use tilewright::model::{Document, Id, Level, cell_hash};
use tilewright::render::{Options, Renderer};

use super::documents::level;

pub fn plain(size: Size, color: Pixel) -> Pixmap {
    Pixmap::from_fn(size, |_, _| color)
}

/// A sheet of 16 px tiles, each of its own colour.
pub fn sheet_png(columns: u32, rows: u32) -> Vec<u8> {
    Pixmap::from_fn(Size::new(16 * columns, 16 * rows), |x, y| {
        [(x / 16 * 9) as u8, (y / 16 * 40) as u8, x as u8 % 16, 255]
    })
    .to_png()
}

/// A picture in which no two pixels are alike.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    Pixmap::from_fn(Size::new(width, height), |x, y| [(x * 5) as u8, (y * 5) as u8, width as u8, 255]).to_png()
}

fn hash(seed: u64, x: u32, y: u32) -> u64 {
    cell_hash(seed, CellPos::new(x as i32, y as i32))
}

/// Cells of `kinds` different tiles, at random.
pub fn tiled(cells: [u32; 2], tile: Size, kinds: u64) -> Pixmap {
    Pixmap::from_fn(Size::new(cells[0] * tile.width, cells[1] * tile.height), |x, y| {
        let kind = hash(0, x / tile.width, y / tile.height) % kinds;
        [kind as u8 * 3, (hash(kind, x % tile.width, y % tile.height) % 4 * 60) as u8, 90, 255]
    })
}

pub fn noise(size: Size) -> Pixmap {
    Pixmap::from_fn(size, |x, y| (hash(1, x, y) as u32 | 0xff00_0000).to_le_bytes())
}

/// How many tiles a picture of a map takes, and the document that it becomes.
pub fn import(picture: &Pixmap, cut: Cut) -> (usize, Document) {
    let survey = Survey::of(picture, cut, &KnownTiles::default()).unwrap();
    let document = survey.map(picture, "map", Id::default()).into_document();
    document.validate().unwrap();
    (survey.new_tiles(), document)
}

pub fn sixteen() -> Cut {
    Cut::plain(Size::square(16))
}

pub fn drawn(document: &Document, level: &Level) -> Pixmap {
    Renderer::default().render(document, level, level.extent(), 1.0, &Options::default())
}

pub fn first_drawn(document: &Document) -> Pixmap {
    first_drawn_with(document, &Options::default())
}

pub fn first_drawn_with(document: &Document, options: &Options) -> Pixmap {
    Renderer::default().render(document, level(document), level(document).extent(), 1.0, options)
}

/// The share of pixels in which the two first levels differ by more than rounding.
#[track_caller]
pub fn difference(a: &Document, b: &Document) -> f64 {
    let (a, b) = (first_drawn(a), first_drawn(b));
    assert_eq!(a.size, b.size);
    assert!(a.pixels.iter().any(|pixel| pixel[3] > 0), "there is nothing to compare");
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 4);
    a.pixels.iter().zip(&b.pixels).filter(differs).count() as f64 / a.pixels.len() as f64
}

//! Maps from pictures, palette swaps and reloading.

use std::path::Path;

use tilewright::art::{self, Pixmap};
use tilewright::edit::{Edit, ImageEdit};
use tilewright::format::picture::{self, Cut, Hints, KnownTiles, Survey, guess_cut};
use tilewright::geom::{CellPos, Size};
use tilewright::model::{Color, cell_hash};
use tilewright::render::{Options, Renderer};

use crate::{report, time};

const TILES: u64 = 79;

/// Tiles of four colours each, scattered at random, which is the worst case for the PNG decoder.
fn overworld() -> Pixmap {
    Pixmap::from_fn(Size::new(4096, 1408), |x, y| {
        let tile = cell_hash(0, CellPos::new(x as i32 / 16, y as i32 / 16)) % TILES;
        let shade = cell_hash(tile, CellPos::new(x as i32 % 16, y as i32 % 16)) % 4;
        [(tile * 3) as u8, (shade * 60) as u8, 90, 255]
    })
}

pub fn run() {
    let (pixels, cut) = (overworld(), Cut::plain(Size::square(16)));
    let (file, hints) = (pixels.to_png(), Hints { cut: Some(cut), ..Hints::default() });
    let import = || picture::read(Path::new("overworld.png"), &file, hints).unwrap().document;
    time("import a 4096×1408 PNG of 79 tiles of 16 px", import);
    let count = || Survey::of(&pixels, cut, &KnownTiles::default()).unwrap().new_tiles();
    time("count its tiles again after a setting changes", count);
    time("propose its tile size, offset and screens", || assert_eq!(guess_cut(&pixels), cut));
    report("tiles found", count());
    let document = import();
    let level = document.levels.first().unwrap();
    let redrawn = Renderer::default().render(&document, level, level.extent(), 1.0, &Options::default());
    report("the level renders back identical", redrawn == pixels);

    let sheet = pixels.cropped([0, 0], Size::square(1024)).to_png();
    let pairs = [[Color::rgb(0x00005a), Color::WHITE]];
    time("decode and recolour a 1024×1024 sheet", || art::decode_recolored(&sheet, None, &pairs).unwrap());
    let (old, image) = (document.images.first().unwrap().id, art::load_image("sheet.png", sheet).unwrap().into());
    let edit = Edit::from(ImageEdit::Replace { old, image });
    time("take a reloaded sheet into that map", || edit.clone().apply(&mut document.clone()).unwrap());
}

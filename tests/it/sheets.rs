//! Adding a sheet of tiles in the window.

use std::fs;

use tilewright::geom::{CellPos, Size};
use tilewright::model::Color;

use crate::support::documents::bytes;
use crate::support::{Folder, Window, aseprite, drawn_map};

#[test]
fn a_dropped_sheet_is_cut_as_the_dialog_shows_and_painted_with() {
    let folder = Folder::new();
    let sheet = folder.path("rocks.png");
    fs::write(&sheet, tilewright::art::Pixmap::from_fn(Size::new(203, 186), |_, _| [9, 8, 7, 255]).to_png()).unwrap();
    let mut window = Window::with_map("a.");
    window.drop_file(&sheet).fill_in("Margin", "500");
    assert!(window.shows("no 16×16 px tile fits in rocks.png"));
    assert!(window.fill_in("Margin", "0").fill_in("Spacing", "1").shows("12 × 11 = 132"));
    window.click("Set a colour").click("Add").drag_cells(&[[1, 0]]);

    let rocks = window.document().tilesets.named("rocks").unwrap();
    let art = rocks.art(rocks.tile_numbered(12).unwrap()).unwrap();
    assert_eq!((art.picture.corner, art.transparent), ([0, 17], Some(Color::rgb(0x090807))));
    let painted = window.tab().layer().unwrap().tiles().unwrap().cells.get(CellPos::new(1, 0));
    assert_eq!(painted.unwrap().tileset, rocks.id);
    assert!(window.command("Remove Tileset").shows("\"rocks\" is in use in layer \"Ground\" of \"Cave\""));
    assert_eq!(window.keys("Ctrl+Z").command("Remove Tileset").bytes(), bytes(&drawn_map::document("a.")));
}

#[test]
fn an_empty_level_takes_its_cells_from_its_first_sheet_whose_cut_is_guessed() {
    let folder = Folder::new();
    let sheet = folder.path("desert.png");
    fs::write(&sheet, tilewright::art::Pixmap::from_fn(Size::new(265, 199), |_, _| [9, 8, 7, 255]).to_png()).unwrap();
    let mut window = Window::empty();
    window.keys("Ctrl+N").click("Create").drop_file(&sheet).click("Add");
    let cut = window.document().tilesets.first().unwrap().sheet.unwrap();
    assert_eq!((window.level().grid.cell, cut.margin, cut.spacing, cut.columns), (Size::square(32), 1, 1, 8));
}

#[test]
fn a_dropped_aseprite_file_becomes_a_tileset_that_remembers_it() {
    let (folder, mut window) = (Folder::new(), Window::empty());
    folder.write("cave.aseprite", aseprite::sprite(&[aseprite::RED, aseprite::GREEN]));
    window.drop_file(&folder.path("cave.aseprite")).fill_in("Tile width", "1").fill_in("Tile height", "1").click("Add");
    let image = window.document().images.first().unwrap();
    assert_eq!(image.source, Some(folder.path("cave.aseprite")));
    assert!(window.bytes().contains("data:image/png"));
}

#[test]
fn a_first_sheet_is_cut_at_its_seams_whatever_else_would_fit() {
    let folder = Folder::new();
    let sheet = |tile: u32| {
        let shade = |x: u32, y: u32| ((x / tile * 5 + y / tile * 3) % 7 * 30 + (x * 7 + y * 13) % 11) as u8;
        let size = Size::new(6 * tile, 3 * tile);
        folder.file("sheet.png", tilewright::art::Pixmap::from_fn(size, |x, y| [shade(x, y), 0, 0, 255]).to_png())
    };
    for tile in [8, 16, 24, 32, 48, 64] {
        let mut window = Window::empty();
        assert!(window.drop_file(&sheet(tile)).shows("6 × 3 = 18"), "{tile}");
        assert_eq!(window.click("Add").level().grid.cell, Size::square(tile));
    }
    assert!(Window::with_map("a.").drop_file(&sheet(32)).shows("12 × 6 = 72"), "the cells of a level in progress");
}

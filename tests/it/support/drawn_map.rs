//! Small maps drawn in text. A letter is that tile of a sheet of 26, and a dot is empty.

use tilewright::art::load_image;
use tilewright::edit::{CellContent, SheetCut, Stamp};
use tilewright::geom::{CellPos, CellRect, Grid, Size};
use tilewright::model::{Content, Document, Id, Layer, Level, Tile, TileId, TileLayer, Tileset};

use super::Window;
use super::pictures::sheet_png;

pub const TILESET: Id = Id(1);
pub const LEVEL: Id = Id(2);
pub const GROUND: Id = Id(3);
pub const THINGS: Id = Id(4);

pub fn tile(letter: char) -> Tile {
    Tile::new(TILESET, TileId::at(letter as u32 - 'a' as u32, 0).unwrap())
}

/// A level with the tile layer `Ground` under the object layer `Things`.
pub fn document(drawing: &str) -> Document {
    let rows: Vec<_> = drawing.split_whitespace().collect();
    let mut tiles = TileLayer::default();
    for (y, row) in (0..).zip(&rows) {
        for (x, letter) in (0..).zip(row.chars()).filter(|(_, letter)| *letter != '.') {
            tiles.cells.set(CellPos::new(x, y), Some(tile(letter))).unwrap();
        }
    }
    let bounds = CellRect::from_size(rows[0].len() as i32, rows.len() as i32);
    let mut level = Level::new(LEVEL, "Cave", Grid::square(16), Some(bounds));
    level.layers.push(Layer::new(GROUND, "Ground", Content::Tiles(tiles)));
    level.layers.push(Layer::new(THINGS, "Things", Content::Objects(Default::default())));
    let (mut document, size) = (Document::with_level(level), Size::square(16));
    let image = load_image("letters.png", sheet_png(26, 1)).unwrap();
    document.tilesets.push(SheetCut::plain(size).apply(Tileset::new(TILESET, "letters", size, None), &image).unwrap());
    document.add_image(image);
    document
}

pub fn blank(columns: usize, rows: usize) -> Document {
    document(&format!("{} ", ".".repeat(columns)).repeat(rows))
}

/// The layer `Ground` of a level.
pub fn drawing(level: &Level) -> String {
    let (cells, bounds) = (&level.layer_named("Ground").unwrap().tiles().unwrap().cells, level.bounds.unwrap());
    let letter = |x, y| cells.get(CellPos::new(x, y)).map_or('.', |tile| (b'a' + tile.id.column() as u8) as char);
    let rows =
        (bounds.min.y..bounds.end.y).map(|y| String::from_iter((bounds.min.x..bounds.end.x).map(|x| letter(x, y))));
    Vec::from_iter(rows).join("\n")
}

#[track_caller]
pub fn assert_drawing(level: &Level, expected: &str) {
    let (found, expected) = (drawing(level), Vec::from_iter(expected.split_whitespace()).join("\n"));
    assert!(found == expected, "the map is\n{found}\nand should be\n{expected}");
}

impl Window {
    pub fn with_map(drawing: &str) -> Self {
        Self::with(document(drawing))
    }

    pub fn take_tile(&mut self, letter: char) -> &mut Self {
        self.editor().choose_tiles(Stamp::single(CellContent::Tile(tile(letter))));
        self
    }

    #[track_caller]
    pub fn assert_map(&mut self, expected: &str) -> &mut Self {
        assert_drawing(self.level(), expected);
        self
    }
}

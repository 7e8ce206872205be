//! Maps whose pictures are written as rows of letters: `a` to `h` are opaque colours and `.` is transparent.

use std::sync::Arc;

use tilewright::art::{self, Pixel, Pixmap};
use tilewright::geom::{CellPos, CellRect, Grid, Size};
use tilewright::model::{
    Content, Document, Frame, Id, Layer, Level, ObjectLayer, Sheet, Tile, TileId, TileLayer, Tileset,
};
use tilewright::render::{Options, Renderer, picture_bounds};

use super::every_grid_of;

pub const LEVEL: Id = Id(1);
pub const TILES: Id = Id(2);
pub const OBJECTS: Id = Id(3);
pub const SET: Id = Id(4);

pub fn color(letter: char) -> Pixel {
    let bits = (letter as u8).wrapping_sub(b'a');
    if letter == '.' { [0; 4] } else { [(bits & 1) * 200, (bits >> 1 & 1) * 200, (bits >> 2 & 1) * 200, 255] }
}

pub fn pixmap(rows: &str) -> Pixmap {
    let rows: Vec<_> = rows.split('/').collect();
    let pixels = rows.concat().chars().map(color).collect();
    Pixmap { size: Size::new(rows[0].len() as u32, rows.len() as u32), pixels }
}

pub fn letters(picture: &Pixmap) -> String {
    let letter = |pixel: &Pixel| ".abcdefgh".chars().find(|&letter| color(letter) == *pixel).unwrap_or('?');
    let rows = picture.pixels.chunks(picture.size.width as usize);
    rows.map(|row| row.iter().map(letter).collect::<String>()).collect::<Vec<_>>().join("/")
}

pub fn tile(column: u32) -> Tile {
    Tile::new(SET, TileId::at(column, 0).unwrap())
}

/// A level with a tile layer under an object layer.
pub struct Map(pub Document);

impl Map {
    pub fn new(grid: Grid, bounds: Option<CellRect>, sheet: &Pixmap, tile_size: Size) -> Self {
        let mut level = Level::new(LEVEL, "level", grid, bounds);
        level.layers.push(Layer::new(TILES, "tiles", Content::Tiles(TileLayer::default())));
        level.layers.push(Layer::new(OBJECTS, "objects", Content::Objects(ObjectLayer::default())));
        let mut document = Document::with_level(level);
        let image = document.add_image(art::load_image("sheet.png", sheet.to_png()).unwrap());
        document.tilesets.push(Tileset::new(
            SET,
            "set",
            tile_size,
            Some(Sheet::cut(image, sheet.size, tile_size, 0, 0)),
        ));
        Self(document)
    }

    pub fn square(cell: u32, [columns, rows]: [i32; 2], sheet: &str, tile_size: [u32; 2]) -> Self {
        Self::new(Grid::square(cell), Some(CellRect::from_size(columns, rows)), &pixmap(sheet), tile_size.into())
    }

    pub fn level(&self) -> &Level {
        self.0.levels.get(LEVEL).unwrap()
    }

    pub fn layer(&mut self, id: Id) -> &mut Layer {
        self.0.layer_mut(id).unwrap()
    }

    pub fn put(&mut self, x: i32, y: i32, tile: Tile) {
        self.layer(TILES).tiles_mut().unwrap().cells.set(CellPos::new(x, y), Some(tile)).unwrap();
    }

    pub fn objects(&mut self) -> &mut ObjectLayer {
        self.layer(OBJECTS).objects_mut().unwrap()
    }

    pub fn animate(&mut self, column: u32, frames: &[(u32, u32)]) {
        let data = self.0.tilesets.get_mut(SET).unwrap().tiles.entry(tile(column).id).or_default();
        let frames = frames.iter().map(|&(column, milliseconds)| Frame { tile: tile(column).id, milliseconds });
        Arc::make_mut(data).animation = frames.collect();
    }

    pub fn draw(&self, scale: f64, options: &Options) -> Pixmap {
        Renderer::default().render(&self.0, self.level(), picture_bounds(&self.0, self.level()), scale, options)
    }

    pub fn picture(&self) -> String {
        letters(&self.draw(1.0, &Options::default()))
    }
}

/// Every kind of grid, with cells of 16 by 8 pixels.
pub fn small_grids() -> Vec<Grid> {
    every_grid_of(Size::new(16, 8), [4, -2], 4)
}

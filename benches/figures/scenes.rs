//! Documents that are each large in a different way.

use std::path::PathBuf;

use serde_json::{Value as Json, json};
use tilewright::art::{Pixmap, load_image};
use tilewright::edit::{SheetCut, script, templates::GridKind};
use tilewright::format::{Disk, open};
use tilewright::geom::{CellRect, Grid, PixelPos, Size};
use tilewright::model::*;

type Scene = (&'static str, fn() -> Document);

const SCENES: &[Scene] = &[
    ("64×64, 4 layers", || tiled(Grid::square(16), 64, 4, 1)),
    ("1024×1024, 4 layers", || tiled(Grid::square(16), 1024, 4, 1)),
    ("4096×4096, 4 layers", || tiled(Grid::square(16), 4096, 4, 1)),
    ("16,384×16,384, empty", || tiled(Grid::square(16), 16_384, 0, 1)),
    ("512×512 hexagons", || tiled(GridKind::Hexagonal.grid(16), 512, 2, 1)),
    ("512×512 isometric", || tiled(GridKind::Isometric.grid(16), 512, 2, 1)),
    ("oversize, animated tiles", animated),
    ("50 tilesets", || tiled(Grid::square(16), 256, 2, 50)),
    ("a collection of 15,000 pictures", || collection(15_000)),
    ("100 layers", || tiled(Grid::square(16), 128, 100, 1)),
    ("200 levels", || many_levels(200)),
    ("50,000 objects", || crate::objects::crowd(50_000)),
    ("50,000 objects that refer to each other", || crate::objects::wired_crowd(50_000)),
    ("2,000 conflicts", || crate::merging::merged(&crate::merging::crowds(20_000, 2000))),
    ("1024×1024 of water and terrain", sea),
    ("a painted world of 15,000 px", || painted(15, 15)),
];

/// `SCENE=word` keeps to the scenes whose names hold the word.
pub fn is_wanted(name: &str) -> bool {
    name.contains(&std::env::var("SCENE").unwrap_or_default())
}

/// The scenes that are wanted, and then the maps named on the command line.
pub fn chosen() -> impl Iterator<Item = (String, Document)> {
    let made = SCENES.iter().filter(|(name, _)| is_wanted(name)).map(|&(name, make)| (name.into(), make()));
    let files = std::env::args().skip(1).map(PathBuf::from).filter(|argument| argument.is_file());
    made.chain(files.map(|file| (file.file_name().unwrap().display().to_string(), open(file).unwrap().document)))
}

/// Full layers of random tiles, half of them see-through, under an empty layer.
pub fn tiled(grid: Grid, side: i32, layers: u64, tilesets: u64) -> Document {
    let (bounds, mut random) = (CellRect::from_size(side, side), fastrand::Rng::with_seed(7));
    let (mut document, mut level) = (Document::default(), Level::new(Id(1), "Level", grid, Some(bounds)));
    for index in 0..tilesets {
        let pixel = |x: u32, y: u32| {
            if y < 128 || (x / 4 + y / 4).is_multiple_of(2) { [x as u8, y as u8, index as u8, 255] } else { [0; 4] }
        };
        let (image, size) =
            (load_image("sheet.png", Pixmap::from_fn(Size::square(256), pixel).to_png()).unwrap(), Size::square(16));
        document.tilesets.push(
            SheetCut::plain(size)
                .apply(Tileset::new(Id(1000 + index), format!("{index}"), size, None), &image)
                .unwrap(),
        );
        document.add_image(image);
    }
    let all = Vec::from_iter(
        document.tilesets.iter().flat_map(|set| set.tile_ids().into_iter().map(|id| Tile::new(set.id, id))),
    );
    for layer in 0..=layers {
        let mut tiles = TileLayer::default();
        if layer < layers {
            let choices = Vec::from_iter(all.iter().map(|&tile| tiles.cells.pack(tile).unwrap()));
            tiles.cells.map.update(&bounds.into(), |_, _| choices[random.usize(..choices.len())]);
        }
        let collision = if layer == 0 { Collision::Solid } else { Collision::None };
        level
            .layers
            .push(Layer { collision, ..Layer::new(Id(10 + layer), format!("Layer {layer}"), Content::Tiles(tiles)) });
    }
    document.levels.push(level);
    document
}

fn animated() -> Document {
    let mut document = tiled(Grid::square(8), 512, 2, 1);
    let tileset = document.tilesets.get_mut(Id(1000)).unwrap();
    let ids = tileset.tile_ids();
    for pair in ids.chunks(2).step_by(8) {
        let animation = pair.iter().map(|&tile| Frame { tile, milliseconds: 200 }).collect();
        tileset.tiles.insert(pair[0], TileData { animation, ..TileData::default() }.into());
    }
    document
}

/// A level of 256×256 whose tiles are each a picture of their own.
pub fn collection(count: u64) -> Document {
    let (mut document, size) = (tiled(Grid::square(16), 256, 0, 0), Size::square(16));
    let mut tileset = Tileset::new(Id(1000), "pictures", size, None);
    for number in 0..count as u32 {
        let pixmap = Pixmap::from_fn(size, |x, y| [number as u8, (number >> 8) as u8, (x * y) as u8, 255]);
        let image = document.add_image(load_image(&format!("{number}.png"), pixmap.to_png()).unwrap());
        let data = TileData { picture: Some(TilePicture { image, corner: [0, 0], size }), ..TileData::default() };
        tileset.tiles.insert(tileset.tile_numbered(number).unwrap(), data.into());
    }
    let (mut random, cells) =
        (fastrand::Rng::with_seed(9), &mut document.layer_mut(Id(10)).unwrap().tiles_mut().unwrap().cells);
    let choices = Vec::from_iter(tileset.tiles.keys().map(|&id| cells.pack(Tile::new(tileset.id, id)).unwrap()));
    cells.map.update(&CellRect::from_size(256, 256).into(), |_, _| choices[random.usize(..choices.len())]);
    document.tilesets.push(tileset);
    document
}

pub fn many_levels(count: u64) -> Document {
    let mut document = tiled(Grid::square(16), 64, 3, 1);
    let first = document.levels.first().unwrap().clone();
    for index in 1..count {
        let (id, world_position) =
            (Id(500_000 + index), PixelPos::new((index % 20) as f64, (index / 20) as f64) * 1024.0);
        let layers = first
            .layers
            .iter()
            .map(|layer| Layer { id: id.derive(layer.id.to_string()), ..Layer::clone(layer) })
            .collect();
        document.levels.push(Level {
            id,
            name: format!("Level {index}"),
            world_position,
            layers,
            ..Level::clone(&first)
        });
    }
    document
}

fn scripted(grid: Grid, side: i32, lines: impl IntoIterator<Item = Json>) -> Document {
    let blank = Document::with_level(Level::new(Id(1), "Level", grid, Some(CellRect::from_size(side, side))));
    script::run(blank, "scene".as_ref(), &String::from_iter(lines.into_iter().map(|line| format!("{line}\n"))), &Disk)
        .unwrap()
        .document
}

fn sea() -> Document {
    let mut random = fastrand::Rng::with_seed(8);
    let lines = [("terrain", "land"), ("water", "sea")].into_iter().flat_map(|(kind, name)| {
        let specks = Vec::from_iter((0..50_000).map(|_| [random.i32(0..1024), random.i32(0..1024)]));
        [
            json!({"do": "layer.add", "kind": kind, "name": name}),
            json!({"do": "cells.fill", "layer": name, "at": [0, 0], "value": 1}),
            json!({"do": "cells.erase", "layer": name, "cells": specks}),
        ]
    });
    scripted(Grid::square(16), 1024, lines)
}

/// Its size is in chunks.
pub fn painted(columns: i32, rows: i32) -> Document {
    let strokes = (0..rows).map(|row| {
        let (texture, y) = (["dirt", "sand", "snow"][row as usize % 3], 500 + row * 1000);
        let points = [[0, y], [columns * 1000, y + 300]];
        json!({"do": "brush.stroke", "layer": "ground", "texture": texture, "radius": 400, "points": points})
    });
    let layer = json!({"do": "layer.add", "kind": "paint", "name": "ground", "base": "grass"});
    scripted(Grid::square(50), columns.max(rows) * 20, [layer].into_iter().chain(strokes))
}

use std::path::Path;

use tilewright::edit::{
    CellContent, CellEdit, CellLayer, Edit, History, Ink, Region, RegionEdit, ReplaceTile, templates,
};
use tilewright::format::native;
use tilewright::geom::{CellPos, CellRect, CellSet, Grid, Size};
use tilewright::model::{Content, Document, Id, Layer, Tile, TileId, TileLayer, Tileset};

use crate::{report, time};

const TILESET: Id = Id(1);

fn tile(column: u32) -> Tile {
    Tile::new(TILESET, TileId::at(column, 0).unwrap())
}

/// Four layers of random tiles, with the identities 10 to 13, under an empty one, 14.
fn random_map(side: i32) -> Document {
    let bounds = CellRect::from_size(side, side);
    let mut document = templates::blank(Id(2), Grid::square(16), Some(bounds)).unwrap();
    document.tilesets.push(Tileset::new(TILESET, "tiles", Size::square(16), None));
    let mut random = fastrand::Rng::with_seed(1);
    for layer in 10..15 {
        let mut tiles = TileLayer::default();
        let choices: Vec<_> = (0..200).map(|column| tiles.cells.pack(tile(column)).unwrap()).collect();
        if layer < 14 {
            tiles.cells.map.update(&bounds.into(), |_, _| choices[random.usize(..choices.len())]);
        }
        document.levels.get_mut(Id(2)).unwrap().layers.push(Layer::new(Id(layer), "layer", Content::Tiles(tiles)));
    }
    document
}

fn paint(layer: u64, cells: CellSet) -> CellEdit {
    CellEdit::Paint { layer: Id(layer), cells, ink: Ink::solid(CellContent::Tile(tile(500))) }
}

pub fn run() {
    for side in [1024, 4096] {
        let document = random_map(side);
        time(&format!("{side}×{side}: fill an empty layer"), || {
            let region = CellLayer::find(&document, Id(14)).unwrap().region(CellPos::new(5, 5));
            History::new(document.clone()).apply("Fill", paint(14, region)).unwrap()
        });
        let (layer, grid) = (CellLayer::find(&document, Id(10)).unwrap(), Grid::square(16));
        time(&format!("{side}×{side}: select every cell that holds one tile"), || {
            let mut alike = CellSet::from(layer.extent(CellPos::default()));
            alike.keep(|chunk| layer.bits_like(CellPos::default(), chunk));
            alike
        });
        let region = Region {
            layers: vec![Id(10)],
            grid,
            offset: Default::default(),
            cells: CellSet::from(layer.extent(CellPos::default())).into(),
        };
        let (from, to, motion) = (tile(3), tile(4), grid.shift(CellPos::default(), CellPos::new(3, 5)));
        let edits: [(&str, Edit); 2] = [
            ("move a whole layer", RegionEdit::Move { region, motion }.into()),
            (
                "replace a tile in a whole layer",
                ReplaceTile { layers: vec![Id(10)], within: Default::default(), from, to }.into(),
            ),
        ];
        for (name, edit) in edits {
            time(&format!("{side}×{side}: {name}"), || {
                History::new(document.clone()).apply(name, edit.clone()).unwrap()
            });
        }
        let mut bytes = Vec::new();
        time(&format!("{side}×{side}, four full layers: write"), || {
            bytes.clear();
            native::write(&document, Path::new("map.tw.json"), &mut bytes).unwrap();
        });
        let text = String::from_utf8(bytes).unwrap();
        time(&format!("{side}×{side}, four full layers: read"), || native::read(Path::new("map"), &text).unwrap());

        let (mut history, mut random) = (History::new(document), fastrand::Rng::with_seed(2));
        for _ in 0..1000 {
            let stroke = CellRect::new(CellPos::new(random.i32(0..side), random.i32(0..side)), 12, 2);
            history.apply("Paint", paint(10, stroke.into())).unwrap();
        }
        report(&format!("{side}×{side}: history of 1,000 small strokes"), format!("{} MB", history.held_bytes() >> 20));
    }
}

use std::sync::Arc;

use super::objects::{Placements, Subject};
use super::{Drawing, Setting};
use crate::geom::{PixelRect, Transform};
use crate::model::{Cell, Document, LooseTile, TileCells, TileLayer};
use crate::render::canvas::Canvas;
use crate::render::cells::{CellLayout, Palettes};
use crate::render::damage::{Damage, differing};
use crate::render::pass::Pass;
use crate::render::tile_art::{TileShape, bounds, reach};

pub(super) struct Tiles<'a> {
    cells: &'a TileCells,
    layout: CellLayout,
    palettes: Palettes<Cell>,
    loose: Placements,
}

fn layout(document: &Document, cells: &TileCells, &Setting { grid, offset, .. }: &Setting) -> CellLayout {
    let reaches = cells.tilesets().iter().map(|&id| reach(document.tilesets.get(id).map(Arc::as_ref), &grid));
    CellLayout { grid, offset, reach: reaches.fold(PixelRect::NOTHING, PixelRect::union) }
}

fn loose_place(document: &Document, loose: &LooseTile, setting: &Setting) -> Transform {
    let place = TileShape::of(document, loose.tile, setting.grid.cell).loose();
    place.then(Transform::translation(loose.at + setting.offset))
}

pub(super) fn prepare<'a>(pass: &Pass, layer: &'a TileLayer, setting: &Setting, area: PixelRect) -> Tiles<'a> {
    let loose = layer
        .loose
        .iter()
        .map(|loose| (Subject::Tile(loose.tile), loose_place(pass.document, loose, setting), loose.opacity));
    let loose = Placements::new(pass, loose, setting, area);
    Tiles {
        cells: &layer.cells,
        layout: layout(pass.document, &layer.cells, setting),
        palettes: Palettes::default(),
        loose,
    }
}

impl Drawing for Tiles<'_> {
    fn draw(&self, pass: &Pass, canvas: &mut Canvas) {
        let grid = &self.layout.grid;
        if !self.cells.map.is_empty() {
            let art = |cell| Some(pass.tile_art(self.cells.unpack(cell)?, grid.cell, |shape| shape.in_cell(grid)));
            self.layout.draw_from(&self.palettes, pass, canvas, &self.cells.map, art);
        }
        self.loose.draw(pass, canvas);
    }
}

pub(super) fn compare(document: &Document, old: &TileLayer, new: &TileLayer, setting: &Setting, damage: &mut Damage) {
    let (fewer, more) = match old.cells.tilesets().len() < new.cells.tilesets().len() {
        true => (&old.cells, &new.cells),
        false => (&new.cells, &old.cells),
    };
    // Equal cells are equal tiles only while their slots mean the same.
    if !more.tilesets().starts_with(fewer.tilesets()) {
        return damage.add_everything();
    }
    layout(document, more, setting).damage(&old.cells.map, &new.cells.map, 0, damage);
    if !Arc::ptr_eq(&old.loose, &new.loose) {
        for loose in differing(&old.loose, &new.loose, PartialEq::eq) {
            damage.add(bounds(loose_place(document, loose, setting)));
        }
    }
}

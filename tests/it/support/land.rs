//! Levels of terrain or water.

use serde_json::{Value as Json, json};
use tilewright::art::{Pixel, Pixmap};
use tilewright::autotile::Layout;
use tilewright::edit::script;
use tilewright::edit::templates::{GridKind, blank};
use tilewright::format::Disk;
use tilewright::geom::{CellPos, CellRect, Grid, Size};
use tilewright::model::{Case, Document, Id, Layer, TerrainSet};

use super::Folder;
use super::pictures::first_drawn;

/// A document that is changed by script lines, beside a folder for the pictures that they name.
pub struct Land {
    pub document: Document,
    pub folder: Folder,
    pub warnings: Vec<String>,
}

pub fn both_grids() -> [Grid; 2] {
    [Grid::square(16), GridKind::Isometric.grid(32)]
}

impl Land {
    /// With one layer, which is named after its kind.
    pub fn new(grid: Grid, side: i32, kind: &str) -> Self {
        let document = blank(Id(1), grid, Some(CellRect::from_size(side, side))).unwrap();
        let mut land = Self { document, folder: Folder::new(), warnings: Vec::new() };
        land.run(json!({"do": "layer.add", "kind": kind, "name": kind}));
        land
    }

    pub fn try_run(&mut self, line: Json) -> Result<Json, String> {
        let outcome = script::run(self.document.clone(), &self.folder.path("script"), &line.to_string(), &Disk);
        let mut outcome = outcome.map_err(|error| error.problem)?;
        (self.document, self.warnings) = (outcome.document, outcome.warnings);
        Ok(outcome.answers.pop().unwrap_or_default())
    }

    pub fn run(&mut self, line: Json) -> Json {
        self.try_run(line).unwrap()
    }

    pub fn paint(&mut self, layer: &str, value: u8, cells: impl IntoIterator<Item = CellPos>) {
        self.run(json!({"do": "cells.paint", "layer": layer, "value": value, "cells": Vec::from_iter(cells)}));
    }

    /// Paints the middle of a 3×3 level, and the neighbours that the case names.
    pub fn paint_case(&mut self, layer: &str, value: u8, case: Case) {
        let all = CellRect::from_size(3, 3).cells();
        self.paint(layer, 0, all.clone());
        self.paint(layer, value, all.filter(|cell| case.reaches([cell.x - 1, cell.y - 1])));
    }

    pub fn save_picture(&self, name: &str, picture: &Pixmap) {
        self.folder.write(name, picture.to_png());
    }

    /// Adds a sheet of 16 px tiles whose red and green are their column and row.
    pub fn add_numbered_sheet(&mut self, columns: u32, rows: u32) {
        self.save_picture("sheet.png", &numbered_sheet(columns, rows));
        self.run(json!({"do": "asset.add", "kind": "tileset", "name": "sheet", "file": "sheet.png", "tile": 16}));
    }

    pub fn lay_out(&mut self, value: u8, layout: Layout) {
        self.run(
            json!({"do": "terrain.set", "layer": "terrain", "value": value, "tileset": "sheet", "layout": layout}),
        );
    }

    pub fn layer(&self, name: &str) -> &Layer {
        self.document.levels.first().unwrap().layer_named(name).unwrap()
    }

    pub fn set(&self, layer: &str) -> TerrainSet {
        self.document.terrain_of(self.layer(layer)).unwrap().1.clone()
    }

    pub fn picture(&self) -> Pixmap {
        first_drawn(&self.document)
    }

    /// The pixel at a place given in cells.
    pub fn pixel(&self, picture: &Pixmap, x: f64, y: f64) -> Pixel {
        let level = self.document.levels.first().unwrap();
        let at = level.grid.pixels_from_cells().unwrap().apply([x, y].into()) - level.origin();
        picture.get(at.x as u32, at.y as u32)
    }
}

fn numbered_sheet(columns: u32, rows: u32) -> Pixmap {
    Pixmap::from_fn(Size::new(columns * 16, rows * 16), |x, y| [(x / 16) as u8, (y / 16) as u8, 0, 255])
}

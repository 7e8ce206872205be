//! Finding a tile wherever it is used, and putting another in its place.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::layer_mut;
use super::{EditError, Skipped};
use crate::geom::CellSet;
use crate::model::{Content, Document, Id, Layer, Shape, Tile};

/// Replaces a tile in cells, loose tiles and tile objects. Each keeps its flips.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReplaceTile {
    pub layers: Vec<Id>,
    /// Only in these cells, where there are any.
    pub within: Arc<CellSet>,
    pub from: Tile,
    pub to: Tile,
}

/// Where one layer uses a tile, however flipped.
#[derive(Clone, Debug, Default)]
pub struct TileUses {
    pub cells: CellSet,
    /// Indices of loose tiles.
    pub loose: Vec<usize>,
    pub objects: Vec<Id>,
}

impl TileUses {
    pub fn find(document: &Document, layer: &Layer, tile: Tile, within: &CellSet) -> Self {
        let is_it = |other: Tile| (other.tileset, other.id) == (tile.tileset, tile.id);
        let grid = document.layer(layer.id).map(|(level, _)| level.grid_of(layer));
        let is_within = |at| within.is_empty() || grid.is_some_and(|grid| within.contains(grid.cell_at(at)));
        let mut uses = Self::default();
        match &layer.content {
            Content::Tiles(tiles) => {
                if let Some(slot) = tiles.cells.tilesets().iter().position(|&tileset| tileset == tile.tileset) {
                    uses.cells =
                        tiles.cells.map.cells_where(|cell| (cell.slot() == Some(slot)) & (cell.id() == tile.id));
                }
                if !within.is_empty() {
                    uses.cells.keep_within(within);
                }
                uses.loose.extend(
                    (0..)
                        .zip(tiles.loose.iter())
                        .filter(|(_, it)| {
                            is_it(it.tile) && grid.is_some_and(|grid| is_within(grid.cell_centre(it.cell(&grid))))
                        })
                        .map(|(index, _)| index),
                );
            }
            Content::Objects(content) => {
                let showing =
                    content.objects.iter().filter(|object| matches!(object.shape, Shape::Tile(tile) if is_it(tile)));
                uses.objects
                    .extend(showing.filter(|object| is_within(object.bounds().centre())).map(|object| object.id));
            }
            _ => {}
        }
        uses
    }

    pub fn count(&self) -> u64 {
        self.cells.len() + (self.loose.len() + self.objects.len()) as u64
    }
}

impl ReplaceTile {
    pub(super) fn apply(self, document: &mut Document, _: &mut Skipped) -> Result<(), EditError> {
        document.tilesets.get(self.to.tileset).ok_or(EditError::missing("tileset", self.to.tileset))?;
        let replace = |tile: &mut Tile| *tile = Tile { flip: tile.flip, ..self.to };
        for &id in &self.layers {
            let (_, layer) = document.layer(id).ok_or(EditError::missing("layer", id))?;
            let uses = TileUses::find(document, layer, self.from, &self.within);
            if uses.count() == 0 {
                continue;
            }
            if let Some(tiles) = layer_mut(document, id)?.tiles_mut() {
                let new = tiles.cells.pack_making_room(self.to)?;
                tiles.cells.map.update(&uses.cells, |_, old| new.with(self.to.id, old.flip()));
                uses.loose.iter().for_each(|&index| replace(&mut Arc::make_mut(&mut tiles.loose)[index].tile));
            }
            super::objects::update_objects(document, &uses.objects, |object| {
                if let Shape::Tile(tile) = &mut object.shape {
                    replace(tile);
                }
            })?;
        }
        Ok(())
    }
}

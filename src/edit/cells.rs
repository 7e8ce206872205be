//! Painting on the grid: a set of cells times an ink.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::layer_mut;
use super::terrain::{brush_terrain, known_value};
use super::{CellContent, EditError, Skipped, Stamp, shore};
use crate::geom::{CellPos, CellRect, CellSet, ChunkBits, ChunkPos, Grid, flood};
use crate::model::limits::{CELL_COORDINATE, LEVEL_SIDE};
use crate::model::{CellMap, Content, Document, Id, Layer, LooseTile, cell_hash};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CellEdit {
    Paint { layer: Id, cells: CellSet, ink: Ink },
}

/// What painted cells receive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ink {
    Erase,
    /// The stamp, repeated over the plane from `origin`.
    Pattern {
        stamp: Stamp,
        origin: CellPos,
    },
    /// Any of the stamp's contents, by the tiles' probabilities.
    Random {
        stamp: Stamp,
        seed: u64,
    },
    /// A terrain of one of a tileset's `wang_sets`, counted from 1, or with 0 none. Tiles around are changed to match.
    Terrain {
        tileset: Id,
        set: usize,
        color: u8,
    },
}

impl Ink {
    pub fn solid(content: CellContent) -> Self {
        Self::Pattern { stamp: Stamp::single(content), origin: CellPos::default() }
    }

    /// False where a gap in the stamp leaves the cell as it is.
    fn covers(&self, cell: CellPos) -> bool {
        let Self::Pattern { stamp, origin } = self else { return true };
        let at = cell - *origin;
        stamp.get(CellPos::new(at.x.rem_euclid(stamp.width().max(1)), at.y.rem_euclid(stamp.height().max(1)))).is_some()
    }
}

/// A layer that has cells, with what the tools need to know of its level.
#[derive(Clone, Copy, Debug)]
pub struct CellLayer<'a> {
    pub layer: &'a Layer,
    pub grid: Grid,
    pub bounds: Option<CellRect>,
}

impl<'a> CellLayer<'a> {
    pub fn find(document: &'a Document, id: Id) -> Result<Self, EditError> {
        let (level, layer) = document.layer(id).ok_or(EditError::missing("layer", id))?;
        match layer.content {
            Content::Tiles(_) | Content::Terrain(_) => {
                Ok(Self { layer, grid: level.grid_of(layer), bounds: level.bounds_of(layer) })
            }
            _ => Err(EditError::wrong_layer(layer, "cells")),
        }
    }

    /// The cells that can be painted.
    pub fn limit(&self) -> CellRect {
        self.bounds.unwrap_or(CellRect::default().grown(CELL_COORDINATE))
    }

    /// Its bounds or, where it is infinite, the box around what it holds, as far as the largest level reaches around `near`.
    pub fn extent(&self, near: CellPos) -> CellRect {
        self.bounds.unwrap_or_else(|| within_reach(self.layer.used_cells(), near))
    }

    pub fn get(&self, at: CellPos) -> Option<CellContent> {
        match &self.layer.content {
            Content::Tiles(tiles) => tiles.cells.get(at).map(CellContent::Tile),
            Content::Terrain(terrain) => {
                Some(terrain.cells.get(at)).filter(|&value| value != 0).map(CellContent::Value)
            }
            _ => None,
        }
    }

    pub fn capture(&self, area: CellRect) -> Stamp {
        let area = area.intersection(self.limit());
        Stamp::from_fn(area, |at| self.get(at)).taken_at(&self.grid, area.min)
    }

    /// Which cells of a chunk hold the same as `sample`.
    pub fn bits_like(&self, sample: CellPos, chunk: ChunkPos) -> ChunkBits {
        fn bits<T: Copy + Default + PartialEq>(cells: &CellMap<T>, sample: CellPos, chunk: ChunkPos) -> ChunkBits {
            let wanted = cells.get(sample);
            cells.bits_where(chunk, |value| value == wanted)
        }
        match &self.layer.content {
            Content::Tiles(tiles) => bits(&tiles.cells.map, sample, chunk),
            Content::Terrain(terrain) => bits(&terrain.cells, sample, chunk),
            _ => ChunkBits::default(),
        }
    }

    /// The connected cells that hold the same as `start`: what a fill reaches.
    pub fn region(&self, start: CellPos) -> CellSet {
        flood(&self.grid, start, self.extent(start), |chunk| self.bits_like(start, chunk))
    }
}

/// The part of `area` that a level of the largest size, centred on `near`, would hold.
pub fn within_reach(area: CellRect, near: CellPos) -> CellRect {
    area.intersection(CellRect::new(near, 0, 0).grown(LEVEL_SIDE / 2))
}

impl CellEdit {
    pub(super) fn apply(self, document: &mut Document, skipped: &mut Skipped) -> Result<(), EditError> {
        let Self::Paint { layer, mut cells, ink } = self;
        let limit = CellLayer::find(document, layer)?.limit();
        skipped.outside.insert_all(&cells.split_off_outside(limit));
        if let Some(dry) = shore::kept_dry(document, layer, &cells, &ink) {
            cells.remove_all(&dry);
            skipped.refused.insert_all(&dry);
        }
        paint(document, layer, &cells, &ink)
    }
}

fn paint(document: &mut Document, layer: Id, cells: &CellSet, ink: &Ink) -> Result<(), EditError> {
    let contents = match ink {
        &Ink::Terrain { tileset, set, color } => return brush_terrain(document, layer, cells, tileset, set, color),
        Ink::Erase => &[],
        Ink::Pattern { stamp, .. } | Ink::Random { stamp, .. } => stamp.cells(),
    };
    let (chooser, tilesets) = (Chooser::new(document, ink), document.tilesets.clone());
    let (terrain_sets, grid) = (document.terrain_sets.clone(), CellLayer::find(document, layer)?.grid);
    let layer = layer_mut(document, layer)?;
    let name = layer.name.clone();
    let wrong = |offered| EditError::WrongLayer { layer: name.clone(), offered };
    match &mut layer.content {
        Content::Tiles(tiles) => {
            tiles.cells.make_room(contents.iter().filter_map(|content| match content {
                Some(CellContent::Tile(tile)) => Some(tile.tileset),
                _ => None,
            }))?;
            let pack = |content| match content {
                CellContent::Tile(tile) if tilesets.get(tile.tileset).is_some() => Ok(tiles.cells.pack(tile)?),
                CellContent::Tile(tile) => Err(EditError::missing("tileset", tile.tileset)),
                CellContent::Value(_) => Err(wrong("terrain")),
            };
            let packed = pack_all(contents, pack)?;
            chooser.write(&mut tiles.cells.map, cells, &packed);
            let is_covered = |loose: &LooseTile| {
                let cell = loose.cell(&grid);
                cells.contains(cell) && ink.covers(cell)
            };
            if tiles.loose.iter().any(is_covered) {
                Arc::make_mut(&mut tiles.loose).retain(|loose| !is_covered(loose));
            }
        }
        Content::Terrain(terrain) => {
            let pack = |content| match content {
                CellContent::Value(value) => known_value(terrain_sets.get(terrain.set), value),
                CellContent::Tile(_) => Err(wrong("tiles")),
            };
            chooser.write(&mut terrain.cells, cells, &pack_all(contents, pack)?);
        }
        _ => return Err(wrong("cells")),
    }
    Ok(())
}

/// A stamp's cells in the form that a layer stores.
fn pack_all<T>(
    contents: &[Option<CellContent>],
    mut pack: impl FnMut(CellContent) -> Result<T, EditError>,
) -> Result<Vec<Option<T>>, EditError> {
    contents.iter().map(|content| content.map(&mut pack).transpose()).collect()
}

/// Which of its stamp's cells an ink puts where.
enum Chooser {
    Erase,
    Repeat(CellRect),
    /// The running total of the cells' weights.
    Draw {
        totals: Vec<f64>,
        seed: u64,
    },
}

impl Chooser {
    fn new(document: &Document, ink: &Ink) -> Self {
        match ink {
            Ink::Erase | Ink::Terrain { .. } => Self::Erase,
            Ink::Pattern { stamp, origin } => Self::Repeat(CellRect::new(*origin, stamp.width(), stamp.height())),
            Ink::Random { stamp, seed } => {
                let weights = stamp.cells().iter().map(|content| match content {
                    Some(CellContent::Tile(tile)) => document.tile_data(*tile).map_or(1.0, |data| data.probability),
                    Some(CellContent::Value(_)) => 1.0,
                    None => 0.0,
                });
                let totals = weights.scan(0.0, |total, weight| {
                    *total += weight.max(0.0);
                    Some(*total)
                });
                Self::Draw { totals: totals.collect(), seed: *seed }
            }
        }
    }

    fn write<T: Copy + Default + PartialEq>(&self, map: &mut CellMap<T>, cells: &CellSet, packed: &[Option<T>]) {
        let pick = |index: usize, old| packed.get(index).copied().flatten().unwrap_or(old);
        match self {
            Self::Erase => map.fill(cells, T::default()),
            Self::Repeat(block) if block.is_empty() => {}
            Self::Repeat(block) if block.area() == 1 => packed.iter().flatten().for_each(|&only| map.fill(cells, only)),
            Self::Repeat(block) => {
                // A stamp that is put down once needs no division.
                let wrap = |at: i32, length: i32| {
                    if (0..length).contains(&at) { at as usize } else { at.rem_euclid(length) as usize }
                };
                let (width, height) = (block.width(), block.height());
                map.update(cells, |at, old| {
                    let at = at - block.min;
                    pick(wrap(at.y, height) * width as usize + wrap(at.x, width), old)
                });
            }
            Self::Draw { totals, seed } => map.update(cells, |at, old| {
                let share = (cell_hash(*seed, at) >> 11) as f64 / (1u64 << 53) as f64;
                let drawn = share * totals.last().copied().unwrap_or(0.0);
                pick(totals.partition_point(|&total| total <= drawn), old)
            }),
        }
    }
}

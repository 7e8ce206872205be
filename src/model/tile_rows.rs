//! How [`TileCells`] are written: as runs of tiles, row by row, the same whatever order they were painted in.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::limits::CELL_COORDINATE;
use super::{Cell, Flip, Id, Tile, TileCells, TileId};
use crate::geom::CellPos;

const NO_TILE: i32 = -1;
/// A longer stretch of empty cells ends a run.
const LONGEST_GAP: i32 = 16;

#[derive(Serialize, Deserialize)]
struct Row {
    y: i32,
    runs: Vec<Run>,
}

/// Tiles of one tileset from column `x` rightwards. Runs of different tilesets may overlap.
#[derive(Serialize, Deserialize)]
struct Run {
    x: i32,
    tileset: Id,
    tiles: Vec<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    flips: Vec<Flip>,
}

impl Run {
    fn gap_before(&self, x: i32) -> i32 {
        x - self.x - self.tiles.len() as i32
    }

    fn push(&mut self, x: i32, cell: Cell) {
        let index = (x - self.x) as usize;
        self.tiles.resize(index, NO_TILE);
        self.tiles.push(u32::from(cell.id()) as i32);
        if cell.flip() != Flip::NONE {
            self.flips.resize(index, Flip::NONE);
            self.flips.push(cell.flip());
        }
    }
}

impl TileCells {
    fn row(&self, y: i32, cells: impl Iterator<Item = (i32, Cell)>) -> Option<Row> {
        let mut runs: Vec<Run> = Vec::new();
        let mut open_runs = vec![None; self.tilesets().len()];
        for (x, cell) in cells {
            let Some(slot) = cell.slot().filter(|&slot| slot < open_runs.len()) else { continue };
            let open = open_runs[slot].filter(|&run: &usize| runs[run].gap_before(x) <= LONGEST_GAP);
            let run = open.unwrap_or_else(|| {
                runs.push(Run { x, tileset: self.tilesets()[slot], tiles: Vec::new(), flips: Vec::new() });
                runs.len() - 1
            });
            open_runs[slot] = Some(run);
            runs[run].push(x, cell);
        }
        (!runs.is_empty()).then_some(Row { y, runs })
    }

    fn add_run(&mut self, y: i32, run: &Run) -> Result<(), String> {
        let end = i64::from(run.x) + run.tiles.len() as i64;
        if [run.x.into(), end, y.into()].iter().any(|coordinate: &i64| coordinate.abs() > CELL_COORDINATE.into()) {
            return Err(format!("row {y} reaches past cell {CELL_COORDINATE}, the limit"));
        }
        let start = CellPos::new(run.x, y);
        let template = self.pack(Tile::new(run.tileset, TileId::default())).map_err(|error| error.to_string())?;
        let mut cells = vec![Cell::EMPTY; run.tiles.len()];
        self.map.read_row(start, &mut cells);
        for (index, (cell, &tile)) in cells.iter_mut().zip(&run.tiles).enumerate().filter(|(_, (_, t))| **t != NO_TILE)
        {
            let id = u32::try_from(tile).map_err(|_| format!("{tile} in row {y} is not a tile"))?.try_into()?;
            *cell = template.with(id, run.flips.get(index).copied().unwrap_or_default());
        }
        self.map.set_row(start, &cells);
        Ok(())
    }
}

impl Serialize for TileCells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut chunks: Vec<_> = self.map.chunks().iter().collect();
        chunks.sort_by_key(|&(at, _)| at);
        serializer.collect_seq(chunks.chunk_by(|a, b| a.0.y == b.0.y).flat_map(|band| {
            (band[0].0.first_cell().y..).zip(0..band[0].1.len()).filter_map(move |(y, row)| {
                self.row(y, band.iter().flat_map(|(at, chunk)| (at.first_cell().x..).zip(chunk[row])))
            })
        }))
    }
}

impl<'de> Deserialize<'de> for TileCells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Rows;
        impl<'de> de::Visitor<'de> for Rows {
            type Value = TileCells;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a list of rows of tiles")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut rows: A) -> Result<TileCells, A::Error> {
                let mut cells = TileCells::default();
                while let Some(row) = rows.next_element::<Row>()? {
                    row.runs.iter().try_for_each(|run| cells.add_run(row.y, run)).map_err(de::Error::custom)?;
                }
                Ok(cells)
            }
        }
        deserializer.deserialize_seq(Rows)
    }
}

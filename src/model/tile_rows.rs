//! How [`TileCells`] are written: as runs of tiles, row by row, the same whatever order they were painted in.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::rows::{LONGEST_GAP, Row, run_start, write_rows};
use super::{Cell, Flip, Id, Tile, TileCells, TileId};

/// One row of a tile layer, as it is written.
pub type TileRow = Row<Run>;

const NO_TILE: i32 = -1;

/// Tiles of one tileset from column `x` rightwards. Runs of different tilesets may overlap.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema), schemars(rename = "TileRun"))]
pub struct Run {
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
    fn runs(&self, cells: &[(i32, Cell)]) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        let mut open_runs = vec![None; self.tilesets().len()];
        for &(x, cell) in cells {
            let Some(slot) = cell.slot().filter(|&slot| slot < open_runs.len()) else { continue };
            let open = open_runs[slot].filter(|&run: &usize| runs[run].gap_before(x) <= LONGEST_GAP);
            let run = open.unwrap_or_else(|| {
                runs.push(Run { x, tileset: self.tilesets()[slot], tiles: Vec::new(), flips: Vec::new() });
                runs.len() - 1
            });
            open_runs[slot] = Some(run);
            runs[run].push(x, cell);
        }
        runs
    }

    pub(crate) fn add_row(&mut self, row: &TileRow) -> Result<(), String> {
        row.runs.iter().try_for_each(|run| self.add_run(row.y, run))
    }

    fn add_run(&mut self, y: i32, run: &Run) -> Result<(), String> {
        let start = run_start(run.x, y, run.tiles.len())?;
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
        write_rows(&self.map, serializer, |cells| self.runs(cells))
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
                while let Some(row) = rows.next_element()? {
                    cells.add_row(&row).map_err(de::Error::custom)?;
                }
                Ok(cells)
            }
        }
        deserializer.deserialize_seq(Rows)
    }
}

//! How a terrain layer's cells are written: as runs of values, row by row.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::CellMap;
use super::rows::{LONGEST_GAP, Row, run_start, write_rows};

/// Values from column `x` rightwards.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema), schemars(rename = "TerrainRun"))]
pub struct Run {
    x: i32,
    values: Vec<u8>,
}

pub type Rows = Vec<Row<Run>>;

fn runs(cells: &[(i32, u8)]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for &(x, value) in cells {
        match runs.last_mut().filter(|run| x - run.x - run.values.len() as i32 <= LONGEST_GAP) {
            Some(run) => {
                run.values.resize((x - run.x) as usize, 0);
                run.values.push(value);
            }
            None => runs.push(Run { x, values: vec![value] }),
        }
    }
    runs
}

pub fn serialize<S: Serializer>(cells: &CellMap<u8>, serializer: S) -> Result<S::Ok, S::Error> {
    write_rows(cells, serializer, runs)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<CellMap<u8>, D::Error> {
    let mut cells = CellMap::default();
    for Row { y, runs } in Rows::deserialize(deserializer)? {
        for run in runs {
            cells.set_row(run_start(run.x, y, run.values.len()).map_err(de::Error::custom)?, &run.values);
        }
    }
    Ok(cells)
}

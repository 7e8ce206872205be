//! How a terrain layer's cells are written: as runs of values, row by row.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::CellMap;
use super::limits::CELL_COORDINATE;
use crate::geom::CellPos;

/// A longer stretch of empty cells ends a run.
const LONGEST_GAP: i32 = 16;

#[derive(Serialize, Deserialize)]
struct Row {
    y: i32,
    runs: Vec<Run>,
}

/// Values from column `x` rightwards.
#[derive(Serialize, Deserialize)]
struct Run {
    x: i32,
    values: Vec<u8>,
}

fn row(y: i32, cells: impl Iterator<Item = (i32, u8)>) -> Option<Row> {
    let mut runs: Vec<Run> = Vec::new();
    for (x, value) in cells.filter(|&(_, value)| value != 0) {
        match runs.last_mut().filter(|run| x - run.x - run.values.len() as i32 <= LONGEST_GAP) {
            Some(run) => {
                run.values.resize((x - run.x) as usize, 0);
                run.values.push(value);
            }
            None => runs.push(Run { x, values: vec![value] }),
        }
    }
    (!runs.is_empty()).then_some(Row { y, runs })
}

pub fn serialize<S: Serializer>(cells: &CellMap<u8>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut chunks: Vec<_> = cells.chunks().iter().collect();
    chunks.sort_by_key(|&(at, _)| at);
    serializer.collect_seq(chunks.chunk_by(|a, b| a.0.y == b.0.y).flat_map(|band| {
        (band[0].0.first_cell().y..).zip(0..band[0].1.len()).filter_map(move |(y, line)| {
            row(y, band.iter().flat_map(|(at, chunk)| (at.first_cell().x..).zip(chunk[line])))
        })
    }))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<CellMap<u8>, D::Error> {
    let mut cells = CellMap::default();
    for Row { y, runs } in Vec::deserialize(deserializer)? {
        for run in runs {
            let end = i64::from(run.x) + run.values.len() as i64;
            if [run.x.into(), end, y.into()].iter().any(|coordinate: &i64| coordinate.abs() > CELL_COORDINATE.into()) {
                return Err(de::Error::custom(format!("row {y} reaches past cell {CELL_COORDINATE}, the limit")));
            }
            cells.set_row(CellPos::new(run.x, y), &run.values);
        }
    }
    Ok(cells)
}

//! What the written forms of tile and terrain cells have in common: rows of runs, from the top, with empty rows left out.

use serde::{Deserialize, Serialize, Serializer};

use super::CellMap;
use super::limits::CELL_COORDINATE;
use crate::geom::CellPos;

/// A longer stretch of empty cells ends a run.
pub const LONGEST_GAP: i32 = 16;

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema), schemars(rename = "RowOf{Run}s"))]
pub struct Row<Run> {
    pub y: i32,
    pub runs: Vec<Run>,
}

/// `runs` is given the filled cells of one row, from the left, each with its column.
pub fn write_rows<T: Copy + Default + PartialEq, Run: Serialize, S: Serializer>(
    map: &CellMap<T>,
    serializer: S,
    runs: impl Fn(&[(i32, T)]) -> Vec<Run>,
) -> Result<S::Ok, S::Error> {
    let mut chunks: Vec<_> = map.chunks().iter().collect();
    chunks.sort_by_key(|&(at, _)| at);
    let bands = chunks.chunk_by(|a, b| a.0.y == b.0.y);
    let lines = bands.flat_map(|band| (0..band[0].1.len()).map(move |line| (band, line)));
    let mut filled = Vec::new();
    serializer.collect_seq(lines.filter_map(|(band, line)| {
        filled.clear();
        for (at, chunk) in band {
            filled.extend((at.first_cell().x..).zip(chunk[line]).filter(|&(_, cell)| cell != T::default()));
        }
        Some(Row { y: band[0].0.first_cell().y + line as i32, runs: runs(&filled) }).filter(|row| !row.runs.is_empty())
    }))
}

/// The first cell of a run that has been read, if all of it is within the limit.
pub fn run_start(x: i32, y: i32, length: usize) -> Result<CellPos, String> {
    let coordinates = [x.into(), i64::from(x) + length as i64, y.into()];
    if coordinates.iter().any(|coordinate: &i64| coordinate.abs() > CELL_COORDINATE.into()) {
        return Err(format!("row {y} reaches past cell {CELL_COORDINATE}, the limit"));
    }
    Ok(CellPos::new(x, y))
}

use crate::geom::{CellPos, CellRect};
use crate::model::limits::FILE_BYTES;
use crate::model::{Layer, Level};

/// What an empty cell is in formats that count tiles from 0.
pub const NO_TILE: i64 = -1;

/// The layer's cells that a format with no infinite maps gets: the level's, or all that the level uses.
pub fn written_cells(level: &Level, layer: &Layer) -> CellRect {
    level.bounds_of(layer).unwrap_or_else(|| level.grid_of(layer).cells_covering(level.extent()))
}

/// A line for each row of `area`.
pub fn number_rows(area: CellRect, separator: char, number: impl Fn(CellPos) -> i64) -> Result<String, String> {
    if area.area() > FILE_BYTES / "-1,".len() as u64 {
        let (width, height) = (area.width(), area.height());
        return Err(format!("{width}×{height} cells would be over {} GiB, the limit", FILE_BYTES >> 30));
    }
    let mut text = String::new();
    for cell in area.cells() {
        text.push_str(itoa::Buffer::new().format(number(cell)));
        text.push(if cell.x == area.last().x { '\n' } else { separator });
    }
    Ok(text)
}

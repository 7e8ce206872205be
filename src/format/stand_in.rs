//! Sheets whose pictures are missing, and whose sizes nobody stated.

use crate::model::limits::SHEET_SIDE;
use crate::model::{Id, Sheet, TileId, Tileset};

const COLUMNS: u32 = 16;
/// Counts are rounded up to this, so that maps which use different tiles of one missing sheet still share it.
const COUNT_STEP: u32 = 256;
const UNKNOWN_COLUMNS: &str = "unknown-columns";
const MISSING_FILE: &str = "missing-file";

/// Gives a tileset a made-up sheet of at least `count` tiles. Only its tiles' numbers are true.
pub fn cut(tileset: &mut Tileset, image: Id, count: u32) {
    let count = count.clamp(1, TileId::COUNT).next_multiple_of(COUNT_STEP);
    let columns = COLUMNS.max(count.div_ceil(SHEET_SIDE));
    tileset.sheet =
        Some(Sheet { image, columns, rows: count.div_ceil(columns), margin: 0, spacing: 0, transparent: None });
    tileset.foreign.insert(UNKNOWN_COLUMNS.into(), true.into());
}

pub fn has_unknown_columns(tileset: &Tileset) -> bool {
    tileset.foreign.contains_key(UNKNOWN_COLUMNS)
}

/// Says that the whole tileset is missing, and how its map names its file.
pub fn mark_missing_file(tileset: &mut Tileset, reference: String) {
    tileset.foreign.insert(MISSING_FILE.into(), reference.into());
}

pub fn missing_file(tileset: &Tileset) -> Option<&str> {
    tileset.foreign.get(MISSING_FILE)?.as_str()
}

/// For a tileset that has got a real sheet.
pub fn unmark(tileset: &mut Tileset) {
    tileset.foreign.retain(|key, _| ![UNKNOWN_COLUMNS, MISSING_FILE].contains(&key.as_str()));
}

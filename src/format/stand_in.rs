//! Sheets whose pictures are missing, and whose sizes nobody stated.

use crate::model::limits::SHEET_SIDE;
use crate::model::{Id, Sheet, TileId, Tileset};

const COLUMNS: u32 = 16;
/// Counts are rounded up to this, so that maps which use different tiles of one missing sheet still share it.
const COUNT_STEP: u32 = 256;
const UNKNOWN_COLUMNS: &str = "unknown-columns";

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

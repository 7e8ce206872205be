//! What a document may hold. Input past a limit is refused before memory is taken for it.

/// Cells along one side of a level.
pub const LEVEL_SIDE: i32 = 16_384;
/// How far from zero a stored column or row may lie.
pub const CELL_COORDINATE: i32 = 1 << 24;
/// Pixels along one side of an image, a tile or a cell.
pub const IMAGE_SIDE: u32 = 16_384;
/// Tiles along one side of a sheet.
pub const SHEET_SIDE: u32 = 1024;
/// Tilesets that the cells of one layer draw from.
pub const TILESETS_PER_LAYER: usize = 255;
/// Bytes in a file, and in what it unpacks to.
pub const FILE_BYTES: u64 = 1 << 30;
/// Depth of groups, and of properties.
pub const NESTING: usize = 64;

//! The document as plain data. Cloning any part of it is cheap: clones share whatever neither has changed.

#[cfg(feature = "app")]
mod assets;
mod builtin_types;
mod case;
mod cell_map;
mod clip;
mod color;
mod conflict;
mod document;
mod id;
mod id_index;
mod image;
mod layer;
mod level;
pub mod limits;
mod listing;
mod object;
mod object_list;
mod object_type;
mod paint;
mod palette_swap;
mod play_settings;
mod property;
mod rows;
#[cfg(feature = "app")]
mod schema;
mod screens;
mod sharing;
mod shelf;
mod sprite;
mod table;
mod terrain;
mod terrain_rows;
mod tile;
mod tile_cells;
mod tile_rows;
mod tile_shape;
mod tileset;
mod trigger;
mod unknown_field;
mod validate;
mod wang;

pub use cell_map::CellMap;
pub use color::Color;
pub use document::Document;
pub use id::{Id, Identified};
pub(crate) use image::sha256;
pub use image::{Credit, Image, ImageBytes};
pub use layer::{BlendMode, Collision, Content, ImageLayer, Layer, LooseTile, ObjectLayer, ObjectOrder, TileLayer};
pub use level::{Level, PlacedLayer};
pub use object::{Align, Object, Shape, Text};
pub use object_list::ObjectList;
pub use object_type::{ChoiceList, Field, ObjectType, TypeSize};
pub use paint::{PaintLayer, Texture};
pub use play_settings::{CameraMode, Ending, Knob, PlaySettings, Profile, Role, Subject};
pub use property::{Properties, Value};
pub use shelf::Shelf;
pub use sprite::{Footprint, Part, Sprite};
pub use terrain::{Terrain, TerrainLayer, TerrainSet, Water};
pub use tile::{Flip, Tile, TileId};
pub use tile_cells::{TileCells, TooManyTilesets};
pub(crate) use tile_rows::TileRow;
pub use tileset::{Frame, Sheet, TileArt, TileData, TilePicture, Tileset};
pub use trigger::{Action, Comparison, Condition, Event, Trigger};
pub use validate::Invalid;

for_the_editor! {
    use case::{Case, Pattern, TerrainArt};
    use cell_map::Chunk;
    use clip::{Clip, SavedStamp};
    use conflict::{Conflict, Marks, Piece, Position, Spot, Theirs};
    use id::{cell_hash, unused_name};
    use listing::Listing;
    use object_type::FieldError;
    use paint::{BLOCK_SIDE, COARSE_SIDE, DamagedMask, Mask, MaskBlock, MaskSamples};
    use paint::{Detail, PAINT_CHUNK_SIDE, PAINT_COORDINATE, PaintChunk};
    use palette_swap::{ColorPair, PaletteSwap};
    use property::Foreign;
    use screens::{ScreenPos, Screens};
    use sharing::Shared;
    use table::Table;
    use tile_cells::Cell;
    use tile_shape::TileShape;
    use unknown_field::UnknownField;
    use wang::{WangColor, WangKind, WangSet};
}

/// Fields that hold their default are left out of the file.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

const fn yes() -> bool {
    true
}

const fn is_yes(value: &bool) -> bool {
    *value
}

const fn one() -> f64 {
    1.0
}

fn is_one(value: &f64) -> bool {
    *value == 1.0
}

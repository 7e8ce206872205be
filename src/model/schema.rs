//! The JSON Schemas of the types that serialise themselves by hand.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::rows::Row;
use super::{Color, Id, ImageBytes, Object, ObjectList, TileCells, tile_rows};

macro_rules! schemas {
    ($($kind:ident: $schema:expr,)*) => {$(
        impl JsonSchema for $kind {
            fn schema_name() -> Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                $schema(generator)
            }
        }
    )*};
}

schemas! {
    Color: |_| text("^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$"),
    Id: |_| text("^[0-9a-f]{16}$"),
    ImageBytes: |_| text("^data:[^;]*;base64,"),
    ObjectList: Vec::<Object>::json_schema,
    TileCells: Vec::<Row<tile_rows::Run>>::json_schema,
}

fn text(pattern: &str) -> Schema {
    json_schema!({"type": "string", "pattern": pattern})
}

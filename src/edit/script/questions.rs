use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::names::{Names, only};
use super::plain::{number, properties_to_json};
use super::terrain;
use crate::edit::{CellContent, CellLayer, EditError};
use crate::geom::{CellPos, PixelPos};
use crate::model::{Flip, Shape, Tile};
use crate::obstacles::WalkingGrid;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Question {
    Cell { layer: String, at: CellPos },
    MissingArt { layer: String },
    Chunks { layer: String },
    Object { name: String },
    Walkable { at: PixelPos },
    Path { from: PixelPos, to: PixelPos },
}

impl Question {
    pub fn answer(self, names: &Names) -> Result<Json, EditError> {
        match self {
            Self::Cell { layer, at } => {
                let layer = names.layer(&layer)?;
                Ok(match CellLayer::find(names.document, layer.id)?.get(names.cell(layer, at)) {
                    Some(CellContent::Tile(tile)) => with_tile(json!({}), tile, names),
                    Some(CellContent::Value(value)) => terrain::cell(names, layer, names.cell(layer, at), value),
                    None => Json::Null,
                })
            }
            Self::MissingArt { layer } => terrain::missing_art(names, &layer),
            Self::Chunks { layer } => super::paint::chunks(names, &layer),
            Self::Object { name } => object(&name, names),
            Self::Path { from, to } => Ok(super::levels::path(names, from, to)),
            Self::Walkable { at } => {
                Ok(WalkingGrid::new(names.document, names.level).is_walkable(names.pixel(at)).into())
            }
        }
    }
}

fn with_tile(mut answer: Json, tile: Tile, names: &Names) -> Json {
    let tileset = names.document.tilesets.get(tile.tileset);
    answer["tileset"] = json!(tileset.map(|tileset| &tileset.name));
    answer["tile"] = json!(tileset.map(|tileset| tileset.number_of(tile.id)));
    if tile.flip != Flip::NONE {
        answer["flip"] = json!(tile.flip);
    }
    answer
}

fn object(name: &str, names: &Names) -> Result<Json, EditError> {
    let found = only("object", name, names.objects_called(name))?;
    let Some((placed, object)) = found.and_then(|object| names.level.object(object.id)) else { return Ok(Json::Null) };
    let corner = object.top_left() - names.level.origin();
    let mut answer = json!({
        "layer": placed.layer.name, "name": object.name, "type": object.class,
        "x": number(corner.x), "y": number(corner.y), "width": number(object.size.x), "height": number(object.size.y),
        "properties": properties_to_json(&object.properties, names),
    });
    if let Some(sprite) = object.shape.sprite().and_then(|sprite| names.document.sprites.get(sprite)) {
        answer["sprite"] = json!(sprite.name);
    }
    if object.rotation != 0.0 {
        answer["rotation"] = number(object.rotation);
    }
    Ok(match object.shape {
        Shape::Tile(tile) => with_tile(answer, tile, names),
        _ => answer,
    })
}

//! The line that sets up tiles.

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::Script;
use super::names::Names;
use super::plain::{fields_from, properties_from};
use crate::art::Pictures;
use crate::edit::{CollisionPreset, Edit, EditError, Owner, PropertyEdit, TileChange, TileEdit, TileList};
use crate::geom::PixelPos;
use crate::model::{Frame, Object, Shape};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileSettings {
    tileset: String,
    tiles: Vec<u32>,
    #[serde(rename = "type")]
    class: Option<String>,
    probability: Option<f64>,
    /// A tile and its milliseconds.
    animation: Option<Vec<(u32, u32)>>,
    /// A preset, or `opaque`.
    collision: Option<String>,
    attach: Option<Attached>,
    #[serde(default)]
    properties: Map<String, Json>,
}

/// An object that covers the tile.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Attached {
    #[serde(rename = "type")]
    class: String,
    #[serde(default)]
    properties: Map<String, Json>,
}

impl TileSettings {
    pub(super) fn edit(self, script: &Script, names: &Names) -> Result<Edit, EditError> {
        let set = names.tileset(&self.tileset)?;
        let tile = |number: u32| names.tile(&self.tileset, number).map(|tile| tile.id);
        let (tileset, tiles) = (set.id, self.tiles.into_iter().map(tile).collect::<Result<Vec<_>, _>>()?);
        let mut changes = Vec::from_iter(self.class.map(TileChange::Class));
        changes.extend(self.probability.map(TileChange::Probability));
        if let Some(frames) = self.animation {
            let frame = |(number, milliseconds)| tile(number).map(|tile| Frame { tile, milliseconds });
            changes.push(TileChange::Animation(frames.into_iter().map(frame).collect::<Result<_, _>>()?));
        }
        match self.collision {
            Some(name) if name == "opaque" => {
                changes.push(TileEdit::tracing(names.document, &Pictures::default(), tileset, tiles.clone())?.change);
            }
            Some(name) => {
                changes.push(TileChange::Preset(super::parse_field::<CollisionPreset>("collision", name.into())?))
            }
            None => {}
        }
        if let Some(Attached { class, properties }) = self.attach {
            let whole = Object::new(script.last_id, Shape::Rectangle, PixelPos::ZERO, set.tile_size.extent());
            let mut object = Object { class, ..whole };
            object.properties = fields_from(properties, &object, names)?;
            changes.push(TileChange::Put(TileList::Objects, object.into()));
        }
        let changes = changes.into_iter().map(|change| Edit::from(TileEdit { tileset, tiles: tiles.clone(), change }));
        let owner = Owner::Tiles(tileset, tiles.clone());
        let set_property = |(name, value)| PropertyEdit::Set { owner: owner.clone(), name, value }.into();
        Ok(changes.chain(properties_from(self.properties)?.into_iter().map(set_property)).collect())
    }
}

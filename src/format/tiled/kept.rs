//! What a Tiled file said that the model has no field for, kept under `foreign` so that export can say it again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::syntax::{Item, Node};
use crate::model::{Foreign, Id, Level};

/// Fields to be written back as they are.
const FIELDS: &str = "tiled";
const ORIGIN: &str = "tiled-origin";
/// On an object whose template is missing: those of [`INHERITED`] that it states itself.
pub const MISSING_TEMPLATE: &str = "tiled-missing-template";
/// The fields of an object that a template can give, and whose usual value does not show whether it was stated.
pub const INHERITED: [&str; 7] = ["name", "type", "width", "height", "rotation", "visible", "opacity"];
/// On a terrain set that was a list of terrain types, as before Tiled 1.5.
pub const TERRAIN_TYPES: &str = "tiled-terrain-types";
/// On an object: the template that it is an instance of.
pub const TEMPLATE: &str = "tiled-template";
/// On an object type that a Tiled project defines.
pub const PROJECT_TYPE: &str = "tiled-project-type";
/// On the document, before the name of a list of choices: Tiled stores them as numbers.
pub const NUMBERED_CHOICES: &str = "tiled-numbered-choices:";

/// On the document, before the name of a class: its values came with empty text where their members would be, which
/// is how Tiled reads one that has none from XML.
pub const BARE_CLASS: &str = "tiled-bare-class:";

/// Keeps the fields that import has not taken out of `node`.
pub fn rest_of(node: Node) -> Foreign {
    (!node.fields.is_empty()).then(|| (FIELDS.to_owned(), Item::Node(node).into())).into_iter().collect()
}

pub fn field<'a>(foreign: &'a Foreign, key: &str) -> Option<&'a Json> {
    foreign.get(FIELDS)?.get(key)
}

/// Whether an object whose template is missing overrides that field.
pub fn is_stated(foreign: &Foreign, key: &str) -> bool {
    foreign.get(MISSING_TEMPLATE).and_then(Json::as_array).is_some_and(|stated| stated.iter().any(|it| it == key))
}

/// Adds the kept fields that `node` does not have yet.
pub fn restore<'a>(node: &mut Node<'a>, foreign: &'a Foreign) {
    for (key, value) in foreign.get(FIELDS).and_then(Json::as_object).into_iter().flatten() {
        node.fill(key, value);
    }
}

/// How a level's map was laid out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub tilesets: Vec<Listed>,
    /// The names of the pictures that it used.
    pub images: BTreeSet<String>,
    /// In cells. An infinite map states one too.
    pub size: [i32; 2],
    /// Set where properties were one JSON object, as before Tiled 1.2: the owners that had one even when it was empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property_objects: Option<BTreeSet<Owner>>,
    /// Whether such objects came with the types of their values.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub property_types: bool,
}

/// A tileset as its map listed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listed {
    pub tileset: Id,
    pub firstgid: u32,
    /// Its file, if it has its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

/// A kind of thing that has properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    Map,
    Tileset,
    Layer,
    Object,
    Other,
}

impl Origin {
    pub fn of(level: &Level) -> Option<Self> {
        Self::deserialize(level.foreign.get(ORIGIN)?).ok()
    }

    pub fn keep_in(&self, level: &mut Level) {
        level.foreign.insert(ORIGIN.into(), serde_json::to_value(self).unwrap_or_default());
    }
}

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Id, is_default};
use crate::geom::PixelPos;

/// The user's own named values, in the order that they were added.
pub type Properties = IndexMap<String, Value>;

/// What another editor's file said that the model has no field for, kept so that an export can say it again.
pub type Foreign = BTreeMap<String, serde_json::Value>;

/// A property's value. Its type is stored, never guessed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Value {
    Text(String),
    Whole(i64),
    Number(f64),
    Switch(bool),
    Color(Option<Color>),
    /// A path, as the user gave it.
    File(String),
    /// One of the options of the list of choices named `of`.
    Choice {
        of: String,
        value: String,
    },
    /// An object in any level.
    Reference(Option<Id>),
    /// A place in the level, in stored pixels.
    Point(PixelPos),
    List(Vec<Value>),
    Group {
        #[serde(rename = "type", default, skip_serializing_if = "is_default")]
        class: String,
        fields: Box<Properties>,
    },
}

impl Value {
    /// Calls `visit` on this value and on every value nested in it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::List(items) => items.iter().for_each(|item| item.walk(visit)),
            Self::Group { fields, .. } => fields.values().for_each(|field| field.walk(visit)),
            _ => {}
        }
    }

    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.walk_mut(visit)),
            Self::Group { fields, .. } => fields.values_mut().for_each(|field| field.walk_mut(visit)),
            _ => {}
        }
    }
}

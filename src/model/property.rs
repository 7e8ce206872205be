use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Color, Id, is_default};
use crate::geom::PixelPos;

/// The user's own named values, in the order that they were added.
pub type Properties = IndexMap<String, Value>;

/// What another editor's file said that the model has no field for, kept so that an export can say it again.
pub type Foreign = BTreeMap<String, serde_json::Value>;

/// A property's value. Its type is stored, never guessed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Value {
    /// Of any length, line breaks included.
    Text(String),
    /// Stays apart from a number that happens to have no fraction.
    Whole(i64),
    /// Always finite.
    Number(f64),
    /// On or off.
    Switch(bool),
    /// `None` where it is not set.
    Color(Option<Color>),
    /// A path, as the user gave it.
    File(String),
    /// One of the options of the list of choices named `of`.
    Choice {
        /// The name of the list.
        of: String,
        /// The option itself, and empty where none is chosen.
        value: String,
    },
    /// An object in any level.
    Reference(Option<Id>),
    /// A place in the level, in stored pixels.
    Point(PixelPos),
    /// Its items may be of any type.
    List(Vec<Value>),
    /// Named values, nested in this one.
    Group {
        /// The name of its type in the editor that it came from, if any.
        #[serde(rename = "type", default, skip_serializing_if = "is_default")]
        class: String,
        /// In the order in which they were added.
        fields: Box<Properties>,
    },
}

impl Value {
    /// Calls `visit` on this value and on every value nested in it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::List(items) => items.iter().for_each(|item| item.walk(visit)),
            Self::Group { fields, .. } => fields.values().for_each(|field| field.walk(visit)),
            _ => {}
        }
    }

    pub(crate) fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.walk_mut(visit)),
            Self::Group { fields, .. } => fields.values_mut().for_each(|field| field.walk_mut(visit)),
            _ => {}
        }
    }
}

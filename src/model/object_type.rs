//! Kinds of object with typed fields. An object names its type, and stores only the values that it overrides.

use std::mem::discriminant;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::builtin_types::{CHOICE_LISTS, OBJECT_TYPES};
use super::id::identified;
use super::{Color, Document, Foreign, Id, Object, Properties, Shape, TileData, Trigger, Value, is_default};
use crate::geom::{Grid, PixelPos};

/// A kind of object: the fields that each has, and what a new one starts as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct ObjectType {
    /// Stays the same when it is renamed.
    pub id: Id,
    /// What its objects state as their type.
    pub name: String,
    /// The shape of a new instance: a marker, a tile or a sprite.
    pub look: Shape,
    /// Of its markers.
    pub color: Color,
    /// Of a new instance.
    pub size: TypeSize,
    /// In the order in which the editor shows them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Field>,
    /// What a new instance's trigger starts as.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trigger: Option<Arc<Trigger>>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

/// A width and a height, with their unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum TypeSize {
    /// The same in every level.
    Pixels(PixelPos),
    /// Of the level that it is placed in.
    Cells(PixelPos),
}

/// A value that every object of a type has, unless it states its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Field {
    /// Of the property by which an object overrides it.
    pub name: String,
    /// Also says the field's type.
    pub default: Value,
    /// For a list: what a new item starts as, and so the type of all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub item: Option<Value>,
    /// The least number that it takes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min: Option<f64>,
    /// The greatest number that it takes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<f64>,
    /// Leaving it empty is a problem that `check` reports.
    #[serde(default, skip_serializing_if = "is_default")]
    pub required: bool,
}

/// The options of a [`Value::Choice`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct ChoiceList {
    /// Stays the same when it is renamed.
    pub id: Id,
    /// By which a choice refers to it.
    pub name: String,
    /// In the order in which the editor offers them.
    pub options: Vec<String>,
}

identified!(ObjectType, ChoiceList);

/// Why a field refuses a value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FieldError {
    #[error("{field} takes {expected}, not {given}")]
    WrongType { field: String, expected: &'static str, given: &'static str },
    #[error("{field} must be at least {min}")]
    TooSmall { field: String, min: f64 },
    #[error("{field} must be at most {max}")]
    TooLarge { field: String, max: f64 },
    #[error("{field} must be one of {}, not {given:?}", options.join(", "))]
    NotAnOption { field: String, options: Vec<String>, given: String },
}

impl ObjectType {
    /// A rectangle of one cell, with no fields.
    pub fn new(id: Id, name: impl Into<String>, color: Color) -> Self {
        let (size, foreign) = (TypeSize::Cells(PixelPos::new(1.0, 1.0)), Foreign::new());
        Self { id, name: name.into(), look: Shape::Rectangle, color, size, fields: Vec::new(), trigger: None, foreign }
    }

    /// By its exact name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub(crate) fn size_on(&self, grid: &Grid) -> PixelPos {
        match self.size {
            _ if self.look == Shape::Point => PixelPos::ZERO,
            TypeSize::Pixels(size) => size,
            TypeSize::Cells(size) => size.scaled(grid.cell.extent()),
        }
    }

    /// A new object of this type. Art is anchored at its feet, a marker at its top left.
    pub fn instance(&self, id: Id, top_left: PixelPos, grid: &Grid) -> Object {
        let (size, anchor) = (self.size_on(grid), if self.look.has_art() { Object::FEET } else { PixelPos::ZERO });
        let object = Object::new(id, self.look.clone(), top_left + size.scaled(anchor), size);
        Object { class: self.name.clone(), anchor, trigger: self.trigger.clone(), ..object }
    }
}

impl Field {
    /// Optional, and with no range.
    pub fn new(name: impl Into<String>, default: Value) -> Self {
        Self { name: name.into(), default, item: None, min: None, max: None, required: false }
    }

    /// Whether `value` is of the field's type and within its range.
    #[doc(hidden)]
    pub fn check(&self, document: &Document, value: &Value) -> Result<(), FieldError> {
        self.check_like(document, &self.default, value)?;
        match (value, &self.item) {
            (Value::List(items), Some(like)) => items.iter().try_for_each(|item| self.check_like(document, like, item)),
            _ => Ok(()),
        }
    }

    fn check_like(&self, document: &Document, like: &Value, value: &Value) -> Result<(), FieldError> {
        let field = self.name.clone();
        if discriminant(like) != discriminant(value) {
            return Err(FieldError::WrongType { field, expected: like.type_name(), given: value.type_name() });
        }
        if let (Value::Choice { of, .. }, Value::Choice { value, .. }) = (like, value)
            && let Some(list) = document.choice_list(of)
            && !value.is_empty()
            && !list.options.contains(value)
        {
            return Err(FieldError::NotAnOption { field, options: list.options.clone(), given: value.clone() });
        }
        let number = match *value {
            Value::Whole(whole) => whole as f64,
            Value::Number(number) => number,
            _ => return Ok(()),
        };
        match (self.min, self.max) {
            (Some(min), _) if number < min => Err(FieldError::TooSmall { field, min }),
            (_, Some(max)) if number > max => Err(FieldError::TooLarge { field, max }),
            _ => Ok(()),
        }
    }
}

impl Value {
    /// For messages.
    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Self::Text(_) => "text",
            Self::Whole(_) => "a whole number",
            Self::Number(_) => "a number",
            Self::Switch(_) => "a switch",
            Self::Color(_) => "a colour",
            Self::File(_) => "a file",
            Self::Choice { .. } => "a choice",
            Self::Reference(_) => "a reference",
            Self::Point(_) => "a point",
            Self::List(_) => "a list",
            Self::Group { .. } => "a group",
        }
    }

    /// Whether a required field that holds this has been left empty.
    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) | Self::File(text) | Self::Choice { value: text, .. } => text.is_empty(),
            Self::List(items) => items.is_empty(),
            _ => matches!(self, Self::Color(None) | Self::Reference(None)),
        }
    }
}

impl Document {
    /// The document's own types, then the built-in ones, which keep their order where the document has changed them.
    pub(crate) fn all_object_types(&self) -> impl Iterator<Item = &Arc<ObjectType>> {
        let own = self.object_types.iter().filter(|kind| !Self::is_built_in(&kind.name));
        own.chain(OBJECT_TYPES.iter().map(|kind| self.object_types.named(&kind.name).unwrap_or(kind)))
    }

    pub(crate) fn is_built_in(object_type: &str) -> bool {
        OBJECT_TYPES.named(object_type).is_some()
    }

    /// The document's own type of that name, or else the built-in one.
    pub fn object_type(&self, name: &str) -> Option<&Arc<ObjectType>> {
        self.object_types.named(name).or_else(|| OBJECT_TYPES.named(name))
    }

    /// The document's own lists, then the built-in ones whose names it has not taken.
    pub(crate) fn all_choice_lists(&self) -> impl Iterator<Item = &Arc<ChoiceList>> {
        self.choice_lists.iter().chain(CHOICE_LISTS.iter().filter(|list| self.choice_lists.named(&list.name).is_none()))
    }

    /// The document's own list of that name, or else the built-in one.
    pub fn choice_list(&self, name: &str) -> Option<&Arc<ChoiceList>> {
        self.all_choice_lists().find(|list| list.name == name)
    }

    fn tile_data_of(&self, object: &Object) -> Option<&TileData> {
        if let Shape::Tile(tile) = object.shape { self.tile_data(tile).map(Arc::as_ref) } else { None }
    }

    /// The name of an object's type. A tile object with none has its tile's.
    pub fn class_of<'a>(&'a self, object: &'a Object) -> &'a str {
        self.tile_data_of(object).filter(|_| object.class.is_empty()).map_or(&object.class, |data| &data.class)
    }

    /// Every value that an object has, the strongest first: its own, its tile's, its type's defaults.
    /// A name may come more than once.
    pub(crate) fn values<'a>(&'a self, object: &'a Object) -> impl DoubleEndedIterator<Item = (&'a String, &'a Value)> {
        let of_tile = self.tile_data_of(object).into_iter().flat_map(|data| &data.properties);
        let fields = self.object_type(self.class_of(object)).into_iter().flat_map(|kind| &kind.fields);
        object.properties.iter().chain(of_tile).chain(fields.map(|field| (&field.name, &field.default)))
    }

    /// An object's value of a field or property, whether it overrides it or not.
    pub fn value<'a>(&'a self, object: &'a Object, name: &str) -> Option<&'a Value> {
        self.values(object).find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// An object's properties with the defaults filled in.
    pub fn resolved_properties(&self, object: &Object) -> Properties {
        let mut resolved = Properties::new();
        for (name, value) in self.values(object) {
            resolved.entry(name.clone()).or_insert_with(|| value.clone());
        }
        resolved
    }
}

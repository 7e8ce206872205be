//! Between items, Rust's own types and JSON values.

use std::borrow::Cow;

use serde_json::Value as Json;

use super::{Item, Node};

/// A type that a field can be read as. An item that does not fit is handed back.
pub trait FromItem<'a>: Sized {
    const EXPECTED: &'static str;
    fn from_item(item: Item<'a>) -> Result<Self, Item<'a>>;
}

impl<'a> FromItem<'a> for f64 {
    const EXPECTED: &'static str = "a number";
    fn from_item(item: Item<'a>) -> Result<Self, Item<'a>> {
        match &item {
            Item::Whole(value) => Ok(*value as f64),
            Item::Number(value) => Ok(*value),
            Item::Text(text) if text.is_empty() => Ok(0.0),
            Item::Text(text) => text.trim().parse().ok().filter(|value: &f64| value.is_finite()).ok_or(item),
            _ => Err(item),
        }
    }
}

macro_rules! whole_numbers {
    ($($kind:ty: $expected:literal),*) => {$(
        impl<'a> FromItem<'a> for $kind {
            const EXPECTED: &'static str = $expected;
            fn from_item(item: Item<'a>) -> Result<Self, Item<'a>> {
                let exact = match &item {
                    Item::Whole(value) => Some(*value),
                    Item::Text(text) => text.parse().ok(),
                    _ => None,
                };
                let rounded = || f64::from_item(item.clone()).ok().filter(|it| it.fract() == 0.0).map(|it| it as i64);
                exact.or_else(rounded).and_then(|value| value.try_into().ok()).ok_or(item)
            }
        }

        impl From<$kind> for Item<'_> {
            fn from(value: $kind) -> Self {
                Self::Whole(value.into())
            }
        }
    )*};
}
whole_numbers!(i64: "a whole number", i32: "a whole number of 32 bits", u32: "a whole number from 0 to 4294967295");

impl<'a> FromItem<'a> for bool {
    const EXPECTED: &'static str = "true or false";
    fn from_item(item: Item<'a>) -> Result<Self, Item<'a>> {
        match &item {
            Item::Switch(value) => Ok(*value),
            Item::Whole(value) => Ok(*value != 0),
            Item::Text(text) if text == "1" || text.eq_ignore_ascii_case("true") => Ok(true),
            Item::Text(text) if text == "0" || text.is_empty() || text.eq_ignore_ascii_case("false") => Ok(false),
            _ => Err(item),
        }
    }
}

impl<'a> FromItem<'a> for String {
    const EXPECTED: &'static str = "text";
    fn from_item(item: Item<'a>) -> Result<Self, Item<'a>> {
        match item {
            Item::Text(text) => Ok(text.into_owned()),
            Item::Switch(_) | Item::Whole(_) | Item::Number(_) => Ok(item.brief()),
            _ => Err(item),
        }
    }
}

impl<'a> FromItem<'a> for Node<'a> {
    const EXPECTED: &'static str = "an object";
    fn from_item(item: Item<'a>) -> Result<Self, Item<'a>> {
        if let Item::Node(node) = item { Ok(node) } else { Err(item) }
    }
}

impl<'a> FromItem<'a> for Vec<Node<'a>> {
    const EXPECTED: &'static str = "a list of objects";
    fn from_item(item: Item<'a>) -> Result<Self, Item<'a>> {
        if let Item::List(items) = item { items.into_iter().map(Node::from_item).collect() } else { Err(item) }
    }
}

/// XML has these between commas, with nothing for -1.
impl<'a, const LENGTH: usize> FromItem<'a> for [i32; LENGTH] {
    const EXPECTED: &'static str = "one whole number for each corner or side";
    fn from_item(item: Item<'a>) -> Result<Self, Item<'a>> {
        let number = |part: &str| if part.is_empty() { Some(-1) } else { part.trim().parse().ok() };
        let numbers: Option<Vec<i32>> = match &item {
            Item::List(items) => items.iter().map(|item| i32::from_item(item.clone()).ok()).collect(),
            Item::Text(text) => text.split(',').map(number).collect(),
            _ => None,
        };
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(item)
    }
}

impl From<bool> for Item<'_> {
    fn from(value: bool) -> Self {
        Self::Switch(value)
    }
}

/// Tiled writes no fraction where there is none.
impl From<f64> for Item<'_> {
    fn from(value: f64) -> Self {
        if value as i64 as f64 == value { Self::Whole(value as i64) } else { Self::Number(value) }
    }
}

impl<'a> From<&'a str> for Item<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Item<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<Node<'a>> for Item<'a> {
    fn from(node: Node<'a>) -> Self {
        Self::Node(node)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Item<'_> {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<'a> From<&'a Json> for Item<'a> {
    fn from(json: &'a Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(value) => Self::Switch(*value),
            Json::Number(number) => number.as_i64().map_or(Self::Number(number.as_f64().unwrap_or(0.0)), Self::Whole),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::List(items.iter().map(Into::into).collect()),
            Json::Object(fields) => {
                let fields = fields.iter().map(|(key, value)| (key.into(), value.into())).collect();
                Self::Node(Node { address: 0, fields })
            }
        }
    }
}

impl From<Item<'_>> for Json {
    fn from(item: Item<'_>) -> Self {
        match item {
            Item::Null => Self::Null,
            Item::Switch(value) => value.into(),
            Item::Whole(value) => value.into(),
            Item::Number(value) => value.into(),
            Item::Text(text) | Item::Csv(text) => text.into(),
            Item::Written(pieces) => pieces.concat().into(),
            Item::List(items) => items.into_iter().map(Self::from).collect(),
            Item::Node(node) => {
                let mut fields: Vec<_> = node.fields.into_iter().map(|(key, item)| typed(key, item)).collect();
                // Sorted, so that a map is the same document whatever order its fields came in.
                fields.sort_by(|a, b| a.0.cmp(&b.0));
                fields.into_iter().collect()
            }
        }
    }
}

/// Gives an XML attribute that is only carried along the type that it has in JSON.
fn typed<'a>(key: Cow<'a, str>, item: Item<'a>) -> (Cow<'a, str>, Json) {
    let typed = match key.as_ref() {
        "bold"
        | "italic"
        | "underline"
        | "strikeout"
        | "kerning"
        | "hflip"
        | "vflip"
        | "rotate"
        | "preferuntransformed"
        | "visible"
        | "locked" => bool::from_item(item).map(Item::from),
        "id" | "x" | "y" | "width" | "height" | "opacity" | "offsetx" | "offsety" | "columns" | "compressionlevel"
        | "hexsidelength" | "nextlayerid" | "nextobjectid" => f64::from_item(item).map(Item::from),
        _ => Ok(item),
    };
    (key, typed.unwrap_or_else(|item| item).into())
}

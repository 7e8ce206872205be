use std::borrow::Cow;
use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::Fault;

#[derive(Clone, Debug, PartialEq)]
pub enum Item<'a> {
    Null,
    Switch(bool),
    Whole(i64),
    Number(f64),
    /// Any attribute of an XML file, whatever it stands for.
    Text(Cow<'a, str>),
    /// Tile numbers between commas, left as text because there may be millions.
    Csv(Cow<'a, str>),
    List(Vec<Item<'a>>),
    Node(Node<'a>),
}

/// A JSON object or an XML element. Importing takes out the fields that it knows, and keeps what is left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node<'a> {
    /// Of its first byte in the text that it was read from.
    pub address: usize,
    pub fields: Vec<(Cow<'a, str>, Item<'a>)>,
}

impl<'a> Node<'a> {
    pub fn fault(&self, message: impl Display) -> Fault {
        Fault::Here { address: self.address, problem: message.to_string() }
    }

    pub fn get(&self, key: &str) -> Option<&Item<'a>> {
        self.fields.iter().find(|(name, _)| name == key).map(|(_, item)| item)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Item<'a>> {
        self.fields.iter_mut().find(|(name, _)| name == key).map(|(_, item)| item)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        if let Item::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    pub fn remove(&mut self, key: &str) -> Option<Item<'a>> {
        let index = self.fields.iter().position(|(name, _)| name == key)?;
        Some(self.fields.remove(index).1).filter(|item| *item != Item::Null)
    }

    pub fn take<T: FromItem<'a>>(&mut self, key: &str) -> Result<Option<T>, Fault> {
        self.remove(key).map(|item| self.convert(key, item)).transpose()
    }

    /// Like [`Self::take`], but leaves the field in.
    pub fn read<T: FromItem<'a>>(&self, key: &str) -> Result<Option<T>, Fault> {
        self.get(key).filter(|item| **item != Item::Null).map(|item| self.convert(key, item.clone())).transpose()
    }

    /// Takes a word that Tiled and the model spell alike.
    pub fn take_word<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, Fault> {
        let parse = |word: String| serde_json::from_value(word.into());
        self.take(key)?.map(parse).transpose().map_err(|error| self.fault(format!("{key}: {error}")))
    }

    /// Reads `item`, which was this node's field `key`.
    pub fn convert<T: FromItem<'a>>(&self, key: &str, item: Item<'a>) -> Result<T, Fault> {
        T::from_item(item).map_err(|item| self.fault(format!("{key} is {}; it must be {}", item.brief(), T::EXPECTED)))
    }

    pub fn take_or<T: FromItem<'a>>(&mut self, key: &str, default: T) -> Result<T, Fault> {
        Ok(self.take(key)?.unwrap_or(default))
    }

    pub fn take_or_default<T: FromItem<'a> + Default>(&mut self, key: &str) -> Result<T, Fault> {
        self.take_or(key, T::default())
    }

    pub fn require<T: FromItem<'a>>(&mut self, key: &str) -> Result<T, Fault> {
        self.take(key)?.ok_or_else(|| self.fault(format!("{key} is missing")))
    }

    pub fn nodes(&mut self, key: &str) -> Result<Vec<Self>, Fault> {
        self.take_or_default(key)
    }

    /// The members of a list, left in place.
    pub fn children(&self, key: &str) -> impl Iterator<Item = &Self> {
        let items = if let Some(Item::List(items)) = self.get(key) { items.as_slice() } else { &[] };
        items.iter().filter_map(|item| if let Item::Node(node) = item { Some(node) } else { None })
    }

    /// Sets a field that is not set yet.
    pub fn fill(&mut self, key: &'a str, item: impl Into<Item<'a>>) -> &mut Self {
        if self.get(key).is_some() { self } else { self.set(key, item) }
    }

    pub fn set(&mut self, key: impl Into<Cow<'a, str>>, item: impl Into<Item<'a>>) -> &mut Self {
        self.fields.push((key.into(), item.into()));
        self
    }

    pub fn set_some(&mut self, key: &'a str, item: Option<impl Into<Item<'a>>>) -> &mut Self {
        self.fields.extend(item.map(|item| (key.into(), item.into())));
        self
    }

    /// Sets a field that Tiled leaves out where it holds `default`.
    pub fn set_unless<T: Into<Item<'a>> + PartialEq>(&mut self, key: &'a str, item: T, default: T) -> &mut Self {
        self.set_some(key, (item != default).then_some(item))
    }

    pub fn set_list(&mut self, key: &'a str, nodes: Vec<Self>) -> &mut Self {
        self.set_unless(key, nodes, Vec::new())
    }

    pub fn with(mut self, key: &'a str, item: impl Into<Item<'a>>) -> Self {
        self.set(key, item);
        self
    }
}

impl Item<'_> {
    fn brief(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Switch(value) => value.to_string(),
            Self::Whole(value) => value.to_string(),
            Self::Number(value) => value.to_string(),
            Self::Text(text) => format!("{:?}", text.chars().take(40).collect::<String>()),
            Self::Csv(_) | Self::List(_) => "a list".into(),
            Self::Node(_) => "an object".into(),
        }
    }
}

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
        "id" | "x" | "y" | "width" | "height" | "opacity" | "offsetx" | "offsety" | "compressionlevel"
        | "hexsidelength" | "nextlayerid" | "nextobjectid" => f64::from_item(item).map(Item::from),
        _ => Ok(item),
    };
    (key, typed.unwrap_or_else(|item| item).into())
}

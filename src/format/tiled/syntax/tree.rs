use std::borrow::Cow;
use std::fmt::Display;

use serde::de::DeserializeOwned;

use super::Fault;
use super::conversions::FromItem;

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
    /// The inside of a long list, already in the syntax that it is to be written in, in any number of pieces.
    Written(Vec<String>),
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

impl Node<'_> {
    pub fn into_owned(self) -> Node<'static> {
        let fields = self.fields.into_iter().map(|(key, item)| (key.into_owned().into(), item.into_owned()));
        Node { address: self.address, fields: fields.collect() }
    }
}

impl Item<'_> {
    fn into_owned(self) -> Item<'static> {
        match self {
            Self::Null => Item::Null,
            Self::Switch(value) => Item::Switch(value),
            Self::Whole(value) => Item::Whole(value),
            Self::Number(value) => Item::Number(value),
            Self::Text(text) => Item::Text(text.into_owned().into()),
            Self::Csv(text) => Item::Csv(text.into_owned().into()),
            Self::Written(pieces) => Item::Written(pieces),
            Self::List(items) => Item::List(items.into_iter().map(Self::into_owned).collect()),
            Self::Node(node) => Item::Node(node.into_owned()),
        }
    }

    pub(super) fn brief(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Switch(value) => value.to_string(),
            Self::Whole(value) => value.to_string(),
            Self::Number(value) => value.to_string(),
            Self::Text(text) => format!("{:?}", text.chars().take(40).collect::<String>()),
            Self::Csv(_) | Self::Written(_) | Self::List(_) => "a list".into(),
            Self::Node(_) => "an object".into(),
        }
    }
}

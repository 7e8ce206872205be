use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess};
use serde_json::value::RawValue;

use super::{Item, Node};

impl<'a> Deserialize<'a> for Node<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        match (Seed { holds_cells: false }).deserialize(deserializer)? {
            Item::Node(root) => Ok(root),
            _ => Err(de::Error::custom("not a map: expected a JSON object")),
        }
    }
}

#[derive(Clone, Copy)]
struct Seed {
    /// Whether `data` means cells here, and is not the name of somebody's property.
    holds_cells: bool,
}

impl<'a> DeserializeSeed<'a> for Seed {
    type Value = Item<'a>;
    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Item<'a>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> de::Visitor<'a> for Seed {
    type Value = Item<'a>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Item<'a>, E> {
        Ok(Item::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Item<'a>, E> {
        Ok(Item::Switch(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Item<'a>, E> {
        Ok(Item::Whole(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Item<'a>, E> {
        Ok(value.try_into().map_or(Item::Number(value as f64), Item::Whole))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Item<'a>, E> {
        Ok(Item::Number(value))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Item<'a>, E> {
        Ok(text.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Item<'a>, E> {
        Ok(text.to_owned().into())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Item<'a>, A::Error> {
        std::iter::from_fn(|| list.next_element_seed(self).transpose()).collect::<Result<_, _>>().map(Item::List)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<Item<'a>, A::Error> {
        let mut node = Node::default();
        while let Some(Key(key)) = fields.next_key()? {
            // serde tells no places, but a borrowed key lies in the text.
            if let (0, Cow::Borrowed(key)) = (node.address, &key) {
                node.address = key.as_ptr().addr() - 1;
            }
            let item = if self.holds_cells && key == "data" {
                cells(fields.next_value()?).map_err(de::Error::custom)?
            } else {
                fields.next_value_seed(Self { holds_cells: key == "layers" || key == "chunks" })?
            };
            node.set(key, item);
        }
        Ok(Item::Node(node))
    }
}

fn cells(raw: &RawValue) -> serde_json::Result<Item<'_>> {
    match raw.get().strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
        Some(numbers) => Ok(Item::Csv(numbers.into())),
        None => Ok(Option::<Key>::deserialize(raw)?.map_or(Item::Null, |Key(base64)| Item::Text(base64))),
    }
}

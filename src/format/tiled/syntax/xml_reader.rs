use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::xml_shape::{BARE_LISTS, FLAGS, IMAGE_FIELDS, LAYER_KINDS, WRAPPED_LISTS};
use super::{Fault, Item, Node};
use crate::model::limits::NESTING;

/// Room for groups and properties that are both nested to the limit.
const DEEPEST: usize = 3 * NESTING + 8;

struct Element<'a> {
    name: &'a str,
    node: Node<'a>,
    body: Cow<'a, str>,
}

pub fn parse(text: &str) -> Result<Node<'_>, Fault> {
    let mut reader = Reader::from_str(text);
    let mut open: Vec<Element> = Vec::new();
    loop {
        let rest = text.get(reader.buffer_position() as usize..).unwrap_or_default();
        let address = rest.as_ptr().addr();
        let event = reader
            .read_event()
            .map_err(|error| broken(text.as_ptr().addr() + reader.error_position() as usize, error))?;
        let closed = match event {
            Event::Start(_) if open.len() == DEEPEST => {
                let problem = format!("groups or properties are nested more than {NESTING} deep, the limit");
                return Err(Fault::Here { address, problem });
            }
            Event::Start(tag) => {
                open.push(Element::new(rest, &tag)?);
                None
            }
            Event::Empty(tag) => Some(Element::new(rest, &tag)?),
            Event::End(_) => open.pop(),
            Event::Eof => {
                let unclosed = open.last().map_or("map", |element| element.name);
                return Err(broken(address, format!("it ends before </{unclosed}>; it may have been cut short")));
            }
            other => {
                if let Some(element) = open.last_mut() {
                    element.add_content(other).map_err(|error| broken(address, error))?;
                }
                None
            }
        };
        match (closed, open.last_mut()) {
            (Some(child), Some(parent)) => parent.adopt(child)?,
            (Some(mut root), None) => {
                root.node.remove("type");
                return Ok(root.node.with("type", root.name));
            }
            (None, _) => {}
        }
    }
}

fn broken(address: usize, cause: impl Display) -> Fault {
    Fault::Here { address, problem: format!("the XML is broken: {cause}") }
}

/// Before Tiled had animations, games kept them in properties, which Tiled still reads from XML.
fn frames_in_properties(tile: &Node) -> Vec<Node<'static>> {
    let value = |name: String| {
        tile.children("properties").find(|it| it.text("name") == Some(&name))?.read::<u32>("value").ok()?
    };
    let frame = |index: u16| {
        let (tile, hundredths) = (value(format!("animation-frame{index}"))?, value(format!("animation-delay{index}"))?);
        Some(Node::default().with("tileid", tile).with("duration", hundredths.saturating_mul(10)))
    };
    (0..1024).map_while(frame).collect()
}

impl<'a> Element<'a> {
    /// `text` starts with the tag.
    fn new(text: &'a str, tag: &BytesStart) -> Result<Self, Fault> {
        // The same bytes as `tag`, but borrowed for as long as the text.
        let content = text.get(1..=tag.len()).unwrap_or_default();
        let name = content.get(..tag.name().0.len()).unwrap_or_default();
        let address = text.as_ptr().addr();
        let mut node = Node { address, fields: Vec::new() };
        for attribute in Attributes::new(content, name.len()) {
            let attribute = attribute.map_err(|error| broken(address, error))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| broken(address, error))?;
            if !attribute.key.0.starts_with("xmlns") && !attribute.key.0.contains(':') {
                node.set(attribute.key.0, Item::Text(value));
            }
        }
        Ok(Self { name, node, body: Cow::Borrowed("") })
    }

    fn add_content(&mut self, event: Event<'a>) -> Result<(), escape::EscapeError> {
        let content = match (self.name, event) {
            // Line ends mean nothing between cells, and mending them would copy megabytes.
            ("data" | "chunk", Event::Text(text)) => text.into_inner(),
            ("property" | "item" | "text", Event::Text(text)) => text.xml10_content(),
            (_, Event::CData(text)) => text.xml10_content(),
            (_, Event::GeneralRef(name)) => escape::unescape(&format!("&{};", &*name))?.into_owned().into(),
            _ => return Ok(()),
        };
        self.body += content;
        Ok(())
    }

    fn push(&mut self, field: &'a str, member: Node<'a>) {
        match self.node.get_mut(field) {
            Some(Item::List(members)) => members.push(member.into()),
            _ => {
                self.node.remove(field);
                self.node.set(field, vec![member]);
            }
        }
    }

    fn adopt(&mut self, child: Self) -> Result<(), Fault> {
        let Self { name, mut node, body } = child;
        match name {
            "property" | "item" if node.get("value").is_none() => _ = node.set("value", Item::Text(body)),
            "tile" if node.get("animation").is_none() => _ = node.set_list("animation", frames_in_properties(&node)),
            "text" => _ = node.set("text", Item::Text(body)),
            "data" | "chunk" if node.get("chunks").is_none() => _ = node.set("data", Item::Text(body)),
            _ => {}
        }
        let is_member = |list: &&(&str, &str, &str)| (list.0, list.1) == (self.name, name);
        if let Some((_, _, field)) = BARE_LISTS.iter().chain(&WRAPPED_LISTS).find(is_member) {
            self.push(field, node);
        } else if let Some((_, _, field)) = WRAPPED_LISTS.iter().find(|list| list.0 == name) {
            self.node.fill(field, Item::List(Vec::new()));
            node.nodes(field)?.into_iter().for_each(|member| self.push(field, member));
        } else if let ("map" | "group", Some(kind)) = (self.name, LAYER_KINDS.iter().find(|kind| kind.0 == name)) {
            node.remove("type");
            self.push("layers", node.with("type", kind.1));
        } else {
            self.adopt_special(name, node)?;
        }
        Ok(())
    }

    fn adopt_special(&mut self, name: &'a str, mut node: Node<'a>) -> Result<(), Fault> {
        match (self.name, name) {
            ("data" | "chunk", "tile") => {
                let gid: u32 = node.take_or_default("gid")?;
                self.body.to_mut().extend([itoa::Buffer::new().format(gid), ","]);
            }
            (_, "data") => self.node.fields.append(&mut node.fields),
            (_, "image") => {
                if let Some(base64) = node.take::<String>("data")? {
                    node.set("source", format!("data:;base64,{base64}"));
                }
                for (attribute, field) in IMAGE_FIELDS {
                    self.node.set_some(field, node.remove(attribute));
                }
            }
            (_, "polygon" | "polyline") => {
                let point = |pair: &str| {
                    let (x, y) = pair.split_once(',').unwrap_or((pair, "missing"));
                    Node { address: node.address, fields: Vec::new() }.with("x", x.to_owned()).with("y", y.to_owned())
                };
                let pairs = node.text("points").unwrap_or_default().split_whitespace();
                self.node.set(name, pairs.map(point).collect::<Vec<_>>());
            }
            _ if FLAGS.contains(&name) => _ = self.node.set(name, true),
            _ => _ = self.node.set(name, node),
        }
        Ok(())
    }
}

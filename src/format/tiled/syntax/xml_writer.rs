use std::fmt::Write;

use super::xml_shape::{BARE_LISTS, FLAGS, IMAGE_FIELDS, LAYER_KINDS, WRAPPED_LISTS};
use super::{Item, Node};

pub fn write(root: &Node) -> String {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    Element::new(root.text("type").unwrap_or("map"), root).write(&mut out, 0);
    out
}

pub fn write_objects(groups: usize, list: impl FnOnce(&mut dyn FnMut(&Node))) -> String {
    let mut out = String::new();
    list(&mut |object| Element::new("object", object).write(&mut out, groups + 2));
    out
}

#[derive(Default)]
struct Element<'a> {
    name: &'a str,
    /// As they are written, each after a space.
    attributes: String,
    body: Option<&'a Item<'a>>,
    children: Vec<Element<'a>>,
    /// More children, as they are written.
    written: &'a [String],
}

impl<'a> Element<'a> {
    fn named(name: &'a str) -> Self {
        Self { name, ..Self::default() }
    }

    fn new(name: &'a str, node: &'a Node<'a>) -> Self {
        let mut element = Self::named(name);
        // Where there is a template, a default value overrides it.
        let overrides = node.get("template").is_some();
        for (key, item) in node.fields.iter().filter(|(key, item)| overrides || !goes_unsaid(name, key, item)) {
            element.add(node, key, item);
        }
        element
    }

    fn add(&mut self, node: &'a Node<'a>, key: &'a str, item: &'a Item<'a>) {
        match (self.name, key, item) {
            (_, _, Item::Null) => {}
            ("text", "text", _) | ("chunk", "data", _) => self.body = Some(item),
            (_, "data" | "chunks", _) => {
                let mut data = Self::named("data");
                data.add_attribute("encoding", &"csv".into());
                match item {
                    Item::List(chunks) => data.children = members("chunk", chunks),
                    cells => data.body = Some(cells),
                }
                self.children.push(data);
            }
            (_, "image", Item::Text(path)) if !path.is_empty() => self.children.push(image(node)),
            _ if IMAGE_FIELDS.iter().any(|field| field.1 == key) => {}
            (_, _, Item::Switch(true)) if FLAGS.contains(&key) => self.children.push(Self::named(key)),
            (_, _, Item::Node(inner)) if is_name(key) => self.children.push(Self::new(key, inner)),
            (_, _, Item::Written(pieces)) => self.written = pieces,
            (_, _, Item::List(items)) => self.add_list(key, items),
            _ => self.add_attribute(key, item),
        }
    }

    fn add_list(&mut self, key: &'a str, items: &'a [Item<'a>]) {
        if let Some(list) = BARE_LISTS.iter().find(|list| (list.0, list.2) == (self.name, key)) {
            self.children.extend(members(list.1, items));
        } else if let Some(list) = WRAPPED_LISTS.iter().find(|list| list.2 == key) {
            self.children.push(Self { children: members(list.1, items), ..Self::named(list.0) });
        } else if key == "layers" {
            for layer in nodes(items) {
                let kind = LAYER_KINDS.iter().find(|kind| layer.text("type") == Some(kind.1));
                self.children.extend(kind.map(|kind| Self::new(kind.0, layer)));
            }
        } else if matches!(key, "polygon" | "polyline") {
            let pair = |point: &Node| ["x", "y"].map(|axis| point.get(axis).map(plain).unwrap_or_default()).join(",");
            let mut shape = Self::named(key);
            shape.add_attribute("points", &nodes(items).map(pair).collect::<Vec<_>>().join(" ").into());
            self.children.push(shape);
        } else if matches!(key, "wangid" | "terrain") {
            let number = |item: &Item| if *item == Item::Whole(-1) { String::new() } else { plain(item) };
            self.add_attribute(key, &items.iter().map(number).collect::<Vec<_>>().join(",").into());
        }
    }

    fn add_attribute(&mut self, key: &str, item: &Item) {
        if !is_name(key) {
            return;
        }
        self.attributes.extend([" ", key, "=\""]);
        match item {
            Item::Text(text) => escape(&mut self.attributes, text, true),
            Item::Switch(value) if key != "value" => self.attributes.push(if *value { '1' } else { '0' }),
            _ => self.attributes.push_str(&plain(item)),
        }
        self.attributes.push('"');
    }

    fn write(&self, out: &mut String, depth: usize) {
        let indent = " ".repeat(depth);
        out.extend([&indent, "<", self.name, &self.attributes]);
        match self.body {
            None if self.children.is_empty() && self.written.iter().all(String::is_empty) => {
                return out.push_str("/>\n");
            }
            None => {
                out.push_str(">\n");
                self.children.iter().for_each(|child| child.write(out, depth + 1));
                out.extend(self.written.iter().chain([&indent]).map(String::as_str));
            }
            Some(Item::Written(numbers)) => out.extend([">"].into_iter().chain(numbers.iter().map(String::as_str))),
            Some(item) => {
                out.push('>');
                escape(out, &plain(item), false);
            }
        }
        out.extend(["</", self.name, ">\n"]);
    }
}

fn nodes<'a>(items: &'a [Item<'a>]) -> impl Iterator<Item = &'a Node<'a>> {
    items.iter().filter_map(|item| if let Item::Node(node) = item { Some(node) } else { None })
}

fn members<'a>(name: &'a str, items: &'a [Item<'a>]) -> Vec<Element<'a>> {
    nodes(items).map(|node| Element::new(name, node)).collect()
}

fn image<'a>(owner: &Node) -> Element<'a> {
    let mut image = Element::named("image");
    for (attribute, field) in IMAGE_FIELDS {
        match owner.get(field) {
            Some(Item::Text(color)) if attribute == "trans" => {
                image.add_attribute(attribute, &color.trim_start_matches('#').into());
            }
            Some(item) => image.add_attribute(attribute, item),
            None => {}
        }
    }
    image
}

/// Whether a field that JSON always has is left out of XML.
fn goes_unsaid(element: &str, key: &str, item: &Item) -> bool {
    let is_layer = LAYER_KINDS.iter().any(|kind| kind.0 == element);
    match (key, item) {
        ("type", _) if is_layer || matches!(element, "map" | "tileset") => true,
        ("startx" | "starty", _) => true,
        ("x" | "y", Item::Whole(0)) => is_layer,
        ("width" | "height" | "rotation", Item::Whole(0)) => element == "object",
        ("margin" | "spacing", Item::Whole(0)) | ("opacity", Item::Whole(1)) | ("visible", Item::Switch(true)) => true,
        ("name", Item::Text(text)) => text.is_empty() && (is_layer || element == "object"),
        ("type", Item::Text(text)) => text.is_empty() || text == "string" && matches!(element, "property" | "item"),
        ("draworder", Item::Text(text)) => text == "topdown",
        _ => false,
    }
}

fn is_name(key: &str) -> bool {
    key.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && key.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-.".contains(letter))
}

fn plain(item: &Item) -> String {
    match item {
        Item::Switch(value) => value.to_string(),
        Item::Whole(value) => value.to_string(),
        Item::Number(value) => value.to_string(),
        Item::Text(text) | Item::Csv(text) => text.to_string(),
        Item::Null | Item::Written(_) | Item::List(_) | Item::Node(_) => String::new(),
    }
}

impl Node<'_> {
    /// Whether XML can hold every character of its texts.
    pub fn fits_xml(&self) -> bool {
        self.fields.iter().all(|(_, item)| match item {
            Item::Text(text) => text.chars().all(holds),
            Item::Node(node) => node.fits_xml(),
            Item::List(items) => nodes(items).all(Node::fits_xml),
            _ => true,
        })
    }
}

fn holds(letter: char) -> bool {
    matches!(letter, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

fn escape(out: &mut String, text: &str, in_attribute: bool) {
    for letter in text.chars() {
        match letter {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            // A reader would turn these into spaces and plain line feeds.
            '\t' | '\n' | '\r' if in_attribute || letter == '\r' => _ = write!(out, "&#{};", u32::from(letter)),
            _ if holds(letter) => out.push(letter),
            _ => out.push(char::REPLACEMENT_CHARACTER),
        }
    }
}

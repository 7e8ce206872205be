use super::Writer;
use crate::format::tiled::conventions::{Scope, color_text_with_alpha};
use crate::format::tiled::kept::{self, Owner};
use crate::format::tiled::syntax::{Item, Node, Syntax};
use crate::model::{Id, Properties, Value};

impl Writer<'_, '_, '_> {
    /// Adds properties to their owner's node.
    pub(super) fn properties(&mut self, node: &mut Node, owner: Owner, properties: &Properties) {
        let list = self.members(properties);
        let Some(when_empty) = self.origin.property_objects.as_ref().filter(|_| self.is_old_json()) else {
            node.set_list("properties", list);
            return;
        };
        // The versions that wrote one empty object wrote them all, except for layers and tiles.
        let is_always_written = match owner {
            Owner::Map | Owner::Tileset | Owner::Object => !when_empty.is_empty(),
            Owner::Layer | Owner::Other => when_empty.contains(&owner),
        };
        let has_types = self.origin.property_types || list.iter().any(|it| it.text("type") != Some("string"));
        if !list.is_empty() && has_types {
            node.set("propertytypes", by_name(list.clone(), "type"));
        }
        if !list.is_empty() || is_always_written {
            node.set("properties", by_name(list, "value"));
        }
    }

    fn members(&mut self, properties: &Properties) -> Vec<Node<'static>> {
        properties.iter().map(|(name, value)| self.value(Node::default().with("name", name.clone()), value)).collect()
    }

    /// Adds a value and its type to `node`.
    fn value(&mut self, node: Node<'static>, value: &Value) -> Node<'static> {
        let (kind, class, item): (_, &str, Item) = match value {
            Value::Text(text) => ("string", "", text.clone().into()),
            Value::Whole(number) => ("int", "", (*number).into()),
            // With its fraction, which is all that tells its type among the members of a class in JSON.
            Value::Number(number) => ("float", "", Item::Number(*number)),
            Value::Switch(on) => ("bool", "", (*on).into()),
            Value::Color(color) => ("color", "", color.map(color_text_with_alpha).unwrap_or_default().into()),
            Value::File(path) => ("file", "", path.clone().into()),
            Value::Choice { of, value } => match self.choice_number(of, value) {
                Some(number) => ("int", of, number.into()),
                None => ("string", of, value.clone().into()),
            },
            Value::Reference(target) => ("object", "", target.map_or(0, |id| self.referred_number(id)).into()),
            Value::List(items) => {
                ("list", "", items.iter().map(|item| self.value(Node::default(), item)).collect::<Vec<_>>().into())
            }
            Value::Point(at) => {
                self.planner.baked("points among properties become classes with an x and a y");
                let at = self.placement.point_on_plane(*at);
                let fields = Properties::from([("x".into(), Value::Number(at.x)), ("y".into(), Value::Number(at.y))]);
                return self.value(node, &Value::Group { class: "Point".into(), fields: Box::new(fields) });
            }
            Value::Group { class, fields } => ("class", class, self.members(fields).into()),
        };
        let mut node = node.with("type", kind);
        node.set_unless("propertytype", class.to_owned(), String::new());
        let is_bare = || self.document.foreign.contains_key(&format!("{}{class}", kept::BARE_CLASS));
        match (kind, self.syntax, item) {
            ("class", Syntax::Xml, Item::List(members)) if members.is_empty() && is_bare() => &mut node,
            ("class", Syntax::Json, Item::List(members)) if members.is_empty() && is_bare() => node.set("value", ""),
            ("class", Syntax::Xml, members) => node.set("properties", members),
            ("class", Syntax::Json, members) => {
                let members = node.convert("value", members).unwrap_or_default();
                node.set("value", by_name(members, "value"))
            }
            (_, _, item) => node.set("value", item),
        };
        node
    }

    fn choice_number(&self, of: &str, value: &str) -> Option<i64> {
        self.document.foreign.get(&format!("{}{of}", kept::NUMBERED_CHOICES))?;
        let index =
            self.document.choice_lists.named(of).and_then(|list| list.options.iter().position(|it| it == value));
        index.map(|index| index as i64).or_else(|| value.parse().ok())
    }

    fn referred_number(&mut self, id: Id) -> u32 {
        let imported = [Scope(self.level.id), Scope::SHARED].into_iter().find_map(|scope| scope.number_of(id));
        self.numbers.of(id).or(imported).unwrap_or_else(|| {
            self.planner.lost(format!("references from {:?} to objects that are not in that level", self.level.name));
            0
        })
    }
}

/// One field of each property, under the property's name.
fn by_name(list: Vec<Node<'static>>, field: &str) -> Node<'static> {
    let entry = |mut property: Node<'static>| Some((property.text("name")?.to_owned().into(), property.remove(field)?));
    Node { address: 0, fields: list.into_iter().filter_map(entry).collect() }
}

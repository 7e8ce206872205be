use super::{Writer, point};
use crate::format::tiled::conventions::{HORIZONTAL_ALIGNS, VERTICAL_ALIGNS, color_text, tile_object_anchor};
use crate::format::tiled::kept::{self, Owner};
use crate::format::tiled::placement::Placement;
use crate::format::tiled::syntax::{Item, Node};
use crate::geom::PixelPos;
use crate::model::{Align, Id, Object, ObjectList, Shape, Text};

impl<'d> Writer<'d, '_, '_> {
    pub(super) fn placed_objects(&mut self, objects: &ObjectList, groups: usize) -> Item<'d> {
        self.syntax.write_objects(groups, |write| {
            for object in objects.iter() {
                let number = self.numbers.of(object.id).unwrap_or_default();
                self.object(object, number, self.placement, |node| write(&node));
            }
        })
    }

    /// Hands the object's node to `finish`.
    pub(super) fn object<T>(
        &mut self,
        object: &Object,
        number: u32,
        placement: Placement,
        finish: impl FnOnce(Node) -> T,
    ) -> T {
        let tileset =
            if let Shape::Tile(tile) = object.shape { self.document.tilesets.get(tile.tileset) } else { None };
        let anchor = tileset.map_or(PixelPos::ZERO, |tileset| tile_object_anchor(tileset, &placement.grid));
        let mut plain = placement.on_plane(object, anchor);
        if plain.shape.points().is_some() && object.shape.points().is_none() {
            self.planner.baked("shapes that do not lie along the grid become polygons");
        }
        let mut node = Node::default().with("id", number);
        let template = self.template_of(object).filter(|(_, template)| can_inherit(&plain, template));
        match &template {
            Some((reference, template)) => {
                plain.properties.retain(|name, value| template.properties.get(name) != Some(value));
                let (own, inherited) = (self.fields(&plain), self.fields(template));
                let is_own = |key: &str, item: &Item| {
                    let is_stated = matches!(key, "x" | "y" | "properties") || kept::is_stated(&object.foreign, key);
                    is_stated || inherited.get(key) != Some(item)
                };
                node.set("template", reference.as_str())
                    .fields
                    .extend(own.fields.into_iter().filter(|(key, it)| is_own(key, it)));
                if plain.opacity != template.opacity || kept::is_stated(&object.foreign, "opacity") {
                    node.fill("opacity", plain.opacity);
                }
            }
            None => node.fields.extend(self.fields(&plain).fields),
        }
        self.check_characters(&node);
        finish(node)
    }

    /// The object's template, if the exported map can go on using it. One that was missing is always named again.
    fn template_of(&mut self, object: &Object) -> Option<(String, Object)> {
        let reference = object.foreign.get(kept::TEMPLATE)?.as_str()?;
        let template = if object.foreign.contains_key(kept::MISSING_TEMPLATE) {
            Object::new(Id::default(), Shape::Rectangle, PixelPos::ZERO, PixelPos::ZERO)
        } else {
            self.is_at_home.then(|| self.reader.template(self.path, reference).ok())???
        };
        Some((reference.to_owned(), template))
    }

    fn fields<'o>(&mut self, object: &'o Object) -> Node<'o> {
        let mut node = Node::default().with("name", object.name.as_str()).with("type", object.class.as_str());
        if let Shape::Tile(tile) = object.shape {
            node.set_some("gid", self.gids.of(tile));
        }
        node.set("x", object.at.x).set("y", object.at.y).set("width", object.size.x).set("height", object.size.y);
        node.set("rotation", object.rotation).set("visible", object.visible).set_unless("opacity", object.opacity, 1.0);
        self.properties(&mut node, Owner::Object, &object.properties);
        let corners = |points: &[PixelPos]| points.iter().map(|at| point(at.x, at.y)).collect::<Vec<_>>();
        match &object.shape {
            Shape::Point => node.set("point", true),
            Shape::Ellipse => node.set("ellipse", true),
            Shape::Capsule => node.set("capsule", true),
            Shape::Polygon(points) => node.set("polygon", corners(points)),
            Shape::Polyline(points) => node.set("polyline", corners(points)),
            Shape::Text(content) => node.set("text", text(content)),
            Shape::Rectangle | Shape::Tile(_) | Shape::Sprite { .. } => &mut node,
        };
        kept::restore(&mut node, &object.foreign);
        node
    }
}

/// An instance can override what its template has, but cannot take anything away.
fn can_inherit(object: &Object, template: &Object) -> bool {
    let is_same_kind = std::mem::discriminant(&object.shape) == std::mem::discriminant(&template.shape);
    (is_same_kind || template.shape == Shape::Rectangle)
        && (template.name.is_empty() || !object.name.is_empty())
        && (template.class.is_empty() || !object.class.is_empty())
        && template.properties.keys().all(|name| object.properties.contains_key(name))
}

fn text(text: &Text) -> Node<'_> {
    let usual = Text::default();
    let mut node = Node::default().with("text", text.text.as_str());
    node.set_unless("pixelsize", text.size, usual.size).set_unless("wrap", text.wrap, usual.wrap);
    node.set_unless("color", color_text(text.color), color_text(usual.color));
    for (key, words, align) in
        [("halign", HORIZONTAL_ALIGNS, text.align[0]), ("valign", VERTICAL_ALIGNS, text.align[1])]
    {
        node.set_some(key, words.into_iter().find(|word| word.1 == align && align != Align::Start).map(|word| word.0));
    }
    kept::restore(&mut node, &text.foreign);
    node
}

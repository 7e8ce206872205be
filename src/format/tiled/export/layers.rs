use super::{Writer, word};
use crate::format::tiled::conventions::color_text;
use crate::format::tiled::kept::{self, Owner};
use crate::format::tiled::syntax::Node;
use crate::model::{BlendMode, Content, Layer, ObjectOrder, Shelf};

impl<'d> Writer<'d, '_, '_> {
    /// They are inside so many `groups`.
    pub(super) fn layers(&mut self, layers: &'d Shelf<Layer>, groups: usize) -> Vec<Node<'d>> {
        layers.iter().map(|layer| self.layer(layer, groups)).collect()
    }

    fn layer(&mut self, layer: &'d Layer, groups: usize) -> Node<'d> {
        let mut node = Node::default();
        node.set_some("id", self.numbers.of(layer.id)).set("name", layer.name.as_str());
        node.set_unless("class", layer.class.as_str(), "");
        self.properties(&mut node, Owner::Layer, &layer.properties);
        let mut offset = layer.offset;
        match &layer.content {
            Content::Tiles(content) => self.cells(node.set("type", "tilelayer"), &content.cells),
            Content::Objects(content) => {
                node.set("type", "objectgroup").set_some("color", content.color.map(color_text));
                node.set("draworder", if content.order == ObjectOrder::Manual { "index" } else { "topdown" });
                node.set("objects", self.placed_objects(&content.objects, groups));
            }
            Content::Image(content) => {
                offset = self.placement.in_picture(offset);
                self.image(node.set("type", "imagelayer"), content.image, content.transparent);
                node.set_unless("repeatx", content.repeat[0], false).set_unless("repeaty", content.repeat[1], false);
            }
            Content::Group(members) => _ = node.set("type", "group").set("layers", self.layers(members, groups + 1)),
            Content::Terrain(_) | Content::Paint(_) => {
                self.planner.lost(format!("the contents of layer {:?}, whose art is gone", layer.name));
                node.set("type", "group").set("layers", Vec::<Node>::new());
            }
        }
        node.set("visible", layer.visible).set_unless("locked", layer.locked, false).set("opacity", layer.opacity);
        node.set_some("tintcolor", layer.tint.map(color_text));
        if offset.x != 0.0 || offset.y != 0.0 {
            node.set("offsetx", offset.x).set("offsety", offset.y);
        }
        node.set_unless("parallaxx", layer.parallax.x, 1.0).set_unless("parallaxy", layer.parallax.y, 1.0);
        node.set_unless("mode", word(layer.blend), word(BlendMode::Normal));
        kept::restore(&mut node, &layer.foreign);
        node.fill("x", 0).fill("y", 0);
        node
    }
}

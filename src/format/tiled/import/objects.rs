use std::path::Path;

use super::gids::Gids;
use super::{Reader, Source, expect_kind, take_class, take_color, take_pair};

use crate::format::referred_path;
use crate::format::tiled::conventions::{HORIZONTAL_ALIGNS, Scope, TILE_BITS, VERTICAL_ALIGNS};
use crate::format::tiled::kept::{self, Owner};
use crate::format::tiled::syntax::{Fault, Node};
use crate::geom::{PixelPos, Size};
use crate::model::{Align, Id, Object, Shape, Text};

/// For the tiles of a template's tileset that is missing.
const STAND_IN_TILE: Size = Size::square(32);

impl Reader<'_> {
    /// An object in Tiled's own coordinates.
    pub(super) fn object(&mut self, source: Source, gids: &Gids, number: u32, mut node: Node) -> Result<Object, Fault> {
        let reference: Option<String> = node.take("template")?;
        let template = reference.as_ref().map(|it| self.template(source.file, it)).transpose()?.flatten();
        let is_missing = reference.is_some() && template.is_none();
        let mut object = template.unwrap_or_else(blank);
        let stated = || kept::INHERITED.into_iter().filter(|key| node.get(key).is_some()).collect();
        object.foreign.extend(is_missing.then(|| (kept::MISSING_TEMPLATE.into(), stated())));
        (object.id, object.number) = (source.scope.identity(number), Some(number));
        self.override_object(source, gids, &mut object, node)?;
        object.foreign.extend(reference.map(|reference| (kept::TEMPLATE.into(), reference.into())));
        Ok(object)
    }

    /// Gives `object` whatever the node states.
    fn override_object(
        &mut self,
        source: Source,
        gids: &Gids,
        object: &mut Object,
        mut node: Node,
    ) -> Result<(), Fault> {
        if let Some(name) = node.take("name")? {
            object.name = name;
        }
        if let Some(class) = take_class(&mut node)? {
            object.class = class;
        }
        if let Some(shape) = shape(&mut node, gids)? {
            object.shape = shape;
        }
        object.at = take_pair(&mut node, ["x", "y"], PixelPos::ZERO)?;
        object.size = take_pair(&mut node, ["width", "height"], object.size)?;
        object.rotation = node.take_or("rotation", object.rotation)?;
        object.visible = node.take_or("visible", object.visible)?;
        object.opacity = node.take_or("opacity", object.opacity)?.clamp(0.0, 1.0);
        object.properties.extend(self.properties(source, Owner::Object, &mut node)?);
        object.foreign.extend(kept::rest_of(node));
        if let Shape::Tile(tile) = object.shape
            && let Some(tileset) = self.intake.document.tilesets.get(tile.tileset)
        {
            let own = tileset.art(tile.id).map_or(tileset.tile_size, |art| art.picture.size).extent();
            let stated_or = |stated: f64, own: f64| if stated == 0.0 { own } else { stated };
            object.size = PixelPos::new(stated_or(object.size.x, own.x), stated_or(object.size.y, own.y));
        }
        Ok(())
    }

    /// The object in the template that `map` calls `reference`, unless that file is missing.
    pub fn template(&mut self, map: &Path, reference: &str) -> Result<Option<Object>, Fault> {
        let key = [referred_path(map, reference), referred_path(map, "")];
        if let Some(known) = self.templates.get(&key) {
            return Ok(known.clone());
        }
        // Its tileset's shapes may in turn name this template.
        self.templates.insert(key.clone(), None);
        let Some((file, bytes)) = self.intake.fetch(map, reference, "template") else { return Ok(None) };
        let source = Source { file: &file, map, scope: Scope::SHARED };
        let object = self.read(&file, bytes, |reader, root| reader.template_object(source, root))?;
        self.templates.insert(key, Some(object.clone()));
        Ok(Some(object))
    }

    pub(super) fn template_object(&mut self, source: Source, mut root: Node) -> Result<Object, Fault> {
        expect_kind(&mut root, "template")?;
        let mut node: Node = root.require("object")?;
        if node.get("template").is_some() {
            return Err(node.fault("a template cannot be made from a template; detach its object in Tiled"));
        }
        let mut gids = Gids::default();
        if let Some(mut entry) = root.take::<Node>("tileset")? {
            let (first, gid) = (entry.take_or("firstgid", 1)?, node.read::<u32>("gid")?.unwrap_or(0) & TILE_BITS);
            let tileset = self.tileset_entry(source, entry, STAND_IN_TILE, &|| (gid + 1).saturating_sub(first))?;
            if self.intake.document.tilesets.get(tileset.id).is_none() {
                self.intake.document.tilesets.push(tileset.clone());
            }
            gids.add(first, tileset);
        }
        node.remove("id");
        let mut object = blank();
        self.override_object(source, &gids, &mut object, node)?;
        Ok(object)
    }
}

fn blank() -> Object {
    Object::new(Id::default(), Shape::Rectangle, PixelPos::ZERO, PixelPos::ZERO)
}

fn shape(node: &mut Node, gids: &Gids) -> Result<Option<Shape>, Fault> {
    let mut found = None;
    for (key, shape) in [("point", Shape::Point), ("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule)] {
        if node.take_or_default(key)? {
            found = Some(shape);
        }
    }
    for (key, shape) in [("polygon", Shape::Polygon as fn(_) -> _), ("polyline", Shape::Polyline)] {
        if let Some(mut points) = node.take::<Vec<Node>>(key)? {
            let points = points.iter_mut().map(|point| take_pair(point, ["x", "y"], PixelPos::ZERO));
            found = Some(shape(points.collect::<Result<_, _>>()?));
        }
    }
    if let Some(node) = node.take("text")? {
        found = Some(Shape::Text(Box::new(text(node)?)));
    }
    if let Some(gid) = node.take::<u32>("gid")?.filter(|gid| gid & TILE_BITS != 0) {
        found = Some(Shape::Tile(gids.tile(gid).map_err(|cause| node.fault(cause))?));
    }
    Ok(found)
}

fn text(mut node: Node) -> Result<Text, Fault> {
    // An alignment that the model lacks stays among the kept fields.
    let mut align = |key: &str, words: [(&str, Align); 3]| {
        let found = words.into_iter().find(|(word, _)| node.text(key) == Some(word));
        found.inspect(|_| _ = node.remove(key)).map(|(_, align)| align).unwrap_or_default()
    };
    let (align, usual) = ([align("halign", HORIZONTAL_ALIGNS), align("valign", VERTICAL_ALIGNS)], Text::default());
    Ok(Text {
        text: node.take_or_default("text")?,
        size: node.take_or("pixelsize", usual.size)?,
        color: take_color(&mut node, "color")?.unwrap_or(usual.color),
        wrap: node.take_or_default("wrap")?,
        align,
        foreign: kept::rest_of(node),
    })
}

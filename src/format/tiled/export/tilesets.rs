use std::collections::BTreeMap;

use super::gids::Range;
use super::numbers::imported_number;
use super::{Writer, point, word};
use crate::format::tiled::conventions::{ATTACHED, TERRAIN_CORNERS, color_text};
use crate::format::tiled::kept::{self, Owner};
use crate::format::tiled::placement::Placement;
use crate::format::tiled::syntax::{Item, Node};
use crate::format::{relative_to, stand_in};
use crate::geom::{PixelPos, Size};
use crate::model::{Color, Id, TileData, TileId, Tileset, Value, WangKind, WangSet};

impl<'d> Writer<'d, '_, '_> {
    pub(super) fn tilesets(&mut self) -> Vec<Node<'d>> {
        let ranges = self.gids.ranges.clone();
        let entry = |range: Range<'d>| {
            let node = Node::default().with("firstgid", range.first);
            match self.file_of(&range) {
                Some(source) => node.with("source", source),
                None => self.tileset(node, range.tileset),
            }
        };
        ranges.into_iter().map(entry).collect()
    }

    /// The tileset's own file, where the map can go on using it.
    fn file_of(&mut self, Range { tileset, source, .. }: &Range) -> Option<String> {
        if let Some(missing) = stand_in::missing_file(tileset) {
            self.planner.remark(format!("the tileset {missing:?} is missing, so it is named but not written"));
            return Some(missing.to_owned());
        }
        let source = source.as_ref().filter(|_| self.is_at_home)?;
        let count = || tileset.sheet.map_or(0, |sheet| sheet.columns * sheet.rows);
        let found = self.reader.tileset_file(self.path, source, &count).ok().flatten();
        let is_same = found.is_some_and(|found| Tileset { id: tileset.id, ..Tileset::clone(&found) } == **tileset);
        if !is_same {
            self.planner
                .remark(format!("the tileset {:?} differs from {source}, so it goes inside the map", tileset.name));
        }
        is_same.then(|| source.clone())
    }

    fn tileset(&mut self, mut node: Node<'d>, tileset: &'d Tileset) -> Node<'d> {
        node.set("name", tileset.name.as_str()).set_unless("class", tileset.class.as_str(), "");
        node.set("tilewidth", tileset.tile_size.width).set("tileheight", tileset.tile_size.height);
        match tileset.sheet {
            Some(sheet) => {
                node.set("spacing", sheet.spacing).set("margin", sheet.margin);
                if !stand_in::has_unknown_columns(tileset) {
                    node.set("tilecount", sheet.columns * sheet.rows).set("columns", sheet.columns);
                }
            }
            None => _ = node.set("tilecount", tileset.tile_ids().len() as u32),
        }
        node.set_some("tilerendersize", tileset.fit_to_cell.then_some("grid"));
        node.set_some("fillmode", tileset.keep_aspect.then_some("preserve-aspect-fit"));
        let offset = tileset.offset.round();
        node.set_some("tileoffset", (offset != PixelPos::ZERO).then(|| point(offset.x, offset.y)));
        kept::restore(&mut node, &tileset.foreign);
        node.fill("spacing", 0).fill("margin", 0);
        self.properties(&mut node, Owner::Tileset, &tileset.properties);
        match tileset.sheet {
            Some(sheet) => self.image(&mut node, Some(sheet.image), sheet.transparent),
            None => _ = node.fill("columns", 0),
        }

        let old_set = tileset.wang_sets.first().filter(|set| is_terrain_types(set));
        node.set_some("terrains", old_set.map(|set| self.wang_colors(tileset, set, true)));
        self.tiles(&mut node, tileset, old_set);
        let sets = tileset.wang_sets.iter().skip(old_set.iter().len());
        node.set_list("wangsets", sets.map(|set| self.wang_set(tileset, set)).collect());
        node
    }

    fn tiles(&mut self, node: &mut Node<'d>, tileset: &'d Tileset, old_set: Option<&WangSet>) {
        let mut tiles = BTreeMap::<u32, Node>::new();
        for (&id, data) in tileset.tiles.iter().filter(|(id, _)| is_numbered(tileset, **id)) {
            tiles.insert(tileset.number_of(id), self.tile(tileset, data));
        }
        for (&id, marks) in old_set.iter().flat_map(|set| &set.tiles).filter(|(id, _)| is_numbered(tileset, **id)) {
            let corners = TERRAIN_CORNERS.map(|at| i32::from(marks[at]) - 1);
            tiles.entry(tileset.number_of(id)).or_default().set("terrain", corners.to_vec());
        }
        if !self.is_old_json() {
            tiles.iter_mut().for_each(|(&number, tile)| tile.fields.insert(0, ("id".into(), number.into())));
            node.set_list("tiles", tiles.into_values().collect());
            return;
        }
        let mut spread = |key, part: &dyn Fn(&mut Node<'d>) -> Option<Item<'d>>| {
            let parts = tiles.iter_mut().filter_map(|(number, tile)| Some((number.to_string().into(), part(tile)?)));
            node.set_unless(key, Node { address: 0, fields: parts.collect() }, Node::default());
        };
        spread("tileproperties", &|tile| tile.remove("properties"));
        spread("tilepropertytypes", &|tile| tile.remove("propertytypes"));
        spread("tiles", &|tile| (!tile.fields.is_empty()).then(|| std::mem::take(tile).into()));
    }

    fn tile(&mut self, tileset: &Tileset, data: &'d TileData) -> Node<'d> {
        let mut node = Node::default();
        node.set_unless("type", data.class.as_str(), "").set_unless("probability", data.probability, 1.0);
        self.properties(&mut node, Owner::Other, &data.properties);
        if let Some(picture) = data.picture {
            self.image(&mut node, Some(picture.image), None);
            let whole = self.document.images.get(picture.image).map(|image| image.size);
            if picture.corner != [0, 0] || whole.is_some_and(|whole| ![picture.size, Size::default()].contains(&whole))
            {
                node.set("x", picture.corner[0]).set("y", picture.corner[1]);
                node.set("width", picture.size.width).set("height", picture.size.height);
            }
        }
        node.set_some("objectgroup", self.tile_objects(data));
        let frames = data.animation.iter().map(|frame| {
            Node::default().with("tileid", tileset.number_of(frame.tile)).with("duration", frame.milliseconds)
        });
        node.set_list("animation", frames.collect());
        kept::restore(&mut node, &data.foreign);
        node
    }

    /// Tiled has one list for a tile's shapes and its attached objects, so a property tells them apart.
    fn tile_objects(&mut self, data: &'d TileData) -> Option<Node<'d>> {
        let mut group = match kept::field(&data.foreign, "objectgroup").map(Item::from) {
            Some(Item::Node(group)) => group,
            _ if data.collision.is_empty() && data.objects.is_empty() => return None,
            _ => Node::default(),
        };
        group.fill("type", "objectgroup").fill("draworder", "index").fill("name", "");
        group.fill("opacity", 1).fill("visible", true).fill("x", 0).fill("y", 0);
        let attached = data.objects.iter().cloned().map(|mut object| {
            object.properties.insert(ATTACHED.into(), Value::Switch(true));
            object
        });
        let objects: Vec<_> = data.collision.iter().cloned().chain(attached).collect();
        let mut last = objects.iter().filter_map(imported_number).max().unwrap_or(0);
        let nodes = objects.iter().map(|object| {
            let number = imported_number(object).unwrap_or_else(|| {
                last = last.saturating_add(1);
                last
            });
            self.object(object, number, Placement::within_tile(), |node| node.into_owned())
        });
        Some(group.with("objects", nodes.collect::<Vec<_>>()))
    }

    fn wang_set(&mut self, tileset: &Tileset, set: &'d WangSet) -> Node<'d> {
        let mut node = Node::default().with("name", set.name.as_str()).with("type", word(set.kind));
        node.set("tile", icon(tileset, set.icon)).set("colors", self.wang_colors(tileset, set, false));
        let tiles = set.tiles.iter().filter(|(id, _)| is_numbered(tileset, **id)).map(|(&id, marks)| {
            Node::default().with("tileid", tileset.number_of(id)).with("wangid", marks.map(u32::from).to_vec())
        });
        node.set("wangtiles", tiles.collect::<Vec<_>>());
        self.properties(&mut node, Owner::Other, &set.properties);
        kept::restore(&mut node, &set.foreign);
        node
    }

    fn wang_colors(&mut self, tileset: &Tileset, set: &'d WangSet, as_terrain_types: bool) -> Vec<Node<'d>> {
        let nodes = set.colors.iter().map(|color| {
            let mut node = Node::default().with("name", color.name.as_str());
            node.set_some("color", (!as_terrain_types).then(|| color_text(color.color)));
            node.set("tile", icon(tileset, color.icon));
            node.set_some("probability", (!as_terrain_types).then_some(color.probability));
            self.properties(&mut node, Owner::Other, &color.properties);
            kept::restore(&mut node, &color.foreign);
            node
        });
        nodes.collect()
    }

    /// Names the picture of a tileset, a tile or an image layer, and sees that its file is there.
    pub(super) fn image(&mut self, node: &mut Node, image: Option<Id>, transparent: Option<Color>) {
        let Some(image) = image.and_then(|id| self.document.images.get(id)) else {
            node.set("image", "");
            return;
        };
        let was_used = self.is_at_home && self.origin.images.contains(&image.name);
        let reused = was_used.then(|| self.planner.unchanged_source(image)).flatten();
        let path = reused.unwrap_or_else(|| self.planner.image_beside(self.path, image));
        node.set("image", relative_to(self.path, &path)).set_some("transparentcolor", transparent.map(color_text));
        node.set_unless("imagewidth", image.size.width, 0).set_unless("imageheight", image.size.height, 0);
    }
}

/// False for a tile in a column that its sheet has lost.
fn is_numbered(tileset: &Tileset, tile: TileId) -> bool {
    tileset.tile_numbered(tileset.number_of(tile)) == Some(tile)
}

/// Whether the set came as terrain types, and still has nothing that they cannot say.
fn is_terrain_types(set: &WangSet) -> bool {
    set.foreign.contains_key(kept::TERRAIN_TYPES)
        && set.kind == WangKind::Corner
        && set.colors.iter().all(|color| color.probability == 1.0)
}

fn icon(tileset: &Tileset, tile: Option<TileId>) -> i64 {
    tile.map_or(-1, |tile| tileset.number_of(tile).into())
}

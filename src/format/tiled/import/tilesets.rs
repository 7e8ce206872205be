use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::gids::Gids;
use super::layers::Numbering;
use super::packing::decode_base64;
use super::properties::as_seen_from_map;
use super::{Reader, Source, expect_kind, take_class, take_color, take_pair};
use crate::art;
use crate::format::intake::level_name;
use crate::format::tiled::conventions::{ATTACHED, Scope};
use crate::format::tiled::kept::{self, Owner};
use crate::format::tiled::syntax::{Fault, Item, Node};
use crate::format::{referred_path, stand_in};

use crate::geom::{PixelPos, Size};
use crate::model::{Frame, Id, Image, Sheet, TileData, TileId, TilePicture, Tileset, Value};

/// How many tiles the map leaves room for. Asked only of a tileset whose size is not known.
type Room<'r> = &'r dyn Fn() -> u32;

impl Reader<'_> {
    /// A tileset as a map or a template lists it: whole, or by its file.
    pub(super) fn tileset_entry(
        &mut self,
        source: Source,
        mut node: Node,
        cell: Size,
        room: Room,
    ) -> Result<Arc<Tileset>, Fault> {
        let Some(reference) = node.take::<String>("source")? else {
            return self.tileset(Source { scope: Scope::SHARED, ..source }, node, room);
        };
        let reference = as_seen_from_map(source, reference);
        if let Some(tileset) = self.tileset_file(source.map, &reference, room)? {
            return Ok(tileset);
        }
        let path = referred_path(source.map, &reference);
        let (id, name) = (Id::hashed("missing tileset").derive(&reference), level_name(&path));
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let image = Image::missing(id.derive("image"), file_name, Size::default(), path);
        let mut tileset = Tileset::new(id, name, cell, None);
        stand_in::cut(&mut tileset, image.id, room());
        stand_in::mark_missing_file(&mut tileset, reference);
        self.intake.document.add_image(image);
        Ok(Arc::new(tileset))
    }

    /// The tileset in the file that `map` calls `reference`, unless that file is missing.
    pub fn tileset_file(&mut self, map: &Path, reference: &str, room: Room) -> Result<Option<Arc<Tileset>>, Fault> {
        let key = [referred_path(map, reference), referred_path(map, "")];
        if let Some(known) = self.tilesets.get(&key) {
            return Ok(known.clone());
        }
        self.tilesets.insert(key.clone(), None);
        let Some((file, bytes)) = self.intake.fetch(map, reference, "tileset") else { return Ok(None) };
        let source = Source { file: &file, map, scope: Scope::SHARED };
        let tileset = self.read(&file, bytes, |reader, root| reader.tileset(source, root, room))?;
        self.tilesets.insert(key, Some(tileset.clone()));
        Ok(Some(tileset))
    }

    pub(super) fn tileset(&mut self, source: Source, mut node: Node, room: Room) -> Result<Arc<Tileset>, Fault> {
        expect_kind(&mut node, "tileset")?;
        if node.get("tilewidth").or(node.get("tiles")).or(node.get("name")).is_none() {
            return Err(node.fault("not a tileset: it has no name, no tilewidth and no tiles"));
        }
        let name: String = node.take_or_default("name")?;
        let is_sheet = node.text("image").is_some_and(|path| !path.is_empty());
        let mut side = |key| match node.take_or_default::<i32>(key)? {
            side if side < i32::from(is_sheet) => {
                Err(node.fault(format!("tileset {name:?}: {key} is {side}; it must be at least 1")))
            }
            side => Ok(side.unsigned_abs()),
        };
        let tile_size = Size::new(side("tilewidth")?, side("tileheight")?);
        let mut tileset = Tileset::new(Id::default(), name, tile_size, None);
        if let Some(image) = self.image(source, &mut node)? {
            cut_sheet(&mut tileset, &image, &mut node, room)?;
        }
        tileset.validate().map_err(|invalid| node.fault(invalid))?;
        tileset.class = node.take_or_default("class")?;
        tileset.offset = take_pair(&mut node.take_or_default("tileoffset")?, ["x", "y"], PixelPos::ZERO)?;
        tileset.fit_to_cell = node.take::<String>("tilerendersize")?.is_some_and(|size| size == "grid");
        tileset.keep_aspect = node.take::<String>("fillmode")?.is_some_and(|mode| mode == "preserve-aspect-fit");
        tileset.properties = self.properties(source, Owner::Tileset, &mut node)?;

        let mut tiles = tile_nodes(&mut node)?;
        tileset.wang_sets = self.wang_sets(source, &tileset, &mut node, &mut tiles)?;
        for (number, tile) in tiles {
            let (id, data) = (tile_id(&tileset, number, &tile)?, self.tile(source, &tileset, tile)?);
            tileset.tiles.extend((data != TileData::default()).then(|| (id, Arc::new(data))));
        }
        for key in ["version", "tiledversion", "firstgid", "tilecount", "editorsettings"] {
            node.remove(key);
        }
        node.fields.retain(|(key, item)| !matches!(key.as_ref(), "margin" | "spacing") || *item != Item::Whole(0));
        tileset.foreign.extend(kept::rest_of(node));
        // From its contents, so that maps which have the same tileset share it.
        tileset.id = Id::hashed(serde_json::to_vec(&tileset).unwrap_or_default());
        Ok(Arc::new(tileset))
    }

    fn tile(&mut self, source: Source, tileset: &Tileset, mut node: Node) -> Result<TileData, Fault> {
        let mut data = TileData {
            class: take_class(&mut node)?.unwrap_or_default(),
            probability: node.take_or("probability", 1.0)?,
            properties: self.properties(source, Owner::Other, &mut node)?,
            ..TileData::default()
        };
        if let Some(image) = self.image(source, &mut node)? {
            let whole = if image.size == Size::default() { tileset.tile_size } else { image.size };
            let corner = [node.take_or_default("x")?, node.take_or_default("y")?];
            let size = Size::new(node.take_or("width", whole.width)?, node.take_or("height", whole.height)?);
            data.picture = Some(TilePicture { image: image.id, corner, size });
        }
        for mut frame in node.nodes("animation")? {
            let tile = tile_id(tileset, frame.require("tileid")?, &frame)?;
            data.animation.push(Frame { tile, milliseconds: frame.take_or_default("duration")? });
        }
        if let Some(mut group) = node.take::<Node>("objectgroup")? {
            let mut numbers = Numbering::after(group.children("objects"));
            for mut shape in group.nodes("objects")? {
                let number = numbers.take(&mut shape)?;
                let mut object = self.object(source, &Gids::default(), number, shape)?;
                if object.properties.get(ATTACHED) == Some(&Value::Switch(true)) {
                    object.properties.shift_remove(ATTACHED);
                    data.objects.push(object);
                } else {
                    data.collision.push(object);
                }
            }
            group.fill("draworder", "topdown");
            node.set("objectgroup", group);
        }
        Ok(TileData { foreign: kept::rest_of(node), ..data })
    }

    /// Takes in the picture of a tileset, a tile or an image layer, if it has one.
    pub(super) fn image(&mut self, source: Source, node: &mut Node) -> Result<Option<Arc<Image>>, Fault> {
        let mut side = |key| Ok::<_, Fault>(node.take_or_default::<i32>(key)?.max(0).unsigned_abs());
        let stated = Size::new(side("imagewidth")?, side("imageheight")?);
        let Some(reference) = node.take::<String>("image")?.filter(|path| !path.is_empty()) else { return Ok(None) };
        let Some((_, base64)) = reference.strip_prefix("data:").and_then(|uri| uri.split_once(',')) else {
            return Ok(Some(self.intake.image(source.file, &reference, stated)?));
        };
        let bytes = decode_base64(base64).map_err(|cause| node.fault(cause))?;
        let image = Arc::new(art::load_image("embedded", bytes).map_err(|cause| node.fault(cause))?);
        self.intake.document.add_image(image.clone());
        Ok(Some(image))
    }
}

pub fn tile_id(tileset: &Tileset, number: u32, node: &Node) -> Result<TileId, Fault> {
    let name = &tileset.name;
    tileset.tile_numbered(number).ok_or_else(|| node.fault(format!("tile {number} is far outside tileset {name:?}")))
}

/// Like Tiled, believes the picture over what the file says of it.
fn cut_sheet(tileset: &mut Tileset, image: &Image, node: &mut Node, room: Room) -> Result<(), Fault> {
    let (margin, spacing) = (node.take_or_default("margin")?, node.take_or_default("spacing")?);
    let (columns, count): (u32, u32) = (node.take_or_default("columns")?, node.take_or_default("tilecount")?);
    let mut sheet = Sheet::cut(image.id, image.size, tileset.tile_size, margin, spacing);
    if image.data.is_none() && columns > 0 && count > 0 {
        (sheet.columns, sheet.rows) = (columns, count.div_ceil(columns));
    } else if image.data.is_none() && sheet.columns == 0 {
        stand_in::cut(tileset, image.id, if count > 0 { count } else { room() });
        sheet = Sheet { margin, spacing, ..tileset.sheet.unwrap_or(sheet) };
    }
    tileset.sheet = Some(Sheet { transparent: take_color(node, "transparentcolor")?, ..sheet });
    Ok(())
}

/// Each tile's node, by its number. Before Tiled 1.2, JSON spread them over three objects keyed by number.
fn tile_nodes<'a>(tileset: &mut Node<'a>) -> Result<BTreeMap<u32, Node<'a>>, Fault> {
    let mut tiles = BTreeMap::<u32, Node>::new();
    for (key, field) in
        [("tiles", None), ("tileproperties", Some("properties")), ("tilepropertytypes", Some("propertytypes"))]
    {
        match tileset.remove(key) {
            Some(Item::Node(by_number)) => {
                for (number, item) in by_number.fields {
                    let tile = tiles.entry(tileset.convert("a tile's id", Item::Text(number))?).or_default();
                    match field {
                        Some(field) => _ = tile.set(field, item),
                        None => *tile = tileset.convert(key, item)?,
                    }
                }
            }
            Some(list) => {
                for mut tile in tileset.convert::<Vec<Node>>(key, list)? {
                    tiles.insert(tile.require("id")?, tile);
                }
            }
            None => {}
        }
    }
    Ok(tiles)
}

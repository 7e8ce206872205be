use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::Script;
use super::names::Names;
use super::paint::{self, BrushStroke};
use super::plain::fields_from;
use super::{library, terrain, tiles, walking};
use crate::edit::{
    AssetEdit, CellContent, CellEdit, CellLayer, Edit, EditError, Ink, LayerChange, LayerEdit, LevelEdit, Margins,
    ObjectEdit, ScreenEdit, SheetCut, Skipped, SwapEdit, TerrainEdit, TerrainKind,
};
use crate::format::open_image;
use crate::geom::{CellPos, CellRect, CellSet, PixelPos, Size};
use crate::model::{
    Collision, Color, Content, Detail, Flip, Id, Image, Layer, Level, Object, PaletteSwap, ScreenPos, Shape, Tile,
    Tileset,
};

#[derive(Debug, Deserialize)]
#[serde(tag = "do", deny_unknown_fields)]
pub enum Command {
    #[serde(rename = "asset.add")]
    AssetAdd(NewAsset),
    #[serde(rename = "asset.reload")]
    AssetReload { name: String, file: String },
    #[serde(rename = "asset.set")]
    AssetSet(library::AssetSettings),
    #[serde(rename = "asset.remove")]
    AssetRemove { name: String },
    #[serde(rename = "tile.set")]
    TileSet(tiles::TileSettings),
    #[serde(rename = "layer.add")]
    LayerAdd(NewLayer),
    #[serde(rename = "layer.set")]
    LayerSet(LayerSettings),
    #[serde(rename = "layer.remove")]
    LayerRemove { layer: String },
    #[serde(rename = "layer.bake")]
    LayerBake { layer: String },
    #[serde(rename = "terrain.set")]
    TerrainSet(terrain::TerrainSettings),
    #[serde(rename = "water.set")]
    WaterSet(terrain::WaterSettings),
    #[serde(rename = "cells.paint")]
    CellsPaint(Painting),
    #[serde(rename = "cells.fill")]
    CellsFill(Painting),
    #[serde(rename = "cells.erase")]
    CellsErase { layer: String, cells: Vec<CellPos> },
    #[serde(rename = "brush.stroke")]
    BrushStroke(BrushStroke),
    #[serde(rename = "object.add")]
    ObjectAdd(NewObject),
    #[serde(rename = "object.remove")]
    ObjectRemove { name: String },
    #[serde(rename = "level.add")]
    LevelAdd { name: String, size: Option<[i32; 2]> },
    #[serde(rename = "level.set")]
    LevelSet(walking::LevelSettings),
    #[serde(rename = "level.resize")]
    LevelResize(Margins),
    #[serde(rename = "screens.divide")]
    ScreensDivide { size: Option<[i32; 2]> },
    #[serde(rename = "screens.swap")]
    ScreensSwap { screens: [ScreenPos; 2] },
    #[serde(rename = "screens.copy")]
    ScreensCopy { from: ScreenPos, to: ScreenPos },
    /// Anything that the window can do, by identities and in stored coordinates.
    #[serde(rename = "edit")]
    Edit { edit: Box<Json> },
    #[serde(rename = "undo")]
    Undo {},
    #[serde(rename = "redo")]
    Redo {},
}

impl Command {
    pub(super) fn run(self, script: &mut Script, names: &Names) -> Result<Skipped, EditError> {
        let (id, level) = (script.last_id, names.level);
        let stepped = |moved: bool, what| moved.then(Skipped::default).ok_or_else(|| EditError::refused(what));
        let edit: Edit = match self {
            Self::AssetAdd(asset) => asset.edit(script, names)?,
            Self::AssetReload { name, file } => library::reload(script, names, &name, &file)?,
            Self::AssetSet(settings) => settings.edit(names)?,
            Self::AssetRemove { name } => library::remove(names, &name)?,
            Self::TileSet(settings) => settings.edit(script, names)?,
            Self::LayerAdd(layer) => layer.edit(script, names)?,
            Self::LayerSet(settings) => settings.edit(names)?,
            Self::LayerRemove { layer } => LayerEdit::Remove { layer: names.layer(&layer)?.id }.into(),
            Self::LayerBake { layer } => TerrainEdit::Bake { layer: names.layer(&layer)?.id }.into(),
            Self::TerrainSet(settings) => settings.edit(names)?,
            Self::WaterSet(settings) => settings.edit(script, names)?,
            Self::CellsPaint(painting) => painting.edit(names, false)?,
            Self::CellsFill(painting) => painting.edit(names, true)?,
            Self::CellsErase { layer, cells } => {
                let layer = names.layer(&layer)?;
                let cells = cells.into_iter().map(|cell| names.cell(layer, cell)).collect();
                CellEdit::Paint { layer: layer.id, cells, ink: Ink::Erase }.into()
            }
            Self::BrushStroke(stroke) => stroke.edit(names)?,
            Self::ObjectAdd(object) => object.edit(script, names)?,
            Self::ObjectRemove { name } => ObjectEdit::Remove { objects: vec![names.object(&name)?.id] }.into(),
            Self::LevelAdd { name, size } => {
                let like_this_one = level.bounds.map(|bounds| [bounds.width(), bounds.height()]);
                let bounds = size.or(like_this_one).map(|[width, height]| CellRect::from_size(width, height));
                LevelEdit::Add { level: Level::new(id, name, level.grid, bounds).into() }.into()
            }
            Self::LevelSet(settings) => settings.edit(names),
            Self::LevelResize(by) => LevelEdit::Resize { level: level.id, by }.into(),
            Self::ScreensDivide { size } => ScreenEdit::Divide { level: level.id, size }.into(),
            Self::ScreensSwap { screens } => ScreenEdit::Swap { level: level.id, screens }.into(),
            Self::ScreensCopy { from, to } => ScreenEdit::Copy { level: level.id, from, to, seed: id }.into(),
            Self::Edit { edit } => super::parse(*edit)?,
            Self::Undo {} => return stepped(script.history.undo(), "there is nothing to undo"),
            Self::Redo {} => return stepped(script.history.redo(), "there is nothing to redo"),
        };
        script.history.apply("Script", edit)
    }
}

impl Script<'_> {
    /// The picture in a file named relative to the script.
    pub(super) fn image(&self, file: &str) -> Result<Arc<Image>, EditError> {
        let path = self.path.parent().unwrap_or(Path::new("")).join(file);
        open_image(&path, self.files).map(Arc::new).map_err(|error| EditError::refused(error.to_string()))
    }
}

/// One number for a square, or a width and a height.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "a size in pixels, such as 16 or [16, 32]")]
pub enum TileSize {
    Square(u32),
    Sides(Size),
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum NewAsset {
    Tileset {
        name: String,
        file: String,
        tile: Option<TileSize>,
        #[serde(default)]
        margin: u32,
        #[serde(default)]
        spacing: u32,
        transparent: Option<Color>,
    },
    PaletteSwap {
        name: String,
        of: String,
        colors: Vec<[Color; 2]>,
    },
    Texture {
        name: String,
        file: String,
    },
    Sprite {
        name: String,
        file: String,
    },
}

impl NewAsset {
    fn edit(self, script: &Script, names: &Names) -> Result<Edit, EditError> {
        match self {
            Self::Sprite { name, file } => library::add_sprite(script, names, name, &file),
            Self::PaletteSwap { name, of, colors } => {
                refuse_taken("tileset", &name, names.document.tilesets.named(&name).is_some())?;
                let swap = PaletteSwap { original: names.tileset(&of)?.id, colors };
                Ok(SwapEdit::Put { tileset: script.last_id, name, swap }.into())
            }
            Self::Texture { name, file } => paint::add_texture(script, names, name, &file),
            Self::Tileset { name, file, tile, margin, spacing, transparent } => {
                refuse_taken("tileset", &name, names.document.tilesets.named(&name).is_some())?;
                let tile_size = match tile {
                    Some(TileSize::Square(side)) => Size::square(side),
                    Some(TileSize::Sides(size)) => size,
                    None => names.level.grid.cell,
                };
                let (cut, image) = (SheetCut { tile_size, margin, spacing, transparent }, script.image(&file)?);
                let tileset = cut.apply(Tileset::new(script.last_id, name, tile_size, None), &image)?.into();
                Ok(AssetEdit::PutTileset { tileset, images: vec![image] }.into())
            }
        }
    }
}

/// A second thing of one name would leave the script unable to name either.
pub(super) fn refuse_taken(kind: &str, name: &str, taken: bool) -> Result<(), EditError> {
    if taken { Err(EditError::refused(format!("there is a {kind} named {name:?} already"))) } else { Ok(()) }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LayerKind {
    Tiles,
    Terrain,
    Water,
    Paint,
    Objects,
    Group,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewLayer {
    kind: LayerKind,
    name: String,
    solid: Option<bool>,
    base: Option<String>,
    detail: Option<Detail>,
}

fn collision(solid: bool) -> Collision {
    if solid { Collision::Solid } else { Collision::None }
}

impl NewLayer {
    fn edit(self, script: &Script, names: &Names) -> Result<Edit, EditError> {
        crate::edit::error::check_distinct("layer", [&self.name])?;
        refuse_taken("layer", &self.name, names.level.layer_named(&self.name).is_some())?;
        if !matches!(self.kind, LayerKind::Paint) && (self.base.is_some() || self.detail.is_some()) {
            return Err(EditError::refused(r#"only a paint layer has a "base" and a "detail""#));
        }
        let mut edits = Vec::new();
        let content = match self.kind {
            LayerKind::Paint => paint::new_layer(names, self.base.as_deref(), self.detail, &mut edits)?,
            LayerKind::Tiles => Content::Tiles(Default::default()),
            LayerKind::Terrain => return Ok(self.terrain(script.last_id, names, TerrainKind::Land)),
            LayerKind::Water => return Ok(self.terrain(script.last_id, names, TerrainKind::Water)),
            LayerKind::Objects => Content::Objects(Default::default()),
            LayerKind::Group => Content::Group(Default::default()),
        };
        let mut layer = Layer::new(script.last_id, self.name, content);
        layer.collision = self.solid.map_or(layer.collision, collision);
        edits.push(LayerEdit::add_on_top(names.level.id, layer).into());
        Ok(Edit::All(edits))
    }

    fn terrain(self, layer: Id, names: &Names, kind: TerrainKind) -> Edit {
        let add = TerrainEdit::AddLayer { level: names.level.id, layer, name: self.name, kind };
        let change = LayerChange::Collision(collision(self.solid == Some(true)));
        Edit::All(vec![add.into(), LayerEdit::Change { layer, change }.into()])
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayerSettings {
    layer: String,
    name: Option<String>,
    visible: Option<bool>,
    locked: Option<bool>,
    opacity: Option<f64>,
    solid: Option<bool>,
    continues_past_edge: Option<bool>,
}

impl LayerSettings {
    fn edit(self, names: &Names) -> Result<Edit, EditError> {
        let layer = names.layer(&self.layer)?.id;
        let changes = [
            self.name.map(LayerChange::Name),
            self.visible.map(LayerChange::Visible),
            self.locked.map(LayerChange::Locked),
            self.opacity.map(LayerChange::Opacity),
            self.solid.map(collision).map(LayerChange::Collision),
        ];
        let edge =
            self.continues_past_edge.map(|continues| Edit::from(TerrainEdit::ContinuePastEdge { layer, continues }));
        Ok(changes.into_iter().flatten().map(|change| LayerEdit::Change { layer, change }.into()).chain(edge).collect())
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Painting {
    layer: String,
    cells: Option<Vec<CellPos>>,
    at: Option<CellPos>,
    tileset: Option<String>,
    tile: Option<u32>,
    #[serde(default)]
    flip: Flip,
    value: Option<u8>,
    terrain: Option<String>,
}

impl Painting {
    fn edit(self, names: &Names, is_fill: bool) -> Result<Edit, EditError> {
        let layer = names.layer(&self.layer)?;
        let ink = match (self.tileset, self.tile, self.value, self.terrain) {
            (Some(set), Some(tile), None, None) => {
                Ink::solid(CellContent::Tile(Tile { flip: self.flip, ..names.tile(&set, tile)? }))
            }
            (Some(set), None, None, Some(terrain)) => terrain::brush(names, &set, &terrain)?,
            (None, None, Some(value), None) => Ink::solid(CellContent::Value(value)),
            _ => return Err(EditError::refused(r#"give "tileset" and "tile", "tileset" and "terrain", or "value""#)),
        };
        let cells: CellSet = match (self.cells, self.at.map(|at| names.cell(layer, at))) {
            (Some(cells), None) if !is_fill => cells.into_iter().map(|cell| names.cell(layer, cell)).collect(),
            (None, Some(start)) if is_fill => {
                let mut region = CellLayer::find(names.document, layer.id)?.region(start);
                region.insert(start); // so that a start outside the level is reported
                region
            }
            _ => return Err(EditError::refused(r#"cells.paint takes "cells", and cells.fill takes "at""#)),
        };
        Ok(CellEdit::Paint { layer: layer.id, cells, ink }.into())
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewObject {
    layer: String,
    #[serde(default)]
    name: String,
    #[serde(rename = "type", default)]
    class: String,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
    #[serde(default)]
    rotation: f64,
    /// With no shape, it is a rectangle if it has a size and a point if not.
    shape: Option<Shape>,
    sprite: Option<String>,
    tileset: Option<String>,
    tile: Option<u32>,
    #[serde(default)]
    properties: Map<String, Json>,
}

impl NewObject {
    fn edit(self, script: &Script, names: &Names) -> Result<Edit, EditError> {
        let is_sized = self.width.or(self.height).is_some_and(|side| side != 0.0);
        let (shape, natural_size) = match (self.shape, self.tileset, self.tile) {
            (None, None, None) if let Some(name) = &self.sprite => {
                let sprite = library::sprite(names, name)?;
                (Shape::Sprite { sprite: sprite.id, mirrored: false }, sprite.size)
            }
            _ if self.sprite.is_some() => {
                return Err(EditError::refused(r#"give "sprite" with no "shape" and no tile"#));
            }
            (None, Some(set), Some(tile)) => {
                let tile = names.tile(&set, tile)?;
                (Shape::Tile(tile), names.tileset(&set)?.art(tile.id).map(|art| art.picture.size).unwrap_or_default())
            }
            (shape, None, None) => {
                (shape.unwrap_or(if is_sized { Shape::Rectangle } else { Shape::Point }), Size::default())
            }
            _ => return Err(EditError::refused(r#"give "tileset" and "tile" together, and then no "shape""#)),
        };
        let natural_size = natural_size.extent();
        let size = PixelPos::new(self.width.unwrap_or(natural_size.x), self.height.unwrap_or(natural_size.y));
        let mut object = Object::standing(script.last_id, shape, names.pixel(PixelPos::new(self.x, self.y)), size);
        if self.sprite.is_some() {
            (object.at, object.anchor) = (object.top_left() + size.scaled(Object::FEET), Object::FEET);
        }
        (object.name, object.class, object.rotation) = (self.name, self.class, self.rotation);
        object.properties = fields_from(self.properties, &object, names)?;
        Ok(ObjectEdit::Add { layer: names.layer(&self.layer)?.id, objects: vec![object.into()] }.into())
    }
}

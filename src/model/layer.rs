use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::id::identified;
use super::{
    Color, Foreign, Id, ObjectList, PaintLayer, Properties, Shelf, TerrainLayer, Tile, TileCells, is_default, is_one,
    is_yes, one, yes,
};
use crate::geom::{CellPos, CellRect, Grid, PixelPos, Size};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Layer {
    pub id: Id,
    pub name: String,
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub class: String,
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub visible: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub opacity: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub collision: Collision,
    /// Import chose `collision`, so an export leaves it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collision_guessed: bool,
    /// Where its cells are not the level's size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cell_size: Option<Size>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: PixelPos,
    /// How fast it scrolls with the camera.
    #[serde(default = "no_parallax", skip_serializing_if = "has_no_parallax")]
    pub parallax: PixelPos,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blend: BlendMode,
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    /// Its id in the file that it came from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: Option<u32>,
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
    pub content: Content,
}

identified!(Layer);

const fn no_parallax() -> PixelPos {
    PixelPos::new(1.0, 1.0)
}

fn has_no_parallax(parallax: &PixelPos) -> bool {
    *parallax == no_parallax()
}

/// How a layer blocks the player, whether it is shown or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Collision {
    #[default]
    None,
    /// By its tiles' collision shapes.
    Shapes,
    /// By whole cells, except where a tile has a shape of its own. On an object layer, by its objects.
    Solid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BlendMode {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Content {
    Tiles(TileLayer),
    /// Terrain or water.
    Terrain(TerrainLayer),
    Paint(PaintLayer),
    Objects(ObjectLayer),
    Image(ImageLayer),
    /// Layers from the bottom up.
    Group(Shelf<Layer>),
}

impl Content {
    /// For labels.
    pub fn kind_name(&self) -> &'static str {
        match self {
            Self::Tiles(_) => "tiles",
            Self::Terrain(_) => "terrain",
            Self::Paint(_) => "paint",
            Self::Objects(_) => "objects",
            Self::Image(_) => "image",
            Self::Group(_) => "group",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TileLayer {
    #[serde(rename = "rows")]
    pub cells: TileCells,
    /// Drawn in order, after the cells.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loose: Arc<Vec<LooseTile>>,
}

/// A tile off the grid, or stacked on another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LooseTile {
    /// Its top left.
    pub at: PixelPos,
    pub tile: Tile,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub opacity: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ObjectLayer {
    #[serde(default)]
    pub order: ObjectOrder,
    /// Of its markers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    #[serde(rename = "list")]
    pub objects: ObjectList,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ObjectOrder {
    /// As listed.
    #[default]
    Manual,
    /// Those whose anchor points are lower on screen are in front. Art is anchored at its feet.
    Feet,
}

/// One picture, with its top left at the layer's offset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ImageLayer {
    pub image: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub transparent: Option<Color>,
    /// Across, then down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: [bool; 2],
}

macro_rules! content_accessors {
    ($($variant:ident: $kind:ty => $get:ident, $get_mut:ident;)*) => {$(
        pub fn $get(&self) -> Option<&$kind> {
            if let Content::$variant(content) = &self.content { Some(content) } else { None }
        }

        pub fn $get_mut(&mut self) -> Option<&mut $kind> {
            if let Content::$variant(content) = &mut self.content { Some(content) } else { None }
        }
    )*};
}

impl Layer {
    pub fn new(id: Id, name: impl Into<String>, content: Content) -> Self {
        Self {
            id,
            name: name.into(),
            class: String::new(),
            visible: true,
            locked: false,
            opacity: 1.0,
            collision: Collision::None,
            collision_guessed: false,
            cell_size: None,
            offset: PixelPos::ZERO,
            parallax: no_parallax(),
            tint: None,
            blend: BlendMode::Normal,
            properties: Properties::new(),
            number: None,
            foreign: Foreign::new(),
            content,
        }
    }

    /// Whether cells or objects that were cut from `other` mean the same here.
    pub fn takes_contents_of(&self, other: &Self) -> bool {
        match (&self.content, &other.content) {
            (Content::Tiles(_), Content::Tiles(_)) | (Content::Objects(_), Content::Objects(_)) => true,
            (Content::Terrain(ours), Content::Terrain(theirs)) => ours.set == theirs.set,
            _ => false,
        }
    }

    /// A layer with the same settings and nothing painted or placed. Its identity is `seed.copy_of(self.id)`.
    #[must_use]
    pub fn emptied(&self, seed: Id) -> Self {
        let mut copy = Self { id: seed.copy_of(self.id), number: None, ..self.clone() };
        match &mut copy.content {
            Content::Tiles(tiles) => *tiles = TileLayer::default(),
            Content::Terrain(terrain) => terrain.cells = Default::default(),
            Content::Paint(paint) => *paint = PaintLayer::new(paint.base, paint.detail()),
            Content::Objects(content) => content.objects = ObjectList::default(),
            Content::Group(layers) => *layers = layers.iter().map(|layer| layer.emptied(seed)).collect(),
            Content::Image(_) => {}
        }
        copy
    }

    /// The box around its tiles or its terrain.
    pub fn used_cells(&self) -> CellRect {
        match &self.content {
            Content::Tiles(tiles) => tiles.cells.map.bounds(),
            Content::Terrain(terrain) => terrain.cells.bounds(),
            _ => CellRect::default(),
        }
    }

    pub fn is_or_holds(&self, layer: Id) -> bool {
        self.id == layer || self.children().into_iter().flatten().any(|child| child.is_or_holds(layer))
    }

    /// Whether its `collision` means anything.
    pub fn can_collide(&self) -> bool {
        matches!(self.content, Content::Tiles(_) | Content::Terrain(_) | Content::Objects(_))
    }

    content_accessors! {
        Tiles: TileLayer => tiles, tiles_mut;
        Terrain: TerrainLayer => terrain, terrain_mut;
        Paint: PaintLayer => paint, paint_mut;
        Objects: ObjectLayer => objects, objects_mut;
        Group: Shelf<Layer> => children, children_mut;
    }
}

impl LooseTile {
    /// The cell that it belongs to: the one that holds its middle.
    pub fn cell(&self, grid: &Grid) -> CellPos {
        grid.cell_at(self.at + grid.cell.extent() / 2.0)
    }
}

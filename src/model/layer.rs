use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::id::identified;
use super::{
    Color, Foreign, Id, ObjectList, PaintLayer, Properties, Shelf, TerrainLayer, Tile, TileCells, is_default, is_one,
    is_yes, one, yes,
};
use crate::geom::{CellPos, CellRect, Grid, PixelPos, Size};

/// One sheet of a level, or a group of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Layer {
    /// By which triggers name it.
    pub id: Id,
    /// Need not be unique.
    pub name: String,
    /// A word of the user's, for a game to find it by.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub class: String,
    /// A hidden layer still blocks the player.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub visible: bool,
    /// The editor's tools leave it alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// From 0 to 1.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub opacity: f64,
    /// Applies to tiles, terrain and objects.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collision: Collision,
    /// Import chose `collision`, so an export leaves it out.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub collision_guessed: bool,
    /// Where its cells are not the level's size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cell_size: Option<Size>,
    /// The pixels by which all that it holds is moved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: PixelPos,
    /// How fast it scrolls with the camera: at 1, 1 it keeps with the level, and at 0, 0 with the screen.
    #[serde(default = "no_parallax", skip_serializing_if = "has_no_parallax")]
    pub parallax: PixelPos,
    /// Multiplies its colours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    /// How its colours mix with those beneath.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blend: BlendMode,
    /// The user's own values.
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    /// Its id in the file that it came from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: Option<u32>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
    /// Also says what kind of layer it is.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Collision {
    /// It does not block.
    #[default]
    None,
    /// By its tiles' collision shapes.
    Shapes,
    /// By whole cells, except where a tile has a shape of its own. On an object layer, by its objects.
    Solid,
}

/// How a colour mixes with the one beneath, as in the W3C's Compositing and Blending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum BlendMode {
    /// Covers it.
    #[default]
    Normal,
    /// Sums the two, as lights do.
    Add,
    /// Darkens. White changes nothing.
    Multiply,
    /// Lightens. Black changes nothing.
    Screen,
    /// Multiplies where what is beneath is dark, and screens where it is light.
    Overlay,
    /// The lesser of the two, channel by channel.
    Darken,
    /// The greater of the two, channel by channel.
    Lighten,
    /// Divides what is beneath by the colour's inverse, which brightens it.
    ColorDodge,
    /// Divides the inverse of what is beneath by the colour, which darkens it.
    ColorBurn,
    /// Multiplies where the colour is dark, and screens where it is light.
    HardLight,
    /// As hard light, but never as far as black or white.
    SoftLight,
    /// The greater less the lesser, channel by channel.
    Difference,
    /// As difference, with less contrast.
    Exclusion,
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Content {
    /// Art that was chosen cell by cell.
    Tiles(TileLayer),
    /// Terrain or water, whose art follows from what each cell is.
    Terrain(TerrainLayer),
    /// Textures blended with no grid.
    Paint(PaintLayer),
    /// Markers and art that stand anywhere.
    Objects(ObjectLayer),
    /// A backdrop or an overlay.
    Image(ImageLayer),
    /// Layers from the bottom up.
    Group(Shelf<Layer>),
}

impl Content {
    /// For labels.
    pub(crate) fn kind_name(&self) -> &'static str {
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

/// A tile or nothing in each cell, and loose tiles over them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct TileLayer {
    /// In stored coordinates.
    #[serde(rename = "rows")]
    pub cells: TileCells,
    /// Drawn in order, after the cells.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loose: Arc<Vec<LooseTile>>,
}

/// A tile off the grid, or stacked on another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct LooseTile {
    /// Its top left.
    pub at: PixelPos,
    /// Drawn at its own size.
    pub tile: Tile,
    /// From 0 to 1.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub opacity: f64,
}

/// Objects, and how they are stacked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct ObjectLayer {
    /// In which they are drawn.
    #[serde(default)]
    pub order: ObjectOrder,
    /// Of its markers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// From the bottom up.
    #[serde(rename = "list")]
    pub objects: ObjectList,
}

/// Which of two objects in one layer is in front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ObjectOrder {
    /// As listed.
    #[default]
    Manual,
    /// Those whose anchor points are lower on screen are in front. Art is anchored at its feet.
    Feet,
}

/// One picture, with its top left at the layer's offset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct ImageLayer {
    /// `None` until one is chosen.
    pub image: Option<Id>,
    /// Pixels of this colour are see-through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transparent: Option<Color>,
    /// Across, then down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: [bool; 2],
}

macro_rules! content_accessors {
    ($($variant:ident: $kind:ty => $get:ident, $get_mut:ident;)*) => {$(
        #[doc = concat!("`None` unless it holds [`Content::", stringify!($variant), "`].")]
        pub fn $get(&self) -> Option<&$kind> {
            if let Content::$variant(content) = &self.content { Some(content) } else { None }
        }

        #[doc = concat!("As [`Self::", stringify!($get), "`], to change.")]
        pub fn $get_mut(&mut self) -> Option<&mut $kind> {
            if let Content::$variant(content) = &mut self.content { Some(content) } else { None }
        }
    )*};
}

impl Layer {
    /// Visible, opaque, and in nobody's way.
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
    pub(crate) fn takes_contents_of(&self, other: &Self) -> bool {
        match (&self.content, &other.content) {
            (Content::Tiles(_), Content::Tiles(_)) | (Content::Objects(_), Content::Objects(_)) => true,
            (Content::Terrain(ours), Content::Terrain(theirs)) => ours.set == theirs.set,
            _ => false,
        }
    }

    /// A layer with the same settings and nothing painted or placed. Its identity is `seed.copy_of(self.id)`.
    #[must_use]
    pub(crate) fn emptied(&self, seed: Id) -> Self {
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

    /// Whether it has that identity, or is a group with that layer in it at any depth.
    pub fn is_or_holds(&self, layer: Id) -> bool {
        self.id == layer || self.children().into_iter().flatten().any(|child| child.is_or_holds(layer))
    }

    /// Whether its `collision` means anything.
    pub(crate) fn can_collide(&self) -> bool {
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
    pub(crate) fn cell(&self, grid: &Grid) -> CellPos {
        grid.cell_at(self.at + grid.cell.extent() / 2.0)
    }
}

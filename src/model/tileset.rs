use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::id::identified;
use super::limits::SHEET_SIDE;
use super::{Color, Foreign, Id, Object, PaletteSwap, Properties, TileId, WangSet, is_default, is_one, one};
use crate::geom::{PixelPos, Size};

/// Tiles cut from one sheet, or collected from pictures of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Tileset {
    /// By which tiles name it.
    pub id: Id,
    /// As the palette and scripts have it.
    pub name: String,
    /// A word of the user's, for a game to find it by.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub class: String,
    /// In a collection, the size of the largest tile.
    pub tile_size: Size,
    /// `None` for a collection, in which each tile has a picture of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sheet: Option<Sheet>,
    /// Makes it a copy of another tileset in other colours.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub swap: Option<PaletteSwap>,
    /// Moves every tile as it is drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: PixelPos,
    /// Draws tiles at the size of the level's cells instead of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fit_to_cell: bool,
    /// Keeps a tile's proportions where it is drawn at another size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keep_aspect: bool,
    /// The user's own values.
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    /// Only the tiles that have something to say.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tiles: BTreeMap<TileId, Arc<TileData>>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wang_sets: Vec<WangSet>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

identified!(Tileset);

/// One picture cut into equal tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Sheet {
    /// What the tiles are cut from.
    pub image: Id,
    /// Stored, not derived, so that tiles keep their numbers while the image is missing.
    pub columns: u32,
    /// Stored, as the columns are.
    pub rows: u32,
    /// Pixels above and to the left of the first tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u32,
    /// Pixels between two tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u32,
    /// Pixels of this colour are see-through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transparent: Option<Color>,
}

impl Sheet {
    /// Cuts a picture into as many whole tiles as fit after the margin.
    pub fn cut(image: Id, image_size: Size, tile_size: Size, margin: u32, spacing: u32) -> Self {
        let count = |length: u32, tile: u32| {
            let room = u64::from(length.saturating_sub(margin)) + u64::from(spacing);
            (room / (u64::from(tile.max(1)) + u64::from(spacing))) as u32
        };
        let (columns, rows) = (count(image_size.width, tile_size.width), count(image_size.height, tile_size.height));
        Self { image, columns, rows, margin, spacing, transparent: None }
    }
}

/// What a tile has besides its art.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct TileData {
    /// Gives it a role in play, and is the type of any object that shows it and states none.
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub class: String,
    /// In a collection, the tile's art.
    #[serde(skip_serializing_if = "is_default")]
    pub picture: Option<TilePicture>,
    /// Its weight where tiles are chosen at random.
    #[serde(skip_serializing_if = "is_one")]
    pub probability: f64,
    /// The tiles that show in its place, over and over.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub animation: Vec<Frame>,
    /// What blocks, in pixels from the tile's top left. A shape of type `one-way` blocks only from above.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub collision: Vec<Object>,
    /// Objects that every placed copy of the tile has, in pixels from its top left.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<Object>,
    /// An object that shows the tile has them too.
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

impl Default for TileData {
    fn default() -> Self {
        Self {
            class: String::new(),
            picture: None,
            probability: one(),
            animation: Vec::new(),
            collision: Vec::new(),
            objects: Vec::new(),
            properties: Properties::new(),
            foreign: Foreign::new(),
        }
    }
}

/// A rectangle of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct TilePicture {
    /// One of the document's.
    pub image: Id,
    /// Its top left pixel.
    #[serde(default, skip_serializing_if = "is_default")]
    pub corner: [u32; 2],
    /// May reach past the image, where it is transparent.
    pub size: Size,
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Frame {
    /// Of the same tileset.
    pub tile: TileId,
    /// For which it shows.
    pub milliseconds: u32,
}

/// Where a tile's pixels are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileArt {
    /// The image, and the rectangle of it.
    pub picture: TilePicture,
    /// To be passed to [`Pictures::get`](crate::art::Pictures::get).
    pub transparent: Option<Color>,
}

impl Tileset {
    /// Without a `sheet` it is a collection, and as yet has no tiles.
    pub fn new(id: Id, name: impl Into<String>, tile_size: Size, sheet: Option<Sheet>) -> Self {
        Self {
            id,
            name: name.into(),
            class: String::new(),
            tile_size,
            sheet,
            swap: None,
            offset: PixelPos::ZERO,
            fit_to_cell: false,
            keep_aspect: false,
            properties: Properties::new(),
            tiles: BTreeMap::new(),
            wang_sets: Vec::new(),
            foreign: Foreign::new(),
        }
    }

    fn numbering_width(&self) -> u32 {
        self.sheet.map(|sheet| sheet.columns).filter(|&columns| columns > 0).unwrap_or(SHEET_SIDE)
    }

    /// The tile that people and other editors call `number`: from 0, row by row, in the sheet as it now is.
    pub fn tile_numbered(&self, number: u32) -> Option<TileId> {
        TileId::at(number % self.numbering_width(), number / self.numbering_width())
    }

    /// The inverse of [`Self::tile_numbered`].
    pub fn number_of(&self, tile: TileId) -> u32 {
        tile.row().saturating_mul(self.numbering_width()).saturating_add(tile.column())
    }

    /// Every tile that has art, in order.
    pub fn tile_ids(&self) -> Vec<TileId> {
        match self.sheet {
            Some(sheet) => (0..sheet.rows.min(SHEET_SIDE))
                .flat_map(|row| (0..sheet.columns).map_while(move |column| TileId::at(column, row)))
                .collect(),
            None => self.tiles.iter().filter(|(_, data)| data.picture.is_some()).map(|(&id, _)| id).collect(),
        }
    }

    /// `None` for a tile that the set does not have, or no longer has.
    pub fn art(&self, tile: TileId) -> Option<TileArt> {
        let Some(sheet) = self.sheet else {
            return Some(TileArt { picture: self.tiles.get(&tile)?.picture?, transparent: None });
        };
        let start = |index: u32, length: u32| {
            index.saturating_mul(length.saturating_add(sheet.spacing)).saturating_add(sheet.margin)
        };
        let corner = [start(tile.column(), self.tile_size.width), start(tile.row(), self.tile_size.height)];
        let picture = TilePicture { image: sheet.image, corner, size: self.tile_size };
        (tile.column() < sheet.columns && tile.row() < sheet.rows)
            .then_some(TileArt { picture, transparent: sheet.transparent })
    }

    /// The images that its tiles are cut from.
    pub(crate) fn images(&self) -> impl Iterator<Item = Id> {
        let pictures = self.tiles.values().filter_map(|data| Some(data.picture?.image));
        self.sheet.map(|sheet| sheet.image).into_iter().chain(pictures)
    }
}

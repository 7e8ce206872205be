//! Tilesets and their pictures.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::layer_mut;
use super::{EditError, Skipped, stand_ins};
use crate::format::locate::Found;
use crate::geom::Size;
use crate::model::{Color, Content, Document, Id, Image, SavedStamp, Shape, Sheet, Tileset};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AssetEdit {
    /// Adds a tileset, or replaces the one that has its identity. `images` are those that the document may lack.
    PutTileset {
        tileset: Arc<Tileset>,
        images: Vec<Arc<Image>>,
    },
    /// Gives a sheet another picture. Every tile keeps its row and column.
    ReloadSheet {
        tileset: Id,
        image: Arc<Image>,
    },
    /// Refused while a level uses it.
    RemoveTileset {
        tileset: Id,
    },
    /// Puts files that were missing in the place of their stand-ins.
    Locate(Vec<Found>),
    /// Stores a picture and shows it in an image layer.
    SetLayerImage {
        layer: Id,
        image: Arc<Image>,
    },
    /// Takes in the assets of another document that this one lacks.
    Adopt {
        from: Arc<Document>,
    },
    /// Takes the place of any stamp on the same key.
    PutStamp {
        stamp: Arc<SavedStamp>,
    },
    RemoveStamp {
        stamp: Id,
    },
}

/// How a picture is cut into tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetCut {
    pub tile_size: Size,
    pub margin: u32,
    pub spacing: u32,
    pub transparent: Option<Color>,
}

impl SheetCut {
    pub fn plain(tile_size: Size) -> Self {
        Self { tile_size, margin: 0, spacing: 0, transparent: None }
    }

    /// The cut that leaves no pixel over, trying the likeliest first; or else plain tiles of the size `preferred`.
    pub fn guess(picture: Size, preferred: Size) -> Self {
        const GAPS: [(u32, u32); 6] = [(0, 0), (0, 1), (1, 1), (1, 2), (0, 2), (2, 2)];
        let sizes = [preferred].into_iter().chain([32, 16, 24, 8].map(Size::square));
        let mut cuts =
            sizes.flat_map(|size| GAPS.map(|(margin, spacing)| Self { margin, spacing, ..Self::plain(size) }));
        let is_exact = |cut: &Self| {
            let fits = |length: u32, tile: u32| {
                (length + cut.spacing)
                    .checked_sub(2 * cut.margin)
                    .is_some_and(|it| it > 0 && it.is_multiple_of(tile + cut.spacing))
            };
            fits(picture.width, cut.tile_size.width) && fits(picture.height, cut.tile_size.height)
        };
        cuts.find(is_exact).unwrap_or(Self::plain(preferred))
    }

    pub fn of(tileset: &Tileset) -> Option<Self> {
        let Sheet { margin, spacing, transparent, .. } = tileset.sheet?;
        Some(Self { tile_size: tileset.tile_size, margin, spacing, transparent })
    }

    pub fn sheet(&self, image: &Image) -> Sheet {
        let sheet = Sheet::cut(image.id, image.size, self.tile_size, self.margin, self.spacing);
        Sheet { transparent: self.transparent, ..sheet }
    }

    /// `tileset`, with its tiles cut from `image` in this way.
    pub fn apply(&self, tileset: Tileset, image: &Image) -> Result<Tileset, EditError> {
        let sheet = self.sheet(image);
        let tileset = Tileset { tile_size: self.tile_size, sheet: Some(sheet), ..tileset };
        tileset.validate()?;
        if sheet.columns == 0 || sheet.rows == 0 {
            let (tile, size) = (self.tile_size, image.size);
            return Err(EditError::refused(format!(
                "no {}×{} px tile fits in {}, which is {}×{} px; choose a smaller tile or margin",
                tile.width, tile.height, image.name, size.width, size.height
            )));
        }
        Ok(tileset)
    }
}

impl AssetEdit {
    pub(super) fn apply(self, document: &mut Document, _: &mut Skipped) -> Result<(), EditError> {
        match self {
            Self::PutTileset { tileset, images } => put_tileset(document, tileset, images)?,
            Self::ReloadSheet { tileset, image } => {
                let old = document.tilesets.get(tileset).ok_or(EditError::missing("tileset", tileset))?;
                let not_a_sheet = || EditError::refused(format!("tileset {:?} has a picture for each tile", old.name));
                let before = old.sheet.and_then(|sheet| document.images.get(sheet.image)).ok_or_else(not_a_sheet)?;
                let tileset = super::images::recut(old, before, &image)?.into();
                put_tileset(document, tileset, vec![image])?;
            }
            Self::RemoveTileset { tileset } => {
                let removed = document.tilesets.remove(tileset).ok_or(EditError::missing("tileset", tileset))?;
                refuse_if_used(&removed.name, &tileset_uses(document, tileset))?;
            }
            Self::Locate(found) => found.into_iter().try_for_each(|found| stand_ins::replace(document, found))?,
            Self::Adopt { from } => {
                from.validate_assets()?;
                document.adopt_assets(&from);
            }
            Self::PutStamp { stamp } => {
                stamp.clip.validate()?;
                document.stamps.retain(|other| other.key != stamp.key);
                document.stamps.put(stamp);
            }
            Self::RemoveStamp { stamp } => {
                _ = document.stamps.remove(stamp).ok_or(EditError::missing("stamp", stamp))?
            }
            Self::SetLayerImage { layer, image } => {
                let image = document.add_image(image);
                let layer = layer_mut(document, layer)?;
                let Content::Image(content) = &mut layer.content else {
                    return Err(EditError::wrong_layer(layer, "a picture"));
                };
                content.image = Some(image);
            }
        }
        document.drop_unused_images();
        Ok(())
    }
}

fn put_tileset(document: &mut Document, tileset: Arc<Tileset>, images: Vec<Arc<Image>>) -> Result<(), EditError> {
    tileset.validate()?;
    images.into_iter().for_each(|image| _ = document.add_image(image));
    if let Some(image) = tileset.images().find(|&image| document.images.get(image).is_none()) {
        return Err(EditError::missing("image", image));
    }
    let tileset = stand_ins::settle(document, Arc::unwrap_or_clone(tileset));
    document.tilesets.put(tileset);
    Ok(())
}

/// Refuses to remove an asset that is in use, and says where.
pub(super) fn refuse_if_used(name: &str, uses: &[String]) -> Result<(), EditError> {
    const LISTED: usize = 4;
    if uses.is_empty() {
        return Ok(());
    }
    let listed = uses[..uses.len().min(LISTED)].join(", ");
    let rest = if uses.len() > LISTED { format!(" and {} more", uses.len() - LISTED) } else { String::new() };
    Err(EditError::refused(format!("{name:?} is in use in {listed}{rest}; remove it there first")))
}

/// The layers and stamps in which `uses` holds, in words.
pub(super) fn layers_where(document: &Document, uses: impl Fn(&Content) -> bool) -> Vec<String> {
    let layers =
        document.levels.iter().flat_map(|level| level.all_layers().into_iter().map(move |it| (level, it.layer)));
    let users = layers.filter(|(_, layer)| uses(&layer.content));
    let stamps = document.stamps.iter().filter(|stamp| stamp.clip.layers.iter().any(|layer| uses(&layer.content)));
    let users = users.map(|(level, layer)| format!("layer {:?} of {:?}", layer.name, level.name));
    users.chain(stamps.map(|stamp| format!("the stamp on key {}", stamp.key))).collect()
}

fn tileset_uses(document: &Document, tileset: Id) -> Vec<String> {
    let shows_it = |shape: &Shape| matches!(shape, Shape::Tile(tile) if tile.tileset == tileset);
    let types =
        document.object_types.iter().filter(|kind| shows_it(&kind.look)).map(|kind| format!("type {:?}", kind.name));
    let layers = layers_where(document, |content| match content {
        Content::Tiles(tiles) => {
            let slot = tiles.cells.tilesets().iter().position(|&id| id == tileset);
            slot.is_some() && tiles.cells.map.iter().any(|(_, cell)| cell.slot() == slot)
                || tiles.loose.iter().any(|loose| loose.tile.tileset == tileset)
        }
        Content::Objects(content) => content.objects.iter().any(|object| shows_it(&object.shape)),
        Content::Terrain(content) => {
            document.terrain_sets.get(content.set).is_some_and(|set| set.arts().any(|art| art.tileset == tileset))
        }
        _ => false,
    });
    layers.into_iter().chain(types).collect()
}

//! The line that adds an asset.

use serde::Deserialize;

use super::names::{Names, refuse_taken};
use super::{Script, library, paint};
use crate::edit::{AssetEdit, Edit, EditError, SheetCut, SwapEdit};
use crate::geom::Size;
use crate::model::{Color, PaletteSwap, Tileset};

/// One number for a square, or a width and a height.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "a size in pixels, such as 16 or [16, 32]")]
pub enum TileSize {
    Square(u32),
    Sides(Size),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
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
    pub(super) fn edit(self, script: &Script, names: &Names) -> Result<Edit, EditError> {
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

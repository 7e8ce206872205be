//! A beach kept as one picture for each code: `beach_0-1-0-0.png` and so on.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use super::TerrainEdit;
use crate::format::{FileError, Files, open_image};
use crate::model::{Id, Image, Pattern, TerrainArt, TerrainSet, TileData, TileId, TilePicture, Tileset};

/// The pictures of a folder, as a tileset and the rules for using it.
#[derive(Clone, Debug)]
pub struct BeachFolder {
    art: TerrainArt,
    tileset: Tileset,
    images: Vec<Arc<Image>>,
}

impl BeachFolder {
    /// Codes without a picture are left out; [`crate::autotile::missing_cases`] names them.
    pub fn open(folder: &Path, files: &dyn Files) -> Result<Self, FileError> {
        let name = folder.file_name().map_or("Beach".into(), |name| name.to_string_lossy());
        let mut tileset = Tileset::new(Id::hashed("beach"), name, Default::default(), None);
        let (mut tiles, mut images) = (Vec::new(), Vec::new());
        for (tile, case) in (0..).map_while(|number| TileId::at(number, 0)).zip(Pattern::Edges.cases()) {
            let path = folder.join(format!("beach_{}.png", case.code()));
            if files.read(&path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
                continue;
            }
            let image = open_image(&path, files)?;
            if images.is_empty() {
                tileset.tile_size = image.size;
            }
            let picture = Some(TilePicture { image: image.id, corner: [0, 0], size: image.size });
            tileset.tiles.insert(tile, Arc::new(TileData { picture, ..TileData::default() }));
            tileset.id = tileset.id.copy_of(image.id).derive([case.0]);
            tiles.push((tile, case));
            images.push(Arc::new(image));
        }
        if images.is_empty() {
            return Err(FileError::new(
                folder,
                "no beach pictures are here; name them by code, like beach_0-1-0-0.png",
            ));
        }
        let art = TerrainArt { tileset: tileset.id, pattern: Pattern::Edges, tiles: tiles.into_iter().collect() };
        Ok(Self { art, tileset, images })
    }

    /// The edit that makes it the beach of a set of water.
    pub fn into_edit(self, mut set: TerrainSet) -> TerrainEdit {
        if let Some(water) = &mut set.water {
            water.beach = Some(self.art);
        }
        TerrainEdit::PutSet { set: set.into(), tilesets: vec![self.tileset.into()], images: self.images }
    }
}

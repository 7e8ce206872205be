//! Finding the images and tilesets that a map refers to, after it has opened without them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::intake::in_any_case;
use super::{FileError, Files, absolute, open_image, open_tileset, stand_in};
use crate::model::{Document, Id, Image, Tileset};

/// A file that is missing. The document has an image with no data in its place, for a tileset too.
#[derive(Clone, Copy, Debug)]
pub struct Missing<'a> {
    pub stand_in: &'a Image,
    /// The tileset that stands in, where the file is a tileset's.
    pub tileset: Option<Id>,
}

/// What a missing file turned out to hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Found {
    Image {
        stand_in: Id,
        image: Arc<Image>,
    },
    /// With the identity of its stand-in.
    Tileset {
        tileset: Arc<Tileset>,
        images: Vec<Arc<Image>>,
        file: PathBuf,
    },
}

pub fn missing(document: &Document) -> Vec<Missing<'_>> {
    let images = document.images.iter().filter(|image| image.data.is_none());
    let whole = || document.tilesets.iter().filter(|tileset| stand_in::missing_file(tileset).is_some());
    let owner = |image: Id| whole().find(|tileset| tileset.images().any(|it| it == image)).map(|tileset| tileset.id);
    images.map(|image| Missing { stand_in: image, tileset: owner(image.id) }).collect()
}

/// Reads `path` for the file whose stand-in is `wanted`, then the other missing files that lie beside it, or as they
/// lay from it before.
pub fn find(document: &Document, wanted: Id, path: &Path, files: &dyn Files) -> Result<Vec<Found>, FileError> {
    let (path, all) = (absolute(path), missing(document));
    let Some(chosen) = all.iter().find(|missing| missing.stand_in.id == wanted) else { return Ok(Vec::new()) };
    let old_folder = chosen.stand_in.source.as_deref().and_then(Path::parent);
    let others = all.iter().filter(|other| other.stand_in.id != wanted).filter_map(|other| {
        let as_before =
            other.stand_in.source.as_ref().zip(old_folder).and_then(|(it, old)| pathdiff::diff_paths(it, old));
        let mut places = as_before.into_iter().chain([PathBuf::from(&other.stand_in.name)]);
        places.find_map(|place| {
            let candidate = in_any_case(files, &absolute(&path.with_file_name(place)))?;
            read(document, other, &candidate, files).ok().filter(|_| candidate != path)
        })
    });
    Ok([read(document, chosen, &path, files)?].into_iter().chain(others).collect())
}

fn read(document: &Document, missing: &Missing, path: &Path, files: &dyn Files) -> Result<Found, FileError> {
    match missing.tileset {
        Some(id) => {
            let map = document.levels.iter().find_map(|level| level.source.as_deref()).unwrap_or(path);
            let (tileset, images) = open_tileset(path, map, files)?;
            Ok(Found::Tileset { tileset: Arc::new(Tileset { id, ..tileset }), images, file: path.to_owned() })
        }
        None => {
            let image = open_image(path, files)?;
            Ok(Found::Image { stand_in: missing.stand_in.id, image: Arc::new(image) })
        }
    }
}

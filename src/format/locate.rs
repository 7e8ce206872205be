//! Finding the images, tilesets and templates that a map refers to, after it has opened without them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::intake::in_any_case;
use super::{FileError, Files, absolute, open_image, stand_in, tiled};
use crate::model::{Document, Id, Image, Tileset};

/// A file that is missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing {
    pub name: String,
    /// Where it should have been.
    pub place: Option<PathBuf>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With the image that has no data in its place.
    Image(Id),
    /// With the tileset that stands in.
    Tileset(Id),
    /// With the first level that has an object made from it.
    Template(Id),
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
    Template {
        missing: PathBuf,
        template: Box<tiled::Template>,
    },
}

pub fn is_any_missing(document: &Document) -> bool {
    document.images.iter().any(|image| image.data.is_none()) || tiled::missing_templates(document).next().is_some()
}

/// Templates come last, since they may use the tilesets.
pub fn missing(document: &Document) -> Vec<Missing> {
    let whole = || document.tilesets.iter().filter(|tileset| stand_in::missing_file(tileset).is_some());
    let images = document.images.iter().filter(|image| image.data.is_none()).map(|image| {
        let owner = whole().find(|tileset| tileset.images().any(|it| it == image.id));
        let kind = owner.map_or(Kind::Image(image.id), |tileset| Kind::Tileset(tileset.id));
        Missing { name: image.name.clone(), place: image.source.clone(), kind }
    });
    let mut templates = IndexMap::new();
    tiled::missing_templates(document).for_each(|(place, level)| _ = templates.entry(place).or_insert(level.id));
    let templates = templates.into_iter().map(|(place, level)| {
        let name = place.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Missing { name, place: Some(place), kind: Kind::Template(level) }
    });
    images.chain(templates).collect()
}

/// Reads `path` for the file that is `wanted`, and the other missing files that lie beside it, or as they lay from it
/// before.
pub fn find(
    document: &Document,
    wanted: &Missing,
    path: &Path,
    files: &dyn Files,
    warnings: &mut Vec<String>,
) -> Result<Vec<Found>, FileError> {
    let (path, old_folder) = (absolute(path), wanted.place.as_deref().and_then(Path::parent));
    let found = |file: &Missing| {
        if file == wanted {
            return Some(read(document, file, &path, files, warnings));
        }
        let as_before = file.place.as_ref().zip(old_folder).and_then(|(it, old)| pathdiff::diff_paths(it, old));
        let places = as_before.into_iter().chain([PathBuf::from(&file.name)]);
        let near = places.filter_map(|place| in_any_case(files, &absolute(&path.with_file_name(place))));
        near.filter(|near| *near != path).map(|near| read(document, file, &near, files, warnings)).find(Result::is_ok)
    };
    missing(document).iter().filter_map(found).collect()
}

fn read(
    document: &Document,
    missing: &Missing,
    path: &Path,
    files: &dyn Files,
    warnings: &mut Vec<String>,
) -> Result<Found, FileError> {
    match missing.kind {
        Kind::Image(stand_in) => Ok(Found::Image { stand_in, image: Arc::new(open_image(path, files)?) }),
        Kind::Tileset(id) => {
            let map = document.levels.iter().find_map(|level| level.source.as_deref()).unwrap_or(path);
            let (tileset, images) = tiled::open_tileset(path, map, files, warnings)?;
            Ok(Found::Tileset { tileset: Arc::new(Tileset { id, ..tileset }), images, file: path.to_owned() })
        }
        Kind::Template(level) => {
            let map = document.levels.get(level).and_then(|level| level.source.as_deref()).unwrap_or(path);

            let template = Box::new(tiled::open_template(path, map, files, warnings)?);
            Ok(Found::Template { missing: missing.place.clone().unwrap_or_default(), template })
        }
    }
}

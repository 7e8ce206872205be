//! A picture of a whole map, as a tileset of its distinct tiles and the level that redraws it.

mod cut;
mod guess;
mod survey;

use std::path::Path;

pub use cut::{Axis, Cut};
pub use guess::guess_cut;
pub use survey::{KnownTiles, PictureMap, Survey};

use super::intake::level_name;
use super::{FileError, Opened};
use crate::art::{self, Pictures};
use crate::model::{Document, Id};

/// What is known about a picture beforehand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints<'a> {
    /// Without one, it is cut in the way that it seems to be made.
    pub cut: Option<Cut>,
    pub merge_flips: bool,
    /// The document that the level will join, whose tiles it uses wherever it can.
    pub beside: Option<&'a Document>,
}

/// Reads the bytes of the picture file at `path`.
pub fn read(path: &Path, bytes: &[u8], hints: Hints) -> Result<Opened, FileError> {
    let picture = art::decode(bytes, None).map_err(|error| FileError::new(path, error))?;
    let mut cut = hints.cut.unwrap_or_else(|| guess_cut(&picture));
    cut.merge_flips |= hints.merge_flips;
    let known = hints.beside.map_or_else(KnownTiles::default, |document| {
        let tilesets = Vec::from_iter(document.tilesets.iter().map(|tileset| tileset.id));
        KnownTiles::of(document, &tilesets, cut.tile_size(), &Pictures::default())
    });
    let survey = Survey::of(&picture, cut, &known).map_err(|problem| FileError::new(path, problem))?;
    let notes = hints.cut.is_none().then(|| format!("it is taken to have {cut}")).into_iter().chain(survey.warning());
    let (warnings, name) = (notes.map(|note| format!("{}: {note}", path.display())).collect(), level_name(path));
    let document = survey.map(&picture, &name, Id::hashed(bytes).derive(&name)).into_document();
    Ok(Opened { document, warnings, ..Opened::default() })
}

//! File formats, to and from the model.

#[cfg(feature = "app")]
mod collision_guess;
#[cfg(feature = "app")]
pub mod combine;
mod error;
mod files;
#[cfg(feature = "app")]
mod intake;
pub mod json;
pub mod native;
pub mod paint_pictures;
#[cfg(feature = "app")]
pub mod tiled;

use std::path::Path;

pub use error::{FileError, Place};
pub use files::{Disk, Files, absolute, decode_text, relative_to, write_atomically};

use crate::art;
use crate::model::{Document, Image};

/// A document as it came out of a file.
#[derive(Clone, Debug)]
pub struct Opened {
    pub document: Document,
    /// Whether the file is in our own format, the only one that Save writes.
    pub native: bool,
    /// What the user should know, each naming its file.
    pub warnings: Vec<String>,
}

/// Opens a map in any format that this build reads.
pub fn open(path: impl AsRef<Path>) -> Result<Opened, FileError> {
    open_from(path.as_ref(), &Disk)
}

/// Like [`open`], taking the map and whatever it refers to from `files`.
pub fn open_from(path: &Path, files: &dyn Files) -> Result<Opened, FileError> {
    let bytes = files.read(path).map_err(|error| FileError::io(path, &error))?;
    let text = decode_text(&bytes);
    #[cfg(feature = "app")]
    if !native::has_extension(path) && !native::recognises(&text) {
        return tiled::read(path, &text, files);
    }
    native::read(path, &text)
}

/// Takes in a picture file, and remembers where it came from.
pub fn open_image(path: &Path, files: &dyn Files) -> Result<Image, FileError> {
    let bytes = files.read(path).map_err(|error| FileError::io(path, &error))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let image = art::load_image(&name, bytes).map_err(|error| FileError::new(path, error))?;
    Ok(Image { source: Some(absolute(path)), ..image })
}

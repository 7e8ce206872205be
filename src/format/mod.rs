//! File formats, to and from the model.

mod error;
mod files;
pub(crate) mod json;
pub mod native;
#[cfg(feature = "app")]
pub mod paint_pictures;
mod receipt;

// Other programs' formats.
#[cfg(feature = "app")]
mod collision_guess;
#[cfg(feature = "app")]
pub mod combine;
#[cfg(feature = "app")]
mod csv;
#[cfg(feature = "app")]
pub mod export;
#[cfg(feature = "app")]
mod gmt;
#[cfg(feature = "app")]
mod intake;
#[cfg(feature = "app")]
mod ldtk;
#[cfg(feature = "app")]
pub mod locate;
#[cfg(feature = "app")]
pub mod picture;
#[cfg(feature = "app")]
pub(crate) mod stand_in;
#[cfg(feature = "app")]
pub(crate) mod tiled;

use std::path::Path;

pub use error::{FileError, Place};
pub use files::{Disk, Files};

for_the_editor! {
    use files::{absolute, decode_text, lost_letters, referred_path, relative_to, write_atomically};
    use receipt::Receipt;
}

use crate::art;
use crate::model::{Document, Id, Image};

/// A reader frees the text that it is done with each time there is this much of it.
const SPENT_TEXT_BYTES: usize = 48 << 20;

/// A document as it came out of a file.
#[derive(Clone, Debug, Default)]
pub struct Opened {
    /// Within every limit.
    pub document: Document,
    /// Whether the file is in our own format, the only one that Save writes.
    pub native: bool,
    /// What the user should know, each naming its file.
    pub warnings: Vec<String>,
    /// Of another format's maps as they were read, so that an export over them notices any change since.
    pub(crate) receipt: Receipt,
    /// A hash of a file of our own format, as it was read.
    pub(crate) hash: Option<Id>,
    /// Its images' files, where it is in the linked form.
    pub(crate) links: Vec<native::Link>,
    /// Where it keeps its images.
    pub form: native::Form,
}

/// Opens a map in any format that this build reads.
pub fn open(path: impl AsRef<Path>) -> Result<Opened, FileError> {
    open_from(path.as_ref(), &Disk)
}

/// Like [`open`], taking the map and whatever it refers to from `files`.
pub fn open_from(path: &Path, files: &dyn Files) -> Result<Opened, FileError> {
    let bytes = files.read(path).map_err(|error| FileError::io(path, &error))?;
    #[cfg(feature = "app")]
    if art::is_picture(&bytes) {
        return picture::read(path, &bytes, Default::default());
    }
    let hash = Id::hashed(&bytes);
    open_text(path, bytes, |text| {
        #[cfg(feature = "app")]
        if !native::has_extension(path) && !native::recognises(&text) {
            let mut opened = read_foreign(path, &mut { text }, files)?;
            opened.receipt.note_hash(path, hash);
            return Ok(opened);
        }
        Ok(Opened { hash: Some(hash), ..native::read_from(path, text.into(), files)? })
    })
}

/// Has `read` open the text of a map's file, and adds any warning about that text.
pub(crate) fn open_text(
    path: &Path,
    bytes: Vec<u8>,
    read: impl FnOnce(String) -> Result<Opened, FileError>,
) -> Result<Opened, FileError> {
    let (text, warning) = files::text_of(path, bytes)?;
    let mut opened = read(text)?;
    opened.warnings.extend(warning);
    Ok(opened)
}

/// Goes by the text where it can, since maps are also saved as plain `.json`, `.xml` and `.txt`.
#[cfg(feature = "app")]
fn read_foreign(path: &Path, text: &mut String, files: &dyn Files) -> Result<Opened, FileError> {
    let ends_in = |wanted: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    let opened = if ends_in("ldtk") || ldtk::recognises(text) {
        ldtk::read(path, text, files)
    } else if ends_in("gmt") || text.trim_start().starts_with('#') {
        gmt::read(path, text, files)
    } else {
        tiled::read(path, text, files)
    };
    opened.map_err(|error| error.or_conflict_marks(path, text))
}

/// Takes in a picture file, and remembers where it came from.
pub fn open_image(path: &Path, files: &dyn Files) -> Result<Image, FileError> {
    image_from(path, files.read(path).map_err(|error| FileError::io(path, &error))?)
}

fn image_from(path: &Path, bytes: Vec<u8>) -> Result<Image, FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let image = art::load_image(&name, bytes).map_err(|error| FileError::new(path, error))?;
    Ok(Image { source: Some(absolute(path)), ..image })
}

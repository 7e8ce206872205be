//! What a tab knows of its file, so that nobody's change to it is overwritten unseen.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::edit::take_in_changed_links;
use crate::format::native::{self, Form, Link, Saved};
use crate::format::{self, Disk, FileError, Files, Opened};
use crate::hub::Cache;
use crate::model::{Document, Id};

/// A hash of the bytes that were last read, written or decided about. It is shared with the jobs that write, each of
/// which must know what the one before it left.
#[derive(Clone, Debug, Default)]
pub struct Seen(Arc<Mutex<Option<(PathBuf, Id)>>>);

impl Seen {
    pub fn of(&self, file: &Path) -> Option<Id> {
        let seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seen.as_ref().filter(|(path, _)| path == file).map(|(_, hash)| *hash)
    }

    pub fn set(&self, file: &Path, hash: Id) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((file.to_owned(), hash));
    }
}

#[derive(Clone, Debug, Default)]
pub struct OnDisk {
    pub seen: Seen,
    /// What the file held then, from which a merge starts.
    pub base: Document,
    pub form: Form,
    /// The version that the user was last asked about. Only a save asks about it again.
    pub asked: Option<Id>,
    pub links: Vec<Link>,
}

/// A file as someone else has left it.
#[derive(Clone, Debug)]
pub struct Version {
    pub hash: Id,
    pub opened: Result<Opened, FileError>,
}

pub enum Found {
    Same,
    Gone,
    Changed(Box<Version>),
}

impl OnDisk {
    pub fn take_in(&mut self, opened: &Opened) {
        (self.base, self.links) = (opened.document.clone(), opened.links.clone());
        // A file shows its form only by its images, so it may be in the present one as well.
        let images = &opened.document.images;
        let none_from_a_hub = opened.form == Form::Linked && images.iter().all(|image| image.address().is_none());
        if !(images.is_empty() || self.form == Form::Lightweight && none_from_a_hub) {
            self.form = opened.form;
        }
    }
}

pub fn look_at(file: &Path, seen: &Seen, cache: &Cache) -> Result<Found, FileError> {
    if seen.of(file).is_some_and(|seen| native::hash_of(file) == Some(seen)) {
        return Ok(Found::Same);
    }
    let bytes = match Disk.read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Gone),
        read => read.map_err(|error| FileError::io(file, &error))?,
    };
    let hash = Id::hashed(&bytes);
    let opened =
        format::open_text(file, bytes, |text| native::read_from(file, text.into(), cache)).map(take_in_changed_links);
    Ok(Found::Changed(Version { hash, opened }.into()))
}

/// Saves, unless someone has changed the file since it was `seen`. Then the inner error is their version.
pub fn save(
    document: &Document,
    file: &Path,
    form: Form,
    seen: &Seen,
    cache: &Cache,
) -> Result<Result<Vec<Link>, Box<Version>>, FileError> {
    if seen.of(file).is_some()
        && let Found::Changed(theirs) = look_at(file, seen, cache)?
    {
        return Ok(Err(theirs));
    }
    let Saved { hash, links } = cache.save(form, document, file)?;
    seen.set(file, hash);
    Ok(Ok(links))
}

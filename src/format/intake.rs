//! What every importer does with the files that a map refers to.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::text_of;
use super::{FileError, Files, Opened, Receipt, absolute, image_from, referred_path, relative_to};
use crate::geom::Size;
use crate::model::{Document, Id, Image};

/// Other editors show these. A map that uses one is not broken, so it opens with placeholders.
const UNSUPPORTED_PICTURES: [&str; 8] = ["svg", "svgz", "tga", "tif", "tiff", "psd", "dds", "xpm"];

/// A document on its way in.
pub struct Intake<'f> {
    pub files: &'f dyn Files,
    pub document: Document,
    pub warnings: Vec<String>,
    /// Of the maps that have been read.
    pub receipt: Receipt,
    images: FxHashMap<PathBuf, Arc<Image>>,
}

impl<'f> Intake<'f> {
    pub fn new(files: &'f dyn Files) -> Self {
        let (document, warnings, receipt, images) = Default::default();
        Self { files, document, warnings, receipt, images }
    }

    pub fn warn(&mut self, file: &Path, warning: impl std::fmt::Display) {
        self.warn_once(format!("{}: {warning}", file.display()));
    }

    fn warn_once(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The text of a file that the map refers to, held to the same rules as the map's own.
    pub fn text(&mut self, file: &Path, bytes: Vec<u8>) -> Result<String, FileError> {
        let (text, warning) = text_of(file, bytes)?;
        warning.into_iter().for_each(|warning| self.warn_once(warning));
        Ok(text)
    }

    /// The file that `from` calls `reference`, and its bytes. Where there is none, warns that the `kind` is missing.
    pub fn fetch(&mut self, from: &Path, reference: &str, kind: &str) -> Option<(PathBuf, Vec<u8>)> {
        let path = referred_path(from, reference);
        let error = match self.files.read(&path) {
            Ok(bytes) => return Some((path, bytes)),
            Err(error) => error,
        };
        // A full path was true on its author's machine only.
        let is_full = reference.starts_with(['/', '\\']) || reference.contains(':');
        let beside = path.file_name().filter(|_| is_full).map(|name| absolute(&from.with_file_name(name)));
        let mut others = [Some(path), beside].into_iter().flatten().filter_map(|path| in_any_case(self.files, &path));
        let found = others.find_map(|path| self.files.read(&path).ok().map(|bytes| (path, bytes)));
        match (&found, error.kind()) {
            (Some(_), _) => {}
            (None, ErrorKind::NotFound) => self.warn(from, format!("the {kind} {reference:?} is missing")),
            (None, _) => self.warn(from, format!("the {kind} {reference:?} is left out: {error}")),
        }
        found
    }

    /// Takes in the picture that `from` calls `reference` or, if it is missing, a stand-in of the size that was stated.
    pub fn image(&mut self, from: &Path, reference: &str, stated: Size) -> Result<Arc<Image>, FileError> {
        let path = referred_path(from, reference);
        if let Some(known) = self.images.get(&path) {
            return Ok(known.clone());
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let found = match self.fetch(from, reference, "image") {
            Some(_) if UNSUPPORTED_PICTURES.contains(&extension.as_str()) => {
                self.warn(from, format!("the image {reference:?} cannot be shown; save it as a PNG"));
                None
            }
            found => found,
        };
        let image = Arc::new(match found {
            Some((path, bytes)) => image_from(&path, bytes)?,
            None => {
                let id = Id::hashed("missing image").derive(relative_to(from, &path));
                Image::missing(id, name, stated, path.clone())
            }
        });
        self.document.add_image(image.clone());
        self.images.insert(path, image.clone());
        Ok(image)
    }

    pub fn finish(self, file: &Path) -> Result<Opened, FileError> {
        self.document.validate().map_err(|invalid| FileError::new(file, invalid))?;
        Ok(Opened { document: self.document, warnings: self.warnings, receipt: self.receipt, ..Opened::default() })
    }
}

/// The file whose path differs from `path` at most in letter case, as maps made on Windows expect.
pub fn in_any_case(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |folder, part| {
        let Component::Normal(name) = part else { return Some(folder.join(part)) };
        let (names, wanted) = (files.list(&folder), name.to_string_lossy().to_lowercase());
        let alike = || names.iter().find(|other| other.to_string_lossy().to_lowercase() == wanted);
        let found = names.iter().find(|other| *other == name).or_else(alike);
        Some(folder.join(found.map_or(name, |found| found.as_os_str())))
    })
}

/// A level's name, from its file's.
pub fn level_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

//! Saving in any form, and knowing the file again afterwards.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use super::{EXTENSION, Form, Link, has_extension};
use crate::format::export::safe_name;
use crate::format::{Disk, FileError, Files, absolute, write_atomically};
use crate::model::{Document, Id, Image};

/// What a save has left on the disk.
#[derive(Debug)]
pub struct Saved {
    /// As [`hash_of`] gives it.
    pub hash: Id,
    pub links: Vec<Link>,
}

impl Form {
    /// Writes the files of the document's images, where this form has any, and then replaces the file at `path`.
    pub fn save(self, document: &Document, path: &Path) -> Result<Saved, FileError> {
        let (document, links) = match self {
            Self::SelfContained => (document.clone(), Vec::new()),
            Self::Linked | Self::Lightweight => link_images(document, path, self)?,
        };
        let mut hash = Xxh3::new();
        write_atomically(path, |out| super::write(&document, path, &mut Hashing { out, hash: &mut hash }))?;
        Ok(Saved { hash: Id(hash.digest()), links })
    }
}

/// The hash of a file's bytes, without holding them in memory beside their document.
pub fn hash_of(file: &Path) -> Option<Id> {
    let (mut source, mut hash) = (file.is_file().then(|| File::open(file))?.ok()?, Xxh3::new());
    io::copy(&mut source, &mut Hashing { out: &mut io::sink(), hash: &mut hash }).ok()?;
    Some(Id(hash.digest()))
}

struct Hashing<'a> {
    out: &'a mut dyn Write,
    hash: &'a mut Xxh3,
}

impl Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&count| self.hash.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn link_images(document: &Document, path: &Path, form: Form) -> Result<(Document, Vec<Link>), FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem =
        if has_extension(path) { &name[..name.floor_char_boundary(name.len() - EXTENSION.len())] } else { &name };
    let folder = absolute(&path.with_file_name(format!("{stem}.images")));
    let (mut linked, mut links) = (document.clone(), Vec::new());
    for image in linked.images.iter_mut() {
        if let Some(data) = image.data.take().filter(|_| form == Form::Linked || image.address().is_none()) {
            image.file = Some(store(&folder, image, &data.0)?);
        }
        links.extend(image.file.clone().map(|file| Link { image: image.id, file, changed: None }));
    }
    Ok((linked, links))
}

/// Never replaces a file: it may hold someone's changes, and the document on disk needs it until the new one is whole.
fn store(folder: &Path, image: &Image, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let extensions = image::guess_format(bytes).map_or(&["image"][..], |format| format.extensions_str());
    let stem = safe_name(&Path::new(&image.name).file_stem().unwrap_or_default().to_string_lossy());
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let file = folder.join(format!("{stem}{suffix}.{}", extensions[0]));
        match Disk.read(&file) {
            Ok(held) if held == bytes => return Ok(file),
            Ok(_) => number += 1,
            Err(error) if error.kind() == ErrorKind::NotFound && !file.is_symlink() => {
                if !folder.is_dir() {
                    fs::create_dir(folder).map_err(|error| FileError::io(folder, &error))?;
                }
                return write_atomically(&file, |out| out.write_all(bytes)).map(|()| file);
            }
            Err(error) => return Err(FileError::io(&file, &error)),
        }
    }
}

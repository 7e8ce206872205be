//! Reading within limits, and writing so that a file is always whole.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{FileError, Place};
use crate::model::Image;
use crate::model::limits::FILE_BYTES;

/// Where a loader gets a map and the files that it refers to.
pub trait Files: Sync {
    /// The whole of a file. A missing image is only a warning.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names in a folder, sorted. Without them, a loader cannot mend letter case or match patterns.
    fn list(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }

    /// The bytes of a picture that a lightweight map names by its [address](Image::address), where they are at hand.
    /// The loader checks them against the image's hash.
    fn shared(&self, _image: &Image) -> Option<Vec<u8>> {
        None
    }
}

/// Regular files of the file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("this is a folder or a device, not a regular file"));
        }
        if metadata.len() > FILE_BYTES {
            return Err(io::Error::other(format!("the file is larger than {} GiB, the limit", FILE_BYTES >> 30)));
        }
        fs::read(path)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let mut names: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.file_name()).collect();
        names.sort();
        names
    }
}

/// UTF-8, or what a byte-order mark says.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Like [`decode_text`], with no second copy of what may be most of a gibibyte.
pub(super) fn into_text(mut bytes: Vec<u8>) -> String {
    let mark = match decode_text(&bytes) {
        Cow::Owned(text) => return text,
        Cow::Borrowed(text) => bytes.len() - text.len(),
    };
    bytes.drain(..mark);
    String::from_utf8(bytes).unwrap_or_default()
}

/// Where [`decode_text`] first has to replace a letter.
pub(super) fn first_lost_letter(bytes: &[u8]) -> Option<Place> {
    // Text that is all UTF-8 is borrowed, and may hold the character of its own accord.
    let Cow::Owned(text) = decode_text(bytes) else { return None };
    text.find(char::REPLACEMENT_CHARACTER).map(|offset| Place::of_byte(&text, offset))
}

/// A warning, where [`decode_text`] has to replace any.
pub fn lost_letters(file: &Path, bytes: &[u8]) -> Option<String> {
    let problem = "this is not UTF-8, so some letters are replaced; save the file as UTF-8 and open it again";
    first_lost_letter(bytes).map(|place| FileError::new(file, problem).at(place).to_string())
}

/// The text of a file that must hold some, with any warning about it.
pub(super) fn text_of(file: &Path, bytes: Vec<u8>) -> Result<(String, Option<String>), FileError> {
    if bytes.is_empty() {
        return Err(FileError::new(file, "the file is empty"));
    }
    let warning = lost_letters(file, &bytes);
    Ok((into_text(bytes), warning))
}

/// The absolute form of a path, with `..` worked out. The file need not exist.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// Where a reference in the file `from` leads, whichever way its slashes lean.
pub fn referred_path(from: &Path, reference: &str) -> PathBuf {
    let reference = reference.replace('\\', "/");
    // Two slashes in front would have Windows contact a server.
    let local = reference.strip_prefix("file://").unwrap_or(&reference).trim_start_matches("//");
    absolute(&from.parent().unwrap_or(from).join(local))
}

/// How the file `from` names `target`: relative, with forward slashes. From another drive, by its name alone.
pub fn relative_to(from: &Path, target: &Path) -> String {
    let relative = absolute(from).parent().and_then(|folder| pathdiff::diff_paths(absolute(target), folder));
    let relative = relative.filter(|path| path.is_relative()).or_else(|| target.file_name().map(PathBuf::from));
    let parts: Vec<_> = relative.iter().flatten().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// Refuses to grow past the size of file that can be opened again.
pub(super) struct WithinLimit<W> {
    out: W,
    room: u64,
}

impl<W> WithinLimit<W> {
    pub fn new(out: W) -> Self {
        Self { out, room: FILE_BYTES }
    }
}

impl<W: Write> Write for WithinLimit<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            let limit = FILE_BYTES >> 30;
            return Err(io::Error::other(format!(
                "it would be larger than {limit} GiB, the limit; split the document"
            )));
        }
        self.out.write(bytes).inspect(|&written| self.room -= written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Replaces a file by what `write` writes, or on any failure leaves it as it was. Keeps a symbolic link and permissions.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    let replace = || {
        let target = link_target(path)?;
        // Renaming over a file asks only its folder, so the file's own kind and permission are checked here.
        match fs::metadata(&target) {
            Ok(old) if !old.is_file() => return Err(io::Error::other("this is a folder or a device")),
            Ok(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
            _ => {}
        }
        let mut out = BufWriter::with_capacity(1 << 16, AtomicWriteFile::open(target)?);
        write(&mut out)?;
        out.into_inner()?.commit()
    };
    replace()
        .map_err(|error| FileError::new(path, format_args!("not written: {}", FileError::io(path, &error).problem)))
}

/// The file that a path leads to, which need not exist.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let hops = std::iter::successors(Some(path.to_owned()), |link| Some(link.with_file_name(link.read_link().ok()?)));
    hops.take(MOST_LINKS).find(|hop| !hop.is_symlink()).ok_or_else(|| io::Error::other("its links lead in a circle"))
}

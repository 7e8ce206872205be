//! Our own format, `.tw.json`: the model's serialised form under a header, laid out for git.

mod header;
mod lines;
mod links;
#[cfg(feature = "app")]
mod saving;
mod tile_rows;
mod unknown;

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::{Disk, FileError, Files, Opened, json, referred_path, relative_to, write_atomically};
use crate::art;
use crate::model::Document;
use header::Header;
#[cfg(feature = "app")]
pub use saving::{Saved, hash_of};

for_the_editor! {
    use links::{Form, Link};
}

/// How the name of a file in this format ends.
pub const EXTENSION: &str = ".tw.json";
/// The one version that is read and written. A file of any other is refused.
pub const VERSION: u64 = 1;
const NAME: &str = "tilewright";

#[derive(Serialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema), schemars(title = "Tilewright map"))]
struct File<'a> {
    #[cfg_attr(feature = "app", schemars(extend("const" = NAME)))]
    format: &'static str,
    #[cfg_attr(feature = "app", schemars(extend("const" = VERSION)))]
    version: u64,
    #[serde(flatten)]
    document: &'a Document,
}

/// The format's JSON Schema.
#[cfg(feature = "app")]
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(File).into()
}

/// Whether a file's name ends as ours do.
pub(crate) fn has_extension(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(EXTENSION)
}

/// Whether a text says that it is in this format, of any version.
pub(crate) fn recognises(text: &str) -> bool {
    text.contains(NAME) && Header::of(text).format.as_deref() == Some(NAME)
}

/// Reads the text of the file at `path`.
pub fn read(path: &Path, text: &str) -> Result<Opened, FileError> {
    read_from(path, text.into(), &Disk)
}

/// Like [`read`], taking linked images from `files`. A text that it owns is freed as it is read.
pub fn read_from(path: &Path, text: Cow<str>, files: &dyn Files) -> Result<Opened, FileError> {
    let (mut document, mut warnings) = (read_stored(path, text)?, Vec::new());
    paths(&mut document).flatten().for_each(|source| *source = referred_path(path, &source.to_string_lossy()));
    let form = Form::of(&document);
    let links = links::follow(&mut document, files, &mut warnings);
    links::take_shared(&mut document, files);
    document.follow_originals();
    let changed = links.iter().filter(|link| link.changed.is_some());
    let changed =
        changed.map(|link| format!("{} has changed, and is taken as it is now", relative_to(path, &link.file)));
    let found = image_warnings(&document).collect::<Vec<_>>().into_iter().chain(paint_warnings(&document));
    warnings.extend(found.chain(changed).map(|warning| format!("{}: {warning}", path.display())));
    Ok(Opened { document, native: true, warnings, links, form, ..Opened::default() })
}

/// The document just as a file states it: its paths stay relative, and its links are not followed.
pub(crate) fn read_stored(path: &Path, text: Cow<str>) -> Result<Document, FileError> {
    let header = Header::of(&text);
    if header.format.as_deref() != Some(NAME) || header.version.is_none() {
        json::parse::<serde::de::IgnoredAny>(path, &text)?;
        let problem = format!(r#"not a map: it has no "format": "{NAME}" with a whole number as its "version""#);
        return Err(FileError::new(path, problem));
    }
    if let Some(version) = header.version.filter(|&version| version != VERSION) {
        let problem = format!("it is in format version {version}, and this program reads {VERSION}; update Tilewright");
        return Err(FileError::new(path, problem));
    }
    let ((cells, text), mut ignored) = (tile_rows::Lifted::out_of(text), unknown::Ignored::default());
    let mut document: Document =
        json::parse_with(path, &text, |parser| serde_ignored::deserialize(parser, |path| ignored.note(&path)))?;
    cells.put_back(&mut document).map_err(|error| FileError::new(path, error))?;
    document.unknown = ignored.fields(&text).into();
    document.follow_originals();
    document.validate().map_err(|invalid| FileError::new(path, invalid))?;
    Ok(document)
}

/// Like [`read_stored`], where nobody would see a warning that letters were lost.
#[cfg(feature = "app")]
pub(crate) fn read_exactly(path: &Path, bytes: Vec<u8>) -> Result<Document, FileError> {
    if let Some(place) = super::files::first_lost_letter(&bytes) {
        return Err(FileError::new(path, "this is not UTF-8; save the file as UTF-8").at(place));
    }
    read_stored(path, super::files::into_text(bytes).into())
}

/// The paths of the files that its parts came from, or are in.
pub(crate) fn paths(document: &mut Document) -> impl Iterator<Item = &mut Option<PathBuf>> {
    let images = document.images.iter_mut().flat_map(|image| [&mut image.source, &mut image.file]);
    images.chain(document.levels.iter_mut().map(|level| &mut level.source))
}

/// A damaged picture does not keep the rest of the work from opening, and its bytes are saved again as they are.
fn image_warnings(document: &Document) -> impl ParallelIterator<Item = String> {
    document.images.iter().as_slice().par_iter().filter(|image| image.recolor.is_none()).filter_map(
        |image| match &image.data {
            Some(data) => art::load_image(&image.name, data.0.to_vec())
                .err()
                .map(|error| format!("the image {:?} is damaged: {error}", image.name)),
            None => Some(match image.address().filter(|_| image.file.is_none()) {
                Some(address) => format!("the image {:?} has not been fetched from {address}", image.name),
                None => format!("the image {:?} is missing", image.name),
            }),
        },
    )
}

fn paint_warnings(document: &Document) -> Vec<String> {
    let layers = document.levels.iter().flat_map(|level| level.all_layers()).map(|placed| placed.layer);
    let damaged = layers.filter_map(|layer| Some(layer.paint()?.damaged.iter().map(move |mask| (&layer.name, mask))));
    damaged
        .flatten()
        .map(|(layer, mask)| format!("layer {layer:?}: {mask}; it is not shown, and saving keeps it"))
        .collect()
}

/// Writes the document as the file at `path` would hold it.
pub fn write(document: &Document, path: &Path, out: &mut dyn Write) -> io::Result<()> {
    let mut document = document.clone();
    paths(&mut document).flatten().for_each(|source| *source = relative_to(path, source).into());
    write_stored(&document, out)
}

/// The reverse of [`read_stored`].
pub(crate) fn write_stored(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    if document.unknown.is_empty() {
        return write_known(document, out);
    }
    let mut text = Vec::new();
    write_known(document, &mut text)?;
    unknown::write_with(&document.unknown, &String::from_utf8_lossy(&text), out)
}

fn write_known(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    // A buffer of a known type lets the millions of small writes be inlined.
    let mut out = BufWriter::with_capacity(1 << 16, super::files::WithinLimit::new(out));
    let mut serializer = serde_json::Serializer::with_formatter(&mut out, lines::Lines::default());
    File { format: NAME, version: VERSION, document }.serialize(&mut serializer)?;
    out.write_all(b"\n")?;
    out.flush()
}

/// Replaces the file whole or, on any failure, leaves it as it was.
pub fn save(document: &Document, path: &Path) -> Result<(), FileError> {
    write_atomically(path, |out| write(document, path, out))
}

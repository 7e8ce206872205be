//! Our own format, `.tw.json`: the model's serialised form under a header, laid out for git.

mod header;
mod lines;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::{FileError, Opened, absolute, json, relative_to, write_atomically};
use crate::art;
use crate::model::Document;
use header::Header;

pub const EXTENSION: &str = ".tw.json";
pub const VERSION: u64 = 1;
const NAME: &str = "tilewright";

/// Whether a file's name ends as ours do.
pub fn has_extension(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(EXTENSION)
}

/// Whether a text says that it is in this format, of any version.
pub fn recognises(text: &str) -> bool {
    text.contains(NAME) && Header::of(text).format.as_deref() == Some(NAME)
}

/// Reads the text of the file at `path`.
pub fn read(path: &Path, text: &str) -> Result<Opened, FileError> {
    let header = Header::of(text);
    if header.format.as_deref() != Some(NAME) || header.version.is_none() {
        json::parse::<serde::de::IgnoredAny>(path, text)?;
        return Err(FileError::new(path, format!(r#"not a map: it has no "format": "{NAME}" and "version""#)));
    }
    if let Some(version) = header.version.filter(|&version| version != VERSION) {
        let problem = format!("it is in format version {version}, and this program reads {VERSION}; update Tilewright");
        return Err(FileError::new(path, problem));
    }
    let mut document: Document = json::parse(path, text)?;
    document.follow_originals();
    document.validate().map_err(|invalid| FileError::new(path, invalid))?;
    sources(&mut document).for_each(|source| *source = absolute(&path.with_file_name(&source)));
    let warnings = image_warnings(&document)
        .chain(paint_warnings(&document))
        .map(|warning| format!("{}: {warning}", path.display()))
        .collect();
    Ok(Opened { document, native: true, warnings, receipt: Default::default() })
}

/// The paths of the files that its parts came from.
fn sources(document: &mut Document) -> impl Iterator<Item = &mut PathBuf> {
    let images = document.images.iter_mut().map(|image| &mut image.source);
    images.chain(document.levels.iter_mut().map(|level| &mut level.source)).flatten()
}

/// A damaged picture does not keep the rest of the work from opening, and its bytes are saved again as they are.
fn image_warnings(document: &Document) -> impl ParallelIterator<Item = String> {
    document.images.iter().as_slice().par_iter().filter(|image| image.recolor.is_none()).filter_map(
        |image| match &image.data {
            Some(data) => art::load_image(&image.name, data.0.to_vec()).err().map(|error| error.to_string()),
            None => Some(format!("the image {:?} is missing", image.name)),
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
    #[derive(Serialize)]
    struct File {
        format: &'static str,
        version: u64,
        #[serde(flatten)]
        document: Document,
    }
    let mut document = document.clone();
    sources(&mut document).for_each(|source| *source = relative_to(path, source).into());
    // A buffer of a known type lets the millions of small writes be inlined.
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let mut serializer = serde_json::Serializer::with_formatter(&mut out, lines::Lines::default());
    File { format: NAME, version: VERSION, document }.serialize(&mut serializer)?;
    out.write_all(b"\n")?;
    out.flush()
}

pub fn save(document: &Document, path: &Path) -> Result<(), FileError> {
    write_atomically(path, |out| write(document, path, out))
}

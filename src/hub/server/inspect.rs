//! Checks an upload with the editor's own loaders, and draws its pictures. Nothing here reads a file.

use std::io::{Cursor, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::details;
use super::fault::{Fault, Result};
use crate::art::{self, Pixmap};
use crate::format::native;
use crate::geom::Size;
use crate::hub::Definition;
use crate::hub::bytes_in_words;
use crate::hub::protocol::{Details, Kind, Upload};
use crate::model::{Document, Id, Image, ImageBytes, Listing};
use crate::render::Renderer;

pub const THUMBNAIL_SIDE: u32 = 160;
const PICTURE_SIDE: u32 = 1024;
/// Of an asset, or of all a map's pictures together. Whoever uses the upload has to decode them.
const MOST_PIXELS: u64 = 8192 * 8192;
pub const DEFINITION_BYTES: u64 = 2_000_000;

/// What a request's body is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Job {
    /// A map's file alone, where otherwise it is an [`Upload`] as JSON.
    pub bare_map: bool,
    pub most_file_bytes: u64,
}

/// An upload that the hub can take.
#[derive(Serialize, Deserialize)]
pub struct Inspected {
    pub kind: Kind,
    pub details: Details,
    /// As JSON, unless it is the default.
    pub definition: Option<String>,
    pub file: ImageBytes,
    pub media_type: String,
    pub size: Size,
    pub thumbnail: ImageBytes,
    /// A map's. An asset is its own picture.
    pub picture: Option<ImageBytes>,
}

pub fn file_too_large(most_bytes: u64) -> Fault {
    Fault::too_large(format!("the file is larger than {}, this hub's limit", bytes_in_words(most_bytes)))
}

pub fn inspect(job: Job, mut source: impl Read) -> Result<Inspected> {
    let mut body = Vec::new();
    source.read_to_end(&mut body)?;
    let within_limit = |file: &ImageBytes| match file.0.len() as u64 {
        bytes if bytes > job.most_file_bytes => Err(file_too_large(job.most_file_bytes)),
        _ => Ok(()),
    };
    if job.bare_map {
        return map(Details::default(), ImageBytes(body.into()));
    }
    let Upload { kind, details, definition, file } =
        serde_json::from_slice(&body).map_err(|error| Fault::invalid(format!("the upload is not valid: {error}")))?;
    let details = details::checked(&details)?;
    within_limit(&file)?;
    let inspected = if kind == Kind::Map { map(details, file) } else { asset(kind, details, definition, &file) }?;
    // An Aseprite file has become a PNG by now.
    within_limit(&inspected.file)?;
    Ok(inspected)
}

fn asset(kind: Kind, details: Details, definition: Definition, file: &ImageBytes) -> Result<Inspected> {
    let json = (definition != Definition::default()).then(|| serde_json::to_string(&definition)).transpose()?;
    if json.as_ref().is_some_and(|json| json.len() as u64 > DEFINITION_BYTES) {
        return Err(Fault::too_large(format!(
            "its definition is larger than {}, the limit",
            bytes_in_words(DEFINITION_BYTES)
        )));
    }
    let image = PixelBudget(MOST_PIXELS).load(&details.name, file)?;
    let (file, size) = (image.data.clone().unwrap_or_else(|| file.clone()), image.size);
    let transparent = definition.transparent.filter(|_| kind == Kind::Tileset);
    definition
        .assemble(kind, Id::default(), details.name.clone(), Listing::default(), image)
        .map_err(Fault::invalid)?;
    let thumbnail = fitted_png(&art::decode(&file.0, transparent).map_err(Fault::invalid)?, THUMBNAIL_SIDE);
    let media_type = image::guess_format(&file.0).map_err(Fault::invalid)?.to_mime_type().into();
    Ok(Inspected { kind, details, definition: json, file, media_type, size, thumbnail, picture: None })
}

fn map(details: Details, file: ImageBytes) -> Result<Inspected> {
    let document = native::read_exactly(Path::new("the map"), file.0.to_vec()).map_err(Fault::invalid)?;
    check_whole(&document)?;
    let level = document.levels.first().ok_or_else(|| Fault::invalid("the map has no level"))?;
    let extent = level.extent();
    let cells = level.bounds.unwrap_or_else(|| level.grid.cells_covering(extent));
    let side = (extent.width().max(extent.height()) as u32).clamp(1, PICTURE_SIDE);
    let picture = Renderer::default().thumbnail(&document, level, side);
    Ok(Inspected {
        kind: Kind::Map,
        details,
        definition: None,
        file,
        media_type: "application/json".into(),
        size: Size::new(cells.width().unsigned_abs(), cells.height().unsigned_abs()),
        thumbnail: fitted_png(&picture, THUMBNAIL_SIDE),
        picture: Some(fitted_png(&picture, PICTURE_SIDE)),
    })
}

/// A published map needs nothing but itself, and opens with no warning.
fn check_whole(document: &Document) -> Result<()> {
    if !document.conflicts.is_empty() {
        return Err(Fault::invalid("the map has conflicts from a merge; settle them first"));
    }
    let mut budget = PixelBudget(MOST_PIXELS);
    for image in &document.images {
        let name = &image.name;
        let data = image.data.as_ref().ok_or_else(|| {
            Fault::invalid(format!("the image {name:?} is linked or missing; publish the map with its images inside"))
        })?;
        if budget.load(name, data)?.sha256 != image.sha256 && !image.sha256.is_empty() {
            return Err(Fault::invalid(format!("the image {name:?} does not match its sha256")));
        }
    }
    let mut layers = document.levels.iter().flat_map(|level| level.all_layers()).map(|placed| placed.layer);
    match layers.find_map(|layer| Some((&layer.name, layer.paint()?.damaged.first()?))) {
        Some((layer, mask)) => Err(Fault::invalid(format!("layer {layer:?}: {mask}"))),
        None => Ok(()),
    }
}

/// The pixels that may still be decoded.
struct PixelBudget(u64);

impl PixelBudget {
    fn after(&self, name: &str, Size { width, height }: Size) -> Result<u64> {
        self.0.checked_sub(u64::from(width) * u64::from(height)).ok_or_else(|| {
            let side = MOST_PIXELS.isqrt();
            Fault::too_large(format!(
                "the image {name:?} is {width}×{height} px; an upload's images may have {side}×{side} px in all"
            ))
        })
    }

    fn load(&mut self, name: &str, file: &ImageBytes) -> Result<Image> {
        // Where the header can be read, the refusal comes before any memory is taken.
        if let Ok((width, height)) =
            image::ImageReader::new(Cursor::new(&file.0)).with_guessed_format()?.into_dimensions()
        {
            self.after(name, Size::new(width, height))?;
        }
        let image =
            art::load_image(name, file.0.to_vec()).map_err(|error| Fault::invalid(format!("{name:?}: {error}")))?;
        self.0 = self.after(name, image.size)?;
        Ok(image)
    }
}

/// Never enlarged, so that whoever shows pixel art can keep it sharp.
fn fitted_png(picture: &Pixmap, most_side: u32) -> ImageBytes {
    let Size { width, height } = picture.size;
    let longest = width.max(height).max(most_side);
    let fit = |side: u32| ((side * most_side + longest / 2) / longest).max(1);
    ImageBytes(picture.resized(Size::new(fit(width), fit(height))).to_png().into())
}

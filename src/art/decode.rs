use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageReader};
use rustc_hash::FxHashMap;

use super::{Pixmap, aseprite, premultiplied};
use crate::geom::Size;
use crate::model::limits::IMAGE_SIDE;
use crate::model::{Color, ColorPair, Image};

#[derive(Debug, thiserror::Error)]
pub enum ArtError {
    #[error("it is not a PNG, JPEG, WebP, GIF, BMP or Aseprite picture that can be read ({0})")]
    Unreadable(#[from] image::ImageError),
    #[error("the picture is {}×{} px; a side must be from 1 to {IMAGE_SIDE} px", .0.width, .0.height)]
    Size(Size),
    #[error("{0}")]
    Aseprite(String),
}

/// Whether a file starts as a picture does.
pub fn is_picture(bytes: &[u8]) -> bool {
    aseprite::recognises(bytes) || image::guess_format(bytes).is_ok_and(|format| format.reading_enabled())
}

fn read(bytes: &[u8]) -> Result<DynamicImage, ArtError> {
    if aseprite::recognises(bytes) {
        return read(&aseprite::decode(bytes).map_err(ArtError::Aseprite)?.to_png());
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > IMAGE_SIDE || width.min(height) == 0 {
        return Err(ArtError::Size(Size::new(width, height)));
    }
    Ok(DynamicImage::from_decoder(decoder)?)
}

/// The pixels of a picture file. Those of the `transparent` colour come out see-through.
pub fn decode(bytes: &[u8], transparent: Option<Color>) -> Result<Pixmap, ArtError> {
    decode_recolored(bytes, transparent, &[])
}

/// Like [`decode`], with the first colour of each pair replaced by the second. A pixel is matched whatever its alpha.
pub fn decode_recolored(bytes: &[u8], transparent: Option<Color>, pairs: &[ColorPair]) -> Result<Pixmap, ArtError> {
    let replacements: FxHashMap<_, _> = pairs.iter().rev().map(|[from, to]| (&from.0[..3], to.0)).collect();
    let picture = read(bytes)?.into_rgba8();
    let size = Size::new(picture.width(), picture.height());
    let mut bytes = picture.into_raw();
    bytes.shrink_to_fit();
    let mut pixels: Vec<[u8; 4]> = bytemuck::cast_vec(bytes);
    for pixel in &mut pixels {
        if Some(Color(*pixel)) == transparent {
            *pixel = [0; 4];
        } else if let Some(&new) = replacements.get(&pixel[..3]) {
            *pixel = premultiplied([new[0], new[1], new[2], (u16::from(new[3]) * u16::from(pixel[3]) / 255) as u8]);
        } else if pixel[3] != u8::MAX {
            *pixel = premultiplied(*pixel);
        }
    }
    Ok(Pixmap { size, pixels })
}

/// A picture file as a document keeps it, once it is known to decode and to be within the limits.
/// An Aseprite file is kept as a PNG, which any game can read.
pub fn load_image(name: &str, bytes: Vec<u8>) -> Result<Image, ArtError> {
    if aseprite::recognises(&bytes) {
        let picture = aseprite::decode(&bytes).map_err(ArtError::Aseprite)?;
        let name = Path::new(name).with_extension("png");
        return Ok(Image::new(name.to_string_lossy(), picture.size, picture.to_png()));
    }
    let picture = read(&bytes)?;
    Ok(Image::new(name, Size::new(picture.width(), picture.height()), bytes))
}

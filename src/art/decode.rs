use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};

use super::{Pixmap, premultiplied};
use crate::geom::Size;
use crate::model::limits::IMAGE_SIDE;
use crate::model::{Color, Image};

#[derive(Debug, thiserror::Error)]
pub enum ArtError {
    #[error("it is not a PNG, JPEG, WebP, GIF or BMP picture that can be read ({0})")]
    Unreadable(#[from] image::ImageError),
    #[error("the picture is {}×{} px; a side must be from 1 to {IMAGE_SIDE} px", .0.width, .0.height)]
    Size(Size),
}

fn read(bytes: &[u8]) -> Result<DynamicImage, ArtError> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > IMAGE_SIDE || width.min(height) == 0 {
        return Err(ArtError::Size(Size::new(width, height)));
    }
    Ok(DynamicImage::from_decoder(decoder)?)
}

/// The pixels of a picture file. Those of the `transparent` colour come out see-through.
pub fn decode(bytes: &[u8], transparent: Option<Color>) -> Result<Pixmap, ArtError> {
    let picture = read(bytes)?.into_rgba8();
    let size = Size::new(picture.width(), picture.height());
    let mut bytes = picture.into_raw();
    bytes.shrink_to_fit();
    let mut pixels: Vec<[u8; 4]> = bytemuck::cast_vec(bytes);
    for pixel in &mut pixels {
        if Some(Color(*pixel)) == transparent {
            *pixel = [0; 4];
        } else if pixel[3] != u8::MAX {
            *pixel = premultiplied(*pixel);
        }
    }
    Ok(Pixmap { size, pixels })
}

/// A picture file as a document keeps it, once it is known to decode and to be within the limits.
pub fn load_image(name: &str, bytes: Vec<u8>) -> Result<Image, ArtError> {
    let picture = read(&bytes)?;
    Ok(Image::new(name, Size::new(picture.width(), picture.height()), bytes))
}

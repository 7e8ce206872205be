use std::sync::Arc;

use super::{Reader, schema};
use crate::art::{self, Pixmap};
use crate::format::FileError;
use crate::geom::{PixelPos, Size};
use crate::model::limits::IMAGE_SIDE;
use crate::model::{Content, Id, Image, ImageLayer, Layer};

impl Reader<'_> {
    pub(super) fn background(&mut self, level: Id, source: &schema::Level) -> Result<Option<Layer>, FileError> {
        let Some(reference) = &source.bg_rel_path else { return Ok(None) };
        let mut image = self.intake.image(self.path, reference, Size::default())?;
        let repeats = source.bg_pos.as_deref() == Some("Repeat");
        let place = source.background_place.as_ref().filter(|_| !repeats);
        if let Some(fitted) = place.and_then(|place| fitted(&image, place)) {
            image = Arc::new(fitted);
            self.intake.document.add_image(image.clone());
        }
        let content = Content::Image(ImageLayer { image: Some(image.id), transparent: None, repeat: [repeats; 2] });
        let offset = place.map_or(PixelPos::ZERO, |place| place.top_left_px.into());
        Ok(Some(Layer { offset, ..Layer::new(level.derive("background"), "Background", content) }))
    }
}

/// The picture cropped and scaled as the level shows it, since an image layer does neither. `None` if that is as it is.
fn fitted(image: &Image, place: &schema::BackgroundPlace) -> Option<Image> {
    let ([left, top, width, height], [across, down]) = (place.crop_rect, place.scale);
    let size = Size::from([width * across, height * down].map(|side| (side.round() as u32).clamp(1, IMAGE_SIDE)));
    if size == image.size && place.scale == [1.0; 2] {
        return None;
    }
    let whole = art::decode(&image.data.as_ref()?.0, None).ok()?;
    let source = |start: f64, at: u32, scale: f64| (start + (f64::from(at) + 0.5) / scale) as u32;
    let picture = Pixmap::from_fn(size, |x, y| whole.get(source(left, x, across), source(top, y, down)));
    let stem = image.name.rsplit_once('.').map_or(image.name.as_str(), |(stem, _)| stem);
    Some(Image::new(format!("{stem} {}x{}.png", size.width, size.height), size, picture.to_png()))
}

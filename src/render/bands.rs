use super::layers::is_shown;
use crate::geom::PixelPos;
use crate::model::{BlendMode, Document, Id, Level, PlacedLayer};

const WITH_THE_LEVEL: PixelPos = PixelPos::new(1.0, 1.0);

/// Neighbouring layers that move as one, and so can be flattened into the same pages.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    /// From the bottom up.
    pub layers: Vec<Id>,
    pub parallax: PixelPos,
    /// Its lowest layer, where that is water whose surface the window draws beneath the pages.
    pub water: Option<Id>,
}

impl Band {
    /// Cuts the layers that show into as few bands as can be, from the bottom up.
    pub fn all(level: &Level, parallax: bool) -> Vec<Self> {
        let mut bands: Vec<Self> = Vec::new();
        for placed in level.all_layers().iter().filter(|placed| is_shown(placed)) {
            let parallax = if parallax { placed.parallax } else { WITH_THE_LEVEL };
            match bands.last_mut().filter(|band| band.parallax == parallax) {
                Some(band) => band.layers.push(placed.layer.id),
                None => bands.push(Self { layers: vec![placed.layer.id], parallax, water: None }),
            }
        }
        bands
    }

    /// Cuts it again beneath each water layer, so that the surface can move while the pages stay as they are. Water
    /// under a blend mode stays in its band, since blending needs what lies beneath.
    pub fn split_at_water(self, document: &Document, level: &Level) -> Vec<Self> {
        let (layers, mut bands) = (self.layers_of(level), Vec::<Self>::new());
        for (index, placed) in layers.iter().enumerate() {
            let is_plain = |above: &PlacedLayer| above.layer.blend == BlendMode::Normal;
            let water =
                (document.is_water(placed.layer) && layers[index..].iter().all(is_plain)).then_some(placed.layer.id);
            match bands.last_mut().filter(|_| water.is_none()) {
                Some(band) => band.layers.push(placed.layer.id),
                None => bands.push(Self { layers: vec![placed.layer.id], parallax: self.parallax, water }),
            }
        }
        bands
    }

    /// How far it is drawn from its place while the camera is centred on `camera`.
    pub fn shift(&self, level: &Level, camera: PixelPos) -> PixelPos {
        (camera - level.parallax_origin).scaled(WITH_THE_LEVEL - self.parallax)
    }

    pub(super) fn layers_of<'a>(&self, level: &'a Level) -> Vec<PlacedLayer<'a>> {
        level.all_layers().into_iter().filter(|placed| self.layers.contains(&placed.layer.id)).collect()
    }
}

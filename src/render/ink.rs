//! How a layer's pixels combine with those beneath.

use crate::art::{Pixel, blend};
use crate::model::BlendMode;

const WHOLE: u16 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Blend(BlendMode),
    /// Takes partly covered pixels to be covered in different parts, as where two reduced rhombuses meet.
    Abut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ink {
    /// For each premultiplied channel, out of [`WHOLE`].
    factors: [u16; 4],
    operator: Operator,
}

impl Ink {
    pub const PLAIN: Self = Self { factors: [WHOLE; 4], operator: Operator::Blend(BlendMode::Normal) };
    pub const ABUTTING: Self = Self { operator: Operator::Abut, ..Self::PLAIN };

    pub fn new([red, green, blue, alpha]: [f64; 4], mode: BlendMode) -> Self {
        let factors = [red, green, blue, 1.0].map(|tint| (tint * f64::from(WHOLE)).round() as u16);
        Self { factors, operator: Operator::Blend(mode) }.faded(alpha)
    }

    #[must_use]
    pub fn faded(self, opacity: f64) -> Self {
        let fade = |factor: u16| (f64::from(factor) * opacity.clamp(0.0, 1.0) + 0.5) as u16;
        Self { factors: self.factors.map(fade), ..self }
    }

    /// Draws `source` on `target`. `opaque` promises that the source has no see-through pixel.
    #[inline(always)]
    pub fn apply(&self, target: &mut [Pixel], source: &[Pixel], opaque: bool) {
        match (*self == Self::PLAIN, source.len()) {
            // For the smallest tiles, a length known in advance saves most of the time.
            (true, 2) => combine(&mut target[..2], &source[..2], over),
            (true, 4) => combine(&mut target[..4], &source[..4], over),
            (true, _) if opaque => target.copy_from_slice(source),
            (true, _) => combine(target, source, over),
            (false, _) => self.apply_mixed(target, source),
        }
    }

    fn apply_mixed(&self, target: &mut [Pixel], source: &[Pixel]) {
        let tinted = |pixel: Pixel| -> Pixel {
            std::array::from_fn(|channel| ((u16::from(pixel[channel]) * self.factors[channel] + 128) >> 8) as u8)
        };
        match self.operator {
            Operator::Abut => combine(target, source, abut),
            Operator::Blend(BlendMode::Normal) => combine(target, source, |pixel, under| over(tinted(pixel), under)),
            Operator::Blend(mode) => combine(target, source, |pixel, under| blend(mode, tinted(pixel), under)),
        }
    }
}

#[inline(always)]
fn combine(target: &mut [Pixel], source: &[Pixel], operator: impl Fn(Pixel, Pixel) -> Pixel) {
    for (under, &pixel) in target.iter_mut().zip(source) {
        *under = operator(pixel, *under);
    }
}

/// Every channel of a packed pixel times `share` over 255, two at a time.
#[inline(always)]
pub(super) fn scaled(pixel: u32, share: u32) -> u32 {
    const LANES: u32 = 0x00ff_00ff;
    let pair = |lanes: u32| {
        let product = (lanes & LANES).wrapping_mul(share).wrapping_add(0x0080_0080);
        product.wrapping_add(product >> 8 & LANES) >> 8 & LANES
    };
    pair(pixel) | pair(pixel >> 8) << 8
}

#[inline(always)]
fn over(pixel: Pixel, under: Pixel) -> Pixel {
    let pixel = u32::from_le_bytes(pixel);
    pixel.wrapping_add(scaled(u32::from_le_bytes(under), !pixel >> 24)).to_le_bytes()
}

fn abut(pixel: Pixel, under: Pixel) -> Pixel {
    let (room, alpha) = (u32::from(!pixel[3]), u32::from(under[3]));
    let kept = if alpha <= room { 255 } else { room * 255 / alpha };
    u32::from_le_bytes(pixel).wrapping_add(scaled(u32::from_le_bytes(under), kept)).to_le_bytes()
}

//! How a pixel's colour mixes with the one beneath, as in the W3C's Compositing and Blending.

use super::Pixel;
use crate::model::BlendMode;

/// Red, green and blue from 0 to 1, not premultiplied.
pub(super) type Rgb = [f32; 3];

/// `pixel` laid over `under`.
#[inline]
pub fn blend(mode: BlendMode, pixel: Pixel, under: Pixel) -> Pixel {
    if mode == BlendMode::Add {
        return added(pixel, under);
    }
    blend_by(pixel, under, |top, bottom| std::array::from_fn(|channel| mix(mode, top[channel], bottom[channel])))
}

fn added(pixel: Pixel, under: Pixel) -> Pixel {
    std::array::from_fn(|channel| pixel[channel].saturating_add(under[channel]))
}

/// `pixel` laid over `under`, with `mix(top, bottom)` as the colour where both cover.
#[inline]
pub(super) fn blend_by(pixel: Pixel, under: Pixel, mix: impl Fn(Rgb, Rgb) -> Rgb) -> Pixel {
    if pixel[3] == 0 || under[3] == 0 {
        return added(pixel, under);
    }
    let [top, bottom] = [pixel, under].map(|pixel| pixel.map(|channel| f32::from(channel) / 255.0));
    let [top_color, bottom_color] = [top, bottom].map(|it| std::array::from_fn(|channel| it[channel] / it[3]));
    let (mixed, alpha) = (mix(top_color, bottom_color), top[3] + bottom[3] * (1.0 - top[3]));
    let color = |channel: usize| {
        let both = top[3] * bottom[3] * mixed[channel];
        (top[channel] * (1.0 - bottom[3]) + bottom[channel] * (1.0 - top[3]) + both).min(alpha)
    };
    [color(0), color(1), color(2), alpha].map(|channel| (channel * 255.0 + 0.5) as u8)
}

fn mix(mode: BlendMode, top: f32, bottom: f32) -> f32 {
    match mode {
        BlendMode::Normal => top,
        BlendMode::Add => top + bottom,
        BlendMode::Multiply => top * bottom,
        BlendMode::Screen => top + bottom - top * bottom,
        BlendMode::Overlay => mix(BlendMode::HardLight, bottom, top),
        BlendMode::Darken => top.min(bottom),
        BlendMode::Lighten => top.max(bottom),
        BlendMode::ColorDodge => (bottom / (1.0 - top).max(f32::EPSILON)).min(1.0),
        BlendMode::ColorBurn => 1.0 - ((1.0 - bottom) / top.max(f32::EPSILON)).min(1.0),
        BlendMode::HardLight if top <= 0.5 => mix(BlendMode::Multiply, 2.0 * top, bottom),
        BlendMode::HardLight => mix(BlendMode::Screen, 2.0 * top - 1.0, bottom),
        BlendMode::SoftLight if top <= 0.5 => bottom - (1.0 - 2.0 * top) * bottom * (1.0 - bottom),
        BlendMode::SoftLight => {
            let lifted = if bottom <= 0.25 { ((16.0 * bottom - 12.0) * bottom + 4.0) * bottom } else { bottom.sqrt() };
            bottom + (2.0 * top - 1.0) * (lifted - bottom)
        }
        BlendMode::Difference => (top - bottom).abs(),
        BlendMode::Exclusion => top + bottom - 2.0 * top * bottom,
    }
}

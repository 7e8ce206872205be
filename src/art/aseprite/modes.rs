//! Aseprite's blend modes, by their numbers in its files.

use crate::art::Pixel;
use crate::art::blend::{self, Rgb, blend_by};
use crate::model::BlendMode::{self, *};

/// The first ones, which a map's layers have too.
const SHARED: [BlendMode; 12] = [
    Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight, Difference,
    Exclusion,
];
const HUE: u16 = 12;
const SATURATION: u16 = 13;
const COLOR: u16 = 14;
const LUMINOSITY: u16 = 15;
const ADDITION: u16 = 16;
const SUBTRACT: u16 = 17;
const DIVIDE: u16 = 18;

pub fn blend(mode: u16, pixel: Pixel, under: Pixel) -> Pixel {
    if let Some(&shared) = SHARED.get(usize::from(mode)) {
        return blend::blend(shared, pixel, under);
    }
    blend_by(pixel, under, |top, bottom| {
        let each = |mix: fn(f32, f32) -> f32| std::array::from_fn(|at| mix(top[at], bottom[at]).clamp(0.0, 1.0));
        match mode {
            HUE => as_bright_as(as_vivid_as(top, bottom), bottom),
            SATURATION => as_bright_as(as_vivid_as(bottom, top), bottom),
            COLOR => as_bright_as(top, bottom),
            LUMINOSITY => as_bright_as(bottom, top),
            ADDITION => each(|top, bottom| bottom + top),
            SUBTRACT => each(|top, bottom| bottom - top),
            DIVIDE => each(|top, bottom| bottom / top.max(f32::EPSILON)),
            _ => top,
        }
    })
}

fn extremes([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn as_vivid_as(color: Rgb, other: Rgb) -> Rgb {
    let ((least, most), (other_least, other_most)) = (extremes(color), extremes(other));
    color.map(|channel| (channel - least) * (other_most - other_least) / (most - least).max(f32::EPSILON))
}

fn as_bright_as(color: Rgb, other: Rgb) -> Rgb {
    let brightness = |[red, green, blue]: Rgb| 0.3 * red + 0.59 * green + 0.11 * blue;
    let (own, wanted, (least, most)) = (brightness(color), brightness(other), extremes(color));
    // It turns toward grey as far as it must to stay within black and white.
    let kept = (wanted / (own - least).max(f32::EPSILON)).min((1.0 - wanted) / (most - own).max(f32::EPSILON));
    color.map(|channel| wanted + (channel - own) * kept.min(1.0))
}

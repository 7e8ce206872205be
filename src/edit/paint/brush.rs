//! What a brush covers.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::edit::EditError;
use crate::geom::{PixelPos, PixelRect};
use crate::model::{BLOCK_SIDE, Id, MaskSamples, PAINT_COORDINATE};

/// The share of its radius that a brush keeps under the lightest touch of a pen.
const LIGHTEST: f64 = 0.15;
/// The most by which a ragged edge stretches distances, and so bites into the brush.
const RAGGEDNESS: f32 = 0.75;
/// A sum of waves stays near its middle, so the middle is stretched by this much.
const CONTRAST: f32 = 1.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Paint(Id),
    /// Back to the base.
    Erase,
    /// Blurs where textures meet.
    Soften,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    #[default]
    Round,
    Ragged,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brush {
    pub effect: Effect,
    /// In pixels. Nothing beyond it is touched.
    pub radius: f64,
    /// The share of the radius within which the brush is at full strength.
    pub hardness: f64,
    /// The most that one stroke lays down, however often it crosses itself.
    pub opacity: f64,
    #[serde(default)]
    pub edge: Edge,
}

/// A place on a stroke's path, in its layer's stored pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StrokePoint {
    pub at: PixelPos,
    /// From 0 to 1. Less makes the brush smaller.
    pub pressure: f64,
}

impl From<PixelPos> for StrokePoint {
    fn from(at: PixelPos) -> Self {
        Self { at, pressure: 1.0 }
    }
}

fn check(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), EditError> {
    let refusal =
        || EditError::refused(format!("{name} is {value}; it must be from {} to {}", range.start(), range.end()));
    range.contains(&value).then_some(()).ok_or_else(refusal)
}

impl StrokePoint {
    pub(super) fn validate(&self) -> Result<(), EditError> {
        let farthest = f64::from(PAINT_COORDINATE) - Brush::RADII.end();
        check("a point's x", self.at.x, -farthest..=farthest)?;
        check("a point's y", self.at.y, -farthest..=farthest)?;
        check("a point's pressure", self.pressure, 0.0..=1.0)
    }
}

/// For each sample of a block, the factor by which its distance from the path counts.
pub(super) type Roughness = [[f32; BLOCK_SIDE]; BLOCK_SIDE];

impl Brush {
    pub const RADII: RangeInclusive<f64> = 2.0..=1000.0;

    pub(super) fn validate(&self) -> Result<(), EditError> {
        check("the brush's radius", self.radius, Self::RADII)?;
        check("the brush's hardness", self.hardness, 0.0..=1.0)?;
        check("the brush's opacity", self.opacity, 0.0..=1.0)
    }

    /// The radius used on samples `spacing` apart: any less and a stroke could pass between them.
    pub(super) fn reach(&self, spacing: f64) -> f64 {
        self.radius.max(spacing)
    }

    pub(super) fn strength(&self) -> u8 {
        (self.opacity * 255.0).round() as u8
    }

    /// The noise is fixed to the world, so the edge does not depend on how the path was cut into moves.
    pub(super) fn roughness(&self, block: PixelRect) -> Box<Roughness> {
        if self.edge == Edge::Round {
            return Box::new([[1.0; BLOCK_SIDE]; BLOCK_SIDE]);
        }
        let (spacing, radius) = (block.width() / BLOCK_SIDE as f64, self.radius);
        let waves = [(radius * 0.9, 0.38), (radius * 0.33, 0.28), (radius.sqrt() * 1.3, 0.2), (4.5, 0.14)];
        let mut noise = [[0.0; BLOCK_SIDE]; BLOCK_SIDE];
        for (seed, (wavelength, share)) in (1..).zip(waves) {
            let wavelength = wavelength.max(2.0 * spacing);
            add_noise(&mut noise, seed, block.min / wavelength, spacing / wavelength, share);
        }
        let stretch = |noise: f32| 1.0 + RAGGEDNESS * (0.45 + (noise - 0.5) * CONTRAST).clamp(0.0, 1.0);
        Box::new(noise.map(|row| row.map(stretch)))
    }

    /// Raises each sample of `coverage` to what the brush gives it between two points. True if any rose.
    pub(super) fn sweep(
        &self,
        [from, to]: [StrokePoint; 2],
        block: PixelRect,
        roughness: &Roughness,
        [columns, rows]: [std::ops::Range<usize>; 2],
        coverage: &mut MaskSamples,
    ) -> bool {
        let spacing = block.width() / BLOCK_SIDE as f64;
        let reach = self.reach(spacing);
        let radius = |point: StrokePoint| (reach * (LIGHTEST + (1.0 - LIGHTEST) * point.pressure)).max(spacing);
        let (first_radius, growth) = (radius(from), radius(to) - radius(from));
        let along = to.at - from.at;
        let share_per_pixel = along / along.dot(along).max(f64::EPSILON);
        let (corner, strength) = (block.min + [spacing / 2.0; 2].into() - from.at, f64::from(self.strength()));
        let mut rose = false;
        for y in rows {
            for x in columns.clone() {
                let at = corner + PixelPos::new(x as f64, y as f64) * spacing;
                let share = at.dot(share_per_pixel).clamp(0.0, 1.0);
                let radius = first_radius + growth * share;
                // Even a hard edge fades over one sample, or it would show steps.
                let fade = (radius * (1.0 - self.hardness)).max(spacing.min(radius / 2.0));
                let distance = (at - along * share).length() * f64::from(roughness[y][x]);
                let depth = ((radius - distance) / fade).clamp(0.0, 1.0);
                let covered = (depth * depth * (3.0 - 2.0 * depth) * strength + 0.499) as u8;
                rose |= covered > coverage[y][x];
                coverage[y][x] = coverage[y][x].max(covered);
            }
        }
        rose
    }
}

/// Adds smooth noise from 0 to `amplitude`. `corner` and `step` count in its wavelengths.
fn add_noise(samples: &mut Roughness, seed: u64, corner: PixelPos, step: f64, amplitude: f32) {
    let locate = |start: f64, index: usize| {
        let at = start + (index as f64 + 0.5) * step;
        let share = at - at.floor();
        (at.floor() as i64, (share * share * (3.0 - 2.0 * share)) as f32)
    };
    let height = |x: i64, y: i64| {
        let mixed = (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ (y as u64 ^ seed << 56).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 48) as f32 * (amplitude / 65_536.0)
    };
    let columns: [_; BLOCK_SIDE] = std::array::from_fn(|x| locate(corner.x, x));
    let line = |y: i64| columns.map(|(x, share)| height(x, y) + (height(x + 1, y) - height(x, y)) * share);
    let mut lines = None;
    for (y, row) in samples.iter_mut().enumerate() {
        let (y, share) = locate(corner.y, y);
        lines.take_if(|(drawn, _, _)| *drawn != y);
        let (_, above, below) = lines.get_or_insert_with(|| (y, line(y), line(y + 1)));
        for (x, sample) in row.iter_mut().enumerate() {
            *sample += above[x] + (below[x] - above[x]) * share;
        }
    }
}

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// A place in a level, or a displacement, in pixels whatever the zoom. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct PixelPos {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl PixelPos {
    /// The origin, or no displacement.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// Across, then down.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The scalar product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The straight distance from zero.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// To whole pixels, with halves going away from zero.
    pub fn round(self) -> Self {
        // Adding zero turns -0.0 into 0.0, which a saved file would tell apart.
        Self::new(self.x.round() + 0.0, self.y.round() + 0.0)
    }

    /// Multiplies axis by axis.
    pub fn scaled(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y)
    }

    /// A file can hold only a place that is.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl From<[f64; 2]> for PixelPos {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<PixelPos> for [f64; 2] {
    fn from(at: PixelPos) -> Self {
        [at.x, at.y]
    }
}

impl Add for PixelPos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for PixelPos {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for PixelPos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for PixelPos {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<f64> for PixelPos {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for PixelPos {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

/// The size of a picture, a tile or a cell, in whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub struct Size {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Size {
    /// Either side may be zero.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// That many pixels each way.
    pub const fn square(side: u32) -> Self {
        Self::new(side, side)
    }

    /// The displacement from its top left corner to its bottom right.
    pub fn extent(self) -> PixelPos {
        PixelPos::new(self.width.into(), self.height.into())
    }
}

impl From<[u32; 2]> for Size {
    fn from([width, height]: [u32; 2]) -> Self {
        Self { width, height }
    }
}

impl From<Size> for [u32; 2] {
    fn from(size: Size) -> Self {
        [size.width, size.height]
    }
}

/// An upright rectangle in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PixelRect {
    /// Its top left corner.
    pub min: PixelPos,
    /// Its bottom right corner.
    pub max: PixelPos,
}

impl PixelRect {
    /// Holds no point and leaves any rectangle as it is in a union.
    pub(crate) const NOTHING: Self = Self {
        min: PixelPos::new(f64::INFINITY, f64::INFINITY),
        max: PixelPos::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    /// From its top left corner and its size.
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::at(PixelPos::new(x, y), PixelPos::new(width, height))
    }

    /// As [`Self::new`], from two pairs.
    pub fn at(min: PixelPos, size: PixelPos) -> Self {
        Self { min, max: min + size }
    }

    /// The smallest rectangle that holds the points.
    pub fn around(points: impl IntoIterator<Item = PixelPos>) -> Self {
        points.into_iter().fold(Self::NOTHING, |rect, at| rect.union(Self { min: at, max: at }))
    }

    /// Negative for the intersection of two that lie apart.
    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    /// Negative for the intersection of two that lie apart.
    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    /// The displacement from `min` to `max`.
    pub fn size(self) -> PixelPos {
        self.max - self.min
    }

    /// Half way between its corners.
    pub fn centre(self) -> PixelPos {
        (self.min + self.max) / 2.0
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [PixelPos; 4] {
        [self.min, PixelPos::new(self.max.x, self.min.y), self.max, PixelPos::new(self.min.x, self.max.y)]
    }

    /// False for a point, a line, and the intersection of two that do not overlap.
    pub fn has_area(self) -> bool {
        self.max.x > self.min.x && self.max.y > self.min.y
    }

    /// Edges count as inside.
    pub fn contains(self, at: PixelPos) -> bool {
        self.touches(Self { min: at, max: at })
    }

    /// True also where the two only share an edge, so that a point can touch.
    pub fn touches(self, other: Self) -> bool {
        // One branch and not four, since searches through scattered objects cannot predict them.
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Ask [`Self::has_area`] whether there is any.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: PixelPos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: PixelPos::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: PixelPos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: PixelPos::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// With that many more pixels on every side, or where negative, fewer.
    pub fn grown(self, margin: f64) -> Self {
        let margin = PixelPos::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same size, elsewhere.
    pub fn moved(self, by: PixelPos) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The middle, nearest to `wanted`, of a box of `size` inside this one. Where it cannot fit, it is centred.
    pub(crate) fn centre_within(self, wanted: PixelPos, size: PixelPos) -> PixelPos {
        let along = |wanted: f64, min: f64, max: f64, size: f64| {
            if max - min > size { wanted.max(min + size / 2.0).min(max - size / 2.0) } else { min.midpoint(max) }
        };
        let Self { min, max } = self;
        PixelPos::new(along(wanted.x, min.x, max.x, size.x), along(wanted.y, min.y, max.y, size.y))
    }
}

pub fn distance_to_segment(at: PixelPos, from: PixelPos, to: PixelPos) -> f64 {
    let along = to - from;
    let share = if along == PixelPos::ZERO { 0.0 } else { ((at - from).dot(along) / along.dot(along)).clamp(0.0, 1.0) };
    (at - (from + along * share)).length()
}

/// By the even-odd rule.
pub fn polygon_contains(corners: &[PixelPos], at: PixelPos) -> bool {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed =
        edges.filter(|(a, b)| (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x));
    crossed.count() % 2 == 1
}

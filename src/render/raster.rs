use crate::geom::{PixelPos, PixelRect, Size};

/// Further than any level reaches, and near enough that sums and small multiples do not overflow.
const FARTHEST: f64 = (1u64 << 48) as f64;
/// Rounds to the nearest pixel. The excess sends exact halves the same way however their error fell.
pub(super) const HALF: f64 = 0.5 + 1.0 / 4096.0;
/// A strip fits the processor's cache.
const STRIP_PIXELS: i64 = 1 << 17;

pub(super) fn floor(value: f64) -> i64 {
    let value = value.clamp(-FARTHEST, FARTHEST);
    let truncated = value as i64;
    truncated - i64::from((truncated as f64) > value)
}

/// Whole pixels of a drawn picture, counted from where the level's stored pixel 0, 0 falls at the picture's scale.
/// `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RasterRect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl RasterRect {
    pub fn new(left: i64, top: i64, width: i64, height: i64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The pixels that a picture of `area` has: at least one.
    pub fn of_picture(area: PixelRect, scale: f64) -> Self {
        let length = |pixels: f64| floor(pixels * scale + 1e-6).max(1);
        let [left, top] = [area.min.x, area.min.y].map(|edge| floor(edge * scale + HALF));
        Self::new(left, top, length(area.width()), length(area.height()))
    }

    /// With each edge at the nearest pixel, so that neighbours meet exactly.
    pub fn nearest(area: PixelRect, scale: f64) -> Self {
        let edge = |at: f64| floor(at * scale + HALF);
        Self { left: edge(area.min.x), top: edge(area.min.y), right: edge(area.max.x), bottom: edge(area.max.y) }
    }

    /// Every pixel that `area` touches.
    pub fn covering(area: PixelRect, scale: f64) -> Self {
        let (start, end) = (|at: f64| floor(at * scale), |at: f64| -floor(-at * scale));
        Self { left: start(area.min.x), top: start(area.min.y), right: end(area.max.x), bottom: end(area.max.y) }
    }

    /// The level's pixels that it shows.
    pub fn area(self, scale: f64) -> PixelRect {
        let corner = |x: i64, y: i64| PixelPos::new(x as f64, y as f64) / scale;
        PixelRect { min: corner(self.left, self.top), max: corner(self.right, self.bottom) }
    }

    pub fn width(self) -> i64 {
        (self.right - self.left).max(0)
    }

    pub fn height(self) -> i64 {
        (self.bottom - self.top).max(0)
    }

    pub fn size(self) -> Size {
        [self.width(), self.height()].map(|length| u32::try_from(length).unwrap_or(u32::MAX)).into()
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn grown(self, margin: i64) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// The same part of the level in a picture `factor` times as fine.
    pub(super) fn magnified(self, factor: i64) -> Self {
        Self::new(self.left * factor, self.top * factor, self.width() * factor, self.height() * factor)
    }

    /// The same part of the level, and no less, in a picture `factor` times as coarse.
    pub(super) fn reduced(self, factor: i64) -> Self {
        let (start, end) = (|edge: i64| edge.div_euclid(factor), |edge: i64| (edge + factor - 1).div_euclid(factor));
        Self { left: start(self.left), top: start(self.top), right: end(self.right), bottom: end(self.bottom) }
    }

    /// Each pixel's column and row, row by row.
    pub(super) fn places(self) -> impl Iterator<Item = [i64; 2]> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| [x, y]))
    }

    /// Cuts it into bands of whole rows, from the top.
    pub(super) fn strips(self) -> impl Iterator<Item = Self> {
        let rows = (STRIP_PIXELS / self.width().max(1)).max(8);
        let tops = (self.top..self.bottom).step_by(rows as usize);
        tops.map(move |top| Self { top, bottom: self.bottom.min(top + rows), ..self })
    }
}

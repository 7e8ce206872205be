//! Pictures that are placed whole, such as trees and houses, and the ground that they take up.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::id::identified;
use super::{Id, Listing, Object, Shape, is_default};
use crate::geom::{PixelPos, PixelRect, Size};

/// Squares along one side of a footprint that is being edited.
const MOST_SQUARES: u32 = 128;

/// A picture that objects show whole, such as a tree or a house.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Sprite {
    /// By which objects name it.
    pub id: Id,
    /// As the palette and scripts have it.
    pub name: String,
    /// All of which is shown.
    pub image: Id,
    /// Of its picture.
    pub size: Size,
    #[doc(hidden)]
    #[serde(flatten)]
    pub listing: Listing,
    /// Where it is in the way, in a level that is seen from above.
    #[serde(default, skip_serializing_if = "is_default")]
    pub footprint: Footprint,
}

identified!(Sprite);

impl Sprite {
    /// A copy at its own size, anchored at the middle of its bottom edge.
    pub fn instance(&self, id: Id, feet: PixelPos) -> Object {
        let shape = Shape::Sprite { sprite: self.id, mirrored: false };
        Object { anchor: Object::FEET, ..Object::new(id, shape, feet, self.size.extent()) }
    }

    /// Whether any of it is a bridge. People walk on such a sprite, so it is drawn beneath them.
    pub(crate) fn is_bridge(&self) -> bool {
        self.footprint.rows.iter().any(|row| row.0.contains(&Part::Bridge))
    }

    /// The sides that a square of its footprint can be given, in pixels.
    pub(crate) fn square_sizes(&self) -> RangeInclusive<u32> {
        let longest = self.size.width.max(self.size.height).max(1);
        longest.div_ceil(MOST_SQUARES)..=longest
    }

    /// Its footprint over the whole picture, in squares as near that size as can be. Each is what its centre was.
    pub(crate) fn footprint_in_squares_of(&self, side: u32) -> Footprint {
        let side = side.clamp(*self.square_sizes().start(), *self.square_sizes().end());
        let old = |index: usize, length: u32| {
            let start = index * side as usize;
            start.midpoint((start + side as usize).min(length as usize)) / self.footprint.square.max(1) as usize
        };
        let Size { width, height } = self.size;
        Footprint::from_fn(self.size, side, |column, row| self.footprint.get(old(column, width), old(row, height)))
    }

    /// The runs of squares that are `part`, in pixels of the picture.
    pub fn areas(&self, part: Part) -> Vec<PixelRect> {
        let (side, picture) = (f64::from(self.footprint.square), PixelRect::at(PixelPos::ZERO, self.size.extent()));
        let mut areas: Vec<PixelRect> = Vec::new();
        for (y, row) in self.footprint.rows.iter().enumerate() {
            let mut x = 0.0;
            for run in row.0.chunk_by(|a, b| a == b) {
                let area = PixelRect::new(x, y as f64 * side, run.len() as f64 * side, side).intersection(picture);
                x += run.len() as f64 * side;
                if run[0] != part || !area.has_area() {
                    continue;
                }
                match areas.last_mut() {
                    Some(above) if above.corners()[3] == area.min && above.max.x == area.max.x => above.max = area.max,
                    _ => areas.push(area),
                }
            }
        }
        areas
    }
}

/// A grid of squares over a sprite's picture, from its top left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Footprint {
    /// The side of a square, in pixels of the picture.
    pub square: u32,
    rows: Vec<Row>,
}

/// What one square of a footprint is to someone walking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// Can be walked on, or behind.
    #[default]
    Free,
    /// Nobody walks here.
    Blocked,
    /// May stand on water, and makes it walkable.
    Bridge,
}

impl Footprint {
    /// Covers a picture with squares, each `part(column, row)`.
    #[doc(hidden)]
    pub fn from_fn(picture: Size, square: u32, part: impl Fn(usize, usize) -> Part) -> Self {
        let square = square.max(1);
        let [columns, rows] = [picture.width, picture.height].map(|length| length.div_ceil(square) as usize);
        Self { square, rows: (0..rows).map(|y| Row((0..columns).map(|x| part(x, y)).collect())).collect() }
    }

    pub(crate) fn columns(&self) -> usize {
        self.rows.first().map_or(0, |row| row.0.len())
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows.len()
    }

    #[doc(hidden)]
    pub fn get(&self, column: usize, row: usize) -> Part {
        self.rows.get(row).and_then(|row| row.0.get(column)).copied().unwrap_or_default()
    }

    /// A square outside the grid is left alone.
    pub(crate) fn set(&mut self, column: usize, row: usize, part: Part) {
        if let Some(square) = self.rows.get_mut(row).and_then(|row| row.0.get_mut(column)) {
            *square = part;
        }
    }
}

/// Written as text: `.` is free, `#` blocked and `=` bridge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(feature = "app", schemars(rename = "FootprintRow"))]
struct Row(Vec<Part>);

impl TryFrom<String> for Row {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let part = |sign| match sign {
            '.' => Ok(Part::Free),
            '#' => Ok(Part::Blocked),
            '=' => Ok(Part::Bridge),
            _ => Err(format!("{sign:?} is no part of a footprint; write . for free, # for blocked or = for bridge")),
        };
        text.chars().map(part).collect::<Result<_, _>>().map(Self)
    }
}

impl From<Row> for String {
    fn from(row: Row) -> Self {
        row.0.into_iter().map(|part| ['.', '#', '='][part as usize]).collect()
    }
}

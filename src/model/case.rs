//! Which of a terrain's tiles is drawn for which neighbours.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Id, TileId};

/// The tiles that draw a terrain, and when each is used.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct TerrainArt {
    pub tileset: Id,
    pub pattern: Pattern,
    /// Tiles for the same case are variants, weighted by their probabilities.
    pub tiles: BTreeMap<TileId, Case>,
}

/// Which neighbours decide a terrain's art.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Pattern {
    /// The four across a cell's sides: 16 cases.
    Edges,
    /// The four around a corner, on which the tile is centred (a dual grid): 16 cases.
    Corners,
    /// All eight, where a corner counts only between two sides: 47 cases.
    Blob,
    /// As `Blob`, put together from quarters of a block of 2×3 tiles in RPG Maker's A2 layout. Each tile listed is the
    /// top left of such a block, which serves every case.
    Quarters,
}

/// Where a terrain goes on around a tile: a bit for each side and corner, clockwise from the top side, which is bit 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Case(pub u8);

impl Case {
    pub const SIDES: Self = Self(0b0101_0101);
    pub const CORNERS: Self = Self(0b1010_1010);
    pub const ALL: Self = Self(u8::MAX);
    /// The step to the neighbour that each bit stands for.
    pub const STEPS: [[i32; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

    /// The case in which the terrain goes on along each step that passes `test`.
    pub fn from_steps(test: impl Fn([i32; 2]) -> bool) -> Self {
        Self(Self::STEPS.iter().rev().fold(0, |bits, &step| bits << 1 | u8::from(test(step))))
    }

    pub const fn has(self, bit: usize) -> bool {
        self.0 >> (bit % 8) & 1 == 1
    }

    /// Whether the terrain goes on one step that way. The cell itself counts.
    pub fn reaches(self, step: [i32; 2]) -> bool {
        Self::STEPS.iter().position(|&known| known == step).map_or(step == [0, 0], |bit| self.has(bit))
    }

    /// Its sides as `top-right-bottom-left`, such as `0-1-0-0`.
    pub fn code(self) -> String {
        [0, 2, 4, 6].map(|bit| if self.has(bit) { "1" } else { "0" }).join("-")
    }
}

impl Pattern {
    /// The case without the neighbours that this pattern does not look at.
    pub const fn reduce(self, Case(bits): Case) -> Case {
        Case(match self {
            Self::Edges => bits & Case::SIDES.0,
            Self::Corners => bits & Case::CORNERS.0,
            Self::Blob | Self::Quarters => bits & (Case::SIDES.0 | bits.rotate_left(1) & bits.rotate_right(1)),
        })
    }

    /// A case in words: the code of its sides, the corners that it fills, or both.
    pub fn describe(self, case: Case) -> String {
        let corners = [(1, "top right"), (3, "bottom right"), (5, "bottom left"), (7, "top left")];
        let corners: Vec<_> = corners.into_iter().filter(|&(bit, _)| case.has(bit)).map(|(_, name)| name).collect();
        match self {
            Self::Corners => corners.join(" + "),
            _ if corners.is_empty() => case.code(),
            _ => format!("{} with {}", case.code(), corners.join(" + ")),
        }
    }

    /// Every case that has something to draw.
    pub fn cases(self) -> impl Iterator<Item = Case> {
        (u8::from(self == Self::Corners)..=u8::MAX).map(Case).filter(move |&case| self.reduce(case) == case)
    }
}

//! A terrain layer is drawn in coats: one for each terrain that has art, and one for the beach.

use std::sync::Arc;

use super::Values;
use super::variants::Variants;
use crate::geom::CellPos;
use crate::model::{Case, Document, Pattern, TerrainArt, TerrainSet, TileId, Tileset};

/// What a coat draws for one cell. With [`Pattern::Corners`] it is centred on the cell's top left corner, which on a
/// rhombus is the top one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub tile: TileId,
    pub case: Case,
}

impl Piece {
    /// With [`Pattern::Quarters`]: the tiles that lend their top left, top right, bottom left and bottom right.
    pub fn quarters(self) -> [Option<TileId>; 4] {
        [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|toward| quarter_lender(self.tile, self.case, toward))
    }
}

/// One terrain's art, ready for choosing from.
pub struct Coat<'a> {
    pub name: &'a str,
    pub tileset: &'a Arc<Tileset>,
    pub pattern: Pattern,
    /// Its terrain's own value; zero for a beach.
    pub value: u8,
    /// Whether it is drawn on each value.
    covered: [bool; 256],
    /// By case.
    variants: Vec<Variants>,
}

/// The coats of a set, from the bottom up. Art whose tileset is gone is left out.
pub fn coats<'a>(document: &'a Document, set: &'a TerrainSet) -> Vec<Coat<'a>> {
    let terrains = set.terrains.iter().filter_map(|(&value, terrain)| {
        let mut coat = Coat { value, ..Coat::new(document, &terrain.name, terrain.art.as_ref()?)? };
        for &above in set.terrains.keys().filter(|&&above| set.stack(above).any(|below| below == value)) {
            coat.covered[usize::from(above)] = true;
        }
        coat.fill_gaps();
        Some(coat)
    });
    let beach = set.water.iter().filter_map(|water| {
        Some(Coat {
            covered: std::array::from_fn(|value| value != 0),
            ..Coat::new(document, "Beach", water.beach.as_ref()?)?
        })
    });
    terrains.chain(beach).collect()
}

/// The cases that no tile draws. A beach needs none where water is all around.
pub fn missing_cases(document: &Document, art: &TerrainArt, is_beach: bool) -> Vec<Case> {
    let coat = Coat::new(document, "", art);
    let needed = art.pattern.cases().filter(|&case| !is_beach || case != art.pattern.reduce(Case::ALL));
    needed.filter(|case| coat.as_ref().is_none_or(|coat| coat.variants[usize::from(case.0)].is_empty())).collect()
}

impl<'a> Coat<'a> {
    fn new(document: &'a Document, name: &'a str, art: &TerrainArt) -> Option<Self> {
        let tileset = document.tilesets.get(art.tileset)?;
        let mut variants = vec![Variants::default(); 256];
        for (&tile, &case) in art.tiles.iter().filter(|&(&tile, _)| tileset.art(tile).is_some()) {
            match art.pattern {
                Pattern::Quarters => variants.iter_mut().for_each(|variants| variants.push(tileset, tile)),
                pattern => variants[usize::from(pattern.reduce(case).0)].push(tileset, tile),
            }
        }
        Some(Self { name, tileset, pattern: art.pattern, value: 0, covered: [false; 256], variants })
    }

    /// Gives each case without art that of the most alike, so that a painted cell never looks empty.
    fn fill_gaps(&mut self) {
        let (drawn, missing): (Vec<_>, Vec<_>) =
            self.pattern.cases().partition(|case| !self.variants[usize::from(case.0)].is_empty());
        for case in missing {
            if let Some(nearest) = drawn.iter().min_by_key(|&&other| unlikeness(case, other)) {
                self.variants[usize::from(case.0)] = self.variants[usize::from(nearest.0)].clone();
            }
        }
    }

    pub fn covers(&self, value: u8) -> bool {
        self.covered[usize::from(value)]
    }

    /// What this coat draws for a cell. It depends on the values around the cell, and on nothing else.
    pub fn piece(&self, values: &Values, cell: CellPos) -> Option<Piece> {
        let covered = |step: [i32; 2]| self.covers(values.get(cell + step.into()));
        let case = if self.pattern == Pattern::Corners {
            let around = [([0, -1], 1), ([0, 0], 3), ([-1, 0], 5), ([-1, -1], 7)];
            let case = Case(around.iter().fold(0, |bits, &(step, bit)| bits | u8::from(covered(step)) << bit));
            (case != Case::default()).then_some(case)?
        } else {
            covered([0, 0]).then(|| Case::from_steps(covered))?
        };
        self.piece_for(case, cell)
    }

    /// The cell only chooses among the variants.
    pub fn piece_for(&self, case: Case, cell: CellPos) -> Option<Piece> {
        let case = self.pattern.reduce(case);
        Some(Piece { tile: self.variants[usize::from(case.0)].choose(cell)?, case })
    }
}

/// A wrong side shows far more than wrong corners do.
pub(super) fn unlikeness(a: Case, b: Case) -> u32 {
    let differing = a.0 ^ b.0;
    (differing & Case::SIDES.0).count_ones() * 4 + differing.count_ones()
}

/// In an A2 block, the top right tile holds the four inner corners, and the four tiles below make one island. Every
/// quarter sits in its tile where it will sit in the cell.
fn quarter_lender(block: TileId, case: Case, [across, down]: [i32; 2]) -> Option<TileId> {
    let (beside, above_or_below) = (case.reaches([across, 0]), case.reaches([0, down]));
    let (column, row) = if beside && above_or_below && !case.reaches([across, down]) {
        (1, 0)
    } else {
        (u32::from((across > 0) != beside), 1 + u32::from((down > 0) != above_or_below))
    };
    TileId::at(block.column() + column, block.row() + row)
}

//! The terrain brush: paints one terrain of a [`WangSet`] on a tile layer, and mends the tiles around the stroke.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::coat::unlikeness;
use super::variants::Variants;
use crate::geom::{CHUNK_SIDE, CellPos, CellRect, CellSet, ChunkBits, ChunkPos};
use crate::model::{Case, Cell, Flip, Pattern, Tile, TileCells, TileId, Tileset, TooManyTilesets, WangKind, WangSet};

/// The terrain at each side and corner of a tile, clockwise from the top. Zero is none.
type Marks = [u8; 8];

/// How many cells from a stroke the mending may go. Only a set with few transitions gets that far.
const REACH: u8 = 24;

/// Stands for no chain of transitions.
const APART: u8 = u8::MAX;

pub struct WangBrush<'a> {
    tileset: &'a Tileset,
    set: &'a WangSet,
    /// Counts from 1; zero erases.
    color: u8,
    variants: BTreeMap<Marks, Variants>,
}

impl<'a> WangBrush<'a> {
    pub fn new(tileset: &'a Tileset, set: &'a WangSet, color: u8) -> Self {
        let mut brush = Self { tileset, set, color, variants: BTreeMap::new() };
        for (&tile, &marks) in set.tiles.iter().filter(|&(&tile, _)| tileset.art(tile).is_some()) {
            brush.variants.entry(brush.relevant(marks)).or_default().push(tileset, tile);
        }
        brush
    }

    fn looks_at(&self, index: usize) -> bool {
        self.set.kind != if index.is_multiple_of(2) { WangKind::Corner } else { WangKind::Edge }
    }

    fn relevant(&self, marks: Marks) -> Marks {
        std::array::from_fn(|index| if self.looks_at(index) { marks[index] } else { 0 })
    }

    /// A set of one terrain with marked sides draws the outline of whole cells, as a wall or a fence does.
    fn outlines_cells(&self) -> bool {
        self.set.colors.len() == 1 && self.set.kind != WangKind::Corner
    }

    /// Whether the set has the tiles to paint this terrain with.
    pub fn can_paint(&self) -> bool {
        let has_full_tile = self.variants.contains_key(&self.relevant([self.color; 8]));
        self.color == 0 || has_full_tile || self.color == 1 && self.outlines_cells() && !self.variants.is_empty()
    }

    /// Paints `stroke`, and changes as few tiles around it as will make every side and corner match.
    pub fn paint(&self, cells: &mut TileCells, stroke: &CellSet, bounds: CellRect) -> Result<(), TooManyTilesets> {
        let ours = cells.pack_making_room(Tile::new(self.tileset.id, TileId::default()))?;
        let mut canvas = Canvas { brush: self, ours, bounds, cells };
        let full = self.relevant([self.color; 8]);
        canvas.put(stroke, if self.color == 0 { None } else { self.nearest(full) });
        let mut rim = grown(stroke);
        rim.remove_all(stroke);
        if self.outlines_cells() {
            canvas.redraw_outline(stroke, &rim);
        } else {
            canvas.mend(stroke, &rim);
        }
        Ok(())
    }

    fn nearest(&self, marks: Marks) -> Option<Marks> {
        let case = |marks: Marks| Case(marks.iter().rev().fold(0, |bits, &mark| bits << 1 | u8::from(mark != 0)));
        let alike = || self.variants.keys().copied().min_by_key(|&other| unlikeness(case(marks), case(other)));
        if self.variants.contains_key(&marks) { Some(marks) } else { alike() }
    }

    /// For each terrain, how many transitions lead from it to the brush's.
    fn distances(&self) -> [u8; 256] {
        let mut distances = [APART; 256];
        distances[usize::from(self.color)] = 0;
        for distance in 0..self.set.colors.len().min(usize::from(APART - 1)) as u8 {
            for marks in self.variants.keys() {
                let colors = || (0..8).filter(|&index| self.looks_at(index)).map(|index| usize::from(marks[index]));
                if colors().any(|color| distances[color] == distance) {
                    colors().for_each(|color| distances[color] = distances[color].min(distance + 1));
                }
            }
        }
        distances
    }

    /// The marks of a real tile that differ least from `wanted`, and only by coming nearer to the brush's terrain.
    /// That is why mending ends, and never meets a dead end: the brush's full tile always qualifies.
    fn fitting(&self, wanted: Marks, distances: &[u8; 256]) -> Option<Marks> {
        let cost = |marks: &Marks| -> Option<u32> {
            let changes = wanted.iter().zip(marks).filter(|(from, to)| from != to);
            let steps = changes.map(|(&from, &to)| (distances[usize::from(from)], distances[usize::from(to)]));
            steps.map(|(from, to)| (to < from && from != APART).then(|| u32::from(from - to))).sum()
        };
        let candidates = self.variants.keys().chain([&[0; 8]]);
        candidates.filter_map(|marks| Some((cost(marks)?, *marks))).min().map(|(_, marks)| marks)
    }
}

/// A tile layer under the brush.
struct Canvas<'a> {
    brush: &'a WangBrush<'a>,
    /// Any tile of the brush's tileset, as this layer stores it.
    ours: Cell,
    bounds: CellRect,
    cells: &'a mut TileCells,
}

impl Canvas<'_> {
    /// `None` where the cell holds no tile of the set.
    fn marks(&self, cell: CellPos) -> Option<Marks> {
        marks_of(self.brush, self.ours, self.cells.map.get(cell))
    }

    /// Gives cells a tile with those marks, unless they have one. With no such tile they become empty.
    fn put(&mut self, cells: &CellSet, marks: Option<Marks>) {
        let (brush, ours) = (self.brush, self.ours);
        let variants = marks.and_then(|marks| brush.variants.get(&marks));
        self.cells.map.update(cells, |cell, old| match variants {
            Some(_) if marks_of(brush, ours, old) == marks => old,
            Some(variants) => variants.choose(cell).map_or(old, |tile| ours.with(tile, Flip::NONE)),
            None => Cell::EMPTY,
        });
    }

    fn redraw_outline(&mut self, stroke: &CellSet, rim: &CellSet) {
        let pattern = if self.brush.set.kind == WangKind::Edge { Pattern::Edges } else { Pattern::Blob };
        let touched = |cell: CellPos| rim.contains(cell) || stroke.contains(cell);
        for cell in grown(rim).iter().filter(|&cell| touched(cell)) {
            if self.marks(cell).is_none() {
                continue;
            }
            // Ground that meets the level's edge goes on past it.
            let joins = |step: [i32; 2]| {
                let beyond = cell + step.into();
                self.marks(self.bounds.nearest(beyond)).is_some()
            };
            let case = Case::from_steps(joins);
            let marks = std::array::from_fn(|index| u8::from(pattern.reduce(case).has(index)));
            self.put(&CellSet::from_iter([cell]), self.brush.nearest(marks));
        }
    }

    fn mend(&mut self, stroke: &CellSet, rim: &CellSet) {
        let distances = self.brush.distances();
        let mut moved: FxHashMap<CellPos, u8> = FxHashMap::default();
        let mut fits = FxHashMap::default();
        let mut pending: VecDeque<_> = rim.iter().map(|cell| (cell, 1)).collect();
        while let Some((cell, reach)) = pending.pop_front() {
            if !self.bounds.contains(cell) || stroke.contains(cell) {
                continue;
            }
            let wanted = self.brush.relevant(std::array::from_fn(|index| {
                if sharers(cell, index).any(|(other, _)| stroke.contains(other)) {
                    return self.brush.color;
                }
                let on_a_tile = || sharers(cell, index).find_map(|(other, index)| Some(self.marks(other)?[index]));
                moved.get(&point(cell, index)).copied().or_else(on_a_tile).unwrap_or(0)
            }));
            let fit = *fits.entry(wanted).or_insert_with(|| self.brush.fitting(wanted, &distances));
            let Some(marks) = fit.filter(|&marks| marks != self.marks(cell).unwrap_or_default()) else { continue };
            self.put(&CellSet::from_iter([cell]), Some(marks));
            for index in (0..8).filter(|&index| marks[index] != wanted[index]) {
                moved.insert(point(cell, index), marks[index]);
                pending.extend(
                    sharers(cell, index).skip(1).filter(|_| reach < REACH).map(|(other, _)| (other, reach + 1)),
                );
            }
        }
    }
}

fn marks_of(brush: &WangBrush<'_>, ours: Cell, cell: Cell) -> Option<Marks> {
    let marks = brush.set.tiles.get(&cell.id()).filter(|_| cell.slot() == ours.slot())?;
    // Undoes the flips, last first, to find where each mark was on the sheet.
    let mirrors = [(Flip::VERTICAL, 4), (Flip::HORIZONTAL, 0), (Flip::DIAGONAL, 6)];
    let source = |index: usize| {
        mirrors
            .iter()
            .filter(|&&(flag, _)| cell.flip().has(flag))
            .fold(index, |index, (_, axis)| (axis + 8 - index) % 8)
    };
    Some(brush.relevant(std::array::from_fn(|index| marks[source(index)])))
}

/// Where a cell's side or corner is, in half cells.
fn point(cell: CellPos, index: usize) -> CellPos {
    cell + cell + Case::STEPS[index].into()
}

/// The cells that share one of `cell`'s sides or corners, itself first, each with the index that it has there.
fn sharers(cell: CellPos, index: usize) -> impl Iterator<Item = (CellPos, usize)> {
    let [across, down] = Case::STEPS[index];
    let count = if index.is_multiple_of(2) { 2 } else { 4 };
    [[0, 0], [across, down], [across, 0], [0, down]].into_iter().take(count).filter_map(move |[x, y]| {
        let index = Case::STEPS.iter().position(|&step| step == [across - 2 * x, down - 2 * y])?;
        Some((cell + CellPos::new(x, y), index))
    })
}

/// The cells, and all that touch one by a side or a corner.
fn grown(cells: &CellSet) -> CellSet {
    const SIDE: usize = CHUNK_SIDE as usize;
    let mut grown = CellSet::default();
    for (chunk, bits) in cells.chunks() {
        let mut around = [[ChunkBits::default(); 3]; 3];
        for (y, &row) in bits.iter().enumerate() {
            let spread = [row << (SIDE - 1), row | row << 1 | row >> 1, row >> (SIDE - 1)];
            for line in y + SIDE - 1..=y + SIDE + 1 {
                around[line / SIDE].iter_mut().zip(spread).for_each(|(bits, spread)| bits[line % SIDE] |= spread);
            }
        }
        for (step, bits) in CellRect::new(CellPos::new(-1, -1), 3, 3).cells().zip(around.as_flattened()) {
            grown.insert_bits(ChunkPos::new(chunk.x + step.x, chunk.y + step.y), bits);
        }
    }
    grown
}

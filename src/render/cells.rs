//! Draws a grid of cells in order, at a cost that follows the pixels however small the cells are.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::canvas::{Canvas, copyable};
use super::damage::Damage;
use super::ink::Ink;
use super::pass::Pass;
use super::raster::{HALF, RasterRect};
use super::sprites::Sprite;
use super::tile_art::{PlacedArt, bounds};
use crate::geom::{CHUNK_SIDE, CellPos, CellRect, Grid, PixelPos, PixelRect, Run, Size, Transform};
use crate::model::{CellMap, Chunk, Flip};

/// Positions along a run are whole numbers with this many bits of a pixel.
const FRACTION_BITS: u32 = 32;
/// In a block with more cells than this, it pays to find out first where the layer has any.
const LARGE_BLOCK: u64 = 1 << 22;

fn fixed(pixels: f64) -> i64 {
    (pixels * (1u64 << FRACTION_BITS) as f64) as i64
}

/// Where the cells of one layer lie.
#[derive(Clone, Copy)]
pub(super) struct CellLayout {
    pub grid: Grid,
    pub offset: PixelPos,
    /// A box, from a cell's anchor, that holds the art of any cell.
    pub reach: PixelRect,
}

impl CellLayout {
    /// Draws every cell that is not empty. `art` is asked once for each value, and places it from a cell's anchor.
    pub fn draw<T>(&self, pass: &Pass, canvas: &mut Canvas, map: &CellMap<T>, art: impl Fn(T) -> Option<PlacedArt>)
    where
        T: Copy + Default + Eq + Hash,
    {
        // Slanted edges, once reduced, are half see-through, and would show as a mesh of lines.
        if pass.scale < 1.0 && !self.grid.is_upright() {
            canvas.through_sheet(Ink::ABUTTING, |sheet| self.draw_runs(pass, sheet, map, &art));
        } else {
            self.draw_runs(pass, canvas, map, &art);
        }
    }

    fn draw_runs<T>(&self, pass: &Pass, canvas: &mut Canvas, map: &CellMap<T>, art: &impl Fn(T) -> Option<PlacedArt>)
    where
        T: Copy + Default + Eq + Hash,
    {
        // Where cells are smaller than a pixel, every `stride`th one stands for its neighbours, and is drawn as large.
        let (cell, mut stride) = (self.grid.cell.extent(), 1);
        while f64::from(stride) * cell.x.min(cell.y).max(1.0) * pass.scale < 1.0 && stride < 1 << 24 {
            stride *= 2;
        }
        let zoom = f64::from(stride);
        let sample = Transform { origin: PixelPos::new(0.0, -cell.y * zoom), ..Transform::scale(cell * zoom) };
        let reach = if stride == 1 { self.reach } else { bounds(sample) };
        let seen = canvas.window.grown(1).area(pass.scale).moved(-self.offset);
        let anchors = PixelRect { min: (seen.min - reach.max) / zoom, max: (seen.max - reach.min) / zoom };
        let mut block = self.grid.cells_anchored_in(anchors);
        if block.area() > LARGE_BLOCK {
            let used = map.chunks().iter().fold(CellRect::default(), |used, (at, _)| used.union(at.cells()));
            let coarse = |cell: CellPos| CellPos::new(cell.x.div_euclid(stride), cell.y.div_euclid(stride));
            block = block.intersection(CellRect { min: coarse(used.min), end: coarse(used.end) }.grown(1));
        }

        let corner = PixelPos::new(canvas.window.left as f64 - HALF, canvas.window.top as f64 - HALF);
        let mut stamps: FxHashMap<T, Option<Stamp>> = FxHashMap::default();
        let new_stamp = |value: T| {
            let art = art(value)?;
            Some(Stamp::new(if stride == 1 { art } else { PlacedArt { place: sample, ..art } }, pass.scale))
        };
        for run in self.grid.runs(block, anchors) {
            let anchor = |index: i32| self.grid.art_anchor(run.cell(index)) * zoom + self.offset;
            let (first, advance) = (anchor(0), anchor(1) - anchor(0));
            let [start, pitch] = [first * pass.scale - corner, advance * pass.scale].map(|at| [at.x, at.y].map(fixed));
            let fine = |cell: CellPos| CellPos::new(cell.x.saturating_mul(stride), cell.y.saturating_mul(stride));
            for_each_cell(map, Run { first: fine(run.first), step: fine(run.step), ..run }, |index, value| {
                let Some(stamp) = stamps.entry(value).or_insert_with(|| new_stamp(value)) else { return };
                let along = |axis: usize| start[axis].wrapping_add(pitch[axis].wrapping_mul(index.into()));
                match stamp.flip {
                    Some(flip) => stamp.copy(pass, canvas, flip, along(0), along(1)),
                    None => stamp.art.draw(pass, canvas, first + advance * f64::from(index)),
                }
            });
        }
    }

    /// Marks the art of every cell that differs, and of those within `spread` cells of one.
    pub fn damage<T>(&self, old: &CellMap<T>, new: &CellMap<T>, spread: i32, damage: &mut Damage)
    where
        T: Copy + Default + PartialEq,
    {
        let art_of = |cells: CellRect| {
            let area = self.grid.pixel_bounds(cells.grown(spread)).moved(self.offset);
            PixelRect { min: area.min + self.reach.min, max: area.max + self.reach.max }.union(area)
        };
        let empty = Chunk::<T>::default();
        for at in old.chunks().differences(new.chunks()) {
            if damage.matters(art_of(at.cells())) {
                let [old, new] = [old, new].map(|map| map.chunks().get(at).map_or(&empty, Arc::as_ref));
                if let Some(cells) = changed_cells(old, new) {
                    damage.add(art_of(CellRect::new(at.first_cell() + cells.min, cells.width(), cells.height())));
                }
            }
        }
    }
}

/// The box around the cells that differ, from the chunks' corner.
fn changed_cells<T: PartialEq>(old: &Chunk<T>, new: &Chunk<T>) -> Option<CellRect> {
    let rows = (0..).zip(old.iter().zip(new)).filter_map(|(y, (old, new))| {
        let first = old.iter().zip(new).position(|(old, new)| old != new)?;
        let last = old.iter().zip(new).rposition(|(old, new)| old != new)?;
        Some(CellRect::spanning(CellPos::new(first as i32, y), CellPos::new(last as i32, y)))
    });
    rows.reduce(CellRect::union)
}

/// Visits the cells of a run that are not empty, looking each chunk up once.
#[inline(always)]
fn for_each_cell<T: Copy + Default + PartialEq>(map: &CellMap<T>, run: Run, mut visit: impl FnMut(i32, T)) {
    let mut index = 0;
    while index < run.count {
        let cell = run.cell(index);
        let (column, row) = cell.within_chunk();
        let steps_left = |at: usize, step: i32| match step {
            0 => CHUNK_SIDE,
            1.. => (CHUNK_SIDE - 1 - at as i32) / step,
            _ => at as i32 / step.saturating_neg(),
        };
        let count = (steps_left(column, run.step.x).min(steps_left(row, run.step.y)) + 1).min(run.count - index);
        if let Some(chunk) = map.chunks().get(cell.chunk()) {
            let (cells, step) = (chunk.as_flattened(), run.step.y as isize * CHUNK_SIDE as isize + run.step.x as isize);
            let mut at = row * CHUNK_SIDE as usize + column;
            for index in index..index + count {
                if cells[at] != T::default() {
                    visit(index, cells[at]);
                }
                at = at.wrapping_add_signed(step);
            }
        }
        index += count;
    }
}

/// One value's art, ready to be put in many cells.
struct Stamp {
    art: PlacedArt,
    /// `None` where it cannot simply be copied.
    flip: Option<Flip>,
    /// Left, top, right and bottom from the anchor, in fixed point.
    edges: [i64; 4],
    /// Art that is not a whole number of pixels comes in two widths and two heights, so that it leaves no gaps.
    copies: [Option<Arc<Sprite>>; 4],
}

impl Stamp {
    fn new(art: PlacedArt, scale: f64) -> Self {
        let area = bounds(art.place);
        let edges = [area.min.x, area.min.y, area.max.x, area.max.y].map(|edge| fixed(edge * scale));
        Self { flip: copyable(&art.sprite, art.transform(), scale), art, edges, copies: Default::default() }
    }

    /// `x` and `y` are the anchor, in fixed point from the canvas's corner.
    #[inline(always)]
    fn copy(&mut self, pass: &Pass, canvas: &mut Canvas, flip: Flip, x: i64, y: i64) {
        let edge = |anchor: i64, edge: usize| anchor.saturating_add(self.edges[edge]) >> FRACTION_BITS;
        let (left, top) = (edge(x, 0), edge(y, 1));
        let (width, height) = (edge(x, 2) - left, edge(y, 3) - top);
        if width <= 0 || height <= 0 {
            return;
        }
        let sprite = self.copies[(width & 1 | (height & 1) << 1) as usize].get_or_insert_with(|| {
            pass.sprites().fitted(&self.art.sprite, flip, Size::new(width as u32, height as u32))
        });
        let (left, top) = (canvas.window.left + left, canvas.window.top + top);
        canvas.blit(sprite, left, top);
        if let Some(shown) = &self.art.shown {
            canvas.animate(RasterRect::new(left, top, width, height), shown);
        }
    }
}

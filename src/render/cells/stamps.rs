//! Cells large enough to show their art, drawn one by one from back to front.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{CellLayout, FRACTION_BITS, Value, fixed};
use crate::geom::{CHUNK_SIDE, CellRect, PixelPos, PixelRect, Run, Size};
use crate::model::{CellMap, Flip};
use crate::render::canvas::{Canvas, copyable};
use crate::render::pass::Pass;
use crate::render::raster::{HALF, RasterRect};
use crate::render::sprites::Sprite;
use crate::render::tile_art::{PlacedArt, bounds};

/// In a block with more cells than this, it pays to find out first where the layer has any.
const LARGE_BLOCK: u64 = 1 << 22;

pub(super) fn draw<T: Value>(
    &CellLayout { ref grid, offset, reach }: &CellLayout,
    pass: &Pass,
    canvas: &mut Canvas,
    map: &CellMap<T>,
    stamps: &mut FxHashMap<T, Option<Stamp>>,
    art: &impl Fn(T) -> Option<PlacedArt>,
) {
    let seen = canvas.window.grown(1).area(pass.scale).moved(-offset);
    let anchors = PixelRect { min: seen.min - reach.max, max: seen.max - reach.min };
    let mut block = grid.cells_anchored_in(anchors);
    if block.area() > LARGE_BLOCK {
        block =
            block.intersection(map.chunks().iter().fold(CellRect::default(), |used, (at, _)| used.union(at.cells())));
    }
    let corner = PixelPos::new(canvas.window.left as f64 - HALF, canvas.window.top as f64 - HALF);
    for run in grid.runs(block, anchors) {
        let first = grid.art_anchor(run.first) + offset;
        let advance = grid.art_anchor(run.cell(1)) - grid.art_anchor(run.first);
        let [start, pitch] = [first * pass.scale - corner, advance * pass.scale].map(|at| [at.x, at.y].map(fixed));
        for_each_cell(map, run, |index, value| {
            let stamp = stamps.entry(value).or_insert_with(|| Some(Stamp::new(art(value)?, pass.scale)));
            let Some(stamp) = stamp else { return };
            let along = |axis: usize| start[axis].wrapping_add(pitch[axis].wrapping_mul(index.into()));
            match stamp.flip {
                Some(flip) => stamp.copy(pass, canvas, flip, along(0), along(1)),
                None => stamp.art.draw(pass, canvas, first + advance * f64::from(index)),
            }
        });
    }
}

/// Visits the cells of a run that are not empty, looking each chunk up once.
#[inline(always)]
fn for_each_cell<T: Value>(map: &CellMap<T>, run: Run, mut visit: impl FnMut(i32, T)) {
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
pub(super) struct Stamp {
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

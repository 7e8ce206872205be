//! Cells no larger than a pixel: each pixel takes the average colour of the cell under its centre.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{CellLayout, FRACTION_BITS, Value, fixed};
use crate::art::Pixel;
use crate::geom::{CHUNK_SIDE, CellPos, PixelPos, Size, Transform};
use crate::model::{CellMap, Flip};
use crate::render::canvas::Canvas;
use crate::render::pass::Pass;
use crate::render::tile_art::{PlacedArt, bounds};

const RECENT_SLOTS: usize = 2048;
/// Rows take turns at a chunk, so that its memory is read in order. One row at a time would wait for every line of it.
const BAND_ROWS: usize = 32;

/// The colour of each value, behind a table that answers in one step and with no branch for an empty cell.
#[derive(Default)]
pub(super) struct Dots<T> {
    /// Empty until it is needed. Every slot starts as the empty cell, which is transparent.
    recent: Vec<(T, Pixel)>,
    all: FxHashMap<T, Pixel>,
}

impl<T: Value> Dots<T> {
    #[inline(always)]
    fn fill(&mut self, pixels: &mut [Pixel], values: impl Iterator<Item = T>, color: &dyn Fn(T) -> Pixel) {
        self.recent.resize(RECENT_SLOTS, Default::default());
        let recent = &mut self.recent[..RECENT_SLOTS];
        for (pixel, value) in pixels.iter_mut().zip(values) {
            let slot = &mut recent[FxBuildHasher.hash_one(value) as usize % RECENT_SLOTS];
            if slot.0 != value {
                *slot = (value, Self::look_up(&mut self.all, value, color));
            }
            *pixel = slot.1;
        }
    }

    #[cold]
    fn look_up(all: &mut FxHashMap<T, Pixel>, value: T, color: &dyn Fn(T) -> Pixel) -> Pixel {
        *all.entry(value).or_insert_with(|| if value == T::default() { [0; 4] } else { color(value) })
    }
}

/// The art's colour, as strong as if all of it lay in its own cell.
fn dot(pass: &Pass, art: &PlacedArt, cell_area: f64) -> Pixel {
    let mean = pass.sprites().fitted(&art.sprite, Flip::NONE, Size::square(1)).row(0)[0].map(f64::from);
    let size = bounds(art.place).size();
    let gain = (size.x * size.y / cell_area).min(255.0 / mean[3]);
    mean.map(|channel| (channel * gain + 0.5) as u8)
}

pub(super) fn draw<T: Value>(
    layout: &CellLayout,
    pass: &Pass,
    canvas: &mut Canvas,
    map: &CellMap<T>,
    dots: &mut Dots<T>,
    art: &impl Fn(T) -> Option<PlacedArt>,
) {
    let centre = PixelPos::new(0.5, 0.5) / pass.scale - layout.offset;
    let level_from_raster = Transform { origin: centre, ..Transform::scale([1.0 / pass.scale; 2].into()) };
    let Transform { x_axis, y_axis, origin } = level_from_raster.then(layout.grid.rough_cells_from_pixels());
    let [across, down, origin] = [x_axis, y_axis, origin].map(|at| [at.x, at.y].map(fixed));
    let (window, cell_area) = (canvas.window, layout.grid.cell_area());
    let color = |value: T| art(value).map_or([0; 4], |art| dot(pass, &art, cell_area));
    let advanced = |at: [i64; 2], step: [i64; 2], count: i64| {
        [0, 1].map(|axis| at[axis].wrapping_add(step[axis].wrapping_mul(count)))
    };
    let cell_at = |at: [i64; 2]| CellPos::from(at.map(|at| (at >> FRACTION_BITS) as i32));

    // Fills the start of `pixels`, as far as the samples stay in one chunk, and says how many and whether it has cells.
    let mut sample = |at: [i64; 2], pixels: &mut [Pixel]| {
        let count = steps_in_chunk(at[0], across[0]).min(steps_in_chunk(at[1], across[1])).min(pixels.len());
        let Some(chunk) = map.chunks().get(cell_at(at).chunk()) else {
            pixels[..count].fill([0; 4]);
            return (count, false);
        };
        let cells = (0..).map(|index| {
            let (column, line) = cell_at(advanced(at, across, index)).within_chunk();
            chunk[line][column]
        });
        dots.fill(&mut pixels[..count], cells, &color);
        (count, true)
    };

    let width = window.width() as usize;
    let mut band = vec![[0; 4]; width * BAND_ROWS];
    for top in (window.top..window.bottom).step_by(BAND_ROWS) {
        let rows = top..window.bottom.min(top + BAND_ROWS as i64);
        let (mut done, mut inked) = ([0; BAND_ROWS], [false; BAND_ROWS]);
        while done[..rows.clone().count()].iter().any(|&done| done < width) {
            for (row, y) in rows.clone().enumerate() {
                let at = advanced(advanced(origin, down, y), across, window.left + done[row] as i64);
                let (count, has_cells) = sample(at, &mut band[row * width..][done[row]..width]);
                done[row] += count;
                inked[row] |= has_cells && count > 0;
            }
        }
        for (row, y) in rows.enumerate().filter(|&(row, _)| inked[row]) {
            canvas.draw_row(window.left, y, &band[row * width..][..width], false);
        }
    }
}

/// How many samples, from the one at `at`, stay in its chunk along one axis.
fn steps_in_chunk(at: i64, step: i64) -> usize {
    const SIDE: i64 = (CHUNK_SIDE as i64) << FRACTION_BITS;
    let room = if step > 0 { SIDE - 1 - at.rem_euclid(SIDE) } else { at.rem_euclid(SIDE) };
    (room as u64)
        .checked_div(step.unsigned_abs())
        .map_or(usize::MAX, |steps| (steps + 1).try_into().unwrap_or(usize::MAX))
}

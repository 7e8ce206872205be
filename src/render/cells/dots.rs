//! Cells no larger than a pixel: each pixel takes the average colour of the cell under its centre.

use rustc_hash::FxHashMap;

use super::{CellLayout, FRACTION_BITS, Value, fixed};
use crate::art::Pixel;
use crate::geom::{CellPos, PixelPos, Size, Transform};
use crate::model::{CellMap, Flip};
use crate::render::canvas::Canvas;
use crate::render::pass::Pass;
use crate::render::tile_art::{PlacedArt, bounds};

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
    dots: &mut FxHashMap<T, Pixel>,
    art: &impl Fn(T) -> Option<PlacedArt>,
) {
    let centre = PixelPos::new(0.5, 0.5) / pass.scale - layout.offset;
    let level_from_raster = Transform { origin: centre, ..Transform::scale([1.0 / pass.scale; 2].into()) };
    let Transform { x_axis, y_axis, origin } = level_from_raster.then(layout.grid.rough_cells_from_pixels());
    let [across, down, origin] = [x_axis, y_axis, origin].map(|at| [at.x, at.y].map(fixed));
    // Looked up like any other value, since a test for it would be mispredicted on every scattered layer.
    dots.insert(T::default(), [0; 4]);

    let (window, cell_area) = (canvas.window, layout.grid.cell_area());
    let mut row = vec![[0; 4]; window.width() as usize];
    for y in window.top..window.bottom {
        let start = |axis: usize| {
            origin[axis].wrapping_add(across[axis].wrapping_mul(window.left)).wrapping_add(down[axis].wrapping_mul(y))
        };
        let (mut at, mut chunk_at, mut chunk, mut inked) = ([start(0), start(1)], None, None, false);
        for pixel in &mut row {
            let cell = CellPos::new((at[0] >> FRACTION_BITS) as i32, (at[1] >> FRACTION_BITS) as i32);
            at = [at[0].wrapping_add(across[0]), at[1].wrapping_add(across[1])];
            if chunk_at != Some(cell.chunk()) {
                (chunk_at, chunk) = (Some(cell.chunk()), map.chunks().get(cell.chunk()));
                inked |= chunk.is_some();
            }
            let (column, line) = cell.within_chunk();
            *pixel = chunk.map_or([0; 4], |chunk| {
                let value = chunk[line][column];
                let new = || art(value).map_or([0; 4], |art| dot(pass, &art, cell_area));
                dots.get(&value).copied().unwrap_or_else(|| *dots.entry(value).or_insert_with(new))
            });
        }
        if inked {
            canvas.draw_row(window.left, y, &row, false);
        }
    }
}

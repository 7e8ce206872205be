//! Water within its cells: the surface, under the colours of depths that shade into each other.

use super::surface::Surface;
use super::{Lattice, Terrain};
use crate::art::{Pixel, premultiplied};
use crate::autotile::Values;
use crate::geom::{CellPos, PixelPos};
use crate::render::canvas::Canvas;
use crate::render::pass::Pass;

/// The depths of a cell and its neighbours, row by row.
pub(super) type Depths = [[u8; 3]; 3];

pub(super) fn depths_around(values: &Values, cell: CellPos) -> Depths {
    [-1, 0, 1].map(|down| [-1, 0, 1].map(|across| values.get(cell + CellPos::new(across, down))))
}

impl Terrain<'_> {
    /// Land counts as the shallowest depth, so that water pales towards the shore.
    pub(super) fn tint(&self, value: u8) -> Pixel {
        let depth = self.set.terrains.range(..=value).next_back().or(self.set.terrains.first_key_value());
        depth.map_or([0; 4], |(_, depth)| premultiplied(depth.color.0))
    }

    pub(super) fn draw_water(&self, pass: &Pass, canvas: &mut Canvas, values: &Values) {
        let Some(water) = &self.set.water else { return };
        if pass.options.bare_water != Some(self.id) {
            self.draw_surface(pass, canvas, values, Surface::new(pass, water, self.offset, canvas.window));
        }
        self.draw_depths(pass, canvas, values);
    }

    pub(super) fn draw_surface(&self, pass: &Pass, canvas: &mut Canvas, values: &Values, surface: Option<Surface>) {
        let (Some(mut surface), Some(lattice), window) = (surface, self.lattice(pass), canvas.window) else { return };
        for y in window.top..window.bottom {
            let row = surface.row(y);
            self.for_each_wet_span(&lattice, window.left..window.right, y, values, |_, columns| {
                let part = &row[(columns.start - window.left) as usize..(columns.end - window.left) as usize];
                canvas.draw_row(columns.start, y, part, false);
            });
        }
        if let Some(shown) = &surface.shown {
            canvas.animate(window, shown);
        }
    }

    pub(super) fn draw_depths(&self, pass: &Pass, canvas: &mut Canvas, values: &Values) {
        let (Some(lattice), window) = (self.lattice(pass), canvas.window) else { return };
        let mut known = [None; 256];
        let mut tint = |value: u8| *known[usize::from(value)].get_or_insert_with(|| self.tint(value));
        let mut row = Vec::new();
        for y in window.top..window.bottom {
            row.clear();
            self.for_each_wet_span(&lattice, window.left..window.right, y, values, |cell, columns| {
                let tints = depths_around(values, cell).map(|row| row.map(&mut tint));
                row.resize((columns.start - window.left) as usize, [0; 4]);
                if tints == [[tints[1][1]; 3]; 3] {
                    row.resize((columns.end - window.left) as usize, tints[1][1]);
                } else {
                    let tints = tints.map(|row| row.map(|tint| tint.map(f32::from)));
                    let corner = PixelPos::new(cell.x.into(), cell.y.into());
                    row.extend(columns.map(|x| blended(&tints, lattice.place(x, y) - corner)));
                }
            });
            if !row.is_empty() {
                canvas.draw_row(window.left, y, &row, false);
            }
        }
    }

    /// Cuts a row of the raster where it passes from cell to cell, and visits the parts that are water.
    fn for_each_wet_span(
        &self,
        lattice: &Lattice,
        columns: std::ops::Range<i64>,
        y: i64,
        values: &Values,
        mut visit: impl FnMut(CellPos, std::ops::Range<i64>),
    ) {
        let step = lattice.back.x_axis / lattice.scale;
        let mut x = columns.start;
        while x < columns.end {
            let place = lattice.place(x, y);
            let cell = Lattice::cell(place);
            let pixels_left = |along: f64, start: i32, step: f64| match f64::from(start) - along {
                behind if step > 0.0 => ((behind + 1.0) / step).ceil(),
                behind if step < 0.0 => (behind / step).floor() + 1.0,
                _ => f64::INFINITY,
            };
            let length = pixels_left(place.x, cell.x, step.x).min(pixels_left(place.y, cell.y, step.y));
            let end = x + (length as i64).clamp(1, columns.end - x);
            if values.get(cell) != 0 && self.bounds.is_none_or(|bounds| bounds.contains(cell)) {
                visit(cell, x..end);
            }
            x = end;
        }
    }
}

/// A quadratic B-spline through the nine cells, which rounds the steps of the grid away.
#[inline(always)]
fn blended(tints: &[[[f32; 4]; 3]; 3], within: PixelPos) -> Pixel {
    let mix = |[before, own, after]: [[f32; 4]; 3], share: f32| -> [f32; 4] {
        let (early, late) = (0.5 * (1.0 - share) * (1.0 - share), 0.5 * share * share);
        std::array::from_fn(|channel| {
            own[channel] + (before[channel] - own[channel]) * early + (after[channel] - own[channel]) * late
        })
    };
    mix(tints.map(|row| mix(row, within.x as f32)), within.y as f32).map(|channel| (channel + 0.5) as u8)
}

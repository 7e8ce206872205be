//! Draws a grid of cells, at a cost that follows the pixels however small the cells are.

mod dots;
mod stamps;

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::damage::Damage;
use super::ink::Ink;
use super::pass::Pass;
use super::tile_art::PlacedArt;
use crate::geom::{CellPos, CellRect, Grid, PixelPos, PixelRect};
use crate::model::{CellMap, Chunk};

/// Positions are stepped as whole numbers with this many bits of fraction.
const FRACTION_BITS: u32 = 32;
/// Art no larger than this many pixels has no shape left to show.
const LARGEST_DOT: f64 = 2.0;

fn fixed(value: f64) -> i64 {
    (value * (1u64 << FRACTION_BITS) as f64) as i64
}

/// What a cell holds. The default is nothing.
pub(super) trait Value: Copy + Default + Eq + Hash {}

impl<T: Copy + Default + Eq + Hash> Value for T {}

/// The art that one thread has looked up.
#[derive(Default)]
struct Palette<T> {
    stamps: FxHashMap<T, Option<stamps::Stamp>>,
    dots: dots::Dots<T>,
}

/// Carries a layer's art from one part of a picture to the next.
#[derive(Default)]
pub(super) struct Palettes<T>(Mutex<Vec<Palette<T>>>);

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
    pub fn draw<T: Value>(
        &self,
        pass: &Pass,
        canvas: &mut Canvas,
        map: &CellMap<T>,
        art: impl Fn(T) -> Option<PlacedArt>,
    ) {
        self.draw_from(&Palettes::default(), pass, canvas, map, art);
    }

    /// Like [`Self::draw`], asking `art` only for what `palettes` lack.
    pub fn draw_from<T: Value>(
        &self,
        palettes: &Palettes<T>,
        pass: &Pass,
        canvas: &mut Canvas,
        map: &CellMap<T>,
        art: impl Fn(T) -> Option<PlacedArt>,
    ) {
        let idle = || palettes.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut palette = idle().pop().unwrap_or_default();
        let cell_pixels = self.grid.cell_area() * pass.scale * pass.scale;
        let is_tiny = self.reach.width().max(self.reach.height()) * pass.scale <= LARGEST_DOT;
        if pass.scale < 1.0 && (cell_pixels < 0.5 || cell_pixels <= 1.0 && is_tiny) {
            dots::draw(self, pass, canvas, map, &mut palette.dots, &art);
        } else if pass.scale < 1.0 && !self.grid.is_upright() {
            // Slanted edges, once reduced, are half see-through, and would show as a mesh of lines.
            canvas
                .through_sheet(Ink::ABUTTING, |sheet| stamps::draw(self, pass, sheet, map, &mut palette.stamps, &art));
        } else {
            stamps::draw(self, pass, canvas, map, &mut palette.stamps, &art);
        }
        idle().push(palette);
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

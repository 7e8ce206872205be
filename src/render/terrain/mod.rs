//! Terrain and water: their art is worked out from the values for each part of the picture, and never stored.

mod bake;
mod coats;
mod depths;
mod growing_sheet;
mod surface;

use std::sync::Arc;

pub use bake::{BakeError, Baked};
pub use surface::MovingWater;

use super::canvas::Canvas;
use super::cells::CellLayout;
use super::damage::Damage;
use super::ink::Ink;
use super::layers::{Drawing, Setting};
use super::pass::Pass;
use super::raster::{RasterRect, floor};
use super::sprites::Sprite;
use super::tile_art::PlacedArt;
use crate::art::{Pixel, Pixmap, premultiplied};
use crate::autotile::{Coat, Values, coats};
use crate::geom::{CellPos, CellRect, Grid, PixelPos, PixelRect, Size, Transform, polygon_contains};
use crate::model::{Case, Color, Document, Id, Pattern, TerrainLayer, TerrainSet};

/// Cells smaller than this many pixels show no edges: each gets its terrain's inside.
const SMALLEST_DETAILED_CELL: f64 = 4.0;
const PART_WIDTH: i64 = 256;
/// Of the colour that marks a terrain without art.
const MARKER_OPACITY: f64 = 0.7;

/// A terrain or water layer, ready to be drawn.
pub(super) struct Terrain<'a> {
    id: Id,
    content: &'a TerrainLayer,
    set: &'a TerrainSet,
    coats: Vec<Coat<'a>>,
    bounds: Option<CellRect>,
    grid: Grid,
    offset: PixelPos,
}

pub(super) fn prepare<'a>(pass: &Pass<'a>, content: &'a TerrainLayer, setting: &Setting) -> Option<Terrain<'a>> {
    let set = pass.document.terrain_sets.get(content.set)?;
    let bounds = pass.level.bounds_of(pass.level.layer(setting.id)?);
    let Setting { id, grid, offset, .. } = *setting;
    Some(Terrain { id, content, set, coats: coats(pass.document, set), bounds, grid, offset })
}

pub(super) fn compare(
    document: &Document,
    old: &TerrainLayer,
    new: &TerrainLayer,
    setting: &Setting,
    damage: &mut Damage,
) {
    if (old.set, old.continues_past_edge) != (new.set, new.continues_past_edge) {
        return damage.add_everything();
    }
    let Setting { grid, offset, .. } = *setting;
    let arts = document.terrain_sets.get(new.set).into_iter().flat_map(|set| set.arts());
    let boxes = arts.filter_map(|art| Some(coats::art_box(document.tilesets.get(art.tileset)?, &grid)));
    let reach = boxes.fold(cell_box(&grid), PixelRect::union);
    CellLayout { grid, offset, reach }.damage(&old.cells, &new.cells, 1, damage);
}

/// A cell's box, from its anchor.
fn cell_box(grid: &Grid) -> PixelRect {
    grid.cell_box(CellPos::default()).moved(-grid.art_anchor(CellPos::default()))
}

fn filling(area: PixelRect, sprite: Arc<Sprite>) -> PlacedArt {
    PlacedArt { sprite, place: Transform { origin: area.min, ..Transform::scale(area.size()) }, shown: None }
}

/// One colour in the shape of a cell.
fn swatch(pass: &Pass, grid: &Grid, color: Pixel) -> PlacedArt {
    const LARGEST_SIDE: u32 = 256;
    let (area, outline) = (grid.cell_box(CellPos::default()), grid.cell_outline(CellPos::default()));
    let size = Size::new(grid.cell.width.min(LARGEST_SIDE), grid.cell.height.min(LARGEST_SIDE));
    let pitch = PixelPos::new(area.width() / f64::from(size.width), area.height() / f64::from(size.height));
    let pixel = |x: u32, y: u32| {
        let centre = area.min + PixelPos::new(f64::from(x) + 0.5, f64::from(y) + 0.5).scaled(pitch);
        if polygon_contains(&outline, centre) { color } else { [0; 4] }
    };
    filling(cell_box(grid), pass.sprites().made(("swatch", grid, color), || Pixmap::from_fn(size, pixel)))
}

impl Drawing for Terrain<'_> {
    fn draw(&self, pass: &Pass, canvas: &mut Canvas) {
        let is_detailed = f64::from(self.grid.cell.width.min(self.grid.cell.height)) * pass.scale
            >= SMALLEST_DETAILED_CELL
            || pass.scale >= 1.0;
        if !is_detailed {
            self.draw_each(pass, canvas, |value| self.inside(pass, value));
        } else if self.set.water.is_some() || !self.coats.is_empty() {
            self.draw_in_detail(pass, canvas);
        }
        if (pass.options.markers || pass.options.terrain_colors) && self.set.water.is_none() {
            self.draw_each(pass, canvas, |value| self.marker(pass, value));
        }
    }
}

impl Terrain<'_> {
    fn draw_each(&self, pass: &Pass, canvas: &mut Canvas, art: impl Fn(u8) -> Option<PlacedArt>) {
        let boxes = self.coats.iter().map(|coat| coats::art_box(coat.tileset, &self.grid));
        let reach = boxes.fold(cell_box(&self.grid), PixelRect::union);
        CellLayout { grid: self.grid, offset: self.offset, reach }.draw(pass, canvas, &self.content.cells, art);
    }

    fn coat_of(&self, value: u8) -> Option<&Coat<'_>> {
        self.coats.iter().find(|coat| coat.value == value)
    }

    /// What a value looks like far from any edge.
    fn inside(&self, pass: &Pass, value: u8) -> Option<PlacedArt> {
        if let Some(water) = &self.set.water {
            let is_bare = pass.options.bare_water == Some(self.id);
            let mut color = [if is_bare { [0; 4] } else { surface::mean_color(pass, water) }];
            Ink::PLAIN.apply(&mut color, &[self.tint(value)], false);
            return Some(swatch(pass, &self.grid, color[0]));
        }
        let coat = self.coat_of(value)?;
        Some(coats::art(pass, coat, coat.piece_for(Case::ALL, CellPos::default())?, &self.grid))
    }

    fn marker(&self, pass: &Pass, value: u8) -> Option<PlacedArt> {
        let [red, green, blue, alpha] = self.set.terrains.get(&value).map_or(Color::WHITE, |terrain| terrain.color).0;
        let color = premultiplied([red, green, blue, (f64::from(alpha) * MARKER_OPACITY) as u8]);
        self.coat_of(value).is_none().then(|| swatch(pass, &self.grid, color))
    }

    /// Works in narrow parts, since the block of cells around a long strip of a slanted grid is its length squared.
    fn draw_in_detail(&self, pass: &Pass, canvas: &mut Canvas) {
        let window = canvas.window;
        for left in (window.left..window.right).step_by(PART_WIDTH as usize) {
            // On a sheet of its own, so that coats hide one another before the layer's opacity counts.
            let Some(part) = self.part(pass, RasterRect { left, right: window.right.min(left + PART_WIDTH), ..window })
            else {
                continue;
            };
            (window.top..)
                .zip(part.pixmap.pixels.chunks(part.window.width() as usize))
                .for_each(|(y, row)| canvas.draw_row(left, y, row, false));
            canvas.motion.add(part.motion.area, &part.motion.unchanged);
        }
    }

    /// `None` where nothing shows.
    fn part(&self, pass: &Pass, window: RasterRect) -> Option<Canvas> {
        let seen = window.grown(1).area(pass.scale).moved(-self.offset);
        let blocks: Vec<_> = self.coats.iter().map(|coat| coats::cells_showing_in(seen, coat, &self.grid)).collect();
        let block = blocks.iter().copied().fold(self.grid.cells_covering(seen), CellRect::union);
        let values = Values::read(self.content, self.bounds, block);
        let mut sheet = values.any(|value| value != 0).then(|| Canvas::new(window))?;
        self.draw_water(pass, &mut sheet, &values);
        for (coat, &block) in self.coats.iter().zip(&blocks).filter(|(coat, _)| values.any(|it| coat.covers(it))) {
            let pieces = coats::pieces(coat, &values, self.showing(coat, block));
            let draw = |canvas: &mut Canvas| coats::draw(pass, canvas, coat, &pieces, &self.grid, self.offset);
            // Half of each corner tile along the level's edge lies outside it.
            let is_at_edge = |bounds: &CellRect| bounds.intersection(block.grown(1)) != block.grown(1);
            match self.bounds.filter(|bounds| coat.pattern == Pattern::Corners && is_at_edge(bounds)) {
                Some(bounds) => sheet.through_sheet(Ink::PLAIN, |whole| {
                    draw(whole);
                    self.keep_within(pass, whole, bounds);
                }),
                None => draw(&mut sheet),
            }
        }
        sheet.inked.then_some(sheet)
    }

    /// The cells of `block` that have art in the level. Corner tiles need a row and a column more.
    fn showing(&self, coat: &Coat, block: CellRect) -> CellRect {
        let more = i32::from(coat.pattern == Pattern::Corners);
        self.bounds.map_or(block, |bounds| {
            block.intersection(CellRect { end: bounds.end + CellPos::new(more, more), ..bounds })
        })
    }

    fn lattice(&self, pass: &Pass) -> Option<Lattice> {
        let back = self.grid.pixels_from_cells()?.inverse()?;
        Some(Lattice { back, scale: pass.scale, offset: self.offset })
    }

    /// Clears what lies outside `cells`.
    fn keep_within(&self, pass: &Pass, canvas: &mut Canvas, cells: CellRect) {
        let Some(lattice) = self.lattice(pass) else { return };
        let RasterRect { left, top, .. } = canvas.window;
        for (y, row) in (top..).zip(canvas.pixmap.pixels.chunks_mut(canvas.window.width().max(1) as usize)) {
            for (x, pixel) in (left..).zip(row) {
                if !cells.contains(Lattice::cell(lattice.place(x, y))) {
                    *pixel = [0; 4];
                }
            }
        }
    }
}

/// From the raster to cells, fractions included.
#[derive(Clone, Copy)]
struct Lattice {
    back: Transform,
    scale: f64,
    offset: PixelPos,
}

impl Lattice {
    /// Where the centre of a raster pixel lies, in cells.
    #[inline(always)]
    fn place(&self, x: i64, y: i64) -> PixelPos {
        self.back.apply(PixelPos::new(x as f64 + 0.5, y as f64 + 0.5) * (1.0 / self.scale) - self.offset)
    }

    #[inline(always)]
    fn cell(place: PixelPos) -> CellPos {
        CellPos::new(floor(place.x) as i32, floor(place.y) as i32)
    }
}

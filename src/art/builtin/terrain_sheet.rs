//! Draws a terrain's sheet for one grid, from a function that colours one pixel.

use std::f64::consts::PI;
use std::sync::Arc;

use rayon::prelude::*;

use crate::art::{Pixel, Pixmap, premultiplied};
use crate::geom::{CellPos, Grid, PixelPos, Size, Transform};
use crate::model::{
    Case, Color, Document, Id, Image, Pattern, Sheet, TerrainArt, TileData, TileId, Tileset, cell_hash, unused_name,
};

const COLUMNS: usize = 12;
/// Larger cells get smaller art, enlarged, which keeps it quick to make and its pixels bold.
const LARGEST_TILE_AREA: u64 = 48 * 48;
/// The weights of the variants of a terrain's inside. The later ones hold the details that should be rare.
const INSIDE_WEIGHTS: [f64; 8] = [1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 0.12, 0.08];

pub const CLEAR: Pixel = [0; 4];

pub const fn opaque(hex: u32) -> Pixel {
    Color::rgb(hex).0
}

pub fn translucent(hex: u32, opacity: f64) -> Pixel {
    let [red, green, blue, _] = opaque(hex);
    premultiplied([red, green, blue, (opacity * 255.0) as u8])
}

/// The shape and size of the tiles that suit a grid.
#[derive(Clone, Copy)]
pub struct TileShape {
    pub size: Size,
    pub is_rhombus: bool,
    cells_from_pixels: Transform,
}

impl TileShape {
    pub fn of(grid: &Grid) -> Self {
        let mut size = Size::new(grid.cell.width.max(1), grid.cell.height.max(1));
        while u64::from(size.width) * u64::from(size.height) > LARGEST_TILE_AREA {
            size = Size::new(size.width.div_ceil(2), size.height.div_ceil(2));
        }
        let is_rhombus = grid.has_four_sided_rows() && !grid.is_upright();
        let grid = Grid { cell: size, ..*grid };
        let back = grid.pixels_from_cells().and_then(|forth| forth.inverse()).unwrap_or(Transform::IDENTITY);
        let cells_from_pixels = Transform::translation(grid.cell_box(CellPos::default()).min).then(back);
        Self { size, is_rhombus, cells_from_pixels }
    }
}

/// One pixel of one tile.
#[derive(Clone, Copy)]
pub struct Spot {
    pub shape: TileShape,
    pub case: Case,
    pub variant: usize,
    /// From the top left of the cell's box.
    pub pixel: CellPos,
}

impl Spot {
    /// The pixel's centre, where the cell runs from 0, 0 to 1, 1.
    pub fn place(&self) -> PixelPos {
        self.shape.cells_from_pixels.apply(PixelPos::new(f64::from(self.pixel.x) + 0.5, f64::from(self.pixel.y) + 0.5))
    }

    pub fn is_in_cell(&self) -> bool {
        let PixelPos { x, y } = self.place();
        (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y)
    }

    pub fn moved(&self, across: i32, down: i32) -> Self {
        Self { pixel: self.pixel + CellPos::new(across, down), ..*self }
    }

    /// The share of a cell that one pixel spans.
    pub fn pixel_span(&self) -> f64 {
        1.0 / f64::from(self.shape.size.height)
    }

    /// From 0 to 1, unrelated from pixel to pixel.
    pub fn grain(&self, seed: u64) -> f64 {
        random(seed + 64 * self.variant as u64 + 4096 * u64::from(self.case.0), self.pixel)
    }

    /// From 0 to 1, smooth, and alike along the edges of all tiles, so that any two join.
    pub fn wobble(&self, seed: u64, waves: i32) -> f64 {
        let at = self.place();
        let own = ((at.x * PI).sin() * (at.y * PI).sin()).max(0.0).sqrt();
        noise(seed, at, waves) * (1.0 - own) + noise(seed + 64 * (1 + self.variant as u64), at, waves) * own
    }

    /// On a corner tile: how far inside the terrain, in cells, from -0.5 to 0.5. Corners are rounded by `norms`, for
    /// outer and inner ones: 2 makes circles, and 1 straight cuts.
    pub fn depth(&self, [outer, inner]: [f64; 2]) -> f64 {
        let at = self.place();
        let corners = [(1, 1.0, 0.0), (3, 1.0, 1.0), (5, 0.0, 1.0), (7, 0.0, 0.0)];
        let nearest = |filled: bool, norm: f64| {
            let chosen = corners.iter().filter(|&&(bit, ..)| self.case.has(bit) == filled);
            let sums = chosen.map(|(_, x, y)| (at.x - x).abs().powf(norm) + (at.y - y).abs().powf(norm));
            sums.fold(1.0, f64::min).powf(1.0 / norm)
        };
        match [1, 3, 5, 7].map(|bit| self.case.has(bit)) {
            [true, false, false, true] => 0.5 - at.y,
            [true, true, false, false] => at.x - 0.5,
            [false, true, true, false] => at.y - 0.5,
            [false, false, true, true] => 0.5 - at.x,
            _ if self.case.0.count_ones() >= 3 => nearest(false, inner) - 0.5,
            _ => 0.5 - nearest(true, outer),
        }
    }
}

pub fn random(seed: u64, at: CellPos) -> f64 {
    f64::from(cell_hash(seed, at) as u16) / 65536.0
}

/// Smooth noise from 0 to 1 that repeats every unit, with `waves` bumps to the unit.
pub fn noise(seed: u64, at: PixelPos, waves: i32) -> f64 {
    let at = at * f64::from(waves);
    let knot = |across: i32, down: i32| {
        let (x, y) = (at.x.floor() as i32 + across, at.y.floor() as i32 + down);
        random(seed, CellPos::new(x.rem_euclid(waves), y.rem_euclid(waves)))
    };
    let ease = |from: f64, to: f64, along: f64| {
        let share = along - along.floor();
        from + (to - from) * share * share * (3.0 - 2.0 * share)
    };
    ease(ease(knot(0, 0), knot(1, 0), at.x), ease(knot(0, 1), knot(1, 1), at.x), at.y)
}

/// How one terrain is drawn.
pub struct Recipe<'a> {
    pub name: &'a str,
    pub pattern: Pattern,
    /// Variants of each case but the inside.
    pub edge_variants: usize,
    /// Whether cells with the terrain all around get tiles.
    pub has_inside: bool,
    /// Pixels of art above the cell's box.
    pub headroom: u32,
    pub paint: &'a (dyn Fn(Spot) -> Pixel + Sync),
}

impl Recipe<'_> {
    /// Draws the sheet, and stores it in the document as an ordinary tileset.
    pub fn add_to(&self, document: &mut Document, shape: TileShape) -> TerrainArt {
        let inside = self.pattern.reduce(Case::ALL);
        let edges = self.pattern.cases().filter(|&case| case != inside);
        let mut tiles: Vec<_> =
            edges.flat_map(|case| (0..self.edge_variants).map(move |variant| (case, variant))).collect();
        tiles.extend((0..INSIDE_WEIGHTS.len()).filter(|_| self.has_inside).map(|variant| (inside, variant)));

        let tile_size = Size::new(shape.size.width, shape.size.height + self.headroom);
        let sheet = self.draw(&tiles, shape, tile_size);
        let image = Image::new(format!("{}.png", self.name.to_lowercase()), sheet.size, sheet.to_png());
        let cut = Sheet::cut(image.id, image.size, tile_size, 0, 0);
        let name = unused_name(self.name, |name| document.tilesets.named(name).is_some());
        let mut tileset = Tileset::new(Id::hashed("built-in").copy_of(image.id), name, tile_size, Some(cut));
        let mut art = TerrainArt { tileset: tileset.id, pattern: self.pattern, tiles: Default::default() };
        for (tile, (case, variant)) in tileset.tile_ids().into_iter().zip(tiles) {
            art.tiles.insert(tile, case);
            if case == inside {
                set_probability(&mut tileset, tile, INSIDE_WEIGHTS[variant]);
            }
        }
        if document.tilesets.get(tileset.id).is_none() {
            document.add_image(image);
            document.tilesets.push(tileset);
        }
        art
    }

    fn draw(&self, tiles: &[(Case, usize)], shape: TileShape, tile_size: Size) -> Pixmap {
        let (width, height) = (tile_size.width as usize, tile_size.height as usize);
        let mut sheet =
            Pixmap::new(Size::new((COLUMNS * width) as u32, (tiles.len().div_ceil(COLUMNS) * height) as u32));
        sheet.pixels.par_chunks_mut(COLUMNS * width).enumerate().for_each(|(y, row)| {
            for (pixels, &(case, variant)) in row.chunks_mut(width).zip(&tiles[y / height * COLUMNS..]) {
                for (x, pixel) in (0..).zip(pixels) {
                    let at = CellPos::new(x, (y % height) as i32 - self.headroom as i32);
                    *pixel = (self.paint)(Spot { shape, case, variant, pixel: at });
                }
            }
        });
        sheet
    }
}

fn set_probability(tileset: &mut Tileset, tile: TileId, probability: f64) {
    if probability != 1.0 {
        tileset.tiles.insert(tile, Arc::new(TileData { probability, ..TileData::default() }));
    }
}

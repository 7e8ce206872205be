//! The built-in water: its surface, its depths and its beach.

use super::ground::{SAND, grit};
use super::terrain_sheet::{CLEAR, Recipe, Spot, TileShape, noise, opaque, random, translucent};
use crate::art::{Pixel, Pixmap};
use crate::geom::{CellPos, CellRect, Grid, PixelPos, Size};
use crate::model::{Color, Document, Image, Pattern, Terrain, TerrainArt, TerrainSet, Water};

const DEPTHS: [(&str, u32); 3] = [("Shallow", 0x74e8d480), ("Deep", 0x1f86cc68), ("Very deep", 0x173f8f9c)];
const FOAM: u32 = 0xf6fdf8;

/// Adds a surface and a beach made for the grid's cells, and returns a set of three depths that uses them.
pub fn add_water(document: &mut Document, grid: &Grid) -> TerrainSet {
    let depth = |(name, tint): (&str, u32)| Terrain { solid: true, ..Terrain::new(name, Color(tint.to_be_bytes())) };
    let surface = document.add_image(water_surface(grid));
    let water = Some(Water { surface, speed: 1.0, beach: Some(add_beach(document, grid)) });
    let terrains = (1..).zip(DEPTHS.map(depth)).collect();
    TerrainSet { name: "Water".into(), terrains, water, ..TerrainSet::default() }
}

/// Adds the tileset of a sandy beach. Its tiles sit on the corners of cells, so it has inner corners, and reaches
/// half a cell onto the land, where it fades into whatever ground is there.
pub fn add_beach(document: &mut Document, grid: &Grid) -> TerrainArt {
    let recipe = Recipe {
        name: "Beach",
        pattern: Pattern::Corners,
        edge_variants: 4,
        has_inside: false,
        headroom: 0,
        paint: &beach,
    };
    recipe.add_to(document, TileShape::of(grid))
}

fn beach(spot: Spot) -> Pixel {
    // The foam ends a quarter of a cell out or further, which hides the square corners of the water's cells.
    let out = spot.depth([1.3, 2.0]) - 0.09 * spot.wobble(20, 3);
    let thinning = (-spot.depth([2.4, 1.4]) - 0.18 - 0.16 * spot.wobble(21, 4)) / 0.16;
    match out {
        _ if !spot.is_in_cell() || thinning > spot.grain(22) => CLEAR,
        _ if thinning > 0.3 => translucent(SAND[2], 0.6),
        ..-0.02 => opaque(grit(spot, SAND)),
        ..0.07 => opaque(SAND[1]),
        ..0.17 => opaque(0xcdb682),
        ..0.26 => opaque(FOAM),
        ..0.33 => translucent(0xc4f5ea, 0.55),
        _ if out < 0.33 + spot.pixel_span().max(0.04) && spot.wobble(23, 4) > 0.5 => translucent(FOAM, 0.7),
        ..0.41 => translucent(0xc4f5ea, 0.22),
        _ => CLEAR,
    }
}

/// A net of light on blue, which repeats, with pixels as large as the beach's.
pub fn water_surface(grid: &Grid) -> Image {
    const SIDE: u32 = 96;
    const POOLS: i32 = 6;
    let pixels = Pixmap::from_fn(Size::square(SIDE), |x, y| {
        let at = PixelPos::new(x.into(), y.into()) / f64::from(SIDE);
        let bent = (at + PixelPos::new(noise(30, at, 9), noise(31, at, 9)) * 0.07).scaled([1.0, 2.0].into())
            * f64::from(POOLS);
        let around = CellRect::new(CellPos::new(bent.x as i32, bent.y as i32), 1, 1).grown(1);
        let [nearest, next] = around.cells().fold([9.0, 9.0], |[nearest, next]: [f64; 2], pool| {
            let repeated = CellPos::new(pool.x.rem_euclid(POOLS), pool.y.rem_euclid(2 * POOLS));
            let centre =
                PixelPos::new(f64::from(pool.x) + random(32, repeated), f64::from(pool.y) + random(33, repeated));
            let distance = (centre - bent).length();
            [nearest.min(distance), next.min(nearest.max(distance))]
        });
        opaque(match (next - nearest, noise(34, at, 7)) {
            (..0.07, 0.78..) => 0xa8e8f2,
            (..0.11, 0.45..) => 0x58bbe2,
            (..0.13, _) => 0x42a5d9,
            (0.5.., ..0.55) => 0x3390ce,
            _ => 0x389ad3,
        })
    });
    let scale = (grid.cell.height / TileShape::of(grid).size.height).clamp(1, 4);
    let enlarged = Pixmap::from_fn(Size::square(SIDE * scale), |x, y| pixels.get(x / scale, y / scale));
    Image::new("water.png", enlarged.size, enlarged.to_png())
}

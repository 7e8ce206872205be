//! The built-in set of terrains, and those of them that lie flat.

use super::raised;
use super::terrain_sheet::{CLEAR, Recipe, Spot, TileShape, opaque, translucent};
use crate::art::Pixel;
use crate::geom::Grid;
use crate::model::{Color, Document, Pattern, Terrain, TerrainSet};

/// From dark to light. The third is the ground's own colour.
pub type Ramp = [u32; 5];

const GRASS: Ramp = [0x2c753f, 0x4a9d43, 0x5cb046, 0x74c04b, 0x9bd65a];
pub const SAND: Ramp = [0xc9a56c, 0xe3c88c, 0xefd9a0, 0xf5e4b2, 0xfff4d0];
const DIRT: Ramp = [0x99704a, 0xbb935e, 0xcba66d, 0xd6b57c, 0xe8cf99];
const SHADOW: u32 = 0x173f3d;

/// Adds art for ground, sand, path, wall and cliff, made for the grid's cells, and returns the set that uses it.
pub fn add_land(document: &mut Document, grid: &Grid) -> TerrainSet {
    let shape = TileShape::of(grid);
    let mut flat = |name: &str, ramp: Ramp, paint: &(dyn Fn(Spot) -> Pixel + Sync)| {
        let recipe = Recipe { name, pattern: Pattern::Corners, edge_variants: 2, has_inside: true, headroom: 0, paint };
        Terrain { art: Some(recipe.add_to(document, shape)), ..Terrain::new(name, Color::rgb(ramp[2])) }
    };
    let terrains = [
        flat("Ground", GRASS, &ground),
        flat("Sand", SAND, &|spot| patch(spot, SAND)),
        flat("Path", DIRT, &|spot| patch(spot, DIRT)),
        raised::wall(document, shape),
        raised::cliff(document, shape),
    ];
    let on_ground = |(value, terrain)| (value, Terrain { lies_on: (value > 1).then_some(1), ..terrain });
    let terrains = (1..).zip(terrains).map(on_ground).collect();
    TerrainSet { name: "Land".into(), terrains, ..TerrainSet::default() }
}

/// How many pixels inside a ragged edge.
fn pixels_inside(spot: Spot) -> f64 {
    (spot.depth([1.45; 2]) + (spot.wobble(1, 4) - 0.5) * 0.26 + 0.04) / spot.pixel_span()
}

fn ground(spot: Spot) -> Pixel {
    match pixels_inside(spot) {
        _ if !spot.is_in_cell() => CLEAR,
        ..0.0 if pixels_inside(spot.moved(0, -1)) >= 0.0 => translucent(SHADOW, 0.3),
        ..0.0 => CLEAR,
        ..1.0 => opaque(GRASS[0]),
        ..2.2 => opaque(GRASS[3]),
        _ => grass(spot, GRASS),
    }
}

/// Tufts, and in the rarest variants flowers.
pub fn grass(spot: Spot, ramp: Ramp) -> Pixel {
    // Details keep off the tile's edge, which would cut them.
    let grows = |across: i32, down: i32, seed: u64, share: f64| {
        let root = spot.moved(across, down);
        root.grain(seed) < share
            && [[-2, 0], [2, 0], [0, -1], [0, 1]].iter().all(|&[x, y]| root.moved(x, y).is_in_cell())
    };
    let flowers = if spot.variant >= 6 { 0.016 } else { 0.0 };
    opaque(if grows(0, 0, 5, flowers) {
        0xf7c23e
    } else if [[-1, 0], [1, 0], [0, -1], [0, 1]].iter().any(|&[x, y]| grows(x, y, 5, flowers)) {
        if spot.variant == 6 { 0xfffaf0 } else { 0xf9b4bd }
    } else if [[0, 0], [-1, 1], [1, 1]].iter().any(|&[x, y]| grows(x, y, 2, 0.011)) {
        ramp[1]
    } else if grows(0, 0, 3, 0.012) || grows(0, 1, 3, 0.012) {
        ramp[3]
    } else if grows(0, 0, 4, 0.002) {
        ramp[4]
    } else {
        ramp[2]
    })
}

/// Bare ground, which lies a little lower than what is around it.
fn patch(spot: Spot, ramp: Ramp) -> Pixel {
    match pixels_inside(spot) + (spot.grain(6) - 0.5) * 1.4 {
        _ if !spot.is_in_cell() => CLEAR,
        ..-1.0 => CLEAR,
        ..0.0 => translucent(SHADOW, 0.22),
        ..1.0 if pixels_inside(spot.moved(0, -1)) < pixels_inside(spot) => opaque(ramp[0]),
        ..2.0 => opaque(ramp[1]),
        _ => opaque(grit(spot, ramp)),
    }
}

/// Specks and pebbles.
pub fn grit(spot: Spot, ramp: Ramp) -> u32 {
    let share = if spot.variant >= 5 { 0.007 } else { 0.0 };
    let pebble = |down: i32| spot.moved(0, down).grain(7) < share || spot.moved(-1, down).grain(7) < share;
    match spot.grain(8).min(spot.moved(-1, 0).grain(8)) {
        _ if pebble(0) => ramp[4],
        _ if pebble(-1) => ramp[0],
        ..0.014 => ramp[1],
        ..0.035 => ramp[3],
        _ => ramp[2],
    }
}

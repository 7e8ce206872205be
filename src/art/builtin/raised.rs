//! The built-in terrains that stand above the ground: a top, and faces beneath its near edges.

use super::ground::{Ramp, grass};
use super::terrain_sheet::{CLEAR, Recipe, Spot, TileShape, noise, opaque, random, translucent};
use crate::art::Pixel;
use crate::geom::{CellPos, PixelPos};
use crate::model::{Case, Color, Document, Pattern, Terrain};

const STONE: Ramp = [0x2b2a44, 0x4d5476, 0x6d7794, 0x8e9ab0, 0xb4bfca];
const ROCK: Ramp = [0x3f2833, 0x633c39, 0x85553f, 0xa8744d, 0xc99a64];
const HIGH_GRASS: Ramp = [0x20603f, 0x5cb046, 0x74c04b, 0x8fd04f, 0xb9e46c];

/// A block that rises from the cells of a terrain.
struct Block {
    /// In cells: how far its foot keeps from open sides, how round its corners are, and how much its outline wanders.
    inset: f64,
    rounding: f64,
    roughness: f64,
    /// In heights of a cell.
    height: f64,
    outline: u32,
    /// The top, given how many pixels from its edge.
    top: fn(Spot, f64) -> Pixel,
    face: fn(Face) -> u32,
}

/// A pixel of a block's side.
struct Face {
    /// In cells along the face.
    along: f64,
    /// Pixels from the top edge, and from there to the foot.
    down: i32,
    height: i32,
    is_shaded: bool,
    pixel_span: f64,
}

pub fn wall(document: &mut Document, shape: TileShape) -> Terrain {
    let block =
        Block { inset: 0.0, rounding: 0.0, roughness: 0.0, height: 0.57, outline: STONE[0], top: paving, face: bricks };
    block.terrain(document, shape, "Wall", STONE[3])
}

pub fn cliff(document: &mut Document, shape: TileShape) -> Terrain {
    let block = Block {
        inset: 0.0,
        rounding: 0.5,
        roughness: 0.16,
        height: 0.57,
        outline: HIGH_GRASS[0],
        top: turf,
        face: rock,
    };
    block.terrain(document, shape, "Cliff", ROCK[3])
}

impl Block {
    fn terrain(&self, document: &mut Document, shape: TileShape, name: &str, color: u32) -> Terrain {
        let height = (self.height * f64::from(shape.size.height)) as u32;
        // Seen from above, the face takes the near part of the block's own cells. A rhombus is too flat for that.
        let headroom = if shape.is_rhombus { height } else { 0 };
        let paint = |spot| self.paint(spot, height as i32, headroom as i32);
        let recipe =
            Recipe { name, pattern: Pattern::Blob, edge_variants: 1, has_inside: true, headroom, paint: &paint };
        Terrain { solid: true, art: Some(recipe.add_to(document, shape)), ..Terrain::new(name, Color::rgb(color)) }
    }

    /// How many cells inside the block's foot; negative outside.
    fn depth(&self, case: Case, at: PixelPos) -> f64 {
        let cell = [at.x.floor() as i32, at.y.floor() as i32];
        if !case.reaches(cell) {
            return -1.0;
        }
        let gap = |step: i32, along: f64| if step < 0 { along - along.floor() } else { along.floor() + 1.0 - along };
        let toward = [at.x, at.y].map(|along| if along - along.floor() < 0.5 { -1 } else { 1 });
        let (across, down) = (gap(toward[0], at.x), gap(toward[1], at.y));
        let open = |x: i32, y: i32| !case.reaches([cell[0] + x, cell[1] + y]);
        let depth = match (open(toward[0], 0), open(0, toward[1])) {
            (true, true) if across.max(down) < self.rounding => {
                self.rounding - (self.rounding - across).hypot(self.rounding - down)
            }
            (true, true) => across.min(down),
            (true, false) => across,
            (false, true) => down,
            (false, false) if open(toward[0], toward[1]) => across.hypot(down),
            (false, false) => return 1.0,
        };
        depth - self.inset - self.roughness * noise(9, at, 4)
    }

    fn paint(&self, spot: Spot, height: i32, headroom: i32) -> Pixel {
        let depth = |down: i32| self.depth(spot.case, spot.moved(0, down).place());
        let Some(highest) = (0..=headroom).rev().find(|&up| spot.moved(0, up).is_in_cell() && depth(up) >= 0.0) else {
            return if spot.is_in_cell() && depth(-2) >= 0.0 { translucent(0x173f3d, 0.3) } else { CLEAR };
        };
        let Some(foot) = (highest..=height).find(|&down| depth(down + 1) < 0.0).filter(|&foot| foot < height) else {
            if highest < headroom {
                return CLEAR;
            }
            let inside = depth(headroom).min(depth(height)) / spot.pixel_span();
            return if inside < 1.0 { opaque(self.outline) } else { (self.top)(spot.moved(0, headroom), inside) };
        };
        let at = spot.moved(0, foot).place();
        let step = 2.0 * spot.pixel_span();
        let beside = |x: f64, y: f64| self.depth(spot.case, at + PixelPos::new(x, y));
        let faces_right = spot.shape.is_rhombus && beside(step, -step) < beside(-step, step);
        let is_rim =
            !spot.shape.is_rhombus && [-1, 1].iter().any(|&x| self.depth(spot.case, spot.moved(x, 0).place()) < 0.0);
        opaque((self.face)(Face {
            along: if faces_right { at.y } else { at.x },
            down: if is_rim { height - 1 } else { height - 1 - foot },
            height,
            is_shaded: faces_right,
            pixel_span: spot.pixel_span(),
        }))
    }
}

fn paving(spot: Spot, pixels_inside: f64) -> Pixel {
    let at = spot.place();
    let is_joint = |along: f64| (along * 2.0).rem_euclid(1.0) < 2.0 * spot.pixel_span();
    let stagger = if at.y < 0.5 { 0.25 } else { 0.0 };
    opaque(match pixels_inside {
        ..2.0 => 0xdde3e2,
        _ if is_joint(at.y) || is_joint(at.x + stagger) || spot.grain(10) < 0.02 => 0x9ca8ba,
        _ => STONE[4],
    })
}

fn turf(spot: Spot, pixels_inside: f64) -> Pixel {
    if pixels_inside < 2.2 { opaque(HIGH_GRASS[4]) } else { grass(spot, HIGH_GRASS) }
}

fn bricks(face: Face) -> u32 {
    let course_height = (face.height / 3).max(2);
    let (course, row) = (face.down / course_height, face.down % course_height);
    let along = (face.along * 2.0 + f64::from(course) * 0.5).rem_euclid(1.0);
    let shade = match row {
        _ if face.down == face.height - 1 => return STONE[0],
        _ if row == course_height - 1 || along < 2.0 * face.pixel_span => 1,
        0 if course > 0 => 3,
        _ => 2,
    };
    STONE[shade + 1 - usize::from(face.is_shaded) - usize::from(shade == 1 && !face.is_shaded)]
}

fn rock(face: Face) -> u32 {
    const PILLARS: f64 = 3.0;
    let share = f64::from(face.down) / f64::from(face.height);
    let along = (face.along + 0.12 * noise(11, PixelPos::new(face.along, share), 3)).rem_euclid(1.0) * PILLARS;
    let ledge = 0.35 + 0.4 * random(12, CellPos::new(along as i32, 0));
    let shade = match along.fract() {
        _ if face.down == face.height - 1 => return ROCK[0],
        _ if share < 0.3 * noise(13, PixelPos::new(face.along, 0.0), 7) - 0.08 => return HIGH_GRASS[0],
        _ if face.down == 0 => 1,
        ..0.2 => 1,
        ..0.45 if share < ledge => 4,
        _ if share < ledge => 3,
        ..0.6 => 3,
        _ => 2,
    };
    ROCK[shade - usize::from(face.is_shaded)]
}

//! The outline of what is opaque in a picture, with few corners.

use std::collections::BTreeSet;

use super::Pixmap;
use crate::geom::{CellPos, PixelPos, PixelRect, Size, distance_to_segment};

const OPAQUE: u8 = 128;
/// A larger picture is reduced first, which bounds the work and the number of corners.
const LONGEST_SIDE: u32 = 64;
/// How far the outline may stray, in pixels. A staircase strays up to just under one from its slope.
const TOLERANCE: f64 = 0.99;
/// An island that covers less than this share of the picture is a speck.
const SMALLEST_SHARE: f64 = 0.02;
/// Clockwise, from going right.
const STEPS: [CellPos; 4] = [CellPos::new(1, 0), CellPos::new(0, 1), CellPos::new(-1, 0), CellPos::new(0, -1)];

/// A clockwise polygon around each island of opaque pixels. Holes are filled, and specks left out.
pub fn silhouette(picture: &Pixmap) -> Vec<Vec<PixelPos>> {
    let size = Size::new(picture.size.width.min(LONGEST_SIDE), picture.size.height.min(LONGEST_SIDE));
    let reduced = (size != picture.size).then(|| picture.resized(size));
    let (whole, full) = (PixelRect::at(PixelPos::ZERO, size.extent()), picture.size.extent());
    let enlarge = PixelPos::new(full.x / whole.width(), full.y / whole.height());
    let is_island = |corners: &Vec<PixelPos>| area(corners) >= SMALLEST_SHARE * whole.width() * whole.height();
    let simple = |corners: Vec<PixelPos>| Some(simplified(&corners, whole)).filter(is_island).unwrap_or(corners);
    let islands = boundaries(reduced.as_ref().unwrap_or(picture)).into_iter().filter(is_island).map(simple);
    islands.map(|corners| corners.into_iter().map(|at| at.scaled(enlarge).round()).collect()).collect()
}

/// The corners of every loop between opaque and clear pixels, with the opaque side on the right.
fn boundaries(picture: &Pixmap) -> Vec<Vec<PixelPos>> {
    let is_opaque = |at: CellPos| picture.get(at.x as u32, at.y as u32)[3] >= OPAQUE;
    let mut edges = BTreeSet::new();
    for pixel in (0..picture.size.height as i32).flat_map(|y| (0..picture.size.width as i32).map(move |x| (x, y))) {
        let pixel = CellPos::new(pixel.0, pixel.1);
        let mut from = pixel;
        for (heading, step) in STEPS.into_iter().enumerate().filter(|_| is_opaque(pixel)) {
            edges.extend((!is_opaque(pixel + STEPS[(heading + 3) % 4])).then_some((from.y, from.x, heading)));
            from = from + step;
        }
    }
    let mut loops = Vec::new();
    while let Some((y, x, mut heading)) = edges.pop_first() {
        let start = CellPos::new(x, y);
        let (mut at, mut corners) = (start + STEPS[heading], vec![start]);
        while at != start {
            // Turning right first keeps apart two islands that touch at a corner.
            let mut turns = [1, 0, 3].map(|turn| (heading + turn) % 4).into_iter();
            let Some(next) = turns.find(|&next| edges.remove(&(at.y, at.x, next))) else { break };
            corners.extend((next != heading).then_some(at));
            (at, heading) = (at + STEPS[next], next);
        }
        loops.push(corners.into_iter().map(|at| PixelPos::new(at.x.into(), at.y.into())).collect());
    }
    loops
}

/// Negative for a hole.
fn area(corners: &[PixelPos]) -> f64 {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.x * b.y - b.x * a.y).sum::<f64>() / 2.0
}

/// By Douglas and Peucker's method. The picture's own corners stay, so that neighbouring tiles meet.
fn simplified(corners: &[PixelPos], picture: PixelRect) -> Vec<PixelPos> {
    let corner = |index: usize| corners[index % corners.len()];
    let mut kept: Vec<_> = (0..corners.len()).filter(|&index| picture.corners().contains(&corner(index))).collect();
    kept.push(kept.first().map_or(0, |first| first + corners.len()));
    kept.extend((kept.len() == 1).then_some(corners.len()));
    let mut side = 0;
    while let Some(&[from, to]) = kept.get(side..side + 2) {
        let stray = |index: usize| distance_to_segment(corner(index), corner(from), corner(to));
        match (from + 1..to).max_by(|&a, &b| stray(a).total_cmp(&stray(b))).filter(|&index| stray(index) > TOLERANCE) {
            Some(farthest) => kept.insert(side + 1, farthest),
            None => side += 1,
        }
    }
    kept[..side].iter().map(|&index| corner(index)).collect()
}

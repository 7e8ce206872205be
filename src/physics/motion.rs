//! Swept movement: a body stops flush against the first thing in its way, at any speed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::{Bounds, Material, Piece, Slab, Unit, Vector};
use crate::geom::Axis;

/// Places that [`nearest_free`] tries before it gives up.
const MOST_PLACES: usize = 100_000;

/// The shapes that a body moves among.
pub trait Surroundings {
    /// Visits at least each piece that overlaps `area`.
    fn visit(&self, area: Bounds, each: impl FnMut(Piece));
}

/// How much of `distance` the body can go. Shapes that it is already inside do not hold it.
#[inline(always)]
pub fn sweep(around: &impl Surroundings, body: Bounds, axis: Axis, distance: Unit) -> Unit {
    if distance == 0 {
        return 0;
    }
    let (mut free, sign) = (distance.abs(), distance.signum());
    around.visit(
        ahead_of(body, axis, distance),
        #[inline(always)]
        |Piece { slab, material }| {
            let stops = match material {
                Material::Solid => true,
                Material::OneWay if axis == Axis::Y => sign > 0,
                Material::OneWay => slab.top[0] != slab.top[1] && is_above(body, &slab),
                _ => false,
            };
            if stops && slab.overlaps(body.union(body.moved(Vector::along(axis, free * sign)))) && !slab.overlaps(body)
            {
                free = room_before(&slab, body, axis, free * sign);
            }
        },
    );
    free * sign
}

/// What a body sweeps over, without where it already is.
#[inline]
fn ahead_of(Bounds { min, max }: Bounds, axis: Axis, distance: Unit) -> Bounds {
    let (from, to) =
        if distance > 0 { (max.on(axis), max.on(axis) + distance) } else { (min.on(axis) + distance, min.on(axis)) };
    match axis {
        Axis::X => Bounds { min: Vector::new(from, min.y), max: Vector::new(to, max.y) },
        Axis::Y => Bounds { min: Vector::new(min.x, from), max: Vector::new(max.x, to) },
    }
}

/// Whether the body's feet are no lower than the slab's top, where the two are nearest.
fn is_above(body: Bounds, slab: &Slab) -> bool {
    let nearest_end = slab.top[usize::from(body.min.x >= slab.right)];
    body.max.y <= slab.in_line_with(body).map_or(nearest_end, |part| part.min.y)
}

/// How far a body is from a slab that it would meet within `distance`.
#[inline]
fn room_before(slab: &Slab, body: Bounds, axis: Axis, distance: Unit) -> Unit {
    if axis == Axis::X && !slab.is_box() {
        return room_before_slope(slab, body, distance);
    }
    let ahead = slab.in_line_with(body).unwrap_or_else(|| slab.bounds());
    if distance > 0 { ahead.min.on(axis) - body.max.on(axis) } else { body.min.on(axis) - ahead.max.on(axis) }
}

/// Found by halving, with the very test that says whether a body is inside, so that rounding cannot let it in.
#[inline(never)]
fn room_before_slope(slab: &Slab, body: Bounds, distance: Unit) -> Unit {
    let (mut free, mut blocked) = (0, distance.abs());
    while blocked - free > 1 {
        let half = free.midpoint(blocked);
        let swept = body.union(body.moved(Vector::new(half * distance.signum(), 0)));
        *(if slab.overlaps(swept) { &mut blocked } else { &mut free }) = half;
    }
    free
}

/// Steps aside, goes on as far as it can, and steps back as far as it can. Returns the whole displacement.
#[inline(never)]
fn detour(around: &impl Surroundings, body: Bounds, axis: Axis, distance: Unit, aside: Unit) -> Vector {
    let across = across(axis);
    let out = Vector::along(across, sweep(around, body, across, aside));
    let on = out + Vector::along(axis, sweep(around, body.moved(out), axis, distance));
    on + Vector::along(across, sweep(around, body.moved(on), across, -out.on(across)))
}

/// The displacement of a body that walks on the ground: up slopes, and over bumps as high as `step`.
#[inline(always)]
pub fn walk(around: &impl Surroundings, body: Bounds, distance: Unit, step: Unit) -> Vector {
    let level = Vector::new(sweep(around, body, Axis::X, distance), 0);
    if level.x == distance {
        return level;
    }
    let climbing = detour(around, body, Axis::X, distance, -step);
    let too_steep = climbing.x != distance && -climbing.y > 2 * climbing.x.abs();
    if climbing.x.abs() > level.x.abs() && !too_steep { climbing } else { level }
}

/// The displacement of a body seen from above, which gives way by up to `aside` to slanted walls and to corners.
#[inline]
pub fn slide(around: &impl Surroundings, body: Bounds, axis: Axis, distance: Unit, aside: Unit) -> Vector {
    let straight = Vector::along(axis, sweep(around, body, axis, distance));
    if straight.on(axis) == distance || aside == 0 {
        return straight;
    }
    let [before, after] =
        clearing_corners(around, body, axis, distance).map(|it| Some(it).filter(|it| it.abs() < aside));
    // A whole step aside would carry the body past a gap that it only just fits.
    let sidesteps = [Some(-aside), Some(aside), before, after].into_iter().flatten().filter(|&aside| aside != 0);
    let detours = sidesteps.map(|aside| detour(around, body, axis, distance, aside));
    detours.fold(straight, |best, it| if it.on(axis).abs() > best.on(axis).abs() { it } else { best })
}

/// How far to either side a body has to be to pass all that is in its way.
#[inline(never)]
fn clearing_corners(around: &impl Surroundings, body: Bounds, axis: Axis, distance: Unit) -> [Unit; 2] {
    let (ahead, across, mut sides) = (ahead_of(body, axis, distance), across(axis), [0, 0]);
    around.visit(ahead, |Piece { slab, material }| {
        if material == Material::Solid && slab.overlaps(ahead) {
            let (before, after) = (slab.bounds().min - body.max, slab.bounds().max - body.min);
            sides = [sides[0].min(before.on(across)), sides[1].max(after.on(across))];
        }
    });
    sides
}

const fn across(axis: Axis) -> Axis {
    match axis {
        Axis::X => Axis::Y,
        Axis::Y => Axis::X,
    }
}

fn solid_in(around: &impl Surroundings, body: Bounds) -> Option<Slab> {
    let mut found = None;
    around.visit(body, |piece| {
        if piece.material == Material::Solid && piece.slab.overlaps(body) {
            found = Some(piece.slab);
        }
    });
    found
}

/// Whether the body is inside nothing that is [`Material::Solid`].
pub fn is_free(around: &impl Surroundings, body: Bounds) -> bool {
    solid_in(around, body).is_none()
}

/// The `allowed` place nearest to `body` where it is inside nothing, found by pushing it out of one shape after another.
pub fn nearest_free(around: &impl Surroundings, body: Bounds, allowed: impl Fn(Bounds) -> bool) -> Option<Bounds> {
    let (mut pending, mut seen) = (BinaryHeap::from([Reverse((0, 0, 0))]), FxHashSet::default());
    // Of two places equally near, the higher comes first.
    while let Some(Reverse((_, y, x))) = pending.pop().filter(|_| seen.len() < MOST_PLACES) {
        let here = body.moved(Vector::new(x, y));
        let Some(wall) = solid_in(around, here) else { return Some(here) };
        let (whole, part) = (wall.bounds(), wall.in_line_with(here)?);
        let pushes = [
            Vector::new(x, y + part.min.y - here.max.y),
            Vector::new(x, y + part.max.y - here.min.y),
            Vector::new(x + whole.min.x - here.max.x, y),
            Vector::new(x + whole.max.x - here.min.x, y),
        ];
        let new = pushes.into_iter().filter(|&push| allowed(body.moved(push)) && seen.insert(push));
        pending.extend(new.map(|push| Reverse((push.length(), push.y, push.x))));
    }
    None
}

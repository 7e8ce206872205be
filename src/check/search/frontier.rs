//! The places that the coarse search came near and did not get to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::budget::Meter;
use super::course::Course;
use crate::geom::{Axis, CellPos, CellRect};
use crate::physics::{Bounds, Material, Vector, is_free, nearest_free, sweep};
use crate::play::Around;

/// In squares, through open space: how far short of a place the coarse search may fall, from the side and from above.
const SHORTFALL: u8 = 3;
const SHORTFALL_FROM_ABOVE: u8 = 2;
const LONGEST_RUN: i32 = 8;
/// In ticks: what a look at a square is charged.
const PROBE_COST: usize = 6;

/// What a square is to a player whose spot is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Room {
    None,
    Air,
    /// Between two walls, or in water, or at a ladder: worth getting into, wherever it leads.
    Passage,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Goal {
    /// A row of floors or of passages.
    Squares { room: Room, first: CellPos, count: i32 },
    /// An index into the stage's actors.
    Attraction(usize),
}

#[derive(Default)]
pub(super) struct Frontier {
    /// What each square that has been looked at is, and how many squares it is from where the player has been.
    known: FxHashMap<CellPos, (Room, u8)>,
    /// By row and column.
    squares: BTreeMap<(i32, i32), Room>,
    attractions: BTreeSet<usize>,
    /// For each goal and effort, the first node that it has not been tried from.
    pub tried: FxHashMap<(Goal, usize), u32>,
}

impl Frontier {
    /// Looks around squares that the player has newly passed.
    pub fn extend(&mut self, course: &Course, around: &Around, passed: Vec<CellPos>, meter: &Meter) {
        let shortfall = if course.is_from_above() { SHORTFALL_FROM_ABOVE } else { SHORTFALL };
        let mut pending: VecDeque<_> = passed.into_iter().map(|square| (square, 0)).collect();
        while let Some((square, distance)) = pending.pop_front().filter(|_| !meter.is_spent()) {
            let (room, known_distance) = self.known.entry(square).or_insert_with(|| {
                let spots = course.area_of(CellRect::new(square, 1, 1));
                meter.spend(PROBE_COST * course.crowding(spots));
                let room = room_in(course, around, square);
                self.squares.extend((room >= Room::Passage).then_some(((square.y, square.x), room)));
                if room != Room::None || distance == 0 {
                    let bodies = Bounds {
                        min: spots.min - course.to_spot,
                        max: spots.max - course.to_spot + course.stage.rules.size,
                    };
                    course.attractions.visit(bodies, |&index| _ = self.attractions.insert(index));
                }
                (room, u8::MAX)
            });
            if distance < *known_distance && (*room != Room::None || distance == 0) {
                *known_distance = distance;
                let neighbours = course.squares.neighbours(square).filter(|_| distance < shortfall);
                pending.extend(neighbours.map(|neighbour| (neighbour, distance + 1)));
            }
        }
    }

    /// Forgets what is no longer `wanted`, and returns the rest.
    pub fn goals(&mut self, course: &Course, wanted: impl Fn(Goal) -> bool) -> Vec<Goal> {
        if course.is_from_above() {
            // A slanted shore is lined with squares that have room only in a corner, and lead nowhere.
            self.squares
                .retain(|&(y, x), _| self.known.get(&CellPos::new(x, y)).is_some_and(|&(_, distance)| distance > 1));
        }
        self.squares.retain(|&(y, x), &mut room| wanted(Goal::Squares { room, first: CellPos::new(x, y), count: 1 }));
        self.attractions.retain(|&index| wanted(Goal::Attraction(index)));
        let mut goals = Vec::new();
        for (&(y, x), &kind) in &self.squares {
            match goals.last_mut() {
                Some(Goal::Squares { room, first, count })
                    if (*room, first.y, first.x + *count) == (kind, y, x) && *count < LONGEST_RUN =>
                {
                    *count += 1
                }
                _ => goals.push(Goal::Squares { room: kind, first: CellPos::new(x, y), count: 1 }),
            }
        }
        goals.extend(self.attractions.iter().map(|&index| Goal::Attraction(index)));
        goals
    }
}

/// The player's box with its spot in the middle of the square, and against its sides.
/// From above, last of all wherever else in the square it fits, which finds a gap that is off the grid.
pub(super) fn bodies_in(course: &Course, around: &Around, square: CellPos) -> impl Iterator<Item = Bounds> {
    let area = course.area_of(CellRect::new(square, 1, 1));
    let (low, middle, high) = (area.max.y - 1, area.centre().y, area.min.y);
    let rows = if course.is_from_above() { [middle, high, low] } else { [low, middle, high] };
    let columns = [area.centre().x, area.min.x, area.max.x - 1];
    let spots = columns.into_iter().flat_map(move |x| rows.map(|y| Vector::new(x, y)));
    let body_at = |spot| Bounds::at(spot - course.to_spot, course.stage.rules.size);
    let is_in_square = move |body: Bounds| area.overlaps(Bounds::dot(body.min + course.to_spot));
    let fitted = course.is_from_above().then_some(body_at(area.centre())).into_iter();
    spots.map(body_at).chain(fitted.filter_map(move |body| nearest_free(around, body, is_in_square)))
}

fn room_in(course: &Course, around: &Around, square: CellPos) -> Room {
    let (area, size) = (course.area_of(CellRect::new(square, 1, 1)), course.stage.rules.size);
    if !course.stage.extent.overlaps(area) {
        return Room::None;
    }
    let mut bodies = bodies_in(course, around, square);
    let Some(body) = bodies.find(|&body| is_free(around, body) && !around.is_in(Material::Hazard, body)) else {
        return Room::None;
    };
    let to_bottom = area.max.y - body.max.y + 1;
    let is_stopped = |axis, distance| sweep(around, body, axis, distance) != distance;
    let is_in = |material| around.is_in(material, Bounds::dot(body.centre()));
    if course.is_from_above() || is_stopped(Axis::Y, to_bottom) {
        Room::Floor
    } else if is_in(Material::Ladder)
        || is_in(Material::Water)
        || [size.x / 2, -size.x / 2].iter().all(|&aside| is_stopped(Axis::X, aside))
    {
        Room::Passage
    } else {
        Room::Air
    }
}

//! Which states are alike enough that a search follows only the leftmost and the rightmost of them.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::course::Course;
use crate::physics::{Bounds, Unit};
use crate::play::{Behaviour, Footing, State};

/// In squares beyond a jump: how near something's route must be for the time to matter.
const MOVER_RANGE: Unit = 3;
/// The most moments that are told apart in one round of a route.
const MOST_MOMENTS: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grain {
    /// The fewest ticks for which keys are held.
    pub hold: u32,
    /// Places that are told apart along a square's side.
    pub places: Unit,
    /// Speeds that are told apart between standing still and a jump's or a run's.
    pub speeds: Unit,
    pub timing: Timing,
}

/// What is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timing {
    NearestPlatform,
    /// Enemies too.
    TwoNearestMovers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bucket {
    place: [Unit; 2],
    speed: [i32; 2],
    /// Zero where nothing moves nearby.
    moments: [u8; 2],
    switches: [u8; 4],
}

impl Bucket {
    pub fn is_timed(&self) -> bool {
        self.moments[0] != 0
    }
}

impl Grain {
    pub const COARSE: Self = Self { hold: 6, places: 1, speeds: 2, timing: Timing::NearestPlatform };
    /// Tells apart any two states, but for [`Course::finest`].
    pub const EXACT: Self = Self { hold: 1, places: 1 << 26, speeds: 1 << 26, timing: Timing::NearestPlatform };

    #[inline]
    fn width(&self, course: &Course) -> Unit {
        (course.square.x / self.places).max(course.finest.x)
    }

    #[inline]
    pub fn bucket(&self, course: &Course, state: &State) -> Bucket {
        let (rules, player) = (&course.stage.rules, &state.player);
        let (spot, height) = (course.spot(player), (course.square.y / self.places).max(course.finest.y));
        let is_coarse = self.places == 1;
        let across = player.velocity.x.saturating_mul(self.speeds) / course.top_speed();
        let down = player.velocity.y.saturating_mul(self.speeds).div_euclid(rules.jump_speed.max(1));
        let held = [player.jump_held && player.footing != Footing::Air, player.use_held, player.bumping];
        let timers = if is_coarse {
            [u8::from(player.grace > 0), 0]
        } else {
            [player.grace, player.early_jump * 2 + u8::from(player.jump_held)]
        };
        Bucket {
            place: [spot.x.div_euclid(self.width(course)), spot.y.div_euclid(height)],
            speed: if is_coarse { [across.signum() as i32, down.min(1) as i32] } else { [across as i32, down as i32] },
            moments: if course.movers.is_empty() { [0; 2] } else { self.moments(course, state) },
            switches: [
                player.footing as u8,
                held.iter().fold(0, |bits, &on| bits * 2 + u8::from(on)),
                timers[0],
                timers[1],
            ],
        }
    }

    /// How far along its round each mover that is waited for is, from 1, in steps of about a square.
    fn moments(&self, course: &Course, state: &State) -> [u8; 2] {
        let (body, mut nearest) = (course.body(&state.player), [None::<(Unit, usize)>; 2]);
        course.movers.visit(course.grown(body.grown(course.jump), MOVER_RANGE), |&index| {
            let actor = &course.stage.actors[index];
            let counts =
                self.timing == Timing::TwoNearestMovers || matches!(actor.behaviour, Behaviour::Platform { .. });
            if counts && state.progress.is_present(actor.thing.owner) {
                let mut found = Some((gap_between(actor.range(), body), index));
                for rank in &mut nearest {
                    if rank.is_none() || found < *rank {
                        std::mem::swap(rank, &mut found);
                    }
                }
            }
        });
        nearest[1] = nearest[1].filter(|_| self.timing == Timing::TwoNearestMovers);
        nearest.map(|found| {
            let Some(actor) = found.map(|(_, index)| &course.stage.actors[index]) else { return 0 };
            let (period, travel) =
                (actor.route().map_or(1, |it| it.period()), actor.range().size() - actor.thing.bounds.size());
            let moments = (2 * (travel.x / course.square.x + travel.y / course.square.y) as u64).clamp(4, MOST_MOMENTS);
            (1 + u64::from(state.tick) % period * moments / period) as u8
        })
    }
}

/// Zero where they meet.
pub(super) fn gap_between(a: Bounds, b: Bounds) -> Unit {
    let across = (a.min.x - b.max.x).max(b.min.x - a.max.x).max(0) as f64;
    let down = (a.min.y - b.max.y).max(b.min.y - a.max.y).max(0) as f64;
    (across * across + down * down).sqrt() as Unit
}

/// What has been seen of a bucket.
struct Seen {
    first: u32,
    /// States between these add too little to be followed.
    left: Unit,
    right: Unit,
}

#[derive(Default)]
pub(super) struct Visited(FxHashMap<Bucket, Seen>);

impl Visited {
    /// The first node of the bucket, if `x` adds nothing to it.
    pub fn like(&self, bucket: &Bucket, x: Unit) -> Option<u32> {
        self.0.get(bucket).filter(|seen| (seen.left..=seen.right).contains(&x)).map(|seen| seen.first)
    }

    /// Takes note of a state that is to be `node`, or if it adds nothing, returns the first node of its bucket.
    #[inline]
    pub fn admit(&mut self, course: &Course, grain: &Grain, bucket: Bucket, state: &State, node: u32) -> Option<u32> {
        let is_at_take_off = state.player.footing == Footing::Ground && !course.is_from_above();
        let (x, margin) = (state.player.at.x, grain.width(course) / if is_at_take_off { 16 } else { 2 });
        match self.0.entry(bucket) {
            Entry::Vacant(entry) => {
                entry.insert(Seen { first: node, left: x - margin, right: x + margin });
                None
            }
            Entry::Occupied(entry) => match entry.into_mut() {
                seen if (seen.left..=seen.right).contains(&x) => Some(seen.first),
                seen => {
                    (seen.left, seen.right) = (seen.left.min(x - margin), seen.right.max(x + margin));
                    None
                }
            },
        }
    }
}

//! The ways on from one state: keys held for a few ticks of the real game.

use std::sync::Arc;

use super::Survey;
use super::course::{Course, waits_for_use};
use super::grain::{Bucket, Grain};
use crate::model::Profile;
use crate::physics::{Bounds, Material, Vector};
use crate::play::{Around, Footing, Input, Outcome, Player, State, step};

/// In ticks: enough to wait out one moment of the slowest platform that anyone would wait for.
const LONGEST_HOLD: u32 = 600;

pub(super) struct Move {
    pub input: Input,
    pub ticks: u32,
    pub state: State,
    pub end: End,
    /// That of `state`, if it was needed on the way.
    pub bucket: Option<Bucket>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Moved,
    /// It went over an edge without jumping.
    Slipped,
    /// It was put somewhere else.
    Leapt,
    Died,
    Finished,
}

/// One tick of a move.
pub(super) struct Tick<'a> {
    pub input: Input,
    /// From 1.
    pub count: u32,
    before: &'a Player,
    pub state: &'a State,
    pub end: End,
}

impl Tick<'_> {
    /// Whether the player is where its own movement took it.
    pub fn is_in_place(&self) -> bool {
        matches!(self.end, End::Moved | End::Slipped)
    }

    /// The player's box or, where it has been put somewhere else, all that its box may have come to first.
    #[inline]
    pub fn body(&self, course: &Course) -> Bounds {
        if self.is_in_place() {
            return course.body(&self.state.player);
        }
        let rules = &course.stage.rules;
        let down =
            if course.is_from_above() { rules.ground_speed.y } else { self.before.velocity.y.abs() + rules.gravity };
        course.body(self.before).grown(Vector::new(course.top_speed(), down))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Length<'a> {
    Exactly(u32),
    /// Until the player is out of this bucket, lands or stops.
    OutOf(&'a Grain, &'a Bucket),
}

impl Survey<'_> {
    /// Adds every move from a state to `moves`. `watch` sees each tick, and returns true to end the move there.
    pub(super) fn moves(
        &self,
        from: &State,
        grain: &Grain,
        moves: &mut Vec<Move>,
        mut watch: impl FnMut(&Tick) -> bool,
    ) {
        let course = self.course(from.level);
        let bucket = grain.bucket(course, from);
        self.each_input(course, from, |input| {
            let held = self.hold(from, input, Length::OutOf(grain, &bucket), &mut watch);
            // The last tick before an edge is where the longest jump starts.
            if held.end == End::Slipped && held.ticks > 1 {
                moves.push(self.hold(from, input, Length::Exactly(held.ticks - 1), |_| false));
            }
            moves.push(held);
        });
    }

    #[inline]
    pub(super) fn hold(
        &self,
        from: &State,
        input: Input,
        length: Length,
        mut watch: impl FnMut(&Tick) -> bool,
    ) -> Move {
        let course = self.course(from.level);
        let mut held = Move { input, ticks: 0, state: from.clone(), end: End::Moved, bucket: None };
        loop {
            let before = held.state.player;
            step(self.world, &mut held.state, input);
            (held.ticks, held.end, held.bucket) = (held.ticks + 1, end_of(course, from, &before, &held.state), None);
            let tick = Tick { input, count: held.ticks, before: &before, state: &held.state, end: held.end };
            let player = &held.state.player;
            let is_over = watch(&tick)
                || match length {
                    Length::Exactly(ticks) => held.ticks >= ticks,
                    _ if held.end != End::Moved || held.ticks == LONGEST_HOLD => true,
                    _ if player.footing != before.footing && player.footing != Footing::Air => true,
                    Length::OutOf(_, bucket) if *player == before && !bucket.is_timed() => true,
                    Length::OutOf(grain, bucket) => {
                        held.ticks >= grain.hold && held.bucket.insert(grain.bucket(course, &held.state)) != bucket
                    }
                };
            if is_over {
                break;
            }
        }
        let progress = &held.state.progress;
        let copied = if Arc::ptr_eq(progress, &from.progress) { 0 } else { 64 + 8 * progress.marks.len() };
        self.meter.spend(held.ticks as usize * course.crowding(course.body(&from.player)) + copied);
        held
    }

    /// Leaves out the keys that would do nothing here.
    fn each_input(&self, course: &Course, state: &State, mut each: impl FnMut(Input)) {
        let (player, nothing) = (&state.player, Input::default());
        let (around, nearby) = (Around::new(self.world, state), course.grown(course.body(player), 1));
        let mut across = |input: Input| {
            each(input);
            each(Input { right: true, ..input });
            each(Input { left: true, ..input });
        };
        across(nothing);
        if course.is_from_above() || around.is_in(Material::Ladder, nearby) || around.is_in(Material::Water, nearby) {
            across(Input { up: true, ..nothing });
            across(Input { down: true, ..nothing });
        }
        if !course.is_from_above() {
            let is_momentum = course.stage.rules.profile == Profile::Momentum;
            let goes_higher = is_momentum && player.velocity.y < 0;
            if player.footing != Footing::Air
                || player.grace > 0
                || goes_higher
                || around.is_in(Material::Water, nearby)
            {
                across(Input { jump: true, ..nothing });
            }
            if player.footing == Footing::Ground && around.is_in(Material::OneWay, nearby) {
                each(Input { down: true, jump: true, ..nothing });
            }
        }
        let mut can_use = false;
        course.attractions.visit(nearby, |&index| can_use |= waits_for_use(&course.stage.actors[index]));
        if can_use {
            each(Input { use_: true, ..nothing });
        }
    }
}

#[inline]
fn end_of(course: &Course, from: &State, before: &Player, state: &State) -> End {
    let (rules, player) = (&course.stage.rules, &state.player);
    let stride = player.at - before.at;
    let has_leapt = stride.x.abs() > course.top_speed() + course.square.x / 2
        || stride.y.abs() > rules.fall_speed.max(rules.ground_speed.y) + course.square.y / 2;
    if state.progress.deaths != from.progress.deaths {
        End::Died
    } else if state.progress.levels_finished != from.progress.levels_finished || state.outcome == Outcome::Won {
        End::Finished
    } else if state.level != from.level || has_leapt {
        End::Leapt
    } else if before.footing == Footing::Ground && player.footing == Footing::Air && player.velocity.y > 0 {
        End::Slipped
    } else {
        End::Moved
    }
}

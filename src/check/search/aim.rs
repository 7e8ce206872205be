//! The fine search, which tries for one goal from the nodes around it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::course::Course;
use super::frontier::{Goal, Room};
use super::grain::{Grain, Timing, Visited, gap_between};
use super::moves::{End, Tick};
use super::sweep::Search;
use crate::geom::CellRect;
use crate::physics::{Bounds, Material, Unit, Vector};
use crate::play::{Around, Footing, Input, State};

/// In squares: how far from a goal the fine search goes, from the side and from above.
const RANGE: Unit = 14;
const RANGE_FROM_ABOVE: Unit = 5;

pub(super) struct Effort {
    grain: Grain,
    /// It gives up once it has followed this many states.
    states: usize,
}

const FINE: Grain = Grain { hold: 2, places: 3, speeds: 6, timing: Timing::NearestPlatform };

/// In the order in which they are tried. The last two are spent only before saying that there is no route.
pub(super) const EFFORTS: [Effort; 5] = [
    Effort { grain: FINE, states: 600 },
    Effort { grain: Grain::EXACT, states: 600 },
    Effort { grain: Grain { timing: Timing::TwoNearestMovers, ..Grain::COARSE }, states: 6000 },
    Effort { grain: Grain { timing: Timing::TwoNearestMovers, ..FINE }, states: 4000 },
    Effort { grain: Grain::EXACT, states: 12_000 },
];
pub(super) const USUAL_EFFORTS: usize = 3;

struct Target<'a> {
    course: &'a Course<'a>,
    goal: Goal,
    /// The spots from which the goal may be got.
    spots: Bounds,
    range: Bounds,
}

struct Attempt {
    state: State,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    Node(u32),
    Attempt { parent: usize, input: Input, ticks: u32 },
}

impl<'a> Target<'a> {
    fn new(course: &'a Course<'a>, goal: Goal) -> Self {
        let spots = match goal {
            Goal::Squares { first, count, .. } => course.area_of(CellRect::new(first, count, 1)),
            Goal::Attraction(index) => {
                let Bounds { min, max } = course.stage.actors[index].range().moved(course.to_spot);
                Bounds { min: min - course.stage.rules.size, max }
            }
        };
        let range = course.grown(spots, if course.is_from_above() { RANGE_FROM_ABOVE } else { RANGE });
        Self { course, goal, spots, range }
    }

    fn is_hit(&self, tick: &Tick) -> bool {
        let (course, player) = (self.course, &tick.state.player);
        match self.goal {
            _ if tick.end == End::Finished => true,
            _ if tick.end == End::Died => false,
            Goal::Attraction(index) => course.meets(&course.stage.actors[index], tick.body(course), tick.state),
            Goal::Squares { room, .. } => {
                let is_there = tick.is_in_place() && self.spots.overlaps(Bounds::dot(course.spot(player)));
                is_there && (room == Room::Passage || player.footing != Footing::Air)
            }
        }
    }

    /// False only where one flight could not get there even with nothing in the way. A way by several flights starts
    /// its last from a place that is a goal of its own.
    fn is_in_range_of(&self, around: &Around, state: &State) -> bool {
        let (course, player, rules) = (self.course, &state.player, &self.course.stage.rules);
        let spot = course.spot(player);
        if !self.range.overlaps(Bounds::dot(spot)) || course.is_from_above() {
            return self.range.overlaps(Bounds::dot(spot));
        }
        let can_jump =
            player.footing != Footing::Air || player.grace > 0 || around.is_in(Material::Water, course.body(player));
        let rising = if can_jump { rules.jump_speed } else { -player.velocity.y };
        // Gravity is added before each move, which is as if the flight began half a tick later.
        let (gravity, fall_speed) = (rules.gravity as f64, rules.fall_speed as f64);
        let (rising, drop) = (rising as f64 - gravity / 2.0, (self.spots.max.y - spot.y) as f64);
        let squared_speed = rising * rising + 2.0 * gravity * drop;
        if squared_speed < 0.0 || drop < 0.0 && rising < 0.0 {
            return false;
        }
        let at_full_speed = (squared_speed - fall_speed * fall_speed).max(0.0) / (2.0 * gravity * fall_speed);
        let ticks =
            (rising + squared_speed.sqrt().min(fall_speed)) / gravity + at_full_speed + f64::from(player.grace + 1);
        let run_up = if player.footing == Footing::Air { 0 } else { 2 * course.square.x };
        // A toe on the edge is enough to stand.
        let toe = if matches!(self.goal, Goal::Squares { room: Room::Floor, .. }) { rules.size.x / 2 } else { 0 };
        let across = (self.spots.min.x - spot.x).max(spot.x - self.spots.max.x) - toe - run_up;
        across as f64 <= ticks * course.top_speed() as f64
    }

    fn distance_from(&self, state: &State) -> Unit {
        gap_between(self.spots, Bounds::at(self.course.spot(&state.player), Vector::ZERO))
    }
}

impl Search<'_> {
    /// Sweeps, and tries for what the sweep just missed, until nothing new is found. Stops as [`Self::sweep`] does.
    pub fn explore(&mut self, efforts: usize, is_enough: impl Fn(&Self, u32) -> bool) -> bool {
        if self.sweep(&is_enough) {
            return true;
        }
        loop {
            let known = self.nodes.len();
            for phase in (0..self.phases.len()).rev() {
                for goal in self.goals(phase) {
                    if self.survey.meter.is_spent() {
                        return false;
                    }
                    let is_won =
                        self.is_wanted(phase, goal) && (0..efforts).any(|effort| self.try_for(phase, goal, effort));
                    if is_won && (self.sweep(&is_enough) || is_enough(self, 0)) {
                        return true;
                    }
                }
            }
            if self.nodes.len() == known {
                return false;
            }
        }
    }

    fn goals(&mut self, phase: usize) -> Vec<Goal> {
        let Some(node) = self.phases[phase].first_node else { return Vec::new() };
        let passed = std::mem::take(&mut self.phases[phase].traces.newly_passed);
        let (mut frontier, state) = (std::mem::take(&mut self.phases[phase].frontier), self.state(node));
        let (course, around) = (self.survey.course(state.level), Around::new(self.survey.world, state));
        frontier.extend(course, &around, passed, &self.survey.meter);
        let goals = frontier.goals(course, |goal| self.is_wanted(phase, goal));
        self.phases[phase].frontier = frontier;
        goals
    }

    /// Whether neither the phase nor a better one has got there.
    fn is_wanted(&self, phase: usize, goal: Goal) -> bool {
        let this = &self.phases[phase];
        self.survey.meter.spend(1 + this.covered_by.len() / 4);
        let mut traces = [phase].into_iter().chain(this.covered_by.iter().copied()).map(|it| &self.phases[it].traces);
        match goal {
            Goal::Squares { room: Room::Floor, first, .. } => !traces.any(|it| it.stood.contains(first)),
            Goal::Squares { first, .. } => !traces.any(|it| it.passed.contains(first)),
            Goal::Attraction(index) => {
                let actor = &self.survey.course(this.standing.level).stage.actors[index];
                let is_there = |node| self.state(node).progress.is_present(actor.thing.owner);
                let in_level = || self.phases.iter().filter(|other| other.standing.level == this.standing.level);
                let is_settled =
                    || self.survey.can_do_without(actor) && in_level().any(|it| it.traces.met.contains(&index));
                !traces.any(|it| it.met.contains(&index)) && this.first_node.is_some_and(is_there) && !is_settled()
            }
        }
    }

    /// Takes in the way to the goal, if it finds one.
    fn try_for(&mut self, phase: usize, goal: Goal, effort: usize) -> bool {
        let course = self.survey.course(self.phases[phase].standing.level);
        let target = Target::new(course, goal);
        let mut has_movers = false;
        course.movers.visit(target.range, |_| has_movers = true);
        if EFFORTS[effort].grain.timing == Timing::TwoNearestMovers && !has_movers && effort < USUAL_EFFORTS {
            return false;
        }
        let first = self.phases[phase].frontier.tried.get(&(goal, effort)).copied().unwrap_or(0);
        let squares = course.squares_under(target.range).intersection(self.phases[phase].traces.bounds);
        self.survey.meter.spend(squares.area() as usize / 16);
        let found = self.aim(&target, &EFFORTS[effort], self.phases[phase].nodes_in(squares, first));
        found.iter().for_each(|(from, holds)| self.follow(*from, holds));
        self.phases[phase].frontier.tried.insert((goal, effort), self.nodes.len() as u32);
        found.is_some()
    }

    /// The node to set out from, and the keys to hold.
    fn aim(
        &self,
        target: &Target,
        effort: &Effort,
        seeds: impl Iterator<Item = u32>,
    ) -> Option<(u32, Vec<(Input, u32)>)> {
        let (survey, course, grain) = (self.survey, target.course, &effort.grain);
        let (mut attempts, mut queue, mut visited) = (Vec::<Attempt>::new(), BinaryHeap::new(), Visited::default());
        let mut is_promising = |state: &State| {
            survey.meter.spend(course.crowding(course.body(&state.player)));
            !survey.meter.is_spent()
                && target.is_in_range_of(&Around::new(survey.world, state), state)
                && visited.admit(course, grain, grain.bucket(course, state), state, 0).is_none()
        };
        for node in seeds.filter(|&node| is_promising(self.state(node))) {
            queue.push(Reverse((target.distance_from(self.state(node)), attempts.len())));
            attempts.push(Attempt { state: self.state(node).clone(), origin: Origin::Node(node) });
        }
        let mut moves = Vec::new();
        for _ in 0..effort.states {
            let Reverse((_, parent)) = queue.pop().filter(|_| !survey.meter.is_spent())?;
            let mut hit = None;
            survey.moves(&attempts[parent].state, grain, &mut moves, |tick| {
                hit = hit.or(target.is_hit(tick).then_some((tick.input, tick.count)));
                hit.is_some()
            });
            if let Some(last) = hit {
                return Some(way_to(&attempts, parent, last));
            }
            for made in moves.drain(..).filter(|made| matches!(made.end, End::Moved | End::Slipped)) {
                if is_promising(&made.state) {
                    queue.push(Reverse((target.distance_from(&made.state), attempts.len())));
                    let origin = Origin::Attempt { parent, input: made.input, ticks: made.ticks };
                    attempts.push(Attempt { state: made.state, origin });
                }
            }
        }
        None
    }
}

fn way_to(attempts: &[Attempt], mut attempt: usize, last: (Input, u32)) -> (u32, Vec<(Input, u32)>) {
    let mut holds = vec![last];
    loop {
        match attempts[attempt].origin {
            Origin::Attempt { parent, input, ticks } => {
                match holds.last_mut() {
                    Some((later, count)) if *later == input => *count += ticks,
                    _ => holds.push((input, ticks)),
                }
                attempt = parent;
            }
            Origin::Node(node) => return (node, holds.into_iter().rev().collect()),
        }
    }
}

//! Looks for a way from a level's start to its exit, by playing the real game.
//!
//! Following every input at every tick would take minutes, so the work is split. A coarse [`sweep`] goes everywhere
//! that is easy to get to. The [`frontier`] lists the floors, passages and things that it just missed, and for each of
//! them [`aim`] searches finely, in the end tick by tick, among only those states whose flight could get there. What it
//! finds goes back to the sweep. Keys, doors and counters divide the search into [`phase`]s.

mod aim;
mod budget;
mod cause;
mod course;
mod exits;
mod frontier;
mod grain;
mod moves;
mod phase;
mod standing;
mod sweep;
mod traps;

use std::cell::{OnceCell, RefCell};

pub use budget::Budget;

use super::{Approach, Finding, Miss, Reach, Verdict};
use crate::geom::{CellPos, CellSet, PixelRect};
use crate::physics::{Bounds, Vector};
use crate::play::{Actor, Behaviour, Inputs, State, World, step};
use aim::{EFFORTS, USUAL_EFFORTS};
use budget::Meter;
use course::{Course, is_to_be_visited};
use exits::Exits;
use grain::gap_between;
use phase::Traces;
use standing::{Stakes, Standing};
use sweep::Search;

/// How many exits the closest approach is measured to.
const MOST_EXITS: usize = 16;

/// What the searches of one level share.
struct Survey<'a> {
    world: &'a World,
    meter: Meter<'a>,
    courses: Vec<OnceCell<Course<'a>>>,
    stakes: RefCell<Stakes>,
}

impl<'a> Survey<'a> {
    #[inline]
    fn course(&self, level: usize) -> &Course<'a> {
        self.courses[level].get_or_init(|| {
            let stage = self.world.stage(level);
            self.stakes.borrow_mut().enter(self.world.document(), stage);
            Course::new(stage)
        })
    }

    fn standing(&self, state: &State) -> Standing {
        self.course(state.level);
        self.stakes.borrow().standing(state)
    }

    fn can_do_without(&self, actor: &Actor) -> bool {
        self.stakes.borrow().can_do_without(actor)
    }
}

pub(super) struct Searched<'a> {
    pub verdict: Verdict,
    /// These two are empty unless the search ran out of places.
    pub out_of_reach: Vec<&'a Actor>,
    pub traps: Vec<PixelRect>,
}

pub(super) fn search<'a>(world: &'a World, start: &State, budget: Budget) -> Searched<'a> {
    let courses = world.document().levels.iter().map(|_| OnceCell::new()).collect();
    let survey = Survey { world, meter: Meter::new(budget), courses, stakes: Stakes::new(world.document()).into() };
    let (stage, exits) = (world.stage(start.level), Exits::of(world, start.level));
    let mut search = Search::new(&survey, start.clone(), &exits.here);
    search.explore(USUAL_EFFORTS, |_, _| false);
    if exits.exist && search.route.is_none() && search.explore(EFFORTS.len(), |search, _| search.route.is_some()) {
        search.explore(USUAL_EFFORTS, |_, _| false);
    }
    let is_complete = !survey.meter.is_spent();
    let finding = match search.route.clone().filter(|route| finishes(world, start, route)) {
        Some(route) => Finding::Route(route),
        None if exits.exist => {
            Finding::NoRoute(Miss { cause: search.cause_of_miss(&exits), approach: search.closest_approach(&exits) })
        }
        None => Finding::NoExit,
    };
    let missed = stage
        .actors
        .iter()
        .enumerate()
        .filter(|&(index, actor)| is_complete && is_to_be_visited(actor) && !search.has_met(index));
    Searched {
        out_of_reach: missed.map(|(_, actor)| actor).collect(),
        traps: if is_complete { search.traps() } else { Vec::new() },
        verdict: Verdict {
            profile: stage.setup.profile,
            is_profile_guessed: stage.setup.guessed,
            finding,
            is_complete,
            not_modelled: search.not_modelled(),
            reach: search.reach(),
        },
    }
}

/// Plays a route from the start, so that none is reported on the search's word alone.
fn finishes(world: &World, start: &State, route: &Inputs) -> bool {
    let mut state = start.clone();
    route.ticks().for_each(|input| step(world, &mut state, input));
    state.progress.levels_finished > 0 && state.progress.deaths == start.progress.deaths
}

impl Search<'_> {
    fn traces_at_home(&self) -> impl Iterator<Item = &Traces> {
        self.phases.iter().filter(|phase| phase.standing.level == self.home()).map(|phase| &phase.traces)
    }

    /// Whether the player has got to an actor of the level that it began in.
    fn has_met(&self, actor: usize) -> bool {
        self.traces_at_home().any(|traces| traces.met.contains(&actor))
    }

    fn squares_at_home(&self, which: impl Fn(&Traces) -> &CellSet) -> CellSet {
        let mut squares = CellSet::default();
        self.traces_at_home().for_each(|traces| squares.insert_all(which(traces)));
        squares
    }

    fn reach(&self) -> Reach {
        let (course, spots) = (self.survey.course(self.home()), self.squares_at_home(|traces| &traces.passed));
        // From the side, the spot is at the feet, and the rest of the player is above it.
        let height = if course.is_from_above() { 1 } else { (course.to_spot.y / course.square.y) as i32 + 1 };
        let mut squares = CellSet::default();
        (0..height).for_each(|row| squares.insert_all(&spots.moved(CellPos::new(0, -row))));
        squares.clip(course.squares_under(course.stage.extent));
        Reach { grid: course.squares, squares }
    }

    fn closest_approach(&self, exits: &Exits) -> Option<Approach> {
        let course = self.survey.course(self.home());
        let at_home = (0..self.nodes.len() as u32).filter(|&node| self.state(node).level == self.home());
        let pairs = at_home.flat_map(|node| exits.here.iter().take(MOST_EXITS).map(move |&exit| (node, exit)));
        let body = |node| course.body(&self.state(node).player);
        // Of places equally near, the one that is level with the exit reads best.
        let aside = |node, exit: Bounds| {
            let Vector { x, y } = body(node).feet() - exit.feet();
            x.abs() + y.abs()
        };
        let (node, exit) = pairs.min_by_key(|&(node, exit)| gap_between(body(node), exit) + aside(node, exit) / 16)?;
        Some(Approach { player: body(node).pixels(), exit: exit.pixels(), inputs: self.inputs_to(node) })
    }

    fn not_modelled(&self) -> Vec<&'static str> {
        let actors = || self.survey.courses.iter().filter_map(OnceCell::get).flat_map(|course| &course.stage.actors);
        let any = |test: fn(&Behaviour) -> bool| actors().any(|actor| test(&actor.behaviour));
        let simplifications = [
            (true, "a long run of perfectly timed keys"),
            (any(|it| matches!(it, Behaviour::Enemy { .. })), "several enemies to line up"),
            (any(|it| matches!(it, Behaviour::Platform { .. })), "several moving platforms to line up"),
            (self.phases.iter().any(|it| !it.covered_by.is_empty()), "something left unopened or unbroken"),
            (!self.ways_out.is_empty(), "a life lost on purpose"),
        ];
        simplifications.into_iter().filter_map(|(applies, what)| applies.then_some(what)).collect()
    }
}

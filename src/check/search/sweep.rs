//! The coarse search, which goes everywhere that is easy to get to. Every node is a state of the real game.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Survey;
use super::course::Course;
use super::grain::{Grain, gap_between};
use super::moves::{End, Length, Move};
use super::phase::Phase;
use super::standing::Standing;
use crate::physics::{Bounds, Vector};
use crate::play::{Input, Inputs, State};

/// In ticks: what the memory of a node and of a phase is charged.
const NODE_COST: usize = 12;
const PHASE_COST: usize = 200;
/// How many exits draw the search.
const MOST_BEACONS: usize = 8;

pub(super) struct Node {
    pub state: State,
    pub phase: u32,
    /// It was come to by holding `input` from `parent`. The first node is its own parent.
    pub parent: u32,
    input: Input,
}

pub(super) struct Search<'a> {
    pub survey: &'a Survey<'a>,
    pub nodes: Vec<Node>,
    pub phases: Vec<Phase>,
    phase_of: FxHashMap<Standing, usize>,
    /// The phases with nodes in their queues.
    busy: BTreeSet<usize>,
    /// Moves that were not followed because they came to something like another node, and no lower: from, and to.
    pub shortcuts: Vec<(u32, u32)>,
    /// The nodes with a move that finishes the level or costs a life.
    pub ways_out: Vec<u32>,
    pub route: Option<Inputs>,
    beacons: &'a [Bounds],
}

impl<'a> Search<'a> {
    /// Nodes nearer to one of `exits` are followed first, so that a route is found even in a level too large to finish.
    pub fn new(survey: &'a Survey<'a>, first: State, exits: &'a [Bounds]) -> Self {
        let (nodes, phases, phase_of, busy, shortcuts, ways_out, route) = Default::default();
        let beacons = &exits[..exits.len().min(MOST_BEACONS)];
        let mut search = Self { survey, nodes, phases, phase_of, busy, shortcuts, ways_out, route, beacons };
        let phase = search.phase_for(&first);
        search.add(Node { state: first, phase: phase as u32, parent: 0, input: Input::default() });
        search
    }

    pub fn state(&self, node: u32) -> &State {
        &self.nodes[node as usize].state
    }

    pub fn home(&self) -> usize {
        self.state(0).level
    }

    pub fn inputs_to(&self, mut node: u32) -> Inputs {
        let mut holds = Vec::new();
        while node != 0 {
            let Node { state, parent, input, .. } = &self.nodes[node as usize];
            holds.push((*input, state.tick - self.state(*parent).tick));
            node = *parent;
        }
        let mut inputs = Inputs::default();
        holds.into_iter().rev().for_each(|(input, ticks)| inputs.hold(input, ticks));
        inputs
    }

    /// Follows nodes until none is left, the budget is spent, or `is_enough` holds for one. True in that last case.
    pub fn sweep(&mut self, is_enough: &impl Fn(&Self, u32) -> bool) -> bool {
        let (survey, mut moves) = (self.survey, Vec::new());
        while !survey.meter.is_spent()
            && let Some(node) = self.next_node()
        {
            let Node { state, phase, .. } = &self.nodes[node as usize];
            let (course, traces) = (survey.course(state.level), &mut self.phases[*phase as usize].traces);
            survey.moves(state, &Grain::COARSE, &mut moves, |tick| {
                traces.note(course, tick);
                false
            });
            for made in moves.drain(..) {
                self.arrive(node, made, false);
            }
            if is_enough(self, node) {
                return true;
            }
        }
        false
    }

    /// The first phase is finished first, since it has the plainest routes. After it, the newest goes first: the search
    /// gathers all that it can, and the phases that it leaves behind then find most places covered.
    fn next_node(&mut self) -> Option<u32> {
        let phase = *self.busy.first().filter(|&&first| first == 0).or(self.busy.last())?;
        let queue = &mut self.phases[phase].queue;
        let Reverse((_, node)) = queue.pop()?;
        if queue.is_empty() {
            self.busy.remove(&phase);
        }
        Some(node)
    }

    /// Takes in a way that a finer search has found, and every node along it.
    pub fn follow(&mut self, from: u32, holds: &[(Input, u32)]) {
        holds.iter().try_fold(from, |node, &(input, ticks)| {
            let Node { state, phase, .. } = &self.nodes[node as usize];
            let (course, traces) = (self.survey.course(state.level), &mut self.phases[*phase as usize].traces);
            let made = self.survey.hold(state, input, Length::Exactly(ticks), |tick| {
                traces.note(course, tick);
                false
            });
            self.arrive(node, made, true)
        });
    }

    /// Makes a node of a move's end, unless the game is over there or, if it is not `wanted`, it is like another.
    fn arrive(&mut self, parent: u32, made: Move, wanted: bool) -> Option<u32> {
        let Move { input, ticks, state, end, bucket } = made;
        if end == End::Finished && self.route.is_none() {
            let mut route = self.inputs_to(parent);
            route.hold(input, ticks);
            self.route = Some(route);
        }
        if matches!(end, End::Finished | End::Died) {
            self.ways_out.push(parent);
            return None;
        }
        let before = &self.nodes[parent as usize];
        let is_unchanged = Arc::ptr_eq(&state.progress, &before.state.progress) && state.level == before.state.level;
        let phase = if is_unchanged { before.phase as usize } else { self.phase_for(&state) };
        let (course, node) = (self.survey.course(state.level), self.nodes.len() as u32);
        let bucket = bucket.unwrap_or_else(|| Grain::COARSE.bucket(course, &state));
        let covered = self.phases[phase].covered_by.iter().rev().find_map(|&better| {
            self.survey.meter.spend(1);
            self.phases[better].visited.like(&bucket, state.player.at.x)
        });
        let admit = || self.phases[phase].visited.admit(course, &Grain::COARSE, bucket, &state, node);
        if let Some(other) = covered.or_else(admit).filter(|_| !wanted) {
            let is_as_good = summit(course, &state) <= summit(course, self.state(other));
            self.shortcuts.extend((other != parent && is_as_good).then_some((parent, other)));
            return None;
        }
        self.add(Node { state, phase: phase as u32, parent, input });
        Some(node)
    }

    fn add(&mut self, node: Node) {
        let (state, index) = (&node.state, self.nodes.len() as u32);
        let (course, is_home) = (self.survey.course(state.level), index == 0 || state.level == self.home());
        let gaps = self.beacons.iter().filter(|_| is_home).map(|&exit| gap_between(exit, course.body(&state.player)));
        let ticks_to_go = u32::try_from(gaps.min().unwrap_or(0) / course.top_speed()).unwrap_or(u32::MAX);
        let phase = &mut self.phases[node.phase as usize];
        phase.queue.push(Reverse((state.tick.saturating_add(ticks_to_go.saturating_mul(2)), index)));
        if phase.queue.len() == 1 {
            self.busy.insert(node.phase as usize);
        }
        phase.traces.note_place(course, state);
        phase.file_node(index, course.square_of(&state.player));
        self.survey.meter.spend(NODE_COST);
        self.nodes.push(node);
    }

    fn phase_for(&mut self, state: &State) -> usize {
        let standing = self.survey.standing(state);
        if let Some(&known) = self.phase_of.get(&standing) {
            return known;
        }
        let (mut new, index) = (Phase::new(standing.clone()), self.phases.len());
        self.survey.meter.spend(PHASE_COST + 8 * standing.len() + index * (1 + standing.len() / 16));
        for (other_index, other) in self.phases.iter_mut().enumerate() {
            if other.standing.covers(&standing) {
                new.covered_by.push(other_index);
            } else if standing.covers(&other.standing) {
                other.covered_by.push(index);
            }
        }
        self.phases.push(new);
        self.phase_of.insert(standing, index);
        index
    }
}

/// The row that the player's feet rise to.
fn summit(course: &Course, State { player, .. }: &State) -> i32 {
    let (rising, gravity) = ((-player.velocity.y).max(0), course.stage.rules.gravity);
    let rise = (rising / gravity).saturating_mul(rising - gravity) / 2;
    course.square_at(course.spot(player) - Vector::new(0, rise)).y
}

//! All that a search knows of one standing: the level before its key is taken is one phase, and after it, another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::course::Course;
use super::frontier::Frontier;
use super::grain::Visited;
use super::moves::Tick;
use super::standing::Standing;
use crate::geom::{CellPos, CellRect, CellSet};
use crate::physics::Vector;
use crate::play::{Footing, State};

/// In squares: the side of the blocks by which nodes are looked up.
const BLOCK_SIDE: i32 = 4;

#[derive(Default)]
pub(super) struct Phase {
    pub standing: Standing,
    /// The phases that are at least as good. Where one of them has been, this one need not go.
    pub covered_by: Vec<usize>,
    pub visited: Visited,
    /// Nodes that have yet to be followed, the most promising first.
    pub queue: BinaryHeap<Reverse<(u32, u32)>>,
    pub traces: Traces,
    pub frontier: Frontier,
    /// Any one of its states.
    pub first_node: Option<u32>,
    blocks: FxHashMap<CellPos, Vec<u32>>,
}

/// Where the player has been.
#[derive(Default)]
pub(super) struct Traces {
    pub passed: CellSet,
    /// Holds `passed`.
    pub bounds: CellRect,
    /// On the ground or on a ladder.
    pub stood: CellSet,
    /// What the frontier has yet to hear of `passed`.
    pub newly_passed: Vec<CellPos>,
    /// Indices into the stage's actors.
    pub met: FxHashSet<usize>,
    last: Option<(CellPos, bool)>,
}

fn block_of(square: CellPos) -> CellPos {
    CellPos::new(square.x.div_euclid(BLOCK_SIDE), square.y.div_euclid(BLOCK_SIDE))
}

impl Phase {
    pub fn new(standing: Standing) -> Self {
        Self { standing, ..Self::default() }
    }

    pub fn file_node(&mut self, node: u32, square: CellPos) {
        self.first_node.get_or_insert(node);
        self.blocks.entry(block_of(square)).or_default().push(node);
    }

    /// At least every node in those squares, of those numbered from `first`.
    pub fn nodes_in(&self, squares: CellRect, first: u32) -> impl Iterator<Item = u32> {
        let blocks = (!squares.is_empty()).then(|| CellRect::spanning(block_of(squares.min), block_of(squares.last())));
        let nodes = blocks.unwrap_or_default().cells().filter_map(|block| self.blocks.get(&block));
        nodes.flat_map(move |nodes| &nodes[nodes.partition_point(|&node| node < first)..]).copied()
    }
}

impl Traces {
    #[inline]
    pub fn note(&mut self, course: &Course, tick: &Tick) {
        let body = tick.body(course);
        course.attractions.visit(body.grown(Vector::new(1, 1)), |&index| {
            if course.meets(&course.stage.actors[index], body, tick.state) {
                self.met.insert(index);
            }
        });
        if tick.is_in_place() {
            self.note_place(course, tick.state);
        }
    }

    #[inline]
    pub fn note_place(&mut self, course: &Course, state: &State) {
        let (square, stands) = (course.square_of(&state.player), state.player.footing != Footing::Air);
        if self.last.replace((square, stands)) == Some((square, stands)) {
            return;
        }
        if !self.passed.contains(square) {
            self.passed.insert(square);
            self.newly_passed.push(square);
            self.bounds = self.bounds.union(CellRect::new(square, 1, 1));
        }
        if stands {
            self.stood.insert(square);
        }
    }
}

//! Pits that can be entered and never left. The sweep's graph says where to suspect one, and a search from inside decides.

use std::cmp::Reverse;

use super::aim::USUAL_EFFORTS;
use super::sweep::Search;
use crate::geom::{CellPos, CellSet, PixelRect};
use crate::play::Footing;

/// The nodes that lead to each node.
struct Sources {
    /// Where each node's part of `nodes` ends.
    ends: Vec<u32>,
    nodes: Vec<u32>,
}

impl Sources {
    fn new(search: &Search) -> Self {
        let from_parents = (0..).zip(&search.nodes).map(|(node, it)| (it.parent, node));
        let edges = from_parents.chain(search.shortcuts.iter().copied());
        let mut ends = vec![0; search.nodes.len() + 1];
        edges.clone().for_each(|(_, to)| ends[to as usize + 1] += 1);
        (1..ends.len()).for_each(|node| ends[node] += ends[node - 1]);
        let mut nodes = vec![0; search.nodes.len() + search.shortcuts.len()];
        for (from, to) in edges {
            nodes[ends[to as usize] as usize] = from;
            ends[to as usize] += 1;
        }
        Self { ends, nodes }
    }

    /// Marks `pending`, and every node that leads to one of them.
    fn mark(&self, marked: &mut [bool], mut pending: Vec<u32>) {
        while let Some(node) = pending.pop().map(|node| node as usize) {
            if !std::mem::replace(&mut marked[node], true) {
                let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
                pending.extend(
                    self.nodes[start as usize..self.ends[node] as usize].iter().filter(|&&it| !marked[it as usize]),
                );
            }
        }
    }
}

impl Search<'_> {
    /// The square that a node stands in, if it stands in the level that the search began in.
    fn stand_of(&self, node: u32) -> Option<CellPos> {
        let state = self.state(node);
        let stands = state.player.footing == Footing::Ground && state.level == self.home();
        stands.then(|| self.survey.course(state.level).square_of(&state.player))
    }

    /// The floors from which the player can neither finish, nor get back to the start, nor even die.
    pub fn traps(&self) -> Vec<PixelRect> {
        let (all, course) = (0..self.nodes.len() as u32, self.survey.course(self.home()));
        let stands: Vec<_> = all.clone().filter_map(|node| Some((node, self.stand_of(node)?))).collect();
        let Some(&(_, start)) = stands.first() else { return Vec::new() };
        let nodes_where =
            |test: &dyn Fn(CellPos) -> bool| stands.iter().filter(|it| test(it.1)).map(|it| it.0).collect();
        let mut free: Vec<u32> = nodes_where(&|square| square == start);
        free.extend(all.filter(|&node| self.state(node).level != self.home()).chain(self.ways_out.iter().copied()));
        let (sources, mut is_explained) = (Sources::new(self), vec![false; self.nodes.len()]);
        sources.mark(&mut is_explained, free);

        let (mut safe, mut everywhere) = (CellSet::default(), CellSet::default());
        stands.iter().for_each(|&(_, square)| everywhere.insert(square));
        stands.iter().filter(|it| is_explained[it.0 as usize]).for_each(|&(_, square)| safe.insert(square));
        let mut suspects: Vec<_> = stands.iter().filter(|it| !safe.contains(it.1)).collect();
        // The bottom of a pit comes before the ledges that only lead into it.
        suspects.sort_by_key(|(_, square)| Reverse(square.y));
        let (mut traps, mut known) = (Vec::new(), CellSet::default());
        for &(node, square) in suspects {
            if is_explained[node as usize] || known.contains(square) || safe.contains(square) {
                continue;
            }
            let mut inside = Search::new(self.survey, self.state(node).clone(), &[]);
            let is_left = inside.explore(USUAL_EFFORTS, |inside, node| {
                let is_elsewhere = |square| safe.contains(square) || known.contains(square);
                !inside.ways_out.is_empty()
                    || inside.state(node).level != self.home()
                    || inside.stand_of(node).is_some_and(is_elsewhere)
            });
            if self.survey.meter.is_spent() {
                break;
            }
            sources.mark(&mut is_explained, vec![node]);
            if is_left {
                safe.insert(square);
            } else {
                let floors = inside.squares_at_home(|traces| &traces.stood);
                known.insert_all(&floors);
                // Where the start is a perch, the level below it is no pit.
                if floors.len() <= everywhere.len() / 2 || self.route.is_some() {
                    traps.push(course.area_of(floors.bounds()).pixels());
                }
            }
        }
        traps
    }
}

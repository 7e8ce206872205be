//! Finds what keeps the player from an exit: the first obstacle on the easiest way there for someone who could fly,
//! squeeze and open everything.

use std::sync::Arc;

use pathfinding::prelude::dijkstra;

use super::course::{Course, actions_of, is_to_be_visited};
use super::exits::Exits;
use super::frontier::bodies_in;
use super::sweep::Search;
use crate::check::{Cause, Key};
use crate::geom::{Axis, CellPos, CellRect, CellSet, PixelPos};
use crate::model::Action;
use crate::physics::{Bounds, Material, Vector, is_free, sweep};
use crate::play::{Actor, Around, Behaviour, Mark, State};

/// Past this many squares the cause stays unknown.
const MOST_SQUARES: usize = 200_000;
/// In ticks: what a square is charged.
const SQUARE_COST: usize = 8;

/// What a step is to the player. Its value is its cost, in open squares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Open = 1,
    Shut = 2,
    Hazard = 200,
    Narrow = 400,
}

struct Ground<'a> {
    course: &'a Course<'a>,
    /// With all gone that the search has opened, and with all gone that could ever open.
    found: Around<'a>,
    opened: Around<'a>,
}

impl Ground<'_> {
    fn area(&self, square: CellPos) -> Bounds {
        self.course.area_of(CellRect::new(square, 1, 1))
    }

    fn lets_through(&self, around: &Around, from: CellPos, to: CellPos) -> bool {
        let (start, end) = (self.area(from).centre(), self.area(to).centre());
        // One-way platforms stop only what comes down, so such a step is tried upwards.
        let (start, end) = if start.y < end.y { (end, start) } else { (start, end) };
        let axis = if from.x == to.x { Axis::Y } else { Axis::X };
        let distance = (end - start).on(axis);
        [start, end].iter().all(|&at| is_free(around, Bounds::dot(at)))
            && sweep(around, Bounds::dot(start), axis, distance) == distance
    }

    fn step(&self, from: CellPos, to: CellPos) -> Option<Step> {
        if !self.course.stage.extent.overlaps(self.area(to)) || !self.lets_through(&self.opened, from, to) {
            return None;
        }
        let mut room = bodies_in(self.course, &self.opened, to).filter(|&body| is_free(&self.opened, body)).peekable();
        Some(if room.peek().is_none() {
            Step::Narrow
        } else if room.all(|body| self.opened.is_in(Material::Hazard, body)) {
            Step::Hazard
        } else if self.lets_through(&self.found, from, to) {
            Step::Open
        } else {
            Step::Shut
        })
    }

    fn cell(&self, area: Bounds) -> CellPos {
        let level = &self.course.stage.level;
        level.grid.cell_at(area.centre().pixels()) - level.origin_cell()
    }

    fn in_tiles(&self, size: Vector) -> PixelPos {
        let (size, cell) = (size.pixels(), self.course.stage.rules.cell.pixels());
        PixelPos::new(size.x / cell.x, size.y / cell.y)
    }
}

impl Search<'_> {
    pub fn cause_of_miss(&self, exits: &Exits) -> Cause {
        let (world, course) = (self.survey.world, self.survey.course(self.home()));
        let exits = exits.actors.iter().map(|&index| (index, &course.stage.actors[index]));
        let is_a_place = |exit: &Actor| matches!(exit.behaviour, Behaviour::Exit { .. }) || is_to_be_visited(exit);
        let unmet: Vec<_> = exits.clone().filter(|&(index, exit)| is_a_place(exit) && !self.has_met(index)).collect();
        if self.survey.meter.is_spent() {
            return Cause::OutOfTime;
        } else if unmet.is_empty() {
            return if exits.len() == 0 { Cause::ExitElsewhere } else { Cause::ExitWaits };
        }
        let (found, opened) = self.states_with_things_opened(course);
        let ground = Ground { course, found: Around::new(world, &found), opened: Around::new(world, &opened) };
        let inside = course.squares_under(course.stage.extent);
        let under =
            unmet.iter().flat_map(|(_, exit)| course.squares_under(exit.thing.bounds).intersection(inside).cells());
        let is_open = |square: &CellPos| is_free(&ground.opened, Bounds::dot(ground.area(*square).centre()));
        let goals: Vec<_> = under.take(MOST_SQUARES).filter(is_open).collect();
        if goals.is_empty() {
            let is_inside = |(_, exit): &(_, &Actor)| course.stage.extent.overlaps(exit.thing.bounds);
            return if unmet.iter().any(is_inside) { Cause::ExitInWall } else { Cause::ExitOutside };
        }
        match self.easiest_way(&ground, &goals) {
            Ok(way) => self.first_obstacle(&ground, &way),
            Err(cause) => cause,
        }
    }

    fn states_with_things_opened(&self, course: &Course) -> (State, State) {
        let mut found = self.state(0).clone();
        let marks = self.phases.iter().filter_map(|it| it.first_node).flat_map(|it| &self.state(it).progress.marks);
        let away = marks.filter(|(_, mark)| matches!(mark, Mark::Gone | Mark::Open));
        Arc::make_mut(&mut found.progress).marks.extend(away);
        let (mut opened, actors) = (found.clone(), course.stage.actors.iter());
        let gives_way = |it: &&Actor| matches!(it.behaviour, Behaviour::Door { .. } | Behaviour::Breakable { .. });
        let targets = actors.clone().flat_map(actions_of).filter_map(|action| match *action {
            Action::Open { target } | Action::Hide { target } => target,
            _ => None,
        });
        let all = actors.filter(gives_way).map(Actor::id).chain(targets);
        Arc::make_mut(&mut opened.progress).marks.extend(all.map(|id| (id, Mark::Open)));
        (found, opened)
    }

    /// From a square that the player has been in to one of `goals`. It is searched backwards, since what is closed off
    /// is usually small.
    fn easiest_way(&self, ground: &Ground, goals: &[CellPos]) -> Result<Vec<CellPos>, Cause> {
        let (is_from_above, meter) = (ground.course.is_from_above(), &self.survey.meter);
        let been: CellSet = self.squares_at_home(|it| if is_from_above { &it.passed } else { &it.stood });
        let (mut visits, mut gave_up) = (0, false);
        let onward = |&from: &Option<CellPos>| -> Vec<(Option<CellPos>, usize)> {
            let Some(from) = from else { return goals.iter().map(|&goal| (Some(goal), 0)).collect() };
            meter.spend(SQUARE_COST * ground.course.crowding(ground.course.area_of(CellRect::new(from, 1, 1))));
            visits += 1;
            gave_up |= visits > MOST_SQUARES || meter.is_spent();
            let sides = [[0, 1], [-1, 0], [1, 0], [0, -1]].map(|[x, y]| from + CellPos::new(x, y));
            let step = |to| Some((Some(to), ground.step(from, to)? as usize));
            sides.into_iter().filter(|_| !gave_up).filter_map(step).collect()
        };
        match dijkstra(&None, onward, |square| square.is_some_and(|square| been.contains(square))) {
            Some((way, _)) => Ok(way.into_iter().rev().flatten().collect()),
            None if gave_up => Err(Cause::Unknown),
            None => Err(Cause::WalledOff { is_from_above }),
        }
    }

    fn first_obstacle(&self, ground: &Ground, way: &[CellPos]) -> Cause {
        let (course, passed) = (ground.course, self.squares_at_home(|traces| &traces.passed));
        let steps = way.windows(2).filter_map(|pair| Some((pair[0], pair[1], ground.step(pair[0], pair[1])?)));
        let obstacle = steps.into_iter().find(|&(.., step)| step != Step::Open);
        // From the side, what lies beyond a jump that fails is not the first thing in the way.
        let is_near = |square| CellRect::new(square, 1, 1).grown(1).cells().any(|near| passed.contains(near));
        match (obstacle.filter(|&(from, ..)| course.is_from_above() || is_near(from)), way) {
            (Some((from, to, Step::Shut)), _) => self.shut_by(ground, ground.area(from).union(ground.area(to)), to),
            (Some((_, to, Step::Hazard)), _) => Cause::Hazard { at: ground.cell(ground.area(to)) },
            (Some((_, to, _)), _) => {
                Cause::Narrow { at: ground.cell(ground.area(to)), player: ground.in_tiles(course.stage.rules.size) }
            }
            (None, &[from, _, ..]) if !course.is_from_above() && !is_walk(ground, way) => {
                Cause::Jump { from: ground.cell(ground.area(from)), jump: ground.in_tiles(course.jump) }
            }
            (None, _) => Cause::Unknown,
        }
    }

    fn shut_by(&self, ground: &Ground, area: Bounds, square: CellPos) -> Cause {
        let actors = &ground.course.stage.actors;
        let locked = actors.iter().filter(|actor| actor.thing.bounds.overlaps(area)).find_map(|actor| {
            if let Behaviour::Door { lock: Some(lock) } = &actor.behaviour { Some((actor, lock)) } else { None }
        });
        let Some((door, lock)) = locked else { return Cause::Shut { at: ground.cell(ground.area(square)) } };
        let fits = |(_, key): &(usize, &Actor)| matches!(&key.behaviour, Behaviour::Key { lock: its } if its == lock);
        let keys: Vec<_> = actors.iter().enumerate().filter(fits).collect();
        let is_opened_by_trigger =
            || actors.iter().flat_map(actions_of).any(|it| it.target() == Some(&Some(door.id())));
        let at = ground.cell(door.thing.bounds);
        let key = match keys.iter().find(|(index, _)| !self.has_met(*index)) {
            Some((_, key)) => Key::OutOfReach(ground.cell(key.thing.bounds)),
            None if !keys.is_empty() => Key::Spent,
            None if is_opened_by_trigger() => return Cause::Shut { at },
            None => Key::Absent,
        };
        Cause::Locked { door: door.thing.object.name.clone(), at, lock: lock.clone(), key }
    }
}

/// Whether there is a floor under every square of a way.
fn is_walk(ground: &Ground, way: &[CellPos]) -> bool {
    let drop = ground.course.square.y;
    way.iter().all(|&square| sweep(&ground.opened, Bounds::dot(ground.area(square).centre()), Axis::Y, drop) != drop)
}

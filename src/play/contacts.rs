//! What happens when the player meets something, and the ways in which it gets from place to place.

use super::movement::footing_at;
use super::setup::{place_of, start_object};
use super::triggers::Turn;
use super::{Actor, Around, Behaviour, Footing, Mark, Outcome, Player};
use crate::geom::{PixelPos, PixelRect};
use crate::model::{Ending, Event, Id, Profile};
use crate::physics::{Bounds, Vector, nearest_free};

/// Ticks after a death for which enemies do no harm, since one may be passing the place of return.
const SHIELD: u8 = 90;

impl<'a> Turn<'a> {
    /// Meets whatever the player has come to since it was at `before`.
    pub fn touch(&mut self, before: Bounds, bump: Vector, uses: bool, mut is_harmed: bool) {
        let (stage, body, tick) = (self.stage(), self.body(), self.state.tick);
        let was_bumping = std::mem::take(&mut self.state.player.bumping);
        let pushes = |actor: &Actor| {
            [Vector::new(bump.x, 0), Vector::new(0, bump.y)].iter().any(|&way| actor.thing.overlaps(body.moved(way)))
        };
        let mut exit = None;
        stage.touchable.visit(body.union(before).grown(Vector::new(1, 1)), |&index| {
            let actor = &stage.actors[index];
            let is_inside = actor.overlaps(body, tick);
            let was_inside = || actor.overlaps(before, tick.wrapping_sub(1));
            let is_of_note = is_inside || bump != Vector::ZERO || actor.trigger().is_some() || actor.is_door();
            if !is_of_note || !self.state.progress.is_present(actor.thing.owner) {
                return;
            }
            match actor.trigger().map(|trigger| &trigger.event) {
                Some(Event::Enter) if is_inside && !was_inside() => self.queue(actor),
                Some(Event::Leave) if !is_inside && was_inside() => self.queue(actor),
                Some(Event::Use) if uses && actor.overlaps(body.grown(Vector::new(1, 1)), tick) => self.queue(actor),
                _ => {}
            }
            match &actor.behaviour {
                Behaviour::Door { lock } if actor.thing.overlaps(body.grown(Vector::new(1, 1))) => {
                    self.unlock(actor, lock)
                }
                Behaviour::Breakable { bumps } if pushes(actor) => self.bump(actor, *bumps, was_bumping),
                _ if !is_inside => {}
                Behaviour::Pickup { value } => {
                    self.state.progress_mut().score = self.state.progress.score.saturating_add(*value);
                    self.take(actor);
                }
                Behaviour::Key { lock } => {
                    *self.state.progress_mut().keys.entry(lock.clone()).or_default() += 1;
                    self.take(actor);
                }
                Behaviour::Checkpoint => self.reach_checkpoint(actor),
                // A way back may be what the player has just come out of.
                Behaviour::Exit { destination } if destination.is_none() || !was_inside() => exit = Some(*destination),
                Behaviour::Enemy { stompable, .. } => is_harmed |= self.meet_enemy(actor, *stompable, before),
                _ => {}
            }
        });
        match exit {
            _ if is_harmed => self.die(),
            Some(destination) => self.leave_by_exit(destination),
            None => {}
        }
    }

    fn take(&mut self, actor: &Actor) {
        self.state.progress_mut().marks.insert(actor.id(), Mark::Gone);
        self.note_collected(actor);
    }

    fn unlock(&mut self, door: &Actor, lock: &Option<String>) {
        if let Some(lock) = lock {
            let Some(&held) = self.state.progress.keys.get(lock) else { return };
            let keys = &mut self.state.progress_mut().keys;
            _ = if held > 1 { keys.insert(lock.clone(), held - 1) } else { keys.remove(lock) };
        }
        self.state.progress_mut().marks.insert(door.id(), Mark::Open);
    }

    fn bump(&mut self, wall: &Actor, needed: u32, was_bumping: bool) {
        self.state.player.bumping = true;
        if !was_bumping {
            let marks = &mut self.state.progress_mut().marks;
            let bumps = if let Some(Mark::Bumped(bumps)) = marks.get(&wall.id()) { bumps + 1 } else { 1 };
            marks.insert(wall.id(), if bumps < needed { Mark::Bumped(bumps) } else { Mark::Gone });
        }
    }

    fn reach_checkpoint(&mut self, checkpoint: &Actor) {
        let respawn = (self.state.level, self.stage().body_on(checkpoint.thing.bounds.pixels()).min);
        if self.state.progress.respawn != respawn {
            self.state.progress_mut().respawn = respawn;
        }
    }

    /// Whether it harms the player. One that is landed on is beaten.
    fn meet_enemy(&mut self, enemy: &Actor, stompable: bool, before: Bounds) -> bool {
        let (rules, body, theirs) = (&self.stage().rules, self.body(), enemy.bounds(self.state.tick));
        let lands_on_it = body.max.y > before.max.y && before.max.y <= theirs.centre().y;
        if stompable && lands_on_it && rules.profile != Profile::TopDown {
            (self.state.player.velocity.y, self.state.player.footing) = (-rules.jump_speed * 2 / 3, Footing::Air);
            self.take(enemy);
            return false;
        }
        // Art seldom fills the corners of its box.
        self.state.player.shield == 0 && theirs.grown(-theirs.size().share(1, 8)).overlaps(body)
    }

    pub fn die(&mut self) {
        let progress = self.state.progress_mut();
        (progress.deaths, progress.lives) = (progress.deaths + 1, progress.lives.saturating_sub(1));
        if progress.lives == 0 {
            self.state.outcome = Outcome::GameOver;
            return;
        }
        let (level, at) = progress.respawn;
        self.relocate(level, Bounds::at(at, self.world.stage(level).rules.size));
        self.state.player.shield = SHIELD;
    }

    pub fn count_finished_level(&mut self) {
        self.state.progress_mut().levels_finished += 1;
    }

    fn leave_by_exit(&mut self, destination: Option<Id>) {
        if let Some((level, place)) = destination.and_then(|id| self.find(id)) {
            if level == self.state.level {
                return self.teleport(level, place);
            }
            self.count_finished_level();
            return self.go_to_level(level, Some(place));
        }
        self.count_finished_level();
        // A level with no start is a room that is entered some other way.
        let document = self.world.document();
        let mut levels = document.levels.iter().enumerate().skip(self.state.level + 1);
        match levels.find(|(_, level)| start_object(document, level).is_some()) {
            Some((next, _)) => self.go_to_level(next, None),
            None if document.play.after_last_level == Ending::Win => self.state.outcome = Outcome::Won,
            None => {
                let progress = self.state.progress_mut();
                (progress.marks, progress.keys) = (self.world.first_marks.clone(), Default::default());
                (progress.counters, progress.spent) = Default::default();
                self.go_to_level(0, None);
            }
        }
    }

    /// The level and the box of an object.
    pub fn find(&self, object: Id) -> Option<(usize, PixelRect)> {
        let mut levels = self.world.document().levels.iter().enumerate();
        levels.find_map(|(index, level)| Some((index, place_of(level.object(object)?))))
    }

    /// To `place`, else to the level's start, else to its middle.
    pub fn go_to_level(&mut self, level: usize, place: Option<PixelRect>) {
        let stage = self.world.stage(level);
        let middle = PixelRect::at(stage.extent.centre().pixels(), PixelPos::ZERO);
        self.queue_crossings(Some(self.body()), None);
        self.begin_level(level, place.or(stage.start).unwrap_or(middle));
    }

    pub fn begin_level(&mut self, level: usize, place: PixelRect) {
        self.put_down(level, self.world.stage(level).body_on(place));
        self.state.progress_mut().respawn = (level, self.state.player.at);
        self.enter_level();
    }

    pub fn teleport(&mut self, level: usize, place: PixelRect) {
        self.relocate(level, self.world.stage(level).body_on(place));
    }

    fn relocate(&mut self, level: usize, body: Bounds) {
        let (before, stays) = (self.body(), level == self.state.level);
        if !stays {
            self.queue_crossings(Some(before), None);
        }
        self.put_down(level, body);
        if stays { self.queue_crossings(Some(before), Some(self.body())) } else { self.enter_level() }
    }

    /// Goes on into the neighbour that the middle of the player is in, if there is one.
    pub fn cross_edge(&mut self) -> bool {
        let (body, neighbours) = (self.body(), &self.stage().neighbours);
        let Some(next) = neighbours.iter().find(|it| it.extent.overlaps(Bounds::dot(body.centre()))) else {
            return false;
        };
        self.queue_crossings(Some(body), None);
        self.state.level = next.level;
        self.state.player.at = Bounds::centred(body.centre() - next.shift, self.stage().rules.size).min;
        self.free_player();
        self.enter_level();
        true
    }

    fn put_down(&mut self, level: usize, body: Bounds) {
        self.state.level = level;
        let Player { jump_held, use_held, .. } = self.state.player;
        let at = body.kept_inside(self.stage().extent).min;
        self.state.player = Player { at, jump_held, use_held, ..Player::default() };
        self.free_player();
        self.state.player.footing = footing_at(&Around::new(self.world, self.state), self.body());
        self.relocations += 1;
    }

    /// Moves a player who is inside a wall to the nearest free place.
    pub fn free_player(&mut self) {
        let stage = self.stage();
        let is_in_level = |body: Bounds| {
            let cell = stage.level.grid.cell_at(body.centre().pixels());
            stage.extent.encloses(body) && stage.level.bounds.is_none_or(|bounds| bounds.contains(cell))
        };
        if let Some(free) = nearest_free(&Around::new(self.world, self.state), self.body(), is_in_level) {
            self.state.player.at = free.min;
        }
    }
}

impl Actor {
    fn is_door(&self) -> bool {
        matches!(self.behaviour, Behaviour::Door { .. })
    }
}

//! A run against the clock: pausing, stepping, slowing, rewinding and replaying it.

use crate::edit::Revision;
use crate::obstacles::{RoleEntry, Roles};
use crate::play::{Input, Inputs, PlayError, Run, TICKS_PER_SECOND, World};

/// After a longer stall the game goes on from where it was, instead of racing to catch up.
const MOST_TICKS_A_FRAME: f64 = 8.0;
/// A frame that comes this part of a tick early still gets its tick, or a 60 Hz screen would stutter.
const EARLY: f64 = 0.1;
const SLOW_PACE: f64 = 0.25;
const REWIND_PACE: f64 = 2.0;

/// What is held during a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    pub input: Input,
    pub rewind: bool,
}

pub struct Play {
    pub run: Run,
    pub is_paused: bool,
    pub is_slow: bool,
    /// Of the document that is being played.
    pub(super) revision: Revision,
    /// Played in place of the keys.
    script: Option<Inputs>,
    /// It is paused only because the script has ended, so the user's keys go on from there.
    awaits_keys: bool,
    /// Time that has passed and not yet been played.
    owed_ticks: f64,
    /// What has been held since the last tick, so that a tap between two ticks counts.
    held: Input,
    /// The table of roles, and the level that it is for.
    roles: Option<(usize, Vec<RoleEntry>)>,
}

impl Play {
    pub(super) fn new(run: Run, revision: Revision, script: Option<Inputs>) -> Self {
        let held = Input::default();
        Self {
            run,
            is_paused: false,
            is_slow: false,
            revision,
            script,
            awaits_keys: false,
            owed_ticks: 0.0,
            held,
            roles: None,
        }
    }

    pub fn is_replaying(&self) -> bool {
        self.script.is_some()
    }

    pub fn has_replay_ended(&self) -> bool {
        self.awaits_keys && self.is_paused
    }

    pub(super) fn carry_on_in(&mut self, world: World) -> Result<(), PlayError> {
        self.roles = None;
        self.run.carry_on_in(world)
    }

    /// Where ticks cost more than the frame `has_time` for, the game slows down and the window does not.
    pub(super) fn advance(&mut self, seconds: f64, Controls { input, rewind }: Controls, has_time: impl Fn() -> bool) {
        if input != Input::default() {
            self.script = None;
            self.is_paused &= !self.awaits_keys;
        }
        self.awaits_keys &= self.is_paused;
        self.held = if self.is_paused { input } else { self.held.with(input) };
        let pace = match (rewind, self.is_paused, self.is_slow) {
            (true, ..) => REWIND_PACE,
            (_, true, _) => 0.0,
            (.., true) => SLOW_PACE,
            _ => 1.0,
        };
        self.owed_ticks = (self.owed_ticks + seconds * pace * f64::from(TICKS_PER_SECOND)).min(MOST_TICKS_A_FRAME);
        let ticks = (self.owed_ticks + EARLY).floor();
        self.owed_ticks -= ticks;
        for _ in (0..ticks as u32).take_while(|&tick| tick == 0 || has_time()) {
            if rewind {
                self.run.rewind();
            } else if !self.is_paused {
                self.tick();
            }
        }
        if ticks > 0.0 && !self.is_paused {
            self.held = Input::default();
        }
    }

    fn tick(&mut self) {
        let tick = self.run.state().tick;
        self.run.tick(self.script.as_ref().and_then(|script| script.at(tick)).unwrap_or(self.held));
        self.awaits_keys = self.script.take_if(|script| script.at(tick + 1).is_none()).is_some();
        self.is_paused |= self.awaits_keys;
    }

    /// Pauses, and plays one tick with the keys that are held.
    pub fn step(&mut self) {
        self.is_paused = true;
        self.tick();
    }

    pub fn rewind(&mut self, ticks: u32) {
        self.is_paused = true;
        (0..ticks).for_each(|_| _ = self.run.rewind());
    }

    pub fn roles(&mut self) -> &[RoleEntry] {
        let (run, level) = (&self.run, self.run.state().level);
        self.roles.take_if(|(known, _)| *known != level);
        let table = || Roles::new(run.world().document(), run.stage().setup.viewpoint()).table(&run.stage().level);
        &self.roles.get_or_insert_with(|| (level, table())).1
    }
}

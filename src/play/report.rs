//! One tick, as `tilewright play` prints it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::{Gait, Objective, Outcome, State, World};
use crate::model::Profile;

/// Positions count from the level's origin.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report<'a> {
    pub tick: u32,
    pub level: &'a str,
    pub outcome: Outcome,
    pub player: PlayerReport,
    pub score: i64,
    pub deaths: u32,
    pub levels_finished: u32,
    /// The last hundred that have been shown.
    pub messages: Vec<&'a str>,
    pub lives: u8,
    pub profile: Profile,
    pub objectives: &'a [Objective],
    pub counters: &'a BTreeMap<String, i64>,
    pub keys: &'a BTreeMap<String, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PlayerReport {
    #[serde(serialize_with = "plain_number")]
    pub x: f64,
    #[serde(serialize_with = "plain_number")]
    pub y: f64,
    #[serde(serialize_with = "plain_number")]
    pub width: f64,
    #[serde(serialize_with = "plain_number")]
    pub height: f64,
    pub state: Gait,
}

/// `603`, not `603.0`.
fn plain_number<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 { serializer.serialize_i64(*number as i64) } else { serializer.serialize_f64(*number) }
}

impl<'a> Report<'a> {
    pub fn new(world: &'a World, state: &'a State) -> Self {
        let (stage, progress) = (world.stage(state.level), &state.progress);
        let (at, size) = ((state.player.at - stage.level.origin().into()).pixels(), stage.rules.size.pixels());
        Self {
            tick: state.tick,
            level: &stage.level.name,
            outcome: state.outcome,
            player: PlayerReport { x: at.x, y: at.y, width: size.x, height: size.y, state: state.pose.gait },
            score: progress.score,
            deaths: progress.deaths,
            levels_finished: progress.levels_finished,
            messages: state.journal.messages.iter().map(|message| message.text.as_str()).collect(),
            lives: progress.lives,
            profile: stage.rules.profile,
            objectives: &state.journal.objectives,
            counters: &progress.counters,
            keys: &progress.keys,
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, level, score, deaths, levels_finished, player: PlayerReport { x, y, state, .. }, .. } = self;
        let outcome = match self.outcome {
            Outcome::Playing => "playing",
            Outcome::Won => "won",
            Outcome::GameOver => "game over",
        };
        write!(out, "tick {tick}, {outcome}: {} at {x}, {y} in {level:?}; ", state.name())?;
        write!(out, "score {score}, deaths {deaths}, levels finished {levels_finished}")?;
        self.messages.last().map_or(Ok(()), |message| write!(out, "; last message {message:?}"))
    }
}

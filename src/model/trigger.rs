//! What an object's area sets off in play, as plain data.

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value as Json;

use super::{Id, is_default};

/// When something happens, and if a test holds, a list of things is done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Trigger {
    /// What sets it off.
    pub event: Event,
    /// `None` always holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Option<Condition>,
    /// It fires only the first time that its condition holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    /// Run in order.
    #[serde(default, deserialize_with = "actions")]
    pub actions: Vec<Action>,
}

/// Serde drops the unknown fields of a tagged enum without a word, so they are passed over here, where a reader sees it.
fn actions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Action>, D::Error> {
    #[derive(Default, Serialize, Deserialize)]
    #[serde(default)]
    struct Known {
        r#do: Json,
        text: Json,
        counter: Json,
        amount: Json,
        value: Json,
        target: Json,
        seconds: Json,
        level: Json,
    }
    let known = serde_json::to_value(Vec::<Known>::deserialize(deserializer)?);
    known.and_then(serde_json::from_value).map_err(de::Error::custom)
}

/// What a trigger waits for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// The player's box comes to overlap the area.
    #[default]
    Enter,
    /// The player's box no longer overlaps the area.
    Leave,
    /// The player presses Use inside the area.
    Use,
    /// The player arrives in the level, by any way.
    LevelStart,
    /// The level's last pickup, key or enemy of this type is gone.
    AllCollected(String),
}

/// A test of a named counter. Counters start at zero; the one named `score` is the score.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Condition {
    /// Its name, in the same letter case.
    pub counter: String,
    /// How the counter is compared.
    pub is: Comparison,
    /// What the counter is compared with.
    pub value: i64,
}

/// How a counter must stand to a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    /// Greater or equal.
    #[default]
    AtLeast,
    /// Less or equal.
    AtMost,
    /// Equal.
    Exactly,
    /// Anything else.
    Not,
}

impl Condition {
    pub(crate) fn holds_for(&self, count: i64) -> bool {
        match self.is {
            Comparison::AtLeast => count >= self.value,
            Comparison::AtMost => count <= self.value,
            Comparison::Exactly => count == self.value,
            Comparison::Not => count != self.value,
        }
    }
}

/// One thing that a trigger does. With no target, an action that takes one does nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    /// Tells the player something.
    Message {
        /// The longer it is, the longer it shows.
        text: String,
    },
    /// Adds a task to the player's list, unless it is there.
    SetObjective {
        /// Also what it is known by.
        text: String,
    },
    /// Ticks a task off, and adds it if it was never set.
    CompleteObjective {
        /// The same as it was set with.
        text: String,
    },
    /// Counts up or down.
    AddToCounter {
        /// Any name. `score` is the score.
        counter: String,
        /// May be negative.
        amount: i64,
    },
    /// Replaces a count.
    SetCounter {
        /// Any name. `score` is the score.
        counter: String,
        /// May be negative.
        value: i64,
    },
    /// Leaves something faintly in sight, and out of the way.
    Open {
        /// An object or a layer, in any level.
        target: Option<Id>,
    },
    /// Puts something back in the way.
    Close {
        /// An object or a layer, in any level.
        target: Option<Id>,
    },
    /// Brings something in. If the document hides it, it is absent until then.
    Show {
        /// An object or a layer, in any level.
        target: Option<Id>,
    },
    /// Takes something out of sight and out of the way.
    Hide {
        /// An object or a layer, in any level.
        target: Option<Id>,
    },
    /// Puts the player elsewhere.
    Teleport {
        /// An object in any level.
        target: Option<Id>,
    },
    /// Looks away from the player for a while.
    MoveCamera {
        /// An object in the same level.
        target: Option<Id>,
        /// Until the camera comes back.
        seconds: f64,
    },
    /// Finishes this level, and puts the player at the start of another.
    GoToLevel {
        /// Going to the same one finishes nothing.
        level: Option<Id>,
    },
    /// Costs a life.
    Hurt,
    /// Ends the game.
    Win,
}

macro_rules! target_of {
    ($action:expr) => {
        match $action {
            Action::Open { target }
            | Action::Close { target }
            | Action::Show { target }
            | Action::Hide { target }
            | Action::Teleport { target }
            | Action::MoveCamera { target, .. }
            | Action::GoToLevel { level: target } => Some(target),
            _ => None,
        }
    };
}

impl Action {
    /// The object, layer or level that it names, for an action that takes one.
    pub(crate) fn target(&self) -> Option<&Option<Id>> {
        target_of!(self)
    }

    pub(crate) fn target_mut(&mut self) -> Option<&mut Option<Id>> {
        target_of!(self)
    }
}

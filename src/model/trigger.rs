//! What an object's area sets off in play, as plain data.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value as Json;

use super::{Id, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trigger {
    pub event: Event,
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Option<Condition>,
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    #[default]
    Enter,
    Leave,
    /// The player presses Use inside the area.
    Use,
    LevelStart,
    /// The level's last pickup, key or enemy of this type is gone.
    AllCollected(String),
}

/// A test of a named counter. Counters start at zero; the one named `score` is the score.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Condition {
    pub counter: String,
    pub is: Comparison,
    pub value: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    #[default]
    AtLeast,
    AtMost,
    Exactly,
    Not,
}

impl Condition {
    pub fn holds_for(&self, count: i64) -> bool {
        match self.is {
            Comparison::AtLeast => count >= self.value,
            Comparison::AtMost => count <= self.value,
            Comparison::Exactly => count == self.value,
            Comparison::Not => count != self.value,
        }
    }
}

/// A `target` is an object in any level; for opening, closing, showing and hiding, it may also be a layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    Message { text: String },
    SetObjective { text: String },
    CompleteObjective { text: String },
    AddToCounter { counter: String, amount: i64 },
    SetCounter { counter: String, value: i64 },
    Open { target: Option<Id> },
    Close { target: Option<Id> },
    Show { target: Option<Id> },
    Hide { target: Option<Id> },
    Teleport { target: Option<Id> },
    MoveCamera { target: Option<Id>, seconds: f64 },
    GoToLevel { level: Option<Id> },
    Hurt,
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
    pub fn target(&self) -> Option<&Option<Id>> {
        target_of!(self)
    }

    pub fn target_mut(&mut self) -> Option<&mut Option<Id>> {
        target_of!(self)
    }
}

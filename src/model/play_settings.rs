//! How a document's levels are played. Whatever is left unset is guessed when play starts.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Id, is_default};
use crate::geom::Size;

/// What the designer has said of how the game is played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct PlaySettings {
    /// `None` where it is guessed for each level.
    #[serde(skip_serializing_if = "is_default")]
    pub profile: Option<Profile>,
    /// What the designer changed of each profile.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub tuning: BTreeMap<Profile, BTreeMap<Knob, f64>>,
    /// What the user's own names mean, where the guess was wrong.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub roles: BTreeMap<Subject, BTreeMap<String, Role>>,
    /// For a level, the object that was chosen as its start.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub starts: BTreeMap<Id, Id>,
    /// A tileset with tiles of type `idle`, `walk` and `jump` that face right, or a sprite.
    #[serde(skip_serializing_if = "is_default")]
    pub player_art: Option<Id>,
    /// The name of the layer in which the player is drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub player_layer: Option<String>,
    /// How the view keeps up with the player.
    #[serde(skip_serializing_if = "is_default")]
    pub camera: CameraMode,
    /// How much of a level the player sees, in pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub view: Option<Size>,
    /// Whether the game ends, or goes round.
    #[serde(skip_serializing_if = "is_default")]
    pub after_last_level: Ending,
}

/// A kind of movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Profile {
    /// From the side, with full speed at once and one height of jump.
    Classic,
    /// From the side, with a run-up, and a jump that is higher the longer it is held.
    Momentum,
    /// From above, in eight directions, with no gravity.
    TopDown,
}

impl Profile {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Classic, Self::Momentum, Self::TopDown];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Momentum => "momentum",
            Self::TopDown => "top-down",
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Profile {
    type Err = String;
    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|profile| profile.name() == name);
        found.ok_or_else(|| format!("there is no profile {name:?}; choose classic, momentum or top-down"))
    }
}

/// One measure of a profile, in a designer's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Knob {
    /// Of the player's box, in tiles.
    Width,
    /// Of the player's box, in tiles.
    Height,
    /// In tiles a second.
    GroundSpeed,
    /// In tiles a second.
    AirSpeed,
    /// In tiles.
    JumpHeight,
    /// In seconds.
    TimeToApex,
}

impl Knob {
    #[doc(hidden)]
    pub const ALL: [Self; 6] =
        [Self::Width, Self::Height, Self::GroundSpeed, Self::AirSpeed, Self::JumpHeight, Self::TimeToApex];

    /// A value outside is played as the nearest one inside.
    #[doc(hidden)]
    pub const fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Width | Self::Height => 0.1..=8.0,
            Self::GroundSpeed | Self::AirSpeed => 0.5..=120.0,
            Self::JumpHeight => 0.25..=32.0,
            Self::TimeToApex => 0.1..=2.0,
        }
    }
}

/// What kind of thing a name in the table of roles belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// Its name speaks for whatever in it has no role of its own.
    Layer,
    /// One terrain of a set, or one depth of water.
    Terrain,
    /// A tile's type, or a property of it that is switched on.
    Tile,
    /// An object's type or, where it has none, its name.
    Object,
}

/// What something does in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Nothing.
    Scenery,
    /// Blocks from every side.
    Solid,
    /// Blocks only what comes from above.
    OneWay,
    /// Can be climbed, and its top stood on.
    Ladder,
    /// Is swum in from the side, and blocks from above.
    Water,
    /// Costs a life at a touch.
    Hazard,
    /// Blocks until it has been bumped as often as its value says.
    Breakable,
    /// Adds its value to the score, and is gone.
    Pickup,
    /// Is carried until it opens one door with the same lock.
    Key,
    /// Blocks until it is touched or, where it is locked, touched with its key.
    Door,
    /// Patrols, and costs a life unless it is landed on.
    Enemy,
    /// Goes back and forth, and carries the player.
    MovingPlatform,
    /// Becomes the place to come back to after a death.
    Checkpoint,
    /// Leads to its destination, or else to the next level.
    Exit,
}

impl Role {
    pub(crate) const ALL: [Self; 14] = [
        Self::Scenery,
        Self::Solid,
        Self::OneWay,
        Self::Ladder,
        Self::Water,
        Self::Hazard,
        Self::Breakable,
        Self::Pickup,
        Self::Key,
        Self::Door,
        Self::Enemy,
        Self::MovingPlatform,
        Self::Checkpoint,
        Self::Exit,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Scenery => "scenery",
            Self::Solid => "solid",
            Self::OneWay => "one-way",
            Self::Ladder => "ladder",
            Self::Water => "water",
            Self::Hazard => "hazard",
            Self::Breakable => "breakable",
            Self::Pickup => "pickup",
            Self::Key => "key",
            Self::Door => "door",
            Self::Enemy => "enemy",
            Self::MovingPlatform => "moving-platform",
            Self::Checkpoint => "checkpoint",
            Self::Exit => "exit",
        }
    }
}

/// How the view moves in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum CameraMode {
    /// Eases after the player.
    #[default]
    Follow,
    /// Flips screen by screen.
    Screens,
}

/// What the last level's exit leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// The game is over.
    #[default]
    Win,
    /// The game goes round again, and keeps its score.
    FirstLevel,
}

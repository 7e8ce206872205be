//! The `.gmt` text format: sections that each start with a `#` line, and fields between spaces.

mod export;
mod import;
mod words;

pub use export::export;
pub use import::read;

use crate::model::{Ending, PlaySettings};

/// The name of a tile's object that makes the tile a wall, and that object's type where the wall cannot be broken.
const WALL: [&str; 2] = ["Collision", "Unbreakable"];

/// How the game that the format comes from is played.
fn play_settings() -> PlaySettings {
    PlaySettings { after_last_level: Ending::FirstLevel, ..PlaySettings::default() }
}

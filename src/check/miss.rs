//! Why no route was found and what to try, in a level designer's words.

use crate::geom::{CellPos, PixelPos, PixelRect};
use crate::play::Inputs;

#[derive(Clone, Debug)]
pub struct Miss {
    pub cause: Cause,
    /// `None` where every exit is in another room.
    pub approach: Option<Approach>,
}

/// The nearest that the player came to an exit.
#[derive(Clone, Debug)]
pub struct Approach {
    pub player: PixelRect,
    pub exit: PixelRect,
    pub inputs: Inputs,
}

/// What most likely keeps the player from the exit. Cells count from the level's origin, and sizes are in tiles.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    OutOfTime,
    ExitElsewhere,
    ExitOutside,
    ExitInWall,
    /// What finishes the level is hidden, or is a trigger that never fires.
    ExitWaits,
    WalledOff {
        is_from_above: bool,
    },
    Locked {
        door: String,
        at: CellPos,
        lock: String,
        key: Key,
    },
    /// By something that a trigger would open or hide.
    Shut {
        at: CellPos,
    },
    Narrow {
        at: CellPos,
        player: PixelPos,
    },
    Hazard {
        at: CellPos,
    },
    Jump {
        from: CellPos,
        jump: PixelPos,
    },
    Unknown,
}

/// What is wrong with the key to a locked door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Absent,
    OutOfReach(CellPos),
    Spent,
}

fn cell(at: CellPos) -> String {
    format!("cell {}, {}", at.x, at.y)
}

impl Cause {
    /// What is in the way, as a sentence with no capital and no full stop.
    pub fn reason(&self) -> String {
        let obstacle = match self {
            Self::OutOfTime => return "the level is too large or too intricate to search to its end".into(),
            Self::ExitWaits => return "what finishes the level is hidden, or is a trigger that never fires".into(),
            Self::ExitElsewhere => "it is in another room, and no way leads there".into(),
            Self::ExitOutside => "it is outside the level".into(),
            Self::ExitInWall => "it is inside something solid".into(),
            Self::WalledOff { is_from_above: true } => "walls or water close it off".into(),
            Self::WalledOff { is_from_above: false } => "walls close it off".into(),
            Self::Locked { door, at, lock, key } => {
                let trouble = match key {
                    Key::Absent if lock.is_empty() => "this level has no key for it".into(),
                    Key::Absent => format!("no key in this level has the lock {lock:?}"),
                    Key::OutOfReach(at) => format!("its key, at {}, is out of reach", cell(*at)),
                    Key::Spent => "other doors use up its keys".into(),
                };
                let name = if door.is_empty() { String::new() } else { format!(" {door:?}") };
                format!("the door{name} at {} is locked, and {trouble}", cell(*at))
            }
            Self::Shut { at } => format!("the way is shut at {}, and the trigger that opens it never fires", cell(*at)),
            Self::Narrow { at, .. } => format!("the opening at {} is too small", cell(*at)),
            Self::Hazard { at } => format!("the way leads through a hazard at {}", cell(*at)),
            Self::Jump { from, .. } => format!("the jump from near {} is too high or too far", cell(*from)),
            Self::Unknown => "no wall seems to be in the way, but perhaps enemies or a tight squeeze are".into(),
        };
        format!("the player cannot get to the exit: {obstacle}")
    }

    /// The cells to look at, each with a word or two to mark it by.
    pub fn marks(&self) -> Vec<(CellPos, &'static str)> {
        match *self {
            Self::Locked { at, key: Key::OutOfReach(key), .. } => vec![(at, "Locked"), (key, "Out of reach")],
            Self::Locked { at, .. } => vec![(at, "Locked")],
            Self::Shut { at } => vec![(at, "Never opens")],
            Self::Narrow { at, .. } => vec![(at, "Too small")],
            Self::Hazard { at } => vec![(at, "Hazard")],
            Self::Jump { from, .. } => vec![(from, "Jump falls short")],
            _ => Vec::new(),
        }
    }

    /// In whole sentences.
    pub fn advice(&self) -> String {
        match self {
            Self::OutOfTime => {
                "It may well have a route. Play it yourself, split it into smaller levels, or give \
                                `tilewright check` a larger --budget."
            }
            Self::ExitElsewhere => "Open the edge between the rooms, or check the teleports, and then check that room.",
            Self::ExitOutside => "Move the exit in, or make the level larger.",
            Self::ExitInWall => "Move the exit into the open.",
            Self::ExitWaits => "Check its event and its condition, and that the player can collect all that it counts.",
            Self::WalledOff { .. } => "Open a way through, or move the exit.",
            Self::Locked { key: Key::Absent, .. } => "Place a key with the same lock, or unlock the door.",
            Self::Locked { key: Key::OutOfReach(_), .. } => "Move the key to where the player can get it first.",
            Self::Locked { key: Key::Spent, .. } => "A key opens one door, so add another key.",
            Self::Shut { .. } => "Check that the player can get to that trigger, and that its condition can hold.",
            Self::Narrow { player: PixelPos { x, y }, .. } => {
                return format!("Make it larger: the player is {x:.2} tiles wide and {y:.2} high.");
            }
            Self::Hazard { .. } => "Leave a safe way past it.",
            Self::Jump { jump: PixelPos { x, y }, .. } => {
                return format!(
                    "A jump goes about {y:.0} tiles up or {x:.0} across. Add a platform or a ladder, or press T \
                     while playing to tune the jump."
                );
            }
            Self::Unknown => "Play the level from where the search came closest, to see what stops the player.",
        }
        .into()
    }
}

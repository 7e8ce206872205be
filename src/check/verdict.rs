//! What a search came to.

use std::fmt;

use crate::geom::{CellSet, Grid, PixelRect};
use crate::model::Profile;
use crate::play::{Inputs, TICKS_PER_SECOND};

#[derive(Clone, Debug)]
pub struct Verdict {
    pub profile: Profile,
    pub is_profile_guessed: bool,
    pub finding: Finding,
    /// The search ran out of places, not out of time.
    pub is_complete: bool,
    /// What the search left out that this level has, and a route might need.
    pub not_modelled: Vec<&'static str>,
    pub reach: Reach,
}

#[derive(Clone, Debug)]
pub enum Finding {
    /// It has been played from the start, and finishes the level with no life lost.
    Route(Inputs),
    /// There is no approach where every exit is in another room.
    NoRoute(Option<Approach>),
    NoExit,
}

/// The nearest that the player came to an exit.
#[derive(Clone, Debug)]
pub struct Approach {
    pub player: PixelRect,
    pub exit: PixelRect,
    pub inputs: Inputs,
}

/// Where the player can get to.
#[derive(Clone, Debug)]
pub struct Reach {
    /// Upright, whatever the level's grid.
    pub grid: Grid,
    pub squares: CellSet,
}

impl Verdict {
    pub fn route(&self) -> Option<&Inputs> {
        if let Finding::Route(route) = &self.finding { Some(route) } else { None }
    }

    pub fn approach(&self) -> Option<&Approach> {
        if let Finding::NoRoute(approach) = &self.finding { approach.as_ref() } else { None }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let profile =
            format!("the {} profile{}", self.profile, if self.is_profile_guessed { " (a guess)" } else { "" });
        match &self.finding {
            Finding::Route(route) => {
                let seconds = route.ticks().count() as f64 / f64::from(TICKS_PER_SECOND);
                write!(out, "can be finished with {profile}, by a route of {seconds:.1} s")?;
            }
            Finding::NoExit => write!(out, "there is no exit, so only the reach of {profile} was searched")?,
            Finding::NoRoute(_) => {
                let (spent, left_out) =
                    (if self.is_complete { "places" } else { "time" }, self.not_modelled.join("; "));
                return write!(
                    out,
                    "no route found with {profile}: the search ran out of {spent}. It did not model {left_out}"
                );
            }
        }
        if self.is_complete {
            Ok(())
        } else {
            out.write_str("; the search ran out of time before it had been everywhere")
        }
    }
}

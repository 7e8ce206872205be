//! What a search came to.

use std::fmt;

use super::{Approach, Miss};
use crate::geom::{CellSet, Grid};
use crate::model::Profile;
use crate::play::{Inputs, TICKS_PER_SECOND};

#[derive(Clone, Debug)]
pub struct Verdict {
    pub profile: Profile,
    pub is_profile_guessed: bool,
    pub finding: Finding,
    /// The search ran out of places, not out of time.
    pub is_complete: bool,
    /// What the search left out that this level has. Each completes "a route that needs".
    pub not_modelled: Vec<&'static str>,
    pub reach: Reach,
}

#[derive(Clone, Debug)]
pub enum Finding {
    /// It has been played from the start, and finishes the level with no life lost.
    Route(Inputs),
    NoRoute(Miss),
    NoExit,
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

    pub fn miss(&self) -> Option<&Miss> {
        if let Finding::NoRoute(miss) = &self.finding { Some(miss) } else { None }
    }

    pub fn approach(&self) -> Option<&Approach> {
        self.miss()?.approach.as_ref()
    }

    /// Such as `the classic profile (a guess)`.
    pub fn profile_in_words(&self) -> String {
        format!("the {} profile{}", self.profile, if self.is_profile_guessed { " (a guess)" } else { "" })
    }

    /// How far to trust a miss, in whole sentences.
    pub fn caveat(&self) -> String {
        let spent = if self.is_complete { "places to try" } else { "time" };
        format!("The search ran out of {spent}. It can miss a route that needs {}.", self.not_modelled.join(", or "))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let profile = self.profile_in_words();
        match &self.finding {
            Finding::Route(route) => {
                let seconds = route.ticks().count() as f64 / f64::from(TICKS_PER_SECOND);
                write!(out, "can be finished with {profile}, by a route of {seconds:.1} s")?;
            }
            Finding::NoExit => write!(out, "there is no exit, so only the reach of {profile} was searched")?,
            Finding::NoRoute(Miss { cause, .. }) => {
                let (reason, advice, caveat) = (cause.reason(), cause.advice(), self.caveat());
                return write!(out, "no route found with {profile}; {reason}. {advice} {caveat}");
            }
        }
        if self.is_complete {
            Ok(())
        } else {
            out.write_str("; the search ran out of time before it had been everywhere")
        }
    }
}

//! The problems that show when a level is played.

use super::problem::describe;
use super::search::{Searched, search};
use super::{Budget, Finding, Kind, Place, Problem, Severity, Verdict};
use crate::model::Level;
use crate::obstacles::Origin;
use crate::physics::{Bounds, Vector, is_free, nearest_free};
use crate::play::{Actor, Around, Start, State, World, start_object};

/// A level with no start is not searched, nor even made ready to play.
pub(super) fn play_through(world: &World, level: &Level, budget: Budget) -> (Option<Verdict>, Vec<Problem>) {
    let start = start_object(world.document(), level).map(|(placed, object)| Place::of_object(placed, object));
    let Some((start, state)) =
        start.and_then(|it| Some((it, world.start(level.id, Start::Level { fallback: None }).ok()?)))
    else {
        let message = "there is no start, so no route was looked for; place an object of type start";
        return (None, vec![Problem::new(Kind::NoStart, Place::default(), message)]);
    };
    let Searched { verdict, out_of_reach, traps } = search(world, &state, budget);
    let mut problems = Vec::new();
    if is_start_in_wall(world, level, &state) {
        problems.push(Problem::new(Kind::StartInWall, start, "the start is inside a wall"));
    }
    match &verdict.finding {
        Finding::Route(_) => {}
        Finding::NoExit => {
            problems.push(Problem::new(
                Kind::NoExit,
                Place::default(),
                "there is no exit; place an object of type exit",
            ));
        }
        Finding::NoRoute(miss) => {
            let place = miss.approach.as_ref().map_or(start, |approach| Place::of_area(approach.player));
            let severity = if verdict.is_profile_guessed { Severity::Warning } else { Severity::Error };
            problems.push(Problem { severity, ..Problem::new(Kind::NoRoute, place, verdict.to_string()) });
        }
    }
    let profile = verdict.profile;
    problems.extend(out_of_reach.into_iter().map(|actor| {
        let message =
            format!("{} is out of reach with the {profile} profile", describe(world.document(), &actor.thing.object));
        Problem::new(Kind::Unreachable, place_of(actor), message)
    }));
    let message = format!("a player with the {profile} profile can get in here and never out");
    problems.extend(traps.into_iter().map(|area| Problem::new(Kind::Trap, Place::of_area(area), &message)));
    (Some(verdict), problems)
}

fn place_of(Actor { thing, .. }: &Actor) -> Place {
    let object = if let Origin::Object(id) = thing.origin { Some(id) } else { None };
    Place { area: Some(thing.bounds.pixels()), layer: Some(thing.owner.layer), object }
}

/// Play nudges the player out of whatever its box overlaps, so a start on the line of a floor or beside a wall is fine.
fn is_start_in_wall(world: &World, level: &Level, state: &State) -> bool {
    let state = State { level: world.document().levels.index_of(level.id).unwrap_or(state.level), ..state.clone() };
    let (stage, around) = (world.stage(state.level), Around::new(world, &state));
    let Some(start) = stage.start else { return false };
    let (middle, body) = (Vector::from(start.centre()), stage.body_on(start).kept_inside(stage.extent));
    let corners = [[0, 0], [-1, 0], [0, -1], [-1, -1]].map(|[x, y]| Bounds::dot(middle + Vector::new(x, y)));
    let is_buried = corners.iter().all(|&dot| stage.extent.encloses(dot) && !is_free(&around, dot));
    let is_nudge = |to: Bounds| (to.min - body.min).length() <= stage.rules.size.length().max(stage.rules.cell.x);
    is_buried || nearest_free(&around, body, is_nudge).is_none()
}

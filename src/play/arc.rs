//! The jump that is drawn from the cursor while editing.

use super::{Around, Footing, Input, Start, World, step};
use crate::geom::{Axis, PixelPos};
use crate::model::{Id, Profile};
use crate::physics::{Bounds, Vector, is_free, sweep};

const MOST_TICKS: usize = 300;

/// Where the feet go in the longest jump from the ground near `from`, or in mid-air from `from` itself.
/// It is the real game that is played, so walls, ceilings and water all shape it.
/// Empty deep inside a wall, and where the profile has no jump.
pub fn jump_arc(world: &World, level: Id, from: PixelPos, leftwards: bool) -> Vec<PixelPos> {
    let Some(stage) = world.document().levels.index_of(level).map(|index| world.stage(index)) else {
        return Vec::new();
    };
    let (rules, near) = (stage.rules, 2 * stage.rules.cell.y);
    let is_open = |above| is_free(&stage.solids, Bounds::dot(Vector::from(from) - Vector::new(0, above)));
    let can_jump = rules.profile != Profile::TopDown && (is_open(0) || is_open(rules.cell.y));
    let Some(Ok(mut state)) = can_jump.then(|| world.start(level, Start::At(from))) else { return Vec::new() };

    let (around, body) = (Around::new(world, &state), world.body(&state));
    let drop = sweep(&around, body, Axis::Y, near);
    state.player.at.y += if drop < near { drop } else { sweep(&around, body, Axis::Y, -rules.size.y / 2) };
    let input = Input { left: leftwards, right: !leftwards, jump: true, ..Input::default() };
    (state.player.footing, state.player.velocity.x) = (Footing::Ground, input.across() * rules.ground_speed.x);

    let (first, mut arc) = (state.clone(), vec![world.body(&state).feet()]);
    while arc.len() < MOST_TICKS && (arc.len() == 1 || state.player.footing == Footing::Air) {
        step(world, &mut state, input);
        let feet = world.body(&state).feet();
        let is_teleported =
            arc.last().is_some_and(|&last| (feet - last).length() > rules.fall_speed + 2 * rules.air_speed);
        if state.level != first.level || state.progress.deaths != first.progress.deaths || is_teleported {
            break;
        }
        arc.push(feet);
    }
    arc.into_iter().map(Vector::pixels).collect()
}

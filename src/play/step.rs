use super::movement::move_player;
use super::triggers::Turn;
use super::{Around, Input, Outcome, State, World};
use crate::model::Profile;
use crate::physics::{Bounds, Material};

/// Plays one tick, a sixtieth of a second. Once the game is won or over, only the tick goes on.
pub fn step(world: &World, state: &mut State, input: Input) {
    state.tick = state.tick.wrapping_add(1);
    if state.outcome != Outcome::Playing {
        return;
    }
    let (stage, before) = (world.stage(state.level), world.body(state));
    let (around, player) = (Around::of(world, stage, &state.progress, state.tick), &mut state.player);
    let moved = move_player(&around, player, input);
    let body = Bounds::at(player.at, stage.rules.size);
    let is_harmed = around.is_in(Material::Hazard, body);
    let uses = input.use_ && !player.use_held;
    (player.use_held, player.shield) = (input.use_ && stage.has_use, player.shield.saturating_sub(1));
    state.pose.gait = moved.gait;
    if input.across() != 0 {
        state.pose.faces_left = input.left;
    }

    let is_leaving = !stage.extent.overlaps(Bounds::dot(body.centre()));
    if stage.touchable.is_empty() && !is_harmed && !is_leaving {
        return;
    }
    let mut turn = Turn::new(world, state);
    turn.touch(before, moved.bump, uses, is_harmed);
    if is_leaving && turn.is_undisturbed() && !turn.cross_edge() {
        let has_fallen = body.min.y >= stage.extent.max.y && stage.rules.profile != Profile::TopDown;
        if has_fallen {
            turn.die();
        }
    }
    turn.finish();
}

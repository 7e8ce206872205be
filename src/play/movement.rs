//! How each profile moves the player in one tick.

use super::{Around, Footing, Gait, Input, Player};
use crate::geom::Axis;
use crate::model::Profile;
use crate::physics::{Bounds, Material, Unit, Vector, slide, sweep, walk};

/// Under `momentum`: ticks of grace after a ledge and before a landing.
const GRACE: u8 = 6;
/// Under `momentum`: ticks from standing to full speed, or back, on the ground and in the air.
const RUN_UP: Unit = 10;
const AIR_RUN_UP: Unit = 16;
/// Under `momentum`: gravity is this many times stronger on a jump that has been let go.
const JUMP_CUT: Unit = 3;
/// 1/√2, in parts of 2¹⁶.
const DIAGONAL: Unit = 46_341;

/// What a tick's movement came to.
pub(super) struct Moved {
    pub gait: Gait,
    /// The way, by -1, 0 or 1 on each axis, in which the player ran into something. A landing does not count.
    pub bump: Vector,
}

#[inline]
pub(super) fn move_player(around: &Around, player: &mut Player, input: Input) -> Moved {
    if around.stage.rules.profile == Profile::TopDown {
        roam(around, player, input)
    } else {
        platform(around, player, input)
    }
}

#[inline]
fn body(around: &Around, player: &Player) -> Bounds {
    Bounds::at(player.at, around.stage.rules.size)
}

/// Where the player has just been put down: whether there is ground under it.
pub(super) fn footing_at(around: &Around, body: Bounds) -> Footing {
    let ground = Around { ladders_carry: !around.is_in(Material::Ladder, body), ..*around };
    let stands = around.stage.rules.profile == Profile::TopDown || sweep(&ground, body, Axis::Y, 1) == 0;
    if stands { Footing::Ground } else { Footing::Air }
}

fn roam(around: &Around, player: &mut Player, input: Input) -> Moved {
    let (speed, way) = (around.stage.rules.ground_speed, Vector::new(input.across(), input.downwards()));
    let is_diagonal = way.x != 0 && way.y != 0;
    let pace = |speed: Unit| if is_diagonal { (speed * DIAGONAL + (1 << 15)) >> 16 } else { speed };
    let mut bumped = |axis: Axis, aside: Unit| {
        let distance = way.on(axis) * pace(speed.on(axis));
        let moved = slide(around, body(around, player), axis, distance, if is_diagonal { 0 } else { aside });
        player.at = player.at + moved;
        if moved.on(axis) == distance { 0 } else { way.on(axis) }
    };
    let bump = Vector::new(bumped(Axis::X, speed.y), bumped(Axis::Y, speed.x));
    (player.footing, player.velocity) = (Footing::Ground, Vector::ZERO);
    Moved { gait: if way == Vector::ZERO { Gait::Idle } else { Gait::Walk }, bump }
}

#[inline]
fn platform(around: &Around, player: &mut Player, input: Input) -> Moved {
    let rules = &around.stage.rules;
    ride(around, player);
    let is_swimming = around.is_in(Material::Water, Bounds::dot(body(around, player).centre()));
    let is_wading = !is_swimming && around.is_in(Material::Water, body(around, player));
    let can_push_off = player.footing != Footing::Air || is_wading;
    let wants_jump = wants_jump(rules.profile, player, input) && !is_swimming;
    let drops = wants_jump && input.down && player.footing == Footing::Ground && {
        sweep(&Around { platforms_carry: false, ..*around }, body(around, player), Axis::Y, 1) == 1
    };
    if drops || wants_jump && (can_push_off || player.grace > 0) {
        player.velocity.y = if drops { 0 } else { -rules.jump_speed };
        (player.footing, player.grace, player.early_jump) = (Footing::Air, 0, 0);
    }

    let across = speed_across(around, player, input, is_swimming);
    let step = if player.footing == Footing::Ground { rules.step } else { 0 };
    let walked = walk(around, body(around, player), across, step);
    player.at = player.at + walked;
    let is_stopped = walked.x != across;
    player.velocity.x = if rules.profile == Profile::Momentum && (!is_stopped || walked.y < 0) { across } else { 0 };

    let is_at_ladder = around.is_in(Material::Ladder, body(around, player));
    let rising = if climbs(around, player, input, is_at_ladder) {
        climb(around, player, input);
        0
    } else {
        let around = Around { ladders_carry: !is_at_ladder, platforms_carry: !drops, ..*around };
        fall(&around, player, input, is_swimming)
    };
    if rules.profile == Profile::Momentum {
        player.grace = if player.footing == Footing::Air { player.grace.saturating_sub(1) } else { GRACE };
    }
    let gait = match player.footing {
        Footing::Air => Gait::Jump,
        Footing::Ladder if input.downwards() != 0 => Gait::Walk,
        _ if across != 0 => Gait::Walk,
        _ => Gait::Idle,
    };
    Moved { gait, bump: Vector::new(if is_stopped { across.signum() } else { 0 }, rising) }
}

/// A platform carries whoever stands on it, and lifts whoever's feet it rises past.
#[inline]
fn ride(around: &Around, player: &mut Player) {
    let (body, mut carried) = (body(around, player), None);
    around.platforms(body.grown(Vector::new(0, 1)), |platform| {
        let (was, now) = (platform.bounds(around.tick.wrapping_sub(1)), platform.bounds(around.tick));
        let is_over = |top: Bounds| body.min.x < top.max.x && top.min.x < body.max.x;
        if body.max.y == was.min.y && is_over(was) && player.footing == Footing::Ground {
            carried = Some(now.min - was.min);
        } else if body.max.y <= was.min.y && body.max.y > now.min.y && is_over(now) {
            carried = carried.or(Some(Vector::new(0, now.min.y - body.max.y)));
        }
    });
    let Some(carried) = carried else { return };
    for axis in [Axis::Y, Axis::X] {
        let moved = sweep(around, Bounds::at(player.at, body.size()), axis, carried.on(axis));
        player.at = player.at + Vector::along(axis, moved);
    }
}

#[inline]
fn wants_jump(profile: Profile, player: &mut Player, input: Input) -> bool {
    if profile != Profile::Momentum {
        return input.jump;
    }
    player.early_jump = if input.jump && !player.jump_held { GRACE } else { player.early_jump.saturating_sub(1) };
    player.jump_held = input.jump;
    player.early_jump > 0
}

#[inline]
fn speed_across(around: &Around, player: &Player, input: Input, is_swimming: bool) -> Unit {
    let rules = &around.stage.rules;
    let (top_speed, run_up) = match player.footing {
        _ if is_swimming => (rules.ground_speed.x * 3 / 4, AIR_RUN_UP),
        Footing::Air => (rules.air_speed, AIR_RUN_UP),
        Footing::Ground => (rules.ground_speed.x, RUN_UP),
        Footing::Ladder => (rules.ground_speed.x / 2, 1),
    };
    let wanted = input.across() * top_speed;
    if rules.profile != Profile::Momentum {
        return wanted;
    }
    let change = (top_speed / run_up).max(1);
    player.velocity.x + (wanted - player.velocity.x).clamp(-change, change)
}

/// Takes hold of a ladder, keeps hold or lets go.
#[inline]
fn climbs(around: &Around, player: &mut Player, input: Input, is_at_ladder: bool) -> bool {
    let is_jumping_off = input.jump && player.velocity.y < 0;
    let steps_down = || input.down && around.is_in(Material::Ladder, body(around, player).moved(Vector::new(0, 1)));
    let holds = player.footing == Footing::Ladder || input.up && !is_jumping_off;
    is_at_ladder && holds || !is_jumping_off && steps_down()
}

fn climb(around: &Around, player: &mut Player, input: Input) {
    let distance = input.downwards() * around.stage.rules.ground_speed.y;
    let (open, from) = (Around { platforms_carry: false, ..*around }, body(around, player));
    // A shaft is hardly wider than the player, who is steered into it.
    let leading_end = Vector::new(from.centre().x, if distance > 0 { from.max.y - 1 } else { from.min.y });
    let leads_on = |moved: &Vector| moved.x != 0 && around.is_in(Material::Ladder, Bounds::dot(leading_end + *moved));
    let steered = (1..16).map(|part| slide(&open, from, Axis::Y, distance, from.size().x * part / 16));
    let straight = Vector::new(0, sweep(&open, from, Axis::Y, distance));
    let moved = steered.take_while(|_| straight.y != distance).find(leads_on).unwrap_or(straight);
    (player.at, player.velocity.y) = (player.at + moved, 0);
    player.footing = if distance > 0 && moved.y < distance { Footing::Ground } else { Footing::Ladder };
    if distance < 0 && !around.is_in(Material::Ladder, body(around, player)) {
        // It has climbed past the top, and stands on it.
        player.at.y += sweep(&Around { ladders_carry: true, ..*around }, body(around, player), Axis::Y, -distance);
        player.footing = Footing::Ground;
    }
}

/// Adds gravity, then moves. Returns -1 if the player hit its head, else 0.
#[inline]
fn fall(around: &Around, player: &mut Player, input: Input, is_swimming: bool) -> Unit {
    let (rules, speed) = (&around.stage.rules, player.velocity.y);
    let is_cut = rules.profile == Profile::Momentum && speed < 0 && !input.jump;
    let speed = if is_swimming {
        let wanted = if input.jump || input.up {
            -1
        } else if input.down {
            2
        } else {
            1
        } * rules.ground_speed.y;
        speed + (wanted - speed).clamp(-2 * rules.gravity, rules.gravity)
    } else {
        (speed + rules.gravity * if is_cut { JUMP_CUT } else { 1 }).min(rules.fall_speed)
    };
    // Whoever stood a moment ago keeps to ground that slopes away.
    let reach = if player.footing == Footing::Ground && speed > 0 { speed.max(rules.step + 1) } else { speed };
    let moved = sweep(around, body(around, player), Axis::Y, reach);
    let is_stopped = moved != reach;
    player.at.y += if is_stopped { moved } else { speed };
    player.velocity.y = if is_stopped { 0 } else { speed };
    player.footing = if is_stopped && speed > 0 { Footing::Ground } else { Footing::Air };
    if is_stopped && speed < 0 { -1 } else { 0 }
}

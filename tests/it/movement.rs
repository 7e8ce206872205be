use tilewright::geom::{PixelPos, PixelRect};
use tilewright::model::{Knob, Profile, Value};
use tilewright::play::{Gait, Start, World, jump_arc};

use crate::support::playground::{Playground, TILE, press, under_sky};

const FLAT: &str = "..S................. ####################";
const FLOOR: f64 = 10.0 * TILE;

fn rise(boxes: &[PixelRect]) -> f64 {
    FLOOR - boxes.iter().map(|it| it.max.y).fold(f64::INFINITY, f64::min)
}

#[test]
fn classic_has_the_stated_box_speeds_and_jump() {
    let mut run = Playground::classic(&under_sky(FLAT)).play("");
    assert_eq!(run.player_box(), PixelRect::new(83.0, FLOOR - 75.0, 34.0, 75.0));
    assert_eq!(press(&mut run, "right*10")[9].min.x, 123.0);
    assert_eq!(run.state().pose.gait, Gait::Walk);
    let jump = press(&mut run, "right+jump right*39");
    assert_eq!((jump[0].min.x, rise(&jump)), (129.0, 209.0));
    assert_eq!(jump.iter().position(|it| it.max.y == FLOOR), Some(38));
    press(&mut run, "wait");
    assert_eq!(run.state().pose.gait, Gait::Idle);
}

#[test]
fn classic_caps_its_fall_and_scales_with_the_tile() {
    let mut ground = Playground::classic(&format!("S.. {} ###", "... ".repeat(60)));
    let fall = press(&mut ground.play(""), "wait*60");
    assert!((fall[59].min.y - fall[58].min.y - 39.0).abs() < 1e-9);
    ground.level().grid.cell = [16, 16].into();
    assert!((ground.play("").player_box().size() - PixelPos::new(13.6, 30.0)).length() < 1e-9);
}

#[test]
fn a_tuned_jump_is_as_high_and_as_long_as_was_asked() {
    let mut ground = Playground::classic(&under_sky(FLAT));
    ground.tune(Knob::JumpHeight, 3.0);
    ground.tune(Knob::TimeToApex, 0.5);
    let jump = press(&mut ground.play(""), "jump wait*70");
    assert!((rise(&jump) - 3.0 * TILE).abs() < 0.2);
    assert_eq!(FLOOR - jump[29].max.y, rise(&jump));
}

#[test]
fn momentum_gathers_speed_slides_to_a_stop_and_jumps_higher_when_held() {
    let ground = Playground::new(Profile::Momentum, &under_sky(FLAT));
    let steps: Vec<_> =
        press(&mut ground.play(""), "right*20 wait*20").windows(2).map(|it| it[1].min.x - it[0].min.x).collect();
    assert!(steps[0] < steps[5] && (steps[15] - 6.0).abs() < 1e-9 && steps[21] > 0.0 && steps[38] == 0.0);
    let rises = [1, 8, 30, 200].map(|held| rise(&press(&mut ground.play(""), &format!("jump*{held} wait*60"))));
    assert!(rises[0] < rises[1] && rises[1] < rises[2] && rises[2] == rises[3]);
}

#[test]
fn momentum_forgives_a_jump_just_after_a_ledge_and_just_before_a_landing() {
    let ledge =
        Playground::new(Profile::Momentum, &under_sky("S......... ##........ .......... .......... .........."));
    let off = press(&mut ledge.play(""), "right*40").iter().position(|it| it.max.y > FLOOR).unwrap();
    let late = |ticks| rise(&press(&mut ledge.play(""), &format!("right*{} jump*10", off + ticks)));
    assert!(late(4) > TILE && late(10) == 0.0);

    let flat = Playground::new(Profile::Momentum, &under_sky(FLAT));
    let lands = press(&mut flat.play(""), "jump wait*80").iter().position(|it| it.max.y == FLOOR).unwrap();
    let early = |ticks| flat.play(&format!("jump wait*{} jump*{}", lands - ticks, ticks + 5)).player_box().max.y;
    assert!(early(3) < FLOOR && early(10) == FLOOR);
}

#[test]
fn slopes_and_their_flipped_copies_are_walked_without_leaving_the_ground() {
    let mut run = Playground::classic(&under_sky(r"..../#\..... S../###\.... ############")).play("");
    let mut highest = f64::INFINITY;
    for _ in 0..100 {
        highest = highest.min(press(&mut run, "right")[0].max.y);
        assert_eq!(run.state().pose.gait, Gait::Walk);
    }
    assert_eq!((highest, run.player_box().min.x, run.player_box().max.y), (9.0 * TILE, 403.0, 11.0 * TILE));
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_from() {
    let mut run = Playground::classic(&under_sky("--- ... ... .S. ###")).play("jump wait*60");
    assert_eq!(run.player_box().max.y, 9.0 * TILE);
    assert_eq!(press(&mut run, "down+jump wait*40")[40].max.y, 13.0 * TILE);
}

#[test]
fn a_ladder_is_climbed_held_stood_on_and_climbed_down() {
    let mut run = Playground::classic(&under_sky("#H# .H. .H. .H. SH. ###")).play("right*10 up*10");
    let held = run.player_box();
    assert_eq!((held.max.y, press(&mut run, "wait*20")[19]), (13.0 * TILE, held));
    assert_eq!(press(&mut run, "up*60 wait*10")[69].max.y, 9.0 * TILE);
    assert_eq!(press(&mut run, "down*80")[79].max.y, 14.0 * TILE);
}

#[test]
fn a_climber_is_steered_into_a_shaft_but_not_off_the_ledge_at_its_foot() {
    let mut run = Playground::classic(&under_sky("S.. #H# #H# .H. .H. .#.")).play("right*7 down*90");
    assert_eq!((run.player_box().min.x, run.player_box().max.y), (40.0, 14.0 * TILE));
    assert_eq!(press(&mut run, "right*8 down*20")[27].max.y, 14.0 * TILE);
}

#[test]
fn water_slows_a_fall_and_can_be_swum_out_of() {
    let mut run = Playground::classic(&under_sky(".S.... #~~### #~~### #~~### #~~### #~~### ######")).play("");
    let sinking = press(&mut run, "wait*120");
    assert!(sinking[40].max.y - sinking[39].max.y < 4.01 && sinking[119].max.y == 15.0 * TILE);
    assert_eq!(press(&mut run, "jump*55 right+jump*20 right*60")[134].max.y, FLOOR);
}

#[test]
fn a_moving_platform_carries_its_rider_across_and_up() {
    let mut ground = Playground::classic(&under_sky(".S...... .P...... ........"));
    ground.set("P", "route", Value::List(vec![Value::Point(PixelPos::new(220.0, 300.0))]));
    let mut run = ground.play("");
    let ride = press(&mut run, "wait*400");
    assert_eq!((rise(&ride), run.state().progress.deaths), (120.0, 0));
    assert!(ride.iter().any(|it| it.centre().x == 220.0));
}

#[test]
fn top_down_walks_an_eighth_of_a_tile_and_slides_along_walls() {
    let mut run = Playground::top_down("##### #S..# #...# #####").play("");
    assert_eq!(run.player_box(), PixelRect::new(45.0, 50.0, 30.0, 30.0));
    assert_eq!(press(&mut run, "right*8")[7].min.x, 85.0);
    assert_eq!(press(&mut run, "right+up*30")[29].min, PixelPos::new(130.0, 40.0));
}

#[test]
fn top_down_walks_as_fast_diagonally_as_straight() {
    let walked = |inputs| {
        let mut run = Playground::top_down(&format!("S........ {}", "......... ".repeat(8))).play("");
        let start = run.player_box().min;
        let PixelPos { x, y } = press(&mut run, inputs)[39].min - start;
        x.hypot(y)
    };
    assert_eq!(walked("right*40"), 200.0);
    assert!((walked("right+down*40") - 200.0).abs() < 0.02);
}

#[test]
fn the_jump_arc_is_the_jump_and_stops_at_a_ceiling() {
    let arc = |floor: &str| {
        let world = World::new(&Playground::classic(&under_sky(floor)).0, None);
        let level = world.document().levels.first().unwrap().id;
        let feet = world.body(&world.start(level, Start::Level { fallback: None }).unwrap()).feet().pixels();
        let arc = jump_arc(&world, level, feet - PixelPos::new(0.0, 50.0), false);
        feet.y - arc.iter().map(|at| at.y).fold(f64::INFINITY, f64::min)
    };
    assert_eq!((arc(FLAT), arc("######## ........ ........ .S...... ########")), (209.0, 45.0));
}

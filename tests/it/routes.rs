//! What the route search gets through, and what it says when it does not.

use std::cell::Cell;
use std::sync::Arc;

use tilewright::check::{Budget, Kind, LevelReport, Options, Severity, check};
use tilewright::edit::templates::{SAMPLES, TEMPLATES};
use tilewright::geom::{CellPos, PixelPos, PixelRect};
use tilewright::model::{Action, Collision, Comparison, Condition, Event, Knob, Profile, Value};

use crate::support::playground::{Playground, area, level, under_sky};

fn report(playground: &Playground) -> LevelReport {
    check(&playground.0, &Options::default()).remove(0)
}

fn kinds(playground: &Playground) -> Vec<Kind> {
    report(playground).problems.iter().map(|problem| problem.kind).collect()
}

/// Whether a route is found. It must play to the end, and without one, the search must have been everywhere.
fn has_route(playground: &Playground) -> bool {
    let verdict = report(playground).verdict.unwrap();
    assert!(verdict.is_complete, "{verdict}");
    verdict
        .route()
        .inspect(|route| {
            let run = playground.play(&route.to_string());
            assert_eq!((run.state().progress.levels_finished, run.state().progress.deaths), (1, 0), "{route}");
        })
        .is_some()
}

fn in_every_profile(picture: &str, prepare: impl Fn(&mut Playground), expected: bool) {
    for profile in Profile::ALL {
        let mut playground = Playground::new(profile, picture);
        prepare(&mut playground);
        assert_eq!(has_route(&playground), expected, "{profile}: {picture}");
    }
}

fn from_the_side(picture: &str, prepare: impl Fn(&mut Playground), expected: bool) {
    for profile in [Profile::Classic, Profile::Momentum] {
        let mut playground = Playground::new(profile, picture);
        prepare(&mut playground);
        assert_eq!(has_route(&playground), expected, "{profile}: {picture}");
    }
}

/// Two cells high, with `floor` as the lower.
fn corridor(floor: &str) -> String {
    let above: String = floor.chars().map(|sign| if sign == '#' { '#' } else { '.' }).collect();
    format!("{0} {above} {floor} {0}", "#".repeat(floor.len()))
}

/// To the ceiling of a corridor.
fn raise_doors(playground: &mut Playground) {
    playground.layer("things").objects_mut().unwrap().objects.update(
        |_| true,
        |object| {
            if object.class == "door" {
                (object.at.y, object.size.y) = (40.0, 80.0);
            }
        },
    );
}

fn when(playground: &mut Playground, name: &str, counter: &str, is: Comparison, value: i64) {
    let condition = Some(Condition { counter: counter.into(), is, value });
    playground.change(name, |object| Arc::make_mut(object.trigger.as_mut().unwrap()).condition = condition.clone());
}

#[test]
fn every_sample_and_template_passes_with_no_problem_at_all() {
    for built_in in SAMPLES.iter().chain(TEMPLATES) {
        for (index, report) in check(&built_in.document().unwrap(), &Options::default()).iter().enumerate() {
            let problems: Vec<_> =
                report.problems.iter().filter(|it| index == 0 || it.severity != Severity::Note).collect();
            assert!(problems.is_empty(), "{}: {problems:#?}", built_in.name);
            assert!(
                report.verdict.as_ref().is_none_or(|it| it.is_complete && !it.is_profile_guessed),
                "{}",
                built_in.name
            );
        }
    }
}

#[test]
fn a_door_is_passed_only_with_its_key() {
    in_every_profile(&corridor("k...S...D...E"), raise_doors, true);
    in_every_profile(&corridor("....S...D.k.E"), raise_doors, false);
}

#[test]
fn the_only_key_is_kept_for_the_right_door() {
    in_every_profile(&corridor("..Dk.S.........D..E"), raise_doors, true);
    in_every_profile(&corridor("k.S....D...D..E"), raise_doors, false);
}

#[test]
fn breakable_walls_are_bumped_until_they_give_way() {
    in_every_profile("############ ....B...B... .S..B...B.E. ############", |_| {}, true);
}

#[test]
fn many_bricks_and_coins_do_not_multiply_the_search() {
    let (bricks, coins) = ("B.".repeat(20), "c.".repeat(18));
    let sky = ".".repeat(40);
    let picture = format!("{sky} {sky} {sky} {bricks} {sky} {sky} S.{coins}.E {}", "#".repeat(40));
    from_the_side(&picture, |_| {}, true);
}

#[test]
fn teleports_are_taken() {
    let teleport = |it: &mut Playground| it.on("1", Event::Enter, [Action::Teleport { target: it.id("2") }]);
    in_every_profile(&corridor("S..1#2..E"), teleport, true);
    in_every_profile(&corridor("S..1#2..E"), |_| {}, false);
    let mut playground = Playground::classic(&corridor("S..1#2..E"));
    teleport(&mut playground);
    assert_eq!(kinds(&playground), []);
}

#[test]
fn a_switch_is_used_as_often_as_a_door_needs() {
    let prepare = |it: &mut Playground| {
        raise_doors(it);
        it.on("1", Event::Use, [Action::AddToCounter { counter: "turns".into(), amount: 1 }]);
        it.on("2", Event::Enter, [Action::Open { target: it.id("D") }]);
        when(it, "2", "turns", Comparison::Exactly, 3);
    };
    in_every_profile(&corridor("1..S..2..D.E"), prepare, true);
}

#[test]
fn every_coin_is_fetched_where_the_last_one_wins() {
    let prepare = |it: &mut Playground| it.on("1", Event::AllCollected("pickup".into()), [Action::Win]);
    in_every_profile(&corridor("c.c.c.c.c.1S.c.c.c.c.c.c"), prepare, true);
    in_every_profile(&corridor("c#c.c.1S.c.c"), prepare, false);
}

#[test]
fn a_trap_that_shuts_the_way_is_stepped_round() {
    let mut playground = Playground::top_down("########## .......#.. k...S1.D.E .......#.. ##########");
    playground.add(area("bars", "wall", PixelRect::new(320.0, 40.0, 40.0, 120.0)));
    playground.change("bars", |bars| bars.visible = false);
    playground.on("1", Event::Enter, [Action::Show { target: playground.id("bars") }]);
    assert!(has_route(&playground));
}

#[test]
fn hazards_are_kept_clear_of() {
    from_the_side(&under_sky("S...^^^...E ###########"), |_| {}, true);
    in_every_profile("########### .....^..... S....^....E ###########", |_| {}, false);
}

#[test]
fn ladders_water_and_one_way_floors_are_used() {
    let shaft = |sign: char| {
        format!(
            "....... ......E {sign}{sign}##### {} {sign}{sign}.S... #######",
            format!("{sign}{sign}..... ").repeat(9)
        )
    };
    from_the_side(&shaft('.'), |_| {}, false);
    from_the_side(&shaft('H'), |_| {}, true);
    from_the_side(&shaft('~'), |_| {}, true);
    from_the_side("..... ..S.. ----- ..... ..... E.... #####", |_| {}, true);
}

#[test]
fn a_moving_platform_is_waited_for() {
    let gap = ".".repeat(23);
    let picture = under_sky(&format!("S..{gap}..E ###{}P#{}", &gap[1..], "##"));
    let ferry =
        |it: &mut Playground| it.set("P", "route", Value::List(vec![Value::Point(PixelPos::new(260.0, 420.0))]));
    from_the_side(&picture, ferry, true);
    from_the_side(&picture, |it| it.set("P", "speed", Value::Number(0.0)), false);
}

#[test]
fn a_guard_is_waited_out_in_a_niche() {
    let picture = |niche| format!("######{niche}########## S...............E #################");
    let guarded = |niche| {
        let mut playground = Playground::top_down(&picture(niche));
        playground.add(area("m", "enemy", PixelRect::new(480.0, 40.0, 40.0, 40.0)));
        playground.set("m", "route", Value::List(vec![Value::Point(PixelPos::new(140.0, 60.0))]));
        playground
    };
    assert!(has_route(&guarded('.')));
    let verdict = report(&guarded('#')).verdict.unwrap();
    assert!(verdict.route().is_none() && verdict.to_string().contains("several enemies"), "{verdict}");
}

#[test]
fn a_shaft_barely_wider_than_the_player_is_found() {
    let picture = under_sky(&format!("S.......... {} ........... ..........E ###########", "#####.##### ".repeat(8)));
    from_the_side(&picture, |it| it.tune(Knob::Width, 0.95), true);
}

#[test]
fn from_above_a_crooked_gap_off_the_grid_is_found() {
    let mut playground = Playground::top_down("S........ ......... ......... ......... ........E");
    playground.layer("things").collision = Collision::Solid;
    for [x, y, height] in [[130.0, 0.0, 53.0], [130.0, 85.0, 115.0], [181.0, 0.0, 137.0], [181.0, 169.0, 31.0]] {
        playground.add(area("", "", PixelRect::new(x, y, 19.0, height)));
    }
    assert!(has_route(&playground));
    playground.add(area("", "", PixelRect::new(181.0, 166.0, 19.0, 3.0)));
    assert!(!has_route(&playground));
}

#[test]
fn the_exit_may_be_in_the_next_room() {
    let mut playground = Playground::classic(&corridor("S...."));
    let mut next = level("next", &corridor("....E"));
    next.world_position = PixelPos::new(200.0, 0.0);
    playground.0.levels.push(next);
    assert!(has_route(&playground));
    assert_eq!(kinds(&playground), []);
}

#[test]
fn a_miss_names_the_profile_and_the_closest_approach() {
    let playground = Playground::classic(&corridor("S.....#.E"));
    let report = report(&playground);
    let (problem, verdict) = (&report.problems[0], report.verdict.as_ref().unwrap());
    assert!(problem.message.starts_with("no route found with the classic profile; the player cannot get to the exit"));
    assert!(problem.message.contains("The search ran out of places to try. It can miss a route that needs"));
    let approach = verdict.approach().unwrap();
    assert!((approach.player.max.x - 240.0).abs() < 8.0, "{approach:?}");
    assert_eq!(playground.play(&approach.inputs.to_string()).player_box(), approach.player);
    assert!(!report.passes());
}

#[track_caller]
fn assert_reason(playground: &Playground, ending: &str) {
    let reason = report(playground).verdict.unwrap().miss().unwrap().cause.reason();
    assert!(reason.ends_with(ending), "{reason}");
}

#[test]
fn a_miss_says_what_ground_is_in_the_way() {
    assert_reason(&Playground::classic(&corridor("S..#.E")), "walls close it off");
    assert_reason(&Playground::top_down("S.~.E"), "walls or water close it off");
    assert_reason(&Playground::top_down("S.^.E"), "through a hazard at cell 2, 0");
    assert_reason(&Playground::classic("...#... ...#... S.....E #######"), "the opening at cell 3, 2 is too small");
    let chasm = format!("S.{0}.E ##{0}##", ".".repeat(12));
    assert_reason(&Playground::classic(&under_sky(&chasm)), "is too high or too far");
    let cliff = format!("....E {} S..## #####", "...## ".repeat(6));
    assert_reason(&Playground::classic(&under_sky(&cliff)), "the jump from near cell 2, 16 is too high or too far");
    let mut buried = Playground::top_down("S...E");
    buried.set_cell(CellPos::new(4, 0), '#');
    assert_reason(&buried, "it is inside something solid");
    buried.change("E", |exit| exit.at.x = 900.0);
    assert_reason(&buried, "it is outside the level");
}

#[test]
fn a_miss_says_what_is_wrong_with_a_door_s_key() {
    let locked = |picture| {
        let mut playground = Playground::top_down(picture);
        playground.layer("things").objects_mut().unwrap().objects.update(
            |_| true,
            |object| {
                object.properties.insert("lock".into(), Value::Text("gold".into()));
                object.properties.insert("locked".into(), Value::Switch(true));
            },
        );
        playground
    };
    assert_reason(&locked("S.D.E"), r#""D" at cell 2, 0 is locked, and no key in this level has the lock "gold""#);
    assert_reason(&locked("S.DkE"), "its key, at cell 3, 0, is out of reach");
    assert_reason(&locked("SkD.D.E"), "at cell 4, 0 is locked, and other doors use up its keys");
    let mut switched = locked("1#S.D.E");
    switched.on("1", Event::Enter, [Action::Open { target: switched.id("D") }]);
    assert_reason(&switched, "shut at cell 4, 0, and the trigger that opens it never fires");
}

#[test]
fn a_miss_says_when_the_level_waits_for_a_trigger() {
    let mut playground = Playground::top_down("c#S.1");
    playground.on("1", Event::AllCollected("pickup".into()), [Action::Win]);
    assert_reason(&playground, "a trigger that never fires");
}

#[test]
fn from_above_a_gap_with_next_to_nothing_to_spare_is_found_wherever_it_is() {
    let mut random = fastrand::Rng::with_seed(3);
    for case in 0..60 {
        let mut playground = Playground::top_down("S...... ....... ....... ....... ....... ....... ......E");
        playground.layer("things").collision = Collision::Solid;
        let (wall, gap, width) = (100.0 + 40.0 * random.f64(), 40.0 + 160.0 * random.f64(), 30.01);
        for [from, length] in [[0.0, gap], [gap + width, 280.0]] {
            let [x, y, width, height] = [[wall, from, 19.0, length], [from, wall, length, 19.0]][case % 2];
            playground.add(area("", "", PixelRect::new(x, y, width, height)));
        }
        assert!(has_route(&playground), "case {case}");
    }
}

#[test]
fn a_miss_with_a_guessed_profile_is_only_a_warning() {
    let mut playground = Playground::classic(&corridor("S.....#.E"));
    Arc::make_mut(&mut playground.0.play).profile = None;
    assert_eq!(kinds(&playground), [Kind::NoRoute]);
    assert!(report(&playground).passes());
    assert!(!check(&playground.0, &Options { profile: Some(Profile::Classic), ..Options::default() })[0].passes());
}

#[test]
fn a_search_stops_at_its_budget_or_when_cancelled_and_then_calls_nothing_out_of_reach() {
    let playground = Playground::classic(&under_sky(&format!("S{}cE {}", ".".repeat(400), "#".repeat(403))));
    let looks = Cell::new(0);
    let is_cancelled = || looks.replace(looks.get() + 1) == 0;
    for budget in
        [Budget { ticks: 1000, ..Budget::default() }, Budget { is_cancelled: &is_cancelled, ..Budget::default() }]
    {
        let problems = check(&playground.0, &Options { budget, ..Options::default() }).remove(0).problems;
        assert!(problems.len() == 1 && problems[0].message.contains("ran out of time"), "{problems:?}");
    }
    assert_eq!(looks.get(), 1);
}

#[test]
fn with_no_exit_there_is_a_reach_and_with_no_start_no_search_and_neither_fails() {
    let no_exit = report(&Playground::classic(&corridor("S..#..")));
    let reach = &no_exit.verdict.as_ref().unwrap().reach;
    assert_eq!(Vec::from_iter(reach.squares.iter()).len(), 6);
    assert!(reach.squares.contains(CellPos::new(2, 1)) && no_exit.passes() && no_exit.problems[0].kind == Kind::NoExit);
    let no_start = report(&Playground::classic(&corridor("...E")));
    assert!(no_start.verdict.is_none() && no_start.passes() && no_start.problems[0].kind == Kind::NoStart);
}

#[test]
fn pickups_and_triggers_out_of_reach_are_named() {
    let mut playground = Playground::classic(&corridor("1f#S.c2.E"));
    ["1", "2"].into_iter().for_each(|name| playground.on(name, Event::Enter, [Action::Message { text: "Hi".into() }]));
    let report = report(&playground);
    let places: Vec<_> = report.problems.iter().map(|it| (it.kind, it.place.area.unwrap().min.x)).collect();
    assert_eq!(places, [(Kind::Unreachable, 40.0), (Kind::Unreachable, 0.0)]);
    assert!(report.passes());
}

#[test]
fn a_pit_is_a_trap_only_if_it_can_be_neither_climbed_nor_died_in() {
    let pit = |depth: usize, bottom| {
        under_sky(&format!("S........E {} ####{bottom}#### ##########", "####..#### ".repeat(depth - 1)))
    };
    for profile in [Profile::Classic, Profile::Momentum] {
        assert_eq!(kinds(&Playground::new(profile, &pit(5, ".."))), []);
        assert_eq!(kinds(&Playground::new(profile, &pit(6, ".^"))), []);
        let problems = report(&Playground::new(profile, &pit(6, ".."))).problems;
        let found: Vec<_> = problems.iter().map(|it| (it.kind, it.place.area.unwrap())).collect();
        assert_eq!(found, [(Kind::Trap, PixelRect::new(160.0, 600.0, 80.0, 40.0))]);
    }
}

#[test]
fn a_start_is_in_a_wall_when_buried_and_not_when_it_only_touches_the_floor() {
    let mut playground = Playground::classic(&under_sky("..S....E ########"));
    playground.change("S", |start| (start.at.y, start.size) = (400.0, PixelPos::ZERO));
    assert_eq!(kinds(&playground), []);
    playground.change("S", |start| start.at.y = 420.0);
    assert_eq!(kinds(&playground), [Kind::StartInWall]);
}

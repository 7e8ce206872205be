use std::sync::Arc;

use tilewright::geom::Size;
use tilewright::model::{Action, Comparison, Condition, Event, Id, Trigger};
use tilewright::play::Outcome;

use crate::support::playground::{Playground, TILE, level, press};

fn say(text: &str) -> Action {
    Action::Message { text: text.into() }
}

fn edit_trigger(ground: &mut Playground, name: &str, edit: impl Fn(&mut Trigger)) {
    ground.change(name, |object| edit(Arc::make_mut(object.trigger.as_mut().unwrap())));
}

#[test]
fn each_event_fires_at_its_moment() {
    let mut ground = Playground::top_down("S.1.2.3.c.c.45");
    ground.on("1", Event::Enter, [say("enter")]);
    ground.on("2", Event::Leave, [say("leave")]);
    ground.on("3", Event::Use, [say("use")]);
    ground.on("4", Event::LevelStart, [say("start")]);
    ground.on("5", Event::AllCollected("pickup".into()), [say("all")]);
    let mut run = ground.play("");
    for (inputs, count) in
        [("use", 1), ("right*32", 2), ("right*16", 3), ("use*9", 4), ("right*16", 4), ("right*16", 5)]
    {
        press(&mut run, inputs);
        assert_eq!(run.report().messages, ["start", "enter", "leave", "use", "all"][..count]);
    }
    press(&mut run, "wait*300");
    assert_eq!(run.state().fresh_messages().count(), 0);
}

#[test]
fn a_trigger_fires_always_or_once_and_only_while_its_condition_holds() {
    let mut ground = Playground::top_down("2.S.1");
    ground.on("1", Event::Enter, [Action::AddToCounter { counter: "visits".into(), amount: 1 }]);
    ground.on("2", Event::Enter, [Action::Win]);
    let condition = Condition { counter: "visits".into(), is: Comparison::AtLeast, value: 2 };
    edit_trigger(&mut ground, "2", |trigger| trigger.condition = Some(condition.clone()));
    let outcome = |ground: &Playground, laps| ground.play(&"right*40 left*40 ".repeat(laps)).state().outcome;
    assert_eq!([1, 2].map(|laps| outcome(&ground, laps)), [Outcome::Playing, Outcome::Won]);
    edit_trigger(&mut ground, "1", |trigger| trigger.once = true);
    assert_eq!(outcome(&ground, 3), Outcome::Playing);
}

#[test]
fn doors_and_layers_open_and_a_door_that_closes_puts_the_player_out() {
    let mut ground = Playground::top_down("S1.D.#.");
    let (door, walls) = (ground.id("D"), Some(ground.layer("ground").id));
    ground.on("1", Event::Enter, [Action::Open { target: door }]);
    assert_eq!(ground.play("right*80").player_box().max.x, 5.0 * TILE);
    ground.on("1", Event::Enter, [Action::Open { target: door }, Action::Hide { target: walls }]);
    let run = ground.play("right*80");
    assert_eq!((run.player_box().max.x, run.scene().layer(walls.unwrap()).unwrap().1.visible), (7.0 * TILE, false));

    ground.change("1", |object| object.size.x = 2.25 * TILE);
    ground.change("S", |object| object.at.x = TILE);
    ground.on("S", Event::LevelStart, [Action::Open { target: door }]);
    ground.on("1", Event::Leave, [Action::Close { target: door }]);
    assert_eq!(ground.play("right*17").player_box().min.x, 4.0 * TILE);
}

#[test]
fn what_a_trigger_will_show_is_not_there_until_it_does() {
    let mut ground = Playground::top_down("S.c.1");
    ground.change("c", |object| object.visible = false);
    ground.on("1", Event::Enter, [Action::Show { target: ground.id("c") }]);
    assert_eq!(["right*40", "right*40 left*40"].map(|inputs| ground.play(inputs).report().score), [0, 1]);
}

#[test]
fn actions_teleport_hurt_change_level_hold_the_camera_and_keep_objectives() {
    let mut ground = Playground::top_down("S1..................2....");
    ground.0.levels.push(level("second", ".S."));
    Arc::make_mut(&mut ground.0.play).view = Some(Size::square(40));
    let far = ground.id("2");
    let mut after = |actions: &[Action], inputs| {
        ground.on("1", Event::Enter, actions);
        ground.play(inputs)
    };
    assert_eq!(after(&[Action::Teleport { target: far }], "right*2").player_box().centre().x, 20.5 * TILE);
    assert_eq!(after(&[Action::Hurt], "right*2").report().lives, 2);
    assert_eq!(after(&[Action::GoToLevel { level: Some(Id::hashed("second")) }], "right*2").report().level, "second");
    let mut run = after(&[Action::MoveCamera { target: far, seconds: 2.0 }], "right*2 wait*110");
    assert!((run.camera().x - 20.5 * TILE).abs() < 1.0);
    press(&mut run, "wait*110");
    assert!(run.camera().x < TILE);
    let set = |text: &str| Action::SetObjective { text: text.into() };
    let run = after(&[set("a"), set("b"), Action::CompleteObjective { text: "a".into() }], "right*2");
    assert_eq!(run.report().objectives.iter().map(|it| it.done).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn triggers_that_fire_each_other_in_a_circle_are_stopped_and_named() {
    let mut ground = Playground::top_down("S1...2");
    ground.on("1", Event::Enter, [Action::Teleport { target: ground.id("2") }]);
    ground.on("2", Event::Enter, [Action::Teleport { target: ground.id("1") }]);
    let stopped = "Triggers that fire each other in a circle were stopped: \"1\", \"2\"";
    assert_eq!(ground.play("right*2 wait*5").report().messages, [stopped]);
    ground.on("1", Event::LevelStart, [Action::GoToLevel { level: Some(Id::hashed("first")) }]);
    assert!(ground.play("").report().messages[0].contains("circle"));
}

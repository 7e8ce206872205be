//! Play mode, through the real interface.

use egui::Key;
use tilewright::edit::templates::SAMPLES;
use tilewright::editor::play::Controls;
use tilewright::editor::{Editor, Tab};
use tilewright::format::native;
use tilewright::geom::PixelPos;
use tilewright::model::{Action, Event, Knob, Profile, Role, Subject};
use tilewright::play::{Outcome, Run, parse_inputs};

use crate::support::playground::{Playground, TILE, under_sky};
use crate::support::{Folder, Window};

fn run(window: &Window) -> &Run {
    &window.tab().play.as_ref().unwrap().run
}

fn runway() -> Playground {
    Playground::classic(&under_sky("#S.1....^........... ####################"))
}

#[test]
fn the_editor_and_the_command_line_give_the_same_trace() {
    let (folder, document) = (Folder::new(), SAMPLES[0].document().unwrap());
    let (file, inputs) = (folder.path("map.tw.json"), "wait*3 right*40 right+jump*70 left*9 right+jump*200");
    native::save(&document, &file).unwrap();
    let mut command = folder.command();
    let printed =
        command.arg("play").arg(file).args(["--trace", "--json", "--inputs", inputs]).output().unwrap().stdout;

    let mut editor = Editor::default();
    editor.add_tab(Tab::new(document));
    assert!(editor.run("play.start"));
    let tick = |input| {
        editor.advance_play(1.0 / 60.0, Controls { input, rewind: false });
        serde_json::to_string(&editor.tab().play.as_ref().unwrap().run.report()).unwrap() + "\n"
    };
    assert_eq!(
        parse_inputs(inputs).unwrap().ticks().map(tick).collect::<String>(),
        String::from_utf8(printed).unwrap()
    );
}

#[test]
fn time_is_paused_stepped_rewound_and_slowed() {
    let mut window = Window::with(runway().0);
    let tick = |window: &mut Window| run(window).state().tick;
    let paused = tick(window.keys("F5").frames(90).keys("P"));
    assert_eq!(tick(window.frames(10)), paused);
    assert_eq!(tick(window.keys("Period Period Comma")), paused + 1);
    assert_eq!(tick(window.click("Rewind a Second")), paused - 59);
    assert!(tick(window.hold_keys(&[Key::Backspace], 5)) < paused - 65);
    let slowed = tick(window.keys("M P"));
    assert_eq!(tick(window.frames(40)), slowed + 10);
}

#[test]
fn a_paused_run_goes_on_in_the_edited_level() {
    let mut window = Window::with(runway().0);
    let waits = run(window.keys("F5").hold_keys(&[Key::ArrowRight], 10)).player_box();
    window.keys("F6 B").drag_cells(&[[5, 8], [5, 9]]).click("Go On");
    assert_eq!(run(&window).player_box(), waits);
    assert_eq!(run(window.hold_keys(&[Key::D], 60)).player_box().max.x, 5.0 * TILE);
}

#[test]
fn play_shows_its_messages_and_its_end_and_leaves_a_trail_but_no_change() {
    let mut ground = runway();
    let actions =
        [Action::Message { text: "Mind the spikes".into() }, Action::SetObjective { text: "Get across".into() }];
    ground.on("1", Event::Enter, actions);
    let mut window = Window::with(ground.0);
    let (before, camera) = (window.bytes(), window.tab().camera());
    window.keys("F5 C").hold_keys(&[Key::ArrowRight], 30);
    assert!(window.shows("Mind the spikes") && window.shows("Get across"));
    window.hold_keys(&[Key::ArrowRight], 200);
    assert!(window.shows("Game over") && run(&window).state().outcome == Outcome::GameOver);
    window.keys("Escape");
    assert_eq!(window.tab().playtest.trails[&window.level().id].deaths.len(), 3);
    assert_eq!((window.bytes(), window.tab().camera()), (before, camera));
}

#[test]
fn a_run_is_saved_as_inputs_and_replayed_to_the_same_place() {
    let (folder, mut window) = (Folder::new(), Window::with(runway().0));
    let file = folder.path("run.txt");
    let ended = run(window.keys("F5").hold_keys(&[Key::ArrowRight, Key::Space], 25).keys("P")).state().clone();
    window.keys("Escape").command("Save Run…").choose_file(&file).settle();
    assert!(std::fs::read_to_string(&file).unwrap().contains("right+jump*"));
    window.command("Replay a Saved Run…").choose_file(&file).settle().frames(100);
    assert_eq!(run(&window).state(), &ended);

    std::fs::write(&file, "rihgt*3").unwrap();
    assert!(window.command("Replay a Saved Run…").choose_file(&file).settle().shows("run.txt: input 1"));
}

#[test]
fn the_jump_is_tuned_while_playing_and_the_tuning_is_undone_like_any_edit() {
    let mut window = Window::with(runway().0);
    let before = window.bytes();
    window.keys("F5 T").click("Momentum").fill_in("Jump height", "2").frames(1);
    let setup = &run(&window).stage().setup;
    assert_eq!((setup.profile, setup.get(Knob::JumpHeight)), (Profile::Momentum, 2.0));
    assert_eq!(window.keys("Escape Ctrl+Z Ctrl+Z").bytes(), before);
}

#[test]
fn an_import_shows_its_guesses_which_are_changed_in_a_click_and_remembered() {
    let mut ground = Playground::classic(&under_sky("....1. ######"));
    ground.change("1", |object| object.class = "monster".into());
    let mut window = Window::with(ground.0);
    window.editor().tab_mut().imported_from = Some("theirs.tmx".into());
    window.keys("F5").click("Top-down").click("1 tile").click("Role of monster").click("Pickup");
    window.choose("Start", "Put a start where the player is").click("Looks Right");
    let play = &window.document().play;
    assert_eq!((play.profile, play.roles[&Subject::Object]["monster"]), (Some(Profile::TopDown), Role::Pickup));
    assert!(run(&window).player_box().width() == 35.0 && !run(&window).used_fallback());
    assert!(!window.keys("Escape F5").has("Looks Right"));
}

#[test]
fn the_canvas_knows_the_cameras_frame_and_the_jump_from_the_cursor() {
    let mut window = Window::with(runway().0);
    window.editor().run("play.jump-arc");
    let guides = window.settle().tab().play_guides();
    assert_eq!(guides.frame.unwrap().size(), PixelPos::new(24.0, 14.0) * TILE);
    window.editor().point_at(Some(tilewright::editor::tools::Pointer::new(PixelPos::new(500.0, 380.0))));
    window.editor().refresh_jumps();
    let [left, right] = &window.tab().jumps().unwrap().arcs;
    assert!(left.last().unwrap().x < 500.0 && right.last() == Some(&PixelPos::new(740.0, 400.0)));
}

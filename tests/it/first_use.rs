//! What someone meets in their first minutes, from the start screen on.

use egui::Key;
use tilewright::art::Pixmap;
use tilewright::editor::Editor;
use tilewright::geom::{PixelPos, Size};
use tilewright::model::{Action, Collision, Color, Event, Value};
use tilewright::play::{Outcome, Prompt};

use crate::support::pictures::png;
use crate::support::playground::{Playground, level, under_sky};
use crate::support::{Folder, Window};

fn from_template(name: &str) -> Window {
    let mut window = Window::empty();
    window.click(name);
    window
}

fn route_of(window: &Window, level: usize) -> Option<tilewright::play::Inputs> {
    let reports = tilewright::check::check(window.document(), &Default::default());
    reports[level].verdict.as_ref()?.route().cloned()
}

/// The steps of docs/first-level.md.
#[test]
fn the_first_level_gets_a_ledge_a_door_a_key_a_message_and_a_second_level() {
    let mut window = from_template("Platformer");
    window.drag_cells(&[[9, 14], [12, 14]]);
    let ground = window.level().layer_named("Ground").unwrap().tiles().unwrap();
    let [end, middle] = [9, 10].map(|x| ground.cells.get([x, 14].into()).unwrap());
    assert_ne!(end, middle, "the ledge has edges");

    window.click("Things").click("door").drag_cells(&[[33, 16]]);
    assert!(route_of(&window, 0).is_none());
    window.click("key").drag_cells(&[[10, 13]]);
    window.click("trigger").drag_cells(&[[8, 17]]).click("Add Action").click("Show a message");
    window.settle().type_text("Look up!").keys("Enter");
    let first = route_of(&window, 0).unwrap();

    window.click("Add Level").keys("Enter");
    let is_painted = |name| !window.level().layer_named(name).unwrap().used_cells().is_empty();
    assert_eq!(["Sky", "Hills", "Scenery", "Ground"].map(is_painted), [true, true, false, false]);
    window.drag_cells(&[[2, 18], [20, 18]]).click("Things").click("start").drag_cells(&[[3, 17]]);
    window.click("exit").drag_cells(&[[18, 17]]);

    let run = Playground(window.document().clone()).play(&format!("{first} right*300"));
    assert_eq!((run.state().outcome, run.state().progress.levels_finished), (Outcome::Won, 2));
    let mut triggers = window.document().levels.first().unwrap().objects().filter_map(|(_, it)| it.trigger.clone());
    assert_eq!(triggers.next().unwrap().actions, [Action::Message { text: "Look up!".into() }]);
}

#[test]
fn a_template_is_shown_whole_with_its_ground_in_hand() {
    for (template, layer) in [("Platformer", "Ground"), ("Top-down", "Land"), ("Island", "Land"), ("Isometric", "Land")]
    {
        let window = from_template(template);
        let seen = window.tab().visible_area();
        assert_eq!((seen.union(window.level().extent()), &*window.tab().layer().unwrap().name), (seen, layer));
    }
}

#[test]
fn a_reopened_map_is_framed_as_it_was_when_new() {
    let (folder, mut window) = (Folder::new(), from_template("Platformer"));
    let (first, file) = (window.tab().camera(), folder.path("mine.tw.json"));
    window.keys("Ctrl+S").choose_file(&file).keys("Ctrl+W").drop_file(&file);
    assert_eq!(window.tab().camera(), first);
}

#[test]
fn a_sample_opens_beside_other_work_with_its_start_in_a_full_view() {
    let mut window = from_template("Platformer");
    window.command("Open a Sample…").click("Landscape");
    let (seen, extent) = (window.tab().visible_area(), window.level().extent());
    assert!(seen.contains(window.level().objects_of_type("start").next().unwrap().1.at));
    assert_eq!((seen.union(extent), window.editor().tabs().len()), (extent, 2));
}

#[test]
fn a_drag_stretches_an_area_and_carries_art_along() {
    let mut window = from_template("Platformer");
    window.click("Things").click("hazard").drag_cells(&[[8, 10], [11, 10]]);
    assert_eq!(window.selected()[0].bounds().size(), PixelPos::new(64.0, 16.0));
    window.click("key").drag_cells(&[[8, 8], [11, 8]]);
    assert_eq!(window.selected()[0].bounds(), window.level().grid.cell_box([11, 8].into()));
}

#[test]
fn an_empty_level_seen_from_above_has_solid_walls_and_a_magenta_sheet_is_cut_out() {
    let (mut window, folder) = (Window::empty(), Folder::new());
    window.keys("Ctrl+N").choose("Seen from", "Above").click("Create");
    assert_eq!(window.tab().layer().unwrap().name, "Floor");
    assert_eq!(window.level().layer_named("Walls").unwrap().collision, Collision::Solid);
    for (name, other, expected) in [("old", [9, 9, 9, 255], Some(Color::rgb(0xff00ff))), ("new", [0; 4], None)] {
        let sheet = Pixmap::from_fn(Size::square(32), |x, _| if x < 16 { other } else { [255, 0, 255, 255] });
        window.drop_file(&folder.file(&format!("{name}.png"), sheet.to_png())).click("Add");
        assert_eq!(window.document().tilesets.named(name).unwrap().sheet.unwrap().transparent, expected);
    }
}

#[test]
fn play_says_when_nothing_is_solid() {
    let says = |floor| Window::with(Playground::classic(&under_sky(floor)).0).keys("F5").shows("Nothing here is solid");
    assert_eq!([".S. ...", ".S. ###"].map(says), [true, false]);
}

#[test]
fn the_player_is_prompted_at_a_locked_door_and_while_something_can_be_used() {
    let mut playground = Playground::classic(&under_sky("S.1..D. #######"));
    playground.on("1", Event::Use, [Action::Message { text: "Hello".into() }]);
    playground.change("1", |it| std::sync::Arc::make_mut(it.trigger.as_mut().unwrap()).once = true);
    playground.set("D", "locked", Value::Switch(true));
    let prompts = ["wait", "right*18", "right*18 use", "right*90"].map(|inputs| playground.play(inputs).prompt());
    assert_eq!(prompts, [None, Some(Prompt::Use), None, Some(Prompt::Locked)]);
    assert!(!Window::with(Playground::top_down("S.. ###").0).keys("F5").hold_keys(&[Key::D], 2).shows("to jump"));
}

#[test]
fn notices_keep_clear_of_the_minimap_and_of_a_dialog_s_buttons() {
    let mut window = Window::around(Editor::default());
    window.click("Landscape").editor().notices.error("Something went wrong. ".repeat(8));
    assert!(window.settle().rect_of("Dismiss").right() < window.rect_of("Minimap").left());
    assert!(window.keys("F1").rect_of("Dismiss").bottom() < window.rect_of("Done").top());
    let world = window.click("Done").keys("Shift+W").rect_of("World");
    assert!(world.contains_rect(painted(&window, "Something went wrong")[0][0]));
}

#[test]
fn after_the_route_has_been_watched_the_keys_play_on() {
    let mut ground = Playground::top_down("S.E");
    ground.0.levels.push(level("second", "S......."));
    let mut window = Window::with(ground.0);
    assert!(window.keys("Ctrl+F5").frames(60).shows("End of the replay"));
    let place = |window: &Window| window.tab().play.as_ref().unwrap().run.player_box().min.x;
    let arrival = place(&window);
    assert!(place(window.hold_keys(&[Key::D], 10)) > arrival);
    let paused = place(window.keys("P"));
    assert_eq!(place(window.hold_keys(&[Key::D], 10)), paused);
}

#[test]
fn the_brush_says_when_it_would_paint_under_water() {
    let mut window = from_template("Island");
    let mut water_at = |layer, [x, y]: [i32; 2]| {
        let at = window.click(layer).cell(x, y);
        window.hover(at).tab().water_over_pointer().map(|water| water.name.clone())
    };
    assert_eq!(water_at("Land", [2, 2]).as_deref(), Some("Water"));
    assert_eq!([water_at("Land", [20, 12]), water_at("Water", [2, 2])], [None, None]);
}

#[test]
fn a_dropped_tree_is_shown_in_the_palette_and_export_says_where_pictures_go() {
    let (folder, mut window) = (Folder::new(), from_template("Island"));
    window.click("Things").drop_file(&folder.write("my tree.png", png(20, 30)).path("my tree.png"));
    assert!(window.has("my tree"));
    assert!(window.keys("Ctrl+Shift+E").settle().shows("pictures go beside the map"));
}

#[test]
fn a_colour_is_picked_by_hue_and_shade_even_from_white() {
    let mut window = from_template("Island");
    let swatch = window.click("Things").rect_of("Set a colour").left_center() + egui::vec2(9.0, 0.0);
    window.click("Set a colour").click_at(swatch).click("Hue");
    let square = window.rect_of("Shade");
    window.drag_through(egui::PointerButton::Primary, &[square.center(), square.right_top() + egui::vec2(9.0, -9.0)]);
    assert_eq!(window.tab().layer().unwrap().tint, Some(Color::rgb(0x00ffff)));
}

/// Each time that the last frame painted these words: where, and what they were clipped to.
fn painted(window: &Window, words: &str) -> Vec<[egui::Rect; 2]> {
    let place = |it: &egui::epaint::ClippedShape| match &it.shape {
        egui::Shape::Text(text) if text.galley.text().starts_with(words) => {
            Some([text.visual_bounding_rect(), it.clip_rect])
        }
        _ => None,
    };
    window.harness.output().shapes.iter().filter_map(place).collect()
}

#[test]
fn words_at_the_cursor_are_whole_in_every_corner_and_leave_it_clear() {
    let mut window = from_template("Platformer");
    let canvas = window.click("Lock Ground").rect_of("Canvas").shrink(12.0);
    for corner in [canvas.left_top(), canvas.right_top(), canvas.left_bottom(), canvas.right_bottom()] {
        let [words, clip] = painted(window.hover(corner).settle(), "Layer \"Ground\" is locked")[0];
        assert!(clip.contains_rect(words) && !words.contains(corner), "{words:?} at {corner:?}");
    }
}

#[test]
fn a_thing_that_was_just_placed_is_named_once() {
    let mut window = from_template("Platformer");
    let at = window.click("Things").click("trigger").drag_cells(&[[8, 8]]).cell(8, 8);
    let names = painted(&window, "trigger").into_iter().filter(|[name, _]| name.distance_to_pos(at) < 120.0);
    assert_eq!(names.count(), 1);
}

#[test]
fn the_end_of_a_long_menu_can_be_reached_in_the_smallest_window() {
    let mut window = from_template("Platformer");
    window.harness.set_size(egui::vec2(900.0, 520.0));
    let inside = window.settle().click("Play menu").rect_of("Jump Arc").center();
    let (unit, delta, phase) = (egui::MouseWheelUnit::Point, egui::vec2(0.0, -400.0), egui::TouchPhase::Move);
    window
        .hover(inside)
        .send([egui::Event::MouseWheel {
            unit,
            delta,
            phase,
            source: egui::MouseWheelSource::Wheel,
            modifiers: Default::default(),
        }])
        .frames(30);
    assert!(window.rect_of("Watch the Closest Approach").bottom() < 520.0);
}

#[test]
fn an_image_layer_takes_a_dropped_picture_and_a_group_offers_no_tiles() {
    let (folder, mut window) = (Folder::new(), from_template("Platformer"));
    window.command("New Image Layer").drop_file(&folder.file("sky.png", png(20, 30)));
    assert_eq!(window.tab().history().undo_label(), Some("Change Picture"));
    assert!(window.command("New Group").shows("A group holds other layers"));
}

#[test]
fn a_menu_opens_over_a_notice() {
    let mut window = from_template("Platformer");
    window.harness.set_size(egui::vec2(1280.0, 720.0));
    window.editor().notices.error("Something went wrong. ".repeat(20));
    window.settle().settle().click("Play menu").click("Problems");
    assert!(tilewright::editor::actions::check::PROBLEMS.is_on(window.editor()));
}

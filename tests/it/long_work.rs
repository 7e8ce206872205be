//! Work that outlasts a frame's patience. With no patience at all, every piece of work does.

use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Shape, TextureId};
use tilewright::edit::LayerEdit;
use tilewright::editor::tools::Pointer;
use tilewright::editor::{Button, Editor, Tab};
use tilewright::geom::{CellPos, PixelPos};
use tilewright::model::Id;

use crate::support::drawn_map::{self, assert_drawing};
use crate::support::{PATIENCE, Window};

impl Window {
    fn impatient(mut self) -> Self {
        self.harness.state_mut().patience = Some(Duration::ZERO);
        self.frames(1);
        self
    }

    /// Runs frames until all that was held has been done.
    fn catch_up(&mut self) -> &mut Self {
        let mut idle_frames = 0;
        while idle_frames < 40 {
            self.editor().wait_for_jobs(Duration::from_millis(2));
            idle_frames = if self.frames(1).editor().is_busy() { 0 } else { idle_frames + 1 };
        }
        self
    }

    /// Keeps the editor busy until the sender is dropped.
    fn keep_busy(&mut self) -> Sender<()> {
        let (sender, receiver) = channel::<()>();
        self.editor().before_going_on(
            "Thinking",
            move || _ = receiver.recv(),
            |editor, ()| editor.notices.inform("Thought"),
        );
        self.frames(1);
        sender
    }

    /// Unlike [`Self::keys`], it waits for nothing.
    fn type_ahead(&mut self, key: Key, modifiers: Modifiers) -> &mut Self {
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }))
    }

    fn drag_ahead(&mut self, cells: &[[i32; 2]]) -> &mut Self {
        let path = Vec::from_iter(cells.iter().map(|&[x, y]| self.cell(x, y)));
        let release = self.button(PointerButton::Primary, path[path.len() - 1], false);
        self.press(path[0]).send(path.iter().copied().map(Event::PointerMoved)).send([release])
    }
}

fn impatient_editor(drawing: &str) -> Editor {
    let mut editor = Editor::default();
    editor.add_tab(Tab::new(drawn_map::document(drawing)));
    editor.jobs.allow(Some(Duration::ZERO));
    editor
}

fn on_cell(editor: &Editor, x: i32, y: i32) -> Pointer {
    Pointer::new(editor.tab().level().grid.cell_centre(CellPos::new(x, y)))
}

#[test]
fn what_is_asked_for_during_long_work_is_done_after_it_in_order() {
    let mut editor = impatient_editor("ab. ... ...");
    for id in
        ["tool.select-rectangle", "edit.select-all", "edit.nudge-down", "edit.nudge-right", "edit.undo", "tool.brush"]
    {
        editor.run(id);
    }
    editor.press(Button::Primary, on_cell(&editor, 2, 1));
    editor.release(Button::Primary, on_cell(&editor, 2, 2));
    assert_eq!(editor.busy_with().map(|(label, _)| label), Some("Select"));
    assert_drawing(editor.tab().level(), "ab. ... ...");
    editor.wait_for_jobs(PATIENCE);
    assert_drawing(editor.tab().level(), "... aba ..a");
    assert!(editor.tab().history().steps().eq(["Move Cells", "Brush"]));
}

#[test]
fn a_stroke_that_falls_behind_keeps_every_corner_and_a_shape_ends_where_the_pointer_did() {
    for (tool, expected) in [("tool.brush", "aaaa ...a .aaa"), ("tool.shape", "aa.. aa.. aa..")] {
        let mut editor = impatient_editor(".... .... ....");
        editor.run(tool);
        editor.press(Button::Primary, on_cell(&editor, 0, 0));
        [[3, 0], [3, 2]].into_iter().for_each(|[x, y]| editor.point_at(Some(on_cell(&editor, x, y))));
        editor.release(Button::Primary, on_cell(&editor, 1, 2));
        editor.wait_for_jobs(PATIENCE);
        assert_drawing(editor.tab().level(), expected);
    }
}

#[test]
fn cancelling_leaves_the_map_as_it_was_and_drops_what_counted_on_the_work() {
    let mut editor = impatient_editor("a.. ...");
    editor.run("tool.fill");
    editor.press(Button::Primary, on_cell(&editor, 1, 1));
    editor.release(Button::Primary, on_cell(&editor, 1, 1));
    editor.run("layer.delete");
    editor.cancel_busy_work();
    editor.wait_for_jobs(PATIENCE);
    assert!(!editor.tab().is_in_gesture() && editor.tab().history().steps_done() == 0);
}

#[test]
fn play_starts_once_its_level_is_ready_and_a_stop_asked_for_meanwhile_ends_it() {
    let mut editor = impatient_editor("... ... aaa");
    editor.run("play.start");
    assert!(editor.is_busy() && editor.tab().play.is_none());
    editor.wait_for_jobs(PATIENCE);
    assert!(editor.run("play.stop") && editor.run("play.start") && editor.run("play.stop"));
    editor.wait_for_jobs(PATIENCE);
    assert!(editor.tab().play.is_none() && !editor.tab().playtest.trails.is_empty());
}

#[test]
fn a_refusal_that_comes_too_late_for_its_form_is_a_notice() {
    let (mut editor, edit) = (impatient_editor("a"), LayerEdit::Remove { layer: Id(404) });
    assert!(editor.try_apply("Delete Layer", edit.clone()).is_ok());
    editor.wait_for_jobs(PATIENCE);
    assert_eq!(editor.notices.current().count(), 1);
    editor.jobs.allow(None);
    assert!(editor.try_apply("Delete Layer", edit).is_err());
}

#[test]
fn closing_waits_for_a_slow_write_without_holding_the_window() {
    let (mut editor, (disk, slow)) = (impatient_editor("a"), channel::<()>());
    editor.jobs.spawn_write("Saving", move || _ = slow.recv(), |_, ()| {});
    editor.run("file.close");
    assert!(editor.is_busy() && editor.has_document());
    drop(disk);
    editor.wait_for_jobs(PATIENCE);
    assert!(!editor.has_document());
}

#[test]
fn keys_and_clicks_give_the_same_map_however_late_each_is_done() {
    const KEYS: [Key; 9] = [Key::B, Key::E, Key::F, Key::P, Key::R, Key::X, Key::ArrowLeft, Key::Delete, Key::Z];
    for seed in 0..3 {
        let map = || Window::with_map("abc... .de... ..a... ......");
        let [prompt, late] = [map(), map().impatient()].map(|mut window| {
            let mut random = fastrand::Rng::with_seed(seed);
            for _ in 0..14 {
                let key = KEYS[random.usize(..KEYS.len())];
                window.type_ahead(key, if key == Key::Z { Modifiers::COMMAND } else { Modifiers::NONE });
                window.drag_ahead(&[(); 3].map(|()| [random.i32(0..6), random.i32(0..4)]));
            }
            window.catch_up();
            (drawn_map::drawing(window.level()), Vec::from_iter(window.tab().history().steps().map(String::from)))
        });
        assert!(prompt.1.len() > 2);
        assert_eq!(late, prompt, "seed {seed}");
    }
}

#[test]
fn the_window_holds_input_while_busy_but_still_lets_the_user_look_around() {
    let mut window = Window::with_map("a.. ...").impatient();
    let (busy, at, zoom) = (window.keep_busy(), window.cell(1, 1), window.tab().camera().zoom);
    assert_ne!(window.hover(at).send([Event::Zoom(2.0)]).tab().camera().zoom, zoom);
    window.type_ahead(Key::F, Modifiers::NONE).drag_ahead(&[[1, 1]]).frames(3).assert_map("a.. ...");
    drop(busy);
    assert!(window.catch_up().assert_map("aaa aaa").shows("Thought"));
}

#[test]
fn a_key_that_repeats_while_busy_acts_once() {
    let mut window = Window::with_map("a.... .....");
    window.keys("R Ctrl+A");
    let mut window = window.impatient();
    let busy = window.keep_busy();
    let right = |pressed| Event::Key {
        key: Key::ArrowRight,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    [true, true, true, false, true, false].into_iter().for_each(|pressed| _ = window.send([right(pressed)]));
    drop(busy);
    window.catch_up().assert_map("..a.. .....");
}

#[test]
fn the_status_bar_names_long_work_and_its_button_or_escape_cancels_it() {
    for by_key in [false, true] {
        let mut window = Window::with_map("a.. ...").impatient();
        let busy = window.keep_busy();
        window.drag_ahead(&[[1, 1]]);
        // Sooner, it would not be shown, and Esc would count as typed ahead.
        std::thread::sleep(Duration::from_millis(750));
        assert!(window.frames(2).shows("Thinking…"));
        let button = window.rect_of("Cancel").center();
        if by_key {
            window.type_ahead(Key::Escape, Modifiers::NONE)
        } else {
            window.press(button)
        };
        assert!(!window.editor().is_busy());
        drop(busy);
        window.release(button).catch_up().assert_map("a.. ...");
        assert!(window.shows("Thinking was cancelled") && !window.shows("Thought"));
    }
}

#[test]
fn the_last_pixels_follow_the_view_while_new_ones_are_late() {
    let mut window = Window::with_map("ab cd").impatient();
    let camera = window.editor().tab_mut().camera_mut();
    (camera.zoom, camera.centre) = (0.25, camera.centre + PixelPos::new(400.0, 0.0));
    let middle = window.frames(1).cell(1, 1);
    let shapes = &window.harness.output().shapes;
    let covers = |mesh: &egui::Mesh| mesh.texture_id != TextureId::default() && mesh.calc_bounds().contains(middle);
    assert!(shapes.iter().any(|it| matches!(&it.shape, Shape::Mesh(mesh) if covers(mesh))));
}

#[test]
fn a_click_that_ends_during_long_work_acts_after_it() {
    let mut window = Window::with(drawn_map::document("a.")).impatient();
    let close = window.rect_of("Close Untitled").center();
    let release = window.button(PointerButton::Primary, close, false);
    let busy = window.press(close).keep_busy();
    assert!(window.send([release]).frames(3).editor().has_document());
    drop(busy);
    assert!(!window.catch_up().editor().has_document());
}

#[test]
fn a_paste_typed_during_a_long_copy_takes_what_was_copied() {
    let mut window = Window::with(drawn_map::document("ab.")).impatient();
    window.editor().run("tool.select-rectangle");
    window.editor().run("edit.select-all");
    let busy = window.catch_up().keep_busy();
    window.editor().run("edit.copy");
    window.send([Event::Paste("what was there before".into())]);
    drop(busy);
    assert!(!window.catch_up().clipboard.is_empty() && !window.shows("holds nothing"));
}

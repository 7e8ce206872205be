//! Every action and every tool, on every scene: how long each holds the window. Maps named on the command line are scenes too.

use std::time::{Duration, Instant};

use egui::{Event, PointerButton, pos2};
use tilewright::editor::actions::{self, Action};
use tilewright::editor::{Selection, Tab};
use tilewright::model::{Document, Id};

use crate::report;
use crate::scenes::SCENES;
use crate::window::Window;

const LIMIT: Duration = Duration::from_millis(50);
const WORST_SHOWN: usize = 3;
/// They end the document or wait for the user.
const SKIPPED: [&str; 3] = ["file.close", "file.quit", "file.new"];

struct Sweep {
    window: Window,
    layer: Id,
    /// The longest frame of each action.
    holds: Vec<(Duration, String)>,
}

impl Sweep {
    fn longest_frame(&mut self, act: impl FnOnce(&mut Window), frames: usize) -> Duration {
        let started = Instant::now();
        act(&mut self.window);
        self.window.frame([]);
        let first = started.elapsed();
        let later = (1..frames).map(|_| (Instant::now(), self.window.frame([])).0.elapsed());
        later.fold(first, Duration::max)
    }

    fn note(&mut self, name: String, act: impl FnOnce(&mut Window)) {
        let held = self.longest_frame(act, 3);
        self.holds.push((held, name));
    }

    fn drag(&mut self, name: &str) {
        let (start, button) = (pos2(500.0, 300.0), PointerButton::Primary);
        let click = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Default::default() };
        let moves = [start, pos2(560.0, 340.0), pos2(1000.0, 700.0)].map(Event::PointerMoved);
        let [hover, near, far] = moves;
        let events = [hover, click(start, true), near, far, click(pos2(1000.0, 700.0), false), Event::PointerGone];
        let held = events.map(|event| self.longest_frame(|window| window.0.input_mut().events.push(event), 1));
        self.holds.push((held.into_iter().max().unwrap_or_default(), name.into()));
    }

    /// Puts everything back as it was, and times the undo if there is one.
    fn reset(&mut self, name: &str, fresh: &Tab) {
        let editor = self.window.editor();
        editor.wait_for_jobs(Duration::from_secs(60));
        (editor.dialogs, editor.file_request, editor.settings) = Default::default();
        editor.tab_mut().finish_gesture();
        ["play.stop", "edit.cancel"].into_iter().for_each(|id| _ = editor.run(id));
        editor.tab_mut().world.close();
        if self.window.tab().history().steps_done() > 0 {
            self.note(format!("undo of {name}"), |window| window.tab().go_to_step(0));
        }
        let tab = self.window.tab();
        tab.choose_level(fresh.level().id);
        tab.choose_layer(self.layer);
        (*tab.camera_mut(), tab.kit, tab.selection) = (fresh.camera(), fresh.kit.clone(), Selection::default());
        self.window.frame([]);
    }

    fn try_action(&mut self, action: &Action, fresh: &Tab, kind: &str) {
        if action.tool().is_some() && action.applies(self.window.editor()) {
            for view in ["view.actual-size", "view.fit"] {
                self.note(format!("{view} on {kind}"), |window| _ = window.editor().run(view));
                action.run(self.window.editor());
                let name = format!("{} on {kind}, after {view}", action.id);
                self.drag(&name);
                self.reset(&name, fresh);
            }
            return;
        }
        let selects = !action.applies(self.window.editor()) || action.id.starts_with("edit.");
        if selects {
            ["tool.select-rectangle", "edit.select-all"].into_iter().for_each(|id| _ = self.window.editor().run(id));
        }
        let name = format!("{} on {}{kind}", action.id, if selects { "all of " } else { "" });
        if action.applies(self.window.editor()) {
            self.note(name.clone(), |window| {
                action.run(window.editor());
                window.editor().file_request = None;
            });
        }
        self.reset(&name, fresh);
    }
}

fn sweep(name: &str, document: Document) {
    let fresh = Tab::new(document.clone());
    let mut layers = fresh.level().all_layers();
    layers.dedup_by_key(|placed| {
        (placed.layer.content.kind_name(), placed.layer.used_cells().is_empty(), document.is_water(placed.layer))
    });
    let mut sweep = Sweep { window: Window::with(document.clone()), layer: Id::default(), holds: Vec::new() };
    for placed in layers.iter().take(4) {
        sweep.layer = placed.layer.id;
        sweep.reset("", &fresh);
        // The nine keys of saved stamps do the same.
        let is_tried = |action: &&Action| {
            !SKIPPED.contains(&action.id) && !action.id.ends_with(|digit| ('2'..='9').contains(&digit))
        };
        for action in actions::all().iter().map(|(_, action)| action).filter(is_tried) {
            sweep.try_action(action, &fresh, &format!("{:?}", placed.layer.name));
        }
    }
    sweep.holds.sort_by(|a, b| b.cmp(a));
    let over = sweep.holds.iter().filter(|(held, _)| *held > LIMIT).count();
    report(name, format!("{over} of {} over", sweep.holds.len()));
    for (held, action) in sweep.holds.iter().take(over.max(WORST_SHOWN)) {
        report(&format!("  {action}"), format!("{:.0} ms", held.as_secs_f64() * 1000.0));
    }
}

/// `SCENE=word` keeps to the scenes whose names hold the word.
pub fn run() {
    let wanted = std::env::var("SCENE").unwrap_or_default();
    SCENES.iter().filter(|(name, _)| name.contains(&wanted)).for_each(|(name, scene)| sweep(name, scene()));
    for file in std::env::args().skip(1).filter(|argument| std::path::Path::new(argument).is_file()) {
        sweep(&file, tilewright::format::open(&file).unwrap().document);
    }
}

//! Every action and every tool, on every scene: how long each holds the window, and how long until its result shows.

use std::collections::BTreeMap;
use std::time::Duration;

use egui::{Event, PointerButton, Pos2, pos2};
use tilewright::edit::merge::Side;
use tilewright::editor::actions::{self, Action};
use tilewright::editor::{Scope, Selection, Tab, TileSearch};
use tilewright::model::{Document, Id};

use crate::window::Window;
use crate::{milliseconds, report, scenes};

const LIMIT: Duration = Duration::from_millis(50);
/// What goes over is tried this often in all, since another program may have had the processor.
const MOST_TRIES: usize = 3;
const WORST_SHOWN: usize = 3;
/// They end the document or wait for the user.
const SKIPPED: [&str; 3] = ["file.close", "file.quit", "file.new"];
const ON_CANVAS: Pos2 = pos2(760.0, 420.0);

struct Sweep {
    window: Window,
    fresh: Tab,
    layer: Id,
    /// By name: the longest frame, and the time until the result showed. Each is the least of its tries.
    times: BTreeMap<String, [Duration; 2]>,
    is_over: bool,
}

impl Sweep {
    fn note(&mut self, name: &str, times: [Duration; 2]) {
        let layer = self.fresh.level().layer(self.layer).map(|layer| layer.name.clone()).unwrap_or_default();
        let least = self.times.entry(format!("{name}, on {layer:?}")).or_insert(times);
        *least = [least[0].min(times[0]), least[1].min(times[1])];
        self.is_over |= least[0] > LIMIT;
    }

    fn time(&mut self, name: &str, act: impl FnOnce(&mut Window)) {
        let times = self.window.see_through(act);
        self.note(name, times);
    }

    fn run(&mut self, id: &str) {
        self.time(id, |window| _ = window.editor().run(id));
    }

    fn drag(&mut self, name: &str) {
        let (end, button) = (pos2(1000.0, 700.0), PointerButton::Primary);
        let click = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Default::default() };
        let [hover, near, far] = [ON_CANVAS, pos2(800.0, 460.0), end].map(Event::PointerMoved);
        let events = [hover, click(ON_CANVAS, true), near, far, click(end, false), Event::PointerGone];
        let times = events.map(|event| self.window.see_through(|window| window.0.input_mut().events.push(event)));
        self.note(name, [0, 1].map(|which| times.iter().map(|it| it[which]).max().unwrap_or_default()));
    }

    /// Makes a trial, times its undo if it has one, and puts everything back as it was.
    fn try_out(&mut self, name: &str, trial: impl Fn(&mut Self)) {
        for _ in 0..MOST_TRIES {
            self.is_over = false;
            trial(self);
            self.reset(name);
            if !self.is_over {
                return;
            }
        }
    }

    fn reset(&mut self, name: &str) {
        let editor = self.window.editor();
        (editor.dialogs, editor.file_request, editor.settings) = Default::default();
        editor.tab_mut().finish_gesture();
        ["play.stop", "edit.cancel"].into_iter().for_each(|id| _ = editor.run(id));
        editor.tab_mut().world.close();
        if self.window.tab().history().steps_done() > 0 {
            self.time(&format!("undo of {name}"), |window| window.tab().go_to_step(0));
        }
        let (tab, fresh) = (self.window.tab(), &self.fresh);
        tab.choose_level(fresh.level().id);
        tab.choose_layer(self.layer);
        (*tab.camera_mut(), tab.kit, tab.selection) = (fresh.camera(), fresh.kit.clone(), Selection::default());
        self.window.see_through(|window| window.0.input_mut().events.push(Event::PointerMoved(ON_CANVAS)));
    }

    fn select_all(&mut self) {
        self.window.editor().run("tool.select-rectangle");
        self.run("edit.select-all");
    }

    fn try_tool(&mut self, action: &Action) {
        for first in ["view.actual-size", "view.fit", "edit.select-all"] {
            let name = format!("{} after {first}", action.id);
            self.try_out(&name, |sweep| {
                sweep.run(first);
                sweep.run(action.id);
                sweep.drag(&name);
            });
        }
    }

    fn try_action(&mut self, action: &Action) {
        let selects = !action.applies(self.window.editor()) || action.id.starts_with("edit.");
        self.try_out(action.id, |sweep| {
            if selects {
                sweep.select_all();
            }
            if action.applies(sweep.window.editor()) {
                sweep.time(action.id, |window| {
                    action.run(window.editor());
                    window.editor().file_request = None;
                });
            }
        });
    }

    /// What only a dialog or a card offers.
    fn try_the_rest(&mut self) {
        self.try_out("Replace All", |sweep| {
            let mut search = TileSearch::new(sweep.window.tab());
            search.scope = Scope::Document;
            search.replacement = search.wanted.map(|tile| tilewright::model::Tile { id: Default::default(), ..tile });
            sweep.time("Replace All", |window| _ = window.editor().replace_found(&search));
        });
        for (name, side) in [("Keep Ours Everywhere", Side::Ours), ("Take Theirs Everywhere", Side::Theirs)] {
            self.try_out(name, |sweep| sweep.time(name, |window| window.editor().resolve_all_conflicts(side)));
        }
    }

    fn print(&self, scene: &str) {
        let over = self.times.values().filter(|[held, _]| *held > LIMIT).count();
        report(scene, format!("{over} of {} over", self.times.len()));
        for (which, what, count) in [(0, "holds", over.max(WORST_SHOWN)), (1, "takes", WORST_SHOWN)] {
            let mut sorted = Vec::from_iter(self.times.iter().map(|(name, times)| (times[which], name)));
            sorted.sort_by(|a, b| b.cmp(a));
            for (time, name) in sorted.into_iter().take(count) {
                report(&format!("  {name}"), format!("{what} {:.0} ms", milliseconds(time)));
            }
        }
    }
}

fn sweep(name: &str, document: Document) {
    let (window, fresh) = (Window::with(document.clone()).impatient(), Tab::new(document.clone()));
    let level = fresh.level().clone();
    let mut layers = level.all_layers();
    layers.dedup_by_key(|placed| {
        (
            std::mem::discriminant(&placed.layer.content),
            placed.layer.used_cells().is_empty(),
            document.is_water(placed.layer),
        )
    });
    let mut sweep = Sweep { window, fresh, layer: Id::default(), times: BTreeMap::new(), is_over: false };
    // The nine keys of saved stamps do the same.
    let is_tried = |it: &&Action| !SKIPPED.contains(&it.id) && !it.id.ends_with(|digit| ('2'..='9').contains(&digit));
    for placed in layers.iter().take(4) {
        sweep.layer = placed.layer.id;
        sweep.reset("");
        for action in actions::all().iter().map(|(_, action)| action).filter(is_tried) {
            match action.tool() {
                Some(_) if action.applies(sweep.window.editor()) => sweep.try_tool(action),
                Some(_) => {}
                None => sweep.try_action(action),
            }
        }
        sweep.try_the_rest();
    }
    sweep.print(name);
}

pub fn run() {
    scenes::chosen().for_each(|(name, document)| sweep(&name, document));
}

//! Playing the open level in the canvas, and what is left of a run afterwards.

mod playtest;
mod recordings;
mod session;
mod setup;

use std::sync::Arc;

pub use playtest::{Guides, Jumps, Playtest};
pub use session::{Controls, Play};

use super::Editor;
use crate::model::Id;
use crate::physics::Material;
use crate::play::{Inputs, Run, Start, World};

const PREPARING: &str = "Preparing to play";

impl Editor {
    pub fn start_playing(&mut self, from_cursor: bool) {
        self.tab_mut().world.close();
        let tab = self.tab();
        let (level, centre, cursor) = (tab.level().id, tab.camera().centre, tab.pointer().filter(|_| from_cursor));
        self.begin_run(level, cursor.map_or(Start::Level { fallback: Some(centre) }, |it| Start::At(it.at)), None);
    }

    /// Plays `inputs` from a level's start, and pauses at their end. Any key of the game takes over.
    pub fn watch(&mut self, level: Id, inputs: Inputs) {
        self.begin_run(level, Start::Level { fallback: None }, Some(inputs));
    }

    fn begin_run(&mut self, level: Id, start: Start, script: Option<Inputs>) {
        let tab = self.tab_mut();
        tab.finish_gesture();
        tab.world.close();
        let document = tab.document().clone();
        self.before_going_on(
            PREPARING,
            move || Run::new(&document, level, start),
            |editor, run| match run {
                Ok(run) => {
                    let (tab, advice) = (editor.tab_mut(), advice_on(&run));
                    (tab.play, tab.playtest.suspended) = (Some(Play::new(run, tab.history().revision(), script)), None);
                    advice.into_iter().for_each(|advice| editor.notices.inform(advice));
                    editor.prepare_other_levels();
                }
                Err(error) => editor.notices.refusal(error),
            },
        );
    }

    /// In the background, so that going through a door into a large one does not hold the window.
    fn prepare_other_levels(&mut self) {
        let Some(world) = self.tab().play.as_ref().map(|play| play.run.world()) else { return };
        let (count, world) = (world.document().levels.len(), Arc::downgrade(world));
        let prepare = move || (0..count).try_for_each(|level| world.upgrade().map(|world| _ = world.stage(level)));
        self.jobs.spawn("", prepare, |_, _| {});
    }

    /// Ends the run, whether it is on screen or waits for an edit.
    pub fn stop_playing(&mut self) {
        let tab = self.tab_mut();
        if let Some(play) = tab.play.take().or(tab.playtest.suspended.take()) {
            tab.playtest.remember(&play.run);
        }
    }

    /// Goes back to editing, at the place where the player waits.
    pub fn suspend_play(&mut self) {
        let tab = self.tab_mut();
        let Some(play) = tab.play.take() else { return };
        tab.choose_level(play.run.level());
        tab.camera_mut().centre = play.run.player_box().centre();
        tab.playtest.remember(&play.run);
        tab.playtest.suspended = Some(play);
    }

    pub fn resume_play(&mut self) {
        let tab = self.tab_mut();
        tab.finish_gesture();
        tab.play = tab.playtest.suspended.take();
        tab.play.iter_mut().for_each(|play| play.is_paused = false);
        self.advance_play(0.0, Controls::default());
    }

    /// Lets `seconds` pass in the game, having first taken in any change to the document.
    pub fn advance_play(&mut self, seconds: f64, controls: Controls) {
        let (is_busy, has_time, tab) = (self.is_busy(), self.jobs.spare_time(), self.tab_mut());
        let (document, revision) = (tab.document().clone(), tab.history().revision());
        let Some(play) = tab.play.as_mut().filter(|_| !is_busy) else { return };
        if std::mem::replace(&mut play.revision, revision) == revision {
            return play.advance(seconds, controls, has_time);
        }
        let level = play.run.level();
        self.before_going_on(
            PREPARING,
            move || World::ready_for(&document, level),
            move |editor, world| {
                let Some(play) = &mut editor.tab_mut().play else { return };
                if play.carry_on_in(world).is_ok() {
                    play.advance(seconds, controls, has_time);
                    return editor.prepare_other_levels();
                }
                editor.stop_playing();
                editor.notices.inform("The level that was being played is gone, so the run has ended.");
            },
        );
    }
}

/// What would puzzle someone who plays a level that is not yet set up.
fn advice_on(run: &Run) -> Vec<&'static str> {
    let blocks = [Material::Solid, Material::OneWay, Material::Water].into_iter().any(|it| run.stage().solids.has(it));
    let advice = [
        (run.used_fallback(), "This level has no start, so play begins at the centre of the view."),
        (!blocks, "Nothing here is solid yet. Paint on a layer whose wall icon is lit, or click that icon on its row."),
    ];
    advice.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect()
}

use lucide_icons::Icon;

use super::Action;
use crate::editor::play::Play;
use crate::editor::{Editor, Request};
use crate::play::TICKS_PER_SECOND;

pub const STARTING: &[Action] = &[
    // Before Play, so that it has the key while a run waits.
    Action::new("play.resume", "Go On", Editor::resume_play).keys(&["F5", "F6"]).icon(Icon::Play).when(is_suspended),
    Action::new("play.start", "Play", |editor| editor.start_playing(false)).keys(&["F5"]).icon(Icon::Play),
    Action::new("play.from-cursor", "Play from Cursor", |editor| editor.start_playing(true)).keys(&["Shift+F5"]),
    Action::new("play.stop", "Stop", Editor::stop_playing).keys(&["Escape", "F5"]).icon(Icon::Square).when(is_playing),
    Action::new("play.abandon", "End the Waiting Run", Editor::stop_playing).icon(Icon::Square).when(is_suspended),
];

pub const TIME: &[Action] = &[
    in_play("play.restart", "Restart", restart).keys(&["R"]).icon(Icon::RotateCcw),
    in_play("play.rewind", "Rewind a Second", |editor| with(editor, |play| play.rewind(TICKS_PER_SECOND)))
        .icon(Icon::Rewind),
    in_play("play.step-back", "Step Back", |editor| with(editor, |play| play.rewind(1)))
        .keys(&["Comma"])
        .icon(Icon::StepBack),
    in_play("play.pause", "Pause", |editor| with(editor, |play| play.is_paused ^= true))
        .keys(&["P"])
        .icon(Icon::Pause)
        .checked(|editor| editor.tab().play.as_ref().is_some_and(|play| play.is_paused)),
    in_play("play.step", "Step", |editor| with(editor, Play::step)).keys(&["Period"]).icon(Icon::StepForward),
    in_play("play.slow", "Slow Motion", |editor| with(editor, |play| play.is_slow ^= true))
        .keys(&["M"])
        .icon(Icon::Snail)
        .checked(|editor| editor.tab().play.as_ref().is_some_and(|play| play.is_slow)),
    in_play("play.edit", "Pause and Edit", Editor::suspend_play).keys(&["F6"]).icon(Icon::Pencil),
];

pub const COLLIDERS: Action = Action::switch("play.colliders", "Colliders and Triggers", false)
    .keys(&["C"])
    .icon(Icon::SquareDashed)
    .when(is_playing);
pub const SETTINGS: Action =
    Action::switch("play.settings", "Play Settings", false).keys(&["T"]).icon(Icon::SlidersHorizontal).when(is_playing);
pub const JUMP_ARC: Action =
    Action::switch("play.jump-arc", "Jump Arc", false).keys(&["J"]).icon(Icon::Spline).when(Editor::is_editing);
pub const TRAIL: Action = Action::switch("play.trail", "Trail of the Last Run", true).icon(Icon::Footprints);
pub const FRAME: Action = Action::switch("play.frame", "Camera Frame", true).icon(Icon::Scan);
pub const SWITCHES: &[Action] = &[COLLIDERS, SETTINGS, JUMP_ARC, TRAIL, FRAME];

pub const RECORDINGS: &[Action] = &[
    Action::new("play.replay", "Replay the Last Run", replay).icon(Icon::Repeat).when(has_recording),
    Action::new("play.copy-run", "Copy Run as Inputs", copy_run).icon(Icon::Copy).when(has_recording),
    Action::new("play.save-run", "Save Run…", Editor::ask_to_save_run).icon(Icon::Save).when(has_recording),
    Action::new("play.open-run", "Replay a Saved Run…", Editor::ask_to_replay_run).when(Editor::has_document),
];

const fn in_play(id: &'static str, label: &'static str, run: fn(&mut Editor)) -> Action {
    Action::new(id, label, run).when(is_playing)
}

fn is_playing(editor: &Editor) -> bool {
    editor.tab().play.is_some()
}

fn is_suspended(editor: &Editor) -> bool {
    editor.tab().playtest.suspended.is_some()
}

fn has_recording(editor: &Editor) -> bool {
    editor.recording().is_some()
}

fn with(editor: &mut Editor, change: impl FnOnce(&mut Play)) {
    editor.tab_mut().play.as_mut().map(change);
}

fn restart(editor: &mut Editor) {
    let Some(play) = &mut editor.tab_mut().play else { return };
    play.is_paused = false;
    play.run.restart().unwrap_or_else(|error| editor.notices.refusal(error));
}

fn replay(editor: &mut Editor) {
    if let Some((level, inputs)) = editor.recording() {
        editor.watch(level, inputs.clone());
    }
}

fn copy_run(editor: &mut Editor) {
    let text = editor.recording().map(|(_, inputs)| inputs.to_string());
    editor.requests.extend(text.map(Request::Copy));
    editor.notices.inform("Copied. Give it to `tilewright play --inputs`.");
}

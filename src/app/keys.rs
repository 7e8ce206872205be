//! From key presses to actions.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use crate::editor::Editor;
use crate::editor::actions::{self, Action};

/// Reads a chord such as `Ctrl+Shift+Z`.
pub fn parse(chord: &str) -> Option<KeyboardShortcut> {
    let mut parts = chord.rsplit('+');
    let key = Key::from_name(parts.next()?)?;
    let modifiers = parts.try_fold(Modifiers::NONE, |all, part| match part {
        "Ctrl" => Some(all | Modifiers::COMMAND),
        "Shift" => Some(all | Modifiers::SHIFT),
        "Alt" => Some(all | Modifiers::ALT),
        _ => None,
    });
    Some(KeyboardShortcut::new(modifiers?, key))
}

/// The action's first chord, as this system writes it.
pub(super) fn label(context: &Context, action: &Action) -> String {
    let chord = action.keys.first().map(|chord| chord.replace("Escape", "Esc")).unwrap_or_default();
    if context.os().is_mac() { chord.replace("Ctrl", "Cmd").replace("Alt", "Option") } else { chord }
}

fn bound_to(editor: &Editor, key: Key, held: Modifiers) -> Option<&'static Action> {
    let with = |held: Modifiers| {
        let is_pressed = |chord: KeyboardShortcut| chord.logical_key == key && held.matches_exact(chord.modifiers);
        let mut all = actions::all().iter().map(|(_, action)| action);
        all.find(|action| action.keys.iter().filter_map(|chord| parse(chord)).any(is_pressed) && action.applies(editor))
    };
    // On many keyboards a sign or a digit takes Shift to type.
    let is_sign = key.symbol_or_name().chars().all(|sign| !sign.is_alphabetic());
    with(held).or_else(|| is_sign.then(|| with(Modifiers { shift: false, ..held }))?)
}

pub(super) fn run_actions(context: &Context, editor: &mut Editor) {
    for event in context.input(|input| input.events.clone()) {
        let (key, held) = match event {
            Event::Key { key, pressed: true, modifiers, .. } => (key, modifiers),
            // The window system turns these two chords into events of their own.
            Event::Copy => (Key::C, Modifiers::COMMAND),
            Event::Cut => (Key::X, Modifiers::COMMAND),
            _ => continue,
        };
        if let Some(action) = bound_to(editor, key, held) {
            action.run(editor);
            context.input_mut(|input| input.consume_key(held, key));
        }
    }
}

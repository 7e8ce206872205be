//! Every action with its keys. Clicking one waits for a new chord.

use egui::{Context, Event, Key, ScrollArea, Sides, Ui};
use lucide_icons::Icon;

use super::{State, footer, modal};
use crate::app::widgets::{self, form};
use crate::app::{keys, theme};
use crate::editor::Editor;
use crate::editor::actions::{self, Action};

#[derive(Clone, Default)]
struct Sheet {
    search: String,
    listening: Option<&'static Action>,
}

pub fn show(context: &Context, editor: &mut Editor) -> State {
    modal(context, "Keyboard shortcuts", 520.0, |ui| {
        widgets::remembered(ui, "sheet", |ui, sheet: &mut Sheet| {
            listen(ui, editor, sheet);
            form::search_box(ui, &mut sheet.search, "Find an action or a key");
            let (wanted, height) = (sheet.search.to_lowercase(), (context.content_rect().height() - 240.0).min(480.0));
            let is_wanted = |action: &Action, editor: &Editor| {
                format!("{} {}", action.label, keys::all_labels(context, editor, action))
                    .to_lowercase()
                    .contains(&wanted)
            };
            ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
                for (title, listed) in actions::by_topic() {
                    let listed = Vec::from_iter(listed.into_iter().filter(|action| is_wanted(action, editor)));
                    if !listed.is_empty() {
                        widgets::header(ui, title, |_| {});
                    }
                    listed.into_iter().for_each(|action| row(ui, editor, sheet, action));
                }
            });
            footer(ui, |ui| {
                let done = widgets::primary_button(ui, None, "Done").clicked();
                if ui.add_enabled(!editor.settings.keys.is_empty(), egui::Button::new("Reset All")).clicked() {
                    editor.settings.keys.clear();
                }
                if done { State::Closed } else { State::Open }
            })
        })
    })
}

fn listen(ui: &Ui, editor: &mut Editor, sheet: &mut Sheet) {
    let Some(action) = sheet.listening else { return };
    let Some((key, held)) = ui.input(|input| input.events.iter().find_map(keys::pressed)) else { return };
    // The chord is not also typed, nor does Esc close the dialog.
    ui.input_mut(|input| {
        input.events.retain(|event| keys::pressed(event).is_none() && !matches!(event, Event::Text(_)))
    });
    sheet.listening = None;
    match key {
        Key::Escape => {}
        Key::Backspace if held.is_none() => editor.bind(action, None),
        _ => editor.bind(action, Some(keys::chord(key, held))),
    }
}

fn row(ui: &mut Ui, editor: &mut Editor, sheet: &mut Sheet, action: &'static Action) {
    let is_listening = sheet.listening.is_some_and(|it| it.id == action.id);
    let chords = keys::all_labels(ui.ctx(), editor, action);
    let shown = if is_listening { "Press keys, or Backspace for none" } else { &chords };
    Sides::new().height(theme::ROW).show(
        ui,
        |ui| ui.label(action.label),
        |ui| {
            let button = egui::Button::new(shown).selected(is_listening).min_size(egui::vec2(150.0, theme::ROW));
            if ui.add(button).accessible_name(format!("Keys for {}", action.label)).clicked() {
                sheet.listening = Some(action);
            }
            if editor.settings.keys.contains_key(action.id)
                && widgets::icon_button(ui, Icon::Undo2, &format!("Reset {}", action.label)).clicked()
            {
                editor.settings.keys.remove(action.id);
            }
        },
    );
}

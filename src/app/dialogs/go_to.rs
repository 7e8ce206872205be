use egui::{Context, Key};

use super::{State, footer, modal};
use crate::app::widgets::{self, form};
use crate::editor::Editor;

pub fn show(context: &Context, editor: &mut Editor, typed: &mut String) -> State {
    modal(context, "Go to cell", 300.0, |ui| {
        let [entered, escaped] = [Key::Enter, Key::Escape].map(|key| ui.input(|input| input.key_pressed(key)));
        ui.add(form::live_text(typed, "Column, row")).accessible_name("Column, row").request_focus();
        let cell = editor.tab().cell_named(typed);
        if let (Err(reason), true) = (&cell, typed.trim().contains([',', ' '])) {
            widgets::problem(ui, reason);
        }
        let (go, cancel) = footer(ui, |ui| {
            (
                ui.add_enabled(cell.is_ok(), |ui: &mut _| widgets::primary_button(ui, None, "Go")).clicked(),
                ui.button("Cancel").clicked(),
            )
        });
        let went = cell.ok().filter(|_| go || entered).map(|cell| editor.tab_mut().go_to_cell(cell));
        if went.is_some() || cancel || escaped { State::Closed } else { State::Open }
    })
}

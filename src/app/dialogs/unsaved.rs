use egui::Context;

use super::{State, default_button, footer, modal};
use crate::editor::{Closing, Editor};

pub fn show(context: &Context, editor: &mut Editor, closing: Closing) -> State {
    let Some(title) = editor.tab_with_id(closing.tab).map(|tab| tab.title()) else { return State::Closed };
    modal(context, "Save your changes?", 380.0, |ui| {
        ui.label(format!("“{title}” has changes that will be lost if you close it without saving."));
        footer(ui, |ui| {
            if default_button(ui, "Save", true) {
                editor.show_tab(closing.tab);
                editor.save(Some(closing));
            } else if ui.button("Cancel").clicked() {
            } else if ui.button("Don’t Save").clicked() {
                editor.discard(closing);
            } else {
                return State::Open;
            }
            State::Closed
        })
    })
}

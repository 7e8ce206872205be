//! Dialogs whose every change is made at once, and can be undone while they are open.

use egui::{Align, Layout, Ui, UiBuilder, vec2};

use super::{State, footer};
use crate::app::{keys, theme, widgets};
use crate::editor::{Editor, actions};

/// Splits the rest of a dialog's width into columns of those shares, as tall as the window allows up to `tallest`.
pub fn columns<const COUNT: usize>(ui: &mut Ui, tallest: f32, shares: [f32; COUNT]) -> [Ui; COUNT] {
    const GUTTER: f32 = 2.0 * theme::GAP;
    /// For the dialog's title, its footer and the margin around it.
    const SURROUNDINGS: f32 = 160.0;
    let height = (ui.ctx().content_rect().height() - SURROUNDINGS).min(tallest);
    let (_, mut rest) = ui.allocate_space(vec2(ui.available_width(), height.max(SURROUNDINGS)));
    let unit = (rest.width() - GUTTER * (COUNT - 1) as f32) / shares.iter().sum::<f32>();
    std::array::from_fn(|index| {
        let rect = rest.with_max_x((rest.left() + shares[index] * unit).floor());
        rest.min.x = rect.right() + GUTTER;
        ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect).layout(Layout::top_down(Align::Min)))
    })
}

/// Done, Undo and Redo with their keys, and a line that says what the mouse does.
pub fn done_footer(ui: &mut Ui, editor: &mut Editor, hint: &str) -> State {
    footer(ui, |ui| {
        let is_done = widgets::primary_button(ui, None, "Done").clicked();
        // Redo goes first, since its chord holds Undo's.
        for action in ["edit.redo", "edit.undo"].into_iter().filter_map(actions::find) {
            widgets::action_icon(ui, editor, action.id);
            let chords: Vec<_> = action.chords(&editor.settings).into_iter().filter_map(keys::parse).collect();
            if !ui.ctx().text_edit_focused()
                && chords.iter().any(|chord| ui.input_mut(|input| input.consume_shortcut(chord)))
            {
                action.run(editor);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(widgets::quiet(ui, hint).small()).truncate());
        });
        if is_done { State::Closed } else { State::Open }
    })
}

use egui::Context;

use super::{State, default_button, footer, modal};
use crate::app::{theme, widgets};
use crate::editor::{Editor, OutsideChange};

pub fn show(context: &Context, editor: &mut Editor, change: &OutsideChange) -> State {
    let (name, problem) = (change.file.file_name().unwrap_or_default().display(), change.problem());
    let keep = if change.stopped_a_save() { "Save Mine Over It" } else { "Keep Mine" };
    modal(context, "The file changed on disk", 480.0, |ui| {
        let nothing_written = if change.stopped_a_save() { " Nothing has been saved yet." } else { "" };
        ui.label(format!(
            "“{name}” was changed by another program, and differs from what you have here.{nothing_written}"
        ));
        ui.add_space(theme::GAP);
        let advice = "Merge keeps the changes of both, and shows you where they disagree. Reload takes the file’s \
            version; Undo brings yours back. Keeping yours loses the file’s changes when you save.";
        match &problem {
            Some(problem) => widgets::problem(ui, problem),
            None => _ = ui.label(widgets::quiet(ui, advice)),
        }
        footer(ui, |ui| {
            let is_readable = problem.is_none();
            if is_readable && default_button(ui, "Merge", true) {
                editor.merge_with_file(change.clone());
            } else if is_readable && ui.button("Reload").clicked() {
                editor.reload(change);
            } else if ui.button(keep).clicked() {
                editor.keep_own(change);
            } else if !ui.button("Cancel").clicked() {
                return State::Open;
            }
            State::Closed
        })
    })
}

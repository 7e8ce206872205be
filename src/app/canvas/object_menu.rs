//! The menu that a right click on an object layer opens.

use egui::Response;

use crate::app::widgets;
use crate::editor::Editor;
use crate::editor::actions::{self, GROUPS, Menu};

const EDITS: [&[&str]; 2] = [
    &["edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete"],
    &["edit.flip-across", "edit.flip-down", "edit.turn-left", "edit.turn-right"],
];

/// `was_in_gesture` is true where the click ended a polygon or cancelled a drag.
pub fn show(canvas: &Response, editor: &mut Editor, was_in_gesture: bool) {
    let is_on_objects = editor.tab().layer().is_some_and(|layer| layer.objects().is_some());
    let is_plain = !was_in_gesture && canvas.ctx.input(|input| input.modifiers.is_none());
    if !is_on_objects || canvas.secondary_clicked() && !is_plain {
        return;
    }
    if canvas.secondary_clicked() {
        editor.tab_mut().select_under_pointer();
    }
    widgets::context_menu(canvas, |ui| {
        let listed = GROUPS.iter().filter(|(menu, _)| *menu == Menu::Object).flat_map(|(_, listed)| *listed);
        let edits = EDITS.map(|ids| Vec::from_iter(ids.iter().filter_map(|id| actions::find(id))));
        for (index, mut group) in edits.into_iter().chain([listed.collect()]).enumerate() {
            group.retain(|action| action.applies(editor));
            if index > 0 && !group.is_empty() {
                ui.separator();
            }
            group.into_iter().for_each(|action| widgets::action_item(ui, editor, action));
        }
    });
}

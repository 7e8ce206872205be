//! The menu that a right click on an object layer opens.

use egui::Response;

use crate::app::{menus, widgets};
use crate::editor::Editor;
use crate::editor::actions::{self, Menu};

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
        for action in ["edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete"]
            .into_iter()
            .filter_map(actions::find)
        {
            widgets::action_item(ui, editor, action);
        }
        ui.separator();
        menus::items(ui, editor, &[Menu::Object]);
    });
}

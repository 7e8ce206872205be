use lucide_icons::Icon;

use super::Action;
use crate::editor::notices::Occasion;
use crate::editor::{Dialog, Editor};

pub const LOCATE: Action = Action::new("file.locate", "Locate Missing Files…", show_missing_files)
    .icon(Icon::FileSearch)
    .when(Editor::has_missing_files);

pub const ACTIONS: &[Action] = &[
    Action::new("file.export", "Export…", Editor::ask_how_to_export).keys(&["Ctrl+Shift+E"]).icon(Icon::FileOutput),
    Action::new("file.export-again", "Export Again", Editor::export_again).keys(&["Ctrl+E"]),
    Action::new("file.export-picture", "Export Picture…", Editor::ask_to_export_picture).icon(Icon::Image),
    LOCATE,
];

fn show_missing_files(editor: &mut Editor) {
    editor.notices.outdate(editor.tab().id, Occasion::Opening);
    editor.dialogs.push(Dialog::MissingFiles);
}

use lucide_icons::Icon;

use super::Action;
use crate::editor::{Closing, Dialog, Editor, NewDocument};
use crate::format::native::Form;

pub const RECOVER: Action =
    Action::new("file.recover", "Recover Unsaved Work…", Editor::ask_to_recover).icon(Icon::FileClock).always();

/// Also for a system whose file dialog starts and then fails, which looks just like one that was cancelled.
pub const TYPED_PATHS: Action = Action::switch("file.typed-paths", "Type Paths Instead of Browsing", false).always();

pub const OPENING: &[Action] = &[
    Action::new("file.new", "New…", |editor| editor.dialogs.push(Dialog::NewDocument(NewDocument::default())))
        .keys(&["Ctrl+N"])
        .icon(Icon::FilePlus)
        .always(),
    Action::new("file.open", "Open…", Editor::ask_to_open).keys(&["Ctrl+O"]).icon(Icon::FolderOpen).always(),
    Action::new("file.sample", "Open a Sample…", |editor| editor.dialogs.push(Dialog::Samples))
        .icon(Icon::Gamepad2)
        .always(),
    RECOVER,
    TYPED_PATHS,
];

pub const SAVING: &[Action] = &[
    Action::new("file.save", "Save", |editor| editor.save(None))
        .keys(&["Ctrl+S"])
        .icon(Icon::Save)
        .when(Editor::has_document),
    Action::new("file.save-as", "Save As…", |editor| editor.ask_to_save_as(Form::SelfContained, None))
        .keys(&["Ctrl+Shift+S"])
        .when(Editor::has_document),
    Action::new("file.save-linked", "Save As Linked…", |editor| editor.ask_to_save_as(Form::Linked, None))
        .when(Editor::has_document),
    Action::new("file.save-lightweight", "Save As Lightweight…", |editor| {
        editor.ask_to_save_as(Form::Lightweight, None)
    })
    .when(|editor| editor.tab().document().images.iter().any(|image| image.address().is_some())),
];

pub const CLOSING: &[Action] = &[
    Action::new("file.close", "Close", |editor| editor.close(Closing { tab: editor.tab().id, quitting: false }))
        .keys(&["Ctrl+W"])
        .when(Editor::has_document),
    Action::new("file.quit", "Quit", Editor::quit).keys(&["Ctrl+Q"]).always(),
];

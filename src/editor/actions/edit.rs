use std::sync::Arc;

use lucide_icons::Icon;

use super::Action;
use crate::edit::{CellEdit, CellLayer, Ink, ObjectEdit};
use crate::editor::{Editor, Selection};
use crate::geom::CellSet;

pub const HISTORY: &[Action] = &[
    Action::new("edit.undo", "Undo", |editor| editor.tab_mut().undo()).keys(&["Ctrl+Z"]).icon(Icon::Undo2).when(
        |editor| editor.is_editing() && (editor.tab().history().undo_label().is_some() || editor.tab().is_in_gesture()),
    ),
    Action::new("edit.redo", "Redo", |editor| editor.tab_mut().redo())
        .keys(&["Ctrl+Shift+Z", "Ctrl+Y"])
        .icon(Icon::Redo2)
        .when(|editor| editor.is_editing() && editor.tab().history().redo_label().is_some()),
];

pub const SELECTION: &[Action] = &[
    Action::new("edit.delete", "Delete", delete).keys(&["Delete", "Backspace"]).icon(Icon::Trash2).when(has_selection),
    Action::new("edit.select-all", "Select All", select_all).keys(&["Ctrl+A"]),
    Action::new("edit.select-none", "Select None", |editor| editor.tab_mut().selection = Selection::default())
        .keys(&["Ctrl+Shift+A"])
        .when(has_selection),
    Action::new("edit.invert-selection", "Invert Selection", invert_selection).keys(&["Ctrl+I"]),
];

pub const KEYS_ONLY: &[Action] = &[
    Action::new("edit.cancel", "Cancel", cancel).keys(&["Escape"]),
    Action::new("edit.finish", "Finish Shape", |editor| editor.tab_mut().finish_gesture())
        .keys(&["Enter"])
        .when(|editor| editor.tab().is_in_gesture()),
];

pub fn has_selection(editor: &Editor) -> bool {
    editor.is_editing() && !editor.tab().selection.is_empty()
}

fn cancel(editor: &mut Editor) {
    if !editor.tab_mut().cancel_gesture() {
        editor.tab_mut().selection = Selection::default();
    }
}

pub fn delete(editor: &mut Editor) {
    editor.tab_mut().finish_gesture();
    let Selection { objects, cells } = editor.tab().selection.clone();
    if !objects.is_empty() {
        editor.apply("Delete", ObjectEdit::Remove { objects: objects.iter().copied().collect() });
    } else if let Some(layer) = editor.open_layer() {
        editor.apply("Delete", CellEdit::Paint { layer, cells: CellSet::clone(&cells), ink: Ink::Erase });
    }
}

fn select_all(editor: &mut Editor) {
    editor.tab_mut().selection = Selection::default();
    invert_selection(editor);
}

fn invert_selection(editor: &mut Editor) {
    let tab = editor.tab_mut();
    tab.finish_gesture();
    let Some(layer) = tab.layer().cloned() else { return };
    if let Ok(cells) = CellLayer::find(tab.document(), layer.id) {
        let mut others = CellSet::from(cells.extent());
        others.remove_all(&tab.selection.cells);
        tab.selection.cells = Arc::new(others);
    } else if let Some(content) = layer.objects()
        && editor.open_layer().is_some()
    {
        let others = content.objects.with_ids(|id| !editor.tab().selection.objects.contains(&id));
        editor.tab_mut().selection = Selection::of_objects(others.map(|object| object.id));
    }
}

use std::sync::Arc;

use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use super::Action;
use crate::edit::{CellLayer, ObjectEdit, RegionEdit};
use crate::editor::{Dialog, Editor, Request, Selection, TileSearch};
use crate::geom::CellSet;
use crate::model::Id;

pub const HISTORY: &[Action] = &[
    Action::new("edit.undo", "Undo", |editor| editor.tab_mut().undo()).keys(&["Ctrl+Z"]).icon(Icon::Undo2).when(
        |editor| editor.is_editing() && (editor.tab().history().undo_label().is_some() || editor.tab().is_in_gesture()),
    ),
    Action::new("edit.redo", "Redo", |editor| editor.tab_mut().redo())
        .keys(&["Ctrl+Shift+Z", "Ctrl+Y"])
        .icon(Icon::Redo2)
        .when(|editor| editor.is_editing() && editor.tab().history().redo_label().is_some()),
];

pub const CLIPBOARD: &[Action] = &[
    Action::new("edit.cut", "Cut", |editor| editor.copy_then(delete))
        .keys(&["Ctrl+X"])
        .icon(Icon::Scissors)
        .when(has_selection),
    Action::new("edit.copy", "Copy", |editor| editor.copy_then(|_| {}))
        .keys(&["Ctrl+C"])
        .icon(Icon::Copy)
        .when(has_selection),
    Action::new("edit.paste", "Paste", |editor| editor.requests.push(Request::Paste))
        .keys(&["Ctrl+V"])
        .icon(Icon::ClipboardPaste),
    Action::new("edit.duplicate", "Duplicate", Editor::duplicate)
        .keys(&["Ctrl+D"])
        .icon(Icon::CopyPlus)
        .when(has_selection),
];

pub const FINDING: &[Action] = &[Action::new("edit.find-tile", "Find and Replace Tile…", |editor| {
    editor.dialogs.push(Dialog::Find(TileSearch::new(editor.tab()).into()))
})
.keys(&["Ctrl+F"])
.icon(Icon::Replace)];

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
    let tab = editor.tab_mut();
    if !tab.cancel_gesture() && !tab.kit.let_go_of_cutting() {
        tab.selection = Selection::default();
    }
}

fn delete(editor: &mut Editor) {
    editor.tab_mut().finish_gesture();
    let objects = editor.tab().selection.objects.clone();
    if objects.is_empty() {
        if let Some(region) = editor.open_layer().and_then(|_| editor.tab().region()) {
            editor.apply("Delete", RegionEdit::Clear { region });
        }
    } else {
        let remove = ObjectEdit::Remove { objects: objects.iter().copied().collect() };
        editor.apply_then("Delete", remove, move |editor| tell_of_loose_ends(editor, &objects));
    }
}

fn tell_of_loose_ends(editor: &mut Editor, removed: &FxHashSet<Id>) {
    let layers = editor.tab().document().levels.iter().flat_map(|level| level.all_layers());
    let lists = layers.filter_map(|placed| placed.layer.objects());
    let named = lists.flat_map(|content| content.objects.naming_others()).flat_map(|(.., object)| object.targets());
    match named.filter(|target| removed.contains(target)).count() {
        0 => {}
        1 => editor.notices.refusal("One reference now leads to nothing. Undo brings its target back."),
        count => {
            editor.notices.refusal(format!("{count} references now lead to nothing. Undo brings their targets back."))
        }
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
        let (all, selected) = (cells.extent(cells.grid.cell_at(tab.camera().centre)), tab.selection.cells.clone());
        let invert = move || {
            let mut others = CellSet::from(all);
            others.remove_all(&selected);
            Arc::new(others)
        };
        editor.before_going_on("Select", invert, |editor, others| editor.tab_mut().selection.cells = others);
    } else if let Some(content) = layer.objects()
        && editor.open_layer().is_some()
    {
        let others = content.objects.with_ids(|id| !editor.tab().selection.objects.contains(&id));
        editor.tab_mut().selection = Selection::of_objects(others.map(|object| object.id));
    }
}

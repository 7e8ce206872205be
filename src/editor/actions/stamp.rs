use lucide_icons::Icon;

use super::Action;
use crate::edit::{AssetEdit, Stamp};
use crate::editor::tools::{has_cells, has_objects};
use crate::editor::{Dialog, Editor, Kit};

pub const ACTIONS: &[Action] = &[
    Action::new("stamp.flip-across", "Flip Stamp Left to Right", |editor| turn(editor, Stamp::flipped_across))
        .keys(&["X"])
        .icon(Icon::FlipHorizontal2)
        .when(paints_cells),
    Action::new("stamp.flip-down", "Flip Stamp Top to Bottom", |editor| turn(editor, Stamp::flipped_down))
        .keys(&["Y"])
        .icon(Icon::FlipVertical2)
        .when(paints_cells),
    Action::new("stamp.turn-left", "Rotate Stamp Left", |editor| turn(editor, Stamp::turned_left))
        .keys(&["Shift+Z"])
        .icon(Icon::RotateCcw)
        .when(paints_cells),
    Action::new("stamp.turn-right", "Rotate Stamp Right", |editor| turn(editor, Stamp::turned_right))
        .keys(&["Z"])
        .icon(Icon::RotateCw)
        .when(paints_cells),
    Action::new("stamp.random", "Random Mode", |editor| editor.tab_mut().kit.random ^= true)
        .keys(&["D"])
        .icon(Icon::Dices)
        .checked(|editor| editor.tab().kit.random)
        .when(paints_cells),
    Action::new("brush.smaller", "Smaller Brush", |editor| resize_brush(editor, -1)).keys(&["["]),
    Action::new("brush.larger", "Larger Brush", |editor| resize_brush(editor, 1)).keys(&["]"]),
];

pub const TILESETS: &[Action] = &[
    Action::new("tileset.add", "Add Tileset…", Editor::ask_for_sheet).icon(Icon::Plus),
    Action::new("tileset.settings", "Tileset Settings…", |editor| {
        editor.dialogs.extend(editor.shown_sheet().map(Box::new).map(Dialog::Sheet))
    })
    .icon(Icon::Settings2)
    .when(|editor| editor.is_editing() && editor.shown_sheet().is_some()),
    Action::new("tileset.replace", "Replace Picture…", |editor| {
        editor.tab().kit.tileset.inspect(|&tileset| editor.ask_to_replace_sheet(tileset));
    })
    .icon(Icon::Image)
    .when(|editor| editor.is_editing() && editor.shown_tileset().is_some_and(|tileset| tileset.sheet.is_some())),
    Action::new("tileset.remove", "Remove Tileset", |editor| {
        editor.tab().kit.tileset.map(|tileset| editor.apply("Remove Tileset", AssetEdit::RemoveTileset { tileset }));
    })
    .icon(Icon::Trash2)
    .when(|editor| editor.is_editing() && editor.shown_tileset().is_some()),
];

fn paints_cells(editor: &Editor) -> bool {
    editor.is_editing() && editor.tab().layer().is_some_and(|layer| has_cells(layer))
}

fn turn(editor: &mut Editor, turned: fn(&Stamp) -> Stamp) {
    let tab = editor.tab_mut();
    if let Some(layer) = tab.layer().cloned() {
        tab.kit.set_stamp(&layer, turned(tab.kit.stamp_for(&layer)));
    }
}

fn resize_brush(editor: &mut Editor, steps: i32) {
    let tab = editor.tab_mut();
    if tab.layer().is_some_and(|layer| has_objects(layer)) {
        let (smallest, largest) = Kit::SCATTER_RADII.into_inner();
        tab.kit.scatter_radius = (tab.kit.scatter_radius * 1.25f64.powi(steps)).round().clamp(smallest, largest);
    } else if tab.layer().is_some_and(|layer| layer.paint().is_some()) {
        tab.kit.paint.resize(steps);
    } else {
        tab.kit.brush_size = (tab.kit.brush_size + steps).clamp(1, Kit::LARGEST_BRUSH);
    }
}

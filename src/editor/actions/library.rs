//! Tiles, sprites, walking and the world.

use lucide_icons::Icon;

use super::Action;
use crate::editor::Editor;
use crate::editor::tools::has_objects;

pub const EDIT_TILES: Action = Action::new("tileset.edit", "Edit Tiles…", Editor::open_tile_editor)
    .keys(&["Ctrl+T"])
    .icon(Icon::PencilRuler)
    .when(|editor| editor.is_editing() && editor.shown_tileset().is_some());

pub const ADD_SPRITES: Action =
    Action::new("sprite.add", "Add Sprites…", Editor::ask_for_sprites).icon(Icon::ImagePlus).when(is_placing);

pub const WALKING_GRID: Action =
    Action::switch("view.walking", "Walking Grid", false).keys(&["Shift+K"]).icon(Icon::Footprints);

pub const WORLD: Action = Action::new("view.world", "World View", switch_world)
    .keys(&["Shift+W"])
    .icon(Icon::Globe)
    .checked(|editor| editor.tab().world.is_open());

pub fn is_placing(editor: &Editor) -> bool {
    editor.is_editing() && editor.tab().layer().is_some_and(|layer| has_objects(layer))
}

fn switch_world(editor: &mut Editor) {
    if editor.tab().world.is_open() { editor.tab_mut().world.close() } else { editor.show_world() }
}

/// While the world is shown, nothing may change what is inside a level unseen.
pub(super) fn suits_view(action: &Action, editor: &Editor) -> bool {
    const FOR_THE_WORLD: [&str; 7] = ["file.", "view.", "level.", "play.", "help.", "edit.undo", "edit.redo"];
    let is_for_the_world = FOR_THE_WORLD.iter().any(|start| action.id.starts_with(start)) && action.id != "view.go-to";
    is_for_the_world || !editor.tab().world.is_open()
}

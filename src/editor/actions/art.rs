use lucide_icons::Icon;

use super::Action;
use crate::editor::Editor;

pub const FILES: &[Action] = &[
    Action::new("file.from-picture", "Map from a Picture…", Editor::ask_for_map_picture).icon(Icon::ImagePlus).always(),
    Action::new("file.reload-pictures", "Reload Pictures", Editor::reload_pictures)
        .icon(Icon::RefreshCw)
        .when(Editor::has_picture_sources),
];

pub const SWAPS: &[Action] = &[
    Action::new("tileset.add-swap", "Add Palette Swap…", |editor| editor.draft_swap(true))
        .icon(Icon::Palette)
        .when(|editor| editor.is_editing() && editor.shown_tileset().is_some()),
    Action::new("tileset.swap-colors", "Change Swapped Colours…", |editor| editor.draft_swap(false))
        .icon(Icon::Pipette)
        .when(|editor| editor.is_editing() && editor.shown_tileset().is_some_and(|tileset| tileset.swap.is_some())),
];

use lucide_icons::Icon;

use super::Action;
use crate::editor::Editor;
use crate::editor::tools::paint::has_paint;

pub const NEW_LAYER: &[Action] =
    &[Action::new("layer.add-paint", "New Paint Layer", Editor::add_paint_layer).icon(Icon::Brush)];

pub const CHUNKS: Action =
    Action::switch("view.paint-chunks", "Paint Chunks", false).icon(Icon::LayoutGrid).when(is_painting);

pub const ACTIONS: &[Action] = &[
    Action::new("texture.add", "Add Texture…", Editor::ask_for_textures).icon(Icon::Plus).when(is_painting),
    Action::new("paint.export-chunks", "Export Paint Chunks…", Editor::ask_to_export_chunks)
        .icon(Icon::Images)
        .when(is_painting),
];

pub fn is_painting(editor: &Editor) -> bool {
    editor.is_editing() && editor.tab().layer().is_some_and(|layer| has_paint(layer))
}

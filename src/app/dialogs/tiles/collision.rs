//! What blocks on a tile: by a preset, from its pixels, or drawn.

use egui::{ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2};
use lucide_icons::Icon;

use super::{Shown, note, stage};
use crate::app::theme;
use crate::app::widgets::{self, form};
use crate::edit::{CollisionPreset, ONE_WAY, TileChange, TileList};
use crate::editor::sketch::Pen;
use crate::editor::{Editor, TileEditor};
use crate::geom::Size;
use crate::model::{Collision, Object};

const PENS: [(Pen, Icon, &str); 4] = [
    (Pen::Select, Icon::MousePointer2, "Move Shapes and Corners"),
    (Pen::Rectangle, Icon::Square, "Draw a Rectangle"),
    (Pen::Ellipse, Icon::Circle, "Draw an Ellipse"),
    (Pen::Polygon, Icon::Pentagon, "Draw a Polygon"),
];
const PRESETS_IN_A_ROW: usize = 8;

pub fn show(ui: &mut Ui, editor: &mut Editor, tiles: &mut TileEditor, shown: &Shown) {
    stage::show(ui, editor, tiles, shown, TileList::Collision, 0.55);
    ui.horizontal(|ui| pens(ui, editor, tiles, shown));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ready_made(ui, editor, tiles, shown));
}

fn ready_made(ui: &mut Ui, editor: &mut Editor, tiles: &TileEditor, shown: &Shown) {
    widgets::section(ui, "In one click", |_| {});
    let side = ((ui.available_width() + theme::GAP_SMALL) / PRESETS_IN_A_ROW as f32 - theme::GAP_SMALL).floor();
    for row in CollisionPreset::ALL.chunks(PRESETS_IN_A_ROW) {
        ui.horizontal(|ui| {
            for &(preset, name) in row {
                let is_on =
                    shown.data.collision == preset.shape(shown.size).as_slice() && !shown.is_mixed(|it| &it.collision);
                if preset_button(ui, preset, name, is_on, side) {
                    tiles.change(editor, "Change Collision", TileChange::Preset(preset));
                }
            }
        });
    }
    if widgets::labelled_button(ui, Icon::WandSparkles, "From Opaque Pixels").clicked() {
        tiles.trace_collision(editor);
    }
    match editor.tab().layer().filter(|layer| layer.tiles().is_some()) {
        Some(layer) if layer.collision == Collision::None => {
            note(ui, &format!("Shapes block on layers that collide, and “{}” does not.", layer.name));
        }
        _ => note(ui, "On a solid layer, a tile with no shape blocks its whole cell."),
    }
}

fn pens(ui: &mut Ui, editor: &mut Editor, tiles: &mut TileEditor, shown: &Shown) {
    for (pen, icon, name) in PENS {
        if widgets::icon_toggle(ui, icon, name, tiles.sketch.pen == pen).clicked() {
            tiles.sketch.take_up(pen);
        }
    }
    let Some(shape) = shown.data.collision.iter().find(|shape| Some(shape.id) == tiles.sketch.selected) else { return };
    crate::app::tool_bar::divider(ui);
    if let Some(is_one_way) = form::switch(ui, shape.class == ONE_WAY, "One-way") {
        let class = if is_one_way { ONE_WAY } else { "" }.into();
        tiles.put(editor, TileList::Collision, Object { class, ..shape.clone() });
    }
    if widgets::icon_button(ui, Icon::Trash2, "Remove Shape").clicked() {
        tiles.change(editor, "Remove Shape", TileChange::Remove(TileList::Collision, shape.id));
    }
}

fn preset_button(ui: &mut Ui, preset: CollisionPreset, name: &str, is_on: bool, side: f32) -> bool {
    let (colors, size) = (theme::colors(ui.ctx()), Size::square(16));
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_on, name));
    let fill = if is_on {
        colors.accent_wash
    } else if response.hovered() {
        colors.control_hovered
    } else {
        colors.control
    };
    let tile = rect.shrink((side / 5.0).round());
    ui.painter().rect_filled(rect, theme::CORNER, fill);
    ui.painter().rect_stroke(tile, 0.0, Stroke::new(1.0, colors.text_faint), StrokeKind::Inside);
    stage::paint_shapes(ui.painter(), tile, size, TileList::Collision, preset.shape(size).as_slice());
    response.on_hover_text(name).clicked()
}

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::app::widgets::{self, list::Row};
use crate::app::{menus, theme};
use crate::edit::LayerChange;
use crate::editor::Editor;
use crate::editor::actions::Menu;
use crate::editor::actions::layer::toggle_solid;
use crate::model::{Collision, Content, Document, Id, Layer, PlacedLayer};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    egui::Panel::bottom("layer buttons").frame(egui::Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            egui::Popup::menu(&widgets::labelled_button(ui, Icon::Plus, "Add Layer"))
                .style(theme::menu_style)
                .show(|ui| menus::items(ui, editor, &[Menu::NewLayer]));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ["layer.delete", "layer.duplicate", "layer.lower", "layer.raise"]
                    .into_iter()
                    .for_each(|id| widgets::action_icon(ui, editor, id));
            });
        });
    });
    let level = editor.tab().level().clone();
    if level.layers.is_empty() {
        let button = |ui: &mut Ui| widgets::action_button(ui, editor, "layer.add-tiles");
        return widgets::empty_state(ui, "Layers hold everything in a level.", button);
    }
    let is_folded = |group: Id| ui.data(|data| data.get_temp(folding_key(group))) == Some(true);
    let (mut layers, mut hidden_below) = (level.all_layers(), usize::MAX);
    layers.reverse();
    layers.retain(|placed| {
        let is_shown = placed.depth <= hidden_below;
        if is_shown {
            hidden_below = if is_folded(placed.layer.id) { placed.depth } else { usize::MAX };
        }
        is_shown
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, layers.len(), |ui, rows| {
        layers.iter().skip(rows.start).take(rows.len()).for_each(|placed| row(ui, editor, placed));
    });
}

fn folding_key(group: Id) -> egui::Id {
    egui::Id::unique(("folded", group))
}

fn icon(document: &Document, layer: &Layer) -> Icon {
    match layer.content {
        Content::Tiles(_) => Icon::Grid2x2,
        Content::Terrain(_) if document.is_water(layer) => Icon::Droplets,
        Content::Terrain(_) => Icon::Mountain,
        Content::Paint(_) => Icon::Paintbrush,
        Content::Objects(_) => Icon::Shapes,
        Content::Image(_) => Icon::Image,
        Content::Group(_) => Icon::Folder,
    }
}

fn row(ui: &mut Ui, editor: &mut Editor, &PlacedLayer { layer, depth, visible, .. }: &PlacedLayer) {
    let id = layer.id;
    let icon = icon(editor.tab().document(), layer);
    let is_chosen = editor.tab().layer_id() == Some(layer.id);
    let row = Row { list: "layers", id, icon, name: &layer.name, depth, is_chosen, is_faded: !visible };
    let row = row.show(ui, |ui| {
        switches(ui, editor, layer);
        if layer.children().is_some() {
            let is_folded = ui.data(|data| data.get_temp(folding_key(id))) == Some(true);
            let (glyph, verb) = if is_folded { (Icon::ChevronRight, "Unfold") } else { (Icon::ChevronDown, "Fold") };
            if widgets::icon_button(ui, glyph, &format!("{verb} {}", layer.name)).clicked() {
                ui.data_mut(|data| data.insert_temp(folding_key(id), !is_folded));
            }
        }
    });
    if row.response.clicked() || row.response.secondary_clicked() || row.response.drag_started() {
        editor.tab_mut().choose_layer(id);
    }
    if let Some(name) = row.renamed {
        editor.change_layer("Rename Layer", id, LayerChange::Name(name));
    }
    if let Some((moved, above)) = row.dropped {
        editor.move_layer_beside(moved, id, above);
    }
    widgets::context_menu(&row.response, |ui| menus::items(ui, editor, &[Menu::Layer]));
}

/// The eye, the lock and the wall. Those in their usual position are faint, and the others are lit.
fn switches(ui: &mut Ui, editor: &mut Editor, layer: &Layer) {
    let is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
    let mut switch = |ui: &mut Ui, glyph, tip: String, stands_out: bool, label, change| {
        ui.set_opacity(if stands_out {
            1.0
        } else if is_pointed_at {
            0.7
        } else {
            0.3
        });
        if widgets::icon_toggle(ui, glyph, &tip, stands_out).clicked() {
            editor.change_layer(label, layer.id, change);
        }
        ui.set_opacity(1.0);
    };
    let name = &layer.name;
    let (eye, verb) = if layer.visible { (Icon::Eye, "Hide") } else { (Icon::EyeOff, "Show") };
    switch(
        ui,
        eye,
        format!("{verb} {name}"),
        !layer.visible,
        "Show or Hide Layer",
        LayerChange::Visible(!layer.visible),
    );
    let (lock, verb) = if layer.locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
    switch(
        ui,
        lock,
        format!("{verb} {name}"),
        layer.locked,
        "Lock or Unlock Layer",
        LayerChange::Locked(!layer.locked),
    );
    if layer.can_collide() {
        let guessed = if layer.collision_guessed { " (guessed on import)" } else { "" };
        let (wall, tip) = match layer.collision {
            Collision::None => (Icon::BrickWall, format!("Make {name} solid")),
            Collision::Shapes => (Icon::TriangleRight, format!("{name} collides by its tiles' shapes{guessed}")),
            Collision::Solid => (Icon::BrickWall, format!("{name} is solid{guessed}")),
        };
        switch(ui, wall, tip, layer.collision != Collision::None, "Change Collision", toggle_solid(layer));
    }
}

use egui::Ui;

use super::properties;
use crate::app::widgets::{self, form};
use crate::edit::templates::default_bounds;
use crate::edit::{LevelChange, LevelEdit, Owner};
use crate::editor::Editor;
use crate::model::limits::IMAGE_SIDE;
use crate::model::{Color, Level};
use crate::obstacles::WalkingGrid;

const FIRST_BACKGROUND: Color = Color::rgb(0x8ecbf0);

pub fn show(ui: &mut Ui, editor: &mut Editor, level: &Level) {
    let mut row = |ui: &mut Ui, name: &str, field: &dyn Fn(&mut Ui) -> Option<LevelChange>| {
        if let Some(change) = form::row(ui, name, field) {
            editor.apply(&format!("Change {name}"), LevelEdit::Change { level: level.id, change });
        }
    };
    row(ui, "Name", &|ui| form::text(ui, &level.name, "").map(LevelChange::Name));
    row(ui, "Background", &|ui| {
        form::optional_color(ui, level.background, FIRST_BACKGROUND).map(LevelChange::Background)
    });
    row(ui, "In the world", &|ui| {
        form::pixels(ui, ["World X", "World Y"], level.world_position).map(LevelChange::WorldPosition)
    });
    if let Some(grid) = widgets::grid_form::show(ui, level.grid) {
        editor.apply("Change Grid", LevelEdit::Change { level: level.id, change: LevelChange::Grid(grid) });
    }
    match level.bounds {
        None => form::fact(ui, "Size", "Grows as you paint"),
        Some(bounds) => form::row(ui, "Size", |ui| {
            form::before_icons(ui, 1, |ui| {
                ui.horizontal(|ui| ui.label(format!("{} × {} cells", bounds.width(), bounds.height())))
            });
            widgets::action_icon(ui, editor, "level.resize");
        }),
    }
    if let Some(infinite) = form::row(ui, "Infinite", |ui| form::switch(ui, level.bounds.is_none(), "")) {
        let bounds = (!infinite)
            .then(|| Some(level.used_cells()).filter(|used| !used.is_empty()).unwrap_or_else(default_bounds));
        editor.apply("Change Size", LevelEdit::Change { level: level.id, change: LevelChange::Bounds(bounds) });
    }
    form::row(ui, "Walking grid", |ui| node_size_field(ui, editor));
    properties::of(ui, editor, Owner::Level(level.id), &level.properties);
}

/// The present level's node size, and a button that gives it the usual one again.
pub fn node_size_field(ui: &mut Ui, editor: &mut Editor) {
    let level = editor.tab().level().clone();
    let typed =
        form::before_icons(ui, 1, |ui| form::number(ui, WalkingGrid::node_size_of(&level), 1..=IMAGE_SIDE, " px"));
    let reset = |ui: &mut Ui| widgets::icon_button(ui, lucide_icons::Icon::Undo2, "Reset Node Size");
    if let Some(size) = ui.add_visible(level.node_size.is_some(), reset).clicked().then_some(None).or(typed.map(Some)) {
        editor.apply("Change Node Size", LevelEdit::Change { level: level.id, change: LevelChange::NodeSize(size) });
    }
}

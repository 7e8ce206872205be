use egui::Context;

use super::{State, accept_or_cancel, modal};
use crate::app::widgets::{self, form};
use crate::app::{start, theme};
use crate::edit::templates::{GridKind, TEMPLATES};
use crate::editor::{Editor, NewDocument};
use crate::model::limits::{IMAGE_SIDE, LEVEL_SIDE};

const GRIDS: [(GridKind, &str); 4] = [
    (GridKind::Orthogonal, "Square"),
    (GridKind::Isometric, "Isometric"),
    (GridKind::Staggered, "Staggered isometric"),
    (GridKind::Hexagonal, "Hexagonal"),
];

pub fn show(context: &Context, editor: &mut Editor, wanted: &mut NewDocument) -> State {
    modal(context, "New document", start::ROW_WIDTH, |ui| {
        widgets::header(ui, "From a template", |_| {});
        if start::built_ins(ui, editor, TEMPLATES) {
            return State::Closed;
        }
        ui.add_space(theme::GAP);
        widgets::section(ui, "Or empty", |_| {});
        ui.scope(|ui| {
            ui.set_max_width(320.0);
            form::set(&mut wanted.grid, |grid| form::row(ui, "Grid", |ui| form::choice(ui, grid, GRIDS)));
            form::set(&mut wanted.cell_width, |width| {
                form::row(ui, "Cell width", |ui| form::number(ui, *width, 1..=IMAGE_SIDE, " px"))
            });
            ui.add_enabled_ui(!wanted.infinite, |ui| {
                let size = |ui: &mut _, cells| form::numbers(ui, ["Columns", "Rows"], cells, 1..=LEVEL_SIDE, " cells");
                form::set(&mut wanted.cells, |cells| form::row(ui, "Size", |ui| size(ui, *cells)));
            });
            form::row(ui, "", |ui| ui.checkbox(&mut wanted.infinite, "Infinite"));
        });
        accept_or_cancel(ui, "Create", None, || editor.new_document(wanted))
    })
}

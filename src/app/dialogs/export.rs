use egui::{Color32, Context, Label, ScrollArea, Ui};
use lucide_icons::Icon;

use super::{State, accept_or_cancel, default_button, footer, modal};
use crate::app::theme;
use crate::app::widgets::{self, form};
use crate::editor::{Editor, ExportChoice, PendingExport, sentence};
use crate::format::export::{Format, Plan};

const WIDTH: f32 = 480.0;
/// The same for every format, so that the controls stay where they are.
const LIST_HEIGHT: f32 = 200.0;

pub fn show(context: &Context, editor: &mut Editor, choice: &mut ExportChoice) -> State {
    modal(context, "Export", WIDTH, |ui| {
        let before = (choice.format, choice.level);
        let formats = Format::ALL.map(|format| (format, format!("{} · .{}", format.name(), format.extensions()[0])));
        form::set(&mut choice.format, |format| form::row(ui, "Format", |ui| form::choice(ui, format, formats)));
        let (count, level) = (editor.tab().document().levels.len(), editor.tab().level());
        if count > 1 {
            let all = (None, format!("All {count}, a file each"));
            let options = [all, (Some(level.id), format!("Only “{}”", level.name))];
            form::set(&mut choice.level, |level| form::row(ui, "Levels", |ui| form::choice(ui, level, options)));
        }
        if (choice.format, choice.level) != before {
            editor.preview_export(choice);
        }
        ui.add_space(theme::GAP);
        ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).auto_shrink(false).show(
            ui,
            |ui| match &choice.preview {
                None => _ = ui.label(widgets::quiet(ui, "Finding out what this format can hold…")),
                Some(Ok(plan)) => consequences(ui, plan),
                Some(Err(problem)) => widgets::problem(ui, problem),
            },
        );
        accept_or_cancel(ui, "Export…", None::<String>, || {
            editor.ask_where_to_export(choice);
            Ok(())
        })
    })
}

fn consequences(ui: &mut Ui, plan: &Plan) {
    let colors = theme::colors(ui.ctx());
    if plan.keeps_everything() {
        line(ui, Icon::CircleCheck, colors.accent, "this format holds everything in the document");
    }
    if plan.pictures > 1 {
        let advice = format!("{} pictures go beside the map, so it is best in a folder of its own", plan.pictures);
        line(ui, Icon::Images, colors.text_quiet, &advice);
    }
    let lists = [
        ("Not kept", &plan.lost, Icon::TriangleAlert, colors.warning),
        ("Baked in the export", &plan.baked, Icon::Layers, colors.text_quiet),
    ];
    for (title, notes, glyph, color) in lists.into_iter().filter(|list| !list.1.is_empty()) {
        widgets::section(ui, title, |_| {});
        notes.iter().for_each(|note| line(ui, glyph, color, note));
    }
}

fn line(ui: &mut Ui, glyph: Icon, color: Color32, note: &str) {
    ui.horizontal_top(|ui| {
        ui.label(widgets::icon(glyph).color(color));
        ui.add(Label::new(sentence(note)).wrap());
    });
}

pub fn show_clash(context: &Context, editor: &mut Editor, export: &PendingExport) -> State {
    modal(context, "Replace these files?", WIDTH, |ui| {
        ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
            for clash in &export.plan.clashes {
                line(ui, Icon::TriangleAlert, theme::colors(context).warning, &clash.to_string());
            }
        });
        ui.add_space(theme::GAP);
        ui.label(widgets::quiet(ui, "Nothing has been written yet. Replacing a file loses what is in it now."));
        footer(ui, |ui| {
            if default_button(ui, "Cancel", true) {
            } else if ui.button("Export Elsewhere…").clicked() {
                editor.ask_how_to_export();
            } else if ui.button("Replace").clicked() {
                editor.export_anyway(export.clone());
            } else {
                return State::Open;
            }
            State::Closed
        })
    })
}

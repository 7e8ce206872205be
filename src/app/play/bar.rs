//! The bars above the game: control of time, and what was guessed about an imported map.

use egui::{Align, Layout, Panel, RichText, ScrollArea, Ui, vec2};

use super::settings;
use crate::app::{theme, widgets};
use crate::editor::Editor;
use crate::editor::actions::play::{COLLIDERS, SETTINGS, TIME};
use crate::model::Knob;

const HEIGHT: f32 = theme::TOOL_BUTTON + 2.0 * theme::GAP_SMALL + 1.0;
const START_WIDTH: f32 = 150.0;
/// A name, then a width and a height in tiles.
const SIZES: [(&str, f64, f64); 3] = [("Small", 0.5, 0.5), ("1 tile", 0.875, 0.875), ("2 tiles", 0.85, 1.875)];

pub fn controls(ui: &mut Ui, editor: &mut Editor) {
    Panel::top("play controls").exact_size(HEIGHT).frame(theme::panel_frame(ui, theme::GAP_SMALL)).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            TIME.iter().for_each(|action| widgets::sized_action_icon(ui, editor, action, theme::TOOL_BUTTON));
            ui.separator();
            let Some(play) = &editor.tab().play else { return };
            ui.label(RichText::new(&play.run.stage().level.name).font(theme::strong(theme::TEXT)));
            ui.label(widgets::quiet(
                ui,
                format!("· {} · {:.1} s", play.run.stage().setup.profile, play.run.state().seconds()),
            ));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for action in [SETTINGS, COLLIDERS] {
                    widgets::sized_action_icon(ui, editor, &action, theme::TOOL_BUTTON);
                }
            });
        });
    });
}

pub fn guesses(ui: &mut Ui, editor: &mut Editor) {
    Panel::top("play guesses").frame(theme::panel_frame(ui, theme::GAP)).show(ui, |ui| {
        line(ui, editor, "How it plays", movement, |ui, editor| {
            let done = widgets::primary_button(ui, None, "Looks Right");
            editor.tab_mut().playtest.is_reviewed |=
                done.on_hover_text("All of this stays under Play Settings").clicked();
        });
        line(ui, editor, "Roles", roles, |ui, editor| {
            if ui.selectable_label(SETTINGS.is_on(editor), "All Roles…").clicked() {
                SETTINGS.run(editor);
            }
        });
    });
}

type Part = fn(&mut Ui, &mut Editor);

/// A title, controls that scroll where the window is narrow, and a button on the right.
fn line(ui: &mut Ui, editor: &mut Editor, title: &str, controls: Part, button: Part) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), theme::ROW), Layout::right_to_left(Align::Center), |ui| {
        button(ui, editor);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let title_width = ui.label(RichText::new(title).font(theme::strong(theme::TEXT))).rect.width();
            ui.add_space(theme::LABEL_WIDTH + theme::GAP - title_width);
            ScrollArea::horizontal().id_salt(title).show(ui, |ui| controls(ui, editor));
        });
    });
}

fn movement(ui: &mut Ui, editor: &mut Editor) {
    settings::profile(ui, editor);
    ui.separator();
    ui.label(widgets::quiet(ui, "Start"));
    ui.allocate_ui(vec2(START_WIDTH, theme::ROW), |ui| ui.name_inputs("Start", |ui| settings::start(ui, editor)));
    ui.separator();
    let Some(setup) = editor.tab().play.as_ref().map(|play| play.run.stage().setup.clone()) else { return };
    let size = (setup.get(Knob::Width), setup.get(Knob::Height));
    ui.label(widgets::quiet(ui, format!("Player {:.2} × {:.2} tiles", size.0, size.1)));
    for (name, width, height) in SIZES {
        if ui.selectable_label(size == (width, height), name).clicked() {
            editor.tune([(Knob::Width, Some(width)), (Knob::Height, Some(height))]);
        }
    }
}

fn roles(ui: &mut Ui, editor: &mut Editor) {
    let Some(play) = &mut editor.tab_mut().play else { return };
    let shown: Vec<_> = play.roles().iter().filter(|it| it.role.is_some()).cloned().collect();
    if shown.is_empty() {
        ui.label(widgets::quiet(ui, "Nothing blocks, hurts or can be picked up yet."));
    }
    for entry in shown {
        let chip = ui.button((widgets::quiet(ui, &entry.name), settings::role_label(entry.role)));
        let chip = chip.accessible_name(format!("Role of {}", entry.name));
        egui::Popup::menu(&chip).style(theme::menu_style).show(|ui| settings::role_items(ui, editor, &entry));
    }
}

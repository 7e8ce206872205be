use std::time::SystemTime;

use egui::{Context, ScrollArea, Sides, Ui};
use lucide_icons::Icon;

use super::{State, default_button, footer, modal};
use crate::app::{theme, widgets};
use crate::editor::{Abandoned, Editor};

pub fn show(context: &Context, editor: &mut Editor, found: &mut Vec<Abandoned>) -> State {
    modal(context, "Recover unsaved work", 460.0, |ui| {
        ui.label(widgets::quiet(ui, "Recovered documents open unsaved. Your files do not change until you save."));
        ui.add_space(theme::GAP);
        ScrollArea::vertical().max_height(10.0 * theme::ROW).show(ui, |ui| {
            found.extract_if(.., |work| is_discarded(ui, work)).for_each(Abandoned::discard);
        });
        footer(ui, |ui| {
            if default_button(ui, "Recover", true) {
                found.drain(..).for_each(|work| editor.recover(work));
            }
            if ui.button("Not Now").clicked() || found.is_empty() { State::Closed } else { State::Open }
        })
    })
}

fn is_discarded(ui: &mut Ui, Abandoned { about, written, .. }: &Abandoned) -> bool {
    let place = about.file.as_ref().or(about.imported_from.as_ref());
    let name = |ui: &mut Ui| {
        ui.label(widgets::icon(Icon::FileClock).color(theme::colors(ui.ctx()).text_quiet));
        ui.label(&about.title).on_hover_text(place.map_or("Never saved".into(), |it| it.display().to_string()));
    };
    let discard = |ui: &mut Ui| {
        let button = ui.button("Discard").accessible_name(format!("Discard {}", about.title));
        ui.add_space(theme::GAP);
        ui.label(widgets::quiet(ui, age(*written)));
        button.clicked()
    };
    Sides::new().height(theme::ROW).shrink_left().truncate().show(ui, name, discard).1
}

fn age(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        ..2 => "just now".into(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

use egui::{Context, ScrollArea, Sides};
use lucide_icons::Icon;

use super::{State, default_button, footer, modal};
use crate::app::{theme, widgets};
use crate::editor::Editor;
use crate::format::locate::{self, Kind};

pub fn show(context: &Context, editor: &mut Editor) -> State {
    if !editor.has_missing_files() {
        return State::Closed;
    }
    let document = editor.tab().document().clone();
    modal(context, "Missing files", 520.0, |ui| {
        let advice = "Nothing is lost: tiles show as numbers, and objects lack only what their template gives. \
                      Locate one file, and those near it are found too.";
        ui.label(widgets::quiet(ui, advice));
        ui.add_space(theme::GAP);
        ScrollArea::vertical().max_height(10.0 * theme::ROW).show(ui, |ui| {
            for missing in locate::missing(&document) {
                let glyph = match missing.kind {
                    Kind::Image(_) => Icon::Image,
                    Kind::Tileset(_) => Icon::Grid3x3,
                    Kind::Template(_) => Icon::Shapes,
                };
                let folder = missing.place.as_ref().and_then(|path| path.parent());
                Sides::new().height(theme::ROW).shrink_left().truncate().show(
                    ui,
                    |ui| {
                        ui.label(widgets::icon(glyph).color(theme::colors(context).text_quiet));
                        ui.label(&missing.name);
                        folder.inspect(|folder| widgets::note(ui, &format!("not in {}", folder.display())));
                    },
                    |ui| {
                        if ui.button("Locate…").accessible_name(format!("Locate {}", missing.name)).clicked() {
                            editor.ask_to_locate(missing.clone());
                        }
                    },
                );
            }
        });
        if footer(ui, |ui| default_button(ui, "Close", true)) { State::Closed } else { State::Open }
    })
}

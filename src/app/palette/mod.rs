//! What the chosen layer takes.

mod card;
pub mod library;
mod objects;
pub mod paint;
mod sprites;
pub mod terrain;
pub mod tiles;

pub use card::card;
use egui::Ui;

use super::widgets;
use crate::editor::Editor;
use crate::model::Content;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    match editor.tab().layer().map(|layer| (layer.id, &layer.content)) {
        Some((_, Content::Objects(_))) => objects::show(ui, editor),
        Some((_, Content::Paint(_))) => paint::show(ui, editor),
        Some((layer, Content::Image(_))) => {
            widgets::header(ui, "Picture", |_| {});
            widgets::empty_state(
                ui,
                "An image layer shows one picture, such as a sky. Drop one on the window.",
                |ui| {
                    if widgets::labelled_button(ui, lucide_icons::Icon::Image, "Choose Picture…").clicked() {
                        editor.ask_for_layer_picture(layer);
                    }
                },
            );
        }
        Some((_, Content::Group(_))) => {
            widgets::header(ui, "Group", |_| {});
            let text = "A group holds other layers. Drag their rows to just under its own, and choose one to paint on.";
            widgets::empty_state(ui, text, |_| {});
        }
        Some((_, Content::Terrain(_))) => terrain::show(ui, editor),
        Some((_, Content::Tiles(_))) if editor.tab().kit.paints_terrain => terrain::show_brush(ui, editor),
        _ => tiles::show(ui, editor),
    }
}

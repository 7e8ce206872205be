//! The columns on either side of the canvas.

mod history;
mod layers;
mod levels;
mod object_list;
pub mod problems;
mod stamps;

use std::ops::RangeInclusive;

use egui::{CentralPanel, Panel, Ui};

use super::{inspector, palette, theme, widgets};
use crate::editor::Editor;
use crate::editor::actions::check::PROBLEMS;

type Page = (&'static str, fn(&mut Ui, &mut Editor));
const LEFT_PAGES: [Page; 4] =
    [("Layers", layers::show), ("Objects", object_list::show), ("Stamps", stamps::show), ("History", history::show)];

pub fn left(ui: &mut Ui, editor: &mut Editor) {
    let column = Resizable { name: "left", make: Panel::left, is_column: true, usual: 248.0, range: 240.0..=420.0 };
    column.show(ui, editor, 0.0, |ui, editor| {
        let top = Resizable {
            name: "levels",
            make: Panel::top,
            is_column: false,
            usual: 132.0,
            range: 72.0..=ui.available_height() - 120.0,
        };
        top.show(ui, editor, theme::GAP, levels::show);
        CentralPanel::no_frame().frame(theme::panel_frame(ui, theme::GAP)).show(ui, |ui| {
            let page = widgets::pages(ui, "left", LEFT_PAGES.map(|(title, _)| title));
            ui.push_id(page, |ui| LEFT_PAGES[page].1(ui, editor));
        });
    });
}

pub fn right(ui: &mut Ui, editor: &mut Editor) {
    let column = Resizable { name: "right", make: Panel::right, is_column: true, usual: 308.0, range: 264.0..=640.0 };
    column.show(ui, editor, 0.0, |ui, editor| {
        let height = ui.available_height();
        let top = Resizable {
            name: "palette",
            make: Panel::top,
            is_column: false,
            usual: (height * 0.46).round(),
            range: 140.0..=height - 100.0,
        };
        top.show(ui, editor, theme::GAP, palette::show);
        CentralPanel::no_frame().frame(theme::panel_frame(ui, theme::GAP)).show(ui, |ui| inspector::show(ui, editor));
    });
}

pub fn bottom(ui: &mut Ui, editor: &mut Editor) {
    if PROBLEMS.is_on(editor) {
        let range = 96.0..=ui.available_height() - 160.0;
        let strip = Resizable { name: "problems", make: Panel::bottom, is_column: false, usual: 176.0, range };
        strip.show(ui, editor, theme::GAP, problems::show);
    }
}

/// A panel whose size the user can drag, and which is remembered.
struct Resizable {
    name: &'static str,
    make: fn(&'static str) -> Panel,
    is_column: bool,
    usual: f32,
    range: RangeInclusive<f32>,
}

impl Resizable {
    fn show(self, ui: &mut Ui, editor: &mut Editor, padding: f32, contents: impl FnOnce(&mut Ui, &mut Editor)) {
        let wanted = editor.settings.panel_sizes.get(self.name).copied().unwrap_or(self.usual);
        let (smallest, largest) = self.range.into_inner();
        // A column's own frame would be painted over by its panels.
        let frame = if self.is_column { egui::Frame::NONE } else { theme::panel_frame(ui, padding) };
        let panel =
            (self.make)(self.name).resizable(true).default_size(wanted).size_range(smallest..=largest.max(smallest));
        let shown = panel.frame(frame).show(ui, |ui| {
            // What is in a panel never decides its size.
            let (_, rect) = ui.allocate_space(ui.available_size());
            let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect));
            contents(&mut inside, editor);
        });
        let size = shown.response.rect.size()[usize::from(!self.is_column)].round();
        let last_size =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(egui::Id::unique(self.name), size), size));
        if size != last_size && ui.ctx().dragged_id().is_some() {
            editor.settings.panel_sizes.insert(self.name.into(), size);
        }
    }
}

use egui::Context;

use super::{State, accept_or_cancel, modal, resize};
use crate::app::canvas::paint_screens;
use crate::app::widgets::{self, form};
use crate::editor::{Editor, ScreenSettings};
use crate::model::limits::LEVEL_SIDE;

pub fn show(context: &Context, editor: &mut Editor, settings: &mut ScreenSettings) -> State {
    modal(context, "Divide into screens", 440.0, |ui| {
        let (old, new) = (editor.tab().level().bounds, settings.applied_to(editor.tab().level()));
        if let Some(bounds) = new.bounds {
            let view = resize::preview(ui, editor, bounds);
            paint_screens(&ui.painter_at(view.rect), view, &new, None);
        }
        form::set(&mut settings.size, |&size| {
            form::row(ui, "Screen size", |ui| {
                form::numbers(ui, ["Screen columns", "Screen rows"], size, 1..=LEVEL_SIDE, " cells")
            })
        });
        if let Some(((old, bounds), counts)) = old.zip(new.bounds).zip(new.screens().and_then(|it| it.counts())) {
            let names = ["Screens across", "Screens down"];
            let typed = form::row(ui, "Screens", |ui| form::numbers(ui, names, counts, 1..=LEVEL_SIDE, ""));
            let text = "Resize the level to whole screens";
            let switched = form::row(ui, "Edge", |ui| form::switch(ui, settings.counts.is_some(), text));
            settings.counts = switched.map_or(typed.or(settings.counts), |on| on.then_some(counts));
            form::fact(ui, "Level", format!("{} × {} cells", bounds.width(), bounds.height()));
            if bounds.intersection(old) != old {
                widgets::problem(ui, "The level gets smaller, and loses the cells beyond its new edge.");
            }
        }
        form::set(&mut settings.flips_camera, |&on| {
            form::row(ui, "Camera", |ui| form::switch(ui, on, "Flips screen by screen in play"))
        });
        accept_or_cancel(ui, "Divide", new.validate().err().map(Into::into), || editor.divide_into_screens(settings))
    })
}

use egui::Ui;

use super::properties;
use crate::app::widgets::form;
use crate::edit::{LayerChange, Owner};
use crate::editor::Editor;
use crate::model::{BlendMode, Collision, Color, Content, ImageLayer, Layer, ObjectOrder};

const BLEND_MODES: [(BlendMode, &str); 13] = [
    (BlendMode::Normal, "Normal"),
    (BlendMode::Add, "Add"),
    (BlendMode::Multiply, "Multiply"),
    (BlendMode::Screen, "Screen"),
    (BlendMode::Overlay, "Overlay"),
    (BlendMode::Darken, "Darken"),
    (BlendMode::Lighten, "Lighten"),
    (BlendMode::ColorDodge, "Colour dodge"),
    (BlendMode::ColorBurn, "Colour burn"),
    (BlendMode::HardLight, "Hard light"),
    (BlendMode::SoftLight, "Soft light"),
    (BlendMode::Difference, "Difference"),
    (BlendMode::Exclusion, "Exclusion"),
];

pub fn show(ui: &mut Ui, editor: &mut Editor, layer: &Layer) {
    if let Some(paint) = layer.paint() {
        super::paint::show(ui, editor, layer.id, paint);
        ui.separator();
    }
    if let Some(content) = layer.terrain() {
        super::terrain::show(ui, editor, layer.id, content);
        ui.separator();
    }
    let mut row = |ui: &mut Ui, name: &str, field: &dyn Fn(&mut Ui) -> Option<LayerChange>| {
        if let Some(change) = form::row(ui, name, field) {
            editor.change_layer(&format!("Change {name}"), layer.id, change);
        }
    };
    row(ui, "Name", &|ui| form::text(ui, &layer.name, "").map(LayerChange::Name));
    row(ui, "Opacity", &|ui| form::percent(ui, layer.opacity).map(LayerChange::Opacity));
    if layer.can_collide() {
        let whole = if layer.objects().is_some() { "Solid objects" } else { "Solid cells" };
        let shapes = layer.terrain().is_none().then_some((Collision::Shapes, "By tile shapes"));
        let options = [
            Some((Collision::None, if shapes.is_some() { "None" } else { "By terrain" })),
            shapes,
            Some((Collision::Solid, whole)),
        ];
        row(ui, "Collision", &|ui| {
            form::choice(ui, &layer.collision, options.into_iter().flatten()).map(LayerChange::Collision)
        });
    }
    match &layer.content {
        Content::Objects(content) => {
            let orders = [(ObjectOrder::Manual, "As arranged"), (ObjectOrder::Feet, "By their feet")];
            row(ui, "Order", &|ui| form::choice(ui, &content.order, orders).map(LayerChange::ObjectOrder));
        }
        Content::Image(content) => row(ui, "Repeat", &|ui| {
            let [across, down] = content.repeat;
            let repeat =
                [form::switch(ui, across, "Across").unwrap_or(across), form::switch(ui, down, "Down").unwrap_or(down)];
            (repeat != content.repeat)
                .then(|| LayerChange::Content(Content::Image(ImageLayer { repeat, ..content.clone() })))
        }),
        _ => {}
    }
    row(ui, "Offset", &|ui| form::pixels(ui, ["Offset across", "Offset down"], layer.offset).map(LayerChange::Offset));
    row(ui, "Parallax", &|ui| {
        let factors = form::numbers(ui, ["Parallax across", "Parallax down"], layer.parallax.into(), -4.0..=4.0, "×");
        factors.map(|factors| LayerChange::Parallax(factors.into()))
    });
    row(ui, "Tint", &|ui| form::optional_color(ui, layer.tint, Color::WHITE).map(LayerChange::Tint));
    row(ui, "Blend", &|ui| form::choice(ui, &layer.blend, BLEND_MODES).map(LayerChange::Blend));
    properties::of(ui, editor, Owner::Layer(layer.id), &layer.properties);
}

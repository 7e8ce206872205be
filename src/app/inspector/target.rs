//! Choosing an object of any level: on the canvas, or by name.

use egui::Ui;

use super::objects::shape_name;
use super::value::pick_button;
use crate::app::widgets::{self, form};
use crate::editor::{Editor, PickKind};
use crate::model::{Document, Id, Level, Object, Value};

const MOST_LISTED: usize = 60;

/// What an object is called in lists.
pub fn title<'a>(document: &'a Document, object: &'a Object) -> &'a str {
    let sprite =
        if let crate::model::Shape::Sprite { sprite, .. } = object.shape { document.sprites.get(sprite) } else { None };
    let names = [object.name.as_str(), document.class_of(object), sprite.map_or("", |sprite| &sprite.name)];
    names.into_iter().find(|name| !name.is_empty()).unwrap_or(shape_name(&object.shape))
}

/// With `or_layer`, a layer of the present level will do too. Returns the new target, which may be none.
pub fn show(ui: &mut Ui, editor: &mut Editor, target: Option<Id>, or_layer: bool) -> Option<Option<Id>> {
    let (document, here) = (editor.tab().document().clone(), editor.tab().level().clone());
    let in_level = |name: &str, level: &Level| {
        if level.id == here.id { name.to_owned() } else { format!("{name} in {}", level.name) }
    };
    let name_of = |id| match (document.object(id), document.layer(id)) {
        (Some((level, object)), _) => Some(in_level(title(&document, object), level)),
        (_, Some((level, layer))) => Some(in_level(&format!("Layer {}", layer.name), level)),
        _ => None,
    };
    let shown = target.map_or(Some("None".into()), name_of);
    let listed = form::before_icons(ui, 1, |ui| {
        ui.visuals_mut().override_text_color = shown.is_none().then_some(ui.visuals().error_fg_color);
        form::drop_down(ui, shown.as_deref().unwrap_or("Deleted"), |ui| {
            let wanted = widgets::remembered(ui, "search", |ui, text: &mut String| {
                form::search_box(ui, text, "Find a target");
                text.to_lowercase()
            });
            let levels = [&here].into_iter().chain(document.levels.iter().filter(|level| level.id != here.id));
            let objects = levels.flat_map(|level| level.objects().map(move |(_, object)| (level, object)));
            let objects = objects.map(|(level, object)| (Some(object.id), in_level(title(&document, object), level)));
            let layers = here
                .all_layers()
                .into_iter()
                .filter(|_| or_layer)
                .map(|it| (Some(it.layer.id), format!("Layer {}", it.layer.name)));
            let all = [(None, "None".to_owned())].into_iter().chain(layers).chain(objects);
            let found = all.filter(|(_, name)| name.to_lowercase().contains(&wanted)).take(MOST_LISTED);
            found.filter(|(id, name)| ui.selectable_label(*id == target, name).clicked()).last().map(|(id, _)| id)
        })
    });
    match pick_button(ui, editor, PickKind::Object) {
        Some(Value::Reference(picked)) => Some(picked),
        _ => listed,
    }
}

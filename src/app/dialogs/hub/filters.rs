//! What the list is narrowed to, and its order.

use egui::{Ui, vec2};
use lucide_icons::Icon;

use crate::app::theme;
use crate::app::widgets::{self, form};
use crate::hub::protocol::{Kind, Query, Scope, Sort};

const CHOICE_WIDTH: f32 = 116.0;
const KINDS: [(Option<Kind>, &str); 5] = [
    (None, "Any kind"),
    (Some(Kind::Texture), "Textures"),
    (Some(Kind::Sprite), "Sprites"),
    (Some(Kind::Tileset), "Tilesets"),
    (Some(Kind::Map), "Maps"),
];

pub fn show(ui: &mut Ui, query: &mut Query) {
    ui.horizontal(|ui| {
        let search_width = ui.available_width() - 2.0 * CHOICE_WIDTH - theme::ROW - 3.0 * theme::GAP_SMALL;
        ui.allocate_ui(vec2(search_width, theme::ROW), |ui| form::search_box(ui, &mut query.text, "Search the hub"));
        let kinds = KINDS.into_iter().filter(|&(kind, _)| query.scope != Scope::Library || kind != Some(Kind::Map));
        let kinds: Vec<_> = kinds.collect();
        choice(ui, "Kind", &mut query.kind, kinds);
        choice(ui, "Order", &mut query.sort, Sort::ALL.map(|sort| (sort, sort.label())));
        widgets::icon_popup(ui, Icon::ListFilter, "More filters", |ui| {
            for (label, wanted) in exact(query) {
                form::row(ui, label, |ui| form::line(ui, form::live_text(wanted, "Any")));
            }
            false
        });
    });
    if exact(query).iter().any(|(_, wanted)| !wanted.is_empty()) {
        ui.horizontal_wrapped(|ui| {
            for (label, wanted) in exact(query).into_iter().filter(|(_, wanted)| !wanted.is_empty()) {
                if widgets::labelled_button(ui, Icon::X, &format!("{label}: {wanted}")).clicked() {
                    wanted.clear();
                }
            }
        });
    }
}

fn exact(query: &mut Query) -> [(&'static str, &mut String); 3] {
    [("Category", &mut query.category), ("Tag", &mut query.tag), ("Author", &mut query.author)]
}

fn choice<T: PartialEq>(ui: &mut Ui, name: &str, value: &mut T, options: impl IntoIterator<Item = (T, &'static str)>) {
    let list = |ui: &mut Ui| form::set(value, |present| ui.name_inputs(name, |ui| form::choice(ui, present, options)));
    ui.allocate_ui(vec2(CHOICE_WIDTH, theme::ROW), |ui| ui.push_id(name, list));
}

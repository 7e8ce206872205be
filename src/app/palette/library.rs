//! Assets by category, with a search: what the sprite and texture palettes share.

use egui::{Align2, Response, ScrollArea, Ui, vec2};
use indexmap::IndexMap;
use lucide_icons::Icon;

use crate::app::theme;
use crate::app::widgets::{self, form};
use crate::model::{Image, Listing};

/// A search box with `icons` buttons after it. Returns what is typed.
pub fn search(ui: &mut Ui, name: &str, icons: usize, buttons: impl FnOnce(&mut Ui)) -> String {
    widgets::remembered(ui, "search", |ui, typed: &mut String| {
        ui.horizontal(|ui| {
            form::before_icons(ui, icons, |ui| form::search_box(ui, typed, name));
            buttons(ui);
        });
        typed.clone()
    })
}

/// The `card` of each asset that `search` finds, under the name of its category.
pub fn by_category<Asset>(
    ui: &mut Ui,
    assets: &[Asset],
    search: &str,
    describe: fn(&Asset) -> (&str, &Listing),
    mut card: impl FnMut(&mut Ui, &Asset),
) {
    let mut categories: IndexMap<&str, Vec<&Asset>> = IndexMap::new();
    for (asset, (name, listing)) in assets.iter().map(|asset| (asset, describe(asset))) {
        if listing.matches(name, search) {
            let unfiled = if listing.custom { "Your own" } else { "Built in" };
            categories
                .entry(if listing.category.is_empty() { unfiled } else { &listing.category })
                .or_default()
                .push(asset);
        }
    }
    if categories.is_empty() {
        widgets::empty_state(ui, "No name, category, tag or author has those words.", |_| {});
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (category, assets) in &categories {
            ui.label(widgets::quiet(ui, *category).small());
            ui.horizontal_wrapped(|ui| assets.iter().for_each(|asset| card(ui, asset)));
        }
    });
}

/// Its sides, and the size of its file.
pub fn size_in_words(image: Option<&Image>) -> String {
    match image.and_then(|image| Some((image.size, image.data.as_ref()?.0.len()))) {
        Some((size, bytes)) => format!("{} × {} px, {} KB", size.width, size.height, bytes.div_ceil(1000)),
        None => "The picture is missing".into(),
    }
}

/// Marks the card of a custom asset, and adds what is known of any asset to its tooltip.
pub fn annotate(ui: &Ui, card: Response, listing: &Listing, image: Option<&Image>) -> Response {
    if listing.custom {
        let (colors, centre) = (theme::colors(ui.ctx()), card.rect.right_top() + vec2(-9.0, 9.0));
        ui.painter().circle_filled(centre, 7.0, colors.accent);
        ui.painter().text(centre, Align2::CENTER_CENTER, Icon::User.unicode(), theme::icons(10.0), colors.on_accent);
    }
    card.on_hover_ui(|ui| {
        let origin = [if listing.custom { "Custom" } else { "Built in" }, &listing.author, &listing.date];
        let origin = origin.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
        for line in [size_in_words(image), origin, listing.tags.join(", ")].into_iter().filter(|line| !line.is_empty())
        {
            ui.label(widgets::quiet(ui, line).small());
        }
    })
}

/// A row of an asset's menu. True where it was clicked.
pub fn menu_item(ui: &mut Ui, enabled: bool, icon: Icon, label: &str) -> bool {
    ui.add_enabled(enabled, widgets::menu_row(ui, Some(icon), label, String::new())).accessible_name(label).clicked()
}

//! A sprite or a texture: its picture, and how it is filed.

use egui::{Context, Ui};
use indexmap::IndexSet;
use lucide_icons::Icon;

use super::live::{columns, done_footer};
use super::{State, footprint, modal};
use crate::app::palette::library;
use crate::app::widgets::picture::{Fit, PictureView};
use crate::app::widgets::{self, form, textures};
use crate::edit::LibraryEdit;
use crate::editor::{Editor, sprite_offers, texture_offers};
use crate::model::{Id, Image, Listing};

pub fn sprite(context: &Context, editor: &mut Editor, id: Id) -> State {
    let offers = sprite_offers(editor.tab().document());
    let Some(offer) = offers.iter().find(|offer| offer.sprite.id == id) else { return State::Closed };
    modal(context, "Sprite", 880.0, |ui| {
        let [mut picture, mut form] = columns(ui, 500.0, [2.0, 1.1]);
        let categories = offers.iter().map(|offer| offer.sprite.listing.category.as_str()).collect();
        details(
            &mut form,
            editor,
            id,
            (&offer.sprite.name, &offer.sprite.listing),
            offer.image.as_deref(),
            &categories,
        );
        footprint::show(&mut picture, &mut form, editor, offer);
        done_footer(ui, editor, "Drag to mark squares · right drag frees them · wheel zooms")
    })
}

pub fn texture(context: &Context, editor: &mut Editor, id: Id) -> State {
    let offers = texture_offers(editor.tab().document());
    let Some(offer) = offers.iter().find(|offer| offer.id == id) else { return State::Closed };
    modal(context, "Texture", 660.0, |ui| {
        let [mut picture, mut form] = columns(ui, 320.0, [1.0, 1.0]);
        if let Some(image) = &offer.image {
            let (room, size) = (picture.available_size(), image.size.extent());
            let view = PictureView::show(&mut picture, "Texture preview", image.id, room, size, Fit::Whole);
            if let Some(texture) = textures::of_image(context, editor, image, None) {
                view.paint_image(texture, size);
            }
        }
        let categories = offers.iter().map(|offer| offer.listing.category.as_str()).collect();
        details(&mut form, editor, id, (&offer.name, &offer.listing), offer.image.as_deref(), &categories);
        done_footer(ui, editor, "")
    })
}

fn details(
    ui: &mut Ui,
    editor: &mut Editor,
    asset: Id,
    old: (&str, &Listing),
    image: Option<&Image>,
    categories: &IndexSet<&str>,
) {
    let (mut name, mut listing) = (old.0.to_owned(), old.1.clone());
    let text = |ui: &mut Ui, label, present: &str| form::row(ui, label, |ui| form::text(ui, present, ""));
    form::set(&mut name, |name| text(ui, "Name", name));
    form::set(&mut listing.category, |present| form::row(ui, "Category", |ui| category(ui, present, categories)));
    form::set(&mut listing.tags, |tags| text(ui, "Tags", &tags.join(", ")).as_deref().map(Listing::tags_from));
    form::set(&mut listing.author, |author| text(ui, "Author", author));
    widgets::remembered(ui, "refusal", |ui, refusal: &mut (Id, String)| {
        if (name.as_str(), &listing) != old {
            let described = editor.try_apply("Change Details", LibraryEdit::Describe { asset, name, listing });
            *refusal = described.err().map(|error| (asset, error.to_string())).unwrap_or_default();
        }
        if refusal.0 == asset {
            widgets::problem(ui, &refusal.1);
        }
    });
    if let Some(credit) = image.and_then(|image| image.credit.as_ref()) {
        form::fact(ui, "Licence", &credit.licence);
    }
    form::fact(ui, "Size", library::size_in_words(image));
    let added = if old.1.date.is_empty() { String::new() } else { format!(", added {}", old.1.date) };
    form::fact(ui, "Origin", if old.1.custom { format!("Custom{added}") } else { "Built in".into() });
}

fn category(ui: &mut Ui, present: &str, known: &IndexSet<&str>) -> Option<String> {
    let mut chosen = form::before_icons(ui, 1, |ui| form::text(ui, present, "")).map(|typed| typed.trim().to_owned());
    ui.add_enabled_ui(known.iter().any(|name| !name.is_empty()), |ui| {
        widgets::icon_menu(ui, Icon::ChevronDown, "Choose a category", |ui| {
            let clicked = known.iter().filter(|name| !name.is_empty() && ui.button(**name).clicked()).last();
            chosen = clicked.map(|&name| name.to_owned()).or(chosen.take());
        });
    });
    chosen
}

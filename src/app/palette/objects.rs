//! What can be placed on an object layer.

use egui::{Rect, ScrollArea, Stroke, StrokeKind, Ui, vec2};

use super::tiles;
use crate::app::theme;
use crate::app::widgets::{self, textures};
use crate::editor::Editor;
use crate::geom::PixelPos;
use crate::model::{Color, Id, Object, Shape};

type Page = (&'static str, fn(&mut Ui, &mut Editor));
const PAGES: &[Page] = &[("Types", types), ("Sprites", super::sprites::show), ("Tiles", tile_objects)];
const SPRITES: usize = 1;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    // A sprite that has just been added is in hand, and is shown. A type that looks like one is not a sprite.
    let in_hand = editor.tab().kit.prototype.as_ref().filter(|it| it.class.is_empty()).and_then(|it| it.shape.sprite());
    if widgets::remembered(ui, "sprite", |_, known| std::mem::replace(known, in_hand) != in_hand) && in_hand.is_some() {
        widgets::turn_to_page(ui, "objects", SPRITES);
    }
    let page = widgets::pages(ui, "objects", PAGES.iter().map(|(title, _)| *title));
    ui.push_id(page, |ui| PAGES[page].1(ui, editor));
}

fn types(ui: &mut Ui, editor: &mut Editor) {
    let (document, grid) = (editor.tab().document().clone(), editor.tab().level().grid);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for kind in document.all_object_types() {
                let is_chosen =
                    editor.tab().kit.prototype.as_ref().is_some_and(|prototype| prototype.class == kind.name);
                let instance = kind.instance(Id::default(), PixelPos::ZERO, &grid);
                let mut card = card(ui, editor, &kind.name, &instance, kind.color, is_chosen);
                if let Some(summary) = widgets::type_summary(&kind.name) {
                    card = card.on_hover_text(summary);
                }
                if card.clicked() {
                    editor.choose_prototype(instance);
                }
            }
        });
        widgets::action_button(ui, editor, "object.types");
    });
}

fn tile_objects(ui: &mut Ui, editor: &mut Editor) {
    let prototype = editor.tab().kit.prototype.as_deref();
    let chosen =
        prototype.and_then(|prototype| if let Shape::Tile(tile) = prototype.shape { Some(tile) } else { None });
    let Some(tile) = tiles::chooser(ui, editor, &chosen.into_iter().collect()).and_then(|it| it.tiles().next()) else {
        return;
    };
    let size = editor.tab().document().art_size(&Shape::Tile(tile)).unwrap_or_default().extent();
    editor.choose_prototype(Object::standing(Id::default(), Shape::Tile(tile), PixelPos::ZERO, size));
}

/// A small picture of an object over its name. One with no art is drawn as a marker of `color`.
pub fn card(
    ui: &mut Ui,
    editor: &Editor,
    name: &str,
    object: &Object,
    color: Color,
    is_chosen: bool,
) -> egui::Response {
    let color = theme::color32(color);
    super::card(ui, name, is_chosen, |ui, room| {
        if object.shape.has_art() {
            textures::paint_look(ui, editor, editor.tab().document(), &object.shape, room);
        } else if let Some(glyph) = widgets::type_icon(&object.class) {
            let plate = Rect::from_center_size(room.center(), [room.height() - theme::GAP_SMALL; 2].into());
            ui.painter().rect_filled(plate, theme::CORNER_LARGE, color);
            widgets::paint_icon(ui.painter(), plate.center(), glyph, 20.0, theme::ON_MARKER);
        } else {
            let size = vec2(object.size.x as f32, object.size.y as f32).max(vec2(1.0, 1.0));
            let side = if object.shape == Shape::Point { theme::HANDLE } else { room.height() - theme::GAP };
            let marker = Rect::from_center_size(room.center(), size / size.max_elem() * side);
            let corner = if object.shape == Shape::Rectangle { 2.0 } else { side };
            ui.painter().rect(marker, corner, color.gamma_multiply(0.25), Stroke::new(1.5, color), StrokeKind::Inside);
        }
    })
}

//! The listed items, as cards. The next page is asked for as the last row comes into view.

use egui::{Label, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2};
use lucide_icons::Icon;

use crate::app::palette::library::paint_thumbnail;
use crate::app::{theme, widgets};
use crate::editor::{Editor, day_of};
use crate::hub::bytes_in_words;
use crate::hub::protocol::{Item, Kind, Query, Scope};

const NARROWEST_CARD: f32 = 136.0;
const PICTURE_HEIGHT: f32 = 104.0;
const CARD_HEIGHT: f32 = PICTURE_HEIGHT + 60.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(theme::GAP_SMALL);
    let count = match editor.hub.browser.items() {
        None => return unanswered(ui, editor),
        Some([]) => return empty(ui, editor),
        Some(items) => items.len(),
    };
    ui.spacing_mut().item_spacing = Vec2::splat(theme::GAP);
    let room = ui.available_width() - ui.spacing().scroll.allocated_width();
    let across = ((room / (NARROWEST_CARD + theme::GAP)) as usize).max(1);
    let (size, rows) =
        (vec2(((room + theme::GAP) / across as f32 - theme::GAP).floor(), CARD_HEIGHT), count.div_ceil(across));
    let area = ScrollArea::vertical().auto_shrink(false).id_salt(format!("{:?}", editor.hub.browser.query));
    area.show_rows(ui, size.y, rows, |ui, shown| {
        if shown.end == rows {
            editor.list_more_of_hub();
        }
        let items = editor.hub.browser.items().unwrap_or_default();
        let items: Vec<_> = items.iter().skip(shown.start * across).take(shown.len() * across).cloned().collect();
        for row in items.chunks(across) {
            ui.horizontal(|ui| row.iter().for_each(|item| card(ui, editor, item, size)));
        }
    });
}

fn unanswered(ui: &mut Ui, editor: &mut Editor) {
    if let Some(text) = editor.hub.trouble().map(|trouble| trouble.text.clone()) {
        say(ui, &text, |ui| super::retry_button(ui, editor));
    }
}

fn empty(ui: &mut Ui, editor: &Editor) {
    let query = &editor.hub.browser.query;
    let text = match query.scope {
        _ if *query != (Query { scope: query.scope, sort: query.sort, ..Query::default() }) => "Nothing matches that.",
        Scope::Public => "Nothing here is public yet. Upload a picture, or publish a map.",
        Scope::Library => "Official assets, your own and those that you add are listed here, and in the palette.",
        Scope::Own => "What you upload and publish is listed here. It is private until you make it public.",
    };
    say(ui, text, |_| {});
}

/// In the middle of the room that the cards would have.
fn say(ui: &mut Ui, text: &str, button: impl FnOnce(&mut Ui)) {
    ui.add_space((ui.available_height() / 2.0 - 2.0 * theme::ROW).max(0.0));
    widgets::empty_state(ui, text, button);
}

fn card(ui: &mut Ui, editor: &mut Editor, item: &Item, size: Vec2) {
    let (colors, is_chosen) = (theme::colors(ui.ctx()), editor.hub.browser.chosen == Some(item.id));
    let (_, rect) = ui.allocate_space(size);
    let response = ui.interact(rect, ui.make_persistent_id(item.id), Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, &item.details.name));
    let (picture, caption) = rect.split_top_bottom_at_y(rect.top() + PICTURE_HEIGHT);
    ui.painter().rect_filled(rect, theme::CORNER_LARGE, if is_chosen { colors.accent_wash } else { colors.panel });
    let picture = picture.shrink(theme::GAP_SMALL);
    ui.painter().rect_filled(picture, theme::CORNER, colors.sunken);
    paint_thumbnail(ui, editor, item, picture);
    badges(ui, editor, item, picture);
    let is_lit = is_chosen || response.hovered() || response.has_focus();
    let edge = Stroke::new(1.0, if is_lit { colors.accent } else { colors.line });
    ui.painter().rect_stroke(rect, theme::CORNER_LARGE, edge, StrokeKind::Inside);

    let caption = UiBuilder::new().max_rect(caption.shrink2(vec2(theme::GAP, 2.0))).layout(Default::default());
    let mut caption = ui.new_child(caption);
    caption.spacing_mut().item_spacing.y = 2.0;
    let day = day_of(item.date);
    for line in [
        RichText::new(&item.details.name).font(theme::strong(theme::TEXT)),
        widgets::quiet(ui, format!("{} by {}", item.kind.name(), item.author)).small(),
        RichText::new(format!("{day} · {}", bytes_in_words(item.bytes))).small().color(colors.text_faint),
    ] {
        caption.add(Label::new(line).truncate().show_tooltip_when_elided(false));
    }
    if response.double_clicked() && item.kind == Kind::Map {
        editor.open_from_hub(item.id);
    } else if response.clicked() {
        editor.hub.browser.chosen = Some(item.id);
    }
}

fn badges(ui: &Ui, editor: &Editor, item: &Item, picture: Rect) {
    let is_private = editor.hub.owns(item) && !item.details.public;
    let badges = [(item.official, Icon::BadgeCheck), (item.added, Icon::Check), (is_private, Icon::Lock)];
    for (index, (_, glyph)) in badges.into_iter().filter(|(applies, _)| *applies).enumerate() {
        let centre = picture.right_top() + vec2(-13.0 - 22.0 * index as f32, 13.0);
        ui.painter().circle_filled(centre, 10.0, theme::LABEL_BACKING);
        widgets::paint_icon(ui.painter(), centre, glyph, 12.0, theme::OVER_ART);
    }
}

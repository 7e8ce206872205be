//! The controls that panels and dialogs are made of.

mod built_in_types;
mod color;
mod drawing;
pub mod form;
pub mod grid_form;
pub mod list;
pub mod number;
pub mod picture;
pub mod textures;
pub mod tile_sheet;

pub use built_in_types::{type_icon, type_summary};
pub use drawing::{add_quad, paint_icon};
use egui::{Align, Atom, AtomExt, Button, Layout, Popup, Response, RichText, Sides, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::{keys, theme};
use crate::editor::Editor;
use crate::editor::actions::{self, Action};

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(theme::ICON))
}

pub fn quiet(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::colors(ui.ctx()).text_quiet)
}

/// A square button that shows only an icon, lit while `on`. `name` is for the tooltip and for screen readers.
pub fn icon_toggle(ui: &mut Ui, glyph: Icon, name: &str, on: bool) -> Response {
    sized_icon_toggle(ui, glyph, name, on, theme::ROW).on_hover_text(name)
}

pub fn icon_button(ui: &mut Ui, glyph: Icon, name: &str) -> Response {
    icon_toggle(ui, glyph, name, false)
}

fn sized_icon_toggle(ui: &mut Ui, glyph: Icon, name: &str, on: bool, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, ui.is_enabled(), on, name));
    let (colors, is_lit) = (theme::colors(ui.ctx()), response.hovered() || response.has_focus());
    if on || is_lit {
        ui.painter().rect_filled(rect, theme::CORNER, if on { colors.accent_wash } else { colors.control_hovered });
    }
    let size = if side > theme::ROW { theme::TOOL_ICON } else { theme::ICON };
    let color = if on || is_lit { colors.text } else { colors.text_quiet };
    paint_icon(ui.painter(), rect.center(), glyph, size, color);
    response
}

/// A button with an icon and a text.
pub fn labelled_button(ui: &mut Ui, glyph: Icon, text: &str) -> Response {
    ui.add(Button::new((icon(glyph), text))).accessible_name(text)
}

/// The one button of a dialog or a screen that does the main thing.
pub fn primary_button(ui: &mut Ui, glyph: Option<Icon>, text: &str) -> Response {
    let colors = theme::colors(ui.ctx());
    let label = RichText::new(text).font(theme::strong(theme::TEXT)).color(colors.on_accent);
    let button = match glyph {
        Some(glyph) => Button::new((icon(glyph).color(colors.on_accent), label)),
        None => Button::new(label),
    };
    let response = ui.add(button.fill(colors.accent)).accessible_name(text);
    // The usual mark of the focus is in the colour of this button.
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, theme::CORNER, (1.5, colors.text), egui::StrokeKind::Outside);
    }
    response
}

/// An action as an icon `side` points square, with its name and key in the tooltip.
pub fn sized_action_icon(ui: &mut Ui, editor: &mut Editor, action: &Action, side: f32) {
    let (glyph, on) = (action.icon.unwrap_or(Icon::Dot), action.is_on(editor));
    let button = |ui: &mut Ui| sized_icon_toggle(ui, glyph, action.label, on, side);
    let response = ui.add_enabled(action.applies(editor), button).on_hover_ui(|ui| {
        ui.horizontal(|ui| (ui.label(action.label), ui.weak(keys::label(ui.ctx(), editor, action))));
    });
    if response.clicked() {
        action.run(editor);
    }
}

pub fn action_icon(ui: &mut Ui, editor: &mut Editor, id: &str) {
    if let Some(action) = actions::find(id) {
        sized_action_icon(ui, editor, action, theme::ROW);
    }
}

pub fn action_button(ui: &mut Ui, editor: &mut Editor, id: &str) {
    let Some(action) = actions::find(id) else { return };
    let button = |ui: &mut Ui| labelled_button(ui, action.icon.unwrap_or(Icon::Dot), action.label);
    if ui.add_enabled(action.applies(editor), button).clicked() {
        action.run(editor);
    }
}

/// A row of a menu: an icon or the room for one, a label, and a hint on the right.
pub fn menu_row<'a>(ui: &Ui, glyph: Option<Icon>, label: &'a str, hint: String) -> Button<'a> {
    let colors = theme::colors(ui.ctx());
    let glyph = glyph.map_or_else(Atom::default, |glyph| icon(glyph).color(colors.text_quiet).into());
    let hint = (Atom::default().atom_size(vec2(theme::GAP, 0.0)), RichText::new(hint).small().color(colors.text_faint));
    Button::new((glyph.atom_size(Vec2::splat(theme::ICON)), label)).right_text(hint).gap(theme::GAP)
}

pub fn action_item(ui: &mut Ui, editor: &mut Editor, action: &Action) {
    let glyph = if action.is_on(editor) { Some(Icon::Check) } else { action.icon };
    let row = menu_row(ui, glyph, action.label, keys::label(ui.ctx(), editor, action));
    if ui.add_enabled(action.applies(editor), row).accessible_name(action.label).clicked() {
        action.run(editor);
    }
}

/// A menu that drops from an icon.
pub fn icon_menu(ui: &mut Ui, glyph: Icon, name: &str, items: impl FnOnce(&mut Ui)) {
    Popup::menu(&icon_button(ui, glyph, name)).style(theme::menu_style).show(items);
}

pub fn context_menu(response: &Response, items: impl FnOnce(&mut Ui)) {
    Popup::context_menu(response).style(theme::menu_style).show(items);
}

/// A panel's or a section's title, with its buttons on the right, added from right to left.
pub fn header(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let title = quiet(ui, title).font(theme::strong(theme::TEXT_SMALL));
    Sides::new().height(theme::ROW).shrink_left().truncate().show(
        ui,
        |ui| ui.label(title),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            buttons(ui);
        },
    );
}

/// A header within a panel, set off from what is above it.
pub fn section(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.separator();
    header(ui, title, buttons);
}

/// What an empty panel says, above the button that fills it.
pub fn empty_state(ui: &mut Ui, text: &str, button: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.add_space(theme::GAP_LARGE);
        ui.label(quiet(ui, text));
        ui.add_space(theme::GAP_SMALL);
        button(ui);
    });
}

/// A few small words of explanation.
pub fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

/// Why something was refused, shown where it was tried.
pub fn problem(ui: &mut Ui, text: impl ToString) {
    ui.label(RichText::new(text.to_string()).small().color(theme::colors(ui.ctx()).danger));
}

/// Runs `show` with a piece of the interface's own state, which lasts from frame to frame.
pub fn remembered<T: Clone + Default + Send + Sync + 'static, R>(
    ui: &mut Ui,
    name: &str,
    show: impl FnOnce(&mut Ui, &mut T) -> R,
) -> R {
    let id = ui.make_persistent_id(name);
    let mut state = ui.data_mut(|data| data.remove_temp::<T>(id)).unwrap_or_default();
    let result = show(ui, &mut state);
    ui.data_mut(|data| data.insert_temp(id, state));
    result
}

/// A small form that drops from an icon, and stays until `contents` returns true or the user clicks elsewhere.
pub fn icon_popup(ui: &mut Ui, glyph: Icon, name: &str, contents: impl FnOnce(&mut Ui) -> bool) {
    const WIDTH: f32 = 248.0;
    let popup = Popup::from_toggle_button_response(&icon_button(ui, glyph, name)).align(egui::RectAlign::BOTTOM_END);
    let frame = egui::Frame::popup(ui.style()).inner_margin(theme::GAP);
    popup.frame(frame).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(WIDTH);
        if contents(ui) {
            ui.close();
        }
    });
}

/// A row of tabs. Returns the index of the chosen one, which is remembered under `name`.
pub fn pages<'a>(ui: &mut Ui, name: &str, titles: impl IntoIterator<Item = &'a str>) -> usize {
    let mut page = ui.data(|data| data.get_temp(page_key(name))).unwrap_or(0);
    ui.horizontal(|ui| {
        (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (6.0, 0.0);
        for (index, title) in titles.into_iter().enumerate() {
            page = if page_tab(ui, title, page == index).clicked() { index } else { page };
        }
    });
    turn_to_page(ui, name, page);
    page
}

pub fn turn_to_page(ui: &Ui, name: &str, page: usize) {
    ui.data_mut(|data| data.insert_temp(page_key(name), page));
}

fn page_key(name: &str) -> egui::Id {
    egui::Id::unique(("pages", name))
}

pub fn page_tab(ui: &mut Ui, title: &str, is_chosen: bool) -> Response {
    let (colors, text) = (theme::colors(ui.ctx()), RichText::new(title).font(theme::strong(theme::TEXT_SMALL)));
    let text = text.color(if is_chosen { colors.text } else { colors.text_faint });
    ui.add(Button::new(text).frame_when_inactive(is_chosen))
}

//! Labelled fields. Each takes the present value and returns the new one when the user has changed it.

use std::ops::{Range, RangeInclusive};

use egui::text::{CCursor, CCursorRange};
use egui::{Align, ComboBox, Key, Label, Layout, Margin, RichText, Slider, TextEdit, Ui, emath::Numeric, vec2};
use lucide_icons::Icon;

pub use super::color::color;
use super::number::number_field;
use super::{icon, icon_button, quiet};
use crate::app::theme;
use crate::geom::PixelPos;
use crate::model::Color;

/// Far beyond any level, and small enough to draw.
const FARTHEST: f64 = 1e9;

/// A label, and beside it the controls that it names.
pub fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    styled_row(ui, quiet(ui, label), 0, controls)
}

/// `depth` indents the label, and leaves the controls in line with those of other rows.
pub fn styled_row<R>(ui: &mut Ui, label: RichText, depth: usize, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let (name, indent) = (label.text().to_owned(), theme::GAP * depth.min(5) as f32);
    let row = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(vec2(theme::LABEL_WIDTH, theme::ROW), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(theme::LABEL_WIDTH, theme::ROW));
            ui.add_space(indent);
            ui.add(Label::new(label).truncate());
        });
        ui.name_inputs(&name, controls)
    };
    ui.push_id(&name, |ui| ui.horizontal_top(row).inner).inner
}

/// Leaves room on the right for that many icon buttons.
pub fn before_icons<R>(ui: &mut Ui, icons: usize, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2((ui.available_width() - icons as f32 * (theme::ROW + theme::GAP_SMALL)).max(0.0), theme::ROW);
    let fill = |ui: &mut Ui| {
        ui.set_min_size(size);
        controls(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Min), fill).inner
}

fn sized<'t>(field: TextEdit<'t>, hint: &str) -> TextEdit<'t> {
    let field = field.margin(Margin::symmetric(6, theme::GAP_SMALL as i8)).min_size(vec2(0.0, theme::ROW));
    field.desired_width(f32::INFINITY).hint_text(hint.to_owned())
}

/// A line of text that changes with every key.
pub fn live_text<'t>(text: &'t mut String, hint: &str) -> TextEdit<'t> {
    sized(TextEdit::singleline(text), hint)
}

/// Adds a [`live_text`] that takes its name from its row.
pub fn line(ui: &mut Ui, field: TextEdit) -> egui::Response {
    let response = ui.add(field);
    leave_unnamed(&response);
    response
}

pub fn search_box(ui: &mut Ui, text: &mut String, name: &str) -> egui::Response {
    let glass = icon(Icon::Search).color(theme::colors(ui.ctx()).text_faint);
    ui.add(live_text(text, name).prefix(glass)).accessible_name(name)
}

/// Text, given back on Enter or when the focus leaves, and dropped on Esc. Shift+Enter breaks the line.
pub fn text(ui: &mut Ui, present: &str, hint: &str) -> Option<String> {
    let id = text_id(ui);
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let was_typing = typed.is_some();
    let mut typed = typed.unwrap_or_else(|| present.to_owned());
    let line_break = egui::KeyboardShortcut::new(egui::Modifiers::SHIFT, Key::Enter);
    let response = ui.add(sized(TextEdit::multiline(&mut typed), hint).id(id).desired_rows(1).return_key(line_break));
    leave_unnamed(&response);
    if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift) {
        response.surrender_focus();
    } else if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
    ((was_typing || response.changed()) && typed != present && !is_dropped).then_some(typed)
}

/// egui takes a unit or a hint for a field's name, which should come from its row.
pub(super) fn leave_unnamed(field: &egui::Response) {
    field.ctx.accesskit_node_builder(field.id, |node| (node.clear_label(), node.clear_placeholder()));
}

/// A number to type or drag, as wide as the room that is left.
pub fn number<N: Numeric>(ui: &mut Ui, present: N, range: RangeInclusive<N>, unit: &str) -> Option<N> {
    number_field(ui, ui.available_width(), present, range, unit)
}

/// Two numbers side by side, each with its own name for screen readers.
pub fn numbers<N: Numeric>(
    ui: &mut Ui,
    names: [&str; 2],
    present: [N; 2],
    range: RangeInclusive<N>,
    unit: &str,
) -> Option<[N; 2]> {
    let width = ((ui.available_width() - theme::GAP_SMALL) / 2.0).floor();
    let new =
        [0, 1].map(|it| ui.name_inputs(names[it], |ui| number_field(ui, width, present[it], range.clone(), unit)));
    new.iter().any(Option::is_some).then(|| [0, 1].map(|it| new[it].unwrap_or(present[it])))
}

pub fn pixels(ui: &mut Ui, names: [&str; 2], present: PixelPos) -> Option<PixelPos> {
    numbers(ui, names, present.into(), -FARTHEST..=FARTHEST, "").map(PixelPos::from)
}

pub fn pixel_size(ui: &mut Ui, present: PixelPos) -> Option<PixelPos> {
    numbers(ui, ["Width", "Height"], present.into(), 0.0..=FARTHEST, "").map(PixelPos::from)
}

/// A share from 0 to 1, shown in percent.
pub fn percent(ui: &mut Ui, present: f64) -> Option<f64> {
    const NUMBER_WIDTH: f32 = 52.0;
    let mut percent = (present * 100.0).round();
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - theme::GAP_SMALL).min(160.0);
    let slid = slider(ui, Slider::new(&mut percent, 0.0..=100.0).integer()).changed().then_some(percent);
    slid.or(number_field(ui, NUMBER_WIDTH, percent, 0.0..=100.0, "%")).map(|percent| percent.round() / 100.0)
}

/// A slider in the theme's colours, without its number.
pub fn slider(ui: &mut Ui, slider: Slider) -> egui::Response {
    let add = |ui: &mut Ui| {
        let (colors, visuals) = (theme::colors(ui.ctx()), ui.visuals_mut());
        visuals.selection.bg_fill = colors.accent;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
        ui.add(slider.show_value(false))
    };
    ui.scope(add).inner
}

pub fn switch(ui: &mut Ui, mut on: bool, text: &str) -> Option<bool> {
    ui.checkbox(&mut on, text).changed().then_some(on)
}

/// A drop-down list showing `shown`, as wide as the room that is left.
pub fn drop_down<R>(ui: &mut Ui, shown: &str, items: impl FnOnce(&mut Ui) -> Option<R>) -> Option<R> {
    let chevron = |ui: &Ui, rect: egui::Rect, _: &_, _| {
        let color = theme::colors(ui.ctx()).text_quiet;
        super::paint_icon(ui.painter(), rect.center(), Icon::ChevronDown, theme::ICON, color);
    };
    let list =
        ComboBox::from_id_salt("drop-down").selected_text(shown).width(ui.available_width()).truncate().icon(chevron);
    let list = list.popup_style(theme::menu_style.into()).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    list.show_ui(ui, |ui| items(ui).inspect(|_| ui.close())).inner?
}

/// One of a few named options.
pub fn choice<T: PartialEq, Name: AsRef<str>>(
    ui: &mut Ui,
    present: &T,
    options: impl IntoIterator<Item = (T, Name)>,
) -> Option<T> {
    let options: Vec<_> = options.into_iter().collect();
    let shown =
        options.iter().find(|(option, _)| option == present).map_or("Choose…", |(_, name)| name.as_ref()).to_owned();
    drop_down(ui, &shown, |ui| {
        let clicked = |(option, name): &(T, Name)| ui.selectable_label(option == present, name.as_ref()).clicked();
        options.into_iter().filter(clicked).last().map(|(option, _)| option)
    })
}

/// A colour that may be unset. Setting it starts from `first`.
pub fn optional_color(ui: &mut Ui, present: Option<Color>, first: Color) -> Option<Option<Color>> {
    let Some(present) = present else { return ui.button("Set a colour").clicked().then_some(Some(first)) };
    let picked = color(ui, present).map(Some);
    let typed = before_icons(ui, 1, |ui| text(ui, &present.to_string(), "")).and_then(|text| text.trim().parse().ok());
    picked.or(typed.map(Some)).or(icon_button(ui, Icon::X, "Unset the colour").clicked().then_some(None))
}

/// A value that cannot be changed here.
pub fn fact(ui: &mut Ui, label: &str, value: impl Into<String>) {
    row(ui, label, |ui| ui.horizontal(|ui| ui.add(Label::new(value.into()).truncate())));
}

/// Shows a field for a value that is held here, and stores what the user makes of it.
pub fn set<T>(value: &mut T, field: impl FnOnce(&T) -> Option<T>) {
    if let Some(new) = field(value) {
        *value = new;
    }
}

/// Makes typing replace the whole `text` of the field with that id.
pub fn focus_with_all_selected(ui: &Ui, field: egui::Id, text: &str) {
    focus_with_selected(ui, field, 0..text.chars().count());
}

pub fn focus_with_selected(ui: &Ui, field: egui::Id, characters: Range<usize>) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(characters.start), CCursor::new(characters.end))));
    state.store(ui.ctx(), field);
    ui.memory_mut(|memory| memory.request_focus(field));
}

/// The id of the [`text`] field in this row.
pub fn text_id(ui: &Ui) -> egui::Id {
    ui.make_persistent_id("text")
}

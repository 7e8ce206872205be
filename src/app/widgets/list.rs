//! Rows that can be chosen, renamed in place and dragged into order.

use egui::{Align, Context, Key, Label, Layout, Response, RichText, Sense, Stroke, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::{form, icon};
use crate::app::theme;
use crate::model::Id;

/// The row being renamed, and its text once typing has begun.
type Renaming = (Id, Option<String>);

fn renaming_key() -> egui::Id {
    egui::Id::unique("renaming")
}

pub fn start_renaming(context: &Context, id: Id) {
    context.data_mut(|data| data.insert_temp::<Renaming>(renaming_key(), (id, None)));
    context.request_repaint();
}

pub struct Row<'a> {
    /// Rows can be dragged only among those of the same list.
    pub list: &'static str,
    pub id: Id,
    pub icon: Icon,
    pub name: &'a str,
    pub depth: usize,
    pub is_chosen: bool,
    pub is_faded: bool,
}

pub struct RowResponse {
    pub response: Response,
    pub renamed: Option<String>,
    /// The row that was dropped on this one, and whether above its middle.
    pub dropped: Option<(Id, bool)>,
}

impl Row<'_> {
    /// `buttons` go on the right, from right to left.
    pub fn show(&self, ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) -> RowResponse {
        let row = self.show_unordered(ui, buttons);
        RowResponse { dropped: self.drag_and_drop(ui, &row.response), ..row }
    }

    /// A row that can be renamed, and not dragged.
    pub fn show_unordered(&self, ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) -> RowResponse {
        let row = self.draw(ui, buttons);
        if row.response.double_clicked() {
            start_renaming(ui.ctx(), self.id);
        }
        row
    }

    /// A row that can only be chosen.
    pub fn show_fixed(&self, ui: &mut Ui) -> Response {
        self.draw(ui, |_| {}).response
    }

    fn draw(&self, ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) -> RowResponse {
        let colors = theme::colors(ui.ctx());
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW));
        let response = ui.interact(rect, egui::Id::unique((self.list, self.id)), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::ListItem, true, self.is_chosen, self.name));
        if self.is_chosen || response.contains_pointer() || response.has_focus() {
            ui.painter().rect_filled(
                rect,
                theme::CORNER,
                if self.is_chosen { colors.accent_wash } else { colors.control },
            );
        }
        let inside = UiBuilder::new().id_salt(self.id).max_rect(rect).layout(Layout::right_to_left(Align::Center));
        let mut inside = ui.new_child(inside);
        inside.spacing_mut().item_spacing.x = 0.0;
        buttons(&mut inside);
        let renamed = inside.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(6.0 + theme::GAP_LARGE * self.depth.min(6) as f32);
            ui.label(icon(self.icon).color(if self.is_faded { colors.text_faint } else { colors.text_quiet }));
            ui.add_space(6.0);
            self.name_or_field(ui)
        });
        RowResponse { dropped: None, renamed: renamed.inner, response }
    }

    fn name_or_field(&self, ui: &mut Ui) -> Option<String> {
        let colors = theme::colors(ui.ctx());
        let Some((_, typed)) =
            ui.data(|data| data.get_temp::<Renaming>(renaming_key())).filter(|(id, _)| *id == self.id)
        else {
            let name = if self.name.is_empty() { "No name".into() } else { self.name.replace('\n', " ") };
            let color = if self.is_faded || self.name.is_empty() { colors.text_faint } else { colors.text };
            ui.add(Label::new(RichText::new(name).color(color)).truncate());
            return None;
        };
        let field = renaming_key().with(self.id);
        let mut typed = typed.unwrap_or_else(|| {
            form::focus_with_all_selected(ui, field, self.name);
            self.name.to_owned()
        });
        if ui.add(form::live_text(&mut typed, "").id(field)).accessible_name("New name").has_focus() {
            ui.data_mut(|data| data.insert_temp::<Renaming>(renaming_key(), (self.id, Some(typed))));
            return None;
        }
        ui.data_mut(|data| data.remove::<Renaming>(renaming_key()));
        (!ui.input(|input| input.key_pressed(Key::Escape)) && !typed.trim().is_empty()).then_some(typed)
    }

    fn drag_and_drop(&self, ui: &Ui, response: &Response) -> Option<(Id, bool)> {
        type Dragged = (&'static str, Id);
        response.dnd_set_drag_payload::<Dragged>((self.list, self.id));
        let (_, dragged) =
            *response.dnd_hover_payload::<Dragged>().filter(|it| it.0 == self.list && it.1 != self.id)?;
        let above = ui.ctx().pointer_interact_pos()?.y < response.rect.center().y;
        let y = if above { response.rect.top() } else { response.rect.bottom() };
        ui.painter().hline(response.rect.x_range(), y, Stroke::new(2.0, theme::colors(ui.ctx()).accent));
        response.dnd_release_payload::<Dragged>().map(|_| (dragged, above))
    }
}

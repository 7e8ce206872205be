use std::sync::Arc;

use egui::{Align2, Rect, Response, Sense, Ui, vec2};

use crate::app::theme;

const CARD: egui::Vec2 = vec2(68.0, 62.0);

/// A small picture, which `paint` draws in the room it is given, over its name.
pub fn card(ui: &mut Ui, name: &str, is_chosen: bool, paint: impl FnOnce(&Ui, Rect)) -> Response {
    let colors = theme::colors(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, name));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let fill = if is_chosen {
        colors.accent_wash
    } else if response.hovered() {
        colors.control_hovered
    } else {
        colors.raised
    };
    ui.painter().rect_filled(rect, theme::CORNER, fill);
    let room = Rect::from_min_max(rect.min, rect.max - vec2(0.0, 16.0)).shrink(5.0);
    paint(ui, room);
    let mut job =
        egui::text::LayoutJob::simple_singleline(name.into(), theme::regular(theme::TEXT_SMALL - 1.0), colors.text);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - theme::GAP_SMALL);
    let text: Arc<egui::Galley> = ui.painter().layout_job(job);
    ui.painter().galley(
        Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, 4.0), text.size()).min,
        text,
        colors.text,
    );
    response.on_hover_text(name)
}

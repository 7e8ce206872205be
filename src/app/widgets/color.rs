//! A swatch that opens a colour picker.

use egui::color_picker::show_color_at;
use egui::ecolor::HsvaGamma;
use egui::{Color32, Frame, Mesh, Popup, PopupCloseBehavior, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::form::leave_unnamed;
use crate::app::canvas::cased;
use crate::app::theme;
use crate::model::Color;

const SWATCH: Vec2 = vec2(40.0, theme::ROW);
const SQUARE: Vec2 = vec2(208.0, 150.0);
const BAR: Vec2 = vec2(SQUARE.x, 16.0);
/// A gradient is this many flat pieces along each side, blended at their corners.
const PIECES: u32 = 12;

pub fn color(ui: &mut Ui, present: Color) -> Option<Color> {
    let (rect, response) = ui.allocate_exact_size(SWATCH, Sense::click());
    response.widget_info(|| egui::WidgetInfo::new(egui::Role::ColorWell));
    leave_unnamed(&response);
    let colors = theme::colors(ui.ctx());
    let edge = Stroke::new(1.0, if response.hovered() || response.has_focus() { colors.accent } else { colors.line });
    show_color_at(ui.painter(), theme::color32(present), rect.shrink(1.0));
    ui.painter().rect_stroke(rect, theme::CORNER, edge, StrokeKind::Inside);
    let popup = Popup::from_toggle_button_response(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.frame(Frame::popup(ui.style()).inner_margin(theme::GAP)).show(|ui| picker(ui, present))?.inner
}

fn picker(ui: &mut Ui, present: Color) -> Option<Color> {
    // A grey has no hue, and black no saturation, so those that were last chosen are remembered.
    super::remembered(ui, "chosen", |ui, chosen: &mut Option<HsvaGamma>| {
        let mut hsva = chosen.filter(|&it| color_of(it) == present).unwrap_or_else(|| hsva_of(present));
        let (before, opaque) = (hsva, HsvaGamma { a: 1.0, ..hsva });
        ui.spacing_mut().item_spacing.y = theme::GAP;
        let shade = |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..opaque };
        if let Some(at) = gradient(ui, "Shade", SQUARE, vec2(hsva.s, 1.0 - hsva.v), shade) {
            (hsva.s, hsva.v) = (at.x, 1.0 - at.y);
        }
        let hue = |at: Vec2| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 };
        hsva.h = gradient(ui, "Hue", BAR, vec2(hsva.h, 0.5), hue).map_or(hsva.h, |at| at.x);
        let alpha = |at: Vec2| HsvaGamma { a: at.x, ..opaque };
        hsva.a = gradient(ui, "Alpha", BAR, vec2(hsva.a, 0.5), alpha).map_or(hsva.a, |at| at.x);
        *chosen = Some(hsva);
        Some(color_of(hsva)).filter(|&picked| hsva != before && picked != present)
    })
}

/// Places in it run from 0 to 1. Returns the one that the pointer is pressed on.
fn gradient(ui: &mut Ui, name: &str, size: Vec2, marked: Vec2, color_at: impl Fn(Vec2) -> HsvaGamma) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, name));
    let (mut mesh, row) = (Mesh::default(), PIECES + 1);
    for (x, y) in (0..row).flat_map(|y| (0..row).map(move |x| (x, y))) {
        let (at, index) = (vec2(x as f32, y as f32) / PIECES as f32, y * row + x);
        mesh.colored_vertex(rect.lerp_inside(at), theme::color32(color_of(color_at(at))));
        if x < PIECES && y < PIECES {
            mesh.indices.extend([0, 1, row, 1, row, row + 1].map(|corner| index + corner));
        }
    }
    show_color_at(ui.painter(), Color32::TRANSPARENT, rect);
    ui.painter().add(mesh);
    for stroke in cased(theme::OVER_ART) {
        ui.painter().circle_stroke(rect.lerp_inside(marked), 6.0, stroke);
    }
    response.interact_pointer_pos().map(|at| (rect.clamp(at) - rect.min) / size)
}

/// Alpha is kept apart, since egui multiplies the other channels by it.
fn color_of(hsva: HsvaGamma) -> Color {
    let [red, green, blue, _] = Color32::from(HsvaGamma { a: 1.0, ..hsva }).to_array();
    Color([red, green, blue, (hsva.a * 255.0).round() as u8])
}

fn hsva_of(Color([red, green, blue, alpha]): Color) -> HsvaGamma {
    HsvaGamma { a: f32::from(alpha) / 255.0, ..Color32::from_rgb(red, green, blue).into() }
}

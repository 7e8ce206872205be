//! The status bar, and the notices above it.

use std::time::{Duration, Instant};

use egui::{Align2, Area, Context, Frame, Label, Order, Rect, RichText, Sides, Ui, vec2};
use lucide_icons::Icon;

use super::canvas::MINIMAP_ROOM;
use super::held_input::HeldInput;
use super::panels::problems;
use super::{theme, widgets};
use crate::edit::{CellContent, CellLayer};
use crate::editor::{Editor, Severity, Tab};
use crate::model::Profile;

/// A job is shown once it has run this long.
const NOTICEABLE: Duration = Duration::from_millis(120);
const NOTICE_WIDTHS: egui::Rangef = egui::Rangef { min: 280.0, max: 460.0 };

pub fn bar(ui: &mut Ui, editor: &mut Editor) {
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    ui.spacing_mut().interact_size.y = 18.0;
    let hint = widgets::quiet(ui, hint(editor));
    Sides::new().height(18.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(hint),
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0 * theme::GAP_LARGE;
            if editor.is_editing() {
                let tab = editor.tab();
                ui.label(widgets::quiet(ui, percent(tab.camera().zoom)));
                ui.label(widgets::quiet(ui, saved_state(tab)));
                problems::badge(ui, editor);
                ui.label(widgets::quiet(ui, under_pointer(editor.tab()).unwrap_or_default()));
            }
            job(ui, editor);
        },
    );
}

fn percent(zoom: f64) -> String {
    format!("{}%", if zoom < 0.2 { (zoom * 1e4).round() / 100.0 } else { (zoom * 100.0).round() })
}

fn hint(editor: &Editor) -> &'static str {
    match editor.tab().tool() {
        _ if !editor.has_document() => "Drop a map or a tile sheet anywhere on this window",
        _ if editor.tab().play.as_ref().is_some_and(|play| play.run.stage().setup.profile == Profile::TopDown) => {
            "Arrows or WASD to move · E to use · hold Backspace to rewind · P to pause · F6 to edit · Esc to stop"
        }
        _ if !editor.is_editing() => {
            "Arrows or WASD to move · Space to jump · E to use · hold Backspace to rewind · P to pause · F6 to edit · Esc to stop"
        }
        _ if editor.tab().world.is_open() => {
            "Drag a level into place · Ctrl turns snapping off · double click enters it"
        }
        Some(tool) => tool.hint,
        None => "Space+drag or middle drag to pan · wheel to zoom",
    }
}

fn saved_state(tab: &Tab) -> &'static str {
    match (tab.is_unsaved(), &tab.file, &tab.imported_from) {
        (true, ..) => "Unsaved changes",
        (false, Some(_), _) => "Saved",
        (false, None, Some(_)) if tab.history().steps_done() > 0 => "Exported in place",
        (false, None, Some(_)) => "Imported",
        (false, None, None) => "New",
    }
}

fn under_pointer(tab: &Tab) -> Option<String> {
    let (at, placed) = (tab.pointer()?.at, tab.placed_layer().ok()?);
    let Ok(layer) = CellLayer::find(tab.document(), placed.layer.id) else {
        let at = at - tab.level().origin();
        return Some(format!("{}, {} px", at.x.floor(), at.y.floor()));
    };
    let cell = layer.grid.cell_at(at - placed.offset);
    let content = match layer.get(cell) {
        Some(CellContent::Tile(tile)) => {
            tab.document().tilesets.get(tile.tileset).map(|set| format!(" · tile {}", set.number_of(tile.id)))
        }
        Some(CellContent::Value(value)) => {
            let terrain = tab.document().terrain_of(placed.layer).and_then(|(_, set)| set.terrains.get(&value));
            terrain.map(|terrain| format!(" · {}", terrain.name))
        }
        None => None,
    };
    let cell = cell - layer.bounds.unwrap_or_default().min;
    Some(format!("cell {}, {}{}", cell.x, cell.y, content.unwrap_or_default()))
}

fn job(ui: &mut Ui, editor: &mut Editor) {
    let busy = editor.busy_with().map(|(label, elapsed)| (label, elapsed, true));
    let Some((label, elapsed, can_cancel)) = busy.or(editor.jobs.shown()) else { return };
    if elapsed < NOTICEABLE {
        return ui.ctx().request_repaint_after(NOTICEABLE - elapsed);
    }
    let label = label.to_owned();
    ui.spacing_mut().item_spacing.x = theme::GAP;
    match can_cancel.then(|| ui.small_button("Cancel")) {
        Some(button) if button.clicked() && editor.is_busy() => editor.cancel_busy_work(),
        Some(button) if button.clicked() => editor.jobs.cancel(&label),
        Some(button) => _ = ui.ctx().with_plugin(|held: &mut HeldInput| held.cancel_button = Some(button.rect)),
        None => {}
    }
    ui.label(if elapsed.as_secs() < 2 { format!("{label}…") } else { format!("{label}… {} s", elapsed.as_secs()) });
    spinner(ui, elapsed);
}

/// Turns in steps: where the processor draws the window, egui's own would take half of it from the work.
fn spinner(ui: &mut Ui, elapsed: Duration) {
    const STEP: Duration = Duration::from_millis(100);
    const DOTS: u8 = 8;
    let (_, rect) = ui.allocate_space(egui::Vec2::splat(theme::TEXT_SMALL));
    let first = (elapsed.as_millis() / STEP.as_millis() % u128::from(DOTS)) as u8;
    for dot in 0..DOTS {
        let bearing = egui::Vec2::angled(f32::from(first + dot) / f32::from(DOTS) * std::f32::consts::TAU);
        let color = ui.visuals().text_color().gamma_multiply(f32::from(dot + 1) / f32::from(DOTS));
        ui.painter().circle_filled(rect.center() + bearing * rect.width() * 0.4, 1.3, color);
    }
    ui.ctx().request_repaint_after(STEP);
}

/// They lie in the corner of `room` that the minimap leaves free or, over a dialog, clear of its buttons.
pub fn notices(context: &Context, room: Rect, editor: &mut Editor) {
    let (notices, colors) = (Vec::from_iter(editor.notices.current().cloned()), theme::colors(context));
    if let Some(expires) = notices.iter().filter_map(|notice| notice.expires).min() {
        context.request_repaint_after(expires.saturating_duration_since(Instant::now()));
    }
    if notices.is_empty() {
        return;
    }
    // Menus open over the middle layer, and dialogs would dim it.
    let (corner, at, order) = if editor.dialogs.is_empty() {
        (Align2::LEFT_BOTTOM, room.shrink(theme::GAP_LARGE).left_bottom(), Order::Middle)
    } else {
        (Align2::CENTER_TOP, context.content_rect().center_top() + vec2(0.0, theme::GAP_SMALL), Order::Tooltip)
    };
    let area = Area::new(egui::Id::unique("notices")).order(order).pivot(corner).fixed_pos(at);
    area.show(context, |ui| {
        ui.set_width(NOTICE_WIDTHS.clamp(room.width() - MINIMAP_ROOM - 2.0 * theme::GAP_LARGE));
        for notice in &notices {
            let (glyph, color) = match notice.severity {
                Severity::Information => (Icon::Info, colors.accent),
                Severity::Warning => (Icon::TriangleAlert, colors.warning),
                Severity::Error => (Icon::CircleAlert, colors.danger),
            };
            Frame::popup(ui.style()).inner_margin(theme::GAP).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(widgets::icon(glyph).color(color));
                    ui.add_space(theme::GAP_SMALL);
                    ui.vertical(|ui| {
                        ui.set_width(ui.available_width() - theme::ROW - theme::GAP_SMALL);
                        ui.add_space(theme::GAP_SMALL);
                        ui.add(Label::new(RichText::new(&notice.text)).wrap().selectable(true));
                        if let Some(remedy) = notice.remedy.filter(|remedy| remedy.applies(editor))
                            && ui.button(remedy.label).clicked()
                        {
                            editor.notices.dismiss(&notice.text);
                            remedy.run(editor);
                        }
                    });
                    if widgets::icon_button(ui, Icon::X, "Dismiss").clicked() {
                        editor.notices.dismiss(&notice.text);
                    }
                });
            });
        }
    });
}

//! The world view, in place of the canvas.

use std::sync::Arc;

use egui::{
    Align2, CentralPanel, CursorIcon, Event, Key, Painter, Panel, PointerButton, Rect, Response, Sense, Stroke,
    StrokeKind, TextureId, Ui, vec2,
};
use rustc_hash::FxHashMap;

use super::canvas::{Navigation, View, label, level_from_vec};
use super::widgets::{self, textures};
use super::{panels, theme};
use crate::editor::actions::view::WORLD;
use crate::editor::{Editor, Plot};
use crate::geom::PixelPos;
use crate::model::Id;

/// The longest side of a thumbnail, in pixels, is a power of two between these.
const THUMBNAIL_SIDES: [u32; 2] = [32, 2048];
/// More would keep the canvas waiting for its own drawing when the user enters a level.
const THUMBNAILS_AT_ONCE: usize = 16;
/// Levels narrower than this on screen show their names only when they are chosen or pointed at.
const NARROWEST_NAMED: f32 = 64.0;

#[derive(Clone, Default)]
struct Memory {
    navigation: Navigation,
    /// The look and side of each level's last finished thumbnail, which stands in while the next is drawn.
    finished: FxHashMap<Id, (Id, u32)>,
}

/// Returns the room that its panels leave.
pub fn show(ui: &mut Ui, editor: &mut Editor, keys_are_taken: bool) -> Rect {
    panels::left(ui, editor);
    Panel::top("world options").frame(theme::panel_frame(ui, theme::GAP)).show(ui, |ui| {
        let count = editor.tab().document().levels.len();
        widgets::header(ui, &format!("World · {count} {}", if count == 1 { "level" } else { "levels" }), |ui| {
            [WORLD.id, "view.fit"].into_iter().for_each(|id| widgets::action_icon(ui, editor, id));
        });
    });
    let room = ui.available_rect_before_wrap();
    CentralPanel::no_frame().show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "World"));
        editor.tab_mut().view_size = level_from_vec(rect.size());
        editor.follow_world();
        widgets::remembered(ui, "world", |ui, memory: &mut Memory| {
            take_input(ui, &response, editor, &mut memory.navigation, keys_are_taken);
            editor.follow_world();
            match editor.tab().world.camera {
                Some(camera) => paint(ui, &response, View::new(rect, camera, ui.pixels_per_point()), editor, memory),
                None => ui.ctx().request_repaint(),
            }
        });
    });
    room
}

fn take_input(ui: &Ui, response: &Response, editor: &mut Editor, navigation: &mut Navigation, keys_are_taken: bool) {
    let (tab, primary) = (editor.tab_mut(), PointerButton::Primary);
    let Some(camera) = &mut tab.world.camera else { return };
    for event in ui.input(|input| input.events.clone()) {
        navigation.handle(ui, &event, response.rect, camera, response.contains_pointer());
    }
    let view = View::new(response.rect, *camera, ui.pixels_per_point());
    let level_at = |at| tab.world.plot_at(view.level(at), tab.level().id).map(|plot| plot.level.id);
    let (origin, is_free) = ui.input(|input| (input.pointer.press_origin(), input.modifiers.command));
    let pressed = origin.or(response.interact_pointer_pos()).filter(|_| !navigation.is_panning());
    let (is_grabbed, level) = (response.drag_started_by(primary), pressed.and_then(level_at));
    if let (Some(level), Some(at), true) = (level, pressed, is_grabbed || response.clicked()) {
        tab.choose_level(level);
        if is_grabbed {
            tab.world.grab(level, view.level(at));
        } else if response.double_clicked() {
            tab.world.close();
        }
        ui.ctx().request_repaint();
    }
    if tab.world.haul.is_some() {
        if let Some(at) = response.interact_pointer_pos() {
            tab.world.drag_to(view.level(at), !is_free);
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    } else if response.dragged_by(primary) && !navigation.is_panning() {
        tab.world.camera.iter_mut().for_each(|camera| camera.pan(level_from_vec(response.drag_delta())));
    }
    let key = |wanted| {
        !keys_are_taken
            && ui.input(|it| {
                it.events.iter().any(|event| matches!(event, Event::Key { key, pressed: true, .. } if *key == wanted))
            })
    };
    if key(Key::Escape) && tab.world.haul.take().is_none() || key(Key::Enter) {
        tab.world.close();
    }
    if !response.dragged() {
        editor.drop_level();
    }
}

fn paint(ui: &Ui, response: &Response, view: View, editor: &Editor, memory: &mut Memory) {
    let (tab, painter, colors) = (editor.tab(), &ui.painter_at(view.rect), theme::colors(ui.ctx()));
    let (world, chosen) = (&tab.world, tab.level().id);
    let hovered = response.hover_pos().and_then(|at| world.plot_at(view.level(at), chosen)).map(|plot| plot.level.id);
    let mut seen: Vec<_> = world.plots().iter().map(|plot| (plot, view.screen_rect(world.shown_area(plot)))).collect();
    seen.retain(|(_, rect)| rect.intersects(view.rect));
    seen.sort_by_key(|(plot, _)| plot.level.id == chosen);

    painter.rect_filled(view.rect, 0.0, colors.void);
    let mut awaited = 0;
    for &(plot, rect) in &seen {
        painter.rect_filled(rect, 0.0, colors.paper);
        if let Some(texture) = thumbnail(ui, editor, plot, rect, memory, &mut awaited) {
            painter.image(texture, rect, textures::WHOLE, theme::UNTINTED);
        }
        painter.rect_stroke(rect, 0.0, Stroke::new(1.0, colors.void), StrokeKind::Inside);
    }
    for &(plot, rect) in &seen {
        let (id, area) = (plot.level.id, world.shown_area(plot));
        let overlaps =
            || world.plots().iter().any(|other| other.level.id != id && other.area.intersection(area).has_area());
        let mut name = plot.level.name.clone();
        if id == chosen {
            let (at, overlaps) = (plot.level.world_position + (area.min - plot.area.min), overlaps());
            let color = if overlaps { colors.warning } else { colors.accent };
            painter.rect_stroke(rect, 0.0, Stroke::new(2.0, color), StrokeKind::Outside);
            name = format!("{name} · {}, {}{}", at.x, at.y, if overlaps { " · overlaps another level" } else { "" });
        } else if Some(id) == hovered && world.haul.is_none() {
            painter.rect_stroke(rect, 0.0, Stroke::new(1.0, theme::OVER_ART), StrokeKind::Inside);
        }
        let is_whole = id == chosen || Some(id) == hovered;
        if is_whole || rect.width() >= NARROWEST_NAMED {
            let clipped = painter.with_clip_rect(if is_whole { view.rect } else { rect });
            label(&clipped, rect.min.max(view.rect.min) + vec2(4.0, 4.0), Align2::LEFT_TOP, name, theme::OVER_ART);
        }
    }
    world.haul.iter().for_each(|haul| paint_guides(painter, view, haul.guides));
}

fn paint_guides(painter: &Painter, view: View, [x, y]: [Option<f64>; 2]) {
    let stroke = Stroke::new(1.0, theme::colors(painter.ctx()).accent);
    if let Some(x) = x {
        painter.vline(view.screen(PixelPos::new(x, 0.0)).x, view.rect.y_range(), stroke);
    }
    if let Some(y) = y {
        painter.hline(view.rect.x_range(), view.screen(PixelPos::new(0.0, y)).y, stroke);
    }
}

/// The best picture of a level that there is so far. `awaited` counts those that are still being drawn.
fn thumbnail(
    ui: &Ui,
    editor: &Editor,
    plot: &Plot,
    rect: Rect,
    memory: &mut Memory,
    awaited: &mut usize,
) -> Option<TextureId> {
    let texture = |(look, side): (Id, u32)| {
        let prepare = || {
            let renderer = editor.renderer.clone();
            let document = editor.tab().document().clone();
            let level = plot.level.clone();
            move || Some(Arc::new(renderer.thumbnail(&document, &level, side)))
        };
        textures::made(ui.ctx(), (look, side), prepare).map(|(texture, _)| texture)
    };
    let [smallest, largest] = THUMBNAIL_SIDES;
    let on_screen = ((rect.size().max_elem() * ui.pixels_per_point()) as u32).clamp(smallest, largest);
    // Never finer than the level's own pixels.
    let side = on_screen.next_power_of_two().min(plot.area.width().max(plot.area.height()) as u32).max(1);
    let (wanted, finished) = ((plot.look, side), memory.finished.get(&plot.level.id).copied());
    if finished != Some(wanted) && *awaited < THUMBNAILS_AT_ONCE {
        if let Some(texture) = texture(wanted) {
            memory.finished.insert(plot.level.id, wanted);
            return Some(texture);
        }
        *awaited += 1;
    }
    texture(finished?)
}

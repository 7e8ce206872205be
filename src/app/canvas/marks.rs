//! What the tool in hand shows: outlines, and a word at the cursor.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::{Overlay, View};
use crate::app::theme;
use crate::editor::tools::{Mark, Tone};
use crate::editor::{PickKind, sentence};
use crate::geom::{CellSet, PixelRect};

/// An outline with more sides than this is drawn as its box.
const MOST_EDGES: usize = 6000;

pub fn paint(overlay: &Overlay) {
    let (&Overlay { painter, view, editor, .. }, colors) = (overlay, theme::colors(overlay.painter.ctx()));
    let tab = editor.tab();
    let color = |tone: &Tone| match tone {
        Tone::Plain => theme::OVER_ART,
        Tone::Accent => colors.accent,
        Tone::Danger => colors.danger,
    };
    let mut note = tab.obstacle().map(sentence).or(tab.picking().map(|kind| match kind {
        PickKind::Object => "Click an object · Esc cancels".into(),
        PickKind::Point => "Click a place · Esc cancels".into(),
    }));
    for mark in tab.work().iter().flat_map(|work| &work.marks) {
        match mark {
            Mark::Cells(cells, tone) => outline_cells(overlay, cells, color(tone)),
            Mark::Polygon(corners, tone) => {
                outline(painter, corners.iter().map(|&at| view.screen(at)).collect(), true, color(tone))
            }
            Mark::Circle { centre, radius } => {
                for stroke in cased(theme::OVER_ART) {
                    painter.circle_stroke(view.screen(*centre), (radius * view.zoom) as f32, stroke);
                }
            }
            Mark::Note(text) => note = Some(text.clone()),
        }
    }
    if let Some(work) = tab.work() {
        outline_cells(overlay, &work.refused, colors.danger);
    }
    let under_water = || {
        let water = tab.water_over_pointer().filter(|_| !tab.is_in_gesture())?;
        Some(format!("Under water · erase on “{}” to make land", water.name))
    };
    if let (Some(note), Some(pointer)) = (note.or_else(under_water), tab.pointer()) {
        label_at_cursor(painter, view.screen(pointer.at), note);
    }
}

/// Beneath the cursor, or above it where the canvas ends.
pub fn label_at_cursor(painter: &Painter, cursor: Pos2, text: String) {
    let canvas = painter.clip_rect();
    let has_room = cursor.y + 2.5 * theme::ROW < canvas.bottom();
    let (down, anchor) = if has_room { (20.0, Align2::LEFT_TOP) } else { (-theme::GAP, Align2::LEFT_BOTTOM) };
    label(painter, (cursor + vec2(16.0, down)).min(canvas.max), anchor, text, theme::OVER_ART);
}

/// A dark line under a bright one, which shows on any art.
pub fn cased(color: Color32) -> [Stroke; 2] {
    [Stroke::new(3.0, theme::UNDER_LINES), Stroke::new(1.5, color)]
}

pub fn outline(painter: &Painter, points: Vec<Pos2>, closed: bool, color: Color32) {
    let shape = if closed { Shape::closed_line } else { Shape::line };
    painter.extend(cased(color).map(|stroke| shape(points.clone(), stroke)));
}

pub fn outline_area(painter: &Painter, view: View, area: PixelRect, color: Color32) {
    outline(painter, area.corners().map(|corner| view.screen(corner)).into(), true, color);
}

/// The edge of some cells of the chosen layer.
pub fn outline_cells(&Overlay { painter, view, editor, level, .. }: &Overlay, cells: &CellSet, color: Color32) {
    let Some(placed) = editor.tab().layer_id().filter(|_| !cells.is_empty()).and_then(|id| level.placed_layer(id))
    else {
        return;
    };
    let grid = level.grid_of(placed.layer);
    let in_view = grid.cells_covering(view.visible().moved(-placed.offset));
    let edges: Vec<_> = cells.edges(grid, in_view).take(MOST_EDGES).collect();
    if edges.len() == MOST_EDGES {
        let area = grid.pixel_bounds(cells.bounds().intersection(in_view.grown(1))).moved(placed.offset);
        return outline_area(painter, view, area, color);
    }
    for stroke in cased(color) {
        painter.extend(
            edges.iter().map(|edge| Shape::line_segment(edge.map(|at| view.screen(at + placed.offset)), stroke)),
        );
    }
}

/// A few words on a dark plate, which is kept whole while `at` is in view.
pub fn label(painter: &Painter, at: Pos2, anchor: Align2, text: String, color: Color32) {
    const PADDING: egui::Vec2 = vec2(5.0, 2.0);
    let text = painter.layout(text, theme::regular(theme::TEXT_SMALL), color, 320.0);
    let (mut plate, room) = (anchor.anchor_size(at, text.size() + 2.0 * PADDING), painter.clip_rect());
    if room.contains(at) {
        plate = Rect::from_min_size(plate.min.min(room.max - plate.size()).max(room.min), plate.size());
    }
    painter.rect_filled(plate, theme::CORNER, theme::LABEL_BACKING);
    painter.galley(plate.min + PADDING, text, color);
}

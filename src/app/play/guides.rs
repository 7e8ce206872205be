//! What is drawn of play while editing: the camera's frame, the last run's trail, a waiting player and the jump arc.

use egui::{Align2, Pos2, Shape, Stroke, vec2};

use crate::app::canvas::{Overlay, label, label_at_cursor, outline, outline_area};
use crate::app::theme;
use crate::editor::actions::play::{FRAME, JUMP_ARC, TRAIL};
use crate::editor::play::Jumps;
use crate::geom::{PixelPos, PixelRect};
use crate::play::Trail;

/// In points: the least distance between two points of a trail, half the size of a cross, and a dash of the frame.
const TRAIL_STEP: f32 = 3.0;
const CROSS: f32 = 6.0;
const DASH: f32 = 6.0;
/// In points. A longer side would be too many dashes.
const LONGEST_FRAME: f32 = 8000.0;

pub fn paint(overlay: &Overlay) {
    let &Overlay { painter, view, editor, level, .. } = overlay;
    let tab = editor.tab();
    if let Some(frame) = FRAME.is_on(editor).then(|| tab.play_guides().frame).flatten() {
        camera_frame(overlay, frame);
    }
    if let Some(trail) = tab.playtest.trails.get(&level.id).filter(|_| TRAIL.is_on(editor)) {
        paint_trail(overlay, trail);
    }
    if let Some(play) = tab.playtest.suspended.as_ref().filter(|play| play.run.level() == level.id) {
        let body = play.run.player_box();
        outline_area(painter, view, body, theme::HELPFUL);
        let above = view.screen_rect(body).center_top() - vec2(0.0, theme::GAP_SMALL);
        label(painter, above, Align2::CENTER_BOTTOM, "The player waits here · F5 goes on".into(), theme::OVER_ART);
    }
    if let Some(pointer) = tab.pointer().filter(|_| JUMP_ARC.is_on(editor) && !tab.is_in_gesture()) {
        jump_arcs(overlay, pointer.at);
    }
}

fn camera_frame(&Overlay { painter, view, .. }: &Overlay, frame: PixelRect) {
    let rect = view.screen_rect(frame);
    if rect.size().max_elem() < LONGEST_FRAME && rect.width() > theme::LABEL_WIDTH {
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        painter.extend(Shape::dashed_line(&corners, Stroke::new(1.0, theme::MARKER), DASH, DASH));
        let corner = rect.right_top() + vec2(-theme::GAP_SMALL, theme::GAP_SMALL);
        label(painter, corner, Align2::RIGHT_TOP, "Camera".into(), theme::MARKER);
    }
}

fn paint_trail(&Overlay { painter, view, .. }: &Overlay, trail: &Trail) {
    for line in &trail.lines {
        let mut points: Vec<Pos2> = line.iter().map(|&at| view.screen(at)).collect();
        points.dedup_by(|next, last| next.distance(*last) < TRAIL_STEP);
        let is_near_view = |a: &Pos2, b: &Pos2| view.rect.intersects(egui::Rect::from_two_pos(*a, *b));
        for part in points.chunk_by(is_near_view).filter(|part| part.len() > 1) {
            outline(painter, part.to_vec(), false, theme::PRECIOUS);
        }
    }
    for at in trail.deaths.iter().map(|&at| view.screen(at)) {
        for arm in [vec2(CROSS, CROSS), vec2(CROSS, -CROSS)] {
            painter.line_segment([at - arm, at + arm], Stroke::new(5.0, theme::UNDER_LINES));
        }
        for arm in [vec2(CROSS, CROSS), vec2(CROSS, -CROSS)] {
            painter.line_segment([at - arm, at + arm], Stroke::new(3.0, theme::HARMFUL));
        }
    }
}

fn jump_arcs(overlay: &Overlay, from: PixelPos) {
    let &Overlay { painter, view, editor, .. } = overlay;
    let Some(&Jumps { ref arcs, size }) = editor.tab().jumps() else { return };
    let body = |feet: PixelPos| PixelRect::at(feet - PixelPos::new(size.x / 2.0, size.y), size);
    let Some(&first) = arcs[0].first() else {
        return label_at_cursor(painter, view.screen(from), "No jump starts here".into());
    };
    for arc in arcs {
        outline(painter, arc.iter().map(|&at| view.screen(at)).collect(), false, theme::HELPFUL);
        arc.last().inspect(|&&last| outline_area(painter, view, body(last), theme::HELPFUL));
    }
    outline_area(painter, view, body(first), theme::OVER_ART);
}

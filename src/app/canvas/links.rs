//! Arrows from objects to the objects and places that they name.

use egui::emath::Rot2;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use rustc_hash::FxHashMap;

use super::Overlay;
use super::marks::{label, outline};
use crate::app::inspector::target::title;
use crate::app::theme;
use crate::editor::actions::view::MARKERS;
use crate::model::{Object, Value};

const MOST_ARROWS: usize = 400;
/// Targets that are elsewhere or gone are looked up, and named, for this many.
const MOST_NAMED: usize = 12;
const HEAD: f32 = 9.0;

pub fn paint(overlay: &Overlay) {
    let &Overlay { painter, view, editor, document, level } = overlay;
    // They would only be in the way of painting.
    if !MARKERS.is_on(editor) || editor.tab().layer().is_none_or(|layer| layer.objects().is_none()) {
        return;
    }
    let (colors, selected) = (theme::colors(painter.ctx()), &editor.tab().shown_selection().objects);
    let layers =
        Vec::from_iter(level.all_layers().into_iter().filter_map(|it| Some((&it.layer.objects()?.objects, it))));
    let on_screen = |object: &Object, offset| view.screen_rect(object.bounds().moved(offset));
    let visible = || layers.iter().filter(|(_, placed)| placed.visible);
    if selected.len() <= MOST_NAMED {
        for (objects, placed) in visible() {
            let chosen = objects.with_ids(|id| selected.contains(&id));
            chosen.for_each(|object| places(overlay, object, on_screen(object, placed.offset)));
        }
    }
    // Where there are too many, those in view go first, and among them the selected ones.
    let mut ranks: [Vec<_>; 4] = Default::default();
    for (objects, placed) in visible() {
        let seen = view.visible().moved(-placed.offset);
        for (id, bounds, object) in objects.naming_others() {
            let is_selected = selected.contains(&id);
            let rank = &mut ranks[2 * usize::from(!bounds.touches(seen)) + usize::from(!is_selected)];
            if rank.len() < MOST_ARROWS && object.visible {
                let from = on_screen(object, placed.offset);
                rank.extend(object.targets().into_iter().map(|target| (from, target, is_selected)));
            }
        }
    }
    let arrows = Vec::from_iter(ranks.into_iter().flatten().take(MOST_ARROWS));
    if arrows.is_empty() {
        return;
    }
    let mut boxes: FxHashMap<_, _> = arrows.iter().map(|&(_, target, _)| (target, None)).collect();
    for (objects, placed) in &layers {
        let found = Vec::from_iter(objects.with_ids(|id| boxes.contains_key(&id)));
        boxes.extend(found.into_iter().map(|object| (object.id, Some(on_screen(object, placed.offset)))));
    }
    let mut named = 0..MOST_NAMED;
    for (from, target, is_selected) in arrows {
        let color = if is_selected { colors.accent } else { theme::MARKER };
        if let Some(to) = boxes[&target] {
            arrow(painter, from, to, color);
        } else if from.intersects(view.rect) && document.layer(target).is_none() && named.next().is_some() {
            let elsewhere =
                document.object(target).map(|(level, object)| format!("{} in {}", title(document, object), level.name));
            let name = elsewhere.or(document.levels.get(target).map(|level| level.name.clone()));
            let (color, end) =
                (if name.is_some() { color } else { colors.danger }, from.right_center() + vec2(28.0, 0.0));
            arrow(painter, from, Rect::from_pos(end), color);
            label(painter, end, Align2::LEFT_CENTER, name.unwrap_or("Deleted".into()), theme::OVER_ART);
        }
    }
}

/// The points among an object's properties. Those of one list are joined, as a route.
fn places(&Overlay { painter, view, .. }: &Overlay, object: &Object, from: Rect) {
    let color = theme::colors(painter.ctx()).accent;
    for value in object.properties.values() {
        let mut last = from;
        value.walk(&mut |value| {
            if let Value::Point(at) = value {
                let spot = Rect::from_center_size(view.screen(*at), Vec2::splat(theme::HANDLE));
                arrow(painter, std::mem::replace(&mut last, spot), spot, color);
                painter.circle(spot.center(), theme::HANDLE / 2.0, theme::OVER_ART, Stroke::new(1.5, color));
            }
        });
    }
}

/// From the edge of one box to the edge of another.
fn arrow(painter: &Painter, from: Rect, to: Rect, color: Color32) {
    let span = to.center() - from.center();
    let edge = |area: Rect, towards: Vec2| -> Pos2 {
        let share = ((area.size() / 2.0 + Vec2::splat(2.0)) / towards.abs()).min_elem();
        area.center() + towards * share.min(0.45)
    };
    if span.length() < HEAD || !painter.clip_rect().intersects(from.union(to)) {
        return;
    }
    let (start, tip, back) = (edge(from, span), edge(to, -span), -span.normalized() * HEAD);
    outline(painter, vec![start, tip + back * 0.6], false, color);
    let head = vec![tip, tip + Rot2::from_angle(-0.45) * back, tip + Rot2::from_angle(0.45) * back];
    painter.add(Shape::convex_polygon(head, color, Stroke::new(1.0, theme::UNDER_LINES)));
}

//! Objects that have no art: their shapes and names.

use egui::epaint::TextShape;
use egui::{Align2, Color32, Mesh, Rect, Stroke, Vec2, vec2};

use super::Overlay;
use super::marks::{label, outline};
use crate::app::{theme, widgets};
use crate::editor::actions::view::MARKERS;
use crate::editor::tools::select::SELECT;
use crate::geom::{CellPos, CellSet, PixelPos};
use crate::model::{Align, Object, Shape, Text};

/// With more markers than this in view, each is drawn as a dot.
const MOST_OUTLINED: usize = 1200;
const MOST_NAMED: usize = 150;
/// Of a crowd, one dot is drawn in each square of this many points.
const DOT_PITCH: f32 = 12.0;
/// Names are left out where a cell is smaller than this on screen.
const SMALLEST_NAMED_CELL: f64 = 12.0;
/// Larger type would fill the font atlas, so it is drawn at this size and scaled.
const LARGEST_TYPE: f32 = 96.0;

pub fn paint(overlay: &Overlay) {
    let &Overlay { painter, view, editor, document, level } = overlay;
    if !MARKERS.is_on(editor) {
        return;
    }
    let mut shown = Vec::new();
    for placed in level.all_layers().into_iter().filter(|placed| placed.visible) {
        let Some(content) = placed.layer.objects() else { continue };
        let near =
            content.objects.touching(view.visible().grown(f64::from(theme::ROW) / view.zoom).moved(-placed.offset));
        shown.extend(
            near.filter(|object| object.visible && !object.shape.has_art())
                .map(|it| (it, placed.offset, content.color)),
        );
    }
    let color = |object: &Object, of_layer: Option<_>| {
        document.object_type(&object.class).map(|kind| kind.color).or(of_layer).map_or(theme::MARKER, theme::color32)
    };
    if shown.len() > MOST_OUTLINED {
        let (mut dots, mut taken) = (Mesh::default(), CellSet::default());
        for (object, offset, of_layer) in shown {
            let at = view.screen(object.top_left() + object.size / 2.0 + offset);
            let square = CellPos::new((at.x / DOT_PITCH) as i32, (at.y / DOT_PITCH) as i32);
            if !taken.contains(square) {
                taken.insert(square);
                dots.add_colored_rect(Rect::from_center_size(at, Vec2::splat(3.0)), color(object, of_layer));
            }
        }
        painter.add(dots);
        return;
    }
    let is_named = shown.len() <= MOST_NAMED && level.grid.cell.extent().x * view.zoom >= SMALLEST_NAMED_CELL;
    let has_handles = editor.tab().tool().is_some_and(|tool| tool.id == SELECT.id);
    let mut names = Vec::new();
    for (object, offset, of_layer) in shown {
        paint_marker(overlay, object, offset, color(object, of_layer));
        let area = view.screen_rect(object.bounds().moved(offset));
        if let Some(glyph) = widgets::type_icon(&object.class).filter(|_| area.size().min_elem() >= theme::TEXT_SMALL) {
            painter.circle_filled(
                area.center(),
                (area.size().min_elem() * 0.55).min(theme::ICON * 0.7),
                color(object, of_layer),
            );
            painter.text(
                area.center(),
                Align2::CENTER_CENTER,
                glyph.unicode(),
                theme::icons((area.size().min_elem() * 0.7).round().min(theme::TEXT)),
                theme::ON_MARKER,
            );
        }
        let name = if object.name.is_empty() { &object.class } else { &object.name };
        if is_named && !name.is_empty() {
            let lift = match object.shape {
                Shape::Point => theme::HANDLE + theme::GAP_SMALL,
                // Clear of the handle that turns it.
                _ if has_handles && editor.tab().shown_selection().objects.contains(&object.id) => {
                    theme::ROW + theme::GAP
                }
                _ => theme::GAP_SMALL,
            };
            names.push((area, lift, name));
        }
    }
    // From the top down, leaving out a name that would print over another.
    let mut taken: Vec<Rect> = Vec::new();
    for (area, lift, name) in names.into_iter().rev() {
        let size = painter.layout_no_wrap(name.clone(), theme::regular(theme::TEXT_SMALL), theme::OVER_ART).size();
        let foot = area.center_top() - vec2(0.0, lift);
        let room = Align2::CENTER_BOTTOM.anchor_size(foot, size + vec2(theme::GAP, theme::GAP_SMALL));
        if !taken.iter().any(|other| other.intersects(room)) {
            taken.push(room);
            label(painter, foot, Align2::CENTER_BOTTOM, name.clone(), theme::OVER_ART);
        }
    }
}

fn paint_marker(overlay: &Overlay, object: &Object, offset: PixelPos, color: Color32) {
    let &Overlay { painter, view, .. } = overlay;
    let points: Vec<_> = object.outline().into_iter().map(|at| view.screen(at + offset)).collect();
    match &object.shape {
        Shape::Text(text) => paint_text(overlay, object, offset, text),
        shape if *shape == Shape::Point || object.own_box().size() == PixelPos::ZERO => {
            painter.circle(
                view.screen(object.at + offset),
                theme::HANDLE * 0.6,
                color,
                Stroke::new(1.5, theme::UNDER_LINES),
            );
        }
        Shape::Polyline(_) => outline(painter, points, false, color),
        Shape::Polygon(_) => outline(painter, points, true, color),
        _ => {
            painter.add(egui::Shape::convex_polygon(points.clone(), color.gamma_multiply(0.18), Stroke::NONE));
            outline(painter, points, true, color);
        }
    }
}

fn paint_text(&Overlay { painter, view, .. }: &Overlay, object: &Object, offset: PixelPos, text: &Text) {
    let wanted = (text.size * view.zoom) as f32;
    if wanted < 2.0 {
        return;
    }
    let size = wanted.round().min(LARGEST_TYPE);
    let (scale, area, color) = (f64::from(size) / text.size, object.own_box(), theme::color32(text.color));
    let wrap = if text.wrap { (area.width() * scale) as f32 } else { f32::INFINITY };
    let galley = painter.layout(text.text.clone(), theme::regular(size), color, wrap);
    let share = text.align.map(|align| match align {
        Align::Start => 0.0,
        Align::Centre => 0.5,
        Align::End => 1.0,
    });
    let corner = area.min + (area.size() - super::level_from_vec(galley.size()) / scale).scaled(share.into());
    let mut shape = egui::Shape::from(
        TextShape::new(egui::Pos2::ZERO, galley, color).with_angle(object.rotation.to_radians() as f32),
    );
    let corner = view.screen(object.transform().apply(corner) + offset).to_vec2();
    shape.transform(egui::emath::TSTransform::new(corner, if wanted > LARGEST_TYPE { wanted / size } else { 1.0 }));
    painter.add(shape);
}

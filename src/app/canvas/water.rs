//! Over water: the codes that choose its beaches, and the cells that water and an object refuse each other.

use egui::{Align2, Shape, Stroke, vec2};

use super::Overlay;
use super::marks::label;
use crate::app::theme;
use crate::autotile::Values;
use crate::edit::EditError;
use crate::editor::terrain::actions::BEACH_CODES;
use crate::model::{Case, Pattern, PlacedLayer};

/// A code is this many times as wide as its type is high.
const CODE_WIDTH: f64 = 4.3;
const SMALLEST_TYPE: f32 = 7.0;
const MOST_REFUSED_CELLS: usize = 2048;

pub fn paint(overlay: &Overlay) {
    let &Overlay { painter, view, editor, document, level } = overlay;
    for placed in level.all_layers().into_iter().filter(|placed| document.is_water(placed.layer)) {
        if placed.visible && BEACH_CODES.is_on(editor) {
            paint_codes(overlay, placed);
        }
        let refused = match (editor.tab().obstacle(), editor.tab().work()) {
            (Some(EditError::InWater { layer, cells }), _) if *layer == placed.layer.id => cells,
            (_, Some(work)) if work.layer.id == placed.layer.id => &work.refused,
            _ => continue,
        };
        let (grid, wash) = (level.grid_of(placed.layer), theme::colors(painter.ctx()).danger.gamma_multiply(0.45));
        let seen = grid.cells_covering(view.visible().moved(-placed.offset));
        for cell in refused.iter().filter(|&cell| seen.contains(cell)).take(MOST_REFUSED_CELLS) {
            let corners = grid.cell_outline(cell).into_iter().map(|at| view.screen(at + placed.offset));
            painter.add(Shape::convex_polygon(corners.collect(), wash, Stroke::NONE));
        }
    }
}

fn paint_codes(&Overlay { painter, view, level, .. }: &Overlay, placed: PlacedLayer) {
    let (grid, bounds) = (level.grid_of(placed.layer), level.bounds_of(placed.layer));
    let size = ((grid.cell.extent().x.min(grid.cell.extent().y * 2.0) * view.zoom / CODE_WIDTH) as f32)
        .floor()
        .min(theme::TEXT);
    let Some(content) = placed.layer.terrain().filter(|_| size >= SMALLEST_TYPE) else {
        let at = view.rect.center_top() + vec2(0.0, theme::GAP);
        return label(painter, at, Align2::CENTER_TOP, "Zoom in to read the beach codes".into(), theme::OVER_ART);
    };
    let seen = grid.cells_covering(view.visible().moved(-placed.offset));
    let seen = bounds.map_or(seen, |bounds| bounds.intersection(seen));
    let values = Values::read(content, bounds, seen);
    for cell in seen.cells().filter(|&cell| values.get(cell) != 0) {
        let case = Pattern::Edges.reduce(values.case(cell, |value| value != 0));
        if case != Case::SIDES {
            let text = painter.layout_no_wrap(case.code(), theme::regular(size), theme::OVER_ART);
            let plate =
                Align2::CENTER_CENTER.anchor_size(view.screen(grid.cell_centre(cell) + placed.offset), text.size());
            painter.rect_filled(plate.expand(1.0), theme::CORNER, theme::LABEL_BACKING);
            painter.galley(plate.min, text, theme::OVER_ART);
        }
    }
}

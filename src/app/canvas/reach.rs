//! Where the player can get to, and with no route, how near it came and what is in its way.

use egui::{Align2, Mesh, Shape, vec2};

use super::Overlay;
use super::marks::{cased, label, outline_area};
use crate::app::theme;
use crate::check::{Approach, Kind, Reach};
use crate::editor::actions::check::{PROBLEMS, REACH};
use crate::geom::{CellPos, CellRect, PixelRect};

/// In points.
const DASH: f32 = 5.0;
const LONGEST_DASHED_LINE: f32 = 8000.0;

pub fn paint(overlay: &Overlay) {
    let editor = overlay.editor;
    let Some(findings) = editor.findings() else { return };
    let Some(verdict) = &findings.verdict else { return };
    if REACH.is_on(editor) {
        shade(overlay, &verdict.reach);
    }
    if REACH.is_on(editor) || PROBLEMS.is_on(editor) {
        let traps = findings.problems.iter().filter(|(_, problem)| problem.kind == Kind::Trap);
        traps.filter_map(|(_, trap)| trap.place.area).for_each(|area| flag(overlay, area, "No way out"));
    }
    if let Some(approach) = verdict.approach() {
        mark_approach(overlay, approach);
    }
    for (cell, words) in verdict.miss().map(|miss| miss.cause.marks()).unwrap_or_default() {
        let &Overlay { painter, view, level, .. } = overlay;
        let area = level.grid.cell_box(cell + level.origin_cell());
        // Beneath, since the closest approach is often beside it and has its words above.
        let bottom = view.screen_rect(area).center_bottom() + vec2(0.0, theme::GAP_SMALL);
        outline_area(painter, view, area, theme::HARMFUL);
        label(painter, bottom, Align2::CENTER_TOP, words.into(), theme::OVER_ART);
    }
}

fn shade(&Overlay { painter, view, .. }: &Overlay, Reach { grid, squares }: &Reach) {
    let (in_view, mut mesh) = (grid.cells_covering(view.visible()), Mesh::default());
    for (chunk, rows) in squares.chunks().filter(|(chunk, _)| !chunk.cells().intersection(in_view).is_empty()) {
        for (y, mut row) in (0..).zip(*rows) {
            while row != 0 {
                let start = row.trailing_zeros();
                let length = (row >> start).trailing_ones();
                row &= u32::MAX.unbounded_shl(start + length);
                let run = CellRect::new(chunk.first_cell() + CellPos::new(start as i32, y), length as i32, 1);
                mesh.add_colored_rect(view.screen_rect(grid.pixel_bounds(run)), theme::REACH);
            }
        }
    }
    painter.add(mesh);
}

fn flag(&Overlay { painter, view, .. }: &Overlay, area: PixelRect, text: &str) {
    let top = view.screen_rect(area).center_top() - vec2(0.0, theme::GAP_SMALL);
    outline_area(painter, view, area, theme::HARMFUL);
    label(painter, top, Align2::CENTER_BOTTOM, text.into(), theme::OVER_ART);
}

fn mark_approach(overlay: &Overlay, approach: &Approach) {
    let ends = [approach.player, approach.exit].map(|area| overlay.view.screen(area.centre()));
    if ends[0].distance(ends[1]) < LONGEST_DASHED_LINE {
        overlay
            .painter
            .extend(cased(theme::HARMFUL).into_iter().flat_map(|it| Shape::dashed_line(&ends, it, DASH, DASH)));
    }
    flag(overlay, approach.player, "Closest approach");
}

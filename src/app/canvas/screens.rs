//! The borders and coordinates of a level's screens.

use egui::{Align2, Painter, Stroke, vec2};

use super::{Overlay, View, label};
use crate::app::theme;
use crate::editor::actions::screens::BORDERS;
use crate::geom::{CellPos, CellRect, PixelPos};
use crate::model::{Level, ScreenPos};

/// Screens whose shorter side takes fewer points than these get no borders, and no coordinates.
const SMALLEST_BORDERED: f64 = 10.0;
const SMALLEST_LABELLED: f64 = 56.0;

pub fn paint(&Overlay { painter, view, editor, level, .. }: &Overlay) {
    if BORDERS.is_on(editor) {
        paint_screens(painter, view, level, editor.tab().present_screen().map(|(_, present)| present));
    }
}

/// The coordinates of `present` stand out.
pub fn paint_screens(painter: &Painter, view: View, level: &Level, present: Option<ScreenPos>) {
    let Some(screens) = level.screens() else { return };
    let size = level.grid.pixel_bounds(screens.whole(ScreenPos::default())).size() * view.zoom;
    let (side, cells) = (size.x.min(size.y), screens.clipped(level.grid.cells_covering(view.visible())));
    if side < SMALLEST_BORDERED || cells.is_empty() {
        return;
    }
    let (first, last) = (screens.at(cells.min), screens.at(cells.last()).stepped([1, 1]));
    let CellRect { min, end } = screens.clipped(cells.grown(1));
    let columns = (first.x..=last.x).map(|x| screens.whole(ScreenPos::new(x, 0)).min.x.clamp(min.x, end.x));
    let rows = (first.y..=last.y).map(|y| screens.whole(ScreenPos::new(0, y)).min.y.clamp(min.y, end.y));
    let lines = columns.map(|x| [[x, min.y], [x, end.y]]).chain(rows.map(|y| [[min.x, y], [end.x, y]]));
    let lines: Vec<_> = lines.map(|ends| ends.map(|cell| view.screen(corner(level, cell.into())))).collect();
    for stroke in [Stroke::new(3.0, theme::UNDER_LINES), Stroke::new(1.0, theme::MARKER)] {
        painter.extend(lines.iter().map(|&line| egui::Shape::line_segment(line, stroke)));
    }
    for screen in screens.touching(cells).filter(|_| side >= SMALLEST_LABELLED) {
        let color = if Some(screen) == present { theme::colors(painter.ctx()).warning } else { theme::OVER_ART };
        let area = view.screen_rect(level.grid.pixel_bounds(screens.cells(screen)));
        // An upright screen keeps its coordinates in sight while its corner is not.
        let (at, anchor) = if level.grid.is_upright() {
            (area.intersect(view.rect).min + vec2(theme::GAP_SMALL, theme::GAP_SMALL), Align2::LEFT_TOP)
        } else {
            (area.center(), Align2::CENTER_CENTER)
        };
        label(&painter.with_clip_rect(area), at, anchor, screen.to_string(), color);
    }
}

/// Where a cell's column and row begin. Between staggered cells, a straight line can only come close.
fn corner(level: &Level, cell: CellPos) -> PixelPos {
    let pixels = level.grid.rough_cells_from_pixels().inverse();
    pixels.map_or(PixelPos::ZERO, |pixels| pixels.apply(PixelPos::new(cell.x.into(), cell.y.into())))
}

use egui::emath::GuiRounding;
use egui::{Mesh, Painter, Rect, Shape, Stroke};

use super::{Overlay, View};
use crate::app::theme;
use crate::editor::actions::view::GRID;
use crate::geom::{CellPos, CellRect, Grid, PixelPos, PixelRect};

/// The grid is gone where a cell is smaller than the first of these on screen, and whole from the second.
const FADE: std::ops::RangeInclusive<f32> = 8.0..=20.0;

/// The chosen layer's grid, and the edge of a level that does not fill its box.
pub fn paint(&Overlay { painter, view, editor, level, .. }: &Overlay) {
    let placed = editor.tab().layer_id().and_then(|layer| level.placed_layer(layer));
    let (grid, bounds, offset) = placed.map_or((level.grid, level.bounds, PixelPos::ZERO), |it| {
        (level.grid_of(it.layer), level.bounds_of(it.layer), it.offset)
    });
    let in_view = grid.cells_covering(view.visible().moved(-offset));
    let cells = bounds.map_or(in_view, |bounds| bounds.intersection(in_view));
    let lattice = grid.pixels_from_cells();
    if let (Some(lattice), Some(CellRect { min, end }), false) = (lattice, bounds, grid.is_upright()) {
        let corners = PixelRect::around([min, end].map(|cell| PixelPos::new(cell.x.into(), cell.y.into()))).corners();
        let edge = corners.map(|corner| view.screen(lattice.apply(corner) + offset));
        painter.add(Shape::closed_line(edge.to_vec(), Stroke::new(1.0, theme::colors(painter.ctx()).text_faint)));
    }

    let on_screen = f64::from(grid.cell.width.min(grid.cell.height)) * view.zoom;
    let strength = egui::remap_clamp(on_screen as f32, FADE, 0.0..=1.0);
    if strength == 0.0 || cells.is_empty() || !GRID.is_on(editor) {
        return;
    }
    let pixels_per_point = painter.pixels_per_point();
    let stroke = Stroke::new(hairline(painter), theme::GRID_LINE.gamma_multiply(strength));
    let Some(lattice) = lattice else {
        for corners in cells.cells().map(|cell| grid.cell_outline(cell)) {
            // Half of each outline, since the neighbours draw the rest.
            let half = corners[..=corners.len() / 2].iter().map(|&corner| view.screen(corner + offset));
            painter.line(half.collect(), stroke);
        }
        return;
    };
    let corner = |x: i32, y: i32| view.screen(lattice.apply(PixelPos::new(x.into(), y.into())) + offset);
    let columns = (cells.min.x..=cells.end.x).map(|x| [corner(x, cells.min.y), corner(x, cells.end.y)]);
    let rows = (cells.min.y..=cells.end.y).map(|y| [corner(cells.min.x, y), corner(cells.end.x, y)]);
    let mut mesh = Mesh::default();
    for [from, to] in columns.chain(rows) {
        if grid.is_upright() {
            let line = Rect::from_two_pos(from, to).round_to_pixels(pixels_per_point);
            mesh.add_colored_rect(Rect { max: line.max + [stroke.width; 2].into(), ..line }, stroke.color);
        } else {
            painter.line_segment([from, to], stroke);
        }
    }
    painter.add(mesh);
}

/// Hairlines over `area`, between squares of which one has its corner at `corner`.
pub fn rule_squares(painter: &Painter, view: View, area: PixelRect, corner: PixelPos, side: u32) {
    let (grid, seen) = (Grid::square(side), area.intersection(view.visible()));
    let (squares, rect) = (grid.cells_covering(seen.moved(-corner)), view.screen_rect(seen));
    let at =
        |x, y| view.screen(grid.cell_box(CellPos::new(x, y)).min + corner).round_to_pixels(painter.pixels_per_point());
    let (mut mesh, width) = (Mesh::default(), hairline(painter));
    let columns = (squares.min.x..squares.end.x)
        .map(|x| at(x, 0).x)
        .map(|x| Rect::from_x_y_ranges(x..=x + width, rect.y_range()));
    let rows = (squares.min.y..squares.end.y)
        .map(|y| at(0, y).y)
        .map(|y| Rect::from_x_y_ranges(rect.x_range(), y..=y + width));
    columns.chain(rows).filter(|_| seen.has_area()).for_each(|line| mesh.add_colored_rect(line, theme::GRID_LINE));
    painter.add(mesh);
}

/// As many whole pixels as fit in a point. A single one is too fine to see on a dense screen.
fn hairline(painter: &Painter) -> f32 {
    painter.pixels_per_point().floor().max(1.0) / painter.pixels_per_point()
}

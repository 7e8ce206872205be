//! The walking grid, and the shortest path across it.

use egui::emath::GuiRounding;
use egui::{Align2, Mesh, Painter, Rect, Stroke, Ui, vec2};

use super::marks::label;
use super::{Overlay, View};
use crate::app::theme;
use crate::app::widgets::{self, form};
use crate::edit::{LevelChange, LevelEdit};
use crate::editor::Editor;
use crate::geom::{CellPos, Grid, PixelPos, PixelRect};
use crate::model::limits::IMAGE_SIDE;
use crate::obstacles::WalkingGrid;

/// Nodes smaller than this on screen have no lines between them.
const SMALLEST_RULED: f64 = 10.0;

pub fn paint(overlay: &Overlay) {
    let &Overlay { painter, view, editor, .. } = overlay;
    if let Some((grid, runs)) = editor.blocked_areas() {
        let mut mesh = Mesh::default();
        for run in runs.iter().filter(|run| run.touches(view.visible())) {
            mesh.add_colored_rect(view.screen_rect(*run), theme::BLOCKED);
        }
        painter.add(mesh);
        let (first, nodes) = (grid.node_box(CellPos::default()), grid.nodes());
        if first.width() * view.zoom >= SMALLEST_RULED {
            rule_squares(painter, view, first.union(grid.node_box(nodes.last())), first.min, first.width() as u32);
        }
    }
    paint_path(overlay);
}

/// Hairlines over `area`, between squares of which one has its corner at `corner`.
pub fn rule_squares(painter: &Painter, view: View, area: PixelRect, corner: PixelPos, side: u32) {
    let (grid, seen) = (Grid::square(side), area.intersection(view.visible()));
    let (squares, rect) = (grid.cells_covering(seen.moved(-corner)), view.screen_rect(seen));
    let at =
        |x, y| view.screen(grid.cell_box(CellPos::new(x, y)).min + corner).round_to_pixels(painter.pixels_per_point());
    let (mut mesh, width) = (Mesh::default(), painter.pixels_per_point().recip());
    let columns = (squares.min.x..squares.end.x)
        .map(|x| at(x, 0).x)
        .map(|x| Rect::from_x_y_ranges(x..=x + width, rect.y_range()));
    let rows = (squares.min.y..squares.end.y)
        .map(|y| at(0, y).y)
        .map(|y| Rect::from_x_y_ranges(rect.x_range(), y..=y + width));
    columns.chain(rows).filter(|_| seen.has_area()).for_each(|line| mesh.add_colored_rect(line, theme::GRID_LINE));
    painter.add(mesh);
}

fn paint_path(&Overlay { painter, view, editor, level, .. }: &Overlay) {
    let Some(ends) = editor.path_ends() else { return };
    let colors = theme::colors(painter.ctx());
    let (text, color) = match editor.shortest_path() {
        Some(Ok(path)) => {
            let mut points = path.0.clone();
            // Only its corners, of which a long path has few.
            let is_straight = |index: usize| {
                path.0.get(index.wrapping_sub(1)..index + 2).is_some_and(|it| it[1] - it[0] == it[2] - it[1])
            };
            let mut indices = 0..;
            points.retain(|_| !indices.next().is_some_and(is_straight));
            let points: Vec<_> = points.into_iter().map(|at| view.screen(at)).collect();
            painter.line(points.clone(), Stroke::new(5.0, theme::UNDER_LINES));
            painter.line(points, Stroke::new(2.5, theme::OVER_ART));
            let cells = path.length() / level.grid.cell_area().sqrt();
            (format!("{:.0} px · {cells:.1} cells", path.length()), colors.accent)
        }
        Some(Err(reason)) => (format!("No path: {reason}"), colors.danger),
        None => ("Searching…".into(), colors.accent),
    };
    for end in [ends.from].into_iter().chain(ends.to) {
        painter.circle(view.screen(end), theme::HANDLE * 0.7, color, Stroke::new(2.0, theme::OVER_ART));
    }
    if let Some(to) = ends.to {
        label(painter, view.screen(to) - vec2(0.0, theme::GAP_LARGE), Align2::CENTER_BOTTOM, text, theme::OVER_ART);
    }
}

/// The present level's node size, and a button that gives it the usual one again.
pub fn node_size_field(ui: &mut Ui, editor: &mut Editor) {
    let level = editor.tab().level().clone();
    let typed =
        form::before_icons(ui, 1, |ui| form::number(ui, WalkingGrid::node_size_of(&level), 1..=IMAGE_SIDE, " px"));
    let reset = |ui: &mut Ui| widgets::icon_button(ui, lucide_icons::Icon::Undo2, "Reset Node Size");
    if let Some(size) = ui.add_visible(level.node_size.is_some(), reset).clicked().then_some(None).or(typed.map(Some)) {
        editor.apply("Change Node Size", LevelEdit::Change { level: level.id, change: LevelChange::NodeSize(size) });
    }
}

/// The options of the path tool.
pub fn path_options(ui: &mut Ui, editor: &mut Editor) {
    crate::app::tool_bar::divider(ui);
    ui.label(widgets::quiet(ui, "Node size"));
    ui.allocate_ui(vec2(96.0, theme::ROW), |ui| ui.name_inputs("Path node size", |ui| node_size_field(ui, editor)));
}

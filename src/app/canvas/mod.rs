//! The canvas: the level, what is drawn over it, and the pointer's way to the tools.

mod conflicts;
mod grid;
mod input;
mod links;
mod markers;
mod marks;
mod minimap;
mod navigation;
mod object_menu;
mod paint_chunks;
mod reach;
mod screens;
mod selection;
mod view;
mod walking;
mod water;

use egui::{Color32, Painter, Rect, Sense, Ui};
pub use grid::rule_squares;
pub use marks::{cased, label, label_at_cursor, outline, outline_area};
pub use minimap::MINIMAP_ROOM;
pub use navigation::Navigation;
pub use screens::paint_screens;
pub use view::{View, level_from_vec};

use super::level_view::{LevelView, Scene};
use super::{play, theme};
use crate::editor::actions::view::{ANIMATION, DIM_OTHERS, MARKERS};
use crate::editor::{Camera, Editor};
use crate::model::{Document, Level};
use input::Input;

/// What an overlay draws with. The document is the one being shown, with any preview in it.
pub struct Overlay<'a> {
    pub painter: &'a Painter,
    pub view: View,
    pub editor: &'a Editor,
    pub document: &'a Document,
    pub level: &'a Level,
}

/// Drawn over the level while it is being edited, from the bottom up.
const OVERLAYS: &[fn(&Overlay)] = &[
    grid::paint, //
    paint_chunks::paint,
    walking::paint,
    screens::paint,
    water::paint,
    reach::paint,
    play::guides::paint,
    markers::paint,
    links::paint,
    conflicts::paint,
    selection::paint,
    marks::paint,
];

pub struct Canvas {
    level_view: LevelView,
    input: Input,
    their_side: conflicts::TheirSide,
    /// Whether the last press came in the middle of something else.
    pressed_in_gesture: bool,
    rect: Rect,
    pixels_per_point: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            level_view: LevelView::default(),
            input: Input::default(),
            their_side: Default::default(),
            pressed_in_gesture: false,
            rect: Rect::ZERO,
            pixels_per_point: 1.0,
        }
    }
}

/// The colour behind the level's art. The window is cleared to it, which spares software drawing a whole layer.
pub fn background(editor: &Editor) -> Color32 {
    let (tab, colors) = (editor.tab(), theme::colors_of(editor.settings.theme));
    let level = tab.play.as_ref().and_then(|play| tab.document().levels.get(play.run.level())).unwrap_or(tab.level());
    level.background.map_or(colors.paper, |color| colors.paper.blend(theme::color32(color)))
}

impl Canvas {
    pub fn view(&self, camera: Camera) -> View {
        View::new(self.rect, camera, self.pixels_per_point)
    }

    /// While a menu or a dialog `is_covering` it, the canvas takes no clicks.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, is_covered: bool, keys_are_taken: bool) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        (self.rect, self.pixels_per_point) = (rect, ui.pixels_per_point());
        if editor.tab().play.is_some() {
            return play::show(ui, rect, editor, &mut self.level_view, keys_are_taken);
        }
        editor.tab_mut().set_view_size(level_from_vec(rect.size()));
        if ui.input(|input| input.pointer.any_pressed()) {
            self.pressed_in_gesture = editor.tab().is_in_gesture() || editor.tab().picking().is_some();
        }
        self.input.feed(ui, rect, editor, is_covered);
        editor.refresh_walking();
        editor.refresh_jumps();
        object_menu::show(&response, editor, self.pressed_in_gesture);
        let their_side = conflicts::ask(ui, rect, editor, &mut self.their_side);

        let (tab, painter) = (editor.tab(), &ui.painter_at(rect));
        let (view, document) = (self.view(tab.camera()), their_side.as_ref().unwrap_or(tab.shown()));
        let level = tab.level_in(document);
        paint_void(painter, view, level);
        let scene = Scene {
            document,
            level: level.id,
            top_left: view.top_left,
            zoom: view.zoom,
            time: ANIMATION.is_on(editor).then(|| ui.input(|input| input.time)),
            emphasised: tab.layer_id().filter(|_| DIM_OTHERS.is_on(editor)),
            parallax: false,
            terrain_colors: MARKERS.is_on(editor),
        };
        self.level_view.paint(painter, rect, editor, &scene);
        OVERLAYS.iter().for_each(|paint| paint(&Overlay { painter, view, editor, document, level }));
        minimap::show(ui, rect, editor);
    }
}

/// Fills what lies beyond the level's edges.
pub fn paint_void(painter: &Painter, view: View, level: &Level) {
    if level.bounds.is_none() {
        return;
    }
    let (all, inside) = (view.rect, view.screen_rect(level.extent()));
    let beside = all.with_min_y(inside.top()).with_max_y(inside.bottom());
    let around = [
        all.with_max_y(inside.top()),
        all.with_min_y(inside.bottom()),
        beside.with_max_x(inside.left()),
        beside.with_min_x(inside.right()),
    ];
    let mut mesh = egui::Mesh::default();
    for part in around.map(|part| part.intersect(all)).into_iter().filter(Rect::is_positive) {
        mesh.add_colored_rect(part, theme::colors(painter.ctx()).void);
    }
    painter.add(mesh);
}

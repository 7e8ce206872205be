//! A picture in a panel that zooms and pans as the canvas does.

use egui::{Painter, Response, Sense, Ui, Vec2};

use crate::app::canvas::{Navigation, View, level_from_vec};
use crate::app::theme;
use crate::editor::Camera;
use crate::geom::{PixelPos, PixelRect};

/// Room around the picture when it is first shown, in points.
const PADDING: f64 = 4.0;
const LARGEST_FIRST_ZOOM: f64 = 12.0;

pub struct PictureView {
    pub response: Response,
    /// Clipped to the view.
    pub painter: Painter,
    /// From the picture's pixels to the screen.
    pub view: View,
}

/// How much of a picture is shown at first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Whole,
    /// Its full width, unless that takes a zoom below this one.
    Width {
        smallest_zoom: f64,
    },
}

impl PictureView {
    /// Takes `size` points for a picture of `content` pixels. Its place is remembered under `key`.
    pub fn show(ui: &mut Ui, name: &str, key: impl egui::AsIdSalt, size: Vec2, content: PixelPos, fit: Fit) -> Self {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
        let (id, room) = (ui.make_persistent_id(key), level_from_vec(size) - [2.0 * PADDING; 2].into());
        let first = first_camera(content, room, fit);
        // Until the user moves it, it follows the panel's size.
        let (before, mut navigation) =
            ui.data(|data| data.get_temp::<(Option<Camera>, Navigation)>(id)).unwrap_or_default();
        let mut camera = before.unwrap_or(first);
        for event in ui.input(|input| input.events.clone()) {
            navigation.handle(ui, &event, rect, &mut camera, response.contains_pointer());
        }
        camera.centre = kept_in_sight(camera, content, room);
        let moved = (before.is_some() || camera != Camera { centre: kept_in_sight(first, content, room), ..first })
            .then_some(camera);
        ui.data_mut(|data| data.insert_temp(id, (moved, navigation)));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, theme::CORNER, theme::colors(ui.ctx()).sunken);
        Self { response, painter, view: View::new(rect, camera, ui.pixels_per_point()) }
    }

    /// The picture's pixel under the pointer.
    pub fn hovered(&self) -> Option<PixelPos> {
        self.response.hover_pos().map(|at| self.view.level(at))
    }

    /// While the primary button is held, and in the frame of its release: the pixels of the press and of the pointer.
    pub fn dragged(&self) -> Option<(PixelPos, PixelPos)> {
        let (response, primary) = (&self.response, egui::PointerButton::Primary);
        let (origin, is_panning) = response.ctx.input(|it| (it.pointer.press_origin(), it.key_down(egui::Key::Space)));
        let is_held = response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
        let at =
            response.interact_pointer_pos().filter(|_| (is_held || response.clicked_by(primary)) && !is_panning)?;
        Some((self.view.level(origin.unwrap_or(at)), self.view.level(at)))
    }

    pub fn paint_image(&self, texture: egui::TextureId, size: PixelPos) {
        let rect = self.view.screen_rect(PixelRect::at(PixelPos::ZERO, size));
        self.painter.rect_filled(rect, 0.0, theme::colors(self.painter.ctx()).paper);
        self.painter.image(texture, rect, super::textures::WHOLE, theme::UNTINTED);
    }
}

fn first_camera(content: PixelPos, room: PixelPos, fit: Fit) -> Camera {
    let across = room.x / content.x.max(1.0);
    let zoom = match fit {
        Fit::Whole => across.min(room.y / content.y.max(1.0)),
        Fit::Width { smallest_zoom } => across.clamp(smallest_zoom, smallest_zoom * 2.5),
    };
    let zoom = if zoom >= 2.0 { zoom.floor().min(LARGEST_FIRST_ZOOM) } else { zoom.max(1e-3) };
    Camera { centre: if fit == Fit::Whole { content / 2.0 } else { room / zoom / 2.0 }, zoom }
}

/// A picture larger than the view cannot be panned off it, and a smaller one stays inside.
fn kept_in_sight(camera: Camera, content: PixelPos, room: PixelPos) -> PixelPos {
    let half = room / camera.zoom / 2.0;
    let clamp = |at: f64, half: f64, length: f64| at.clamp(half.min(length - half), half.max(length - half));
    PixelPos::new(clamp(camera.centre.x, half.x, content.x), clamp(camera.centre.y, half.y, content.y))
}

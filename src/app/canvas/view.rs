use egui::{Event, Key, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Rect, Ui, Vec2, pos2};

use crate::editor::Camera;
use crate::geom::{PixelPos, PixelRect};

/// Points that one notch of a wheel pans by.
const NOTCH: f32 = 48.0;

pub fn level_from_vec(size: Vec2) -> PixelPos {
    PixelPos::new(size.x.into(), size.y.into())
}

/// Between a level's pixels and the screen's points.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub rect: Rect,
    /// The level's pixel at the top left of `rect`.
    pub top_left: PixelPos,
    pub zoom: f64,
}

impl View {
    /// The level's own pixels fall on whole pixels of the screen, so that lines meet the art exactly.
    pub fn new(rect: Rect, camera: Camera, pixels_per_point: f32) -> Self {
        let scale = camera.zoom * f64::from(pixels_per_point);
        let top_left = (camera.visible(level_from_vec(rect.size())).min * scale).round() / scale;
        Self { rect, top_left, zoom: camera.zoom }
    }

    pub fn screen(&self, at: PixelPos) -> Pos2 {
        let from_corner = (at - self.top_left) * self.zoom;
        pos2(self.rect.min.x + from_corner.x as f32, self.rect.min.y + from_corner.y as f32)
    }

    pub fn screen_rect(&self, area: PixelRect) -> Rect {
        Rect { min: self.screen(area.min), max: self.screen(area.max) }
    }

    pub fn level(&self, at: Pos2) -> PixelPos {
        self.top_left + level_from_vec(at - self.rect.min) / self.zoom
    }

    pub fn visible(&self) -> PixelRect {
        PixelRect { min: self.top_left, max: self.level(self.rect.max) }
    }
}

/// Panning and zooming, by mouse, wheel and touchpad.
#[derive(Clone, Copy, Debug, Default)]
pub struct Navigation {
    pointer: Option<Pos2>,
    panning_with: Option<PointerButton>,
    /// A fine wheel turns by fractions of a notch.
    unspent_notches: f32,
}

impl Navigation {
    pub fn is_panning(&self) -> bool {
        self.panning_with.is_some()
    }

    /// True where the event was a part of panning or zooming, and is no tool's business.
    pub fn handle(&mut self, ui: &Ui, event: &Event, rect: Rect, camera: &mut Camera, is_over: bool) -> bool {
        let under_pointer = |camera: &Camera| {
            let at = self.pointer.or(ui.ctx().pointer_latest_pos()).unwrap_or(rect.center());
            View::new(rect, *camera, ui.pixels_per_point()).level(at)
        };
        match *event {
            Event::PointerMoved(at) => {
                let Some(from) = self.pointer.replace(at).filter(|_| self.is_panning()) else { return false };
                camera.pan(level_from_vec(at - from));
            }
            Event::PointerButton { button, pressed: false, .. } if self.panning_with == Some(button) => {
                self.panning_with = None
            }
            _ if !is_over => return false,
            Event::PointerButton { pos, button, pressed: true, .. }
                if button == PointerButton::Middle
                    || button == PointerButton::Primary && ui.input(|it| it.key_down(Key::Space)) =>
            {
                (self.pointer, self.panning_with) = (Some(pos), Some(button));
            }
            Event::Zoom(factor) => camera.zoom_to(camera.zoom * f64::from(factor), under_pointer(camera)),
            Event::MouseWheel { unit, delta, source, modifiers, .. } => {
                let points = if unit == MouseWheelUnit::Point { delta } else { delta * NOTCH };
                let is_touchpad = unit == MouseWheelUnit::Point && source != MouseWheelSource::Wheel;
                if modifiers.shift && !is_touchpad {
                    camera.pan(PixelPos::new((points.x + points.y).into(), 0.0));
                } else if !modifiers.command && (is_touchpad || delta.y == 0.0) {
                    camera.pan(level_from_vec(points));
                } else {
                    let notches = self.unspent_notches + points.y / NOTCH;
                    camera.step_zoom(notches.trunc() as i32, under_pointer(camera));
                    self.unspent_notches = notches.fract();
                }
            }
            _ => return false,
        }
        true
    }
}

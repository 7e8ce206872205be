use super::{State, World};
use crate::geom::{PixelPos, PixelRect};
use crate::model::{CameraMode, Document, Level};

/// The part of its distance that the camera closes each tick.
const EASING: f64 = 0.1;
const VIEW_IN_CELLS: PixelPos = PixelPos::new(24.0, 14.0);

/// How much of a level the player sees, in pixels.
pub fn view_size(document: &Document, level: &Level) -> PixelPos {
    // Slanted cells are wide and flat, and interlock.
    let cell = level.grid.cell.extent();
    let cell = if level.grid.is_upright() { cell } else { PixelPos::from([(cell.x + cell.y) / 3.0; 2]).round() };
    let chosen = document.play.view.filter(|size| size.width > 0 && size.height > 0);
    chosen.map_or(cell.scaled(VIEW_IN_CELLS), |size| size.extent())
}

/// The middle of the view that shows `subject`: kept inside the level, or where that is the smaller, centred on it.
pub fn frame(document: &Document, level: &Level, extent: PixelRect, subject: PixelPos) -> PixelPos {
    let view = view_size(document, level);
    let along = |subject: f64, min: f64, max: f64, view: f64| {
        let screen = min + (((subject.min(max - 1.0) - min) / view).floor() + 0.5) * view;
        let wanted = if document.play.camera == CameraMode::Screens { screen } else { subject };
        if max - min > view { wanted.max(min + view / 2.0).min(max - view / 2.0) } else { min.midpoint(max) }
    };
    let PixelRect { min, max } = extent;
    PixelPos::new(along(subject.x, min.x, max.x, view.x), along(subject.y, min.y, max.y, view.y))
}

/// Where the camera is after a tick. With no `previous` place in this level, it cuts to its subject.
pub(super) fn follow(world: &World, state: &State, previous: Option<PixelPos>) -> PixelPos {
    let (document, stage) = (world.document(), world.stage(state.level));
    let focus = state.journal.focus.filter(|&(_, until)| state.tick < until);
    let subject = focus.map_or(world.body(state).centre(), |(at, _)| at).pixels();
    let target = frame(document, &stage.level, stage.extent.pixels(), subject);
    let eased = previous.filter(|_| document.play.camera == CameraMode::Follow);
    eased.map_or(target, |previous| previous + (target - previous) * EASING)
}

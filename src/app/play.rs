//! The canvas while a level is being played.

use egui::{Key, Rect, Ui};

use super::canvas::{View, paint_void};
use super::level_view::{LevelView, Scene};
use crate::editor::Editor;
use crate::play::Input;

pub fn show(ui: &Ui, rect: Rect, editor: &mut Editor, level_view: &mut LevelView, keys_are_taken: bool) {
    let renderer = editor.renderer.clone();
    let Some(play) = &mut editor.tab_mut().play else { return };
    let (seconds, input) = ui.input(|input| {
        let held =
            |keys: &[Key]| !keys_are_taken && keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key));
        let keys = Input {
            left: held(&[Key::ArrowLeft, Key::A]),
            right: held(&[Key::ArrowRight, Key::D]),
            up: held(&[Key::ArrowUp, Key::W]),
            down: held(&[Key::ArrowDown, Key::S]),
            jump: held(&[Key::Space]),
            use_: held(&[Key::E, Key::Enter]),
        };
        (input.stable_dt, keys)
    });
    play.advance(seconds.into(), input);
    let (document, view, painter) =
        (&play.run.scene(), View::new(rect, play.camera(), ui.pixels_per_point()), ui.painter_at(rect));
    let Some(level) = document.levels.get(play.run.level()) else { return };
    paint_void(&painter, view, level);
    let View { top_left, zoom, .. } = view;
    let scene = Scene {
        document,
        level: level.id,
        top_left,
        zoom,
        time: Some(play.seconds),
        emphasised: None,
        parallax: true,
        terrain_colors: false,
    };
    level_view.paint(&painter, rect, &renderer, &scene);
    ui.ctx().request_repaint();
}

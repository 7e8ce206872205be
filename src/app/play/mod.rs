//! The window while a level is being played.

mod bar;
mod colliders;
pub mod guides;
mod hud;
mod settings;

use egui::{Key, Rect, Ui, vec2};

use super::canvas::{View, level_from_vec, paint_void};
use super::level_view::{LevelView, Scene};
use super::theme;
use crate::editor::actions::play::{COLLIDERS, SETTINGS};
use crate::editor::play::Controls;
use crate::editor::{Camera, Editor};
use crate::play::Input;

/// The panels around the game.
pub fn panels(ui: &mut Ui, editor: &mut Editor) {
    if SETTINGS.is_on(editor) {
        settings::panel(ui, editor);
    }
    bar::controls(ui, editor);
    if editor.tab().has_guesses_to_review() {
        bar::guesses(ui, editor);
    }
}

fn controls(ui: &Ui) -> Controls {
    ui.input(|input| {
        let held = |keys: &[Key]| {
            !input.modifiers.command && keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key))
        };
        let input = Input {
            left: held(&[Key::ArrowLeft, Key::A]),
            right: held(&[Key::ArrowRight, Key::D]),
            up: held(&[Key::ArrowUp, Key::W]),
            down: held(&[Key::ArrowDown, Key::S]),
            jump: held(&[Key::Space]),
            use_: held(&[Key::E, Key::Enter]),
        };
        Controls { input, rewind: held(&[Key::Backspace]) }
    })
}

pub fn show(ui: &mut Ui, rect: Rect, editor: &mut Editor, level_view: &mut LevelView, keys_are_taken: bool) {
    let controls = if keys_are_taken { Controls::default() } else { controls(ui) };
    let is_steering = controls.input != Input::default();
    if let Some(focused) = ui.memory(|memory| memory.focused()).filter(|_| is_steering) {
        // Or Space would press the last button too.
        ui.memory_mut(|memory| memory.surrender_focus(focused));
    }
    editor.advance_play(ui.input(|input| input.stable_dt).into(), controls);
    let Some(play) = &mut editor.tab_mut().play else { return };
    let pixels_per_point = f64::from(ui.pixels_per_point());
    let zoom = play.run.fit_to(level_from_vec(rect.size()) * pixels_per_point) / pixels_per_point;

    let Some(play) = &editor.tab().play else { return };
    let size = play.run.view().size() * zoom;
    let screen = Rect::from_center_size(rect.center(), vec2(size.x as f32, size.y as f32)).intersect(rect);
    let screen = egui::emath::GuiRounding::round_to_pixels(screen, ui.pixels_per_point());
    let view = View::new(screen, Camera { centre: play.run.camera(), zoom }, ui.pixels_per_point());
    let (document, painter) = (&play.run.scene_with_ghost(), ui.painter_at(screen));
    let (level, time) = (play.run.level(), Some(play.run.state().seconds()));
    // A level that is only blocked out in terrain with no art has nothing else to show.
    let terrain_colors = !play.run.stage().level.all_layers().iter().any(|it| it.visible && it.layer.tiles().is_some());
    let scene = Scene {
        document,
        level,
        top_left: view.top_left,
        zoom,
        time,
        emphasised: None,
        parallax: true,
        terrain_colors,
    };
    level_view.paint(&painter, screen, editor, &scene);
    // Over the art, since layers with parallax reach past the level's edge.
    paint_void(&painter, view, &play.run.stage().level);
    let bars = rect.size() - screen.size();
    let frame = egui::Stroke::new(bars.max_elem(), theme::colors(ui.ctx()).void);
    ui.painter_at(rect).rect_stroke(screen, 0.0, frame, egui::StrokeKind::Outside);
    if COLLIDERS.is_on(editor) {
        colliders::paint(&painter, view, &play.run);
    }
    if !play.is_paused || controls.rewind {
        ui.ctx().request_repaint();
    }
    hud::show(ui, view, editor);
}

//! What the game says over its picture: lives, score, keys, objectives, messages and its end.

use egui::{Align, Align2, Frame, Layout, Margin, Rect, RichText, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use crate::app::canvas::{self, View};
use crate::app::{theme, widgets};
use crate::editor::Editor;
use crate::geom::PixelPos;
use crate::play::{Outcome, Prompt, Run, State};

const MESSAGE_WIDTH: f32 = 720.0;
const MOST_MESSAGES: usize = 2;
const BANNER: egui::Vec2 = vec2(280.0, 150.0);

fn text(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::strong(theme::TEXT_HEADING)).color(theme::OVER_ART)
}

fn plate(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let margin = Margin::symmetric(theme::GAP_LARGE as i8, theme::GAP_SMALL as i8);
    Frame::new().fill(theme::LABEL_BACKING).corner_radius(theme::CORNER_LARGE).inner_margin(margin).show(ui, contents);
}

fn within(ui: &mut Ui, rect: Rect, layout: Layout) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
}

pub fn show(ui: &mut Ui, view: View, editor: &mut Editor) {
    let (Some(play), screen) = (&editor.tab().play, view.rect) else { return };
    prompt(ui, view, &play.run);
    let (state, inside) = (play.run.state().clone(), screen.shrink(theme::GAP_LARGE));
    let mut left = within(ui, inside, Layout::top_down(Align::Min));
    plate(&mut left, |ui| _ = ui.horizontal(|ui| tallies(ui, &state)));
    if !state.journal.objectives.is_empty() {
        plate(&mut left, |ui| objectives(ui, &state));
    }
    let pause = if play.has_replay_ended() { "End of the replay · move to play on" } else { "Paused" };
    let notes = [(play.is_paused, pause), (play.is_replaying(), "Replay"), (play.is_slow, "Slow motion")];
    let mut right = within(ui, inside, Layout::top_down(Align::Max));
    for (_, note) in notes.into_iter().filter(|(applies, _)| *applies && state.outcome == Outcome::Playing) {
        plate(&mut right, |ui| _ = ui.label(text(note)));
    }
    let column = Rect::from_center_size(inside.center(), vec2(MESSAGE_WIDTH.min(inside.width()), inside.height()));
    let mut bottom = within(ui, column, Layout::bottom_up(Align::Center));
    for message in state.fresh_messages().rev().take(MOST_MESSAGES) {
        plate(&mut bottom, |ui| _ = ui.add(egui::Label::new(text(message)).wrap()));
    }
    if state.outcome != Outcome::Playing {
        // Above the middle, where the player and the end of the story are.
        let banner = Rect::from_center_size(screen.lerp_inside([0.5, 0.22]), BANNER);
        let mut middle = within(ui, banner, Layout::top_down(Align::Center));
        plate(&mut middle, |ui| ending(ui, &state, editor));
    }
}

fn prompt(ui: &Ui, view: View, run: &Run) {
    let words = match run.prompt() {
        Some(Prompt::Use) => "Press E",
        Some(Prompt::Locked) => "Locked",
        None => return,
    };
    // Seen from above, the player's art is taller than its box.
    let (body, cell) = (run.player_box(), run.stage().level.grid.cell.extent());
    let head = PixelPos::new(body.centre().x, body.min.y.min(body.max.y - 1.5 * cell.y));
    let above = view.screen(head) - vec2(0.0, theme::GAP);
    canvas::label(&ui.painter_at(view.rect), above, Align2::CENTER_BOTTOM, words.into(), theme::OVER_ART);
}

fn tallies(ui: &mut Ui, state: &State) {
    let progress = &state.progress;
    let mut tally = |glyph, color, name: &str, count: String| {
        ui.label(widgets::icon(glyph).color(color));
        ui.label(text(&count)).accessible_name(format!("{name} {count}"));
        ui.add_space(theme::GAP_SMALL);
    };
    tally(Icon::Heart, theme::HARMFUL, "Lives", progress.lives.to_string());
    tally(Icon::Coins, theme::PRECIOUS, "Score", progress.score.to_string());
    for (lock, count) in &progress.keys {
        tally(Icon::KeyRound, theme::PRECIOUS, "Keys", format!("{count} {lock}"));
    }
}

fn objectives(ui: &mut Ui, state: &State) {
    ui.set_max_width(MESSAGE_WIDTH);
    for objective in &state.journal.objectives {
        let (glyph, color) =
            if objective.done { (Icon::CircleCheck, theme::HELPFUL) } else { (Icon::Circle, theme::OVER_ART) };
        let label = RichText::new(&objective.text).color(theme::OVER_ART);
        ui.horizontal(|ui| {
            ui.label(widgets::icon(glyph).color(color));
            ui.add(egui::Label::new(if objective.done { label.strikethrough() } else { label }).wrap());
        });
    }
}

fn ending(ui: &mut Ui, state: &State, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.y = theme::GAP;
    ui.add_space(theme::GAP_LARGE);
    let title = if state.outcome == Outcome::Won { "You win" } else { "Game over" };
    ui.label(text(title).font(theme::strong(theme::TEXT_TITLE)));
    let summary = format!("Score {} · Deaths {}", state.progress.score, state.progress.deaths);
    ui.label(RichText::new(summary).color(theme::OVER_ART));
    if widgets::primary_button(ui, None, "Play Again (R)").clicked() {
        editor.run("play.restart");
    }
    ui.add_space(theme::GAP_LARGE);
}

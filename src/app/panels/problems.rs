//! The Problems panel, and the badge in the status bar that opens it.

use egui::{Align, Button, Color32, Label, Layout, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use crate::app::{theme, widgets};
use crate::check::{Finding, Kind, Miss, Problem, Severity, Verdict};
use crate::editor::actions::check::{PROBLEMS, REACH, WATCH_APPROACH, WATCH_ROUTE};
use crate::editor::{Editor, Findings, Tab, sentence};
use crate::model::Id;

const CHECKING: &str = "Checking…";

fn look_of(ui: &Ui, severity: Severity) -> (Icon, Color32) {
    let colors = theme::colors(ui.ctx());
    match severity {
        Severity::Error => (Icon::CircleAlert, colors.danger),
        Severity::Warning => (Icon::TriangleAlert, colors.warning),
        Severity::Note => (Icon::Info, colors.text_quiet),
    }
}

fn summary(findings: &Findings) -> String {
    let verdict =
        findings.verdict.as_ref().map_or("No start".into(), |Verdict { finding, profile, .. }| match finding {
            Finding::Route(_) => format!("Can be finished ({profile})"),
            Finding::NoRoute(_) => format!("No route found ({profile})"),
            Finding::NoExit => "No exit".into(),
        });
    match findings.count {
        0 => verdict,
        1 => format!("{verdict} · 1 problem"),
        count => format!("{verdict} · {count} problems"),
    }
}

/// After an edit it keeps its words, greyed, so that the bar does not jump with every stroke.
pub fn badge(ui: &mut Ui, editor: &mut Editor) {
    let (colors, findings) = (theme::colors(ui.ctx()), editor.findings());
    let (glyph, color) = match findings.and_then(|findings| findings.worst) {
        _ if !editor.is_checked() => (Icon::CircleDashed, colors.text_faint),
        Some(severity) => look_of(ui, severity),
        None if editor.verdict().and_then(Verdict::route).is_some() => (Icon::CircleCheck, colors.success),
        None => look_of(ui, Severity::Note),
    };
    let words = findings.map_or(CHECKING.into(), summary);
    let text = RichText::new(&words).color(if editor.is_checked() { colors.text_quiet } else { colors.text_faint });
    let glyph = widgets::icon(glyph).font(theme::icons(theme::TEXT)).color(color);
    let response = ui.add(Button::new((glyph, text)).small().frame_when_inactive(false)).accessible_name(words);
    if response.on_hover_text("Show or hide the problems").clicked() {
        PROBLEMS.run(editor);
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    widgets::header(ui, "Problems", |ui| {
        if widgets::icon_button(ui, Icon::X, "Close Problems").clicked() {
            PROBLEMS.run(editor);
        }
        widgets::action_icon(ui, editor, REACH.id);
        ui.add_space(theme::GAP_SMALL);
        let has_approach = editor.findings().and_then(|findings| findings.verdict.as_ref()?.approach()).is_some();
        widgets::action_button(ui, editor, if has_approach { WATCH_APPROACH.id } else { WATCH_ROUTE.id });
    });
    let Some(findings) = editor.findings() else {
        ui.label(widgets::quiet(ui, CHECKING));
        return;
    };
    if !editor.is_checked() {
        ui.multiply_opacity(0.6);
    }
    findings.verdict.iter().for_each(|verdict| explain(ui, verdict));
    if findings.problems.is_empty() {
        ui.weak("No problems.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    let clicked = list.show_rows(ui, theme::ROW, findings.problems.len(), |ui, rows| {
        let shown = findings.problems.get(rows).unwrap_or_default().iter();
        let clicked =
            shown.filter(|(level, problem)| row(ui, editor.tab(), *level, problem, findings.verdict.as_ref()));
        clicked.fold(None, |_, (level, problem)| Some((*level, problem.place)))
    });
    if let Some((level, place)) = clicked.inner {
        editor.tab_mut().go_to(level, place);
    }
}

fn explain(ui: &mut Ui, verdict: &Verdict) {
    let Some(Miss { cause, .. }) = verdict.miss() else {
        ui.label(widgets::quiet(ui, format!("{}.", sentence(verdict))));
        return;
    };
    ui.label(format!("{}.", sentence(cause.reason())));
    ui.label(widgets::quiet(ui, cause.advice()));
    widgets::note(ui, &verdict.caveat());
}

/// True where it was clicked.
fn row(ui: &mut Ui, tab: &Tab, level: Id, problem: &Problem, verdict: Option<&Verdict>) -> bool {
    let (colors, (glyph, color)) = (theme::colors(ui.ctx()), look_of(ui, problem.severity));
    let text = match verdict.filter(|_| problem.kind == Kind::NoRoute) {
        // Its cause stands above the list.
        Some(verdict) => format!("No route found with {}", verdict.profile_in_words()),
        None => sentence(&problem.message),
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ListItem, true, &text));
    if response.contains_pointer() || response.has_focus() {
        ui.painter().rect_filled(rect, theme::CORNER, colors.control);
    }
    let inside = UiBuilder::new().max_rect(rect.shrink2(vec2(theme::GAP_SMALL, 0.0)));
    let mut inside = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
    inside.label(RichText::new(whereabouts(tab, level, problem)).small().color(colors.text_faint));
    inside.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.label(widgets::icon(glyph).color(color));
        ui.add_space(theme::GAP_SMALL);
        ui.add(Label::new(text).truncate());
    });
    response.clicked()
}

fn whereabouts(tab: &Tab, level: Id, problem: &Problem) -> String {
    let Some(level) = tab.document().levels.get(level) else { return String::new() };
    let cell = problem.place.area.map(|area| level.grid.cell_at(area.centre()) - level.origin_cell());
    let name = (level.id != tab.level().id).then(|| level.name.clone());
    name.into_iter().chain(cell.map(|cell| format!("cell {}, {}", cell.x, cell.y))).collect::<Vec<_>>().join(" · ")
}

//! The Hub panel, and the dialogs that share things and fetch them.

mod details;
pub mod fetch;
mod filters;
pub mod password;
pub mod sharing;
mod shelf;
mod sign_in;

use std::time::Duration;

use egui::{Align, Button, Context, Label, Layout, RichText, Sides, Ui, UiBuilder};
use lucide_icons::Icon;

use super::live::columns;
use super::{State, footer, modal};
use crate::app::palette::library::menu_item;
use crate::app::{theme, widgets};
use crate::editor::actions::hub::RETRY;
use crate::editor::{Dialog, Editor};
use crate::hub::bytes_in_words;
use crate::hub::protocol::{Query, Scope};

/// A request is shown once it has waited this long, and called slow after the second.
const NOTICEABLE: Duration = Duration::from_millis(150);
const SLOW: Duration = Duration::from_secs(3);

pub fn show(context: &Context, editor: &mut Editor) -> State {
    if editor.hub.sign_in.is_some() {
        return sign_in::show(context, editor);
    }
    let state = modal(context, "Hub", 1060.0, |ui| {
        let (mut scope, is_member) = (editor.hub.browser.query.scope, editor.hub.user().is_some());
        Sides::new().height(theme::ROW).show(ui, |ui| scopes(ui, &mut scope, is_member), |ui| account(ui, editor));
        if scope != editor.hub.browser.query.scope && editor.hub.user().is_some() {
            editor.hub.browser.query = Query { scope, sort: editor.hub.browser.query.sort, ..Query::default() };
        }
        ui.add_space(theme::GAP_SMALL);
        let [mut list, mut side] = columns(ui, 560.0_f32.min(context.content_rect().height() - 200.0), [2.9, 1.1]);
        filters::show(&mut list, &mut editor.hub.browser.query);
        if editor.hub.browser.items().is_none_or(<[_]>::is_empty) {
            // There are no details to show either, so the reason is said across both columns.
            list = ui.new_child(
                UiBuilder::new().max_rect(list.available_rect_before_wrap().with_max_x(side.max_rect().right())),
            );
        }
        shelf::show(&mut list, editor);
        details::show(&mut side, editor);
        footer(ui, |ui| {
            let is_closed = ui.button("Close").clicked();
            widgets::action_button(ui, editor, "file.publish");
            if widgets::labelled_button(ui, Icon::ImageUp, "Upload Pictures…").clicked() {
                editor.ask_to_upload();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| progress(ui, editor));
            if is_closed { State::Closed } else { State::Open }
        })
    });
    if editor.hub.sign_in.is_none() {
        editor.keep_hub_listed();
    }
    state
}

fn scopes(ui: &mut Ui, chosen: &mut Scope, is_member: bool) {
    for (scope, title) in
        [(Scope::Public, "Everything"), (Scope::Library, "Your Library"), (Scope::Own, "Your Uploads")]
    {
        let tab = |ui: &mut Ui| widgets::page_tab(ui, title, *chosen == scope);
        if ui.add_enabled(is_member || scope == Scope::Public, tab).on_disabled_hover_text("Sign in first").clicked() {
            *chosen = scope;
        }
    }
}

fn account(ui: &mut Ui, editor: &mut Editor) {
    let hub = &editor.hub;
    let address = hub.address().map(ToString::to_string).unwrap_or_default();
    let (user, account) = (hub.user().map(str::to_owned), hub.account().cloned());
    if let Some(user) = &user {
        let button = widgets::labelled_button(ui, Icon::CircleUser, user).accessible_name("Your account");
        egui::Popup::menu(&button).style(theme::menu_style).show(|ui| {
            if let Some([used, quota]) = account.map(|it| [it.used_bytes, it.quota_bytes].map(bytes_in_words)) {
                ui.add_enabled(false, Button::new(format!("{used} of {quota} used")));
                ui.separator();
            }
            if menu_item(ui, true, Icon::KeyRound, "Change Password…") {
                editor.dialogs.push(Dialog::Password(Default::default()));
            }
            for (label, everywhere) in [("Sign Out", false), ("Sign Out Everywhere", true)] {
                if menu_item(ui, true, Icon::LogOut, label) {
                    editor.sign_out(everywhere);
                }
            }
        });
    } else if widgets::labelled_button(ui, Icon::LogIn, "Sign In…").clicked() {
        editor.ask_to_sign_in();
    }
    if widgets::icon_button(ui, Icon::RefreshCw, "Refresh").clicked() {
        editor.refresh_hub();
    }
    ui.label(widgets::quiet(ui, address).small());
}

/// What is being waited for, or what went wrong, on one line.
fn progress(ui: &mut Ui, editor: &mut Editor) {
    let Some(trouble) = editor.hub.trouble() else { return waiting(ui, editor) };
    // With nothing listed, the list says it.
    if editor.hub.browser.items().is_some() {
        let text = RichText::new(&trouble.text).small().color(theme::colors(ui.ctx()).danger);
        retry_button(ui, editor);
        ui.add(Label::new(text).truncate());
    }
}

fn retry_button(ui: &mut Ui, editor: &mut Editor) {
    if editor.hub.trouble().is_some_and(|trouble| trouble.can_retry()) {
        widgets::action_button(ui, editor, RETRY.id);
    }
}

fn waiting(ui: &mut Ui, editor: &Editor) {
    let Some(waiting) = editor.hub.waiting().next() else { return };
    if waiting.elapsed() < NOTICEABLE {
        return ui.ctx().request_repaint_after(NOTICEABLE - waiting.elapsed());
    }
    ui.add(egui::Spinner::new().size(theme::TEXT_SMALL));
    let remark = if waiting.elapsed() > SLOW { " The hub is slow. You can close this and go on working." } else { "" };
    ui.add(Label::new(widgets::quiet(ui, format!("{}…{remark}", waiting.label)).small()).truncate());
}

//! The top bar: menus, tabs and Play.

use egui::containers::menu::{MenuBar, MenuConfig, SubMenuButton};
use egui::{Align, Layout, RichText, ScrollArea, Sense, Ui, UiBuilder};
use lucide_icons::Icon;

use super::{keys, theme, widgets};
use crate::editor::actions::{self, GROUPS, Menu};
use crate::editor::{Closing, Editor, Request, Tab};

const MENUS: &[(&str, &[Menu])] = &[
    ("File", &[Menu::File]),
    ("Edit", &[Menu::Edit]),
    ("View", &[Menu::View]),
    ("Level", &[Menu::Level]),
    ("Layer", &[Menu::NewLayer, Menu::Layer]),
    ("Object", &[Menu::Object]),
    ("Play", &[Menu::Play]),
    ("Help", &[Menu::Help]),
];

pub fn top_bar(ui: &mut Ui, editor: &mut Editor) {
    let bar = MenuBar::new().style(theme::menu_style).config(MenuConfig::new().style(theme::menu_style));
    bar.ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (name, menus) in MENUS {
            ui.menu_button(*name, |ui| items(ui, editor, menus)).response.accessible_name(format!("{name} menu"));
        }
        ui.add_space(2.0 * theme::GAP_LARGE);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            play_button(ui, editor);
            ui.add_space(theme::GAP);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| tabs(ui, editor));
        });
    });
}

/// Every action of those menus, with a line between the lists. They scroll in a low window.
pub fn items(ui: &mut Ui, editor: &mut Editor, menus: &[Menu]) {
    let room = ui.ctx().content_rect().height() - 2.0 * theme::ROW;
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| lists(ui, editor, menus));
}

fn lists(ui: &mut Ui, editor: &mut Editor, menus: &[Menu]) {
    let mut last_menu = None;
    for (menu, list) in GROUPS.iter().filter(|(menu, _)| menus.contains(menu)) {
        // The kinds of layer come from several lists, and read as one.
        if last_menu.replace(menu).is_some() && *menu != Menu::NewLayer {
            ui.separator();
        }
        for action in *list {
            widgets::action_item(ui, editor, action);
            if action.id == "file.open" {
                recent_files(ui, editor);
            }
        }
    }
}

fn recent_files(ui: &mut Ui, editor: &mut Editor) {
    let files = editor.settings.recent_files.clone();
    let row = widgets::menu_row(ui, Some(Icon::Clock), "Open Recent", "›".into());
    ui.add_enabled_ui(!files.is_empty(), |ui| {
        let (response, _) = SubMenuButton::from_button(row).ui(ui, |ui| {
            for file in &files {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(file.display().to_string()).clicked() {
                    editor.open(file);
                }
            }
        });
        response.accessible_name("Open Recent");
    });
}

fn play_button(ui: &mut Ui, editor: &mut Editor) {
    let mut candidates = ["play.stop", "play.resume", "play.start"].into_iter().filter_map(actions::find);
    let Some(action) = candidates.find(|action| action.applies(editor)) else { return };
    ui.spacing_mut().button_padding.x = theme::GAP_LARGE;
    if widgets::primary_button(ui, action.icon, action.label)
        .on_hover_text(keys::label(ui.ctx(), editor, action))
        .clicked()
    {
        editor.requests.push(Request::Run(action.id));
    }
}

fn tabs(ui: &mut Ui, editor: &mut Editor) {
    let (mut chosen, mut closed) = (None, None);
    ScrollArea::horizontal().scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden).show(
        ui,
        |ui| {
            for tab in editor.tabs() {
                let (response, close) = tab_button(ui, tab, tab.title_among(editor.tabs()), tab.id == editor.tab().id);
                let newly_shown = tab.id == editor.tab().id
                    && widgets::remembered(ui, "shown", |_, shown: &mut Option<_>| {
                        shown.replace(tab.id) != Some(tab.id)
                    });
                if newly_shown {
                    response.scroll_to_me(None);
                }
                chosen = response.clicked().then_some(tab.id).or(chosen);
                closed = (close || response.middle_clicked()).then_some(tab.id).or(closed);
                ui.add_space(theme::GAP_SMALL);
            }
        },
    );
    if let Some(tab) = chosen {
        editor.show_tab(tab);
    }
    if let Some(tab) = closed {
        editor.close(Closing { tab, quitting: false });
    }
}

/// The tab itself, and whether its close button was clicked.
fn tab_button(ui: &mut Ui, tab: &Tab, title: String, is_shown: bool) -> (egui::Response, bool) {
    let colors = theme::colors(ui.ctx());
    let shown = ui.scope_builder(UiBuilder::new().id_salt(tab.id).sense(Sense::click()), |ui| {
        let is_hovered = ui.response().contains_pointer();
        let fill = if is_shown {
            colors.control
        } else if is_hovered {
            colors.raised
        } else {
            colors.bar
        };
        let frame = egui::Frame::new()
            .fill(fill)
            .corner_radius(theme::CORNER)
            .inner_margin(egui::Margin { left: 10, ..Default::default() });
        let inside = frame.show(ui, |ui| {
            ui.label(RichText::new(&title).color(if is_shown { colors.text } else { colors.text_quiet }));
            let shows_dot = tab.is_unsaved() && !is_hovered;
            let close =
                widgets::icon_button(ui, if shows_dot { Icon::Dot } else { Icon::X }, &format!("Close {title}"));
            if shows_dot {
                ui.painter().circle_filled(close.rect.center(), 3.5, colors.text);
            }
            close.clicked()
        });
        inside.inner
    });
    shown.response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Tab, true, is_shown, &title));
    let place = tab.path().map_or("Not saved yet".into(), |path| path.display().to_string());
    (shown.response.on_hover_text(place), shown.inner)
}

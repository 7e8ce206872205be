use lucide_icons::Icon;

use super::Action;
use crate::edit::ScreenEdit;
use crate::editor::{Dialog, Editor, ScreenSettings};

pub const ACTIONS: &[Action] = &[
    Action::new("screens.divide", "Divide into Screens…", |editor| {
        editor.dialogs.push(Dialog::Screens(ScreenSettings::of(editor.tab())))
    })
    .icon(Icon::LayoutGrid),
    Action::new("screens.remove", "Remove Screens", |editor| {
        editor.apply("Remove Screens", ScreenEdit::Divide { level: editor.tab().level().id, size: None });
    })
    .when(Editor::has_screens),
    Action::new("screens.select", "Select Screen", |editor| editor.tab_mut().select_screen())
        .keys(&["Alt+A"])
        .when(Editor::has_screens),
];

pub const STEPS: &[Action] = &[
    Action::new("screens.fit", "Fit Screen", |editor| editor.tab_mut().fit_screen())
        .keys(&["Alt+/"])
        .icon(Icon::Maximize)
        .when(Editor::has_screens),
    step::<-1, 0>("screens.left", "Screen to the Left", &["Alt+Left"]).icon(Icon::ArrowLeft),
    step::<1, 0>("screens.right", "Screen to the Right", &["Alt+Right"]).icon(Icon::ArrowRight),
    step::<0, -1>("screens.up", "Screen Above", &["Alt+Up"]).icon(Icon::ArrowUp),
    step::<0, 1>("screens.down", "Screen Below", &["Alt+Down"]).icon(Icon::ArrowDown),
];

pub const BORDERS: Action = Action::switch("view.screens", "Screen Borders", true).icon(Icon::LayoutGrid);

const fn step<const ACROSS: i32, const DOWN: i32>(
    id: &'static str,
    label: &'static str,
    keys: &'static [&'static str],
) -> Action {
    Action::new(id, label, |editor| editor.tab_mut().step_screen([ACROSS, DOWN])).keys(keys).when(Editor::has_screens)
}

use lucide_icons::Icon;

use super::Action;

pub const ACTIONS: &[Action] = &[
    Action::new("play.start", "Play", |editor| editor.start_playing(false)).keys(&["F5"]).icon(Icon::Play),
    Action::new("play.from-cursor", "Play from Cursor", |editor| editor.start_playing(true)).keys(&["Shift+F5"]),
    Action::new("play.stop", "Stop", |editor| editor.tab_mut().play = None)
        .keys(&["Escape", "F5"])
        .icon(Icon::Square)
        .when(|editor| editor.tab().play.is_some()),
];

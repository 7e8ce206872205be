use lucide_icons::Icon;

use super::Action;
use crate::check::Verdict;
use crate::editor::Editor;
use crate::play::Inputs;

pub const PROBLEMS: Action = Action::switch("check.problems", "Problems", false)
    .keys(&["Ctrl+Shift+M"])
    .icon(Icon::ListChecks)
    .when(Editor::is_editing);
pub const REACH: Action = Action::switch("check.reach", "Reach", false).icon(Icon::Radar).when(Editor::is_editing);
pub const WATCH_ROUTE: Action = Action::new("check.watch-route", "Watch the Route", |editor| watch(editor, route))
    .keys(&["Ctrl+F5"])
    .icon(Icon::Route)
    .when(|editor| can_watch(editor, route));
pub const WATCH_APPROACH: Action =
    Action::new("check.watch-approach", "Watch the Closest Approach", |editor| watch(editor, approach))
        .icon(Icon::RouteOff)
        .when(|editor| can_watch(editor, approach));
pub const ACTIONS: &[Action] = &[PROBLEMS, REACH, WATCH_ROUTE, WATCH_APPROACH];

type Pick = fn(&Verdict) -> Option<&Inputs>;

fn route(verdict: &Verdict) -> Option<&Inputs> {
    verdict.route()
}

fn approach(verdict: &Verdict) -> Option<&Inputs> {
    verdict.approach().map(|approach| &approach.inputs).filter(|inputs| inputs.at(0).is_some())
}

fn can_watch(editor: &Editor, pick: Pick) -> bool {
    editor.is_editing() && editor.verdict().and_then(pick).is_some()
}

fn watch(editor: &mut Editor, pick: Pick) {
    if let Some(inputs) = editor.verdict().and_then(pick).cloned() {
        editor.watch(editor.tab().level().id, inputs);
    }
}

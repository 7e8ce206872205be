//! Answers the editor's wishes for files: by the system's dialog or, where there is none, by a typed path.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::Context;

use super::dialogs::{State, footer, modal};
use super::system_dialog;
use super::widgets::{self, form};
use crate::editor::actions::file::TYPED_PATHS;
use crate::editor::{Editor, FileRequest};

/// How the user chooses files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileDialogs {
    System,
    Typed,
}

enum Asking {
    /// `None` comes back where the dialog could not be shown.
    System(Receiver<Option<Vec<PathBuf>>>),
    Typed(String),
}

pub struct FileDialog {
    kind: FileDialogs,
    open: Option<(FileRequest, Asking)>,
}

impl FileDialog {
    pub fn new(kind: FileDialogs) -> Self {
        Self { kind, open: None }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.open, Some((_, Asking::Typed(_))))
    }

    pub fn show(&mut self, context: &Context, editor: &mut Editor) {
        if let Some(request) = editor.file_request.take().filter(|_| self.open.is_none()) {
            let asks_system = self.kind == FileDialogs::System && !TYPED_PATHS.is_on(editor);
            let asking = if asks_system { ask_system(context, &request) } else { typed(&request) };
            self.open = Some((request, asking));
        }
        let Some((request, asking)) = &mut self.open else { return };
        let chosen = match asking {
            Asking::Typed(path) => ask_by_typing(context, request, path, TYPED_PATHS.is_on(editor)),
            Asking::System(answer) => match answer.try_recv() {
                Ok(Some(paths)) => Some(paths),
                Err(TryRecvError::Empty) => None,
                Ok(None) | Err(TryRecvError::Disconnected) => {
                    *asking = typed(request);
                    return context.request_repaint();
                }
            },
        };
        if let Some((paths, (request, _))) = chosen.and_then(|paths| Some((paths, self.open.take()?))) {
            paths.into_iter().for_each(|path| (request.answer)(editor, path));
            context.request_repaint();
        }
    }
}

fn typed(request: &FileRequest) -> Asking {
    let folder = request.folder.clone().or(std::env::current_dir().ok()).unwrap_or_default();
    Asking::Typed(folder.join(request.new_name.as_deref().unwrap_or_default()).display().to_string())
}

fn ask_system(context: &Context, request: &FileRequest) -> Asking {
    let ((sender, answer), context) = (channel(), context.clone());
    system_dialog::ask(request, move |paths| {
        // Nobody is listening once the window has closed.
        let _ = sender.send(paths);
        context.request_repaint();
    });
    Asking::System(answer)
}

/// The chosen path, or none if the user cancelled, once the dialog is over.
fn ask_by_typing(
    context: &Context,
    request: &FileRequest,
    typed: &mut String,
    is_by_choice: bool,
) -> Option<Vec<PathBuf>> {
    let mut chosen = Vec::new();
    let state = modal(context, request.title, 520.0, |ui| {
        let advice = match is_by_choice {
            true => "Type the path. ~ is your home folder.",
            false => "This system has no file dialog (on Linux: a desktop portal, or zenity), so type the path.",
        };
        ui.label(widgets::quiet(ui, advice));
        let [entered, escaped] =
            [egui::Key::Enter, egui::Key::Escape].map(|key| ui.input(|input| input.key_pressed(key)));
        ui.add(form::live_text(typed, "")).accessible_name("Path").request_focus();
        let path = with_home(typed.trim());
        // Enter does not replace a file: that takes a click on a button that says so.
        let replaces = request.new_name.is_some() && path.is_file();
        footer(ui, |ui| {
            let accepted = widgets::primary_button(ui, None, if replaces { "Replace" } else { "Choose" }).clicked()
                || entered && !replaces;
            chosen.extend(accepted.then_some(path));
            if ui.button("Cancel").clicked() || accepted || escaped { State::Closed } else { State::Open }
        })
    });
    (state == State::Closed).then_some(chosen)
}

/// Takes a leading `~` as a shell would.
fn with_home(typed: &str) -> PathBuf {
    let in_home = Path::new(typed).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
}

//! Answers the editor's wishes for files: by the system's dialog or, where there is none, by a typed path.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{Context, RichText};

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
    Typed(Typing),
}

struct Typing {
    text: String,
    /// The characters that are selected when the dialog first shows.
    to_select: Option<Range<usize>>,
    failure: Option<String>,
}

/// What choosing a typed path would come to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Plain,
    NoName,
    Absent,
    Replace,
    NewFolder,
}

impl Choice {
    fn of(request: &FileRequest, path: &Path) -> Self {
        let has_folder = || path.parent().is_none_or(|folder| folder.as_os_str().is_empty() || folder.is_dir());
        match request.new_name {
            _ if path.as_os_str().is_empty() => Self::NoName,
            _ if path.is_dir() && !request.wants_folder => Self::NoName,
            None if !path.exists() => Self::Absent,
            Some(_) if path.is_file() => Self::Replace,
            Some(_) if !has_folder() => Self::NewFolder,
            _ => Self::Plain,
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Replace => "Replace",
            Self::NewFolder => "Make the Folder",
            _ => "Choose",
        }
    }

    fn remark(self) -> &'static str {
        match self {
            Self::Plain => "~ stands for your home folder.",
            Self::NoName => "Add the name of a file.",
            Self::Absent => "Nothing is there.",
            Self::Replace => "That file exists.",
            Self::NewFolder => "Its folder does not exist yet.",
        }
    }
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
            Asking::Typed(typing) => ask_by_typing(context, request, typing, TYPED_PATHS.is_on(editor)),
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
    let name = request.new_name.as_deref().unwrap_or_default();
    let text = folder.join(name).display().to_string();
    let start = text.chars().count().saturating_sub(name.chars().count());
    let stem = start..start + name.chars().take_while(|&letter| letter != '.').count();
    Asking::Typed(Typing { text, to_select: Some(stem), failure: None })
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
    Typing { text: typed, to_select, failure }: &mut Typing,
    is_by_choice: bool,
) -> Option<Vec<PathBuf>> {
    let mut chosen = Vec::new();
    let state = modal(context, request.title, 520.0, |ui| {
        if !is_by_choice {
            ui.label(widgets::quiet(
                ui,
                "There is no file dialog here (a desktop portal, or zenity), so type the path.",
            ));
        }
        let id = form::text_id(ui);
        if let Some(stem) = to_select.take_if(|_| !ui.is_sizing_pass()) {
            form::focus_with_selected(ui, id, stem);
        }
        let field = ui.add(form::live_text(typed, "").id(id)).accessible_name("Path");
        let is_down = |key| ui.input(|input| input.key_pressed(key));
        let (entered, escaped) = (field.lost_focus() && is_down(egui::Key::Enter), is_down(egui::Key::Escape));
        // Tab may take the focus on to the buttons.
        if entered || field.clicked_elsewhere() {
            field.request_focus();
        }
        failure.take_if(|_| field.changed());
        let path = with_home(typed.trim());
        let choice = Choice::of(request, &path);
        match failure {
            Some(failure) => widgets::problem(ui, failure),
            None if matches!(choice, Choice::Replace | Choice::NewFolder) => {
                ui.label(RichText::new(choice.remark()).small().color(ui.visuals().warn_fg_color));
            }
            None => widgets::note(ui, choice.remark()),
        }
        footer(ui, |ui| {
            let button = |ui: &mut egui::Ui| widgets::primary_button(ui, None, choice.verb());
            let is_pressed = ui.add_enabled(!matches!(choice, Choice::Absent | Choice::NoName), button).clicked();
            // Enter in the field neither replaces a file nor makes a folder: that takes the button that says so.
            if is_pressed || entered && choice == Choice::Plain {
                match path.parent().filter(|_| choice == Choice::NewFolder).map_or(Ok(()), fs::create_dir_all) {
                    Ok(()) => chosen.push(path),
                    Err(error) => *failure = Some(format!("Its folder could not be made: {error}.")),
                }
            }
            if ui.button("Cancel").clicked() || !chosen.is_empty() || escaped { State::Closed } else { State::Open }
        })
    });
    (state == State::Closed).then_some(chosen)
}

/// Takes a leading `~` as a shell would.
fn with_home(typed: &str) -> PathBuf {
    let in_home = Path::new(typed).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
}

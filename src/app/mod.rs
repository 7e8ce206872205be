//! The window: it turns input into the editor's events and draws the editor's state. It holds no rules.

mod canvas;
mod dialogs;
mod file_dialog;
mod held_input;
mod inspector;
pub mod keys;
pub mod level_view;
mod menus;
mod palette;
mod panels;
mod play;
mod start;
mod status;
mod system_dialog;
mod theme;
mod tool_bar;
mod water_view;
mod widgets;
mod window;
mod world;

use std::path::PathBuf;
use std::time::Duration;

use egui::{CentralPanel, Context, Panel, Ui, ViewportCommand};

use crate::editor::{Editor, Request, Settings, recovery_folder, settings_file};
use crate::hub::Cache;
use canvas::Canvas;
use file_dialog::FileDialog;
pub use file_dialog::FileDialogs;
use held_input::HeldInput;
pub use window::{APP_ID, ICON_PNG, WindowError};

const NAME: &str = "Tilewright";
/// How far into a frame it waits for edits and for the canvas's pixels. What takes longer shows in a later frame.
pub const FRAME_PATIENCE: Duration = Duration::from_millis(30);

/// Opens the window, and returns when it is closed.
pub fn run(files: &[PathBuf]) -> Result<(), WindowError> {
    let core = window::ReservedCore::new();
    let mut editor = Editor::default();
    if let Some(file) = settings_file() {
        editor.load_settings(file);
    }
    editor.hub.cache = Cache::of_user();
    recovery_folder().into_iter().for_each(|folder| editor.start_recovery(folder));
    files.iter().for_each(|file| editor.open(file));
    if files.is_empty() {
        editor.restore_open_files();
    }
    window::show(editor, core)
}

pub struct App {
    pub editor: Editor,
    /// What each frame allows the editor's [jobs](crate::editor::Jobs::allow).
    pub patience: Option<Duration>,
    canvas: Canvas,
    file_dialog: FileDialog,
    /// Whether a text field, a menu or a dialog had the keyboard when the last frame ended. Esc takes the focus away
    /// before a frame begins, and must not then act on the canvas too.
    keys_were_taken: bool,
    stored_settings: Settings,
    title: String,
    may_close: bool,
}

impl App {
    pub fn new(context: &Context, editor: Editor, file_dialogs: FileDialogs) -> Self {
        theme::install(context);
        context.add_plugin(HeldInput::default());
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
            // A field must give up its text before the press changes what the inspector shows.
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        theme::choose(context, editor.settings.theme);
        let waker = context.clone();
        editor.jobs.on_completion(move || waker.request_repaint());
        Self {
            stored_settings: editor.settings.clone(),
            editor,
            patience: None,
            canvas: Canvas::default(),
            file_dialog: FileDialog::new(file_dialogs),
            keys_were_taken: false,
            title: String::new(),
            may_close: false,
        }
    }

    /// Where a pixel of the level was on screen in the last frame.
    pub fn screen_from_level(&self, at: crate::geom::PixelPos) -> egui::Pos2 {
        self.canvas.view(self.editor.tab().camera()).screen(at)
    }

    fn take_input(&mut self, context: &Context) {
        context.with_plugin(|held: &mut HeldInput| held.begin_frame(&mut self.editor));
        self.editor.poll();
        match context.input(|it| (it.pointer.any_pressed(), it.pointer.any_down() || it.pointer.any_released())) {
            (true, _) => self.editor.in_turn(|editor| editor.tab_mut().start_merging()),
            (false, false) => self.editor.in_turn(|editor| editor.tab_mut().stop_merging()),
            (false, true) => {}
        }
        for file in context.input(|input| input.raw.dropped_files.clone()) {
            self.editor.in_turn(move |editor| editor.open(file.path()));
        }
        if !self.keys_were_taken {
            keys::run_actions(context, &mut self.editor);
        } else if self.editor.dialogs.is_empty() && !self.file_dialog.is_open() {
            keys::finish_typing_for_action(context, &mut self.editor);
        }
    }

    /// Returns the room that its panels leave.
    fn workspace(&mut self, ui: &mut Ui, is_covered: bool) -> egui::Rect {
        let editor = &mut self.editor;
        if editor.is_editing() && editor.tab().world.is_open() {
            return world::show(ui, editor, self.keys_were_taken);
        }
        if editor.is_editing() {
            // The inspector goes first, so that it takes in a field's text before a click elsewhere changes its subject.
            panels::right(ui, editor);
            panels::left(ui, editor);
            tool_bar::tools(ui, editor);
            tool_bar::options(ui, editor);
            panels::bottom(ui, editor);
        } else {
            play::panels(ui, editor);
        }
        CentralPanel::no_frame()
            .show(ui, |ui| self.canvas.show(ui, editor, is_covered, self.keys_were_taken))
            .response
            .rect
    }

    fn answer_requests(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.editor.in_turn(Editor::quit);
        }
        for request in std::mem::take(&mut self.editor.requests) {
            match request {
                Request::Quit => {
                    self.may_close = true;
                    context.send_viewport_cmd(ViewportCommand::Close);
                }
                Request::Copy(text) => {
                    context.with_plugin(|held: &mut HeldInput| held.note_copy(&text));
                    context.copy_text(text);
                }
                Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::Run(id) => {
                    self.editor.run(id);
                    context.request_repaint();
                }
                Request::Rename(id) => widgets::list::start_renaming(context, id),
            }
        }
    }

    fn publish_state(&mut self, context: &Context) {
        let tab = self.editor.tab();
        let mark = if tab.is_unsaved() { " •" } else { "" };
        let title = if self.editor.has_document() { format!("{}{mark} – {NAME}", tab.title()) } else { NAME.into() };
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let is_dragging = context.input(|input| input.pointer.any_down());
        if self.editor.settings != self.stored_settings && !is_dragging {
            theme::choose(context, self.editor.settings.theme);
            self.stored_settings = self.editor.settings.clone();
            self.editor.store_settings();
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        let is_covered = |app: &Self| {
            !app.editor.dialogs.is_empty() || app.file_dialog.is_open() || egui::Popup::is_any_open(context)
        };
        let was_covered = is_covered(self);
        self.take_input(context);
        let (revision, tab) = (self.editor.tab().history().revision(), self.editor.tab().id);

        Panel::top("top bar").frame(theme::bar_frame(ui)).show(ui, |ui| menus::top_bar(ui, &mut self.editor));
        Panel::bottom("status bar").frame(theme::bar_frame(ui)).show(ui, |ui| status::bar(ui, &mut self.editor));
        let mut room = ui.available_rect_before_wrap();
        if self.editor.has_document() {
            room = self.workspace(ui, was_covered);
        } else {
            start::show(ui, &mut self.editor);
        }
        dialogs::show(context, &mut self.editor);
        self.file_dialog.show(context, &mut self.editor);
        status::notices(context, room, &mut self.editor);
        self.answer_requests(context);
        self.publish_state(context);
        self.editor.keep_checked();

        self.keys_were_taken = is_covered(self) || context.text_edit_focused();
        self.editor.jobs.allow(self.patience);
        let is_pressed = context.input(|input| input.pointer.primary_down());
        let holds_input =
            context.with_plugin(|held: &mut HeldInput| held.end_frame(&self.editor, is_pressed)) == Some(true);
        // Panels drawn early in this frame have not seen what was done later in it.
        if holds_input || (revision, tab) != (self.editor.tab().history().revision(), self.editor.tab().id) {
            context.request_repaint();
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        canvas::background(&self.editor).to_normalized_gamma_f32()
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.wait_for_writes();
    }
}

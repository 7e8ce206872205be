//! Opening the window and running its event loop.

mod flat_fills;
mod gate;
mod icon;
#[cfg(target_os = "linux")]
mod keyboard_library;

use std::cell::OnceCell;
use std::io::{self, Write};
use std::panic;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use egui::{Ui, ViewportBuilder};
use flat_fills::FlatFills;
use gate::{Gate, is_hidden};
pub use icon::{APP_ID, ICON_PNG};
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

use super::{App, FRAME_PATIENCE, FileDialogs, NAME};
use crate::editor::Editor;

/// The first frame waits this long for the files that are being opened, so that it shows them and not the start screen.
const OPENING_PATIENCE: Duration = Duration::from_millis(400);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("the window could not be opened; it needs a display: {}", cause(.0))]
    NoDisplay(EventLoopError),
    #[error("the window could not be opened; it needs OpenGL 2 or OpenGL ES 2, from a graphics driver or from Mesa")]
    NoOpenGl,
    #[error("the window could not be opened; install {0}")]
    NoLibrary(&'static str),
    #[error("the window system has failed or gone away: {0}")]
    Lost(String),
}

/// What comes before the cause is a place in winit's source.
fn cause(error: &EventLoopError) -> String {
    error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()
}

/// Keeps one of rayon's threads idle while it lives. Opening a window takes longer than reading most maps, and would
/// take longer still if it had to share its core with that.
pub struct ReservedCore {
    _held: Sender<()>,
}

impl ReservedCore {
    pub fn new() -> Self {
        let (_held, released) = channel();
        if rayon::current_num_threads() > 1 {
            rayon::spawn(move || _ = released.recv());
        }
        Self { _held }
    }
}

/// Returns when the window is closed.
pub fn show(editor: Editor, core: ReservedCore) -> Result<(), WindowError> {
    #[cfg(target_os = "linux")]
    if let Some(library) = keyboard_library::missing() {
        return Err(WindowError::NoLibrary(library));
    }
    let viewport = ViewportBuilder::default().with_app_id(APP_ID).with_icon(icon::for_window());
    let viewport = viewport.with_inner_size([1440.0, 860.0]).with_min_inner_size([900.0, 520.0]);
    // Dithering would alter the colours of pixel art.
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let event_loop = EventLoop::with_user_event().build().map_err(|error| match cause(&error).contains("xlib") {
        true => WindowError::NoLibrary("libX11, libX11-xcb, libXcursor and libXi"),
        false => WindowError::NoDisplay(error),
    })?;
    explain_panics_of_winit();
    let window = OnceCell::new();
    let create: eframe::AppCreator = Box::new(|creation| {
        drop(core);
        window.get_or_init(|| creation.winit_window().map(Arc::downgrade).unwrap_or_default());
        creation.egui_ctx.add_plugin(FlatFills::new(&creation.egui_ctx));
        let app = App::new(&creation.egui_ctx, editor, FileDialogs::System);
        Ok(Box::new(Appearing { app: App { patience: Some(FRAME_PATIENCE), ..app }, has_appeared: false }))
    });
    let mut gate = Gate::new(eframe::create_native(NAME, options, create, &event_loop), &window);
    event_loop.run_app(&mut gate).map_err(|error| WindowError::Lost(cause(&error)))?;
    window.get().map(drop).ok_or(WindowError::NoOpenGl)
}

/// winit panics when the display goes away in the middle of a frame. Unwinding then writes the recovery files.
fn explain_panics_of_winit() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if panic.location().is_some_and(|place| place.file().contains("/winit-")) {
            let error = WindowError::Lost(panic.payload_as_str().unwrap_or_default().into());
            let _ = writeln!(io::stderr(), "error: {error}");
        } else {
            usual(panic);
        }
    }));
}

/// eframe shows the window once a frame has been painted. X11 keeps nothing of that frame, and may then give the window
/// another size, so it is left blank.
struct Appearing {
    app: App,
    has_appeared: bool,
}

impl eframe::App for Appearing {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if !self.has_appeared {
            if frame.winit_window().is_some_and(|window| is_hidden(window)) {
                return ui.ctx().request_repaint();
            }
            self.has_appeared = true;
            let editor = &mut self.app.editor;
            editor.wait_for_jobs(OPENING_PATIENCE);
            editor.resume_hub();
            editor.jobs.allow(Some(OPENING_PATIENCE));
            ui.ctx().request_discard("the bars learn their heights in the first pass");
        }
        self.app.ui(ui, frame);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.app.clear_color(visuals)
    }

    fn on_exit(&mut self, gl: Option<&eframe::glow::Context>) {
        self.app.on_exit(gl);
    }
}

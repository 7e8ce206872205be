//! The system's own file dialog.

use std::cell::Cell;
use std::path::PathBuf;

use crate::editor::FileRequest;

/// `rfd` answers a dialog that could not open as it does one that was cancelled, and tells them apart only in its log:
/// this module of it reports an error, on the asking thread, when the portal and then zenity have both failed.
/// `.ci/first-run.sh` fails if that ever changes.
const LAST_RESORT: &str = "rfd::backend::xdg_desktop_portal";

thread_local! {
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

struct Listener;

impl log::Log for Listener {
    fn enabled(&self, source: &log::Metadata) -> bool {
        source.level() == log::Level::Error && source.target() == LAST_RESORT
    }

    fn log(&self, record: &log::Record) {
        HAS_FAILED.set(HAS_FAILED.get() || self.enabled(record.metadata()));
    }

    fn flush(&self) {}
}

/// Returns at once. `answer` gets the chosen paths on another thread, or `None` where no dialog could be shown.
pub fn ask(request: &FileRequest, answer: impl FnOnce(Option<Vec<PathBuf>>) + Send + 'static) {
    if log::set_logger(&Listener).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
    let mut dialog = rfd::FileDialog::new().set_title(request.title);
    for kind in request.kinds.iter().filter(|_| !request.wants_folder) {
        dialog = dialog.add_filter(kind.name, kind.extensions);
    }
    // zenity cannot be started in a folder that has gone.
    if let Some(folder) = request.folder.as_ref().filter(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    let (new_name, wants_folder) = (request.new_name.clone(), request.wants_folder);
    std::thread::spawn(move || {
        let paths = match new_name {
            _ if wants_folder => Vec::from_iter(dialog.pick_folder()),
            Some(name) => Vec::from_iter(dialog.set_file_name(name).save_file()),
            None => dialog.pick_files().unwrap_or_default(),
        };
        answer((!HAS_FAILED.get()).then_some(paths));
    });
}

//! Opening, saving and closing.

use std::path::{Path, PathBuf};

use super::notices::Occasion;
use super::tab::short_name;
use super::{Dialog, Editor, FileKind, OutsideChange, Request, Tab, actions, on_disk};
use crate::edit::take_in_changed_links;
use crate::format::native::Form;
use crate::format::{self, Opened, absolute, native};
use crate::model::Id;

/// How the name of a job that opens maps begins.
pub(super) const OPENING: &str = "Opening";

/// A tab that is being closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Closing {
    pub tab: Id,
    /// The other tabs are closed next, and then the program.
    pub quitting: bool,
}

impl Editor {
    /// Opens a map in the background, or offers a picture as a tileset.
    pub fn open(&mut self, path: &Path) {
        let path = absolute(path);
        if FileKind::PICTURES.matches(&path) {
            return self.take_in_picture(path);
        }
        if !self.take_in_tileset(&path) && !self.show_open_file(&path) {
            let (source, cache) = (path.clone(), self.hub.cache.clone());
            self.jobs.spawn(
                format!("{OPENING} {}", short_name(&path)),
                move || format::open_from(&source, &cache),
                |editor, opened| match opened {
                    Ok(opened) => editor.add_opened(path, opened),
                    Err(error) => editor.notices.error(error),
                },
            );
        }
    }

    /// The name of the job, while a map is being opened.
    pub fn opening(&self) -> Option<&str> {
        self.jobs.shown().map(|(label, ..)| label).filter(|label| label.starts_with(OPENING))
    }

    fn show_open_file(&mut self, path: &Path) -> bool {
        let open = self.tabs.iter().find(|tab| tab.path() == Some(path)).map(|tab| tab.id);
        open.inspect(|&tab| self.show_tab(tab)).is_some()
    }

    pub(super) fn add_opened(&mut self, path: PathBuf, opened: Opened) {
        if self.show_open_file(&path) {
            return;
        }
        let opened = take_in_changed_links(opened);
        self.settings.note_recent(&path);
        let mut tab = Tab::new(opened.document.clone());
        tab.on_disk.form = self.settings.forms.get(&path).unwrap_or_default();
        self.notices.warnings_of(tab.id, &path, &opened.warnings);
        tab.on_disk.take_in(&opened);
        if let Some(hash) = opened.hash {
            tab.on_disk.seen.set(&path, hash);
        }
        if opened.document.conflicts.is_empty() {
            tab.awaits_framing = true;
        } else {
            tab.show_conflict(0);
        }
        tab.export = self.first_export_target(&path, opened.receipt);
        *(if opened.native { &mut tab.file } else { &mut tab.imported_from }) = Some(path);
        self.add_tab(tab);
        if self.has_unfetched_pictures() {
            self.notices.offer(&actions::hub::FETCH);
        } else if self.has_missing_files() {
            self.notices.offer(&actions::export::LOCATE);
        }
    }

    pub(super) fn ask_to_open(&mut self) {
        self.ask_for_files("Open", FileKind::MAPS, |editor, path| editor.open(&path)).kinds.push(FileKind::ANY);
    }

    /// Saves the present tab, asking where if it has no file of our own format. Then goes on `closing` it.
    pub fn save(&mut self, closing: Option<Closing>) {
        // A Save As that is still being written decides which file this is.
        let id = self.tab().id;
        self.after_writes(move |editor| match editor.tab_with_id(id).map(|tab| (tab.file.clone(), tab.on_disk.form)) {
            Some((Some(file), form)) => editor.write(id, file, form, closing),
            Some((None, _)) => {
                editor.show_tab(id);
                editor.ask_to_save_as(Form::SelfContained, closing);
            }
            None => {}
        });
    }

    pub(super) fn ask_to_save_as(&mut self, form: Form, closing: Option<Closing>) {
        let (tab, name) = (self.tab().id, self.tab().title() + native::EXTENSION);
        let answer = move |editor: &mut Self, path: PathBuf| editor.save_as(tab, &path, form, closing);
        let title = match form {
            Form::SelfContained => "Save As",
            Form::Linked => "Save As Linked",
            Form::Lightweight => "Save As Lightweight",
        };
        self.ask_for_files(title, FileKind::DOCUMENTS, answer).new_name = Some(name);
    }

    fn save_as(&mut self, tab: Id, chosen: &Path, form: Form, closing: Option<Closing>) {
        let chosen = absolute(chosen);
        // Our extension is always put on, so a file of another format is never written over.
        let name = if FileKind::MAPS.matches(&chosen) {
            short_name(&chosen).into()
        } else {
            chosen.file_name().unwrap_or_default().to_string_lossy()
        };
        let file = if native::has_extension(&chosen) {
            chosen.clone()
        } else {
            chosen.with_file_name(format!("{name}{}", native::EXTENSION))
        };
        let is_in = |other: &&Tab| other.file.as_ref() == Some(&file);
        let holder = self.tabs.iter().find(is_in).map(|other| other.id);
        if holder.is_some_and(|holder| holder != tab) {
            self.notices.error(format!("{}: not saved: it is open in another tab; close that first", file.display()));
        } else if file != chosen && holder.is_none() && file.exists() {
            self.notices
                .error(format!("{}: not saved: it exists; to replace it, choose it by its full name", file.display()));
        } else {
            self.write(tab, file, form, closing);
        }
    }

    fn write(&mut self, id: Id, file: PathBuf, form: Form, closing: Option<Closing>) {
        let Some(tab) = self.tab_with_id(id) else { return };
        tab.finish_gesture();
        let (document, revision) = (tab.document().clone(), tab.history().revision());
        let (written, target, seen) = (document.clone(), file.clone(), tab.on_disk.seen.clone());
        let (label, cache) = (format!("Saving {}", short_name(&file)), self.hub.cache.clone());
        let finish = move |editor: &mut Self, saved| match saved {
            Err(error) => editor.notices.failure(id, Occasion::Saving, error),
            Ok(Err(theirs)) => editor.ask_about(OutsideChange { tab: id, file, theirs, saving: Some(closing) }),
            Ok(Ok(links)) => {
                editor.notices.outdate(id, Occasion::Saving);
                editor.settings.note_recent(&file);
                editor.settings.forms.put(&file, form);
                editor.remember_export(id, &file);
                if let Some(tab) = editor.tab_with_id(id) {
                    (tab.file, tab.saved) = (Some(file), Some(revision));
                    (tab.on_disk.base, tab.on_disk.form, tab.on_disk.links) = (document, form, links);
                }
                if let Some(closing) = closing {
                    editor.close(closing);
                }
            }
        };
        self.jobs.spawn_write(label, move || on_disk::save(&written, &target, form, &seen, &cache), finish);
    }

    /// Closes a tab, asking first if it has unsaved work.
    pub fn close(&mut self, closing: Closing) {
        self.after_writes(move |editor| editor.close_or_ask(closing));
    }

    fn close_or_ask(&mut self, closing: Closing) {
        let Some(tab) = self.tab_with_id(closing.tab) else { return };
        tab.finish_gesture();
        if tab.is_unsaved() {
            self.show_tab(closing.tab);
            self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
            self.dialogs.push(Dialog::Unsaved(closing));
        } else {
            self.discard(closing);
        }
    }

    /// Closes a tab, whatever is unsaved.
    pub fn discard(&mut self, closing: Closing) {
        self.remove_tab(closing.tab);
        self.notices.forget_tab(closing.tab);
        if closing.quitting {
            self.close_next_unsaved();
        }
    }

    /// Ends the program, once the user has said what to do with each unsaved document.
    pub fn quit(&mut self) {
        self.after_writes(|editor| {
            editor.note_open_files();
            editor.close_next_unsaved();
        });
    }

    fn close_next_unsaved(&mut self) {
        self.tab_mut().finish_gesture();
        match self.tabs.iter().find(|tab| tab.is_unsaved()) {
            Some(tab) => self.close(Closing { tab: tab.id, quitting: true }),
            None => {
                self.flush_recovery();
                self.requests.push(Request::Quit);
            }
        }
    }
}

//! The editor without its window: open documents, tools, actions and background work.

pub mod actions;
mod arrange;
mod bookmark;
mod camera;
mod checking;
mod clipboard;
mod conflicts;
mod dialog;
mod exporting;
mod files;
mod find;
pub mod hub;
mod jobs;
mod kit;
mod latest;
mod layers;
mod level_picture;
mod library;
mod live_art;
mod locating;
mod new_document;
mod notices;
mod objects;
mod on_disk;
mod outside_changes;
mod palette_swaps;
mod patience;
mod picker;
pub mod picking;
mod picture_import;
pub mod play;
mod pointing;
mod recovery;
mod screens;
mod selection;
mod session;
mod settings;
mod sheet_guess;
pub mod sketch;
mod tab;
pub mod terrain;
mod textures;
mod tile_editor;
mod tilesets;
pub mod tools;
mod turns;
mod walking;
mod watcher;
mod world;

pub use camera::{Camera, ZOOM_STEPS};
pub use checking::Findings;
pub use clipboard::Cutting;
pub use dialog::{Dialog, FileKind, FileRequest};
pub use exporting::{ExportChoice, ExportTarget, PendingExport};
pub use files::Closing;
pub use find::{Finding, Scope, TileSearch};
pub use jobs::Jobs;
pub use kit::{Figure, Kit, Snap};
pub use latest::Latest;
pub use library::{SpriteOffer, day_of, sprite_offers};
pub use new_document::NewDocument;
pub use notices::{Notice, Notices, Severity, sentence};
pub use outside_changes::OutsideChange;
pub use palette_swaps::SwapDraft;
pub use patience::Late;
pub use picker::{PickKind, Picker};
pub use picture_import::{Destination, PictureImport};
pub use pointing::Button;
pub use recovery::{Abandoned, recovery_folder};
pub use screens::ScreenSettings;
pub use selection::Selection;
pub use settings::{Settings, ThemeChoice, settings_file};
pub use tab::{Moment, Tab};
pub use textures::{TextureOffer, texture_offers};
pub use tile_editor::{TileEditor, TilePage};
pub use tilesets::SheetImport;
pub use watcher::Watcher;
pub use world::{Haul, Plot, World};

use std::sync::mpsc::{SendError, channel};

use crate::edit::{Edit, EditError};
use crate::model::Id;
use crate::render::Renderer;

/// An identity that nothing else has, here or in any other branch of the document.
pub fn fresh_id() -> Id {
    Id(fastrand::u64(..))
}

/// What only the window can do, and should now.
#[derive(Debug)]
pub enum Request {
    Quit,
    Copy(String),
    /// Read the clipboard, and give its text to [`Editor::paste`].
    Paste,
    /// Start typing a new name for a layer or a level.
    Rename(Id),
    /// Run the action with this id, once any field has given up the text that was being typed.
    Run(&'static str),
}

#[derive(Default)]
pub struct Editor {
    tabs: Vec<Tab>,
    active: usize,
    /// Stands in while nothing is open, so that reading the present tab never fails.
    vacant: Tab,
    pub settings: Settings,
    pub renderer: Renderer,
    pub jobs: Jobs,
    pub hub: hub::Hub,
    turns: turns::Turns,
    checking: checking::Checking,
    pub notices: Notices,
    live_art: live_art::LiveArt,
    outside_changes: outside_changes::OutsideChanges,
    recovery: Option<recovery::Recovery>,
    /// The last one is showing.
    pub dialogs: Vec<Dialog>,
    pub file_request: Option<FileRequest>,
    pub requests: Vec<Request>,
    walking: walking::Walking,
}

impl Editor {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    pub fn has_document(&self) -> bool {
        !self.tabs.is_empty()
    }

    /// A document is open, and is not being played.
    pub fn is_editing(&self) -> bool {
        self.has_document() && self.tab().play.is_none()
    }

    pub fn tab(&self) -> &Tab {
        self.tabs.get(self.active).unwrap_or(&self.vacant)
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        self.tabs.get_mut(self.active).unwrap_or(&mut self.vacant)
    }

    /// For background work, whose tab may have been closed meanwhile.
    pub fn tab_with_id(&mut self, id: Id) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    pub fn show_tab(&mut self, id: Id) {
        if let Some(index) = self.tabs.iter().position(|tab| tab.id == id).filter(|&index| index != self.active) {
            self.tab_mut().leave();
            self.dialogs.retain(|dialog| !dialog.is_about_the_present_tab());
            self.active = index;
        }
    }

    /// Shows the tab `steps` to the right, going round.
    fn step_tab(&mut self, steps: isize) {
        let index = (self.active as isize + steps).checked_rem_euclid(self.tabs.len() as isize);
        if let Some(index) = index {
            self.show_tab(self.tabs[index as usize].id);
        }
    }

    pub fn add_tab(&mut self, tab: Tab) {
        let id = tab.id;
        self.tabs.push(tab);
        self.show_tab(id);
    }

    fn remove_tab(&mut self, id: Id) {
        let Some(index) = self.tabs.iter().position(|tab| tab.id == id) else { return };
        self.tabs.remove(index).discard();
        self.active = (self.active - usize::from(index < self.active)).min(self.tabs.len().saturating_sub(1));
    }

    /// Makes an edit as one undo step, or tells the user why not. A long one is not yet made when this returns.
    pub fn apply(&mut self, label: &str, edit: impl Into<Edit>) {
        self.apply_then(label, edit, |_| {});
    }

    /// Like [`Self::apply`], and once the edit is made, does `then`.
    fn apply_then(&mut self, label: &str, edit: impl Into<Edit>, then: impl FnOnce(&mut Self) + 'static) {
        self.make(label.to_owned(), edit.into(), |editor, made| match made {
            Ok(()) => then(editor),
            Err(error) => editor.notices.refusal(error),
        });
    }

    /// Like [`Self::apply`], for a form that shows a refusal itself. One that comes too late for that is a notice.
    pub fn try_apply(&mut self, label: &str, edit: impl Into<Edit>) -> Result<(), EditError> {
        self.try_apply_then(label, edit, |_| {})
    }

    /// Like [`Self::try_apply`], and once the edit is made, does `then`.
    fn try_apply_then(
        &mut self,
        label: &str,
        edit: impl Into<Edit>,
        then: impl FnOnce(&mut Self) + 'static,
    ) -> Result<(), EditError> {
        let (sender, refusal) = channel();
        self.make(label.to_owned(), edit.into(), move |editor, made| match made.map_err(|error| sender.send(error)) {
            Ok(()) => then(editor),
            Err(Ok(())) => {}
            Err(Err(SendError(error))) => editor.notices.refusal(error),
        });
        refusal.try_recv().map_or(Ok(()), Err)
    }

    fn make(&mut self, label: String, edit: Edit, then: impl FnOnce(&mut Self, Result<(), EditError>) + 'static) {
        self.in_turn(move |editor| {
            editor.tab_mut().finish_gesture();
            let mut document = editor.tab().document().clone();
            let work = move || edit.apply(&mut document).map(|skipped| (document, skipped.summary()));
            editor.before_going_on(&label.clone(), work, move |editor, applied| {
                let made = applied.map(|(document, lost)| {
                    editor.tab_mut().commit_edit(&label, document);
                    if let Some(lost) = lost {
                        editor.notices.refusal(format!("{lost}. Undo puts everything back."));
                    }
                });
                then(editor, made);
            });
        });
    }
}

//! Unsaved work is copied to disk as it is made, and offered again if the editor ends without closing it.

mod keeper;
mod store;

use std::path::PathBuf;

use directories::ProjectDirs;
use keeper::{Keeper, Order};
use rustc_hash::FxHashMap;
pub use store::Abandoned;
use store::{About, Snapshot};

use super::{Closing, Dialog, Editor, Tab, actions};
use crate::edit::Revision;
use crate::model::Id;

const OFFER: &str = "Tilewright was not closed properly last time. Your unsaved work can be recovered.";

pub(super) struct Recovery {
    folder: PathBuf,
    keeper: Keeper,
    /// What the keeper was last given of each unsaved tab.
    kept: FxHashMap<Id, (Revision, About)>,
}

/// Where this user's recovery files are.
pub fn recovery_folder() -> Option<PathBuf> {
    let folders = ProjectDirs::from("", "", "Tilewright")?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).join("recovery"))
}

fn about(tab: &Tab) -> About {
    // JSON holds only paths that are text.
    let [file, imported_from] =
        [&tab.file, &tab.imported_from].map(|path| path.clone().filter(|it| it.to_str().is_some()));
    let seen = file.as_ref().and_then(|file| tab.on_disk.seen.of(file));
    About { title: tab.title(), file, imported_from, seen, form: tab.on_disk.form }
}

impl Editor {
    /// Keeps unsaved work in `folder` from now on, and offers what other editors left there.
    pub fn start_recovery(&mut self, folder: PathBuf) {
        let keeper = Keeper::start(folder.clone(), self.jobs.waker());
        let is_any_left = !Abandoned::find_all(&folder).is_empty();
        self.recovery = Some(Recovery { folder, keeper, kept: FxHashMap::default() });
        if is_any_left {
            self.notices.warnings(&[OFFER.into()]);
            self.notices.offer(&actions::file::RECOVER);
        }
    }

    pub(super) fn keep_unsaved_work(&mut self) {
        let Some(Recovery { keeper, kept, .. }) = &mut self.recovery else { return };
        let unsaved = || self.tabs.iter().filter(|tab| tab.is_unsaved());
        kept.extract_if(|&id, _| unsaved().all(|tab| tab.id != id)).for_each(|(id, _)| keeper.send(Order::Forget(id)));
        for tab in unsaved() {
            let state = (tab.history().revision(), about(tab));
            if kept.insert(tab.id, state.clone()).as_ref() != Some(&state) {
                let (document, base) = (tab.document().clone(), tab.on_disk.base.clone());
                keeper.send(Order::Keep(tab.id, Snapshot { about: state.1, document, base }.into()));
            }
        }
        for error in keeper.failures.try_iter() {
            self.notices.error(format!("Your unsaved work could not be copied for recovery, so save it soon. {error}"));
        }
    }

    /// Returns when the recovery files are up to date.
    pub fn flush_recovery(&mut self) {
        self.keep_unsaved_work();
        self.recovery.iter().for_each(|recovery| recovery.keeper.flush());
    }

    pub fn ask_to_recover(&mut self) {
        self.notices.dismiss(OFFER);
        match Vec::from_iter(self.recovery.iter().flat_map(|recovery| Abandoned::find_all(&recovery.folder))) {
            found if found.is_empty() => self.notices.inform("There is no unsaved work to recover."),
            found => self.dialogs.push(Dialog::Recovery(found)),
        }
    }

    /// Opens the work as an unsaved tab. Its recovery files stay until that is saved or closed.
    pub fn recover(&mut self, work: Abandoned) {
        let label = format!("Recovering {}", work.about.title);
        self.jobs.spawn(
            label,
            || (work.read(), work),
            |editor, (snapshot, work)| match snapshot {
                Ok(snapshot) => {
                    let tab = editor.add_recovered(snapshot);
                    editor
                        .recovery
                        .iter()
                        .zip([work.slot])
                        .for_each(|(it, slot)| it.keeper.send(Order::Adopt(tab, slot)));
                    editor.keep_unsaved_work();
                }
                Err(error) => editor.notices.error(error),
            },
        );
    }

    fn add_recovered(&mut self, Snapshot { about, document, base }: Snapshot) -> Id {
        let mut tab = Tab::new(document);
        (tab.untitled, tab.saved, tab.awaits_framing) = (about.title, None, true);
        (tab.on_disk.base, tab.on_disk.form) = (base, about.form);
        let path = about.file.as_deref().or(about.imported_from.as_deref());
        let twin = self.tabs.iter().find(|other| path.is_some() && other.path() == path);
        if twin.is_some_and(Tab::is_unsaved) {
            tab.untitled += " (recovered)";
        } else {
            let twin = twin.map(|twin| Closing { tab: twin.id, quitting: false });
            twin.into_iter().for_each(|twin| self.discard(twin));
            tab.export = about.file.as_ref().and_then(|file| self.first_export_target(file, Default::default()));
            about.file.iter().for_each(|file| tab.on_disk.seen.set(file, about.seen.unwrap_or_default()));
            (tab.file, tab.imported_from) = (about.file, about.imported_from);
        }
        let (id, file) = (tab.id, tab.file.clone());
        self.add_tab(tab);
        file.into_iter().for_each(|file| self.look_at(id, file));
        id
    }
}

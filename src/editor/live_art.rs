//! Takes in the pictures whose source files change.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::{Editor, FileKind, Tab, Watcher};
use crate::edit::{Edit, ImageEdit, lost_tiles};
use crate::format::{Disk, FileError, open_image};
use crate::model::{Document, Id, Image, Shelf};

#[derive(Default)]
pub(super) struct LiveArt {
    /// Started for the first picture that has a source.
    watcher: Option<notify::Result<Watcher>>,
    /// Each tab's images as they were when the watcher was last told of their sources.
    watched: Vec<(Id, Shelf<Image>)>,
    /// Sources that are waiting to be read. One batch is read at a time, so a later version never arrives first.
    queued: Vec<Batch<PathBuf>>,
    is_reading: bool,
    /// Pictures that are waiting for the user to finish what they are doing.
    read: VecDeque<Batch<Arc<Image>>>,
}

struct Batch<T> {
    tab: Id,
    items: Vec<T>,
    cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Changed,
    /// The document has just been opened, and was saved at this time.
    Opened(SystemTime),
    Asked,
}

/// The files that a tab's pictures came from.
fn sources(tab: &Tab) -> BTreeSet<PathBuf> {
    let source = |image: &Arc<Image>| {
        // What stands in for a missing tileset has that tileset's file as its source.
        image.source.clone().filter(|source| image.data.is_some() || FileKind::PICTURES.matches(source))
    };
    tab.document().images.iter().filter_map(source).collect()
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

impl Batch<PathBuf> {
    fn read(self, images: &Shelf<Image>) -> (Batch<Arc<Image>>, Vec<FileError>) {
        let is_missing = |path: &PathBuf| images.iter().any(|it| it.data.is_none() && it.source.as_ref() == Some(path));
        let is_due = |path: &&PathBuf| match self.cause {
            // A file that is older than the document may be a stale copy of what the document holds.
            Cause::Opened(saved) => modified(path).is_some_and(|time| time > saved || is_missing(path)),
            Cause::Changed => path.exists(),
            Cause::Asked => true,
        };
        let (mut items, mut errors) = (Vec::new(), Vec::new());
        for path in self.items.iter().filter(is_due) {
            open_image(path, &Disk).map_or_else(|error| errors.push(error), |image| items.push(Arc::new(image)));
        }
        (Batch { tab: self.tab, items, cause: self.cause }, errors)
    }
}

/// A document with new pictures in it.
struct Reloaded {
    document: Document,
    names: Vec<String>,
    refusals: Vec<String>,
    /// How many of the tiles in use they lack.
    lost: usize,
}

impl Batch<Arc<Image>> {
    fn put_in(self, before: Document) -> Reloaded {
        let (mut document, mut names, mut refusals) = (before.clone(), Vec::new(), Vec::new());
        for image in &self.items {
            let name = image.source.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
            for old in before.images.iter().filter(|old| old.source == image.source && old.data != image.data) {
                // Each is tried alone, so that one which is refused does not keep the others out.
                match Edit::from(ImageEdit::Replace { old: old.id, image: image.clone() }).apply(&mut document) {
                    Ok(_) => names.push(name.to_string()),
                    Err(error) => refusals.push(format!("{name} was not reloaded: {error}")),
                }
            }
        }
        let lost = if names.is_empty() { 0 } else { lost_tiles(&before, &document).len() };
        Reloaded { document, names, refusals, lost }
    }
}

impl Editor {
    pub(super) fn has_picture_sources(&self) -> bool {
        self.is_editing() && self.tab().document().images.iter().any(|image| image.source.is_some())
    }

    /// Takes in every source of the present document that differs from its picture, however old it is.
    pub fn reload_pictures(&mut self) {
        let (tab, items) = (self.tab().id, sources(self.tab()).into_iter().collect());
        self.live_art.queued.push(Batch { tab, items, cause: Cause::Asked });
        self.read_sources();
    }

    pub(super) fn follow_sources(&mut self) {
        self.watch_sources();
        let changed = self.live_art.watcher.iter_mut().flatten().next().map(Watcher::take_changed).unwrap_or_default();
        for tab in self.tabs.iter().filter(|_| !changed.is_empty()) {
            let items = sources(tab).intersection(&changed).cloned().collect();
            self.live_art.queued.push(Batch { tab: tab.id, items, cause: Cause::Changed });
        }
        self.read_sources();
        // A dialog or a gesture holds the document as it was, and would put the old picture back.
        if self.dialogs.is_empty() && !self.tab().is_in_gesture() {
            while let Some(batch) = (!self.is_busy()).then(|| self.live_art.read.pop_front()).flatten() {
                self.take_in(batch);
            }
        }
    }

    fn watch_sources(&mut self) {
        let LiveArt { watcher, watched, queued, .. } = &mut self.live_art;
        let is_same =
            |(tab, (id, images)): (&Tab, &(Id, Shelf<_>))| tab.id == *id && images.is_same(&tab.document().images);
        if self.tabs.len() == watched.len() && self.tabs.iter().zip(&*watched).all(is_same) {
            return;
        }
        for tab in self.tabs.iter().filter(|tab| watched.iter().all(|(id, _)| *id != tab.id)) {
            let cause = tab.file.as_deref().and_then(modified).map(Cause::Opened);
            queued.extend(cause.map(|cause| Batch { tab: tab.id, items: sources(tab).into_iter().collect(), cause }));
        }
        *watched = self.tabs.iter().map(|tab| (tab.id, tab.document().images.clone())).collect();
        let files: BTreeSet<_> = self.tabs.iter().flat_map(sources).collect();
        if watcher.is_none()
            && !files.is_empty()
            && let Err(error) = watcher.insert(Watcher::new(self.jobs.waker()))
        {
            self.notices
                .refusal(format!("Pictures are not being watched ({error}). Use Reload Pictures to take in changes."));
        }
        if let Some(Ok(watcher)) = watcher {
            watcher.watch(files);
        }
    }

    fn read_sources(&mut self) {
        let LiveArt { queued, is_reading, .. } = &mut self.live_art;
        queued.retain(|batch| !batch.items.is_empty());
        if *is_reading || queued.is_empty() {
            return;
        }
        *is_reading = true;
        let batch = queued.remove(0);
        let images = self.tab_with_id(batch.tab).map(|tab| tab.document().images.clone()).unwrap_or_default();
        self.jobs.spawn(
            "",
            move || batch.read(&images),
            |editor, (batch, errors)| {
                errors
                    .into_iter()
                    .for_each(|error| editor.notices.refusal(format!("{error}. The picture stays as it was.")));
                editor.live_art.is_reading = false;
                editor.live_art.read.push_back(batch);
                editor.follow_sources();
            },
        );
    }

    fn take_in(&mut self, batch: Batch<Arc<Image>>) {
        let (tab, cause) = (batch.tab, batch.cause);
        let Some(document) = self.tab_with_id(tab).map(|tab| tab.document().clone()) else { return };
        self.before_going_on("Reloading pictures", move || batch.put_in(document), move |editor, reloaded| {
            let Reloaded { document, names, refusals, lost } = reloaded;
            refusals.into_iter().for_each(|refusal| editor.notices.refusal(refusal));
            let what = match &names[..] {
                [] if cause == Cause::Asked => return editor.notices.inform("No picture has changed."),
                [] => return,
                [name] => name.clone(),
                names => format!("{} pictures", names.len()),
            };
            let Some(tab) = editor.tab_with_id(tab) else { return };
            tab.commit_edit(&format!("Reload {what}"), document);
            match lost {
                0 => editor.notices.inform(format!("Reloaded {what}")),
                _ => editor.notices.warnings(&[format!(
                    "Reloaded {what}, now without {lost} of the tiles in use. They keep their places and show as numbers."
                )]),
            }
        });
    }
}

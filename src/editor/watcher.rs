//! Learns from the system which files have changed. Its threads sleep while none does.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

/// A program saves a file in several steps. It is taken to have finished after this long without one.
const QUIET: Duration = Duration::from_millis(80);

#[derive(Default)]
struct Shared {
    /// For each path at which the system may report a change, the files that it would be a change of.
    files_at: BTreeMap<PathBuf, Vec<PathBuf>>,
    changed: BTreeSet<PathBuf>,
}

/// Watches folders and not the files in them, because many programs save by replacing the file.
pub struct Watcher {
    system: RecommendedWatcher,
    files: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
    shared: Arc<Mutex<Shared>>,
}

impl Watcher {
    /// `wake` is called, on another thread, whenever [`Self::take_changed`] has something new.
    pub fn new(wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let (shared, (sender, touched)) = (Arc::<Mutex<Shared>>::default(), channel());
        let (for_events, for_settling) = (shared.clone(), shared.clone());
        let on_event = move |event: notify::Result<Event>| {
            let files = event.map(|event| lock(&for_events).files_touched_by(&event)).unwrap_or_default();
            files.into_iter().for_each(|file| _ = sender.send(file));
        };
        // Reading a file is no change, least of all our own reading.
        let system = RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
        thread::spawn(move || report_when_quiet(&touched, &for_settling, wake));
        Ok(Self { system, files: BTreeSet::new(), folders: BTreeSet::new(), shared })
    }

    /// Watches these files and no others. They need not exist yet.
    pub fn watch(&mut self, files: BTreeSet<PathBuf>) {
        if files != self.files {
            self.files = files;
            self.arrange();
        }
    }

    /// The files that have been written, replaced or removed since the last call.
    pub fn take_changed(&mut self) -> BTreeSet<PathBuf> {
        let changed = std::mem::take(&mut lock(&self.shared).changed);
        // Folders may have come or gone, and links may lead elsewhere.
        if !changed.is_empty() {
            self.arrange();
        }
        changed
    }

    fn arrange(&mut self) {
        let mut files_at = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
        for file in &self.files {
            for place in BTreeSet::from_iter([in_real_folder(file), file.canonicalize().ok()].into_iter().flatten()) {
                files_at.entry(place).or_default().push(file.clone());
            }
        }
        let folders: BTreeSet<_> = files_at.keys().filter_map(|place| place.parent()).map(Path::to_owned).collect();
        lock(&self.shared).files_at = files_at;
        // A folder that has just gone, or that cannot be read, has no files to take in.
        self.folders.difference(&folders).for_each(|folder| _ = self.system.unwatch(folder));
        folders.iter().for_each(|folder| _ = self.system.watch(folder, RecursiveMode::NonRecursive));
        self.folders = folders;
    }
}

impl Shared {
    fn files_touched_by(&self, event: &Event) -> Vec<PathBuf> {
        let is_touched = |place: &Path| {
            let is_its_folder = |path: &Path| !event.kind.is_modify() && place.starts_with(path);
            event.need_rescan() || event.paths.iter().any(|path| path == place || is_its_folder(path))
        };
        self.files_at.iter().filter(|(place, _)| is_touched(place)).flat_map(|(_, files)| files.clone()).collect()
    }
}

/// The file, or the first missing folder on the way to it, within a folder whose path has no links.
fn in_real_folder(file: &Path) -> Option<PathBuf> {
    file.ancestors().find_map(|path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}

fn report_when_quiet(touched: &Receiver<PathBuf>, shared: &Mutex<Shared>, wake: impl Fn()) {
    while let Ok(first) = touched.recv() {
        let burst = BTreeSet::from_iter(std::iter::successors(Some(first), |_| touched.recv_timeout(QUIET).ok()));
        lock(shared).changed.extend(burst);
        wake();
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

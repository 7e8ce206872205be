use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Request, safe_name};
use crate::format::{FileError, Files, Receipt, absolute, write_atomically};
use crate::model::{Document, Id, Image, Level};

/// The files of an export, ready to be written.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// What a file refers to comes before it.
    outputs: Vec<(PathBuf, Bytes)>,
    /// How many pictures go beside the target, where engines look for them.
    pub pictures: usize,
    /// Files that would be replaced, and that the user has to agree to lose.
    pub clashes: Vec<Clash>,
    /// What comes out in a simpler form: a game sees it, but it can no longer be edited as it was.
    pub baked: IndexSet<String>,
    /// What the format cannot hold.
    pub lost: IndexSet<String>,
    /// Anything else that the user should know.
    pub remarks: IndexSet<String>,
}

#[derive(Clone, Debug)]
enum Bytes {
    Text(String),
    Shared(Arc<[u8]>),
}

impl Bytes {
    fn get(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Shared(bytes) => bytes,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Clash {
    #[error("{} has changed since it was opened or last exported", .0.display())]
    Changed(PathBuf),
    #[error("{} is there already, with other contents", .0.display())]
    InTheWay(PathBuf),
}

impl Plan {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.outputs.iter().map(|(path, _)| path.as_path())
    }

    /// Whether opening the exported files gives back all that the document holds.
    pub fn keeps_everything(&self) -> bool {
        self.baked.is_empty() && self.lost.is_empty()
    }

    /// Writes every file, those among [`Self::clashes`] too, and notes each in `receipt`.
    pub fn write(&self, receipt: &mut Receipt) -> Result<(), FileError> {
        self.outputs.iter().try_for_each(|(path, bytes)| {
            write_atomically(path, |out| out.write_all(bytes.get()))?;
            receipt.note(path, bytes.get());
            Ok(())
        })
    }
}

/// Gathers a [`Plan`], and names its files.
pub struct Planner<'a> {
    pub target: PathBuf,
    pub files: &'a dyn Files,
    /// Before any level was left out or any layer baked.
    pub whole: Document,
    receipt: &'a Receipt,
    plan: Plan,
    /// In lower case, because many file systems do not tell the cases apart.
    taken: FxHashSet<String>,
    images: FxHashMap<(Id, PathBuf), PathBuf>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(Request { target, files, receipt, .. }: Request<'a>, whole: &Document) -> Self {
        let (plan, taken, images) = Default::default();
        let mut planner = Self { target: absolute(target), files, whole: whole.clone(), receipt, plan, taken, images };
        planner.reserve(&absolute(target));
        planner
    }

    pub(super) fn finish(self) -> Plan {
        Plan { pictures: self.images.len(), ..self.plan }
    }

    pub fn baked(&mut self, what: impl Into<String>) {
        self.plan.baked.insert(what.into());
    }

    pub fn lost(&mut self, what: impl Into<String>) {
        self.plan.lost.insert(what.into());
    }

    pub fn remark(&mut self, what: impl Into<String>) {
        self.plan.remarks.insert(what.into());
    }

    /// False if the path has been given out already.
    pub fn reserve(&mut self, path: &Path) -> bool {
        self.taken.insert(path.to_string_lossy().to_lowercase())
    }

    /// A path beside the target that no other file of this export has.
    pub fn beside(&mut self, name: &str, extension: &str) -> PathBuf {
        let (target, stem) = (self.target.clone(), safe_name(name));
        let stems = std::iter::once(stem.clone()).chain((2u64..).map(|number| format!("{stem}-{number}")));
        let mut paths = stems.map(|stem| target.with_file_name(format!("{stem}.{extension}")));
        paths.find(|path| self.reserve(path)).unwrap_or_default()
    }

    /// A path for each level. The target is that of the level that came from it, or else of the first.
    pub fn level_paths(&mut self, document: &Document, extension: &str) -> Vec<PathBuf> {
        let is_from_target = |level: &Arc<Level>| level.source.as_ref() == Some(&self.target);
        let main = document.levels.iter().position(is_from_target).unwrap_or(0);
        let levels = document.levels.iter().enumerate();
        levels
            .map(|(index, level)| if index == main { self.target.clone() } else { self.beside(&level.name, extension) })
            .collect()
    }

    /// `is_of_target` says that the user meant this file too when they chose the target.
    pub fn add(&mut self, path: PathBuf, text: String, is_of_target: bool) {
        let is_chosen = is_of_target || path == self.target;
        if self.receipt.has(&path) || !is_chosen {
            match self.files.read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Ok(found) if found == text.as_bytes() || self.receipt.matches(&path, &found) => {}
                _ if self.receipt.has(&path) => self.plan.clashes.push(Clash::Changed(path.clone())),
                _ => self.plan.clashes.push(Clash::InTheWay(path.clone())),
            }
        }
        self.plan.outputs.push((path, Bytes::Text(text)));
    }

    /// Where an image came from, if it is still the same there, or is missing anyway.
    pub fn unchanged_source(&self, image: &Image) -> Option<PathBuf> {
        let is_same = |path: &PathBuf, bytes: &[u8]| self.files.read(path).is_ok_and(|found| found == bytes);
        image.source.clone().filter(|path| image.data.as_ref().is_none_or(|data| is_same(path, &data.0)))
    }

    /// Puts an image beside `map`, under another name if a different file has its own.
    pub fn image_beside(&mut self, map: &Path, image: &Image) -> PathBuf {
        let Some(bytes) = image.data.as_ref().map(|data| &data.0) else {
            self.remark(format!("the image {:?} is missing, so it is named but not written", image.name));
            return map.with_file_name(safe_name(&image.name));
        };
        let key = (image.id, map.with_file_name(""));
        if let Some(path) = self.images.get(&key) {
            return path.clone();
        }
        let (stem, extension) = file_name(&image.name, bytes);
        let others = (1u64..).map(|attempt| format!("-{:.8}", image.id.derive(attempt.to_le_bytes()).to_string()));
        for suffix in std::iter::once(String::new()).chain(others) {
            let path = map.with_file_name(format!("{stem}{suffix}.{extension}"));
            let needs_writing = match self.files.read(&path) {
                Ok(found) if found == **bytes => false,
                Ok(found) if self.receipt.matches(&path, &found) => true,
                // Where not even a fresh name can be looked at, writing will say why.
                Err(error) if error.kind() == ErrorKind::NotFound || !suffix.is_empty() => true,
                _ => {
                    self.remark(format!("another {stem}{suffix}.{extension} is there, so this one gets a longer name"));
                    continue;
                }
            };
            if self.reserve(&path) {
                self.plan.outputs.extend(needs_writing.then(|| (path.clone(), Bytes::Shared(bytes.clone()))));
                self.images.insert(key.clone(), path);
                break;
            }
        }
        self.images.get(&key).cloned().unwrap_or_default()
    }
}

/// The stem of an image's name, and an extension that is true to its bytes.
fn file_name(name: &str, bytes: &[u8]) -> (String, String) {
    let extensions = image::guess_format(bytes).map_or(&["png"][..], |format| format.extensions_str());
    match name.rsplit_once('.').filter(|(_, last)| extensions.contains(&last.to_lowercase().as_str())) {
        Some((stem, extension)) => (safe_name(stem), extension.to_owned()),
        None => (safe_name(name), extensions.first().map_or("png", |first| first).to_owned()),
    }
}

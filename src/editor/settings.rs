use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use super::session::OpenFile;
use super::{Editor, ExportTarget};
use crate::format::native::Form;
use crate::format::{Disk, FileError, Files, decode_text, json, write_atomically};

const MOST_RECENT_FILES: usize = 10;
const MOST_REMEMBERED: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThemeChoice {
    #[default]
    Dark,
    Light,
}

/// The user's preferences, which no document holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Where they are kept. With none, they last until the program ends.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    pub theme: ThemeChoice,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    pub(super) exports: ByFile<ExportTarget>,
    /// What each was last saved as, which a file with few images does not show.
    pub(super) forms: ByFile<Form>,
    /// In points, by the panel's name.
    pub panel_sizes: BTreeMap<String, f32>,
    /// The chords that the user has given to actions, by the action's id.
    pub keys: BTreeMap<String, Vec<String>>,
    pub(super) open_files: Vec<OpenFile>,
    /// The view's switches that are not in their usual position, by the id of the action that flips them.
    flipped: BTreeSet<String>,
}

/// Something of each of the latest documents, by its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ByFile<T>(Vec<(PathBuf, T)>);

impl<T> Default for ByFile<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone + Serialize> ByFile<T> {
    pub(super) fn get(&self, file: &Path) -> Option<T> {
        self.0.iter().find(|(known, _)| known == file).map(|(_, value)| value.clone())
    }

    pub(super) fn put(&mut self, file: &Path, value: T) {
        let entry = (file.to_owned(), value);
        // JSON holds only paths that are text.
        if serde_json::to_value(&entry).is_ok() {
            self.0.retain(|(known, _)| known != file);
            self.0.insert(0, entry);
            self.0.truncate(MOST_REMEMBERED);
        }
    }
}

/// Where this user's settings are.
pub fn settings_file() -> Option<PathBuf> {
    ProjectDirs::from("", "", "Tilewright").map(|folders| folders.config_dir().join("settings.json"))
}

impl Settings {
    /// The usual ones where the file does not exist yet.
    fn read(file: PathBuf) -> Result<Self, FileError> {
        let stored = match Disk.read(&file) {
            Ok(bytes) => json::parse(&file, &decode_text(&bytes))?,
            Err(error) if error.kind() == ErrorKind::NotFound => Self::default(),
            Err(error) => return Err(FileError::io(&file, &error)),
        };
        Ok(Self { file: Some(file), ..stored })
    }

    pub fn is_flipped(&self, switch: &str) -> bool {
        self.flipped.contains(switch)
    }

    pub fn flip(&mut self, switch: &str) {
        if !self.flipped.remove(switch) {
            self.flipped.insert(switch.to_owned());
        }
    }

    pub(super) fn note_recent(&mut self, path: &Path) {
        self.recent_files.retain(|recent| recent != path);
        // JSON holds only text.
        if path.to_str().is_some() {
            self.recent_files.insert(0, path.to_owned());
        }
        self.recent_files.truncate(MOST_RECENT_FILES);
    }

    fn store(&self) -> Result<(), FileError> {
        let Some(file) = &self.file else { return Ok(()) };
        file.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| FileError::io(file, &error))?;
        write_atomically(file, |out| Ok(serde_json::to_writer_pretty(out, self)?))
    }
}

impl Editor {
    /// Takes the settings from `file`, and keeps them there. One that cannot be read is left as it is.
    pub fn load_settings(&mut self, file: PathBuf) {
        match Settings::read(file) {
            Ok(settings) => self.settings = settings,
            Err(error) => self.notices.error(format!(
                "{error}\nUntil this file is corrected or deleted, the usual settings apply and changes are not kept."
            )),
        }
    }

    pub fn store_settings(&mut self) {
        let settings = self.settings.clone();
        self.jobs.spawn_write(
            "",
            move || settings.store(),
            |editor, stored| {
                stored.unwrap_or_else(|error| editor.notices.refusal(error));
            },
        );
    }
}

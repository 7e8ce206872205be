//! What is where in a hub's data folder. Only the user that runs the hub can read what it makes there.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use super::fault::Result;
use crate::format::FileError;

#[derive(Clone)]
pub struct Folder(pub PathBuf);

/// A lock on the file store, among all processes, until it is dropped.
pub struct Hold {
    _lock: File,
}

impl Folder {
    pub fn database(&self) -> PathBuf {
        self.0.join("hub.sqlite")
    }

    pub fn files(&self) -> PathBuf {
        self.0.join("files")
    }

    /// Makes whatever is missing. SQLite gives its other files the permissions of the first.
    pub fn create(&self) -> Result<()> {
        let mut folders = DirBuilder::new();
        #[cfg(unix)]
        folders.mode(0o700);
        folders.recursive(true).create(self.files()).map_err(|error| FileError::io(&self.0, &error))?;
        // Closing a database's file would drop the locks that SQLite holds on it in this process.
        if !self.database().exists() {
            open_private(&self.database())?;
        }
        Ok(())
    }

    /// It is gone once it is closed, even by a kill. The system's folder for such files may be in memory.
    pub fn nameless_file(&self) -> Result<File> {
        Ok(tempfile::tempfile_in(&self.0).map_err(|error| FileError::io(&self.0, &error))?)
    }

    fn lock_file(&self) -> Result<File> {
        open_private(&self.0.join("files.lock"))
    }

    /// Waits until no file is being deleted, and lets none be. Uploads and backups hold this.
    pub fn hold_files(&self) -> Result<Hold> {
        let file = self.lock_file()?;
        file.lock_shared()?;
        Ok(Hold { _lock: file })
    }

    /// The right to delete files. `None` while anyone holds them.
    pub fn hold_files_alone(&self) -> Result<Option<Hold>> {
        let file = self.lock_file()?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Hold { _lock: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Deletes what a kill left half written. The store writes a file as `HASH#1` and then renames it, and has no way
    /// to list or delete such names. False while anyone holds the files.
    pub fn remove_unfinished_files(&self) -> Result<bool> {
        let Some(_hold) = self.hold_files_alone()? else { return Ok(false) };
        let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
        let files = entries(self.files()).flat_map(|folder| entries(folder.path()));
        for file in files.filter(|file| file.file_name().as_encoded_bytes().contains(&b'#')) {
            fs::remove_file(file.path()).map_err(|error| FileError::io(&file.path(), &error))?;
        }
        Ok(true)
    }
}

fn open_private(path: &Path) -> Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.mode(0o600);
    Ok(options.write(true).create(true).truncate(false).open(path).map_err(|error| FileError::io(path, &error))?)
}

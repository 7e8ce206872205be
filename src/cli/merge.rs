use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::Outcome;
use crate::edit::merge;
use crate::format::{Disk, FileError, Files, native, write_atomically};
use crate::model::Document;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The version that both started from. It is empty where both added the file
    base: PathBuf,
    /// Our version, which the result replaces
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
}

pub fn run(Arguments { base, ours, theirs }: &Arguments) -> Outcome {
    let base =
        if base.metadata().is_ok_and(|it| it.is_file() && it.len() == 0) { Document::default() } else { stored(base)? };
    let merged = merge::merge(&base, &stored(ours)?, &stored(theirs)?)
        .map_err(|error| FileError::new(ours, format!("not merged: {error}")))?;
    write_atomically(ours, |out| native::write_stored(&merged, out))?;
    if merged.conflicts.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    // Git must hear of the conflicts even if nobody reads the list.
    let _ = merged.conflicts.iter().try_for_each(|conflict| writeln!(io::stdout(), "conflict: {}", conflict.name));
    let _ = writeln!(io::stderr(), "Our side was kept. Open the map in Tilewright to choose a side of each conflict.");
    Ok(ExitCode::FAILURE)
}

/// Git's temporary files are not where the map is, so the paths in them are neither followed nor rewritten.
fn stored(path: &Path) -> Result<Document, FileError> {
    native::read_exactly(path, Disk.read(path).map_err(|error| FileError::io(path, &error))?)
}

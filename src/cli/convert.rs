use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, Outcome, open};
use crate::format::native;
use crate::model::Document;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    input: PathBuf,
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Outcome {
    write(&open(&arguments.input)?, &arguments.output)?;
    Ok(ExitCode::SUCCESS)
}

/// Writes a document in the format that the path's extension names.
pub fn write(document: &Document, path: &Path) -> Result<(), Failure> {
    if !native::has_extension(path) {
        return Err(format!("{}: the name must end in {}", path.display(), native::EXTENSION).into());
    }
    Ok(native::save(document, path)?)
}

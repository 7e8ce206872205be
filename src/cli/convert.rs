use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, Outcome, open};
use crate::format::{FileError, combine, native};
use crate::model::Document;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Several become the levels of one document
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut document = open(&arguments.inputs[0])?;
    for input in &arguments.inputs[1..] {
        combine::append(&mut document, &open(input)?).map_err(|problem| FileError::new(input, problem))?;
    }
    write(&document, &arguments.output)?;
    Ok(ExitCode::SUCCESS)
}

/// Writes a document in the format that the path's extension names.
pub fn write(document: &Document, path: &Path) -> Result<(), Failure> {
    if !native::has_extension(path) {
        return Err(format!("{}: the name must end in {}", path.display(), native::EXTENSION).into());
    }
    Ok(native::save(document, path)?)
}

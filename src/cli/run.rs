use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Outcome, convert, open, warn};
use crate::edit::script;
use crate::format::{Disk, FileError, Files, decode_text};
use crate::model::limits::FILE_BYTES;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The map. It is not changed
    input: PathBuf,
    /// One JSON object a line; - reads standard input
    script: PathBuf,
    /// Where to write the edited map
    #[arg(short, long)]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let document = open(&arguments.input)?;
    let (path, bytes) = if arguments.script == Path::new("-") {
        let mut bytes = Vec::new();
        (Path::new("<stdin>"), io::stdin().take(FILE_BYTES).read_to_end(&mut bytes).map(|_| bytes))
    } else {
        (arguments.script.as_path(), Disk.read(&arguments.script))
    };
    let bytes = bytes.map_err(|error| FileError::io(path, &error))?;
    let outcome = script::run(document, path, &decode_text(&bytes), &Disk)?;
    warn(&outcome.warnings);
    if let Some(output) = &arguments.output {
        convert::write(&outcome.document, output)?;
    }
    let mut out = io::BufWriter::new(io::stdout());
    outcome.answers.iter().try_for_each(|answer| writeln!(out, "{answer}"))?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Outcome, convert, open_whole, warn};
use crate::edit::script;
use crate::format::{Disk, FileError, Files, Opened, decode_text, lost_letters};

use crate::model::limits::FILE_BYTES;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The map. It is not changed
    input: PathBuf,
    /// One JSON object a line; - reads standard input
    script: PathBuf,
    /// Where to write the edited map. A linked or lightweight one stays so
    #[arg(short, long)]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let Opened { document, form, .. } = open_whole(&arguments.input)?;
    let (path, bytes) = if arguments.script == Path::new("-") {
        (Path::new("<stdin>"), standard_input())
    } else {
        (arguments.script.as_path(), Disk.read(&arguments.script))
    };
    let bytes = bytes.map_err(|error| FileError::io(path, &error))?;
    warn(lost_letters(path, &bytes).as_slice());
    let outcome = script::run(document, path, &decode_text(&bytes), &Disk)?;
    warn(&outcome.warnings);
    if let Some(output) = &arguments.output {
        convert::write(outcome.document, output, convert::Options { form, ..Default::default() })?;
    }
    let mut out = io::BufWriter::new(io::stdout());
    outcome.answers.iter().try_for_each(|answer| writeln!(out, "{answer}"))?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn standard_input() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if io::stdin().take(FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > FILE_BYTES {
        return Err(io::Error::other(format!("the script is larger than {} GiB, the limit", FILE_BYTES >> 30)));
    }
    Ok(bytes)
}

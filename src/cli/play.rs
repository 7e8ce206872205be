use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::{Outcome, chosen_level, open};
use crate::model::Profile;
use crate::play::{Report, Start, State, World, parse_inputs, step};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    input: PathBuf,
    /// Held keys and tick counts, such as "wait*10 right*30 right+jump*20". Keys: left, right, up, down, jump, use
    #[arg(long)]
    inputs: String,
    /// classic, momentum or top-down; otherwise the document's, or a guess
    #[arg(long)]
    profile: Option<Profile>,
    /// The level to start in; otherwise the first
    #[arg(long)]
    level: Option<String>,
    /// Print every tick, not only the last
    #[arg(long)]
    trace: bool,
    /// Print each tick as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let inputs = parse_inputs(&arguments.inputs).map_err(|error| format!("--inputs: {error}"))?;
    let document = open(&arguments.input)?;
    let level = chosen_level(&document, &arguments.input, arguments.level.as_deref())?;
    let world = World::new(&document, arguments.profile);
    let started = world.start(level.id, Start::Level { fallback: None });
    let mut state = started.map_err(|error| format!("{}: {error}", arguments.input.display()))?;

    let mut out = BufWriter::new(io::stdout().lock());
    let mut print = |state: &State| {
        let report = Report::new(&world, state);
        if arguments.json { writeln!(out, "{}", serde_json::to_string(&report)?) } else { writeln!(out, "{report}") }
    };
    for input in inputs.ticks() {
        step(&world, &mut state, input);
        if arguments.trace {
            print(&state)?;
        }
    }
    if !arguments.trace || state.tick == 0 {
        print(&state)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use serde_json::json;

use super::{Outcome, open};
use crate::check::{Budget, Kind, LevelReport, Options, Problem, Severity, check};
use crate::geom::PixelPos;
use crate::model::{Level, Profile};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    input: PathBuf,
    /// classic, momentum or top-down; otherwise the document's, or a guess
    #[arg(long)]
    profile: Option<Profile>,
    /// How much play the search of each level may try, in millions of ticks
    #[arg(long, default_value_t = Budget::default().ticks / MILLION, value_parser = clap::value_parser!(u64).range(1..=1000))]
    budget: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

const MILLION: u64 = 1_000_000;

#[derive(Serialize)]
struct LevelJson<'a> {
    name: &'a str,
    route: Option<String>,
    problems: Vec<ProblemJson<'a>>,
    profile: Option<Profile>,
    verdict: Option<String>,
    complete: Option<bool>,
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    kind: Kind,
    message: &'a str,
    x: i64,
    y: i64,
    severity: Severity,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let document = open(&arguments.input)?;
    let budget = Budget { ticks: arguments.budget * MILLION, ..Budget::default() };
    let reports = check(&document, &Options { profile: arguments.profile, only: None, budget });
    let (mut levels, mut out) = (document.levels.iter().zip(&reports), BufWriter::new(io::stdout().lock()));
    let printed = if arguments.json {
        let levels: Vec<_> = levels.map(|(level, report)| level_json(level, report)).collect();
        writeln!(out, "{}", json!({ "levels": levels }))
    } else {
        levels.try_for_each(|(level, report)| print_level(&mut out, level, report))
    };
    // A reader that has seen enough must not turn a failed check into a pass.
    match printed.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if reports.iter().all(LevelReport::passes) => Ok(ExitCode::SUCCESS),
        _ => Ok(ExitCode::FAILURE),
    }
}

/// The top left of a problem's place, in whole pixels from the level's origin.
fn position(level: &Level, problem: &Problem) -> Option<[i64; 2]> {
    let PixelPos { x, y } = (problem.place.area?.min - level.origin()).round();
    Some([x as i64, y as i64])
}

fn level_json<'a>(level: &'a Level, report: &'a LevelReport) -> LevelJson<'a> {
    let problem_json = |problem: &'a Problem| {
        let [x, y] = position(level, problem).unwrap_or_default();
        ProblemJson { kind: problem.kind, message: &problem.message, x, y, severity: problem.severity }
    };
    let verdict = report.verdict.as_ref();
    LevelJson {
        name: &level.name,
        route: verdict.and_then(|verdict| verdict.route()).map(ToString::to_string),
        problems: report.problems.iter().map(problem_json).collect(),
        profile: verdict.map(|verdict| verdict.profile),
        verdict: verdict.map(ToString::to_string),
        complete: verdict.map(|verdict| verdict.is_complete),
    }
}

fn print_level(out: &mut impl Write, level: &Level, report: &LevelReport) -> io::Result<()> {
    let missed = report.verdict.as_ref().and_then(|verdict| Some((verdict, &verdict.miss()?.cause)));
    match &report.verdict {
        Some(verdict) if missed.is_some() => {
            writeln!(out, "{}: no route found with {}", level.name, verdict.profile_in_words())?
        }
        Some(verdict) => writeln!(out, "{}: {verdict}", level.name)?,
        None => writeln!(out, "{}: not searched", level.name)?,
    }
    for problem in &report.problems {
        let severity = match problem.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        let place = position(level, problem).map(|[x, y]| format!(" at {x}, {y}")).unwrap_or_default();
        let message = match missed.filter(|_| problem.kind == Kind::NoRoute) {
            Some((verdict, cause)) => [cause.reason(), cause.advice(), verdict.caveat()].join("\n    "),
            None => problem.message.clone(),
        };
        writeln!(out, "  {severity} {}{place}: {message}", problem.kind.name())?;
    }
    Ok(())
}

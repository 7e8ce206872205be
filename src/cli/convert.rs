use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, Outcome, chosen_level, picture, warn};
use crate::format::export::{self, Request};
use crate::format::native::Form;
use crate::format::{Disk, FileError, Receipt, combine, native};
use crate::hub::Cache;
use crate::model::{Document, Id};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Several become the levels of one document
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// Ends in .tw.json, .tmx, .tmj, .json, .world, .gmt, .csv or .walk.csv
    output: PathBuf,
    /// Convert only this level
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Replace other files that are in the way of the export's
    #[arg(long)]
    force: bool,
    /// Keep the images of a .tw.json file in a folder beside it
    #[arg(long)]
    linked: bool,
    /// Like --linked, but name the pictures that came from a hub by their addresses there
    #[arg(long, conflicts_with = "linked")]
    lightweight: bool,
    #[command(flatten)]
    picture: picture::Arguments,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let first = &arguments.inputs[0];
    let mut document = arguments.picture.open(first, None)?;
    for input in &arguments.inputs[1..] {
        let other = arguments.picture.open(input, Some(&document))?;
        combine::append(&mut document, &other).map_err(|problem| FileError::new(input, problem))?;
    }
    let level = arguments.level.as_deref().map(|name| chosen_level(&document, first, Some(name))).transpose()?;
    let level = level.map(|level| level.id);
    let chosen =
        [(arguments.linked, "--linked", Form::Linked), (arguments.lightweight, "--lightweight", Form::Lightweight)];
    let form = match chosen.into_iter().find(|&(is_given, ..)| is_given) {
        Some((_, option, _)) if !native::has_extension(&arguments.output) => {
            return Err(FileError::new(&arguments.output, format!("{option} is for files that end in .tw.json")).into());
        }
        chosen => chosen.map_or(Form::SelfContained, |(.., form)| form),
    };
    write(document, &arguments.output, Options { form, level, force: arguments.force })?;
    Ok(ExitCode::SUCCESS)
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Of a file in our own format.
    pub form: Form,
    /// The only one to write.
    pub level: Option<Id>,
    /// Replaces other files that are in the way of an export's.
    pub force: bool,
}

/// Writes a document in the format that the path's extension names.
pub fn write(mut document: Document, path: &Path, Options { form, level, force }: Options) -> Result<(), Failure> {
    if native::has_extension(path) {
        document.levels.retain(|other| level.is_none_or(|level| level == other.id));
        return Ok(Cache::of_user().save(form, &document, path).map(drop)?);
    }
    let mut receipt = Receipt::default();
    let plan = export::plan(&document, Request { target: path, level, files: &Disk, receipt: &receipt })?;
    if let Some(clash) = plan.clashes.first().filter(|_| !force) {
        return Err(
            format!("nothing was written: {clash}; use another folder, or `convert --force` to replace it").into()
        );
    }
    plan.write(&mut receipt)?;
    for (heading, notes) in [("not kept: ", &plan.lost), ("baked: ", &plan.baked), ("", &plan.remarks)] {
        warn(&notes.iter().map(|note| format!("{}: {heading}{note}", path.display())).collect::<Vec<_>>());
    }
    Ok(())
}

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;

use super::{Failure, Outcome, convert};
use crate::edit::templates::{self, GridKind, SAMPLES, TEMPLATES};
use crate::edit::{Edit, LevelEdit, Margins};
use crate::format;
use crate::geom::CellRect;
use crate::model::{Document, Id};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The file to make
    output: PathBuf,
    /// Width and height in cells [default: 40x24, or the template's]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<CellRect>,
    /// A cell's width in pixels. An isometric cell is half as high
    #[arg(long, value_name = "N", default_value_t = 16, conflicts_with = "template")]
    tile: u32,
    #[arg(long, value_enum, default_value_t, conflicts_with = "template")]
    grid: GridKind,
    /// Start from a small playable map
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(TEMPLATES.iter().map(|it| it.name)))]
    template: Option<String>,
    /// Write out one of the finished little games that are built in
    #[arg(long, value_name = "NAME", conflicts_with_all = ["size", "tile", "grid", "template"])]
    #[arg(value_parser = PossibleValuesParser::new(SAMPLES.iter().map(|it| it.name)))]
    sample: Option<String>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

fn parse_size(text: &str) -> Result<CellRect, String> {
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
    sides.map(|(width, height)| CellRect::from_size(width, height)).ok_or_else(|| "write it like 40x24".into())
}

pub fn run(arguments: &Arguments) -> Outcome {
    let (document, output) = (document(arguments)?, &arguments.output);
    let holds_work = output.metadata().is_ok_and(|file| file.len() > 0)
        && !format::open(output).is_ok_and(|old| old.document == document);
    if holds_work && !arguments.force {
        return Err(format!("{}: it exists; choose another name, or replace it with --force", output.display()).into());
    }
    convert::write(document, output, convert::Options::default()).map(|()| ExitCode::SUCCESS)
}

fn document(arguments: &Arguments) -> Result<Document, Failure> {
    if let Some(sample) = SAMPLES.iter().find(|sample| Some(sample.name) == arguments.sample.as_deref()) {
        return Ok(sample.document()?);
    }
    let Some(template) = TEMPLATES.iter().find(|template| Some(template.name) == arguments.template.as_deref()) else {
        let bounds = arguments.size.unwrap_or_else(templates::default_bounds);
        return Ok(templates::blank(Id::hashed("level"), arguments.grid.grid(arguments.tile), Some(bounds))?);
    };
    let mut document = template.document()?;
    let resizes = document.levels.iter().filter_map(|level| {
        let (old, new) = (level.bounds?, arguments.size?);
        let by =
            Margins { right: new.width() - old.width(), bottom: new.height() - old.height(), ..Margins::default() };
        Some(LevelEdit::Resize { level: level.id, by })
    });
    resizes.collect::<Edit>().apply(&mut document)?;
    Ok(document)
}

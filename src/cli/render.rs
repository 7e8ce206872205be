use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use super::{Outcome, chosen_level, open};
use crate::format::write_atomically;
use crate::geom::PixelRect;
use crate::render::{Options, Renderer, picture_bounds};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The map
    input: PathBuf,
    /// The picture to write, ending in .png
    output: PathBuf,
    /// The level to draw [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The part to draw, in the level's own pixels [default: all of it]
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    region: Option<PixelRect>,
    /// Pixels of the picture to one of the level's
    #[arg(long, value_name = "S", default_value = "1", value_parser = scale, allow_negative_numbers = true)]
    scale: f64,
    /// The moment at which to show animations
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = number)]
    time: f64,
    /// Leave out object layers
    #[arg(long)]
    no_objects: bool,
    /// Also draw shapes, text and layers without art
    #[arg(long)]
    markers: bool,
    /// Draw on the level's background colour instead of on transparency
    #[arg(long)]
    background: bool,
}

fn number(text: &str) -> Result<f64, String> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or(format!("{text:?} is not a number"))
}

fn scale(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|scale| (1e-6..=1e3).contains(scale)).ok_or("it must be from 0.000001 to 1000".into())
}

fn region(text: &str) -> Result<PixelRect, String> {
    match text.split(',').map(number).collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, width, height] if width > 0.0 && height > 0.0 => Ok(PixelRect::new(x, y, width, height)),
        _ => Err("give the left, the top, and a width and height above 0, such as 0,0,640,480".into()),
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let &Arguments { ref input, ref output, scale, time, markers, background, .. } = arguments;
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(format!("{}: the name must end in .png", output.display()).into());
    }
    let document = open(input)?;
    let level = chosen_level(&document, input, arguments.level.as_deref())?;
    let area = arguments.region.map_or_else(|| picture_bounds(&document, level), |area| area.moved(level.origin()));
    let options = Options { time, objects: !arguments.no_objects, markers, background, ..Options::default() };
    write_atomically(output, |out| {
        Renderer::default().write_png(&document, level, area, scale, &options, out).map_err(io::Error::other)
    })?;
    Ok(ExitCode::SUCCESS)
}

//! Writing other programs' formats. An export is planned whole, in memory, before any file is touched.

mod flatten;
mod loose_tiles;
mod names;
mod number_rows;
mod paint;
mod palette_swaps;
mod plan;
mod triggers;

use std::path::Path;

pub(super) use flatten::flatten;
pub use names::safe_name;
pub(super) use number_rows::{NO_TILE, number_rows, written_cells};
pub(super) use plan::Planner;
pub use plan::{Clash, Plan};

use super::{FileError, Files, Receipt, csv, gmt, tiled};
use crate::model::{Document, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Tmx,
    TiledJson,
    TiledWorld,
    Gmt,
    WalkingGrid,
    Csv,
}

impl Format {
    pub const ALL: [Self; 6] = [Self::Tmx, Self::TiledJson, Self::TiledWorld, Self::Gmt, Self::WalkingGrid, Self::Csv];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Tmx => "Tiled map (XML)",
            Self::TiledJson => "Tiled map (JSON)",
            Self::TiledWorld => "Tiled world",
            Self::Gmt => "GMT text map",
            Self::WalkingGrid => "Walking grid (CSV)",
            Self::Csv => "CSV for each layer",
        }
    }

    /// The first is the usual one.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Tmx => &["tmx", "xml"],
            Self::TiledJson => &["tmj", "json"],
            Self::TiledWorld => &["world"],
            Self::Gmt => &["gmt"],
            Self::WalkingGrid => &["walk.csv"],
            Self::Csv => &["csv"],
        }
    }

    /// By the end of the file's name.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.to_string_lossy().to_lowercase();
        let ends_so = |extension: &&str| name.strip_suffix(extension).is_some_and(|stem| stem.ends_with('.'));
        let found = Self::ALL.into_iter().find(|format| format.extensions().iter().any(ends_so));
        found.filter(|_| !super::native::has_extension(path))
    }
}

/// What to export, and where to.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Its extension chooses the format.
    pub target: &'a Path,
    /// `None` for every level.
    pub level: Option<Id>,
    /// What is at the target and around it now.
    pub files: &'a dyn Files,
    /// Files that this document was read from or exported to, which may be replaced while they are as they were.
    pub receipt: &'a Receipt,
}

pub fn plan(document: &Document, request: Request) -> Result<Plan, FileError> {
    let Some(format) = Format::of(request.target) else {
        let known = Format::ALL.map(|format| format.extensions()[0]).join(", .");
        return Err(FileError::new(request.target, format!("the name must end in .tw.json, .{known}")));
    };
    let mut document = document.clone();
    let mut planner = Planner::new(request, &document);
    document.levels.retain(|level| request.level.is_none_or(|chosen| chosen == level.id));
    match format {
        Format::Tmx | Format::TiledJson | Format::TiledWorld => tiled::export(&document, format, &mut planner),
        Format::Gmt => gmt::export(&document, &mut planner),
        Format::WalkingGrid => csv::export_walking_grids(&document, &mut planner),
        Format::Csv => csv::export_layers(&document, &mut planner),
    }
    .map_err(|problem| FileError::new(request.target, format!("not exported: {problem}")))?;
    Ok(planner.finish())
}

//! Dividing a level into screens, and rearranging them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::level_mut;
use super::region::move_together;
use super::{EditError, Region, RegionEdit, Skipped};
use crate::geom::CellRect;
use crate::model::{Document, Id, Level, ScreenPos};

/// Screens are rearranged on every layer that is not locked, hidden ones too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScreenEdit {
    /// Into screens of `size` cells from the level's origin or, with none, no longer.
    Divide { level: Id, size: Option<[i32; 2]> },
    /// Objects keep their identities.
    Swap { level: Id, screens: [ScreenPos; 2] },
    /// Replaces all that `to` holds. The copy of each identity is `seed.copy_of(identity)`.
    Copy { level: Id, from: ScreenPos, to: ScreenPos, seed: Id },
}

impl ScreenEdit {
    pub(super) fn apply(self, document: &mut Document, skipped: &mut Skipped) -> Result<(), EditError> {
        match self {
            Self::Divide { level, size } => {
                let level = level_mut(document, level)?;
                level.screen = size.map(|[columns, rows]| CellRect::new(level.origin_cell(), columns, rows));
                Ok(level.validate()?)
            }
            Self::Swap { level, screens } => {
                let Some([one, other]) = regions(document, level, screens)? else { return Ok(()) };
                let shift =
                    |from: &Region, to: &Region| from.grid.shift(from.cells.bounds().min, to.cells.bounds().min);
                move_together(document, &[(&one, shift(&one, &other)), (&other, shift(&other, &one))], skipped)
            }
            Self::Copy { level, from, to, seed } => {
                let Some([from, to]) = regions(document, level, [from, to])? else { return Ok(()) };
                let (clip, at) = (Arc::new(from.clip(document)), to.grid.cell_centre(to.cells.bounds().min));
                RegionEdit::Clear { region: to }.apply(document, skipped)?;
                RegionEdit::Paste { level, chosen: None, clip, at, seed }.apply(document, skipped)
            }
        }
    }
}

/// Two screens of which each fits the other's place, so that nothing is lost between them. `None` where they are one.
fn regions(document: &Document, level: Id, pair: [ScreenPos; 2]) -> Result<Option<[Region; 2]>, EditError> {
    let level = document.levels.get(level).ok_or(EditError::missing("level", level))?;
    let screens = level.screens().ok_or_else(|| EditError::refused("the level is not divided into screens"))?;
    if let Some(absent) = pair.iter().find(|&&screen| screens.cells(screen).is_empty()) {
        return Err(EditError::refused(format!("the level has no screen {absent}")));
    }
    let ([one, other], [first, second]) = (pair.map(|screen| screens.cells(screen)), pair);
    if (one.width(), one.height()) != (other.width(), other.height()) {
        return Err(EditError::refused(format!(
            "screens {first} and {second} differ in size, since the level's edge cuts one short; resize the level"
        )));
    }
    if level.grid.carrier(level.grid.shift(one.min, other.min)).cells(&one.into()).bounds() != other {
        return Err(EditError::refused(format!(
            "screens {first} and {second} are staggered in opposite ways; give screens an even number of cells"
        )));
    }
    Ok((first != second).then(|| [one, other].map(|cells| region(level, cells))))
}

fn region(level: &Level, cells: CellRect) -> Region {
    let layers = level.all_layers().into_iter().filter(|placed| !placed.locked).map(|placed| placed.layer.id);
    Region { layers: layers.collect(), grid: level.grid, offset: Default::default(), cells: Arc::new(cells.into()) }
}

//! Recoloured variants of tilesets.

use serde::{Deserialize, Serialize};

use super::{EditError, Skipped};
use crate::model::{Document, Id, PaletteSwap, Tileset};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SwapEdit {
    /// Adds a palette swap, or gives the one with that identity another name and colours.
    Put { tileset: Id, name: String, swap: PaletteSwap },
}

impl SwapEdit {
    pub(super) fn apply(self, document: &mut Document, _: &mut Skipped) -> Result<(), EditError> {
        let Self::Put { tileset, name, swap } = self;
        let original = document.tilesets.get(swap.original).ok_or(EditError::missing("tileset", swap.original))?;
        if original.swap.is_some() {
            return Err(EditError::refused(format!("{:?} is a palette swap; recolour its original", original.name)));
        }
        if let Some(plain) = document.tilesets.get(tileset).filter(|known| known.swap.is_none()) {
            return Err(EditError::refused(format!("{:?} is not a palette swap", plain.name)));
        }
        document.tilesets.put(Tileset { swap: Some(swap), ..Tileset::new(tileset, name, original.tile_size, None) });
        document.follow_originals();
        Ok(document.validate()?)
    }
}

/// Brings palette swaps up to date after any edit. Refuses an edit that this would undo, or that takes an original away.
pub(super) fn keep_in_step(before: &Document, after: &mut Document) -> Result<(), EditError> {
    if after.tilesets.is_same(&before.tilesets) {
        return Ok(());
    }
    let edited = after.tilesets.clone();
    after.follow_originals();
    for variant in &edited {
        let Some((old, swap)) = before.tilesets.get(variant.id).zip(variant.swap.as_ref()) else { continue };
        let Some(original) = before.tilesets.get(swap.original) else { continue };
        let remedy = match edited.get(swap.original) {
            None => "remove it first",
            Some(new) if new == original && old != variant && after.tilesets.get(variant.id) != Some(variant) => {
                "make the change there, and it will follow"
            }
            Some(_) => continue,
        };
        return Err(EditError::refused(format!(
            "{:?} is a palette swap of {:?}; {remedy}",
            variant.name, original.name
        )));
    }
    Ok(())
}

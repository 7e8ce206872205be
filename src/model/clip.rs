use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::id::identified;
use super::{Id, Layer, Object, Shelf};
use crate::geom::{CellRect, Grid};

/// A piece cut from one or more layers of a level. What it holds keeps the coordinates that it had there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Clip {
    pub grid: Grid,
    /// The box around the piece, in cells of `grid`.
    pub area: CellRect,
    /// From the bottom up, with no groups.
    pub layers: Shelf<Layer>,
}

/// A clip that is kept with the document, to paint with again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct SavedStamp {
    pub id: Id,
    pub name: String,
    /// The digit that takes it up.
    pub key: u8,
    pub clip: Clip,
}

identified!(SavedStamp);

impl Clip {
    pub fn grid_of(&self, layer: &Layer) -> Grid {
        Grid { cell: layer.cell_size.unwrap_or(self.grid.cell), ..self.grid }
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.layers.iter().filter_map(|layer| layer.objects()).flat_map(|content| content.objects.iter())
    }
}

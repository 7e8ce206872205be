//! What a merge could not decide. The document holds our side, and a conflict holds theirs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::id::identified;
use super::{CellMap, Document, Id, Layer, Level, Object, PaintLayer, TileCells, is_default, terrain_rows};
use crate::geom::{CellSet, PixelPos, PixelRect};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Conflict {
    pub id: Id,
    /// Says where it is and what each side did.
    pub name: String,
    /// The level, layer or object that it is about. `None` for the document's own fields and its assets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Id>,
    /// Where it was at the time of the merge, if it has a place in a level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spot: Option<Spot>,
    pub theirs: Theirs,
}

identified!(Conflict);

/// A box in a level, in stored pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Spot {
    pub level: Id,
    pub min: PixelPos,
    pub max: PixelPos,
}

/// The other side's version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Theirs {
    /// One value of the owner, as the file would hold it.
    Field {
        /// The keys that lead to it. An item of a list goes by its id, or else its name.
        route: Vec<String>,
        /// Empty where they removed it or set it to its default. Otherwise the one value, which may be `null`.
        value: Vec<Json>,
    },
    /// They removed the owner.
    Removed,
    /// They put the owner elsewhere.
    Moved(Position),
    /// Their whole version of an owner that we removed, or made into another kind of thing.
    Whole {
        position: Position,
        piece: Piece,
    },
    Tiles {
        cells: Marks,
        rows: TileCells,
    },
    Terrain {
        cells: Marks,
        #[serde(with = "terrain_rows")]
        #[cfg_attr(feature = "app", schemars(with = "terrain_rows::Rows"))]
        rows: CellMap<u8>,
    },
    /// `samples` has one mask, which is not zero where the conflict is.
    Paint {
        samples: PaintLayer,
        paint: PaintLayer,
    },
}

/// The cells that a conflict is about hold 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Marks {
    #[serde(with = "terrain_rows")]
    #[cfg_attr(feature = "app", schemars(with = "terrain_rows::Rows"))]
    pub rows: CellMap<u8>,
}

impl Marks {
    pub fn of(cells: &CellSet) -> Self {
        let mut marks = Self::default();
        marks.rows.update(cells, |_, _| 1);
        marks
    }

    pub fn cells(&self) -> CellSet {
        self.rows.cells_where(|_| true)
    }
}

/// A place in the tree of levels, layers and objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Position {
    /// `None` among the levels.
    pub parent: Option<Id>,
    /// `None` at the start of the list.
    pub after: Option<Id>,
}

/// Anything in that tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    Level(Arc<Level>),
    Layer(Arc<Layer>),
    Object(Arc<Object>),
}

impl Piece {
    pub fn id(&self) -> Id {
        match self {
            Self::Level(level) => level.id,
            Self::Layer(layer) => layer.id,
            Self::Object(object) => object.id,
        }
    }
}

impl Conflict {
    /// Its level and its box there. One about an object follows the object.
    pub fn place(&self, document: &Document) -> Option<(Id, PixelRect)> {
        let spot = self.spot?;
        let level = document.levels.get(spot.level)?;
        let object = self.owner.and_then(|owner| level.object(owner));
        let area = object.map(|(placed, object)| object.bounds().moved(placed.offset));
        Some((level.id, area.unwrap_or(PixelRect { min: spot.min, max: spot.max })))
    }
}

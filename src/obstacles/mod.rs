//! What blocks in a level: solid shapes, occupied cells, the walking grid and paths across it.

mod bridges;
mod gather;
mod names;
mod occupied;
mod parts;
mod roles;
mod shapes;
mod walking;

use std::sync::Arc;

pub use names::{has_word, number_in, start_rank, switch_in, value_named};
pub use occupied::{cells_blocked_by, occupied_cells};
pub use roles::{RoleEntry, Roles};
pub use walking::{NoPath, Path, WalkingGrid};

use crate::geom::CellPos;
use crate::model::{Document, Id, Level, Object, Role};
use crate::physics::{Bounds, Slab, Solids};

/// Where a level is seen from, which decides whether water and trees are in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewpoint {
    Side,
    Above,
}

/// What a shape belongs to. A layer's plain cells belong to the layer itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    pub thing: Id,
    pub layer: Id,
}

/// One of something that has a role or a trigger: an object, or what a placed tile carries.
#[derive(Clone, Debug)]
pub struct Thing {
    pub owner: Owner,
    pub role: Role,
    /// Has its type and its values. The copies of a tile share one.
    pub object: Arc<Object>,
    pub origin: Origin,
    pub bounds: Bounds,
    pub slabs: Box<[Slab]>,
}

/// What in its layer shows a [`Thing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Object(Id),
    Cell(CellPos),
    /// An index into the layer's loose tiles.
    Loose(usize),
}

/// A level as shapes. Seen from above, its water is only that which cannot be crossed.
#[derive(Clone, Debug)]
pub struct Obstacles {
    pub solids: Solids<Owner>,
    pub things: Vec<Thing>,
}

impl Obstacles {
    pub fn new(document: &Document, level: &Level, viewpoint: Viewpoint) -> Self {
        gather::obstacles(document, level, viewpoint)
    }
}

impl Thing {
    pub fn overlaps(&self, body: Bounds) -> bool {
        self.slabs.iter().any(|slab| slab.overlaps(body))
    }
}

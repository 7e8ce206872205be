//! Textures blended with no grid.

use serde::{Deserialize, Serialize};

use super::id::identified;
use super::{Id, Shared};

/// A picture that repeats over the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    pub id: Id,
    pub name: String,
    pub image: Id,
}

identified!(Texture);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PaintLayer {
    /// The texture under all paint.
    pub base: Option<Id>,
}

impl Shared for PaintLayer {
    fn bytes_apart_from(&self, _: &Self) -> usize {
        0
    }
}

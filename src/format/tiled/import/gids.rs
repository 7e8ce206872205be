use std::sync::Arc;

use crate::format::tiled::conventions::{TILE_BITS, flip_of};
use crate::model::{Tile, Tileset};

/// Which tileset each of a file's tile numbers belongs to.
#[derive(Default)]
pub struct Gids {
    /// Sorted by first gid.
    ranges: Vec<(u32, Arc<Tileset>)>,
}

impl Gids {
    pub fn add(&mut self, first: u32, tileset: Arc<Tileset>) {
        self.ranges.insert(self.ranges.partition_point(|range| range.0 <= first), (first, tileset));
    }

    /// A number past its tileset's end is kept as a tile with no art, as Tiled keeps it.
    pub fn tile(&self, gid: u32) -> Result<Tile, String> {
        let number = gid & TILE_BITS;
        let range = self.ranges[..self.ranges.partition_point(|range| range.0 <= number)].last();
        let tile =
            range.and_then(|(first, tileset)| Some(Tile::new(tileset.id, tileset.tile_numbered(number - first)?)));
        tile.map(|tile| Tile { flip: flip_of(gid), ..tile }).ok_or_else(|| format!("tile {number} is in no tileset"))
    }
}

use crate::geom::CellPos;
use crate::model::{TileId, Tileset, cell_hash};

/// Tiles that can stand for one another, chosen by their probabilities.
#[derive(Clone, Debug, Default)]
pub struct Variants {
    /// Each with the sum of the weights up to and including its own.
    tiles: Vec<(TileId, f64)>,
}

impl Variants {
    pub fn push(&mut self, tileset: &Tileset, tile: TileId) {
        let weight = tileset.tiles.get(&tile).map_or(1.0, |data| data.probability.max(0.0));
        self.tiles.push((tile, self.total() + weight));
    }

    fn total(&self) -> f64 {
        self.tiles.last().map_or(0.0, |&(_, sum)| sum)
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// Always the same for one cell. A tile of no weight is used only where there is no other.
    pub fn choose(&self, cell: CellPos) -> Option<TileId> {
        if let [(only, _)] = self.tiles[..] {
            return Some(only);
        }
        let drawn = f64::from(cell_hash(0, cell) as u32) / (f64::from(u32::MAX) + 1.0) * self.total();
        self.tiles.iter().find(|&&(_, sum)| drawn < sum).or(self.tiles.first()).map(|&(tile, _)| tile)
    }
}

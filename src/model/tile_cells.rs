use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::limits::TILESETS_PER_LAYER;
use super::{CellMap, Flip, Id, Tile, TileId};
use crate::geom::CellPos;

/// A [`Tile`] in four bytes, or nothing. It names its tileset by a slot of its own layer, so it means nothing in another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(u32);

impl Cell {
    pub const EMPTY: Self = Self(0);
    const FLIP_SHIFT: u32 = 20;
    const SLOT_SHIFT: u32 = 24;

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// An index into [`TileCells::tilesets`].
    pub const fn slot(self) -> Option<usize> {
        ((self.0 >> Self::SLOT_SHIFT) as usize).checked_sub(1)
    }

    pub const fn id(self) -> TileId {
        TileId(self.0 % TileId::COUNT)
    }

    pub fn flip(self) -> Flip {
        Flip::from((self.0 >> Self::FLIP_SHIFT) as u8)
    }

    /// Another tile of the same tileset.
    #[must_use]
    pub fn with(self, id: TileId, flip: Flip) -> Self {
        Self(self.0 >> Self::SLOT_SHIFT << Self::SLOT_SHIFT | u32::from(u8::from(flip)) << Self::FLIP_SHIFT | id.0)
    }
}

/// A cell has one byte in which to say which tileset it is from.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a layer can use at most {TILESETS_PER_LAYER} tilesets; put the others on another layer")]
pub struct TooManyTilesets;

/// The cells of a tile layer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileCells {
    /// A tileset keeps its slot while any cell is from it, so a chunk means the same in every version that shares it.
    tilesets: Vec<Id>,
    #[doc(hidden)]
    pub map: CellMap<Cell>,
}

impl TileCells {
    /// The tileset of each slot. Some may no longer be in use.
    pub(crate) fn tilesets(&self) -> &[Id] {
        &self.tilesets
    }

    /// For each slot, whether any cell is in it.
    fn used_slots(&self) -> Vec<bool> {
        let mut used = [false; 256];
        for (_, chunk) in self.map.chunks().iter() {
            chunk.as_flattened().iter().for_each(|cell| used[(cell.0 >> Cell::SLOT_SHIFT) as usize] = true);
        }
        used[1..=self.tilesets.len()].into()
    }

    /// The tilesets that any cell is from. It reads every cell.
    pub(crate) fn used_tilesets(&self) -> impl Iterator<Item = Id> {
        self.tilesets.iter().zip(self.used_slots()).filter_map(|(&tileset, is_used)| is_used.then_some(tileset))
    }

    /// Gives each of `wanted` a slot, and when there are no more, one that no cell is in. So a cell that was packed
    /// before must have been written by now.
    pub(crate) fn make_room(&mut self, wanted: impl IntoIterator<Item = Id>) -> Result<(), TooManyTilesets> {
        let wanted = IndexSet::<Id, FxBuildHasher>::from_iter(wanted);
        let mut used = None;
        for &tileset in &wanted {
            if self.pack(Tile::new(tileset, TileId::default())).is_err() {
                let used = used.get_or_insert_with(|| self.used_slots());
                let free =
                    self.tilesets.iter_mut().zip(used).find(|(held, is_used)| !**is_used && !wanted.contains(*held));
                *free.ok_or(TooManyTilesets)?.0 = tileset;
            }
        }
        Ok(())
    }

    /// For each slot of `other`, a cell of this layer from the same tileset. One that no cell is in may get none.
    pub(crate) fn make_room_for(&mut self, other: &Self) -> Result<Vec<Cell>, TooManyTilesets> {
        if self.tilesets.len() + other.tilesets.len() > TILESETS_PER_LAYER {
            self.make_room(other.used_tilesets())?;
        }
        let pack = |&tileset| self.pack(Tile::new(tileset, TileId::default())).unwrap_or_default();
        Ok(other.tilesets.iter().map(pack).collect())
    }

    pub(crate) fn pack_making_room(&mut self, tile: Tile) -> Result<Cell, TooManyTilesets> {
        self.pack(tile).or_else(|_| self.make_room([tile.tileset]).and_then(|()| self.pack(tile)))
    }

    #[doc(hidden)]
    pub fn pack(&mut self, tile: Tile) -> Result<Cell, TooManyTilesets> {
        let slot = match self.tilesets.iter().position(|&tileset| tileset == tile.tileset) {
            Some(slot) => slot,
            None if self.tilesets.len() == TILESETS_PER_LAYER => return Err(TooManyTilesets),
            None => {
                self.tilesets.push(tile.tileset);
                self.tilesets.len() - 1
            }
        };
        Ok(Cell((slot as u32 + 1) << Cell::SLOT_SHIFT).with(tile.id, tile.flip))
    }

    pub(crate) fn unpack(&self, cell: Cell) -> Option<Tile> {
        Some(Tile { tileset: *self.tilesets.get(cell.slot()?)?, id: cell.id(), flip: cell.flip() })
    }

    /// `None` where the cell is empty.
    pub fn get(&self, cell: CellPos) -> Option<Tile> {
        self.unpack(self.map.get(cell))
    }

    /// `None` empties the cell.
    pub fn set(&mut self, cell: CellPos, tile: Option<Tile>) -> Result<(), TooManyTilesets> {
        let packed = tile.map_or(Ok(Cell::EMPTY), |tile| self.pack_making_room(tile))?;
        self.map.set(cell, packed);
        Ok(())
    }

    /// Every tile, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (CellPos, Tile)> {
        self.map.iter().filter_map(|(at, cell)| Some((at, self.unpack(cell)?)))
    }
}

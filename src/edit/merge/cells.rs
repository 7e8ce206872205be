//! Three-way merging of tiles and terrain, cell by cell.

use super::settled;
use crate::geom::{CellPos, CellRect, CellSet};
use crate::model::{Cell, CellMap, Marks, Tile, TileCells, TileId, TooManyTilesets};

/// Puts their changes into `ours`. Returns the cells that both changed differently, which stay ours.
pub fn merge<T: Copy + Default + PartialEq>(base: &CellMap<T>, ours: &mut CellMap<T>, theirs: &CellMap<T>) -> CellSet {
    let mut contested = CellSet::default();
    for at in base.chunks().differences(theirs.chunks()) {
        let [base, mut merged, theirs] =
            [base, ours, theirs].map(|side| side.chunks().get(at).map(|it| **it).unwrap_or_default());
        let others = base.as_flattened().iter().zip(theirs.as_flattened());
        for ((cell, ours), (&base, &theirs)) in at.cells().cells().zip(merged.as_flattened_mut()).zip(others) {
            match settled([base, *ours, theirs]) {
                Some(value) => *ours = value,
                None => contested.insert(cell),
            }
        }
        ours.set_block(at.cells(), merged.as_flattened());
    }
    contested
}

/// The cells of `other` as `ours` would hold them: two versions of a layer may give a tileset different slots.
pub fn in_slots_of(ours: &mut TileCells, other: &TileCells) -> Result<CellMap<Cell>, TooManyTilesets> {
    let slots = other.tilesets().iter().map(|&tileset| ours.pack(Tile::new(tileset, TileId::default())));
    let (slots, mut map) = (slots.collect::<Result<Vec<_>, _>>()?, other.map.clone());
    if !ours.tilesets().starts_with(other.tilesets()) {
        let moved = |cell: Cell| Some(slots.get(cell.slot()?)?.with(cell.id(), cell.flip()));
        map.update(&other.map.cells_where(|_| true), |_, cell| moved(cell).unwrap_or_default());
    }
    Ok(map)
}

/// Cuts a set into its patches of cells that touch at a side or a corner.
pub fn patches(cells: &CellSet) -> Vec<CellSet> {
    let (mut patches, mut seen) = (Vec::new(), CellSet::default());
    for first in cells.iter() {
        let (mut patch, mut waiting) = (CellSet::default(), vec![first]);
        while let Some(cell) = waiting.pop() {
            if !seen.contains(cell) {
                seen.insert(cell);
                patch.insert(cell);
                let around = CellRect::new(cell, 1, 1).grown(1).cells();
                waiting.extend(around.filter(|&near: &CellPos| cells.contains(near) && !seen.contains(near)));
            }
        }
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    patches
}

pub fn take<T: Copy + Default + PartialEq>(ours: &mut CellMap<T>, marks: &Marks, theirs: &CellMap<T>) {
    ours.update(&marks.cells(), |cell, _| theirs.get(cell));
}

//! The usual ways of arranging a terrain's tiles on a sheet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Case, Pattern, TerrainArt, TileId, Tileset};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// A column, a 3×3 island, and beneath them a lone tile and a row.
    Edges,
    /// The 16 codes counted in binary, from `0-0-0-0` to `1-1-1-1`.
    Codes,
    /// The dual grid's usual 4×4, with the full tile third in the second row.
    Corners,
    /// The 47 tiles in the 12×4 of Godot's templates.
    Blob,
    /// RPG Maker's A2 block.
    Quarters,
}

/// Each character is a third of a tile each way, `#` where the terrain reaches that side or corner.
const EDGES: &str = "
    ... ... ... ...
    .#. .## ### ##.
    .#. .#. .#. .#.
    .#. .#. .#. .#.
    .#. .## ### ##.
    .#. .#. .#. .#.
    .#. .#. .#. .#.
    .#. .## ### ##.
    ... ... ... ...
    ... ... ... ...
    .#. .## ### ##.
    ... ... ... ...";

const CORNERS: &str = "
    ... ..# #.. ...
    .#. .#. .#. .#.
    #.. ..# #.# #.#
    #.. ..# #.# #.#
    .#. .#. .#. .#.
    ..# #.# #.# #..
    ..# #.# #.# #..
    .#. .#. .#. .#.
    ... ... ..# #..
    ... ... ..# #..
    ... .#. .#. .#.
    ... ..# #.. ...";

const BLOB: &str = "
    ... ... ... ... ##. ... ... .## ... .#. ... ...
    .#. .## ### ##. ### ### ### ### .## ### ### ##.
    .#. .#. .#. .#. .#. .## ##. .#. .## ### ### ##.
    .#. .#. .#. .#. .#. .## ##. .#. .## .## ... ##.
    .#. .## ### ##. .## ### ### ##. .## ### ... ###
    .#. .#. .#. .#. .## ### ### ##. .## ##. ... ##.
    .#. .#. .#. .#. .## ### ### ##. .## ### ##. ##.
    .#. .## ### ##. .## ### ### ##. ### ### ### ##.
    ... ... ... ... .#. .## ##. .#. .## ### .## ##.
    ... ... ... ... .#. .## ##. .#. .## ### ### ##.
    .#. .## ### ##. ### ### ### ### .## ### ### ##.
    ... ... ... ... ##. ... ... .## ... ... .#. ...";

impl Layout {
    pub const ALL: [Self; 5] = [Self::Edges, Self::Codes, Self::Corners, Self::Blob, Self::Quarters];

    pub const fn label(self) -> &'static str {
        match self {
            Self::Edges => "16 edge tiles",
            Self::Codes => "16 edge tiles, by code",
            Self::Corners => "16 corner tiles (dual grid)",
            Self::Blob => "47-tile blob",
            Self::Quarters => "RPG Maker A2 quarters",
        }
    }

    pub const fn pattern(self) -> Pattern {
        match self {
            Self::Edges | Self::Codes => Pattern::Edges,
            Self::Corners => Pattern::Corners,
            Self::Blob => Pattern::Blob,
            Self::Quarters => Pattern::Quarters,
        }
    }

    /// Columns and rows.
    pub const fn size(self) -> [u32; 2] {
        match self {
            Self::Edges | Self::Codes | Self::Corners => [4, 4],
            Self::Blob => [12, 4],
            Self::Quarters => [2, 3],
        }
    }

    /// The art with the layout's top left on `corner`. `None` where it would run off the sheet.
    pub fn art(self, tileset: &Tileset, corner: TileId) -> Option<TerrainArt> {
        let [columns, rows] = self.size();
        tileset.art(TileId::at(corner.column() + columns - 1, corner.row() + rows - 1)?)?;
        Some(TerrainArt { tileset: tileset.id, pattern: self.pattern(), tiles: self.tiles(corner) })
    }

    /// What each tile draws, when the layout's top left lies on `corner`.
    pub fn tiles(self, corner: TileId) -> BTreeMap<TileId, Case> {
        let [columns, rows] = self.size();
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let tile =
            |(column, row)| Some((TileId::at(corner.column() + column, corner.row() + row)?, self.case(column, row)?));
        places.filter_map(tile).collect()
    }

    fn case(self, column: u32, row: u32) -> Option<Case> {
        let picture = match self {
            Self::Edges => EDGES,
            Self::Corners => CORNERS,
            Self::Blob => BLOB,
            Self::Quarters => return (column == 0 && row == 0).then_some(Case::ALL),
            Self::Codes => {
                let number = (row * 4 + column) as u8;
                return Some(Case((0..4).fold(0, |bits, side| bits | (number >> (3 - side) & 1) << (2 * side))));
            }
        };
        let marked = |[across, down]: [i32; 2]| {
            let line = picture.lines().nth((row as i32 * 3 + 2 + down) as usize).unwrap_or_default();
            line.trim_start().as_bytes().get((column as i32 * 4 + 1 + across) as usize) == Some(&b'#')
        };
        marked([0, 0]).then(|| Case::from_steps(marked))
    }
}

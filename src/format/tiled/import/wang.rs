//! Terrain sets: as they are since Tiled 1.5, and the terrain types and Wang sets of before.

use std::collections::BTreeMap;

use super::{Reader, Source, take_color, tilesets::tile_id};
use crate::format::tiled::conventions::TERRAIN_CORNERS;
use crate::format::tiled::kept::{self, Owner};
use crate::format::tiled::syntax::{Fault, Node};
use crate::model::{Color, Foreign, Properties, TileId, Tileset, WangColor, WangKind, WangSet};

/// Terrain types had no colours.
const MARKERS: [u32; 8] = [0xe5484d, 0x46a758, 0x3e63dd, 0xf76b15, 0x00a2c7, 0xd6409f, 0xffc53d, 0x8e4ec6];

impl Reader<'_> {
    pub(super) fn wang_sets(
        &mut self,
        source: Source,
        tileset: &Tileset,
        node: &mut Node,
        tiles: &mut BTreeMap<u32, Node>,
    ) -> Result<Vec<WangSet>, Fault> {
        let mut sets = Vec::new();
        let mut old = WangSet {
            name: "Terrains".into(),
            kind: WangKind::Corner,
            colors: self.wang_colors(source, tileset, node.nodes("terrains")?)?,
            tiles: BTreeMap::new(),
            icon: None,
            properties: Properties::new(),
            foreign: Foreign::from([(kept::TERRAIN_TYPES.into(), true.into())]),
        };
        for (&number, tile) in tiles {
            let Some(corners) = tile.take::<[i32; 4]>("terrain")? else { continue };
            let mut marks = [0; 8];
            TERRAIN_CORNERS.into_iter().zip(corners).for_each(|(at, terrain)| marks[at] = terrain.saturating_add(1));
            mark(&mut old, tile_id(tileset, number, tile)?, marks);
        }
        sets.extend((!old.colors.is_empty()).then_some(old));
        for set in node.nodes("wangsets")? {
            sets.push(self.wang_set(source, tileset, set)?);
        }
        Ok(sets)
    }

    fn wang_set(&mut self, source: Source, tileset: &Tileset, mut node: Node) -> Result<WangSet, Fault> {
        // Edges and corners once had a list of colours each. They become one list, the edges' first.
        let (edges, corners) = (node.nodes("edgecolors")?, node.nodes("cornercolors")?);
        let corner_shift = edges.len().min(u8::MAX.into()) as i32;
        let implied = match (edges.is_empty(), corners.is_empty()) {
            (true, false) => WangKind::Corner,
            (false, true) => WangKind::Edge,
            _ => WangKind::Mixed,
        };
        let mut set = WangSet {
            name: node.take_or_default("name")?,
            kind: node.take_word("type")?.unwrap_or(implied),
            colors: self.wang_colors(source, tileset, [edges, corners, node.nodes("colors")?].concat())?,
            tiles: BTreeMap::new(),
            icon: icon(tileset, &mut node)?,
            properties: self.properties(source, Owner::Other, &mut node)?,
            foreign: Foreign::new(),
        };
        for mut tile in node.nodes("wangtiles")? {
            let packed = tile.text("wangid").and_then(|text| u32::from_str_radix(text.strip_prefix("0x")?, 16).ok());
            let mut marks = match packed {
                Some(packed) => std::array::from_fn(|at| (packed >> (4 * at) & 0xf) as i32),
                None => tile.require::<[i32; 8]>("wangid")?,
            };
            for corner in marks.iter_mut().skip(1).step_by(2).filter(|corner| **corner > 0) {
                *corner = corner.saturating_add(corner_shift);
            }
            // Old sets also listed flipped copies of a tile, which say nothing of the tile itself.
            if !["hflip", "vflip", "dflip"].iter().any(|key| matches!(tile.read(key), Ok(Some(true)))) {
                mark(&mut set, tile_id(tileset, tile.require("tileid")?, &tile)?, marks);
            }
        }
        Ok(WangSet { foreign: kept::rest_of(node), ..set })
    }

    fn wang_colors(&mut self, source: Source, tileset: &Tileset, nodes: Vec<Node>) -> Result<Vec<WangColor>, Fault> {
        let color = |(mut node, &marker): (Node, &u32)| {
            Ok(WangColor {
                name: node.take_or_default("name")?,
                color: take_color(&mut node, "color")?.unwrap_or(Color::rgb(marker)),
                probability: node.take_or("probability", 1.0)?,
                icon: icon(tileset, &mut node)?,
                properties: self.properties(source, Owner::Other, &mut node)?,
                foreign: kept::rest_of(node),
            })
        };
        nodes.into_iter().zip(MARKERS.iter().cycle()).map(color).collect()
    }
}

/// A mark that names no colour of the set counts as none.
fn mark(set: &mut WangSet, tile: TileId, marks: [i32; 8]) {
    let marks =
        marks.map(|mark| u8::try_from(mark).ok().filter(|&it| usize::from(it) <= set.colors.len()).unwrap_or(0));
    set.tiles.extend((marks != [0; 8]).then_some((tile, marks)));
}

fn icon(tileset: &Tileset, node: &mut Node) -> Result<Option<TileId>, Fault> {
    Ok(u32::try_from(node.take_or("tile", -1i64)?).ok().and_then(|number| tileset.tile_numbered(number)))
}

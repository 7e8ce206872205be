use std::collections::BTreeSet;

use rayon::prelude::*;

use super::gids::Gids;
use super::{Writer, point};
use crate::format::tiled::conventions::flip_bits;
use crate::format::tiled::syntax::{Item, Node};
use crate::geom::{CellPos, CellRect};
use crate::model::limits::FILE_BYTES;
use crate::model::{Cell, Level, TileCells};

/// Of an infinite map's chunks, as Tiled cuts them.
const CHUNK: i32 = 16;
/// Cells that are written as one job.
const BATCH: i32 = 1 << 16;

/// Every cell of a finite map is written, the empty ones too.
pub fn check_size(level: &Level) -> Result<(), String> {
    let layers = level.all_layers().iter().filter(|placed| placed.layer.tiles().is_some()).count() as u64;
    if level.bounds.is_some_and(|bounds| bounds.area() * layers * "0,".len() as u64 > FILE_BYTES) {
        return Err(format!(
            "level {:?} would be over {} GiB, the limit; make it smaller",
            level.name,
            FILE_BYTES >> 30
        ));
    }
    Ok(())
}

impl<'d> Writer<'d, '_, '_> {
    pub(super) fn cells(&self, node: &mut Node<'d>, cells: &TileCells) {
        let gids = &self.gids;
        if let Some(bounds) = self.level.bounds {
            node.set("width", bounds.width()).set("height", bounds.height()).set("data", csv(gids, cells, bounds));
            return;
        }
        let corners = cells.map.iter().map(|(cell, _)| [cell.y, cell.x].map(|at| at.div_euclid(CHUNK) * CHUNK));
        let corners: BTreeSet<[i32; 2]> = corners.collect();
        let areas = corners.into_iter().map(|[y, x]| CellRect::new(CellPos::new(x, y), CHUNK, CHUNK));
        let mut whole = CellRect::default();
        let chunks = areas.map(|area| {
            whole = whole.union(area);
            point(area.min.x, area.min.y)
                .with("width", CHUNK)
                .with("height", CHUNK)
                .with("data", csv(gids, cells, area))
        });
        let chunks: Vec<Node> = chunks.collect();
        node.set("startx", whole.min.x).set("starty", whole.min.y);
        node.set("width", whole.width()).set("height", whole.height()).set("chunks", chunks);
    }
}

/// A row to a line.
fn csv(gids: &Gids, cells: &TileCells, area: CellRect) -> Item<'static> {
    let ranges: Vec<_> = cells.tilesets().iter().map(|&tileset| gids.range(tileset)).collect();
    let rows: Vec<i32> = (area.min.y..area.end.y).collect();
    let batches = rows.par_chunks((BATCH / area.width().max(1)).max(1) as usize).map(|rows| {
        let (mut text, mut row) = (String::new(), vec![Cell::EMPTY; area.width() as usize]);
        for &y in rows {
            cells.map.read_row(CellPos::new(area.min.x, y), &mut row);
            text.push('\n');
            for cell in &row {
                match cell.slot().and_then(|slot| *ranges.get(slot)?).map_or(0, |range| range.gid(cell.id())) {
                    0 => text.push('0'),
                    gid => text.push_str(itoa::Buffer::new().format(gid | flip_bits(cell.flip()))),
                }
                text.push(',');
            }
        }
        text
    });
    let mut pieces: Vec<String> = batches.collect();
    if let Some(last) = pieces.last_mut() {
        last.pop();
        last.push('\n');
    }
    Item::Written(pieces)
}

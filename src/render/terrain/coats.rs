//! Where the pieces of a coat go, and their pixels.

use std::sync::Arc;

use super::{cell_box, filling};
use crate::art::Pixmap;
use crate::autotile::{Coat, Piece, Values};
use crate::geom::{CellPos, CellRect, Grid, PixelPos, PixelRect};
use crate::model::{CellMap, Pattern, Tile, Tileset};
use crate::render::canvas::Canvas;
use crate::render::cells::CellLayout;
use crate::render::pass::Pass;
use crate::render::sprites::Sprite;
use crate::render::tile_art::PlacedArt;

/// Art may reach this many cells from its own, which bounds how many are read for a part of the picture.
const LONGEST_REACH: f64 = 16.0;

/// Where a tile goes, from its cell's anchor. Art of any size is scaled to the cell's width.
pub(super) fn art_box(tileset: &Tileset, grid: &Grid) -> PixelRect {
    let cell = cell_box(grid);
    let scale = cell.width() / f64::from(tileset.tile_size.width.max(1));
    let height = f64::from(tileset.tile_size.height) * scale;
    // Rounding the size of the art must not open gaps between rows.
    let height = if (height - cell.height()).abs() < scale { cell.height() } else { height.round() };
    let room = cell.size() * LONGEST_REACH;
    let offset = tileset.offset * scale;
    let offset = PixelPos::new(offset.x.clamp(-room.x, room.x), offset.y.clamp(-room.y, room.y));
    PixelRect { min: PixelPos::new(cell.min.x, cell.max.y - height.min(room.y)), max: cell.max }.moved(offset)
}

/// How far a coat's tiles lie from their cells.
fn shift(coat: &Coat, grid: &Grid) -> PixelPos {
    let centre = grid.cell_centre(CellPos::default());
    let corner = grid.cell_outline(CellPos::default()).first().copied().filter(|_| coat.pattern == Pattern::Corners);
    corner.map_or(PixelPos::ZERO, |corner| (corner - centre).round())
}

/// A block that holds every cell whose art shows in `area`.
pub(super) fn cells_showing_in(area: PixelRect, coat: &Coat, grid: &Grid) -> CellRect {
    let reach = art_box(coat.tileset, grid).moved(shift(coat, grid));
    grid.cells_anchored_in(PixelRect { min: area.min - reach.max, max: area.max - reach.min })
}

pub(super) fn pieces(coat: &Coat, values: &Values, block: CellRect) -> CellMap<Option<Piece>> {
    let (mut pieces, mut row) = (CellMap::default(), Vec::new());
    for y in block.min.y..block.end.y {
        row.clear();
        row.extend((block.min.x..block.end.x).map(|x| coat.piece(values, CellPos::new(x, y))));
        pieces.set_row(CellPos::new(block.min.x, y), &row);
    }
    pieces
}

pub(super) fn draw(
    pass: &Pass,
    canvas: &mut Canvas,
    coat: &Coat,
    pieces: &CellMap<Option<Piece>>,
    grid: &Grid,
    offset: PixelPos,
) {
    let layout = CellLayout { grid: *grid, offset: offset + shift(coat, grid), reach: art_box(coat.tileset, grid) };
    layout.draw(pass, canvas, pieces, |piece| Some(art(pass, coat, piece?, grid)));
}

pub(super) fn art(pass: &Pass, coat: &Coat, piece: Piece, grid: &Grid) -> PlacedArt {
    let whole = pass.tile_art(Tile::new(coat.tileset.id, piece.tile), grid.cell, |shape| shape.loose());
    let area = art_box(coat.tileset, grid);
    match (coat.pattern == Pattern::Quarters).then(|| quartered(pass, coat.tileset, piece)).flatten() {
        Some(sprite) => filling(area, sprite),
        None => PlacedArt { shown: whole.shown, ..filling(area, whole.sprite) },
    }
}

/// `None` where the block runs off its sheet, or the picture is missing.
fn quartered(pass: &Pass, tileset: &Tileset, piece: Piece) -> Option<Arc<Sprite>> {
    let arts: Vec<_> = piece.quarters().into_iter().map(|tile| tileset.art(tile?)).collect::<Option<_>>()?;
    let size = tileset.tile_size;
    let fitting = |&art| pass.art(art).filter(|sprite| sprite.size == size);
    let lenders: Vec<_> = arts.iter().map(fitting).collect::<Option<_>>()?;
    let pixel = |x: u32, y: u32| {
        let quarter = usize::from(x >= size.width / 2) + 2 * usize::from(y >= size.height / 2);
        lenders[quarter].row(y as usize)[x as usize]
    };
    Some(pass.sprites().made(arts, || Pixmap::from_fn(size, pixel)))
}

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::art::{Pixel, Pixmap};
use crate::geom::{PixelPos, Size};
use crate::model::limits::SHEET_SIDE;
use crate::model::{Id, Image, Sheet, TileData, TileId, Tileset};

/// The most pixels along a side of a sheet that baking makes.
pub(super) const LARGEST_SHEET: u32 = 8192;

/// Tiles of one size, each kept once.
#[derive(Default)]
pub(super) struct GrowingSheet {
    tile_size: Size,
    tiles: FxHashMap<(Vec<Pixel>, String), TileId>,
}

impl GrowingSheet {
    /// Fills ever larger squares, so that a tile has its place before the size of the sheet is known.
    pub fn add(&mut self, pixmap: Pixmap, class: String) -> Option<TileId> {
        self.tile_size = pixmap.size;
        let count = self.tiles.len() as u32;
        let (side, along) = (count.isqrt(), count - count.isqrt().pow(2));
        let fits = side < SHEET_SIDE && (side + 1) * pixmap.size.width.max(pixmap.size.height) <= LARGEST_SHEET;
        let place = if along < side { TileId::at(side, along) } else { TileId::at(along - side, side) };
        Some(*self.tiles.entry((pixmap.pixels, class)).or_insert(place.filter(|_| fits)?))
    }

    pub fn finish(self, id: Id, name: &str, offset: PixelPos) -> Option<(Image, Tileset)> {
        let Size { width, height } = self.tile_size;
        let columns = self.tiles.values().map(|tile| tile.column()).max()? + 1;
        let rows = self.tiles.values().map(|tile| tile.row()).max()? + 1;
        let mut sheet = Pixmap::new(Size::new(columns * width, rows * height));
        let mut tileset = Tileset { offset, ..Tileset::new(id, name, self.tile_size, None) };
        for ((pixels, class), tile) in self.tiles {
            for (y, row) in (tile.row() * height..).zip(pixels.chunks(width as usize)) {
                sheet.row_mut(y as usize)[(tile.column() * width) as usize..][..row.len()].copy_from_slice(row);
            }
            if !class.is_empty() {
                tileset.tiles.insert(tile, Arc::new(TileData { class, ..TileData::default() }));
            }
        }
        let image = Image::new(format!("{name}.png"), sheet.size, sheet.to_png());
        tileset.sheet = Some(Sheet::cut(image.id, image.size, self.tile_size, 0, 0));
        Some((image, tileset))
    }
}

use std::fmt;

use crate::art::{Pixel, Pixmap};
use crate::geom::Size;

/// Where the tiles lie along one side of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Axis {
    /// A tile's length in pixels.
    pub tile: u32,
    /// A pixel at which a tile starts; where there are screens, the first tile of one.
    pub offset: u32,
    /// Tiles to a screen, or zero for no screens.
    pub screen: u32,
    /// Pixels between two screens, which are no part of the map.
    pub separator: u32,
}

/// How a picture is cut into tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cut {
    /// Across, then down.
    pub axes: [Axis; 2],
    /// A tile that is another one flipped or turned is stored once.
    pub merge_flips: bool,
}

/// The tiles that an axis cuts from a side.
pub(super) struct Strip {
    /// Empty cells before the first tile, which fill up a screen that the picture shows only the end of.
    pub lead: i32,
    /// The first pixel of each. The first tile may start before the picture does.
    pub starts: Vec<i64>,
}

impl Axis {
    pub const fn plain(tile: u32) -> Self {
        Self { tile, offset: 0, screen: 0, separator: 0 }
    }

    /// The first pixel of each tile that shows any of a side of `length` pixels.
    pub fn starts(&self, length: u32) -> Vec<i64> {
        self.strip(length).starts
    }

    pub(super) fn strip(&self, length: u32) -> Strip {
        let (tile, screen) = (i64::from(self.tile.max(1)), i64::from(self.screen.max(1)));
        let period = (screen * tile).saturating_add(if self.screen == 0 { 0 } else { self.separator.into() });
        let first_screen = -(-i64::from(self.offset)).rem_euclid(period);
        let start =
            |index: i64| (first_screen + index % screen * tile).saturating_add(period.saturating_mul(index / screen));
        let first = (-first_screen / tile).min(screen);
        Strip {
            lead: (first % screen) as i32,
            starts: (first..).map(start).take_while(|&at| at < length.into()).collect(),
        }
    }
}

impl Cut {
    /// The longest side of a tile, in pixels.
    pub const LARGEST_TILE: u32 = 1024;

    /// From the top left corner, with no screens.
    pub const fn plain(tile: Size) -> Self {
        Self { axes: [Axis::plain(tile.width), Axis::plain(tile.height)], merge_flips: false }
    }

    pub const fn tile_size(&self) -> Size {
        Size::new(self.axes[0].tile, self.axes[1].tile)
    }

    pub fn has_screens(&self) -> bool {
        self.axes.iter().any(|axis| axis.screen > 0)
    }

    /// Fills `tile` with the pixels from `left` and `top`, see-through where the picture has none.
    pub(super) fn read_tile(&self, picture: &Pixmap, [left, top]: [i64; 2], tile: &mut Vec<Pixel>) {
        let (width, height) = (i64::from(self.axes[0].tile), i64::from(self.axes[1].tile));
        let (from, to) = (left.max(0), (left + width).min(picture.size.width.into()));
        tile.clear();
        tile.resize((width * height) as usize, [0; 4]);
        for y in top.max(0)..(top + height).min(picture.size.height.into()) {
            let row = &picture.row(y as usize)[from as usize..to as usize];
            tile[((y - top) * width + from - left) as usize..][..row.len()].copy_from_slice(row);
        }
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.axes;
        write!(out, "tiles of {}×{} px from pixel {}, {}", x.tile, y.tile, x.offset, y.offset)?;
        if self.has_screens() {
            write!(
                out,
                ", in screens of {}×{} that are {} px apart",
                x.screen,
                y.screen,
                x.separator.max(y.separator)
            )?;
        }
        Ok(())
    }
}

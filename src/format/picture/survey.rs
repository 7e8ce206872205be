//! Which tiles a picture is made of.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::Cut;
use crate::art::{Pictures, Pixel, Pixmap};
use crate::geom::{CellPos, CellRect, Grid, Orientation, PixelPos, Size};
use crate::model::limits::{IMAGE_SIDE, LEVEL_SIDE, SHEET_SIDE, TILESETS_PER_LAYER};
use crate::model::{
    CameraMode, Cell, Content, Document, Flip, Id, Image, Layer, Level, Sheet, Tile, TileId, TileLayer, Tileset,
};

/// From this many tiles, a picture that hardly repeats is worth a warning.
const MANY_TILES: usize = 256;
/// Few maps that were drawn with tiles have this many, however often they repeat.
const TOO_MANY_TILES: usize = 2000;

/// Long enough that two different tiles never share one.
fn fingerprint(pixels: &[Pixel]) -> u128 {
    xxh3_128(pixels.as_flattened())
}

/// The tiles of tilesets that are there already, which a picture's are matched with.
#[derive(Clone, Default)]
pub struct KnownTiles(Vec<(Tile, Arc<Pixmap>, [u32; 2])>);

impl KnownTiles {
    /// Whether its tiles can stand for cells of that size, pixel for pixel.
    pub fn suits(tileset: &Tileset, tile_size: Size) -> bool {
        tileset.tile_size == tile_size && tileset.offset == PixelPos::ZERO
    }

    pub fn of(document: &Document, tilesets: &[Id], tile_size: Size, pictures: &Pictures) -> Self {
        let tilesets = tilesets.iter().filter_map(|&id| document.tilesets.get(id));
        // One slot of the layer is for the new tileset.
        let tilesets = tilesets.filter(|tileset| Self::suits(tileset, tile_size)).take(TILESETS_PER_LAYER - 1);
        let known = |tileset: &Tileset, id: TileId| {
            let first_frame = tileset.tiles.get(&id).and_then(|data| data.animation.first()).map_or(id, |it| it.tile);
            let art = tileset.art(first_frame).filter(|art| art.picture.size == tile_size)?;
            let picture = pictures.get(document.images.get(art.picture.image)?, art.transparent)?;
            Some((Tile::new(tileset.id, id), picture, art.picture.corner))
        };
        Self(tilesets.flat_map(|set| set.tile_ids().into_iter().filter_map(move |id| known(set, id))).collect())
    }
}

#[derive(Clone, Copy, Debug)]
enum Look {
    Empty,
    Known(Tile),
    /// By its place in the new sheet.
    New(u32, Flip),
}

/// Each different block of pixels that has been met, and the tile that draws it.
#[derive(Default)]
struct Catalogue {
    looks: Vec<Look>,
    by_pixels: FxHashMap<u128, u32>,
}

impl Catalogue {
    /// What is listed first stays.
    fn add(&mut self, pixels: &[Pixel], look: Look) -> u32 {
        *self.by_pixels.entry(fingerprint(pixels)).or_insert_with(|| {
            self.looks.push(look);
            self.looks.len() as u32 - 1
        })
    }

    fn add_flips(&mut self, tile: &Pixmap, look: impl Fn(Flip) -> Look) {
        let turns = if tile.size.width == tile.size.height { 8 } else { 4 };
        for flip in (1..turns).map(Flip::from) {
            self.add(&tile.clone().flipped(flip).pixels, look(flip));
        }
    }
}

/// A picture cut into cells, with the cells that look alike found.
#[derive(Debug)]
pub struct Survey {
    cut: Cut,
    /// The cells that the picture covers.
    area: CellRect,
    /// An index into `looks` for each of them, row by row.
    cells: Vec<u32>,
    looks: Vec<Look>,
    /// Where in the picture each new tile was first met.
    corners: Vec<[i64; 2]>,
}

impl Survey {
    pub fn of(picture: &Pixmap, cut: Cut, known: &KnownTiles) -> Result<Self, String> {
        let Size { width, height } = cut.tile_size();
        if ![width, height].iter().all(|side| (1..=Cut::LARGEST_TILE).contains(side)) {
            return Err(format!("a tile is {width}×{height} px; each side must be from 1 to {}", Cut::LARGEST_TILE));
        }
        if cut.axes.iter().any(|axis| axis.screen > LEVEL_SIDE as u32) {
            return Err(format!("a screen is at most {LEVEL_SIDE} cells a side"));
        }
        let most = (sheet_side(width) * sheet_side(height)) as usize;
        let survey = Self::up_to(picture, cut, known, most).ok_or_else(|| {
            format!("it has over {most} different tiles, more than a sheet holds; choose another size")
        })?;
        if survey.area.is_empty() || survey.area.end.x.max(survey.area.end.y) > LEVEL_SIDE {
            let CellPos { x, y } = survey.area.end;
            return Err(format!("the level would be {x}×{y} cells; each side must be from 1 to {LEVEL_SIDE}"));
        }
        Ok(survey)
    }

    /// Gives up as soon as there are more than `most` new tiles.
    pub(super) fn up_to(picture: &Pixmap, cut: Cut, known: &KnownTiles, most: usize) -> Option<Self> {
        let (mut catalogue, mut tile) = (Catalogue::default(), Pixmap::new(cut.tile_size()));
        catalogue.add(&tile.pixels, Look::Empty);
        let known = || known.0.iter().map(|(tile, sheet, corner)| (*tile, sheet.cropped(*corner, cut.tile_size())));
        known().for_each(|(tile, art)| _ = catalogue.add(&art.pixels, Look::Known(tile)));
        if cut.merge_flips {
            known().for_each(|(tile, art)| catalogue.add_flips(&art, |flip| Look::Known(Tile { flip, ..tile })));
        }
        let [columns, rows] = [cut.axes[0].strip(picture.size.width), cut.axes[1].strip(picture.size.height)];
        let (mut cells, mut corners) = (Vec::new(), Vec::new());
        for corner in rows.starts.iter().flat_map(|&top| columns.starts.iter().map(move |&left| [left, top])) {
            cut.read_tile(picture, corner, &mut tile.pixels);
            let (listed, number) = (catalogue.looks.len(), corners.len() as u32);
            cells.push(catalogue.add(&tile.pixels, Look::New(number, Flip::NONE)));
            if catalogue.looks.len() > listed {
                corners.push(corner);
                if corners.len() > most {
                    return None;
                }
                if cut.merge_flips {
                    catalogue.add_flips(&tile, |flip| Look::New(number, flip));
                }
            }
        }
        let area =
            CellRect::new(CellPos::new(columns.lead, rows.lead), columns.starts.len() as i32, rows.starts.len() as i32);
        Some(Self { cut, area, cells, looks: catalogue.looks, corners })
    }

    /// The cells of the level.
    pub fn bounds(&self) -> CellRect {
        CellRect { min: CellPos::default(), end: self.area.end }
    }

    pub fn new_tiles(&self) -> usize {
        self.corners.len()
    }

    /// How many cells are drawn with tiles that were there already.
    pub fn matched_cells(&self) -> usize {
        self.cells.iter().filter(|&&look| matches!(self.looks[look as usize], Look::Known(_))).count()
    }

    /// Whether nearly every tile is used only once. A plain background, however large, does not hide that.
    pub(super) fn hardly_repeats(&self) -> bool {
        let mut uses = vec![0usize; self.new_tiles()];
        for &look in &self.cells {
            if let Look::New(number, _) = self.looks[look as usize] {
                uses[number as usize] += 1;
            }
        }
        uses.iter().filter(|&&count| count == 1).count() * 5 > uses.len() * 4
    }

    /// For a picture that does not seem to be made of these tiles.
    pub fn warning(&self) -> Option<String> {
        let (tiles, cells) = (self.new_tiles(), self.cells.len());
        (tiles >= TOO_MANY_TILES || tiles >= MANY_TILES && self.hardly_repeats()).then(|| {
            format!(
                "the picture hardly repeats: its {cells} cells take {tiles} tiles. Check the tile size and the offset; \
                 a photograph or a JPEG is better as an image layer"
            )
        })
    }

    /// `picture` is the one that was surveyed. The identities of what is made follow from `seed`.
    pub fn map(&self, picture: &Pixmap, name: &str, seed: Id) -> PictureMap {
        let (tile_size, count) = (self.cut.tile_size(), self.corners.len() as u32);
        let columns = count.isqrt().next_power_of_two().max(count.div_ceil(sheet_side(tile_size.height)));
        let columns = columns.min(sheet_side(tile_size.width));
        let tileset = (count > 0).then(|| {
            let sheet = self.sheet(picture, columns);
            let image = Image::new(format!("{name} tiles.png"), sheet.size, sheet.to_png());
            let sheet = Sheet::cut(image.id, image.size, tile_size, 0, 0);
            (Tileset::new(seed.derive("tileset"), name, tile_size, Some(sheet)), image)
        });

        let mut content = TileLayer::default();
        let tile = |look: &Look| match *look {
            Look::Empty => None,
            Look::Known(tile) => Some(tile),
            Look::New(number, flip) => Some(Tile {
                tileset: tileset.as_ref()?.0.id,
                id: TileId::at(number % columns, number / columns)?,
                flip,
            }),
        };
        let pack = |tile: Option<Tile>| tile.and_then(|tile| content.cells.pack(tile).ok()).unwrap_or(Cell::EMPTY);
        let packed: Vec<Cell> = self.looks.iter().map(tile).map(pack).collect();
        content.cells.map.set_block(self.area, &Vec::from_iter(self.cells.iter().map(|&look| packed[look as usize])));

        let grid = Grid::new(tile_size, Orientation::Orthogonal);
        let mut level =
            Level { screen: self.screen(), ..Level::new(seed.derive("level"), name, grid, Some(self.bounds())) };
        level.layers.push(Layer::new(seed.derive("layer"), "Tiles", Content::Tiles(content)));
        PictureMap { level, tileset }
    }

    fn sheet(&self, picture: &Pixmap, columns: u32) -> Pixmap {
        let (Size { width, height }, mut tile) = (self.cut.tile_size(), Vec::new());
        let mut sheet = Pixmap::new(Size::new(columns * width, (self.corners.len() as u32).div_ceil(columns) * height));
        for (number, &corner) in (0..).zip(&self.corners) {
            self.cut.read_tile(picture, corner, &mut tile);
            for (y, row) in (number / columns * height..).zip(tile.chunks(width as usize)) {
                sheet.row_mut(y as usize)[(number % columns * width) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        sheet
    }

    /// Lines between every two tiles are a drawn grid, not screens.
    fn screen(&self) -> Option<CellRect> {
        let [across, down] = self.cut.axes.map(|axis| axis.screen as i32);
        let or_all = |cells: i32, all: i32| if cells == 0 { all } else { cells };
        (across.max(down) > 1)
            .then(|| CellRect::from_size(or_all(across, self.area.end.x), or_all(down, self.area.end.y)))
    }
}

/// The most tiles of this length along a side of a sheet.
fn sheet_side(tile: u32) -> u32 {
    (IMAGE_SIDE / tile).min(SHEET_SIDE)
}

/// What a picture becomes.
#[derive(Clone, Debug)]
pub struct PictureMap {
    pub level: Level,
    /// `None` where the picture has no new tile.
    pub tileset: Option<(Tileset, Image)>,
}

impl PictureMap {
    pub fn into_document(self) -> Document {
        let camera = if self.level.screen.is_some() { CameraMode::Screens } else { CameraMode::Follow };
        let mut document = Document::with_level(self.level);
        Arc::make_mut(&mut document.play).camera = camera;
        if let Some((tileset, image)) = self.tileset {
            document.add_image(image);
            document.tilesets.push(tileset);
        }
        document
    }
}

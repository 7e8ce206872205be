//! The first frame of an Aseprite file, with its visible layers laid over each other.

mod cursor;
mod modes;
mod palette;

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use rustc_hash::FxHashMap;

use super::{ArtError, Pixmap, premultiplied};
use crate::geom::Size;
use crate::model::Flip;
use crate::model::limits::{FILE_BYTES, IMAGE_SIDE};
use cursor::Cursor;
use palette::Palette;

const MAGIC: [u8; 2] = [0xe0, 0xa5];

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&MAGIC)
}

pub fn decode(bytes: &[u8]) -> Result<Pixmap, String> {
    let mut file = Cursor(bytes);
    let mut header = Cursor(file.bytes(128)?);
    let size = Size::new(header.skip(8)?.word()?.into(), header.word()?.into());
    let (depth, has_layer_opacity) = (header.word()?, header.long()? & 1 == 1);
    let clear_index = header.skip(10)?.byte()?;
    if size.width.max(size.height) > IMAGE_SIDE || size.width.min(size.height) == 0 {
        return Err(ArtError::Size(size).to_string());
    }
    if ![8, 16, 32].contains(&depth) {
        return Err(format!("it has {depth} bits to a pixel, and an Aseprite file has 8, 16 or 32"));
    }
    let length = file.long()? as usize;
    let mut frame = Cursor(file.bytes(length.saturating_sub(4))?);
    frame.skip(12)?;

    let mut sprite = Sprite { pixel_bytes: usize::from(depth / 8), clear_index, ..Sprite::default() };
    let (mut cels, mut tilesets) = (Vec::new(), FxHashMap::default());
    while !frame.0.is_empty() {
        let (length, kind) = (frame.long()? as usize, frame.word()?);
        let mut chunk = Cursor(frame.bytes(length.saturating_sub(6))?);
        match kind {
            0x0004 if sprite.palette.0.is_empty() => sprite.palette.read_old(chunk)?,
            0x2019 => sprite.palette.read(chunk)?,
            0x2004 => sprite.read_layer(chunk, has_layer_opacity)?,
            0x2005 => cels.push(Cel::read(chunk)?),
            0x2023 => _ = tilesets.insert(chunk.long()?, sprite.read_tiles(chunk)?),
            _ => {}
        }
    }
    cels.sort_by_key(|cel| (i32::from(cel.layer) + i32::from(cel.raised_by), cel.raised_by));
    let mut picture = Pixmap::new(size);
    cels.into_iter().try_for_each(|cel| sprite.draw(&mut picture, cel, &tilesets))?;
    Ok(picture)
}

#[derive(Clone, Copy)]
struct Layer {
    is_shown: bool,
    is_background: bool,
    mode: u16,
    opacity: u8,
    /// Of a tilemap layer.
    tileset: Option<u32>,
}

/// What one layer holds in one frame.
struct Cel<'a> {
    layer: u16,
    corner: [i64; 2],
    opacity: u8,
    kind: u16,
    /// How many layers later than its own it is drawn.
    raised_by: i16,
    contents: Cursor<'a>,
}

impl<'a> Cel<'a> {
    const RAW: u16 = 0;
    const COMPRESSED: u16 = 2;
    const TILEMAP: u16 = 3;

    fn read(mut chunk: Cursor<'a>) -> Result<Self, &'static str> {
        let (layer, corner) = (chunk.word()?, [chunk.word()?, chunk.word()?].map(|at| at.cast_signed().into()));
        let (opacity, kind, raised_by) = (chunk.byte()?, chunk.word()?, chunk.word()?.cast_signed());
        Ok(Self { layer, corner, opacity, kind, raised_by, contents: Cursor(chunk.skip(5)?.0) })
    }
}

/// The tiles of a tileset, one after another.
#[derive(Default)]
struct Tiles {
    size: Size,
    bytes: Vec<u8>,
}

#[derive(Default)]
struct Sprite {
    pixel_bytes: usize,
    clear_index: u8,
    palette: Palette,
    layers: Vec<Layer>,
    /// Whether the last layer at each depth is shown.
    shown_by_depth: Vec<bool>,
    unpacked: u64,
}

impl Sprite {
    fn read_layer(&mut self, mut chunk: Cursor, has_opacity: bool) -> Result<(), &'static str> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const TILEMAP: u16 = 2;
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, chunk.word()?);
        self.shown_by_depth.truncate(depth.into());
        let is_shown = flags & (VISIBLE | REFERENCE) == VISIBLE && self.shown_by_depth.last().is_none_or(|&it| it);
        self.shown_by_depth.push(is_shown);
        let (mode, opacity, name_length) = (chunk.skip(4)?.word()?, chunk.byte()?, chunk.skip(3)?.word()?);
        let tileset = (kind == TILEMAP).then(|| chunk.skip(name_length.into())?.long()).transpose()?;
        let opacity = if has_opacity { opacity } else { u8::MAX };
        self.layers.push(Layer { is_shown, is_background: flags & BACKGROUND != 0, mode, opacity, tileset });
        Ok(())
    }

    /// Empty where the tiles are in another file.
    fn read_tiles(&mut self, mut chunk: Cursor) -> Result<Tiles, String> {
        const LINKED: u32 = 1;
        const INCLUDED: u32 = 2;
        let (flags, count) = (chunk.long()?, chunk.long()?);
        let (size, name_length) = (Size::new(chunk.word()?.into(), chunk.word()?.into()), chunk.skip(16)?.word()?);
        if flags & INCLUDED == 0 {
            return Ok(Tiles::default());
        }
        chunk.skip(usize::from(name_length) + if flags & LINKED == 0 { 4 } else { 12 })?;
        let bytes = self.unpack(ZlibDecoder::new(chunk.0), area(size) * u64::from(count), self.pixel_bytes)?;
        Ok(Tiles { size, bytes })
    }

    /// Counts pixels against the limit on what a file unpacks to.
    fn spend(&mut self, pixels: u64) -> Result<(), String> {
        self.unpacked = self.unpacked.saturating_add(pixels.saturating_mul(4));
        if self.unpacked > FILE_BYTES {
            return Err(format!("its layers unpack to more than {} GiB, the limit", FILE_BYTES >> 30));
        }
        Ok(())
    }

    fn unpack(&mut self, from: impl Read, count: u64, bytes_each: usize) -> Result<Vec<u8>, String> {
        self.spend(count)?;
        let (length, mut bytes) = (count * bytes_each as u64, Vec::new());
        match from.take(length).read_to_end(&mut bytes) {
            Ok(read) if read as u64 == length => Ok(bytes),
            Ok(_) => Err("a layer's pixels end too early".into()),
            Err(error) => Err(format!("a layer's pixels are damaged: {error}")),
        }
    }

    fn draw(&mut self, picture: &mut Pixmap, mut cel: Cel, tilesets: &FxHashMap<u32, Tiles>) -> Result<(), String> {
        let layer = self.layers.get(usize::from(cel.layer)).filter(|layer| layer.is_shown);
        let Some(&layer) = layer.filter(|_| [Cel::RAW, Cel::COMPRESSED, Cel::TILEMAP].contains(&cel.kind)) else {
            return Ok(());
        };
        let layer = Layer { opacity: scaled(cel.opacity, layer.opacity), ..layer };
        let size = Size::new(cel.contents.word()?.into(), cel.contents.word()?.into());
        let bytes = match cel.kind {
            Cel::RAW => self.unpack(cel.contents.0, area(size), self.pixel_bytes)?,
            Cel::COMPRESSED => self.unpack(ZlibDecoder::new(cel.contents.0), area(size), self.pixel_bytes)?,
            _ => {
                let tiles = layer.tileset.and_then(|id| tilesets.get(&id)).filter(|tiles| !tiles.bytes.is_empty());
                let tiles = tiles.ok_or("a tilemap layer's tiles are not in the file; export it as a PNG")?;
                return self.draw_tilemap(picture, layer, cel, size, tiles);
            }
        };
        lay_over(picture, &self.pixmap(&bytes, size, layer), cel.corner, layer);
        Ok(())
    }

    fn draw_tilemap(
        &mut self,
        picture: &mut Pixmap,
        layer: Layer,
        cel: Cel,
        size: Size,
        tiles: &Tiles,
    ) -> Result<(), String> {
        let (mut contents, [left, top]) = (cel.contents, cel.corner);
        let number_mask = contents.skip(2)?.long()?;
        let flags = [
            (Flip::HORIZONTAL, contents.long()?),
            (Flip::VERTICAL, contents.long()?),
            (Flip::DIAGONAL, contents.long()?),
        ];
        self.spend(area(size).saturating_mul(area(tiles.size)))?;
        let cells = self.unpack(ZlibDecoder::new(contents.skip(10)?.0), area(size), 4)?;
        for (index, &cell) in (0..).zip(cells.as_chunks().0) {
            let cell = u32::from_le_bytes(cell);
            let mut all = tiles.bytes.chunks(area(tiles.size) as usize * self.pixel_bytes);
            let Some(bytes) = all.nth((cell & number_mask) as usize) else { continue };
            let flip = flags.iter().filter(|(_, mask)| cell & mask != 0).fold(Flip::NONE, |all, it| all.toggled(it.0));
            let [x, y] = [index % size.width * tiles.size.width, index / size.width * tiles.size.height].map(i64::from);
            lay_over(picture, &self.pixmap(bytes, tiles.size, layer).flipped(flip), [left + x, top + y], layer);
        }
        Ok(())
    }

    fn pixmap(&self, bytes: &[u8], size: Size, layer: Layer) -> Pixmap {
        let color = |pixel: &[u8]| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if index != self.clear_index || layer.is_background => {
                self.palette.0.get(usize::from(index)).copied().unwrap_or_default()
            }
            _ => [0; 4],
        };
        Pixmap { size, pixels: bytes.chunks(self.pixel_bytes).map(color).map(premultiplied).collect() }
    }
}

fn lay_over(picture: &mut Pixmap, art: &Pixmap, [left, top]: [i64; 2], layer: Layer) {
    let within = |start: i64, length: u32, room: u32| start.max(0)..(start + i64::from(length)).min(room.into());
    for y in within(top, art.size.height, picture.size.height) {
        for x in within(left, art.size.width, picture.size.width) {
            let pixel = art.get((x - left) as u32, (y - top) as u32).map(|channel| scaled(channel, layer.opacity));
            let under = &mut picture.row_mut(y as usize)[x as usize];
            *under = modes::blend(layer.mode, pixel, *under);
        }
    }
}

fn area(size: Size) -> u64 {
    u64::from(size.width) * u64::from(size.height)
}

fn scaled(value: u8, share: u8) -> u8 {
    ((u16::from(value) * u16::from(share) + 127) / 255) as u8
}

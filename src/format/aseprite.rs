//! The first frame of an Aseprite file, with its visible layers laid over each other.

use std::io::Read;

use crate::art::{Pixmap, premultiplied};
use crate::geom::Size;
use crate::model::limits::{FILE_BYTES, IMAGE_SIDE};

const MAGIC: [u8; 2] = [0xe0, 0xa5];
const CUT_SHORT: &str = "the Aseprite file ends too early; it may have been cut short";

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&MAGIC)
}

/// The picture, and whether it is exact: blend modes and tilemap layers are not drawn as Aseprite draws them.
pub fn decode(bytes: &[u8]) -> Result<(Pixmap, bool), String> {
    let mut file = Cursor(bytes);
    let mut header = Cursor(file.bytes(128)?);
    let size = Size::new(header.skip(8)?.word()?.into(), header.word()?.into());
    let (depth, has_layer_opacity) = (header.word()?, header.long()? & 1 == 1);
    let clear_index = header.skip(10)?.byte()?;
    if size.width.max(size.height) > IMAGE_SIDE || size.width.min(size.height) == 0 || ![8, 16, 32].contains(&depth) {
        return Err(format!(
            "it is {}×{} px at {depth} bits; a side must be from 1 to {IMAGE_SIDE}",
            size.width, size.height
        ));
    }
    let length = file.long()? as usize;
    let mut frame = Cursor(file.bytes(length.saturating_sub(4))?);
    frame.skip(12)?;

    let mut sprite = Sprite { pixel_bytes: usize::from(depth / 8), clear_index, ..Sprite::default() };
    let mut cels = Vec::new();
    while !frame.0.is_empty() {
        let (length, kind) = (frame.long()? as usize, frame.word()?);
        let mut chunk = Cursor(frame.bytes(length.saturating_sub(6))?);
        match kind {
            0x0004 if sprite.palette.is_empty() => sprite.read_old_palette(chunk)?,
            0x2019 => sprite.read_palette(chunk)?,
            0x2004 => sprite.read_layer(chunk, has_layer_opacity)?,
            0x2005 => cels.push((usize::from(chunk.word()?), chunk)),
            _ => {}
        }
    }
    cels.sort_by_key(|(layer, _)| *layer);
    let mut picture = Pixmap::new(size);
    cels.into_iter().try_for_each(|(layer, cel)| sprite.draw(&mut picture, layer, cel))?;
    Ok((picture, !sprite.is_inexact))
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..count).ok_or(CUT_SHORT)
    }

    fn skip(&mut self, count: usize) -> Result<&mut Self, &'static str> {
        self.bytes(count).map(|_| self)
    }

    fn array<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH], &'static str> {
        self.bytes(LENGTH)?.try_into().map_err(|_| CUT_SHORT)
    }

    fn byte(&mut self) -> Result<u8, &'static str> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16, &'static str> {
        self.array().map(u16::from_le_bytes)
    }

    fn long(&mut self) -> Result<u32, &'static str> {
        self.array().map(u32::from_le_bytes)
    }
}

#[derive(Clone, Copy)]
struct Layer {
    is_shown: bool,
    is_background: bool,
    is_blended: bool,
    opacity: u8,
}

#[derive(Default)]
struct Sprite {
    pixel_bytes: usize,
    clear_index: u8,
    palette: Vec<[u8; 4]>,
    layers: Vec<Layer>,
    /// Whether the last layer at each depth is shown.
    shown_by_depth: Vec<bool>,
    unpacked: u64,
    is_inexact: bool,
}

impl Sprite {
    fn read_layer(&mut self, mut chunk: Cursor, has_opacity: bool) -> Result<(), &'static str> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, depth) = (chunk.word()?, chunk.skip(2)?.word()?);
        self.shown_by_depth.truncate(depth.into());
        let is_shown = flags & (VISIBLE | REFERENCE) == VISIBLE && self.shown_by_depth.last().is_none_or(|&it| it);
        self.shown_by_depth.push(is_shown);
        let (is_blended, opacity) = (chunk.skip(4)?.word()? != 0, if has_opacity { chunk.byte()? } else { u8::MAX });
        self.layers.push(Layer { is_shown, is_background: flags & BACKGROUND != 0, is_blended, opacity });
        Ok(())
    }

    fn set_color(&mut self, index: usize, color: [u8; 4]) {
        self.palette.resize(256, [0; 4]);
        if let Some(entry) = self.palette.get_mut(index) {
            *entry = color;
        }
    }

    fn read_palette(&mut self, mut chunk: Cursor) -> Result<(), &'static str> {
        let (first, last) = (chunk.skip(4)?.long()?, chunk.long()?);
        chunk.skip(8)?;
        for index in first..=last {
            let has_name = chunk.word()? & 1 == 1;
            self.set_color(index as usize, chunk.array()?);
            let name_length = if has_name { chunk.word()? } else { 0 };
            chunk.skip(name_length.into())?;
        }
        Ok(())
    }

    fn read_old_palette(&mut self, mut chunk: Cursor) -> Result<(), &'static str> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // A count of zero stands for 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?;
                self.set_color(index, [red, green, blue, u8::MAX]);
                index += 1;
            }
        }
        Ok(())
    }

    fn draw(&mut self, picture: &mut Pixmap, layer: usize, mut cel: Cursor) -> Result<(), String> {
        const RAW: u16 = 0;
        const COMPRESSED: u16 = 2;
        let Some(layer) = self.layers.get(layer).copied().filter(|layer| layer.is_shown) else { return Ok(()) };
        let [left, top] = [cel.word()?, cel.word()?].map(|at| i32::from(at.cast_signed()));
        let (opacity, kind) = (scaled(cel.byte()?, layer.opacity), cel.word()?);
        self.is_inexact |= layer.is_blended || ![RAW, COMPRESSED].contains(&kind);
        let (width, height) = (cel.skip(7)?.word()?, cel.word().unwrap_or(0));
        let mut pixels: Box<dyn Read> = match kind {
            RAW => Box::new(cel.0),
            COMPRESSED => Box::new(flate2::bufread::ZlibDecoder::new(cel.0)),
            _ => return Ok(()),
        };
        self.unpacked += u64::from(width) * u64::from(height) * 4;
        if self.unpacked > FILE_BYTES {
            return Err(format!("its layers unpack to more than {} GiB, the limit", FILE_BYTES >> 30));
        }
        let mut row = vec![0; usize::from(width) * self.pixel_bytes];
        for y in top..top + i32::from(height) {
            pixels.read_exact(&mut row).map_err(|error| format!("a layer's pixels are damaged: {error}"))?;
            let Some(y) = u32::try_from(y).ok().filter(|&y| y < picture.size.height) else { continue };
            let beneath = picture.row_mut(y as usize);
            for (x, pixel) in (left..).zip(row.chunks(self.pixel_bytes)) {
                let Some(beneath) = usize::try_from(x).ok().and_then(|x| beneath.get_mut(x)) else { continue };
                let over = premultiplied(self.color(pixel, layer)).map(|channel| scaled(channel, opacity));
                *beneath = std::array::from_fn(|at| over[at].saturating_add(scaled(beneath[at], !over[3])));
            }
        }
        Ok(())
    }

    fn color(&self, pixel: &[u8], layer: Layer) -> [u8; 4] {
        match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if index != self.clear_index || layer.is_background => {
                self.palette.get(usize::from(index)).copied().unwrap_or_default()
            }
            _ => [0; 4],
        }
    }
}

fn scaled(value: u8, share: u8) -> u8 {
    ((u16::from(value) * u16::from(share) + 127) / 255) as u8
}

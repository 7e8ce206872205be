//! The cells of tile layers, in every encoding. They stream into chunks, so memory follows what is in the map.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use rayon::prelude::*;

use super::gids::Gids;
use crate::format::tiled::conventions::{TILE_BITS, flip_of};
use crate::format::tiled::syntax::{Fault, Item, Node};
use crate::geom::{CHUNK_SIDE, CellPos, CellRect};
use crate::model::limits::{CELL_COORDINATE, FILE_BYTES, LEVEL_SIDE};
use crate::model::{Cell, TileCells};

/// How many bytes are decoded at a time.
const BATCH: usize = 4096;
/// Gids below this are looked up once for each layer.
const REMEMBERED_GIDS: usize = 1 << 16;

type Sink<'s> = dyn FnMut(&[u32]) -> Result<(), String> + 's;

/// The cells of each tile layer among `layers`.
pub fn of_layers(layers: &[&Node], gids: &Gids, map_size: [i32; 2]) -> Result<Vec<TileCells>, Fault> {
    let mut unpacked = 0;
    let mut jobs = Vec::new();
    for &layer in layers.iter().filter(|layer| layer.text("type") == Some("tilelayer")) {
        let blocks = blocks(layer).map(|block| Ok((block, area(block, map_size)?)));
        let blocks = blocks.collect::<Result<Vec<_>, Fault>>()?;
        unpacked += blocks.iter().map(|(_, area)| area.area() * 4).sum::<u64>();
        if unpacked > FILE_BYTES {
            return Err(layer.fault(format!("the layers unpack to more than {} GiB, the limit", FILE_BYTES >> 30)));
        }
        jobs.push((layer, blocks));
    }
    let read = |(layer, blocks): (&Node, Vec<(&Node, CellRect)>)| {
        let mut builder =
            Builder { gids, cells: TileCells::default(), known: vec![Some(Cell::EMPTY)], band: Vec::new() };
        for (block, area) in blocks {
            let name = layer.text("name").unwrap_or_default();
            builder.add_block(layer, block, area).map_err(|cause| block.fault(format!("layer {name:?}: {cause}")))?;
        }
        Ok(builder.cells)
    };
    // Gathered first, so that the fault reported is the first in the file.
    jobs.into_par_iter().map(read).collect::<Vec<_>>().into_iter().collect()
}

/// For a last tileset whose size is unknown. Faults are left for the real reading to report.
pub fn highest_gid(layers: &[&Node]) -> u32 {
    let (mut highest, mut bytes) = (0, 0);
    let mut note = |gids: &[u32]| {
        highest = gids.iter().fold(highest, |highest, gid| (gid & TILE_BITS).max(highest));
        bytes += size_of_val(gids) as u64;
        if bytes > FILE_BYTES { Err(String::new()) } else { Ok(()) }
    };
    for layer in layers {
        blocks(layer).for_each(|block| _ = decode(layer, block, &mut note));
        layer.children("objects").filter_map(|object| object.read("gid").ok()?).for_each(|gid| _ = note(&[gid]));
    }
    highest
}

/// The layer itself, or its chunks.
fn blocks<'n, 'a>(layer: &'n Node<'a>) -> impl Iterator<Item = &'n Node<'a>> {
    let has_data = match layer.get("data") {
        Some(Item::Text(text)) => !text.trim().is_empty(),
        other => matches!(other, Some(Item::Csv(_))),
    };
    has_data.then_some(layer).into_iter().chain(layer.children("chunks"))
}

fn area(block: &Node, [width, height]: [i32; 2]) -> Result<CellRect, Fault> {
    let corner = CellPos::new(block.read("x")?.unwrap_or(0), block.read("y")?.unwrap_or(0));
    let (width, height) = (block.read("width")?.unwrap_or(width), block.read("height")?.unwrap_or(height));
    if ![width, height].iter().all(|side| (0..=LEVEL_SIDE).contains(side)) {
        return Err(
            block.fault(format!("its size is {width}×{height} cells; each side must be from 1 to {LEVEL_SIDE}"))
        );
    }
    let area = CellRect::new(corner, width, height);
    if area.intersection(CellRect::default().grown(CELL_COORDINATE)) != area {
        return Err(block.fault(format!("it reaches past cell {CELL_COORDINATE}, the limit")));
    }
    Ok(area)
}

struct Builder<'g> {
    gids: &'g Gids,
    cells: TileCells,
    /// By gid.
    known: Vec<Option<Cell>>,
    /// The rows that have not been stored yet.
    band: Vec<Cell>,
}

impl Builder<'_> {
    fn add_block(&mut self, layer: &Node, block: &Node, area: CellRect) -> Result<(), String> {
        let mismatch =
            |found: &str| format!("it has {found} cells, but its size is {}×{}", area.width(), area.height());
        let (mut left, mut count) = (area, 0);
        decode(layer, block, &mut |mut gids| {
            count += gids.len() as u64;
            if count > area.area() {
                return Err(mismatch(&format!("more than {}", area.area())));
            }
            while !gids.is_empty() {
                let rows = CellRect::new(left.min, left.width(), left.height().min(CHUNK_SIDE));
                let (now, later) = gids.split_at(gids.len().min(rows.area() as usize - self.band.len()));
                self.add_to_band(now)?;
                if self.band.len() as u64 == rows.area() {
                    self.cells.map.set_block(rows, &self.band);
                    self.band.clear();
                    left.min.y = rows.end.y;
                }
                gids = later;
            }
            Ok(())
        })?;
        if count < area.area() { Err(mismatch(&count.to_string())) } else { Ok(()) }
    }

    fn add_to_band(&mut self, gids: &[u32]) -> Result<(), String> {
        let mut band = std::mem::take(&mut self.band);
        let start = band.len();
        band.resize(start + gids.len(), Cell::EMPTY);
        for (cell, &gid) in band[start..].iter_mut().zip(gids) {
            *cell = match self.known.get((gid & TILE_BITS) as usize) {
                Some(&Some(known)) => known,
                _ => self.look_up(gid & TILE_BITS)?,
            };
            if gid > TILE_BITS && !cell.is_empty() {
                *cell = cell.with(cell.id(), flip_of(gid));
            }
        }
        self.band = band;
        Ok(())
    }

    #[cold]
    fn look_up(&mut self, gid: u32) -> Result<Cell, String> {
        let cell = self.cells.pack(self.gids.tile(gid)?).map_err(|error| error.to_string())?;
        if (gid as usize) < REMEMBERED_GIDS {
            self.known.resize(self.known.len().max(gid as usize + 1), None);
            self.known[gid as usize] = Some(cell);
        }
        Ok(cell)
    }
}

fn decode(layer: &Node, block: &Node, sink: &mut Sink) -> Result<(), String> {
    match (block.get("data"), layer.text("encoding")) {
        (Some(Item::Text(text)), Some("base64")) => {
            let bytes = decode_base64(text)?;
            let damaged = |error| format!("its compressed data is damaged: {error}");
            let reader: Box<dyn Read> = match layer.text("compression").unwrap_or_default() {
                "" => Box::new(bytes.as_slice()),
                "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(bytes.as_slice())),
                "gzip" => Box::new(flate2::bufread::GzDecoder::new(bytes.as_slice())),
                "zstd" => Box::new(zstd::Decoder::with_buffer(bytes.as_slice()).map_err(damaged)?),
                other => return Err(format!("compression is {other:?}; it must be zlib, gzip or zstd")),
            };
            let (mut reader, mut batch) = (reader.take(0), Vec::new());
            loop {
                reader.set_limit(8 * BATCH as u64);
                batch.clear();
                if reader.read_to_end(&mut batch).map_err(damaged)? == 0 {
                    return Ok(());
                }
                sink(&batch.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect::<Vec<_>>())?;
            }
        }
        (Some(Item::Csv(text)), _) | (Some(Item::Text(text)), None | Some("csv")) => decode_csv(text, sink),
        (Some(Item::Text(_)), Some(other)) => Err(format!("encoding is {other:?}; it must be csv or base64")),
        _ => Ok(()),
    }
}

pub fn decode_base64(text: &str) -> Result<Vec<u8>, String> {
    let joined: String = text.split_ascii_whitespace().collect();
    STANDARD_PAD_INDIFFERENT.decode(joined).map_err(|error| format!("its base64 is damaged: {error}"))
}

/// Any run of commas and white space parts two numbers. The loop has no branches, since no processor can predict
/// how long the next number is.
fn decode_csv(text: &str, sink: &mut Sink) -> Result<(), String> {
    let is_allowed = |byte: u8| byte.is_ascii_digit() | (byte == b',') | (byte <= b' ');
    let mut gids = [0; BATCH];
    let (mut value, mut in_number) = (0u64, false);
    for bytes in text.as_bytes().chunks(BATCH).chain([b",".as_slice()]) {
        let (mut count, mut all_bits) = (0, 0);
        for &byte in bytes {
            let is_digit = byte >= b'0';
            gids[count % BATCH] = value as u32;
            count += usize::from(in_number & !is_digit);
            value = value.wrapping_mul(10).wrapping_add(u64::from(byte & 0xf)) & u64::from(is_digit).wrapping_neg();
            all_bits |= value;
            in_number = is_digit;
        }
        if all_bits > u32::MAX.into() || !bytes.iter().fold(true, |allowed, &byte| allowed & is_allowed(byte)) {
            let is_bad = |word: &&str| !word.bytes().all(is_allowed) || word.parse::<u32>().is_err();
            let words = text.split(|letter| letter == ',' || letter <= ' ').filter(|word| !word.is_empty());
            let (index, word) = words.enumerate().find(|(_, word)| is_bad(word)).unwrap_or_default();
            return Err(format!("cell {} is {:?}, which is not a tile's number", index + 1, format!("{word:.24}")));
        }
        sink(&gids[..count])?;
    }
    Ok(())
}

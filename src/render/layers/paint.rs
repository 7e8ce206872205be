//! Blends a row at a time, in whole numbers: each texture by its mask's weight, and the base by what is left.

use std::ops::Range;
use std::sync::Arc;

use super::{Drawing, Setting};
use crate::art::Pixel;
use crate::geom::{ChunkPos, PixelPos, PixelRect, Size};
use crate::model::{BLOCK_SIDE, COARSE_SIDE, Id, MaskBlock, PaintLayer};
use crate::render::canvas::Canvas;
use crate::render::damage::Damage;
use crate::render::ink::scaled;
use crate::render::lettering::placeholder;
use crate::render::pass::Pass;
use crate::render::pattern::Pattern;
use crate::render::raster::{RasterRect, floor};
use crate::render::sprites::Sprite;

/// With this many samples to a pixel or more, the blocks' reduced copies are read instead.
const COARSE_FROM: f64 = 4.0;
const PLACEHOLDER_SIZE: Size = Size::square(128);

pub(super) struct Paint<'a> {
    layer: &'a PaintLayer,
    offset: PixelPos,
    base: Option<Arc<Sprite>>,
    textures: Vec<(Id, Arc<Sprite>)>,
    /// The level's box, in the layer's pixels.
    area: PixelRect,
}

pub(super) fn prepare<'a>(pass: &Pass, layer: &'a PaintLayer, setting: &Setting) -> Paint<'a> {
    let picture = |id: Id| {
        let texture = pass.document.textures.get(id);
        let missing = || placeholder(pass.sprites(), PLACEHOLDER_SIZE, texture.map_or("?", |texture| &texture.name));
        texture.and_then(|texture| pass.whole_image(texture.image, None)).unwrap_or_else(missing)
    };
    let everywhere = PixelRect::default().grown(f64::INFINITY);
    Paint {
        layer,
        offset: setting.offset,
        base: layer.base.map(picture),
        textures: layer.textures().map(|id| (id, picture(id))).collect(),
        area: pass.level.bounds.map_or(everywhere, |bounds| pass.level.grid.pixel_bounds(bounds)),
    }
}

pub(super) fn compare(old: &PaintLayer, new: &PaintLayer, setting: &Setting, damage: &mut Damage) {
    if old.base != new.base || old.detail() != new.detail() {
        return damage.add_everything();
    }
    // A sample is blended as far as its neighbours, which in a reduced copy are further off.
    let reach = new.detail().pixels() * (BLOCK_SIDE / COARSE_SIDE) as f64;
    for (_, block) in new.differences(old) {
        damage.add(new.detail().block_area(block).grown(reach).moved(setting.offset));
    }
}

/// How the raster's pixels fall among a mask's samples, along one axis.
struct Axis {
    /// Samples in a block.
    side: i64,
    /// The sample at or before each pixel's centre, and how far on to the next it lies, out of 256.
    taps: Vec<(i64, u16)>,
}

impl Axis {
    /// Past the ends of `level` a mask goes on as it ends, so paint does not fade at the level's edge.
    fn new(layer: &PaintLayer, scale: f64, pixels: Range<i64>, offset: f64, level: Range<f64>) -> Self {
        let detail = layer.detail().pixels();
        let side = if detail * scale * COARSE_FROM <= 1.0 { COARSE_SIDE } else { BLOCK_SIDE };
        let spacing = detail * (BLOCK_SIDE / side) as f64;
        let (first, last) = (floor(level.start / spacing), -floor(-level.end / spacing) - 1);
        let tap = |pixel: i64| {
            let at = floor((((pixel as f64 + 0.5) / scale - offset) / spacing - 0.5) * 256.0 + 0.5);
            let at = at.min(last << 8).max(first << 8);
            (at >> 8, (at & 0xff) as u16)
        };
        Self { side: side as i64, taps: pixels.map(tap).collect() }
    }

    fn block(&self, sample: i64) -> i32 {
        sample.div_euclid(self.side).clamp(i32::MIN.into(), i64::from(i32::MAX) - 1) as i32
    }
}

/// Neighbouring pixels of a row whose samples start in one block: the block's column, and their taps within it.
struct Span {
    block: i32,
    taps: Vec<(u8, u8)>,
}

fn spans(axis: &Axis) -> Vec<Span> {
    let span = |taps: &[(i64, u16)]| Span {
        block: axis.block(taps[0].0),
        taps: taps.iter().map(|&(sample, share)| (sample.rem_euclid(axis.side) as u8, share as u8)).collect(),
    };
    axis.taps.chunk_by(|a, b| axis.block(a.0) == axis.block(b.0)).map(span).collect()
}

/// One row of a mask's samples, brought to the raster's columns.
#[derive(Default)]
struct MaskRow {
    index: Option<i64>,
    weights: Vec<u8>,
    blank: bool,
}

/// Reads one texture's mask, from the top down.
struct MaskReader<'a> {
    layer: &'a PaintLayer,
    texture: Id,
    spans: &'a [Span],
    /// A row of blocks: for each span its own and the next.
    blocks: Vec<[Option<&'a MaskBlock>; 2]>,
    block_row: Option<i32>,
    /// By the parity of their index, since a pixel lies between two.
    rows: [MaskRow; 2],
}

impl MaskReader<'_> {
    fn load(&mut self, down: &Axis, index: i64) {
        let row = &mut self.rows[(index & 1) as usize];
        if row.index.replace(index) == Some(index) {
            return;
        }
        let block_row = down.block(index);
        if self.block_row.replace(block_row) != Some(block_row) {
            let block = |x: i32| self.layer.block(self.texture, ChunkPos::new(x, block_row)).map(Arc::as_ref);
            self.blocks = self.spans.iter().map(|span| [span.block, span.block + 1].map(block)).collect();
        }
        let (side, y) = (down.side as usize, index.rem_euclid(down.side) as usize);
        row.weights.clear();
        row.blank = true;
        for (span, blocks) in self.spans.iter().zip(&self.blocks) {
            let [own, next] = blocks.map(|block| {
                block.map(|block| if side == BLOCK_SIDE { &block.samples()[y][..] } else { &block.coarse()[y][..] })
            });
            // A power of two in length, so that indexing it needs no check.
            let mut line = [0; BLOCK_SIDE.next_power_of_two()];
            line[side] = next.map_or(0, |samples| samples[0]);
            if let Some(samples) = own {
                line[..side].copy_from_slice(samples);
            } else if line[side] == 0 {
                row.weights.resize(row.weights.len() + span.taps.len(), 0);
                continue;
            }
            row.blank = false;
            let sample = |x: u8| line[usize::from(x) % line.len()];
            row.weights.extend(span.taps.iter().map(|&(x, share)| between(sample(x), sample(x + 1), share.into())));
        }
    }

    /// The two rows of samples that a row of pixels lies between, unless both are blank.
    fn rows_around(&mut self, down: &Axis, index: i64) -> Option<[&[u8]; 2]> {
        self.load(down, index);
        self.load(down, index + 1);
        let [above, below] = [index, index + 1].map(|index| &self.rows[(index & 1) as usize]);
        (!(above.blank && below.blank)).then_some([&above.weights, &below.weights])
    }
}

#[inline(always)]
fn between(from: u8, to: u8, share: u16) -> u8 {
    ((u16::from(from) * (256 - share) + u16::from(to) * share + 128) >> 8) as u8
}

fn add_weighted(sums: &mut [Pixel], texels: &[Pixel], weights: &[u8]) {
    for ((sum, &texel), &weight) in sums.iter_mut().zip(texels).zip(weights) {
        *sum = u32::from_le_bytes(*sum).wrapping_add(scaled(u32::from_le_bytes(texel), weight.into())).to_le_bytes();
    }
}

impl Paint<'_> {
    /// The pixels of a raster row that lie in the level, which on a slanted grid is not its whole box.
    fn columns_in_level(&self, pass: &Pass, y: i64, rect: RasterRect) -> Range<i64> {
        let Some(bounds) = pass.level.bounds else { return rect.left..rect.right };
        let span = pass.level.grid.span_across(bounds, (y as f64 + 0.5) / pass.scale - self.offset.y);
        let column = |x: f64| floor((x + self.offset.x) * pass.scale + 0.5).clamp(rect.left, rect.right);
        column(span.start)..column(span.end)
    }
}

impl Drawing for Paint<'_> {
    fn draw(&self, pass: &Pass, canvas: &mut Canvas) {
        let rect = RasterRect::nearest(self.area.moved(self.offset), pass.scale).intersection(canvas.window);
        if rect.is_empty() {
            return;
        }
        let (PixelRect { min, max }, layer) = (self.area, self.layer);
        let across = spans(&Axis::new(layer, pass.scale, rect.left..rect.right, self.offset.x, min.x..max.x));
        let down = Axis::new(layer, pass.scale, rect.top..rect.bottom, self.offset.y, min.y..max.y);
        let pattern = |picture: &Arc<Sprite>| Pattern::new(pass, picture, self.offset, rect.left..rect.right);
        let base = self.base.as_ref().map(pattern);
        let opaque = self.base.as_ref().is_some_and(|base| base.opaque) && self.textures.iter().all(|it| it.1.opaque);
        let mut coats: Vec<_> = (self.textures.iter())
            .map(|&(texture, ref picture)| {
                let (blocks, block_row, rows) = Default::default();
                (MaskReader { layer, texture, spans: &across, blocks, block_row, rows }, picture, None)
            })
            .collect();

        let width = rect.width() as usize;
        let (mut sums, mut texels) = (vec![[0; 4]; width], Vec::new());
        let (mut weights, mut left) = (vec![0; width], vec![0; width]);
        for (y, &(sample, share)) in (rect.top..).zip(&down.taps) {
            sums.fill([0; 4]);
            left.fill(u8::MAX);
            let mut painted = false;
            for (mask, picture, texture) in &mut coats {
                let Some([above, below]) = mask.rows_around(&down, sample) else { continue };
                for ((weight, left), (&above, &below)) in weights.iter_mut().zip(&mut left).zip(above.iter().zip(below))
                {
                    *weight = between(above, below, share).min(*left);
                    *left -= *weight;
                }
                texture.get_or_insert_with(|| pattern(picture)).read_row(y, &mut texels);
                add_weighted(&mut sums, &texels, &weights);
                painted = true;
            }
            match &base {
                Some(base) if painted => {
                    base.read_row(y, &mut texels);
                    add_weighted(&mut sums, &texels, &left);
                }
                Some(base) => base.read_row(y, &mut sums),
                None if painted => {}
                None => continue,
            }
            let columns = self.columns_in_level(pass, y, rect);
            if let Some(row) = sums.get((columns.start - rect.left) as usize..(columns.end - rect.left) as usize) {
                canvas.draw_row(columns.start, y, row, opaque);
            }
        }
    }
}

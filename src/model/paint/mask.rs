use std::fmt;
use std::io::Cursor;
use std::sync::{Arc, LazyLock, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Detail;

/// Samples along one side of a block, the unit that versions of a layer share.
pub const BLOCK_SIDE: usize = 50;
/// The same for a block's reduced copy.
pub const COARSE_SIDE: usize = 10;
const REDUCTION: usize = BLOCK_SIDE / COARSE_SIDE;
const URI_START: &str = "data:image/png;base64,";

/// Rows of weights, out of 255: `samples[row][column]`.
pub type MaskSamples = [[u8; BLOCK_SIDE]; BLOCK_SIDE];

/// A square of a mask that is not all zero.
#[derive(PartialEq, Eq)]
pub struct MaskBlock {
    samples: MaskSamples,
    coarse: [[u8; COARSE_SIDE]; COARSE_SIDE],
}

/// The inside of every opaque stroke.
static FULL: LazyLock<Arc<MaskBlock>> =
    LazyLock::new(|| Arc::new(MaskBlock { samples: [[u8::MAX; _]; _], coarse: [[u8::MAX; _]; _] }));

impl MaskBlock {
    /// `None` where every sample is zero.
    pub fn new(samples: &MaskSamples) -> Option<Arc<Self>> {
        if *samples == [[0; BLOCK_SIDE]; BLOCK_SIDE] {
            return None;
        }
        if *samples == FULL.samples {
            return Some(FULL.clone());
        }
        let coarse = std::array::from_fn(|y| {
            let mut sums = [0u16; BLOCK_SIDE];
            for row in &samples[y * REDUCTION..][..REDUCTION] {
                sums.iter_mut().zip(row).for_each(|(sum, &sample)| *sum += u16::from(sample));
            }
            const COUNT: u16 = (REDUCTION * REDUCTION) as u16;
            std::array::from_fn(|x| {
                ((sums[x * REDUCTION..][..REDUCTION].iter().sum::<u16>() + COUNT / 2) / COUNT) as u8
            })
        });
        Some(Arc::new(Self { samples: *samples, coarse }))
    }

    pub fn samples(&self) -> &MaskSamples {
        &self.samples
    }

    /// Averages of its samples, so that a distant view reads a twenty-fifth of the memory.
    pub fn coarse(&self) -> &[[u8; COARSE_SIDE]; COARSE_SIDE] {
        &self.coarse
    }

    pub(super) fn is_full(&self) -> bool {
        std::ptr::eq(self, FULL.as_ref())
    }
}

/// How much of one texture shows across one chunk.
#[derive(Clone)]
pub struct Mask {
    /// Row by row.
    blocks: Vec<Option<Arc<MaskBlock>>>,
    /// As it was read or last saved, until it changes.
    encoded: OnceLock<Arc<str>>,
}

impl Mask {
    pub(super) fn new(detail: Detail) -> Self {
        Self { blocks: vec![None; detail.blocks().pow(2) as usize], encoded: OnceLock::new() }
    }

    pub(super) fn block(&self, index: usize) -> Option<&Arc<MaskBlock>> {
        self.blocks.get(index)?.as_ref()
    }

    pub(super) fn set_block(&mut self, index: usize, block: Option<Arc<MaskBlock>>) {
        self.blocks[index] = block;
        self.encoded.take();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.blocks.iter().all(Option::is_none)
    }

    /// The memory that it holds besides its blocks.
    pub(super) fn own_bytes(&self) -> usize {
        size_of_val(self.blocks.as_slice()) + self.encoded.get().map_or(0, |text| text.len())
    }

    pub(super) fn is_encoded(&self) -> bool {
        self.encoded.get().is_some()
    }

    /// An 8-bit grey PNG with a pixel for each sample.
    pub fn data_uri(&self) -> &str {
        self.encoded.get_or_init(|| {
            let mut uri = URI_START.to_owned();
            let png = self.to_png().expect("a picture of a valid size can be written to memory");
            BASE64_STANDARD.encode_string(png, &mut uri);
            uri.into()
        })
    }

    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let blocks_across = self.blocks.len().isqrt();
        let side = blocks_across * BLOCK_SIDE;
        let mut pixels = Vec::with_capacity(side * side);
        for blocks in self.blocks.chunks(blocks_across) {
            for y in 0..BLOCK_SIDE {
                for block in blocks {
                    pixels.extend_from_slice(block.as_ref().map_or(&[0; BLOCK_SIDE], |block| &block.samples[y]));
                }
            }
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, side as u32, side as u32);
        encoder.set_color(png::ColorType::Grayscale);
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_filter(png::Filter::Paeth);
        encoder.write_header()?.write_image_data(&pixels)?;
        Ok(bytes)
    }

    /// The error says what is wrong with it.
    pub(super) fn from_data_uri(uri: &str, detail: Detail) -> Result<Self, String> {
        let text = uri.strip_prefix(URI_START).ok_or(format!("it does not start with {URI_START:?}"))?;
        let bytes = BASE64_STANDARD.decode(text).map_err(|error| format!("bad base64: {error}"))?;
        let bad_png = |error: png::DecodingError| format!("bad PNG: {error}");
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(bad_png)?;
        let blocks_across = detail.blocks() as usize;
        let side = blocks_across * BLOCK_SIDE;
        let grey = (png::ColorType::Grayscale, png::BitDepth::Eight);
        if reader.info().size() != (side as u32, side as u32) || reader.output_color_type() != grey {
            return Err(format!("it is not an 8-bit grey picture of {side}×{side} px"));
        }
        let mut pixels = vec![0; side * side];
        reader.next_frame(&mut pixels).map_err(bad_png)?;
        let rows = pixels.as_chunks::<BLOCK_SIDE>().0;
        let block = |index: usize| {
            let first = index / blocks_across * side + index % blocks_across;
            MaskBlock::new(&std::array::from_fn(|y| rows[first + y * blocks_across]))
        };
        Ok(Self { blocks: (0..blocks_across.pow(2)).map(block).collect(), encoded: OnceLock::from(Arc::from(uri)) })
    }
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        self.blocks == other.blocks
    }
}

impl Eq for Mask {}

impl fmt::Debug for Mask {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a mask of {} blocks", self.blocks.iter().flatten().count())
    }
}

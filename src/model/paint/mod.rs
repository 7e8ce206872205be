//! Textures blended with no grid.
//!
//! Each texture has a mask whose samples say how much of it shows, out of 255; the base gets what is left. Painting
//! one texture takes from the others, so the last painted is on top and the masks need no order.

mod file;
mod mask;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use file::DamagedMask;
pub use mask::{BLOCK_SIDE, COARSE_SIDE, Mask, MaskBlock, MaskSamples};

use super::id::identified;
use super::limits::FILE_BYTES;
use super::{Id, Listing, Shared, Table};
use crate::geom::{ChunkPos, PixelPos, PixelRect};

/// Pixels along one side of a chunk of paint.
pub const PAINT_CHUNK_SIDE: i32 = 1000;
/// How far from zero paint may lie, in pixels.
pub const PAINT_COORDINATE: i32 = 1_000_000_000;

/// A picture that repeats over the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Texture {
    /// By which paint layers name it.
    pub id: Id,
    /// As the palette and scripts have it.
    pub name: String,
    /// One copy has its top left at the layer's pixel 0, 0.
    pub image: Id,
    #[doc(hidden)]
    #[serde(flatten)]
    pub listing: Listing,
}

identified!(Texture);

/// The pixels from one sample of a mask to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(try_from = "u8", into = "u8")]
pub enum Detail {
    Fine = 1,
    #[default]
    Normal = 2,
    Coarse = 4,
}

impl Detail {
    pub const ALL: [Self; 3] = [Self::Fine, Self::Normal, Self::Coarse];

    pub fn pixels(self) -> f64 {
        f64::from(self as u8)
    }

    /// Along one side of a chunk.
    pub fn blocks(self) -> i32 {
        PAINT_CHUNK_SIDE / (self as i32 * BLOCK_SIDE as i32)
    }

    /// The most masks in a layer: as many as unpack to the limit of a file.
    pub fn most_masks(self) -> usize {
        FILE_BYTES as usize / (self.blocks() as usize * BLOCK_SIDE).pow(2)
    }

    /// The chunk that holds a block, and the block's index in it.
    fn locate(self, block: ChunkPos) -> (ChunkPos, usize) {
        let side = self.blocks();
        let index = block.y.rem_euclid(side) * side + block.x.rem_euclid(side);
        (ChunkPos::new(block.x.div_euclid(side), block.y.div_euclid(side)), index as usize)
    }

    /// The pixels of a block.
    pub fn block_area(self, block: ChunkPos) -> PixelRect {
        square(block, self.pixels() * BLOCK_SIDE as f64)
    }
}

impl TryFrom<u8> for Detail {
    type Error = String;
    fn try_from(pixels: u8) -> Result<Self, String> {
        let detail = Self::ALL.into_iter().find(|&detail| detail as u8 == pixels);
        detail.ok_or_else(|| format!("the detail of paint is 1, 2 or 4 px, not {pixels}"))
    }
}

impl From<Detail> for u8 {
    fn from(detail: Detail) -> Self {
        detail as u8
    }
}

fn square(at: ChunkPos, side: f64) -> PixelRect {
    PixelRect::new(f64::from(at.x) * side, f64::from(at.y) * side, side, side)
}

/// The paint of one square of the world: a mask for each texture that shows there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PaintChunk {
    /// Never empty, and no mask is.
    pub masks: BTreeMap<Id, Arc<Mask>>,
}

impl PaintChunk {
    pub fn area(at: ChunkPos) -> PixelRect {
        square(at, PAINT_CHUNK_SIDE.into())
    }

    /// The places of the chunks that overlap `area`, row by row.
    pub fn covering(area: PixelRect) -> impl Iterator<Item = ChunkPos> {
        let side = f64::from(PAINT_CHUNK_SIDE);
        let indices = move |start: f64, end: f64| (start / side).floor() as i32..(end / side).ceil() as i32;
        indices(area.min.y, area.max.y)
            .flat_map(move |y| indices(area.min.x, area.max.x).map(move |x| ChunkPos::new(x, y)))
    }

    /// Whether saving it needs no more work.
    pub fn is_encoded(&self) -> bool {
        self.masks.values().all(|mask| mask.is_encoded())
    }

    /// What its masks add to a saved file. Encodes those that have changed since they were last read or saved.
    pub fn file_bytes(&self) -> usize {
        self.masks.values().map(|mask| mask.data_uri().len()).sum()
    }
}

/// Textures blended with no grid. [`Renderer::render`](crate::render::Renderer::render) draws it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(try_from = "file::Stored")]
#[cfg_attr(feature = "app", schemars(with = "file::Stored", inline))]
pub struct PaintLayer {
    /// The texture under all paint.
    pub base: Option<Id>,
    detail: Detail,
    /// Each texture that has a mask, under the name that its masks have in the file.
    textures: BTreeMap<String, Id>,
    chunks: Table<PaintChunk>,
    /// What could not be read from the file. It is written again as it came.
    pub(crate) damaged: Arc<Vec<DamagedMask>>,
}

impl PaintLayer {
    #[doc(hidden)]
    pub fn new(base: Option<Id>, detail: Detail) -> Self {
        Self { base, detail, ..Self::default() }
    }

    pub(crate) fn detail(&self) -> Detail {
        self.detail
    }

    /// The textures that have been painted, in the order of their names.
    pub fn textures(&self) -> impl Iterator<Item = Id> {
        self.textures.values().copied()
    }

    /// What a painted texture's masks are called in the file.
    pub(crate) fn mask_name(&self, texture: Id) -> Option<String> {
        self.textures.iter().find(|(_, id)| **id == texture).map(|(name, _)| name.clone())
    }

    /// Whether the texture is painted or is the base.
    pub(crate) fn uses(&self, texture: Id) -> bool {
        self.base == Some(texture) || self.textures().any(|painted| painted == texture)
    }

    #[doc(hidden)]
    pub fn chunks(&self) -> &Table<PaintChunk> {
        &self.chunks
    }

    /// The chunks that hold paint, row by row.
    pub(crate) fn sorted_chunks(&self) -> Vec<(ChunkPos, &Arc<PaintChunk>)> {
        let mut chunks: Vec<_> = self.chunks.iter().collect();
        chunks.sort_by_key(|&(at, _)| at);
        chunks
    }

    /// `None` where none of the texture shows.
    pub(crate) fn block(&self, texture: Id, at: ChunkPos) -> Option<&Arc<MaskBlock>> {
        let (chunk, index) = self.detail.locate(at);
        self.chunks.get(chunk)?.masks.get(&texture)?.block(index)
    }

    /// Stores or removes one block. [`Self::name_masks`] must follow the last such change.
    pub(crate) fn set_block(&mut self, texture: Id, at: ChunkPos, block: Option<Arc<MaskBlock>>) {
        if self.block(texture, at) == block.as_ref() {
            return;
        }
        let ((at, index), detail) = (self.detail.locate(at), self.detail);
        if self.chunks.get(at).is_none() {
            self.chunks.set(at, Some(Arc::default()));
        }
        let Some(PaintChunk { masks }) = self.chunks.get_mut(at) else { return };
        let mask = Arc::make_mut(masks.entry(texture).or_insert_with(|| Arc::new(Mask::new(detail))));
        mask.set_block(index, block);
        if mask.is_empty() {
            masks.remove(&texture);
        }
        if masks.is_empty() {
            self.chunks.set(at, None);
        }
    }

    /// Forgets textures that no longer show, and names those that are new. Returns how many masks there are.
    pub(crate) fn name_masks(&mut self, name_of: impl Fn(Id) -> Option<String>) -> usize {
        let mut used: Vec<Id> = self.chunks.iter().flat_map(|(_, chunk)| chunk.masks.keys().copied()).collect();
        let masks = used.len();
        used.sort_unstable();
        used.dedup();
        self.textures.retain(|_, texture| used.contains(texture));
        for texture in used {
            if !self.textures().any(|named| named == texture) {
                let name = name_of(texture).filter(|name| !self.textures.contains_key(name));
                self.textures.insert(name.unwrap_or_else(|| texture.to_string()), texture);
            }
        }
        masks
    }

    /// The places of a chunk's blocks.
    pub(crate) fn blocks_of(&self, chunk: ChunkPos) -> impl Iterator<Item = ChunkPos> + use<> {
        let side = self.detail.blocks();
        (0..side * side).map(move |index| ChunkPos::new(chunk.x * side + index % side, chunk.y * side + index / side))
    }

    /// Every block that holds paint, once for each texture.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Id, ChunkPos, &Arc<MaskBlock>)> {
        let masks = self.chunks.iter().flat_map(|(at, chunk)| chunk.masks.iter().map(move |mask| (at, mask)));
        masks.flat_map(|(chunk, (&texture, mask))| {
            self.blocks_of(chunk).enumerate().filter_map(move |(index, at)| Some((texture, at, mask.block(index)?)))
        })
    }

    /// The blocks that the two layers, of one detail, do not share, once for each texture. Costs what differs.
    pub(crate) fn differences(&self, other: &Self) -> Vec<(Id, ChunkPos)> {
        let mut found = Vec::new();
        for chunk in self.chunks.differences(&other.chunks) {
            let [ours, theirs] = [self, other].map(|layer| layer.chunks.get(chunk).map(|chunk| &chunk.masks));
            let only_theirs = theirs.into_iter().flatten().filter(|(id, _)| ours.is_none_or(|it| !it.contains_key(id)));
            for (texture, _) in ours.into_iter().flatten().chain(only_theirs) {
                let masks = [ours, theirs].map(|masks| masks?.get(texture));
                let differs = |&(index, _): &(usize, _)| {
                    let [ours, theirs] = masks.map(|mask| mask?.block(index).map(Arc::as_ptr));
                    ours != theirs
                };
                found.extend(self.blocks_of(chunk).enumerate().filter(differs).map(|(_, at)| (*texture, at)));
            }
        }
        found
    }

    /// The box around its paint, to the nearest block.
    pub fn bounds(&self) -> PixelRect {
        self.blocks().fold(PixelRect::NOTHING, |bounds, (_, at, _)| bounds.union(self.detail.block_area(at)))
    }

    /// How much of a texture shows at a pixel, out of 255.
    pub fn weight_at(&self, texture: Id, at: PixelPos) -> u8 {
        self.weights(texture)(at)
    }

    /// Gives [`Self::weight_at`] for one pixel after another, quickly while they lie near each other.
    pub(crate) fn weights(&self, texture: Id) -> impl FnMut(PixelPos) -> u8 {
        let (side, mut place, mut block) = (BLOCK_SIDE as i32, None, None);
        move |at| {
            let [x, y] = [at.x, at.y].map(|pixel| (pixel / self.detail.pixels()).floor() as i32);
            let here = ChunkPos::new(x.div_euclid(side), y.div_euclid(side));
            if place.replace(here) != Some(here) {
                block = self.block(texture, here);
            }
            block.map_or(0, |block| block.samples()[y.rem_euclid(side) as usize][x.rem_euclid(side) as usize])
        }
    }

    /// The texture that shows most at a pixel, which may be the base.
    pub fn texture_at(&self, at: PixelPos) -> Option<Id> {
        let weights: Vec<_> = self.textures().map(|texture| (self.weight_at(texture, at), Some(texture))).collect();
        let left = weights.iter().fold(u8::MAX, |left, &(weight, _)| left.saturating_sub(weight));
        weights.into_iter().chain([(left, self.base)]).max()?.1
    }

    /// Wipes the paint outside `area`.
    pub(crate) fn crop(&mut self, area: PixelRect) {
        let (detail, before) = (self.detail, self.clone());
        for (texture, at, block) in before.blocks() {
            let square = detail.block_area(at);
            if square.intersection(area) != square {
                let kept = |x: usize, y: usize| {
                    let sample =
                        PixelRect::at(PixelPos::new(x as f64, y as f64) * detail.pixels(), [detail.pixels(); 2].into());
                    if sample.moved(square.min).intersection(area).has_area() { block.samples()[y][x] } else { 0 }
                };
                let cut = || MaskBlock::new(&std::array::from_fn(|y| std::array::from_fn(|x| kept(x, y))));
                self.set_block(texture, at, square.intersection(area).has_area().then(cut).flatten());
            }
        }
        self.name_masks(|_| None);
    }
}

impl Shared for PaintLayer {
    fn bytes_apart_from(&self, other: &Self) -> usize {
        let blank = Self::new(None, self.detail);
        let other = if other.detail == self.detail { other } else { &blank };
        let blocks = self.differences(other).into_iter().filter_map(|(texture, at)| self.block(texture, at));
        let chunks = self.chunks.differences(&other.chunks).filter_map(|at| self.chunks.get(at));
        let masks = chunks.flat_map(|chunk| chunk.masks.values()).map(|mask| mask.own_bytes()).sum::<usize>();
        blocks.filter(|block| !block.is_full()).count() * size_of::<MaskBlock>()
            + masks
            + self.chunks.bytes_apart_from(&other.chunks)
    }
}

//! A paint layer as the file holds it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value as Json;

use super::{Detail, Mask, PAINT_CHUNK_SIDE, PAINT_COORDINATE, PaintChunk, PaintLayer};
use crate::geom::ChunkPos;
use crate::model::Id;

/// A mask that could not be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct DamagedMask {
    /// Its chunk's corner, in stored pixels.
    pub x: i64,
    pub y: i64,
    pub mask: String,
    pub problem: String,
    pub data: Json,
}

impl fmt::Display for DamagedMask {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { x, y, mask, problem, .. } = self;
        write!(out, "the {mask:?} paint of the chunk at {x}, {y} is damaged ({problem})")
    }
}

/// `Data` is borrowed text to write, and any JSON to read, so that one bad mask does not stop the file from opening.
#[derive(Serialize, Deserialize)]
#[cfg_attr(
    feature = "app",
    derive(schemars::JsonSchema),
    schemars(rename = "StoredPaint", description = "Textures blended with no grid.")
)]
pub(super) struct Stored<Data = Json> {
    #[serde(default)]
    base: Option<Id>,
    #[serde(default)]
    detail: Detail,
    #[serde(default)]
    textures: BTreeMap<String, Id>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    damaged: Vec<DamagedMask>,
    #[serde(default = "Vec::<StoredChunk<Data>>::new")]
    chunks: Vec<StoredChunk<Data>>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema), schemars(rename = "PaintChunk"))]
struct StoredChunk<Data> {
    x: i64,
    y: i64,
    masks: BTreeMap<String, Data>,
}

impl Serialize for PaintLayer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let chunks = self.sorted_chunks().into_par_iter().map(|(at, chunk)| {
            let masks =
                self.textures.iter().filter_map(|(name, id)| Some((name.clone(), chunk.masks.get(id)?.data_uri())));
            let [x, y] = [at.x, at.y].map(|index| i64::from(index) * i64::from(PAINT_CHUNK_SIDE));
            StoredChunk { x, y, masks: masks.collect() }
        });
        let (textures, damaged) = (self.textures.clone(), self.damaged.to_vec());
        Stored { base: self.base, detail: self.detail, textures, damaged, chunks: chunks.collect() }
            .serialize(serializer)
    }
}

impl TryFrom<Stored> for PaintLayer {
    type Error = String;

    fn try_from(Stored { base, detail, textures, mut damaged, chunks }: Stored) -> Result<Self, String> {
        let masks: Vec<_> = chunks
            .into_iter()
            .flat_map(|StoredChunk { x, y, masks }| masks.into_iter().map(move |(name, data)| (x, y, name, data)))
            .collect();
        if masks.len() > detail.most_masks() {
            return Err(format!("a paint layer has {} masks; the limit is {}", masks.len(), detail.most_masks()));
        }
        let read = |(x, y, name, data): &(i64, i64, String, Json)| -> Result<_, String> {
            let at = ChunkPos::new(chunk_index(*x)?, chunk_index(*y)?);
            let texture = *textures.get(name).ok_or("the layer's \"textures\" lack that name")?;
            Ok((at, texture, Mask::from_data_uri(data.as_str().ok_or("it is not text")?, detail)?))
        };
        let results: Vec<_> = masks.par_iter().map(read).collect();
        let mut chunks: BTreeMap<ChunkPos, PaintChunk> = BTreeMap::new();
        for ((x, y, mask, data), result) in masks.into_iter().zip(results) {
            let problem = match result {
                Ok((at, texture, _)) if chunks.get(&at).is_some_and(|chunk| chunk.masks.contains_key(&texture)) => {
                    "it is listed twice".to_owned()
                }
                Ok((at, texture, mask)) => {
                    if !mask.is_empty() {
                        chunks.entry(at).or_default().masks.insert(texture, Arc::new(mask));
                    }
                    continue;
                }
                Err(problem) => problem,
            };
            damaged.push(DamagedMask { x, y, mask, problem, data });
        }
        let mut layer = Self { damaged: Arc::new(damaged), ..Self::new(base, detail) };
        chunks.into_iter().for_each(|(at, chunk)| layer.chunks.set(at, Some(Arc::new(chunk))));
        layer.name_masks(|id| textures.iter().find(|(_, texture)| **texture == id).map(|(name, _)| name.clone()));
        Ok(layer)
    }
}

fn chunk_index(pixels: i64) -> Result<i32, String> {
    let near = i32::try_from(pixels).ok().filter(|pixels| (-PAINT_COORDINATE..=PAINT_COORDINATE).contains(pixels));
    let index = near.filter(|pixels| pixels % PAINT_CHUNK_SIDE == 0).map(|pixels| pixels / PAINT_CHUNK_SIDE);
    index
        .ok_or_else(|| format!("a chunk starts at a multiple of {PAINT_CHUNK_SIDE}, within {PAINT_COORDINATE} of zero"))
}

//! Three-way merging of paint, sample by sample. A sample's weights share one whole, so they are merged as one value.

use std::collections::BTreeSet;

use super::cells::patches;
use crate::geom::{CellPos, CellSet, ChunkPos};
use crate::model::{BLOCK_SIDE, Id, MaskBlock, MaskSamples, PaintLayer, Theirs};

/// The texture whose mask marks a conflict's samples.
const MARK: Id = Id(0);
const BLANK: MaskSamples = [[0; BLOCK_SIDE]; BLOCK_SIDE];

fn samples(layer: &PaintLayer, texture: Id, at: ChunkPos) -> &MaskSamples {
    layer.block(texture, at).map_or(&BLANK, |block| block.samples())
}

fn by_sample(value: impl Fn(usize, usize) -> u8) -> MaskSamples {
    std::array::from_fn(|y| std::array::from_fn(|x| value(x, y)))
}

/// Not zero where any weight differs.
fn changes(old: &PaintLayer, new: &PaintLayer, at: ChunkPos) -> MaskSamples {
    old.textures().chain(new.textures()).fold(BLANK, |found, texture| {
        let (old, new) = (samples(old, texture, at), samples(new, texture, at));
        by_sample(|x, y| found[y][x] | (old[y][x] ^ new[y][x]))
    })
}

/// Gives `ours` their weights where `marks` is not zero.
fn take_block(ours: &mut PaintLayer, theirs: &PaintLayer, at: ChunkPos, marks: &MaskSamples) {
    for texture in BTreeSet::from_iter(ours.textures().chain(theirs.textures())) {
        let (old, new) = (samples(ours, texture, at), samples(theirs, texture, at));
        let mixed = by_sample(|x, y| if marks[y][x] == 0 { old[y][x] } else { new[y][x] });
        ours.set_block(texture, at, MaskBlock::new(&mixed));
    }
}

/// Puts their changes into `ours`, and returns their side of each patch that both changed differently.
/// All three have the same detail.
pub fn merge(base: &PaintLayer, ours: &mut PaintLayer, theirs: &PaintLayer) -> Vec<Theirs> {
    let blank = PaintLayer::new(None, ours.detail());
    let (mut marks, mut contested) = (blank.clone(), CellSet::default());
    for at in BTreeSet::from_iter(base.differences(theirs).into_iter().map(|(_, at)| at)) {
        let [by_us, by_them, between] =
            [(base, &*ours), (base, theirs), (ours, theirs)].map(|(a, b)| changes(a, b, at));
        let clashes =
            by_sample(|x, y| u8::MAX * u8::from(by_us[y][x] != 0 && by_them[y][x] != 0 && between[y][x] != 0));
        if let Some(block) = MaskBlock::new(&clashes) {
            marks.set_block(MARK, at, Some(block));
            contested.insert(CellPos::new(at.x, at.y));
        }
        take_block(ours, theirs, at, &by_sample(|x, y| u8::from(by_us[y][x] == 0)));
    }
    ours.name_masks(|texture| theirs.mask_name(texture));
    let their_side = |patch: &CellSet| {
        let (mut marked, mut paint) = (blank.clone(), blank.clone());
        for at in patch.iter().map(|cell| ChunkPos::new(cell.x, cell.y)) {
            marked.set_block(MARK, at, marks.block(MARK, at).cloned());
            take_block(&mut paint, theirs, at, samples(&marks, MARK, at));
        }
        marked.name_masks(|_| Some("conflict".into()));
        paint.name_masks(|texture| theirs.mask_name(texture));
        Theirs::Paint { samples: marked, paint }
    };
    patches(&contested).iter().map(their_side).collect()
}

pub fn take(ours: &mut PaintLayer, marks: &PaintLayer, theirs: &PaintLayer) {
    marks.blocks().for_each(|(_, at, block)| take_block(ours, theirs, at, block.samples()));
    ours.name_masks(|texture| theirs.mask_name(texture));
}

//! Takes the water out from under bridges.

use rustc_hash::FxHashSet;

use super::gather::Gathered;
use crate::physics::{Bounds, BroadPhase, Material, Piece};

pub(super) fn clear_water(all: &mut Gathered, decks: Vec<Bounds>) {
    if decks.is_empty() {
        return;
    }
    // A cell under a deck stops being like the others, so its pieces become loose ones.
    for (owner, lattice) in &mut all.lattices {
        for &deck in &decks {
            let (mut near, mut wet) = (Vec::new(), FxHashSet::default());
            lattice.visit(deck, |cell, piece| {
                near.push((cell, piece));
                wet.extend((piece.material == Material::Water).then_some(cell));
            });
            all.loose.extend(near.into_iter().filter(|(cell, _)| wet.contains(cell)).map(|(_, it)| (*owner, it)));
            wet.into_iter().for_each(|cell| lattice.set(cell, 0));
        }
    }
    let decks: BroadPhase<_> = decks.into_iter().map(|deck| (deck, deck)).collect();
    let water: Vec<_> = all.loose.extract_if(.., |(_, piece)| piece.material == Material::Water).collect();
    for (owner, piece) in water {
        let mut left = vec![piece.slab];
        decks.visit(piece.slab.bounds(), |&deck| left = left.iter().flat_map(|slab| slab.without(deck)).collect());
        all.loose.extend(left.into_iter().map(|slab| (owner, Piece { slab, ..piece })));
    }
}

//! Two people's work on one document, joined.

mod assets;
mod cells;
mod fields;
mod naming;
mod order;
mod outline;
mod paint;
mod pieces;
mod resolve;
mod run_map;
mod tree;

use outline::Outline;
pub use resolve::{Resolve, ResolveAll, Side};
use rustc_hash::FxHashSet;

use super::EditError;
use crate::model::{Document, Theirs};

/// A conflict that has not been given its place yet.
struct Dispute {
    about: String,
    theirs: Theirs,
}

/// Everything that `ours` and `theirs` changed since `base`. Where they disagree the result holds our side, and
/// theirs is in [`Document::conflicts`].
pub fn merge(base: &Document, ours: &Document, theirs: &Document) -> Result<Document, EditError> {
    let sides = [base, ours, theirs];
    let (levels, in_levels) = tree::merge(sides.map(|side| Outline::of(&side.levels)).each_ref());
    let mut in_shared = Vec::new();
    let shared = pieces::by_fields(sides.map(assets::shared_part).each_ref(), &mut in_shared)
        .ok_or_else(|| EditError::refused("the two versions of its tilesets, types or settings do not fit together"))?;
    let images = assets::images(sides.map(|side| &side.images));
    let unknown = assets::unknown_fields(sides.map(|side| &side.unknown[..])).into();
    let mut merged = Document { levels, images, unknown, ..shared };

    let disputes =
        in_shared.into_iter().map(|it| (None, it)).chain(in_levels.into_iter().map(|(id, it)| (Some(id), it)));
    let conflicts = disputes.map(|(owner, dispute)| naming::conflict([&merged, theirs], owner, dispute));
    let mut all = Vec::from_iter(merged.conflicts.iter().cloned());
    let mut ids = FxHashSet::from_iter(all.iter().map(|conflict| conflict.id));
    for mut conflict in conflicts {
        while !ids.insert(conflict.id) {
            conflict.id = conflict.id.derive("again");
        }
        all.push(conflict.into());
    }
    merged.conflicts = all.into_iter().collect();
    assets::restore_those_in_use(&mut merged, [ours, theirs]);
    merged.follow_originals();
    merged.validate()?;
    Ok(merged)
}

/// Of base, ours and theirs, the one to keep. `None` where both sides changed it, differently.
fn settled<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if theirs == base || theirs == ours { Some(ours) } else { (ours == base).then_some(theirs) }
}

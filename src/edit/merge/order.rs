//! Three-way merging of the order of a list.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::run_map::RunMap;

/// Every item of either side, with each side's additions and moves.
pub struct Order<Key> {
    pub items: Vec<Key>,
    /// Items that both sides moved, to different places. They are where we put them.
    pub contested: Vec<Key>,
}

pub fn merge<Key: Copy + Eq + Hash>([base, ours, theirs]: [&[Key]; 3]) -> Order<Key> {
    let [in_base, in_ours, in_theirs] = [base, ours, theirs].map(indices);
    let is_common = |key: &&Key| [&in_base, &in_ours, &in_theirs].iter().all(|side| side.contains_key(*key));
    let [our_common, their_common] = [ours, theirs].map(|side| Vec::from_iter(side.iter().filter(is_common).copied()));
    let [we_moved, they_moved] = [&our_common, &their_common].map(|side| moved(side, &in_base));
    let follows_theirs = |key: &Key| !in_ours.contains_key(key) || they_moved.contains(key) && !we_moved.contains(key);

    // What they placed goes after the item that it follows on their side, and after what we added there.
    let (mut following, mut anchor) = (FxHashMap::<_, Vec<Key>>::default(), None);
    for key in theirs {
        if follows_theirs(key) {
            following.entry(anchor).or_default().push(*key);
        } else if !we_moved.contains(key) {
            anchor = Some(*key);
        }
    }
    let (mut items, mut waiting) = (Vec::new(), following.remove(&None).unwrap_or_default());
    for key in ours.iter().filter(|key| !follows_theirs(key)) {
        if in_theirs.contains_key(key) && !we_moved.contains(key) {
            items.append(&mut waiting);
        }
        items.push(*key);
        waiting.extend(following.remove(&Some(*key)).into_iter().flatten());
    }
    items.append(&mut waiting);

    let anchors = |side: &[Key]| -> FxHashMap<Key, Option<Key>> {
        let mut last = None;
        let stayed = |key: &Key| !we_moved.contains(key) && !they_moved.contains(key);
        let anchored = side.iter().map(|&key| (key, if stayed(&key) { last.replace(key) } else { last }));
        anchored.filter(|(key, _)| !stayed(key)).collect()
    };
    let (our_anchors, their_anchors) = (anchors(&our_common), anchors(&their_common));
    let is_contested =
        |key: &Key| we_moved.contains(key) && they_moved.contains(key) && our_anchors[key] != their_anchors[key];
    Order { items, contested: ours.iter().copied().filter(is_contested).collect() }
}

fn indices<Key: Copy + Eq + Hash>(list: &[Key]) -> RunMap<Key, usize> {
    list.iter().copied().zip(0..).collect()
}

/// The fewest items whose moving explains `side`: those outside its longest subsequence that is in the base's order.
fn moved<Key: Copy + Eq + Hash>(side: &[Key], in_base: &RunMap<Key, usize>) -> FxHashSet<Key> {
    let places = Vec::from_iter(side.iter().map(|key| in_base[key]));
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::with_capacity(side.len()));
    for (index, &place) in places.iter().enumerate() {
        let is_earlier = |&end: &usize| places[end] < place;
        // Nearly every item is where it was.
        let length = if ends.last().is_none_or(is_earlier) { ends.len() } else { ends.partition_point(is_earlier) };
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        ends.splice(length..ends.len().min(length + 1), [index]);
    }
    let mut stayed = vec![false; side.len()];
    std::iter::successors(ends.last().copied(), |&index| previous[index]).for_each(|index| stayed[index] = true);
    side.iter().zip(stayed).filter_map(|(&key, stayed)| (!stayed).then_some(key)).collect()
}

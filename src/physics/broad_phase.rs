use super::Bounds;
use crate::geom::Axis;

const LEAF_LENGTH: usize = 6;

/// Finds which of many boxes, of any sizes, overlap an area: a tree of boxes, each half of its parent's.
#[derive(Clone, Debug)]
pub struct BroadPhase<T> {
    items: Vec<(Bounds, T)>,
    /// The box around each node. The halves of node `n` are `2n + 1` and `2n + 2`.
    nodes: Vec<Bounds>,
}

impl<T> Default for BroadPhase<T> {
    fn default() -> Self {
        Self { items: Vec::new(), nodes: Vec::new() }
    }
}

impl<T> FromIterator<(Bounds, T)> for BroadPhase<T> {
    fn from_iter<I: IntoIterator<Item = (Bounds, T)>>(items: I) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        let mut nodes = vec![Bounds::default(); 2 * items.len().div_ceil(LEAF_LENGTH).next_power_of_two()];
        split(&mut items, 0, &mut nodes);
        Self { items, nodes }
    }
}

fn split<T>(items: &mut [(Bounds, T)], node: usize, nodes: &mut [Bounds]) {
    let Some(around) = items.iter().map(|item| item.0).reduce(Bounds::union) else { return };
    nodes[node] = around;
    if items.len() > LEAF_LENGTH {
        let axis = if around.size().x >= around.size().y { Axis::X } else { Axis::Y };
        let half = items.len() / 2;
        items.select_nth_unstable_by_key(half, |(bounds, _)| bounds.min.on(axis) + bounds.max.on(axis));
        let (first, second) = items.split_at_mut(half);
        split(first, 2 * node + 1, nodes);
        split(second, 2 * node + 2, nodes);
    }
}

impl<T> BroadPhase<T> {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.items.iter().map(|(_, item)| item)
    }

    /// Visits each item whose box overlaps `area`, once.
    #[inline]
    pub fn visit<'a>(&'a self, area: Bounds, mut each: impl FnMut(&'a T)) {
        if !self.items.is_empty() && self.nodes[0].overlaps(area) {
            self.descend(&self.items, 0, area, &mut each);
        }
    }

    fn descend<'a>(&self, items: &'a [(Bounds, T)], node: usize, area: Bounds, each: &mut impl FnMut(&'a T)) {
        if items.len() <= LEAF_LENGTH {
            return items.iter().filter(|(bounds, _)| bounds.overlaps(area)).for_each(|(_, item)| each(item));
        }
        let (first, second) = items.split_at(items.len() / 2);
        for (half, node) in [(first, 2 * node + 1), (second, 2 * node + 2)] {
            if self.nodes[node].overlaps(area) {
                self.descend(half, node, area, each);
            }
        }
    }
}

impl<T: Ord> BroadPhase<T> {
    /// Visits each two items whose boxes overlap, once, the lesser first.
    pub fn pairs(&self, mut each: impl FnMut(&T, &T)) {
        for (bounds, item) in &self.items {
            self.visit(*bounds, |other| {
                if item < other {
                    each(item, other);
                }
            });
        }
    }
}

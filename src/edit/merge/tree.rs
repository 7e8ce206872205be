//! Three-way merging of the tree of levels, layers and objects: what is added, removed, moved and reordered.

use std::sync::Arc;

use indexmap::IndexSet;

use super::outline::{Node, Outline};
use super::{Dispute, order, pieces};
use crate::model::{Id, Level, Piece, Shelf, Theirs};

struct Merger<'a> {
    base: &'a Outline,
    ours: &'a Outline,
    theirs: &'a Outline,
    merged: Outline,
    disputes: Vec<(Id, Dispute)>,
    /// What the merge has no place for, though they changed it or something in it.
    homeless: IndexSet<Id>,
}

/// The merged levels, and each dispute with its owner.
pub fn merge([base, ours, theirs]: [&Outline; 3]) -> (Shelf<Level>, Vec<(Id, Dispute)>) {
    let (disputes, homeless) = Default::default();
    let mut merger = Merger { base, ours, theirs, merged: ours.clone(), disputes, homeless };
    theirs.within(None).into_iter().for_each(|id| merger.take_in(id));
    merger.merge_orders();
    merger.remove_what_they_removed();
    for id in std::mem::take(&mut merger.homeless) {
        let about = if ours.nodes.contains_key(&id) { "both changed it" } else { "we removed it, and they changed it" };
        let mut piece = theirs.whole(id);
        if let Piece::Level(level) = &mut piece {
            // A full path would tell of the author's folders.
            Arc::make_mut(level).source = None;
        }
        merger.dispute(id, about, Theirs::Whole { position: theirs.position(id), piece });
    }
    merger.keep_cells_in_bounds();
    (merger.merged.levels(), merger.disputes)
}

impl Merger<'_> {
    fn dispute(&mut self, owner: Id, about: &str, theirs: Theirs) {
        self.disputes.push((owner, Dispute { about: about.into(), theirs }));
    }

    fn is_changed(&self, id: Id, node: &Node) -> bool {
        self.base
            .nodes
            .get(&id)
            .is_none_or(|old| old.parent != node.parent || !pieces::are_alike(&old.piece, &node.piece))
    }

    /// Notes the outermost thing around `id` on their side that is not here, or else `id`'s parent.
    fn note_homeless(&mut self, id: Id) {
        let missing = self.theirs.ancestry(Some(id)).filter(|id| !self.merged.nodes.contains_key(id)).last();
        let is_placeless =
            |&id: &Id| !self.merged.can_hold(self.theirs.nodes[&id].parent, &self.theirs.nodes[&id].piece);
        let outermost = missing.unwrap_or(id);
        self.homeless
            .insert(self.theirs.nodes[&outermost].parent.filter(|_| is_placeless(&outermost)).unwrap_or(outermost));
    }

    fn take_in(&mut self, id: Id) {
        let (base, theirs) = (self.base.nodes.get(&id), &self.theirs.nodes[&id]);
        if !self.is_changed(id, theirs) {
            return;
        }
        let has_room = self.merged.can_hold(theirs.parent, &theirs.piece);
        let Some(ours) = self.ours.nodes.get(&id) else {
            if base.is_none() && has_room {
                self.merged.nodes.insert(id, theirs.clone());
            } else {
                self.note_homeless(id);
            }
            return;
        };
        let mut node = ours.clone();
        let keeps_members =
            |piece: &Piece| kind(piece) == kind(&ours.piece) || self.ours.members(Some(id)).next().is_none();
        match pieces::merge(base.map(|base| &base.piece), &ours.piece, &theirs.piece).filter(|it| keeps_members(&it.0))
        {
            Some((piece, disputes)) => {
                node.piece = piece;
                self.disputes.extend(disputes.into_iter().map(|dispute| (id, dispute)));
            }
            None => _ = self.homeless.insert(id),
        }
        let old_parent = base.map(|base| base.parent);
        if theirs.parent != ours.parent && Some(theirs.parent) != old_parent {
            if theirs.parent.is_some_and(|parent| !self.merged.nodes.contains_key(&parent)) {
                self.note_homeless(id);
            } else if has_room && Some(ours.parent) == old_parent {
                node.parent = theirs.parent;
            } else {
                self.dispute(id, "they moved it elsewhere", Theirs::Moved(self.theirs.position(id)));
            }
        }
        self.merged.nodes.insert(id, node);
    }

    fn merge_orders(&mut self) {
        let holders = self.theirs.within(None).into_iter().map(Some).chain([None]);
        for parent in holders.filter(|parent| self.theirs.order.contains_key(parent)) {
            let lists =
                [self.base, self.ours, self.theirs].map(|side| side.order.get(&parent).map_or(&[][..], Vec::as_slice));
            let order = order::merge(lists);
            self.merged.order.insert(parent, order.items);
            for id in order.contested {
                self.dispute(id, "both changed its place in the order", Theirs::Moved(self.theirs.position(id)));
            }
        }
    }

    fn remove_what_they_removed(&mut self) {
        let is_removed = |id: &Id| self.base.nodes.contains_key(id) && !self.theirs.nodes.contains_key(id);
        let is_outermost = |id: &Id| is_removed(id) && !self.merged.nodes[id].parent.is_some_and(|it| is_removed(&it));
        for id in Vec::from_iter(self.merged.within(None).into_iter().filter(is_outermost)) {
            let mut all = self.merged.within(Some(id)).into_iter().chain([id]);
            let is_only_level = self.merged.members(None).eq([id]);
            if is_only_level || all.any(|id| self.merged.nodes.get(&id).is_some_and(|node| self.is_changed(id, node))) {
                self.dispute(id, "they removed it, and we changed it", Theirs::Removed);
            } else {
                self.merged.remove(id);
            }
        }
    }

    /// Where one side cut a level and the other painted beyond the cut, the level keeps our size and all the cells.
    fn keep_cells_in_bounds(&mut self) {
        for level in Vec::from_iter(self.merged.members(None)) {
            let bounds_on = |side: &Outline| match &side.nodes.get(&level)?.piece {
                Piece::Level(level) => Some(level.bounds),
                _ => None,
            };
            let Some((ours, theirs)) = bounds_on(self.ours).zip(bounds_on(self.theirs)) else { continue };
            let is_disputed = |(id, it): &(Id, Dispute)| {
                *id == level && matches!(&it.theirs, Theirs::Field { route, .. } if route == &["bounds"])
            };
            if ours != theirs
                && !self.disputes.iter().any(is_disputed)
                && let Piece::Level(level) = self.merged.whole(level)
                && sticks_out(&level)
            {
                let why = "one side cut it where the other painted";
                self.disputes.push((level.id, pieces::bounds_dispute(theirs, why)));
                let resized = Level { layers: Shelf::default(), ..pieces::with_bounds(&level, ours) };
                self.merged.nodes.insert(level.id, Node { parent: None, piece: Piece::Level(resized.into()) });
            }
        }
    }
}

fn sticks_out(level: &Level) -> bool {
    level.all_layers().iter().any(|placed| {
        let used = placed.layer.used_cells();
        level.bounds_of(placed.layer).is_some_and(|bounds| !used.is_empty() && bounds.intersection(used) != used)
    })
}

fn kind(piece: &Piece) -> &'static str {
    match piece {
        Piece::Level(_) => "level",
        Piece::Layer(layer) => layer.content.kind_name(),
        Piece::Object(_) => "object",
    }
}

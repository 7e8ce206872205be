//! A document's levels, layers and objects, taken apart so that each is found by its id wherever it has been moved.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::run_map::RunMap;
use crate::model::{Content, Id, Layer, Level, Piece, Position, Shelf};

#[derive(Clone)]
pub struct Node {
    pub parent: Option<Id>,
    /// Without its members.
    pub piece: Piece,
}

#[derive(Clone, Default)]
pub struct Outline {
    pub nodes: RunMap<Id, Node>,
    /// The order of each parent's members. Ids that are no longer its members are passed over.
    pub order: FxHashMap<Option<Id>, Vec<Id>>,
}

impl Outline {
    pub fn of(levels: &Shelf<Level>) -> Self {
        let mut outline = Self::default();
        levels.iter().for_each(|level| outline.add(None, Piece::Level(level.clone())));
        outline
    }

    /// Adds a piece and all that is in it. Whatever had one of their ids is replaced.
    pub fn add(&mut self, parent: Option<Id>, mut piece: Piece) {
        let as_pieces = |layers: Shelf<Layer>| layers.iter().cloned().map(Piece::Layer).collect();
        let members: Vec<_> = match &mut piece {
            Piece::Level(level) => as_pieces(std::mem::take(&mut Arc::make_mut(level).layers)),
            Piece::Layer(layer) => match &mut Arc::make_mut(layer).content {
                Content::Group(layers) => as_pieces(std::mem::take(layers)),
                Content::Objects(it) => std::mem::take(&mut it.objects).iter().cloned().map(Piece::Object).collect(),
                _ => Vec::new(),
            },
            Piece::Object(_) => Vec::new(),
        };
        let id = piece.id();
        self.order.entry(parent).or_default().push(id);
        self.order.remove(&Some(id));
        self.nodes.insert(id, Node { parent, piece });
        self.nodes.reserve(members.len());
        members.into_iter().for_each(|member| self.add(Some(id), member));
    }

    pub fn members(&self, parent: Option<Id>) -> impl Iterator<Item = Id> {
        let listed = self.order.get(&parent).into_iter().flatten().copied();
        listed.filter(move |id| self.nodes.get(id).is_some_and(|node| node.parent == parent))
    }

    /// All that is in `parent` at any depth, each before its own members.
    pub fn within(&self, parent: Option<Id>) -> Vec<Id> {
        let mut all = Vec::new();
        self.list_within(parent, &mut all);
        all
    }

    fn list_within(&self, parent: Option<Id>, all: &mut Vec<Id>) {
        for id in self.members(parent) {
            all.push(id);
            self.list_within(Some(id), all);
        }
    }

    /// `id`, its parent, and so on up to its level.
    pub fn ancestry(&self, id: Option<Id>) -> impl Iterator<Item = Id> {
        std::iter::successors(id, |id| self.nodes.get(id)?.parent)
    }

    pub fn position(&self, id: Id) -> Position {
        let parent = self.nodes.get(&id).and_then(|node| node.parent);
        Position { parent, after: self.members(parent).take_while(|&other| other != id).last() }
    }

    /// Whether `parent` is here, is of a kind that takes `piece`, and is not inside it.
    pub fn can_hold(&self, parent: Option<Id>, piece: &Piece) -> bool {
        let is_its_kind = match (parent.map(|id| self.nodes.get(&id).map(|node| &node.piece)), piece) {
            (None, Piece::Level(_)) | (Some(Some(Piece::Level(_))), Piece::Layer(_)) => true,
            (Some(Some(Piece::Layer(layer))), Piece::Layer(_)) => layer.children().is_some(),
            (Some(Some(Piece::Layer(layer))), Piece::Object(_)) => layer.objects().is_some(),
            _ => false,
        };
        is_its_kind && self.ancestry(parent).all(|id| id != piece.id())
    }

    /// After a sibling that is gone, it goes last.
    pub fn put_at(&mut self, id: Id, Position { parent, after }: Position) {
        let siblings = self.order.entry(parent).or_default();
        siblings.retain(|&other| other != id);
        let past = |after| siblings.iter().position(|&other| other == after).map_or(siblings.len(), |index| index + 1);
        siblings.insert(after.map_or(0, past), id);
        if let Some(node) = self.nodes.get_mut(&id) {
            node.parent = parent;
        }
    }

    pub fn remove(&mut self, id: Id) {
        self.within(Some(id)).into_iter().chain([id]).for_each(|id| self.nodes.remove(&id));
    }

    /// A piece with its members in it again.
    pub fn whole(&self, id: Id) -> Piece {
        let mut piece = self.nodes[&id].piece.clone();
        let members = || self.members(Some(id)).map(|member| self.whole(member));
        let layers = || members().filter_map(|it| if let Piece::Layer(it) = it { Some(it) } else { None }).collect();
        let objects = || members().filter_map(|it| if let Piece::Object(it) = it { Some(it) } else { None }).collect();
        match &mut piece {
            Piece::Level(level) => Arc::make_mut(level).layers = layers(),
            Piece::Layer(layer) => match &mut Arc::make_mut(layer).content {
                Content::Group(content) => *content = layers(),
                Content::Objects(content) => content.objects = objects(),
                _ => {}
            },
            Piece::Object(_) => {}
        }
        piece
    }

    pub fn levels(&self) -> Shelf<Level> {
        let pieces = self.members(None).map(|id| self.whole(id));
        pieces.filter_map(|piece| if let Piece::Level(level) = piece { Some(level) } else { None }).collect()
    }
}

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::id_index::{IdIndex, Places};
use super::{Id, Identified};

/// So few are quicker to look through than to look up.
const FEW: usize = 64;

/// An ordered list of identified things, each shared between clones until it is written to.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(transparent)]
#[cfg_attr(feature = "app", schemars(inline))]
pub struct Shelf<T> {
    items: Arc<Vec<Arc<T>>>,
    #[serde(skip, default = "IdIndex::default")]
    index: IdIndex<Vec<Arc<T>>, usize>,
}

impl<T: Identified> Places<usize> for Vec<Arc<T>> {
    fn id_at(&self, place: usize) -> Option<Id> {
        self.get(place).map(|item| item.id())
    }

    fn places(&self) -> impl Iterator<Item = (Id, usize)> {
        self.iter().map(|item| item.id()).zip(0..)
    }
}

impl<T> Shelf<T> {
    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// True where it holds none.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// In the order of the file.
    pub fn iter(&self) -> std::slice::Iter<'_, Arc<T>> {
        self.items.iter()
    }

    /// `None` where it is empty.
    pub fn first(&self) -> Option<&Arc<T>> {
        self.items.first()
    }

    /// True when neither has been written to since one was cloned from the other.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.items, &other.items)
    }

    /// An index past the end appends.
    pub fn insert(&mut self, index: usize, item: impl Into<Arc<T>>) {
        let index = index.min(self.len());
        Arc::make_mut(&mut self.items).insert(index, item.into());
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        if !self.iter().all(|item| keep(item)) {
            Arc::make_mut(&mut self.items).retain(|item| keep(item));
        }
    }
}

impl<T: Identified + Clone> Shelf<T> {
    /// Adds an item last, whatever its identity.
    pub fn push(&mut self, item: impl Into<Arc<T>>) {
        self.index.write(&mut self.items, |items| {
            items.push(item.into());
            items.len() - 1
        });
    }

    /// Its place in the order, from 0.
    pub fn index_of(&self, id: Id) -> Option<usize> {
        if self.len() > FEW { self.index.find(&self.items, id) } else { self.iter().position(|item| item.id() == id) }
    }

    /// Many calls in a row take a constant time each.
    pub fn get(&self, id: Id) -> Option<&Arc<T>> {
        self.items.get(self.index_of(id)?)
    }

    /// The first with exactly that name.
    pub fn named(&self, name: &str) -> Option<&Arc<T>> {
        self.iter().find(|item| item.name() == name)
    }

    /// Copies the item first, if a clone shares it.
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.at_mut(self.index_of(id)?)
    }

    pub(crate) fn at_mut(&mut self, index: usize) -> Option<&mut T> {
        Arc::make_mut(&mut self.items).get_mut(index).map(Arc::make_mut)
    }

    /// Unshares every item, so prefer [`Self::get_mut`] where few change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        Arc::make_mut(&mut self.items).iter_mut().map(Arc::make_mut)
    }

    /// Replaces the item that has the same identity, or appends.
    pub fn put(&mut self, item: impl Into<Arc<T>>) {
        let item = item.into();
        match self.index_of(item.id()) {
            Some(index) => self.index.write(&mut self.items, |items| {
                items[index] = item;
                index
            }),
            None => self.push(item),
        }
    }

    /// The others keep their order.
    pub fn remove(&mut self, id: Id) -> Option<Arc<T>> {
        let index = self.index_of(id)?;
        Some(Arc::make_mut(&mut self.items).remove(index))
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { items: Arc::default(), index: IdIndex::default() }
    }
}

impl<T> Clone for Shelf<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), index: self.index.clone() }
    }
}

impl<T: PartialEq> PartialEq for Shelf<T> {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other)
            || self.len() == other.len() && self.iter().zip(other).all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
    }
}

impl<T, Item: Into<Arc<T>>> FromIterator<Item> for Shelf<T> {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        Self { items: Arc::new(items.into_iter().map(Into::into).collect()), index: IdIndex::default() }
    }
}

impl<'a, T> IntoIterator for &'a Shelf<T> {
    type Item = &'a Arc<T>;
    type IntoIter = std::slice::Iter<'a, Arc<T>>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

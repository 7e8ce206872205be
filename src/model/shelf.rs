use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Id, Identified};

/// A short ordered list of identified things, each shared between clones until it is written to.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(transparent)]
#[cfg_attr(feature = "app", schemars(inline))]
pub struct Shelf<T>(Arc<Vec<Arc<T>>>);

impl<T> Shelf<T> {
    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// True where it holds none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In the order of the file.
    pub fn iter(&self) -> std::slice::Iter<'_, Arc<T>> {
        self.0.iter()
    }

    /// `None` where it is empty.
    pub fn first(&self) -> Option<&Arc<T>> {
        self.0.first()
    }

    /// True when neither has been written to since one was cloned from the other.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Adds an item last, whatever its identity.
    pub fn push(&mut self, item: impl Into<Arc<T>>) {
        self.insert(usize::MAX, item);
    }

    /// An index past the end appends.
    pub fn insert(&mut self, index: usize, item: impl Into<Arc<T>>) {
        let index = index.min(self.len());
        Arc::make_mut(&mut self.0).insert(index, item.into());
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        if !self.iter().all(|item| keep(item)) {
            Arc::make_mut(&mut self.0).retain(|item| keep(item));
        }
    }
}

impl<T: Identified + Clone> Shelf<T> {
    /// Its place in the order, from 0.
    pub fn index_of(&self, id: Id) -> Option<usize> {
        self.iter().position(|item| item.id() == id)
    }

    /// Looks through the items one by one.
    pub fn get(&self, id: Id) -> Option<&Arc<T>> {
        self.iter().find(|item| item.id() == id)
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
        Arc::make_mut(&mut self.0).get_mut(index).map(Arc::make_mut)
    }

    /// Unshares every item, so prefer [`Self::get_mut`] where few change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        Arc::make_mut(&mut self.0).iter_mut().map(Arc::make_mut)
    }

    /// Replaces the item that has the same identity, or appends.
    pub fn put(&mut self, item: impl Into<Arc<T>>) {
        let item = item.into();
        match self.index_of(item.id()) {
            Some(index) => Arc::make_mut(&mut self.0)[index] = item,
            None => self.push(item),
        }
    }

    /// The others keep their order.
    pub fn remove(&mut self, id: Id) -> Option<Arc<T>> {
        let index = self.index_of(id)?;
        Some(Arc::make_mut(&mut self.0).remove(index))
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Shelf<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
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
        Self(Arc::new(items.into_iter().map(Into::into).collect()))
    }
}

impl<'a, T> IntoIterator for &'a Shelf<T> {
    type Item = &'a Arc<T>;
    type IntoIter = std::slice::Iter<'a, Arc<T>>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

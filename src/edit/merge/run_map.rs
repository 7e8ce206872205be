//! Merging looks up every object several times over, nearly always in the order of its layer.

use std::cell::Cell;
use std::hash::Hash;
use std::ops::Index;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A map that first tries the entry that it found last, and the one added after that. A run of lookups then reads
/// memory in order, where a large hash table would miss the processor's cache at each.
#[derive(Clone)]
pub struct RunMap<Key, Value> {
    entries: IndexMap<Key, Value, FxBuildHasher>,
    last_found: Cell<usize>,
}

impl<Key: Eq + Hash, Value> RunMap<Key, Value> {
    fn index_of(&self, key: &Key) -> Option<usize> {
        let last = self.last_found.get();
        let is_at = |&index: &usize| self.entries.get_index(index).is_some_and(|(found, _)| found == key);
        let index = [last + 1, last].into_iter().find(is_at).or_else(|| self.entries.get_index_of(key))?;
        self.last_found.set(index);
        Some(index)
    }

    pub fn get(&self, key: &Key) -> Option<&Value> {
        self.index_of(key).map(|index| &self.entries[index])
    }

    pub fn get_mut(&mut self, key: &Key) -> Option<&mut Value> {
        self.entries.get_mut(key)
    }

    pub fn contains_key(&self, key: &Key) -> bool {
        self.index_of(key).is_some()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn reserve(&mut self, more: usize) {
        self.entries.reserve(more);
    }

    pub fn insert(&mut self, key: Key, value: Value) {
        self.entries.insert(key, value);
    }

    pub fn remove(&mut self, key: &Key) {
        self.entries.swap_remove(key);
    }
}

impl<Key, Value> Default for RunMap<Key, Value> {
    fn default() -> Self {
        Self { entries: IndexMap::default(), last_found: Cell::new(0) }
    }
}

impl<Key: Eq + Hash, Value> FromIterator<(Key, Value)> for RunMap<Key, Value> {
    fn from_iter<Entries: IntoIterator<Item = (Key, Value)>>(entries: Entries) -> Self {
        Self { entries: entries.into_iter().collect(), ..Self::default() }
    }
}

impl<Key: Eq + Hash, Value> Index<&Key> for RunMap<Key, Value> {
    type Output = Value;

    fn index(&self, key: &Key) -> &Value {
        self.get(key).unwrap_or_else(|| &self.entries[key])
    }
}

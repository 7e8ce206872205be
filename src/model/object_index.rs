//! Finds objects by identity, for work that follows a reference from each of them.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::Id;

/// Making a table costs about as much as this many searches without one.
const SEARCHES_PER_TABLE: u32 = 32;

/// A segment, and a place in it.
pub(super) type Place = [u32; 2];

/// All the versions of a list share one, so that history holds no tables. It serves the version that is asked most.
#[derive(Debug)]
pub(super) struct ObjectIndex<List>(Arc<Mutex<Table<List>>>);

#[derive(Debug)]
struct Table<List> {
    /// While this points to it, a list that is written to moves in memory.
    of: Weak<List>,
    places: FxHashMap<Id, Place>,
    searches_without: u32,
}

impl<List> ObjectIndex<List> {
    /// `all` is the identities in `list`, with their places.
    pub fn find(&self, list: &Arc<List>, mut all: impl Iterator<Item = (Id, Place)>, id: Id) -> Option<Place> {
        let mut table = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if table.of.as_ptr() != Arc::as_ptr(list) {
            table.searches_without += 1;
            if table.searches_without < SEARCHES_PER_TABLE {
                drop(table);
                return all.find(|&(found, _)| found == id).map(|(_, place)| place);
            }
            // Of two with one identity, the first counts.
            *table = Table {
                of: Arc::downgrade(list),
                places: Vec::from_iter(all).into_iter().rev().collect(),
                searches_without: 0,
            };
        }
        table.places.get(&id).copied()
    }
}

impl<List> Clone for ObjectIndex<List> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<List> Default for ObjectIndex<List> {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Table { of: Weak::new(), places: FxHashMap::default(), searches_without: 0 })))
    }
}

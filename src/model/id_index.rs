//! Finds things by identity in a long list that history has many versions of.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::Id;

/// Making a table costs about as much as this many searches without one.
const SEARCHES_PER_TABLE: u32 = 32;

pub(super) trait Places<Place>: Clone {
    fn id_at(&self, place: Place) -> Option<Id>;
    fn places(&self) -> impl Iterator<Item = (Id, Place)>;
}

/// All the versions of a list share one, so that history holds no tables. It is made for the version that is asked
/// most, and in any other still finds whatever has not moved.
#[derive(Debug)]
pub(super) struct IdIndex<List, Place>(Arc<Mutex<Table<List, Place>>>);

#[derive(Debug)]
struct Table<List, Place> {
    /// The version of which it has every identity. While this points to it, a list that is written to moves in memory.
    of: Weak<List>,
    places: FxHashMap<Id, Place>,
    searches_without: u32,
}

impl<List: Places<Place>, Place: Copy> IdIndex<List, Place> {
    fn table(&self) -> MutexGuard<'_, Table<List, Place>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn find(&self, list: &Arc<List>, id: Id) -> Option<Place> {
        let mut table = self.table();
        let place = table.places.get(&id).copied().filter(|&place| list.id_at(place) == Some(id));
        if place.is_some() || table.is_of(list) {
            return place;
        }
        table.searches_without += 1;
        if table.searches_without < SEARCHES_PER_TABLE {
            drop(table);
            return list.places().find(|&(found, _)| found == id).map(|(_, place)| place);
        }
        // Of two with one identity, the first counts.
        let places = Vec::from_iter(list.places()).into_iter().rev().collect();
        *table = Table { of: Arc::downgrade(list), places, searches_without: 0 };
        table.places.get(&id).copied()
    }

    /// Keeps the table whole through a write that moves nothing, and gives the place that it wrote.
    pub fn write(&self, list: &mut Arc<List>, write: impl FnOnce(&mut List) -> Place) {
        let mut table = self.table();
        let was_whole = table.is_of(list);
        let place = write(Arc::make_mut(list));
        if was_whole && let Some(id) = list.id_at(place) {
            table.of = Arc::downgrade(list);
            table.places.entry(id).or_insert(place);
        }
    }
}

impl<List, Place> Table<List, Place> {
    fn is_of(&self, list: &Arc<List>) -> bool {
        self.of.as_ptr() == Arc::as_ptr(list)
    }
}

impl<List, Place> Clone for IdIndex<List, Place> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<List, Place> Default for IdIndex<List, Place> {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Table { of: Weak::new(), places: FxHashMap::default(), searches_without: 0 })))
    }
}

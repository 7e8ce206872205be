//! The ids that Tiled knows layers and objects by.

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::format::tiled::conventions::Scope;
use crate::format::tiled::kept;
use crate::model::{Id, Level, Object};

/// An object that was made here gets an id from its identity, above those that Tiled counts out. So it has the same
/// one in every export, from any branch, with no counter in the document.
const FIRST_DERIVED: u32 = 1 << 20;
const DERIVED_RANGE: u64 = 1 << 29;

pub struct Numbers {
    by_identity: FxHashMap<Id, u32>,
    pub next_layer: u32,
    pub next_object: u32,
}

impl Numbers {
    pub fn new(level: &Level) -> Self {
        let stated =
            |key| kept::field(&level.foreign, key).and_then(|it| u32::try_from(it.as_u64()?).ok()).unwrap_or(1);
        let mut by_identity = FxHashMap::default();

        let layers = level.all_layers();
        let after_last = layers.iter().filter_map(|placed| placed.layer.number).max().unwrap_or(0).saturating_add(1);
        let (mut next_layer, mut taken) = (stated("nextlayerid").max(after_last), FxHashSet::default());
        for placed in layers {
            let number = placed.layer.number.filter(|&number| taken.insert(number)).unwrap_or_else(|| {
                let after = next_layer.saturating_add(1);
                std::mem::replace(&mut next_layer, after)
            });
            by_identity.insert(placed.layer.id, number);
        }

        let objects = level.objects().map(|(_, object)| object);
        let (imported, made): (Vec<_>, Vec<_>) = objects.partition(|object| imported_number(object).is_some());
        let count = imported.len() + made.len();
        let mut taken = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
        by_identity.reserve(count);
        for object in imported.into_iter().chain(made) {
            let derived = (FIRST_DERIVED + (object.id.derive("id").0 % DERIVED_RANGE) as u32)..;
            let is_own = Scope(level.id).holds(object.id) && imported_number(object).is_some();
            let free =
                imported_number(object).into_iter().chain(derived).find(|&number| taken.insert(number) || is_own);
            by_identity.extend(free.map(|number| (object.id, number)));
        }
        let next_object = stated("nextobjectid").max(taken.iter().max().map_or(1, |last| last.saturating_add(1)));
        Self { by_identity, next_layer, next_object }
    }

    /// `None` for what is not in this level.
    pub fn of(&self, id: Id) -> Option<u32> {
        self.by_identity.get(&id).copied()
    }
}

/// A copy has its original's number, but not the identity that goes with it.
pub fn imported_number(object: &Object) -> Option<u32> {
    object.number.filter(|&number| Scope(object.id).identity(number) == object.id)
}

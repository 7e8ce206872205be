use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::{Pixmap, decode_recolored};
use crate::model::{Color, ColorPair, Id, Image};

struct Entry {
    file: Weak<[u8]>,
    /// A recoloured image shares its file with the original, which may outlive it.
    recolor: Option<Weak<[ColorPair]>>,
    decoded: OnceLock<Option<Arc<Pixmap>>>,
}

type Key = (Id, Option<Color>);

/// Each new entry pays for looking over this many others, to see whether their documents have gone.
const SWEPT_PER_ENTRY: usize = 64;

#[derive(Default)]
struct Entries {
    all: FxHashMap<Key, Arc<Entry>>,
    added_since_sweep: usize,
}

impl Entries {
    fn make_room(&mut self) {
        self.added_since_sweep += 1;
        if self.added_since_sweep * SWEPT_PER_ENTRY >= self.all.len() {
            self.added_since_sweep = 0;
            self.all.retain(|_, entry| {
                entry.file.strong_count() > 0 && entry.recolor.as_ref().is_none_or(|it| it.strong_count() > 0)
            });
        }
    }
}

/// Decodes each image once, and forgets it after the last document that held it has gone.
#[derive(Default)]
pub struct Pictures {
    entries: Mutex<Entries>,
}

impl Pictures {
    /// `None` where the image's file is missing or does not decode.
    pub fn get(&self, image: &Image, transparent: Option<Color>) -> Option<Arc<Pixmap>> {
        let file = &image.data.as_ref()?.0;
        let entry = self.entry((image.id, transparent), file, image.recolor.as_ref());
        let pairs = image.recolor.as_deref().unwrap_or_default();
        entry.decoded.get_or_init(|| decode_recolored(file, transparent, pairs).ok().map(Arc::new)).clone()
    }

    fn entry(&self, key: Key, file: &Arc<[u8]>, recolor: Option<&Arc<[ColorPair]>>) -> Arc<Entry> {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        if !entries.all.contains_key(&key) {
            entries.make_room();
        }
        let new = || {
            Arc::new(Entry {
                file: Arc::downgrade(file),
                recolor: recolor.map(Arc::downgrade),
                decoded: OnceLock::new(),
            })
        };
        entries.all.entry(key).or_insert_with(new).clone()
    }
}

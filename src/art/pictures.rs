use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::{Pixmap, decode};
use crate::model::{Color, Id, Image};

struct Entry {
    file: Weak<[u8]>,
    decoded: OnceLock<Option<Arc<Pixmap>>>,
}

type Key = (Id, Option<Color>);

/// Decodes each image once, and forgets it after the last document that held it has gone.
#[derive(Default)]
pub struct Pictures {
    entries: Mutex<FxHashMap<Key, Arc<Entry>>>,
}

impl Pictures {
    /// `None` where the image's file is missing or does not decode.
    pub fn get(&self, image: &Image, transparent: Option<Color>) -> Option<Arc<Pixmap>> {
        let file = &image.data.as_ref()?.0;
        let entry = self.entry((image.id, transparent), file);
        entry.decoded.get_or_init(|| decode(file, transparent).ok().map(Arc::new)).clone()
    }

    fn entry(&self, key: Key, file: &Arc<[u8]>) -> Arc<Entry> {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        if !entries.contains_key(&key) {
            entries.retain(|_, entry| entry.file.strong_count() > 0);
        }
        let new = || Arc::new(Entry { file: Arc::downgrade(file), decoded: OnceLock::new() });
        entries.entry(key).or_insert_with(new).clone()
    }
}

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

/// Decodes each image once, and forgets it after the last document that held it has gone.
#[derive(Default)]
pub struct Pictures {
    entries: Mutex<FxHashMap<Key, Arc<Entry>>>,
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
        if !entries.contains_key(&key) {
            entries.retain(|_, entry| {
                entry.file.strong_count() > 0 && entry.recolor.as_ref().is_none_or(|it| it.strong_count() > 0)
            });
        }
        let new = || {
            Arc::new(Entry {
                file: Arc::downgrade(file),
                recolor: recolor.map(Arc::downgrade),
                decoded: OnceLock::new(),
            })
        };
        entries.entry(key).or_insert_with(new).clone()
    }
}

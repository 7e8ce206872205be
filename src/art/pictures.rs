use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::{Pixmap, decode};
use crate::model::{Color, Id, Image};

type Slot = Arc<OnceLock<Option<Arc<Pixmap>>>>;

/// Decodes each image once.
#[derive(Default)]
pub struct Pictures {
    decoded: Mutex<FxHashMap<(Id, Option<Color>), Slot>>,
}

impl Pictures {
    /// `None` where the image's file is missing or does not decode.
    pub fn get(&self, image: &Image, transparent: Option<Color>) -> Option<Arc<Pixmap>> {
        let bytes = &image.data.as_ref()?.0;
        let key = (image.id, transparent);
        let slot = self.decoded.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        slot.get_or_init(|| decode(bytes, transparent).ok().map(Arc::new)).clone()
    }
}

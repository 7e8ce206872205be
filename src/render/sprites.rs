//! Art cut, turned and reduced once, ready to be copied.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::art::{Pixel, Pixmap};
use crate::geom::Size;
use crate::model::{Flip, TileArt};

const BUDGET_BYTES: usize = 32 << 20;

/// A rectangle of a shared picture.
pub(super) struct Sprite {
    /// Equal only for equal pixels.
    pub key: u64,
    pixmap: Arc<Pixmap>,
    corner: [u32; 2],
    pub size: Size,
    /// No pixel is see-through.
    pub opaque: bool,
}

impl Sprite {
    /// The picture from one of the sprite's pixels on, and the distance from one row to the next.
    #[inline(always)]
    pub fn pixels_from(&self, x: usize, y: usize) -> (&[Pixel], usize) {
        let stride = self.pixmap.size.width as usize;
        (&self.pixmap.pixels[(self.corner[1] as usize + y) * stride + self.corner[0] as usize + x..], stride)
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels_from(0, y).0[..self.size.width as usize]
    }
}

#[derive(Default)]
struct Entry {
    sprite: OnceLock<Arc<Sprite>>,
    used_since_trim: AtomicBool,
}

#[derive(Default)]
pub(super) struct Sprites {
    keys: RandomState,
    entries: RwLock<FxHashMap<u64, Arc<Entry>>>,
    bytes_since_trim: AtomicUsize,
}

impl Sprites {
    /// Art that the program makes. `recipe` holds all that its pixels depend on.
    pub fn made(&self, recipe: impl Hash, make: impl FnOnce() -> Pixmap) -> Arc<Sprite> {
        self.get(recipe, || {
            let pixmap = make();
            self.bytes_since_trim.fetch_add(size_of_val(pixmap.pixels.as_slice()), Relaxed);
            ([0, 0], pixmap.size, Arc::new(pixmap))
        })
    }

    /// A part of `picture`, which is the decoded image of `art`.
    pub fn cut(&self, art: TileArt, picture: Arc<Pixmap>) -> Arc<Sprite> {
        let (corner, size) = (art.picture.corner, art.picture.size);
        let fits = |start: u32, length: u32, room: u32| start.saturating_add(length) <= room;
        if fits(corner[0], size.width, picture.size.width) && fits(corner[1], size.height, picture.size.height) {
            self.get(art, || (corner, size, picture))
        } else {
            self.made(art, || picture.cropped(corner, size))
        }
    }

    /// `sprite` flipped, and then brought to `size`.
    pub fn fitted(&self, sprite: &Arc<Sprite>, flip: Flip, size: Size) -> Arc<Sprite> {
        if flip == Flip::NONE && size == sprite.size {
            return sprite.clone();
        }
        let unflipped = if flip.has(Flip::DIAGONAL) { Size::new(size.height, size.width) } else { size };
        let make = || sprite.pixmap.resized_part(sprite.corner, sprite.size, unflipped).flipped(flip);
        self.made((sprite.key, flip, size), make)
    }

    fn get(&self, recipe: impl Hash, make: impl FnOnce() -> ([u32; 2], Size, Arc<Pixmap>)) -> Arc<Sprite> {
        let key = self.keys.hash_one(recipe);
        let known = self.entries.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        let add = || self.entries.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let entry = known.unwrap_or_else(add);
        entry.used_since_trim.store(true, Relaxed);
        let sprite = entry.sprite.get_or_init(|| {
            let (corner, size, pixmap) = make();
            let sprite = Sprite { key, pixmap, corner, size, opaque: false };
            let opaque = (0..size.height as usize).all(|y| sprite.row(y).iter().all(|pixel| pixel[3] == u8::MAX));
            self.bytes_since_trim.fetch_add(size_of::<(Entry, Sprite, Pixmap)>(), Relaxed);
            Arc::new(Sprite { opaque, ..sprite })
        });
        sprite.clone()
    }

    /// Each time a budget's worth has been made, drops what was not used since the time before. It is called between
    /// pictures, so that one which needs more than the budget does not make the same art twice.
    pub fn trim(&self) {
        if self.bytes_since_trim.load(Relaxed) > BUDGET_BYTES {
            self.bytes_since_trim.store(0, Relaxed);
            let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
            entries.retain(|_, entry| entry.used_since_trim.swap(false, Relaxed));
        }
    }
}

//! Where two versions of a document look different. Parts that they share are never read, so it costs what changed.

use super::layers::{self, Setting};
use super::raster::RasterRect;
use super::{Band, Options};
use crate::geom::PixelRect;
use crate::model::{Document, Level};

/// Rounding, and cells that stand for their neighbours, move art by up to this many raster pixels.
const SLACK: i64 = 3;

/// The changed parts of one window.
pub(super) struct Damage {
    window: RasterRect,
    scale: f64,
    pub rects: Vec<RasterRect>,
}

/// A band of a level as it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Version<'a> {
    pub document: &'a Document,
    pub level: &'a Level,
    pub band: &'a Band,
    pub options: &'a Options,
}

impl Damage {
    pub fn between(old: Version, new: Version, window: RasterRect, scale: f64) -> Self {
        let mut damage = Self { window, scale, rects: Vec::new() };
        let [old_layers, new_layers] = [old, new].map(|Version { level, band, options, .. }| {
            Setting::of_shown(level, &band.layers_of(level), options).collect::<Vec<_>>()
        });
        let same_settings = old_layers.iter().map(|layer| layer.1).eq(new_layers.iter().map(|layer| layer.1));
        if !(same_settings
            && old.band.water == new.band.water
            && old.options.terrain_colors == new.options.terrain_colors
            && same_art(old.document, new.document)
            && same_ground(old.level, new.level))
        {
            damage.add_everything();
            return damage;
        }
        for ((old_layer, _), (new_layer, setting)) in old_layers.into_iter().zip(new_layers) {
            if !std::ptr::eq(old_layer, new_layer) {
                layers::compare(new.document, old_layer, new_layer, &setting, &mut damage);
            }
        }
        damage
    }

    fn in_window(&self, area: PixelRect) -> RasterRect {
        RasterRect::covering(area, self.scale).grown(SLACK).intersection(self.window)
    }

    /// Whether a change to these pixels of the level would show.
    pub fn matters(&self, area: PixelRect) -> bool {
        !self.in_window(area).is_empty()
    }

    pub fn add(&mut self, area: PixelRect) {
        self.rects.extend(Some(self.in_window(area)).filter(|rect| !rect.is_empty()));
    }

    pub fn add_everything(&mut self) {
        self.rects = vec![self.window];
    }
}

fn same_art(old: &Document, new: &Document) -> bool {
    old.tilesets == new.tilesets
        && old.images == new.images
        && old.sprites == new.sprites
        && old.textures == new.textures
        && old.terrain_sets == new.terrain_sets
}

fn same_ground(old: &Level, new: &Level) -> bool {
    old.bounds == new.bounds && old.grid == new.grid
}

/// Items of either list, such that the lists are the same without them.
pub(super) fn differing<'a, T>(
    old: &'a [T],
    new: &'a [T],
    same: impl Fn(&T, &T) -> bool + Copy,
) -> impl Iterator<Item = &'a T> {
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| same(old, new)).count();
    let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
    let paired = old.len().min(new.len());
    let changed = old.iter().zip(new).filter(move |(old, new)| !same(old, new)).flat_map(|(old, new)| [old, new]);
    changed.chain(&old[paired..]).chain(&new[paired..])
}

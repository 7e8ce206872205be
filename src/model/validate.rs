//! The checks that every document passes, whether it came from a file or from an edit.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::limits::{CELL_COORDINATE, IMAGE_SIDE, LEVEL_SIDE, NESTING, SHEET_SIDE};
use super::{Clip, Document, Id, Level, Sprite, Tileset};
use crate::geom::{CellRect, PixelPos, Size};

/// What is wrong, and with which part of the document.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{part}: {problem}")]
pub struct Invalid {
    /// In words, such as `layer "Ground"`.
    pub part: String,
    /// The cause and, where there is one, the limit.
    pub problem: String,
}

fn within(part: impl Fn() -> String, checked: Result<(), String>) -> Result<(), Invalid> {
    checked.map_err(|problem| Invalid { part: part(), problem })
}

fn check_size(what: &str, Size { width, height }: Size) -> Result<(), String> {
    if [width, height].iter().all(|side| (1..=IMAGE_SIDE).contains(side)) {
        return Ok(());
    }
    Err(format!("{what} is {width}×{height} px; each side must be from 1 to {IMAGE_SIDE}"))
}

/// JSON cannot hold any other number, so a document with one could not be opened again.
fn check_finite<const COUNT: usize>(what: &str, places: [PixelPos; COUNT]) -> Result<(), String> {
    if places.iter().all(|at| at.is_finite()) { Ok(()) } else { Err(format!("{what} is not a finite number")) }
}

fn check_bounds(bounds: CellRect) -> Result<(), String> {
    let (width, height) = (bounds.width(), bounds.height());
    if ![width, height].iter().all(|side| (1..=LEVEL_SIDE).contains(side)) {
        return Err(format!("its size is {width}×{height} cells; each side must be from 1 to {LEVEL_SIDE}"));
    }
    if bounds.intersection(CellRect::default().grown(CELL_COORDINATE)) != bounds {
        return Err(format!("it reaches past cell {CELL_COORDINATE}, the limit"));
    }
    Ok(())
}

impl Level {
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let level = || format!("level {:?}", self.name);
        within(level, check_size("its cell", self.grid.cell))?;
        within(level, self.node_size.map_or(Ok(()), |side| check_size("its walking node", Size::square(side))))?;
        within(level, self.bounds.map_or(Ok(()), check_bounds))?;
        within(level, check_finite("its place or its parallax origin", [self.world_position, self.parallax_origin]))?;
        if self.grid.pixels_from_cells().is_some_and(|lattice| lattice.inverse().is_none()) {
            return within(level, Err("its skew leaves its cells no area".into()));
        }
        within(|| format!("the screen of {}", level()), self.screen.map_or(Ok(()), check_bounds))?;
        for placed in self.all_layers() {
            let layer = || format!("layer {:?}", placed.layer.name);
            within(layer, placed.layer.cell_size.map_or(Ok(()), |size| check_size("its cell", size)))?;
            within(layer, check_finite("its offset or its parallax", [placed.layer.offset, placed.layer.parallax]))?;
            if placed.depth > NESTING {
                return within(layer, Err(format!("groups are nested more than {NESTING} deep, the limit")));
            }
            if !(0.0..=1.0).contains(&placed.layer.opacity) {
                return within(layer, Err(format!("its opacity is {}; it must be from 0 to 1", placed.layer.opacity)));
            }
        }
        Ok(())
    }
}

impl Clip {
    pub fn validate(&self) -> Result<(), Invalid> {
        Level { layers: self.layers.clone(), ..Level::new(Id::default(), "stamp", self.grid, Some(self.area)) }
            .validate()
    }
}

impl Tileset {
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), Invalid> {
        let Some(sheet) = self.sheet else { return Ok(()) };
        let tileset = || format!("tileset {:?}", self.name);
        within(tileset, check_size("its tile", self.tile_size))?;
        if sheet.columns.max(sheet.rows) > SHEET_SIDE {
            let (columns, rows) = (sheet.columns, sheet.rows);
            return within(tileset, Err(format!("it has {columns}×{rows} tiles; the limit is {SHEET_SIDE} a side")));
        }
        Ok(())
    }
}

impl Sprite {
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let sprite = || format!("sprite {:?}", self.name);
        within(sprite, check_size("its picture", self.size))?;
        let square = check_size("a square of its footprint", Size::square(self.footprint.square));
        within(sprite, if self.footprint.rows() > 0 { square } else { Ok(()) })
    }
}

impl Document {
    /// Whether a file that held it would be opened. Ask before saving one that a program has made.
    pub fn validate(&self) -> Result<(), Invalid> {
        let document = || "the document".to_owned();
        if self.levels.is_empty() {
            return within(document, Err("it has no level".into()));
        }
        self.levels.iter().try_for_each(|level| level.validate())?;
        for (_, object) in self.levels.iter().flat_map(|level| level.objects()) {
            within(|| format!("object {:?}", object.name), check_finite("its place", [object.at]))?;
        }
        self.stamps.iter().try_for_each(|stamp| stamp.clip.validate())?;
        self.validate_assets()?;
        let all = Vec::from_iter(self.identities());
        let mut seen = FxHashSet::with_capacity_and_hasher(all.len(), FxBuildHasher);
        match all.into_iter().find(|&id| !seen.insert(id)) {
            Some(id) => within(document, Err(format!("two things have the id {id}; change one of them"))),
            None => Ok(()),
        }
    }

    pub(crate) fn validate_assets(&self) -> Result<(), Invalid> {
        self.tilesets.iter().try_for_each(|tileset| tileset.validate())?;
        self.sprites.iter().try_for_each(|sprite| sprite.validate())?;
        self.terrain_sets.iter().try_for_each(|set| set.validate())
    }

    /// Those of its tilesets, levels, layers and objects.
    #[doc(hidden)]
    pub fn identities(&self) -> impl Iterator<Item = Id> {
        let in_levels = self.levels.iter().flat_map(|level| {
            let layers = || level.all_layers().into_iter().map(|placed| placed.layer);
            let objects = layers().filter_map(|layer| layer.objects()).flat_map(|content| content.objects.ids());
            layers().map(|layer| layer.id).chain(objects).chain([level.id])
        });
        self.tilesets.iter().map(|tileset| tileset.id).chain(in_levels)
    }
}

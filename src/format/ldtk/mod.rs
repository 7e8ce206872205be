//! LDtk projects, in only.

mod background;
mod definitions;
mod entities;
mod fields;
mod layers;
mod schema;

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::intake::Intake;
use super::{FileError, Files, Opened, json};
use crate::geom::{CellRect, Grid, PixelPos, PixelRect};
use crate::model::{Id, Level, Tileset, Value, unused_name};

/// Pixels between levels that LDtk gives no places, and between worlds, so that no edge leads from one to the next.
const GAP: f64 = 64.0;

pub fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"jsonVersion\"") && text.contains("\"defs\"")
}

pub fn read(path: &Path, text: &str, files: &dyn Files) -> Result<Opened, FileError> {
    let schema::Project { defs, default_grid_size, world_layout, levels, worlds } = json::parse(path, text)?;
    let seed = Id::hashed(text);
    let mut reader = Reader {
        path,
        seed,
        definitions: &defs,
        intake: Intake::new(files),
        tilesets: FxHashMap::default(),
        entity_art: entities::art_collection(seed),
        entity_ids: FxHashSet::default(),
    };
    reader.definitions()?;
    let only_world = schema::World { identifier: String::new(), world_layout, levels };
    let mut taken = PixelRect::NOTHING;
    for world in [only_world].into_iter().chain(worlds) {
        taken = taken.union(reader.world(world, default_grid_size.unwrap_or(16), taken)?);
    }
    if !reader.entity_art.tiles.is_empty() {
        reader.intake.document.tilesets.push(reader.entity_art);
    }
    reader.intake.document.drop_unused_images();
    reader.intake.finish(path)
}

struct Reader<'a> {
    path: &'a Path,
    /// Of every identity.
    seed: Id,
    definitions: &'a schema::Definitions,
    intake: Intake<'a>,
    /// By their uids.
    tilesets: FxHashMap<i64, Id>,
    /// The rectangles of sheets that entities show.
    entity_art: Tileset,
    entity_ids: FxHashSet<Id>,
}

impl Reader<'_> {
    /// Adds a world's levels below those that lie in `taken`, and returns where they lie.
    fn world(&mut self, world: schema::World, default_cell: u32, taken: PixelRect) -> Result<PixelRect, FileError> {
        let mut area = PixelRect::NOTHING;
        let mut places = Vec::new();
        for level in &world.levels {
            let after = if area.has_area() { area.max + PixelPos::new(GAP, GAP) } else { PixelPos::ZERO };
            let at = match world.world_layout.as_deref() {
                Some("LinearHorizontal") => PixelPos::new(after.x, 0.0),
                Some("LinearVertical") => PixelPos::new(0.0, after.y),
                _ => PixelPos::new(level.world_x, level.world_y),
            };
            area = area.union(PixelRect::new(at.x, at.y, level.px_wid.into(), level.px_hei.into()));
            places.push(at);
        }
        let is_below = taken.has_area() && area.has_area();
        let shift = PixelPos::new(0.0, if is_below { taken.max.y + GAP - area.min.y } else { 0.0 });
        for (level, at) in world.levels.into_iter().zip(places) {
            let level = self.with_layers(level)?;
            let is_taken = |name: &str| self.intake.document.levels.named(name).is_some();
            let in_world = format!("{} {}", world.identifier, level.identifier);
            let name =
                unused_name(if is_taken(&level.identifier) { in_world.trim() } else { &level.identifier }, is_taken);
            let level = Level { world_position: at + shift, ..self.level(name, &level, default_cell)? };
            self.intake.document.levels.push(level);
        }
        Ok(area.moved(shift))
    }

    /// A level whose own file is missing stays in its place, empty.
    fn with_layers(&mut self, level: schema::Level) -> Result<schema::Level, FileError> {
        let reference = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none());
        match reference.and_then(|reference| self.intake.fetch(self.path, reference, "level")) {
            Some((file, bytes)) => json::parse(&file, &self.intake.text(&file, bytes)?),
            None => Ok(level),
        }
    }

    fn level(&mut self, name: String, source: &schema::Level, default_cell: u32) -> Result<Level, FileError> {
        let layers = source.layer_instances.as_deref().unwrap_or_default();
        let mut uses = BTreeMap::<u32, usize>::new();
        layers.iter().filter(|it| it.kind != "Entities").for_each(|it| *uses.entry(it.grid_size).or_default() += 1);
        let cell = uses.into_iter().max_by_key(|&(_, count)| count).map_or(default_cell, |(size, _)| size);
        let cells = |pixels: u32| i32::try_from(pixels.div_ceil(cell.max(1))).unwrap_or(i32::MAX);
        let bounds = CellRect::from_size(cells(source.px_wid), cells(source.px_hei));
        let mut level = Level::new(self.seed.derive("level").derive(&name), name, Grid::square(cell), Some(bounds));
        level.validate().map_err(|invalid| FileError::new(self.path, invalid))?;
        level.background = source.color;
        level.properties = self.properties(&source.field_instances, cell, &[]);
        if source.world_depth != 0 {
            level.properties.insert("worldDepth".into(), Value::Whole(source.world_depth));
        }
        level.layers = self.background(level.id, source)?.into_iter().collect();
        for (index, layer) in layers.iter().rev().enumerate() {
            let place = format!("level {:?}, layer {:?}", level.name, layer.identifier);
            let id = level.id.derive(index.to_string());
            let added = self
                .layers(id, &level, layer)
                .map_err(|cause| FileError::new(self.path, format!("{place}: {cause}")))?;
            added.into_iter().for_each(|layer| level.layers.push(layer));
        }
        if level.layers.iter().any(|layer| layer.parallax != PixelPos::new(1.0, 1.0)) {
            level.parallax_origin = level.extent().centre();
        }
        Ok(level)
    }
}

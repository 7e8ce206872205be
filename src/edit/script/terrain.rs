//! The lines and questions about terrain and water.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::Script;
use super::names::Names;
use crate::autotile::{Layout, Values, missing_cases};
use crate::edit::{BeachFolder, Edit, EditError, Ink, TerrainEdit};
use crate::geom::{CellPos, CellRect};
use crate::model::{Color, Layer, Terrain, TerrainArt, TerrainSet};

fn set_of<'a>(names: &Names<'a>, layer: &str) -> Result<&'a TerrainSet, EditError> {
    let layer = names.layer(layer)?;
    Ok(names.document.terrain_of(layer).ok_or_else(|| EditError::wrong_layer(layer, "terrain"))?.1)
}

/// The art that a layout gives, with its top left on `tile`.
fn laid_out(
    names: &Names,
    tileset: Option<String>,
    layout: Option<Layout>,
    tile: u32,
) -> Result<Option<TerrainArt>, EditError> {
    match (tileset, layout) {
        (Some(tileset), Some(layout)) => {
            let art = layout.art(names.tileset(&tileset)?, names.tile(&tileset, tile)?.id);
            let [columns, rows] = layout.size();
            let no_room = || {
                format!("that layout takes {columns}×{rows} tiles, which {tileset:?} does not have from tile {tile}")
            };
            art.map(Some).ok_or_else(|| EditError::refused(no_room()))
        }
        (None, None) => Ok(None),
        _ => Err(EditError::refused(r#"give "tileset" and "layout" together"#)),
    }
}

/// Adds or changes one terrain, or one depth.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainSettings {
    layer: String,
    value: u8,
    name: Option<String>,
    color: Option<Color>,
    solid: Option<bool>,
    ford: Option<bool>,
    /// Zero is nothing.
    lies_on: Option<u8>,
    tileset: Option<String>,
    layout: Option<Layout>,
    #[serde(default)]
    tile: u32,
}

impl TerrainSettings {
    pub(super) fn edit(self, names: &Names) -> Result<Edit, EditError> {
        let mut set = set_of(names, &self.layer)?.clone();
        let new = set.new_terrain(self.value);
        let old = set.terrains.remove(&self.value).unwrap_or(new);
        let terrain = Terrain {
            name: self.name.unwrap_or(old.name),
            color: self.color.unwrap_or(old.color),
            solid: self.solid.or(self.ford.map(|ford| !ford)).unwrap_or(old.solid),
            lies_on: self.lies_on.or(old.lies_on).filter(|&below| below != 0),
            art: laid_out(names, self.tileset, self.layout, self.tile)?.or(old.art),
            foreign: old.foreign,
        };
        set.terrains.insert(self.value, terrain);
        Ok(TerrainEdit::put_set(set).into())
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaterSettings {
    layer: String,
    /// A picture file.
    surface: Option<String>,
    speed: Option<f64>,
    /// A folder of pictures.
    beach: Option<String>,
    tileset: Option<String>,
    layout: Option<Layout>,
    #[serde(default)]
    tile: u32,
}

impl WaterSettings {
    pub(super) fn edit(self, script: &Script, names: &Names) -> Result<Edit, EditError> {
        let mut set = set_of(names, &self.layer)?.clone();
        let water =
            set.water.as_mut().ok_or_else(|| EditError::refused(format!("layer {:?} is not water", self.layer)))?;
        let surface = self.surface.map(|file| script.image(&file)).transpose()?;
        water.surface = surface.as_ref().map_or(water.surface, |image| image.id);
        water.speed = self.speed.unwrap_or(water.speed);
        water.beach = laid_out(names, self.tileset, self.layout, self.tile)?.or(water.beach.take());
        let folder = self
            .beach
            .map(|folder| BeachFolder::open(&script.path.parent().unwrap_or(Path::new("")).join(folder), script.files));
        let beach = folder.transpose().map_err(|error| EditError::refused(error.to_string()))?;
        let settings =
            TerrainEdit::PutSet { set: set.clone().into(), tilesets: Vec::new(), images: Vec::from_iter(surface) };
        Ok([settings].into_iter().chain(beach.map(|beach| beach.into_edit(set))).collect())
    }
}

/// The terrain brush, for the first of a tileset's terrains with that name.
pub(super) fn brush(names: &Names, tileset: &str, terrain: &str) -> Result<Ink, EditError> {
    let tileset = names.tileset(tileset)?;
    let found = tileset.wang_sets.iter().enumerate().find_map(|(set, wang_set)| {
        let (color, _) = (1..=u8::MAX).zip(&wang_set.colors).find(|(_, color)| color.name == terrain)?;
        Some(Ink::Terrain { tileset: tileset.id, set, color })
    });
    found.ok_or_else(|| EditError::refused(format!("tileset {:?} has no terrain named {terrain:?}", tileset.name)))
}

pub(super) fn cell(names: &Names, layer: &Layer, at: CellPos, value: u8) -> Json {
    let mut answer = json!({"value": value});
    if let Some(content) = layer.terrain().filter(|_| names.document.is_water(layer)) {
        let values = Values::read(content, names.level.bounds_of(layer), CellRect::new(at, 1, 1));
        answer["code"] = values.case(at, |value| value != 0).code().into();
    }
    answer
}

/// For each terrain, and the beach, that lacks art: the cases that it lacks.
pub(super) fn missing_art(names: &Names, layer: &str) -> Result<Json, EditError> {
    let set = set_of(names, layer)?;
    let terrains =
        set.terrains.values().filter_map(|terrain| Some((terrain.name.as_str(), terrain.art.as_ref()?, false)));
    let beach = set.water.iter().filter_map(|water| Some(("beach", water.beach.as_ref()?, true)));
    let lacking = terrains.chain(beach).filter_map(|(name, art, is_beach)| {
        let cases = missing_cases(names.document, art, is_beach).into_iter().map(|case| art.pattern.describe(case));
        Some((name.to_owned(), Json::from(Some(cases.collect::<Vec<_>>()).filter(|cases| !cases.is_empty())?)))
    });
    Ok(lacking.collect::<Map<_, _>>().into())
}

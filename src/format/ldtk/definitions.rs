//! What a project's levels share: tilesets, the meanings of IntGrid values, enums and entity types.

use std::sync::Arc;

use super::{Reader, schema};
use crate::format::{FileError, collision_guess};
use crate::geom::Size;
use crate::model::{ChoiceList, Color, Id, Sheet, Terrain, TerrainSet, Tileset, Value};
use crate::obstacles::has_word;

/// Nothing that is named so blocks the way, even in a layer of collisions.
const OPEN_WORDS: [&str; 12] =
    ["ladder", "oneway", "way", "spike", "lava", "acid", "hazard", "empty", "air", "sky", "background", "bg"];
/// These block wherever they are.
const SOLID_WORDS: [&str; 3] = ["rock", "stone", "block"];

impl Reader<'_> {
    pub(super) fn definitions(&mut self) -> Result<(), FileError> {
        let definitions = self.definitions;
        for definition in &definitions.tilesets {
            self.tileset(definition)?;
        }
        let int_grids: Vec<_> = definitions.layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
        for layer in &int_grids {
            let set = self.terrain_set(layer, int_grids.len() == 1);
            self.intake.document.terrain_sets.put(set);
        }
        for list in definitions.enums.iter().chain(&definitions.external_enums) {
            let (name, options) = (list.identifier.clone(), list.values.iter().map(|it| it.id.clone()).collect());
            self.intake.document.choice_lists.put(ChoiceList {
                id: self.seed.derive("enum").derive(&name),
                name,
                options,
            });
        }
        for entity in &definitions.entities {
            let kind = self.object_type(entity);
            self.intake.document.object_types.put(kind);
        }
        Ok(())
    }

    fn tileset(&mut self, definition: &schema::TilesetDefinition) -> Result<(), FileError> {
        let &schema::TilesetDefinition { uid, px_wid, px_hei, tile_grid_size, spacing, padding, .. } = definition;
        let Some(reference) = &definition.rel_path else { return Ok(()) };
        let image = self.intake.image(self.path, reference, Size::new(px_wid, px_hei))?;
        // LDtk counts a partial column or row.
        let pitch = tile_grid_size.saturating_add(spacing).max(1);
        let [columns, rows] =
            [px_wid, px_hei].map(|side| side.saturating_sub(padding.saturating_mul(2)).div_ceil(pitch));
        let sheet = Sheet { image: image.id, columns, rows, margin: padding, spacing, transparent: None };
        let mut tileset =
            Tileset::new(Id::default(), &definition.identifier, Size::square(tile_grid_size), Some(sheet));
        tileset.validate().map_err(|invalid| FileError::new(self.path, invalid))?;
        let tags = definition.enum_tags.iter().flat_map(|tag| {
            tag.tile_ids.iter().map(|&number| (number, tag.enum_value_id.as_str(), Value::Switch(true)))
        });
        let data = definition.custom_data.iter().map(|it| (it.tile_id, "data", Value::Text(it.data.clone())));
        for (number, name, value) in tags.chain(data) {
            if let Some(tile) = tileset.tile_numbered(number) {
                Arc::make_mut(tileset.tiles.entry(tile).or_default()).properties.insert(name.to_owned(), value);
            }
        }
        tileset.id = Id::hashed(serde_json::to_vec(&tileset).unwrap_or_default());
        self.tilesets.insert(uid, tileset.id);
        self.intake.document.tilesets.put(tileset);
        Ok(())
    }

    pub(super) fn terrain_set_id(&self, layer_uid: i64) -> Id {
        self.seed.derive("values").derive(layer_uid.to_le_bytes())
    }

    fn terrain_set(&self, layer: &schema::LayerDefinition, is_only_one: bool) -> TerrainSet {
        let is_solid_layer = collision_guess::has_solid_name(&layer.identifier);
        let terrain = |(counted, value): (i64, &schema::IntGridValue)| {
            let number = u8::try_from(value.value.unwrap_or(counted)).ok().filter(|&number| number > 0)?;
            let name = value.identifier.clone().unwrap_or_else(|| format!("{} {number}", layer.identifier));
            let is_plain_first = is_only_one && number == 1 && value.identifier.is_none();
            let seems_solid = collision_guess::has_solid_name(&name) || has_word(&name, &SOLID_WORDS) || is_plain_first;
            let solid = (is_solid_layer || seems_solid) && !has_word(&name, &OPEN_WORDS);
            Some((number, Terrain { solid, ..Terrain::new(name, value.color.unwrap_or(Color::WHITE)) }))
        };
        let terrains = (1..).zip(&layer.int_grid_values).filter_map(terrain).collect();
        TerrainSet {
            id: self.terrain_set_id(layer.uid),
            name: layer.identifier.clone(),
            terrains,
            ..TerrainSet::default()
        }
    }
}

use std::sync::Arc;

use super::{Reader, schema};
use crate::geom::{PixelPos, Size};
use crate::model::{
    Color, Id, Object, ObjectLayer, ObjectType, Shape, Tile, TileData, TileId, TilePicture, Tileset, TypeSize,
};

/// An entity may show any rectangle of a sheet, so each one becomes a tile of this collection.
pub fn art_collection(seed: Id) -> Tileset {
    Tileset { keep_aspect: true, ..Tileset::new(seed.derive("entity art"), "Entity art", Size::default(), None) }
}

impl Reader<'_> {
    pub(super) fn object_type(&mut self, definition: &schema::EntityDefinition) -> ObjectType {
        let (name, color) = (&definition.identifier, definition.color.unwrap_or(Color::WHITE));
        ObjectType {
            look: self.look(definition, definition.tile_rect),
            size: TypeSize::Pixels(PixelPos::new(definition.width, definition.height)),
            fields: definition.field_defs.iter().map(|field| self.field(field)).collect(),
            ..ObjectType::new(self.seed.derive("type").derive(name), name, color)
        }
    }

    pub(super) fn entities(&mut self, layer_id: Id, layer: &schema::Layer) -> ObjectLayer {
        let objects = (0u64..).zip(&layer.entity_instances).map(|(index, entity)| {
            let own_id = entity.iid.as_ref().map(|iid| self.entity_id(iid)).filter(|&id| self.entity_ids.insert(id));
            let definition = self.definitions.entities.iter().find(|it| it.identifier == entity.identifier);
            let shape = definition.map_or(Shape::Rectangle, |definition| self.look(definition, entity.tile));
            let defaults = self.intake.document.object_types.named(&entity.identifier).map(|kind| &kind.fields[..]);
            let id = own_id.unwrap_or_else(|| layer_id.derive(index.to_le_bytes()));
            Object {
                class: entity.identifier.clone(),
                anchor: entity.pivot.into(),
                properties: self.properties(&entity.field_instances, layer.grid_size, defaults.unwrap_or_default()),
                ..Object::new(id, shape, entity.px.into(), PixelPos::new(entity.width, entity.height))
            }
        });
        ObjectLayer { objects: objects.collect(), ..ObjectLayer::default() }
    }

    /// LDtk's own icons are not ours to show, so an entity with one is a plain marker.
    fn look(&mut self, definition: &schema::EntityDefinition, tile: Option<schema::TileRect>) -> Shape {
        let marker = if definition.render_mode == "Ellipse" { Shape::Ellipse } else { Shape::Rectangle };
        tile.and_then(|tile| self.art_tile(tile)).map_or(marker, Shape::Tile)
    }

    fn art_tile(&mut self, rect: schema::TileRect) -> Option<Tile> {
        let sheet = self.intake.document.tilesets.get(*self.tilesets.get(&rect.tileset_uid)?)?.sheet?;
        let [x, y, width, height] = rect.src_rect.unwrap_or([rect.x, rect.y, rect.w, rect.h]);
        let picture = Some(TilePicture { image: sheet.image, corner: [x, y], size: Size::new(width, height) });
        let art = &mut self.entity_art;
        if let Some((&known, _)) = art.tiles.iter().find(|(_, data)| data.picture == picture) {
            return Some(Tile::new(art.id, known));
        }
        let id = TileId::try_from(art.tiles.len() as u32).ok()?;
        art.tiles.insert(id, Arc::new(TileData { picture, ..TileData::default() }));
        art.tile_size = Size::new(art.tile_size.width.max(width), art.tile_size.height.max(height));
        Some(Tile::new(art.id, id))
    }
}

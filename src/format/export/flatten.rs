//! Bakes what only this editor has into what every tile map format has: tiles on one grid, pictures, and properties.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Planner, loose_tiles, paint, palette_swaps, triggers};
use crate::format::collision_guess::{self, SOLID_PROPERTIES};
use crate::format::tiled;
use crate::geom::Size;
use crate::model::limits::IMAGE_SIDE;
use crate::model::{
    Collision, Content, Document, Flip, Id, Image, Layer, Level, Object, Part, Shape, Sheet, Shelf, Tile, TileData,
    TileId, TilePicture, Tileset, Value,
};
use crate::render::Renderer;

/// What it returns has no terrain, paint, loose tiles, cell sizes of a layer's own, sprites or triggers.
pub fn flatten(document: &Document, planner: &mut Planner) -> Result<Document, String> {
    let renderer = Renderer::default();
    for placed in document.levels.iter().flat_map(|level| level.all_layers()) {
        if placed.layer.terrain().is_some() {
            let kind = if document.is_water(placed.layer) { "water" } else { "terrain" };
            planner.baked(format!("the {kind} layer {:?} becomes plain tiles", placed.layer.name));
        }
    }
    if !document.stamps.is_empty() {
        planner.lost("saved stamps");
    }
    if document.levels.iter().any(|level| level.screen.is_some()) {
        planner.lost("the division into screens");
    }
    let mut flat = renderer.bake_all(document).map_err(|error| error.to_string())?;
    paint::bake(&mut flat, &renderer, planner)?;
    palette_swaps::bake(&mut flat, &renderer, planner);
    fit_sheets(&mut flat, &renderer, planner);
    let sprite_tiles = add_sprite_tileset(&mut flat);
    let before = flat.clone();
    for (level, original) in flat.levels.iter_mut().zip(&before.levels) {
        let mut flattener = Flattener { document: &before, level: original, sprite_tiles: &sprite_tiles, planner };
        level.layers = flattener.layers(&original.layers);
    }
    Ok(flat)
}

/// Other programs count a sheet's columns from its picture, so a picture that ends in a partial one is made to fit.
fn fit_sheets(document: &mut Document, renderer: &Renderer, planner: &mut Planner) {
    for tileset in &document.tilesets.clone() {
        let Some((sheet, image)) = tileset.sheet.and_then(|it| Some((it, document.images.get(it.image)?))) else {
            continue;
        };
        let counted = Sheet::cut(image.id, image.size, tileset.tile_size, sheet.margin, sheet.spacing);
        let last = TileId::at(sheet.columns.wrapping_sub(1), sheet.rows.wrapping_sub(1)).and_then(|it| tileset.art(it));
        let Some(last) = last.filter(|_| (counted.columns, counted.rows) != (sheet.columns, sheet.rows)) else {
            continue;
        };
        let Some(picture) = renderer.pictures().get(image, None) else { continue };
        let TilePicture { corner: [x, y], size, .. } = last.picture;
        let size =
            Size::from([x.saturating_add(size.width), y.saturating_add(size.height)].map(|it| it.min(IMAGE_SIDE)));
        let fitted = Image::new(image.name.clone(), size, picture.cropped([0, 0], size).to_png());
        planner.baked(format!("the picture of {:?} is padded to whole tiles", tileset.name));
        let sheet = Some(Sheet { image: document.add_image(fitted), ..sheet });
        document.tilesets.put(Tileset { sheet, ..Tileset::clone(tileset) });
    }
}

/// Adds the sprites that are in use as a collection of tiles.
fn add_sprite_tileset(document: &mut Document) -> FxHashMap<Id, Tile> {
    let mut tileset = Tileset::new(Id::hashed("sprites as tiles"), "Sprites", Default::default(), None);
    let mut tiles = FxHashMap::default();
    for (_, object) in document.levels.iter().flat_map(|level| level.objects()) {
        let Shape::Sprite { sprite, .. } = object.shape else { continue };
        let Some(index) = document.sprites.index_of(sprite).filter(|_| !tiles.contains_key(&sprite)) else { continue };
        let (Some(sprite), Ok(id)) = (document.sprites.get(sprite), TileId::try_from(index as u32)) else { continue };
        let blocked = sprite.areas(Part::Blocked).into_iter();
        let collision =
            blocked.map(|area| Object::new(Id::default(), Shape::Rectangle, area.min, area.size())).collect();
        let picture = Some(TilePicture { image: sprite.image, corner: [0, 0], size: sprite.size });
        tileset.tiles.insert(id, Arc::new(TileData { picture, collision, ..TileData::default() }));
        tileset.tile_size.width = tileset.tile_size.width.max(sprite.size.width);
        tileset.tile_size.height = tileset.tile_size.height.max(sprite.size.height);
        tiles.insert(sprite.id, Tile::new(tileset.id, id));
    }
    if !tiles.is_empty() {
        document.tilesets.put(tileset);
    }
    tiles
}

struct Flattener<'a, 'p> {
    document: &'a Document,
    level: &'a Level,
    sprite_tiles: &'a FxHashMap<Id, Tile>,
    planner: &'a mut Planner<'p>,
}

impl Flattener<'_, '_> {
    fn layers(&mut self, layers: &Shelf<Layer>) -> Shelf<Layer> {
        layers.iter().flat_map(|layer| self.layer(Layer::clone(layer))).collect()
    }

    fn layer(&mut self, mut layer: Layer) -> Vec<Layer> {
        state_collision(&mut layer);
        let has_own_grid = self.level.grid_of(&layer) != self.level.grid;
        match &mut layer.content {
            Content::Group(members) => *members = self.layers(members),
            Content::Objects(content) => content.objects = content.objects.iter().map(|it| self.object(it)).collect(),
            Content::Tiles(content) if has_own_grid || !content.loose.is_empty() => {
                let name = &layer.name;
                self.planner
                    .baked(format!("stacked and off-grid tiles of {name:?} become more layers and tile objects"));
                return loose_tiles::spread(self.document, self.level, &layer);
            }
            _ => {}
        }
        vec![layer]
    }

    fn object(&mut self, original: &Arc<Object>) -> Arc<Object> {
        let mut object = original.clone();
        for (name, value) in self.missing_defaults(original) {
            Arc::make_mut(&mut object).properties.insert(name, value);
        }
        if let Shape::Sprite { sprite, mirrored } = original.shape {
            self.planner.baked("sprites become tile objects");
            let flip = if mirrored { Flip::HORIZONTAL } else { Flip::NONE };
            let tile = self.sprite_tiles.get(&sprite).map(|&tile| Shape::Tile(Tile { flip, ..tile }));
            Arc::make_mut(&mut object).shape = tile.unwrap_or(Shape::Rectangle);
        }
        if let Some(trigger) = &original.trigger {
            self.planner.baked("triggers become properties whose names start with \"trigger.\"");
            let object = Arc::make_mut(&mut object);
            object.properties.extend(triggers::as_properties(trigger, &self.planner.whole, self.level));
            object.trigger = None;
        }
        object
    }

    /// A game that reads only the export knows no types. One that read a Tiled map before needs nothing new.
    fn missing_defaults(&mut self, object: &Object) -> Vec<(String, Value)> {
        let document = self.document;
        let Some(kind) = document.object_type(document.class_of(object)) else { return Vec::new() };
        let is_built_in = document.object_types.get(kind.id).is_none();
        if tiled::is_project_type(kind) || is_built_in && object.number.is_some() {
            return Vec::new();
        }
        let is_missing = |name: &String| !object.properties.contains_key(name);
        let values = kind.fields.iter().filter(|field| is_missing(&field.name));
        let values =
            values.filter_map(|field| Some((field.name.clone(), document.value(object, &field.name)?.clone())));
        // Loaders from before Tiled 1.12 refuse lists, so an empty one is not worth writing.
        values.filter(|(_, value)| *value != Value::List(Vec::new())).collect()
    }
}

/// Says in a property what the user chose, where opening the export would guess otherwise.
fn state_collision(layer: &mut Layer) {
    let (is_solid, stated) = (layer.collision == Collision::Solid, collision_guess::stated(&layer.properties));
    let can_collide = layer.tiles().is_some() || layer.objects().is_some();
    let seems_solid = || can_collide && collision_guess::has_solid_name(&layer.name);
    let is_clear = stated.map_or_else(|| !is_solid && !seems_solid(), |stated| stated == is_solid);
    if !layer.collision_guessed && !is_clear && layer.collision != Collision::Shapes {
        let known = layer.properties.keys().find(|name| collision_guess::is_solid_property(name));
        layer.properties.insert(known.map_or(SOLID_PROPERTIES[0], String::as_str).to_owned(), Value::Switch(is_solid));
    }
}

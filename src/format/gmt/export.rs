use std::path::Path;

use super::{WALL, words};
use crate::format::export::{NO_TILE, Planner, flatten, number_rows, written_cells};
use crate::format::relative_to;
use crate::geom::PixelPos;
use crate::model::{
    Collision, Content, Document, Flip, Layer, Level, Object, PlaySettings, Shape, TileData, Tileset, Value,
};

/// Writes a file for each level.
pub fn export(document: &Document, planner: &mut Planner) -> Result<(), String> {
    let flat = flatten(document, planner)?;
    for (level, path) in flat.levels.iter().zip(planner.level_paths(&flat, "gmt")) {
        let text = Writer { document: &flat, level, planner }.map(&path)?;
        planner.add(path, text, false);
    }
    let play = PlaySettings { roles: Default::default(), ..PlaySettings::clone(&document.play) };
    if play != super::play_settings() {
        planner.lost("the settings for play");
    }
    if !document.properties.is_empty() || !document.object_types.is_empty() {
        planner.lost("the document's own properties and object types");
    }
    Ok(())
}

struct Writer<'a, 'p> {
    document: &'a Document,
    level: &'a Level,
    planner: &'a mut Planner<'p>,
}

impl Writer<'_, '_> {
    fn map(&mut self, path: &Path) -> Result<String, String> {
        let (document, level, cell) = (self.document, self.level, self.level.grid.cell);
        let layers = level.all_layers();
        let first_tile = layers.iter().find_map(|placed| placed.layer.tiles()?.cells.iter().next());
        let tileset =
            first_tile.and_then(|(_, tile)| document.tilesets.get(tile.tileset)).or(document.tilesets.first());
        let area = written_cells(level, &Layer::new(level.id, "", Content::Tiles(Default::default())));
        let origin = level.grid.pixel_bounds(area).min;
        self.lost_if(!level.grid.is_upright(), "the shape of the grid, which becomes orthogonal");
        self.lost_if(!level.properties.is_empty() || level.background.is_some(), "the properties of levels");

        let (name, width, height) = (words::title(&level.name), area.width(), area.height());
        let mut sections = vec![format!("# Map {name}\n{width} {height} {} {}\n", cell.width, cell.height)];
        sections.extend(tileset.map(|tileset| self.tileset(tileset, path)));
        for placed in &layers {
            let (layer, name) = (placed.layer, words::title(&placed.layer.name));
            let plain = Layer {
                collision_guessed: layer.collision_guessed,
                ..Layer::new(layer.id, &layer.name, layer.content.clone())
            };
            self.lost_if(
                Layer { number: None, collision: Collision::None, ..Layer::clone(layer) } != plain,
                "the settings and properties of layers",
            );
            self.lost_if(
                layer.collision == Collision::Solid,
                "that whole layers are solid; give their tiles shapes instead",
            );
            match &layer.content {
                Content::Tiles(content) => {
                    let tiles = || content.cells.iter().map(|(_, tile)| tile);
                    let is_ours = |id| tileset.is_some_and(|tileset| tileset.id == id);
                    self.lost_if(tiles().any(|tile| tile.flip != Flip::NONE), "the flips of tiles");
                    self.lost_if(
                        tiles().any(|tile| !is_ours(tile.tileset)),
                        "tiles from any tileset but a level's first",
                    );
                    let tile = |cell| content.cells.get(cell).filter(|tile| is_ours(tile.tileset)).zip(tileset);
                    let number = |cell| tile(cell).map_or(NO_TILE, |(tile, tileset)| tileset.number_of(tile.id).into());
                    sections.push(format!("# TileLayer {name}\n{}", number_rows(area, ' ', number)?));
                }
                Content::Objects(content) => {
                    let lines: String =
                        content.objects.iter().map(|it| self.object(it, placed.offset - origin)).collect();
                    sections.push(format!("# ObjectGroup {name}\n{lines}"));
                }
                Content::Group(_) => self.planner.baked("the layers of groups stand on their own"),
                _ => self.planner.lost(format!("the picture of layer {:?}", layer.name)),
            }
        }
        Ok(sections.join("\n"))
    }

    fn tileset(&mut self, tileset: &Tileset, map: &Path) -> String {
        let is_plain =
            tileset.sheet.is_some_and(|sheet| (sheet.margin, sheet.spacing, sheet.transparent) == (0, 0, None));
        let is_cut_by_cells = is_plain && tileset.tile_size == self.level.grid.cell;
        self.lost_if(
            !is_cut_by_cells,
            "how the tileset is cut: the format has one sheet of cell-sized tiles, edge to edge",
        );
        let is_at_home = self.level.source.as_ref().is_some_and(|source| source.parent() == map.parent());
        let image = tileset.sheet.and_then(|sheet| self.document.images.get(sheet.image)).map(|image| {
            let reused = self.planner.unchanged_source(image).filter(|_| is_at_home);
            relative_to(map, &reused.unwrap_or_else(|| self.planner.image_beside(map, image)))
        });
        let mut text =
            format!("# Tileset {}\n{}\n", words::title(&tileset.name), words::title(&image.unwrap_or_default()));
        for (&tile, data) in &tileset.tiles {
            let held =
                TileData { collision: data.collision.clone(), objects: data.objects.clone(), ..TileData::default() };
            self.lost_if(held != **data, "the types, properties and animations of tiles");
            let walls =
                data.collision.iter().map(|it| Object { name: WALL[0].into(), class: WALL[1].into(), ..it.clone() });
            for object in walls.chain(data.objects.iter().cloned()) {
                text += &format!("{} {}", tileset.number_of(tile), self.object(&object, PixelPos::ZERO));
            }
        }
        text
    }

    fn object(&mut self, object: &Object, shift: PixelPos) -> String {
        let is_box = matches!(object.shape, Shape::Point | Shape::Rectangle) && object.rotation == 0.0;
        self.lost_if(!is_box, "the shapes and art of objects, which become upright boxes");
        let (at, size) =
            if is_box { (object.top_left(), object.size) } else { (object.bounds().min, object.bounds().size()) };
        let mut fields = vec![words::field(&object.name), words::field(&object.class)];
        fields.extend([at.x + shift.x, at.y + shift.y, size.x, size.y].map(|number| number.to_string()));
        for (key, value) in &object.properties {
            let text = match value {
                Value::Text(text) | Value::File(text) | Value::Choice { value: text, .. } => text.clone(),
                Value::Whole(number) => number.to_string(),
                Value::Number(number) => number.to_string(),
                Value::Switch(on) => on.to_string(),
                Value::Color(color) => color.map(String::from).unwrap_or_default(),
                _ => {
                    self.planner.lost("properties that are references, points, lists or groups");
                    continue;
                }
            };
            self.lost_if(!matches!(value, Value::Text(_)), "the types of properties, which become text");
            fields.extend([words::field(key), words::field(&text)]);
        }
        fields.join(" ") + "\n"
    }

    fn lost_if(&mut self, is_lost: bool, what: &str) {
        if is_lost {
            self.planner.lost(what);
        }
    }
}

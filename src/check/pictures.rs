//! Images that are missing, and terrain with no art.

use rustc_hash::FxHashSet;

use super::{Kind, Place, Problem};
use crate::autotile::missing_cases;
use crate::geom::CellPos;
use crate::model::{
    Content, Document, Id, Image, Level, PlacedLayer, Shape, Terrain, TerrainArt, TerrainLayer, TerrainSet, Tile,
};

/// How many of the cases that have no art a message lists.
const LISTED_CASES: usize = 3;

pub(super) fn missing_images(document: &Document) -> impl Iterator<Item = &Image> {
    document.images.iter().map(|image| &**image).filter(|image| image.data.is_none())
}

pub(super) fn missing_image(image: &Image, place: Place) -> Problem {
    Problem::new(Kind::MissingImage, place, format!("the image {:?} is missing", image.name))
}

fn place_of_cell(level: &Level, placed: PlacedLayer, cell: CellPos) -> Place {
    let area = level.grid_of(placed.layer).cell_box(cell).moved(placed.offset);
    Place { layer: Some(placed.layer.id), ..Place::of_area(area) }
}

/// Each image that the level shows, with the first place where it does.
pub(super) fn images_in(document: &Document, level: &Level) -> Vec<(Id, Place)> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut add =
        |image: Option<Id>, place: Place| found.extend(image.filter(|&it| seen.insert(it)).map(|it| (it, place)));
    let of_tile = |tile: Tile| {
        let tileset = document.tilesets.get(tile.tileset)?;
        tileset.sheet.map(|sheet| sheet.image).or_else(|| Some(tileset.art(tile.id)?.picture.image))
    };
    for placed in level.all_layers() {
        let in_layer = Place { layer: Some(placed.layer.id), ..Place::default() };
        match &placed.layer.content {
            Content::Tiles(tiles) => {
                let mut last = None;
                for (cell, tile) in tiles.cells.iter().filter(|&(_, tile)| last.replace(tile) != Some(tile)) {
                    add(of_tile(tile), place_of_cell(level, placed, cell));
                }
                tiles.loose.iter().for_each(|loose| add(of_tile(loose.tile), in_layer));
            }
            Content::Terrain(content) => {
                let Some(set) = document.terrain_sets.get(content.set) else { continue };
                let tilesets = set.arts().filter_map(|art| document.tilesets.get(art.tileset));
                tilesets.flat_map(|tileset| tileset.images()).for_each(|image| add(Some(image), in_layer));
                add(set.water.as_ref().map(|water| water.surface), in_layer);
            }
            Content::Paint(paint) => {
                paint
                    .textures()
                    .chain(paint.base)
                    .for_each(|id| add(document.textures.get(id).map(|it| it.image), in_layer));
            }
            Content::Objects(content) => {
                for object in content.objects.iter() {
                    let image = match object.shape {
                        Shape::Tile(tile) => of_tile(tile),
                        Shape::Sprite { sprite, .. } => document.sprites.get(sprite).map(|sprite| sprite.image),
                        _ => None,
                    };
                    add(image, Place::of_object(placed, object));
                }
            }
            Content::Image(content) => add(content.image, in_layer),
            Content::Group(_) => {}
        }
    }
    found
}

pub(super) fn terrain_problems(document: &Document, level: &Level) -> Vec<Problem> {
    let mut problems = Vec::new();
    for placed in level.all_layers() {
        let Some(content) = placed.layer.terrain() else { continue };
        let Some(set) = document.terrain_sets.get(content.set) else {
            let message = format!("the terrain set of the layer {:?} no longer exists", placed.layer.name);
            problems.push(Problem::new(
                Kind::BrokenReference,
                Place { layer: Some(placed.layer.id), ..Place::default() },
                message,
            ));
            continue;
        };
        for (cell, message) in gaps_in(document, content, set) {
            problems.push(Problem::new(Kind::MissingArt, place_of_cell(level, placed, cell), message));
        }
    }
    problems
}

/// What is painted and cannot be drawn as it should be, each with a cell that it is painted in.
fn gaps_in(document: &Document, content: &TerrainLayer, set: &TerrainSet) -> Vec<(CellPos, String)> {
    let first_cell =
        |test: &dyn Fn(u8) -> bool| content.cells.iter().find(|&(_, value)| test(value)).map(|(cell, _)| cell);
    if let Some(water) = &set.water {
        let lack = water.beach.as_ref().and_then(|art| lack_of(document, art, true));
        return Vec::from_iter(
            lack.and_then(|lack| Some((first_cell(&|_| true)?, format!("the beach of {:?} {lack}", set.name)))),
        );
    }
    // A set with no art at all marks cells for the game, and is not meant to be seen.
    let is_drawn = set.arts().next().is_some();
    let gap = |(&value, terrain): (&u8, &Terrain)| {
        let lack =
            terrain.art.as_ref().map_or(is_drawn.then(|| "has no art".into()), |art| lack_of(document, art, false))?;
        Some((first_cell(&|painted| painted == value)?, format!("the terrain {:?} {lack}", terrain.name)))
    };
    set.terrains.iter().filter_map(gap).collect()
}

fn lack_of(document: &Document, art: &TerrainArt, is_beach: bool) -> Option<String> {
    let cases = missing_cases(document, art, is_beach);
    let listed: Vec<_> = cases.iter().take(LISTED_CASES).map(|&case| art.pattern.describe(case)).collect();
    let rest =
        if cases.len() > LISTED_CASES { format!(" and {} more", cases.len() - LISTED_CASES) } else { String::new() };
    (!cases.is_empty()).then(|| format!("has no art for {}{rest}", listed.join(", ")))
}

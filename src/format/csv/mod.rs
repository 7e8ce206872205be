//! Grids of numbers between commas: one for each layer, or one that says where a level can be walked.

use super::export::{NO_TILE, Planner, number_rows, written_cells};
use crate::model::{Content, Document, Flip, Layer, Level, Tile, TileLayer};
use crate::obstacles::WalkingGrid;

/// Tile layers hold tile numbers and terrain layers their values.
pub fn export_layers(document: &Document, planner: &mut Planner) -> Result<(), String> {
    let mut grids = Vec::new();
    for level in &document.levels {
        for layer in level.all_layers().into_iter().map(|placed| placed.layer) {
            let text = match &layer.content {
                Content::Tiles(content) => tiles(document, level, layer, content, planner)?,
                Content::Terrain(content) => {
                    planner.baked(format!("the layer {:?} is written as its values, with 0 for none", layer.name));
                    number_rows(written_cells(level, layer), ',', |cell| content.cells.get(cell).into())?
                }
                Content::Group(_) => continue,
                _ => {
                    planner.lost(format!("the layer {:?}, which has no cells", layer.name));
                    continue;
                }
            };
            let prefix = if document.levels.len() > 1 { format!("{}_", level.name) } else { String::new() };
            grids.push((prefix + &layer.name, text));
        }
    }
    if grids.is_empty() {
        return Err("there is no tile or terrain layer".into());
    }
    planner.lost("images, properties and the settings of layers");
    add_all(planner, grids, "csv");
    Ok(())
}

/// 1 where a node is blocked and 0 where it is open.
pub fn export_walking_grids(document: &Document, planner: &mut Planner) -> Result<(), String> {
    let mut grids = Vec::new();
    for level in &document.levels {
        let (grid, side) = (WalkingGrid::new(&planner.whole, level), WalkingGrid::node_size_of(level));
        grids.push((level.name.clone(), number_rows(grid.nodes(), ',', |node| (!grid.is_open(node)).into())?));
        planner.remark(format!("in {:?} a node is {side} px a side; 1 is blocked and 0 is open", level.name));
    }
    planner.lost("everything but where one can walk");
    add_all(planner, grids, "walk.csv");
    Ok(())
}

/// One grid goes to the target. Several each go to a file named after the target and themselves.
fn add_all(planner: &mut Planner, grids: Vec<(String, String)>, extension: &str) {
    let name = planner.target.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (stem, count) =
        (&name[..name.floor_char_boundary(name.len().saturating_sub(extension.len() + 1))], grids.len());
    for (label, text) in grids {
        let path =
            if count == 1 { planner.target.clone() } else { planner.beside(&format!("{stem}_{label}"), extension) };
        planner.add(path, text, false);
    }
    if count > 1 {
        planner.remark(format!("{count} files are written, whose names start with {stem}_"));
    }
}

/// Where a layer uses several tilesets, the numbers of each go on from those of the one before.
fn tiles(
    document: &Document,
    level: &Level,
    layer: &Layer,
    content: &TileLayer,
    planner: &mut Planner,
) -> Result<String, String> {
    let (mut starts, mut next) = (Vec::new(), 0);
    for tileset in document.tilesets.iter().filter(|it| content.cells.iter().any(|(_, tile)| tile.tileset == it.id)) {
        if next > 0 {
            planner.remark(format!("in {:?} the tiles of {:?} count from {next}", layer.name, tileset.name));
        }
        starts.push((tileset, next));
        next += tileset.tile_ids().last().map_or(0, |&last| i64::from(tileset.number_of(last)) + 1);
    }
    if content.cells.iter().any(|(_, tile)| tile.flip != Flip::NONE) {
        planner.lost(format!("the flips of tiles in {:?}", layer.name));
    }
    if !content.loose.is_empty() {
        planner.lost(format!("the stacked and off-grid tiles of {:?}", layer.name));
    }
    let number = |tile: Tile| {
        let (tileset, start) = starts.iter().find(|(tileset, _)| tileset.id == tile.tileset)?;
        Some(start + i64::from(tileset.number_of(tile.id)))
    };
    number_rows(written_cells(level, layer), ',', |cell| content.cells.get(cell).and_then(number).unwrap_or(NO_TILE))
}

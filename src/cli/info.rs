use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::{Outcome, open};
use crate::geom::Size;
use crate::model::{Collision, Content, Document, Id, Level, PlacedLayer};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    input: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    levels: Vec<LevelSummary<'a>>,
    tilesets: Vec<TilesetSummary<'a>>,
    images: Vec<ImageSummary<'a>>,
}

#[derive(Serialize)]
struct LevelSummary<'a> {
    id: Id,
    name: &'a str,
    grid: &'static str,
    cell: Size,
    /// In cells; `None` where it is infinite.
    size: Option<[i32; 2]>,
    layers: Vec<LayerSummary<'a>>,
}

#[derive(Serialize)]
struct LayerSummary<'a> {
    id: Id,
    name: &'a str,
    kind: &'static str,
    depth: usize,
    visible: bool,
    collision: Collision,
    /// Its cells that are not empty, its objects or its layers.
    count: Option<u64>,
}

#[derive(Serialize)]
struct TilesetSummary<'a> {
    id: Id,
    name: &'a str,
    tile: Size,
    tiles: usize,
}

#[derive(Serialize)]
struct ImageSummary<'a> {
    name: &'a str,
    size: Size,
    /// `None` where it is missing.
    bytes: Option<usize>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let document = open(&arguments.input)?;
    let (summary, mut out) = (summarise(&document), io::stdout().lock());
    if arguments.json { writeln!(out, "{}", serde_json::to_string(&summary)?) } else { print(&summary, &mut out) }?;
    Ok(ExitCode::SUCCESS)
}

fn summarise(document: &Document) -> Summary<'_> {
    let tilesets = document.tilesets.iter().map(|tileset| TilesetSummary {
        id: tileset.id,
        name: &tileset.name,
        tile: tileset.tile_size,
        tiles: tileset.tile_ids().len(),
    });
    let images = document.images.iter().map(|image| ImageSummary {
        name: &image.name,
        size: image.size,
        bytes: image.data.as_ref().map(|data| data.0.len()),
    });
    let levels = document.levels.iter().map(|level| summarise_level(level));
    Summary { levels: levels.collect(), tilesets: tilesets.collect(), images: images.collect() }
}

fn summarise_level(level: &Level) -> LevelSummary<'_> {
    LevelSummary {
        id: level.id,
        name: &level.name,
        grid: level.grid.kind_name(),
        cell: level.grid.cell,
        size: level.bounds.map(|bounds| [bounds.width(), bounds.height()]),
        layers: level.all_layers().into_iter().map(summarise_layer).collect(),
    }
}

fn summarise_layer(PlacedLayer { layer, depth, .. }: PlacedLayer<'_>) -> LayerSummary<'_> {
    let count = match &layer.content {
        Content::Tiles(tiles) => Some(tiles.cells.map.cells_where(|_| true).len() + tiles.loose.len() as u64),
        Content::Terrain(terrain) => Some(terrain.cells.cells_where(|_| true).len()),
        Content::Objects(content) => Some(content.objects.len() as u64),
        Content::Group(layers) => Some(layers.len() as u64),
        Content::Paint(_) | Content::Image(_) => None,
    };
    let (id, kind, visible, collision) = (layer.id, layer.content.kind_name(), layer.visible, layer.collision);
    LayerSummary { id, name: &layer.name, kind, depth, visible, collision, count }
}

fn print(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let pixels = |size: Size| format!("{}×{} px", size.width, size.height);
    for level in &summary.levels {
        let size = level.size.map_or("infinite".into(), |[width, height]| format!("{width}×{height}"));
        writeln!(out, "level {:?}: {size}, {} cells of {}", level.name, level.grid, pixels(level.cell))?;
        for layer in level.layers.iter().rev() {
            let count = layer.count.map(|count| format!(" ({count})")).unwrap_or_default();
            let hidden = if layer.visible { "" } else { ", hidden" };
            let collision = match layer.collision {
                Collision::None => "",
                Collision::Shapes => ", collides by shapes",
                Collision::Solid => ", solid",
            };
            writeln!(
                out,
                "{}{:?}: {}{count}{collision}{hidden}",
                "  ".repeat(layer.depth + 1),
                layer.name,
                layer.kind
            )?;
        }
    }
    for tileset in &summary.tilesets {
        writeln!(out, "tileset {:?}: {} tiles of {}", tileset.name, tileset.tiles, pixels(tileset.tile))?;
    }
    for image in &summary.images {
        let bytes = image.bytes.map_or("missing".into(), |bytes| format!("{bytes} bytes"));
        writeln!(out, "image {:?}: {}, {bytes}", image.name, pixels(image.size))?;
    }
    Ok(())
}

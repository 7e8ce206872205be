use std::sync::Arc;

use super::{Reader, schema};
use crate::format::collision_guess;
use crate::geom::{CellRect, CellSet, Grid, PixelPos, PixelRect, Size};
use crate::model::{Collision, Content, Flip, Id, Layer, Level, LooseTile, TerrainLayer, Tile, TileId, TileLayer};

impl Reader<'_> {
    /// An IntGrid layer with rules becomes two: its values, and over them its tiles.
    pub(super) fn layers(&mut self, id: Id, level: &Level, source: &schema::Layer) -> Result<Vec<Layer>, String> {
        let definition = self.definitions.layers.iter().find(|it| it.uid == source.layer_def_uid);
        let drift = definition.map_or(PixelPos::ZERO, |it| PixelPos::new(it.parallax_factor_x, it.parallax_factor_y));
        let layer = |id: Id, name: String, content: Content| Layer {
            visible: source.visible.unwrap_or(true),
            opacity: source.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            offset: PixelPos::new(source.offset_x, source.offset_y),
            parallax: PixelPos::new(1.0, 1.0) - drift,
            cell_size: Some(Size::square(source.grid_size)).filter(|&size| size != level.grid.cell),
            collision_guessed: true,
            ..Layer::new(id, name, content)
        };
        if source.grid_size == 0 {
            return Err("__gridSize is 0; it must be at least 1".into());
        }
        let name = source.identifier.clone();
        Ok(match source.kind.as_str() {
            "Entities" => vec![layer(id, name, Content::Objects(self.entities(id, source)))],
            "IntGrid" => {
                let tiles = Some(self.tiles(source)?).filter(|tiles| *tiles != TileLayer::default());
                let tiles =
                    tiles.map(|tiles| layer(id.derive("tiles"), format!("{name} tiles"), Content::Tiles(tiles)));
                [layer(id, name, Content::Terrain(self.values(source)?))].into_iter().chain(tiles).collect()
            }
            _ => {
                let is_solid = source.kind == "Tiles" && collision_guess::has_solid_name(&name);
                let collision = if is_solid { Collision::Solid } else { Collision::None };
                vec![Layer { collision, ..layer(id, name, Content::Tiles(self.tiles(source)?)) }]
            }
        })
    }

    fn values(&mut self, source: &schema::Layer) -> Result<TerrainLayer, String> {
        let (area, found) = (cells_of(source), source.int_grid_csv.len());
        if found as u64 != area.area() {
            return Err(format!("intGridCsv has {found} cells, but its size is {}×{}", area.width(), area.height()));
        }
        if source.int_grid_csv.iter().any(|&value| value > u8::MAX.into()) {
            self.intake.warn(self.path, format!("the values of {:?} over 255 are left out", source.identifier));
        }
        let values: Vec<u8> = source.int_grid_csv.iter().map(|&value| value.try_into().unwrap_or(0)).collect();
        let mut content = TerrainLayer { set: self.terrain_set_id(source.layer_def_uid), ..TerrainLayer::default() };
        content.cells.set_block(area, &values);
        Ok(content)
    }

    /// A tile takes a cell if it fills one and nothing lies under it. The others are loose, and keep their order.
    fn tiles(&mut self, source: &schema::Layer) -> Result<TileLayer, String> {
        let mut content = TileLayer::default();
        if source.grid_tiles.is_empty() && source.auto_layer_tiles.is_empty() {
            return Ok(content);
        }
        if !source.auto_layer_tiles.is_empty() {
            self.intake.warn(self.path, "auto-layer rules arrive as the tiles that they made, and no longer run");
        }
        let tileset = source.tileset.and_then(|uid| self.intake.document.tilesets.get(*self.tilesets.get(&uid)?));
        let Some((tileset, sheet)) = tileset.and_then(|tileset| Some((tileset.clone(), tileset.sheet?))) else {
            self.intake
                .warn(self.path, format!("the tiles of {:?} are left out: their sheet has no file", source.identifier));
            return Ok(content);
        };
        let (grid, area) = (Grid::square(source.grid_size), cells_of(source));
        let (mut loose, mut covered) = (Vec::new(), CellSet::default());
        for placed in source.grid_tiles.iter().chain(&source.auto_layer_tiles) {
            let pitch = tileset.tile_size.width.saturating_add(sheet.spacing);
            let [column, row] = placed.src.map(|at| at.saturating_sub(sheet.margin) / pitch);
            let id = TileId::at(column, row).ok_or_else(|| format!("src {:?} is far outside the sheet", placed.src))?;
            let tile = Tile { tileset: tileset.id, id, flip: Flip::from(placed.f & 0b11) };
            let (place, opacity) =
                (PixelRect::at(placed.px.into(), tileset.tile_size.extent()), placed.a.unwrap_or(1.0));
            let cell = grid.cell_at(place.min);
            if opacity >= 1.0 && grid.cell_box(cell) == place && area.contains(cell) && !covered.contains(cell) {
                content.cells.set(cell, Some(tile)).map_err(|error| error.to_string())?;
            } else {
                loose.push(LooseTile { at: place.min, tile, opacity: opacity.clamp(0.0, 1.0) });
            }
            covered.insert_rect(grid.cells_covering(place).intersection(area));
        }
        Ok(TileLayer { loose: Arc::new(loose), ..content })
    }
}

fn cells_of(layer: &schema::Layer) -> CellRect {
    CellRect::from_size(layer.columns.into(), layer.rows.into())
}

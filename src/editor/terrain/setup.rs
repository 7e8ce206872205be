//! Giving a terrain its art: a layout is dropped on a sheet, and single tiles are then put right.

use std::sync::Arc;

use crate::autotile::{Layout, missing_cases};
use crate::edit::{EditError, TerrainEdit};
use crate::editor::Editor;
use crate::geom::{CellPos, Grid, PixelPos, PixelRect, Transform};
use crate::model::{Case, Document, Pattern, TerrainArt, TerrainSet, TileData, TileId, Tileset};

/// What is being given art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Terrain(u8),
    Beach,
}

/// The state of the dialog. Nothing reaches the document until it is accepted.
#[derive(Clone, Debug)]
pub struct TerrainSetup {
    /// As it was, but for what its terrain lies on.
    pub set: TerrainSet,
    pub subject: Subject,
    pub grid: Grid,
    pub name: String,
    /// The sheet that is shown, with any weights that have been changed.
    pub tileset: Option<Arc<Tileset>>,
    pub layout: Layout,
    pub art: Option<TerrainArt>,
    /// Whether a click changes one tile, and does not drop the layout.
    pub is_fixing: bool,
    /// The tile whose weight is shown.
    pub chosen: Option<TileId>,
}

/// From the unit square to the ground of a tile that is shown in `area`: all of it, or on a slanted grid the rhombus
/// at its foot.
pub fn tile_face(area: PixelRect, tileset: &Tileset, grid: &Grid) -> Transform {
    let upright = Transform { origin: area.min, ..Transform::scale(area.size()) };
    let Some(lattice) = grid.pixels_from_cells().filter(|_| !grid.is_upright()) else { return upright };
    let cell = grid.cell_box(CellPos::default());
    let foot = PixelPos::new(area.min.x, area.max.y) - tileset.offset;
    let from_foot = lattice.then(Transform::translation(-PixelPos::new(cell.min.x, cell.max.y)));
    from_foot.then(Transform { origin: foot, ..Transform::scale([area.width() / cell.width(); 2].into()) })
}

impl TerrainSetup {
    pub(super) fn new(document: &Document, set: &TerrainSet, subject: Subject, grid: Grid) -> Self {
        let mut set = set.clone();
        let (name, art) = match subject {
            Subject::Terrain(value) => {
                let new = set.new_terrain(value);
                let terrain = set.terrains.entry(value).or_insert(new);
                (terrain.name.clone(), terrain.art.clone())
            }
            Subject::Beach => ("Beach".into(), set.water.as_ref().and_then(|water| water.beach.clone())),
        };
        let tileset = art.as_ref().and_then(|art| document.tilesets.get(art.tileset)).cloned();
        let suits = |layout: &Layout| art.as_ref().is_some_and(|art| art.pattern == layout.pattern());
        let layout = Layout::ALL.into_iter().find(suits).unwrap_or(Layout::Edges);
        let is_fixing = art.as_ref().is_some_and(|art| art.pattern != Pattern::Quarters);
        Self { set, subject, grid, name, tileset, layout, art, is_fixing, chosen: None }
    }

    /// Moves to another sheet. One that is exactly the size of a layout gets it at once.
    pub fn show_sheet(&mut self, tileset: &Arc<Tileset>) {
        if self.tileset.as_ref().is_some_and(|shown| shown.id == tileset.id) {
            return;
        }
        (self.tileset, self.art, self.is_fixing, self.chosen) = (Some(tileset.clone()), None, false, None);
        let fills_sheet =
            |layout: &Layout| tileset.sheet.is_some_and(|sheet| layout.size() == [sheet.columns, sheet.rows]);
        let usual = if self.subject == Subject::Beach { Layout::Codes } else { self.layout };
        if let Some(layout) = [usual].into_iter().chain(Layout::ALL).find(fills_sheet) {
            self.layout = layout;
            self.drop_layout(TileId::default(), false);
        }
    }

    /// Takes up another layout, and lays it where the art so far begins.
    pub fn choose_layout(&mut self, layout: Layout) {
        let tiles = self.art.take().map(|art| art.tiles).unwrap_or_default();
        (self.layout, self.is_fixing, self.chosen) = (layout, false, None);
        let first = |part: fn(TileId) -> u32| tiles.keys().map(|&tile| part(tile)).min();
        if let Some(corner) =
            first(TileId::column).zip(first(TileId::row)).and_then(|(column, row)| TileId::at(column, row))
        {
            self.drop_layout(corner, false);
        }
    }

    /// The art of the layout with its top left on `corner`, or as near as it fits.
    pub fn laid_at(&self, corner: TileId) -> Option<TerrainArt> {
        let (tileset, [columns, rows]) = (self.tileset.as_ref()?, self.layout.size());
        let last = [tileset.sheet?.columns.checked_sub(columns)?, tileset.sheet?.rows.checked_sub(rows)?];
        self.layout.art(tileset, TileId::at(corner.column().min(last[0]), corner.row().min(last[1]))?)
    }

    /// `as_variants` adds its tiles to those there are.
    pub fn drop_layout(&mut self, corner: TileId, as_variants: bool) {
        let Some(mut art) = self.laid_at(corner) else { return };
        self.chosen = art.tiles.keys().next().copied().filter(|_| as_variants);
        if let Some(old) = self.art.take().filter(|_| as_variants) {
            art.tiles = old.tiles.into_iter().chain(art.tiles).collect();
        }
        self.art = Some(art);
    }

    /// A click on a tile, at `within` of its [`tile_face`]: it switches the side or corner there. In the middle, it
    /// takes the tile into the terrain, or only chooses one that is.
    pub fn click(&mut self, tile: TileId, within: PixelPos) {
        let (Some(tileset), pattern) = (&self.tileset, self.layout.pattern()) else { return };
        let art =
            self.art.get_or_insert_with(|| TerrainArt { tileset: tileset.id, pattern, tiles: Default::default() });
        let third = |along: f64| ((along * 3.0).floor() as i32).clamp(0, 2) - 1;
        let half = |along: f64| if along < 0.5 { -1 } else { 1 };
        let step = match (pattern, [third(within.x), third(within.y)]) {
            (_, [0, 0]) => [0, 0],
            (Pattern::Corners, _) => [half(within.x), half(within.y)],
            (Pattern::Edges, _) if (within.x - 0.5).abs() > (within.y - 0.5).abs() => [half(within.x), 0],
            (Pattern::Edges, _) => [0, half(within.y)],
            (_, step) => step,
        };
        let inside = if step == [0, 0] { Case::ALL } else { Case::default() };
        let case = art.tiles.entry(tile).or_insert(pattern.reduce(inside));
        let clicked = Case::from_steps(|it| it == step);
        let with_sides = Case::from_steps(|it| [step, [step[0], 0], [0, step[1]]].contains(&it));
        *case = pattern.reduce(Case(if case.0 & clicked.0 == 0 { case.0 | with_sides.0 } else { case.0 & !clicked.0 }));
        self.chosen = Some(tile);
    }

    pub fn leave_out(&mut self, tile: TileId) {
        if let Some(art) = self.art.as_mut() {
            art.tiles.remove(&tile);
        }
        self.chosen = self.chosen.filter(|&chosen| chosen != tile);
    }

    pub fn weight(&self) -> Option<f64> {
        Some(self.tileset.as_ref()?.tiles.get(&self.chosen?).map_or(1.0, |data| data.probability))
    }

    pub fn set_weight(&mut self, weight: f64) {
        let (Some(tileset), Some(tile)) = (&mut self.tileset, self.chosen) else { return };
        let tiles = &mut Arc::make_mut(tileset).tiles;
        Arc::make_mut(tiles.entry(tile).or_default()).probability = weight;
        tiles.retain(|&other, data| other != tile || **data != TileData::default());
    }

    /// The set as it would be.
    pub fn result(&self) -> TerrainSet {
        let (mut set, art) = (self.set.clone(), self.art.clone().filter(|art| !art.tiles.is_empty()));
        match self.subject {
            Subject::Terrain(value) => {
                _ = set.terrains.entry(value).and_modify(|it| (it.name, it.art) = (self.name.clone(), art))
            }
            Subject::Beach => _ = set.water.as_mut().map(|water| water.beach = art),
        }
        set
    }

    pub fn missing(&self, document: &Document) -> Vec<Case> {
        self.art.as_ref().map(|art| missing_cases(document, art, self.subject == Subject::Beach)).unwrap_or_default()
    }
}

impl Editor {
    pub fn accept_terrain(&mut self, setup: &TerrainSetup) -> Result<(), EditError> {
        let edit = TerrainEdit::PutSet {
            set: setup.result().into(),
            tilesets: Vec::from_iter(setup.tileset.clone()),
            images: Vec::new(),
        };
        let subject = setup.subject;
        self.try_apply_then("Set Up Terrain", edit, move |editor| {
            if let Subject::Terrain(value) = subject {
                editor.choose_terrain(value);
            }
        })
    }
}

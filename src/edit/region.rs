//! A selected piece of a level, on one layer or on many: cleared, moved, copied and pasted as one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::carry::{carried_object, carry_cells, turned_flip};
use super::copies::Copier;
use super::error::layer_mut;
use super::{CellContent, CellLayer, Edit, EditError, Ink, LayerEdit, ObjectEdit, Skipped, shore};
use crate::geom::{CellSet, Grid, Motion, PixelPos, Transform, Turn};
use crate::model::{Cell, Clip, Content, Document, Id, Layer, Level, LooseTile, Object, Tile, TileId};

/// Some cells of `grid`, and whatever lies in them on `layers`. An object is in the cell that holds its middle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Region {
    pub layers: Vec<Id>,
    pub grid: Grid,
    pub cells: Arc<CellSet>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RegionEdit {
    Clear {
        region: Region,
    },
    /// Objects keep their identities. Empty cells leave what they land on.
    Move {
        region: Region,
        motion: Motion,
    },
    /// Puts down a copy with the middle of its first cell at `at`. Each of its layers goes to the layer that it came from,
    /// else to one of that name, else to a new one; a clip of one layer goes to `chosen` if that can take it.
    /// The copy of each identity is `seed.copy_of(identity)`.
    Paste {
        level: Id,
        chosen: Option<Id>,
        clip: Arc<Clip>,
        at: PixelPos,
        seed: Id,
    },
}

impl Region {
    fn holds(&self, at: PixelPos) -> bool {
        self.cells.contains(self.grid.cell_at(at))
    }

    fn holds_loose(&self, loose: &LooseTile) -> bool {
        self.holds(loose.at + self.grid.cell.extent() / 2.0)
    }

    /// The cells of another grid whose middles are in it.
    fn cells_on(&self, grid: Grid) -> Arc<CellSet> {
        if grid == self.grid {
            return self.cells.clone();
        }
        let near = grid.cells_covering(self.grid.pixel_bounds(self.cells.bounds()));
        Arc::new(near.cells().filter(|&cell| self.holds(grid.cell_centre(cell))).collect())
    }

    /// What it holds. Layers of which it holds nothing are left out.
    pub fn clip(&self, document: &Document) -> Clip {
        let layers = self.layers.iter().filter_map(|&id| {
            let (level, layer) = document.layer(id)?;
            Some(Layer { content: self.part_of(level, layer)?, ..Layer::clone(layer) })
        });
        Clip { grid: self.grid, area: self.cells.bounds(), layers: layers.collect() }
    }

    fn part_of(&self, level: &Level, layer: &Layer) -> Option<Content> {
        let (mut content, cells) = (layer.content.clone(), || self.cells_on(level.grid_of(layer)));
        let is_empty = match &mut content {
            Content::Tiles(tiles) => {
                tiles.cells.map = tiles.cells.map.within(&cells());
                tiles.loose = Arc::new(tiles.loose.iter().filter(|loose| self.holds_loose(loose)).copied().collect());
                tiles.cells.map.is_empty() && tiles.loose.is_empty()
            }
            Content::Terrain(terrain) => {
                terrain.cells = terrain.cells.within(&cells());
                terrain.cells.is_empty()
            }
            Content::Objects(content) => {
                let near = content.objects.touching(self.grid.pixel_bounds(self.cells.bounds()));
                content.objects = near.filter(|object| self.holds(object.bounds().centre())).cloned().collect();
                content.objects.is_empty()
            }
            _ => true,
        };
        (!is_empty).then_some(content)
    }

    fn clear_cells(&self, document: &mut Document, clip: &Clip) -> Result<(), EditError> {
        for piece in &clip.layers {
            let cells = || self.cells_on(clip.grid_of(piece));
            match &mut layer_mut(document, piece.id)?.content {
                Content::Tiles(tiles) => {
                    tiles.cells.map.fill(&cells(), Cell::EMPTY);
                    Arc::make_mut(&mut tiles.loose).retain(|loose| !self.holds_loose(loose));
                }
                Content::Terrain(terrain) => terrain.cells.fill(&cells(), 0),
                _ => {}
            }
        }
        Ok(())
    }
}

impl RegionEdit {
    pub(super) fn apply(self, document: &mut Document, skipped: &mut Skipped) -> Result<(), EditError> {
        match self {
            Self::Clear { region } => {
                let clip = region.clip(document);
                region.clear_cells(document, &clip)?;
                ObjectEdit::Remove { objects: clip.objects().map(|object| object.id).collect() }
                    .apply(document, skipped)
            }
            Self::Move { region, motion } => move_together(document, &[(&region, motion)], skipped),
            Self::Paste { level, chosen, clip, at, seed } => paste(document, (level, chosen), &clip, at, seed, skipped),
        }
    }
}

/// Lifts every region before it puts any down, so that they can change places.
pub(super) fn move_together(
    document: &mut Document,
    moves: &[(&Region, Motion)],
    skipped: &mut Skipped,
) -> Result<(), EditError> {
    // Cells, objects and then cells again, so that a house and its pond do not get in each other's way.
    let (clips, mut objects) = (Vec::from_iter(moves.iter().map(|(region, _)| region.clip(document))), Vec::new());
    for (&(region, motion), clip) in moves.iter().zip(&clips) {
        region.clear_cells(document, clip)?;
        let pixels = region.grid.carrier(motion).pixels;
        objects.extend(clip.objects().map(|object| carried_object(object, motion, &region.grid, &pixels).into()));
    }
    ObjectEdit::Replace { objects }.apply(document, skipped)?;
    let mut pieces = moves.iter().zip(&clips).flat_map(|(it, clip)| clip.layers.iter().map(|piece| (piece, it.1)));
    pieces.try_for_each(|(piece, motion)| put_cells(document, piece.id, piece, motion, skipped))
}

fn paste(
    document: &mut Document,
    (level, chosen): (Id, Option<Id>),
    clip: &Clip,
    at: PixelPos,
    seed: Id,
    skipped: &mut Skipped,
) -> Result<(), EditError> {
    let (copier, from) = (Copier::for_objects(seed, &clip.layers), clip.grid.cell_centre(clip.area.min));
    let (chosen, mut added) = (chosen.filter(|_| clip.layers.len() == 1), Vec::new());
    for piece in &clip.layers {
        let layer = destination(document, level, chosen, piece, seed)?;
        if let Some(content) = piece.objects() {
            // Each object goes to the same place among the cells, whatever their size is here.
            let (here, there) = (
                document.levels.get(level).map_or(clip.grid, |level| level.grid).cell.extent(),
                clip.grid.cell.extent(),
            );
            let scale = Transform::scale(PixelPos::new(here.x / there.x, here.y / there.y));
            let pixels = Transform::translation(-from).then(scale).then(Transform::translation(at));
            let copy = |object: &Arc<Object>| {
                carried_object(&copier.object(object), Motion::Shift(at - from), &clip.grid, &pixels).into()
            };
            added.push(ObjectEdit::Add { layer, objects: content.objects.iter().map(copy).collect() });
        } else {
            // Cell for cell, even where the cells are of another size here.
            let grid = CellLayer::find(document, layer)?.grid;
            put_cells(
                document,
                layer,
                piece,
                grid.shift(clip.grid_of(piece).cell_at(from), grid.cell_at(at)),
                skipped,
            )?;
        }
    }
    Edit::from_iter(added).apply_to(document, skipped)
}

fn destination(
    document: &mut Document,
    level: Id,
    chosen: Option<Id>,
    piece: &Layer,
    seed: Id,
) -> Result<Id, EditError> {
    let layers = document.levels.get(level).ok_or(EditError::missing("level", level))?.all_layers();
    let suitable = layers.iter().filter(|placed| placed.layer.takes_contents_of(piece));
    let rank = |layer: &Layer| (Some(layer.id) == chosen, layer.id == piece.id, layer.name == piece.name);
    match suitable.filter(|placed| rank(placed.layer) != Default::default()).max_by_key(|placed| rank(placed.layer)) {
        Some(placed) if placed.locked => Err(EditError::refused(format!("Layer {:?} is locked", placed.layer.name))),
        Some(placed) => Ok(placed.layer.id),
        None => {
            let layer = piece.emptied(seed);
            let id = layer.id;
            LayerEdit::add_on_top(level, layer).apply(document, &mut Skipped::default()).map(|()| id)
        }
    }
}

/// Puts the cells and loose tiles of `piece` on a layer that [`Layer::takes_contents_of`] it.
pub(super) fn put_cells(
    document: &mut Document,
    layer: Id,
    piece: &Layer,
    motion: Motion,
    skipped: &mut Skipped,
) -> Result<(), EditError> {
    let filled = match &piece.content {
        Content::Tiles(tiles) => tiles.cells.map.cells_where(|_| true),
        Content::Terrain(terrain) => terrain.cells.cells_where(|_| true),
        _ => return Ok(()),
    };
    let target = CellLayer::find(document, layer)?;
    let (grid, carrier) = (target.grid, target.grid.carrier(motion));
    let mut cells = carrier.cells(&filled);
    skipped.outside.insert_all(&cells.split_off_outside(target.limit()));
    if let Some(dry) = shore::kept_dry(document, layer, &cells, &Ink::solid(CellContent::Value(1))) {
        cells.remove_all(&dry);
        skipped.refused.insert_all(&dry);
    }
    carry_content(piece, &mut layer_mut(document, layer)?.content, &cells, motion, &grid)
}

fn carry_content(
    piece: &Layer,
    target: &mut Content,
    cells: &CellSet,
    motion: Motion,
    grid: &Grid,
) -> Result<(), EditError> {
    let carrier = grid.carrier(motion);
    let turned = |flip| motion.turn().map_or(flip, |turn| turned_flip(flip, turn, grid));
    match (&piece.content, target) {
        (Content::Tiles(piece), Content::Tiles(target)) => {
            let slots =
                piece.cells.tilesets().iter().map(|&tileset| target.cells.pack(Tile::new(tileset, TileId::default())));
            let slots = slots.collect::<Result<Vec<_>, _>>()?;
            let convert = |cell: Cell| {
                cell.slot()
                    .and_then(|slot| slots.get(slot))
                    .map_or(Cell::EMPTY, |it| it.with(cell.id(), turned(cell.flip())))
            };
            carry_cells(&piece.cells.map, &carrier, cells, &mut target.cells.map, convert);
            let half = grid.cell.extent() / 2.0;
            Arc::make_mut(&mut target.loose).extend(piece.loose.iter().map(|&loose| {
                let tile = Tile { flip: turned(loose.tile.flip), ..loose.tile };
                LooseTile { at: carrier.pixels.apply(loose.at + half) - half, tile, ..loose }
            }));
        }
        (Content::Terrain(piece), Content::Terrain(target)) => {
            carry_cells(&piece.cells, &carrier, cells, &mut target.cells, |value| value)
        }
        (Content::Objects(piece), Content::Objects(target)) => {
            target.objects =
                piece.objects.iter().map(|object| carried_object(object, motion, grid, &carrier.pixels)).collect();
        }
        _ => {}
    }
    Ok(())
}

/// The clip, flipped or turned about its own middle.
pub fn turned_clip(clip: &Clip, turn: Turn) -> Result<Clip, EditError> {
    let motion = Motion::Turn { turn, about: clip.grid.pixel_bounds(clip.area).centre() };
    let turned = |piece: &Arc<Layer>| {
        let (grid, mut layer) = (clip.grid_of(piece), Layer { id: piece.id, ..piece.emptied(piece.id) });
        let cells = grid.carrier(motion).cells(&grid.cells_covering(clip.grid.pixel_bounds(clip.area)).into());
        carry_content(piece, &mut layer.content, &cells, motion, &grid).map(|()| layer)
    };
    let layers = clip.layers.iter().map(turned).collect::<Result<_, _>>()?;
    Ok(Clip { grid: clip.grid, area: clip.grid.carrier(motion).cells(&clip.area.into()).bounds(), layers })
}

//! A selected piece of a level, on one layer or on many: cleared, moved, copied and pasted as one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::carry::{carried_object, carry_cells, turned_flip};
use super::error::layer_mut;
use super::paint::{lay_piece, pieces};
use super::paste::paste;
use super::{CellContent, CellLayer, EditError, Ink, ObjectEdit, Skipped, shore};
use crate::geom::{CellRect, CellSet, Grid, Motion, PixelPos, Transform, Turn};
use crate::model::{Cell, Clip, Content, Document, Flip, Id, Layer, LooseTile, Tile};

/// Some cells of `grid`, and whatever lies in them on `layers`. An object is in the cell that holds its middle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Region {
    pub layers: Vec<Id>,
    pub grid: Grid,
    /// Of the layer on which the cells were chosen.
    pub offset: PixelPos,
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
    /// How far a layer's own pixels are from those in which the cells were chosen.
    fn shift_of(&self, document: &Document, layer: Id) -> PixelPos {
        document
            .layer(layer)
            .and_then(|(level, _)| level.placed_layer(layer))
            .map_or(PixelPos::ZERO, |it| it.offset - self.offset)
    }

    fn holds(&self, at: PixelPos) -> bool {
        self.cells.contains(self.grid.cell_at(at))
    }

    /// The cells of another grid, `shift` away, whose middles are in it.
    fn cells_on(&self, grid: Grid, shift: PixelPos) -> CellSet {
        if grid == self.grid {
            return grid.carrier(Motion::Shift(-shift)).cells(&self.cells);
        }
        let near = self.cells.rects().map(|rect| grid.cells_covering(self.grid.pixel_bounds(rect).moved(-shift)));
        near.flat_map(CellRect::cells).filter(|&cell| self.holds(grid.cell_centre(cell) + shift)).collect()
    }

    /// What it holds. Layers of which it holds nothing are left out.
    pub fn clip(&self, document: &Document) -> Clip {
        let layers = self.layers.iter().filter_map(|&id| {
            let (level, layer) = document.layer(id)?;
            let grid = level.grid_of(layer);
            let cell_size = Some(grid.cell).filter(|&cell| cell != self.grid.cell).or(layer.cell_size);
            Some(Layer {
                content: self.part_of(layer, grid, self.shift_of(document, id))?,
                cell_size,
                ..Layer::clone(layer)
            })
        });
        Clip { grid: self.grid, area: self.cells.bounds(), layers: layers.collect() }
    }

    fn part_of(&self, layer: &Layer, grid: Grid, shift: PixelPos) -> Option<Content> {
        let mut content = layer.content.clone();
        let is_empty = match &mut content {
            Content::Tiles(tiles) => {
                let cells = self.cells_on(grid, shift);
                tiles.cells.map = tiles.cells.map.within(&cells);
                Arc::make_mut(&mut tiles.loose).retain(|loose| cells.contains(loose.cell(&grid)));
                tiles.cells.map.is_empty() && tiles.loose.is_empty()
            }
            Content::Terrain(terrain) => {
                terrain.cells = terrain.cells.within(&self.cells_on(grid, shift));
                terrain.cells.is_empty()
            }
            Content::Objects(content) => {
                let near = content.objects.touching(self.grid.pixel_bounds(self.cells.bounds()).moved(-shift));
                content.objects = near.filter(|object| self.holds(object.bounds().centre() + shift)).cloned().collect();
                content.objects.is_empty()
            }
            Content::Paint(paint) => {
                let near = self.grid.pixel_bounds(self.cells.bounds()).moved(-shift);
                *paint = pieces::cut(paint, near, |at| self.holds(at + shift));
                paint.chunks().is_empty()
            }
            _ => true,
        };
        (!is_empty).then_some(content)
    }

    fn clear_cells(&self, document: &mut Document, clip: &Clip) -> Result<(), EditError> {
        for piece in clip.layers.iter().filter(|piece| piece.objects().is_none()) {
            let grid = clip.grid_of(piece);
            let cells = self.cells_on(grid, self.shift_of(document, piece.id));
            match &mut layer_mut(document, piece.id)?.content {
                Content::Tiles(tiles) => {
                    tiles.cells.map.fill(&cells, Cell::EMPTY);
                    Arc::make_mut(&mut tiles.loose).retain(|loose| !cells.contains(loose.cell(&grid)));
                }
                Content::Terrain(terrain) => terrain.cells.fill(&cells, 0),
                Content::Paint(paint) => piece.paint().into_iter().for_each(|piece| pieces::lift(paint, piece)),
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
    let (clips, mut objects, mut lifted) =
        (Vec::from_iter(moves.iter().map(|(region, _)| region.clip(document))), Vec::new(), Vec::new());
    for (&(region, motion), clip) in moves.iter().zip(&clips) {
        region.clear_cells(document, clip)?;
        let pixels = region.grid.carrier(motion).pixels;
        for piece in &clip.layers {
            let shift = region.shift_of(document, piece.id);
            let pixels = Transform::translation(shift).then(pixels).then(Transform::translation(-shift));
            let standing = piece.objects().into_iter().flat_map(|content| content.objects.iter());
            objects.extend(standing.map(|object| carried_object(object, motion, &region.grid, &pixels).into()));
            lifted.push((piece, motion.seen_from(shift), pixels));
        }
    }
    ObjectEdit::Replace { objects }.apply(document, skipped)?;
    lifted.into_iter().try_for_each(|(piece, motion, pixels)| match piece.paint() {
        Some(paint) => lay_piece(document, piece.id, paint, pixels),
        None => put_cells(document, piece.id, piece, motion, skipped),
    })
}

fn filled_cells(layer: &Layer) -> Option<CellSet> {
    match &layer.content {
        Content::Tiles(tiles) => Some(tiles.cells.map.cells_where(|_| true)),
        Content::Terrain(terrain) => Some(terrain.cells.cells_where(|_| true)),
        _ => None,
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
    let Some(filled) = filled_cells(piece) else { return Ok(()) };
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
    let flips: [Flip; 16] = std::array::from_fn(|bits| Flip::from(bits as u8));
    let flips = flips.map(|flip| motion.turn().map_or(flip, |turn| turned_flip(flip, turn, grid)));
    let turned = |flip: Flip| flips[usize::from(u8::from(flip)) % flips.len()];
    match (&piece.content, target) {
        (Content::Tiles(piece), Content::Tiles(target)) => {
            let slots = target.cells.make_room_for(&piece.cells)?;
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
        (Content::Paint(piece), Content::Paint(target)) => pieces::lay(target, piece, carrier.pixels, None)?,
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
    let motion = clip.grid.turn_in_place(turn, clip.area);
    let turned = |piece: &Arc<Layer>| {
        let (grid, mut layer) = (clip.grid_of(piece), Layer { id: piece.id, ..piece.emptied(piece.id) });
        let cells = grid.carrier(motion).cells(&filled_cells(piece).unwrap_or_default());
        carry_content(piece, &mut layer.content, &cells, motion, &grid).map(|()| layer)
    };
    let layers = clip.layers.iter().map(turned).collect::<Result<_, _>>()?;
    Ok(Clip { grid: clip.grid, area: clip.grid.carrier(motion).cells(&clip.area.into()).bounds(), layers })
}

//! Which tilesets a map lists, and the range of numbers that each has.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::format::export::Planner;
use crate::format::stand_in;
use crate::format::tiled::conventions::{TILE_BITS, flip_bits};
use crate::format::tiled::kept::Origin;
use crate::model::{Document, Id, Level, Shape, Tile, TileId, Tileset};

pub struct Gids<'d> {
    pub ranges: Vec<Range<'d>>,
}

#[derive(Clone)]
pub struct Range<'d> {
    pub first: u32,
    pub tileset: &'d Tileset,
    /// The file that the map had it from.
    pub source: Option<String>,
}

impl Range<'_> {
    /// Zero for a tile whose column its sheet has lost, since its number now means another.
    pub fn gid(&self, tile: TileId) -> u32 {
        let is_cut_off = self.tileset.sheet.is_some_and(|sheet| (1..=tile.column()).contains(&sheet.columns));
        if is_cut_off { 0 } else { self.first + self.tileset.number_of(tile) }
    }
}

impl<'d> Gids<'d> {
    /// Lists what the map listed, then what it uses, then what is not `spoken_for`. Numbers stay while they fit.
    pub fn new(
        document: &'d Document,
        level: &Level,
        origin: &Origin,
        spoken_for: &FxHashSet<Id>,
        planner: &mut Planner,
    ) -> Result<Self, String> {
        let used = used_tiles(level);
        let listed = origin.tilesets.iter().filter_map(|it| Some((document.tilesets.get(it.tileset)?, Some(it))));
        let is_listed = |id: Id| origin.tilesets.iter().any(|listed| listed.tileset == id);
        let is_wanted = |id: Id| used.contains_key(&id) || !spoken_for.contains(&id);
        let others = document.tilesets.iter().filter(|tileset| !is_listed(tileset.id) && is_wanted(tileset.id));

        let (mut ranges, mut next) = (Vec::new(), 1);
        for (tileset, listed) in listed.chain(others.map(|tileset| (tileset, None))) {
            let first = listed.map_or(next, |listed| listed.firstgid.max(next));
            let range = Range { first, tileset, source: listed.and_then(|listed| listed.source.clone()) };
            let reach = used.get(&tileset.id);
            let with_data = tileset.tiles.keys().next_back();
            let highest = reach.map(|reach| &reach.last).into_iter().chain(with_data).max();
            let sheet = tileset.sheet.filter(|_| !stand_in::has_unknown_columns(tileset));
            let count = sheet.map_or(0, |sheet| sheet.columns * sheet.rows);
            next = first.saturating_add(highest.map_or(1, |&tile| tileset.number_of(tile) + 1).max(count));
            if next > TILE_BITS {
                return Err(format!(
                    "level {:?} needs more than the {TILE_BITS} tile numbers that Tiled has",
                    level.name
                ));
            }
            if reach.is_some_and(|reach| TileId::at(reach.column, 0).is_some_and(|tile| range.gid(tile) == 0)) {
                planner.lost(format!("tiles from columns that the sheet of {:?} no longer has", tileset.name));
            }
            ranges.push(range);
        }
        Ok(Self { ranges })
    }

    pub fn range(&self, tileset: Id) -> Option<&Range<'d>> {
        self.ranges.iter().find(|range| range.tileset.id == tileset)
    }

    pub fn of(&self, tile: Tile) -> Option<u32> {
        Some(self.range(tile.tileset)?.gid(tile.id)).filter(|&gid| gid != 0).map(|gid| gid | flip_bits(tile.flip))
    }
}

/// How far into a tileset a level's tiles go.
#[derive(Clone, Copy, Default)]
struct Reach {
    last: TileId,
    column: u32,
}

impl Reach {
    fn include(&mut self, tile: TileId) {
        *self = Self { last: self.last.max(tile), column: self.column.max(tile.column()) };
    }
}

fn used_tiles(level: &Level) -> FxHashMap<Id, Reach> {
    let mut used = FxHashMap::<Id, Reach>::default();
    for content in level.all_layers().iter().filter_map(|placed| placed.layer.tiles()) {
        // One more for empty cells, so that the loop needs no test for them.
        let mut slots = [(false, Reach::default()); 256];
        for cell in content.cells.map.chunks().iter().flat_map(|(_, chunk)| chunk.as_flattened()) {
            let slot = &mut slots[cell.slot().unwrap_or(255) % 256];
            slot.0 = true;
            slot.1.include(cell.id());
        }
        for (&tileset, (_, reach)) in content.cells.tilesets().iter().zip(slots).filter(|(_, slot)| slot.0) {
            let known = used.entry(tileset).or_default();
            *known = Reach { last: known.last.max(reach.last), column: known.column.max(reach.column) };
        }
    }
    for (_, object) in level.objects() {
        if let Shape::Tile(tile) = object.shape {
            used.entry(tile.tileset).or_default().include(tile.id);
        }
    }
    used
}

/// The tilesets that some level has, or that serve terrain or play.
pub fn tilesets_of_levels(whole: &Document, flat: &Document) -> FxHashSet<Id> {
    let mut found: FxHashSet<Id> = whole.play.player_art.into_iter().collect();
    found.extend(whole.terrain_sets.iter().flat_map(|set| set.arts()).map(|art| art.tileset));
    let is_baked = |tileset: &&Arc<Tileset>| whole.tilesets.get(tileset.id).is_none();
    found.extend(flat.tilesets.iter().filter(is_baked).map(|tileset| tileset.id));
    for level in &whole.levels {
        found.extend(Origin::of(level).into_iter().flat_map(|origin| origin.tilesets).map(|listed| listed.tileset));
        for placed in level.all_layers() {
            found.extend(placed.layer.tiles().into_iter().flat_map(|content| content.cells.tilesets()));
        }
    }
    found
}

//! The tile editor: which tiles are chosen in it, and what is done to them all.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::sketch::Sketch;
use super::{Dialog, Editor, fresh_id};
use crate::edit::{TileChange, TileEdit, TileList};
use crate::geom::PixelPos;
use crate::model::{Frame, Id, Object, Shape, Tile, TileData, TileId, Tileset};

const USUAL_FRAME_MILLISECONDS: u32 = 150;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TilePage {
    #[default]
    Collision,
    Animation,
    Objects,
}

#[derive(Clone, Debug, Default)]
pub struct TileEditor {
    pub tileset: Id,
    /// The first of them is the one that is shown.
    pub chosen: BTreeSet<TileId>,
    pub page: TilePage,
    pub sketch: Sketch,
    /// A click on the sheet adds a frame instead of choosing the tile.
    pub adding_frames: bool,
}

impl Editor {
    /// Opens the shown tileset, with the tiles of the stamp chosen. A palette swap's tiles are edited in its original.
    pub(super) fn open_tile_editor(&mut self) {
        let Some(tileset) = self.shown_tileset() else { return };
        let shown = tileset.id;
        let in_stamp = self.tab().kit.tile_stamp.tiles().filter(|tile| tile.tileset == shown);
        let tileset = tileset.swap.as_ref().map_or(tileset.id, |swap| swap.original);
        let tiles = TileEditor { tileset, chosen: in_stamp.map(|tile| tile.id).collect(), ..Default::default() };
        self.dialogs.push(Dialog::Tiles(tiles.into()));
    }
}

impl TileEditor {
    /// Lets go of tiles that are gone, and returns the one to show: none only where the tileset has no tiles.
    pub fn follow(&mut self, tileset: &Tileset) -> Option<Tile> {
        self.chosen.retain(|&tile| tileset.art(tile).is_some());
        if self.chosen.is_empty() {
            self.chosen.extend(tileset.tile_ids().first());
        }
        self.chosen.first().map(|&tile| Tile::new(tileset.id, tile))
    }

    pub fn choose(&mut self, tiles: BTreeSet<TileId>) {
        if !tiles.is_empty() && tiles != self.chosen {
            self.chosen = tiles;
            self.sketch.take_up(self.sketch.pen);
        }
    }

    pub fn tiles(&self) -> Vec<TileId> {
        self.chosen.iter().copied().collect()
    }

    /// What each chosen tile has to say, in order.
    pub fn data<'a>(&'a self, tileset: &'a Tileset) -> impl Iterator<Item = Arc<TileData>> + 'a {
        let plain = Arc::new(TileData::default());
        self.chosen.iter().map(move |tile| tileset.tiles.get(tile).unwrap_or(&plain).clone())
    }

    pub fn change(&self, editor: &mut Editor, label: &str, change: TileChange) {
        editor.apply(label, TileEdit { tileset: self.tileset, tiles: self.tiles(), change });
    }

    /// The chosen tiles that have that shape or object.
    pub fn holders(&self, editor: &Editor, list: TileList, id: Id) -> Vec<TileId> {
        let data = |tile| editor.tab().document().tile_data(Tile::new(self.tileset, tile));
        let holds = |&tile: &TileId| data(tile).is_some_and(|data| list.of(data).iter().any(|it| it.id == id));
        self.chosen.iter().copied().filter(holds).collect()
    }

    /// A new shape goes on every chosen tile; a changed one, on those that have it.
    pub fn put(&self, editor: &mut Editor, list: TileList, shape: Object) {
        let tiles =
            Some(self.holders(editor, list, shape.id)).filter(|it| !it.is_empty()).unwrap_or_else(|| self.tiles());
        let label = if list == TileList::Collision { "Change Collision" } else { "Change Attached Object" };
        editor.apply(label, TileEdit { tileset: self.tileset, tiles, change: TileChange::Put(list, shape.into()) });
    }

    /// Attaches an object of a type that covers a tile of `size`.
    pub fn attach(&mut self, editor: &mut Editor, class: &str, size: PixelPos) {
        let trigger = editor.tab().document().object_type(class).and_then(|kind| kind.trigger.clone());
        let object =
            Object { class: class.into(), trigger, ..Object::new(fresh_id(), Shape::Rectangle, PixelPos::ZERO, size) };
        self.sketch.selected = Some(object.id);
        self.change(editor, "Attach Object", TileChange::Put(TileList::Objects, object.into()));
    }

    pub fn trace_collision(&self, editor: &mut Editor) {
        let (document, renderer) = (editor.tab().document().clone(), editor.renderer.clone());
        let (tileset, tiles) = (self.tileset, self.tiles());
        let trace = move || TileEdit::tracing(&document, renderer.pictures(), tileset, tiles);
        editor.spawn_for_tab("Tracing tiles", trace, |editor, traced| match traced {
            Ok(edit) => editor.apply("Trace Collision", edit),
            Err(error) => editor.notices.refusal(error),
        });
    }

    /// Adds a frame after `frames`. An animation's first frame is the tile itself.
    pub fn add_frame(&self, editor: &mut Editor, frames: &[Frame], tile: TileId) {
        let milliseconds = frames.last().map_or(USUAL_FRAME_MILLISECONDS, |last| last.milliseconds);
        let itself = self.chosen.first().copied().filter(|&first| frames.is_empty() && first != tile);
        let added = itself.into_iter().chain([tile]).map(|tile| Frame { tile, milliseconds });
        self.change(editor, "Add Frame", TileChange::Animation(frames.iter().copied().chain(added).collect()));
    }

    /// Makes the chosen tiles the frames of the first of them, and chooses that alone.
    pub fn animate_in_order(&mut self, editor: &mut Editor) {
        let frames = self.chosen.iter().map(|&tile| Frame { tile, milliseconds: USUAL_FRAME_MILLISECONDS }).collect();
        self.choose(self.chosen.first().copied().into_iter().collect());
        self.change(editor, "Animate Tile", TileChange::Animation(frames));
    }
}

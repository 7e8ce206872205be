//! Putting files that were missing in the place of what stood in for them.

use std::sync::Arc;

use super::everywhere::change_contents;
use super::{EditError, images};
use crate::format::locate::Found;
use crate::format::{stand_in, tiled};
use crate::model::{Content, Document, Shape, Tile, TileId, Tileset};

pub(super) fn replace(document: &mut Document, found: Found) -> Result<(), EditError> {
    match found {
        Found::Image { stand_in, image } => images::replace(document, stand_in, image),
        Found::Tileset { tileset, images, file } => {
            let old = document.tilesets.get(tileset.id).ok_or(EditError::missing("tileset", tileset.id))?.clone();
            tileset.validate()?;
            images.into_iter().for_each(|image| _ = document.add_image(image));
            Renumbering { old: &old, new: &tileset }.uses(document);
            document.tilesets.put(tileset);
            tiled::relink(document, old.id, &file);
            Ok(())
        }
        Found::Template { missing, template } => {
            template.apply(document, &missing);
            Ok(document.validate()?)
        }
    }
}

/// For a tileset that is about to be stored. If its made-up sheet has become a real one, every tile keeps its number.
pub(super) fn settle(document: &mut Document, mut tileset: Tileset) -> Tileset {
    let image = |tileset: &Tileset| tileset.sheet.map(|sheet| sheet.image);
    let old = document.tilesets.get(tileset.id).cloned();
    let Some(old) = old.filter(|old| stand_in::has_unknown_columns(old) && image(old) != image(&tileset)) else {
        return tileset;
    };
    stand_in::unmark(&mut tileset);
    let renumbering = Renumbering { old: &old, new: &tileset };
    renumbering.uses(document);
    renumbering.contents()
}

/// From each tile of `old` to the tile of `new` that has the same number.
struct Renumbering<'a> {
    old: &'a Tileset,
    new: &'a Tileset,
}

impl Renumbering<'_> {
    fn id(&self, tile: TileId) -> TileId {
        self.new.tile_numbered(self.old.number_of(tile)).unwrap_or(tile)
    }

    fn tile(&self, tile: &mut Tile) {
        if tile.tileset == self.old.id {
            tile.id = self.id(tile.id);
        }
    }

    fn shape(&self, shape: &mut Shape) {
        if let Shape::Tile(tile) = shape {
            self.tile(tile);
        }
    }

    /// `new`, where what it says of its tiles still goes by `old`.
    fn contents(&self) -> Tileset {
        let mut tileset = self.new.clone();
        tileset.tiles = tileset.tiles.into_iter().map(|(id, data)| (self.id(id), data)).collect();
        for frame in tileset.tiles.values_mut().flat_map(|data| &mut Arc::make_mut(data).animation) {
            frame.tile = self.id(frame.tile);
        }
        for set in &mut tileset.wang_sets {
            set.tiles = set.tiles.iter().map(|(&id, &marks)| (self.id(id), marks)).collect();
            let icons = set.colors.iter_mut().map(|color| &mut color.icon).chain([&mut set.icon]);
            icons.flatten().for_each(|icon| *icon = self.id(*icon));
        }
        tileset
    }

    fn uses(&self, document: &mut Document) {
        document.object_types.iter_mut().for_each(|kind| self.shape(&mut kind.look));
        for set in document.terrain_sets.iter_mut() {
            let beach = set.water.iter_mut().filter_map(|water| water.beach.as_mut());
            let arts = set.terrains.values_mut().filter_map(|terrain| terrain.art.as_mut()).chain(beach);
            for art in arts.filter(|art| art.tileset == self.old.id) {
                art.tiles = art.tiles.iter().map(|(&id, &case)| (self.id(id), case)).collect();
            }
        }
        change_contents(document, &mut |content| match content {
            Content::Tiles(content) => {
                if let Some(slot) = content.cells.tilesets().iter().position(|&id| id == self.old.id) {
                    let cells = content.cells.map.cells_where(|cell| cell.slot() == Some(slot));
                    content.cells.map.update(&cells, |_, cell| cell.with(self.id(cell.id()), cell.flip()));
                }
                Arc::make_mut(&mut content.loose).iter_mut().for_each(|loose| self.tile(&mut loose.tile));
            }
            Content::Objects(content) => content.objects.update(|_| true, |object| self.shape(&mut object.shape)),
            _ => {}
        });
    }
}

//! What tiles have to say: their type, probability, animation, collision and attached objects.

use serde::{Deserialize, Serialize};

use super::objects::check;
use super::properties::update_tiles;
use super::{CollisionPreset, EditError, Skipped};
use crate::model::{Document, Frame, Id, Object, TileData, TileId, Tileset};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TileEdit {
    pub tileset: Id,
    pub tiles: Vec<TileId>,
    pub change: TileChange,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TileChange {
    Class(String),
    Probability(f64),
    /// The frames of the first tile. Each other tile gets those that lie as far from it, so a block animates as one.
    Animation(Vec<Frame>),
    /// Fitted to each tile's size.
    Preset(CollisionPreset),
    /// The collision of each tile in turn.
    Collisions(Vec<Vec<Object>>),
    /// Replaces the one that has its identity, or adds it.
    Put(TileList, Box<Object>),
    Remove(TileList, Id),
}

/// One of a tile's two lists of shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TileList {
    Collision,
    Objects,
}

impl TileList {
    pub fn of(self, data: &TileData) -> &[Object] {
        if self == Self::Collision { &data.collision } else { &data.objects }
    }

    fn of_mut(self, data: &mut TileData) -> &mut Vec<Object> {
        if self == Self::Collision { &mut data.collision } else { &mut data.objects }
    }
}

impl TileEdit {
    pub(super) fn apply(self, document: &mut Document, _: &mut Skipped) -> Result<(), EditError> {
        let Self { tileset, tiles, change } = self;
        let tileset = document.tilesets.get(tileset).ok_or(EditError::missing("tileset", tileset))?.clone();
        change.check(&tileset, &tiles)?;
        let mut index = 0;
        update_tiles(document, tileset.id, &tiles, |tile, data| {
            match &change {
                TileChange::Class(class) => data.class.clone_from(class),
                TileChange::Probability(probability) => data.probability = *probability,
                TileChange::Animation(frames) => {
                    data.animation = shifted(&tileset, frames, tiles[0], tile).unwrap_or_default();
                }
                TileChange::Preset(preset) => {
                    data.collision =
                        tileset.art(tile).and_then(|art| preset.shape(art.picture.size)).into_iter().collect();
                }
                TileChange::Collisions(each) => data.collision = each.get(index).cloned().unwrap_or_default(),
                TileChange::Put(list, object) => match list.of_mut(data).iter_mut().find(|old| old.id == object.id) {
                    Some(old) => old.clone_from(object),
                    None => list.of_mut(data).push(Object::clone(object)),
                },
                TileChange::Remove(list, object) => list.of_mut(data).retain(|old| old.id != *object),
            }
            index += 1;
        })
    }
}

impl TileChange {
    fn check(&self, tileset: &Tileset, tiles: &[TileId]) -> Result<(), EditError> {
        let refuse = |reason: String| Err(EditError::Refused(reason));
        if let Some(&tile) = tiles.iter().find(|&&tile| tileset.art(tile).is_none()) {
            return refuse(format!("tileset {:?} has no tile {}", tileset.name, tileset.number_of(tile)));
        }
        match self {
            Self::Probability(probability) if !(0.0..f64::INFINITY).contains(probability) => {
                refuse("a probability must be 0 or more".into())
            }
            Self::Animation(frames) if frames.iter().any(|frame| frame.milliseconds == 0) => {
                refuse("a frame must last at least 1 ms".into())
            }
            Self::Animation(frames) => match tiles
                .iter()
                .find(|&&tile| shifted(tileset, frames, tiles[0], tile).is_none())
            {
                Some(&tile) => refuse(format!("a frame of tile {} would be off the sheet", tileset.number_of(tile))),
                None => Ok(()),
            },
            Self::Collisions(each) => each.iter().flatten().try_for_each(check),
            Self::Put(_, object) => check(object),
            _ => Ok(()),
        }
    }
}

/// The frames that lie as far from `to` as `frames` do from `from`, if the tileset has them all.
fn shifted(tileset: &Tileset, frames: &[Frame], from: TileId, to: TileId) -> Option<Vec<Frame>> {
    let shift = |frame: &Frame| {
        let column = (frame.tile.column() + to.column()).checked_sub(from.column())?;
        let tile = TileId::at(column, (frame.tile.row() + to.row()).checked_sub(from.row())?)?;
        tileset.art(tile).map(|_| Frame { tile, ..*frame })
    };
    frames.iter().map(shift).collect()
}

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::copies::Copier;
use super::error::{check_distinct, layer_mut, level_around, level_mut};
use super::play::follow_renaming;
use super::region::put_cells;
use super::{EditError, Skipped, unused_name};
use crate::geom::{Motion, PixelPos};
use crate::model::{BlendMode, Collision, Color, Content, Document, Id, Layer, Level, Object, ObjectOrder, Subject};

/// An `index` counts from the bottom of `parent`, a group, or without one of the level. Past the end is on top.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LayerEdit {
    Add {
        level: Id,
        parent: Option<Id>,
        index: usize,
        layer: Arc<Layer>,
    },
    Remove {
        layer: Id,
    },
    /// The copy of each identity is `seed.copy_of(identity)`.
    Duplicate {
        layer: Id,
        seed: Id,
    },
    /// `index` counts without the layer itself.
    Move {
        layer: Id,
        parent: Option<Id>,
        index: usize,
    },
    /// Puts what it holds on the layer beneath it, and removes it.
    MergeDown {
        layer: Id,
    },
    Change {
        layer: Id,
        change: LayerChange,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LayerChange {
    Name(String),
    Visible(bool),
    Locked(bool),
    Opacity(f64),
    Collision(Collision),
    Offset(PixelPos),
    Parallax(PixelPos),
    Tint(Option<Color>),
    Blend(BlendMode),
    ObjectOrder(ObjectOrder),
    /// What the layer holds. Its kind stays the same.
    Content(Content),
}

impl LayerEdit {
    pub fn add_on_top(level: Id, layer: Layer) -> Self {
        Self::Add { level, parent: None, index: usize::MAX, layer: layer.into() }
    }

    pub(super) fn apply(self, document: &mut Document, skipped: &mut Skipped) -> Result<(), EditError> {
        match self {
            Self::Add { level, parent, index, layer } => {
                insert(level_mut(document, level)?, parent, index, layer)?;
                document.validate()?;
            }
            Self::Remove { layer } => {
                take(level_around(document, layer)?, layer)?;
                document.drop_unused_images();
            }
            Self::Duplicate { layer, seed } => duplicate(level_around(document, layer)?, layer, seed)?,
            Self::Move { layer, parent, index } => {
                let level = level_around(document, layer)?;
                let (had_parent, layer) = (parent.is_none_or(|id| level.layer(id).is_some()), take(level, layer)?);
                if had_parent && parent.is_some_and(|id| level.layer(id).is_none()) {
                    return Err(EditError::refused("a group cannot be moved into itself"));
                }
                insert(level, parent, index, layer)?;
                level.validate()?;
            }
            Self::MergeDown { layer } => merge_down(document, layer, skipped)?,
            // These need no checks, which matters where one edit hides or locks thousands of layers.
            Self::Change { layer, change: change @ (LayerChange::Visible(_) | LayerChange::Locked(_)) } => {
                change.apply(layer_mut(document, layer)?)?;
            }
            Self::Change { layer, change } => {
                let changed = layer_mut(document, layer)?;
                let old_name = changed.name.clone();
                change.apply(changed)?;
                if let Some(name) = Some(changed.name.clone()).filter(|name| *name != old_name) {
                    let layers = document.levels.iter().flat_map(|level| level.all_layers());
                    let names = Vec::from_iter(layers.map(|placed| placed.layer.name.as_str()));
                    follow_renaming(&mut document.play, Subject::Layer, [&old_name, &name], &names);
                }
                level_around(document, layer)?.validate()?;
                document.drop_unused_images();
            }
        }
        Ok(())
    }
}

impl LayerChange {
    fn apply(self, layer: &mut Layer) -> Result<(), EditError> {
        match (self, &mut layer.content) {
            (Self::Name(name), _) => layer.name = check_distinct("layer", [&name]).map(|()| name)?,
            (Self::Visible(visible), _) => layer.visible = visible,
            (Self::Locked(locked), _) => layer.locked = locked,
            (Self::Opacity(opacity), _) => layer.opacity = opacity,
            (Self::Collision(collision), _) => (layer.collision, layer.collision_guessed) = (collision, false),
            (Self::Offset(offset), _) => layer.offset = offset,
            (Self::Parallax(parallax), _) => layer.parallax = parallax,
            (Self::Tint(tint), _) => layer.tint = tint,
            (Self::Blend(blend), _) => layer.blend = blend,
            (Self::ObjectOrder(order), Content::Objects(content)) => content.order = order,
            (Self::Content(new), old) if std::mem::discriminant(&new) == std::mem::discriminant(old) => *old = new,
            _ => return Err(EditError::wrong_layer(layer, "this setting")),
        }
        Ok(())
    }
}

fn take(level: &mut Level, layer: Id) -> Result<Arc<Layer>, EditError> {
    level.siblings_mut(layer).and_then(|siblings| siblings.remove(layer)).ok_or(EditError::missing("layer", layer))
}

fn insert(level: &mut Level, parent: Option<Id>, index: usize, layer: Arc<Layer>) -> Result<(), EditError> {
    let siblings = match parent {
        Some(id) => level.layer_mut(id).and_then(Layer::children_mut).ok_or(EditError::missing("group", id))?,
        None => &mut level.layers,
    };
    siblings.insert(index, layer);
    Ok(())
}

fn duplicate(level: &mut Level, layer: Id, seed: Id) -> Result<(), EditError> {
    let missing = || EditError::missing("layer", layer);
    let original = level.layer(layer).ok_or_else(missing)?;
    let mut copy = Copier::for_layers(seed, [original]).layer(original);
    copy.name = unused_name(&copy.name, |name| level.layer_named(name).is_some());
    let siblings = level.siblings_mut(layer).ok_or_else(missing)?;
    siblings.insert(siblings.index_of(layer).map_or(usize::MAX, |index| index + 1), copy);
    Ok(())
}

/// The layer just beneath one in its group, if that can take what it holds.
pub fn merge_target(level: &Level, layer: Id) -> Option<&Arc<Layer>> {
    let upper = level.placed_layer(layer)?;
    let siblings = upper.parent.and_then(|group| level.layer(group)?.children()).unwrap_or(&level.layers);
    let lower = siblings.iter().nth(siblings.index_of(layer)?.checked_sub(1)?)?;
    (lower.takes_contents_of(upper.layer) && lower.cell_size == upper.layer.cell_size).then_some(lower)
}

fn merge_down(document: &mut Document, layer: Id, skipped: &mut Skipped) -> Result<(), EditError> {
    let level = level_around(document, layer)?;
    let lower = merge_target(level, layer)
        .cloned()
        .ok_or_else(|| EditError::refused("the layer beneath is not of the same kind"))?;
    let upper = take(level, layer)?;
    let (step, grid) = (upper.offset - lower.offset, level.grid_of(&lower));
    let look = |layer: &Layer| (layer.opacity, layer.tint, layer.blend, layer.parallax, layer.visible);
    let losses = [
        (look(&upper) != look(&lower), "visibility, opacity, tint, blend or parallax"),
        (upper.collision != Collision::None && upper.collision != lower.collision, "collision"),
        (upper.properties.iter().any(|(name, value)| lower.properties.get(name) != Some(value)), "properties"),
        (upper.objects().is_none() && grid.carrier(Motion::Shift(step)).pixels.origin != step, "offset"),
    ];
    if let Some((_, what)) = losses.into_iter().find(|(is_lost, _)| *is_lost) {
        return Err(EditError::refused(format!("the two layers differ in {what}, which merging would lose")));
    }
    if let (Some(ours), Some(theirs)) = (upper.objects(), layer_mut(document, lower.id)?.objects_mut()) {
        ours.objects
            .iter()
            .for_each(|object| theirs.objects.push(Object { at: object.at + step, ..Object::clone(object) }));
    }
    put_cells(document, lower.id, &upper, Motion::Shift(step), skipped)
}

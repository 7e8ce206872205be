use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::{layer_mut, level_mut};
use super::objects::update_objects;
use super::{EditError, Skipped};
use crate::model::limits::NESTING;
use crate::model::{Document, Id, Object, Properties, TileData, TileId, Value};

/// Whose properties.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    Document,
    Level(Id),
    Layer(Id),
    Tileset(Id),
    Tiles(Id, Vec<TileId>),
    Objects(Vec<Id>),
    /// An object that is attached to each of some tiles.
    Attached {
        tileset: Id,
        tiles: Vec<TileId>,
        object: Id,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PropertyEdit {
    Set { owner: Owner, name: String, value: Value },
    Remove { owner: Owner, name: String },
    Rename { owner: Owner, from: String, to: String },
}

impl PropertyEdit {
    pub(super) fn apply(self, document: &mut Document, _: &mut Skipped) -> Result<(), EditError> {
        match self {
            Self::Set { owner, name, value } => {
                check_name(&name)?;
                check_value(&value, 0)?;
                if matches!(owner, Owner::Objects(_) | Owner::Attached { .. }) {
                    return set_on_objects(document, &owner, &name, &value);
                }
                owner.change(document, |properties| _ = properties.insert(name.clone(), value.clone()))
            }
            Self::Remove { owner, name } => owner.change(document, |properties| _ = properties.shift_remove(&name)),
            Self::Rename { owner, from, to } => {
                check_name(&to)?;
                let mut taken = false;
                owner.change(document, |properties| taken |= !rename_key(properties, &from, &to))?;
                if taken {
                    Err(EditError::refused(format!("there is a property named {to:?} already")))
                } else {
                    Ok(())
                }
            }
        }
    }
}

/// A field takes only what its type allows, and an object does not store a value that is its default anyway.
fn set_on_objects(document: &mut Document, owner: &Owner, name: &str, value: &Value) -> Result<(), EditError> {
    let (before, mut refusal) = (document.clone(), None);
    owner.change_objects(document, |object| {
        let field = before.object_type(before.class_of(object)).and_then(|kind| kind.field(name));
        // An imported value may be of another type than a built-in field that happens to have its name.
        let field = field
            .filter(|field| before.value(object, name).is_none_or(|old| old.type_name() == field.default.type_name()));
        refusal = refusal.take().or_else(|| field?.check(&before, value).err());
        let place = object.properties.shift_remove_full(name).map_or(object.properties.len(), |(index, ..)| index);
        if field.is_none() || before.value(object, name) != Some(value) {
            object.properties.shift_insert(place, name.to_owned(), value.clone());
        }
    })?;
    refusal.map_or(Ok(()), |refusal| Err(EditError::refused(refusal.to_string())))
}

/// Keeps the value's place in the order. False where `to` is taken.
pub(super) fn rename_key(properties: &mut Properties, from: &str, to: &str) -> bool {
    properties.get_index_of(from).is_none_or(|index| properties.replace_index(index, to.to_owned()).is_ok())
}

pub(super) fn check_name(name: &str) -> Result<(), EditError> {
    if name.trim().is_empty() { Err(EditError::refused("a property needs a name")) } else { Ok(()) }
}

pub(super) fn check_value(value: &Value, depth: usize) -> Result<(), EditError> {
    match value {
        _ if depth > NESTING => Err(EditError::refused(format!("properties can be nested {NESTING} deep at most"))),
        Value::Number(number) if !number.is_finite() => Err(EditError::refused("a number must be finite")),
        Value::Point(at) if !at.is_finite() => Err(EditError::refused("a point must be finite")),
        Value::List(items) => items.iter().try_for_each(|item| check_value(item, depth + 1)),
        Value::Group { fields, .. } => fields.values().try_for_each(|field| check_value(field, depth + 1)),
        _ => Ok(()),
    }
}

impl Owner {
    fn change(&self, document: &mut Document, mut change: impl FnMut(&mut Properties)) -> Result<(), EditError> {
        match self {
            Self::Document => change(&mut document.properties),
            Self::Level(level) => change(&mut level_mut(document, *level)?.properties),
            Self::Layer(layer) => change(&mut layer_mut(document, *layer)?.properties),
            Self::Tileset(id) => {
                change(&mut document.tilesets.get_mut(*id).ok_or(EditError::missing("tileset", *id))?.properties);
            }
            Self::Tiles(tileset, tiles) => {
                update_tiles(document, *tileset, tiles, |_, data| change(&mut data.properties))?
            }
            Self::Objects(_) | Self::Attached { .. } => {
                self.change_objects(document, |it| change(&mut it.properties))?
            }
        }
        Ok(())
    }

    fn change_objects(&self, document: &mut Document, mut change: impl FnMut(&mut Object)) -> Result<(), EditError> {
        match self {
            Self::Objects(objects) => update_objects(document, objects, change),
            Self::Attached { tileset, tiles, object } => update_tiles(document, *tileset, tiles, |_, data| {
                data.objects.iter_mut().filter(|it| it.id == *object).for_each(&mut change);
            }),
            _ => Ok(()),
        }
    }
}

/// Changes what some tiles have to say, and forgets those that are left with nothing.
pub(super) fn update_tiles(
    document: &mut Document,
    tileset: Id,
    tiles: &[TileId],
    mut change: impl FnMut(TileId, &mut TileData),
) -> Result<(), EditError> {
    let tileset = document.tilesets.get_mut(tileset).ok_or(EditError::missing("tileset", tileset))?;
    for &tile in tiles {
        let data = Arc::make_mut(tileset.tiles.entry(tile).or_default());
        change(tile, data);
        if *data == TileData::default() {
            tileset.tiles.remove(&tile);
        }
    }
    Ok(())
}

use crate::geom::CellSet;
use crate::model::{Document, Id, Invalid, Layer, Level, TooManyTilesets};

/// Why an edit was not made.
#[derive(Clone, Debug, thiserror::Error)]
pub enum EditError {
    #[error("the document has no {kind} with the id {id}")]
    Missing { kind: &'static str, id: Id },
    #[error("layer {layer:?} does not take {offered}")]
    WrongLayer { layer: String, offered: &'static str },
    #[error("that object blocks walking, so it cannot stand in water")]
    InWater { layer: Id, cells: CellSet },
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    TooManyTilesets(#[from] TooManyTilesets),
    /// The cause and, where there is one, the remedy.
    #[error("{0}")]
    Refused(String),
}

impl EditError {
    pub fn missing(kind: &'static str, id: Id) -> Self {
        Self::Missing { kind, id }
    }

    pub fn wrong_layer(layer: &Layer, offered: &'static str) -> Self {
        Self::WrongLayer { layer: layer.name.clone(), offered }
    }

    pub fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }
}

pub(super) fn layer_mut(document: &mut Document, id: Id) -> Result<&mut Layer, EditError> {
    document.layer_mut(id).ok_or(EditError::missing("layer", id))
}

pub(super) fn level_mut(document: &mut Document, id: Id) -> Result<&mut Level, EditError> {
    document.levels.get_mut(id).ok_or(EditError::missing("level", id))
}

/// The level that holds a layer.
pub(super) fn level_around(document: &mut Document, layer: Id) -> Result<&mut Level, EditError> {
    let level = document.layer(layer).ok_or(EditError::missing("layer", layer))?.0.id;
    level_mut(document, level)
}

/// Refuses a name that is blank or comes twice.
pub(super) fn check_distinct<'a>(what: &str, names: impl IntoIterator<Item = &'a String>) -> Result<(), EditError> {
    let mut seen = rustc_hash::FxHashSet::default();
    names.into_iter().try_for_each(|name| match name {
        _ if name.trim().is_empty() => Err(EditError::refused(format!("a {what} needs a name"))),
        _ if !seen.insert(name) => Err(EditError::refused(format!("there is a {what} named {name:?} already"))),
        _ => Ok(()),
    })
}

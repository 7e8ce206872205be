//! Tiled's maps, tilesets, templates, projects and worlds, in XML and in JSON.

mod conventions;
mod export;
mod import;
mod instances;
mod kept;
mod placement;
mod relink;
mod syntax;

pub(super) use export::export;
pub(super) use import::read;
pub use import::{TilesetFile, open_template, open_tileset};
pub use instances::Template;
pub(super) use instances::missing_templates;
pub use relink::{forget_folders, relink};

use crate::model::ObjectType;

/// Whether a Tiled project defines the type, so that games know its defaults from there.
pub(super) fn is_project_type(kind: &ObjectType) -> bool {
    kind.foreign.contains_key(kept::PROJECT_TYPE)
}

//! Tiled's maps, tilesets, templates, projects and worlds, in XML and in JSON.

mod conventions;
mod import;
mod kept;
mod placement;
mod syntax;

pub use import::read;

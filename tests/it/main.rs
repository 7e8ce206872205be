//! Every test, in one binary, because linking is slow.
#![allow(clippy::unwrap_used)]

mod builtin_art;
mod geom;
mod paint;
mod render;
mod render_pages;
mod samples;
mod terrain;
mod terrain_brush;
mod water;

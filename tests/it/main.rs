//! Every test, in one binary, because linking is slow.
#![allow(clippy::unwrap_used)]

mod builtin_art;
mod game;
mod geom;
mod movement;
mod paint;
mod physics;
mod playground;
mod render;
mod render_pages;
mod samples;
mod terrain;
mod terrain_brush;
mod triggers;
mod walking;
mod water;

//! Every test, in one binary, because linking is slow.
#![allow(clippy::unwrap_used)]

mod architecture;
mod builtin_art;
mod cell_tools;
mod command_line;
mod documents;
mod drawn_map;
mod game;
mod geom;
mod layer_panel;
mod movement;
mod native_format;
mod objects;
mod paint;
mod paint_tools;
mod physics;
mod playground;
mod playtest;
mod random_edits;
mod regions;
mod render;
mod render_pages;
mod samples;
mod sprites;
mod terrain;
mod terrain_brush;
mod terrain_editor;
mod terrain_window;
mod tile_editor;
mod triggers;
mod village;
mod walking;
mod water;
mod window;
mod world_view;

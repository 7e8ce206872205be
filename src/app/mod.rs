//! The window.

pub mod level_view;
mod water_view;

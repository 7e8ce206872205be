//! The window.

pub mod level_view;

//! Pictures: decoding them, keeping them decoded, and making the built-in ones.

pub mod builtin;
mod decode;
mod pictures;
mod pixmap;
mod resample;

pub use decode::{ArtError, decode, load_image};
pub use pictures::Pictures;
pub use pixmap::{Pixel, Pixmap, premultiplied, straight};

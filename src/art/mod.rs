//! Pictures: decoding them, keeping them decoded, and making the built-in ones.

mod aseprite;
mod blend;
pub mod builtin;
mod decode;
mod footprint;
mod pictures;
mod pixmap;
mod resample;
mod silhouette;

pub use blend::blend;
pub use decode::{ArtError, decode, decode_recolored, is_picture, load_image};
pub use footprint::guess_footprint;
pub use pictures::Pictures;
pub use pixmap::{Pixel, Pixmap, premultiplied, straight};
pub use silhouette::silhouette;

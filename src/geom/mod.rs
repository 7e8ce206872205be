//! Cell and pixel coordinates, and the grids that relate them. No other room knows an orientation.

mod cell;
mod cell_set;
mod flood;
mod grid;
mod motion;
mod outline;
mod pixel;
mod runs;
pub mod shapes;
mod stagger;

pub use cell::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};
pub use cell_set::{CellSet, ChunkBits, set_bits};
pub use flood::flood;
pub use grid::{DrawOrder, Grid, Orientation};
pub use motion::{Carrier, Motion, Turn};
pub use pixel::{PixelPos, PixelRect, Size, Transform, distance_to_segment, polygon_contains};
pub use runs::Run;
pub use stagger::{Axis, Parity, Stagger};

//! From the values around a cell to its art.

mod coat;
mod layout;
mod values;
mod variants;
mod wang;

pub use coat::{Coat, Piece, coats, missing_cases};
pub use layout::Layout;
pub use values::Values;
pub use wang::WangBrush;

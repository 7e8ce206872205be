//! The art that comes with the program. Fixed art is drawn in the PNGs of `assets/`; art that must fit any size of
//! cell is made here.

mod sprites;

pub use sprites::{player_sheet, props_sheet};

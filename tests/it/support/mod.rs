//! What the tests share. No file outside this folder is used by another.

pub mod aseprite;
pub mod documents;
pub mod drawn_map;
mod folder;
pub mod foreign;
pub mod land;
pub mod mutants;
pub mod pictures;
pub mod pixel_map;
pub mod playground;
mod screen;
mod window;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

pub use folder::{Folder, MAP, PROGRAM};
pub use screen::Screen;
pub use window::Window;

use tilewright::geom::{Axis, Grid, Orientation, Parity, Size, Stagger};

/// Only a test that has failed waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn in_project(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

/// For what another thread or program brings about in its own time.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "it never came true");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// For a file of the project that is made from the code.
#[track_caller]
pub fn assert_is_current(file: &str, text: &str) {
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(in_project(file), text).unwrap();
    }
    let stored = fs::read_to_string(in_project(file)).unwrap().replace("\r\n", "\n");
    assert!(stored == text, "{file} is stale: run this test with UPDATE_DOCS=1");
}

pub fn every_grid() -> Vec<Grid> {
    every_grid_of(Size::new(32, 20), [6, -3], 8)
}

/// `skew` is that of the oblique one, and `side` that of the hexagons.
pub fn every_grid_of(cell: Size, skew: [i32; 2], side: u32) -> Vec<Grid> {
    let mut all = vec![Orientation::Orthogonal, Orientation::Isometric, Orientation::Oblique { skew }];
    for axis in [Axis::X, Axis::Y] {
        for stagger in [Parity::Odd, Parity::Even].map(|shifted| Stagger { axis, shifted }) {
            all.extend([Orientation::Staggered(stagger), Orientation::Hexagonal { stagger, side }]);
        }
    }
    all.into_iter().map(|orientation| Grid::new(cell, orientation)).collect()
}

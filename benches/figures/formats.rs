//! Other editors' formats, on a map of 1024×1024 cells and four layers.

use std::fs;

use tilewright::art::Pixmap;
use tilewright::format::export::{self, Request};
use tilewright::format::{self, Disk, Receipt};
use tilewright::geom::Size;

use crate::time;

const SIDE: usize = 1024;

pub fn run() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let path = |name: &str| folder.path().join(name);
    fs::write(path("sheet.png"), Pixmap::new(Size::square(256)).to_png()).unwrap();
    let layers = [1.0, 0.5, 0.1, 0.0].map(|share| {
        let gids = (0..SIDE * SIDE).map(|_| if random.f64() < share { random.u32(1..=256) } else { 0 }.to_string());
        format!(r#"<layer><data encoding="csv">{}</data></layer>"#, Vec::from_iter(gids).join(","))
    });
    let objects =
        (1..=50_000).map(|id| format!(r#"<object id="{id}" type="tree" x="{id}" y="8" width="8" height="8"/>"#));
    let objects = format!("<objectgroup>{}</objectgroup>", String::from_iter(objects));
    for (label, contents) in [("4 layers of 1024×1024", layers.concat()), ("50,000 objects", objects)] {
        let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>"#;
        let size = format!(r#"width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16""#);
        fs::write(path("map.tmx"), format!("<map {size}>{tileset}{contents}</map>")).unwrap();
        let document = format::open(path("map.tmx")).unwrap().document;
        for name in ["out.tmx", "out.tmj"] {
            let request = Request { target: &path(name), level: None, files: &Disk, receipt: &Receipt::default() };
            let plan = || export::plan(&document, request).unwrap();
            time(&format!("{label}: make {name} in memory"), plan);
            plan().write(&mut Receipt::default()).unwrap();
            time(&format!("{label}: open {name}"), || format::open(path(name)).unwrap());
        }
    }
}

//! Ten times as much of something: the time and memory before and after, and their ratio. Times are the least of several.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use rustc_hash::FxHashMap;
use tilewright::check::{Options, check};
use tilewright::format::export::{self, Request};
use tilewright::format::{Disk, Receipt, native};
use tilewright::geom::{Grid, PixelPos};
use tilewright::model::{Document, Id, Object};
use tilewright::play::{Run, Start};

use crate::merging::{merged, text_of, versions};
use crate::window::Window;
use crate::{memory, milliseconds, objects, playing, report, scenes};

const RUNS: usize = 5;
const MOST_RATIO: f64 = 12.0;

/// Makes a scene of one size, or with 10, of ten times that.
type Maker = fn(u64) -> Document;

const KINDS: [(&str, Maker); 7] = [
    ("4 layers of 0.4 to 4 million cells", |times| scenes::tiled(Grid::square(16), side(632, times), 4, 1)),
    ("5,000 to 50,000 objects", |times| objects::crowd(5000 * times)),
    ("50,000 to 500,000 objects", |times| objects::crowd(50_000 * times)),
    ("5,000 to 50,000 objects that refer to each other", |times| objects::wired_crowd(5000 * times)),
    ("20 to 200 painted chunks", |times| scenes::painted(20, times as i32)),
    ("1,500 to 15,000 pictures in a collection", |times| scenes::collection(1500 * times)),
    ("100 to 1,000 levels", |times| scenes::many_levels(100 * times)),
];

/// Of a square with so many times the area.
fn side(first: i32, times: u64) -> i32 {
    (f64::from(first) * (times as f64).sqrt()) as i32
}

/// With the processor's caches emptied first, as they are for a user.
fn least<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut other_data = vec![0u8; 96 << 20];
    let runs = (0..RUNS).map(|_| {
        black_box(&mut other_data).iter_mut().for_each(|byte| *byte += 1);
        let started = Instant::now();
        let _result = black_box(work());
        started.elapsed()
    });
    milliseconds(runs.min().unwrap())
}

fn costs(document: &Document) -> [(&'static str, f64); 9] {
    let (folder, text, level) = (tempfile::tempdir().unwrap(), text_of(document), document.levels.first().unwrap().id);
    let (file, world) = (folder.path().join("map.tw.json"), folder.path().join("out.world"));
    std::fs::write(&file, &text).unwrap();
    let request = Request { target: &world, level: None, files: &Disk, receipt: &Receipt::default() };
    let sides = versions(document, |document, side| document.levels.get_mut(level).unwrap().name += &side.to_string());
    let show_whole = || {
        let mut window = Window::with(document.clone());
        window.see_through(|window| _ = window.editor().run("view.fit"))
    };
    [
        ("write, ms", least(|| text_of(document))),
        ("read, ms", least(|| native::read(Path::new("map"), &text).unwrap())),
        ("export to Tiled, ms", least(|| export::plan(document, request).unwrap())),
        ("merge, ms", least(|| merged(&sides))),
        ("find problems, ms", least(|| check(document, &Options::default()))),
        ("start play, ms", least(|| Run::new(document, level, Start::At(PixelPos::ZERO)).unwrap())),
        ("open a window and fit the view, ms", least(show_whole)),
        ("file, MB", text.len() as f64 / 1e6),
        ("memory to open, MB", memory::to_open(&file)[0]),
    ]
}

/// Work that is plainly linear, and still slows down as its data outgrows the processor's caches.
fn copied_into_a_table(document: &Document) -> FxHashMap<Id, Box<Object>> {
    let objects = Vec::from_iter(document.levels.iter().flat_map(|level| level.objects()));
    objects.into_iter().map(|(_, object)| (object.id, Box::new(Object::clone(object)))).collect()
}

fn compare(name: &str, [small, large]: [f64; 2]) {
    let mark = if large > small * MOST_RATIO { " OVER" } else { "" };
    report(&format!("  {name}: {small:.2} to {large:.2}"), format!("×{:.1}{mark}", large / small));
}

pub fn run() {
    for (kind, make) in KINDS.into_iter().filter(|(kind, _)| scenes::is_wanted(kind)) {
        report(kind, "");
        let [small, large] = [1, 10].map(|times| costs(&make(times)));
        small.into_iter().zip(large).for_each(|((name, small), (_, large))| compare(name, [small, large]));
    }
    report("The machine's own ratio: copy a crowd's objects, and put them in a table by identity", "");
    for first in [5000, 50_000] {
        let crowds = [first, 10 * first].map(objects::crowd);
        compare(&format!("from {first}, ms"), crowds.map(|crowd| least(|| copied_into_a_table(&crowd))));
    }
    report("2,000 to 20,000 free bodies, as thick on the ground", "");
    compare("a tick, ms", [1, 10].map(|times| least(playing::free_bodies(side(324, times), 2000 * times))));
}

use std::time::{Duration, Instant};

use tilewright::edit::templates::SAMPLES;
use tilewright::edit::{Edit, LevelEdit, TileEdit};
use tilewright::editor::{Editor, Tab};
use tilewright::geom::PixelPos;
use tilewright::model::Id;
use tilewright::obstacles::WalkingGrid;
use tilewright::render::Renderer;

use crate::{report, time};

pub fn run() {
    let mut document = SAMPLES.iter().find(|sample| sample.name == "village").unwrap().document().unwrap();
    let (level, renderer) = (document.levels.first().unwrap().clone(), Renderer::default());
    time("village: build the walking grid", || WalkingGrid::new(&document, &level));
    let grid = WalkingGrid::new(&document, &level);
    time("village: the path from start to exit, 4 px nodes", || {
        grid.shortest_path([86.0, 358.0].into(), [816.0, 224.0].into()).unwrap()
    });
    let wall = document.tilesets.named("Wall").unwrap().clone();
    time("trace the collision of 60 tiles", || {
        TileEdit::tracing(&document, renderer.pictures(), wall.id, wall.tile_ids()).unwrap()
    });

    for copy in 1..200 {
        Edit::from(LevelEdit::Duplicate { level: level.id, seed: Id(copy) }).apply(&mut document).unwrap();
    }
    for (index, level) in (0..).zip(document.levels.iter_mut()) {
        level.world_position =
            level.extent().size().scaled(PixelPos::new(f64::from(index % 15), f64::from(index / 15)));
    }
    time("200 villages: every thumbnail", || {
        document.levels.iter().for_each(|it| _ = renderer.thumbnail(&document, it, 128))
    });
    let mut editor = Editor::default();
    editor.add_tab(Tab::new(document));
    editor.show_world();
    let make = |it: &mut eframe::CreationContext| {
        tilewright::app::App::new(&it.egui_ctx, editor, tilewright::app::FileDialogs::Typed)
    };
    let mut window =
        egui_kittest::Harness::builder().with_size([1600.0, 900.0]).allow_missing_glyphs().build_eframe(make);
    let frames = (0..200).map(|_| {
        std::thread::sleep(Duration::from_millis(5));
        let start = Instant::now();
        window.step();
        start.elapsed()
    });
    report(
        "200 villages: the slowest frame while thumbnails arrive, before painting",
        format!("{:.1?}", frames.max().unwrap()),
    );
    time("200 villages: a frame of the world view, before painting", || window.step());
}

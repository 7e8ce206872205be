use std::path::Path;

use serde_json::{Value as Json, json};
use tilewright::art::{self, Pixel, Pixmap};
use tilewright::edit::{
    Brush, Edge, Edit, Effect, History, LevelEdit, Margins, PaintEdit, Region, RegionEdit, ScreenEdit, StrokePoint,
    script, templates, turned_clip,
};
use tilewright::format::{Opened, native, paint_pictures};
use tilewright::geom::{CellRect, Grid, Motion, Orientation, PixelPos, PixelRect, Size, Turn};
use tilewright::model::{Content, Detail, Document, Id, Layer, PaintLayer, ScreenPos};
use tilewright::render::{Options, RasterRect, Renderer};

use crate::support::documents::{bytes, try_script};
use crate::support::pictures::plain;
use crate::support::{Folder, Screen};

const LEVEL: Id = Id(1);
const GROUND: Id = Id(2);
const GRASS: Id = Id(3);
const DIRT: Id = Id(4);
const SNOW: Id = Id(5);
const GREEN: Pixel = [0, 200, 0, 255];
const BROWN: Pixel = [200, 100, 0, 255];
const WHITE: Pixel = [255; 4];

fn put_texture(texture: Id, name: &str, picture: &Pixmap) -> PaintEdit {
    PaintEdit::PutTexture { texture, name: name.into(), image: art::load_image(name, picture.to_png()).unwrap().into() }
}

fn brush(effect: Effect, radius: f64, hardness: f64) -> Brush {
    Brush { effect, radius, hardness, opacity: 1.0, edge: Edge::Round }
}

fn stroke(brush: Brush, points: &[[f64; 2]]) -> PaintEdit {
    PaintEdit::Stroke { layer: GROUND, brush, points: points.iter().map(|&at| PixelPos::from(at).into()).collect() }
}

/// Green ground of 3000×3000 px, with brown dirt and white snow to paint.
#[derive(Clone)]
struct World(Document);

impl World {
    fn on(grid: Grid, bounds: Option<CellRect>, detail: Detail) -> Self {
        let mut world = Self(templates::blank(LEVEL, grid, bounds).unwrap());
        for (texture, name, color) in [(GRASS, "grass", GREEN), (DIRT, "dirt", BROWN), (SNOW, "snow", WHITE)] {
            world.apply(put_texture(texture, name, &plain(Size::new(7, 5), color)));
        }
        let layer = Layer::new(GROUND, "ground", Content::Paint(PaintLayer::new(Some(GRASS), detail)));
        world.0.levels.get_mut(LEVEL).unwrap().layers.push(layer);
        world
    }

    fn new() -> Self {
        Self::on(Grid::square(20), Some(CellRect::from_size(150, 150)), Detail::Normal)
    }

    fn apply(&mut self, edit: impl Into<Edit>) -> &mut Self {
        edit.into().apply(&mut self.0).unwrap();
        self
    }

    fn paint(&mut self, texture: Id, radius: f64, points: &[[f64; 2]]) -> &mut Self {
        self.apply(stroke(brush(Effect::Paint(texture), radius, 0.5), points))
    }

    fn layer(&self) -> &PaintLayer {
        self.0.layer(GROUND).unwrap().1.paint().unwrap()
    }

    fn chunks(&self) -> Vec<[i32; 2]> {
        let mut chunks = Vec::from_iter(self.layer().chunks().iter().map(|(at, _)| [at.x, at.y]));
        chunks.sort_by_key(|&[x, y]| [y, x]);
        chunks
    }

    fn draw(&self, area: PixelRect, scale: f64) -> Pixmap {
        Renderer::default().render(&self.0, self.0.levels.first().unwrap(), area, scale, &Options::default())
    }

    fn pixel(&self, x: f64, y: f64) -> Pixel {
        self.draw(PixelRect::new(x, y, 1.0, 1.0), 1.0).pixels[0]
    }

    fn saved(&self) -> String {
        bytes(&self.0)
    }

    fn run(&self, lines: &[Json]) -> Result<script::Outcome, String> {
        try_script(&self.0, lines)
    }
}

fn open(text: &str) -> Opened {
    native::read(Path::new("world.tw.json"), text).unwrap()
}

#[test]
fn the_last_texture_painted_is_on_top_and_fades_to_its_radius() {
    let mut world = World::new();
    world.paint(SNOW, 40.0, &[[100.0, 100.0]]).paint(DIRT, 40.0, &[[100.0, 100.0]]);
    assert_eq!([world.pixel(100.0, 100.0), world.pixel(142.0, 100.0)], [BROWN, GREEN]);
    world.paint(SNOW, 40.0, &[[100.0, 100.0]]);
    assert_eq!(world.pixel(100.0, 100.0), WHITE);
    let picked = [100.0, 139.0].map(|x| world.layer().texture_at(PixelPos::new(x, 100.0)));
    assert_eq!(picked, [Some(SNOW), Some(GRASS)]);
}

#[test]
fn a_stroke_is_the_same_in_one_move_or_many_and_does_not_build_up() {
    for edge in [Edge::Round, Edge::Ragged] {
        let brush = Brush { opacity: 0.5, edge, ..brush(Effect::Paint(DIRT), 60.0, 0.3) };
        let steps =
            (0..=64).chain((0..64).rev()).map(|step| [900.0 + 4.0 * f64::from(step), 950.0 + 2.0 * f64::from(step)]);
        let (mut fast, mut slow) = (World::new(), World::new());
        fast.apply(stroke(brush, &[[900.0, 950.0], [1156.0, 1078.0]]));
        slow.apply(stroke(brush, &steps.collect::<Vec<_>>()));
        assert!(fast.layer() == slow.layer(), "{edge:?}");
        assert_eq!(fast.layer().weight_at(DIRT, PixelPos::new(1000.0, 1000.0)), 128);
    }
}

#[test]
fn the_smallest_brush_leaves_no_gap_at_any_detail() {
    for detail in Detail::ALL {
        let mut world = World::on(Grid::square(20), None, detail);
        world.paint(DIRT, 2.0, &[[-300.0, 0.0], [300.0, 0.0]]);
        assert!(world.draw(PixelRect::new(-300.0, 0.0, 600.0, 1.0), 1.0).pixels.iter().all(|pixel| pixel[0] > 150));
    }
}

#[test]
fn lighter_pressure_makes_a_thinner_line() {
    let points =
        [(100.0, 1.0), (400.0, 0.2)].map(|(x, pressure)| StrokePoint { at: PixelPos::new(x, 100.0), pressure });
    let mut world = World::new();
    world.apply(PaintEdit::Stroke {
        layer: GROUND,
        brush: brush(Effect::Paint(DIRT), 50.0, 1.0),
        points: points.into(),
    });
    assert_eq!(
        [world.pixel(100.0, 130.0), world.pixel(400.0, 130.0), world.pixel(400.0, 100.0)],
        [BROWN, GREEN, BROWN]
    );
}

#[test]
fn only_chunks_under_the_circle_exist_and_erasing_or_undoing_removes_them() {
    let (blank, mut world) = (World::new().saved(), World::new());
    world.paint(DIRT, 100.0, &[[920.0, 920.0]]);
    assert_eq!(world.chunks(), [[0, 0], [1, 0], [0, 1]]);
    world.apply(stroke(brush(Effect::Erase, 110.0, 1.0), &[[920.0, 920.0]]));
    assert_eq!(world.saved(), blank);

    let mut history = History::new(world.0);
    history.apply("Paint", stroke(brush(Effect::Paint(DIRT), 80.0, 0.5), &[[0.0, 0.0], [2999.0, 0.0]])).unwrap();
    assert_eq!(World(history.document().clone()).chunks(), [[0, 0], [1, 0], [2, 0]]);
    assert!(history.undo() && !history.undo());
    assert_eq!(World(history.document().clone()).saved(), blank);
}

#[test]
fn softening_blurs_a_hard_edge_and_leaves_the_inside_and_the_levels_edge_alone() {
    let mut world = World::new();
    world.apply(stroke(brush(Effect::Paint(DIRT), 200.0, 1.0), &[[0.0, 0.0], [0.0, 600.0]]));
    assert_eq!([world.pixel(190.0, 300.0), world.pixel(210.0, 300.0)], [BROWN, GREEN]);
    world.apply(stroke(brush(Effect::Soften, 150.0, 1.0), &[[0.0, 300.0], [200.0, 300.0]]));
    let reds = [0.0, 100.0, 190.0, 210.0].map(|x| world.pixel(x, 300.0)[0]);
    assert!(reds[..2] == [200, 200] && (110..190).contains(&reds[2]) && (10..90).contains(&reds[3]), "{reds:?}");
}

#[test]
fn no_seam_shows_between_chunks_or_at_the_levels_edge_at_any_zoom() {
    let mut world = World::new();
    let wash = Brush { opacity: 0.6, ..brush(Effect::Paint(DIRT), 1000.0, 1.0) };
    world.apply(stroke(wash, &[[0.0, 700.0], [2000.0, 700.0]]));
    for (scale, corner, side) in [(3.0, 980.0, 40.0), (1.0, 900.0, 200.0), (0.25, 0.0, 1400.0), (0.03125, 0.0, 1400.0)]
    {
        let picture = world.draw(PixelRect::new(corner, corner, side, side), scale);
        assert!(picture.pixels.iter().all(|&pixel| pixel == [120, 140, 0, 255]), "at {scale}");
    }
}

#[test]
fn textures_are_fixed_to_the_world_and_replacing_one_keeps_the_painting() {
    let mut world = World::new();
    world.paint(DIRT, 100.0, &[[200.0, 200.0], [500.0, 300.0]]);
    let (painting, numbered) =
        (world.layer().clone(), Pixmap::from_fn(Size::new(25, 15), |x, y| [x as u8, y as u8, 9, 255]));
    world.apply(put_texture(DIRT, "dirt", &numbered));
    assert!(*world.layer() == painting);
    assert_eq!(world.pixel(353.0, 247.0), [3, 7, 9, 255]);
    let refusal = Edit::from(PaintEdit::RemoveTexture { texture: DIRT }).apply(&mut world.0).unwrap_err();
    assert!(refusal.to_string().contains(r#"in use in layer "ground""#));
}

#[test]
fn the_base_fills_an_isometric_levels_rhombus_and_no_more() {
    let grid = Grid::new(Size::new(32, 16), Orientation::Isometric);
    let world = World::on(grid, Some(CellRect::from_size(10, 10)), Detail::Normal);
    assert_eq!([world.pixel(0.0, 80.0), world.pixel(-150.0, 80.0), world.pixel(-150.0, 5.0)], [GREEN, GREEN, [0; 4]]);
}

#[test]
fn resizing_keeps_paint_under_its_tiles_and_wipes_what_falls_outside() {
    let mut world = World::new();
    world.paint(DIRT, 50.0, &[[100.0, 100.0], [1100.0, 100.0]]);
    let resize = |by| LevelEdit::Resize { level: LEVEL, by };
    world.apply(resize(Margins { left: 10, top: 3, ..Margins::default() }));
    let origin = world.0.levels.first().unwrap().origin();
    assert_eq!(world.pixel(origin.x + 300.0, origin.y + 160.0), BROWN);
    world
        .apply(resize(Margins { right: -122, ..Margins::default() }))
        .apply(resize(Margins { right: 122, ..Margins::default() }));
    assert_eq!([world.pixel(556.0, 100.0), world.pixel(563.0, 100.0)], [BROWN, GREEN]);
    assert_eq!(world.chunks(), [[0, 0]]);
}

#[test]
fn a_hundred_rounds_of_open_paint_elsewhere_and_save_leave_old_paint_identical() {
    let mut world = World::on(Grid::square(20), None, Detail::Coarse);
    world.paint(DIRT, 90.0, &[[100.0, 100.0], [300.0, 200.0]]).paint(SNOW, 70.0, &[[200.0, 100.0]]);
    let area = PixelRect::new(0.0, 0.0, 420.0, 320.0);
    let first = world.draw(area, 1.0);
    for round in 0..100 {
        world = World(open(&world.saved()).document);
        world.paint([DIRT, SNOW][round % 2], 20.0, &[[500.0 + 4.0 * round as f64, 800.0]]);
    }
    assert!(world.draw(area, 1.0) == first);
    assert_eq!(World(open(&world.saved()).document).saved(), world.saved());
}

#[test]
fn the_file_has_a_line_for_each_chunk_with_masks_named_after_textures() {
    let text = World::new().paint(DIRT, 80.0, &[[900.0, 500.0], [1100.0, 500.0]]).saved();
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| line.contains(r#""masks""#)).collect();
    assert_eq!(lines.len(), 2);
    assert!(lines[1].starts_with(r#"{"x":1000,"y":0,"masks":{"dirt":"data:image/png;base64,"#));
}

#[test]
fn a_damaged_chunk_is_named_the_rest_opens_and_saving_keeps_it() {
    let text = World::new().paint(DIRT, 80.0, &[[900.0, 500.0], [1100.0, 500.0]]).saved();
    let start = r#"{"x":1000,"y":0,"masks":{"dirt":"data:image/png;base64,"#;
    for damaged in [
        format!("{start}!!"),
        format!("{start}AAAA"),
        start.replace("dirt", "mud"),
        start.replace("\"y\":0", "\"y\":7"),
    ] {
        let text = text.replace(start, &damaged);
        let data = text.split(&damaged).nth(1).unwrap().split('"').next().unwrap();
        let opened = open(&text);
        assert!(opened.warnings.len() == 1 && opened.warnings[0].contains("chunk at 1000, "), "{:?}", opened.warnings);
        let mut world = World(opened.document);
        assert_eq!([world.pixel(900.0, 500.0), world.pixel(1100.0, 500.0)], [BROWN, GREEN]);
        let saved = world.paint(DIRT, 30.0, &[[1500.0, 500.0]]).saved();
        assert!(saved.contains(data));
        assert_eq!(open(&saved).warnings, opened.warnings);
    }
}

#[test]
fn scripts_paint_with_built_in_textures_and_list_chunks() {
    let line = |changes: Json| {
        let mut line = json!({"do": "brush.stroke", "layer": "top", "texture": "sand", "radius": 80, "points": [[900, 500], [1100, 500]]});
        line.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        [
            json!({"do": "layer.add", "kind": "paint", "name": "top", "base": "stone"}),
            line,
            json!({"ask": "chunks", "layer": "top"}),
        ]
    };
    let outcome = World::new().run(&line(json!({}))).unwrap();
    assert_eq!(outcome.answers, [json!([[0, 0], [1000, 0]])]);
    assert!(outcome.document.textures.named("sand").is_some());
    for (changes, complaint) in [
        (json!({"radius": 5000}), "radius is 5000; it must be from 2 to 1000"),
        (json!({"texture": "lava"}), r#"no texture named "lava""#),
        (json!({"points": [[1e300, 0]]}), "a point's x"),
        (json!({"points": []}), "at least one point"),
    ] {
        let error = World::new().run(&line(changes)).unwrap_err();
        assert!(error.starts_with("script:2") && error.contains(complaint), "{error}");
    }
}

#[test]
fn a_stroke_past_the_layers_limit_is_refused_before_any_work() {
    let mut world = World::on(Grid::square(20), None, Detail::Normal);
    let endless = stroke(brush(Effect::Paint(DIRT), 1000.0, 0.5), &[[0.0, 0.0], [9e8, 9e8]]);
    assert!(Edit::from(endless).apply(&mut world.0).unwrap_err().to_string().contains("at most 4294 masks"));
}

#[test]
fn cached_pages_follow_strokes_at_every_zoom() {
    for (seed, scale) in (0..).zip([1.0, 0.5, 0.125, 0.03125]) {
        let (mut world, mut screen, mut random) = (World::new(), Screen::new(scale), fastrand::Rng::with_seed(seed));
        world.apply(put_texture(
            GRASS,
            "grass",
            &Pixmap::from_fn([37, 23].into(), |x, y| [x as u8 * 6, y as u8 * 9, 0, 255]),
        ));
        for step in 0..12 {
            let effect = [Effect::Paint(DIRT), Effect::Paint(SNOW), Effect::Erase, Effect::Soften][random.usize(..4)];
            let points = [(); 2].map(|()| [(); 2].map(|()| random.f64() * (150.0 / scale).min(1200.0)));
            world.apply(stroke(brush(effect, 2.0 + random.f64() * 60.0, random.f64()), &points));
            screen.view.window = RasterRect::new(random.i64(-20..40), random.i64(-20..40), 150, 100);
            assert!(screen.equals_a_fresh_render_of(&world.0), "step {step} at {scale}");
        }
    }
}

#[test]
fn exported_chunks_are_the_pictures_that_the_level_shows() {
    let mut world = World::on(Grid::square(20), Some(CellRect::from_size(60, 10)), Detail::Normal);
    world.paint(DIRT, 50.0, &[[1100.0, 100.0]]);
    let folder = Folder::new();
    let index = folder.path("ground.json");
    assert_eq!(paint_pictures::export(&world.0, GROUND, &index, &|| false).unwrap().len(), 3);
    assert!(paint_pictures::export(&world.0, GROUND, &index, &|| false).is_ok());
    let map = folder.path("map.json");
    std::fs::write(&map, "{}").unwrap();
    assert!(
        paint_pictures::export(&world.0, GROUND, &map, &|| false)
            .unwrap_err()
            .to_string()
            .contains("a file of its own")
    );
    let index: Json = serde_json::from_slice(&std::fs::read(index).unwrap()).unwrap();
    assert_eq!(index["chunks"], json!([{"x": 1000, "y": 0, "width": 200, "height": 200, "file": "ground_1000_0.png"}]));
    let picture = folder.picture("ground_1000_0.png");
    assert!(picture == world.draw(PixelRect::new(1000.0, 0.0, 200.0, 200.0), 1.0));
}

/// Cells 5 to 14 each way, which are pixels 100 to 300.
fn square() -> Region {
    let cells = std::sync::Arc::new(CellRect::new([5, 5].into(), 10, 10).into());
    Region { layers: vec![GROUND], grid: Grid::square(20), offset: PixelPos::ZERO, cells }
}

#[test]
fn paint_moves_with_its_cells_over_what_is_there_and_comes_back_unchanged() {
    let mut world = World::new();
    let first = world.paint(DIRT, 60.0, &[[200.0, 200.0], [400.0, 200.0]]).clone();
    let down = RegionEdit::Move { region: square(), motion: Motion::Shift([0.0, 820.0].into()) };
    world.apply(down.clone());
    let colors = [[200.0, 200.0], [310.0, 200.0], [200.0, 1020.0], [310.0, 1020.0]].map(|[x, y]| world.pixel(x, y));
    assert_eq!(colors, [GREEN, BROWN, BROWN, GREEN]);
    let moved = Region { cells: square().cells.moved([0, 41].into()).into(), ..square() };
    world.apply(RegionEdit::Move { region: moved, motion: Motion::Shift([0.0, -820.0].into()) });
    assert_eq!(world.saved(), first.saved());

    world.paint(SNOW, 400.0, &[[200.0, 1020.0]]).apply(down);
    assert_eq!([world.pixel(200.0, 1020.0), world.pixel(200.0, 930.0)], [BROWN, WHITE]);
    assert_eq!(world.layer().weight_at(SNOW, [200.0, 1020.0].into()), 0);
}

#[test]
fn paint_is_turned_pasted_with_its_textures_and_cut_at_the_level_s_edge() {
    let mut world = World::new();
    let clip = square().clip(&world.paint(DIRT, 30.0, &[[140.0, 200.0]]).0);
    assert_eq!(Vec::from_iter(world.0.assets_used_by(&clip.layers).textures.iter().map(|it| it.id)), [DIRT]);
    let clip = std::sync::Arc::new(turned_clip(&clip, Turn::FlipAcross).unwrap());
    for at in [[510.0, 110.0], [2850.0, 110.0]] {
        world.apply(RegionEdit::Paste { level: LEVEL, chosen: None, clip: clip.clone(), at: at.into(), seed: Id(9) });
    }
    assert_eq!([140.0, 540.0, 660.0, 2995.0].map(|x| world.pixel(x, 200.0)), [BROWN, GREEN, BROWN, BROWN]);
    assert_eq!(world.chunks(), [[0, 0], [2, 0]]);
    assert_eq!(world.apply(RegionEdit::Clear { region: square() }).pixel(140.0, 200.0), GREEN);
}

#[test]
fn swapped_screens_take_their_paint_along() {
    let mut world = World::new();
    world.paint(DIRT, 50.0, &[[100.0, 100.0]]).paint(SNOW, 50.0, &[[800.0, 200.0]]);
    world.apply(ScreenEdit::Divide { level: LEVEL, size: Some([30, 30]) });
    world.apply(ScreenEdit::Swap { level: LEVEL, screens: [[0, 0], [1, 0]].map(ScreenPos::from) });
    let colors = [[100.0, 100.0], [700.0, 100.0], [200.0, 200.0], [800.0, 200.0]].map(|[x, y]| world.pixel(x, y));
    assert_eq!(colors, [GREEN, BROWN, WHITE, GREEN]);
}

#[test]
fn a_cancelled_export_of_chunks_stops_between_pictures_and_writes_no_index() {
    let (mut world, folder) = (World::new(), Folder::new());
    let (document, index) =
        (world.paint(DIRT, 50.0, &[[900.0, 100.0], [2100.0, 100.0]]).0.clone(), folder.path("ground.json"));
    let (mut editor, (go_on, wait)) = (tilewright::editor::Editor::default(), std::sync::mpsc::channel());
    let first = index.with_file_name("ground_0_0.png");
    let export = move |is_cancelled: &dyn Fn() -> bool| {
        wait.recv().unwrap();
        paint_pictures::export(&document, GROUND, &index, &|| first.exists() && is_cancelled())
    };
    editor.jobs.spawn_long_write("Exporting", export, |editor, written| editor.notices.error(written.unwrap_err()));
    assert!(matches!(editor.jobs.shown(), Some(("Exporting", _, true))));
    editor.jobs.cancel("Exporting");
    go_on.send(()).unwrap();
    editor.wait_for_writes();
    assert!(editor.notices.current().any(|notice| notice.text.contains("not written: cancelled")));
    assert_eq!(std::fs::read_dir(folder.root()).unwrap().count(), 1);
}

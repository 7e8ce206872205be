use egui::Modifiers;
use serde_json::json;
use tilewright::edit::{Edit, LevelEdit, Margins, PlayEdit, ScreenEdit};
use tilewright::geom::{CellPos, CellRect, Grid, PixelPos, PixelRect, Size};
use tilewright::model::*;
use tilewright::play::{Run, Start, parse_inputs};

use crate::support::documents::{apply, bytes, level, script_of};
use crate::support::pictures::{import, sixteen, tiled};
use crate::support::pixel_map::small_grids;
use crate::support::{Folder, Window};

const CHEST: Id = Id(1);
const HIDDEN: Id = Id(2);
const SIZE: [i32; 2] = [4, 2];

/// Three by three screens of tiles and a part of a fourth column, with a chest and a hidden tile in screen 0, 0.
fn world(grid: Grid) -> Document {
    let mut document = import(&tiled([14, 6], Size::square(16), 60), sixteen()).1;
    let (id, tile) = (level(&document).id, Tile::new(document.tilesets.first().unwrap().id, TileId::default()));
    let (mut things, mut walls) = (ObjectLayer::default(), TileLayer::default());
    things.objects.push(Object::new(CHEST, Shape::Point, grid.cell_centre(CellPos::new(1, 1)), PixelPos::ZERO));
    walls.cells.set(CellPos::new(2, 0), Some(tile)).unwrap();
    let level = document.levels.get_mut(id).unwrap();
    level.grid = grid;
    level.layers.push(Layer { visible: false, ..Layer::new(HIDDEN, "Hidden", Content::Tiles(walls)) });
    level.layers.push(Layer::new(Id(3), "Things", Content::Objects(things)));
    apply(&mut document, ScreenEdit::Divide { level: id, size: Some(SIZE) }).unwrap();
    document
}

fn square_world() -> Document {
    world(Grid::square(16))
}

/// What a screen holds on each tile layer.
fn tiles(document: &Document, x: i32, y: i32) -> Vec<Option<Tile>> {
    let cells = level(document).screens().unwrap().cells(ScreenPos::new(x, y));
    let layers = level(document).layers.iter().filter_map(|layer| layer.tiles());
    layers.flat_map(|content| cells.cells().map(|cell| content.cells.get(cell))).collect()
}

fn object_cells(document: &Document) -> Vec<[i32; 2]> {
    level(document).objects().map(|(_, object)| level(document).grid.cell_at(object.at).into()).collect()
}

fn swap(document: &Document, [x, y]: [i32; 2]) -> ScreenEdit {
    ScreenEdit::Swap { level: level(document).id, screens: [ScreenPos::default(), ScreenPos::new(x, y)] }
}

#[test]
fn swapping_screens_takes_every_layer_along_on_every_grid_and_twice_changes_nothing() {
    for grid in small_grids() {
        let (before, mut document) = (world(grid), world(grid));
        apply(&mut document, swap(&before, [2, 1])).unwrap();
        assert_eq!((tiles(&document, 2, 1), tiles(&document, 0, 0)), (tiles(&before, 0, 0), tiles(&before, 2, 1)));
        assert_eq!((object_cells(&document), document.object(CHEST).is_some()), (vec![[9, 3]], true));
        apply(&mut document, swap(&before, [2, 1])).unwrap();
        assert_eq!(bytes(&document), bytes(&before), "{grid:?}");
    }
}

#[test]
fn a_locked_layer_stays_where_it_is() {
    let mut document = square_world();
    document.layer_mut(HIDDEN).unwrap().locked = true;
    let before = document.clone();
    apply(&mut document, swap(&before, [1, 0])).unwrap();
    assert_eq!(level(&document).layer(HIDDEN), level(&before).layer(HIDDEN));
}

#[test]
fn a_swap_that_would_lose_cells_is_refused() {
    let before = square_world();
    assert!(apply(&mut before.clone(), swap(&before, [3, 0])).unwrap_err().contains("differ in size"));
    assert!(apply(&mut before.clone(), swap(&before, [0, i32::MAX])).unwrap_err().contains("no screen"));
    let empty = ScreenEdit::Divide { level: level(&before).id, size: Some([0, 4]) };
    assert!(apply(&mut before.clone(), empty).unwrap_err().contains("from 1 to"));

    let mut staggered = world(small_grids().into_iter().find(|grid| grid.pixels_from_cells().is_none()).unwrap());
    apply(&mut staggered, ScreenEdit::Divide { level: level(&before).id, size: Some([3, 3]) }).unwrap();
    assert!(apply(&mut staggered, swap(&before, [1, 1])).unwrap_err().contains("even number"));
}

#[test]
fn screens_stay_with_their_contents_when_the_level_grows_leftwards() {
    let (before, mut document) = (square_world(), square_world());
    apply(&mut document, LevelEdit::Resize { level: level(&before).id, by: Margins { left: 5, ..Margins::default() } })
        .unwrap();
    assert_eq!(tiles(&document, 2, 0), tiles(&before, 0, 0));
    assert_eq!(level(&document).screens().unwrap().counts(), Some([6, 3]));
}

#[test]
fn the_flipping_camera_shows_the_screen_that_the_player_is_in() {
    let mut document = square_world();
    apply(
        &mut document,
        Edit::from_iter([PlayEdit::Camera(CameraMode::Screens), PlayEdit::Profile(Some(Profile::TopDown))]),
    )
    .unwrap();
    let mut run = Run::new(&document, level(&document).id, Start::At(PixelPos::new(20.0, 56.0))).unwrap();
    let mut views = vec![run.view()];
    for input in parse_inputs("right*200").unwrap().ticks() {
        run.tick(input);
        views.push(run.view());
    }
    views.dedup();
    assert_eq!(views, [0.0, 64.0, 128.0, 160.0].map(|left| PixelRect::new(left, 32.0, 64.0, 32.0)));
}

#[test]
fn a_script_divides_swaps_and_copies() {
    let (folder, before) = (Folder::new(), square_world());
    folder.write("in.tw.json", bytes(&before));
    let lines = [
        json!({"do": "screens.divide", "size": null}),
        json!({"do": "screens.divide", "size": SIZE}),
        json!({"do": "screens.swap", "screens": [[0, 0], [1, 0]]}),
        json!({"do": "screens.copy", "from": [1, 0], "to": [1, 2]}),
    ];
    folder.write("script.jsonl", script_of(&lines));
    folder.run("run in.tw.json script.jsonl -o out.tw.json");
    assert_eq!(tiles(&folder.open("out.tw.json").document, 1, 2), tiles(&before, 0, 0));
}

#[test]
fn the_dialog_makes_a_level_of_sixteen_by_eight_screens_in_one_step() {
    let mut window = Window::with(import(&tiled([20, 12], Size::square(16), 5), sixteen()).1);
    let before = window.bytes();
    window.command("Divide into Screens…").fill_in("Screens across", "16").fill_in("Screens down", "8").click("Divide");
    assert_eq!(window.level().bounds, Some(CellRect::from_size(256, 88)));
    assert_eq!(
        (window.level().screen, window.document().play.camera),
        (Some(CellRect::from_size(16, 11)), CameraMode::Screens)
    );
    assert_eq!(window.keys("Ctrl+Z").bytes(), before);
}

#[test]
fn keys_step_from_screen_to_screen_and_stop_at_the_edge() {
    let mut window = Window::with(square_world());
    assert_eq!(
        window.keys("Alt+Left Alt+Left Alt+Left Alt+Up Alt+Up").tab().camera().centre,
        PixelPos::new(32.0, 16.0)
    );
    assert_eq!(window.keys("Alt+Right Alt+Down").tab().camera().centre, PixelPos::new(96.0, 48.0));
    assert_eq!(*window.keys("Alt+A").tab().selection.cells, CellRect::new(CellPos::new(4, 2), 4, 2).into());
}

#[test]
fn dragging_a_screen_swaps_it_and_with_ctrl_copies_it() {
    let (before, mut window) = (square_world(), Window::with(square_world()));
    window.click("Screens").drag_cells(&[[1, 1], [5, 1], [9, 5]]);
    assert_eq!(
        (tiles(window.document(), 2, 2), tiles(window.document(), 1, 0)),
        (tiles(&before, 0, 0), tiles(&before, 1, 0))
    );
    window.holding(Modifiers::COMMAND, |window| window.drag_cells(&[[9, 5], [5, 3]]));
    assert_eq!(
        (tiles(window.document(), 1, 1), object_cells(window.document())),
        (tiles(&before, 0, 0), vec![[9, 5], [5, 3]])
    );
    window.drag_cells(&[[1, 1], [5, 1], [13, 1]]);
    assert_eq!(Vec::from_iter(window.tab().history().steps()), ["Swap Screens", "Copy Screen"]);
}

#[test]
fn copied_screens_are_pasted_onto_screens() {
    let (before, mut window) = (square_world(), Window::with(square_world()));
    window.click("Screens").drag_cells(&[[5, 2]]).holding(Modifiers::SHIFT, |window| window.drag_cells(&[[9, 2]]));
    window.keys("Ctrl+C").paste().drag_cells(&[[4, 4]]);
    assert_eq!(
        [tiles(window.document(), 0, 2), tiles(window.document(), 1, 2)],
        [tiles(&before, 1, 1), tiles(&before, 2, 1)]
    );
}

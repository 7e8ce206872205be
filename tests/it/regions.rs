//! Selections across layers, the clipboard, stamps and mirroring.

use tilewright::edit::{CellContent, CellEdit, CellLayer, Edit, Ink, Region, RegionEdit};
use tilewright::geom::{CellPos, CellRect, CellSet, Motion, PixelPos, Turn};
use tilewright::model::Flip;

use crate::support::documents::{bytes, reopened};
use crate::support::drawn_map::{self, GROUND, LEVEL, tile};
use crate::support::{Window, every_grid};

/// `ab` over `c.`, with a rectangle on the `a`, selected on all layers.
fn selected_corner() -> Window {
    let mut window = Window::with_map("ab.... c..... ......");
    window.click("Things").keys("R").drag_cells(&[[0, 0]]).click("Ground");
    window.keys("R").click("All layers").drag_cells(&[[0, 0], [1, 1]]);
    window
}

fn corners(window: &Window) -> Vec<[f64; 2]> {
    window.objects().iter().map(|object| object.bounds().min.into()).collect()
}

#[test]
fn tiles_and_objects_are_moved_flipped_turned_and_cropped_together() {
    let mut window = selected_corner();
    window.drag_cells(&[[0, 0], [3, 1]]).assert_map("...... ...ab. ...c..");
    assert_eq!(corners(&window), [[48.0, 16.0]]);
    assert_eq!(corners(window.keys("X").assert_map("...... ...ba. ....c.")), [[64.0, 16.0]]);
    assert_eq!(corners(window.keys("Z").assert_map("...... ....b. ...ca.")), [[64.0, 32.0]]);
    window.click("Crop to Selection").assert_map(".b ca");
    assert!(window.keys("Delete").assert_map(".. ..").objects().is_empty());
}

#[test]
fn a_cut_follows_the_cursor_into_another_level_until_escape() {
    let mut window = selected_corner();
    window.keys("Ctrl+X").assert_map("...... ...... ......").click("Add Level").keys("Escape").paste();
    window.keys("Y").drag_cells(&[[1, 1]]).drag_cells(&[[4, 2]]).assert_map("c..... ab.c.. ...ab.");
    assert_eq!((corners(&window), window.level().layers.len()), (vec![[0.0, 16.0], [48.0, 32.0]], 2));
    assert_eq!(window.keys("Escape").tab().tool().unwrap().id, "tool.select-rectangle");
}

#[test]
fn stamps_are_saved_with_the_document_on_the_digits() {
    let mut window = selected_corner();
    window.keys("Ctrl+1 Escape").right_drag_cells(&[[0, 0], [1, 0]]).keys("Ctrl+2");
    let saved = reopened(window.document());
    let mut window = Window::with(saved);
    window.keys("1").drag_cells(&[[3, 1]]).keys("2").drag_cells(&[[5, 2]]).assert_map("abab.. c.c... ....ab");
    assert_eq!(corners(&window), [[0.0, 0.0], [32.0, 0.0]]);
}

#[test]
fn mirror_painting_flips_the_stamp_about_the_middle() {
    let mut window = Window::with_map("ab.... ...... ...... ......");
    window
        .right_drag_cells(&[[0, 0], [1, 0]])
        .click("Mirror Painting Left to Right")
        .click("Mirror Painting Top to Bottom");
    window.drag_cells(&[[1, 1]]).assert_map("ab.... ab..ba ab..ba ......");
    let far = window.tab().layer().unwrap().tiles().unwrap().cells.get(CellPos::new(5, 2)).unwrap();
    assert_eq!(far.flip, Flip::HORIZONTAL.toggled(Flip::VERTICAL));
}

#[test]
fn on_every_grid_a_whole_turn_two_flips_and_a_move_and_back_change_nothing() {
    for grid in every_grid() {
        let mut first = drawn_map::document("abc .d. ef.");
        (first.levels.get_mut(LEVEL).unwrap().grid, first.levels.get_mut(LEVEL).unwrap().bounds) = (grid, None);
        let (about, far) = (grid.cell_centre(CellPos::new(1, 1)), CellPos::new(35, -33));
        let turns = |turn, count| vec![Motion::Turn { turn, about }; count];
        let there_and_back = vec![grid.shift(CellPos::default(), far), grid.shift(far, CellPos::default())];
        let sides = grid.neighbours(far).count();
        for motions in [
            turns(Turn::Right, sides),
            turns(Turn::Left, sides),
            turns(Turn::FlipAcross, 2),
            turns(Turn::FlipDown, 2),
            there_and_back,
        ] {
            let (mut document, mut cells) = (first.clone(), CellSet::from(CellRect::from_size(3, 3)));
            for (step, &motion) in motions.iter().enumerate() {
                let region = Region { layers: vec![GROUND], grid, offset: PixelPos::ZERO, cells: cells.clone().into() };
                Edit::from(RegionEdit::Move { region, motion }).apply(&mut document).unwrap();
                cells = grid.carrier(motion).cells(&cells);
                assert_eq!(bytes(&document) == bytes(&first), step + 1 == motions.len(), "{grid:?} {motion:?} {step}");
            }
        }
    }
}

#[test]
fn on_every_grid_a_stamp_keeps_its_shape_wherever_it_is_put() {
    for grid in every_grid() {
        let mut document = drawn_map::document("ab cd");
        (document.levels.get_mut(LEVEL).unwrap().grid, document.levels.get_mut(LEVEL).unwrap().bounds) = (grid, None);
        let at = CellPos::new(7, 11);
        let (stamp, origin) =
            CellLayer::find(&document, GROUND).unwrap().capture(CellRect::from_size(2, 2)).placed(&grid, at);
        let cells = CellRect::new(origin, stamp.width(), stamp.height()).into();
        Edit::from(CellEdit::Paint { layer: GROUND, cells, ink: Ink::Pattern { stamp, origin } })
            .apply(&mut document)
            .unwrap();
        let (layer, step) =
            (CellLayer::find(&document, GROUND).unwrap(), grid.cell_centre(at) - grid.cell_centre(CellPos::default()));
        for (cell, letter) in CellRect::from_size(2, 2).cells().zip('a'..) {
            assert_eq!(
                layer.get(grid.cell_at(grid.cell_centre(cell) + step)),
                Some(CellContent::Tile(tile(letter))),
                "{grid:?}"
            );
        }
    }
}

#[test]
fn a_tile_is_found_shown_and_replaced_in_a_selection_or_everywhere() {
    let mut window = Window::with_map("aba aaa");
    window.command("Duplicate Level").keys("R").drag_cells(&[[0, 0], [1, 1]]).keys("Ctrl+F");
    let replace_with = |window: &mut Window, column: f32| {
        let palette = window.click("Replace with").rect_of("Tile palette");
        window.click_at(palette.min + egui::vec2(12.0 + 16.0 * column, 12.0)).click("Replace All");
    };
    replace_with(&mut window, 2.0);
    window.assert_map("cba cca").keys("Ctrl+F").choose("In", "Every level").click("Cave › Ground");
    assert_eq!((window.level().name.as_str(), window.tab().selection.cells.len()), ("Cave", 5));
    replace_with(window.keys("Ctrl+F").choose("In", "Every level"), 3.0);
    window.assert_map("dbd ddd").click("Cave 2").assert_map("cbd ccd");
}

#[test]
fn cells_that_are_moved_past_the_edge_are_counted() {
    let mut window = selected_corner();
    assert!(window.keys("Left").assert_map("b..... ...... ......").shows("2 cells are dropped past the level's edge"));
}

#[test]
fn a_block_with_one_odd_side_turns_where_it_lies() {
    let map = "...... ...... ..ab.. ...... ......";
    Window::with_map(map)
        .keys("R")
        .drag_cells(&[[2, 2], [3, 2]])
        .keys("Z Z Z Z")
        .assert_map(map)
        .keys("Z Shift+Z")
        .assert_map(map);
}

#[test]
fn turning_hexagons_of_any_size_keeps_every_cell() {
    for width in [14, 16, 30] {
        let (grid, block) = (tilewright::edit::templates::GridKind::Hexagonal.grid(width), CellRect::from_size(20, 20));
        assert_eq!(grid.carrier(grid.turn_in_place(Turn::Right, block)).cells(&block.into()).len(), 400, "{width}");
    }
}

#[test]
fn a_region_takes_what_is_seen_in_it_whatever_a_layers_cells_and_offset() {
    let mut document = drawn_map::document("abcd efgh");
    document.layer_mut(GROUND).unwrap().offset = PixelPos::new(16.0, 0.0);
    let cells = CellSet::from(CellRect::new(CellPos::new(4, 0), 2, 2)).into();
    let region =
        Region { layers: vec![GROUND], grid: tilewright::geom::Grid::square(8), offset: PixelPos::ZERO, cells };
    Edit::from(RegionEdit::Clear { region }).apply(&mut document).unwrap();
    drawn_map::assert_drawing(document.levels.first().unwrap(), "a.cd efgh");
}

#[test]
fn two_layers_of_one_name_are_pasted_as_two() {
    let mut window = Window::with_map("ab");
    window
        .command("Duplicate Layer")
        .fill_in("Name", "Ground")
        .keys("R")
        .click("All layers")
        .keys("Ctrl+A Ctrl+C Ctrl+N");
    window.click("Create").paste().drag_cells(&[[20, 10]]);
    assert_eq!(window.level().layers.iter().filter(|layer| layer.used_cells().area() == 2).count(), 2);
}

#[test]
fn a_fill_between_far_flung_cells_keeps_to_the_size_of_a_level() {
    let mut document = drawn_map::document("a");
    document.levels.get_mut(LEVEL).unwrap().bounds = None;
    document
        .layer_mut(GROUND)
        .unwrap()
        .tiles_mut()
        .unwrap()
        .cells
        .set(CellPos::new(1_000_000, 1), Some(tile('b')))
        .unwrap();
    assert_eq!(CellLayer::find(&document, GROUND).unwrap().region(CellPos::new(0, 1)).bounds().width(), 8192);
}

#[test]
fn turning_a_large_block_carries_every_cell_on_every_grid() {
    let block = CellRect::new(CellPos::new(-41, -7), 75, 70);
    let letter = |cell: CellPos| tile((b'a' + (cell.x * 3 + cell.y).rem_euclid(7) as u8).into());
    for grid in every_grid() {
        let (mut before, layer) = (drawn_map::blank(1, 1), GROUND);
        before.levels.iter_mut().for_each(|level| (level.grid, level.bounds) = (grid, None));
        let cells = &mut before.layer_mut(layer).unwrap().tiles_mut().unwrap().cells;
        block.cells().for_each(|cell| cells.set(cell, Some(letter(cell))).unwrap());
        for motion in
            [Turn::FlipAcross, Turn::FlipDown, Turn::Left, Turn::Right].map(|it| grid.turn_in_place(it, block))
        {
            let region = Region {
                layers: vec![layer],
                grid,
                offset: Default::default(),
                cells: std::sync::Arc::new(block.into()),
            };
            let (mut after, carrier) = (before.clone(), grid.carrier(motion));
            Edit::from(RegionEdit::Move { region, motion }).apply(&mut after).unwrap();
            let cells = &after.layer(layer).unwrap().1.tiles().unwrap().cells;
            let is_carried = |cell| cells.get(carrier.cell(cell)).map(|tile| tile.id) == Some(letter(cell).id);
            assert!(block.cells().all(is_carried), "{motion:?} on {grid:?}");
        }
    }
}

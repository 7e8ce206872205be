use std::sync::Arc;

use egui::{Event, Modifiers, PointerButton};
use tilewright::edit::{CellContent, CellEdit, Ink, Region, RegionEdit, Stamp};
use tilewright::geom::{CellPos, CellRect, Grid, PixelPos};
use tilewright::model::{Document, Flip, Id, LooseTile, Tile, Tileset};

use crate::support::Window;
use crate::support::documents::{apply, edited, layer};
use crate::support::drawn_map::{self, GROUND, LEVEL, assert_drawing};

#[test]
fn a_stroke_that_arrives_within_one_frame_has_no_gaps_and_is_one_step() {
    let mut window = Window::with(drawn_map::blank(6, 3));
    let [start, corner, end] = [[0, 0], [5, 0], [5, 2]].map(|[x, y]| window.cell(x, y));
    let (press, release) =
        (window.button(PointerButton::Primary, start, true), window.button(PointerButton::Primary, end, false));
    window.take_tile('b').send([press, Event::PointerMoved(corner), Event::PointerMoved(end), release]);
    window.assert_map("bbbbbb .....b .....b").keys("Ctrl+Z").assert_map("...... ...... ......");
    window.keys("Ctrl+Shift+Z").assert_map("bbbbbb .....b .....b");
}

#[test]
fn the_preview_shows_what_a_click_does_and_changes_nothing() {
    for tool in ["B", "E", "F", "P", "D F"] {
        let mut window = Window::with_map("abc aa. .a.");
        let (at, before) = (window.cell(1, 1), window.bytes());
        window.right_drag_cells(&[[1, 0], [2, 0]]).keys(tool).hover(at);
        let preview = window.tab().shown().clone();
        assert_eq!(window.bytes(), before, "{tool}");
        window.click_at(at);
        assert_ne!(window.bytes(), before, "{tool}");
        assert_eq!(*window.document(), preview, "{tool}");
    }
}

#[test]
fn fill_does_not_leak_through_a_diagonal_wall() {
    Window::with_map("..a. .a.. a...").take_tile('w').keys("F").drag_cells(&[[0, 0]]).assert_map("wwa. wa.. a...");
}

#[test]
fn shift_click_draws_a_line_from_the_last_stroke() {
    let mut window = Window::with(drawn_map::blank(4, 4));
    window.drag_cells(&[[0, 0]]).holding(Modifiers::SHIFT, |window| window.drag_cells(&[[3, 3]]));
    window.assert_map("a... .a.. ..a. ...a");
}

#[test]
fn shapes_are_filled_or_outlined_and_keep_only_their_last_size() {
    let mut window = Window::with(drawn_map::blank(5, 5));
    window.keys("P").drag_cells(&[[0, 0], [4, 4], [2, 1]]).assert_map("aaa.. aaa.. ..... ..... .....").keys("Ctrl+Z");
    window.click("Ellipse").click("Outline").drag_cells(&[[0, 0], [4, 4]]).assert_map(".aaa. a...a a...a a...a .aaa.");
}

#[test]
fn the_eraser_grows_with_the_bracket_keys() {
    Window::with_map("aaaa aaaa aaaa aaaa").keys("E ] ]").drag_cells(&[[1, 1]]).assert_map("...a ...a ...a aaaa");
}

#[test]
fn a_captured_block_is_flipped_and_turned_with_its_tiles() {
    let mut window = Window::with_map("ab...... c....... ........");
    window.right_drag_cells(&[[0, 0], [1, 1]]).keys("X").drag_cells(&[[4, 1]]).keys("X Z").drag_cells(&[[7, 1]]);
    window.assert_map("ab.ba.ca c...c..b ........");
    let flip = |x| window.level().layer(GROUND).unwrap().tiles().unwrap().cells.get(CellPos::new(x, 0)).unwrap().flip;
    assert_eq!([flip(3), flip(6)], [Flip::HORIZONTAL, Flip::DIAGONAL.toggled(Flip::HORIZONTAL)]);
    let turned = window.tab().kit.tile_stamp.clone();
    assert_eq!(window.keys("Z Z Z Z Z Shift+Z").tab().kit.tile_stamp, turned);
}

#[test]
fn a_block_dragged_out_in_the_palette_is_the_stamp() {
    let mut window = Window::with(drawn_map::blank(3, 1));
    let palette = window.rect_of("Tile palette");
    let first_tile = palette.min + egui::vec2(12.0, 12.0);
    window.drag_through(
        PointerButton::Primary,
        &[first_tile + egui::vec2(16.0, 0.0), first_tile + egui::vec2(48.0, 0.0)],
    );
    window.drag_cells(&[[1, 0]]).assert_map("bcd");
}

#[test]
fn alt_click_picks_in_any_tool() {
    let mut window = Window::with_map("aq.");
    window
        .keys("E")
        .holding(Modifiers::ALT, |window| window.drag_cells(&[[1, 0]]))
        .drag_cells(&[[2, 0]])
        .assert_map("aqq");
}

#[test]
fn escape_and_undo_drop_a_stroke_while_the_button_is_held() {
    for key in ["Escape", "Ctrl+Z"] {
        let mut window = Window::with(drawn_map::blank(4, 1));
        let [second, third, fourth] = [1, 2, 3].map(|x| window.cell(x, 0));
        window.drag_cells(&[[0, 0]]).press(second).hover(third);
        assert_drawing(window.tab().level_in(window.tab().shown()), "aaa.");
        window.keys(key).release(fourth).assert_map("a...");
        window.keys("Ctrl+Z").assert_map("....").keys("Ctrl+Y Ctrl+Y").assert_map("a...");
    }
}

#[test]
fn a_locked_or_hidden_layer_is_not_painted_and_says_why() {
    for (switch, reason) in [("Lock Ground", "locked"), ("Hide Ground", "hidden")] {
        let mut window = Window::with_map("a.");
        window.click(switch).drag_cells(&[[1, 0]]).assert_map("a.");
        assert!(window.tab().obstacle().unwrap().to_string().contains(reason));
    }
}

#[test]
fn a_selection_bounds_a_fill_and_is_dragged_or_copied() {
    let mut window = Window::with(drawn_map::blank(6, 2));
    window.keys("R").drag_cells(&[[0, 0], [1, 1]]).keys("F").drag_cells(&[[0, 0]]).assert_map("aa.... aa....");
    window.keys("R").drag_cells(&[[0, 0], [1, 0]]).assert_map(".aa... .aa...");
    window.holding(Modifiers::COMMAND, |window| window.drag_cells(&[[1, 0], [4, 0]])).assert_map(".aa.aa .aa.aa");
    window.keys("Delete").assert_map(".aa... .aa...");
}

#[test]
fn selections_by_wand_same_tile_and_lasso_add_subtract_and_invert() {
    let map = "aab.a aab.. bbb.a";
    Window::with_map(map).keys("W").drag_cells(&[[0, 0]]).keys("Delete").assert_map("..b.a ..b.. bbb.a");
    Window::with_map(map).keys("S").drag_cells(&[[0, 0]]).keys("Ctrl+I Delete").assert_map("aa..a aa... ....a");
    Window::with_map("aaaa aaaa aaaa aaaa")
        .keys("L")
        .drag_cells(&[[0, 0], [3, 0], [0, 3]])
        .keys("Delete")
        .assert_map(".... ...a ..aa .aaa");
    let mut window = Window::with_map(map);
    window.keys("W").drag_cells(&[[2, 0]]).holding(Modifiers::SHIFT, |window| window.drag_cells(&[[4, 0]]));
    window.keys("R").holding(Modifiers::SHIFT | Modifiers::COMMAND, |window| window.drag_cells(&[[0, 2], [4, 2]]));
    window.keys("Delete").assert_map("aa... aa... bbb.a");
}

#[test]
fn no_key_fires_while_a_field_has_the_focus() {
    let mut window = Window::with_map("a.");
    window.click("Name").keys("E Escape").drag_cells(&[[1, 0]]).assert_map("aa");
}

#[test]
fn erasing_or_painting_a_cell_takes_the_tiles_that_are_stacked_on_it() {
    let mut document = drawn_map::document("aaa");
    let stacked =
        [0.0, 17.0, 32.0].map(|x| LooseTile { at: [x, 0.0].into(), tile: drawn_map::tile('z'), opacity: 1.0 });
    document.layer_mut(GROUND).unwrap().tiles_mut().unwrap().loose = stacked.to_vec().into();
    let mut window = Window::with(document);
    window.drag_cells(&[[0, 0]]).keys("E").drag_cells(&[[1, 0]]);
    assert_eq!(*window.tab().layer().unwrap().tiles().unwrap().loose, stacked[2..]);
}

#[test]
fn a_layer_has_room_for_255_tilesets_at_a_time_however_many_it_has_had() {
    let mut document = drawn_map::blank(300, 2);
    let letters = Tileset::clone(document.tilesets.first().unwrap());
    (1000..2000).for_each(|id| document.tilesets.push(Tileset { id: Id(id), ..letters.clone() }));
    let tile = |id| Tile { tileset: Id(id), ..drawn_map::tile('b') };
    let cells = |x, width| CellRect::new([x, 0].into(), width, 1);
    let paint = |area: CellRect, first: u64| {
        let stamp = Stamp::from_fn(area, |cell| Some(CellContent::Tile(tile(first + cell.x as u64))));
        CellEdit::Paint { layer: GROUND, cells: area.into(), ink: Ink::Pattern { stamp, origin: area.min } }
    };
    let erase = |area: CellRect| CellEdit::Paint { layer: GROUND, cells: area.into(), ink: Ink::Erase };
    let full = edited(document, paint(cells(0, 255), 1000));
    assert!(apply(&mut full.clone(), paint(cells(255, 1), 1000)).unwrap_err().contains("at most 255"));

    let repainted = edited(edited(full.clone(), erase(cells(5, 250))), paint(cells(5, 250), 1500));
    let found = |document: &Document, x| layer(document, "Ground").tiles().unwrap().cells.get([x, 0].into());
    assert!((0..255).all(|x| found(&repainted, x) == Some(tile(if x < 5 { 1000 } else { 1500 } + x as u64))));

    let (grid, offset) = (Grid::square(16), PixelPos::ZERO);
    let clip = Region { layers: vec![GROUND], grid, offset, cells: Arc::new(cells(9, 1).into()) }.clip(&full).into();
    let paste = RegionEdit::Paste { level: LEVEL, chosen: None, clip, at: [8.0, 8.0].into(), seed: Id(9) };
    let pasted = edited(edited(repainted, erase(cells(0, 1))), paste);
    assert_eq!([0, 1, 9].map(|x| found(&pasted, x)), [1009, 1001, 1509].map(|id| Some(tile(id))));
}

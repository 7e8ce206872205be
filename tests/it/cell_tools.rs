use egui::{Event, Modifiers, PointerButton};
use tilewright::geom::CellPos;
use tilewright::model::{Flip, LooseTile};

use crate::support::Window;
use crate::support::drawn_map::{self, GROUND, assert_drawing};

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

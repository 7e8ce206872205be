//! Finding one's way about a level.

use egui::{Event, Modifiers, PointerButton};
use tilewright::editor::Tab;
use tilewright::geom::{CellPos, PixelPos};

use crate::support::{Window, drawn_map};

#[test]
fn the_history_list_the_minimap_and_go_to_cell_get_around() {
    let mut window = Window::with(drawn_map::blank(200, 100));
    window.drag_cells(&[[100, 50]]).drag_cells(&[[101, 50]]).click("History").click("Beginning");
    assert_eq!((window.tab().history().steps_done(), window.click("Brush").tab().history().steps().len()), (0, 2));
    assert!(window.keys("Ctrl+Shift+G").type_text("300, 2").settle().shows("The last cell of this level is 199, 99"));
    assert_eq!(window.fill_in("Column, row", "12, 7").tab().camera().centre, PixelPos::new(200.0, 120.0));
    assert!((window.click("Minimap").tab().camera().centre - PixelPos::new(1600.0, 800.0)).length() < 20.0);
}

#[test]
fn going_to_a_cell_beyond_any_level_is_refused() {
    let mut document = drawn_map::document("a");
    document.levels.get_mut(drawn_map::LEVEL).unwrap().bounds = None;
    let tab = Tab::new(document);
    assert_eq!(tab.cell_named("-70, 9000"), Ok(CellPos::new(-70, 9000)));
    assert!(tab.cell_named("2000000000, 0").unwrap_err().contains("16777216"));
}

#[test]
fn the_wheel_zooms_at_the_cursor_and_the_middle_button_pans() {
    let mut window = Window::with(drawn_map::blank(20, 20));
    let (at, zoom) = (window.cell(3, 4), window.tab().camera().zoom);
    let (unit, phase, source) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move, egui::MouseWheelSource::Wheel);
    window.hover(at).send([Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, 1.0),
        phase,
        source,
        modifiers: Modifiers::NONE,
    }]);
    assert!(window.tab().camera().zoom > zoom && window.cell(3, 4).distance(at) <= 1.0);
    window.drag_through(PointerButton::Middle, &[at, at + egui::vec2(50.0, 20.0)]);
    assert!(window.cell(3, 4).distance(at + egui::vec2(50.0, 20.0)) <= 1.0);
    assert!(!window.tab().is_unsaved());
}

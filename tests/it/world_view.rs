use egui::{Modifiers, PointerButton, Pos2, vec2};
use tilewright::geom::PixelPos;

use crate::support::Window;
use crate::support::drawn_map::blank;

/// Two levels of 160×96 px, the second 32 px to the right of the first.
fn world() -> Window {
    let mut window = Window::with(blank(10, 6));
    window.command("Duplicate Level").click("World View");
    window
}

impl Window {
    fn in_world(&self, x: f64, y: f64) -> Pos2 {
        let camera = self.tab().camera();
        let from_centre = (PixelPos::new(x, y) - camera.centre) * camera.zoom;
        self.rect_of("World").center() + vec2(from_centre.x as f32, from_centre.y as f32)
    }

    fn haul(&mut self, path: &[[f64; 2]]) -> &mut Self {
        self.drag_through(PointerButton::Primary, &Vec::from_iter(path.iter().map(|&[x, y]| self.in_world(x, y))))
    }

    fn places(&self) -> Vec<[f64; 2]> {
        self.document().levels.iter().map(|level| level.world_position.into()).collect()
    }
}

#[test]
fn a_level_moves_by_pixels_with_ctrl_and_snaps_to_its_neighbours_edges_in_one_step() {
    let mut window = world();
    window.holding(Modifiers::COMMAND, |window| window.haul(&[[50.0, 50.0], [52.0, 60.0], [55.0, 57.0]]));
    assert_eq!(window.places(), [[5.0, 7.0], [192.0, 0.0]]);
    let (before, looks) = (window.bytes(), Vec::from_iter(window.tab().world.plots().iter().map(|plot| plot.look)));
    window.haul(&[[250.0, 50.0], [240.0, 70.0], [230.0, 60.0], [224.0, 58.0]]);
    assert_eq!(window.places(), [[5.0, 7.0], [165.0, 7.0]]);
    assert!(window.tab().world.plots().iter().map(|plot| plot.look).eq(looks), "no thumbnail is drawn again");
    assert_eq!(window.keys("Ctrl+Z").bytes(), before);
}

#[test]
fn escape_drops_a_drag_and_a_double_click_enters_the_level() {
    let mut window = world();
    let (before, from, to) = (window.bytes(), window.in_world(50.0, 50.0), window.in_world(50.0, 120.0));
    window.press(from).hover(to).keys("Escape").release(to);
    assert!(window.has("World") && window.bytes() == before);
    let second = window.in_world(250.0, 50.0);
    window.click_at(second).drag_through(PointerButton::Primary, &[second]);
    assert!(window.has("Canvas") && !window.has("World"));
    assert_eq!(window.document().levels.index_of(window.level().id), Some(1));
}

#[test]
fn keys_do_not_edit_the_level_that_the_world_hides() {
    let mut window = Window::with_map("ab ..");
    window.click("Ground").click("World View").keys("Ctrl+A Delete Escape").assert_map("ab ..");
    assert!(window.has("Canvas"));
}

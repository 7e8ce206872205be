use egui::{Modifiers, PointerButton};
use tilewright::art::Pixmap;
use tilewright::edit::templates;
use tilewright::geom::{CellRect, Grid, PixelPos, Size};
use tilewright::model::{Id, PaintLayer};

use crate::support::{Folder, Window};

/// A level of 400×320 px with a new paint layer.
fn window() -> Window {
    let mut window =
        Window::with(templates::blank(Id(1), Grid::square(16), Some(CellRect::from_size(25, 20))).unwrap());
    window.command("New Paint Layer");
    window
}

fn paint(window: &Window) -> &PaintLayer {
    window.tab().layer().unwrap().paint().unwrap()
}

fn texture_at(window: &Window, x: f64, y: f64) -> &str {
    &window.document().textures.get(paint(window).texture_at(PixelPos::new(x, y)).unwrap()).unwrap().name
}

#[test]
fn a_stroke_is_one_step_that_also_brings_its_texture() {
    let mut window = window();
    let blank = window.bytes();
    window.click("snow").drag(&[[50.0, 50.0], [200.0, 60.0], [350.0, 50.0]]);
    assert_eq!([texture_at(&window, 125.0, 55.0), texture_at(&window, 125.0, 200.0)], ["snow", "grass"]);
    assert_eq!(window.keys("Ctrl+Z").bytes(), blank);
}

#[test]
fn shift_draws_a_line_the_right_button_picks_and_the_eraser_restores_the_base() {
    let mut window = window();
    window.click("sand").drag(&[[50.0, 250.0]]).holding(Modifiers::SHIFT, |window| window.drag(&[[350.0, 250.0]]));
    assert_eq!(texture_at(&window, 200.0, 250.0), "sand");

    let on_sand = window.pixel(200.0, 250.0);
    window.click("stone").drag_through(PointerButton::Secondary, &[on_sand]).drag(&[[200.0, 80.0]]);
    assert_eq!(texture_at(&window, 200.0, 80.0), "sand");

    window.keys("E").fill_in("Radius", "1000").drag(&[[200.0, 160.0]]);
    assert!(paint(&window).chunks().is_empty());
}

#[test]
fn a_dropped_picture_becomes_the_texture_in_hand_and_can_be_the_base() {
    let (mut window, folder) = (window(), Folder::new());
    let file = folder.path("lava.png");
    std::fs::write(&file, Pixmap::from_fn(Size::new(250, 150), |_, _| [255, 80, 0, 255]).to_png()).unwrap();
    window.drop_file(&file).drag(&[[100.0, 100.0]]);
    assert_eq!([texture_at(&window, 100.0, 100.0), texture_at(&window, 300.0, 250.0)], ["lava", "grass"]);
    window.choose("Base", "water");
    assert_eq!([texture_at(&window, 100.0, 100.0), texture_at(&window, 300.0, 250.0)], ["lava", "water"]);

    window.click("Export Paint Chunks…").choose_file(&folder.path("out.json"));
    assert!(folder.path("out_0_0.png").exists() && window.shows("Exported 2 pictures"));
}

use egui::{PointerButton, vec2};
use serde_json::json;
use tilewright::art::Pixmap;
use tilewright::art::builtin::Scenery;
use tilewright::geom::{PixelPos, PixelRect, Size};
use tilewright::model::Part;

use crate::support::drawn_map::blank;
use crate::support::{Folder, Window, in_project};

/// A wide crown on a trunk an eighth as wide as the picture.
fn tree_png(side: u32) -> Vec<u8> {
    let is_tree = |x: u32, y: u32| y < side * 5 / 8 || (side * 7 / 16..side * 9 / 16).contains(&x);
    Pixmap::from_fn(Size::square(side), |x, y| if is_tree(x, y) { [20, 120, 40, 255] } else { [0; 4] }).to_png()
}

impl Window {
    pub fn showing_sprites(&mut self) -> &mut Self {
        self.click("Things").click("Sprites")
    }

    pub fn take_sprite(&mut self, name: &str) -> &mut Self {
        self.fill_in("Search sprites", name).click(name)
    }

    fn right_click(&mut self, name: &str) -> &mut Self {
        self.drag_through(PointerButton::Secondary, &[self.rect_of(name).center()])
    }

    fn with_oak() -> Self {
        let (folder, mut window) = (Folder::new(), Self::with(blank(20, 12)));
        folder.write("oak.png", tree_png(64));
        window.showing_sprites().drop_file(&folder.path("oak.png"));
        window
    }
}

#[test]
fn every_built_in_sprite_decodes_and_enters_the_document_only_when_it_is_placed() {
    let drawn = std::fs::read_dir(in_project("assets/scenery")).unwrap();
    assert_eq!(Scenery::all().len(), drawn.count());
    let mut window = Window::with(blank(20, 12));
    let first = window.bytes();
    assert_eq!(window.showing_sprites().take_sprite("Cottage").bytes(), first);
    window.drag_cells(&[[5, 6]]).drag_cells(&[[12, 6]]);
    assert_eq!((window.objects().len(), window.document().sprites.len()), (2, 1));
    assert_eq!(window.keys("Ctrl+Z Ctrl+Z").bytes(), first);
}

#[test]
fn a_dropped_picture_is_a_custom_sprite_that_is_filed_and_found() {
    let mut window = Window::with_oak();
    window
        .click("Edit Sprite…")
        .fill_in("Category", "Woodland")
        .fill_in("Tags", "old, broadleaf,")
        .fill_in("Author", "Studio");
    assert!(window.shows("64 × 64 px") && window.shows("Custom, added 20"));
    let listing = window.click("Done").document().sprites.named("oak").unwrap().listing.clone();
    assert_eq!((listing.category.as_str(), listing.tags.join("+").as_str()), ("Woodland", "old+broadleaf"));
    for words in ["BROAD wood", "studio", "custom"] {
        assert!(window.fill_in("Search sprites", words).has("oak") && !window.has("Pine"), "{words}");
    }
    assert!(window.fill_in("Search sprites", "forest").has("Pine") && !window.has("oak"));
}

#[test]
fn the_dialog_adds_a_sprite_and_names_a_file_that_is_no_picture() {
    let (folder, mut window) = (Folder::new(), Window::with(blank(20, 12)));
    folder.write("notes.png", "not a picture");
    folder.write("elm.png", tree_png(32));
    window.showing_sprites().click("Add Sprites…").choose_file(&folder.path("notes.png"));
    assert!(window.shows("notes.png") && window.document().sprites.is_empty());
    window.click("Add Sprites…").choose_file(&folder.path("elm.png")).drag_cells(&[[5, 6]]);
    assert_eq!(window.objects()[0].shape.sprite(), Some(window.document().sprites.named("elm").unwrap().id));
}

#[test]
fn removing_a_sprite_in_use_says_where() {
    let mut window = Window::with_oak();
    window.drag_cells(&[[5, 6]]).right_click("oak").click("Remove from Document");
    assert!(window.shows(r#""oak" is in use in layer "Things""#));
    window.keys("Ctrl+Z").right_click("oak").click("Remove from Document").drag_cells(&[[5, 6]]);
    assert!(window.document().sprites.is_empty() && window.objects().is_empty());
    assert!(window.document().images.named("oak.png").is_none());
}

#[test]
fn a_footprint_is_guessed_at_the_trunk_and_corrected_one_stroke_to_a_step() {
    let mut window = Window::with_oak();
    let areas = |window: &Window, part| window.document().sprites.named("oak").unwrap().areas(part);
    let trunk = areas(&window, Part::Blocked);
    assert_eq!(trunk, [PixelRect::new(28.0, 60.0, 8.0, 4.0)]);

    let view = window.click("Edit Sprite…").rect_of("Footprint");
    let at =
        |x: f32, y: f32| view.center() + vec2(x - 32.0, y - 32.0) * ((view.size().min_elem() - 8.0) / 64.0).floor();
    let steps = window.tab().history().steps_done();
    window.click("Bridge").drag_through(PointerButton::Primary, &[at(2.0, 10.0), at(10.0, 10.0), at(62.0, 10.0)]);
    assert_eq!(areas(&window, Part::Bridge), [PixelRect::new(0.0, 8.0, 64.0, 4.0)]);
    window.drag_through(PointerButton::Secondary, &[at(20.0, 62.0), at(40.0, 62.0)]).fill_in("Square", "2");
    assert!(areas(&window, Part::Blocked).is_empty());
    assert_eq!(areas(&window, Part::Bridge), [PixelRect::new(0.0, 8.0, 64.0, 4.0)]);
    assert_eq!(window.tab().history().steps_done(), steps + 3);
    assert_eq!(areas(window.click("Guess"), Part::Blocked), trunk);
}

#[test]
fn a_dropped_texture_is_custom_and_a_taken_name_is_refused_in_place() {
    let (folder, mut window) = (Folder::new(), Window::with(blank(20, 12)));
    folder.write("moss.png", tree_png(32));
    window.command("New Paint Layer").drop_file(&folder.path("moss.png")).drop_file(&folder.path("moss.png"));
    window.fill_in("Search textures", "custom").right_click("moss 2").click("Details…").fill_in("Tags", "soft");
    assert!(window.fill_in("Name", "moss").shows(r#"there is a texture named "moss" already"#));
    assert_eq!(window.document().textures.named("moss 2").unwrap().listing.tags, ["soft"]);
}

#[test]
fn a_script_adds_places_reloads_and_removes_a_sprite() {
    let folder = Folder::new();
    folder.write("oak.png", tree_png(64));
    folder.write("larger.png", tree_png(96));
    folder.run("new map.tw.json --size 30x20 --tile 16");
    let answers = folder.script(&[
        json!({"do": "asset.add", "kind": "sprite", "name": "oak", "file": "oak.png"}),
        json!({"do": "layer.add", "kind": "objects", "name": "things"}),
        json!({"do": "object.add", "layer": "things", "name": "Old oak", "sprite": "oak", "x": 200, "y": 120}),
        json!({"ask": "object", "name": "Old oak"}),
        json!({"ask": "walkable", "at": [232, 182]}),
        json!({"ask": "walkable", "at": [232, 130]}),
        json!({"do": "level.set", "node_size": 4}),
        json!({"ask": "path", "from": [222, 182], "to": [242, 182]}),
        json!({"do": "asset.set", "name": "oak", "tags": ["tree"], "footprint": {"square": 32, "rows": ["##", ".."]}}),
        json!({"ask": "walkable", "at": [232, 130]}),
        json!({"do": "asset.reload", "name": "oak", "file": "larger.png"}),
        json!({"ask": "object", "name": "Old oak"}),
    ]);
    let place = |index: usize| ["sprite", "x", "y", "width"].map(|field| answers[index][field].clone());
    assert_eq!(json!([place(0), place(5)]), json!([["oak", 200, 120, 64], ["oak", 184, 88, 96]]));
    assert_eq!([&answers[1], &answers[2], &answers[4]], [false, true, false]);
    let path: Vec<PixelPos> = serde_json::from_value(answers[3].clone()).unwrap();
    assert!(path.len() == 6 && path[2].y != 182.0, "{path:?}");
    let refused = folder.try_run("run map.tw.json -", r#"{"do": "asset.remove", "name": "oak"}"#);
    assert!(refused.status == 2 && refused.errors.contains(r#"in use in layer "things""#), "{refused:?}");
    folder.script(&[json!({"do": "object.remove", "name": "Old oak"}), json!({"do": "asset.remove", "name": "oak"})]);
    assert!(!folder.read("map.tw.json").contains("base64"));
}

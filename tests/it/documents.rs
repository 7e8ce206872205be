//! Opening, saving and closing, in the window.

use std::fs;

use egui::Key;
use tilewright::editor::{Request, Tab};
use tilewright::format;
use tilewright::geom::PixelPos;

use crate::support::documents::bytes;
use crate::support::drawn_map::{self, assert_drawing};
use crate::support::{Folder, Window};

#[test]
fn the_sample_is_opened_painted_played_undone_saved_moved_and_reopened() {
    let mut window = Window::empty();
    let first = window.click("Meadow").bytes();
    window.right_drag_cells(&[[3, 24]]).drag_cells(&[[9, 20], [13, 20]]);
    let start = |window: &Window| window.objects().into_iter().find(|object| object.class == "start").unwrap();
    let (old, grabbed) = (start(&window), start(&window).bounds().centre());
    window.click("Things").keys("S").drag(&[grabbed.into(), (grabbed + PixelPos::new(30.0, 0.0)).into()]);
    assert_eq!(start(&window).at.x, old.at.x + 32.0);

    let (edited, camera) = (window.bytes(), window.tab().camera());
    window.keys("F5").frames(10).hold_keys(&[Key::Space], 6).hold_keys(&[Key::ArrowRight], 24).frames(40);
    assert_eq!(
        window.tab().play.as_ref().unwrap().run.player_box().max.y,
        20.0 * 16.0,
        "the player stands on the ledge"
    );
    window.keys("Escape");
    assert_eq!((window.bytes(), window.tab().camera()), (edited.clone(), camera));
    assert_eq!(window.keys("Ctrl+Z Ctrl+Z").bytes(), first);
    assert_eq!(window.keys("Ctrl+Y Ctrl+Y").bytes(), edited);

    let (here, elsewhere) = (Folder::new(), Folder::new());
    assert!(window.shows("Unsaved changes"));
    assert!(window.keys("Ctrl+S").choose_file(&here.path("mine")).shows("Saved"));
    let moved = elsewhere.path("moved.tw.json");
    fs::rename(here.path("mine.tw.json"), &moved).unwrap();
    window.keys("Ctrl+W Ctrl+O").choose_file(&moved);
    assert_eq!(window.bytes(), edited);
    assert_eq!(window.editor().settings.recent_files[0], moved);
    assert!(window.document().images.iter().all(|image| image.data.is_some()));
}

#[test]
fn closing_unsaved_work_asks_first() {
    let folder = Folder::new();
    let mut window = Window::with_map("a.");
    window.drag_cells(&[[1, 0]]).keys("Ctrl+W").click("Cancel").assert_map("aa");
    window.keys("Ctrl+W").click("Save").choose_file(&folder.path("kept.tw.json"));
    assert!(!window.editor().has_document());
    window.click("kept.tw.json").assert_map("aa").keys("E").drag_cells(&[[1, 0]]).keys("Ctrl+W").click("Don’t Save");
    assert_drawing(folder.open("kept.tw.json").document.levels.first().unwrap(), "aa");
}

#[test]
fn quitting_asks_about_each_unsaved_tab() {
    let mut window = Window::with_map("a.");
    window
        .drag_cells(&[[1, 0]])
        .keys("Ctrl+N")
        .click("Create")
        .click("Add Level")
        .keys("Escape Ctrl+Q")
        .click("Don’t Save");
    assert!(window.shows("will be lost") && window.editor().tabs().len() == 1);
    window.keys("Escape Ctrl+Z");
    window.editor().quit();
    assert!(matches!(window.editor().requests[..], [Request::Quit]));
}

#[test]
fn a_save_that_fails_says_why_and_leaves_the_work_unsaved_and_open() {
    let folder = Folder::new();
    let mut window = Window::with_map("a.");
    window.drag_cells(&[[1, 0]]).keys("Ctrl+W").click("Save").choose_file(&folder.path(&"long".repeat(99)));
    assert!(window.shows("long.tw.json: not written") && window.assert_map("aa").tab().is_unsaved());
    assert!(!window.keys("Ctrl+S").choose_file(&folder.path("short")).shows("not written"));
}

#[test]
fn a_typed_path_is_put_right_before_it_is_taken() {
    let folder = Folder::new();
    let mut window = Window::with_map("a.");
    assert!(window.keys("Ctrl+O").choose_file(&folder.path("none.tmx")).shows("Nothing is there"));
    window.click("Cancel").keys("Ctrl+S").choose_file(&folder.write("file", "").path("file/map.tw.json"));
    assert!(window.click("Make the Folder").shows("could not be made"));
    window.choose_file(&folder.path("new/map.tw.json"));
    assert!(!folder.path("new").exists());
    assert!(window.click("Make the Folder").settle().shows("Saved") && folder.path("new/map.tw.json").exists());
}

#[test]
fn a_typed_path_needs_no_mouse() {
    let (folder, mut window) = (Folder::new(), Window::with_map("a."));
    window.keys("Ctrl+S").choose_file(&folder.path("first.tw.json"));
    window.keys("Ctrl+Shift+S").type_text("second").keys("Enter");
    assert_eq!(window.tab().file, Some(folder.path("second.tw.json")), "typing replaces the name alone");
    window.keys("Ctrl+Shift+S").type_text("third").keys("Tab Tab Enter");
    assert!(!window.has("Path") && !folder.path("third.tw.json").exists(), "Enter on Cancel cancels");
    window.keys("Ctrl+Shift+S").type_text("new/map").keys("Enter").type_text("s").keys("Tab Enter");
    assert_eq!(window.tab().file, Some(folder.path("new/maps.tw.json")));
}

#[test]
fn save_never_writes_over_a_file_of_another_format_or_one_that_was_not_chosen() {
    let folder = Folder::new();
    let (foreign, ours) = (folder.path("old.json"), folder.path("old.tw.json"));
    let text = r#"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal", "layers": [], "tilesets": []}"#;
    fs::write(&foreign, text).unwrap();
    fs::write(&ours, "someone's work").unwrap();
    let mut window = Window::empty();
    window.drop_file(&foreign).keys("Ctrl+S").choose_file(&foreign).click("Replace");
    assert!(window.shows("old.tw.json: not saved"));
    assert_eq!([foreign, ours].map(|file| fs::read_to_string(file).unwrap()), [text, "someone's work"]);
}

#[test]
fn bad_files_are_named_and_leave_the_open_document_alone() {
    let folder = Folder::new();
    let mut window = Window::with_map("ab");
    let before = window.bytes();
    for (name, contents, message) in [
        ("cut.tw.json", Some(&before[..120]), "cut.tw.json:2:"),
        ("bad.tmx", Some("<map width=\"1\"\n<layer>"), "bad.tmx:"),
        ("fake.png", Some("no picture"), "fake.png: "),
        ("absent.tmx", None, "absent.tmx: no such file"),
    ] {
        contents.inspect(|contents| _ = folder.write(name, contents));
        assert!(window.drop_file(&folder.path(name)).shows(message), "{name}");
        assert_eq!((window.editor().tabs().len(), window.bytes()), (1, before.clone()));
    }
}

#[test]
fn a_dialog_about_one_document_is_closed_when_another_comes_to_the_front() {
    let folder = Folder::new();
    let (mut window, other) = (Window::with_map("ab"), folder.path("other.tw.json"));
    fs::write(&other, bytes(&drawn_map::document("cde"))).unwrap();
    assert!(window.command("Resize Level…").has("Resize"));
    assert!(!window.drop_file(&other).assert_map("cde").has("Resize"));
}

#[test]
fn play_goes_on_when_its_own_tab_is_clicked_and_leaves_its_run_when_another_is() {
    let mut window = Window::empty();
    window.click("Meadow").keys("F5").frames(10).click("Meadow");
    assert!(window.tab().play.is_some());
    window.editor().add_tab(Tab::new(drawn_map::document("a")));
    window.keys("Ctrl+PageUp");
    assert!(window.tab().play.is_none() && window.editor().recording().is_some());
}

#[test]
fn saving_and_playing_take_in_the_text_that_is_being_typed() {
    let folder = Folder::new();
    let (mut window, file) = (Window::with_map("a"), folder.path("map.tw.json"));
    window.keys("Ctrl+S").choose_file(&file).click("Name").keys("Ctrl+A").type_text("Moss").keys("Ctrl+S");
    assert!(format::open(&file).unwrap().document.levels.first().unwrap().layer_named("Moss").is_some());
    window.click("Name").keys("Ctrl+A").type_text("Rock").keys("F5");
    assert!(window.tab().play.is_some() && window.level().layer_named("Rock").is_some());
}

//! What the editor remembers between runs.

use std::fs;

use tilewright::editor::Editor;

use crate::support::{Folder, Window};

#[test]
fn settings_are_written_when_they_change() {
    let folder = Folder::new();
    let (mut window, file) = (Window::with_map("a"), folder.path("new/settings.json"));
    window.editor().load_settings(file.clone());
    window.keys("Ctrl+G").command("Light Theme");
    let mut later = Editor::default();
    later.load_settings(file);
    assert!(later.settings.is_flipped("view.grid"));
    assert_eq!(later.settings, window.editor().settings);
}

#[test]
fn settings_that_cannot_be_read_are_reported_and_not_written_over() {
    let folder = Folder::new();
    let (mut window, file) = (Window::with_map("a"), folder.path("settings.json"));
    let mistyped = "{\n\"keys\": {\"tool.fill\": [\"G\",]}}";
    fs::write(&file, mistyped).unwrap();
    window.editor().load_settings(file.clone());
    assert!(window.keys("Ctrl+G").shows("settings.json:2:"));
    assert_eq!(fs::read_to_string(file).unwrap(), mistyped);
}

#[test]
fn a_key_is_rebound_and_taken_from_the_action_that_had_it() {
    let mut window = Window::with_map("aa");
    window.keys("F1").click("Keys for Eraser").keys("F").click("Done");
    window.keys("E").take_tile('b').drag_cells(&[[0, 0]]).keys("F").drag_cells(&[[1, 0]]).assert_map("b.");
    assert!(window.editor().settings.keys["tool.fill"].is_empty());
}

#[test]
fn open_files_and_views_come_back_at_the_next_start() {
    let folder = Folder::new();
    let mut window = Window::with_map("ab");
    window
        .command("Duplicate Level")
        .click("Things")
        .keys("Ctrl+Minus Ctrl+S")
        .choose_file(&folder.path("map.tw.json"));
    window.editor().quit();
    let mut editor =
        Editor::new(serde_json::from_str(&serde_json::to_string(&window.editor().settings).unwrap()).unwrap());
    editor.restore_open_files();
    let place = |window: &Window| (window.level().id, window.tab().layer_id(), window.tab().camera());
    assert_eq!(place(&Window::around(editor)), place(&window));
}

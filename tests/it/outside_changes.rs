//! Files that change on disk while they are open.

use std::fs;

use crate::support::documents::numbers;
use crate::support::foreign::{TILESET, csv_layer, tmx};
use crate::support::{Folder, MAP, Window};

/// `a..` is on disk, and `aa.` in the window.
fn with_unsaved_work() -> (Folder, Window) {
    let (folder, mut window) = (Folder::new(), Window::empty());
    folder.write_map("a..");
    window.drop_file(&folder.path(MAP)).drag_cells(&[[1, 0]]);
    (folder, window)
}

#[test]
fn with_nothing_unsaved_it_reloads_and_our_own_saves_are_no_change() {
    let (folder, mut window) = with_unsaved_work();
    window.editor().save(None);
    window.editor().save(None);
    assert!(!window.settle().shows("changed on disk"));
    folder.write_map("aab");
    assert!(!window.until_it_shows("Reloaded").assert_map("aab").tab().is_unsaved());
    assert!(window.keys("Ctrl+Z").assert_map("aa.").tab().is_unsaved());
}

#[test]
fn with_unsaved_work_the_user_merges_reloads_or_keeps() {
    for (choice, result) in [("Merge", "aab"), ("Reload", "a.b"), ("Keep Mine", "aa.")] {
        let (folder, mut window) = with_unsaved_work();
        folder.write_map("a.b");
        window.until_it_shows("The file changed on disk").click(choice).assert_map(result);
        folder.assert_map("a.b");
        assert!(!window.keys("Ctrl+S").tab().is_unsaved());
        folder.assert_map(result);
    }
}

#[test]
fn a_save_never_replaces_what_the_user_has_not_decided_about() {
    let (folder, mut window) = with_unsaved_work();
    folder.write(MAP, "{\n<<<<<<< ours\n");
    window.until_it_shows("conflict marks").keys("Ctrl+S");
    assert!(window.shows("Nothing has been saved yet") && !window.has("Merge"));
    assert!(window.click("Cancel").tab().is_unsaved() && folder.read(MAP).contains("<<<"));
    window.keys("Ctrl+W").click("Save").click("Save Mine Over It").settle();
    folder.assert_map("aa.");
    assert!(!window.editor().has_document());
}

#[test]
fn a_deleted_file_leaves_its_document_unsaved() {
    let (folder, mut window) = with_unsaved_work();
    window.keys("Ctrl+S");
    fs::remove_file(folder.path(MAP)).unwrap();
    assert!(window.until_it_shows("moved or deleted").tab().is_unsaved());
    window.keys("Ctrl+S");
    folder.assert_map("aa.");
}

#[test]
fn another_editor_s_map_reloads_too() {
    let (folder, mut window) = (Folder::with_sheet(), Window::empty());
    let write = |cells| folder.write("map.tmx", tmx("", &(TILESET.to_owned() + &csv_layer("a", cells))));
    window.drop_file(&write("1,1,1,1,1,1").path("map.tmx"));
    write("1,2,3,4,5,6");
    assert_eq!(numbers(window.until_it_shows("Reloaded").document(), "a"), [0, 1, 2, 3, 4, 5]);
    assert!(window.keys("Ctrl+E").shows("Exported map.tmx"));
}

//! Unsaved work outlives the editor.

use std::fs;

use tilewright::editor::{Editor, Tab};

use crate::support::{Folder, MAP, Window, drawn_map, eventually};

const OFFER: &str = "Recover Unsaved Work…";

fn start(folder: &Folder) -> Window {
    let mut editor = Editor::default();
    editor.start_recovery(folder.path("recovery"));
    Window::around(editor)
}

/// Waits until the threads of the editors that have ended let go of their locks.
fn restart(folder: &Folder) -> Window {
    for entry in fs::read_dir(folder.path("recovery")).unwrap() {
        fs::File::open(entry.unwrap().path().join("lock")).unwrap().lock_shared().unwrap();
    }
    start(folder)
}

fn paint_untitled(window: &mut Window) {
    window.editor().add_tab(Tab::new(drawn_map::document("a..")));
    window.settle().drag_cells(&[[1, 0]]);
}

fn kept(folder: &Folder) -> usize {
    let folders = fs::read_dir(folder.path("recovery")).into_iter().flatten();
    folders.filter(|folder| folder.as_ref().unwrap().path().join("about.json").exists()).count()
}

#[test]
fn untitled_work_is_written_unasked_and_offered_only_once_its_editor_is_gone() {
    let folder = Folder::new();
    let mut first = start(&folder);
    paint_untitled(&mut first);
    eventually(|| kept(&folder) > 0);
    assert!(!start(&folder).has(OFFER));
    first.drag_cells(&[[2, 0]]);
    drop(first);
    assert!(!restart(&folder).click(OFFER).click("Not Now").editor().has_document());

    let mut second = restart(&folder);
    assert!(second.click(OFFER).click("Recover").assert_map("aaa").tab().is_unsaved());
    assert!(!start(&folder).has(OFFER));
    drop(second);
    restart(&folder).click(OFFER).click("Discard Untitled");
    assert_eq!(kept(&folder), 0);
}

#[test]
fn work_that_is_saved_undone_or_let_go_leaves_nothing() {
    let folder = Folder::new();
    let mut window = start(&folder);
    let endings: [&dyn Fn(&mut Window) -> &mut Window; 3] =
        [&|it| it.keys("Ctrl+Z"), &|it| it.keys("Ctrl+S").choose_file(&folder.path(MAP)), &|it| {
            it.keys("Ctrl+W").click("Don’t Save")
        }];
    for end in endings {
        paint_untitled(&mut window);
        window.editor().flush_recovery();
        assert_eq!(kept(&folder), 1);
        end(&mut window).editor().flush_recovery();
        assert_eq!(kept(&folder), 0);
    }
}

#[test]
fn recovered_work_merges_with_what_happened_to_its_file_meanwhile() {
    let folder = Folder::new();
    folder.write_map("a..");
    start(&folder).drop_file(&folder.path(MAP)).drag_cells(&[[1, 0]]);
    folder.write_map("a.b");
    let mut window = restart(&folder);
    window.drop_file(&folder.path(MAP)).click(OFFER).click("Recover").until_it_shows("changed on disk");
    assert_eq!(window.click("Merge").keys("Ctrl+S").editor().tabs().len(), 1);
    folder.assert_map("aab");
}

#[test]
fn a_recovery_folder_that_cannot_be_written_is_reported() {
    let folder = Folder::new();
    folder.write("recovery", "a file in the way");
    let mut window = start(&folder);
    paint_untitled(&mut window);
    window.editor().flush_recovery();
    window.until_it_shows("could not be copied for recovery");
}

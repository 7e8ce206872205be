//! Unsaved work outlives the editor.

use std::fs;
use std::time::{Duration, Instant};

use tilewright::editor::{Editor, Tab};

use crate::command_line::Shell;
use crate::drawn_map;
use crate::outside_changes::MAP;
use crate::window::Window;

const OFFER: &str = "Recover Unsaved Work…";

fn start(shell: &Shell) -> Window {
    let mut editor = Editor::default();
    editor.start_recovery(shell.path("recovery"));
    Window::around(editor)
}

/// Waits until the threads of the editors that have ended let go of their locks.
fn restart(shell: &Shell) -> Window {
    for folder in fs::read_dir(shell.path("recovery")).unwrap() {
        fs::File::open(folder.unwrap().path().join("lock")).unwrap().lock_shared().unwrap();
    }
    start(shell)
}

fn paint_untitled(window: &mut Window) {
    window.editor().add_tab(Tab::new(drawn_map::document("a..")));
    window.settle().drag_cells(&[[1, 0]]);
}

fn kept(shell: &Shell) -> usize {
    let folders = fs::read_dir(shell.path("recovery")).into_iter().flatten();
    folders.filter(|folder| folder.as_ref().unwrap().path().join("about.json").exists()).count()
}

#[test]
fn untitled_work_is_written_unasked_and_offered_only_once_its_editor_is_gone() {
    let shell = Shell::new();
    let (mut first, started) = (start(&shell), Instant::now());
    paint_untitled(&mut first);
    while kept(&shell) == 0 {
        assert!(started.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(!start(&shell).has(OFFER));
    first.drag_cells(&[[2, 0]]);
    drop(first);
    assert!(!restart(&shell).click(OFFER).click("Not Now").editor().has_document());

    let mut second = restart(&shell);
    assert!(second.click(OFFER).click("Recover").assert_map("aaa").tab().is_unsaved());
    assert!(!start(&shell).has(OFFER));
    drop(second);
    restart(&shell).click(OFFER).click("Discard Untitled");
    assert_eq!(kept(&shell), 0);
}

#[test]
fn work_that_is_saved_undone_or_let_go_leaves_nothing() {
    let shell = Shell::new();
    let mut window = start(&shell);
    let endings: [&dyn Fn(&mut Window) -> &mut Window; 3] =
        [&|it| it.keys("Ctrl+Z"), &|it| it.keys("Ctrl+S").choose_file(&shell.path(MAP)), &|it| {
            it.keys("Ctrl+W").click("Don’t Save")
        }];
    for end in endings {
        paint_untitled(&mut window);
        window.editor().flush_recovery();
        assert_eq!(kept(&shell), 1);
        end(&mut window).editor().flush_recovery();
        assert_eq!(kept(&shell), 0);
    }
}

#[test]
fn recovered_work_merges_with_what_happened_to_its_file_meanwhile() {
    let shell = Shell::new();
    shell.write_map("a..");
    start(&shell).drop_file(&shell.path(MAP)).drag_cells(&[[1, 0]]);
    shell.write_map("a.b");
    let mut window = restart(&shell);
    window.drop_file(&shell.path(MAP)).click(OFFER).click("Recover").until_it_shows("changed on disk");
    assert_eq!(window.click("Merge").keys("Ctrl+S").editor().tabs().len(), 1);
    shell.assert_map("aab");
}

#[test]
fn a_recovery_folder_that_cannot_be_written_is_reported() {
    let shell = Shell::new();
    shell.write("recovery", "a file in the way");
    let mut window = start(&shell);
    paint_untitled(&mut window);
    window.editor().flush_recovery();
    window.until_it_shows("could not be copied for recovery");
}

//! The manual says what the program does.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use tilewright::editor::actions;

use crate::command_line::Shell;
use crate::drawn_map::sheet_png;

fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn the_page_of_keys_is_current() {
    let mut page = String::from(
        "# Keys\n\nF1 shows these in the editor, where each can be changed. On macOS, Ctrl is Cmd. None fires while a text field has the\n\
         focus. Actions that share a key apply at different times, such as on different kinds of layer.\n",
    );
    for (topic, listed) in actions::by_topic() {
        let rows = listed.iter().filter(|action| !action.keys.is_empty());
        let rows =
            String::from_iter(rows.map(|action| format!("| `{}` | {} |\n", action.keys.join("`, `"), action.label)));
        if !rows.is_empty() {
            write!(page, "\n## {topic}\n\n| Keys | Action |\n| --- | --- |\n{rows}").unwrap();
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(project_file("docs/keys.md"), &page).unwrap();
    }
    assert!(fs::read_to_string(project_file("docs/keys.md")).unwrap() == page, "run the tests with UPDATE_DOCS=1");
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(project_file("README.md")).unwrap();
    for page in pages() {
        assert!(readme.contains(&format!("(docs/{})", page.file_name().unwrap().display())), "{}", page.display());
    }
    for page in pages().into_iter().chain([project_file("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.is_empty() && !link.contains(':')) {
            assert!(page.with_file_name(link).exists(), "{} links to {link}", page.display());
        }
    }
}

#[test]
fn the_example_script_runs() {
    let (shell, page) = (Shell::new(), fs::read_to_string(project_file("docs/command-line.md")).unwrap());
    shell.write("cave.png", sheet_png(4, 2));
    shell.write("script.jsonl", page.split("```jsonl").nth(1).unwrap().split("```").next().unwrap());
    shell.run("new map.tw.json");
    let answers = shell.run("run map.tw.json script.jsonl");
    assert!(
        page.contains(&format!("here `{}`", answers.lines().next().unwrap())) && answers.contains("\"x\":224"),
        "{answers}"
    );
}

//! The manual says what the program does.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use tilewright::editor::actions;
use tilewright::format::native;
use tilewright::model::Pattern;

use crate::support::documents::number_at;
use crate::support::pictures::sheet_png;
use crate::support::{Folder, PROGRAM, assert_is_current, in_project};

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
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
    assert_is_current("docs/keys.md", &page);
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(in_project("README.md")).unwrap();
    for page in pages() {
        assert!(readme.contains(&format!("(docs/{})", page.file_name().unwrap().display())), "{}", page.display());
    }
    for page in pages().into_iter().chain([in_project("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains(':')) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || fs::read_to_string(&file).unwrap().lines().filter_map(anchor_of).any(|it| it == anchor);
            assert!(file.exists() && (anchor.is_empty() || has_anchor()), "{} links to {link}", page.display());
        }
    }
}

fn anchor_of(line: &str) -> Option<String> {
    let words = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    Some(words.replace(|sign: char| !sign.is_alphanumeric() && sign != '-', ""))
}

fn page(name: &str) -> String {
    fs::read_to_string(in_project(&format!("docs/{name}.md"))).unwrap()
}

/// The page's blocks of code in one language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A folder with the pictures that the manual's examples name.
fn folder_of_art() -> Folder {
    let folder = Folder::new();
    let pictures = "cave.png forest.png garden.png lava.png map.png oak.png oak-winter.png waves.png";
    pictures.split(' ').for_each(|name| _ = folder.write(name, sheet_png(12, 4)));

    for case in Pattern::Edges.cases().skip(1) {
        folder.write(&format!("beaches/beach_{}.png", case.code()), sheet_png(1, 1));
    }
    folder
}

/// Runs a page's script on a new map, and then `more`.
#[track_caller]
fn answers(page: &str, more: &str) -> String {
    let folder = folder_of_art();
    folder.run("new map.tw.json --size 80x44");
    folder.write("script.jsonl", blocks(page, "jsonl").concat() + more);
    let ran = folder.try_run("run map.tw.json script.jsonl", "");
    assert!(ran.status == 0 && ran.errors.is_empty(), "{:?}: {ran:?}", page.lines().next());
    ran.out
}

#[test]
fn every_example_script_runs_and_answers_as_its_page_says() {
    for page in pages().iter().map(|page| fs::read_to_string(page).unwrap()) {
        assert!(blocks(&page, "json").iter().all(|block| !block.starts_with(r#"{"do""#)), "mark a script as jsonl");
        if !blocks(&page, "jsonl").is_empty() {
            answers(&page, "");
        }
    }
    let printed = answers(&page("scripts"), "");
    assert!(page("scripts").contains(&format!("here `{}`", printed.lines().next().unwrap())), "{printed}");
    assert!(printed.contains("\"x\":224") && answers(&page("sprites"), "").starts_with("false\n[["));

    let terrain = page("terrain");
    let rows = terrain.lines().filter(|line| line.starts_with("| `{\"ask\""));
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split('`'))));
    let printed = answers(&terrain, &String::from_iter(rows.iter().map(|row| format!("{}\n", row[1]))));
    assert_eq!(Vec::from_iter(printed.lines()), Vec::from_iter(rows.iter().map(|row| row[3].replace(' ', ""))));
    assert_eq!(rows.len(), 2);
}

#[cfg(unix)]
#[test]
fn the_example_commands_run() {
    use std::process::Command;
    let folder = folder_of_art();
    folder.write("script.jsonl", blocks(&page("scripts"), "jsonl").concat());
    folder.write("summit.ldtk", r#"{"defs": {}, "levels": [{"identifier": "Summit", "pxWid": 64, "pxHei": 64}]}"#);
    folder.run("convert cave.png cave.tmx --tile 16");
    folder.run("new world.tw.json --size 80x44");
    folder.write("paint.jsonl", blocks(&page("painting"), "jsonl").concat());
    folder.run("run world.tw.json paint.jsonl -o world.tw.json");

    let program = Path::new(PROGRAM);
    let path = format!("{}:{}", program.with_file_name("").display(), std::env::var("PATH").unwrap());
    for name in ["install", "scripts", "formats", "map-from-picture", "painting", "play"] {
        let text = blocks(&page(name), "sh").concat();
        let is_for_linux = |line: &str| line.starts_with("tilewright desktop") && !cfg!(target_os = "linux");
        let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with("cargo ") && !is_for_linux(line)));
        assert!(text.contains("tilewright "), "{name}");
        let mut sh = Command::new("sh");
        sh.args(["-exc", &lines.join("\n")]).current_dir(folder.root()).env_clear();
        let ended = sh.env("PATH", &path).env("HOME", folder.root()).output().unwrap();
        assert!(ended.status.success(), "{name}: {}", String::from_utf8_lossy(&ended.stderr));
    }
}

#[test]
fn the_example_check_prints_what_its_page_shows_but_for_the_times() {
    let (folder, page) = (Folder::new(), page("check"));
    let (mut shown, mut printed) = (String::new(), String::new());
    for line in blocks(&page, "console")[0].split_inclusive('\n') {
        match line.strip_prefix("$ tilewright ") {
            Some(command) => printed += &folder.run(command.trim_end()),
            None => shown += line,
        }
    }
    assert_eq!(printed.replace(char::is_numeric, ""), shown.replace(char::is_numeric, ""));
}

#[test]
fn the_table_of_commands_has_each_command_and_only_options_that_exist() {
    let (folder, page) = (Folder::new(), page("command-line"));
    let help = folder.run("--help");
    let commands = help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        let rows = String::from_iter(page.lines().filter(|row| row.contains(&format!("`{command} "))));
        assert!(!rows.is_empty(), "{command} is not in the table");
        let named =
            rows.split(|sign: char| !sign.is_alphanumeric() && sign != '-').filter(|word| word.starts_with("--"));
        // A row may have two commands.
        let its_commands = rows.split('`').skip(1).step_by(2).filter_map(|code| Some(code.split_once(' ')?.0));
        let options = String::from_iter(its_commands.map(|command| folder.try_run(&format!("help {command}"), "").out));
        for option in named.filter(|_| cfg!(feature = "server") || !["serve", "admin"].contains(&command)) {
            assert!(options.contains(option), "{command} has no {option}");
        }
    }
}

#[test]
fn every_menu_item_that_the_manual_names_is_in_that_menu() {
    let menus = actions::by_topic();
    for page in pages() {
        let text = Vec::from_iter(fs::read_to_string(&page).unwrap().split_whitespace()).join(" ");
        for (menu, item) in text.split("**").skip(1).step_by(2).filter_map(|bold| bold.split_once(" › ")) {
            let has_it = |menu| {
                let mut listed = menus.iter().filter(|(topic, _)| *topic == menu).flat_map(|(_, listed)| listed);
                listed.any(|action| action.label.trim_end_matches('…') == item.trim_end_matches('…'))
            };
            let is_there = match menu {
                "Add Action" => include_str!("../../src/app/inspector/trigger.rs").contains(&format!("{item:?}")),
                "Add Layer" => has_it("Layer"),
                _ => has_it(menu),
            };
            assert!(is_there, "{} names {menu} › {item}", page.display());
        }
    }
}

#[test]
fn the_example_file_opens() {
    let picture = format!("base64,{}", BASE64_STANDARD.encode(sheet_png(4, 2)));
    let text = blocks(&page("file-format"), "json")[0].replace("base64,…", &picture);
    let opened = native::read(Path::new("cave.tw.json"), &text).unwrap();
    assert!(opened.warnings.is_empty() && opened.document.unknown.is_empty(), "{:?}", opened.warnings);
    assert_eq!([2, 3, 4].map(|x| number_at(&opened.document, "Walls", [x, 5])), [Some(1), None, Some(6)]);
}

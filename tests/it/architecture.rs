use std::fs;
use std::path::{Path, PathBuf};

use crate::support::in_project;

/// Each may use only those before it.
const ROOMS: [&str; 15] = [
    "geom",
    "model",
    "art",
    "autotile",
    "physics",
    "obstacles",
    "play",
    "render",
    "check",
    "format",
    "edit",
    "hub",
    "editor",
    "app",
    "cli",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The rooms that a source names after `crate::`, alone or in braces.
fn rooms_used(source: &str) -> impl Iterator<Item = &str> {
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim_start().split(|sign: char| !sign.is_alphabetic()).next())
}

#[test]
fn a_room_uses_only_the_rooms_before_it_and_only_the_app_uses_egui() {
    let root = in_project("src");
    for file in sources(&root).into_iter().filter(|file| file.parent() != Some(&root)) {
        let room = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let (rank, text) = (ROOMS.iter().position(|it| *it == room).unwrap(), fs::read_to_string(&file).unwrap());
        // A doc comment may link to any room.
        let source = String::from_iter(text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")));
        let later = rooms_used(&source).find(|used| ROOMS[rank + 1..].contains(used));
        assert_eq!(later, None, "{}", file.display());
        assert!(room == "app" || !source.contains("egui::") && !source.contains("eframe::"), "{}", file.display());
    }
}

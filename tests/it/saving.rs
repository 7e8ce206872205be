//! What a save leaves on disk.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::{Value as Json, json};
use tilewright::format::{self, native};
use tilewright::model::{Content, Id, Layer, Shelf};

use crate::command_line::Shell;
use crate::drawn_map::{self, GROUND, LEVEL, TILESET, sheet_png};
use crate::outside_changes::MAP;
use crate::schema::in_project;
use crate::window::{Window, bytes};

#[test]
fn a_kill_at_any_moment_of_saving_leaves_the_old_file_or_the_new() {
    let (shell, mut random) = (Shell::new(), fastrand::Rng::with_seed(1));
    let (old, new) = (
        bytes(&drawn_map::document("a")),
        bytes(&drawn_map::document(&format!("{} ", "abcde".repeat(30)).repeat(150))),
    );
    shell.write("new.tw.json", &new);
    let start = || {
        fs::remove_dir_all(shell.path("out")).ok();
        fs::create_dir(shell.path("out")).unwrap();
        shell.write("out/map.tw.json", &old);
        let mut program = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        let mut child =
            program.args(["convert", "new.tw.json", "out/map.tw.json"]).current_dir(shell.path("")).spawn().unwrap();
        // Saving has begun once a second file is in the folder.
        while fs::read_dir(shell.path("out")).unwrap().count() == 1 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        (child, Instant::now())
    };
    let time_to_save =
        |(mut child, started): (std::process::Child, Instant)| child.wait().map(|_| started.elapsed()).unwrap();
    let duration = (0..5).map(|_| time_to_save(start())).max().unwrap();
    assert_eq!(shell.read("out/map.tw.json"), new);
    let mut interrupted = 0;
    for _ in 0..200 {
        let (mut child, _) = start();
        std::thread::sleep(duration.mul_f64(random.f64().powi(2)));
        child.kill().and(child.wait()).unwrap();
        let found = shell.read("out/map.tw.json");
        assert!(found == old || found == new, "the file is {} bytes of neither", found.len());
        interrupted += usize::from(found == old);
    }
    assert!(interrupted > 0);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_and_permissions_are_kept_and_a_read_only_file_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (shell, document) = (Shell::new(), drawn_map::document("b"));
    let (link, file) = (shell.path("link.tw.json"), shell.path(MAP));
    symlink(MAP, &link).unwrap();
    native::save(&drawn_map::document("a"), &link).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    native::save(&document, &link).unwrap();
    shell.assert_map("b");
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
    fs::set_permissions(&file, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(native::save(&document, &link).unwrap_err().problem.contains("read-only"));
}

fn with_source(shell: &Shell) {
    let mut document = drawn_map::document("ab");
    for image in document.images.iter_mut() {
        (image.source, image.name) = (Some(shell.path("art/letters.png")), "../../letters.png".into());
    }
    native::save(&document, &shell.path(MAP)).unwrap();
}

#[test]
fn the_linked_form_converts_back_to_the_same_bytes_and_names_no_folder_of_the_author() {
    let shell = Shell::new();
    with_source(&shell);
    shell.run("convert map.tw.json light.tw.json --linked");
    let light = shell.read("light.tw.json");
    assert!(!light.contains("base64") && light.contains(r#""file": "light.images/letters.png""#), "{light}");
    assert!(!light.contains(shell.path("").to_str().unwrap()));
    assert_eq!(fs::read(shell.path("light.images/letters.png")).unwrap(), sheet_png(26, 1));
    shell.run("convert light.tw.json back.tw.json");
    assert_eq!(shell.read("back.tw.json"), shell.read(MAP));
    assert_eq!(shell.try_run("convert map.tw.json map.tmx --linked", "").status, 2);
}

#[test]
fn a_linked_image_that_changed_is_taken_in_and_one_that_is_missing_keeps_its_link() {
    let shell = Shell::new();
    with_source(&shell);
    shell.run("convert map.tw.json light.tw.json --linked");
    shell.write("light.images/letters.png", sheet_png(30, 2));
    assert!(shell.try_run("convert light.tw.json wider.tw.json", "").errors.contains("letters.png has changed"));
    assert!(shell.read("wider.tw.json").contains(r#""columns": 30, "rows": 2"#));
    shell.run("convert map.tw.json light.tw.json --linked");
    assert_eq!(fs::read(shell.path("light.images/letters.png")).unwrap(), sheet_png(30, 2), "it is never replaced");

    fs::rename(shell.path("light.images"), shell.path("away")).unwrap();
    assert!(shell.try_run("convert light.tw.json kept.tw.json", "").errors.contains("is missing"));
    fs::rename(shell.path("away"), shell.path("light.images")).unwrap();
    shell.run("convert kept.tw.json back.tw.json");
    assert_eq!(shell.read("back.tw.json"), shell.read(MAP));
}

#[test]
fn a_link_takes_in_only_a_picture() {
    let shell = Shell::new();
    with_source(&shell);
    shell.run("convert map.tw.json light.tw.json --linked");
    shell.write("light.images/letters.png", "a private note");
    let opened = format::open(shell.path("light.tw.json")).unwrap();
    assert!(opened.document.images.iter().all(|image| image.data.is_none()) && !opened.warnings.is_empty());
}

#[test]
fn the_window_saves_linked_stays_linked_and_follows_the_images() {
    let (shell, mut window) = (Shell::new(), Window::with_map("a."));
    window.command("Save As Linked…").choose_file(&shell.path(MAP)).keys("Ctrl+W").drop_file(&shell.path(MAP));
    shell.write("map.images/letters.png", sheet_png(27, 1));
    window.until_it_shows("Reloaded letters.png").keys("Ctrl+S");
    assert_eq!(window.document().tilesets.get(TILESET).unwrap().sheet.unwrap().columns, 27);
    assert!(shell.read(MAP).contains(r#""file": "map.images/letters.png""#));
    window.keys("Ctrl+Shift+S").choose_file(&shell.path("whole"));
    assert!(shell.read("whole.tw.json").contains("base64"));
}

#[test]
fn unknown_fields_survive_a_save_and_follow_what_they_were_in() {
    let mut json: Json = serde_json::from_str(&bytes(&drawn_map::document("ab"))).unwrap();
    json["play"] = json!({});
    let ground = "/levels/0/layers/0";
    let places = [
        "",
        "/play",
        "/tilesets/0/sheet",
        "/levels/0/grid",
        "/images/0",
        ground,
        &format!("{ground}/content/tiles/rows/0"),
    ];
    for place in places {
        json.pointer_mut(place).unwrap()["later \""] = json!({"at": [place, 1.5, null]});
    }
    let read = |text: &str| native::read(Path::new(MAP), text).unwrap().document;
    let mut document = read(&serde_json::to_string_pretty(&json).unwrap());
    assert_eq!(bytes(&document).parse::<Json>().unwrap(), json);
    assert_eq!(bytes(&read(&bytes(&document))), bytes(&document));

    let layers = &mut document.levels.get_mut(LEVEL).unwrap().layers;
    let inner = Shelf::from_iter(layers.remove(GROUND));
    layers.push(Layer::new(Id(9), "Group", Content::Group(inner)));
    let saved: Json = bytes(&document).parse().unwrap();
    assert_eq!(saved.pointer("/levels/0/layers/1/content/group/0"), json.pointer(ground));
    let plain = drawn_map::document("ab");
    assert_eq!(bytes(&tilewright::edit::merge::merge(&plain, &plain, &document).unwrap()), bytes(&document));
}

#[test]
fn a_tile_that_is_painted_and_erased_leaves_the_same_bytes() {
    let shell = Shell::new();
    shell.run("new map.tw.json --template platformer");
    let before = shell.read(MAP);
    shell.script(&[json!({"do": "cells.paint", "layer": "Ground", "cells": [[2, 1]], "tileset": "Props", "tile": 1})]);
    assert_ne!(shell.read(MAP), before);
    shell.script(&[json!({"do": "cells.erase", "layer": "Ground", "cells": [[2, 1]]})]);
    assert_eq!(shell.read(MAP), before);
}

#[test]
fn growing_a_level_on_the_left_and_top_moves_nothing_in_it_and_one_undo_restores_the_bytes() {
    let shell = Shell::new();
    fs::copy(in_project("tests/every-feature.tw.json"), shell.path(MAP)).unwrap();
    let grow = json!({"do": "level.resize", "left": 3, "top": 2, "bottom": 1});
    let layers = || format::open(shell.path(MAP)).unwrap().document.levels.first().unwrap().layers.clone();
    let (before, contents) = (shell.read(MAP), layers());
    shell.script(&[grow.clone(), json!({"do": "undo"})]);
    assert_eq!(shell.read(MAP), before);
    let answers = shell.script(&[grow, json!({"ask": "cell", "layer": "Land", "at": [4, 3]})]);
    assert!(answers[0]["value"] == 1 && layers() == contents);
}

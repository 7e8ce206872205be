//! What a save leaves on disk.

use std::fs;
use std::time::Instant;

use serde_json::{Value as Json, json};
use tilewright::format::{native, write_atomically};
use tilewright::model::{Content, Id, Layer, Shelf};

use crate::support::documents::{bytes, read, reopened};
use crate::support::drawn_map::{self, GROUND, LEVEL, TILESET};
use crate::support::pictures::sheet_png;
use crate::support::{Folder, MAP, Window, in_project};

#[test]
fn a_kill_at_any_moment_of_saving_leaves_the_old_file_or_the_new() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    let (old, new) = (
        bytes(&drawn_map::document("a")),
        bytes(&drawn_map::document(&format!("{} ", "abcde".repeat(30)).repeat(150))),
    );
    folder.write("new.tw.json", &new);
    let start = || {
        fs::remove_dir_all(folder.path("out")).ok();

        folder.write("out/map.tw.json", &old);
        let mut program = folder.command();
        let mut child = program.args(["convert", "new.tw.json", "out/map.tw.json"]).spawn().unwrap();
        // Saving has begun once a second file is in the folder.
        while fs::read_dir(folder.path("out")).unwrap().count() == 1 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        (child, Instant::now())
    };
    let time_to_save =
        |(mut child, started): (std::process::Child, Instant)| child.wait().map(|_| started.elapsed()).unwrap();
    let duration = (0..5).map(|_| time_to_save(start())).max().unwrap();
    assert_eq!(folder.read("out/map.tw.json"), new);
    let mut interrupted = 0;
    for _ in 0..200 {
        let (mut child, _) = start();
        std::thread::sleep(duration.mul_f64(random.f64().powi(2)));
        child.kill().and(child.wait()).unwrap();
        let found = folder.read("out/map.tw.json");
        assert!(found == old || found == new, "the file is {} bytes of neither", found.len());
        interrupted += usize::from(found == old);
    }
    assert!(interrupted > 0);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_and_permissions_are_kept_and_a_read_only_file_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, document) = (Folder::new(), drawn_map::document("b"));
    let (link, file) = (folder.path("link.tw.json"), folder.path(MAP));
    symlink(MAP, &link).unwrap();
    native::save(&drawn_map::document("a"), &link).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    native::save(&document, &link).unwrap();
    folder.assert_map("b");
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
    fs::set_permissions(&file, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(native::save(&document, &link).unwrap_err().problem.contains("read-only"));
}

fn with_source(folder: &Folder) {
    let mut document = drawn_map::document("ab");
    for image in document.images.iter_mut() {
        (image.source, image.name) = (Some(folder.path("art/letters.png")), "../../letters.png".into());
    }
    native::save(&document, &folder.path(MAP)).unwrap();
}

#[test]
fn the_linked_form_converts_back_to_the_same_bytes_and_names_no_folder_of_the_author() {
    let folder = Folder::new();
    with_source(&folder);
    folder.run("convert map.tw.json light.tw.json --linked");
    let light = folder.read("light.tw.json");
    assert!(!light.contains("base64") && light.contains(r#""file": "light.images/letters.png""#), "{light}");
    assert!(!light.contains(folder.root().to_str().unwrap()));
    assert_eq!(fs::read(folder.path("light.images/letters.png")).unwrap(), sheet_png(26, 1));
    folder.run("convert light.tw.json back.tw.json");
    assert_eq!(folder.read("back.tw.json"), folder.read(MAP));
    assert_eq!(folder.try_run("convert map.tw.json map.tmx --linked", "").status, 2);
}

#[test]
fn a_linked_image_that_changed_is_taken_in_and_one_that_is_missing_keeps_its_link() {
    let folder = Folder::new();
    with_source(&folder);
    folder.run("convert map.tw.json light.tw.json --linked");
    folder.write("light.images/letters.png", sheet_png(30, 2));
    assert!(folder.try_run("convert light.tw.json wider.tw.json", "").errors.contains("letters.png has changed"));
    assert!(folder.read("wider.tw.json").contains(r#""columns": 30, "rows": 2"#));
    folder.run("convert map.tw.json light.tw.json --linked");
    assert_eq!(fs::read(folder.path("light.images/letters.png")).unwrap(), sheet_png(30, 2), "it is never replaced");

    fs::rename(folder.path("light.images"), folder.path("away")).unwrap();
    assert!(folder.try_run("convert light.tw.json kept.tw.json", "").errors.contains("is missing"));
    fs::rename(folder.path("away"), folder.path("light.images")).unwrap();
    folder.run("convert kept.tw.json back.tw.json");
    assert_eq!(folder.read("back.tw.json"), folder.read(MAP));
}

#[test]
fn a_link_takes_in_only_a_picture() {
    let folder = Folder::new();
    with_source(&folder);
    folder.run("convert map.tw.json light.tw.json --linked");
    folder.write("light.images/letters.png", "a private note");
    let opened = folder.open("light.tw.json");
    assert!(opened.document.images.iter().all(|image| image.data.is_none()) && !opened.warnings.is_empty());
}

#[test]
fn the_window_saves_linked_stays_linked_and_follows_the_images() {
    let (folder, mut window) = (Folder::new(), Window::with_map("a."));
    window.command("Save As Linked…").choose_file(&folder.path(MAP)).keys("Ctrl+W").drop_file(&folder.path(MAP));
    folder.write("map.images/letters.png", sheet_png(27, 1));
    window.until_it_shows("Reloaded letters.png").keys("Ctrl+S");
    assert_eq!(window.document().tilesets.get(TILESET).unwrap().sheet.unwrap().columns, 27);
    assert!(folder.read(MAP).contains(r#""file": "map.images/letters.png""#));
    window.keys("Ctrl+Shift+S").choose_file(&folder.path("whole"));
    assert!(folder.read("whole.tw.json").contains("base64"));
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
    let mut document = read(&format!("{json:#}")).unwrap();
    assert_eq!(bytes(&document).parse::<Json>().unwrap(), json);
    assert_eq!(bytes(&reopened(&document)), bytes(&document));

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
    let folder = Folder::new();
    folder.run("new map.tw.json --template platformer");
    let before = folder.read(MAP);
    folder.script(&[json!({"do": "cells.paint", "layer": "Ground", "cells": [[2, 1]], "tileset": "Props", "tile": 1})]);
    assert_ne!(folder.read(MAP), before);
    folder.script(&[json!({"do": "cells.erase", "layer": "Ground", "cells": [[2, 1]]})]);
    assert_eq!(folder.read(MAP), before);
}

#[test]
fn growing_a_level_on_the_left_and_top_moves_nothing_in_it_and_one_undo_restores_the_bytes() {
    let folder = Folder::new();
    fs::copy(in_project("tests/every-feature.tw.json"), folder.path(MAP)).unwrap();
    let grow = json!({"do": "level.resize", "left": 3, "top": 2, "bottom": 1});
    let layers = || folder.open(MAP).document.levels.first().unwrap().layers.clone();
    let (before, contents) = (folder.read(MAP), layers());
    folder.script(&[grow.clone(), json!({"do": "undo"})]);
    assert_eq!(folder.read(MAP), before);
    let answers = folder.script(&[grow, json!({"ask": "cell", "layer": "Land", "at": [4, 3]})]);
    assert!(answers[0]["value"] == 1 && layers() == contents);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    let file = folder.path("map.tw.json");
    fs::write(&file, "old").unwrap();
    let failed =
        write_atomically(&file, |out| out.write_all(&[0; 200_000]).and(Err(std::io::ErrorKind::StorageFull.into())));
    assert!(failed.unwrap_err().to_string().contains("map.tw.json: not written"));
    assert_eq!((fs::read_to_string(&file).unwrap().as_str(), fs::read_dir(folder.root()).unwrap().count()), ("old", 1));
}

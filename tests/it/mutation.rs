//! Every parser, fed damaged copies of our own small files.
//!
//! `TILEWRIGHT_FUZZ_SECONDS=600 cargo test mutation::` goes on for that long a parser, with new seeds. It keeps the
//! file that is being tried, and each that fails, in the system's temporary folder.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use fastrand::Rng;
use serde_json::json;
use tilewright::edit::merge::{Resolve, Side, merge};
use tilewright::edit::{Edit, script};
use tilewright::format::{self, Files, Opened, native};
use tilewright::geom::{PixelPos, PixelRect};
use tilewright::model::Document;
use tilewright::play::parse_inputs;
use tilewright::render::{Options, Renderer};

use crate::support::documents::{bytes, read, script_of};
use crate::support::foreign::{TILESET, csv_layer, ldtk_project, map_of_each_format, tmx};
use crate::support::mutants::mutate;
use crate::support::pictures::png;
use crate::support::{Folder, aseprite, drawn_map, in_project};

const QUICK_ROUNDS: u64 = 200;
const FOLDER: &str = "/maps";

#[derive(Clone, Default)]
struct Memory(BTreeMap<PathBuf, Vec<u8>>);

impl Files for Memory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}

fn path(name: &str) -> PathBuf {
    format::absolute(&Path::new(FOLDER).join(name))
}

/// Each case names the file to read and the file to damage, which may be one that the first refers to.
fn fuzz(parser: &str, folder: &Folder, cases: &[(&str, &str)], read: impl Fn(&Path, &Memory)) {
    let names = folder.names("").into_iter();
    let files = Memory(names.filter_map(|name| Some((path(&name), fs::read(folder.path(&name)).ok()?))).collect());
    let duration = env::var("TILEWRIGHT_FUZZ_SECONDS").ok().map(|it| Duration::from_secs(it.parse().unwrap()));
    let (started, first_seed) = (Instant::now(), duration.map_or(0, |_| fastrand::u32(..).into()));
    let goes_on = |seed: &u64| duration.map_or(*seed < QUICK_ROUNDS, |duration| started.elapsed() < duration);
    let (mut failures, mut rounds) = (BTreeMap::new(), 0);
    for seed in (first_seed..).take_while(goes_on) {
        let (mut random, mut damaged) = (Rng::with_seed(seed), files.clone());
        let (opened, victim) = *random.choice(cases).unwrap();
        let mutant = mutate(&files.0[&path(victim)], &mut random);
        let keep = |label: &str| {
            let file = env::temp_dir().join(format!("tilewright-{parser}-{label}"));
            duration.inspect(|_| fs::write(file, &mutant).unwrap());
        };
        // Running out of memory or of stack ends the process at once.
        keep("latest");
        damaged.0.insert(path(victim), mutant.clone());
        let round = Instant::now();
        let panic = catch_unwind(AssertUnwindSafe(|| read(&path(opened), &damaged))).err();
        let message = panic.map(|it| {
            it.downcast_ref::<&str>().map_or_else(|| format!("{:?}", it.downcast_ref::<String>()), |it| it.to_string())
        });
        let is_slow = duration.is_some() && round.elapsed() > Duration::from_secs(10);
        if let Some(failure) = message.or(is_slow.then(|| format!("it took {:?}", round.elapsed()))) {
            keep(&format!("{seed}-{victim}"));
            eprintln!("seed {seed} of {victim} failed");
            failures.entry(failure).or_insert((seed, victim));
        }
        rounds += 1;
    }
    println!("{parser}: {rounds} damaged files");
    assert!(failures.is_empty(), "{failures:#?}");
}

/// A file is refused by name, or it gives a document that can be drawn, saved and opened again.
fn open_map(path: &Path, files: &Memory) {
    match format::open_from(path, files) {
        Ok(opened) => assert_usable(&opened.document),
        Err(error) => assert!(error.file.file_name().is_some() && !error.problem.is_empty()),
    }
}

fn assert_usable(document: &Document) {
    let saved = bytes(document);
    assert!(bytes(&read(&saved).unwrap()) == saved, "a second save differs");
    for level in &document.levels {
        let corner = PixelRect::at(level.origin(), PixelPos::new(48.0, 48.0));
        Renderer::default().render(document, level, corner, 1.0, &Options { markers: true, ..Options::default() });
    }
}

#[test]
fn our_own_format() {
    let (folder, name) = (Folder::with_sheet(), "map.tw.json");
    let text = fs::read_to_string(in_project("tests/every-feature.tw.json")).unwrap();
    let sound = native::read(&path(name), &text).unwrap().document;
    folder.write(name, text.replace(r#""name""#, r#""later": [1], "name""#));
    fuzz("native", &folder, &[(name, name)], |path, files| {
        let Ok(Opened { document, .. }) = format::open_from(path, files) else { return };
        assert_usable(&document);
        merge(&sound, &document, &Document::default()).iter().for_each(|merged| merged.validate().unwrap());
        for conflict in &document.conflicts {
            let mut resolved = document.clone();
            if Edit::from(Resolve { conflict: conflict.id, side: Side::Theirs }).apply(&mut resolved).is_ok() {
                resolved.validate().unwrap();
            }
        }
    });
}

#[test]
fn pictures() {
    let (folder, names) = (Folder::with_sheet(), ["a.aseprite", "b.aseprite", "c.png"]);
    folder.write(names[0], aseprite::sprite(&[[1, 2, 3, 255]; 3])).write(names[1], aseprite::tilemap());
    folder.write(names[2], png(8, 8));
    fuzz("pictures", &folder, &names.map(|name| (name, name)), |path, files| {
        format::open_image(path, files).iter().for_each(|image| assert!(image.size.width > 0));
    });
}

#[test]
fn tiled_xml() {
    let folder = map_of_each_format().0;
    let chunks = r#"<layer name="far"><data encoding="csv"><chunk x="-16" y="0" width="2" height="1">1,2</chunk></data></layer>
        <layer name="packed"><data encoding="base64" compression="zlib"><chunk x="0" y="2" width="1" height="1">eJxjZGBgAAAACAAC</chunk></data></layer>"#;
    let outer = r#"<tileset firstgid="1" source="sheet.tsx"/><objectgroup><object id="1" template="door.tx" x="8" y="8"/></objectgroup>"#;
    folder
        .write("sheet.tsx", TILESET)
        .write("outer.tmx", tmx("", &(outer.to_owned() + &csv_layer("a", "1,2,3,4,5,6"))));
    folder.write("door.tx", r#"<template><tileset firstgid="1" source="sheet.tsx"/><object name="Door" gid="2" width="8" height="8"/></template>"#);
    let hexagons = r#"infinite="1" orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd""#;
    folder.write("far.tmx", tmx(hexagons, &(TILESET.to_owned() + chunks)));
    let cases = ["map.tmx", "map.tmx", "far.tmx", "outer.tmx"].map(|name| (name, name));
    fuzz(
        "tiled-xml",
        &folder,
        &[&cases[..], &[("outer.tmx", "sheet.tsx"), ("outer.tmx", "door.tx")]].concat(),
        open_map,
    );
}

#[test]
fn tiled_json() {
    let folder = map_of_each_format().0;
    let pattern = json!({"regexp": r"m(\d+)_(\d+)\.tmx", "multiplierX": 24, "multiplierY": 16, "offsetX": 0});
    let world = json!({"type": "world", "maps": [{"fileName": "map.tmj", "x": 8, "y": -8}], "patterns": [pattern]});
    folder.write("all.world", world.to_string());
    fuzz("tiled-json", &folder, &["map.tmj", "map.tmj", "map.tmj", "all.world"].map(|name| (name, name)), open_map);
}

#[test]
fn ldtk() {
    let folder = Folder::with_sheet();
    folder.write("cave.png", png(40, 32)).write("map.ldtk", ldtk_project().to_string());
    fuzz("ldtk", &folder, &[("map.ldtk", "map.ldtk")], open_map);
}

#[test]
fn gmt() {
    fuzz("gmt", &map_of_each_format().0, &[("map.gmt", "map.gmt")], open_map);
}

#[test]
fn scripts() {
    let folder = Folder::with_sheet();
    let lines = [
        json!({"do": "asset.add", "kind": "tileset", "name": "cave", "file": "sheet.png", "tile": 8, "margin": 0, "spacing": 0}),
        json!({"do": "asset.add", "kind": "texture", "name": "dirt", "file": "sheet.png"}),
        json!({"do": "asset.add", "kind": "sprite", "name": "oak", "file": "sheet.png"}),
        json!({"do": "layer.add", "kind": "paint", "name": "soil", "base": "dirt"}),
        json!({"do": "cells.paint", "layer": "Ground", "cells": [[1, 0], [0, 1]], "tileset": "cave", "tile": 7}),
        json!({"do": "cells.fill", "layer": "Ground", "at": [0, 0], "tileset": "cave", "tile": 2}),
        json!({"do": "brush.stroke", "layer": "soil", "texture": "dirt", "radius": 8, "hardness": 0.5, "opacity": 1, "points": [[9, 5], [11, 5]]}),
        json!({"do": "object.add", "layer": "Things", "name": "Door", "type": "exit", "x": 6, "y": 3, "width": 16, "height": 32, "properties": {"locked": false}}),
        json!({"do": "object.add", "layer": "Things", "name": "Oak", "sprite": "oak", "x": 20, "y": 12}),
        json!({"do": "level.resize", "left": 1, "top": 0, "right": 2, "bottom": 0}),
        json!({"ask": "cell", "layer": "Ground", "at": [1, 1]}),
        json!({"ask": "walkable", "at": [21, 15]}),
        json!({"do": "undo"}),
    ];
    folder.write("script", script_of(&lines));
    folder.write("inputs", "wait*10 right*30 right+jump*20 use");
    let document = drawn_map::document("ab. .c.");
    fuzz("scripts", &folder, &["script", "script", "script", "inputs"].map(|name| (name, name)), |path, files| {
        let text = format::decode_text(&files.0[path]);
        if path.ends_with("inputs") {
            parse_inputs(&text).iter().for_each(|inputs| assert!(parse_inputs(&inputs.to_string()).is_ok()));
        } else if let Ok(outcome) = script::run(document.clone(), path, &text, files) {
            assert_usable(&outcome.document);
        }
    });
}

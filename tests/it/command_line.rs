use std::fs;

use serde_json::{Value as Json, json};

use crate::support::Folder;
use crate::support::pictures::sheet_png;

/// An 8×6 map with a sheet four tiles wide, a layer of walls with one tile, and a door.
fn cave() -> Folder {
    let folder = Folder::new();
    folder.write("cave.png", sheet_png(4, 2));
    folder.run("new map.tw.json --size 8x6 --tile 16");
    folder.script(&[
        json!({"do": "asset.add", "kind": "tileset", "name": "cave", "file": "cave.png", "tile": 16, "margin": 0, "spacing": 0}),
        json!({"do": "layer.add", "kind": "tiles", "name": "walls", "solid": true}),
        json!({"do": "layer.add", "kind": "objects", "name": "things"}),
        json!({"do": "cells.paint", "layer": "walls", "cells": [[3, 4]], "tileset": "cave", "tile": 7}),
        json!({"do": "object.add", "layer": "things", "name": "Door", "type": "exit", "x": 64, "y": 32, "width": 16, "height": 32, "properties": {"locked": false}}),
    ]);
    folder
}

fn ask_cell(x: i32, y: i32) -> Json {
    json!({"ask": "cell", "layer": "walls", "at": [x, y]})
}

#[test]
fn a_script_fills_resizes_undoes_and_answers() {
    let answers = cave().script(&[
        json!({"do": "cells.fill", "layer": "walls", "at": [0, 0], "tileset": "cave", "tile": 2}),
        json!({"do": "level.resize", "left": 10, "top": 0, "right": 0, "bottom": 0}),
        ask_cell(13, 4),
        ask_cell(17, 5),
        ask_cell(3, 4),
        json!({"ask": "object", "name": "Door"}),
        json!({"do": "undo"}),
        json!({"do": "undo"}),
        json!({"do": "redo"}),
        ask_cell(7, 5),
        json!({"ask": "object", "name": "Nobody"}),
    ]);
    let door = json!({"layer": "things", "name": "Door", "type": "exit", "x": 224, "y": 32, "width": 16, "height": 32, "properties": {"locked": false}});
    let tile = |number| json!({"tileset": "cave", "tile": number});
    assert_eq!(answers, [tile(7), tile(2), Json::Null, door, tile(2), Json::Null]);
}

#[test]
fn the_same_script_gives_the_same_bytes_and_no_path_of_its_author() {
    let (one, other) = (cave(), cave());
    assert_eq!(one.read("map.tw.json"), other.read("map.tw.json"));
    assert!(one.read("map.tw.json").contains(r#""source": "cave.png""#));
}

#[test]
fn tiles_keep_their_pictures_when_their_sheet_gains_columns() {
    let folder = cave();
    folder.script(&[json!({"do": "object.add", "layer": "things", "tileset": "cave", "tile": 5, "x": 0, "y": 0})]);
    folder.run("render map.tw.json before.png");
    folder.write("wider.png", sheet_png(6, 2));
    let answers = folder.script(&[json!({"do": "asset.reload", "name": "cave", "file": "wider.png"}), ask_cell(3, 4)]);
    assert_eq!(answers, [json!({"tileset": "cave", "tile": 9})]);
    folder.run("render map.tw.json after.png");
    assert_eq!(fs::read(folder.path("before.png")).unwrap(), fs::read(folder.path("after.png")).unwrap());
}

#[test]
fn a_bad_line_is_named_and_nothing_is_written() {
    let folder = cave();
    for (line, cause) in [
        (
            r#"{"do": "cells.paint", "layer": "wall", "cells": [], "tileset": "cave", "tile": 0}"#,
            "no layer named \"wall\"",
        ),
        (r#"{"do": "cells.paint", "layer": "walls", "cells": [], "tileset": "cave", "tile": 8}"#, "has no tile 8"),
        (r#"{"do": "cells.erase", "layer": "things", "cells": [[0, 0]]}"#, "does not take cells"),
        (r#"{"do": "level.resize", "lfet": 1}"#, "lfet"),
        (r#"{"do": "level.resize", "left": 2147483647}"#, "from 1 to 16384"),
        (r#"{"do": "level.resize", "left": "1"}"#, "`left`: invalid type: string"),
        (r#"{"do": "cells.erase", "layer": "walls", "cells": [[0, 0], [0, 0.5]]}"#, "`cells[1][1]`: invalid type"),
        (r#"{"do": "asset.add", "kind": "sprite", "name": 1, "file": ""}"#, "`name`: invalid type"),
        (r#"{"do": "edit", "edit": {"layers": {"remove": {"layer": 1}}}}"#, "`edit.layers.remove.layer`: invalid"),
        (r#"{"ask": "object", "name": "Door", "level": 1}"#, "`level`: invalid type"),
        (r#"{"ask": true}"#, "`ask`: invalid type"),
        (r#"{"do": "redo!"}"#, ":1: unknown variant `redo!`"),
        (r#"{"do": "undo""#, "ends too early"),
    ] {
        let ran = folder.try_run("run map.tw.json - -o out.tw.json", &format!("{}\n\n{line}", ask_cell(0, 0)));
        assert!(ran.status == 2 && ran.errors.contains("<stdin>:3:") && ran.errors.contains(cause), "{ran:?}");
        assert!(!folder.path("out.tw.json").exists());
    }
}

#[test]
fn a_cell_outside_the_level_is_skipped_with_a_warning() {
    let paint =
        json!({"do": "cells.paint", "layer": "walls", "cells": [[-1, 0], [0, 0]], "tileset": "cave", "tile": 1});
    let ran = cave().try_run("run map.tw.json -", &format!("{paint}\n{}", ask_cell(0, 0)));
    assert!(
        ran.status == 0 && ran.errors.contains("[-1, 0]: outside the level") && ran.out.contains("\"tile\":1"),
        "{ran:?}"
    );
}

#[test]
fn info_says_what_is_in_a_map() {
    let folder = cave();
    assert!(folder.run("info map.tw.json").contains("\"walls\": tiles (1), solid"));
    let info: Json = serde_json::from_str(&folder.run("info map.tw.json --json")).unwrap();
    assert_eq!((&info["levels"][0]["size"], &info["tilesets"][0]["tiles"]), (&json!([8, 6]), &json!(8)));
}

#[test]
fn bad_arguments_and_input_end_with_status_2() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("new map.tw.json --size 16385x1", "from 1 to 16384"),
        ("new map.tw.json --tile 0", "0×0"),
        ("new map.tw.json --template castle", "platformer"),
        ("info absent.tmx", "absent.tmx: no such file"),
        ("inof map.tw.json", "inof: no such file or command"),
        ("absent.tmx", "needs a display"),
    ] {
        let ran = folder.try_run(arguments, "");
        assert!(ran.status == 2 && ran.errors.contains(cause) && ran.out.is_empty(), "{arguments}: {ran:?}");
    }
}

#[test]
fn new_does_not_replace_work_unless_forced() {
    let folder = cave();
    let before = folder.read("map.tw.json");
    assert!(folder.try_run("new map.tw.json", "").errors.contains("--force") && folder.read("map.tw.json") == before);
    folder.run("new map.tw.json --force");
    assert_ne!(folder.read("map.tw.json"), before);
}

#[test]
fn objects_among_a_tiled_tiles_shapes_and_a_door_named_exit_play_as_their_names_say() {
    let folder = Folder::new();
    folder.write("sheet.png", sheet_png(2, 1));
    let food = json!({"id": 1, "name": "Food", "x": 0, "y": 0, "width": 16, "height": 16, "properties": [{"name": "Value", "type": "int", "value": 4}]});
    let tileset = json!({"firstgid": 1, "name": "sheet", "image": "sheet.png", "tilewidth": 16, "tileheight": 16,
        "tiles": [{"id": 1, "objectgroup": {"type": "objectgroup", "objects": [food]}}]});
    let objects = json!([{"id": 2, "type": "start", "x": 0, "y": 0, "width": 16, "height": 16},
        {"id": 3, "type": "door", "name": "Exit", "x": 64, "y": 0, "width": 16, "height": 16, "properties": [{"name": "locked", "type": "bool", "value": false}]}]);
    let layers = json!([{"type": "tilelayer", "name": "items", "width": 5, "height": 1, "data": [0, 0, 2, 0, 0]}, {"type": "objectgroup", "name": "things", "objects": objects}]);
    let map = json!({"orientation": "orthogonal", "width": 5, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": layers});
    folder.write("map.tmj", map.to_string());
    let end: Json =
        serde_json::from_str(&folder.run("play map.tmj --profile top-down --inputs right*60 --json")).unwrap();
    assert_eq!((&end["score"], &end["outcome"]), (&json!(4), &json!("won")));
}

#[test]
fn a_script_leaves_a_linked_map_linked() {
    let folder = Folder::new();
    folder.run("new whole.tw.json --template platformer");
    folder.run("convert whole.tw.json linked.tw.json --linked");
    folder.write("script.jsonl", r#"{"do": "level.resize", "right": 1}"#);
    for (file, holds_pictures) in [("whole.tw.json", true), ("linked.tw.json", false)] {
        folder.run(&format!("run {file} script.jsonl -o {file}"));
        assert_eq!(folder.read(file).contains("data:image/png"), holds_pictures);
        folder.run(&format!("check {file}"));
    }
}

use std::sync::Arc;

use serde_json::{Value as Json, json};
use tilewright::format::export::Clash;
use tilewright::format::{self, combine};
use tilewright::geom::{CellPos, CellRect, PixelPos, PixelRect};
use tilewright::model::{
    Action, Collision, Color, Document, Field, Id, Object, ObjectType, Properties, Shape, Sprite, Trigger, Value,
};

use crate::support::documents::{layer, level, number_at, numbers, object};
use crate::support::foreign::{TILESET, csv_layer, every_feature, tmx};
use crate::support::pictures::{difference, png};
use crate::support::{Folder, in_project};

const GRIDS: [&str; 5] = [
    r#"orientation="orthogonal" renderorder="left-up""#,
    r#"orientation="isometric" tilewidth="16""#,
    r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
    r#"orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="4""#,
    r#"orientation="oblique" skewx="3" skewy="-2""#,
];

fn add_object(document: &mut Document, object: Object) {
    let things = layer(document, "things").id;
    document.layer_mut(things).unwrap().objects_mut().unwrap().objects.push(object);
}

fn marker(name: &str) -> Object {
    Object {
        name: name.into(),
        ..Object::new(Id::hashed(name), Shape::Rectangle, [2.0, 3.0].into(), [4.0, 5.0].into())
    }
}

fn small_map(folder: &Folder) -> Document {
    let layers = csv_layer("a", "0,2,3,4,5,6") + r#"<objectgroup name="things"/>"#;
    folder.import("map.tmx", tmx("", &(TILESET.to_owned() + &layers)))
}

fn written_object(folder: &Folder, file: &str, name: &str) -> Json {
    let layers = folder.json(file)["layers"].as_array().unwrap().clone();
    let objects = layers.iter().filter_map(|layer| layer["objects"].as_array()).flatten();
    objects.into_iter().find(|object| object["name"] == name).unwrap().clone()
}

#[test]
fn every_feature_comes_back_through_both_syntaxes_on_every_grid() {
    for grid in GRIDS {
        let folder = Folder::with_sheet();
        let document = folder.import("map.tmx", every_feature(grid));
        assert!(folder.export(&document, "first/map.tmj").keeps_everything());
        let again = folder.there_and_back(&folder.open("first/map.tmj").document, "second/map.tmx");
        folder.export(&again, "third/map.tmj");
        assert_eq!(folder.read("first/map.tmj"), folder.read("third/map.tmj"));
        assert_eq!(difference(&document, &again), 0.0);

        let (map, switch) = (folder.json("third/map.tmj"), written_object(&folder, "third/map.tmj", "switch"));
        assert_eq!(map["layers"][1]["layers"][0]["data"], json!([1, 2, 24, 2_684_354_563u32, 0, 8]));
        assert_eq!([&map["layers"][0]["offsetx"], &map["parallaxoriginx"]], [2.5, 4.0]);
        assert_eq!([&map["nextobjectid"], &map["tilesets"][0]["grid"]["height"], &switch["id"]], [40, 4, 7]);
        assert_eq!([&switch["type"], &map["tilesets"][0]["tiles"][0]["type"]], ["Door", "Door"]);
        assert_eq!([&switch["x"], &switch["width"], &switch["opacity"]], [1.25, 3.0, 0.5]);
        let values = Vec::from_iter(switch["properties"].as_array().unwrap().iter().map(|it| it["value"].clone()));
        let route = json!([{"type": "int", "value": 1}, {"type": "list", "value": [{"type": "string", "value": "x"}]}]);
        assert_eq!(json!(values), json!([8, 77, route, {"speed": 1.0}, 2, "two\nlines"]));
        let text = json!({"bold": true, "halign": "justify", "pixelsize": 9, "text": "a & b", "valign": "bottom", "wrap": true});
        assert_eq!(written_object(&folder, "third/map.tmj", "sign")["text"], text);
    }
}

#[test]
fn an_infinite_map_keeps_its_far_tiles_and_the_objects_on_them() {
    let cells = [[-17, -1], [-1, -16], [16, 16]];
    let chunks = cells.map(|[x, y]| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">3</chunk>"#)).concat();
    let layers = format!(r#"<layer name="a"><data encoding="csv">{chunks}</data></layer><objectgroup name="things"/>"#);
    for (grid, name) in GRIDS.into_iter().zip(["a.tmx", "a.tmj"].into_iter().cycle()) {
        let folder = Folder::with_sheet();
        let mut document =
            folder.import("map.tmx", tmx(&format!(r#"{grid} infinite="1""#), &(TILESET.to_owned() + &layers)));
        let at = level(&document).grid.cell_centre(cells[0].into());
        add_object(&mut document, Object { shape: Shape::Point, at, ..marker("flag") });
        let again = folder.there_and_back(&document, name);
        assert_eq!(cells.map(|cell| number_at(&again, "a", cell)), [Some(2); 3]);
        assert_eq!(layer(&again, "a").tiles().unwrap().cells.iter().count(), 3);
        assert_eq!(level(&again).grid.cell_at(object(&again, "flag").at), cells[0].into());
    }
}

#[test]
fn a_level_grown_to_the_left_and_top_looks_the_same_exported() {
    for grid in GRIDS {
        let folder = Folder::with_sheet();
        let mut document = folder.import("map.tmx", every_feature(grid).replace(r#" visible="0""#, ""));
        document.levels.iter_mut().for_each(|level| level.bounds = Some(CellRect::new(CellPos::new(-3, -1), 6, 3)));
        add_object(&mut document, marker("upright"));
        let again = folder.there_and_back(&document, "out/map.tmx");
        assert_eq!(difference(&document, &again), 0.0, "{grid}");
        let place = |document: &Document| {
            PixelRect::around(object(document, "upright").outline()).moved(-level(document).origin())
        };
        assert!((place(&document).max - place(&again).max).length() < 1e-6, "{grid}");
    }
}

#[test]
fn text_and_the_types_of_properties_survive() {
    let folder = Folder::with_sheet();
    let texts = [r"C:\new\file", "ends in \\", "a \"quote\" & <tag>", " two\r\nlines\t", "🙂", "1", "true", ""];
    let others = [
        Value::Color(None),
        Value::Color(Some(Color([1, 2, 3, 4]))),
        Value::Number(1.0),
        Value::Whole(1),
        Value::Reference(None),
    ];
    let values = texts.map(|text| Value::Text(text.into())).into_iter().chain(others);
    let properties: Properties = values.enumerate().map(|(index, value)| (format!("<{index}\">"), value)).collect();
    let mut document = small_map(&folder);
    add_object(&mut document, Object { properties: properties.clone(), ..marker("a") });
    for name in ["out/map.tmx", "out/map.tmj"] {
        assert_eq!(object(&folder.there_and_back(&document, name), "a").properties, properties);
    }
    add_object(&mut document, marker("bell\u{7}"));
    assert!(folder.export(&document, "out/map.tmx").lost[0].contains("control characters"));
}

#[test]
fn old_json_is_written_as_it_came() {
    let folder = Folder::with_sheet();
    let tileset = json!({"firstgid": 1, "name": "sheet", "image": "sheet.png", "tilewidth": 8, "tileheight": 8, "properties": {},
        "tileproperties": {"2": {"hot": "yes"}}, "terrains": [{"name": "sand", "tile": 0}], "tiles": {"2": {"terrain": [0, 0, -1, 0]}}});
    let things =
        json!({"type": "objectgroup", "name": "things", "objects": [{"name": "a", "properties": {"lives": "3"}}]});
    let map = json!({"version": 1, "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": {}, "tilesets": [tileset], "layers": [things]});
    let mut document = folder.import("map.json", map.to_string());
    add_object(&mut document, marker("new"));
    folder.export(&document, "map.json");
    let written = folder.json("map.json");
    for key in ["properties", "tileproperties", "terrains", "tiles", "image"] {
        assert_eq!(written["tilesets"][0][key], tileset[key], "{key}");
    }
    assert_eq!([&written["properties"], &written_object(&folder, "map.json", "new")["properties"]], [&json!({}); 2]);
    assert_eq!(written_object(&folder, "map.json", "a")["properties"], json!({"lives": "3"}));
    assert!(!folder.read("map.json").contains("propertytypes"));
}

#[test]
fn a_guess_is_never_exported_and_a_choice_is() {
    let folder = Folder::with_sheet();
    let mut document = small_map(&folder);
    assert_eq!(layer(&document, "a").collision, Collision::Solid);
    folder.export(&document, "out/map.tmx");
    assert!(!folder.read("out/map.tmx").contains("propert"));
    let id = layer(&document, "a").id;
    document.layer_mut(id).unwrap().collision_guessed = false;
    assert_eq!(layer(&folder.there_and_back(&document, "out/map.tmx"), "a").properties["solid"], Value::Switch(true));
}

#[test]
fn an_object_keeps_its_exported_id_when_others_come_and_go() {
    let folder = Folder::with_sheet();
    let mut document = folder.import("map.tmx", every_feature(""));
    let copy = Object { id: Id::hashed("copy"), name: "copy".into(), ..object(&document, "door").clone() };
    [marker("first"), copy, marker("last")].into_iter().for_each(|object| add_object(&mut document, object));
    let ids = |document: &Document| {
        folder.export(document, "out/map.tmj");
        ["door", "copy", "last"].map(|name| written_object(&folder, "out/map.tmj", name)["id"].as_u64().unwrap())
    };
    let before = ids(&document);
    assert!(before[0] == 8 && before[1] != 8 && before[1] != before[2]);
    let things = layer(&document, "things").id;
    document.layer_mut(things).unwrap().objects_mut().unwrap().objects.remove(|id| id == Id::hashed("first"));
    assert_eq!(ids(&document), before);
}

#[test]
fn defaults_sprites_and_triggers_reach_a_game_that_reads_only_the_export() {
    let folder = Folder::with_sheet();
    let mut document = small_map(&folder);
    let fields = vec![Field::new("health", Value::Whole(30))];
    document.object_types.push(ObjectType { fields, ..ObjectType::new(Id(1), "Orc", Color::BLACK) });
    let image = format::open_image(&folder.write("oak.png", png(6, 10)).path("oak.png"), &format::Disk).unwrap();
    let oak = Sprite {
        id: Id(2),
        name: "oak".into(),
        size: image.size,
        image: document.add_image(image),
        ..Sprite::default()
    };
    add_object(&mut document, Object { name: "oak".into(), ..oak.instance(Id(3), PixelPos::new(12.0, 14.0)) });
    document.sprites.push(oak);
    let actions = vec![Action::Message { text: "Halt".into() }, Action::Hide { target: Some(Id(3)) }];
    let trigger = Some(Arc::new(Trigger { actions, ..Trigger::default() }));
    add_object(&mut document, Object { class: "Orc".into(), trigger, ..marker("guard") });

    let again = folder.there_and_back(&document, "out/map.tmx");
    assert_eq!(difference(&document, &again), 0.0);
    let properties = &object(&again, "guard").properties;
    assert_eq!(properties["health"], Value::Whole(30));
    assert_eq!(properties["trigger.actions.1.text"], Value::Text("Halt".into()));
    assert_eq!(properties["trigger.actions.2.target"], Value::Reference(Some(object(&again, "oak").id)));
}

#[test]
fn at_home_a_map_goes_on_using_its_files_and_elsewhere_it_stands_alone() {
    let folder = Folder::with_sheet();
    folder.write("art/stone.png", png(32, 16)).write("art/sheet.tsx", TILESET.replace("sheet.png", "stone.png"));
    folder.write("art/crate.tx", r#"<template><object name="crate" width="8" height="8" rotation="45"/></template>"#);
    let things = r#"<objectgroup name="things"><object id="1" template="../art/crate.tx" x="1" y="2" rotation="0"/></objectgroup>"#;
    let map = tmx(
        "",
        &format!(r#"<tileset firstgid="1" source="../art/sheet.tsx"/>{}{things}"#, csv_layer("a", "1,2,3,4,5,6")),
    );
    let mut document = folder.import("maps/map.tmx", map);

    folder.export(&document, "maps/map.tmx");
    assert!(folder.read("maps/map.tmx").contains(r#"<tileset firstgid="1" source="../art/sheet.tsx"/>"#));
    assert!(
        folder.read("maps/map.tmx").contains(r#"<object id="1" template="../art/crate.tx" x="1" y="2" rotation="0"/>"#)
    );
    for _ in 0..2 {
        folder.export(&document, "out/map.tmx");
        assert!(!folder.read("out/map.tmx").contains("../"));
    }
    assert_eq!(folder.names("out"), ["map.tmx", "stone.png"]);

    document.tilesets.iter_mut().for_each(|tileset| tileset.class = "changed".into());
    assert!(folder.export(&document, "maps/map.tmx").remarks[0].contains("goes inside the map"));
    assert!(folder.read("maps/map.tmx").contains(r#"<image source="../art/stone.png""#));
    assert_eq!(folder.names("maps"), ["map.tmx"]);
}

#[test]
fn another_file_beside_the_target_is_never_replaced_unasked() {
    let folder = Folder::with_sheet();
    let mut document = small_map(&folder);
    folder.write("out/sheet.png", "someone's");
    let again = folder.there_and_back(&document, "out/map.tmx");
    assert_eq!((folder.read("out/sheet.png").as_str(), difference(&document, &again)), ("someone's", 0.0));

    combine::append(&mut document, &folder.import("cave.tmx", tmx("", ""))).unwrap();
    folder.write("out/cave.tmx", "someone's");
    assert_eq!(folder.plan(&document, "out/map.tmx").clashes, [Clash::InTheWay(folder.path("out/cave.tmx"))]);
}

#[test]
fn levels_become_a_file_each_with_a_world_and_names_stay_in_the_folder() {
    let folder = Folder::with_sheet();
    let mut document = small_map(&folder);
    combine::append(&mut document, &folder.import("cave.tmx", tmx("", ""))).unwrap();
    document.levels.iter_mut().last().unwrap().name = "../up".into();
    document.images.iter_mut().for_each(|image| image.name = r"..\..\nul".into());
    folder.export(&document, "out/game.tmj");
    assert_eq!(folder.names("out"), ["_.._nul.png", "_up.tmj", "game.tmj", "game.world"]);
    let places = |document: &Document| Vec::from_iter(document.levels.iter().map(|level| level.world_position));
    assert_eq!(places(&folder.open("out/game.world").document), places(&document));

    document.levels.iter_mut().for_each(|level| level.class = "changed".into());
    assert_eq!(folder.plan(&document, "out/game.tmj").clashes, [], "the world's own maps are part of the target");
}

#[test]
fn missing_files_cost_no_cell() {
    let folder = Folder::with_sheet();
    let tilesets = r#"<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>
        <tileset firstgid="50" source="parts/gone.tsx"/>"#;
    let things = r#"<objectgroup><object id="1" template="gone.tx" x="1" y="2"/></objectgroup>"#;
    let document =
        folder.import("map.tmx", tmx("", &format!("{tilesets}{}{things}", csv_layer("a", "1,49,50,900,0,3"))));
    assert_eq!((numbers(&document, "a"), folder.open("map.tmx").warnings.len()), (vec![0, 48, 0, 850, -1, 2], 3));
    folder.export(&document, "out/map.tmx");
    let written = folder.read("out/map.tmx");
    for part in [
        "1,49,50,\n900,0,3",
        r#"<tileset firstgid="50" source="parts/gone.tsx"/>"#,
        r#"<image source="gone.png"/>"#,
        "gone.tx",
    ] {
        assert!(written.contains(part) && !written.contains("columns"), "{written}");
    }
}

#[test]
fn every_sample_looks_the_same_exported_and_the_tiled_crate_reads_it() {
    for entry in std::fs::read_dir(in_project("samples")).unwrap() {
        let (folder, path) = (Folder::with_sheet(), entry.unwrap().path());
        if path.to_string_lossy().ends_with(format::native::EXTENSION) {
            let document = format::open(&path).unwrap().document;
            for map in folder.export(&document, "map.tmx").paths().filter(|it| it.extension().unwrap() == "tmx") {
                assert!(tiled::Loader::new().load_tmx_map(map).unwrap().layers().len() > 0);
            }
            let wrong = difference(&document, &folder.open("map.tmx").document);
            assert!(wrong < 0.005, "{}: {wrong}", path.display());
        }
    }
}

#[test]
fn convert_chooses_a_level_and_stops_at_a_file_in_the_way() {
    let folder = Folder::new();
    folder.write("sheet.png", png(32, 16));
    folder.write("a.tmx", tmx("", &(TILESET.to_owned() + &csv_layer("floor", "1,2,3,4,5,6"))));
    folder.write("b.tmx", tmx("", &(TILESET.to_owned() + &csv_layer("floor", "0,0,8,0,0,1"))));
    folder.run("convert a.tmx b.tmx both.tw.json");
    folder.run("convert both.tw.json b.csv --level b");
    assert_eq!(folder.read("b.csv"), "-1,-1,7\n-1,-1,0\n");
    folder.run("convert b.tmx b.walk.csv");
    assert_eq!(folder.read("b.walk.csv"), "0,0,0,0,1,1\n".repeat(4));

    folder.write("all_b_floor.csv", "someone's");
    let refused = folder.try_run("convert both.tw.json all.csv", "");
    assert!(
        refused.status == 2 && refused.errors.contains("all_b_floor.csv") && !folder.path("all_a_floor.csv").exists()
    );
    folder.run("convert both.tw.json all.csv --force");
    assert_eq!(folder.read("all_b_floor.csv"), folder.read("b.csv"));
    assert!(folder.try_run("convert a.tmx a.doc", "").errors.contains("must end in .tw.json, .tmx"));
}

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::json;
use tilewright::format::combine;
use tilewright::geom::{PixelPos, PixelRect};
use tilewright::model::{Collision, Flip, Shape, TileId, Value, WangKind};

use crate::support::Folder;
use crate::support::documents::{layer, level, number_at, numbers, object};
use crate::support::foreign::{TILESET, csv_layer, tmx};
use crate::support::pictures::png;

#[test]
fn every_encoding_of_cells_gives_the_same_map() {
    let gids = [1u32, 0, 3, 0x8000_0005, 0, 8];
    let raw: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(vec![], Compression::fast()), GzEncoder::new(vec![], Compression::fast()));
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let packed = |compression: &str, bytes: &[u8]| {
        format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n  {}\n</data>",
            BASE64_STANDARD.encode(bytes)
        )
    };
    let csv = |text: &str| format!(r#"<data encoding="csv">{text}</data>"#);
    let forms = [
        csv("1,0,3,2147483653,0,8"),
        csv("\n1,0,3,\n2147483653,0,8\n"),
        csv("\r\n1, 0, 3,\r\n2147483653, 0, 8,\r\n"),
        csv("&#13;\n1,0,3&#13;\n2147483653,0,8"),
        format!(
            "<data>{}</data>",
            gids.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat().replace(r#" gid="0""#, "")
        ),
        packed("", &raw),
        packed("zlib", &zlib.finish().unwrap()),
        packed("gzip", &gzip.finish().unwrap()),
        packed("zstd", &zstd::encode_all(raw.as_slice(), 1).unwrap()),
    ];
    let folder = Folder::with_sheet();
    for data in forms {
        let document = folder.import("map.tmx", tmx("", &format!(r#"{TILESET}<layer name="a">{data}</layer>"#)));
        assert_eq!(numbers(&document, "a"), [0, -1, 2, 4, -1, 7], "{data}");
        assert_eq!(layer(&document, "a").tiles().unwrap().cells.get([0, 1].into()).unwrap().flip, Flip::HORIZONTAL);
    }
}

#[test]
fn a_layer_of_many_chunks_keeps_every_cell() {
    let mut random = fastrand::Rng::with_seed(9);
    let gids: Vec<i64> = (0..101 * 70).map(|_| random.i64(0..9)).collect();
    let cells = Vec::from_iter(gids.iter().map(i64::to_string)).join(",");
    let map = tmx(r#"width="101" height="70""#, &(TILESET.to_owned() + &csv_layer("a", &cells)));
    assert_eq!(
        numbers(&Folder::with_sheet().import("map.tmx", map), "a"),
        Vec::from_iter(gids.iter().map(|gid| gid - 1))
    );
}

#[test]
fn a_map_opens_whatever_its_text_encoding_and_extension() {
    let (folder, map) = (Folder::with_sheet(), tmx("", &(TILESET.to_owned() + &csv_layer("é", "1,2,3,4,5,6"))));
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(map.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [("A.TMX", format!("\u{feff}{map}").into_bytes()), ("b.xml", utf16)] {
        assert_eq!(numbers(&folder.import(name, bytes), "é"), [0, 1, 2, 3, 4, 5]);
    }
}

#[test]
fn importing_twice_gives_the_same_document() {
    let (folder, map) =
        (Folder::with_sheet(), tmx("", &format!(r#"{TILESET}<objectgroup><object x="1"/></objectgroup>"#)));
    assert_eq!(folder.import("map.tmx", &map), folder.import("map.tmx", &map));
}

#[test]
fn a_tile_object_stands_on_its_anchor_and_turns_about_it() {
    let bounds = |alignment: &str, rotation: u32| {
        let tileset = TILESET.replace("name=", &format!(r#"objectalignment="{alignment}" name="#));
        let placed =
            format!(r#"<object name="a" gid="1" x="64" y="64" width="32" height="32" rotation="{rotation}"/>"#);
        object(
            &Folder::with_sheet().import("map.tmx", tmx("", &format!("{tileset}<objectgroup>{placed}</objectgroup>"))),
            "a",
        )
        .bounds()
    };
    assert_eq!(bounds("unspecified", 0), PixelRect::new(64.0, 32.0, 32.0, 32.0));
    assert_eq!(bounds("unspecified", 90), PixelRect::new(64.0, 64.0, 32.0, 32.0));
    assert_eq!(bounds("topleft", 90), PixelRect::new(32.0, 64.0, 32.0, 32.0));
}

#[test]
fn an_isometric_rectangle_lies_on_its_cell() {
    let objects = r#"<objectgroup><object name="a" x="16" y="8" width="8" height="8"/></objectgroup>"#;
    let document = Folder::with_sheet().import("map.tmx", tmx(r#"orientation="isometric" tilewidth="16""#, objects));
    assert_eq!(object(&document, "a").outline(), level(&document).grid.cell_outline([2, 1].into()));
}

#[test]
fn a_sheet_needs_a_tile_size_and_an_empty_collection_does_not() {
    let folder = Folder::with_sheet();
    let refusal = folder.refusal("map.tmx", tmx("", &TILESET.replace(r#"tilewidth="8""#, r#"tilewidth="0""#)));
    assert_eq!(refusal, r#"map.tmx:3:1: tileset "sheet": tilewidth is 0; it must be at least 1"#);
    let empty = tmx("", r#"<tileset firstgid="1" name="props" tilewidth="0" tileheight="0"/>"#);
    assert_eq!(folder.import("map.tmx", empty).tilesets.first().unwrap().sheet, None);
}

#[test]
fn bad_files_are_refused_with_their_place_and_cause() {
    let folder = Folder::with_sheet();
    folder.write("broken.png", "no picture").write("loop.tx", r#"<template><object template="loop.tx"/></template>"#);
    let with_cells = |cells: &str| tmx("", &format!("{TILESET}\n{}", csv_layer("a", cells)));
    let cases = [
        (with_cells("1,2,3"), r#"map.tmx:5:1: layer "a": it has 3 cells, but its size is 3×2"#),
        (with_cells("1,2,3,4,5,6,7"), "it has more than 6 cells"),
        (with_cells("1,2,x,4,5,6"), r#"cell 3 is "x""#),
        (with_cells("1,2,3,-4,5,6"), r#"cell 4 is "-4""#),
        (with_cells("1,2,3,4,4294967296,6"), r#"cell 5 is "4294967296""#),
        (with_cells("1,2,3,4,5,6").replace("</map>", ""), "it ends before </map>"),
        (tmx("", &csv_layer("a", "1,0,0,0,0,0")), "tile 1 is in no tileset"),
        (tmx(r#"width="0""#, ""), "its size is 0×2 cells"),
        (tmx(r#"width="20000""#, ""), "from 1 to 16384"),
        (tmx(r#"tilewidth="wide""#, ""), r#"map.tmx:2:1: tilewidth is "wide""#),
        (tmx(r#"orientation="round""#, ""), r#"orientation is "round""#),
        (tmx(r#"width="16384" height="16384""#, &csv_layer("a", "0").repeat(2)), "unpack to more than 1 GiB"),
        (tmx("", &"<group>".repeat(5000)), "nested more than 64 deep"),
        (tmx("", &TILESET.replace("sheet.png", "broken.png")), "broken.png: it is not a PNG"),
        (tmx("", r#"<objectgroup><object template="loop.tx"/></objectgroup>"#), "loop.tx:1:11: a template cannot"),
        (TILESET.to_owned(), r#"not a map: it says that it holds a "tileset""#),
        (
            "{\"width\": 3,\n \"layers\": [{\"type\": 7}], \"height\": 2, \"tilewidth\": 8, \"tileheight\": 8}".into(),
            "map.tmx:2:14:",
        ),
    ];
    for (text, expected) in cases {
        let refusal = folder.refusal("map.tmx", text);
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn paths_resolve_with_backslashes_spaces_other_scripts_and_the_wrong_case() {
    let folder = Folder::with_sheet();
    folder.write("Art Work/草地.PNG", png(32, 16));
    for reference in [r"..\art work\草地.png", "../ART WORK/./草地.png"] {
        folder.write("maps/map.tmx", tmx("", &TILESET.replace("sheet.png", reference)));
        let opened = folder.open("maps/map.tmx");
        assert!(opened.warnings.is_empty() && opened.document.images.first().unwrap().data.is_some());
    }
    folder.write("map.tmx", tmx("", &TILESET.replace("sheet.png", r"C:\Users\Someone\sheet.png")));
    assert_eq!(folder.open("map.tmx").warnings, [""; 0]);
}

#[test]
fn an_instance_has_its_template_s_values_under_its_own() {
    let folder = Folder::with_sheet();
    folder.write("parts/sheet.tsx", TILESET.replace("sheet.png", "../sheet.png")).write(
        "parts/chest.tx",
        r#"<template><tileset firstgid="11" source="sheet.tsx"/><object name="Chest" class="loot" gid="13" width="8" height="8">
        <properties><property name="gold" type="int" value="5"/><property name="sound" type="file" value="creak.wav"/></properties>
        </object></template>"#,
    );
    let placed = r#"<object template="parts/chest.tx" x="4" y="9" width="16"><properties>
        <property name="gold" type="int" value="9"/></properties></object>"#;
    let map =
        tmx("", &format!(r#"<tileset firstgid="1" source="parts/sheet.tsx"/><objectgroup>{placed}</objectgroup>"#));
    let document = folder.import("map.tmx", map);
    let chest = object(&document, "Chest");
    assert_eq!((chest.class.as_str(), chest.size, document.tilesets.len()), ("loot", PixelPos::new(16.0, 8.0), 1));
    assert!(matches!(chest.shape, Shape::Tile(tile) if Some(tile.id) == TileId::at(2, 0)));
    assert_eq!(chest.properties["gold"], Value::Whole(9));
    assert_eq!(chest.properties["sound"], Value::File("parts/creak.wav".into()));
}

#[test]
fn old_terrains_and_old_wang_sets_become_terrain_sets() {
    let sets = r##"<terraintypes><terrain name="sand" tile="0"/><terrain name="sea" tile="1"/></terraintypes>
        <tile id="2" terrain="0,1,,1"/>
        <wangsets><wangset name="roads" tile="-1"><wangedgecolor name="road" color="#ff0000" tile="-1"/>
        <wangcornercolor name="grass" color="#00ff00" tile="-1"/><wangtile tileid="3" wangid="0x10000011"/></wangset></wangsets>"##;
    let document =
        Folder::with_sheet().import("map.tmx", tmx("", &TILESET.replace("</tileset>", &format!("{sets}</tileset>"))));
    let [terrains, roads] = &document.tilesets.first().unwrap().wang_sets[..] else { panic!() };
    assert_eq!(
        (terrains.kind, terrains.tiles[&TileId::at(2, 0).unwrap()]),
        (WangKind::Corner, [0, 2, 0, 2, 0, 0, 0, 1])
    );
    assert_eq!((roads.kind, roads.tiles[&TileId::at(3, 0).unwrap()]), (WangKind::Mixed, [1, 2, 0, 0, 0, 0, 0, 2]));
}

#[test]
fn a_project_gives_its_types_to_the_maps_in_its_folders() {
    let folder = Folder::with_sheet();
    let types = json!([
        {"type": "enum", "name": "Mood", "storageType": "int", "values": ["calm", "wild"]},
        {"type": "class", "name": "Beast", "members": [
            {"name": "mood", "type": "int", "propertyType": "Mood", "value": 0},
            {"name": "speed", "type": "float", "value": 2}]},
    ]);
    folder.write("game.tiled-project", json!({"folders": ["."], "propertyTypes": types}).to_string());
    let pet = json!({"name": "pet", "type": "class", "propertytype": "Beast", "value": {"mood": 1, "speed": 3}});
    let objects = json!([{"name": "a", "type": "Beast", "properties": [pet]}]);
    let map = json!({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": objects}]});
    let document = folder.import("maps/map.tmj", map.to_string());
    assert_eq!(document.value(object(&document, "a"), "speed"), Some(&Value::Number(2.0)));
    let Value::Group { fields, .. } = &object(&document, "a").properties["pet"] else { panic!() };
    assert_eq!(fields["mood"], Value::Choice { of: "Mood".into(), value: "wild".into() });
    assert_eq!(fields["speed"], Value::Number(3.0));

    folder.export(&document, "out/map.tmj");
    let written = &folder.json("out/map.tmj")["layers"][0]["objects"][0]["properties"];
    assert_eq!((written.as_array().unwrap().len(), &written[0]["value"]), (1, &json!({"mood": 1, "speed": 3.0})));
}

#[test]
fn colliding_layers_are_chosen_from_what_the_map_says() {
    use Collision::{None, Shapes, Solid};
    let shaped = r#"<tile id="1"><objectgroup><object width="8" height="4"/></objectgroup></tile>
        <tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>"#;
    let choices = |layers: &[(&str, u32)]| {
        let layers: String = layers.iter().map(|(name, gid)| csv_layer(name, &format!("{gid},0,0,0,0,0"))).collect();
        let document =
            Folder::with_sheet().import("map.tmx", tmx("", &(TILESET.replace("</tileset>", shaped) + &layers)));
        assert!(level(&document).layers.iter().all(|layer| layer.collision_guessed));
        Vec::from_iter(level(&document).layers.iter().map(|layer| layer.collision))
    };
    assert_eq!(choices(&[("Back walls", 1), ("Platforms", 1), ("foreground", 1)]), [None, Solid, None]);
    assert_eq!(choices(&[("a", 1), ("b", 2), ("c", 3)]), [None, Shapes, Shapes]);
    assert_eq!(choices(&[("sky", 1), ("Foreground", 1)]), [None, Solid]);
    assert_eq!(choices(&[("only", 1)]), [Solid]);
    assert_eq!(choices(&[("one", 1), ("two", 1)]), [None, None]);
}

#[test]
fn a_world_places_its_maps_by_list_and_by_pattern() {
    let folder = Folder::with_sheet();
    for name in ["maps/cave.tmx", "field-2-1.tmx"] {
        let tileset = if name.contains('/') { TILESET.replace("sheet.png", "../sheet.png") } else { TILESET.into() };
        folder.write(name, tmx("", &(tileset + &csv_layer("a", "1,2,3,4,5,6"))));
    }
    let maps = json!([{"fileName": "maps/cave.tmx", "x": -24, "y": 0}, {"fileName": "gone.tmx", "x": 0, "y": 99}]);
    let pattern = json!({"regexp": r"field-(\d+)-(\d+)\.tmx", "multiplierX": 24, "multiplierY": 16, "offsetX": 1});
    let document =
        folder.import("all.world", json!({"type": "world", "maps": maps, "patterns": [pattern]}).to_string());
    let places = Vec::from_iter(document.levels.iter().map(|it| (it.name.as_str(), it.world_position.into())));
    assert_eq!(places, [("cave", [-24.0, 0.0]), ("field-2-1", [49.0, 16.0])]);
    assert_eq!(document.tilesets.len(), 1);

    assert!(folder.export(&document, "all.world").keeps_everything());
    let world = folder.json("all.world");
    let listed = Vec::from_iter(world["maps"].as_array().unwrap().iter().map(|map| map["fileName"].as_str().unwrap()));
    assert_eq!((listed, &world["patterns"][0]), (vec!["maps/cave.tmx", "gone.tmx"], &pattern));
    assert_eq!(folder.names("maps"), ["cave.tmx"]);
}

#[test]
fn joined_maps_share_their_tileset_and_do_not_overlap() {
    let folder = Folder::with_sheet();
    let mut document = folder.import("a.tmx", tmx("", &(TILESET.to_owned() + &csv_layer("a", "1,2,3,4,5,6"))));
    let shifted = TILESET.replace(r#"firstgid="1""#, r#"firstgid="21""#).replace("sheet.png", "../sheet.png");
    let other = folder.import("more/a.tmx", tmx("", &(shifted + &csv_layer("a", "21,0,0,0,0,0"))));
    combine::append(&mut document, &other).unwrap();
    assert_eq!((document.tilesets.len(), document.images.len()), (1, 1));
    assert!(document.levels.named("a 2").unwrap().world_position.x > 24.0);
    assert_eq!(number_at(&other, "a", [0, 0]), Some(0));
    assert!(combine::append(&mut document, &other).unwrap_err().contains("among the inputs already"));
}

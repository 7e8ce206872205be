use serde_json::{Value as Json, json};
use tilewright::geom::{PixelPos, PixelRect, Size};
use tilewright::model::{Content, Shape, Value};

use crate::command_line::Shell;
use crate::foreign::{Folder, difference, layer, level, number_at, picture, png};

fn layer_instance(name: &str, kind: &str, uid: u32, grid: u32, contents: Json) -> Json {
    let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 32 / grid, "__cHei": 32 / grid,
        "__gridSize": grid, "__opacity": 1, "__tilesetDefUid": 1, "layerDefUid": uid, "visible": true});
    layer.as_object_mut().unwrap().extend(contents.as_object().unwrap().clone());
    layer
}

/// One level of 2×2 cells, on a sheet that ends in half a column.
pub fn project() -> Json {
    let field = |name, kind, value| json!({"__identifier": name, "__type": kind, "__value": value});
    let fields = [
        field("life", "Int", json!(3)),
        field("loot", "Array<LocalEnum.Item>", json!(["Bow"])),
        field("goal", "Point", json!({"cx": 1, "cy": 0})),
        field("friend", "EntityRef", json!({"entityIid": "b"})),
    ];
    let entity = |iid, fields: &[Json]| {
        json!({"__identifier": "Mob", "iid": iid, "px": [8, 32], "__pivot": [0.5, 1], "width": 16, "height": 20,
            "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 20}, "fieldInstances": fields})
    };
    let tiles = json!([{"px": [0, 0], "src": [0, 16], "f": 1}, {"px": [0, 0], "src": [32, 0], "a": 0.5},
        {"px": [10, 12], "src": [16, 0]}, {"px": [16, 16], "src": [16, 16]}]);
    let layers = [
        layer_instance(
            "Things",
            "Entities",
            12,
            16,
            json!({"entityInstances": [entity("a", &fields), entity("b", &[])]}),
        ),
        layer_instance("Fine", "Tiles", 11, 8, json!({"gridTiles": [{"px": [24, 0], "src": [0, 0]}]})),
        layer_instance("Collisions", "IntGrid", 10, 16, json!({"intGridCsv": [1, 0, 2, 1], "autoLayerTiles": tiles})),
    ];
    let values = json!([{"value": 1, "identifier": "dirt", "color": "#804000"}, {"value": 2, "identifier": "ladder"}]);
    let life = json!({"identifier": "life", "__type": "Int", "min": 1, "defaultOverride": {"params": [3]}});
    json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {
        "layers": [{"uid": 10, "identifier": "Collisions", "__type": "IntGrid", "intGridValues": values}],
        "entities": [{"identifier": "Mob", "width": 16, "height": 20, "fieldDefs": [life]}],
        "enums": [{"identifier": "Item", "values": [{"id": "Bow"}]}],
        "tilesets": [{"uid": 1, "identifier": "Cave", "relPath": "cave.png", "pxWid": 40, "pxHei": 32, "tileGridSize": 16}]},
        "levels": [{"identifier": "Hall", "worldX": -32, "worldY": 64, "pxWid": 32, "pxHei": 32, "layerInstances": layers}]})
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("cave.png", png(40, 32));
    folder
}

#[test]
fn a_partial_column_counts_and_stacked_tiles_keep_their_order() {
    let folder = folder();
    let document = folder.import("a.ldtk", project().to_string());
    let cave = document.tilesets.named("Cave").unwrap();
    assert_eq!(cave.art(cave.tile_numbered(3).unwrap()).unwrap().picture.corner, [0, 16]);
    assert_eq!(number_at(&document, "Collisions tiles", [0, 0]), Some(3));
    let loose = &layer(&document, "Collisions tiles").tiles().unwrap().loose;
    let expected = [([0.0, 0.0], 0.5), ([10.0, 12.0], 1.0), ([16.0, 16.0], 1.0)];
    assert_eq!(Vec::from_iter(loose.iter().map(|it| (it.at.into(), it.opacity))), expected);
    assert_eq!(layer(&document, "Fine").cell_size, Some(Size::square(8)));
    assert!(folder.open("a.ldtk").warnings[0].contains("auto-layer rules arrive as the tiles"));
    assert_eq!(difference(&document, &folder.there_and_back(&document, "out/a.tmx")), 0.0);
}

#[test]
fn int_grid_values_become_terrains_with_guessed_roles() {
    let document = folder().import("a.ldtk", project().to_string());
    let (content, set) = document.terrain_of(layer(&document, "Collisions")).unwrap();
    assert_eq!(
        Vec::from_iter(set.terrains.values().map(|it| (it.name.as_str(), it.solid))),
        [("dirt", true), ("ladder", false)]
    );
    assert_eq!([[0, 0], [1, 0], [0, 1]].map(|cell| content.cells.get(cell.into())), [1, 0, 2]);
}

#[test]
fn entities_keep_their_fields_and_store_only_what_they_override() {
    let document = folder().import("a.ldtk", project().to_string());
    let [mob, friend] = &Vec::from_iter(level(&document).objects().map(|(_, it)| it))[..] else { panic!() };
    assert!(matches!(mob.shape, Shape::Tile(_)) && mob.bounds() == PixelRect::new(0.0, 12.0, 16.0, 20.0));
    assert_eq!((document.value(mob, "life"), mob.properties.get("life")), (Some(&Value::Whole(3)), None));
    assert_eq!(mob.properties["loot"], Value::List(vec![Value::Choice { of: "Item".into(), value: "Bow".into() }]));
    assert_eq!(mob.properties["goal"], Value::Point(PixelPos::new(24.0, 8.0)));
    assert_eq!(mob.properties["friend"], Value::Reference(Some(friend.id)));
    assert_eq!(document.object_type("Mob").unwrap().fields[0].min, Some(1.0));
}

#[test]
fn worlds_separate_files_and_backgrounds_are_taken_in() {
    let (folder, mut project) = (folder(), project());
    let mut hall = project["levels"][0].clone();
    hall["bgRelPath"] = json!("sheet.png");
    hall["__bgPos"] = json!({"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [8, 0, 16, 16]});
    folder.write("a/Hall.ldtkl", hall.to_string());
    let outside = json!({"identifier": "Hall", "pxWid": 32, "pxHei": 32, "externalRelPath": "a/Hall.ldtkl", "layerInstances": null});
    project["worlds"] =
        json!([{"identifier": "Moon", "worldLayout": "LinearHorizontal", "levels": [outside, outside]}]);
    let document = folder.import("a.ldtk", project.to_string());
    let places = Vec::from_iter(document.levels.iter().map(|it| (it.name.as_str(), it.world_position.into())));
    assert_eq!(places, [("Hall", [-32.0, 64.0]), ("Moon Hall", [0.0, 160.0]), ("Moon Hall 2", [96.0, 160.0])]);
    let Content::Image(content) = &document.levels.named("Moon Hall").unwrap().layers.first().unwrap().content else {
        panic!()
    };
    assert_eq!(document.images.get(content.image.unwrap()).unwrap().size, Size::square(32));
}

/// A 40×32 file with a red layer, a blue one inside a hidden group, and a half-opaque green pixel on top.
fn aseprite() -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let sized = |body: Vec<u8>| [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
    let layer = |flags, kind, depth, opacity| sized(words(&[0x2004, flags, kind, depth, 0, 0, 0, opacity, 0, 0]));
    let cel = |layer, side: u16, color: [u8; 4]| {
        let head = [words(&[0x2005, layer, 0, 0]), vec![255], vec![0; 9], words(&[side, side])].concat();
        sized([head, color.repeat(usize::from(side * side))].concat())
    };
    let layers = [layer(1, 0, 0, 255), layer(0, 1, 0, 255), layer(1, 0, 1, 255), layer(1, 0, 0, 128)];
    let cels = [cel(3, 1, [0, 255, 0, 255]), cel(0, 32, [255, 0, 0, 255]), cel(2, 32, [0, 0, 255, 255])];
    let mut header = words(&[0, 0, 0xa5e0, 1, 40, 32, 32, 1]);
    header.resize(128, 0);
    [header, sized([words(&[0xf1fa, 7, 100, 0, 7, 0]), layers.concat(), cels.concat()].concat())].concat()
}

#[test]
fn an_aseprite_sheet_is_drawn_with_its_visible_layers() {
    let (folder, project) = (Folder::new(), project().to_string().replace("cave.png", "cave.aseprite"));
    let drawn = picture(&folder.write("cave.aseprite", aseprite()).import("a.ldtk", &project));
    assert_eq!([drawn.get(24, 0), drawn.get(25, 0)], [[127, 128, 0, 255], [255, 0, 0, 255]]);
    let refusal = folder.write("cave.aseprite", &aseprite()[..300]).refusal("a.ldtk", project);
    assert!(refusal.starts_with("cave.aseprite: the Aseprite file ends too early"));
}

#[test]
fn a_player_drawn_wider_than_a_cell_climbs_a_ladder_into_the_level_above() {
    let mut project = project();
    let player = json!({"__identifier": "Player", "px": [24, 32], "__pivot": [0.5, 1], "width": 24, "height": 24});
    let level = |name: &str, y: i32, entities: Json| {
        let things = layer_instance("Things", "Entities", 12, 16, json!({"entityInstances": entities}));
        let shaft = layer_instance("Collisions", "IntGrid", 10, 16, json!({"intGridCsv": [1, 2, 1, 2]}));
        json!({"identifier": name, "worldY": y, "pxWid": 32, "pxHei": 32, "layerInstances": [things, shaft]})
    };
    project["levels"] = json!([level("Pit", 0, json!([player])), level("Top", -32, json!([]))]);
    let shell = Shell::new();
    shell.write("a.ldtk", project.to_string());
    let last: Json = serde_json::from_str(&shell.run("play a.ldtk --inputs up*25 --json")).unwrap();
    assert_eq!([&last["level"], &last["deaths"]], [&json!("Top"), &json!(0)]);
}

use serde_json::{Value as Json, json};
use tilewright::geom::{PixelPos, PixelRect, Size};
use tilewright::model::{Content, Shape, Value};

use crate::support::documents::{layer, level, number_at};
use crate::support::foreign::{layer_instance, ldtk_project};
use crate::support::pictures::{difference, first_drawn, png};
use crate::support::{Folder, aseprite};

fn folder() -> Folder {
    let folder = Folder::with_sheet();
    folder.write("cave.png", png(40, 32));
    folder
}

#[test]
fn a_partial_column_counts_and_stacked_tiles_keep_their_order() {
    let folder = folder();
    let document = folder.import("a.ldtk", ldtk_project().to_string());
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
    let document = folder().import("a.ldtk", ldtk_project().to_string());
    let (content, set) = document.terrain_of(layer(&document, "Collisions")).unwrap();
    assert_eq!(
        Vec::from_iter(set.terrains.values().map(|it| (it.name.as_str(), it.solid))),
        [("dirt", true), ("ladder", false)]
    );
    assert_eq!([[0, 0], [1, 0], [0, 1]].map(|cell| content.cells.get(cell.into())), [1, 0, 2]);
}

#[test]
fn entities_keep_their_fields_and_store_only_what_they_override() {
    let document = folder().import("a.ldtk", ldtk_project().to_string());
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
    let (folder, mut project) = (folder(), ldtk_project());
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

#[test]
fn a_sheet_may_be_an_aseprite_file() {
    let (folder, project) = (Folder::with_sheet(), ldtk_project().to_string().replace("cave.png", "cave.aseprite"));
    let sheet = aseprite::sprite(&[aseprite::RED; 40]);
    assert_eq!(
        first_drawn(&folder.write("cave.aseprite", &sheet).import("a.ldtk", &project)).get(24, 0),
        aseprite::RED
    );
    let refusal = folder.write("cave.aseprite", &sheet[..200]).refusal("a.ldtk", project);
    assert!(refusal.starts_with("cave.aseprite: the Aseprite file ends too early"));
}

#[test]
fn a_player_drawn_wider_than_a_cell_climbs_a_ladder_into_the_level_above() {
    let mut project = ldtk_project();
    let player = json!({"__identifier": "Player", "px": [24, 32], "__pivot": [0.5, 1], "width": 24, "height": 24});
    let level = |name: &str, y: i32, entities: Json| {
        let things = layer_instance("Things", "Entities", 12, 16, json!({"entityInstances": entities}));
        let shaft = layer_instance("Collisions", "IntGrid", 10, 16, json!({"intGridCsv": [1, 2, 1, 2]}));
        json!({"identifier": name, "worldY": y, "pxWid": 32, "pxHei": 32, "layerInstances": [things, shaft]})
    };
    project["levels"] = json!([level("Pit", 0, json!([player])), level("Top", -32, json!([]))]);
    let folder = Folder::new();
    folder.write("a.ldtk", project.to_string());
    let last: Json = serde_json::from_str(&folder.run("play a.ldtk --inputs up*25 --json")).unwrap();
    assert_eq!([&last["level"], &last["deaths"]], [&json!("Top"), &json!(0)]);
}

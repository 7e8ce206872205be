use serde_json::{Value as Json, json};
use tilewright::model::Value;

use crate::support::Folder;
use crate::support::documents::{layer, numbers, object};
use crate::support::pictures::png;

fn corridor(name: &str, tiles: &str) -> String {
    format!(
        "# Map {name}\n5 1 32 32\n\n# Tileset Cellar\ncellar.png\n5 Food Apple 0 0 32 32 Value 3\n17 Collision Rock 0 0 32 32\n\n\
         # TileLayer Floor tiles\n{tiles}\n\n# ObjectGroup Things\nStart PlayerSpawner 16 16 0 0\nExit Exit 128 0 32 32.5 to 100%\n"
    )
}

#[test]
fn two_maps_come_back_byte_for_byte_and_play_as_one_game() {
    let folder = Folder::new();
    folder.write("one.gmt", corridor("One", "0 5 1 -1 0"));
    folder.write("two.gmt", corridor("Two", "0 1 17 40 0"));
    folder.run("convert one.gmt two.gmt map.tw.json");
    for (level, file) in [("One", "one.gmt"), ("Two", "two.gmt")] {
        folder.run(&format!("convert map.tw.json again.gmt --level {level}"));
        assert_eq!(folder.read("again.gmt"), folder.read(file));
    }
    let last: Json = serde_json::from_str(&folder.run("play map.tw.json --inputs right*200 --json")).unwrap();
    assert_eq!([&last["level"], &last["score"], &last["levels_finished"]], [&json!("Two"), &json!(3), &json!(1)]);
    assert_eq!(last["player"]["x"].as_f64().unwrap() + last["player"]["width"].as_f64().unwrap(), 64.0);
}

#[test]
fn tiles_keep_their_numbers_when_the_missing_sheet_turns_up() {
    let folder = Folder::new();
    folder.write("one.gmt", corridor("One", "0 5 17 -1 20"));
    folder.run("convert one.gmt map.tw.json");
    folder.write("cellar.png", png(7 * 32, 3 * 32));
    folder.script(&[json!({"do": "asset.reload", "name": "Cellar", "file": "cellar.png"})]);
    folder.run("convert map.tw.json again.gmt");
    assert_eq!(folder.read("again.gmt"), folder.read("one.gmt"));
}

#[test]
fn tabs_blank_lines_and_crlf_make_no_difference() {
    let untidy = corridor("One", "0\t5  1 -1 0 ").replace('\n', "\r\n\r\n").replace("# Map ", "\u{feff}#Map\t");
    assert_eq!(numbers(&Folder::new().import("one.txt", untidy), "Floor tiles"), [0, 5, 1, -1, 0]);
}

#[test]
fn any_text_survives_as_a_name_or_a_value() {
    let folder = Folder::new();
    let mut document = folder.import("one.gmt", corridor("One", "0 0 0 0 0"));
    let (things, exit) = (layer(&document, "Things").id, object(&document, "Exit").id);
    let texts = ["two words", "", "-", "# Map x", "line\nbreak", "%20", "50%", "é\u{a0}🙂"];
    let objects = &mut document.layer_mut(things).unwrap().objects_mut().unwrap().objects;
    objects.update(
        |id| id == exit,
        |exit| {
            exit.name = "#1 way out".into();
            exit.properties = texts.map(|text| (text.to_owned(), Value::Text(text.into()))).into();
        },
    );
    let again = folder.there_and_back(&document, "out/one.gmt");
    assert_eq!(object(&again, "#1 way out").properties, object(&document, "#1 way out").properties);
}

#[test]
fn a_bad_line_is_named() {
    let refusal = |text: String| Folder::new().refusal("one.gmt", text);
    assert_eq!(refusal(corridor("One", "0 0 0")), r#"one.gmt:10:1: this row of "Floor tiles" has 3 tiles, not 5"#);
    assert!(refusal(corridor("One", "0 x 0 0 0")).starts_with(r#"one.gmt:10:3: "x" is not a tile"#));
    assert!(refusal(corridor("One", "0 0 0 0 0").replace(" 100%", "")).ends_with("the value of to is missing"));
    assert!(refusal(corridor("One", "").replace("5 1 32", "0 1 32")).starts_with("one.gmt:2:1: the width cannot be"));
}

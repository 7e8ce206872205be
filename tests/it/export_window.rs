use tilewright::editor::Editor;
use tilewright::model::{Document, Id, Object, Shape};

use crate::support::documents::{level, numbers};
use crate::support::foreign::{TILESET, csv_layer, tmx};
use crate::support::pictures::png;
use crate::support::{Folder, Window};

fn open_map(folder: &Folder) -> Window {
    folder.write("map.tmx", tmx("", &(TILESET.to_owned() + &csv_layer("a", "1,0,0,0,0,0"))));
    let mut window = Window::empty();
    window.drop_file(&folder.path("map.tmx")).settle();
    window
}

fn exported(folder: &Folder, name: &str) -> Vec<i64> {
    numbers(&folder.open(name).document, "a")
}

#[test]
fn export_again_edits_a_tiled_map_in_place_and_counts_as_saved() {
    let folder = Folder::with_sheet();
    let mut window = open_map(&folder);
    assert!(window.drag_cells(&[[2, 1]]).tab().is_unsaved());
    assert!(!window.keys("Ctrl+E").tab().is_unsaved());
    assert_eq!(exported(&folder, "map.tmx"), [0, -1, -1, -1, -1, 0]);
    assert_eq!(folder.names(""), ["map.tmx", "sheet.png"]);

    assert!(window.editor().run("layer.add-water"));
    assert!(window.settle().keys("Ctrl+E").tab().is_unsaved() && window.shows("Save to keep it all"));
}

#[test]
fn a_level_s_picture_is_the_one_that_render_makes_and_replaces_no_file_unasked() {
    let folder = Folder::with_sheet();
    let mut window = open_map(&folder);
    window.command("Export Picture…").choose_file(&folder.path("shot"));
    folder.run("render map.tmx rendered.png");
    assert!(folder.picture("shot.png") == folder.picture("rendered.png"));

    let sheet = folder.picture("sheet.png");
    assert!(window.command("Export Picture…").choose_file(&folder.path("sheet")).shows("is there already"));
    assert!(folder.picture("sheet.png") == sheet);
}

#[test]
fn tabs_of_one_name_show_enough_of_their_paths_to_be_told_apart() {
    let folder = Folder::with_sheet();
    let mut window = open_map(&folder);
    assert!(window.has("Close map"));
    for name in ["map.tw.json", "old/map.tw.json"] {
        folder.place_for(name);
        folder.run(&format!("new {name}"));
    }
    assert!(window.drop_file(&folder.path("map.tw.json")).has("Close map.tmx") && window.has("Close map.tw.json"));
    assert!(window.drop_file(&folder.path("old/map.tw.json")).has("Close old/map.tw.json"));
    assert!(window.has("Close map.tmx") && !window.has("Close map.tw.json"));
}

#[test]
fn a_target_that_someone_else_changed_is_replaced_only_on_request() {
    let folder = Folder::with_sheet();
    let mut window = open_map(&folder);
    folder.write("map.tmx", "theirs");
    assert!(window.drag_cells(&[[1, 0]]).keys("Ctrl+E").shows("has changed since"));
    window.click("Cancel").settle();
    assert!(folder.read("map.tmx") == "theirs" && window.tab().is_unsaved());
    window.keys("Ctrl+E").click("Replace").settle();
    assert_eq!(exported(&folder, "map.tmx"), [0, 0, -1, -1, -1, -1]);
}

#[test]
fn the_dialog_says_what_is_lost_and_the_target_outlives_the_session() {
    let folder = Folder::with_sheet();
    let mut window = open_map(&folder);
    assert!(window.keys("Ctrl+Shift+E").shows("This format holds everything"));
    assert!(window.choose("Format", "CSV for each layer · .csv").settle().shows("Images, properties"));
    window
        .choose("Format", "Tiled map (JSON) · .tmj")
        .settle()
        .keys("Enter")
        .settle()
        .choose_file(&folder.place_for("out/level"));
    assert!(window.settle().shows("Exported level.tmj"));
    window.keys("Ctrl+S").settle().choose_file(&folder.path("mine.tw.json"));

    let mut later = Window::around(Editor::new(window.editor().settings.clone()));
    later.drop_file(&folder.path("mine.tw.json")).settle().drag_cells(&[[0, 1]]).keys("Ctrl+E");
    assert_eq!(exported(&folder, "out/level.tmj"), [0, -1, -1, 0, -1, -1]);
    assert!(later.tab().is_unsaved());
}

#[test]
fn locating_one_file_finds_its_neighbours_and_keeps_the_numbers() {
    let folder = Folder::with_sheet();
    let tilesets = r#"<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="art/rocks.png"/></tileset>
        <tileset firstgid="50" source="art/sets/trees.tsx"/>"#;
    folder.write("map.tmx", tmx("", &(tilesets.to_owned() + &csv_layer("a", "1,6,18,50,55,0"))));
    folder
        .write("moved/Rocks.png", png(40, 32))
        .write("moved/sets/trees.tsx", TILESET.replace("sheet.png", "../../sheet.png"));
    let mut window = Window::empty();
    assert!(window.drop_file(&folder.path("map.tmx")).shows("In map.tmx:\nThe image \"art/rocks.png\" is missing"));
    assert!(!window.keys("Ctrl+W").shows("is missing"));
    window.drop_file(&folder.path("map.tmx")).settle().click("Locate Missing Files…").settle();
    window.click("Locate rocks.png").choose_file(&folder.path("moved/Rocks.png"));
    assert!(!window.editor().has_missing_files() && window.shows("1 more near it"));
    assert_eq!(numbers(window.document(), "a"), [0, 5, 17, 0, 5, -1]);

    window.settle().keys("Ctrl+E");
    assert!(folder.read("map.tmx").contains(r#"source="moved/sets/trees.tsx""#));
    assert_eq!((folder.open("map.tmx").warnings, exported(&folder, "map.tmx")), (vec![], vec![0, 5, 17, 0, 5, -1]));
}

#[test]
fn locating_a_template_gives_the_objects_that_opening_with_it_would_have() {
    let folder = Folder::with_sheet();
    let things = r#"<tileset firstgid="1" source="parts/sheet.tsx"/><objectgroup>
        <object id="1" template="parts/chest.tx" x="4" y="9"><properties><property name="gold" value="9"/></properties></object>
        <object id="2" template="parts/chest.tx" gid="2147483651" x="8" y="9" rotation="0" visible="1"/>
        <object id="3" template="parts/pond.tx" name="Deep" x="1" y="2" width="5"/></objectgroup>"#;
    let chest = r#"<template><tileset firstgid="1" source="sheet.tsx"/>
        <object name="Chest" type="loot" gid="3" width="16" height="24" rotation="45" visible="0">
        <properties><property name="gold" value="5"/><property name="trap" value="no"/></properties></object></template>"#;
    folder.write("map.tmx", tmx("", things)).write("whole.tmx", tmx("", &things.replace("parts/", "moved/")));
    folder.write("moved/chest.tx", chest).write("moved/sheet.tsx", TILESET.replace("sheet.png", "../sheet.png"));
    folder
        .write("moved/pond.tx", r#"<template><object name="Pond" width="9" height="7"><ellipse/></object></template>"#);
    let mut window = Window::empty();
    window.drop_file(&folder.path("map.tmx")).settle().click("Locate Missing Files…").settle();
    window.click("Locate chest.tx").choose_file(&folder.path("moved/sheet.tsx"));
    assert!(window.shows("not a template") && window.editor().has_missing_files());
    window.click("Locate chest.tx").choose_file(&folder.path("moved/chest.tx"));
    assert!(!window.editor().has_missing_files() && window.shows("2 more near it"));

    let described = |document: &Document| {
        let objects = level(document).objects().map(|(_, object)| {
            let mut object = Object { id: Id(0), ..Object::clone(object) };
            if let Shape::Tile(tile) = &mut object.shape {
                tile.tileset = Id(0);
            }
            object
        });
        (objects.collect::<Vec<_>>(), document.tilesets.len())
    };
    let whole = described(&folder.open("whole.tmx").document);
    assert_eq!(described(window.document()), whole);
    window.settle().keys("Ctrl+E");
    assert_eq!(described(&folder.open("map.tmx").document), whole);
    assert!(window.keys("Ctrl+Z").editor().has_missing_files());
}

#[test]
fn an_object_goes_on_overriding_a_template_that_is_missing() {
    let folder = Folder::new();
    let object = r#"<object id="1" template="gone.tx" x="1" y="2" rotation="0"/>"#;
    folder.export(&folder.import("map.tmx", tmx("", &format!("<objectgroup>{object}</objectgroup>"))), "map.tmx");
    assert!(folder.read("map.tmx").contains(object));
}

#[test]
fn a_dropped_tiled_tileset_joins_the_document() {
    let folder = Folder::with_sheet();
    let mut window = open_map(&folder);
    window.drop_file(&folder.write("more.tsx", TILESET.replace(r#"name="sheet""#, r#"name="more""#)).path("more.tsx"));
    assert_eq!(window.tab().kit.tileset, Some(window.document().tilesets.named("more").unwrap().id));
}

#[cfg(unix)]
#[test]
fn a_typed_path_may_start_at_the_home_folder() {
    let (folder, home) = (Folder::with_sheet(), std::env::home_dir().unwrap());
    // A home that is not there cannot be left by "..".
    let Ok(home) = home.canonicalize() else { return };
    let typed = format!("~{}{}", "/..".repeat(home.iter().count()), folder.path("mine.tw.json").display());
    open_map(&folder).keys("Ctrl+S").settle().choose_file(typed.as_ref());
    assert_eq!(exported(&folder, "mine.tw.json"), [0, -1, -1, -1, -1, -1]);
}

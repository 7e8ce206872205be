use std::process::Command;

use tilewright::edit::{CellContent, CellEdit, Edit, History, Ink, ObjectEdit, Owner, PropertyEdit};
use tilewright::format;
use tilewright::geom::{CellPos, CellRect, PixelPos, Size};
use tilewright::model::*;

use crate::support::Folder;
use crate::support::documents::{bytes, edited, read};
use crate::support::drawn_map::{self, GROUND, LEVEL, THINGS, tile};

fn paint_row(y: i32, letter: char) -> Edit {
    let cells = CellRect::new(CellPos::new(0, y), 3, 1).into();
    CellEdit::Paint { layer: GROUND, cells, ink: Ink::solid(CellContent::Tile(tile(letter))) }.into()
}

fn add_point(layer: Id, id: u64) -> Edit {
    ObjectEdit::Add {
        layer,
        objects: vec![Object::new(Id(id), Shape::Point, PixelPos::new(0.1, 1e-7), PixelPos::ZERO).into()],
    }
    .into()
}

#[test]
fn random_cells_of_several_tilesets_come_back_and_give_the_same_bytes_in_any_order() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut cells: Vec<_> =
        CellRect::new(CellPos::new(-70, -40), 140, 80).cells().filter(|_| random.f32() < 0.2).collect();
    let tile_at = |cell| {
        let hash = cell_hash(1, cell);
        Tile {
            tileset: Id(100 + hash % 3),
            id: TileId::at((hash >> 8) as u32 % 1024, (hash >> 18) as u32 % 1024).unwrap(),
            flip: Flip::from((hash >> 40) as u8),
        }
    };
    let mut painted = || {
        random.shuffle(&mut cells);
        let mut document = drawn_map::blank(1, 1);
        let layer = document.layer_mut(GROUND).unwrap().tiles_mut().unwrap();
        cells.iter().for_each(|&cell| layer.cells.set(cell, Some(tile_at(cell))).unwrap());
        bytes(&document)
    };
    let text = painted();
    assert_eq!(painted(), text);
    let reread = read(&text).unwrap();
    let found: Vec<_> = reread.layer(GROUND).unwrap().1.tiles().unwrap().cells.iter().collect();
    assert!(found.len() == cells.len() && found.iter().all(|&(cell, tile)| tile == tile_at(cell)));
}

#[test]
fn awkward_text_and_every_type_survive_three_saves() {
    let texts = [r"C:\new\file", "ends in \\", "a \"quote\"", "two\nlines", "🌋", "1", "true", "{[["]
        .map(|text| Value::Text(text.into()));
    let others = [
        Value::Color(None),
        Value::Number(1.0),
        Value::Number(0.1 + 0.2),
        Value::Whole(i64::MAX),
        Value::Reference(None),
    ];
    let names = ["rows", "layers"].map(String::from).into_iter().chain((0..).map(|index| format!("p\"{index}")));
    let sets = names.zip(texts.into_iter().chain(others)).map(|(name, value)| PropertyEdit::Set {
        owner: Owner::Level(LEVEL),
        name,
        value,
    });
    let first = edited(drawn_map::document("ab"), sets.collect::<Edit>());
    let last = (0..3).fold(first.clone(), |document, _| read(&bytes(&document)).unwrap());
    assert_eq!(last.levels.first().unwrap().properties, first.levels.first().unwrap().properties);
    assert_eq!(bytes(&last), bytes(&first));
}

#[test]
fn key_order_indentation_and_encoding_do_not_matter() {
    let (folder, text) = (Folder::new(), bytes(&drawn_map::document("ab .c")));
    let mut json: serde_json::Value = serde_json::from_str(&text).unwrap();
    json.sort_all_objects();
    let pretty = serde_json::to_string_pretty(&json).unwrap().replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, contents) in
        [("A.TW.JSON", format!("\u{feff}{pretty}").into_bytes()), ("b.json", utf16), ("c", pretty.into_bytes())]
    {
        folder.write(name, contents);
        assert_eq!(bytes(&format::open(folder.path(name)).unwrap().document), text, "{name}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let text = bytes(&drawn_map::document("ab"));
    assert!(text.starts_with(r#"{"format": "tilewright", "version": 1, "#));
    for (from, to, message) in [
        (r#""version": 1"#, r#""version": 2"#, "format version 2"),
        (r#""width": 2"#, r#""width": 16385"#, "level \"Cave\": its size is 16385×1"),
        (r#""cell": [16, 16]"#, r#""cell": [0, 16]"#, "its cell is 0×16"),
        (r#""tiles":[0,1]"#, r#""tiles":[0,-2]"#, "-2 in row 0 is not a tile"),
        (r#""y":0"#, r#""y":2147483647"#, "the limit"),
        (&THINGS.to_string(), &GROUND.to_string(), "two things have the id"),
        ("\"levels\": [", "\n<<<<<<< ours\n\"levels\": [", "conflict marks"),
        ("\"levels\": [", &format!("\"x\": {}", "[".repeat(100_000)), "nested more than 64 deep"),
    ] {
        let error = read(&text.replacen(from, to, 1)).unwrap_err();
        assert!(error.starts_with("map.tw.json") && error.contains(message), "{error}");
    }
}

#[test]
fn groups_nest_to_the_limit() {
    let mut document = drawn_map::document("a");
    let level = document.levels.get_mut(LEVEL).unwrap();
    for depth in 0..limits::NESTING as u64 {
        level.layers = Shelf::from_iter([Layer::new(Id(100 + depth), "Group", Content::Group(level.layers.clone()))]);
    }
    assert_eq!(bytes(&read(&bytes(&document)).unwrap()), bytes(&document));
}

#[test]
#[ignore = "needs git; .ci/run runs it"]
fn plain_git_merges_objects_on_different_layers_and_rows_far_apart() {
    let folder = Folder::new();
    let mut base = drawn_map::document(&"a.. ".repeat(12));
    base.levels.get_mut(LEVEL).unwrap().layers.push(Layer::new(Id(9), "More", Content::Objects(Default::default())));
    let (ours, theirs) = (
        Edit::All(vec![paint_row(1, 'b'), add_point(THINGS, 20)]),
        Edit::All(vec![paint_row(10, 'c'), add_point(Id(9), 21)]),
    );
    for (name, edit) in [("base", Edit::All(Vec::new())), ("ours", ours.clone()), ("theirs", theirs.clone())] {
        folder.write(name, bytes(&edited(base.clone(), edit)));
    }
    let merged = Command::new("git")
        .args(["merge-file", "-p", "ours", "base", "theirs"])
        .current_dir(folder.root())
        .output()
        .unwrap();
    assert!(merged.status.success());
    assert_eq!(String::from_utf8(merged.stdout).unwrap(), bytes(&edited(base, Edit::All(vec![ours, theirs]))));
}

#[test]
fn history_costs_what_changed_and_keeps_to_its_budget() {
    let mut document = drawn_map::blank(1, 1);
    document.levels.get_mut(LEVEL).unwrap().bounds = Some(CellRect::from_size(2048, 2048));
    let ink = Ink::solid(CellContent::Tile(tile('a')));
    let full = edited(document, CellEdit::Paint { layer: GROUND, cells: CellRect::from_size(2048, 2048).into(), ink });
    let mut history = History::with_budget(full, 100_000);
    history.apply("Paint", paint_row(0, 'b')).unwrap();
    assert!((4096..16_384).contains(&history.held_bytes()), "{}", history.held_bytes());
    (1..100).for_each(|row| _ = history.apply("Paint", paint_row(row, 'b')).unwrap());
    assert!(history.held_bytes() <= 100_000 && (6..25).contains(&history.steps_done()));
}

#[test]
fn a_sheet_that_is_too_fine_is_refused_by_the_limit() {
    let tileset = Tileset::new(
        Id(1),
        "dust",
        Size::square(1),
        Some(Sheet::cut(Id(2), Size::new(2000, 4), Size::square(1), 0, 0)),
    );
    assert!(tileset.validate().unwrap_err().to_string().contains("the limit is 1024 a side"));
}

//! Rows of tiles are read ahead of the rest of a file, and a large file's text is freed on the way.

use tilewright::format;

use crate::support::Folder;
use crate::support::documents::{bytes, read};
use crate::support::drawn_map::{self, assert_drawing};
use crate::support::pictures::sheet_png;

/// More than a reader lets pile up.
const LARGE: usize = 50 << 20;

#[test]
fn a_row_with_an_unknown_field_keeps_it_and_the_rows_around_it() {
    let text = bytes(&drawn_map::document("ab cd ef")).replacen(r#""y":1,"#, r#""y":1,"note":7,"#, 1);
    let document = read(&text).unwrap();
    assert_drawing(document.levels.first().unwrap(), "ab cd ef");
    assert!(bytes(&document).contains(r#""note": 7"#));
}

#[test]
fn a_fault_after_rows_of_tiles_is_reported_where_it_is_however_the_file_is_laid_out() {
    let written = bytes(&drawn_map::document("ab cd ef")).replacen(r#""y":2"#, r#""y":true"#, 1);
    for text in [written.clone(), written.replace('\n', "")] {
        let before = &text[..text.find(r#""y":true"#).unwrap() + 8];
        let place = format!("map.tw.json:{}:{}: ", before.lines().count(), before.lines().last().unwrap().len());
        assert!(read(&text).unwrap_err().starts_with(&place), "{place}");
    }
}

#[test]
fn nothing_between_two_rows_is_passed_over() {
    let text = bytes(&drawn_map::document("ab cd ef"));
    for (between, problem) in [("5,", "invalid type"), (",", "not JSON"), ("\n<<<<<<< ours\n", "conflict marks")] {
        assert!(read(&text.replacen(r#"{"y":1,"#, &format!(r#"{between}{{"y":1,"#), 1)).unwrap_err().contains(problem));
    }
}

#[test]
fn a_file_whose_text_is_freed_on_the_way_opens_whole() {
    let (folder, document) = (Folder::new(), drawn_map::document("ab cd ef"));
    let file = folder.path("map.tw.json");
    std::fs::write(&file, bytes(&document).replacen(r#"{"y":1,"#, &(" ".repeat(LARGE) + r#"{"y":1,"#), 1)).unwrap();
    assert_eq!(bytes(&format::open(file).unwrap().document), bytes(&document));
}

#[test]
fn a_tiled_map_whose_text_is_freed_on_the_way_opens_whole_or_names_its_first_fault() {
    let folder = Folder::new();
    folder.write("sheet.png", sheet_png(4, 1));
    let open = |[first, last]: [&str; 2]| {
        let layer = |cells: &str| format!("\n<layer><data encoding=\"csv\">{cells}</data></layer>");
        let layers = [first, &format!("3,3{}", " ".repeat(LARGE)), last].map(layer).concat();
        let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>"#;
        let map = format!(r#"<map width="2" height="1" tilewidth="16" tileheight="16">{tileset}{layers}</map>"#);
        folder.write("map.tmx", map);
        format::open(folder.path("map.tmx"))
    };
    let document = open(["1,2", "0,4"]).unwrap().document;
    let tiles = document.levels.first().unwrap().layers.iter().flat_map(|layer| layer.tiles().unwrap().cells.iter());
    assert!(tiles.map(|(_, tile)| u32::from(tile.id)).eq([0, 1, 2, 2, 3]));
    assert_eq!(open(["1", "x"]).unwrap_err().place.unwrap().line, 2);
}

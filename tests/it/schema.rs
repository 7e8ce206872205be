//! Version 1 of the file format stays what it is.

use std::fs;

use serde_json::Value as Json;
use tilewright::format::{self, native};

use crate::support::documents::{bytes, read};
use crate::support::{assert_is_current, in_project};

#[test]
fn the_schema_in_the_docs_is_the_code_s() {
    assert_is_current("docs/tilewright.schema.json", &format!("{:#}\n", native::schema()));
}

/// That file is never edited: every later version must open it.
#[test]
fn the_file_with_every_feature_opens_whole_and_saves_unchanged() {
    let file = in_project("tests/every-feature.tw.json");
    let (opened, mut saved) = (format::open(&file).unwrap(), Vec::new());
    assert_eq!(*opened.document.unknown, []);
    native::write(&opened.document, &file, &mut saved).unwrap();
    assert!(String::from_utf8(saved).unwrap() == fs::read_to_string(file).unwrap().replace("\r\n", "\n"));
}

#[test]
fn an_unknown_field_survives_in_every_kind_of_record() {
    /// Marks each map that has a field of one of these names, outside those whose keys are free.
    fn mark(json: &mut Json) -> usize {
        let is_free = |key: &str| ["foreign", "properties", "fields", "theirs"].contains(&key);
        match json {
            Json::Array(items) => items.iter_mut().map(mark).sum(),
            Json::Object(fields) => {
                let inner: usize = fields.iter_mut().filter(|(key, _)| !is_free(key)).map(|(_, it)| mark(it)).sum();
                let signs =
                    ["id", "name", "x", "y", "do", "event", "tileset", "image", "probability", "mirrored", "side"];
                let is_record = fields.len() > 1 && signs.iter().any(|key| fields.contains_key(*key));
                inner + usize::from(is_record && fields.insert("later".into(), inner.into()).is_none())
            }
            _ => 0,
        }
    }
    let mut json: Json = fs::read_to_string(in_project("tests/every-feature.tw.json")).unwrap().parse().unwrap();
    let marked = mark(&mut json);
    let saved = bytes(&read(&json.to_string()).unwrap());
    assert_eq!(saved.matches("\"later\"").count(), marked);
    assert!(saved.parse::<Json>().unwrap() == json);
}

//! Documents in memory: saving, editing and looking into them.

use std::path::Path;

use serde_json::Value as Json;
use tilewright::edit::{Edit, script};
use tilewright::format::{Disk, native};
use tilewright::geom::CellPos;
use tilewright::model::{Document, Layer, Level, Object};

use super::MAP;

/// The file that a document would be saved as.
pub fn bytes(document: &Document) -> String {
    let mut bytes = Vec::new();
    native::write(document, Path::new(MAP), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn read(text: &str) -> Result<Document, String> {
    native::read(Path::new(MAP), text).map(|opened| opened.document).map_err(|error| error.to_string())
}

#[track_caller]
pub fn reopened(document: &Document) -> Document {
    read(&bytes(document)).unwrap()
}

pub fn script_of(lines: &[Json]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

pub fn try_script(document: &Document, lines: &[Json]) -> Result<script::Outcome, String> {
    script::run(document.clone(), Path::new("script"), &script_of(lines), &Disk).map_err(|error| error.to_string())
}

#[track_caller]
pub fn scripted(document: &Document, lines: &[Json]) -> Document {
    try_script(document, lines).unwrap().document
}

pub fn apply(document: &mut Document, edit: impl Into<Edit>) -> Result<(), String> {
    edit.into().apply(document).map(drop).map_err(|error| error.to_string())
}

#[track_caller]
pub fn edited(mut document: Document, edit: impl Into<Edit>) -> Document {
    edit.into().apply(&mut document).unwrap();
    document
}

pub fn level(document: &Document) -> &Level {
    document.levels.first().unwrap()
}

#[track_caller]
pub fn layer<'a>(document: &'a Document, name: &str) -> &'a Layer {
    level(document).layer_named(name).unwrap()
}

#[track_caller]
pub fn object<'a>(document: &'a Document, name: &str) -> &'a Object {
    level(document).objects().find(|(_, object)| object.name == name).unwrap().1
}

/// The number of a cell's tile in its tileset.
pub fn number_at(document: &Document, name: &str, cell: [i32; 2]) -> Option<u32> {
    let tile = layer(document, name).tiles().unwrap().cells.get(cell.into())?;
    Some(document.tilesets.get(tile.tileset).unwrap().number_of(tile.id))
}

/// A layer's tile numbers, row by row, with -1 for none.
pub fn numbers(document: &Document, name: &str) -> Vec<i64> {
    let number = |cell: CellPos| number_at(document, name, cell.into()).map_or(-1, i64::from);
    level(document).bounds.unwrap().cells().map(number).collect()
}

use std::path::Path;
use std::sync::Arc;

use serde_json::json;
use tilewright::art::{self, Pixmap, premultiplied};
use tilewright::edit::{AssetEdit, ImageEdit, SwapEdit};
use tilewright::editor::Dialog;
use tilewright::format::{self, native};
use tilewright::geom::{CellPos, Size};
use tilewright::model::{Color, Document, Id, PaletteSwap, Tile, TileId, Tileset};

use crate::support::documents::{apply, bytes, reopened};
use crate::support::pictures::{first_drawn, import};
use crate::support::{Folder, Window};

const RED: Color = Color::rgb(0xff0000);
const GREEN: Color = Color::rgb(0x00ff00);
const BLUE: Color = Color::rgb(0x0000ff);
const ICE: Id = Id(7);

fn row(colors: &[Color]) -> Pixmap {
    Pixmap { size: Size::new(colors.len() as u32, 1), pixels: colors.iter().map(|it| premultiplied(it.0)).collect() }
}

fn original(document: &Document) -> Tileset {
    Tileset::clone(document.tilesets.first().unwrap())
}

fn two_cells(tile: &[Color; 3]) -> Document {
    import(&row(&tile.repeat(2)), format::picture::Cut::plain(Size::new(3, 1))).1
}

/// A tile, and beside it the same tile with red and green exchanged.
fn beside_its_swap(tile: &[Color; 3]) -> Document {
    let mut document = two_cells(tile);
    let swap = PaletteSwap { original: original(&document).id, colors: vec![[RED, GREEN], [GREEN, RED]] };
    apply(&mut document, SwapEdit::Put { tileset: ICE, name: "ice".into(), swap }).unwrap();
    let layer = document.levels.first().unwrap().layers.first().unwrap().id;
    let cells = &mut document.layer_mut(layer).unwrap().tiles_mut().unwrap().cells;
    cells.set(CellPos::new(1, 0), Some(Tile::new(ICE, TileId::default()))).unwrap();
    document
}

#[test]
fn pairs_apply_all_at_once_and_keep_each_pixels_alpha() {
    let (faint_red, faint_green) = (Color([255, 0, 0, 128]), Color([0, 255, 0, 128]));
    let document = beside_its_swap(&[faint_red, GREEN, BLUE]);
    assert_eq!(first_drawn(&document), row(&[faint_red, GREEN, BLUE, faint_green, RED, BLUE]));
}

#[test]
fn a_swap_is_saved_without_a_second_image() {
    let document = beside_its_swap(&[RED, GREEN, BLUE]);
    let text = bytes(&document);
    assert_eq!(text.matches("base64").count(), 1);
    let opened = native::read(Path::new("map.tw.json"), &text).unwrap();
    assert_eq!((opened.warnings.len(), bytes(&opened.document)), (0, text));
    assert_eq!(first_drawn(&opened.document), first_drawn(&document));
}

#[test]
fn a_swap_follows_its_originals_picture_and_tiles() {
    let mut document = beside_its_swap(&[RED, GREEN, BLUE]);
    let image = art::load_image("new.png", row(&[BLUE, RED, RED, GREEN, GREEN, GREEN]).to_png()).unwrap().into();
    let old = original(&document).sheet.unwrap().image;
    apply(&mut document, ImageEdit::Replace { old, image }).unwrap();
    assert_eq!(first_drawn(&document), row(&[BLUE, RED, RED, BLUE, GREEN, GREEN]));

    let mut tileset = original(&document);
    Arc::make_mut(tileset.tiles.entry(TileId::default()).or_default()).class = "lava".into();
    apply(&mut document, AssetEdit::PutTileset { tileset: tileset.into(), images: Vec::new() }).unwrap();
    assert_eq!(document.tile_data(Tile::new(ICE, TileId::default())).unwrap().class, "lava");
    assert_eq!((document.tilesets.get(ICE).unwrap().tile_ids().len(), document.images.len()), (2, 2));
}

#[test]
fn a_swap_can_be_renamed_and_says_where_to_make_any_other_change() {
    let mut document = beside_its_swap(&[RED, GREEN, BLUE]);
    let ice = Tileset::clone(document.tilesets.get(ICE).unwrap());
    let put = |tileset: Tileset| AssetEdit::PutTileset { tileset: tileset.into(), images: Vec::new() };
    let refusal = apply(&mut document, put(Tileset { fit_to_cell: true, ..ice.clone() })).unwrap_err();
    assert!(refusal.contains(r#""ice" is a palette swap of "map""#), "{refusal}");
    apply(&mut document, put(Tileset { name: "snow".into(), ..ice })).unwrap();

    let layer = document.levels.first().unwrap().layers.first().unwrap().id;
    apply(&mut document, tilewright::edit::LayerEdit::Remove { layer }).unwrap();
    let tileset = original(&document).id;
    assert!(apply(&mut document, AssetEdit::RemoveTileset { tileset }).unwrap_err().contains("remove it first"));
}

#[test]
fn a_swap_taken_to_another_document_keeps_its_look_through_a_save() {
    let (from, mut other) = (beside_its_swap(&[RED, GREEN, BLUE]), two_cells(&[BLUE; 3]));
    other.tilesets = Default::default();
    other.levels = from.levels.clone();
    let (tileset, images) = (from.tilesets.get(ICE).unwrap().clone(), from.images.iter().cloned().collect());
    apply(&mut other, AssetEdit::PutTileset { tileset, images }).unwrap();
    let other = reopened(&other);
    assert_eq!(other.tilesets.get(ICE).unwrap().swap, None);
    assert_eq!(first_drawn(&other).cropped([3, 0], Size::new(3, 1)), row(&[GREEN, RED, BLUE]));
}

#[test]
fn a_script_adds_a_swap_and_an_export_bakes_it() {
    let folder = Folder::new();
    native::save(&two_cells(&[RED, GREEN, BLUE]), &folder.path("in.tw.json")).unwrap();
    let add = json!({"do": "asset.add", "kind": "palette-swap", "name": "ice", "of": "map", "colors": [["#ff0000", "#0000ff"]]});
    let paint = json!({"do": "cells.paint", "layer": "Tiles", "cells": [[1, 0]], "tileset": "ice", "tile": 0});
    folder.write("script.jsonl", format!("{add}\n{paint}"));
    folder.run("run in.tw.json script.jsonl -o out.tw.json");
    folder.run("convert out.tw.json out.tmx");
    let exported = folder.open("out.tmx").document;
    assert_eq!(first_drawn(&exported), row(&[RED, GREEN, BLUE, BLUE, GREEN, BLUE]));
}

#[test]
fn a_swap_is_made_and_changed_in_the_window() {
    let mut window = Window::with(two_cells(&[RED, GREEN, BLUE]));
    let before = window.bytes();
    let colors = |window: &mut Window| window.editor().shown_tileset().unwrap().swap.clone().unwrap().colors;
    window.command("Add Palette Swap…").settle().click("Swap #ff0000").click("Swap #0000ff");
    window.fill_in("In place of #ff0000", "#00ff00").click("Add");
    assert_eq!(colors(&mut window), [[RED, GREEN]]);
    window.command("Change Swapped Colours…").settle().fill_in("In place of #ff0000", "#0000ff").click("Apply");
    assert_eq!(colors(&mut window), [[RED, BLUE]]);
    let original = window.document().tilesets.first().unwrap().id;
    assert!(matches!(&window.keys("Ctrl+T").editor().dialogs[..], [Dialog::Tiles(it)] if it.tileset == original));
    assert_eq!(window.click("Done").keys("Ctrl+Z Ctrl+Z").bytes(), before);
}

use std::collections::BTreeSet;
use std::fs;
use std::sync::mpsc::channel;
use std::time::{Duration, SystemTime};

use serde_json::json;
use tilewright::art::{self, Pixmap};
use tilewright::edit::{CellContent, Edit, ImageEdit, Stamp, templates};
use tilewright::editor::Watcher;
use tilewright::format::{self, native};
use tilewright::geom::{CellPos, CellRect, PixelPos, Size};
use tilewright::model::*;
use tilewright::render::Options;

use crate::support::documents::{bytes, script_of};
use crate::support::pictures::{first_drawn, first_drawn_with, noise, plain};
use crate::support::{Folder, PATIENCE, Window, aseprite};

/// A larger sheet starts with the tiles of a smaller one.
fn sheet(columns: u32, rows: u32) -> Vec<u8> {
    noise(Size::new(columns * 16, rows * 16)).to_png()
}

/// `map.tw.json`, with tiles 0, 3 and 7 of the 4×2 sheet `cave.png` in its first cells.
fn cave() -> Folder {
    let folder = Folder::new();
    folder.write("cave.png", sheet(4, 2));
    folder.run("new blank.tw.json --size 8x8");
    let paint =
        |x, tile| json!({"do": "cells.paint", "layer": "walls", "cells": [[x, 0]], "tileset": "cave", "tile": tile});
    let lines = [
        json!({"do": "asset.add", "kind": "tileset", "name": "cave", "file": "cave.png", "tile": 16}),
        json!({"do": "layer.add", "kind": "tiles", "name": "walls"}),
        paint(0, 0),
        paint(1, 3),
        paint(2, 7),
    ];
    folder.write("script.jsonl", script_of(&lines));
    folder.run("run blank.tw.json script.jsonl -o map.tw.json");
    folder
}

fn opened(folder: &Folder) -> Window {
    let mut window = Window::empty();
    window.drop_file(&folder.path("map.tw.json"));
    window
}

fn steps(window: &Window) -> Vec<&str> {
    window.tab().history().steps().collect()
}

fn replace(document: &mut Document, old: Id, file: Vec<u8>) -> Id {
    let image = art::load_image("new.png", file).unwrap();
    let id = image.id;
    Edit::from(ImageEdit::Replace { old, image: image.into() }).apply(document).unwrap();
    id
}

#[test]
fn a_sheet_that_changes_on_disk_is_taken_in_as_one_step() {
    let folder = cave();
    let mut window = opened(&folder);
    let before = window.bytes();
    folder.write("saving.tmp", plain(Size::new(64, 32), [9, 0, 0, 255]).to_png());
    fs::rename(folder.path("saving.tmp"), folder.path("cave.png")).unwrap();
    window.until_it_shows("Reloaded cave.png");
    assert_eq!((first_drawn(window.document()).get(0, 0), steps(&window)), ([9, 0, 0, 255], vec!["Reload cave.png"]));
    assert_eq!(window.keys("Ctrl+Z").settle().bytes(), before);
}

#[test]
fn a_half_written_file_leaves_the_picture_until_it_is_whole() {
    let folder = cave();
    let mut window = opened(&folder);
    folder.write("cave.png", &sheet(6, 2)[..200]);
    window.until_it_shows("stays as it was");
    assert!(steps(&window).is_empty());
    folder.write("cave.png", sheet(6, 2));
    window.until(|window| steps(window).len() == 1);
}

#[test]
fn a_change_waits_for_the_stroke_that_is_being_drawn() {
    let folder = cave();
    let mut window = opened(&folder);
    let (from, to) = (window.cell(0, 4), window.cell(5, 4));
    window.press(from);
    folder.write("cave.png", sheet(6, 2));
    window.editor().reload_pictures();
    assert!(window.settle().tab().is_in_gesture() && steps(&window).is_empty());
    window.release(to);
    assert_eq!(steps(&window)[1..], ["Reload cave.png"]);
}

#[test]
fn on_opening_a_newer_source_is_taken_in_and_an_older_one_only_when_asked() {
    let (folder, hour) = (cave(), Duration::from_secs(3600));
    folder.write("cave.png", sheet(6, 2));
    let date =
        |time| fs::File::options().write(true).open(folder.path("cave.png")).unwrap().set_modified(time).unwrap();
    date(SystemTime::now() + hour);
    assert_eq!(steps(&opened(&folder)), ["Reload cave.png"]);
    date(SystemTime::now() - hour);
    let mut window = opened(&folder);
    assert!(steps(&window).is_empty());
    assert_eq!(steps(window.command("Reload Pictures").settle()), ["Reload cave.png"]);
    assert!(window.command("Reload Pictures").settle().shows("No picture has changed"));
}

#[test]
fn an_aseprite_file_is_followed_too() {
    let (folder, mut window) = (Folder::new(), Window::empty());
    folder.write("dots.ase", aseprite::sprite(&[[1, 0, 0, 255]]));
    window.drop_file(&folder.path("dots.ase")).fill_in("Tile width", "1").fill_in("Tile height", "1").click("Add");
    folder.write("dots.ase", aseprite::sprite(&[[1, 0, 0, 255]; 3]));
    window.until(|window| window.document().tilesets.first().unwrap().tile_ids().len() == 3);
}

#[test]
fn a_sheet_that_gains_columns_keeps_every_cell_terrain_animation_stamp_and_object() {
    let folder = cave();
    let mut document = folder.open("map.tw.json").document;
    let (set, level) = (document.tilesets.first().unwrap().id, document.levels.first().unwrap().id);
    let tile = |column, row| Tile::new(set, TileId::at(column, row).unwrap());
    let animation = [tile(1, 1), tile(2, 1)].map(|it| Frame { tile: it.id, milliseconds: 100 }).to_vec();
    let properties = Properties::from_iter([("damage".to_owned(), Value::Switch(true))]);
    let data = TileData { animation, properties, ..TileData::default() };
    document.tilesets.get_mut(set).unwrap().tiles.insert(tile(3, 1).id, data.clone().into());
    let art = TerrainArt { tileset: set, pattern: Pattern::Edges, tiles: [(tile(0, 1).id, Case(0))].into() };
    let terrains = [(1, Terrain { art: Some(art), ..Terrain::new("Rock", Color::BLACK) })].into();
    document.terrain_sets.push(TerrainSet { id: Id(1), terrains, ..TerrainSet::default() });
    let (mut ground, mut things) = (TerrainLayer { set: Id(1), ..TerrainLayer::default() }, ObjectLayer::default());
    ground.cells.set(CellPos::new(5, 5), 1);
    things.objects.push(Object::new(
        Id(2),
        Shape::Tile(tile(1, 1)),
        PixelPos::new(32.0, 48.0),
        PixelPos::new(16.0, 16.0),
    ));
    let layers = &mut document.levels.get_mut(level).unwrap().layers;
    layers.push(Layer::new(Id(3), "ground", Content::Terrain(ground)));
    layers.push(Layer::new(Id(4), "things", Content::Objects(things)));

    let mut window = Window::with(document);
    window.editor().choose_tiles(Stamp::single(CellContent::Tile(tile(2, 1))));
    let stamped = |window: &mut Window| {
        let options = Options { time: 0.15, ..Options::default() };
        let picture = first_drawn_with(window.drag_cells(&[[2, 6]]).document(), &options);
        window.keys("Ctrl+Z");
        picture
    };
    let before = stamped(&mut window);
    folder.write("cave.png", sheet(6, 3));
    window.until_it_shows("Reloaded");
    assert_eq!(window.document().tilesets.first().unwrap().tile_ids().len(), 18);
    assert!(stamped(&mut window) == before);
    assert_eq!(**window.document().tile_data(tile(3, 1)).unwrap(), data);
}

#[test]
fn tiles_that_a_smaller_sheet_lacks_are_marked_and_come_back_with_it() {
    let folder = cave();
    let mut window = opened(&folder);
    let (bytes, picture) = (window.bytes(), first_drawn(window.document()));
    folder.write("cave.png", sheet(3, 2));
    window.until_it_shows("without 2 of the tiles in use");
    let cell = |picture: &Pixmap, x: u32| picture.cropped([x * 16, 0], Size::square(16));
    let marked = first_drawn(window.document());
    assert!(cell(&marked, 0) == cell(&picture, 0));
    assert!(cell(&marked, 1) != cell(&picture, 1) && cell(&marked, 1) != Pixmap::new(Size::square(16)));
    folder.write("cave.png", sheet(4, 2));
    window.until(|window| steps(window).len() == 2);
    assert_eq!(window.bytes(), bytes);
}

#[test]
fn a_sheet_that_counts_a_partial_column_goes_on_counting_it() {
    let mut document = format::open(cave().path("map.tw.json")).unwrap().document;
    let (set, old) = (document.tilesets.first().unwrap().id, document.images.first().unwrap().id);
    let old = replace(&mut document, old, noise(Size::new(40, 32)).to_png());
    document.tilesets.get_mut(set).unwrap().sheet.as_mut().unwrap().columns = 3;
    replace(&mut document, old, noise(Size::new(40, 48)).to_png());
    assert_eq!(document.tilesets.first().unwrap().sheet.map(|sheet| (sheet.columns, sheet.rows)), Some((3, 3)));
}

#[test]
fn every_image_of_every_sample_can_be_replaced() {
    for sample in templates::SAMPLES {
        let mut document = sample.document().unwrap();
        let level = document.levels.first().unwrap().id;
        let image = Some(document.add_image(art::load_image("sky.png", sheet(1, 1)).unwrap()));
        let sky = Layer::new(Id(1), "Sky", Content::Image(ImageLayer { image, ..ImageLayer::default() }));
        document.levels.get_mut(level).unwrap().layers.push(sky);
        for (shade, old) in (0..).zip(&document.images.clone()) {
            let new = replace(&mut document, old.id, plain(old.size, [shade, 0, 0, 255]).to_png());
            let text = bytes(&document);
            assert!(!text.contains(&old.id.to_string()) && document.images.get(new).is_some(), "{}", old.name);
        }
    }
}

#[test]
fn a_sprite_that_grows_stands_where_it_stood() {
    let mut document =
        templates::blank(Id(1), tilewright::geom::Grid::square(16), Some(CellRect::from_size(8, 8))).unwrap();
    let (size, image) = (Size::square(16), document.add_image(art::load_image("oak.png", sheet(1, 1)).unwrap()));
    let footprint = Footprint::from_fn(size, 8, |_, row| if row == 1 { Part::Blocked } else { Part::Free });
    let (sprite, mut things) =
        (Sprite { id: Id(2), image, size, footprint, ..Sprite::default() }, ObjectLayer::default());
    things.objects.push(sprite.instance(Id(3), PixelPos::new(64.0, 64.0)));
    things.objects.push(Object { size: PixelPos::new(5.0, 5.0), ..sprite.instance(Id(4), PixelPos::ZERO) });
    document.sprites.push(sprite);
    document.levels.get_mut(Id(1)).unwrap().layers.push(Layer::new(Id(5), "things", Content::Objects(things)));

    replace(&mut document, image, sheet(2, 2));
    let rect = tilewright::geom::PixelRect::new;
    assert_eq!(document.object(Id(3)).unwrap().1.bounds(), rect(48.0, 32.0, 32.0, 32.0));
    assert_eq!(document.object(Id(4)).unwrap().1.size, PixelPos::new(5.0, 5.0));
    assert_eq!(document.sprites.first().unwrap().areas(Part::Blocked), [rect(8.0, 24.0, 16.0, 8.0)]);
}

#[test]
fn a_missing_picture_is_taken_in_when_it_appears() {
    let folder = cave();
    let mut document = folder.open("map.tw.json").document;
    let whole = first_drawn(&document);
    let image = document.images.first().unwrap().clone();
    document.images.put(Image::missing(image.id, image.name.clone(), image.size, folder.path("art/late/cave.png")));
    native::save(&document, &folder.path("map.tw.json")).unwrap();
    let mut window = opened(&folder);

    folder.write("art/late/cave.png", sheet(4, 2));
    window.until(|window| steps(window).len() == 1);
    assert!(first_drawn(window.document()) == whole);
}

#[test]
fn the_watcher_reports_only_writes_to_its_own_files() {
    let (folder, (wake, woken)) = (Folder::new(), channel());
    ["read", "written"].iter().for_each(|name| _ = folder.write(name, "1"));
    let mut watcher = Watcher::new(move || _ = wake.send(())).unwrap();
    watcher.watch(["read", "written"].map(|name| folder.path(name)).into());
    folder.read("read");
    folder.write("other", "1");
    folder.write("written", "2");
    woken.recv_timeout(PATIENCE).unwrap();
    assert_eq!(watcher.take_changed(), BTreeSet::from([folder.path("written")]));
}

//! What has to follow when something is renamed, copied, cut, removed or joined.

use std::sync::Arc;

use serde_json::{Value as Json, json};
use tilewright::edit::{
    AssetEdit, Edit, LayerChange, LayerEdit, LevelChange, LevelEdit, PlayEdit, Region, TerrainEdit, TypeEdit,
};
use tilewright::format::combine;
use tilewright::format::locate::Found;
use tilewright::geom::{CellPos, CellSet, Grid, PixelPos, Size};
use tilewright::model::{
    Case, Clip, Color, Document, Ending, Event, Field, Id, Level, LooseTile, ObjectOrder, ObjectType, Pattern, Profile,
    Role, SavedStamp, Shelf, Subject, Terrain, TerrainArt, TerrainSet, Trigger, Value,
};
use tilewright::obstacles::{Roles, Viewpoint};
use tilewright::play::{Input, Run, Start, find_start};
use tilewright::render::visible_tiles;

use crate::support::Folder;
use crate::support::documents::{edited, level, object, scripted, try_script};
use crate::support::drawn_map::{GROUND, LEVEL, THINGS, TILESET, blank, document, tile};
use crate::support::foreign::{csv_layer, tmx};
use crate::support::pictures::png;

fn marker(name: &str, class: &str, x: i32) -> Json {
    json!({"do": "object.add", "layer": "Things", "name": name, "type": class, "x": x, "y": 0, "width": 16, "height": 16})
}

#[test]
fn a_renamed_layer_keeps_its_chosen_role_and_the_player() {
    let role = PlayEdit::Role { subject: Subject::Layer, name: "Ground".into(), role: Some(Role::Hazard) };
    let chosen = edited(document("ab"), Edit::from_iter([role, PlayEdit::PlayerLayer(Some("Ground".into()))]));
    let renamed = scripted(&chosen, &[json!({"do": "layer.set", "layer": "Ground", "name": "Floor"})]);
    let layer = renamed.layer(GROUND).unwrap().1;
    assert_eq!(Roles::new(&renamed, Viewpoint::Side).of_layer(layer), Some(Role::Hazard));
    assert_eq!(renamed.play.player_layer.as_deref(), Some("Floor"));
    assert_eq!(renamed.play.roles[&Subject::Layer].len(), 1);

    // Another level's layer of the old name is as it was.
    let two = edited(renamed, LevelEdit::Duplicate { level: LEVEL, seed: Id(9) });
    let apart = scripted(&two, &[json!({"do": "layer.set", "layer": "Floor", "name": "Pit"})]);
    assert_eq!(Vec::from_iter(apart.play.roles[&Subject::Layer].keys()), ["Floor", "Pit"]);
}

fn painted_sand() -> Document {
    scripted(
        &blank(2, 2),
        &[
            json!({"do": "layer.add", "kind": "terrain", "name": "Land"}),
            json!({"do": "cells.paint", "layer": "Land", "cells": [[0, 0]], "value": 2}),
        ],
    )
}

#[test]
fn a_renamed_terrain_keeps_its_chosen_role() {
    let chosen = edited(
        painted_sand(),
        PlayEdit::Role { subject: Subject::Terrain, name: "Sand".into(), role: Some(Role::Hazard) },
    );
    let renamed = scripted(&chosen, &[json!({"do": "terrain.set", "layer": "Land", "value": 2, "name": "Quicksand"})]);
    assert_eq!(Vec::from_iter(renamed.play.roles[&Subject::Terrain].clone()), [("Quicksand".into(), Role::Hazard)]);
}

#[test]
fn a_removed_terrain_leaves_saved_stamps_too() {
    let mut document = painted_sand();
    let (land, area) = (level(&document).layer_named("Land").unwrap().clone(), level(&document).bounds.unwrap());
    let clip = Clip { grid: Grid::square(16), area, layers: Shelf::from_iter([land]) };
    document.stamps.push(SavedStamp { id: Id(9), name: "Dune".into(), key: 1, clip });
    let mut set = (**document.terrain_sets.first().unwrap()).clone();
    set.remove(2);
    let document = edited(document, TerrainEdit::put_set(set));
    assert!(document.stamps.first().unwrap().clip.layers.first().unwrap().terrain().unwrap().cells.is_empty());
}

#[test]
fn a_copy_of_a_level_starts_where_its_original_was_told_to() {
    let document = scripted(&blank(8, 2), &[marker("Gate", "start", 0), marker("Here", "", 64)]);
    let start = PlayEdit::Start { level: LEVEL, object: Some(object(&document, "Here").id) };
    let two = edited(edited(document, start), LevelEdit::Duplicate { level: LEVEL, seed: Id(9) });
    assert_eq!(
        Vec::from_iter(two.levels.iter().map(|level| find_start(&two, level))),
        [Some(PixelPos::new(72.0, 8.0)); 2]
    );
    assert_eq!(edited(two, LevelEdit::Remove { level: LEVEL }).play.starts.len(), 1);
}

#[test]
fn shrinking_a_level_drops_the_stacked_tiles_of_the_cells_that_go() {
    let mut document = document("aaa");
    let loose = [0.0, 32.0, -20.0].map(|x| LooseTile { at: PixelPos::new(x, 0.0), tile: tile('b'), opacity: 1.0 });
    document.layer_mut(GROUND).unwrap().tiles_mut().unwrap().loose = Arc::new(loose.into());
    let shrunk = scripted(&document, &[json!({"do": "level.resize", "right": -1})]);
    assert_eq!(*shrunk.layer(GROUND).unwrap().1.tiles().unwrap().loose, [loose[0], loose[2]]);
}

#[test]
fn the_tileset_that_the_player_wears_cannot_be_removed() {
    let mut document = edited(blank(1, 1), PlayEdit::PlayerArt(Some(TILESET)));
    let refusal = Edit::from(AssetEdit::RemoveTileset { tileset: TILESET }).apply(&mut document).unwrap_err();
    assert!(refusal.to_string().contains("the player's look"), "{refusal}");
}

#[test]
fn a_number_that_a_file_could_not_hold_is_refused() {
    let endless = PixelPos::new(f64::INFINITY, 0.0);
    let edits: [Edit; 3] = [
        LayerEdit::Change { layer: GROUND, change: LayerChange::Offset(endless) }.into(),
        LayerEdit::Change { layer: GROUND, change: LayerChange::Parallax(PixelPos::new(1.0, f64::NAN)) }.into(),
        LevelEdit::Change { level: LEVEL, change: LevelChange::WorldPosition(endless) }.into(),
    ];
    for edit in edits {
        assert!(edit.apply(&mut blank(1, 1)).unwrap_err().to_string().ends_with("is not a finite number"));
    }
}

#[test]
fn a_script_cannot_make_a_name_that_its_later_lines_would_mistake() {
    let refusal = |line| try_script(&blank(1, 1), &[line]).err().unwrap();
    assert_eq!(
        refusal(json!({"do": "level.add", "name": "Cave"})),
        r#"script:1:1: there is a level named "Cave" already"#
    );
    assert_eq!(refusal(json!({"do": "level.add", "name": " "})), "script:1:1: a level needs a name");
    let renaming = json!({"do": "layer.set", "layer": "Things", "name": "Ground"});
    assert_eq!(refusal(renaming), r#"script:1:1: there is a layer named "Ground" already"#);
}

#[test]
fn joined_documents_keep_the_values_and_the_roles_that_each_had() {
    let with_bat = |id, name: &str, health| {
        let mut document = Document::with_level(Level::new(Id(id), name, Grid::square(16), None));
        let fields = vec![Field::new("health", Value::Whole(health))];
        document.object_types.push(ObjectType { fields, ..ObjectType::new(Id(id + 1), "bat", Color::BLACK) });
        scripted(&document, &[json!({"do": "layer.add", "kind": "objects", "name": "Things"}), marker(name, "bat", 0)])
    };
    let role = PlayEdit::Role { subject: Subject::Object, name: "bat".into(), role: Some(Role::Enemy) };
    let mut both = with_bat(10, "Weak", 3);
    combine::append(&mut both, &edited(with_bat(20, "Strong", 5), role)).unwrap();
    let health =
        both.levels.iter().flat_map(|level| level.objects()).map(|(_, bat)| both.value(bat, "health").cloned());
    assert_eq!(Vec::from_iter(health), [Some(Value::Whole(3)), Some(Value::Whole(5))]);
    assert_eq!(both.play.roles[&Subject::Object]["bat"], Role::Enemy);
}

#[test]
fn a_selection_of_two_far_cells_costs_two_cells_on_a_layer_with_its_own_grid() {
    let mut document = edited(document("ab"), LevelEdit::Change { level: LEVEL, change: LevelChange::Bounds(None) });
    document.layer_mut(GROUND).unwrap().cell_size = Some(Size::square(8));
    let cells = CellSet::from_iter([CellPos::new(0, 0), CellPos::new(1_000_000, 1_000_000)]).into();
    let clip = Region { layers: vec![GROUND], grid: Grid::square(16), offset: PixelPos::ZERO, cells }.clip(&document);
    assert_eq!(clip.layers.first().unwrap().tiles().unwrap().cells.iter().count(), 2);
}

#[test]
fn a_game_that_goes_round_again_passes_over_a_first_level_with_no_start() {
    let mut document = scripted(&blank(8, 2), &[marker("", "start", 0), marker("", "exit", 32)]);
    document.levels.insert(0, Level::new(Id(9), "Cellar", Grid::square(16), None));
    let settings = [PlayEdit::Profile(Some(Profile::TopDown)), PlayEdit::AfterLastLevel(Ending::FirstLevel)];
    let mut run =
        Run::new(&edited(document, Edit::from_iter(settings)), LEVEL, Start::Level { fallback: None }).unwrap();
    (0..12).for_each(|_| run.tick(Input { right: true, ..Input::default() }));
    assert_eq!((run.state().progress.levels_finished, run.level()), (1, LEVEL));
}

#[test]
fn a_game_that_draws_for_itself_gets_a_bridge_before_what_stands_on_it() {
    let place = |sprite, y| json!({"do": "object.add", "layer": "Things", "sprite": sprite, "x": 0, "y": y});
    let document = scripted(&blank(8, 8), &[place("Barrel", 8), place("Bridge", 0)]);
    let document =
        edited(document, LayerEdit::Change { layer: THINGS, change: LayerChange::ObjectOrder(ObjectOrder::Feet) });
    let level = level(&document);
    let drawn = visible_tiles(&document, level, level.placed_layer(THINGS).unwrap(), level.extent(), 0.0);
    let images = ["Bridge", "Barrel"].map(|name| document.sprites.named(name).unwrap().image);
    assert_eq!(Vec::from_iter(drawn.iter().map(|it| it.art.picture.image)), images);
}

#[test]
fn a_game_that_is_begun_again_still_fits_its_window() {
    let mut run = Run::new(&blank(80, 40), LEVEL, Start::At(PixelPos::new(600.0, 300.0))).unwrap();
    run.fit_to(PixelPos::new(1000.0, 500.0));
    let view = run.view();
    run.restart().unwrap();
    assert_eq!((run.view(), view.size()), (view, PixelPos::new(500.0, 250.0)));
}

#[test]
fn a_renamed_type_is_still_awaited_by_the_trigger_that_a_type_hands_out() {
    let awaits =
        |class: &str| Some(Arc::new(Trigger { event: Event::AllCollected(class.into()), ..Trigger::default() }));
    let gem = |name: &str| TypeEdit::Put {
        kind: Arc::new(ObjectType { trigger: awaits("gem"), ..ObjectType::new(Id(9), name, Color::WHITE) }),
    };
    let renamed = edited(edited(blank(2, 2), gem("gem")), gem("ruby"));
    assert_eq!(renamed.object_types.get(Id(9)).unwrap().trigger, awaits("ruby"));
}

#[test]
fn terrain_art_keeps_its_tile_numbers_when_a_missing_sheet_is_found() {
    let folder = Folder::new();
    let tileset =
        r#"<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="rocks.png"/></tileset>"#;
    folder.write("map.tmx", tmx("", &(tileset.to_owned() + &csv_layer("a", "18,0,0,0,0,0"))));
    let mut document = folder.open("map.tmx").document;
    let sheet = document.tilesets.first().unwrap().clone();
    let tiles = [(sheet.tile_numbered(17).unwrap(), Case::ALL)].into();
    let art = Some(TerrainArt { tileset: sheet.id, pattern: Pattern::Edges, tiles });
    let terrains = [(1, Terrain { art, ..Terrain::new("Rock", Color::WHITE) })].into();
    document.terrain_sets.push(TerrainSet { id: Id(9), terrains, ..TerrainSet::default() });

    let image = folder.write("rocks.png", png(40, 32)).open("map.tmx").document.images.first().unwrap().clone();
    let found = edited(document, AssetEdit::Locate(vec![Found::Image { stand_in: sheet.sheet.unwrap().image, image }]));
    let arts = found.terrain_sets.first().unwrap().terrains.values().flat_map(|terrain| &terrain.art);
    let tile = arts.flat_map(|art| art.tiles.keys()).next().unwrap();
    assert_eq!((tile.column(), tile.row()), (2, 3));
}

use std::collections::BTreeSet;

use serde_json::json;
use tilewright::art::Pixel;
use tilewright::autotile::{Layout, missing_cases};
use tilewright::edit::templates::GridKind;
use tilewright::edit::{AssetEdit, CellContent, CellEdit, Edit, History, Ink, TerrainEdit};
use tilewright::geom::{CellPos, CellRect, Grid};
use tilewright::model::{Case, Collision, TileData, TileId};
use tilewright::render::Options;

use crate::support::Screen;
use crate::support::land::{Land, both_grids};
use crate::support::pictures::{first_drawn, first_drawn_with};

fn with_layout(layout: Layout, side: i32) -> Land {
    let mut land = Land::new(Grid::square(16), side, "terrain");
    land.add_numbered_sheet(12, 4);
    land.lay_out(6, layout);
    land
}

fn tile_of([column, row, ..]: Pixel) -> TileId {
    TileId::at(column.into(), row.into()).unwrap()
}

#[test]
fn every_layout_has_one_tile_for_each_of_its_cases() {
    for (layout, count) in [(Layout::Edges, 16), (Layout::Codes, 16), (Layout::Corners, 15), (Layout::Blob, 47)] {
        let mut cases: Vec<_> = layout.tiles(TileId::default()).into_values().collect();
        cases.sort();
        assert_eq!(cases, Vec::from_iter(layout.pattern().cases()), "{layout:?}");
        assert_eq!(cases.len(), count);
    }
}

#[test]
fn all_256_neighbourhoods_draw_the_right_one_of_47_blob_tiles() {
    let (mut land, tiles) = (with_layout(Layout::Blob, 3), Layout::Blob.tiles(TileId::default()));
    let mut seen = BTreeSet::new();
    for around in (0..=u8::MAX).map(Case) {
        land.paint_case("terrain", 6, around);
        let tile = tile_of(land.pixel(&land.picture(), 1.5, 1.5));
        for bit in 0..8 {
            let counts = bit % 2 == 0 || around.has(bit - 1) && around.has(bit + 1);
            assert_eq!(tiles[&tile].has(bit), around.has(bit) && counts, "{around:?}, bit {bit}");
        }
        seen.insert(tile);
    }
    assert_eq!(seen.len(), 47);
}

#[test]
fn corner_tiles_are_centred_on_the_corners_of_cells() {
    let mut land = with_layout(Layout::Corners, 3);
    land.paint_case("terrain", 6, Case(0));
    let picture = land.picture();
    let tile = |x, y| land.pixel(&picture, x, y)[..2].to_vec();
    assert_eq!([tile(0.5, 0.5), tile(2.4, 0.5), tile(0.5, 2.4), tile(2.4, 2.4)], [[1, 3], [0, 0], [0, 2], [3, 3]]);
    assert_eq!(land.pixel(&picture, 0.45, 0.45), [0; 4]);
}

#[test]
fn an_a2_block_is_put_together_from_quarters() {
    let mut land = with_layout(Layout::Quarters, 3);
    for (around, lenders) in [
        (Case(0), [[0, 1], [1, 1], [0, 2], [1, 2]]),
        (Case::ALL, [[1, 2], [0, 2], [1, 1], [0, 1]]),
        (Case::SIDES, [[1, 0]; 4]),
        (Case(0b100), [[0, 1], [0, 1], [0, 2], [0, 2]]),
    ] {
        land.paint_case("terrain", 6, around);
        let picture = land.picture();
        let quarters = [[1.2, 1.2], [1.7, 1.2], [1.2, 1.7], [1.7, 1.7]].map(|[x, y]| land.pixel(&picture, x, y));
        assert_eq!(quarters.map(|[column, row, ..]| [column, row]), lenders, "{around:?}");
    }
}

#[test]
fn variants_are_chosen_by_weight_and_a_case_without_art_is_named_and_still_drawn() {
    let mut land = with_layout(Layout::Edges, 40);
    let (mut set, rare, lone) = (land.set("terrain"), TileId::at(9, 0).unwrap(), TileId::at(0, 3).unwrap());
    let art = set.terrains.get_mut(&6).unwrap().art.as_mut().unwrap();
    art.tiles.insert(rare, Case::SIDES);
    art.tiles.remove(&lone);
    let weight = TileData { probability: 0.25, ..TileData::default() };
    land.document.tilesets.get_mut(art.tileset).unwrap().tiles.insert(rare, weight.into());
    Edit::from(TerrainEdit::put_set(set)).apply(&mut land.document).unwrap();
    assert_eq!(land.run(json!({"ask": "missing-art", "layer": "terrain"})), json!({"Terrain 6": ["0-0-0-0"]}));

    land.paint("terrain", 6, [CellPos::new(1, 1)]);
    assert_eq!(land.pixel(&land.picture(), 1.5, 1.5)[3], 255);
    land.paint("terrain", 6, CellRect::from_size(40, 40).cells());
    let rare_cells = land.picture().pixels.into_iter().filter(|&pixel| tile_of(pixel) == rare).count() / 256;
    assert!((240..340).contains(&rare_cells), "{rare_cells} is not a fifth of 38×38");
}

#[test]
fn any_order_of_paints_erases_and_undos_draws_the_same_as_the_end_state_painted_at_once() {
    for (seed, (grid, scale)) in
        (0..).zip(both_grids().into_iter().flat_map(|grid| [1.0, 0.5, 0.125].map(|it| (grid, it))))
    {
        let (mut random, mut land) = (fastrand::Rng::with_seed(seed), Land::new(grid, 7, "terrain"));
        land.run(json!({"do": "layer.add", "kind": "water", "name": "water"}));
        land.run(json!({"do": "layer.set", "layer": "water", "continues_past_edge": seed % 2 == 0}));
        let (mut history, mut screen) = (History::new(land.document.clone()), Screen::new(scale));
        for step in 0..40 {
            let (name, values) = [("terrain", 0..6), ("water", 0..4)][random.usize(..2)].clone();
            let cells =
                CellRect::new(CellPos::new(random.i32(-1..7), random.i32(-1..7)), random.i32(1..4), random.i32(1..4));
            let ink = Some(random.u8(values))
                .filter(|&value| value != 0)
                .map_or(Ink::Erase, |value| Ink::solid(CellContent::Value(value)));
            history.apply("Paint", CellEdit::Paint { layer: land.layer(name).id, cells: cells.into(), ink }).unwrap();
            screen.update(history.document());
            (0..random.usize(..9) / 7 * 2).for_each(|_| _ = history.undo());
            assert!(screen.equals_a_fresh_render_of(history.document()), "seed {seed}, step {step}");
        }
        for name in ["terrain", "water"] {
            let end = &history.document().layer(land.layer(name).id).unwrap().1.terrain().unwrap().cells;
            (1..4 + 2 * u8::from(name == "terrain"))
                .for_each(|value| land.paint(name, value, end.iter().filter(|it| it.1 == value).map(|it| it.0)));
        }
        assert!(land.picture() == first_drawn(history.document()), "seed {seed}");
        assert!(screen.equals_a_fresh_render_of(&land.document), "seed {seed}");
    }
}

#[test]
fn a_baked_layer_looks_the_same_and_blocks_the_same_cells() {
    for (grid, kind) in
        both_grids().into_iter().chain([Grid::square(64)]).flat_map(|grid| [(grid, "terrain"), (grid, "water")])
    {
        let (mut random, mut land) = (fastrand::Rng::with_seed(3), Land::new(grid, 6, kind));
        if kind == "terrain" && grid.is_upright() {
            land.add_numbered_sheet(2, 3);
            land.lay_out(3, Layout::Quarters);
        }
        for cell in CellRect::from_size(6, 6).cells() {
            land.paint(kind, random.u8(..if kind == "water" { 4 } else { 6 }), [cell]);
        }
        let (before, blocked) = (land.picture(), land.document.unwalkable_terrain(land.layer(kind)));
        land.run(json!({"do": "layer.bake", "layer": kind}));
        assert!(land.picture() == before, "{kind} on {grid:?}");
        let parts = land.layer(kind).children().unwrap();
        assert!(parts.iter().all(|part| part.tiles().is_some()));
        let solid = parts.iter().find(|part| part.collision == Collision::Solid).unwrap();
        assert_eq!(blocked, solid.tiles().unwrap().cells.iter().map(|(cell, _)| cell).collect());
    }
}

#[test]
fn baking_one_terrain_of_whole_tiles_gives_one_layer_of_its_own_tiles() {
    let mut land = with_layout(Layout::Blob, 3);
    land.paint_case("terrain", 6, Case(0));
    land.run(json!({"do": "layer.bake", "layer": "terrain"}));
    assert_eq!(
        land.run(json!({"ask": "cell", "layer": "terrain", "at": [1, 1]})),
        json!({"tileset": "sheet", "tile": 36})
    );
}

#[test]
fn a_terrain_without_art_shows_only_with_markers() {
    let mut land = Land::new(Grid::square(16), 3, "terrain");
    land.run(json!({"do": "terrain.set", "layer": "terrain", "value": 9, "color": "#ff0000"}));
    land.paint_case("terrain", 9, Case(0));
    assert_eq!(land.pixel(&land.picture(), 1.5, 1.5), [0; 4]);
    let marked = first_drawn_with(&land.document, &Options { markers: true, ..Options::default() });
    assert_eq!(land.pixel(&marked, 1.5, 1.5), [178, 0, 0, 178]);
}

#[test]
fn the_built_in_art_is_whole_at_any_size_of_cell() {
    for grid in
        [1, 7, 40, 100, 1024].into_iter().flat_map(|width| [Grid::square(width), GridKind::Isometric.grid(width)])
    {
        for kind in ["terrain", "water"] {
            let land = Land::new(grid, 1, kind);
            let set = land.set(kind);
            let beach = set.water.iter().flat_map(|water| &water.beach);
            let mut arts = set.terrains.values().flat_map(|terrain| &terrain.art).chain(beach);
            assert!(arts.all(|art| missing_cases(&land.document, art, kind == "water").is_empty()));
        }
    }
}

#[test]
fn removing_a_terrain_empties_its_cells_and_its_tileset_stays_while_in_use() {
    let mut land = with_layout(Layout::Edges, 3);
    land.paint_case("terrain", 6, Case::ALL);
    let remove_sheet = AssetEdit::RemoveTileset { tileset: land.document.tilesets.named("sheet").unwrap().id };
    assert!(Edit::from(remove_sheet.clone()).apply(&mut land.document).unwrap_err().to_string().contains("in use"));
    let mut set = land.set("terrain");
    set.remove(6);
    Edit::All(vec![TerrainEdit::put_set(set).into(), remove_sheet.into()]).apply(&mut land.document).unwrap();
    assert!(land.layer("terrain").terrain().unwrap().cells.is_empty());
}

#[test]
fn a_second_level_shares_the_terrains_of_the_first() {
    let mut land = Land::new(Grid::square(16), 3, "terrain");
    land.run(json!({"do": "level.add", "name": "next"}));
    land.run(json!({"do": "layer.add", "level": "next", "kind": "terrain", "name": "terrain"}));
    assert_eq!(land.document.terrain_sets.len(), 1);
}

#[test]
fn bad_settings_are_refused_with_the_reason() {
    let mut land = with_layout(Layout::Edges, 3);
    for (line, reason) in [
        (
            json!({"do": "cells.paint", "layer": "terrain", "cells": [[0, 0]], "value": 7}),
            "no value 7; it has 1 (Ground)",
        ),
        (json!({"do": "terrain.set", "layer": "terrain", "value": 0}), "value 0 means empty"),
        (
            json!({"do": "terrain.set", "layer": "terrain", "value": 1, "tileset": "sheet", "layout": "blob", "tile": 1}),
            "12×4",
        ),
        (json!({"do": "terrain.set", "layer": "terrain", "value": 2, "lies_on": 3}), "with a lower value"),
        (json!({"do": "water.set", "layer": "terrain", "speed": 2}), "is not water"),
    ] {
        assert!(land.try_run(line).is_err_and(|error| error.contains(reason)), "{reason}");
    }
    let mut hexagons = Land::new(GridKind::Hexagonal.grid(16), 3, "tiles");
    assert!(
        hexagons.try_run(json!({"do": "layer.add", "kind": "water", "name": "sea"})).unwrap_err().contains("isometric")
    );
}

#[test]
fn values_survive_a_save_with_one_row_to_a_line() {
    let mut land = Land::new(Grid::square(16), 80, "terrain");
    land.paint("terrain", 2, [[1, 3], [4, 3], [70, 3], [33, 40]].map(CellPos::from));
    let path = land.folder.path("land.tw.json");
    tilewright::format::native::save(&land.document, &path).unwrap();
    let text = std::fs::read_to_string(&path).unwrap();
    let row = r#"{"y":3,"runs":[{"x":1,"values":[2,0,0,2]},{"x":70,"values":[2]}]},"#;
    assert!(text.lines().any(|line| line.trim() == row));
    assert!(tilewright::format::open(&path).unwrap().document == land.document);
}

#[test]
fn a_terrain_goes_on_beneath_those_that_lie_on_it() {
    let mut land = with_layout(Layout::Edges, 3);
    land.run(json!({"do": "terrain.set", "layer": "terrain", "value": 7}));
    land.run(json!({"do": "terrain.set", "layer": "terrain", "value": 8, "lies_on": 7}));
    land.paint_case("terrain", 6, Case::ALL);
    land.paint("terrain", 8, [CellPos::new(1, 1)]);
    assert_eq!(land.pixel(&land.picture(), 1.5, 1.5), [0; 4]);
    land.run(json!({"do": "terrain.set", "layer": "terrain", "value": 7, "lies_on": 6}));
    assert_eq!(land.pixel(&land.picture(), 1.5, 1.5), [2, 1, 0, 255]);
}

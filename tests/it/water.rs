use serde_json::json;
use tilewright::art::Pixmap;
use tilewright::edit::{Edit, EditError, ObjectEdit};
use tilewright::geom::{CellPos, CellRect, Grid, PixelRect, Size};
use tilewright::model::{Case, Object, Pattern};
use tilewright::render::{Band, Options, Renderer};

use crate::support::land::{Land, both_grids};
use crate::support::pictures::{first_drawn_with, plain};

fn code(land: &mut Land, at: [i32; 2]) -> String {
    land.run(json!({"ask": "cell", "layer": "water", "at": at}))["code"].as_str().unwrap().to_owned()
}

fn sea(grid: Grid, side: i32) -> Land {
    let mut land = Land::new(grid, side, "water");
    land.run(json!({"do": "cells.fill", "layer": "water", "at": [0, 0], "value": 1}));
    land.run(json!({"do": "layer.set", "layer": "water", "continues_past_edge": true}));
    land
}

/// Leaves nothing but the surface and the beach to see.
fn use_surface(land: &mut Land, surface: &Pixmap) {
    land.save_picture("surface.png", surface);
    land.run(json!({"do": "water.set", "layer": "water", "surface": "surface.png"}));
    land.run(json!({"do": "terrain.set", "layer": "water", "value": 1, "color": "#00000000"}));
}

#[test]
fn each_of_the_16_codes_draws_the_picture_named_after_it_on_squares_and_rhombuses() {
    for grid in both_grids() {
        let mut land = Land::new(grid, 3, "water");
        let cases = (0..16u8).map(|bits| {
            let [top, right, bottom, left] = [3, 2, 1, 0].map(|bit| bits >> bit & 1);
            (bits, format!("{top}-{right}-{bottom}-{left}"), Case(top | right << 2 | bottom << 4 | left << 6))
        });
        for (bits, code, _) in cases.clone() {
            let dot = |x: u32, y: u32| if (x, y) == (grid.cell.width / 2, 8) { [bits, 1, 2, 255] } else { [0; 4] };
            land.save_picture(&format!("beach_{code}.png"), &Pixmap::from_fn(grid.cell, dot));
        }
        land.run(json!({"do": "water.set", "layer": "water", "beach": "."}));
        for (bits, expected, case) in cases {
            land.paint_case("water", 1 + bits % 3, case);
            assert_eq!(code(&mut land, [1, 1]), expected);
            assert_eq!(land.pixel(&land.picture(), 1.5, 1.5), [bits, 1, 2, 255]);
        }
    }
}

#[test]
fn a_beach_names_the_codes_that_it_lacks_and_needs_none_for_open_water() {
    let mut land = Land::new(Grid::square(16), 3, "water");
    let load = json!({"do": "water.set", "layer": "water", "beach": "."});
    assert!(land.try_run(load.clone()).unwrap_err().contains("beach_0-1-0-0.png"));
    for code in Pattern::Edges.cases().map(Case::code).filter(|code| code != "0-1-0-0" && code != "1-1-1-1") {
        land.save_picture(&format!("beach_{code}.png"), &plain(Size::square(16), [9; 4]));
    }
    land.run(load);
    assert_eq!(land.run(json!({"ask": "missing-art", "layer": "water"})), json!({"beach": ["0-1-0-0"]}));
}

#[test]
fn a_beach_on_one_sheet_counts_its_codes_in_binary() {
    let mut land = Land::new(Grid::square(16), 3, "water");
    land.add_numbered_sheet(4, 4);
    land.run(json!({"do": "water.set", "layer": "water", "tileset": "sheet", "layout": "codes"}));
    land.paint("water", 1, [CellPos::new(1, 1), CellPos::new(2, 1)]);
    assert_eq!(land.pixel(&land.picture(), 1.5, 1.5), [0, 1, 0, 255]);
}

#[test]
fn beyond_the_edge_is_land_unless_the_layer_says_so_and_resizing_moves_the_edge() {
    let mut land = sea(Grid::square(16), 3);
    assert_eq!(code(&mut land, [0, 0]), "1-1-1-1");
    land.run(json!({"do": "level.resize", "left": 2}));
    assert_eq!(code(&mut land, [2, 0]), "1-1-1-0");
    land.run(json!({"do": "layer.set", "layer": "water", "continues_past_edge": false}));
    assert_eq!(code(&mut land, [2, 0]), "0-1-1-0");
}

#[test]
fn the_built_in_beach_hides_every_edge_and_corner_of_the_water() {
    for grid in both_grids().into_iter().chain([Grid::square(40)]) {
        let (mut random, mut land) = (fastrand::Rng::with_seed(1), Land::new(grid, 14, "water"));
        let wet: Vec<_> = CellRect::new(CellPos::new(1, 1), 12, 12).cells().filter(|_| random.u8(..3) > 0).collect();
        land.paint("water", 1, wet.clone());
        use_surface(&mut land, &plain(Size::square(1), [0, 0, 255, 255]));
        let (picture, origin) = (land.picture(), land.document.levels.first().unwrap().origin());
        let is_wet =
            |x: u32, y: u32| wet.contains(&grid.cell_at(origin + [f64::from(x) + 0.5, f64::from(y) + 0.5].into()));
        for (x, y) in (1..picture.size.height).flat_map(|y| (1..picture.size.width).map(move |x| (x, y))) {
            if is_wet(x, y) && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().any(|&(x, y)| !is_wet(x, y)) {
                assert!(picture.get(x, y)[0] > 200, "water shows at the edge of its cell at {x}, {y} on {grid:?}");
            }
        }
    }
}

#[test]
fn depths_shade_into_each_other() {
    let mut land = sea(Grid::square(16), 6);
    use_surface(&mut land, &plain(Size::square(1), [255; 4]));
    land.paint("water", 3, CellRect::new(CellPos::new(3, 0), 3, 6).cells());
    let reds: Vec<_> = land.picture().row(40).iter().map(|pixel| pixel[0]).collect();
    assert!(reds[0] - reds[95] > 100);
    assert!(reds.windows(2).all(|pair| pair[0].checked_sub(pair[1]).is_some_and(|step| step < 12)), "{reds:?}");
}

#[test]
fn two_copies_of_the_surface_drift_in_opposite_directions_the_upper_at_30_percent() {
    let mut land = sea(Grid::square(16), 4);
    use_surface(&mut land, &Pixmap::from_fn(Size::square(64), |x, _| [if x == 10 { 200 } else { 0 }, 0, 0, 255]));
    let lines = |land: &Land, time: f64| -> Vec<(usize, u8)> {
        let picture = first_drawn_with(&land.document, &Options { time, ..Options::default() });
        picture.row(30).iter().map(|pixel| pixel[0]).enumerate().filter(|&(_, red)| red > 0).collect()
    };
    assert_eq!(lines(&land, 0.0), [(10, 140), (42, 60)]);
    assert_eq!(lines(&land, 1.0), [(16, 140), (36, 60)]);
    land.run(json!({"do": "water.set", "layer": "water", "speed": 0}));
    assert_eq!(lines(&land, 1.0), lines(&land, 0.0));
}

#[test]
fn moving_water_is_one_patch_for_an_open_sea_and_nothing_when_none_is_in_view() {
    let land = sea(Grid::square(16), 200);
    let (level, renderer) = (land.document.levels.first().unwrap(), Renderer::default());
    let bands = Band::all(level, true).remove(0).split_at_water(&land.document, level);
    let options = Options { bare_water: bands[0].water, ..Options::default() };
    let water = |x| renderer.moving_water(&land.document, level, PixelRect::new(x, 0.0, 1300.0, 800.0), 1.0, &options);
    assert_eq!(water(0.0).unwrap().patches.len(), 1);
    assert!(water(4000.0).is_none());
}

#[test]
fn water_is_unwalkable_except_at_a_ford() {
    let mut land = sea(Grid::square(16), 3);
    land.paint("water", 2, [CellPos::new(1, 1)]);
    land.run(json!({"do": "terrain.set", "layer": "water", "value": 1, "ford": true}));
    assert_eq!(Vec::from(land.document.unwalkable_terrain(land.layer("water"))), [CellPos::new(1, 1)]);
}

fn crate_at(x: i32, y: i32) -> serde_json::Value {
    json!({"do": "object.add", "layer": "crates", "x": x, "y": y, "width": 16, "height": 16})
}

#[test]
fn water_and_objects_that_block_walking_refuse_each_other() {
    let mut land = Land::new(Grid::square(16), 4, "water");
    land.run(json!({"do": "layer.add", "kind": "objects", "name": "crates", "solid": true}));
    land.run(crate_at(16, 16));
    land.run(json!({"do": "cells.fill", "layer": "water", "at": [0, 0], "value": 2}));
    assert!(land.warnings[0].contains("[1, 1]: refused"));
    assert_eq!(land.layer("water").terrain().unwrap().cells.iter().count(), 15);
    assert!(land.try_run(crate_at(20, 16)).unwrap_err().contains("cannot stand in water"));

    let standing = land.layer("crates").objects().unwrap().objects.iter().next().unwrap().clone();
    let pushed =
        ObjectEdit::Replace { objects: vec![Object { at: [16.0, 30.0].into(), ..Object::clone(&standing) }.into()] };
    let refusal = Edit::from(pushed).apply(&mut land.document).unwrap_err();
    assert!(matches!(refusal, EditError::InWater { cells, .. } if Vec::from(cells.clone()) == [CellPos::new(1, 2)]));

    land.run(json!({"do": "layer.set", "layer": "crates", "solid": false}));
    land.run(crate_at(20, 16));
}

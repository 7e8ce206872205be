use std::sync::Arc;

use tilewright::art::{Pixmap, premultiplied};
use tilewright::geom::{CellRect, Grid, PixelPos, Size};
use tilewright::model::{Flip, Id, LooseTile, Object, Shape, Tile};
use tilewright::render::{Band, RasterRect, Viewport};

use crate::support::Screen;
use crate::support::pixel_map::{LEVEL, Map, OBJECTS, SET, TILES, small_grids, tile};

fn noisy_map(grid: Grid, random: &mut fastrand::Rng) -> Map {
    let sheet = Pixmap::from_fn(Size::new(80, 26), |_, _| premultiplied(random.u32(..).to_le_bytes()));
    let mut map = Map::new(grid, None, &sheet, Size::new(20, 26));
    map.animate(3, &[(0, 100), (1, 250)]);
    map
}

fn change_something(map: &mut Map, view: &mut Viewport, random: &mut fastrand::Rng) {
    let tile = Tile { flip: Flip::from(random.u8(..16)), ..tile(random.u32(..4)) };
    let at = PixelPos::new(random.f64() * 200.0 - 60.0, random.f64() * 160.0 - 50.0);
    let (id, cell) = (Id(random.u64(10..16)), map.level().grid.cell_at(at));
    match random.u32(..16) {
        0..4 => CellRect::new(cell, 3, 2).cells().for_each(|cell| map.put(cell.x, cell.y, tile)),
        4 => map.layer(TILES).tiles_mut().unwrap().cells.set(cell, None).unwrap(),
        5 => Arc::make_mut(&mut map.layer(TILES).tiles_mut().unwrap().loose).push(LooseTile { at, tile, opacity: 0.7 }),
        6 | 7 => {
            let object = Object::new(id, Shape::Tile(tile), at, PixelPos::new(random.f64() * 60.0, 26.0));
            map.objects().objects.push(Object { rotation: [0.0, 90.0, 33.0][random.usize(..3)], ..object });
        }
        8 => map.objects().objects.update(|other| other == id, |object| object.at = at),
        9 => {
            let lifted = map.objects().objects.remove(|other| other == id);
            lifted.into_iter().skip(random.usize(..2)).for_each(|object| map.objects().objects.push(object));
        }
        10 => map.layer(OBJECTS).opacity = random.f64(),
        11 => map.0.tilesets.get_mut(SET).unwrap().offset = (at / 10.0).round(),
        12 => view.time += random.f64() * 0.3,
        13 => view.emphasised = random.bool().then_some(TILES),
        _ => view.window = RasterRect::new(random.i64(-200..60), random.i64(-150..40), 150, 100),
    }
}

#[test]
fn cached_pages_equal_a_fresh_render_after_any_changes_on_every_grid() {
    for (seed, grid) in (0..).zip(small_grids()) {
        for scale in [1.0, 0.25, 0.0625] {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut map, mut screen) = (noisy_map(grid, &mut random), Screen::new(scale));
            let mut past = vec![map.0.clone()];
            for step in 0..40 {
                change_something(&mut map, &mut screen.view, &mut random);
                past.push(map.0.clone());
                if random.u32(..10) == 0 {
                    map.0 = past[random.usize(..past.len())].clone();
                }
                assert!(screen.equals_a_fresh_render_of(&map.0), "step {step} at {scale} on {grid:?}");
            }
        }
    }
}

#[test]
fn a_frame_costs_what_changed() {
    let (mut map, mut screen) = (noisy_map(Grid::square(16), &mut fastrand::Rng::with_seed(1)), Screen::new(1.0));
    CellRect::from_size(64, 64).cells().for_each(|cell| map.put(cell.x, cell.y, tile(0)));
    assert!(screen.update(&map.0) >= 128 * 128);
    assert_eq!(screen.update(&map.0.clone()), 0);
    map.0.levels.get_mut(LEVEL).unwrap().name = "renamed".into();
    map.put(60, 60, tile(1));
    assert_eq!(screen.update(&map.0), 0);
    assert_eq!(screen.pages.next_frame(), None);

    map.put(3, 3, tile(3));
    assert!((1..64 * 64).contains(&screen.update(&map.0)));
    assert_eq!(screen.pages.next_frame(), Some(0.1));
    screen.view.time = 0.05;
    assert_eq!(screen.update(&map.0), 0);
    screen.view.time = 0.1;
    assert!((1..32 * 32).contains(&screen.update(&map.0)));
}

#[test]
fn bands_split_only_where_parallax_changes() {
    let mut map = noisy_map(Grid::square(16), &mut fastrand::Rng::with_seed(1));
    assert_eq!(Band::all(map.level(), true).len(), 1);
    map.layer(TILES).parallax = PixelPos::new(0.5, 1.0);
    let bands = Band::all(map.level(), true);
    assert_eq!(bands.iter().map(|band| &band.layers[..]).collect::<Vec<_>>(), [[TILES], [OBJECTS]]);
    assert_eq!(bands[0].shift(map.level(), PixelPos::new(100.0, 100.0)), PixelPos::new(50.0, 0.0));
    assert_eq!(Band::all(map.level(), false).len(), 1);
}

//! The rasteriser.

use std::sync::Arc;

use tilewright::art::Pixmap;
use tilewright::geom::{CellPos, CellRect, DrawOrder, Grid, Orientation, PixelPos, PixelRect, Size};
use tilewright::model::{
    BlendMode, Color, Content, Flip, Id, ImageLayer, Layer, LooseTile, Object, ObjectOrder, Shape, Tile,
};
use tilewright::render::{Options, PngError, Renderer, picture_bounds};

use crate::support::Folder;
use crate::support::documents::bytes;
use crate::support::pixel_map::{LEVEL, Map, OBJECTS, SET, TILES, color, letters, pixmap, small_grids, tile};

fn standing(id: u64, tile: Tile, feet: [f64; 2], size: [f64; 2]) -> Object {
    Object { anchor: PixelPos::new(0.0, 1.0), ..Object::new(Id(id), Shape::Tile(tile), feet.into(), size.into()) }
}

#[test]
fn flips_turn_a_tile_as_tiled_does() {
    for (bits, expected) in (0..).zip(["ab/cd", "ba/dc", "cd/ab", "dc/ba", "ac/bd", "ca/db", "bd/ac", "db/ca"]) {
        let mut map = Map::square(2, [1, 1], "ab/cd", [2, 2]);
        map.put(0, 0, Tile { flip: Flip::from(bits), ..tile(0) });
        assert_eq!(map.picture(), expected, "flip {bits}");
    }
}

#[test]
fn an_oversize_tile_stands_on_its_cell_in_the_draw_order() {
    let mut map = Map::square(1, [3, 2], "aabb/aabb", [2, 2]);
    map.put(0, 1, tile(0));
    map.put(1, 1, tile(1));
    assert_eq!(map.picture(), "abb/abb");
    map.0.levels.get_mut(LEVEL).unwrap().grid.order = DrawOrder::LeftUp;
    assert_eq!(map.picture(), "aab/aab");
}

#[test]
fn offsets_move_tiles_and_a_layer_offset_widens_the_picture() {
    let mut map = Map::square(1, [2, 2], "b", [1, 1]);
    map.put(0, 0, tile(0));
    map.0.tilesets.get_mut(SET).unwrap().offset = PixelPos::new(0.0, 1.0);
    map.layer(TILES).offset = PixelPos::new(1.0, 0.0);
    assert_eq!(map.picture(), ".../.b.");
}

#[test]
fn loose_tiles_lie_over_cells() {
    let mut map = Map::square(2, [2, 1], "aabb/aabb", [2, 2]);
    map.put(0, 0, tile(0));
    let loose = LooseTile { at: PixelPos::new(1.0, 1.0), tile: tile(1), opacity: 1.0 };
    map.layer(TILES).tiles_mut().unwrap().loose = Arc::new(vec![loose]);
    assert_eq!(map.picture(), "aa../abb.");
}

#[test]
fn a_tile_object_stretches_and_turns_about_its_anchor() {
    let mut map = Map::square(1, [4, 4], "ab/cd", [2, 2]);
    map.objects().objects.push(standing(9, tile(0), [0.0, 2.0], [4.0, 2.0]));
    assert_eq!(map.picture(), "aabb/ccdd/..../....");
    map.objects().objects.update(|_| true, |object| (object.rotation, object.size.x) = (90.0, 2.0));
    assert_eq!(map.picture(), "..../..../ca../db..");
    assert_eq!(letters(&map.draw(1.0, &Options { objects: false, ..Options::default() })), "..../..../..../....");
}

#[test]
fn objects_sorted_by_their_feet_put_the_lower_in_front() {
    let mut map = Map::square(1, [1, 3], "ab", [1, 1]);
    map.objects().objects.push(standing(8, tile(0), [0.0, 3.0], [1.0, 2.0]));
    map.objects().objects.push(standing(9, tile(1), [0.0, 2.0], [1.0, 2.0]));
    assert_eq!(map.picture(), "b/b/a");
    map.objects().order = ObjectOrder::Feet;
    assert_eq!(map.picture(), "b/a/a");
}

#[test]
fn an_animation_shows_the_frame_of_the_moment() {
    let mut map = Map::square(1, [1, 1], "abc", [1, 1]);
    map.put(0, 0, tile(0));
    map.animate(0, &[(1, 100), (2, 300)]);
    let frames =
        [0.0, 0.099, 0.1, 0.399, 0.4].map(|time| letters(&map.draw(1.0, &Options { time, ..Options::default() })));
    assert_eq!(frames.concat(), "bbccb");
    map.animate(0, &[(2, 0), (1, 0)]);
    assert_eq!(map.picture(), "c");
}

#[test]
fn an_image_layer_repeats_along_the_chosen_axis() {
    let mut map = Map::square(1, [4, 2], "abc", [1, 1]);
    let image = Some(map.0.images.first().unwrap().id);
    map.layer(TILES).content = Content::Image(ImageLayer { image, transparent: None, repeat: [true, false] });
    map.layer(TILES).offset = PixelPos::new(1.0, 0.0);
    assert_eq!(map.picture(), "cabca/.....");
}

#[test]
fn opacity_tint_and_blend_modes_mix_colours() {
    let mixed = |change: fn(&mut Layer)| {
        let mut map = Map::square(1, [1, 1], "dg", [1, 1]);
        map.put(0, 0, tile(0));
        map.objects().objects.push(standing(9, tile(1), [0.0, 1.0], [1.0, 1.0]));
        change(map.layer(OBJECTS));
        map.draw(1.0, &Options::default()).pixels[0]
    };
    assert_eq!(mixed(|layer| layer.opacity = 0.5), [100, 200, 100, 255]);
    assert_eq!(mixed(|layer| layer.tint = Some(Color::rgb(0xff00ff))), [0, 0, 200, 255]);
    assert_eq!(mixed(|layer| layer.blend = BlendMode::Multiply), [0, 157, 0, 255]);
    assert_eq!(mixed(|layer| layer.blend = BlendMode::Add), [200, 255, 200, 255]);
    assert_eq!(mixed(|layer| layer.blend = BlendMode::Difference), [200, 0, 200, 255]);
}

#[test]
fn missing_art_shows_as_numbered_placeholders() {
    let mut map =
        Map::new(Grid::square(16), Some(CellRect::from_size(2, 1)), &Pixmap::new([32, 16].into()), Size::square(16));
    map.put(0, 0, tile(0));
    map.put(1, 0, tile(1));
    map.0.images.iter_mut().for_each(|image| image.data = None);
    let picture = map.draw(1.0, &Options::default());
    assert!(picture.pixels.iter().all(|pixel| pixel[3] > 0));
    assert_ne!(picture.cropped([0, 0], Size::square(16)), picture.cropped([16, 0], Size::square(16)));
}

#[test]
fn shapes_show_only_as_markers() {
    let mut map = Map::square(8, [2, 2], "a", [1, 1]);
    map.objects().objects.push(Object::new(Id(9), Shape::Ellipse, PixelPos::ZERO, PixelPos::new(16.0, 16.0)));
    assert!(map.draw(1.0, &Options::default()).pixels.iter().all(|pixel| pixel[3] == 0));
    let marked = map.draw(1.0, &Options { markers: true, ..Options::default() });
    assert!(marked.get(0, 0)[3] == 0 && marked.get(8, 8)[3] > 0 && marked.get(8, 0)[3] > marked.get(8, 8)[3]);
}

#[test]
fn tiles_meet_with_no_gap_at_any_scale() {
    let mut map = Map::new(
        Grid::square(10),
        Some(CellRect::from_size(90, 90)),
        &pixmap("b").resized([10, 10].into()),
        [10, 10].into(),
    );
    CellRect::from_size(90, 90).cells().for_each(|cell| map.put(cell.x, cell.y, tile(0)));
    for scale in [1.5, 0.75, 0.33, 0.25, 0.11, 0.0625, 0.01] {
        let picture = map.draw(scale, &Options::default());
        assert!(picture.pixels.iter().all(|&pixel| pixel == color('b')), "at {scale}");
    }
}

#[test]
fn reduced_art_is_averaged_and_so_are_cells_smaller_than_a_pixel() {
    let mut map = Map::square(2, [1, 1], "ab/ba", [2, 2]);
    map.put(0, 0, tile(0));
    assert_eq!(map.draw(0.5, &Options::default()).pixels, [[100, 0, 0, 255]]);
    let mut map = Map::square(1, [2, 2], "ab", [1, 1]);
    CellRect::from_size(2, 2).cells().for_each(|cell| map.put(cell.x, cell.y, tile(cell.x as u32)));
    assert_eq!(map.draw(0.5, &Options::default()).pixels, [[100, 0, 0, 255]]);
}

#[test]
fn every_grid_draws_far_flung_cells_where_it_says_they_are() {
    for grid in small_grids() {
        let mut map = Map::new(grid, None, &pixmap("b").resized(grid.cell), grid.cell);
        let cells = [[-17, -1], [-1, -16], [16, 16], [33, -40]].map(CellPos::from);
        cells.iter().for_each(|cell| map.put(cell.x, cell.y, tile(0)));
        let (corner, picture) = (picture_bounds(&map.0, map.level()).min, map.draw(1.0, &Options::default()));
        for cell in cells {
            let centre = grid.cell_centre(cell) - corner;
            assert_eq!(picture.get(centre.x as u32, centre.y as u32), color('b'), "{cell:?} on {grid:?}");
        }
        assert_eq!(picture.pixels.iter().filter(|pixel| pixel[3] > 0).count(), 4 * 16 * 8, "{grid:?}");
    }
}

#[test]
fn reduced_rhombuses_show_no_lines_between_them() {
    let grid = Grid::new(Size::new(32, 16), Orientation::Isometric);
    let inside =
        |x: u32, y: u32| grid.cell_at(PixelPos::new(f64::from(x) - 15.5, f64::from(y) + 0.5)) == CellPos::default();
    let sheet = Pixmap::from_fn(grid.cell, |x, y| color(if inside(x, y) { 'b' } else { '.' }));
    let mut map = Map::new(grid, Some(CellRect::from_size(20, 20)), &sheet, grid.cell);
    CellRect::from_size(20, 20).cells().for_each(|cell| map.put(cell.x, cell.y, tile(0)));
    let middle = PixelRect::new(-64.0, 128.0, 128.0, 64.0);
    let picture = Renderer::default().render(&map.0, map.level(), middle, 0.25, &Options::default());
    assert!(picture.pixels.iter().all(|pixel| pixel[3] >= 253));
}

#[test]
fn a_png_written_in_strips_holds_the_whole_picture() {
    let mut map = Map::square(2, [40, 40], "ab../cdef", [2, 2]);
    CellRect::from_size(40, 40)
        .cells()
        .for_each(|cell| map.put(cell.x, cell.y, tile((cell.x * cell.y % 3 / 2) as u32)));
    let (area, mut bytes) = (picture_bounds(&map.0, map.level()), Vec::new());
    let write = |scale, out: &mut Vec<u8>| {
        Renderer::default().write_png(&map.0, map.level(), area, scale, &Options::default(), out)
    };
    write(9.0, &mut bytes).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(&bytes));
    decoder.ignore_checksums(false);
    let mut read = vec![0; 720 * 720 * 4];
    decoder.read_info().unwrap().next_frame(&mut read).unwrap();
    assert!(read == map.draw(9.0, &Options::default()).pixels.as_flattened());
    assert!(matches!(write(1000.0, &mut bytes), Err(PngError::TooLarge(80_000, 80_000))));
}

#[test]
fn a_thumbnail_of_the_largest_level_has_the_asked_size() {
    let mut map = Map::square(16, [16_384, 8192], "a", [1, 1]);
    map.put(0, 0, tile(0));
    assert_eq!(Renderer::default().thumbnail(&map.0, map.level(), 128).size, Size::new(128, 64));
}

#[test]
fn absurd_sizes_and_places_are_drawn_without_taking_memory() {
    let mut map = Map::square(2, [2, 1], "ab/cd", [2, 2]);
    map.put(0, 0, tile(0));
    for (id, size) in (10..).zip([1e300, -1e300, 1e9, 0.0, 1e-300]) {
        map.objects().objects.push(Object { rotation: size, ..standing(id, tile(0), [size; 2], [size; 2]) });
    }
    map.0.tilesets.get_mut(SET).unwrap().tile_size = Size::square(u32::MAX);
    for scale in [1e-6, 0.3, 1.0, 50.0] {
        for corner in [0.0, -1e300, 1e12] {
            let (area, options) =
                (PixelRect::new(corner, corner, 4.0, 2.0), Options { markers: true, ..Options::default() });
            let picture = Renderer::default().render(&map.0, map.level(), area, scale, &options);
            assert!((1..=20_000).contains(&picture.pixels.len()));
        }
    }
}

#[test]
fn the_render_command_counts_its_region_from_the_levels_origin() {
    let mut map = Map::square(1, [2, 1], "bc", [1, 1]);
    map.put(0, 0, tile(0));
    map.put(1, 0, tile(1));
    let level = map.0.levels.get_mut(LEVEL).unwrap();
    (level.bounds, level.background) = (Some(CellRect::new(CellPos::new(-1, 0), 3, 1)), Some(Color::BLACK));
    let folder = Folder::new();
    folder.write("map.tw.json", bytes(&map.0));
    for (options, expected) in [("", ".bc"), (" --region 1,0,1,1 --scale 2", "bb/bb"), (" --background", "abc")] {
        folder.run(&format!("render map.tw.json out.png{options}"));
        assert_eq!(letters(&folder.picture("out.png")), expected);
    }
    for options in ["--scale 0", "--region 0,0,0,1", "--time nan", "--level none", "--region 0,0,9e9,9e9"] {
        assert_eq!(folder.try_run(&format!("render map.tw.json bad.png {options}"), "").status, 2, "{options}");
        assert!(!folder.path("bad.png").exists());
    }
}

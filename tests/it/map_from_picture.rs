use tilewright::art::{self, Pixmap};
use tilewright::format;
use tilewright::format::picture::{Axis, Cut, KnownTiles, Survey, guess_cut};
use tilewright::geom::{CellRect, Size};
use tilewright::model::Flip;

use crate::support::pictures::{drawn, first_drawn, import, noise, sixteen, tiled};
use crate::support::{Folder, Window};

const LINE: [u8; 4] = [255, 0, 255, 255];

/// `map` with a line around each screen of `screen` pixels.
fn with_lines(map: &Pixmap, screen: Size, thickness: u32) -> Pixmap {
    let length = |side: u32, screen: u32| side + (side / screen + 1) * thickness;
    let source = |at: u32, screen: u32| {
        Some((at % (screen + thickness)).checked_sub(thickness)? + at / (screen + thickness) * screen)
    };
    let size = Size::new(length(map.size.width, screen.width), length(map.size.height, screen.height));
    Pixmap::from_fn(size, |x, y| {
        source(x, screen.width).zip(source(y, screen.height)).map_or(LINE, |(x, y)| map.get(x, y))
    })
}

#[test]
fn a_picture_gives_its_distinct_tiles_and_a_level_that_redraws_it() {
    let picture = tiled([64, 22], Size::square(16), 79);
    let (tiles, document) = import(&picture, sixteen());
    assert_eq!(tiles, 79);
    assert!(first_drawn(&document) == picture);
}

#[test]
fn any_picture_under_any_cut_is_padded_and_never_cropped() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..60 {
        let size = Size::new(random.u32(1..40), random.u32(1..40));
        let picture =
            Pixmap::from_fn(size, |_, _| art::premultiplied([random.u8(..2) * 200, 90, 7, random.u8(..3) * 127]));
        let axes =
            [0; 2].map(|_| Axis { offset: random.u32(..30), screen: random.u32(..4), ..Axis::plain(random.u32(1..9)) });
        let redrawn = first_drawn(&import(&picture, Cut { axes, merge_flips: random.bool() }).1);
        let padding =
            axes.map(|axis| (-(axis.offset as i32)).rem_euclid((axis.tile * axis.screen.max(1)) as i32) as u32);
        let inside = |x: u32, y: u32| Some(picture.get(x.checked_sub(padding[0])?, y.checked_sub(padding[1])?));
        assert!(redrawn.cropped(padding, size) == picture, "{axes:?}");
        assert!(redrawn == Pixmap::from_fn(redrawn.size, |x, y| inside(x, y).unwrap_or_default()), "{axes:?}");
    }
}

#[test]
fn flipped_and_turned_copies_merge_into_one_tile() {
    let turns = Vec::from_iter((0..8).map(|flip| noise(Size::square(16)).flipped(Flip::from(flip))));
    let picture = Pixmap::from_fn(Size::new(128, 16), |x, y| turns[x as usize / 16].get(x % 16, y));
    assert_eq!(import(&picture, sixteen()).0, 8);
    let (tiles, document) = import(&picture, Cut { merge_flips: true, ..sixteen() });
    assert_eq!(tiles, 1);
    assert!(first_drawn(&document) == picture);
}

#[test]
fn the_tile_size_and_the_offset_are_proposed() {
    for (tile, corner) in
        [([16, 16], [0, 0]), ([8, 8], [3, 0]), ([18, 18], [5, 11]), ([32, 32], [0, 7]), ([16, 24], [0, 0])]
    {
        let whole = tiled([40, 30], tile.into(), 20);
        let picture = whole.cropped(corner, Size::new(whole.size.width - 40, whole.size.height - 40));
        let axes =
            [0, 1].map(|side| Axis { offset: (tile[side] - corner[side]) % tile[side], ..Axis::plain(tile[side]) });
        assert_eq!(guess_cut(&picture).axes, axes);
    }
}

#[test]
fn the_meadow_sample_is_recognised_from_its_picture() {
    let meadow = first_drawn(&format::open("samples/meadow.tw.json").unwrap().document);
    assert_eq!(guess_cut(&meadow), sixteen());
}

#[test]
fn lines_between_screens_are_found_and_left_out() {
    for (screens, thickness) in [([3, 2], 1), ([2, 3], 4)] {
        let map = tiled([16 * screens[0], 11 * screens[1]], Size::square(16), 30);
        let picture = with_lines(&map, Size::new(256, 176), thickness);
        let (tiles, document) = import(&picture, guess_cut(&picture));
        assert_eq!((tiles, document.levels.first().unwrap().screen), (30, Some(CellRect::from_size(16, 11))));
        assert!(first_drawn(&document) == map);
        assert_eq!(document.play.camera, tilewright::model::CameraMode::Screens);
    }
}

#[test]
fn a_drawn_grid_is_left_out_and_makes_no_screens() {
    let map = tiled([20, 15], Size::square(24), 12);
    let picture = with_lines(&map, Size::square(24), 1);
    let (tiles, document) = import(&picture, guess_cut(&picture));
    assert_eq!((tiles, document.levels.first().unwrap().screen), (12, None));
    assert!(first_drawn(&document) == map);
}

#[test]
fn a_large_plain_background_does_not_hide_that_the_rest_never_repeats() {
    let on_nothing = noise(Size::square(320)).cropped([0, 0], Size::square(1024));
    let survey = |picture: &Pixmap| Survey::of(picture, sixteen(), &KnownTiles::default()).unwrap();
    assert!(survey(&on_nothing).warning().unwrap().contains("4096 cells take 400 tiles"));
    assert_eq!(survey(&tiled([64, 22], Size::square(16), 79)).warning(), None);
}

#[test]
fn cuts_past_the_limits_are_refused() {
    let picture = noise(Size::square(20));
    let problem = |axis: Axis| {
        Survey::of(&picture, Cut { axes: [axis; 2], merge_flips: false }, &KnownTiles::default()).unwrap_err()
    };
    assert!(problem(Axis::plain(0)).contains("from 1 to 1024"));
    assert!(problem(Axis::plain(u32::MAX)).contains("from 1 to 1024"));
    assert!(problem(Axis { screen: u32::MAX, ..Axis::plain(8) }).contains("16384"));
    assert!(problem(Axis { offset: 30, screen: 1, separator: u32::MAX, tile: 8 }).contains("0×0 cells"));
}

#[test]
fn convert_makes_a_map_from_a_picture_and_several_share_their_tiles() {
    let (folder, picture) = (Folder::new(), tiled([12, 9], Size::square(16), 7));
    folder.write("map.png", picture.to_png());
    folder.write("part.png", picture.cropped([16, 16], Size::square(64)).to_png());
    folder.run("convert map.png map.tw.json --tile 16");
    folder.run("render map.tw.json back.png");
    assert!(folder.picture("back.png") == picture);

    folder.run("convert map.png part.png both.tw.json --tile 16");
    let both = folder.open("both.tw.json").document;
    assert_eq!(both.tilesets.len(), 1);
    assert!(drawn(&both, both.levels.named("part").unwrap()) == picture.cropped([16, 16], Size::square(64)));
    assert!(folder.open("map.png").warnings[0].contains("tiles of 16×16 px"));
}

#[test]
fn the_dialog_counts_tiles_live_and_makes_an_unsaved_document() {
    let (folder, picture, mut window) = (Folder::new(), tiled([30, 20], Size::square(16), 23), Window::empty());
    folder.write("overworld.png", picture.to_png());
    window.command("Map from a Picture…").choose_file(&folder.path("overworld.png")).settle();
    assert!(window.shows("23 different") && window.shows("30 × 20 cells"));
    assert!(window.fill_in("Tile width", "8").settle().shows("46 different"));
    window.fill_in("Tile width", "16").settle().click("Make Map").settle();
    assert!(first_drawn(window.document()) == picture);
    assert!(window.tab().is_unsaved() && window.tab().title() == "overworld");
}

#[test]
fn the_dialog_warns_of_a_picture_that_does_not_repeat() {
    let (folder, mut window) = (Folder::new(), Window::empty());
    folder.write("photo.png", noise(Size::square(400)).to_png());
    window.command("Map from a Picture…").choose_file(&folder.path("photo.png")).settle();
    assert!(window.shows("hardly repeats") && window.has("Make It Anyway"));
    assert!(!window.click("Cancel").editor().has_document());
}

#[test]
fn a_picture_is_matched_with_a_tileset_that_is_there_in_one_step() {
    let (folder, picture) = (Folder::new(), tiled([20, 20], Size::square(16), 12));
    let mut window = Window::with(import(&tiled([20, 20], Size::square(16), 9), sixteen()).1);
    let before = window.bytes();
    folder.write("cave.png", picture.to_png());
    window.command("Map from a Picture…").choose_file(&folder.path("cave.png")).settle();
    assert!(window.choose("Match", "map").settle().shows("3 new"));
    window.click("Make Map").settle();
    assert!(drawn(window.document(), window.level()) == picture);
    assert_eq!(window.document().levels.len(), 2);
    assert_eq!(window.keys("Ctrl+Z").bytes(), before);
}

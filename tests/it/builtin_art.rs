use tilewright::art::{self, decode};
use tilewright::model::{Image, Tileset};

fn assert_has_art_for((image, tileset): (Image, Tileset), classes: &[&str]) {
    let pixels = decode(&image.data.expect("built in").0, None).expect("a picture");
    assert_eq!(pixels.size, image.size);
    for class in classes {
        assert!(tileset.tiles.values().any(|data| data.class == *class), "no {class}");
    }
    for (&first, data) in &tileset.tiles {
        for tile in data.animation.iter().map(|frame| frame.tile).chain([first]) {
            let picture = tileset.art(tile).expect("on the sheet").picture;
            assert!(pixels.cropped(picture.corner, picture.size).pixels.iter().any(|pixel| pixel[3] > 0));
        }
    }
}

#[test]
fn the_player_has_art_for_every_state() {
    assert_has_art_for(art::player_sheet(), &["idle", "walk", "jump"]);
}

#[test]
fn every_built_in_type_has_a_look() {
    let classes = ["pickup", "key", "door", "exit", "checkpoint", "hazard", "enemy", "moving-platform", "unit"];
    assert_has_art_for(art::props_sheet(), &classes);
}

#[test]
fn every_built_in_texture_decodes_and_is_seamless() {
    for texture in art::builtin::GROUND_TEXTURES {
        let image = texture.image();
        let picture = art::decode(&image.data.unwrap().0, None).unwrap();
        assert_eq!(picture.size, image.size);
        let side = picture.size.width;
        let step = |from: u32| {
            let green = |x: u32, y: u32| picture.get(x % side, y % side)[1];
            let across = |at| green(from, at).abs_diff(green(from + 1, at));
            let down = |at| green(at, from).abs_diff(green(at, from + 1));
            (0..side).map(|at| u32::from(across(at)) + u32::from(down(at))).sum::<u32>()
        };
        let sharpest_inside = (0..side - 1).map(step).max().unwrap();
        assert!(step(side - 1) <= sharpest_inside * 11 / 10, "{}", texture.name);
    }
}

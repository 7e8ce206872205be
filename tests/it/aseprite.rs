use tilewright::art;

use crate::support::aseprite::{
    CLEAR, GREEN, GREY, RED, cel, chunk, file, layer, longs, nested_layer, picture_cel, tilemap, words,
};

fn pixels(file: &[u8]) -> Vec<[u8; 4]> {
    art::decode(file, None).unwrap().pixels
}

#[test]
fn visible_layers_are_laid_over_each_other() {
    let layers = [layer(true, 0, 0), layer(true, 0, 0), layer(false, 0, 0)].concat();
    let cels = [picture_cel(1, -1, &[GREEN; 2]), picture_cel(0, 0, &[RED; 2]), picture_cel(2, 0, &[GREY; 3])].concat();
    assert_eq!(pixels(&file([3, 1], 32, &[layers, cels])), [GREEN, RED, CLEAR]);
}

#[test]
fn layers_blend_in_their_modes() {
    let (multiply, luminosity, subtract) = (1, 15, 17);
    for (mode, wanted) in
        [(multiply, [100, 0, 0, 255]), (subtract, [0, 100, 100, 255]), (luminosity, [77, 77, 77, 255])]
    {
        let chunks = [layer(true, 0, 0), layer(true, 0, mode), picture_cel(0, 0, &[GREY]), picture_cel(1, 0, &[RED])];
        assert_eq!(pixels(&file([1, 1], 32, &chunks)), [wanted], "mode {mode}");
    }
}

#[test]
fn an_indexed_sprite_takes_its_colours_from_its_palette() {
    let palette = chunk(0x2019, &[longs(&[2, 0, 1, 0, 0]), words(&[0]), RED.into(), words(&[0]), GREEN.into()]);
    assert_eq!(pixels(&file([2, 1], 8, &[palette, layer(true, 0, 0), cel(0, 0, 0, 2, vec![0, 1])])), [CLEAR, GREEN]);
}

#[test]
fn a_tilemap_layer_is_drawn_with_its_flips() {
    assert_eq!(pixels(&tilemap()), [RED, GREEN, CLEAR, CLEAR, GREEN, RED]);
}

#[test]
fn a_file_that_is_cut_short_or_too_large_is_an_error() {
    let whole = tilemap();
    assert!((0..whole.len()).all(|length| art::decode(&whole[..length], None).is_err()));
    assert!(art::decode(&file([20_000, 1], 32, &[]), None).unwrap_err().to_string().contains("16384"));
}

#[test]
fn a_hidden_group_hides_its_layers_and_a_layer_has_its_opacity() {
    let (group, member, faint) =
        (layer(false, 1, 0), nested_layer(true, [0, 1, 0], 255), nested_layer(true, [0; 3], 128));
    let cels = [picture_cel(0, 0, &[RED; 2]), picture_cel(2, 0, &[GREY; 2]), picture_cel(3, 0, &[GREEN])].concat();
    assert_eq!(pixels(&file([2, 1], 32, &[layer(true, 0, 0), group, member, faint, cels])), [[127, 128, 0, 255], RED]);
}

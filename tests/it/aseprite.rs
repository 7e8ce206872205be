use std::io::Write;

use flate2::write::ZlibEncoder;
use tilewright::art;

use crate::command_line::Shell;
use crate::window::Window;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const GREY: [u8; 4] = [100, 100, 100, 255];
const CLEAR: [u8; 4] = [0; 4];

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    [longs(&[parts.concat().len() as u32 + 6]), words(&[kind]), parts.concat()].concat()
}

fn file([width, height]: [u16; 2], depth: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let header = [vec![0; 4], words(&[0xa5e0, 1, width, height, depth]), longs(&[1]), vec![0; 110]].concat();
    [header, longs(&[chunks.concat().len() as u32 + 16]), words(&[0xf1fa, 0, 0, 0, 0, 0]), chunks.concat()].concat()
}

fn layer(is_visible: bool, kind: u16, mode: u16) -> Vec<u8> {
    chunk(0x2004, &[words(&[is_visible.into(), kind, 0, 0, 0, mode]), vec![255, 0, 0, 0], words(&[0]), longs(&[0])])
}

fn cel(layer: u16, x: i16, kind: u16, width: u16, contents: Vec<u8>) -> Vec<u8> {
    chunk(0x2005, &[words(&[layer, x as u16, 0]), vec![255], words(&[kind]), vec![0; 7], words(&[width, 1]), contents])
}

fn picture_cel(layer: u16, x: i16, pixels: &[[u8; 4]]) -> Vec<u8> {
    cel(layer, x, 2, pixels.len() as u16, packed(pixels.as_flattened()))
}

/// One row of pixels.
pub fn sprite(pixels: &[[u8; 4]]) -> Vec<u8> {
    file([pixels.len() as u16, 1], 32, &[layer(true, 0, 0), picture_cel(0, 0, pixels)])
}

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

pub fn tilemap() -> Vec<u8> {
    const ACROSS: u32 = 1 << 31;
    let art = packed([CLEAR, CLEAR, RED, GREEN].as_flattened());
    let tiles = chunk(0x2023, &[longs(&[0, 6, 2]), words(&[2, 1, 1]), vec![0; 16], longs(&[art.len() as u32]), art]);
    let cells = [
        words(&[32]),
        longs(&[0x1fff_ffff, ACROSS, 1 << 30, 1 << 29]),
        vec![0; 10],
        packed(&longs(&[1, 0, 1 | ACROSS])),
    ];
    file([6, 1], 32, &[tiles, layer(true, 2, 0), cel(0, 0, 3, 3, cells.concat())])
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
fn a_dropped_file_becomes_a_tileset_that_remembers_it() {
    let (folder, mut window) = (Shell::new(), Window::empty());
    folder.write("cave.aseprite", sprite(&[RED, GREEN]));
    window.drop_file(&folder.path("cave.aseprite")).fill_in("Tile width", "1").fill_in("Tile height", "1").click("Add");
    let image = window.document().images.first().unwrap();
    assert_eq!(image.source, Some(folder.path("cave.aseprite")));
    assert!(window.bytes().contains("data:image/png"));
}

//! Aseprite's files, put together byte by byte.

use std::io::Write;

use flate2::write::ZlibEncoder;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const GREY: [u8; 4] = [100, 100, 100, 255];
pub const CLEAR: [u8; 4] = [0; 4];

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    [longs(&[parts.concat().len() as u32 + 6]), words(&[kind]), parts.concat()].concat()
}

pub fn file([width, height]: [u16; 2], depth: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let header = [vec![0; 4], words(&[0xa5e0, 1, width, height, depth]), longs(&[1]), vec![0; 110]].concat();
    [header, longs(&[chunks.concat().len() as u32 + 16]), words(&[0xf1fa, 0, 0, 0, 0, 0]), chunks.concat()].concat()
}

pub fn layer(is_visible: bool, kind: u16, mode: u16) -> Vec<u8> {
    nested_layer(is_visible, [kind, 0, mode], 255)
}

pub fn nested_layer(is_visible: bool, [kind, depth, mode]: [u16; 3], opacity: u8) -> Vec<u8> {
    let head = words(&[is_visible.into(), kind, depth, 0, 0, mode]);
    chunk(0x2004, &[head, vec![opacity, 0, 0, 0], words(&[0]), longs(&[0])])
}

pub fn cel(layer: u16, x: i16, kind: u16, width: u16, contents: Vec<u8>) -> Vec<u8> {
    chunk(0x2005, &[words(&[layer, x as u16, 0]), vec![255], words(&[kind]), vec![0; 7], words(&[width, 1]), contents])
}

pub fn picture_cel(layer: u16, x: i16, pixels: &[[u8; 4]]) -> Vec<u8> {
    cel(layer, x, 2, pixels.len() as u16, packed(pixels.as_flattened()))
}

/// One row of pixels.
pub fn sprite(pixels: &[[u8; 4]]) -> Vec<u8> {
    file([pixels.len() as u16, 1], 32, &[layer(true, 0, 0), picture_cel(0, 0, pixels)])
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

//! The variants in which files come, and the marks that git leaves in them.

use png::{BitDepth, ColorType};
use tilewright::art;
use tilewright::model::Id;

use crate::foreign::Folder;
use crate::window::bytes;
use crate::{ldtk, tiled_export};

/// A black pixel and a white one.
fn two_pixels() -> Vec<Vec<u8>> {
    let kinds: [(_, _, &[u8]); 6] = [
        (ColorType::Grayscale, BitDepth::One, &[0x40]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 255, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 255, 255]),
        (ColorType::Indexed, BitDepth::Four, &[0x10]),
        (ColorType::Rgb, BitDepth::Eight, &[0, 0, 0, 255, 255, 255]),
        (ColorType::Rgb, BitDepth::Sixteen, &[0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 255, 255]),
    ];
    let encode = |(color, depth, row)| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(vec![255, 255, 255, 0, 0, 0]);
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        file
    };
    kinds.map(encode).into()
}

/// A small map of each format that is text, by its file's name.
pub fn maps() -> (Folder, [&'static str; 5]) {
    let folder = Folder::new();
    let document = folder.import("map.tmx", tiled_export::every_feature(""));
    folder.export(&document, "map.tmj");
    folder.export(&document, "map.gmt");
    folder.write("cave.png", crate::foreign::png(40, 32)).write("map.ldtk", format!("{:#}", ldtk::project()));
    (folder, ["saved.tw.json", "map.tmx", "map.tmj", "map.gmt", "map.ldtk"])
}

/// An import's ids are hashes of its text.
fn without_ids(folder: &Folder, name: &str) -> String {
    bytes(&folder.open(name).document)
        .split('"')
        .filter(|part| part.len() != 16 || part.parse::<Id>().is_err())
        .collect()
}

#[test]
fn grey_indexed_and_16_bit_pictures_decode() {
    for file in two_pixels() {
        assert_eq!(art::decode(&file, None).unwrap().pixels, [[0, 0, 0, 255], [255; 4]]);
    }
}

#[test]
fn every_format_gives_the_same_map_with_a_byte_order_mark_in_utf_16_and_with_crlf() {
    let (folder, names) = maps();
    for name in names {
        let (text, expected) = (folder.read(name), without_ids(&folder, name));
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(order));
        let crlf = text.replace('\n', "\r\n").into_bytes();
        for (index, variant) in
            [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), crlf].iter().enumerate()
        {
            assert!(without_ids(folder.write(name, variant), name) == expected, "variant {index} of {name}");
        }
    }
}

#[test]
fn every_format_is_refused_when_cut_short_or_left_with_git_s_marks() {
    let (folder, names) = maps();
    for name in names {
        let text = folder.read(name);
        let (start, rest) = text.split_at(text.match_indices('\n').nth(2).unwrap().0);
        let refusal = folder.refusal(name, format!("{start}\n<<<<<<< HEAD\n=======\n>>>>>>> other{rest}"));
        assert_eq!(refusal, format!("{name}:4:1: git's conflict marks are in this file; resolve the conflict first"));
        let length =
            if name == "map.gmt" { text.find('\n').unwrap() + 2 } else { text.floor_char_boundary(text.len() / 2) };
        assert!(folder.refusal(name, &text[..length]).starts_with(&format!("{name}:")));
    }
}

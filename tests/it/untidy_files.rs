//! Files as other programs and people leave them: each is read right, or its fault is named.

use base64::prelude::{BASE64_STANDARD, Engine};
use png::{BitDepth, ColorType};
use tilewright::art;
use tilewright::format::{self, native};
use tilewright::model::Id;

use crate::support::documents::bytes;
use crate::support::drawn_map::document;
use crate::support::foreign::{TILESET, map_of_each_format, tmx};
use crate::support::pictures::sheet_png;
use crate::support::{Folder, Window};

#[test]
fn a_refusal_names_the_cause_in_a_designers_words() {
    let folder = Folder::new();
    let native = |rest: &str| format!(r#"{{"format": "tilewright", "version": {rest}}}"#);
    let far = r#"<objectgroup><object name="Far" x="1e308" y="-1e308"/></objectgroup>"#;
    let cases = [
        ("a.tmx", String::new(), "a.tmx: the file is empty"),
        ("a.tmj", "// mine\n{}".into(), "a.tmj:1:1: this is not JSON, which has no comments"),
        ("a.tw.json", native("1.0"), r#"with a whole number as its "version""#),
        (
            "a.tw.json",
            native(r#"1, "play": {"view": [1.5, 2]}"#),
            "`1.5`, expected a whole number that is not negative",
        ),
        ("a.world", r#"{"maps": [{"fileName": "cave.tmx"}]}"#.into(), r#"was found, such as "cave.tmx""#),
        (
            "a.tmx",
            tmx(r#"orientation="isometric" tilewidth="32""#, far),
            r#"object "Far": its place is not a finite number"#,
        ),
    ];
    for (name, text, cause) in cases {
        let refusal = folder.refusal(name, text);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

/// The text in Latin-1.
fn latin(text: &str) -> Vec<u8> {
    text.chars().map(|letter| letter as u8).collect()
}

#[test]
fn a_file_that_a_map_refers_to_is_held_to_the_same_rules() {
    let folder = Folder::with_sheet();
    let uses = r#"<tileset firstgid="1" source="a.tsx"/><tileset firstgid="9" source="a.tsj"/>
        <objectgroup><object id="1" template="a.tx"/></objectgroup>"#;
    let parts = [
        ("a.world", r#"{"maps": [{"fileName": "a.tmx"}], "by": "Café"}"#.into()),
        ("a.tmx", tmx(r#"class="Café""#, uses)),
        ("a.tsx", TILESET.replace(r#"name="sheet""#, r#"name="Café""#)),
        ("a.tsj", r#"{"name": "Café", "tilewidth": 8, "tileheight": 8, "tiles": []}"#.into()),
        ("a.tx", r#"<template><object name="Café"/></template>"#.into()),
    ];
    parts.iter().for_each(|(name, text)| _ = folder.write(name, text));
    for (name, text) in &parts {
        let warnings = folder.write(name, latin(text)).open("a.world").warnings;
        assert!(
            matches!(&warnings[..], [it] if it.contains(&format!("{name}:")) && it.contains("not UTF-8")),
            "{name}"
        );
        for (untidy, cause) in [(String::new(), "the file is empty"), (format!("<<<<<<< HEAD\n{text}"), "git's")] {
            let error = format::open(folder.write(name, untidy).path("a.world")).unwrap_err();
            assert!(error.file.ends_with(name) && error.problem.starts_with(cause), "{error}");
        }
        folder.write(name, text);
    }
    assert!(Window::with_map("a").drop_file(&folder.file("a.tsx", latin(&parts[2].1))).shows("this is not UTF-8"));
}

#[test]
fn a_script_that_is_not_utf_8_gets_a_warning_and_such_a_map_is_not_merged() {
    let (folder, text) = (Folder::new(), bytes(&document("a")));
    folder.write("base.tw.json", &text).write("script", latin(r#"{"do": "level.add", "name": "Café"}"#));
    assert!(folder.try_run("run base.tw.json script", "").errors.contains("script:1:33: this is not UTF-8"));
    folder.write("ours.tw.json", &text).write("theirs.tw.json", latin(&text.replace("Cave", "Café")));
    assert!(folder.try_run("merge base.tw.json ours.tw.json theirs.tw.json", "").errors.contains("not UTF-8"));
    assert_eq!(folder.read("ours.tw.json"), text);
}

#[test]
fn what_could_not_be_read_as_it_was_meant_gets_a_warning() {
    let folder = Folder::new();
    let warning = |name, bytes: Vec<u8>| folder.write(name, bytes).open(name).warnings.concat();

    assert!(
        warning("a.tmx", latin(&tmx("", r#"<objectgroup name="Café"/>"#))).contains("a.tmx:3:23: this is not UTF-8")
    );
    assert_eq!(warning("a.tmx", tmx("", "<objectgroup name=\"Caf\u{fffd}\"/>").into()), "");

    let typed = tmx("", r#"<properties><property name="solid" type="Bool" value="true"/></properties>"#);
    assert!(warning("a.tmx", typed.into()).contains(r#"the unknown type "Bool" are read as text"#));

    native::save(&document("a"), &folder.path("a.tw.json")).unwrap();
    let [whole, cut] = [&sheet_png(26, 1)[..], &sheet_png(26, 1)[..40]].map(|bytes| BASE64_STANDARD.encode(bytes));
    let damaged = folder.read("a.tw.json").replace(&whole, &cut);
    assert!(warning("a.tw.json", damaged.into()).contains(r#"the image "letters.png" is damaged"#));
}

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
    let (folder, names) = map_of_each_format();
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
    let (folder, names) = map_of_each_format();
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

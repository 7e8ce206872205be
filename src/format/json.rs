//! JSON parsing for every format that is written in it.

use std::path::Path;

use serde::Deserialize;
use serde_json::de::StrRead;

use super::{FileError, Place};
use crate::model::limits::NESTING;

/// A group or a property takes three levels of JSON, and the deepest property may be in the deepest group.
pub const DEEPEST: usize = 6 * NESTING + 32;

/// Parses `text`, which came from `file`. It allows deeper nesting than `serde_json` does by itself.
pub fn parse<'a, T: Deserialize<'a>>(file: &Path, text: &'a str) -> Result<T, FileError> {
    parse_with(file, text, |parser| T::deserialize(parser))
}

/// Like [`parse`], for a caller that drives the parser itself.
pub fn parse_with<'a, T>(
    file: &Path,
    text: &'a str,
    read: impl FnOnce(&mut serde_json::Deserializer<StrRead<'a>>) -> serde_json::Result<T>,
) -> Result<T, FileError> {
    if let Some(offset) = too_deep_at(text) {
        let problem = format!("groups or properties are nested more than {NESTING} deep, the limit");
        return Err(FileError::new(file, problem).at(Place::of_byte(text, offset)));
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    parser.disable_recursion_limit();
    read(&mut parser)
        .and_then(|value| parser.end().map(|()| value))
        .map_err(|error| FileError::json(file, &error).or_conflict_marks(file, text))
}

/// The parser's complaint without its place, and with none of Rust's names for numbers.
pub fn in_words(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").filter(|_| error.line() > 0).map_or(&*message, |(cause, _)| cause);
    match cause.rsplit_once(", expected ") {
        _ if error.is_eof() => "the text ends too early; it may have been cut short".into(),
        _ if cause == "expected value" => "this is not JSON, which has no comments, bare words or NaN".into(),
        Some((found, "f64")) => format!("{found}, expected a number"),
        Some((found, "i32" | "i64")) => format!("{found}, expected a whole number"),
        Some((found, "u8")) => format!("{found}, expected a whole number from 0 to 255"),
        Some((found, "u16" | "u32" | "u64")) => format!("{found}, expected a whole number that is not negative"),
        _ => cause.into(),
    }
}

fn too_deep_at(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let is_too_deep = |bracket: &Bracket| {
        depth = if bracket.opens { depth + 1 } else { depth.saturating_sub(1) };
        depth > DEEPEST
    };
    brackets(text).find(is_too_deep).map(|bracket| bracket.offset)
}

/// Either end of a list or of a map.
pub(super) struct Bracket {
    pub offset: usize,
    pub opens: bool,
}

/// Those outside strings. Nothing is checked, which makes it many times quicker than parsing.
pub(super) fn brackets(text: &str) -> impl Iterator<Item = Bracket> {
    const BLOCK: usize = 64;
    // Most of a large map is digits or base64, which this test skips a block at a time.
    let matters = |block: &[u8]| block.iter().fold(false, |found, &byte| found | (byte == b'"') | (byte | 0x20 > b'z'));
    let blocks = text.as_bytes().chunks(BLOCK).enumerate().filter(move |(_, block)| matters(block));
    let (mut in_string, mut escaped) = (false, None);
    blocks.flat_map(|(index, block)| (index * BLOCK..).zip(block)).filter_map(move |(offset, byte)| {
        match byte {
            _ if escaped == Some(offset) => {}
            b'"' => in_string = !in_string,
            b'\\' if in_string => escaped = Some(offset + 1),
            b'[' | b'{' | b']' | b'}' if !in_string => {
                return Some(Bracket { offset, opens: matches!(byte, b'[' | b'{') });
            }
            _ => {}
        }
        None
    })
}

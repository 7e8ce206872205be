//! The format has no quoting. So that any text survives, white space in it is written as in URLs (`%20`), and no
//! text at all as `-`.

use std::fmt::Write;

const EMPTY: &str = "-";

/// The characters that `%` and two hex digits may stand for. Any other such sequence is plain text.
fn is_special(byte: u8) -> bool {
    byte <= b' ' || b"%#-".contains(&byte)
}

fn escape_at(text: &str) -> Option<char> {
    let digits = text.strip_prefix('%')?.get(..2).filter(|it| it.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    u8::from_str_radix(digits, 16).ok().filter(|&byte| is_special(byte)).map(char::from)
}

/// As one field of a line.
pub fn field(text: &str) -> String {
    encode(text, false)
}

/// As the rest of a line, where spaces between words can stay.
pub fn title(text: &str) -> String {
    encode(text, true)
}

fn encode(text: &str, keeps_spaces: bool) -> String {
    let mut out = String::new();
    for (at, letter) in text.char_indices() {
        let needs_escape = match letter {
            ' ' => !keeps_spaces || at == 0 || at + 1 == text.len(),
            '%' => escape_at(&text[at..]).is_some(),
            '#' => at == 0,
            '-' => text == EMPTY,
            _ => letter < ' ',
        };
        let _ = if needs_escape { write!(out, "%{:02X}", u32::from(letter)) } else { out.write_char(letter) };
    }
    if out.is_empty() { EMPTY.to_owned() } else { out }
}

pub fn decode(word: &str) -> String {
    let (mut out, mut rest) = (String::new(), if word == EMPTY { "" } else { word });
    while let Some(letter) = rest.chars().next() {
        let escaped = escape_at(rest);
        out.push(escaped.unwrap_or(letter));
        rest = &rest[if escaped.is_some() { "%20".len() } else { letter.len_utf8() }..];
    }
    out
}

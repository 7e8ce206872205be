//! Damage that keeps most of a file's structure, so that it gets past the first checks of a parser.

use fastrand::Rng;
use serde_json::{Value as Json, json};

const NUMBERS: [&str; 24] = [
    "0",
    "1",
    "-1",
    "2",
    "3",
    "255",
    "256",
    "1023",
    "1024",
    "16384",
    "16385",
    "65535",
    "1048575",
    "16777216",
    "-16777216",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "0.5",
    "1e-300",
    "1e308",
    "-1e308",
];
const WORDS: [&str; 14] = ["", " ", "NaN", "inf", "é🌋", "#", "../..", "&#0;", "&amp;", "\"", "<", "%", "\\", "true"];

/// A copy of a file with one to three faults.
pub fn mutate(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    (0..random.usize(1..=3)).fold(bytes.to_vec(), |bytes, _| match (str::from_utf8(&bytes), random.u8(..20)) {
        (Err(_), _) | (Ok(""), _) | (_, 0) => in_bytes(bytes, random),
        (Ok(text), choice) => match serde_json::from_str(text) {
            Ok(json) if choice > 6 => in_tree(json, random).to_string().into_bytes(),
            _ => in_text(text, random).into_bytes(),
        },
    })
}

fn in_bytes(mut bytes: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    let at = random.usize(..=bytes.len());
    let end = bytes.len().min(at + (1 << random.u8(..3)));
    match random.u8(..8) {
        0 => bytes.truncate(at),
        1 => _ = bytes.drain(at..end),
        2..5 => bytes[at..end].fill(random.choice([0, 1, 0x7f, 0x80, 0xff]).unwrap()),
        _ => random.fill(&mut bytes[at..end]),
    }
    bytes
}

/// Changes a number or a word, or takes out, repeats or moves a tag or a line.
fn in_text(text: &str, random: &mut Rng) -> String {
    let is_separator = |sign: char| !sign.is_alphanumeric() && !"-.".contains(sign);
    let (words, choice) = (Vec::from_iter(text.split(is_separator).filter(|word| !word.is_empty())), random.u8(..10));
    let numbers = Vec::from_iter(words.iter().copied().filter(|word| word.parse::<f64>().is_ok()));
    let pieces = Vec::from_iter(text.split_inclusive(['>', '\n']));
    let (old, new) = match choice {
        0..5 => (random.choice(numbers), random.choice(NUMBERS).map(String::from)),
        5 => (random.choice(&words).copied(), random.choice(WORDS).map(String::from)),
        6 => (random.choice(&words).copied(), random.choice(&words).map(|word| word.to_string())),
        7 => (random.choice(pieces), None),
        _ => {
            let (piece, other) = (pieces[random.usize(..pieces.len())], pieces[random.usize(..pieces.len())]);
            (Some(piece), Some(format!("{piece}{other}")))
        }
    };
    let Some(old) = old else { return text.to_owned() };
    let start = old.as_ptr().addr() - text.as_ptr().addr();
    [&text[..start], &new.unwrap_or_default(), &text[start + old.len()..]].concat()
}

/// Replaces, removes or repeats one value.
fn in_tree(mut json: Json, random: &mut Rng) -> Json {
    let mut pointers = Vec::new();
    list_pointers(&json, String::new(), &mut pointers);
    let pointer = random.choice(&pointers).unwrap();
    // A value from a field of the same name is likely to be of the right kind.
    let namesakes = pointers.iter().filter(|other| other.rsplit('/').next() == pointer.rsplit('/').next());
    let namesake = json.pointer(random.choice(Vec::from_iter(namesakes)).unwrap()).unwrap().clone();
    match (json.pointer_mut(pointer).unwrap(), random.u8(..4)) {
        (value, 0) => *value = namesake,
        (value @ Json::Number(_), _) => *value = random.choice(NUMBERS).unwrap().parse().unwrap(),
        (Json::Bool(switch), _) => *switch = !*switch,
        (Json::String(text), 1 | 2) => *text = random.choice(WORDS).unwrap().into(),
        (Json::Array(items), 1) if !items.is_empty() => _ = items.remove(random.usize(..items.len())),
        (Json::Array(items), 2) if !items.is_empty() => items.push(items[random.usize(..items.len())].clone()),
        (Json::Object(fields), 1 | 2) if !fields.is_empty() => {
            let key = fields.keys().nth(random.usize(..fields.len())).unwrap().clone();
            fields.shift_remove(&key);
        }
        (value, _) => *value = random.choice([json!(null), json!([]), json!({}), json!(0), json!([value])]).unwrap(),
    }
    json
}

fn list_pointers(json: &Json, pointer: String, all: &mut Vec<String>) {
    let items = json.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    let fields =
        json.as_object().into_iter().flatten().map(|(key, it)| (key.replace('~', "~0").replace('/', "~1"), it));
    items.chain(fields).for_each(|(step, inner)| list_pointers(inner, format!("{pointer}/{step}"), all));
    all.push(pointer);
}

use serde_json::Value as Json;

use super::{Item, Node};

pub fn write(root: &Node) -> String {
    let mut out = String::new();
    write_node(&mut out, root, 0);
    out.push('\n');
    out
}

pub fn write_objects(groups: usize, list: impl FnOnce(&mut dyn FnMut(&Node))) -> String {
    // The map and each group add a list of layers, and a layer in it.
    let (mut out, depth) = (String::new(), 2 * (groups + 1) + 1);
    list(&mut |object| {
        let is_later = !out.is_empty();
        start_line(&mut out, is_later, depth + 1);
        write_node(&mut out, object, depth + 1);
    });
    if !out.is_empty() {
        start_line(&mut out, false, depth);
    }
    out
}

fn write_node(out: &mut String, node: &Node, depth: usize) {
    // Tiled sorts them too, so a map edited in place differs little.
    let mut fields: Vec<_> = node.fields.iter().collect();
    fields.sort_by_key(|(key, _)| key);
    write_lines(out, ['{', '}'], &fields, depth, |out, (key, item)| {
        write_text(out, key);
        out.push(':');
        write_item(out, item, depth + 1);
    });
}

fn write_item(out: &mut String, item: &Item, depth: usize) {
    match item {
        Item::Text(text) => write_text(out, text),
        Item::Written(pieces) => {
            out.push('[');
            out.extend(pieces.iter().map(String::as_str));
            out.push(']');
        }
        Item::Node(node) => write_node(out, node, depth),
        Item::List(items) if matches!(items.first(), Some(Item::Node(_))) => {
            write_lines(out, ['[', ']'], items, depth, |out, item| write_item(out, item, depth + 1));
        }
        Item::Whole(value) => out.push_str(itoa::Buffer::new().format(*value)),
        _ => out.push_str(&Json::from(item.clone()).to_string()),
    }
}

fn write_text(out: &mut String, text: &str) {
    out.push_str(&serde_json::to_string(text).unwrap_or_default());
}

fn write_lines<T>(out: &mut String, brackets: [char; 2], parts: &[T], depth: usize, write: impl Fn(&mut String, &T)) {
    out.push(brackets[0]);
    for (index, part) in parts.iter().enumerate() {
        start_line(out, index > 0, depth + 1);
        write(out, part);
    }
    if !parts.is_empty() {
        start_line(out, false, depth);
    }
    out.push(brackets[1]);
}

fn start_line(out: &mut String, after_comma: bool, depth: usize) {
    out.push_str(if after_comma { ",\n" } else { "\n" });
    out.extend(std::iter::repeat_n(' ', depth));
}

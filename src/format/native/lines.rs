//! Lays JSON out so that a diff shows what was edited: one row, object or paint chunk to a line.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// Lists of things that hold further such lists.
const BRANCHES: [&str; 3] = ["levels", "layers", "group"];
/// Lists whose items take one line each, however large.
const LEAVES: [&str; 4] = ["rows", "list", "chunks", "loose"];
/// Their keys are the user's or another program's, and so mean nothing here.
const OPAQUE: [&str; 2] = ["properties", "foreign"];

#[derive(Clone, Copy)]
struct Container {
    line_per_item: bool,
    /// Nothing nested in it is broken into lines.
    sealed: bool,
}

#[derive(Default)]
pub struct Lines {
    open: Vec<Container>,
    /// The latest key outside any sealed container, until the value after it begins.
    key: String,
    in_key: bool,
}

impl Lines {
    fn innermost(&self) -> Container {
        self.open.last().copied().unwrap_or(Container { line_per_item: false, sealed: false })
    }

    fn begin<W: Write + ?Sized>(&mut self, out: &mut W, bracket: u8) -> io::Result<()> {
        let (key, depth, is_list) = (self.key.as_str(), self.open.len(), bracket == b'[');
        let is_tileset_tiles = key == "tiles" && depth == 3;
        let is_leaves = is_list && LEAVES.contains(&key) || is_tileset_tiles;
        let line_per_item = is_leaves || is_list && (depth == 1 || BRANCHES.contains(&key));
        let sealed = self.innermost().sealed || is_leaves || OPAQUE.contains(&key);
        self.open.push(Container { line_per_item, sealed });
        self.key.clear();
        out.write_all(&[bracket])
    }

    /// An empty list closes on a line of its own too, so that filling two neighbouring ones merges cleanly.
    fn end<W: Write + ?Sized>(&mut self, out: &mut W, bracket: u8) -> io::Result<()> {
        if self.open.pop().is_some_and(|container| container.line_per_item) {
            self.new_line(out)?;
        }
        self.key.clear();
        out.write_all(&[bracket])
    }

    fn new_line<W: Write + ?Sized>(&self, out: &mut W) -> io::Result<()> {
        let indent = 2 * self.open.iter().filter(|container| container.line_per_item).count();
        write!(out, "\n{:indent$}", "")
    }

    #[inline]
    fn separate<W: Write + ?Sized>(&self, out: &mut W, first: bool) -> io::Result<()> {
        let container = self.innermost();
        if !first {
            out.write_all(b",")?;
        }
        match container {
            Container { line_per_item: true, .. } => self.new_line(out),
            Container { sealed: false, .. } if !first => out.write_all(b" "),
            _ => Ok(()),
        }
    }
}

impl Formatter for Lines {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b'[')
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b']')
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b'{')
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b'}')
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.key.clear();
        self.in_key = !self.innermost().sealed;
        self.separate(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.in_key = false;
        out.write_all(if self.innermost().sealed { b":" } else { b": " })
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if self.in_key {
            self.key.push_str(fragment);
        }
        out.write_all(fragment.as_bytes())
    }
}

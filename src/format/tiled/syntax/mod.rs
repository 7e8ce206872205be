//! Tiled's two syntaxes. Both are read into, and written from, one tree that has the shape of the JSON form.

mod conversions;
mod json_reader;
mod json_writer;
mod tree;
mod xml_reader;
mod xml_shape;
mod xml_writer;

use std::path::Path;

pub use tree::{Item, Node};

use crate::format::{FileError, Place, json};

#[derive(Debug)]
pub enum Fault {
    /// In the text that is being read.
    Here { address: usize, problem: String },
    /// In a file that it refers to.
    Elsewhere(FileError),
}

impl From<FileError> for Fault {
    fn from(error: FileError) -> Self {
        Self::Elsewhere(error)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Xml,
    Json,
}

/// Parses `text`, hands its root to `use_root`, and gives any fault its file, line and column.
/// The root's `type` says what the file holds, except in old JSON files.
pub fn read<'a, T>(
    file: &Path,
    text: &'a str,
    use_root: impl FnOnce(Node<'a>) -> Result<T, Fault>,
) -> Result<T, FileError> {
    let root = match Syntax::of(text) {
        Syntax::Xml => xml_reader::parse(text),
        Syntax::Json => Ok(json::parse(file, text)?),
    };
    root.and_then(use_root).map_err(|fault| match fault {
        Fault::Here { address, problem } => {
            FileError::new(file, problem).at(Place::of_byte(text, address.saturating_sub(text.as_ptr().addr())))
        }
        Fault::Elsewhere(error) => error,
    })
}

impl Syntax {
    pub fn of(text: &str) -> Self {
        if text.trim_start().starts_with('<') { Self::Xml } else { Self::Json }
    }

    pub fn write(self, root: &Node) -> String {
        match self {
            Self::Xml => xml_writer::write(root),
            Self::Json => json_writer::write(root),
        }
    }

    /// The objects of a layer that is inside so many groups. Each is written as `list` gives it, since the tree of them
    /// all would take ten times the memory of their text.
    pub fn write_objects(self, groups: usize, list: impl FnOnce(&mut dyn FnMut(&Node))) -> Item<'static> {
        Item::Written(vec![match self {
            Self::Xml => xml_writer::write_objects(groups, list),
            Self::Json => json_writer::write_objects(groups, list),
        }])
    }
}

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    /// The map, or a file that it refers to.
    pub file: PathBuf,
    /// `None` where the fault is the whole file's.
    pub place: Option<Place>,
    /// The cause and, where there is one, the remedy.
    pub problem: String,
}

/// A place in a text. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Lines end at line feeds.
    pub line: usize,
    /// From the start of the line.
    pub column: usize,
}

impl Place {
    pub(crate) fn of_byte(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self { line: before.matches('\n').count() + 1, column: last_line.chars().count() + 1 }
    }
}

impl FileError {
    pub(crate) fn new(file: &Path, problem: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), place: None, problem: problem.to_string() }
    }

    #[must_use]
    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub(crate) fn io(file: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new(file, "no such file or folder; check the path"),
            _ => Self::new(file, error),
        }
    }

    /// Where git has left its marks in the text that could not be read, they are the cause.
    #[must_use]
    pub(crate) fn or_conflict_marks(self, file: &Path, text: &str) -> Self {
        let mark = text.match_indices("<<<<<<< ").find(|&(at, _)| at == 0 || text[..at].ends_with('\n'));
        let problem = "git's conflict marks are in this file; resolve the conflict first";
        mark.map_or(self, |(offset, _)| Self::new(file, problem).at(Place::of_byte(text, offset)))
    }

    pub(crate) fn json(file: &Path, error: &serde_json::Error) -> Self {
        let place = Place { line: error.line(), column: error.column().max(1) };
        Self { place: (place.line > 0).then_some(place), ..Self::new(file, super::json::in_words(error)) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.file.display())?;
        if let Some(Place { line, column }) = self.place {
            write!(out, ":{line}:{column}")?;
        }
        write!(out, ": {}", self.problem)
    }
}

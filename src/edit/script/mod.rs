//! Scripts: one JSON object a line, each an edit or a question, naming things as people do.

mod assets;
mod cells;
mod commands;
mod layers;
mod levels;
mod library;
mod names;
mod objects;
mod paint;
mod plain;
mod questions;
mod terrain;
mod tiles;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};
use serde_path_to_error::Segment;

use super::{EditError, History, Skipped};
use crate::format::{FileError, Files, Place, json, open_image};
use crate::geom::{CellPos, CellSet};
use crate::model::{Document, Id, Image, Level};
use commands::Command;
use names::Names;
use questions::Question;

/// The document after a script, and what the script printed.
#[derive(Debug)]
pub struct Outcome {
    pub document: Document,
    /// One for each question.
    pub answers: Vec<Json>,
    pub warnings: Vec<String>,
}

/// Runs the script `text`, which came from `path`. The first bad line stops it.
pub fn run(document: Document, path: &Path, text: &str, files: &dyn Files) -> Result<Outcome, FileError> {
    let last_id = document.identities().fold(Id::default(), Id::copy_of);
    let mut script = Script { history: History::new(document), path: path.to_owned(), files, last_id };
    let (mut answers, mut warnings) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        let fields = serde_json::from_str(text)
            .map_err(|error| FileError::json(path, &error).at(Place { line, column: error.column().max(1) }))?;
        match script.step(fields).map_err(|error| FileError::new(path, error).at(Place { line, column: 1 }))? {
            Reply::Answer(answer) => answers.push(answer),
            Reply::Warnings(found) => {
                warnings.extend(found.iter().map(|it| format!("{}:{line}: {it}", path.display())))
            }
        }
    }
    script.history.document().validate().map_err(|invalid| FileError::new(path, invalid))?;
    Ok(Outcome { document: script.history.document().clone(), answers, warnings })
}

struct Script<'a> {
    history: History,
    path: PathBuf,
    files: &'a dyn Files,
    /// A hash of the document and of every line so far, from which new identities are repeatable.
    last_id: Id,
}

enum Reply {
    Answer(Json),
    Warnings(Vec<String>),
}

impl Script<'_> {
    /// The picture in a file named relative to the script.
    fn image(&self, file: &str) -> Result<Arc<Image>, EditError> {
        let path = self.path.parent().unwrap_or(Path::new("")).join(file);
        open_image(&path, self.files).map(Arc::new).map_err(|error| EditError::refused(error.to_string()))
    }

    fn step(&mut self, mut fields: Map<String, Json>) -> Result<Reply, EditError> {
        let level = fields.shift_remove("level").map(|name| parse_field::<String>("level", name)).transpose()?;
        let document = self.history.document().clone();
        let names = Names::new(&document, level.as_deref())?;
        if fields.contains_key("ask") {
            return parse_tagged::<Question>("ask", fields)?.answer(&names).map(Reply::Answer);
        }
        if !fields.contains_key("do") {
            return Err(EditError::refused(r#"a line needs "do" or "ask""#));
        }
        self.last_id = self.last_id.derive(serde_json::to_vec(&fields).unwrap_or_default());
        let skipped = parse_tagged::<Command>("do", fields)?.run(self, &names)?;
        Ok(Reply::Warnings(describe(&skipped, names.level)))
    }
}

/// Reads `{tag: name, …}` as the variant of that name. Serde's own way of doing so forgets which field is at fault.
fn parse_tagged<T: DeserializeOwned>(tag: &str, mut fields: Map<String, Json>) -> Result<T, EditError> {
    let name = fields.shift_remove(tag).ok_or_else(|| EditError::refused(format!("missing field `{tag}`")))?;
    let variant = Map::from_iter([(parse_field(tag, name)?, fields.into())]);
    serde_path_to_error::deserialize(Json::from(variant)).map_err(|error| refusal(&error, None, 1))
}

fn parse_field<T: DeserializeOwned>(field: &str, value: Json) -> Result<T, EditError> {
    serde_path_to_error::deserialize(value).map_err(|error| refusal(&error, Some(field), 0))
}

/// Names the value at fault, as in `cells[2][0]`: from `field`, by the error's path less its first `skipped` steps.
fn refusal(error: &serde_path_to_error::Error<serde_json::Error>, field: Option<&str>, skipped: usize) -> EditError {
    let mut place = field.unwrap_or_default().to_owned();
    for step in error.path().iter().skip(skipped) {
        let dot = if place.is_empty() || matches!(step, Segment::Seq { .. }) { "" } else { "." };
        place += &format!("{dot}{step}");
    }
    let cause = json::in_words(error.inner());
    EditError::refused(if place.is_empty() { cause } else { format!("`{place}`: {cause}") })
}

fn describe(skipped: &Skipped, level: &Level) -> Vec<String> {
    let warning = |(cells, why): (&CellSet, &str)| {
        let CellPos { x, y } = cells.iter().next()? - level.origin_cell();
        let others = if cells.len() > 1 { format!(" and {} more", cells.len() - 1) } else { String::new() };
        Some(format!("skipped cell [{x}, {y}]{others}: {why}"))
    };
    let kinds = [(&skipped.outside, "outside the level"), (&skipped.refused, "refused, something else stands there")];
    kinds.into_iter().filter_map(warning).collect()
}

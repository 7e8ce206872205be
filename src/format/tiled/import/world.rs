//! A `.world` file: maps and their places, listed or matched by patterns.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Reader, take_pair};
use crate::format::intake::level_name;
use crate::format::referred_path;
use crate::format::tiled::kept;
use crate::format::tiled::syntax::{self, Fault, Node};
use crate::geom::PixelPos;
use crate::model::unused_name;

pub fn is_world(root: &Node) -> bool {
    root.text("type").map_or(root.get("maps").or(root.get("patterns")).is_some(), |kind| kind == "world")
}

impl Reader<'_> {
    pub(super) fn world(&mut self, path: &Path, mut root: Node) -> Result<(), Fault> {
        let mut places = Vec::new();
        for map in root.nodes("maps")? {
            let mut fields = map.clone();
            let place = (fields.require::<String>("fileName")?, take_pair(&mut fields, ["x", "y"], PixelPos::ZERO)?);
            places.push((place, Some(map)));
        }
        for pattern in root.children("patterns") {
            places.extend(self.matches(path, pattern.clone())?.into_iter().map(|place| (place, None)));
        }
        let (mut missing, mut files, mut names) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for ((reference, position), entry) in places {
            match self.intake.fetch(path, &reference, "map") {
                Some((file, _)) if !files.insert(file.clone()) => {}
                Some((file, bytes)) => {
                    self.intake.receipt.note(&file, &bytes);
                    let text = self.intake.text(&file, bytes)?;
                    let name = unused_name(&level_name(&file), |name| names.contains(name));
                    names.insert(name.clone());
                    self.map_of_world(&file, name, text, position)?;
                }
                None => missing.extend(entry),
            }
        }
        if self.intake.document.levels.is_empty() {
            let first = missing.first().and_then(|map| map.text("fileName"));
            let example = first.map(|name| format!(", such as {name:?}")).unwrap_or_default();
            return Err(
                root.fault(format!("none of this world's maps was found{example}; keep them where it names them"))
            );
        }
        root.set_list("maps", missing);
        std::sync::Arc::make_mut(&mut self.intake.document.foreign).extend(kept::rest_of(root));
        Ok(())
    }

    fn map_of_world(&mut self, file: &Path, name: String, mut text: String, position: PixelPos) -> Result<(), Fault> {
        let map = syntax::read(file, &text, |root| self.map(file, name, &text, root));
        let id = map
            .and_then(|map| self.fill(file, &mut text, map))
            .map_err(|error| error.or_conflict_marks(file, &text))?;
        if let Some(level) = self.intake.document.levels.get_mut(id) {
            level.world_position = position;
        }
        Ok(())
    }

    fn matches(&self, world: &Path, pattern: Node) -> Result<Vec<(String, PixelPos)>, Fault> {
        let pattern = Pattern::new(pattern)?;
        let names = self.intake.files.list(&referred_path(world, "")).into_iter();
        let names = names.filter_map(|name| name.into_string().ok());
        Ok(names.filter_map(|name| pattern.place_of(&name).map(|place| (name, place))).collect())
    }
}

/// Places maps by two numbers in their files' names.
pub struct Pattern {
    names: regex_lite::Regex,
    step: PixelPos,
    offset: PixelPos,
}

impl Pattern {
    pub fn new(mut node: Node) -> Result<Self, Fault> {
        let names = regex_lite::Regex::new(&node.require::<String>("regexp")?);
        Ok(Self {
            names: names.map_err(|error| node.fault(format!("regexp is not a regular expression: {error}")))?,
            step: take_pair(&mut node, ["multiplierX", "multiplierY"], PixelPos::new(1.0, 1.0))?,
            offset: take_pair(&mut node, ["offsetX", "offsetY"], PixelPos::ZERO)?,
        })
    }

    pub fn place_of(&self, name: &str) -> Option<PixelPos> {
        let found = self.names.captures(name)?;
        let number = |group| found.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
        Some(PixelPos::new(number(1)?, number(2)?).scaled(self.step) + self.offset).filter(|place| place.is_finite())
    }
}

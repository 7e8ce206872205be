//! Whether a level can be finished, and what else is wrong with it.

mod fields;
mod miss;
mod pictures;
mod playing;
mod problem;
mod search;
mod verdict;

use rustc_hash::FxHashSet;

pub use miss::{Approach, Cause, Key, Miss};
pub use problem::{Kind, Place, Problem, Severity};
pub use search::Budget;
pub use verdict::{Finding, Reach, Verdict};

use crate::model::{Document, Id, Profile};
use crate::play::World;
use fields::Fields;

#[derive(Clone, Debug)]
pub struct LevelReport {
    pub level: Id,
    /// `None` where the level was not searched.
    pub verdict: Option<Verdict>,
    /// The gravest first.
    pub problems: Vec<Problem>,
}

impl LevelReport {
    pub fn passes(&self) -> bool {
        self.problems.iter().all(|problem| problem.severity != Severity::Error)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Overrules the document's.
    pub profile: Option<Profile>,
    /// The one level to search. The others still get the checks that need no search.
    pub only: Option<Id>,
    /// For each level.
    pub budget: Budget<'a>,
}

/// A report for each level, in order. Problems that belong to no level are in the first.
pub fn check(document: &Document, options: &Options) -> Vec<LevelReport> {
    let world = World::new(document, options.profile);
    let reports = document.levels.iter().zip(inspect(document)).map(|(level, mut problems)| {
        let is_searched = options.only.is_none_or(|only| only == level.id);
        let (verdict, found) =
            if is_searched { playing::play_through(&world, level, options.budget) } else { Default::default() };
        problems.extend(found);
        problems.sort_by_key(|problem| (problem.severity, problem.kind));
        LevelReport { level: level.id, verdict, problems }
    });
    reports.collect()
}

/// For each level, the problems that can be seen without playing.
fn inspect(document: &Document) -> Vec<Vec<Problem>> {
    let (fields, missing): (_, Vec<_>) = (Fields::new(document), pictures::missing_images(document).collect());
    let (mut all, mut shown) = (Vec::new(), FxHashSet::default());
    for level in &document.levels {
        let mut problems = fields.problems(level);
        problems.extend(pictures::terrain_problems(document, level));
        for (id, place) in if missing.is_empty() { Vec::new() } else { pictures::images_in(document, level) } {
            shown.insert(id);
            problems
                .extend(missing.iter().find(|image| image.id == id).map(|image| pictures::missing_image(image, place)));
        }
        all.push(problems);
    }
    if let Some(first) = all.first_mut() {
        let unused = missing.iter().filter(|image| !shown.contains(&image.id));
        first.extend(
            unused.map(|image| pictures::missing_image(image, Place::default())).chain(fields.shared_problems()),
        );
    }
    all
}

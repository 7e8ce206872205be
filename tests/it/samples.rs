use tilewright::edit::templates::{BuiltIn, SAMPLES, TEMPLATES};
use tilewright::play::{Outcome, Run};

use crate::support::in_project;
use crate::support::playground::Playground;

#[test]
fn every_sample_and_template_holds_the_art_of_the_assets_folder() {
    let assets = in_project("assets");
    for built_in in SAMPLES.iter().chain(TEMPLATES) {
        let document = built_in.document().unwrap();
        for image in &document.images {
            let source =
                [assets.join(&image.name), assets.join("scenery").join(&image.name)].into_iter().find(|it| it.exists());
            let is_current = source.is_none_or(|path| std::fs::read(path).unwrap() == *image.data.as_ref().unwrap().0);
            assert!(is_current, "{} holds an old copy of {}", built_in.name, image.name);
        }
    }
}

fn recorded_run(kind: &str, built_in: &BuiltIn) -> Run {
    let start = format!("{kind} {}: ", built_in.name);
    let inputs = include_str!("../recorded-runs.txt").lines().find_map(|line| line.strip_prefix(&start));
    Playground(built_in.document().unwrap()).play(inputs.expect("a line in tests/recorded-runs.txt"))
}

#[test]
fn every_sample_and_template_is_won_by_its_recorded_run_with_every_objective_done() {
    for (kind, built_in) in SAMPLES.iter().map(|it| ("sample", it)).chain(TEMPLATES.iter().map(|it| ("template", it))) {
        let state = recorded_run(kind, built_in).state().clone();
        assert_eq!((state.outcome, state.progress.deaths), (Outcome::Won, 0), "{kind} {}", built_in.name);
        assert!(state.journal.objectives.iter().all(|it| it.done), "{}: {:?}", built_in.name, state.journal.objectives);
        assert_eq!(state.journal.objectives.is_empty(), kind == "template", "{}", built_in.name);
    }
}

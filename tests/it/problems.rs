//! The problems that need no search, `tilewright check`, and checking in the window.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value as Json, json};
use tilewright::check::{Kind, Options, Problem, check};
use tilewright::edit::templates::TEMPLATES;
use tilewright::editor::{Editor, Tab};
use tilewright::geom::{CellPos, PixelPos, PixelRect};
use tilewright::model::{Action, Color, Document, Event, Field, Id, ObjectType, Terrain, Value};
use tilewright::play::{Run, Start, parse_inputs};

use crate::support::documents::bytes;
use crate::support::playground::{Playground, area, level, under_sky};
use crate::support::{Folder, Window};

fn problems(document: &Document) -> Vec<Problem> {
    check(document, &Options::default()).into_iter().flat_map(|report| report.problems).collect()
}

fn said(document: &Document) -> Vec<(Kind, String)> {
    problems(document).into_iter().map(|problem| (problem.kind, problem.message)).collect()
}

fn template(name: &str) -> Document {
    TEMPLATES.iter().find(|template| template.name == name).unwrap().document().unwrap()
}

fn plain() -> Playground {
    Playground::classic(&under_sky("S.1.2.E #######"))
}

#[test]
fn references_are_reported_once_their_target_is_deleted() {
    let mut playground = plain();
    let target = playground.id("2");
    playground.set("1", "friends", Value::List(vec![Value::Reference(None), Value::Reference(target)]));
    playground.on("1", Event::Use, [Action::Hurt, Action::Hide { target }]);
    assert_eq!(said(&playground.0), []);
    playground.layer("things").objects_mut().unwrap().objects.remove(|id| Some(id) == target);
    let expected = [
        r#""friends" of the object "1" refers to an object that no longer exists"#,
        r#"the target of action 2 of the object "1" no longer exists"#,
    ];
    assert_eq!(said(&playground.0), expected.map(|message| (Kind::BrokenReference, message.into())));
    assert!(problems(&playground.0).iter().all(|problem| problem.place.object == playground.id("1")));
}

#[test]
fn a_required_field_is_reported_until_it_is_filled() {
    let mut playground = plain();
    let fields = vec![Field { required: true, ..Field::new("words", Value::Text(String::new())) }];
    playground.0.object_types.push(ObjectType { fields, ..ObjectType::new(Id(9), "sign", Color::WHITE) });
    playground.change("1", |object| object.class = "sign".into());
    assert_eq!(
        said(&playground.0),
        [(Kind::EmptyField, r#""words" of the sign "1" is required, and is empty"#.into())]
    );
    playground.set("1", "words", Value::Text("Hello".into()));
    assert_eq!(said(&playground.0), []);
}

#[test]
fn only_an_object_wholly_outside_is_reported() {
    let mut playground = plain();
    playground.add(area("partly", "", PixelRect::new(-20.0, 0.0, 40.0, 40.0)));
    playground.add(area("wholly", "", PixelRect::new(-60.0, 0.0, 40.0, 40.0)));
    assert_eq!(said(&playground.0), [(Kind::Outside, r#"the object "wholly" is outside the level"#.into())]);
}

#[test]
fn every_missing_image_is_reported_once_where_it_is_used() {
    let mut document = template("platformer");
    document.images.iter_mut().for_each(|image| image.data = None);
    let problems = problems(&document);
    assert_eq!(problems.len(), document.images.len());
    assert!(problems.iter().all(|problem| problem.kind == Kind::MissingImage));
    assert!(problems.iter().any(|problem| problem.place.area.is_some()));
}

#[test]
fn painted_terrain_that_lacks_a_case_is_reported_and_a_set_with_no_art_at_all_is_not() {
    let mut document = template("top-down");
    let mut change_all = |change: fn(&mut Terrain)| {
        document.terrain_sets.iter_mut().flat_map(|set| set.terrains.values_mut()).for_each(change);
        said(&document)
    };
    let lacking =
        change_all(|terrain| terrain.art.iter_mut().for_each(|art| art.tiles.retain(|_, case| case.0 % 4 == 1)));
    assert!(
        !lacking.is_empty() && lacking.iter().all(|(kind, it)| *kind == Kind::MissingArt && it.contains("no art for"))
    );
    assert_eq!(change_all(|terrain| terrain.art = None), []);
}

#[test]
fn the_command_prints_routes_that_play_finishes_and_fails_on_an_error() {
    let (folder, mut playground) = (Folder::new(), plain());
    let mut second = level("second", &under_sky("S.....E #######"));
    second.world_position = PixelPos::new(5000.0, 0.0);
    playground.0.levels.push(second);
    folder.write("map.tw.json", bytes(&playground.0));
    let checked: Json = serde_json::from_str(&folder.run("check map.tw.json --json")).unwrap();
    for (level, name) in checked["levels"].as_array().unwrap().iter().zip(["first", "second"]) {
        assert_eq!((&level["name"], &level["problems"]), (&json!(name), &json!([])));
        let route = parse_inputs(level["route"].as_str().unwrap()).unwrap();
        let (id, start) = (Id::hashed(name), Start::Level { fallback: None });
        let mut run = Run::new(&playground.0, id, start).unwrap();
        route.ticks().for_each(|input| run.tick(input));
        assert_eq!(run.state().progress.levels_finished, 1);
    }

    (0..10).for_each(|y| playground.set_cell(CellPos::new(3, y), '#'));
    folder.write("map.tw.json", bytes(&playground.0));
    let ran = folder.try_run("check map.tw.json --json --profile momentum", "");
    let level = &serde_json::from_str::<Json>(&ran.out).unwrap()["levels"][0];
    assert_eq!((ran.status, &level["route"], &level["problems"][0]["kind"]), (1, &Json::Null, &json!("no-route")));
    assert!(level["problems"][0]["message"].as_str().unwrap().contains("momentum"));
    assert_eq!(level["problems"][0]["x"], 86);
    let said = folder.try_run("check map.tw.json", "").out;
    assert!(said.starts_with("first: no route found with the classic profile\n  error no-route at 86, "), "{said}");
    assert!(said.contains("walls close it off\n    Open a way through, or move the exit.\n    The search ran out"));
    assert_eq!(folder.try_run("check nothing.tw.json", "").status, 2);
}

#[test]
fn the_badge_follows_each_edit_and_the_route_can_be_watched() {
    let mut window = Window::with(Playground::classic("###### #..... #S...E ######").0);
    window.click("Can be finished (classic)").click("Watch the Route").frames(240);
    assert_eq!(window.tab().play.as_ref().unwrap().run.state().progress.levels_finished, 1);
    window.keys("Escape").drag_cells(&[[3, 1], [3, 2]]).settle();
    assert!(window.has("No route found (classic) · 1 problem") && window.has("Watch the Closest Approach"));
    assert!(window.shows("The player cannot get to the exit: walls close it off.") && window.shows("Open a way"));
    assert!(window.shows("The search ran out of places"));
    window.keys("Ctrl+Z").settle();
    assert!(window.has("Can be finished (classic)"));
}

#[test]
fn a_click_on_a_problem_goes_to_its_object_in_any_level() {
    let mut playground = plain();
    playground.0.levels.push(level("second", "....3"));
    playground.set("3", "friend", Value::Reference(Some(Id(404))));
    let mut window = Window::with(playground.0.clone());
    window.keys("Ctrl+Shift+M").click(r#""friend" of the object "3" refers to an object that no longer exists"#);
    assert_eq!((window.level().name.as_str(), window.selected()[0].name.as_str()), ("second", "3"));
    assert_eq!(window.tab().camera().centre, PixelPos::new(180.0, 20.0));
}

#[test]
fn a_check_is_called_off_by_the_next_edit_and_none_starts_while_nothing_changes() {
    let mut editor = Editor::default();
    editor.add_tab(Tab::new(plain().0));
    editor.keep_checked();
    let exit = editor.tab().level().objects().find(|(_, it)| it.class == "exit").map(|(_, it)| Arc::clone(it)).unwrap();
    editor.tab_mut().reveal_object(exit.id);
    assert!(editor.run("edit.delete"));
    editor.keep_checked();
    editor.wait_for_jobs(Duration::MAX);
    assert!(editor.is_checked() && editor.findings().unwrap().problems[0].1.kind == Kind::NoExit);

    let findings = std::ptr::from_ref(&editor.findings().unwrap().problems[0]);
    editor.keep_checked();
    editor.wait_for_jobs(Duration::MAX);
    assert!(std::ptr::eq(findings, &editor.findings().unwrap().problems[0]));
}

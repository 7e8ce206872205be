//! Two people's work on one map.

use std::fs;
use std::process::Command;
use std::sync::Arc;

use serde_json::{Value as Json, json};
use tilewright::edit::Edit;
use tilewright::edit::merge::{Resolve, Side, merge};
use tilewright::format::{self, native};
use tilewright::geom::{CellPos, PixelPos};
use tilewright::model::*;

use crate::support::documents::{bytes, reopened, scripted};
use crate::support::drawn_map::{self, GROUND, LEVEL, THINGS, TILESET, assert_drawing, tile};
use crate::support::pictures::sheet_png;
use crate::support::{Folder, PROGRAM, Window};

const DOOR: Id = Id(20);
const KEY: Id = Id(21);

fn remove_layer(layers: &mut Shelf<Layer>, id: Id) {
    layers.remove(id);
    layers.iter_mut().filter_map(Layer::children_mut).for_each(|children| remove_layer(children, id));
}

/// As between branches: each version comes out of a file, and the result goes through one.
fn merged(base: &Document, ours: &Document, theirs: &Document) -> Document {
    reopened(&merge(&reopened(base), &reopened(ours), &reopened(theirs)).unwrap())
}

fn resolved(mut document: Document, side: Side) -> Document {
    let all = document.conflicts.iter().map(|it| Resolve { conflict: it.id, side });
    all.collect::<Edit>().apply(&mut document).unwrap();
    document
}

fn changed(document: &Document, change: impl FnOnce(&mut Document)) -> Document {
    let mut document = document.clone();
    change(&mut document);
    document
}

fn level(document: &mut Document) -> &mut Level {
    document.levels.get_mut(LEVEL).unwrap()
}

fn objects(document: &mut Document, layer: Id) -> &mut ObjectList {
    &mut document.layer_mut(layer).unwrap().objects_mut().unwrap().objects
}

fn point(id: Id, name: &str) -> Object {
    Object { name: name.into(), ..Object::new(id, Shape::Point, PixelPos::new(8.0, 8.0), PixelPos::ZERO) }
}

fn door(document: &mut Document, change: impl FnMut(&mut Object)) {
    objects(document, THINGS).update(|id| id == DOOR, change);
}

fn furnished() -> Document {
    changed(&drawn_map::document("ab.. ...."), |it| {
        *objects(it, THINGS) = [point(DOOR, "Door"), point(KEY, "Key")].into_iter().collect()
    })
}

fn names(document: &Document) -> Vec<&str> {
    document.conflicts.iter().map(|conflict| conflict.name.as_str()).collect()
}

/// Each side's changes are in conflict, so that choosing a side gives that side's file.
#[track_caller]
fn assert_either_side(base: &Document, ours: &Document, theirs: &Document) -> Document {
    for (ours, theirs) in [(theirs, ours), (ours, theirs)] {
        let result = merged(base, ours, theirs);
        assert_eq!(result.conflicts.len(), 1, "{:?}", names(&result));
        assert_eq!(bytes(&resolved(result.clone(), Side::Ours)), bytes(ours));
        assert_eq!(bytes(&resolved(result, Side::Theirs)), bytes(theirs));
    }
    merged(base, ours, theirs)
}

#[test]
fn cells_merge_one_by_one_and_each_contested_patch_is_a_choice() {
    let [base, ours, theirs] = ["aaaaaa aaaaaa", "b.xaxx aaaaad", "aay.yy caaaad"].map(drawn_map::document);
    let mut result = merged(&base, &ours, &theirs);
    assert_drawing(level(&mut result), "b.x.xx caaaad");
    let place = r#"level "Cave", layer "Ground""#;
    assert_eq!(
        names(&result),
        [format!("{place}, cell [2, 0]: both painted"), format!("{place}, cells [4, 0], [5, 0]: both painted")]
    );
    let conflict = result.conflicts.first().unwrap().id;
    Edit::from(Resolve { conflict, side: Side::Theirs }).apply(&mut result).unwrap();
    assert_drawing(level(&mut resolved(result, Side::Ours)), "b.y.xx caaaad");
}

#[test]
fn both_add_tilesets_layers_and_objects_and_grow_the_level() {
    let folder = Folder::new();
    let branch = |name: &str, columns, resize: Json, cell: [i32; 2]| {
        folder.write(name, sheet_png(columns, 1));
        let lines = [
            json!({"do": "asset.add", "kind": "tileset", "name": name, "file": folder.path(name), "tile": 16}),
            json!({"do": "layer.add", "kind": "water", "name": name}),
            json!({"do": "object.add", "layer": "Things", "name": name, "x": 0, "y": 0}),
            resize,
            json!({"do": "cells.paint", "layer": "Ground", "cells": [cell], "tileset": name, "tile": columns - 1}),
        ];
        scripted(&furnished(), &lines)
    };
    let ours = branch("ours", 3, json!({"do": "level.resize", "left": 2}), [0, 0]);
    let theirs = branch("theirs", 4, json!({"do": "level.resize", "top": 1, "right": 1}), [4, 0]);
    let mut result = merged(&furnished(), &ours, &theirs);
    assert_eq!(names(&result), [""; 0]);
    let tileset = result.layer(GROUND).unwrap().1.tiles().unwrap().cells.get(CellPos::new(4, -1)).unwrap().tileset;
    assert_eq!(result.tilesets.get(tileset).unwrap().name, "theirs");
    let level = level(&mut result);
    assert_drawing(level, "......d c.ab... .......");
    assert_eq!(level.world_position, PixelPos::new(-32.0, -16.0));
    assert_eq!(Vec::from_iter(level.layers.iter().map(|it| &it.name)), ["Ground", "Things", "ours", "theirs"]);
    assert_eq!(Vec::from_iter(level.objects().map(|(_, it)| &it.name)), ["Door", "Key", "ours", "theirs"]);
}

#[test]
fn an_object_merges_field_by_field_even_into_another_layer() {
    let set = |object: &mut Object, name: &str| _ = object.properties.insert(name.into(), Value::Whole(1));
    let base = changed(&furnished(), |it| door(it, |door| set(door, "old")));
    let ours = changed(&base, |it| {
        door(it, |door| (door.at.x, door.properties) = (40.0, Properties::new()));
        let moved = objects(it, THINGS).remove(|id| id == DOOR);
        level(it).layers.push(Layer::new(Id(9), "More", Content::Objects(Default::default())));
        objects(it, Id(9)).insert(0, moved);
    });
    let theirs = changed(&base, |it| door(it, |door| (door.name, ()) = ("Gate".into(), set(door, "new"))));
    for mut result in [merged(&base, &ours, &theirs), merged(&base, &theirs, &ours)] {
        let door = objects(&mut result, Id(9)).get(DOOR).unwrap().clone();
        assert_eq!(
            (door.name.as_str(), door.at.x, Vec::from_iter(door.properties.keys())),
            ("Gate", 40.0, vec![&"new".to_owned()])
        );
        assert!(result.conflicts.is_empty() && objects(&mut result, THINGS).len() == 1);
    }
}

#[test]
fn a_contested_field_keeps_ours_and_offers_theirs() {
    let base = furnished();
    let with =
        |value: Value| changed(&base, |it| door(it, |door| _ = door.properties.insert("tiles".into(), value.clone())));
    let result = assert_either_side(&base, &with(Value::Whole(1)), &with(Value::Reference(None)));
    let about = r#"properties › tiles: ours is {"whole":1}, theirs is {"reference":null}"#;
    assert_eq!(names(&result), [format!(r#"level "Cave", layer "Things", object "Door" at 8, 8 px: {about}"#)]);

    let renamed = |name: &str| changed(&base, |it| it.tilesets.get_mut(TILESET).unwrap().name = name.into());
    let result = assert_either_side(&base, &renamed("a"), &renamed("b"));
    assert_eq!(names(&result), [r#"tilesets › "a" › name: ours is "a", theirs is "b""#]);
    let faded = |opacity| changed(&base, |it| it.layer_mut(GROUND).unwrap().opacity = opacity);
    assert_either_side(&faded(0.5), &faded(0.25), &faded(1.0));
}

#[test]
fn removing_what_the_other_changed_is_a_conflict_and_otherwise_is_not() {
    let base = furnished();
    let without = |layer| changed(&base, |it| _ = level(it).layers.remove(layer));
    let renamed = changed(&base, |it| door(it, |door| door.name = "Gate".into()));
    assert_either_side(&base, &changed(&base, |it| _ = objects(it, THINGS).remove(|id| id == DOOR)), &renamed);
    assert_either_side(&base, &without(THINGS), &renamed);
    assert_either_side(&base, &without(THINGS), &changed(&base, |it| objects(it, THINGS).push(point(Id(30), "New"))));
    let painted = changed(&base, |it| {
        it.layer_mut(GROUND).unwrap().tiles_mut().unwrap().cells.set(CellPos::new(3, 1), Some(tile('z'))).unwrap()
    });
    assert_either_side(&base, &without(GROUND), &painted);
    assert_eq!(
        bytes(&merged(&base, &painted, &without(THINGS))),
        bytes(&changed(&painted, |it| _ = level(it).layers.remove(THINGS)))
    );
}

#[test]
fn a_tileset_that_one_removed_and_the_other_began_to_use_stays() {
    let (base, theirs) = (drawn_map::document(".."), drawn_map::document("a."));
    let ours = changed(&base, |it| (it.tilesets, it.images) = Default::default());
    assert_eq!(bytes(&merged(&base, &ours, &theirs)), bytes(&theirs));
    assert_eq!(bytes(&merged(&base, &base, &ours)), bytes(&ours));
}

#[test]
fn cutting_a_level_where_the_other_painted_is_a_conflict() {
    let [base, ours, theirs] = ["a..", "a.", "a.b"].map(drawn_map::document);
    assert_either_side(&base, &ours, &theirs);
}

#[test]
fn reorderings_combine_and_groups_never_swallow_each_other() {
    let stacked = |order: &str| {
        let list = order.chars().map(|name| point(Id(name as u64), &name.to_string()));
        changed(&furnished(), |it| *objects(it, THINGS) = list.collect())
    };
    for (ours, theirs, both) in [("bcdea", "eabcd", "ebcda"), ("abxcde", "acdeyb", "axcdeyb"), ("ae", "abcxde", "axe")]
    {
        assert_eq!(
            bytes(&merged(&stacked("abcde"), &stacked(ours), &stacked(theirs))),
            bytes(&stacked(both)),
            "{ours} {theirs}"
        );
    }
    assert_either_side(&stacked("abcde"), &stacked("bcdea"), &stacked("bcade"));

    let group = |id, inner: Option<Layer>| Layer::new(Id(id), "Group", Content::Group(inner.into_iter().collect()));
    let with = |layers: Vec<Layer>| changed(&furnished(), |it| level(it).layers = layers.into_iter().collect());
    let [ours, theirs] = [(7, 8), (8, 7)].map(|(outer, inner)| with(vec![group(outer, Some(group(inner, None)))]));
    let result = merged(&with(vec![group(7, None), group(8, None)]), &ours, &theirs);
    assert_eq!((result.conflicts.len(), bytes(&resolved(result, Side::Ours))), (1, bytes(&ours)));
}

#[test]
fn paint_and_water_merge_sample_by_sample() {
    let layers = [
        json!({"do": "layer.add", "kind": "paint", "name": "soil", "base": "grass"}),
        json!({"do": "layer.add", "kind": "water", "name": "sea"}),
    ];
    let base = scripted(&drawn_map::blank(20, 20), &layers);
    let dab = |texture, x| json!({"do": "brush.stroke", "layer": "soil", "texture": texture, "radius": 12, "hardness": 0.5, "opacity": 1, "points": [[x, 40]]});
    let water = |x, value| json!({"do": "cells.paint", "layer": "sea", "cells": [[x, 9]], "value": value});
    let ours = [dab("dirt", 20), water(1, 1), dab("dirt", 240), water(8, 1)];
    let theirs = [dab("sand", 60), water(2, 2), dab("sand", 240), water(8, 2)];
    let result = merged(&base, &scripted(&base, &ours), &scripted(&base, &theirs));
    assert_eq!(result.conflicts.len(), 2, "{:?}", names(&result));
    for (side, lines) in [(Side::Ours, [&ours[..], &theirs[..2]]), (Side::Theirs, [&ours[..2], &theirs[..]])] {
        assert_eq!(resolved(result.clone(), side).levels, reopened(&scripted(&base, &lines.concat())).levels);
    }
}

#[test]
fn random_branches_merge_with_no_loss_where_only_one_changed_and_always_validly() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut step = |document: &Document| {
        changed(document, |it| {
            for _ in 0..4 {
                let (fresh, all) = (Id(random.u64(..)), level(it).clone());
                let layer = random.choice(all.all_layers()).unwrap().layer.clone();
                let group = random.choice(Vec::from_iter(
                    all.all_layers()
                        .into_iter()
                        .filter(|it| it.layer.children().is_some() && !layer.is_or_holds(it.layer.id)),
                ));
                match (random.u8(..6), group) {
                    (0, _) => level(it).layers.push(Layer::new(fresh, "Group", Content::Group(Shelf::default()))),
                    (1, _) if all.layers.len() > 1 => remove_layer(&mut level(it).layers, layer.id),
                    (2 | 3, group) => {
                        remove_layer(&mut level(it).layers, layer.id);
                        match group {
                            Some(group) => {
                                it.layer_mut(group.layer.id).unwrap().children_mut().unwrap().push(Arc::clone(&layer))
                            }
                            None => level(it).layers.insert(random.usize(..3), layer),
                        }
                    }
                    (4, _) if layer.objects().is_some() => objects(it, layer.id).push(point(fresh, "")),
                    _ => it.layer_mut(layer.id).unwrap().name = fresh.to_string(),
                }
            }
        })
    };
    for _ in 0..300 {
        let base = step(&furnished());
        let base = step(&base);
        let (ours, theirs) = (step(&base), step(&base));
        assert_eq!(merge(&base, &base, &theirs).unwrap(), theirs);
        assert_eq!(merge(&base, &ours, &base).unwrap(), ours);
        assert_eq!(merge(&base, &ours, &ours).unwrap(), ours);
        let text = bytes(&merge(&base, &ours, &theirs).unwrap());
        let is_new = |id: &Id| base.identities().all(|old| old != *id);
        assert!(ours.identities().chain(theirs.identities()).filter(is_new).all(|id| text.contains(&id.to_string())));
    }
}

#[test]
fn the_command_keeps_paths_as_they_are_though_git_runs_it_in_another_folder() {
    let folder = Folder::new();
    for (name, drawing) in [("base", ".."), ("ours", "a."), ("theirs", ".b")] {
        let (mut document, mut text) = (drawn_map::document(drawing), Vec::new());
        document.images.iter_mut().for_each(|image| image.source = Some(folder.path("art/letters.png")));
        native::write(&document, &folder.path("maps/cave.tw.json"), &mut text).unwrap();
        folder.write(name, text);
    }
    folder.run("merge base ours theirs");
    assert_drawing(level(&mut folder.open("ours").document), "ab");
    assert!(folder.read("ours").contains(r#""source": "../art/letters.png""#));
}

#[test]
#[ignore = "needs git; .ci/run runs it"]
fn git_with_the_driver_loses_no_edit_of_either_branch() {
    let folder = Folder::new();
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments);
        git.current_dir(folder.root()).output().unwrap()
    };
    let file = folder.path("maps/cave.tw.json");
    let commit = |drawing: &str| {
        let mut document = drawn_map::document(drawing);
        document.images.iter_mut().for_each(|image| image.source = Some(folder.path("art/letters.png")));
        native::save(&document, &file).unwrap();
        assert!(git(&["add", "."]).status.success() && git(&["commit", "-m", drawing]).status.success());
    };
    let on_disk = || format::open(&file).unwrap().document;
    fs::create_dir(folder.path("maps")).unwrap();
    git(&["init", "--initial-branch", "ours"]);
    folder.write(".gitattributes", "*.tw.json merge=tilewright\n");
    git(&["config", "merge.tilewright.driver", &format!("'{}' merge %O %A %B", PROGRAM)]);
    commit("....");
    for (branch, drawing) in [("friendly", ".b.."), ("rival", "y..z")] {
        git(&["switch", "--create", branch, "ours"]);
        commit(drawing);
    }
    git(&["switch", "ours"]);
    commit("a...");

    assert!(git(&["merge", "--no-edit", "friendly"]).status.success());
    assert_drawing(level(&mut on_disk()), "ab..");
    assert!(folder.read("maps/cave.tw.json").contains(r#""source": "../art/letters.png""#));
    let clash = git(&["merge", "--no-edit", "rival"]);
    assert!(!clash.status.success() && String::from_utf8_lossy(&clash.stdout).contains("cell [0, 0]: both painted"));
    assert_drawing(level(&mut on_disk()), "ab.z");
    assert_drawing(level(&mut resolved(on_disk(), Side::Theirs)), "yb.z");
}

#[test]
fn the_command_exits_1_on_conflicts_and_leaves_ours_alone_on_bad_input() {
    let folder = Folder::new();
    for (name, drawing) in [("base", ".."), ("ours", "a."), ("theirs", "b.")] {
        folder.write(name, bytes(&drawn_map::document(drawing)));
    }
    folder.write("cut", &folder.read("theirs")[..200]);
    let (before, refused) = (folder.read("ours"), folder.try_run("merge base ours cut", ""));
    assert!(refused.status == 2 && refused.errors.contains("cut:") && folder.read("ours") == before, "{refused:?}");
    assert_eq!(folder.try_run("merge base ours theirs", "").status, 1);
    assert!(folder.try_run("info ours", "").errors.contains("our side of a conflict is in use"));
}

#[test]
fn conflicts_are_chosen_on_the_canvas() {
    let [base, ours, theirs] = [".....", "a.a.a", "b.b.b"].map(drawn_map::document);
    let mut window = Window::with(merged(&base, &ours, &theirs));
    assert!(window.shows("Conflict 1 of 3") && window.shows("cell [0, 0]"));
    window.click("Next Conflict").click("Take Theirs").assert_map("a.b.a");
    assert!(window.shows("Conflict 2 of 2") && window.shows("cell [4, 0]"));
    window.click("Keep Ours").click("All Conflicts").click("Take Theirs Everywhere").assert_map("b.b.a");
    assert!(!window.has("Keep Ours") && !window.bytes().contains("conflicts"));
    assert!(window.shows("No conflicts are left"));
    assert!(window.keys("Ctrl+Z").shows("Conflict 1 of 1"));
}

#[test]
fn a_layer_that_both_added_alike_holds_the_cells_of_both() {
    let [ours, theirs] = ["a.", ".b"].map(drawn_map::document);
    let base = changed(&ours, |it| _ = level(it).layers.remove(GROUND));
    assert_eq!(bytes(&merged(&base, &ours, &theirs)), bytes(&drawn_map::document("ab")));
}

use std::sync::Arc;

use tilewright::edit::templates::{SAMPLES, TEMPLATES};
use tilewright::geom::{CellPos, PixelPos, PixelRect, Size};
use tilewright::model::{
    CameraMode, Collision, Document, Ending, Id, Knob, Layer, Object, Profile, Role, Shape, Subject, Value,
};
use tilewright::obstacles::{Roles, Viewpoint};
use tilewright::play::{Outcome, PlayError, Run, Setup, Start, find_start, parse_inputs};
use tilewright::render::{Options, Renderer, visible_tiles};

use crate::support::documents::bytes;
use crate::support::playground::{Playground, TILE, area, level, press, under_sky};
use crate::support::{Folder, MAP};

#[test]
fn pickups_add_their_value_once_whether_objects_or_carried_by_tiles() {
    let mut ground = Playground::top_down("Sc.fc.");
    ground.set("c", "Value", Value::Whole(10));
    let run = ground.play("right*40 left*40 right*40");
    assert_eq!(run.state().progress.score, 13);
    let scene = run.scene();
    let level = scene.levels.first().unwrap();
    assert_eq!(level.layer_named("ground").unwrap().tiles().unwrap().cells.get(CellPos::new(3, 0)), None);
    assert_eq!(level.objects().filter(|(_, object)| object.shape.has_art()).count(), 1, "only the player is left");
}

#[test]
fn a_breakable_wall_gives_way_after_its_value_in_bumps() {
    let ground = Playground::top_down("SB.");
    assert_eq!(ground.play("right*100").player_box().max.x, TILE);
    assert_eq!(ground.play("right*5 wait right*30").player_box().max.x, 3.0 * TILE);
}

#[test]
fn a_door_takes_a_key_for_its_lock() {
    let mut ground = Playground::top_down("k.S.D.D.");
    assert_eq!(ground.play("right*60").player_box().max.x, 4.0 * TILE);
    assert_eq!(ground.play("left*20 right*80").player_box().max.x, 6.0 * TILE);
    ground.set("k", "lock", Value::Text("red".into()));
    assert_eq!(ground.play("left*20 right*80").player_box().max.x, 4.0 * TILE);
}

#[test]
fn death_leads_back_to_the_checkpoint_until_three_lives_are_gone() {
    let mut run = Playground::top_down("S.C..^").play("right*34");
    assert_eq!((run.state().progress.deaths, run.player_box().centre().x), (1, 2.5 * TILE));
    press(&mut run, "right*200");
    assert_eq!((run.state().progress.deaths, run.state().outcome), (3, Outcome::GameOver));
    assert_eq!(run.trails()[&run.level()].deaths.len(), 3);
    run.restart().unwrap();
    assert_eq!((run.state().progress.lives, run.state().outcome, run.state().tick), (3, Outcome::Playing, 0));
}

#[test]
fn the_sides_are_walls_and_the_bottom_is_death() {
    let ground = Playground::classic("..... ..... .S... ###..");
    assert_eq!(ground.play("left*60 jump*3").player_box().min, PixelPos::new(0.0, 0.0));
    assert_eq!(ground.play("right*50").state().progress.deaths, 1);
}

#[test]
fn an_enemy_patrols_its_ledge_hurts_and_can_be_landed_on() {
    let mut ground = Playground::classic(&under_sky("S...m.... ##.####.#"));
    let run = ground.play("");
    let range = run.stage().actors.iter().find(|actor| actor.route().is_some()).unwrap().range().pixels();
    assert_eq!((range.min.x, range.max.x), (3.0 * TILE, 7.0 * TILE));
    ground.set("m", "speed", Value::Number(0.0));
    ground.set_cell(CellPos::new(2, 10), '#');
    assert_eq!(ground.play("right*40").state().progress.deaths, 1);
    assert_eq!(ground.play("jump right*26 wait*80 left*20 right*30").state().progress.deaths, 0);
}

#[test]
fn an_exit_leads_to_the_next_start_and_the_last_to_a_win_or_the_first() {
    let mut ground = Playground::top_down("ScE");
    ground.0.levels.push(level("no start", "..."));
    ground.0.levels.push(level("second", "..S.1"));
    ground.change("1", |object| object.name = "EXIT".into());
    let run = ground.play("right*10");
    assert_eq!((run.report().level, run.report().levels_finished, run.report().player.x), ("second", 1, 85.0));
    assert_eq!(ground.play("right*40").state().outcome, Outcome::Won);
    Arc::make_mut(&mut ground.0.play).after_last_level = Ending::FirstLevel;
    let run = ground.play("right*25");
    assert_eq!((run.report().level, run.report().levels_finished, run.report().score), ("first", 2, 2));
}

#[test]
fn an_edge_that_touches_another_level_leads_into_it() {
    let mut ground = Playground::classic("... ... .S. ###");
    let mut east = level("east", "...# ...# ...# ...# ####");
    east.world_position = PixelPos::new(3.0 * TILE, -TILE);
    ground.0.levels.push(east);
    let mut run = ground.play("right*25");
    assert_eq!((run.report().level, run.player_box().min), ("east", PixelPos::new(23.0, 85.0)));
    press(&mut run, "left*100");
    assert_eq!((run.report().level, run.player_box().min.x, run.report().levels_finished), ("first", 0.0, 0));
}

#[test]
fn the_start_is_the_object_that_says_so_most_clearly() {
    let mut ground = Playground::classic("....");
    let start = |ground: &Playground| find_start(&ground.0, ground.0.levels.first().unwrap()).map(|at| at.x);
    let point = |name, class, x| area(name, class, PixelRect::new(x, 0.0, 0.0, 0.0));
    let flagged = [("isLevelStartPosition".to_owned(), Value::Text("1".into()))].into();
    let steps = [
        (point("restart", "multiplayer", 0.0), None),
        (point("Spawn Point", "", 1.0), Some(1.0)),
        (point("", "SPAWN", 2.0), None),
        (point("Level start", "", 3.0), Some(3.0)),
        (point("", "PlayerSpawner", 4.0), Some(4.0)),
        (Object { properties: flagged, ..point("", "", 5.0) }, Some(5.0)),
    ];
    for (object, expected) in steps {
        ground.add(object);
        assert_eq!(start(&ground), expected);
    }
}

#[test]
fn with_no_start_play_needs_a_place_and_leaves_a_wall_by_the_nearest_way() {
    let ground = Playground::top_down("##### ###.. #####");
    let run = |fallback| Run::new(&ground.0, ground.0.levels.first().unwrap().id, Start::Level { fallback });
    assert_eq!(run(None).err(), Some(PlayError::NoStart("first".into())));
    let run = run(Some(PixelPos::new(20.0, 20.0))).unwrap();
    assert_eq!((run.used_fallback(), run.player_box().min), (true, PixelPos::new(120.0, 40.0)));
}

#[test]
fn a_layer_collides_not_at_all_by_shapes_or_by_cells_hidden_or_not() {
    let mut ground = Playground::top_down("S.#./.");
    ground.layer("ground").visible = false;
    let reach = [Collision::None, Collision::Shapes, Collision::Solid].map(|collision| {
        ground.layer("ground").collision = collision;
        ground.tune(Knob::Height, 1.0);
        ground.play("right*60").player_box().max.x
    });
    assert_eq!(reach, [6.0 * TILE, 4.0 * TILE, 2.0 * TILE]);
}

#[test]
fn other_peoples_names_get_roles_that_the_table_overrules() {
    let mut ground = Playground::top_down("S12..");
    ground.change("1", |object| object.class = "Treasure".into());
    ground.change("2", |object| object.class = "gloop".into());
    let table = Roles::new(&ground.0, Viewpoint::Above).table(ground.0.levels.first().unwrap());
    let role = |name: &str| table.iter().find(|entry| entry.name == name).unwrap().role;
    assert_eq!(
        ["Treasure", "gloop", "isLethal", "ground"].map(role),
        [Some(Role::Pickup), None, Some(Role::Hazard), Some(Role::Solid)]
    );
    let outcome = |ground: &Playground| ground.play("right*12").state().progress.clone();
    assert_eq!((outcome(&ground).score, outcome(&ground).deaths), (1, 0));
    let chosen = [("Treasure".to_owned(), Role::Scenery), ("gloop".to_owned(), Role::Hazard)];
    Arc::make_mut(&mut ground.0.play).roles.insert(Subject::Object, chosen.into());
    assert_eq!((outcome(&ground).score, outcome(&ground).deaths), (0, 1));
}

#[test]
fn a_fringe_layer_makes_the_guess_top_down_and_sorts_the_player_among_its_tiles() {
    let mut ground = Playground::classic("#.. .S. ..#");
    Arc::make_mut(&mut ground.0.play).profile = None;
    let guess = |ground: &Playground| Setup::new(&ground.0, ground.0.levels.first().unwrap(), None).profile;
    assert_eq!(guess(&ground), Profile::Classic);
    ground.layer("ground").name = "Fringe".into();
    assert_eq!(guess(&ground), Profile::TopDown);
    let scene = ground.play("").scene();
    let layers = scene.levels.first().unwrap().layers.iter();
    let cells: Vec<Vec<_>> =
        layers.map(|it| it.tiles().iter().flat_map(|it| it.cells.iter()).map(|it| it.0.y).collect()).collect();
    assert_eq!(cells, [vec![0], vec![], vec![2], vec![]]);
}

#[test]
fn the_camera_closes_a_tenth_of_its_distance_or_flips_and_stays_in_the_level() {
    let mut ground = Playground::top_down(&format!("{0}S{0}", ".".repeat(20)));
    Arc::make_mut(&mut ground.0.play).view = Some(Size::new(200, 200));
    let mut run = ground.play("right");
    assert_eq!(run.camera(), PixelPos::new(820.5, 20.0));
    press(&mut run, "left*400");
    assert!(run.view().min.x.abs() < 0.01);
    Arc::make_mut(&mut ground.0.play).camera = CameraMode::Screens;
    assert_eq!(["left*4", "left*5"].map(|inputs| ground.play(inputs).view().min.x), [800.0, 600.0]);
}

#[test]
fn a_run_rewinds_goes_on_after_an_edit_and_gives_its_inputs() {
    let mut ground = Playground::top_down("S.c....");
    let mut run = ground.play("wait*2 right*20");
    (0..15).for_each(|_| assert!(run.rewind()));
    assert_eq!(run.inputs().unwrap().to_string(), "wait*2 right*5");
    assert_eq!(run.state(), ground.play("wait*2 right*5").state());
    ground.set_cell(CellPos::new(4, 0), '#');
    run.carry_on_in(tilewright::play::World::new(&ground.0, None)).unwrap();
    assert_eq!((press(&mut run, "right*50")[49].max.x, run.inputs()), (4.0 * TILE, None));
}

#[test]
fn the_player_faces_its_way_and_markers_get_a_look() {
    let scene = Playground::top_down("c.S.k").play("left").scene();
    let looks = scene.levels.first().unwrap().objects().filter_map(|(_, object)| match object.shape {
        Shape::Tile(tile) => Some((scene.tile_data(tile)?.class.as_str(), u8::from(tile.flip))),
        _ => None,
    });
    assert_eq!(looks.collect::<Vec<_>>(), [("pickup", 0), ("key", 0), ("walk", 1)]);
}

#[test]
fn bad_inputs_are_named() {
    let error = |text| parse_inputs(text).unwrap_err().to_string();
    assert!(error("right*3 jmup*2").starts_with("input 2, \"jmup*2\": there is no key \"jmup\""));
    assert!(error("right*-1").contains("not a number of ticks") && error("wait*99999999999").contains("limit"));
    assert_eq!(parse_inputs(" jump+right*2\nright+jump wait*0 ").unwrap().to_string(), "right+jump*3");
}

#[test]
fn the_command_line_prints_the_last_tick_and_refuses_a_level_with_no_start() {
    let folder = Folder::new();
    let play = |picture, inputs| {
        folder
            .write(MAP, bytes(&Playground::classic(picture).0))
            .try_run(&format!("play {MAP} --json --inputs {inputs}"), "")
    };
    let tick: serde_json::Value = play("... .S. ###", "right*2").out.parse().unwrap();
    assert_eq!(tick["player"], serde_json::json!({"x": 51, "y": 5, "width": 34, "height": 75, "state": "walk"}));
    let refused = play("... ###", "wait");
    assert!(refused.status == 2 && refused.errors.contains("map.tw.json: level \"first\" has no start"), "{refused:?}");
}

#[test]
fn a_game_finds_things_by_name_and_type_and_walks_the_visible_tiles() {
    let document = SAMPLES[0].document().unwrap();
    let level = document.levels.first().unwrap();
    let (_, start) = level.objects_of_type("start").next().unwrap();
    assert_eq!(level.object_named(&start.name).unwrap().1.id, start.id);
    let ground = level.all_layers().into_iter().find(|it| it.layer.collision != Default::default()).unwrap();
    let (cells, area) = (&ground.layer.tiles().unwrap().cells, start.bounds().grown(64.0));
    let expected =
        level.grid.cells_covering(area).cells().filter_map(|at| Some((level.grid.cell_box(at), cells.get(at)?)));
    let unit = PixelRect::new(0.0, 0.0, 1.0, 1.0);
    let found = visible_tiles(&document, level, ground, area, 0.0);
    assert!(!found.is_empty());
    assert!(found.iter().map(|it| (it.place.apply_to_rect(unit), it.tile.unwrap())).eq(expected));
}

#[test]
fn a_player_who_is_behind_something_shows_through_it_only_as_a_ghost() {
    let mut document = TEMPLATES.iter().find(|template| template.name == "top-down").unwrap().document().unwrap();
    let level = document.levels.first().unwrap().id;
    let pictures = |document: &Document| {
        let run = Run::new(document, level, Start::Level { fallback: None }).unwrap();
        let body = PixelRect::at(run.player_box().centre().round(), PixelPos::new(1.0, 1.0));
        [run.scene(), run.scene_with_ghost()].map(|scene| {
            Renderer::default().render(&scene, scene.levels.first().unwrap(), body, 1.0, &Options::default()).pixels[0]
        })
    };
    let [plain, with_ghost] = pictures(&document);
    assert!(plain.iter().zip(with_ghost).all(|(plain, ghost)| plain.abs_diff(ghost) <= 1));

    let layers = &mut document.levels.get_mut(level).unwrap().layers;
    layers.push(Layer { id: Id(7), ..Layer::clone(layers.first().unwrap()) });
    let [covered, with_ghost] = pictures(&document);
    assert!(covered != plain && with_ghost != covered && with_ghost != plain);
}

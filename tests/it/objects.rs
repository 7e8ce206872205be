//! Objects, their types and their properties, through the real interface.

use egui::{Modifiers, vec2};
use tilewright::editor::{Editor, Tab};
use tilewright::geom::{PixelPos, PixelRect};
use tilewright::model::{Action, Document, Field, FieldError, Shape, Value};

use crate::support::documents::bytes;
use crate::support::playground::Playground;
use crate::support::{Folder, Window, drawn_map};

/// A level of 20×16 cells with its object layer chosen.
fn field() -> Window {
    let mut window = Window::with(drawn_map::blank(20, 16));
    window.click("Things");
    window
}

fn boxes(window: &Window) -> Vec<[f64; 4]> {
    let sides = |area: PixelRect| [area.min.x, area.min.y, area.width(), area.height()];
    window.objects().iter().map(|object| sides(object.bounds())).collect()
}

/// Three rectangles of one cell, in the cells 1,1 and 4,3 and 9,2.
fn three_boxes() -> Window {
    let mut window = field();
    window.keys("R").drag_cells(&[[1, 1]]).drag_cells(&[[4, 3]]).drag_cells(&[[9, 2]]).keys("S Escape");
    window
}

#[test]
fn a_type_is_defined_placed_linked_duplicated_renamed_undone_redone_saved_and_reopened() {
    let mut window = field();
    let first = window.bytes();
    window.command("Object Types…").click("Add Type").fill_in("Type name", "lamp");
    window
        .click("Add Field")
        .type_text("power")
        .click("Whole number")
        .click("Add")
        .fill_in("At most", "9")
        .click("Done");
    window.click("lamp").drag_cells(&[[1, 1]]).drag_cells(&[[3, 1]]).drag_cells(&[[5, 1]]).fill_in("power", "7");
    window.click("trigger").drag_cells(&[[3, 4]]);
    for lamp in [1, 3, 5] {
        window.click("Add Action").click("Show").click("Pick on the canvas").drag_cells(&[[lamp, 1]]);
    }
    window.keys("Ctrl+A Ctrl+D");
    window.command("Object Types…").click("lamp").fill_in("Name of power", "watts").click("Done");

    let objects = window.objects();
    assert_eq!(objects.len(), 8);
    for [lamps @ .., trigger] in objects.as_chunks::<4>().0 {
        let shown = Vec::from_iter(lamps.iter().map(|lamp| Action::Show { target: Some(lamp.id) }));
        assert_eq!(trigger.trigger.as_ref().unwrap().actions, shown);
        let watts =
            lamps.each_ref().map(|lamp| (lamp.properties.len(), window.document().value(lamp, "watts").cloned()));
        assert_eq!(watts, [(0, Some(Value::Whole(0))), (0, Some(Value::Whole(0))), (1, Some(Value::Whole(7)))]);
    }

    let (last, steps) = (window.bytes(), window.tab().history().steps_done());
    assert_eq!(window.keys(&vec!["Ctrl+Z"; steps].join(" ")).bytes(), first);
    assert_eq!(window.keys(&vec!["Ctrl+Y"; steps].join(" ")).bytes(), last);
    let folder = Folder::new();
    window.keys("Ctrl+S").choose_file(&folder.path("lamps.tw.json"));
    assert_eq!(bytes(&folder.open("lamps.tw.json").document), last);
}

#[test]
fn a_value_outside_its_range_is_refused_in_place_and_a_default_is_not_stored() {
    let mut window = field();
    window.click("unit").drag_cells(&[[1, 1]]).fill_in("health", "40");
    assert!(window.fill_in("health", "0").shows("health must be at least 1"));
    assert_eq!(window.objects()[0].properties["health"], Value::Whole(40));
    assert!(!window.fill_in("health", "100").shows("must be"));
    assert!(window.objects()[0].properties.is_empty());
}

#[test]
fn renaming_a_choice_updates_instances_and_defaults_and_one_in_use_stays() {
    let mut window = field();
    window.click("unit").drag_cells(&[[1, 1]]).drag_cells(&[[3, 1]]).choose("team", "foe");
    window.command("Object Types…").click("team").fill_in("Choice 3", "bandit").fill_in("Choice 1", "wild");
    assert!(window.click("Remove bandit").shows("\"bandit\" is in use"));
    let teams = Vec::from_iter(window.objects().iter().map(|unit| window.document().value(unit, "team").cloned()));
    assert_eq!(teams, ["wild", "bandit"].map(|team| Some(Value::Choice { of: "team".into(), value: team.into() })));
}

#[test]
fn properties_keep_their_types_nest_and_are_set_on_several_objects_at_once() {
    let mut window = three_boxes();
    window.keys("Ctrl+A").click("Add Property").type_text("code").keys("Enter").fill_in("code", "1");
    window.click("Add Property").type_text("stops").click("List").click("Add").click("Add to stops").click("Point");
    window.click("Pick on the canvas").drag(&[[63.0, 97.0]]);
    window.click("Rename or remove code").fill_in("Name", "pin");
    for object in window.objects() {
        let stops = Value::List(vec![Value::Point(PixelPos::new(64.0, 96.0))]);
        assert_eq!(
            Vec::from_iter(object.properties.clone()),
            [("pin".into(), Value::Text("1".into())), ("stops".into(), stops)]
        );
    }
}

#[test]
fn a_copy_of_a_switch_alone_keeps_the_old_door_and_deleting_the_door_is_reported() {
    let mut window = three_boxes();
    window.drag_cells(&[[1, 1]]).click("Add Property").type_text("door").click("Object").click("Add");
    window.click("Pick on the canvas").drag_cells(&[[9, 2]]).keys("Ctrl+D");
    let objects = window.objects();
    assert_eq!([0, 3].map(|index| &objects[index].properties["door"]), [&Value::Reference(Some(objects[2].id)); 2]);
    assert!(window.drag_cells(&[[9, 2]]).keys("Delete").shows("2 references now lead to nothing"));
}

#[test]
fn dragging_a_corner_through_thirty_moves_is_one_step() {
    let mut window = field();
    window.keys("R").drag(&[[96.0, 96.0], [160.0, 144.0]]).keys("S");
    window.drag(&Vec::from_iter((0..=30).map(|step| [96.0 - f64::from(step) * 2.0, 96.0 - f64::from(step)])));
    assert_eq!((boxes(&window), window.tab().history().steps_done()), (vec![[32.0, 64.0, 128.0, 80.0]], 2));
}

#[test]
fn an_object_is_moved_with_snapping_nudged_and_turned_by_its_handle() {
    let mut window = field();
    window.keys("R").drag(&[[96.0, 96.0], [160.0, 128.0]]).keys("S").drag(&[[120.0, 110.0], [139.0, 110.0]]);
    assert_eq!(boxes(&window), [[112.0, 96.0, 64.0, 32.0]]);
    window.click("Snap to half grid").drag(&[[140.0, 110.0], [149.0, 110.0]]);
    window
        .holding(Modifiers::COMMAND, |window| window.drag(&[[140.0, 110.0], [143.0, 110.0]]))
        .keys("Right Shift+Down");
    assert_eq!(boxes(&window), [[124.0, 112.0, 64.0, 32.0]]);
    let path = [window.pixel(156.0, 112.0) - vec2(0.0, 22.0), window.pixel(220.0, 129.0)];
    window.drag_through(egui::PointerButton::Primary, &path);
    assert_eq!((window.objects()[0].rotation, boxes(&window)), (90.0, vec![[140.0, 96.0, 32.0, 64.0]]));
}

#[test]
fn undo_while_an_object_is_held_loses_nothing() {
    let mut window = three_boxes();
    let (before, from, to) = (window.bytes(), window.cell(1, 1), window.cell(6, 6));
    window.press(from).hover(to).keys("Ctrl+Z Ctrl+Z").release(to);
    assert_eq!(window.objects().len(), 2);
    assert_eq!(window.keys("Ctrl+Y Ctrl+Y").bytes(), before);
}

#[test]
fn objects_are_selected_by_box_shift_and_cycling_and_from_the_list() {
    let mut window = three_boxes();
    let ids = Vec::from_iter(window.objects().iter().map(|object| object.id));
    let selected = |window: &Window| Vec::from_iter(window.selected().iter().map(|object| object.id));
    assert_eq!(selected(window.drag_cells(&[[0, 0], [6, 6]])), ids[..2]);
    assert_eq!(
        selected(window.holding(Modifiers::SHIFT, |window| window.drag_cells(&[[9, 2]]).drag_cells(&[[4, 3]]))),
        [ids[0], ids[2]]
    );
    window.keys("Escape").drag_cells(&[[9, 2], [4, 3]]).fill_in("Name", "Chest");
    assert_eq!(selected(window.holding(Modifiers::ALT, |window| window.drag_cells(&[[4, 3]]))), [ids[1]]);
    window.click("Objects").fill_in("Find an object", "ches");
    assert_eq!(selected(window.click("Chest")), [ids[2]]);
    assert_eq!(window.keys("PageDown").objects()[1].id, ids[2]);
    assert_eq!(window.keys("End").objects()[0].id, ids[2]);
}

#[test]
fn objects_are_aligned_and_distributed() {
    let mut window = three_boxes();
    window.keys("Ctrl+A").command("Align Bottoms").command("Distribute Across");
    assert_eq!(boxes(&window), [16.0, 80.0, 144.0].map(|x| [x, 48.0, 16.0, 16.0]));
}

#[test]
fn a_polygon_is_drawn_and_its_corners_are_moved_added_and_removed() {
    let mut window = field();
    window.keys("P").drag(&[[32.0, 32.0]]).drag(&[[96.0, 32.0]]).drag(&[[96.0, 96.0]]).keys("Enter E");
    window.drag(&[[96.0, 96.0], [96.0, 128.0]]).drag(&[[64.0, 32.0], [64.0, 16.0]]);
    window.holding(Modifiers::ALT, |window| window.drag(&[[96.0, 32.0]]));
    assert_eq!(
        window.objects()[0].shape,
        Shape::Polygon([[0.0, 0.0], [32.0, -16.0], [64.0, 96.0]].map(PixelPos::from).to_vec())
    );
}

#[test]
fn a_scattered_wood_is_the_same_at_any_speed_and_one_step() {
    let mut window = field();
    window.click("pickup").keys("A");
    let [start, middle, end] = [40.0, 150.0, 280.0].map(|x| window.pixel(x, 120.0));
    let slow = window.press(start).hover(middle).hover(end).tab().shown().clone();
    window.keys("Escape").release(end).press(start).release(end);
    let places = |objects: Vec<PixelPos>| {
        std::collections::BTreeSet::from_iter(objects.iter().map(|at| (at.x as i64, at.y as i64)))
    };
    let slow = places(slow.levels.first().unwrap().objects().map(|(_, object)| object.at).collect());
    assert!(slow.len() > 20 && slow == places(window.objects().iter().map(|object| object.at).collect()));
    assert_eq!(window.tab().history().steps_done(), 1);
}

#[test]
fn pasting_into_another_document_brings_the_type_and_the_tileset() {
    let mut source = field();
    source.command("Object Types…").click("Add Type").choose("Look", "Tile 0 of letters").click("Done");
    source.click("type").drag_cells(&[[2, 2]]).keys("Ctrl+C");
    let mut editor = Editor::default();
    editor.add_tab(Tab::default());
    let mut target = Window::around(editor);
    target.clipboard = source.clipboard.clone();
    let cursor = target.cell(3, 4);
    target.hover(cursor).paste();
    assert_eq!(boxes(&target), [[48.0, 64.0, 16.0, 16.0]]);
    let document = target.document();
    assert_eq!(
        (&document.object_types, &document.tilesets),
        (&source.document().object_types, &source.document().tilesets)
    );
    assert_eq!((document.images.len(), target.selected().len()), (1, 1));
    target.clipboard = "a shopping list".into();
    assert!(target.paste().shows("nothing that was copied from a map"));
}

#[test]
fn a_right_click_selects_an_object_and_opens_its_menu() {
    let mut window = three_boxes();
    assert!(window.right_drag_cells(&[[1, 1]]).has("Send to Back"));
    assert_eq!(boxes(window.click("Bring to Front"))[2], [16.0, 16.0, 16.0, 16.0]);
}

#[test]
fn what_is_not_a_number_of_the_right_kind_is_refused_with_the_reason() {
    let mut window = field();
    let before = window.click("unit").drag_cells(&[[1, 1]]).bytes();
    for (field, typed, reason) in [
        ("health", "1.5", "not a whole number"),
        ("health", "abc", "not a number"),
        ("X", "NaN", "not a number"),
        ("Rotation", "900", "from -360 to 360"),
    ] {
        assert!(window.fill_in(field, typed).shows(reason), "{typed}");
        assert_eq!(window.bytes(), before);
    }
}

#[test]
fn text_is_typed_as_soon_as_it_is_placed_and_moved_to_another_layer() {
    let mut window = field();
    window.keys("T").drag_cells(&[[1, 1]]).type_text("Beware").keys("Enter");
    assert!(matches!(&window.objects()[0].shape, Shape::Text(text) if text.text == "Beware"));
    window.command("New Object Layer").command("Move to Chosen Layer");
    assert_eq!(window.level().objects().next().unwrap().0.layer.name, "Objects");
}

#[test]
fn a_pick_that_was_left_waiting_does_not_take_a_later_click() {
    let mut window = field();
    let before = window.click("exit").drag_cells(&[[1, 1]]).keys("S").bytes();
    window.click("Pick on the canvas").click("Ground").click("Things").drag_cells(&[[1, 1]]);
    assert_eq!((window.bytes(), window.selected().len()), (before, 1));
}

#[test]
fn a_deleted_type_leaves_its_objects_their_values() {
    let mut window = field();
    window
        .command("Object Types…")
        .click("Add Type")
        .keys("Enter")
        .click("Add Field")
        .type_text("hp")
        .click("Whole number")
        .click("Add");
    window
        .fill_in("Default", "3")
        .click("Done")
        .click("type")
        .drag_cells(&[[1, 1]])
        .command("Object Types…")
        .click("Delete Type");
    assert_eq!(
        (window.objects()[0].properties["hp"].clone(), window.document().object_types.len()),
        (Value::Whole(3), 0)
    );
}

#[test]
fn an_object_has_its_types_defaults_and_a_field_refuses_what_does_not_fit() {
    let mut ground = Playground::top_down("m");
    ground.set("m", "stompable", Value::Switch(false));
    let (document, enemy) = (&ground.0, ground.0.object(ground.id("m").unwrap()).unwrap().1);
    let values = ["speed", "stompable"].map(|field| document.value(enemy, field).cloned());
    assert_eq!(values, [Some(Value::Number(2.0)), Some(Value::Switch(false))]);

    let document = Document::default();
    let field = |name| -> &Field { document.object_type("unit").unwrap().field(name).unwrap() };
    let refusal = |name, value| field(name).check(&document, &value).as_ref().map_err(FieldError::to_string).err();
    assert_eq!(refusal("health", Value::Whole(5)), None);
    assert_eq!(refusal("health", Value::Whole(0)).unwrap(), "health must be at least 1");
    assert_eq!(refusal("health", Value::Text("5".into())).unwrap(), "health takes a whole number, not text");
    assert!(refusal("team", Value::Choice { of: "team".into(), value: "blue".into() }).unwrap().contains("one of"));
}

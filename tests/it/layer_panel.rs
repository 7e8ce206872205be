use egui::{Modifiers, PointerButton, vec2};
use tilewright::model::Collision;

use crate::support::Window;
use crate::support::drawn_map::{self, GROUND};

/// From the top down, each indented by its depth.
fn names(window: &Window) -> Vec<String> {
    window.level().all_layers().iter().rev().map(|placed| " ".repeat(placed.depth) + &placed.layer.name).collect()
}

#[test]
fn layers_are_added_renamed_duplicated_dragged_and_deleted_and_all_of_it_undone() {
    let mut window = Window::with_map("ab");
    let first = window.bytes();
    window.click("Add Layer").click("New Tile Layer").keys("F2").type_text("Moss").keys("Enter");
    assert_eq!(names(&window), ["Things", "Moss", "Ground"]);
    window.click("Ground").click("Duplicate Layer").click("Add Layer").click("New Group");
    assert_eq!(names(&window), ["Things", "Moss", "Group", "Ground 2", "Ground"]);
    for (moved, target, nudge) in [("Ground 2", "Things", -6.0), ("Moss", "Group", 6.0)] {
        let (from, to) = (window.rect_of(moved).center(), window.rect_of(target).center() + vec2(0.0, nudge));
        window.drag_through(PointerButton::Primary, &[from, from + vec2(0.0, 10.0), to]);
    }
    assert_eq!(names(&window), ["Ground 2", "Things", "Group", " Moss", "Ground"]);
    window.click("Group").click("Delete Layer");
    assert_eq!(names(&window), ["Ground 2", "Things", "Ground"]);

    let last = window.bytes();
    assert_eq!(window.keys(&["Ctrl+Z"; 7].join(" ")).bytes(), first);
    assert_eq!(window.keys(&["Ctrl+Y"; 7].join(" ")).bytes(), last);
}

#[test]
fn dragging_the_opacity_slider_is_one_step() {
    let mut window = Window::with_map("ab");
    let slider = window.rect_of("Opacity").left_center() - vec2(20.0, 0.0);
    window.drag_through(PointerButton::Primary, &[slider, slider - vec2(20.0, 0.0), slider - vec2(60.0, 0.0)]);
    assert!(window.level().layer(GROUND).unwrap().opacity < 0.7);
    assert_eq!(window.tab().history().steps_done(), 1);
}

#[test]
fn the_wall_makes_a_layer_solid() {
    let mut window = Window::with_map("ab");
    assert_eq!(window.click("Make Ground solid").level().layer(GROUND).unwrap().collision, Collision::Solid);
    assert_eq!(window.click("Ground is solid").level().layer(GROUND).unwrap().collision, Collision::None);
}

#[test]
fn ctrl_right_click_chooses_the_layer_of_the_top_tile() {
    let mut window = Window::with_map("ab");
    window.click("Things").holding(Modifiers::COMMAND, |window| window.right_drag_cells(&[[1, 0]]));
    assert_eq!(window.tab().layer_id(), Some(GROUND));
}

#[test]
fn levels_are_added_duplicated_renamed_reordered_and_resized() {
    let mut window = Window::with_map("ab cd");
    let levels = |window: &Window| Vec::from_iter(window.document().levels.iter().map(|level| level.name.clone()));
    window.click("Add Level").type_text("Summit").keys("Enter").assert_map(".. ..");
    window.click("Cave").command("Duplicate Level").assert_map("ab cd");
    assert_eq!(levels(&window), ["Cave", "Cave 2", "Summit"]);
    let (from, to) = (window.rect_of("Summit").center(), window.rect_of("Cave").center() - vec2(0.0, 6.0));
    window.drag_through(PointerButton::Primary, &[from, from - vec2(0.0, 10.0), to]);
    assert_eq!(levels(&window), ["Summit", "Cave", "Cave 2"]);

    let before = window.click("Cave").bytes();
    window.command("Resize Level…").fill_in("Left", "2").fill_in("Bottom", "-1").click("Resize").assert_map("..ab");
    assert_eq!(window.keys("Ctrl+Z").bytes(), before);
}

#[test]
fn a_blank_or_clashing_name_is_refused() {
    let mut window = Window::with_map("ab");
    assert!(window.fill_in("Name", " ").shows("A layer needs a name"));
    assert!(window.click("Add Level").type_text("Cave").keys("Enter").shows("There is a level named \"Cave\" already"));
}

#[test]
fn a_group_is_folded_and_dragged_and_the_grid_is_changed() {
    let mut window = Window::with_map("ab");
    window.command("New Group").drag(&[[0.0, 0.0], [20.0, 8.0]]);
    assert_eq!(window.tab().layer().unwrap().offset, [20.0, 8.0].into());
    let (from, to) = (window.rect_of("Things").center(), window.rect_of("Group").center() + vec2(0.0, 6.0));
    window.drag_through(PointerButton::Primary, &[from, from + vec2(0.0, 10.0), to]);
    assert!(
        !window.click("Fold Group").has("Things") && window.has("Ground") && window.click("Unfold Group").has("Things")
    );
    window.click("Level").choose("Grid", "Hexagonal").fill_in("Cell width", "14").fill_in("Side length", "6");
    let grid = window.level().grid;
    assert_eq!((grid.cell.width, grid.neighbours(Default::default()).count()), (14, 6));
}

#[test]
fn a_layer_is_merged_down_and_the_others_are_hidden() {
    let mut window = Window::with_map("aa.");
    window
        .command("New Tile Layer")
        .take_tile('b')
        .drag_cells(&[[1, 0], [2, 0]])
        .command("Merge Down")
        .assert_map("abb");
    let shown = |window: &Window| Vec::from_iter(window.level().layers.iter().map(|layer| layer.visible));
    assert_eq!(shown(window.keys("Ctrl+Shift+H")), [true, false]);
    assert_eq!(shown(window.keys("Ctrl+Shift+H")), [true, true]);
}

#[test]
fn merging_down_is_refused_where_it_would_lose_collision() {
    let mut window = Window::with_map("a");
    assert!(
        window.command("New Tile Layer").click("Make Tiles solid").command("Merge Down").shows("differ in collision")
    );
}

#[test]
fn an_infinite_level_grows_in_any_direction() {
    let mut window = Window::with_map("b");
    window.click("Level").click("Infinite").drag_cells(&[[-2, -1]]).drag_cells(&[[1, 1]]).click("Infinite");
    window.assert_map("b... ..b. ...b");
}

#[test]
fn paint_survives_making_its_level_infinite_and_back() {
    let mut window = Window::with(drawn_map::blank(20, 12));
    let painted = window.command("New Paint Layer").drag(&[[160.0, 96.0]]).tab().layer().cloned();
    assert!(!painted.as_ref().unwrap().paint().unwrap().chunks().is_empty());
    assert_eq!(window.click("Level").click("Infinite").click("Infinite").tab().layer().cloned(), painted);
}

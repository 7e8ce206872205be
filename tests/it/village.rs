use tilewright::edit::templates::SAMPLES;
use tilewright::edit::{Edit, EditError, ObjectEdit};
use tilewright::geom::{PixelPos, PixelRect};
use tilewright::model::{Document, Level, Object, Part};
use tilewright::obstacles::{NoPath, Path, WalkingGrid};
use tilewright::render::{Options, Renderer};

use crate::support::Window;

const POND: [f64; 2] = [584.0, 184.0];

fn village() -> Document {
    SAMPLES.iter().find(|sample| sample.name == "village").unwrap().document().unwrap()
}

fn named<'a>(level: &'a Level, name: &str) -> &'a Object {
    level.objects().find(|(_, object)| object.name == name).unwrap().1
}

fn path(document: &Document, from: PixelPos, to: PixelPos) -> Path {
    WalkingGrid::new(document, document.levels.first().unwrap()).shortest_path(from, to).unwrap()
}

fn is_wet(level: &Level, at: PixelPos) -> bool {
    level.layer_named("Water").unwrap().terrain().unwrap().cells.get(level.grid.cell_at(at)) != 0
}

fn footprints(document: &Document) -> Vec<PixelRect> {
    let objects = document.levels.first().unwrap().objects();
    let placed = objects.filter_map(|(_, it)| Some((document.sprites.get(it.shape.sprite()?)?, it.top_left())));
    placed
        .flat_map(|(sprite, corner)| sprite.areas(Part::Blocked).into_iter().map(move |it| it.moved(corner)))
        .collect()
}

#[test]
fn the_way_to_the_mill_crosses_the_bridge_and_without_it_goes_round_the_pond() {
    let mut document = village();
    let level = document.levels.first().unwrap().clone();
    let [start, exit, bridge] = ["Start", "Flour", "Bridge"].map(|name| named(&level, name).bounds());
    let over = path(&document, start.centre(), exit.centre());
    let wet: Vec<_> = over.0.iter().filter(|&&at| is_wet(&level, at)).collect();
    assert!(!wet.is_empty() && wet.iter().all(|&&at| bridge.contains(at)));

    Edit::from(ObjectEdit::Remove { objects: vec![named(&level, "Bridge").id] }).apply(&mut document).unwrap();
    let round = path(&document, start.centre(), exit.centre());
    assert!(round.length() > over.length() + 40.0 && !round.0.iter().any(|&at| is_wet(&level, at)));
    let blocked = footprints(&document);
    assert!(!over.0.iter().chain(&round.0).any(|&at| blocked.iter().any(|area| area.contains(at))));
}

#[test]
fn a_path_goes_round_a_trunk_and_straight_under_a_crown() {
    let document = village();
    let (level, cherry) = (document.levels.first().unwrap(), document.sprites.named("Cherry tree").unwrap());
    let tree = level.objects().find(|(_, object)| object.shape.sprite() == Some(cherry.id)).unwrap().1;
    let across = |y| path(&document, tree.top_left() + [6.0, y].into(), tree.top_left() + [38.0, y].into()).length();
    assert_eq!(across(30.0), 32.0);
    assert!((33.0..48.0).contains(&across(47.0)), "{}", across(47.0));
}

#[test]
fn what_stands_on_the_bridge_is_drawn_over_it() {
    let document = village();
    let (level, middle) = (document.levels.first().unwrap(), PixelRect::new(607.0, 316.0, 2.0, 2.0));
    let coin = level.objects().find(|(_, it)| it.class == "pickup" && it.bounds().touches(middle)).unwrap().1;
    let mut bare = document.clone();
    Edit::from(ObjectEdit::Remove { objects: vec![coin.id] }).apply(&mut bare).unwrap();
    let drawn =
        |it: &Document| Renderer::default().render(it, it.levels.first().unwrap(), middle, 1.0, &Options::default());
    assert_ne!(drawn(&document), drawn(&bare));
}

fn window() -> Window {
    let mut window = Window::with(village());
    window.keys("Ctrl+/").click("Things");
    window
}

#[test]
fn two_clicks_show_the_shortest_path_and_it_follows_edits() {
    let mut window = window();
    let (first, [west, east]) = (window.bytes(), [[540.0, 320.0], [680.0, 320.0]]);
    let length =
        |window: &mut Window| window.editor().shortest_path().unwrap().as_ref().map(Path::length).map_err(|it| *it);
    window.click("Shortest Path").drag(&[west]).drag(&[east]);
    assert!((136.0..=146.0).contains(&length(&mut window).unwrap()));
    assert_eq!(window.bytes(), first);
    // A node too large for the bridge's deck.
    assert!(length(window.fill_in("Path node size", "24")).ok().is_none_or(|length| length > 400.0));
    assert_eq!(length(window.keys("Ctrl+Z").drag(&[west, POND])), Err(NoPath::EndBlocked));
    assert!(window.right_drag_cells(&[[5, 5]]).editor().shortest_path().is_none());
}

#[test]
fn the_overlay_covers_water_and_houses_and_leaves_the_bridge_open() {
    let mut window = window();
    assert!(window.editor().blocked_areas().is_none());
    let runs = window.keys("Shift+K").editor().blocked_areas().unwrap().1.to_vec();
    let is_covered = |at: [f64; 2]| runs.iter().any(|run| run.contains(at.into()));
    assert_eq!([POND, [336.0, 210.0], [608.0, 320.0], [200.0, 320.0]].map(is_covered), [true, true, false, false]);
}

#[test]
fn a_tree_is_neither_placed_in_the_pond_nor_dragged_into_it_and_the_cursor_says_why() {
    let mut window = window();
    let (first, pond) = (window.bytes(), window.pixel(POND[0], POND[1]));
    let is_refused = |window: &Window| matches!(window.tab().obstacle(), Some(EditError::InWater { .. }));
    assert!(is_refused(window.showing_sprites().take_sprite("Pine").click_at(pond).hover(pond)));
    assert_eq!(window.bytes(), first);

    let well = named(window.level(), "Well").bounds();
    let grip = window.pixel(well.centre().x, well.min.y + 3.0);
    assert!(is_refused(window.keys("S").press(grip).hover(pond)));
    assert_eq!(window.release(pond).bytes(), first);
    assert_ne!(window.take_sprite("Footbridge").click_at(pond).bytes(), first);
}

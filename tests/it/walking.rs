use std::sync::Arc;

use tilewright::art::{Pixmap, guess_footprint};
use tilewright::geom::{CellPos, CellRect, PixelPos, Size};
use tilewright::model::{Footprint, Id, Part, Profile, Sprite};
use tilewright::obstacles::{NoPath, WalkingGrid, occupied_cells};

use crate::support::playground::{Playground, TILE};

fn grid(ground: &Playground) -> WalkingGrid {
    WalkingGrid::new(&ground.0, ground.0.levels.first().unwrap())
}

fn middle(column: i32, row: i32) -> PixelPos {
    PixelPos::new(f64::from(column) + 0.5, f64::from(row) + 0.5) * TILE
}

/// A sprite of 1×2 cells, whose lower cell is `part`.
fn plant(ground: &mut Playground, part: Part, cell: [i32; 2]) {
    let size = Size::new(40, 80);
    let footprint = Footprint::from_fn(size, 40, |_, row| if row == 1 { part } else { Part::Free });
    let sprite = Sprite { id: Id(part as u64), size, footprint, ..Sprite::default() };
    ground.add(sprite.instance(Id::hashed(format!("{cell:?}")), middle(cell[0], cell[1]) + PixelPos::new(0.0, 20.0)));
    ground.0.sprites.put(sprite);
}

#[test]
fn a_tree_blocks_at_its_trunk_and_a_house_at_its_walls() {
    let rows = |opaque: fn(u32, u32) -> bool| {
        let footprint =
            guess_footprint(&Pixmap::from_fn(Size::square(64), |x, y| [0, 0, 0, 255 * u8::from(opaque(x, y))]));
        (0..16)
            .map(|row| (0..16).filter(|&column| footprint.get(column, row) == Part::Blocked).count())
            .collect::<Vec<_>>()
    };
    assert_eq!(rows(|x, y| y < 44 || (28..36).contains(&x))[10..], [0, 0, 0, 0, 0, 2]);
    assert_eq!(rows(|_, _| true)[4..8], [0, 0, 16, 16]);
    assert_eq!(rows(|_, _| false), [0; 16]);
}

#[test]
fn a_footprint_blocks_from_above_only_and_occupies_its_cell() {
    let mut ground = Playground::top_down(".... S... ####");
    plant(&mut ground, Part::Blocked, [2, 1]);
    assert_eq!([0, 1, 2].map(|row| grid(&ground).is_walkable(middle(2, row))), [true, false, false]);
    assert_eq!(ground.play("right*40").player_box().max.x, 2.0 * TILE);
    let level = ground.0.levels.first().unwrap();
    let occupied = occupied_cells(&ground.0, level, level.all_layers()[0], CellRect::from_size(4, 3));
    assert_eq!(Vec::from(occupied), [CellPos::new(2, 1)]);
    Arc::make_mut(&mut ground.0.play).profile = Some(Profile::Classic);
    assert_eq!(ground.play("right*40").player_box().max.x, 4.0 * TILE);
}

#[test]
fn water_stops_a_path_until_it_is_bridged() {
    let mut ground = Playground::top_down("..~.. ..~.. S.~..");
    let path = |ground: &Playground| grid(ground).shortest_path(middle(0, 0), middle(4, 0));
    assert_eq!(path(&ground), Err(NoPath::Unreachable));
    assert_eq!(grid(&ground).shortest_path(middle(0, 0), middle(2, 0)), Err(NoPath::EndBlocked));
    plant(&mut ground, Part::Bridge, [2, 2]);
    assert!(path(&ground).unwrap().0.iter().all(|&at| grid(&ground).is_walkable(at)));
    assert!(!grid(&ground).is_walkable(middle(2, 1)));
    assert_eq!(ground.play("right*40").player_box().max.x, 5.0 * TILE);
}

#[test]
fn a_path_is_the_shortest_on_nodes_of_the_levels_size_and_cuts_no_corner() {
    let mut ground = Playground::top_down(".#. ...");
    ground.level().node_size = Some(40);
    assert_eq!(grid(&ground).nodes(), CellRect::from_size(3, 2));
    assert_eq!(grid(&ground).shortest_path(middle(0, 0), middle(2, 0)).unwrap().length(), 4.0 * TILE);
    assert!(!grid(&ground).is_walkable(PixelPos::new(-1.0, 0.0)));
}

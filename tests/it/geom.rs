use tilewright::geom::*;

use crate::support::every_grid;

#[test]
fn a_pixel_lies_inside_the_outline_of_its_cell() {
    let mut random = fastrand::Rng::with_seed(1);
    for grid in every_grid() {
        for _ in 0..500 {
            let at = PixelPos::new(random.f64() * 400.0 - 200.0, random.f64() * 400.0 - 200.0);
            let cell = grid.cell_at(at);
            assert!(polygon_contains(&grid.cell_outline(cell), at), "{grid:?} {at:?}");
            assert!(grid.cells_covering(PixelRect::at(at, PixelPos::new(0.1, 0.1))).contains(cell));
        }
    }
}

#[test]
fn neighbours_share_two_corners() {
    for grid in every_grid() {
        for cell in CellRect::new(CellPos::new(-2, -2), 4, 4).cells() {
            let outline = grid.cell_outline(cell);
            assert_eq!(grid.neighbours(cell).count(), outline.len(), "{grid:?}");
            for neighbour in grid.neighbours(cell) {
                let shared = grid.cell_outline(neighbour).into_iter().filter(|corner| outline.contains(corner));
                assert_eq!(shared.count(), 2, "{grid:?} {cell:?} {neighbour:?}");
            }
        }
    }
}

#[test]
fn reaches_what_a_walk_from_cell_to_cell_reaches() {
    let mut random = fastrand::Rng::with_seed(2);
    let limit = CellRect::new(CellPos::new(-40, -35), 90, 75);
    for grid in every_grid() {
        let start = CellPos::new(random.i32(-30..30), random.i32(-30..30));
        let open: CellSet = limit.grown(3).cells().filter(|&cell| cell == start || random.f32() < 0.65).collect();
        let (mut walked, mut pending) = (CellSet::default(), vec![start]);
        while let Some(cell) = pending.pop() {
            if limit.contains(cell) && open.contains(cell) && !walked.contains(cell) {
                walked.insert(cell);
                pending.extend(grid.neighbours(cell));
            }
        }
        let bits = |chunk| open.chunks().find(|(at, _)| *at == chunk).map(|(_, bits)| *bits).unwrap_or_default();
        assert_eq!(flood(&grid, start, limit, bits), walked, "{grid:?}");
    }
}

#[test]
fn a_walk_goes_from_side_to_side_on_every_grid() {
    let mut random = fastrand::Rng::with_seed(4);
    for grid in every_grid() {
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| CellPos::new(random.i32(-9..9), random.i32(-9..9)));
            let way = grid.walk(from, to);
            assert_eq!((way.first(), way.last()), (Some(&from), Some(&to)));
            assert!(way.windows(2).all(|pair| grid.neighbours(pair[0]).any(|it| it == pair[1])), "{grid:?} {way:?}");
        }
    }
}

#[test]
fn a_carrier_takes_far_cells_where_their_pixels_go() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cell = || CellPos::new(random.i32(-3000..3000), random.i32(-3000..3000));
    for grid in every_grid() {
        let about = grid.cell_centre(cell());
        let turns =
            [Turn::FlipAcross, Turn::FlipDown, Turn::Left, Turn::Right].map(|turn| Motion::Turn { turn, about });
        for carrier in turns.into_iter().chain([grid.shift(cell(), cell())]).map(|motion| grid.carrier(motion)) {
            for from in [(); 50].map(|()| cell()) {
                assert_eq!(carrier.cell(from), grid.cell_at(carrier.pixels.apply(grid.cell_centre(from))), "{grid:?}");
                assert_eq!(carrier.reversed().cell(carrier.cell(from)), from, "{grid:?}");
            }
        }
    }
}

#[test]
fn the_outline_of_a_large_block_is_its_rim_and_that_of_its_hole() {
    let (block, hole) = (CellRect::new(CellPos::new(-64, -64), 224, 192), CellPos::new(32, 31));
    let mut cells = CellSet::from(block);
    cells.remove_all(&vec![hole].into());
    assert_eq!(cells.bounds(), block);
    assert_eq!(cells.edges(Grid::square(1), block.grown(9)).count(), 2 * (224 + 192) + 4);
    assert_eq!(cells.edges(Grid::square(1), block.grown(-1)).count(), 4);
}

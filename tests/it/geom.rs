use tilewright::geom::*;

pub fn every_grid() -> Vec<Grid> {
    let mut all = vec![Orientation::Orthogonal, Orientation::Isometric, Orientation::Oblique { skew: [6, -3] }];
    for axis in [Axis::X, Axis::Y] {
        for stagger in [Parity::Odd, Parity::Even].map(|shifted| Stagger { axis, shifted }) {
            all.extend([Orientation::Staggered(stagger), Orientation::Hexagonal { stagger, side: 8 }]);
        }
    }
    all.into_iter().map(|orientation| Grid::new(Size::new(32, 20), orientation)).collect()
}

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

//! Properties that hold under random inputs on random levels.

use fastrand::Rng;
use tilewright::geom::{Axis, CellPos, Orientation, Parity, PixelPos, Stagger, polygon_contains};
use tilewright::model::{Knob, Profile, Value};
use tilewright::physics::{Bounds, BroadPhase, Slab, Vector, is_free};
use tilewright::play::{Around, Gait, Input, Inputs, Run, Start};

use crate::support::documents::bytes;
use crate::support::playground::{Playground, TILE, press, tile, under_sky};

fn random_inputs(random: &mut Rng, ticks: usize) -> String {
    let mut inputs = Inputs::default();
    for _ in 0..ticks / 10 {
        let [left, right, up, down, jump, use_] = [0.3, 0.5, 0.3, 0.3, 0.4, 0.1].map(|odds| random.f32() < odds);
        inputs.hold(Input { left, right, up, down, jump, use_ }, random.u32(1..20));
    }
    inputs.to_string()
}

/// 24×20 cells of `signs`, with a wall one cell thick down column 16 and another along row 15.
fn random_level(random: &mut Rng, signs: &str) -> Playground {
    let mut sign = |x, y| match (x, y) {
        (16, _) | (_, 15) => '#',
        (6, 8) => 'S',
        (5..=7, 6..=9) => '.',
        _ if random.f32() < 0.2 => signs.chars().nth(random.usize(..signs.len())).unwrap(),
        _ => '.',
    };
    let rows: Vec<String> = (0..20).map(|y| (0..24).map(|x| sign(x, y)).collect()).collect();
    let mut ground = Playground::new(Profile::ALL[random.usize(..3)], &rows.join(" "));
    if random.bool() {
        for knob in [Knob::GroundSpeed, Knob::AirSpeed, Knob::JumpHeight, Knob::TimeToApex] {
            ground.tune(knob, knob.range().end() * random.f64());
        }
        ground.tune(Knob::Width, random.f64() * 1.5);
        ground.tune(Knob::Height, random.f64() * 2.0);
    }
    ground
}

#[test]
fn the_player_never_ends_a_tick_in_a_wall_or_passes_a_thin_one() {
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let ground = random_level(&mut random, r"####//\\-H~BDP");
        let (mut run, level) = (ground.play(""), ground.0.levels.first().unwrap());
        let cells = &level.layer_named("ground").unwrap().tiles().unwrap().cells;
        for input in random_inputs(&mut random, 600).split(' ') {
            for body in press(&mut run, input) {
                assert!(body.max.x <= 16.0 * TILE + 1e-9 && body.max.y <= 15.0 * TILE + 1e-9, "seed {seed}: {body:?}");
                let mut covered = level.grid.cells_covering(body.grown(-1e-6)).cells();
                assert!(covered.all(|cell| cells.get(cell) != tile('#')), "seed {seed}: {body:?}");
            }
            assert!(is_free(&Around::new(run.world(), run.state()), run.world().body(run.state())), "seed {seed}");
        }
    }
}

#[test]
fn from_above_the_player_keeps_to_open_cells_on_every_grid() {
    let stagger = |axis| Stagger { axis, shifted: Parity::Odd };
    let orientations = [
        Orientation::Isometric,
        Orientation::Staggered(stagger(Axis::Y)),
        Orientation::Hexagonal { stagger: stagger(Axis::X), side: 20 },
        Orientation::Hexagonal { stagger: stagger(Axis::Y), side: 20 },
        Orientation::Oblique { skew: [10, 0] },
    ];
    for (seed, orientation) in (0..40).zip(orientations.into_iter().cycle()) {
        let (mut random, mut ground) = (Rng::with_seed(seed), Playground::top_down(&"............ ".repeat(12)));
        for _ in 0..20 {
            ground.set_cell(CellPos::new(random.i32(0..12), random.i32(0..12)), '#');
        }
        ground.level().grid.orientation = orientation;
        let level = ground.0.levels.first().unwrap();
        let cells = &level.layer_named("ground").unwrap().tiles().unwrap().cells;
        let mut run = Run::new(&ground.0, level.id, Start::At(level.grid.cell_centre(CellPos::new(6, 6)))).unwrap();
        let boxes = press(&mut run, &random_inputs(&mut random, 600));
        assert!(boxes.iter().any(|body| (body.min - boxes[0].min).length() > TILE), "seed {seed}: it never moved");
        for cell in boxes.iter().flat_map(|body| body.grown(-0.01).corners()).map(|at| level.grid.cell_at(at)) {
            assert!(cells.get(cell).is_none() && level.bounds.unwrap().contains(cell), "seed {seed}: {cell:?}");
        }
    }
}

#[test]
fn the_player_never_catches_on_the_join_of_two_floor_tiles() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let floor: String = (0..80).map(|_| if random.bool() { '#' } else { '-' }).collect();
        let mut ground = Playground::classic(&under_sky(&format!("S{} {floor}", ".".repeat(79))));
        ground.tune(Knob::GroundSpeed, 0.5 + random.f64() * 30.0);
        ground.layer("ground").offset = PixelPos::new(random.f64(), random.f64());
        let mut run = ground.play("wait*5");
        let speed = run.stage().rules.ground_speed.pixels().x;
        for pair in press(&mut run, "right*100").windows(2) {
            assert!((pair[1].min - pair[0].min - PixelPos::new(speed, 0.0)).length() < 1e-9, "seed {seed}");
        }
        assert_eq!(run.state().pose.gait, Gait::Walk);
    }
}

#[test]
fn the_same_inputs_give_the_same_trace_and_leave_the_document_alone() {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let (ground, inputs) = (random_level(&mut random, r"###/\-H~^fBckDCmP"), random_inputs(&mut random, 400));
        let (before, mut runs) = (bytes(&ground.0), [ground.play(""), ground.play("")]);
        assert_eq!(press(&mut runs[0], &inputs), press(&mut runs[1], &inputs));
        assert_eq!((runs[0].state(), runs[0].scene()), (runs[1].state(), runs[1].scene()));
        assert_eq!(bytes(&ground.0), before);
    }
}

#[test]
fn slabs_cover_exactly_their_polygon_convex_or_not() {
    let mut random = Rng::with_seed(1);
    for _ in 0..100 {
        let corner = |index: u32| {
            let (sin, cos) = (f64::from(index) * std::f64::consts::TAU / 9.0).sin_cos();
            (PixelPos::new(cos, sin) * (20.0 + random.f64() * 80.0)).round()
        };
        let corners: Vec<_> = (0..9).map(corner).collect();
        let slabs = Slab::from_polygon(&corners.iter().map(|&at| at.into()).collect::<Vec<_>>());
        for _ in 0..50 {
            let at = PixelPos::new(random.f64() - 0.5, random.f64() - 0.5) * 200.0;
            assert_eq!(slabs.iter().any(|slab| slab.overlaps(Bounds::dot(at.into()))), polygon_contains(&corners, at));
        }
    }
}

#[test]
fn the_broad_phase_finds_the_pairs_that_comparing_all_finds() {
    let mut random = Rng::with_seed(2);
    for count in (0..40).chain([97, 500]) {
        let mut vector = |most| Vector::new(random.i64(1..most), random.i64(1..most));
        let boxes: Vec<_> = (0..count).map(|index| Bounds::at(vector(1000), vector(20 + index % 7 * 40))).collect();
        let mut found = Vec::new();
        boxes.iter().copied().zip(0..).collect::<BroadPhase<usize>>().pairs(|&a, &b| found.push((a, b)));
        found.sort_unstable();
        let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| (a, b)));
        assert_eq!(found, all.filter(|&(a, b)| boxes[a].overlaps(boxes[b])).collect::<Vec<_>>());
    }
}

#[test]
fn absurd_places_and_sizes_are_played_without_a_panic() {
    let extremes = [0.0, 1e-300, 0.3, 40.0, -1e9, 1e15, f64::MAX, f64::MIN];
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let mut ground = Playground::new(Profile::ALL[random.usize(..3)], "..cm.P .S.1DE ###/H~");
        let point = |random: &mut Rng| PixelPos::from([0; 2].map(|_| extremes[random.usize(..extremes.len())]));
        for name in ["c", "m", "P", "S", "D"] {
            let (at, size, stop) = (point(&mut random), point(&mut random), point(&mut random));
            if random.bool() {
                ground.change(name, |object| (object.at, object.size, object.rotation) = (at, size, stop.x));
                ground.set(name, "route", Value::Point(stop));
                ground.set(name, "speed", Value::Number(stop.y));
                ground.set(name, "Value", Value::Number(stop.y));
            }
        }
        ground.layer("ground").offset = point(&mut random);
        ground.level().bounds.take_if(|_| random.bool());
        ground.tune(Knob::ALL[random.usize(..6)], point(&mut random).x);
        let run = ground.play(&random_inputs(&mut random, 100));
        assert!(run.player_box().min.is_finite() && run.scene().levels.len() == 1, "seed {seed}");
    }
}

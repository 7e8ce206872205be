//! The route search against answers that are known some other way.

use std::collections::{HashSet, VecDeque};

use rustc_hash::FxHashMap;
use tilewright::check::{Cause, Options, Verdict, check};
use tilewright::geom::{CellPos, CellRect, Grid, PixelPos, PixelRect};
use tilewright::model::Profile;
use tilewright::physics::Vector;
use tilewright::play::{Input, Inputs, Player, Start, State, World, step};

use crate::support::playground::{Playground, TILE, area, under_sky};

fn verdict(playground: &Playground) -> Verdict {
    check(&playground.0, &Options::default()).remove(0).verdict.unwrap()
}

fn started(playground: &Playground) -> (World, State) {
    let world = World::new(&playground.0, None);
    let state = world.start(playground.0.levels.first().unwrap().id, Start::Level { fallback: None }).unwrap();
    (world, state)
}

/// Tries every input at every tick. With momentum that is too many states, so there it leaves out what cannot help in
/// a level that only leads right: it holds right, from each of eight offsets within a stride, and drops a flight that
/// is behind its twin.
fn exhaustive_search_finishes(playground: &Playground, profile: Profile) -> bool {
    let ((world, start), is_momentum) = (started(playground), profile == Profile::Momentum);
    let shifted = |eighths| {
        let at = start.player.at + Vector::new(world.stage(0).rules.ground_speed.x * eighths / 8, 0);
        State { player: Player { at, ..start.player }, ..start.clone() }
    };
    let (offsets, ways) = if is_momentum { (0..8, 1..=1) } else { (0..1, -1..=1) };
    let (mut pending, mut furthest) = (VecDeque::from_iter(offsets.map(shifted)), FxHashMap::default());
    while let Some(state) = pending.pop_front() {
        for (way, jump) in ways.clone().flat_map(|way| [(way, false), (way, true)]) {
            let mut next = state.clone();
            step(&world, &mut next, Input { left: way < 0, right: way > 0, jump, ..Input::default() });
            if next.progress.levels_finished > 0 {
                return true;
            }
            let mut twin = next.player;
            if is_momentum && twin.grace == 0 {
                (twin.at.x, twin.early_jump, twin.jump_held) = (0, 0, false);
            }
            let best = furthest.entry(twin).or_insert(i64::MIN);
            if next.player.at.x > *best && next.progress.deaths == 0 {
                *best = next.player.at.x;
                pending.push_back(next);
            }
        }
    }
    false
}

/// The largest size at which the checker finds a route, which must be one at which there is a route, and the last.
fn limit(profile: Profile, picture: impl Fn(usize) -> String) -> usize {
    let level = |size| Playground::new(profile, &picture(size));
    let found: Vec<_> = (1..=12).map(|size| verdict(&level(size)).route().is_some()).collect();
    let limit = found.iter().take_while(|&&found| found).count();
    assert!(!found[limit..].contains(&true), "{profile}: {found:?}");
    assert!(exhaustive_search_finishes(&level(limit), profile), "{profile}: {limit}");
    assert!(!exhaustive_search_finishes(&level(limit + 1), profile), "{profile}: {limit}");
    limit
}

#[test]
fn the_widest_gap_is_that_of_an_exhaustive_search() {
    let gap = |width| under_sky(&format!(".S.{0}.....E ###{0}######", ".".repeat(width)));
    assert_eq!(limit(Profile::Classic, gap), 6);
    assert_eq!(limit(Profile::Momentum, gap), 8);
}

#[test]
fn the_highest_ledge_is_that_of_an_exhaustive_search() {
    let ledge =
        |height| under_sky(&format!("..........E {} .S.######## ###########", "...######## ".repeat(height - 1)));
    assert_eq!(limit(Profile::Classic, ledge), 5);
    assert_eq!(limit(Profile::Momentum, ledge), 5);
}

const FIELD: [i32; 2] = [36, 26];

fn cells_under(body: PixelRect) -> CellRect {
    let grid = Grid::square(TILE as u32);
    CellRect::spanning(grid.cell_at(body.min), grid.cell_at(body.max - PixelPos::new(1e-4, 1e-4)))
}

/// A level that is built as it is played: a tile appears under each random jump as it comes down.
struct Building {
    playground: Playground,
    run: Vec<Input>,
    /// Every cell that the run passes through.
    swept: HashSet<CellPos>,
    end: CellPos,
}

impl Building {
    fn new(profile: Profile, random: &mut fastrand::Rng) -> Self {
        let row = |start: &str| format!("{start:.<0$} ", FIELD[0] as usize);
        let picture = [row("").repeat(18), row(".S"), row("###"), row("").repeat(6)].concat();
        let swept = CellRect::new(CellPos::new(0, 17), 3, 2).cells().collect();
        let mut building =
            Self { playground: Playground::new(profile, &picture), run: Vec::new(), swept, end: CellPos::new(1, 18) };
        for _ in 0..200 {
            if building.end.x < FIELD[0] - 10 {
                building.try_a_jump(random);
            }
        }
        let density = 0.15 + random.f64() * 0.85;
        for cell in CellRect::from_size(FIELD[0], FIELD[1]).cells() {
            if !building.swept.contains(&cell) && random.f64() < density {
                building.playground.set_cell(cell, '#');
            }
        }
        building.playground.add(area("E", "exit", Grid::square(TILE as u32).cell_box(building.end)));
        building
    }

    fn try_a_jump(&mut self, random: &mut fastrand::Rng) {
        let (world, mut state) = started(&self.playground);
        self.run.iter().for_each(|&input| step(&world, &mut state, input));
        let (run_up, held, steered, flight) =
            (random.u32(0..8), random.u32(4..30), random.u32(10..80), random.u32(8..50));
        let (mut inputs, mut swept, mut floor) = (Vec::new(), Vec::new(), None);
        for tick in 0..90 {
            let jump = (run_up..run_up + held).contains(&tick);
            let (input, before) =
                (Input { right: tick < steered, jump, ..Input::default() }, world.body(&state).pixels());
            step(&world, &mut state, input);
            inputs.push(input);
            let body = world.body(&state).pixels();
            let line = (before.max.y / TILE).ceil() * TILE;
            if tick > flight && body.max.y > line {
                swept.extend(cells_under(before.union(body.moved(PixelPos::new(0.0, line - body.max.y)))).cells());
                floor = Some(CellPos::new((body.centre().x / TILE) as i32, (line / TILE) as i32));
                break;
            }
            swept.extend(cells_under(before.union(body)).cells());
        }
        let is_clear =
            |floor: &CellPos| (8..FIELD[1]).contains(&floor.y) && !self.swept.contains(floor) && !swept.contains(floor);
        if let Some(floor) = floor.filter(|floor| is_clear(floor) && state.progress.deaths == 0) {
            self.playground.set_cell(floor, '#');
            self.run.extend(inputs);
            self.swept.extend(swept);
            self.end = floor - CellPos::new(0, 1);
        }
    }
}

fn seeded_levels() -> impl Iterator<Item = (u64, Building)> {
    (0..200).map(|seed| {
        let profile = [Profile::Classic, Profile::Momentum][seed as usize % 2];
        (seed, Building::new(profile, &mut fastrand::Rng::with_seed(seed)))
    })
}

#[test]
fn a_route_is_found_in_at_least_198_of_200_levels_built_around_a_run() {
    let mut missed = Vec::new();
    for (seed, Building { playground, run, end, .. }) in seeded_levels() {
        let finishes = |inputs: &Inputs| playground.play(&inputs.to_string()).state().progress.levels_finished == 1;
        assert!(end.x > 20 && finishes(&run.into_iter().collect()), "seed {seed} made no level with a known run");
        match verdict(&playground).route() {
            Some(route) => assert!(finishes(route), "seed {seed}"),
            None => missed.push(seed),
        }
    }

    assert!(missed.len() <= 2, "{missed:?}");
}

#[test]
fn no_route_is_found_in_any_of_them_with_the_exit_walled_in() {
    for (seed, Building { mut playground, end, .. }) in seeded_levels() {
        let room = CellRect::new(end - CellPos::new(0, 1), 1, 2);
        room.grown(1).cells().filter(|&cell| !room.contains(cell)).for_each(|cell| playground.set_cell(cell, '#'));
        let verdict = verdict(&playground);
        assert!(verdict.approach().is_some() && verdict.is_complete, "seed {seed}: {verdict}");
        assert_eq!(verdict.miss().unwrap().cause, Cause::WalledOff { is_from_above: false }, "seed {seed}");
    }
}

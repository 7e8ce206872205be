//! One level, as a search sees it.

use crate::geom::{CellPos, CellRect, Grid, Size};
use crate::model::{Action, Event, Profile};
use crate::physics::{Bounds, BroadPhase, UNITS_PER_PIXEL, Unit, Vector};
use crate::play::{Actor, Behaviour, Footing, Player, Stage, State};

pub(super) struct Course<'a> {
    pub stage: &'a Stage,
    /// The squares that say where the player has been: the level's cells, or upright quarters of slanted ones.
    pub squares: Grid,
    pub square: Vector,
    /// From the top left of the player's box to its spot: between its feet or, seen from above, in its middle.
    pub to_spot: Vector,
    /// Places nearer together than this are never told apart. From above, straight and diagonal steps have no common
    /// measure, so a search that told all apart would never leave the first corner. Half a step is fine enough,
    /// since the player slides into any gap that is within a step.
    pub finest: Vector,
    /// How far a jump goes across and up.
    pub jump: Vector,
    /// Indices into the stage's actors, by everywhere that they go: those worth getting to, and those that move.
    pub attractions: BroadPhase<usize>,
    pub movers: BroadPhase<usize>,
}

impl<'a> Course<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        let (grid, rules, size) = (stage.level.grid, &stage.rules, stage.rules.size);
        let ticks_to_apex = rules.jump_speed / rules.gravity;
        let jump = Vector::new(2 * ticks_to_apex * rules.air_speed, ticks_to_apex * rules.jump_speed / 2);
        let halved = Size::new(grid.cell.width.div_ceil(2), grid.cell.height.div_ceil(2));
        let squares = Grid { cell: if grid.is_upright() { grid.cell } else { halved }, ..Grid::square(1) };
        let by_range = |test: fn(&Actor) -> bool| {
            let actors = stage.actors.iter().enumerate().filter(|(_, actor)| test(actor));
            actors.map(|(index, actor)| (actor.range(), index)).collect()
        };
        let finest = |speed: Unit| if rules.profile == Profile::TopDown { (speed / 2).max(1) } else { 1 };
        Self {
            stage,
            finest: Vector::new(finest(rules.ground_speed.x), finest(rules.ground_speed.y)),
            squares,
            square: squares.cell.extent().into(),
            to_spot: Vector::new(size.x / 2, if rules.profile == Profile::TopDown { size.y / 2 } else { size.y - 1 }),
            jump: if rules.profile == Profile::TopDown { Vector::ZERO } else { jump },
            attractions: by_range(is_attraction),
            movers: by_range(|actor| actor.route().is_some_and(|route| route.period() > 1)),
        }
    }

    /// How many times the usual a look at `area` costs, since it must heed each mover whose route passes there.
    pub fn crowding(&self, area: Bounds) -> usize {
        const FREE_MOVERS: usize = 16;
        let mut movers: usize = 0;
        self.movers.visit(area, |_| movers += 1);
        1 + movers.saturating_sub(FREE_MOVERS)
    }

    pub fn is_from_above(&self) -> bool {
        self.stage.rules.profile == Profile::TopDown
    }

    #[inline]
    pub fn body(&self, player: &Player) -> Bounds {
        Bounds::at(player.at, self.stage.rules.size)
    }

    #[inline]
    pub fn spot(&self, player: &Player) -> Vector {
        player.at + self.to_spot
    }

    #[inline]
    pub fn square_at(&self, at: Vector) -> CellPos {
        CellPos::new(index(at.x, self.square.x), index(at.y, self.square.y))
    }

    #[inline]
    pub fn square_of(&self, player: &Player) -> CellPos {
        self.square_at(self.spot(player))
    }

    pub fn squares_under(&self, area: Bounds) -> CellRect {
        CellRect::spanning(self.square_at(area.min), self.square_at(area.max - Vector::new(1, 1)))
    }

    pub fn area_of(&self, squares: CellRect) -> Bounds {
        let corner = |at: CellPos| Vector::new(Unit::from(at.x) * self.square.x, Unit::from(at.y) * self.square.y);
        Bounds { min: corner(squares.min), max: corner(squares.end) }
    }

    pub fn grown(&self, area: Bounds, squares: Unit) -> Bounds {
        area.grown(Vector::new(squares * self.square.x, squares * self.square.y))
    }

    /// The fastest that the player goes across.
    pub fn top_speed(&self) -> Unit {
        self.stage.rules.ground_speed.x.max(self.stage.rules.air_speed).max(1)
    }

    /// Whether a player with that body gets to an attraction.
    #[inline]
    pub fn meets(&self, actor: &Actor, body: Bounds, state: &State) -> bool {
        let beside = body.grown(Vector::new(1, 1));
        match actor.behaviour {
            Behaviour::Platform { .. } => state.player.footing == Footing::Ground && actor.overlaps(beside, state.tick),
            _ => actor.overlaps(if waits_for_use(actor) { beside } else { body }, state.tick),
        }
    }
}

/// Kept far enough inside `i32` that its neighbours can be counted.
#[inline]
fn index(at: Unit, side: Unit) -> i32 {
    at.div_euclid(side.max(UNITS_PER_PIXEL)).clamp(-(1 << 29), 1 << 29) as i32
}

pub(super) fn waits_for_use(actor: &Actor) -> bool {
    actor.trigger().is_some_and(|trigger| trigger.event == Event::Use)
}

fn is_attraction(actor: &Actor) -> bool {
    is_to_be_visited(actor) || matches!(actor.behaviour, Behaviour::Exit { .. } | Behaviour::Platform { .. })
}

/// Whether it does nothing unless the player comes to it.
pub(super) fn is_to_be_visited(actor: &Actor) -> bool {
    matches!(actor.behaviour, Behaviour::Pickup { .. } | Behaviour::Key { .. })
        || actor.trigger().is_some_and(|trigger| matches!(trigger.event, Event::Enter | Event::Leave | Event::Use))
}

pub(super) fn actions_of(actor: &Actor) -> impl Iterator<Item = &Action> {
    actor.trigger().into_iter().flat_map(|trigger| &trigger.actions)
}

//! One level, made ready to play.

use std::sync::Arc;

use super::setup::{place_of, start_object};
use super::{Actor, Behaviour, Rules, Setup};
use crate::geom::PixelRect;
use crate::model::{Document, Event, Level, Object, Profile};
use crate::obstacles::{Obstacles, Owner, Viewpoint};
use crate::physics::{Bounds, BroadPhase, Material, Piece, Slab, Solids, Surroundings, Unit, Vector};

/// In cells: how thick the walls around a level are.
const WALL: Unit = 64;

/// One level, made ready to play.
#[derive(Debug)]
pub struct Stage {
    /// As the document has it.
    pub level: Arc<Level>,
    #[doc(hidden)]
    pub setup: Setup,
    #[doc(hidden)]
    pub rules: Rules,
    /// Where the player can be.
    pub extent: Bounds,
    /// As at the start. [`Around`](super::Around) has them as they are at one moment.
    pub solids: Solids<Owner>,
    /// All that it began with, whether they are still there or not.
    pub actors: Vec<Actor>,
    /// The box of its start.
    pub start: Option<PixelRect>,
    pub(crate) start_object: Option<Arc<Object>>,
    pub(super) neighbours: Vec<Neighbour>,
    /// Along the edges that lead nowhere.
    pub(super) walls: Vec<Piece>,
    /// Indices into `actors`, by everywhere that they go: those that can be touched, and those that can be stood on.
    pub(super) touchable: BroadPhase<usize>,
    pub(super) platforms: BroadPhase<usize>,
    /// Indices into `actors`, of the triggers that wait for something other than the player's place.
    pub(super) listeners: Vec<usize>,
    pub(super) has_use: bool,
}

/// A level that touches this one in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub level: usize,
    /// In this level's coordinates.
    pub extent: Bounds,
    /// Leads from its coordinates to this level's.
    pub shift: Vector,
}

/// The shapes of a level that nothing has changed, and the walls around it.
struct Untouched<'a>(&'a Solids<Owner>, &'a [Piece]);

impl Surroundings for Untouched<'_> {
    fn visit(&self, area: Bounds, mut each: impl FnMut(Piece)) {
        self.1.iter().copied().for_each(&mut each);
        self.0.visit(area, |piece| match piece.material {
            Material::Water | Material::Hazard => each(Piece { material: Material::Solid, ..piece }),
            _ => each(piece),
        });
    }
}

impl Stage {
    pub(super) fn new(document: &Document, level: &Arc<Level>, profile: Option<Profile>) -> Self {
        let setup = Setup::new(document, level, profile);
        let (rules, extent) = (Rules::new(&setup, &level.grid), Bounds::from(level.roaming_area()));
        let Obstacles { solids, things } = Obstacles::new(document, level, setup.viewpoint());
        let (start, neighbours) = (start_object(document, level), neighbours_of(document, level));
        let pen = walls_around(extent, &[], &rules, setup.viewpoint());
        let actors: Vec<_> = things
            .into_iter()
            .filter(|thing| start.is_none_or(|(_, start)| start.id != thing.owner.thing || start.trigger.is_some()))
            .map(|thing| Actor::new(thing, document, level, &Untouched(&solids, &pen), &rules))
            .collect();
        let indexed = |test: fn(&Actor) -> bool| actors.iter().enumerate().filter(move |(_, actor)| test(actor));
        let by_range = |test| indexed(test).map(|(index, actor)| (actor.range(), index)).collect();
        let listens = |actor: &Actor| {
            actor.trigger().is_some_and(|trigger| matches!(trigger.event, Event::LevelStart | Event::AllCollected(_)))
        };
        Self {
            level: level.clone(),
            start: start.map(place_of),
            start_object: start.map(|(_, object)| object.clone()),
            walls: walls_around(extent, &neighbours, &rules, setup.viewpoint()),
            touchable: by_range(|it| {
                it.trigger().is_some() || !matches!(it.behaviour, Behaviour::Inert | Behaviour::Platform { .. })
            }),
            platforms: by_range(|actor| matches!(actor.behaviour, Behaviour::Platform { .. })),
            listeners: indexed(listens).map(|(index, _)| index).collect(),
            has_use: actors.iter().filter_map(Actor::trigger).any(|trigger| trigger.event == Event::Use),
            setup,
            rules,
            extent,
            solids,
            actors,
            neighbours,
        }
    }

    /// The player's box, standing on the bottom of a rectangle or centred on a point.
    pub(crate) fn body_on(&self, place: PixelRect) -> Bounds {
        let (area, size) = (Bounds::from(place), self.rules.size);
        if place.has_area() { Bounds::standing(area.feet(), size) } else { Bounds::centred(area.centre(), size) }
    }

    /// The indices of the levels that its edges lead into.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = usize> {
        self.neighbours.iter().map(|neighbour| neighbour.level)
    }
}

fn neighbours_of(document: &Document, level: &Level) -> Vec<Neighbour> {
    let has_edges = |level: &Level| level.bounds.is_some() && level.grid.is_upright();
    let to_world = |level: &Level| Vector::from(level.world_position - level.origin());
    let others = document.levels.iter().enumerate().filter(|(_, other)| has_edges(level) && has_edges(other));
    let placed = others.map(|(index, other)| {
        let shift = to_world(other) - to_world(level);
        Neighbour { level: index, extent: Bounds::from(other.extent()).moved(shift), shift }
    });
    let own = Bounds::from(level.extent());
    placed.filter(|other| !other.extent.overlaps(own) && other.extent.overlaps(own.grown(Vector::new(1, 1)))).collect()
}

fn walls_around(extent: Bounds, neighbours: &[Neighbour], rules: &Rules, viewpoint: Viewpoint) -> Vec<Piece> {
    let outer = extent.grown(Vector::new(WALL * rules.cell.x, WALL * rules.cell.y));
    let pit = Bounds { max: Vector::new(extent.max.x, outer.max.y), ..extent };
    let holes = neighbours.iter().map(|neighbour| neighbour.extent);
    let mut walls = Slab::from(outer).without(if viewpoint == Viewpoint::Side { pit } else { extent });
    holes.for_each(|hole| walls = walls.iter().flat_map(|wall| wall.without(hole)).collect());
    walls.into_iter().map(|slab| Piece { slab, material: Material::Solid }).collect()
}

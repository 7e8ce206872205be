//! What finishes a level: in it, or in the rooms that it leads to.

use super::course::actions_of;
use crate::model::{Action, Id};
use crate::physics::Bounds;
use crate::play::{Actor, Behaviour, World};

pub(super) struct Exits {
    pub exist: bool,
    /// Those in the level itself: their indices among its actors, and where they are.
    pub actors: Vec<usize>,
    pub here: Vec<Bounds>,
}

impl Exits {
    pub fn of(world: &World, level: usize) -> Self {
        let exits = world.stage(level).actors.iter().enumerate().filter(|(_, actor)| finishes(world, level, actor));
        let (actors, here): (Vec<_>, _) = exits.map(|(index, actor)| (index, actor.thing.bounds)).unzip();
        Self { exist: !actors.is_empty() || lie_further_on(world, level), actors, here }
    }
}

fn level_holding(world: &World, object: Option<Id>) -> Option<usize> {
    let (level, _) = world.document().object(object?)?;
    world.document().levels.index_of(level.id)
}

fn finishes(world: &World, level: usize, actor: &Actor) -> bool {
    let ends_level = |action: &Action| match *action {
        Action::GoToLevel { level: Some(to) } => world.document().levels.index_of(to).is_some_and(|to| to != level),
        _ => *action == Action::Win,
    };
    // An exit that leads to a place in its own level is a teleport.
    matches!(actor.behaviour, Behaviour::Exit { destination } if level_holding(world, destination) != Some(level))
        || actions_of(actor).any(ends_level)
}

fn lie_further_on(world: &World, first: usize) -> bool {
    let onward = |&level: &usize| {
        let stage = world.stage(level);
        let teleports = stage.actors.iter().flat_map(actions_of).filter_map(|action| match *action {
            Action::Teleport { target } => level_holding(world, target),
            _ => None,
        });
        stage.neighbours().chain(teleports).collect::<Vec<_>>()
    };
    let has_exit = |level: usize| world.stage(level).actors.iter().any(|actor| finishes(world, level, actor));
    pathfinding::prelude::bfs_reach(first, onward).skip(1).any(has_exit)
}

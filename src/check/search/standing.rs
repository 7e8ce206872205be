//! What a player's progress means for where it can go next. Coins that nothing counts mean nothing.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::course::actions_of;
use crate::model::{Action, Comparison, Document, Event, Id};
use crate::play::{Actor, Behaviour, Mark, Stage, State};

/// Two players with the same standing can do the same things from the same place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Standing {
    pub level: usize,
    /// What may be for better or worse, such as a door that was closed.
    choices: BTreeMap<Id, i64>,
    /// What is taken to be better the more there is of it, such as keys and bumps to a wall.
    gains: BTreeMap<Id, i64>,
}

impl Standing {
    pub fn len(&self) -> usize {
        self.choices.len() + self.gains.len()
    }

    /// Whether it is at least as good as `other` in every way.
    pub fn covers(&self, other: &Self) -> bool {
        (self.level, &self.choices) == (other.level, &other.choices)
            && self.gains.len() >= other.gains.len()
            && other.gains.iter().all(|(id, theirs)| self.gains.get(id).is_some_and(|ours| ours >= theirs))
    }
}

/// What the conditions ask of a counter. Beyond `least` and `most`, all its values are alike.
struct Tested {
    least: i64,
    most: i64,
    more_is_better: bool,
}

/// Knows which parts of progress matter in a document.
#[derive(Default)]
pub(super) struct Stakes {
    counters: BTreeMap<String, Tested>,
    /// The types of which some trigger waits for the last.
    collected: Vec<String>,
    targets: FxHashSet<Id>,
    /// Of the levels entered so far: the things whose going changes nothing, the triggers whose firing is of note,
    /// and how many doors each lock is on.
    trifles: FxHashSet<Id>,
    counting: FxHashSet<Id>,
    moving: FxHashSet<Id>,
    doors: BTreeMap<String, u32>,
}

fn is_only_shown(action: &Action) -> bool {
    use Action::{CompleteObjective, Message, MoveCamera, SetObjective};
    matches!(action, Message { .. } | SetObjective { .. } | CompleteObjective { .. } | MoveCamera { .. })
}

impl Stakes {
    pub fn new(document: &Document) -> Self {
        let placed = document.levels.iter().flat_map(|level| level.objects()).map(|(_, object)| &**object);
        let on_tiles = document.tilesets.iter().flat_map(|set| set.tiles.values()).flat_map(|data| &data.objects);
        let triggers = placed.chain(on_tiles).filter_map(|object| object.trigger.as_ref());
        let mut stakes = Self::default();
        for trigger in triggers.filter(|trigger| !trigger.actions.iter().all(is_only_shown)) {
            if let Event::AllCollected(class) = &trigger.event {
                stakes.collected.push(class.clone());
            }
            stakes.targets.extend(trigger.actions.iter().filter_map(|action| *action.target()?));
            let Some(condition) = &trigger.condition else { continue };
            let tested = stakes.counters.entry(condition.counter.clone());
            let tested = tested.or_insert(Tested { least: -1, most: 0, more_is_better: true });
            let is_threshold = condition.is == Comparison::AtLeast;
            tested.least = tested.least.min(condition.value.saturating_sub(1));
            tested.most = tested.most.max(condition.value.saturating_add((!is_threshold).into()));
            tested.more_is_better &= is_threshold;
        }
        stakes
    }

    /// To be called once for each level, before a state in it is judged.
    pub fn enter(&mut self, document: &Document, stage: &Stage) {
        for actor in &stage.actors {
            if self.is_trifle(document, actor) {
                self.trifles.insert(actor.id());
            }
            if let Behaviour::Door { lock: Some(lock) } = &actor.behaviour {
                *self.doors.entry(lock.clone()).or_default() += 1;
            }
            for action in actions_of(actor) {
                match action {
                    Action::AddToCounter { counter, .. } if self.counters.contains_key(counter) => {
                        self.counting.insert(actor.id());
                    }
                    Action::Teleport { .. } | Action::GoToLevel { .. } => _ = self.moving.insert(actor.id()),
                    _ => {}
                }
            }
        }
    }

    fn is_trifle(&self, document: &Document, actor: &Actor) -> bool {
        let is_counted = || self.collected.iter().any(|class| actor.is_of_type(document, class));
        match actor.behaviour {
            Behaviour::Pickup { .. } if self.counters.contains_key("score") => false,
            Behaviour::Pickup { .. } | Behaviour::Enemy { .. } => !is_counted() && !self.targets.contains(&actor.id()),
            _ => false,
        }
    }

    pub fn can_do_without(&self, actor: &Actor) -> bool {
        self.trifles.contains(&actor.id()) && actor.trigger().is_none()
    }

    pub fn standing(&self, state: &State) -> Standing {
        let (progress, mut standing) = (&state.progress, Standing { level: state.level, ..Standing::default() });
        for (&id, mark) in progress.marks.iter().filter(|(id, _)| !self.trifles.contains(id)) {
            match *mark {
                Mark::Gone | Mark::Open => standing.gains.insert(id, i64::MAX),
                Mark::Bumped(bumps) => standing.gains.insert(id, bumps.into()),
                Mark::Shown => standing.choices.insert(id, 1),
            };
        }
        // A key that fits several doors may be spent on the wrong one.
        for (lock, &held) in progress.keys.iter().filter(|(lock, _)| self.doors.get(*lock) != Some(&1)) {
            standing.gains.insert(Id::hashed("key").derive(lock), held.into());
        }
        for (name, tested) in &self.counters {
            let value = progress.counter(name).clamp(tested.least, tested.most);
            let kind = if tested.more_is_better { &mut standing.gains } else { &mut standing.choices };
            kind.insert(Id::hashed("counter").derive(name), value);
        }
        let spent = |kind: &FxHashSet<Id>| {
            let spent = progress.spent.iter().filter(|id| kind.contains(id));
            spent.map(|id| (id.derive("spent"), 1)).collect::<Vec<_>>()
        };
        standing.gains.extend(spent(&self.counting));
        standing.choices.extend(spent(&self.moving));
        standing
    }
}

//! One game being played and watched: its state, its camera and its past.

use std::collections::VecDeque;
use std::sync::Arc;

use super::scene::Backdrop;
use super::{Input, Inputs, Outcome, PlayError, Report, Stage, Start, State, TICKS_PER_SECOND, World, camera, step};
use crate::geom::{PixelPos, PixelRect};
use crate::model::{Document, Id};
use crate::physics::Vector;

/// Ticks that can be rewound: a quarter of an hour.
const MOST_MOMENTS: usize = 15 * 60 * TICKS_PER_SECOND as usize;

#[derive(Clone)]
struct Moment {
    /// An edit during play changes it.
    world: Arc<World>,
    state: State,
    camera: PixelPos,
}

pub struct Run {
    now: Moment,
    /// The oldest first.
    past: VecDeque<Moment>,
    beginning: (Id, Start),
    used_fallback: bool,
    /// `None` once they would not give this run again.
    inputs: Option<Inputs>,
    backdrop: Backdrop,
}

/// Where the player went in one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trail {
    /// The paths of its feet. A death or a teleport ends one.
    pub lines: Vec<Vec<PixelPos>>,
    pub deaths: Vec<PixelPos>,
}

impl Run {
    pub fn new(document: &Document, level: Id, start: Start) -> Result<Self, PlayError> {
        Self::in_world(Arc::new(World::new(document, None)), level, start)
    }

    pub fn in_world(world: Arc<World>, level: Id, start: Start) -> Result<Self, PlayError> {
        let state = world.start(level, start)?;
        let (from_level, has_start) = (matches!(start, Start::Level { .. }), world.stage(state.level).start.is_some());
        Ok(Self {
            backdrop: Backdrop::new(&world, &state),
            now: Moment { camera: camera::follow(&world, &state, None), world, state },
            past: VecDeque::new(),
            beginning: (level, start),
            used_fallback: from_level && !has_start,
            inputs: (from_level && has_start).then(Inputs::default),
        })
    }

    pub fn tick(&mut self, input: Input) {
        let before = self.now.clone();
        let Moment { world, state, camera } = &mut self.now;
        step(world, state, input);
        *camera = camera::follow(world, state, (state.level == before.state.level).then_some(*camera));
        if before.state.outcome == Outcome::Playing {
            self.inputs.iter_mut().for_each(|inputs| inputs.hold(input, 1));
            if self.past.len() == MOST_MOMENTS {
                self.past.pop_front();
            }
            self.past.push_back(before);
        }
        self.backdrop.refresh(&self.now.world, &self.now.state);
    }

    /// Goes back one tick, in the level as it now is. False if there is none to go back to.
    pub fn rewind(&mut self) -> bool {
        let Some(mut earlier) = self.past.pop_back() else { return false };
        if !Arc::ptr_eq(&earlier.world, &self.now.world) {
            let Ok(state) = self.now.world.adopt(&earlier.world, &earlier.state) else { return false };
            (earlier.world, earlier.state) = (self.now.world.clone(), state);
        }
        self.now = earlier;
        self.inputs.iter_mut().for_each(Inputs::pop);
        self.backdrop.refresh(&self.now.world, &self.now.state);
        true
    }

    /// Begins again where it first began.
    pub fn restart(&mut self) -> Result<(), PlayError> {
        *self = Self::in_world(self.now.world.clone(), self.beginning.0, self.beginning.1)?;
        Ok(())
    }

    /// Goes on from the same moment in an edited document.
    pub fn carry_on_in(&mut self, document: &Document) -> Result<(), PlayError> {
        let world = Arc::new(World::new(document, None));
        let state = world.adopt(&self.now.world, &self.now.state)?;
        self.backdrop = Backdrop::new(&world, &state);
        (self.now.world, self.now.state, self.inputs) = (world, state, None);
        Ok(())
    }

    pub fn world(&self) -> &Arc<World> {
        &self.now.world
    }

    pub fn state(&self) -> &State {
        &self.now.state
    }

    pub fn stage(&self) -> &Stage {
        self.now.world.stage(self.now.state.level)
    }

    pub fn report(&self) -> Report<'_> {
        Report::new(&self.now.world, &self.now.state)
    }

    /// A scratch copy of the document as the player sees it, with the player in it.
    pub fn scene(&self) -> Document {
        self.backdrop.scene(&self.now.world, &self.now.state)
    }

    pub fn level(&self) -> Id {
        self.stage().level.id
    }

    /// The middle of the view.
    pub fn camera(&self) -> PixelPos {
        self.now.camera
    }

    /// What the player sees.
    pub fn view(&self) -> PixelRect {
        let size = camera::view_size(self.now.world.document(), &self.stage().level);
        PixelRect::at(self.now.camera - size / 2.0, size)
    }

    pub fn player_box(&self) -> PixelRect {
        self.now.world.body(&self.now.state).pixels()
    }

    /// The level has no start, so play began at the place given for that case.
    pub fn used_fallback(&self) -> bool {
        self.used_fallback
    }

    /// What gives this run again from the level's start. `None` if it began elsewhere or the document has changed.
    pub fn inputs(&self) -> Option<&Inputs> {
        self.inputs.as_ref()
    }

    pub fn trail(&self, level: Id) -> Trail {
        let (mut trail, mut last) = (Trail::default(), None::<(&Moment, Vector)>);
        for moment in self.past.iter().chain([&self.now]) {
            let (stage, feet) = (moment.world.stage(moment.state.level), moment.world.body(&moment.state).feet());
            let died = last.filter(|(last, _)| last.state.progress.deaths < moment.state.progress.deaths);
            trail
                .deaths
                .extend(died.map(|(last, _)| last.world.body(&last.state).kept_inside(stage.extent).centre().pixels()));
            let stride = last.filter(|_| died.is_none()).map(|(_, from)| (feet - from).length());
            last = (stage.level.id == level).then_some((moment, feet));
            match (stride, trail.lines.last_mut()) {
                _ if last.is_none() => {}
                (Some(0), _) => {}
                (Some(stride), Some(line)) if stride <= 2 * stage.rules.cell.length() => line.push(feet.pixels()),
                _ => trail.lines.push(vec![feet.pixels()]),
            }
        }
        trail
    }
}

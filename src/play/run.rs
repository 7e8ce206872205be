//! One game being played and watched: its state, its camera and its past.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::scene::Backdrop;
use super::{Input, Inputs, Outcome, PlayError, Report, Stage, Start, State, TICKS_PER_SECOND, World, camera, step};
use crate::geom::{PixelPos, PixelRect};
use crate::model::{Document, Id};
use crate::physics::Bounds;

/// Ticks that can be rewound: a quarter of an hour.
const MOST_MOMENTS: usize = 15 * 60 * TICKS_PER_SECOND as usize;

#[derive(Clone)]
struct Moment {
    /// An edit during play changes it.
    world: Arc<World>,
    state: State,
    camera: PixelPos,
}

/// A game with a camera, a quarter of an hour that can be rewound, and something to draw.
pub struct Run {
    now: Moment,
    /// The oldest first.
    past: VecDeque<Moment>,
    beginning: (Id, Start),
    used_fallback: bool,
    /// `None` once they would not give this run again.
    inputs: Option<Inputs>,
    backdrop: Backdrop,
    /// The size of what it is shown in.
    window: Option<PixelPos>,
}

/// Where the player went in one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trail {
    /// The paths of its feet. A death or a teleport ends one.
    pub lines: Vec<Vec<PixelPos>>,
    pub deaths: Vec<PixelPos>,
}

impl Run {
    /// Under the document's own profile.
    pub fn new(document: &Document, level: Id, start: Start) -> Result<Self, PlayError> {
        Self::in_world(Arc::new(World::new(document, None)), level, start)
    }

    /// As [`Self::new`], in a world that other runs may share.
    pub fn in_world(world: Arc<World>, level: Id, start: Start) -> Result<Self, PlayError> {
        let state = world.start(level, start)?;
        let (from_level, has_start) = (matches!(start, Start::Level { .. }), world.stage(state.level).start.is_some());
        let mut now = Moment { camera: PixelPos::ZERO, world, state };
        now.move_camera(None, false);
        Ok(Self {
            backdrop: Backdrop::new(&now.world, &now.state),
            now,
            window: None,
            past: VecDeque::new(),
            beginning: (level, start),
            used_fallback: from_level && !has_start,
            inputs: (from_level && has_start).then(Inputs::default),
        })
    }

    /// Calls [`step`], and moves the camera.
    pub fn tick(&mut self, input: Input) {
        let before = self.now.clone();
        step(&self.now.world, &mut self.now.state, input);
        self.now.move_camera(self.window, self.now.state.level == before.state.level);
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
        let window = self.window;
        *self = Self::in_world(self.now.world.clone(), self.beginning.0, self.beginning.1)?;
        if let Some(window) = window {
            self.fit_to(window);
        }
        Ok(())
    }

    /// Goes on from the same moment in the world of an edited document.
    pub fn carry_on_in(&mut self, world: World) -> Result<(), PlayError> {
        let world = Arc::new(world);
        let state = world.adopt(&self.now.world, &self.now.state)?;
        self.backdrop = Backdrop::new(&world, &state);
        (self.now.world, self.now.state, self.inputs) = (world, state, None);
        Ok(())
    }

    /// Another, after each [`Self::carry_on_in`].
    pub fn world(&self) -> &Arc<World> {
        &self.now.world
    }

    /// As of the last tick.
    pub fn state(&self) -> &State {
        &self.now.state
    }

    /// That of the level which the player is in now.
    pub fn stage(&self) -> &Stage {
        self.now.stage()
    }

    #[doc(hidden)]
    pub fn report(&self) -> Report<'_> {
        Report::new(&self.now.world, &self.now.state)
    }

    /// A scratch copy of the document as the player sees it, with the player in it.
    pub fn scene(&self) -> Document {
        self.backdrop.scene(&self.now.world, &self.now.state)
    }

    /// As [`Self::scene`], but the player shows faintly through whatever stands in front of it.
    pub fn scene_with_ghost(&self) -> Document {
        let mut scene = self.scene();
        self.backdrop.add_ghost(&mut scene, &self.now.world, &self.now.state);
        scene
    }

    /// The one that the player is in now.
    pub fn level(&self) -> Id {
        self.stage().level.id
    }

    /// The middle of the view.
    pub fn camera(&self) -> PixelPos {
        self.now.camera
    }

    /// Suits the view to a window of that many pixels. Returns how far to enlarge it there.
    pub fn fit_to(&mut self, window: PixelPos) -> f64 {
        if self.window.replace(window) != Some(window) {
            self.now.move_camera(self.window, false);
        }
        self.now.view(self.window).0
    }

    /// What the player sees.
    pub fn view(&self) -> PixelRect {
        let (_, size) = self.now.view(self.window);
        PixelRect::at(self.now.camera - size / 2.0, size)
    }

    /// In stored pixels. The player's art may be larger.
    pub fn player_box(&self) -> PixelRect {
        self.now.body().pixels()
    }

    /// The level has no start, so play began at the place given for that case.
    pub fn used_fallback(&self) -> bool {
        self.used_fallback
    }

    /// What gives this run again from the level's start. `None` if it began elsewhere or the document has changed.
    pub fn inputs(&self) -> Option<&Inputs> {
        self.inputs.as_ref()
    }

    /// The level that it began in.
    pub(crate) fn first_level(&self) -> Id {
        self.beginning.0
    }

    /// By level.
    #[doc(hidden)]
    pub fn trails(&self) -> FxHashMap<Id, Trail> {
        let (mut trails, mut last) = (FxHashMap::<Id, Trail>::default(), None::<&Moment>);
        for moment in self.past.iter().chain([&self.now]) {
            let (stage, feet) = (moment.stage(), moment.body().feet());
            let died = last.filter(|last| last.state.progress.deaths < moment.state.progress.deaths);
            if let Some(died) = died {
                let place = died.body().kept_inside(died.stage().extent).centre();
                trails.entry(died.stage().level.id).or_default().deaths.push(place.pixels());
            }
            let from = last.replace(moment).filter(|last| died.is_none() && last.stage().level.id == stage.level.id);
            let lines = &mut trails.entry(stage.level.id).or_default().lines;
            match (from.map(|from| (feet - from.body().feet()).length()), lines.last_mut()) {
                (Some(0), _) => {}
                (Some(stride), Some(line)) if stride <= 2 * stage.rules.cell.length() => line.push(feet.pixels()),
                _ => lines.push(vec![feet.pixels()]),
            }
        }
        trails
    }
}

impl Moment {
    fn stage(&self) -> &Stage {
        self.world.stage(self.state.level)
    }

    fn body(&self) -> Bounds {
        self.world.body(&self.state)
    }

    /// How far the view is enlarged, and its size.
    fn view(&self, window: Option<PixelPos>) -> (f64, PixelPos) {
        let (document, level) = (self.world.document(), &self.stage().level);
        window.map_or_else(|| (1.0, camera::view_size(document, level)), |window| camera::fit(document, level, window))
    }

    fn move_camera(&mut self, window: Option<PixelPos>, eased: bool) {
        self.camera = camera::follow(&self.world, &self.state, self.view(window).1, eased.then_some(self.camera));
    }
}

//! What play leaves for the designer to see while editing.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Play;
use crate::edit::Revision;
use crate::editor::actions::play::JUMP_ARC;
use crate::editor::{Editor, Latest, Tab};
use crate::geom::{PixelPos, PixelRect};
use crate::model::Id;
use crate::play::{Inputs, Run, Trail, World, find_start, frame, jump_arc, view_size};

#[derive(Default)]
pub struct Playtest {
    /// A run that waits while the level is edited.
    pub suspended: Option<Play>,
    /// The last run's, by level.
    pub trails: FxHashMap<Id, Trail>,
    /// The last run that can be played again, and the level that it began in.
    pub recording: Option<(Id, Inputs)>,
    /// The user has seen what was guessed about an imported map.
    pub is_reviewed: bool,
    guides: RefCell<Option<Rc<Guides>>>,
    jumped_in: Latest<(Revision, Id), World>,
    /// By the version that is jumped in, and the place that is jumped from.
    jumps: Latest<((Revision, Id), PixelPos), Jumps>,
}

impl Playtest {
    pub(in crate::editor) fn remember(&mut self, run: &Run) {
        self.trails = run.trails();
        self.recording = run.inputs().map(|inputs| (run.first_level(), inputs.clone()));
    }
}

/// What the canvas shows of play in one version of one level.
pub struct Guides {
    version: (Revision, Id),
    /// What the camera shows as the level begins.
    pub frame: Option<PixelRect>,
}

/// A jump to the left and one to the right.
pub struct Jumps {
    /// The paths of the feet.
    pub arcs: [Vec<PixelPos>; 2],
    /// Of the player's box.
    pub size: PixelPos,
}

impl Jumps {
    fn new(world: &World, level: Id, from: PixelPos) -> Self {
        let size = world.document().levels.index_of(level).map(|index| world.stage(index).rules.size.pixels());
        Self {
            arcs: [true, false].map(|leftwards| jump_arc(world, level, from, leftwards)),
            size: size.unwrap_or_default(),
        }
    }
}

impl Editor {
    /// Keeps [`Tab::jumps`] up to date while they are shown. Call it once a frame.
    pub fn refresh_jumps(&mut self) {
        let is_shown = JUMP_ARC.is_on(self);
        let Some(tab) = self.tabs.get_mut(self.active) else { return };
        let (document, level, pointer) = (tab.document().clone(), tab.level().id, tab.pointer());
        let (version, Playtest { jumped_in, jumps, .. }) = ((tab.history().revision(), level), &mut tab.playtest);
        if !is_shown {
            return (*jumped_in, *jumps) = Default::default();
        }
        jumped_in.follow(&self.jobs, &version, move || World::ready_for(&document, level));
        if let Some((world, from)) = jumped_in.of(&version).cloned().zip(pointer.map(|pointer| pointer.at)) {
            jumps.follow(&self.jobs, &(version, from), move || Jumps::new(&world, level, from));
        }
    }
}

impl Tab {
    /// From the pointer, or from where it was a moment ago.
    pub fn jumps(&self) -> Option<&Jumps> {
        self.playtest.jumps.last_where(|(version, _)| version.1 == self.level().id).map(|jumps| &**jumps)
    }

    pub fn play_guides(&self) -> Rc<Guides> {
        let (document, level) = (self.document(), self.level());
        let (version, mut known) = ((self.history().revision(), level.id), self.playtest.guides.borrow_mut());
        known.take_if(|guides| guides.version != version);
        let guides = known.get_or_insert_with(|| {
            let view = view_size(document, level);
            let centre = find_start(document, level).map(|at| frame(document, level, level.roaming_area(), view, at));
            let frame = centre.map(|centre| PixelRect::at(centre - view / 2.0, view));
            Rc::new(Guides { version, frame })
        });
        guides.clone()
    }

    /// An imported map is being played on guesses that the user has not looked over yet.
    pub fn has_guesses_to_review(&self) -> bool {
        self.imported_from.is_some() && !self.playtest.is_reviewed
    }
}

//! What play leaves for the designer to see while editing.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Play;
use crate::edit::Revision;
use crate::editor::Tab;
use crate::geom::{PixelPos, PixelRect};
use crate::model::{Document, Id};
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
}

impl Playtest {
    pub(super) fn remember(&mut self, run: &Run) {
        self.trails = run.trails();
        self.recording = run.inputs().map(|inputs| (run.first_level(), inputs.clone()));
    }
}

/// What the canvas shows of play in one version of one level.
pub struct Guides {
    version: (Revision, Id),
    document: Document,
    /// What the camera shows as the level begins.
    pub frame: Option<PixelRect>,
    world: OnceCell<World>,
}

impl Guides {
    /// The paths of the feet in a jump to the left and in one to the right, and the size of the player's box.
    pub fn jump_arcs(&self, from: PixelPos) -> ([Vec<PixelPos>; 2], PixelPos) {
        let (world, level) = (self.world.get_or_init(|| World::new(&self.document, None)), self.version.1);
        let size = self.document.levels.index_of(level).map(|index| world.stage(index).rules.size.pixels());
        ([true, false].map(|leftwards| jump_arc(world, level, from, leftwards)), size.unwrap_or_default())
    }
}

impl Tab {
    pub fn play_guides(&self) -> Rc<Guides> {
        let (document, level) = (self.document(), self.level());
        let (version, mut known) = ((self.history().revision(), level.id), self.playtest.guides.borrow_mut());
        known.take_if(|guides| guides.version != version);
        let guides = known.get_or_insert_with(|| {
            let view = view_size(document, level);
            let centre = find_start(document, level).map(|at| frame(document, level, level.roaming_area(), view, at));
            let frame = centre.map(|centre| PixelRect::at(centre - view / 2.0, view));
            Rc::new(Guides { version, document: document.clone(), frame, world: OnceCell::new() })
        });
        guides.clone()
    }

    /// An imported map is being played on guesses that the user has not looked over yet.
    pub fn has_guesses_to_review(&self) -> bool {
        self.imported_from.is_some() && !self.playtest.is_reviewed
    }
}

use super::{Actor, Progress, Stage, State, World};
use crate::model::Profile;
use crate::physics::{Bounds, Material, Piece, Surroundings};

/// The shapes around the player at one moment: the level's, its neighbours', its walls and its moving platforms.
#[derive(Clone, Copy)]
pub struct Around<'a> {
    pub(super) world: &'a World,
    pub(super) stage: &'a Stage,
    pub(super) progress: &'a Progress,
    pub(super) tick: u32,
    /// The tops of ladders carry whoever is not on one.
    pub(super) ladders_carry: bool,
    /// One-way platforms let through whoever drops from them.
    pub(super) platforms_carry: bool,
}

impl<'a> Around<'a> {
    #[inline]
    pub fn new(world: &'a World, state: &'a State) -> Self {
        let (stage, progress) = (world.stage(state.level), &*state.progress);
        Self { world, stage, progress, tick: state.tick, ladders_carry: false, platforms_carry: true }
    }

    /// Whether the body overlaps a piece of that material.
    #[inline]
    pub fn is_in(&self, material: Material, body: Bounds) -> bool {
        let mut found = false;
        if self.stage.solids.has(material) || !self.stage.neighbours.is_empty() && !self.stage.extent.encloses(body) {
            self.visit(body, |piece| found |= piece.material == material && piece.slab.overlaps(body));
        }
        found
    }

    /// Visits the moving platforms whose routes come into `area`.
    #[inline]
    pub(super) fn platforms(&self, area: Bounds, mut each: impl FnMut(&Actor)) {
        self.stage.platforms.visit(area, |&index| {
            let actor = &self.stage.actors[index];
            if self.progress.is_present(actor.thing.owner) {
                each(actor);
            }
        });
    }

    /// What is beyond the level's edge.
    #[cold]
    fn visit_outside(&self, area: Bounds, each: &mut dyn FnMut(Piece)) {
        self.stage.walls.iter().copied().for_each(&mut *each);
        for neighbour in self.stage.neighbours.iter().filter(|neighbour| neighbour.extent.overlaps(area)) {
            let (theirs, present) = (area.moved(-neighbour.shift), |owner| self.progress.is_present(owner));
            let solids = &self.world.stage(neighbour.level).solids;
            solids.visit_present(theirs, present, |piece| each(piece.moved(neighbour.shift)));
        }
    }
}

impl Surroundings for Around<'_> {
    #[inline]
    fn visit(&self, area: Bounds, mut each: impl FnMut(Piece)) {
        let from_above = self.stage.rules.profile == Profile::TopDown;
        let mut meet = |piece: Piece| match piece.material {
            Material::Water if from_above => each(Piece { material: Material::Solid, ..piece }),
            Material::Ladder if self.ladders_carry => each(Piece { material: Material::OneWay, ..piece }),
            Material::OneWay if !self.platforms_carry || from_above => {}
            _ => each(piece),
        };
        self.stage.solids.visit_present(area, |owner| self.progress.is_present(owner), &mut meet);
        self.platforms(area, |actor| meet(Piece { slab: actor.bounds(self.tick).into(), material: Material::OneWay }));
        if !self.stage.extent.encloses(area) {
            self.visit_outside(area, &mut meet);
        }
    }
}

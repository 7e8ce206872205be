//! The world view: every level at its place, to be dragged about and entered.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::picking::REACH;
use super::{Camera, Editor, Selection, fresh_id};
use crate::edit::{LevelChange, LevelEdit};
use crate::geom::{PixelPos, PixelRect};
use crate::model::{Document, Id, Level};

/// The share of the view that the whole world fills, which leaves room to drag a level to any side.
const FIT_SHARE: f64 = 0.8;

/// A level in the world.
#[derive(Clone, Debug)]
pub struct Plot {
    pub level: Arc<Level>,
    /// In the world's pixels.
    pub area: PixelRect,
    /// Changes whenever its picture may have. Moving it leaves this as it is.
    pub look: Id,
}

/// A level on its way to another place.
#[derive(Clone, Debug)]
pub struct Haul {
    pub level: Id,
    grabbed: PixelPos,
    pub by: PixelPos,
    /// The edges that it has snapped to: an x, and a y.
    pub guides: [Option<f64>; 2],
}

#[derive(Default)]
pub struct World {
    /// There is one while the world is shown in place of the level.
    pub camera: Option<Camera>,
    pub haul: Option<Haul>,
    plots: Vec<Plot>,
    /// The document that the plots are of.
    surveyed: Document,
}

fn looks_the_same(a: &Level, b: &Level) -> bool {
    a.layers.is_same(&b.layers) && (a.grid, a.bounds, a.background) == (b.grid, b.bounds, b.background)
}

impl World {
    pub fn is_open(&self) -> bool {
        self.camera.is_some()
    }

    pub fn close(&mut self) {
        (self.camera, self.haul) = (None, None);
    }

    /// In the order of the levels, so the later lie on top.
    pub fn plots(&self) -> &[Plot] {
        &self.plots
    }

    /// Where a level is shown, which while it is dragged is not yet where it is.
    pub fn shown_area(&self, plot: &Plot) -> PixelRect {
        plot.area
            .moved(self.haul.as_ref().filter(|haul| haul.level == plot.level.id).map_or(PixelPos::ZERO, |haul| haul.by))
    }

    /// Of levels that lie on each other, `preferred` is found first.
    pub fn plot_at(&self, at: PixelPos, preferred: Id) -> Option<&Plot> {
        self.plots.iter().filter(|plot| plot.area.contains(at)).max_by_key(|plot| plot.level.id == preferred)
    }

    fn follow(&mut self, document: &Document) {
        let old = std::mem::replace(&mut self.surveyed, document.clone());
        let is_same_art = old.images.is_same(&document.images)
            && old.tilesets.is_same(&document.tilesets)
            && old.terrain_sets.is_same(&document.terrain_sets)
            && old.textures.is_same(&document.textures)
            && old.sprites.is_same(&document.sprites);
        if is_same_art && old.levels.is_same(&document.levels) {
            return;
        }
        let known: FxHashMap<_, _> = self.plots.drain(..).map(|plot| (plot.level.id, plot)).collect();
        let plot = |level: &Arc<Level>| {
            let known = known.get(&level.id);
            let unmoved = known.filter(|old| Arc::ptr_eq(&old.level, level));
            let area =
                unmoved.map_or_else(|| level.extent().moved(level.world_position - level.origin()), |old| old.area);
            let look = known
                .filter(|old| is_same_art && looks_the_same(&old.level, level))
                .map_or_else(fresh_id, |old| old.look);
            Plot { level: level.clone(), area, look }
        };
        self.plots = document.levels.iter().map(plot).collect();
    }

    pub fn grab(&mut self, level: Id, at: PixelPos) {
        self.haul = Some(Haul { level, grabbed: at, by: PixelPos::ZERO, guides: [None; 2] });
    }

    /// With `snaps`, the level's edges are drawn to those of levels near it, and otherwise it moves by whole cells.
    pub fn drag_to(&mut self, at: PixelPos, snaps: bool) {
        let (Some(haul), Some(camera)) = (&mut self.haul, self.camera) else { return };
        let Some(plot) = self.plots.iter().find(|plot| plot.level.id == haul.level) else { return };
        let (free, reach) = (at - haul.grabbed, REACH * 1.5 / camera.zoom);
        let around = plot.area.moved(free).grown(plot.area.width().min(plot.area.height()) / 2.0 + reach);
        let others =
            self.plots.iter().filter(|other| snaps && other.level.id != haul.level && other.area.touches(around));
        let along = |axis: usize| {
            let part = |at: PixelPos| <[f64; 2]>::from(at)[axis];
            let edges = |area: PixelRect| [part(area.min), part(area.max)];
            let targets = others.clone().flat_map(|other| edges(other.area));
            let moves = targets.flat_map(|target| edges(plot.area).map(|own| (target - own, Some(target))));
            let miss = |&(by, _): &(f64, _)| (by - part(free)).abs();
            moves.filter(|it| miss(it) <= reach).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_else(|| {
                let step = if snaps { part(plot.level.grid.cell.extent()) } else { 1.0 };
                ((part(free) / step).round() * step, None)
            })
        };
        let [(x, guide_x), (y, guide_y)] = [0, 1].map(along);
        (haul.by, haul.guides) = (PixelPos::new(x, y), [guide_x, guide_y]);
    }
}

impl Editor {
    /// Shows the whole world in place of the level.
    pub fn show_world(&mut self) {
        self.follow_world();
        let tab = self.tab_mut();
        tab.leave();
        tab.selection = Selection::default();
        let whole = tab.world.plots.iter().fold(PixelRect::NOTHING, |whole, plot| whole.union(plot.area));
        tab.world.camera = Some(Camera::fitting(whole, tab.view_size * FIT_SHARE));
    }

    /// Brings the plots up to date. It costs nothing where the document has not changed.
    pub fn follow_world(&mut self) {
        let document = self.tab().document().clone();
        self.tab_mut().world.follow(&document);
    }

    /// Leaves the dragged level where it is shown, as one undo step.
    pub fn drop_level(&mut self) {
        let Some(Haul { level, by, .. }) = self.tab_mut().world.haul.take() else { return };
        if let Some(from) = self.tab().document().levels.get(level).map(|level| level.world_position) {
            self.apply(
                "Move Level in World",
                LevelEdit::Change { level, change: LevelChange::WorldPosition(from + by) },
            );
        }
    }
}

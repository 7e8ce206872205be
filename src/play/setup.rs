//! How a level is to be played: what the document says, and where it says nothing, a guess.

use std::sync::Arc;

use super::Stage;
use crate::geom::{PixelPos, PixelRect};
use crate::model::{Collision, Content, Document, Knob, Layer, Level, Object, ObjectOrder, PlacedLayer, Profile};
use crate::obstacles::{Viewpoint, has_word, start_rank};

/// The part of an object that stands for the player which the player's box takes, so that it fits the same gaps.
const FIT: f64 = 0.875;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub profile: Profile,
    /// Neither the document nor the caller named the profile.
    pub guessed: bool,
    knobs: [f64; Knob::ALL.len()],
}

impl Setup {
    /// `profile` overrules the document's.
    pub fn new(document: &Document, level: &Level, profile: Option<Profile>) -> Self {
        let named = profile.or(document.play.profile);
        let profile = named.unwrap_or_else(|| guess_profile(document, level));
        let mut knobs = match profile {
            Profile::Classic => [0.85, 1.875, 6.0, 9.0, 5.225, 1.0 / 3.0],
            Profile::Momentum => [0.85, 1.875, 9.0, 9.0, 5.225, 0.4],
            // A slanted cell leaves room only for a flat box.
            Profile::TopDown => [0.75, if level.grid.is_upright() { 0.75 } else { 0.2 }, 7.5, 7.5, 1.0, 1.0],
        };
        let is_guessed_platformer = named.is_none() && profile != Profile::TopDown;
        if let Some(size) = is_guessed_platformer
            .then(|| drawn_size(document, level).or_else(|| drawn_size(document, document.levels.first()?)))
            .flatten()
        {
            // Art of a tile and a half still has to get down a shaft of one.
            let width = if size.x < 2.0 { size.x.min(1.0) } else { size.x };
            (knobs[Knob::Width as usize], knobs[Knob::Height as usize]) = (width * FIT, size.y * FIT);
        }
        for (&knob, &value) in document.play.tuning.get(&profile).into_iter().flatten() {
            knobs[knob as usize] = value;
        }
        let knobs = Knob::ALL.map(|knob| knobs[knob as usize].max(*knob.range().start()).min(*knob.range().end()));
        Self { profile, guessed: named.is_none(), knobs }
    }

    pub fn get(&self, knob: Knob) -> f64 {
        self.knobs[knob as usize]
    }

    pub fn viewpoint(&self) -> Viewpoint {
        if self.profile == Profile::TopDown { Viewpoint::Above } else { Viewpoint::Side }
    }
}

fn guess_profile(document: &Document, level: &Level) -> Profile {
    let layers = level.all_layers();
    let has_floor = layers.iter().any(|placed| placed.layer.collision != Collision::None);
    let is_sign = |PlacedLayer { layer, .. }: &PlacedLayer| {
        has_word(&layer.name, &["fringe", "over", "overhead", "roof"])
            || layer.paint().is_some()
            || document.is_water(layer) && !has_floor
    };
    let is_gmt = |level: &Level| {
        level.source.as_ref().and_then(|file| file.extension()).is_some_and(|it| it.eq_ignore_ascii_case("gmt"))
    };
    if !level.grid.is_upright() || is_gmt(level) || layers.iter().any(is_sign) {
        Profile::TopDown
    } else {
        Profile::Classic
    }
}

/// In cells, the size of a start that is the player itself and not just a marker.
fn drawn_size(document: &Document, level: &Level) -> Option<PixelPos> {
    let (_, object) = start_object(document, level)?;
    let is_player = ["player", "hero"].iter().any(|name| name.eq_ignore_ascii_case(document.class_of(object)));
    let (cell, area) = (level.grid.cell.extent(), object.bounds());
    (is_player && area.has_area()).then(|| PixelPos::new(area.width() / cell.x, area.height() / cell.y))
}

/// The object that the user chose as the start, else the one whose type, name or properties say so most clearly.
pub fn start_object<'a>(document: &Document, level: &'a Level) -> Option<(PlacedLayer<'a>, &'a Arc<Object>)> {
    if let Some(chosen) = document.play.starts.get(&level.id).and_then(|&id| level.object(id)) {
        return Some(chosen);
    }
    let (mut best, mut spawns) = (None, 0);
    for found in level.objects() {
        let rank = start_rank(document, found.1).filter(|&rank| rank == 0 || found.1.trigger.is_none());
        match rank {
            Some(0) => return Some(found),
            Some(rank) if best.is_none_or(|(best, _)| rank < best) => best = Some((rank, found)),
            _ => {}
        }
        spawns += usize::from(rank == Some(3));
    }
    best.filter(|&(rank, _)| rank < 3 || spawns == 1).map(|(_, found)| found)
}

/// The middle of the level's start.
pub fn find_start(document: &Document, level: &Level) -> Option<PixelPos> {
    start_object(document, level).map(|found| place_of(found).centre())
}

/// Where a player who is sent to an object stands: its box, or for one that lies on slanted ground, its middle.
pub(super) fn place_of((placed, object): (PlacedLayer, &Arc<Object>)) -> PixelRect {
    let area = object.bounds().moved(placed.offset);
    if object.axes.is_some() { PixelRect::at(area.centre(), PixelPos::ZERO) } else { area }
}

/// The layer that the player is drawn in; with `None`, it is drawn over all.
pub(super) fn player_layer<'a>(document: &Document, stage: &'a Stage) -> Option<&'a Arc<Layer>> {
    let level = &stage.level;
    let shown = level.all_layers().into_iter().filter(|it| it.visible && it.parallax == PixelPos::new(1.0, 1.0));
    let layers: Vec<_> = shown.map(|placed| placed.layer).collect();
    let topmost = |test: &dyn Fn(&Layer) -> bool| layers.iter().copied().rfind(|layer| test(layer));
    let has_sprites = |layer: &Layer| match &layer.content {
        Content::Objects(content) => {
            content.order == ObjectOrder::Feet && content.objects.iter().any(|it| it.shape.has_art())
        }
        _ => false,
    };
    let start_layer = stage.start_object.as_ref().and_then(|start| level.object(start.id)).map(|(on, _)| on.layer.id);
    topmost(&|layer| Some(&layer.name) == document.play.player_layer.as_ref())
        .or_else(|| topmost(&|layer| has_word(&layer.name, &["fringe"])))
        .or_else(|| topmost(&has_sprites))
        .or_else(|| {
            topmost(&|layer| !level.grid.is_upright() && layer.tiles().is_some() && layer.collision != Collision::None)
        })
        .or_else(|| topmost(&|layer| Some(layer.id) == start_layer))
}

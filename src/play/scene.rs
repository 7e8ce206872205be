//! What the player sees: a scratch copy of the document with the game's state applied.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::setup::player_layer;
use super::{Actor, Mark, Progress, Stage, State, World, looks};
use crate::geom::{CellPos, CellRect, CellSet, PixelPos};
use crate::model::{
    Cell, Collision, Content, Document, Id, Layer, Level, Object, ObjectLayer, ObjectOrder, Profile, Role,
};
use crate::obstacles::{Origin, has_word};

/// How much is left to see of something that has been opened.
const OPEN_OPACITY: f64 = 0.25;
/// How much is left to see of a player who is behind something.
const GHOST_OPACITY: f64 = 0.4;
/// In cells: how far from the player tiles are sorted against it. The seam lies out of sight.
const SORTED_REACH: i32 = 40;

/// The part of the scene that seldom changes. It is kept so that what has been drawn of it stays good.
pub(super) struct Backdrop {
    level: usize,
    progress: Arc<Progress>,
    document: Document,
    /// The object layer that the player goes in.
    cast: Id,
    /// Each moving actor's index, its layer, and its art where it was placed.
    movers: Vec<(usize, Id, Vec<Object>)>,
    /// The tile layer that the player is sorted into.
    sorted_layer: Option<Id>,
    /// The level with that layer parted around a cell.
    parted: Option<(CellPos, Arc<Level>)>,
}

impl Backdrop {
    pub fn new(world: &World, state: &State) -> Self {
        let (original, stage) = (world.document(), world.stage(state.level));
        let mut level = (*stage.level).clone();
        hide_collision_layers(&mut level);
        let (cast, sorted_layer) = add_cast(original, stage, &mut level);
        let movers = apply_state(original, stage, &state.progress, &mut level, cast);
        let mut document = original.clone();
        looks::add_sheets(&mut document);
        document.levels.put(level);
        let (level, progress) = (state.level, state.progress.clone());
        let mut backdrop = Self { level, progress, document, cast, movers, sorted_layer, parted: None };
        backdrop.refresh(world, state);
        backdrop
    }

    pub fn refresh(&mut self, world: &World, state: &State) {
        let is_same = Arc::ptr_eq(&self.progress, &state.progress) || self.progress.marks == state.progress.marks;
        if self.level != state.level || !is_same {
            return *self = Self::new(world, state);
        }
        self.progress = state.progress.clone();
        let Some(level) = self.document.levels.get(world.stage(state.level).level.id) else { return };
        let Some(placed) = self.sorted_layer.and_then(|id| level.placed_layer(id)) else { return };
        let cell = level.grid_of(placed.layer).cell_at(world.body(state).centre().pixels() - placed.offset);
        if self.parted.as_ref().is_none_or(|(known, _)| *known != cell) {
            self.parted = Some((cell, Arc::new(parted(level, placed.layer, self.cast, cell))));
        }
    }

    pub fn scene(&self, world: &World, state: &State) -> Document {
        let (stage, mut scene) = (world.stage(state.level), self.document.clone());
        if let Some((_, level)) = &self.parted {
            scene.levels.put(level.clone());
        }
        let Some(level) = scene.levels.get_mut(stage.level.id) else { return scene };
        let cast_offset = level.placed_layer(self.cast).map_or(PixelPos::ZERO, |placed| placed.offset);
        for (index, layer, art) in &self.movers {
            let actor = &stage.actors[*index];
            let (offset, next) = (actor.offset(state.tick), actor.offset(state.tick.wrapping_add(1)));
            let turned = next.x < offset.x && actor.thing.role == Role::Enemy;
            let moved = |art: &Object| {
                let shape = if turned { looks::mirrored(art.shape.clone()) } else { art.shape.clone() };
                Object { at: art.at + offset.pixels(), shape, ..art.clone() }
            };
            add_objects(level, *layer, art.iter().map(moved));
        }
        add_objects(level, self.cast, player(world, state, cast_offset));
        scene
    }

    /// Draws the player again, faintly, over everything. Where nothing hides the player, that changes nothing.
    pub fn add_ghost(&self, scene: &mut Document, world: &World, state: &State) {
        let Some(level) = scene.levels.get_mut(world.stage(state.level).level.id) else { return };
        let Some(cast) = level.placed_layer(self.cast) else { return };
        let mut content = ObjectLayer::default();
        let ghost = player(world, state, cast.offset).map(|it| Object { id: it.id.derive("ghost"), ..it });
        ghost.into_iter().for_each(|ghost| content.objects.push(ghost));
        let layer = Layer {
            offset: cast.offset,
            parallax: cast.parallax,
            tint: cast.layer.tint,
            opacity: GHOST_OPACITY,
            ..Layer::new(level.id.derive("ghost"), "Ghost", Content::Objects(content))
        };
        level.layers.push(layer);
    }
}

/// In the pixels of a layer with that offset.
fn player(world: &World, state: &State, offset: PixelPos) -> Option<Object> {
    let (body, blinks) = (world.body(state).pixels().moved(-offset), state.player.shield % 12 >= 6);
    let player = looks::player(world.document(), world.stage(state.level), body, state.pose)?;
    Some(Object { opacity: if blinks { 0.4 } else { 1.0 }, ..player })
}

fn add_objects(level: &mut Level, layer: Id, objects: impl IntoIterator<Item = Object>) {
    if let Some(content) = level.layer_mut(layer).and_then(Layer::objects_mut) {
        objects.into_iter().for_each(|object| content.objects.push(object));
    }
}

/// A layer that only says where the walls are is no part of the picture, unless it is all that there is.
fn hide_collision_layers(level: &mut Level) {
    let only_collides =
        |layer: &Layer| layer.collision != Collision::None && has_word(&layer.name, &["collision", "collider"]);
    let shown = level.all_layers().into_iter().filter(|placed| placed.visible && placed.layer.tiles().is_some());
    let (hidden, art): (Vec<_>, Vec<_>) = shown.map(|it| (it.layer.id, only_collides(it.layer))).partition(|it| it.1);
    for (id, _) in hidden.into_iter().filter(|_| !art.is_empty()) {
        level.layer_mut(id).into_iter().for_each(|layer| layer.visible = false);
    }
}

/// Finds or adds the object layer for the player. Also returns the tile layer that it is sorted into, if any.
fn add_cast(document: &Document, stage: &Stage, level: &mut Level) -> (Id, Option<Id>) {
    let (chosen, from_above) = (player_layer(document, stage), stage.rules.profile == Profile::TopDown);
    if let Some(layer) = chosen.filter(|layer| layer.objects().is_some() && from_above) {
        level.layer_mut(layer.id).and_then(Layer::objects_mut).into_iter().for_each(|it| it.order = ObjectOrder::Feet);
        return (layer.id, None);
    }
    let order = if from_above { ObjectOrder::Feet } else { ObjectOrder::Manual };
    let cast =
        Layer::new(level.id.derive("cast"), "Player", Content::Objects(ObjectLayer { order, ..Default::default() }));
    let found = (cast.id, chosen.filter(|layer| layer.tiles().is_some() && from_above).map(|layer| layer.id));
    match chosen {
        Some(layer) => insert_above(level, layer.id, cast),
        None => level.layers.push(cast),
    }
    found
}

fn insert_above(level: &mut Level, below: Id, layer: Layer) {
    if let Some(siblings) = level.siblings_mut(below) {
        siblings.insert(siblings.index_of(below).map_or(usize::MAX, |index| index + 1), layer);
    }
}

/// Moves the tiles that stand in front of `cell` into a layer over the player's.
fn parted(level: &Level, layer: &Layer, cast: Id, cell: CellPos) -> Level {
    let (grid, mut level) = (level.grid_of(layer), level.clone());
    let near = CellRect::new(cell, 1, 1).grown(SORTED_REACH).cells();
    let depth = grid.cell_centre(cell).y;
    let in_front: CellSet = near.filter(|&other| grid.cell_centre(other).y > depth).collect();
    let mut front = Layer { id: layer.id.derive("front"), ..layer.clone() };
    if let (Some(front), Some(back)) = (front.tiles_mut(), level.layer_mut(layer.id).and_then(Layer::tiles_mut)) {
        (front.cells.map, front.loose) = Default::default();
        front.cells.map.update(&in_front, |at, _| back.cells.map.get(at));
        back.cells.map.fill(&in_front, Cell::EMPTY);
    }
    insert_above(&mut level, cast, front);
    level
}

/// What is to be taken out of one layer.
#[derive(Default)]
struct Removed {
    objects: FxHashSet<Id>,
    cells: CellSet,
    loose: FxHashSet<usize>,
}

impl Removed {
    fn add(&mut self, origin: Origin) {
        match origin {
            Origin::Object(id) => _ = self.objects.insert(id),
            Origin::Cell(cell) => self.cells.insert(cell),
            Origin::Loose(index) => _ = self.loose.insert(index),
        }
    }

    fn apply(&self, layer: &mut Layer) {
        match &mut layer.content {
            Content::Objects(content) => _ = content.objects.remove(|id| self.objects.contains(&id)),
            Content::Terrain(terrain) => terrain.cells.update(&self.cells, |_, _| 0),
            Content::Tiles(tiles) => {
                tiles.cells.map.update(&self.cells, |_, _| Cell::EMPTY);
                let kept = tiles.loose.iter().enumerate().filter(|(index, _)| !self.loose.contains(index));
                tiles.loose = Arc::new(kept.map(|(_, loose)| *loose).collect());
            }
            _ => {}
        }
    }
}

/// Gives things their looks, and takes out those that are gone or that move. Returns those that move.
fn apply_state(
    document: &Document,
    stage: &Stage,
    progress: &Progress,
    level: &mut Level,
    cast: Id,
) -> Vec<(usize, Id, Vec<Object>)> {
    let placed: FxHashMap<_, _> = level.all_layers().iter().map(|it| (it.layer.id, it.offset)).collect();
    let offset = |layer: Id| placed.get(&layer).copied().unwrap_or_default();
    let mut removed = FxHashMap::<Id, Removed>::default();
    let mut movers = Vec::new();
    // The player takes the place of a start that is a picture of it.
    let drawn_start = stage.start_object.as_ref().filter(|start| start.shape.has_art());
    if let Some((on, start)) = drawn_start.and_then(|start| stage.level.object(start.id)) {
        removed.entry(on.layer.id).or_default().add(Origin::Object(start.id));
    }
    for (index, actor @ Actor { thing, .. }) in stage.actors.iter().enumerate() {
        let (mark, is_object) = (progress.marks.get(&actor.id()), matches!(thing.origin, Origin::Object(_)));
        let is_marker = thing.origin == Origin::Object(thing.object.id) && !thing.object.shape.has_art();
        if mark == Some(&Mark::Gone) || actor.route().is_some() || !is_object && mark == Some(&Mark::Open) {
            removed.entry(thing.owner.layer).or_default().add(thing.origin);
        }
        if mark == Some(&Mark::Gone) || !is_marker && actor.route().is_none() {
            continue;
        }
        let layer = if is_object { thing.owner.layer } else { cast };
        let mut art = looks::of_actor(document, stage, actor, offset(layer));
        art.iter_mut().for_each(|art| show(&mut art.visible, &mut art.opacity, thing.object.visible, mark));
        match actor.route() {
            Some(_) if is_object || progress.is_present(thing.owner) => movers.push((index, layer, art)),
            Some(_) => {}
            None => add_objects(level, layer, art),
        }
    }
    add_scenery(document, stage, progress, level);
    for id in placed.into_keys() {
        let has_marks =
            |content: &ObjectLayer| content.objects.with_ids(|id| progress.marks.contains_key(&id)).count() > 0;
        let (gone, mark) = (removed.get(&id), progress.marks.get(&id));
        let is_changed =
            gone.is_some() || mark.is_some() || level.layer(id).and_then(|it| it.objects()).is_some_and(has_marks);
        let Some(layer) = is_changed.then(|| level.layer_mut(id)).flatten() else { continue };
        let visible = layer.visible;
        show(&mut layer.visible, &mut layer.opacity, visible, mark);
        gone.into_iter().for_each(|gone| gone.apply(layer));
        if let Some(content) = layer.objects_mut() {
            content.objects.update(
                |id| progress.marks.contains_key(&id),
                |object| {
                    let visible = object.visible;
                    show(&mut object.visible, &mut object.opacity, visible, progress.marks.get(&object.id));
                },
            );
        }
    }
    movers
}

/// Looks for objects that do nothing in play, such as units.
fn add_scenery(document: &Document, stage: &Stage, progress: &Progress, level: &mut Level) {
    let acting: FxHashSet<_> = stage.actors.iter().map(Actor::id).collect();
    let start = stage.start_object.as_ref().map(|start| start.id);
    let is_scenery = |it: &Object| !it.shape.has_art() && !acting.contains(&it.id) && Some(it.id) != start;
    for (on, object) in stage.level.objects().filter(|(_, object)| is_scenery(object) && object.bounds().has_area()) {
        let mut art = looks::stand_ins(document, stage, object, Role::Scenery, object.bounds());
        art.iter_mut()
            .for_each(|art| show(&mut art.visible, &mut art.opacity, object.visible, progress.marks.get(&object.id)));
        if !art.is_empty() {
            add_objects(level, on.layer.id, art);
        }
    }
}

fn show(visible: &mut bool, opacity: &mut f64, in_document: bool, mark: Option<&Mark>) {
    *visible = mark.map_or(in_document, |&mark| mark == Mark::Shown || in_document && mark != Mark::Gone);
    if mark == Some(&Mark::Open) {
        *opacity = opacity.min(OPEN_OPACITY);
    }
}

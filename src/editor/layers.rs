//! Adding and moving layers and levels.

use std::path::PathBuf;

use super::{Editor, FileKind, Request, fresh_id};
use crate::edit::{AssetEdit, Edit, LayerChange, LayerEdit, LevelEdit, unused_name};
use crate::geom::PixelPos;
use crate::model::{Collision, Content, Id, Layer, Level};

impl Editor {
    /// The group that holds a layer of the present level, and how many layers are beneath it there.
    pub(super) fn place_of_layer(&self, layer: Id) -> Option<(Option<Id>, usize)> {
        let level = self.tab().level();
        let parent = level.placed_layer(layer)?.parent;
        let siblings = parent.and_then(|group| level.layer(group)?.children()).unwrap_or(&level.layers);
        Some((parent, siblings.index_of(layer)?))
    }

    /// Adds a layer above the chosen one and chooses it. `first` is what must be in the document before it.
    pub(super) fn add_layer_after(&mut self, first: Edit, mut layer: Layer) {
        let (level, id) = (self.tab().level(), layer.id);
        layer.name = unused_name(&layer.name, |name| level.layer_named(name).is_some());
        let place = self.tab().layer_id().and_then(|chosen| self.place_of_layer(chosen));
        let (parent, index) = place.map_or((None, usize::MAX), |(parent, index)| (parent, index + 1));
        let add = LayerEdit::Add { level: level.id, parent, index, layer: layer.into() };
        self.apply_then("Add Layer", Edit::All(vec![first, add.into()]), move |editor| {
            editor.tab_mut().choose_layer(id)
        });
    }

    pub fn add_layer(&mut self, name: &str, content: Content) {
        self.add_layer_after(Edit::All(Vec::new()), Layer::new(fresh_id(), name, content));
    }

    /// The chosen layer, unless it is locked or hidden, in which case the user is told.
    pub(super) fn open_layer(&mut self) -> Option<Id> {
        let layer = self.tab().open_layer().map(|placed| placed.layer.id);
        layer.map_err(|error| self.notices.refusal(error)).ok()
    }

    pub fn change_layer(&mut self, label: &str, layer: Id, change: LayerChange) {
        self.apply(label, LayerEdit::Change { layer, change });
    }

    pub fn ask_for_layer_picture(&mut self, layer: Id) {
        self.ask_for_files("Choose Picture", FileKind::PICTURES, move |editor, path| {
            editor.load_layer_picture(layer, path)
        });
    }

    pub(super) fn load_layer_picture(&mut self, layer: Id, path: PathBuf) {
        self.load_picture(path, move |editor, image| {
            editor.apply("Change Picture", AssetEdit::SetLayerImage { layer, image });
        });
    }

    /// Moves a layer to just above or below `target`. Just below a group's own row is inside it, on top.
    pub fn move_layer_beside(&mut self, layer: Id, target: Id, above: bool) {
        let (Some(from), Some((parent, index))) = (self.place_of_layer(layer), self.place_of_layer(target)) else {
            return;
        };
        let is_group = self.tab().level().layer(target).is_some_and(|target| target.children().is_some());
        let index = index + usize::from(above) - usize::from(from.0 == parent && from.1 < index);
        let (parent, index) = if is_group && !above { (Some(target), usize::MAX) } else { (parent, index) };
        if layer != target {
            self.apply("Move Layer", LayerEdit::Move { layer, parent, index });
        }
    }

    /// Adds an empty level with the grid, size, kinds of layer and backdrop of the present one.
    pub(super) fn add_level(&mut self) {
        let (like, id) = (self.tab().level(), fresh_id());
        let name = format!("Level {}", self.tab().document().levels.len() + 1);
        let backdrop = backdrop_layers(like);
        let layers = like.layers.iter().enumerate().map(|(index, layer)| {
            let empty = layer.emptied(id);
            if index < backdrop { Layer { content: layer.content.clone(), ..empty } } else { empty }
        });
        let (layers, background, parallax_origin) = (layers.collect(), like.background, like.parallax_origin);
        let level = Level { background, parallax_origin, layers, ..Level::new(id, name, like.grid, like.bounds) };
        self.apply_then("Add Level", LevelEdit::Add { level: level.into() }, move |editor| {
            editor.tab_mut().choose_level(id);
            editor.requests.push(Request::Rename(id));
        });
    }
}

/// How many of the lowest layers are only a distant view: tiles that block nothing, up to the last with parallax.
fn backdrop_layers(level: &Level) -> usize {
    let is_scenery = |layer: &Layer| {
        matches!(layer.content, Content::Tiles(_) | Content::Image(_)) && layer.collision == Collision::None
    };
    let scenery = level.layers.iter().take_while(|layer| is_scenery(layer)).zip(1..);
    scenery.filter(|(layer, _)| layer.parallax != PixelPos::new(1.0, 1.0)).last().map_or(0, |(_, count)| count)
}

//! Copies with new identities. A reference to something copied along follows it to its copy.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::model::{Content, Id, Layer, Level, Object, Properties, Value};

pub(super) struct Copier {
    seed: Id,
    /// The objects and layers that are being copied.
    copied: FxHashSet<Id>,
}

impl Copier {
    /// The copy of each identity is `seed.copy_of(identity)`.
    pub fn for_layers<'a>(seed: Id, layers: impl IntoIterator<Item = &'a Arc<Layer>>) -> Self {
        Self::new(seed, layers, true)
    }

    /// For the objects of some layers, while the layers themselves are not copied.
    pub fn for_objects<'a>(seed: Id, layers: impl IntoIterator<Item = &'a Arc<Layer>>) -> Self {
        Self::new(seed, layers, false)
    }

    fn new<'a>(seed: Id, layers: impl IntoIterator<Item = &'a Arc<Layer>>, whole_layers: bool) -> Self {
        let (mut copied, mut pending) = (FxHashSet::default(), Vec::from_iter(layers));
        while let Some(layer) = pending.pop() {
            copied.extend(whole_layers.then_some(layer.id));
            copied.extend(layer.objects().iter().flat_map(|content| content.objects.iter()).map(|object| object.id));
            pending.extend(layer.children().into_iter().flatten());
        }
        Self { seed, copied }
    }

    fn follow(&self, target: &mut Id) {
        if self.copied.contains(target) {
            *target = self.seed.copy_of(*target);
        }
    }

    fn follow_all(&self, properties: &mut Properties) {
        for value in properties.values_mut() {
            value.walk_mut(&mut |value| {
                if let Value::Reference(Some(target)) = value {
                    self.follow(target);
                }
            });
        }
    }

    pub fn object(&self, original: &Object) -> Object {
        let mut copy = Object { id: self.seed.copy_of(original.id), number: None, ..original.clone() };
        self.follow_all(&mut copy.properties);
        for action in copy.trigger.iter_mut().flat_map(|trigger| &mut Arc::make_mut(trigger).actions) {
            action.target_mut().into_iter().flatten().for_each(|target| self.follow(target));
        }
        copy
    }

    pub fn layer(&self, original: &Layer) -> Layer {
        let mut copy = Layer { id: self.seed.copy_of(original.id), number: None, ..original.clone() };
        self.follow_all(&mut copy.properties);
        match &mut copy.content {
            Content::Objects(content) => content.objects = content.objects.iter().map(|it| self.object(it)).collect(),
            Content::Group(layers) => *layers = layers.iter().map(|layer| self.layer(layer)).collect(),
            _ => {}
        }
        copy
    }

    pub fn level(&self, original: &Level) -> Level {
        let layers = original.layers.iter().map(|layer| self.layer(layer)).collect();
        let mut copy = Level { id: self.seed.copy_of(original.id), layers, ..original.clone() };
        self.follow_all(&mut copy.properties);
        copy
    }
}

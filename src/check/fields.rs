//! References to nothing, required fields left empty, and objects outside their level.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::problem::describe;
use super::{Kind, Place, Problem};
use crate::geom::PixelRect;
use crate::model::{Action, Document, Id, Level, Object, Shape, Value};

pub(super) struct Fields<'a> {
    document: &'a Document,
    /// Gathered only if something refers to one.
    identities: LazyCell<FxHashSet<Id>, Box<dyn FnOnce() -> FxHashSet<Id> + 'a>>,
}

impl<'a> Fields<'a> {
    pub fn new(document: &'a Document) -> Self {
        // By way of a list, so that the table is made at its full size.
        let gather = || Vec::from_iter(document.identities()).into_iter().collect();
        Self { document, identities: LazyCell::new(Box::new(gather)) }
    }

    /// Those of the document's own properties and of its tiles, which are in no level.
    pub fn shared_problems(&self) -> Vec<Problem> {
        let (document, place) = (self.document, Place::default());
        let mut problems = self.broken(&document.properties, place, || "the document".into());
        for tileset in &document.tilesets {
            problems.extend(self.broken(&tileset.properties, place, || format!("the tileset {:?}", tileset.name)));
            for (&tile, data) in &tileset.tiles {
                let name = || format!("tile {} of {:?}", tileset.number_of(tile), tileset.name);
                problems.extend(self.broken(&data.properties, place, name));
                for object in &data.objects {
                    let name = || format!("{} on {}", describe(document, object), name());
                    self.inspect_object(object, place, &name, &mut problems);
                }
            }
        }
        problems
    }

    pub fn problems(&self, level: &Level) -> Vec<Problem> {
        let mut problems = self.broken(&level.properties, Place::default(), || "the level".into());
        for layer in level.all_layers().into_iter().map(|placed| placed.layer) {
            let place = Place { layer: Some(layer.id), ..Place::default() };
            problems.extend(self.broken(&layer.properties, place, || format!("the layer {:?}", layer.name)));
        }
        for (placed, object) in level.objects() {
            let (place, name) = (Place::of_object(placed, object), || describe(self.document, object));
            self.inspect_object(object, place, &name, &mut problems);
            if place.area.is_some_and(|area| is_outside(level, area)) {
                problems.push(Problem::new(Kind::Outside, place, format!("{} is outside the level", name())));
            }
        }
        problems
    }

    fn broken<'v>(
        &self,
        values: impl IntoIterator<Item = (&'v String, &'v Value)>,
        place: Place,
        owner: impl Fn() -> String,
    ) -> Vec<Problem> {
        let is_broken = |value: &Value| {
            let mut is_broken = false;
            value.walk(&mut |value| {
                is_broken |= matches!(value, Value::Reference(Some(id)) if !self.identities.contains(id))
            });
            is_broken
        };
        let problem = |(name, _)| {
            let message = format!("{name:?} of {} refers to an object that no longer exists", owner());
            Problem::new(Kind::BrokenReference, place, message)
        };
        values.into_iter().filter(|(_, value)| is_broken(value)).map(problem).collect()
    }

    fn inspect_object(&self, object: &Object, place: Place, name: &dyn Fn() -> String, problems: &mut Vec<Problem>) {
        let document = self.document;
        let fields = document.object_type(document.class_of(object)).map_or(&[][..], |kind| &kind.fields);
        let inherited = fields.iter().filter(|field| !object.properties.contains_key(&field.name));
        let values = object.properties.iter().chain(inherited.map(|field| (&field.name, &field.default)));
        problems.extend(self.broken(values, place, name));

        let mut report = |kind, message| problems.push(Problem::new(kind, place, message));
        for field in
            fields.iter().filter(|it| it.required && document.value(object, &it.name).is_none_or(Value::is_empty))
        {
            report(Kind::EmptyField, format!("{:?} of {} is required, and is empty", field.name, name()));
        }
        let actions = object.trigger.iter().flat_map(|trigger| &trigger.actions).map(Action::target);
        for (number, target) in (1..).zip(actions) {
            match target {
                Some(None) => report(Kind::EmptyField, format!("action {number} of {} has no target", name())),
                Some(Some(id)) if !self.identities.contains(id) => {
                    report(
                        Kind::BrokenReference,
                        format!("the target of action {number} of {} no longer exists", name()),
                    );
                }
                _ => {}
            }
        }
        let lost = match object.shape {
            Shape::Tile(tile) if document.tilesets.get(tile.tileset).is_none() => "tileset",
            Shape::Sprite { sprite, .. } if document.sprites.get(sprite).is_none() => "sprite",
            _ => return,
        };
        report(Kind::BrokenReference, format!("the {lost} of {} no longer exists", name()));
    }
}

fn is_outside(level: &Level, area: PixelRect) -> bool {
    let Some(bounds) = level.bounds else { return false };
    // A slanted level leaves the corners of its box empty.
    !area.touches(level.extent())
        || !level.grid.is_upright() && level.grid.cells_covering(area).intersection(bounds).is_empty()
}

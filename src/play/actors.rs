//! The things of a level, with what each does read from its fields.

use std::sync::Arc;

use super::{Route, Rules, TICKS_PER_SECOND};
use crate::geom::PixelPos;
use crate::model::{Document, Id, Level, Role, Shape, Trigger, Value};
use crate::obstacles::{Thing, number_in, switch_in, value_named};
use crate::physics::{Bounds, Surroundings, Unit, Vector};

/// Something in a level that the player can meet.
#[derive(Clone, Debug)]
pub struct Actor {
    /// As it was placed.
    pub thing: Thing,
    pub(crate) behaviour: Behaviour,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Nothing but its shapes and its trigger, if it has one.
    Inert,
    Pickup {
        value: i64,
    },
    Key {
        lock: String,
    },
    /// With no lock it opens to a touch.
    Door {
        lock: Option<String>,
    },
    Breakable {
        bumps: u32,
    },
    Checkpoint,
    /// With no destination it leads to the next level.
    Exit {
        destination: Option<Id>,
    },
    Enemy {
        route: Route,
        stompable: bool,
    },
    Platform {
        route: Route,
    },
}

impl Actor {
    pub(super) fn new(
        thing: Thing,
        document: &Document,
        level: &Level,
        around: &impl Surroundings,
        rules: &Rules,
    ) -> Self {
        let value = |names: &[&str]| value_named(document, &thing.object, names);
        let amount = || value(&["value"]).and_then(number_in).unwrap_or(1.0).round();
        let switch = |name| value(&[name]).and_then(switch_in);
        let lock = || match value(&["lock"]) {
            Some(Value::Text(text) | Value::Choice { value: text, .. }) => text.clone(),
            _ => String::new(),
        };
        let route = |automatic: &dyn Fn(Unit) -> Route| {
            let cells_a_second = value(&["speed"]).and_then(number_in).unwrap_or(2.0).clamp(0.0, 120.0);
            let speed = (cells_a_second * rules.cell.x as f64 / f64::from(TICKS_PER_SECOND)).round() as Unit;
            let stops = value(&["route", "patrol", "path"]).map(|value| stops_of(value, level)).unwrap_or_default();
            let onward = stops.iter().map(|&stop| Vector::from(stop) - thing.bounds.centre());
            let corners: Vec<_> = [Vector::ZERO].into_iter().chain(onward).collect();
            if stops.is_empty() { automatic(speed) } else { Route::new(&corners, 0, speed) }
        };
        let behaviour = match thing.role {
            Role::Pickup => Behaviour::Pickup { value: amount() as i64 },
            Role::Key => Behaviour::Key { lock: lock() },
            Role::Door => Behaviour::Door { lock: (switch("locked") == Some(true)).then(lock) },
            Role::Breakable => Behaviour::Breakable { bumps: (amount() as u32).max(1) },
            Role::Checkpoint => Behaviour::Checkpoint,
            Role::Exit => match value(&["destination"]) {
                Some(&Value::Reference(destination)) => Behaviour::Exit { destination },
                _ => Behaviour::Exit { destination: None },
            },
            Role::Enemy => Behaviour::Enemy {
                route: route(&|speed| Route::patrolling(around, thing.bounds, rules, speed)),
                stompable: switch("stompable") != Some(false),
            },
            Role::MovingPlatform => {
                Behaviour::Platform { route: route(&|speed| Route::drifting(around, thing.bounds, rules, speed)) }
            }
            _ => Behaviour::Inert,
        };
        Self { thing, behaviour }
    }

    /// Its key in [`Progress::marks`](super::Progress::marks).
    pub fn id(&self) -> Id {
        self.thing.owner.thing
    }

    /// By the name of its type or of its role, in any letter case.
    pub(crate) fn is_of_type(&self, document: &Document, name: &str) -> bool {
        [document.class_of(&self.thing.object), self.thing.role.name()].iter().any(|it| it.eq_ignore_ascii_case(name))
    }

    pub(crate) fn trigger(&self) -> Option<&Arc<Trigger>> {
        self.thing.object.trigger.as_ref()
    }

    #[doc(hidden)]
    pub fn route(&self) -> Option<&Route> {
        match &self.behaviour {
            Behaviour::Enemy { route, .. } | Behaviour::Platform { route } => Some(route),
            _ => None,
        }
    }

    /// How far it is from where it was placed.
    pub fn offset(&self, tick: u32) -> Vector {
        self.route().map_or(Vector::ZERO, |route| route.offset(tick))
    }

    /// Where it is at that tick. Its route does not depend on the player.
    pub fn bounds(&self, tick: u32) -> Bounds {
        self.thing.bounds.moved(self.offset(tick))
    }

    pub(crate) fn overlaps(&self, body: Bounds, tick: u32) -> bool {
        self.thing.overlaps(body.moved(-self.offset(tick)))
    }

    /// The box around everywhere that it goes.
    pub fn range(&self) -> Bounds {
        let corners = self.route().into_iter().flat_map(Route::corners);
        corners.fold(self.thing.bounds, |range, corner| range.union(self.thing.bounds.moved(corner)))
    }
}

/// The places that a field names: points, objects, or the corners of a line.
fn stops_of(value: &Value, level: &Level) -> Vec<PixelPos> {
    let mut stops = Vec::new();
    value.walk(&mut |value| match *value {
        Value::Point(at) => stops.push(at),
        Value::Reference(Some(id)) => stops.extend(level.object(id).into_iter().flat_map(|(placed, object)| {
            let is_line = matches!(object.shape, Shape::Polyline(_) | Shape::Polygon(_));
            let points = if is_line { object.outline() } else { vec![object.bounds().centre()] };
            points.into_iter().map(move |at| at + placed.offset)
        })),
        _ => {}
    });
    stops
}

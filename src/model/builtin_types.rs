//! The object types that every document has without storing them.

use std::sync::{Arc, LazyLock};

use super::{ChoiceList, Color, Field, Id, ObjectType, Shelf, TypeSize, Value};
use crate::geom::PixelPos;

pub(super) static OBJECT_TYPES: LazyLock<Shelf<ObjectType>> = LazyLock::new(|| {
    let lock = || Field::new("lock", Value::Text(String::new()));
    let route = || Field { item: Some(Value::Point(PixelPos::ZERO)), ..Field::new("route", Value::List(Vec::new())) };
    let speed = || within(0.0, 60.0, Field::new("speed", Value::Number(2.0)));
    let switched_on = |name| Field::new(name, Value::Switch(true));
    let choice = |name: &str, value: &str| Field::new(name, Value::Choice { of: name.into(), value: value.into() });
    let health = within(1.0, 1e6, Field::new("health", Value::Whole(100)));
    Shelf::from_iter([
        kind("start", 0x4cc38a, [1.0, 1.0], []),
        kind("exit", 0x52a9ff, [1.0, 2.0], [Field::new("destination", Value::Reference(None))]),
        kind("checkpoint", 0x3dd6c4, [1.0, 2.0], []),
        kind("hazard", 0xff6369, [1.0, 1.0], []),
        kind("pickup", 0xf5d90a, [1.0, 1.0], [Field::new("Value", Value::Whole(1))]),
        kind("enemy", 0xf76190, [1.0, 1.0], [speed(), route(), switched_on("stompable")]),
        kind("moving-platform", 0xc9a27e, [3.0, 0.5], [speed(), route()]),
        kind("key", 0xffb224, [1.0, 1.0], [lock()]),
        kind("door", 0xd08b4c, [1.0, 2.0], [lock(), switched_on("locked")]),
        ObjectType { trigger: Some(Arc::default()), ..kind("trigger", 0xbf7af0, [2.0, 2.0], []) },
        kind("unit", 0x849dff, [1.0, 1.0], [choice("team", "neutral"), health, choice("facing", "down")]),
    ])
});

pub(super) static CHOICE_LISTS: LazyLock<Shelf<ChoiceList>> = LazyLock::new(|| {
    let list = |name: &str, options: &[&str]| ChoiceList {
        id: Id::hashed("built-in choices").derive(name),
        name: name.into(),
        options: options.iter().map(|&option| option.into()).collect(),
    };
    Shelf::from_iter([list("team", &["neutral", "friend", "foe"]), list("facing", &["up", "right", "down", "left"])])
});

fn kind(name: &str, color: u32, cells: [f64; 2], fields: impl Into<Vec<Field>>) -> ObjectType {
    let plain = ObjectType::new(Id::hashed("built-in type").derive(name), name, Color::rgb(color));
    ObjectType { size: TypeSize::Cells(cells.into()), fields: fields.into(), ..plain }
}

fn within(min: f64, max: f64, field: Field) -> Field {
    Field { min: Some(min), max: Some(max), ..field }
}

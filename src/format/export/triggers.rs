use serde_json::Value as Json;

use crate::model::{Document, Id, Level, Properties, Trigger, Value};

/// A trigger as flat properties that any loader can read, named after its fields in the native file.
pub fn as_properties(trigger: &Trigger, document: &Document, level: &Level) -> Properties {
    let mut properties = Properties::new();
    add(&mut properties, "trigger".into(), serde_json::to_value(trigger).unwrap_or_default());
    for (number, action) in (1..).zip(&trigger.actions) {
        for key in ["target", "level"] {
            if let Some(value) = properties.get_mut(&format!("trigger.actions.{number}.{key}")) {
                *value = target(action.target().copied().flatten(), document, level);
            }
        }
    }
    properties
}

fn add(properties: &mut Properties, name: String, json: Json) {
    let mut add_part = |part: &str, json| add(properties, format!("{name}.{part}"), json);
    let value = match json {
        Json::Object(fields) => return fields.into_iter().for_each(|(key, json)| add_part(&key, json)),
        Json::Array(items) => return (1..).zip(items).for_each(|(number, json)| add_part(&number.to_string(), json)),
        Json::Null => Value::Text(String::new()),
        Json::Bool(on) => Value::Switch(on),
        Json::Number(number) => number.as_i64().map_or(Value::Number(number.as_f64().unwrap_or(0.0)), Value::Whole),
        Json::String(text) => Value::Text(text),
    };
    properties.insert(name, value);
}

/// A reference where the target is an object of this level, and otherwise its name.
fn target(id: Option<Id>, document: &Document, level: &Level) -> Value {
    let name = id.filter(|&id| level.object(id).is_none()).and_then(|id| {
        let of_object = || document.object(id).map(|(level, object)| format!("{}/{}", level.name, object.name));
        let of_layer = || document.layer(id).map(|(_, layer)| layer.name.clone());
        document.levels.get(id).map(|level| level.name.clone()).or_else(of_layer).or_else(of_object)
    });
    name.map_or(Value::Reference(id), Value::Text)
}

//! Property values as scripts write them: bare JSON.

use serde_json::{Map, Value as Json, json};

use super::names::Names;
use crate::edit::EditError;
use crate::model::{Properties, Value};

/// A whole number is printed without a fraction.
pub fn number(value: f64) -> Json {
    if value == (value as i64) as f64 { json!(value as i64) } else { json!(value) }
}

/// The value that has the same type as the JSON.
pub fn value_from(json: Json) -> Result<Value, EditError> {
    Ok(match json {
        Json::Null => return Err(EditError::refused("a property cannot be null")),
        Json::Bool(on) => Value::Switch(on),
        Json::Number(number) => number.as_i64().map_or(Value::Number(number.as_f64().unwrap_or(0.0)), Value::Whole),
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::List(items.into_iter().map(value_from).collect::<Result<_, _>>()?),
        Json::Object(fields) => Value::Group { class: String::new(), fields: Box::new(properties_from(fields)?) },
    })
}

pub fn properties_from(fields: Map<String, Json>) -> Result<Properties, EditError> {
    fields.into_iter().map(|(name, json)| Ok((name, value_from(json)?))).collect()
}

pub fn properties_to_json(properties: &Properties, names: &Names) -> Json {
    properties.iter().map(|(name, value)| (name.clone(), value_to_json(value, names))).collect()
}

fn value_to_json(value: &Value, names: &Names) -> Json {
    match value {
        Value::Text(text) | Value::File(text) | Value::Choice { value: text, .. } => json!(text),
        Value::Whole(whole) => json!(whole),
        Value::Number(number) => json!(number),
        Value::Switch(on) => json!(on),
        Value::Color(color) => json!(color),
        Value::Reference(target) => match target.and_then(|id| names.document.object(id)) {
            Some((_, object)) if !object.name.is_empty() => json!(object.name),
            _ => json!(target),
        },
        Value::Point(at) => <[f64; 2]>::from(*at - names.level.origin()).map(number).into_iter().collect(),
        Value::List(items) => items.iter().map(|item| value_to_json(item, names)).collect(),
        Value::Group { fields, .. } => properties_to_json(fields, names),
    }
}

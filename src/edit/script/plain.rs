//! Property values as scripts write them: bare JSON.

use serde_json::{Map, Value as Json, json};

use super::names::Names;
use super::parse_field;
use crate::edit::EditError;
use crate::geom::PixelPos;
use crate::model::{Object, Properties, Value};

/// A whole number is printed without a fraction.
pub fn number(value: f64) -> Json {
    if value == (value as i64) as f64 { json!(value as i64) } else { json!(value) }
}

/// The value that has the same type as the JSON.
fn value_from(json: Json) -> Result<Value, EditError> {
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

/// An object's properties. Those that are fields of its type are read as that type, and must suit it.
pub fn fields_from(fields: Map<String, Json>, object: &Object, names: &Names) -> Result<Properties, EditError> {
    let kind = names.document.object_type(names.document.class_of(object));
    let read = |(name, json): (String, Json)| {
        let Some(field) = kind.and_then(|kind| kind.field(&name)) else { return Ok((name, value_from(json)?)) };
        let value = value_like(&name, &field.default, field.item.as_ref(), json, names)?;
        field.check(names.document, &value).map_err(|error| EditError::refused(error.to_string()))?;
        Ok((name, value))
    };
    fields.into_iter().map(read).collect()
}

fn value_like(field: &str, like: &Value, item: Option<&Value>, json: Json, names: &Names) -> Result<Value, EditError> {
    Ok(match (like, item, json) {
        (Value::Number(_), _, Json::Number(number)) => Value::Number(number.as_f64().unwrap_or_default()),
        (Value::File(_), _, Json::String(path)) => Value::File(path),
        (Value::Choice { of, .. }, _, Json::String(value)) => Value::Choice { of: of.clone(), value },
        (Value::Color(_), _, json @ (Json::String(_) | Json::Null)) => Value::Color(parse_field(field, json)?),
        (Value::Reference(_), _, Json::Null) => Value::Reference(None),
        (Value::Reference(_), _, Json::String(name)) => Value::Reference(Some(names.object(&name)?.id)),
        (Value::Point(_), _, json @ Json::Array(_)) => Value::Point(names.pixel(parse_field::<PixelPos>(field, json)?)),
        (Value::List(_), Some(item), Json::Array(items)) => Value::List(
            items.into_iter().map(|json| value_like(field, item, None, json, names)).collect::<Result<_, _>>()?,
        ),
        (.., json) => value_from(json)?,
    })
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

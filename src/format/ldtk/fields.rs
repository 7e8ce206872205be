//! The values of fields, whose types LDtk names in text such as `Array<LocalEnum.Item>`.

use serde_json::Value as Json;

use super::{Reader, schema};
use crate::geom::PixelPos;
use crate::model::{Color, Field, Id, Properties, Value};

impl Reader<'_> {
    /// The values that are set, and differ from their `defaults`. Points count cells of `cell` pixels.
    pub(super) fn properties(&self, fields: &[schema::Field], cell: u32, defaults: &[Field]) -> Properties {
        let set = fields.iter().filter(|field| !field.value.is_null());
        let values = set.map(|field| (field.identifier.clone(), self.value(&field.kind, &field.value, cell)));
        values.filter(|(name, value)| !defaults.iter().any(|it| it.name == *name && it.default == *value)).collect()
    }

    pub(super) fn field(&self, definition: &schema::FieldDefinition) -> Field {
        let stated = &definition.default_override["params"][0];
        let plain = match item_kind(&definition.kind) {
            Some(kind) => Field {
                item: Some(self.value(kind, stated, 1)),
                ..Field::new(&definition.identifier, Value::List(Vec::new()))
            },
            None => Field::new(&definition.identifier, self.value(&definition.kind, stated, 1)),
        };
        let is_text = matches!(plain.default, Value::Text(_) | Value::List(_));
        Field { min: definition.min, max: definition.max, required: !definition.can_be_null && !is_text, ..plain }
    }

    /// Null gives the type's empty value.
    fn value(&self, kind: &str, json: &Json, cell: u32) -> Value {
        let text = || json.as_str().unwrap_or_default().to_owned();
        if let Some(kind) = item_kind(kind) {
            return Value::List(
                json.as_array().into_iter().flatten().map(|item| self.value(kind, item, cell)).collect(),
            );
        }
        if let Some(("LocalEnum" | "ExternEnum", of)) = kind.split_once('.') {
            return Value::Choice { of: of.to_owned(), value: text() };
        }
        match kind {
            "Int" => Value::Whole(json.as_i64().unwrap_or(0)),
            "Float" => Value::Number(json.as_f64().unwrap_or(0.0)),
            "Bool" => Value::Switch(json.as_bool().unwrap_or(false)),
            // A default is a number, and an instance's value is text.
            "Color" => Value::Color(json.as_u64().map(|hex| Color::rgb(hex as u32)).or_else(|| text().parse().ok())),
            "FilePath" => Value::File(text()),
            "EntityRef" => Value::Reference(json["entityIid"].as_str().map(|iid| self.entity_id(iid))),
            "Point" => {
                let centre = |axis: &str| json[axis].as_i64().map_or(0.0, |at| (at as f64 + 0.5) * f64::from(cell));
                Value::Point(PixelPos::new(centre("cx"), centre("cy")))
            }
            "Tile" => {
                let sheet = self.definitions.tilesets.iter().find(|it| json["tilesetUid"].as_i64() == Some(it.uid));
                let name =
                    ("tileset".to_owned(), Value::Text(sheet.map(|it| it.identifier.clone()).unwrap_or_default()));
                let area =
                    ["x", "y", "w", "h"].map(|key| (key.to_owned(), Value::Whole(json[key].as_i64().unwrap_or(0))));
                Value::Group { class: "Tile".into(), fields: Box::new([name].into_iter().chain(area).collect()) }
            }
            _ => Value::Text(text()),
        }
    }

    pub(super) fn entity_id(&self, iid: &str) -> Id {
        self.seed.derive("entity").derive(iid)
    }
}

/// What a list holds. LDtk has no lists of lists.
fn item_kind(kind: &str) -> Option<&str> {
    kind.strip_prefix("Array<")?.strip_suffix('>').filter(|item| !item.starts_with("Array<"))
}

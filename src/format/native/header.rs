use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

/// What a file says it is. Read before the rest, so that a newer version is never half read.
#[derive(Default)]
pub struct Header {
    pub format: Option<String>,
    pub version: Option<u64>,
}

impl Header {
    pub fn of(text: &str) -> Self {
        let mut header = Self::default();
        // The parser objects to being stopped once both fields are known. Real faults surface in the full read.
        let _ = serde_json::Deserializer::from_str(text).deserialize_map(&mut header);
        header
    }
}

impl<'de> Visitor<'de> for &mut Header {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while self.format.is_none() || self.version.is_none() {
            match fields.next_key::<String>()?.as_deref() {
                Some("format") => self.format = Some(fields.next_value()?),
                Some("version") => self.version = Some(fields.next_value()?),
                Some(_) => _ = fields.next_value::<IgnoredAny>()?,
                None => break,
            }
        }
        Ok(())
    }
}

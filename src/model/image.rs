use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest, Sha256};

use super::id::identified;
use super::{ColorPair, Id, is_default};
use crate::geom::Size;

/// A picture file, kept as the bytes that it came in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Image {
    /// Follows from the bytes, so a picture is stored once and anything decoded from it never goes stale.
    pub id: Id,
    /// Its file's name.
    pub name: String,
    /// Zero where the file is missing and no map stated it.
    pub size: Size,
    /// Where it came from: absolute in memory, relative to the document in a file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<PathBuf>,
    /// Of its bytes, in hex digits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sha256: String,
    /// Colours that are replaced as it is decoded. Its bytes are those of the image that it was made from.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub recolor: Option<Arc<[ColorPair]>>,
    /// Whose it is, where that is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub credit: Option<Arc<Credit>>,
    /// In the linked form, the file that holds its bytes. In memory, only while that file is missing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub file: Option<PathBuf>,
    /// `None` where the file could not be found.
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: Option<ImageBytes>,
}

identified!(Image);

/// Whose a picture is, and so whose each asset that shows it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Credit {
    /// As they wish to be named.
    #[serde(skip_serializing_if = "is_default")]
    pub author: String,
    /// An SPDX identifier, or the licence's name.
    #[serde(skip_serializing_if = "is_default")]
    pub licence: String,
    /// Its address on a hub. Opening a file never contacts it.
    #[serde(skip_serializing_if = "is_default")]
    pub address: String,
}

/// In lower-case hex.
pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Image {
    pub(crate) fn new(name: impl Into<String>, size: Size, bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        let sha256 = sha256(&bytes);
        let (id, data) = (Id::hashed(&sha256), Some(ImageBytes(bytes)));
        Self { id, name: name.into(), size, source: None, sha256, recolor: None, credit: None, file: None, data }
    }

    /// Where a hub has these very bytes. A lightweight map holds this in their place.
    pub fn address(&self) -> Option<&str> {
        Some(self.credit.as_ref()?.address.as_str()).filter(|address| !address.is_empty() && !self.sha256.is_empty())
    }

    /// Stands in for a file that could not be found.
    #[doc(hidden)]
    pub fn missing(id: Id, name: String, size: Size, source: PathBuf) -> Self {
        Self {
            id,
            name,
            size,
            source: Some(source),
            sha256: String::new(),
            recolor: None,
            credit: None,
            file: None,
            data: None,
        }
    }
}

/// An encoded picture. Written as a base64 data URI.
#[derive(Clone, PartialEq, Eq)]
pub struct ImageBytes(pub Arc<[u8]>);

impl fmt::Debug for ImageBytes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} bytes", self.0.len())
    }
}

impl Serialize for ImageBytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let media_type =
            image::guess_format(&self.0).map_or("application/octet-stream", |format| format.to_mime_type());
        let mut uri = format!("data:{media_type};base64,");
        BASE64_STANDARD.encode_string(&self.0, &mut uri);
        serializer.serialize_str(&uri)
    }
}

impl<'de> Deserialize<'de> for ImageBytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let uri = String::deserialize(deserializer)?;
        let (_, encoded) = uri.split_once(";base64,").ok_or_else(|| de::Error::custom("expected a base64 data URI"))?;
        let bytes =
            BASE64_STANDARD.decode(encoded).map_err(|error| de::Error::custom(format!("bad base64: {error}")))?;
        Ok(Self(bytes.into()))
    }
}

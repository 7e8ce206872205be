use serde::{Deserialize, Serialize};

use super::{Foreign, is_default};

/// How a sprite or a texture is filed in the palette.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Listing {
    #[serde(skip_serializing_if = "is_default")]
    pub category: String,
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub author: String,
    /// The day that it was added, as `2031-12-31`.
    #[serde(skip_serializing_if = "is_default")]
    pub date: String,
    /// The user brought it; it is not built in.
    #[serde(skip_serializing_if = "is_default")]
    pub custom: bool,
    /// The fields of its sprite or texture that this version does not know.
    #[serde(flatten)]
    pub unknown: Foreign,
}

impl Listing {
    /// From tags typed with commas between them.
    pub fn tags_from(typed: &str) -> Vec<String> {
        typed.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(String::from).collect()
    }

    /// Whether each word of `search` is in `name` or in this listing, in any letter case.
    pub fn matches(&self, name: &str, search: &str) -> bool {
        let mark = if self.custom { "custom" } else { "" };
        let text = || [name, &self.category, &self.tags.join(" "), &self.author, mark].join(" ").to_lowercase();
        search.split_whitespace().all(|word| text().contains(&word.to_lowercase()))
    }
}

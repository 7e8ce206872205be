//! What a hub and its clients say to each other, as JSON. `docs/hub-api.md` lists the routes.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Definition;
use crate::model::{Id, ImageBytes};

/// Raised when a change would mislead an older client.
pub const VERSION: u32 = 1;
/// The most items that a page of a list holds.
pub const MOST_PER_PAGE: u32 = 200;

/// What a hub says of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    pub protocol: u32,
    pub registration_open: bool,
    /// The largest file that it takes.
    pub upload_bytes: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Credentials {
    pub name: String,
    pub password: String,
}

/// Its answer is a new [`Session`], as it signs the account out everywhere.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PasswordChange {
    pub old: String,
    pub new: String,
}

/// The answer to registering or signing in. Later requests carry `Authorization: Bearer TOKEN`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Session {
    pub name: String,
    pub token: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub name: String,
    pub used_bytes: u64,
    pub quota_bytes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Texture,
    Sprite,
    Tileset,
    Map,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Texture, Self::Sprite, Self::Tileset, Self::Map];

    /// As the protocol spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Texture => "texture",
            Self::Sprite => "sprite",
            Self::Tileset => "tileset",
            Self::Map => "map",
        }
    }
}

/// What an uploader says of an item, and can change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub name: String,
    #[serde(default)]
    pub category: String,
    #[serde(default)]
    pub tags: Vec<String>,
    /// An SPDX identifier, or the licence's name.
    pub licence: String,
    #[serde(default)]
    pub public: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Upload {
    pub kind: Kind,
    #[serde(flatten)]
    pub details: Details,
    #[serde(default)]
    pub definition: Definition,
    /// The picture, or the map as a self-contained `.tw.json`, in a base64 data URI.
    pub file: ImageBytes,
}

/// An asset or a map, in the one shape that every route gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub id: Id,
    pub kind: Kind,
    #[serde(flatten)]
    pub details: Details,
    pub author: String,
    pub date: Timestamp,
    /// The size of its file.
    pub bytes: u64,
    /// Of its file, in lower-case hex. An asset's file never changes.
    pub sha256: String,
    /// An asset's picture in pixels; a map's first level in cells.
    pub width: u32,
    pub height: u32,
    /// The accounts that have added an asset; the downloads of a map.
    pub popularity: u64,
    pub official: bool,
    /// Whether the account that asks has added it.
    pub added: bool,
}

/// Which items a list starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    #[default]
    Public,
    /// The official assets, and the asker's own and added ones. It holds no maps.
    Library,
    /// The asker's uploads, maps too.
    Own,
}

/// Each puts the greatest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sort {
    #[default]
    Recent,
    Popular,
    Size,
}

impl Sort {
    pub const ALL: [Self; 3] = [Self::Recent, Self::Popular, Self::Size];

    /// As the protocol spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Recent => "recent",
            Self::Popular => "popular",
            Self::Size => "size",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Recent => "Newest",
            Self::Popular => "Most popular",
            Self::Size => "Largest",
        }
    }
}

/// The query string of a list. An empty filter lets everything through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Query {
    pub scope: Scope,
    pub kind: Option<Kind>,
    pub category: String,
    pub tag: String,
    pub author: String,
    /// Each of its words begins a word of the name, category, tags or author.
    pub text: String,
    pub sort: Sort,
    /// The `next` of the page before.
    pub after: Option<String>,
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    pub items: Vec<Item>,
    /// `None` on the last page.
    pub next: Option<String>,
}

/// The body of every answer that is not a success.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// The cause and the remedy, for a person.
    pub error: String,
}

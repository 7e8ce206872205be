//! Terrain sets in Tiled's manner, which belong to a tileset.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Color, Foreign, Properties, TileId, is_default};

/// Tiles marked by the terrain at their sides and corners, for painting on ordinary tile layers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct WangSet {
    pub name: String,
    pub kind: WangKind,
    pub colors: Vec<WangColor>,
    /// Clockwise from the top side: side, corner, side and so on. Zero is none; otherwise `colors[value - 1]`.
    pub tiles: BTreeMap<TileId, [u8; 8]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub icon: Option<TileId>,
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum WangKind {
    Corner,
    Edge,
    Mixed,
}

/// One terrain of a [`WangSet`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct WangColor {
    pub name: String,
    pub color: Color,
    pub probability: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub icon: Option<TileId>,
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

//! Layers whose cells say what a place is, and the sets that turn that into art.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::id::identified;
use super::{
    CellMap, Collision, Color, Document, Foreign, Id, Invalid, Layer, TerrainArt, is_default, is_one, one, terrain_rows,
};
use crate::geom::CellSet;

/// Cells that say what each place is. [`Renderer::bake_all`](crate::render::Renderer::bake_all) turns them into tiles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct TerrainLayer {
    /// The [`TerrainSet`] that gives its values their meaning.
    pub set: Id,
    /// Beyond the level's edge, each cell is taken to go on. Otherwise there is nothing there, and water gets a beach.
    #[serde(default, skip_serializing_if = "is_default")]
    pub continues_past_edge: bool,
    /// Zero is empty.
    #[serde(rename = "rows", with = "terrain_rows")]
    #[cfg_attr(feature = "app", schemars(with = "terrain_rows::Rows"))]
    pub cells: CellMap<u8>,
}

/// What the values of terrain layers mean. Layers of any level may share one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct TerrainSet {
    /// By which layers name it.
    pub id: Id,
    /// As the editor shows it.
    pub name: String,
    /// By value, from 1. Higher values are drawn over lower ones.
    pub terrains: BTreeMap<u8, Terrain>,
    /// Makes it a set of water, whose terrains are depths.
    #[serde(default, skip_serializing_if = "is_default")]
    pub water: Option<Water>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

identified!(TerrainSet);

/// One kind of place, or one depth of water.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Terrain {
    /// From which play guesses a role, such as for "Lava".
    pub name: String,
    /// Marks its cells where it has no art. A depth lays it over the water's surface.
    pub color: Color,
    /// Nobody walks here. A depth that is not solid is a ford.
    #[serde(default, skip_serializing_if = "is_default")]
    pub solid: bool,
    /// A terrain with a lower value whose art goes on beneath this one, so that no gap shows between them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lies_on: Option<u8>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: Option<TerrainArt>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

impl Terrain {
    /// Walkable, and with no art.
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, color: Color) -> Self {
        Self { name: name.into(), color, solid: false, lies_on: None, art: None, foreign: Foreign::new() }
    }
}

/// What a set of water has besides its depths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Water {
    /// The image that repeats across it.
    pub surface: Id,
    /// How fast the surface drifts: 1 is the usual pace and 0 is still.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub speed: f64,
    /// Drawn over the water, by which neighbours are water too.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub beach: Option<TerrainArt>,
}

impl Water {
    pub(crate) const TOP_SPEED: f64 = 10.0;
}

impl TerrainSet {
    /// What a value starts as: a terrain with a colour of its own and no art, or a depth like the deepest.
    pub(crate) fn new_terrain(&self, value: u8) -> Terrain {
        const COLORS: [u32; 6] = [0xe04f4a, 0x3a94d1, 0xf7c23e, 0xb56fd0, 0x3fc1a5, 0xf58a6b];
        match self.terrains.values().next_back().filter(|_| self.water.is_some()) {
            Some(deepest) => Terrain { name: format!("Depth {value}"), ..deepest.clone() },
            None => Terrain::new(format!("Terrain {value}"), Color::rgb(COLORS[usize::from(value) % COLORS.len()])),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let floats = |&(&value, terrain): &(&u8, &Terrain)| {
            terrain.lies_on.is_some_and(|below| below >= value || !self.terrains.contains_key(&below))
        };
        let problem = match &self.water {
            _ if let Some((_, terrain)) = self.terrains.iter().find(floats) => {
                format!("{:?} can lie only on a terrain of this set with a lower value", terrain.name)
            }
            _ if self.terrains.contains_key(&0) => "value 0 means empty; number terrains from 1".into(),
            Some(water) if !(0.0..=Water::TOP_SPEED).contains(&water.speed) => {
                format!("its speed is {}; it must be from 0 to {}", water.speed, Water::TOP_SPEED)
            }
            Some(_) if self.terrains.values().any(|depth| depth.art.is_some()) => {
                "a depth has a colour, and takes no art".into()
            }
            _ => return Ok(()),
        };
        Err(Invalid { part: format!("terrain set {:?}", self.name), problem })
    }

    /// A value, then the one that it lies on, and so on down.
    pub(crate) fn stack(&self, value: u8) -> impl Iterator<Item = u8> {
        std::iter::successors(Some(value), |&value| self.terrains.get(&value)?.lies_on.filter(|&below| below < value))
    }

    /// Removes a terrain. Those that lay on it then lie on what it did.
    #[doc(hidden)]
    pub fn remove(&mut self, value: u8) {
        let below = self.terrains.remove(&value).and_then(|removed| removed.lies_on);
        self.terrains.values_mut().filter(|terrain| terrain.lies_on == Some(value)).for_each(|it| it.lies_on = below);
    }

    /// The art of its terrains, and its beach.
    pub(crate) fn arts(&self) -> impl Iterator<Item = &TerrainArt> {
        let beach = self.water.iter().filter_map(|water| water.beach.as_ref());
        self.terrains.values().filter_map(|terrain| terrain.art.as_ref()).chain(beach)
    }
}

impl Document {
    /// A terrain or water layer's cells, with the set that explains them.
    pub fn terrain_of<'a>(&'a self, layer: &'a Layer) -> Option<(&'a TerrainLayer, &'a TerrainSet)> {
        let content = layer.terrain()?;
        Some((content, self.terrain_sets.get(content.set)?))
    }

    /// Whether it is a terrain layer whose set is one of water.
    pub fn is_water(&self, layer: &Layer) -> bool {
        self.terrain_of(layer).is_some_and(|(_, set)| set.water.is_some())
    }

    /// The cells of a terrain or water layer where nobody walks: those of solid terrains, or all if the layer is solid.
    #[doc(hidden)]
    pub fn unwalkable_terrain(&self, layer: &Layer) -> CellSet {
        let Some((content, set)) = self.terrain_of(layer) else { return CellSet::default() };
        let mut solid = [layer.collision == Collision::Solid; 256];
        set.terrains.iter().for_each(|(&value, terrain)| solid[usize::from(value)] |= terrain.solid);
        content.cells.cells_where(|value| solid[usize::from(value)])
    }
}

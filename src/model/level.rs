use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::id::identified;
use super::{Color, Foreign, Id, Layer, Object, Properties, Shelf, is_default};
use crate::geom::{CellPos, CellRect, Grid, PixelPos, PixelRect};

/// One map. Its cells and pixels are stored in coordinates that never move; people count from its origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Level {
    /// By which triggers name it.
    pub id: Id,
    /// As the command line takes it.
    pub name: String,
    /// A word of the user's, for a game to find it by.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub class: String,
    /// That of its layers too, except for any that has a cell size of its own.
    pub grid: Grid,
    /// `None` for an infinite level.
    pub bounds: Option<CellRect>,
    /// Divides it into screens: the cells of any one of them, from which the others repeat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub screen: Option<CellRect>,
    /// Where its origin lies among the other levels, in pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub world_position: PixelPos,
    /// Fills the view behind its layers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub background: Option<Color>,
    /// Where the camera's centre is when layers with parallax line up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parallax_origin: PixelPos,
    /// The side of a node of its walking grid, in pixels, where that is not half a cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node_size: Option<u32>,
    /// The user's own values.
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    /// The other editor's map that it came from: absolute in memory, relative to the document in a file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<PathBuf>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
    /// From the bottom up.
    pub layers: Shelf<Layer>,
}

identified!(Level);

/// A layer, with what the groups around it add.
#[derive(Clone, Copy, Debug)]
pub struct PlacedLayer<'a> {
    /// With its own settings alone.
    pub layer: &'a Arc<Layer>,
    /// The group that it is directly in.
    pub parent: Option<Id>,
    /// How many groups it is in.
    pub depth: usize,
    /// False where it is hidden, or any group around it is.
    pub visible: bool,
    /// True where it is locked, or any group around it is.
    pub locked: bool,
    /// The product of its own and its groups'.
    pub opacity: f64,
    /// The sum of its own and its groups'.
    pub offset: PixelPos,
    /// The product of its own and its groups'.
    pub parallax: PixelPos,
    /// Factors for red, green, blue and alpha.
    pub tint: [f64; 4],
}

impl<'a> PlacedLayer<'a> {
    fn new(layer: &'a Arc<Layer>, group: Option<&Self>) -> Self {
        let tint = layer.tint.unwrap_or(Color::WHITE).0.map(|channel| f64::from(channel) / 255.0);
        Self {
            layer,
            parent: group.map(|group| group.layer.id),
            depth: group.map_or(0, |group| group.depth + 1),
            visible: layer.visible && group.is_none_or(|group| group.visible),
            locked: layer.locked || group.is_some_and(|group| group.locked),
            opacity: layer.opacity * group.map_or(1.0, |group| group.opacity),
            offset: layer.offset + group.map_or(PixelPos::ZERO, |group| group.offset),
            parallax: group.map_or(layer.parallax, |group| layer.parallax.scaled(group.parallax)),
            tint: group.map_or(tint, |group| std::array::from_fn(|channel| tint[channel] * group.tint[channel])),
        }
    }
}

impl Level {
    /// With no layers. Without `bounds` it is infinite.
    pub fn new(id: Id, name: impl Into<String>, grid: Grid, bounds: Option<CellRect>) -> Self {
        Self {
            id,
            name: name.into(),
            class: String::new(),
            grid,
            bounds,
            screen: None,
            world_position: PixelPos::ZERO,
            background: None,
            parallax_origin: PixelPos::ZERO,
            node_size: None,
            properties: Properties::new(),
            source: None,
            foreign: Foreign::new(),
            layers: Shelf::default(),
        }
    }

    /// Every layer in drawing order; a group comes just after its members.
    pub fn all_layers(&self) -> Vec<PlacedLayer<'_>> {
        fn add<'a>(layers: &'a Shelf<Layer>, group: Option<&PlacedLayer<'a>>, all: &mut Vec<PlacedLayer<'a>>) {
            for layer in layers {
                let placed = PlacedLayer::new(layer, group);
                if let Some(children) = layer.children() {
                    add(children, Some(&placed), all);
                }
                all.push(placed);
            }
        }
        let mut all = Vec::new();
        add(&self.layers, None, &mut all);
        all
    }

    /// As [`Self::layer`], with what its groups add.
    pub fn placed_layer(&self, id: Id) -> Option<PlacedLayer<'_>> {
        self.all_layers().into_iter().find(|placed| placed.layer.id == id)
    }

    /// At any depth.
    pub fn layer(&self, id: Id) -> Option<&Arc<Layer>> {
        find_layer(&self.layers, id)
    }

    /// The topmost layer with that name, at any depth.
    pub fn layer_named(&self, name: &str) -> Option<&Arc<Layer>> {
        self.all_layers().into_iter().map(|placed| placed.layer).rfind(|layer| layer.name == name)
    }

    /// As [`Self::layer`]. Clones of the level keep the layer as it was.
    pub fn layer_mut(&mut self, id: Id) -> Option<&mut Layer> {
        self.siblings_mut(id)?.get_mut(id)
    }

    /// The list that holds a layer: the level's own, or a group's.
    pub(crate) fn siblings_mut(&mut self, id: Id) -> Option<&mut Shelf<Layer>> {
        let mut layers = &mut self.layers;
        while layers.get(id).is_none() {
            let holds_it = |layer: &&Arc<Layer>| layer.children().and_then(|inner| find_layer(inner, id)).is_some();
            let group = layers.iter().find(holds_it)?.id;
            layers = layers.get_mut(group)?.children_mut()?;
        }
        Some(layers)
    }

    /// Every object with its layer, in drawing order of the layers.
    pub fn objects(&self) -> impl Iterator<Item = (PlacedLayer<'_>, &Arc<Object>)> {
        self.all_layers().into_iter().flat_map(|placed| {
            let objects = placed.layer.objects().into_iter().flat_map(|content| content.objects.iter());
            objects.map(move |object| (placed, object))
        })
    }

    /// The first object with that name.
    pub fn object_named(&self, name: &str) -> Option<(PlacedLayer<'_>, &Arc<Object>)> {
        self.all_layers()
            .into_iter()
            .find_map(|placed| Some((placed, placed.layer.objects()?.objects.named(name).next()?)))
    }

    /// Those that state the type themselves. [`Document::class_of`](super::Document::class_of) also asks their tiles.
    pub fn objects_of_type(&self, class: &str) -> impl Iterator<Item = (PlacedLayer<'_>, &Arc<Object>)> {
        self.objects().filter(move |(_, object)| object.class == class)
    }

    /// At any depth, in drawing order.
    pub fn layers_of_type(&self, class: &str) -> impl Iterator<Item = PlacedLayer<'_>> {
        self.all_layers().into_iter().filter(move |placed| placed.layer.class == class)
    }

    /// From any layer, with that layer.
    pub fn object(&self, id: Id) -> Option<(PlacedLayer<'_>, &Arc<Object>)> {
        self.all_layers().into_iter().find_map(|placed| Some((placed, placed.layer.objects()?.objects.get(id)?)))
    }

    /// The level's grid, with the layer's own size of cell if it has one.
    pub fn grid_of(&self, layer: &Layer) -> Grid {
        Grid { cell: layer.cell_size.unwrap_or(self.grid.cell), ..self.grid }
    }

    /// The level's bounds in the layer's own cells.
    pub fn bounds_of(&self, layer: &Layer) -> Option<CellRect> {
        Some(self.in_cells_of(layer, self.bounds?))
    }

    /// A block of the level's cells in the layer's own.
    pub(crate) fn in_cells_of(&self, layer: &Layer, block: CellRect) -> CellRect {
        let Some(own) = layer.cell_size else { return block };
        let (ours, own) = (self.grid.cell.extent(), own.extent());
        let convert = |cell: CellPos, round: fn(f64) -> f64| {
            let (x, y) = (f64::from(cell.x) * ours.x / own.x, f64::from(cell.y) * ours.y / own.y);
            CellPos::new(round(x) as i32, round(y) as i32)
        };
        CellRect { min: convert(block.min, f64::floor), end: convert(block.end, f64::ceil) }
    }

    /// The stored cell that people, scripts and exports call 0, 0.
    pub fn origin_cell(&self) -> CellPos {
        self.bounds.map_or_else(CellPos::default, |bounds| bounds.min)
    }

    /// The stored pixel that people, scripts and exports call 0, 0.
    pub fn origin(&self) -> PixelPos {
        self.bounds.map_or(PixelPos::ZERO, |bounds| self.grid.pixel_bounds(bounds).min)
    }

    /// Where someone can be: its extent, and where it is infinite, some way beyond.
    pub(crate) fn roaming_area(&self) -> PixelRect {
        let margin = if self.bounds.is_some() { 0 } else { 16 * self.grid.cell.width.max(self.grid.cell.height) };
        self.extent().grown(margin.into())
    }

    /// The smallest bounds that would hold all of its cells and paint.
    pub(crate) fn used_cells(&self) -> CellRect {
        let used = self.all_layers().into_iter().map(|it| match it.layer.paint().map(|paint| paint.bounds()) {
            Some(painted) if painted.has_area() => self.grid.cells_covering(painted),
            _ => self.cells_around(self.grid_of(it.layer), it.layer.used_cells()),
        });
        used.fold(CellRect::default(), CellRect::union)
    }

    /// Its own cells that cover some cells of a layer's grid.
    pub(crate) fn cells_around(&self, grid: Grid, cells: CellRect) -> CellRect {
        if grid == self.grid || cells.is_empty() { cells } else { self.grid.cells_covering(grid.pixel_bounds(cells)) }
    }

    /// The box around its cells or, where it is infinite, around what has been put in it.
    pub fn extent(&self) -> PixelRect {
        if let Some(bounds) = self.bounds {
            return self.grid.pixel_bounds(bounds);
        }
        let used = self.all_layers().into_iter().filter_map(|placed| {
            if let Some(content) = placed.layer.objects() {
                return Some(content.objects.bounds().moved(placed.offset));
            }
            if let Some(paint) = placed.layer.paint() {
                return Some(paint.bounds().moved(placed.offset)).filter(|painted| painted.has_area());
            }
            let cells = placed.layer.used_cells();
            (!cells.is_empty()).then(|| self.grid_of(placed.layer).pixel_bounds(cells).moved(placed.offset))
        });
        let used = used.fold(PixelRect::NOTHING, PixelRect::union);
        if used.has_area() { used } else { self.grid.cell_box(CellPos::default()).union(used) }
    }
}

fn find_layer(layers: &Shelf<Layer>, id: Id) -> Option<&Arc<Layer>> {
    layers.iter().find_map(|layer| if layer.id == id { Some(layer) } else { find_layer(layer.children()?, id) })
}

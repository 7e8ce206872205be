//! What one tile, cell of terrain or object adds to a level's obstacles.

use std::sync::Arc;

use super::names::start_rank;
use super::{Roles, Viewpoint, shapes};
use crate::geom::{Grid, PixelPos, PixelRect, Transform};
use crate::model::{Collision, Id, Layer, Object, Part, Role, Shape, Terrain, TerrainSet, Tile, TileData, TileShape};
use crate::physics::{Material, Piece, Slab};

#[derive(Clone, Default)]
pub(super) struct Parts {
    /// Those that last as long as their layer or object does.
    pub pieces: Vec<Piece>,
    pub things: Vec<(Role, Arc<Object>, Vec<Slab>)>,
}

/// Finds the parts of what is in one layer.
pub(super) struct LayerParts<'a> {
    pub roles: &'a Roles<'a>,
    pub layer: &'a Layer,
    pub grid: Grid,
    /// For whatever has none of its own.
    pub role: Option<Role>,
}

/// What stands in the way of a body, or acts on it, for as long as something with this role is there.
pub(super) fn material_of(role: Role, viewpoint: Viewpoint) -> Option<Material> {
    match role {
        Role::Solid | Role::Door | Role::Breakable => Some(Material::Solid),
        Role::OneWay if viewpoint == Viewpoint::Side => Some(Material::OneWay),
        Role::Ladder if viewpoint == Viewpoint::Side => Some(Material::Ladder),
        Role::Water => Some(Material::Water),
        Role::Hazard => Some(Material::Hazard),
        _ => None,
    }
}

/// Whether every one with this role is the same, so that a cell of it needs no identity.
fn is_plain(role: Role) -> bool {
    matches!(role, Role::Scenery | Role::Solid | Role::OneWay | Role::Ladder | Role::Water | Role::Hazard)
}

/// An object to hold the type and values of a tile or a terrain that has a role.
fn stand_in(class: &str, shape: Shape) -> Arc<Object> {
    Arc::new(Object { class: class.into(), ..Object::new(Id::default(), shape, PixelPos::ZERO, PixelPos::ZERO) })
}

impl<'a> LayerParts<'a> {
    pub fn new(roles: &'a Roles<'a>, layer: &'a Layer, grid: Grid) -> Self {
        Self { roles, layer, grid, role: roles.of_layer(layer) }
    }

    fn add(&self, parts: &mut Parts, role: Role, slabs: Vec<Slab>, object: impl FnOnce() -> Arc<Object>) {
        if !is_plain(role) {
            parts.things.push((role, object(), slabs));
        } else if let Some(material) = material_of(role, self.roles.viewpoint) {
            parts.pieces.extend(slabs.into_iter().map(|slab| Piece { slab, material }));
        }
    }

    fn collides(&self) -> bool {
        self.role.map_or(self.layer.collision == Collision::Shapes, |role| matches!(role, Role::Solid | Role::OneWay))
    }

    /// Whether any tile of a tileset could have parts here.
    pub fn may_matter(&self, tileset: Id) -> bool {
        let matters = |data: &Arc<TileData>| self.attached(data).next().is_some() || self.role_of_tile(data).is_some();
        self.role.is_some_and(|role| role != Role::Scenery)
            || self.roles.document.tilesets.get(tileset).is_some_and(|tileset| tileset.tiles.values().any(matters))
    }

    fn role_of_attached(&self, object: &Object) -> Option<Role> {
        self.roles.of_object(object).or_else(|| self.roles.of_object(&untyped(object)))
    }

    /// Tiled keeps a tile's objects among its collision shapes, where only their roles tell them apart.
    fn attached<'data>(&self, data: &'data TileData) -> impl Iterator<Item = &'data Object> {
        let is_thing = |shape: &&Object| matches!(self.role_of_attached(shape), Some(Role::Pickup | Role::Breakable));
        data.objects.iter().chain(data.collision.iter().filter(is_thing))
    }

    fn role_of_tile(&self, data: &TileData) -> Option<Role> {
        let own = self.roles.of_tile(data).filter(|&role| match role {
            Role::Solid if self.roles.is_chosen_solid(data) => true,
            Role::Solid => self.collides() && self.role.is_none(),
            Role::OneWay | Role::Scenery => self.collides(),
            _ => self.role != Some(Role::Scenery),
        });
        own.or(self.role).or((self.collides() && !data.collision.is_empty()).then_some(Role::Solid))
    }

    /// `place` leads from the tile's own pixels. `whole` is what it covers if it has no shapes of its own.
    fn tile(&self, tile: Tile, place: &Transform, whole: Vec<Slab>) -> Parts {
        let (mut parts, plain) = (Parts::default(), TileData::default());
        let data = self.roles.document.tile_data(tile).map_or(&plain, Arc::as_ref);
        for object in self.attached(data).filter(|_| self.role != Some(Role::Scenery)) {
            let role = self.role_of_attached(object);
            let slabs = shapes::touchable(object, place, &self.grid);
            self.add(&mut parts, role.unwrap_or(Role::Scenery), slabs, || Arc::new(object.clone()));
        }
        // What a tile carries would be out of reach inside a solid cell.
        let Some(role) = self.role_of_tile(data).filter(|_| parts.things.is_empty()) else { return parts };
        let object = || stand_in("", Shape::Tile(tile));
        let (one_way, others): (Vec<_>, Vec<_>) = data
            .collision
            .iter()
            .partition(|shape| role == Role::Solid && self.roles.of_object(shape) == Some(Role::OneWay));
        let slabs = |shapes: Vec<&Object>| shapes.into_iter().flat_map(|shape| shapes::outline(shape, place)).collect();
        self.add(&mut parts, Role::OneWay, slabs(one_way), object);
        self.add(&mut parts, role, if data.collision.is_empty() { whole } else { slabs(others) }, object);
        parts
    }

    /// From the top left of its cell's box.
    pub fn tile_in_cell(&self, tile: Tile) -> Parts {
        let (shape, cell) = (TileShape::of(self.roles.document, tile, self.grid.cell), Default::default());
        let to_corner = Transform::translation(self.grid.art_anchor(cell) - self.grid.cell_box(cell).min);
        self.tile(tile, &shape.by_pixels(shape.in_cell(&self.grid)).then(to_corner), shapes::whole_cell(&self.grid))
    }

    /// A tile that is in no cell: `fit` places it as [`TileShape`] does, and `then` leads on into the level.
    pub fn free_tile(&self, tile: Tile, fit: impl FnOnce(&TileShape) -> Transform, then: Transform) -> Parts {
        let shape = TileShape::of(self.roles.document, tile, self.grid.cell);
        let place = fit(&shape).then(then);
        self.tile(tile, &shape.by_pixels(place), shapes::polygon(PixelRect::new(0.0, 0.0, 1.0, 1.0).corners(), &place))
    }

    /// From the top left of its cell's box.
    pub fn terrain(&self, set: &TerrainSet, value: u8) -> Parts {
        let (mut parts, terrain) = (Parts::default(), set.terrains.get(&value));
        let role = terrain.and_then(|terrain| self.roles.of_terrain(set, terrain)).or(self.role);
        let object = || stand_in(terrain.map_or("", |it: &Terrain| &it.name), Shape::Rectangle);
        self.add(&mut parts, role.unwrap_or(Role::Scenery), shapes::whole_cell(&self.grid), object);
        parts
    }

    /// In the level's pixels. An object with a role of its own is always a thing, so that it can be given a look.
    pub fn object(&self, object: &Arc<Object>, offset: PixelPos) -> Parts {
        let (document, place) = (self.roles.document, Transform::translation(offset));
        let own = self.roles.of_object(object).filter(|_| self.role != Some(Role::Scenery));
        let is_marker = || {
            object.trigger.is_some()
                || matches!(object.shape, Shape::Text(_))
                || start_rank(document, object).is_some_and(|rank| rank < 3 || object.shape == Shape::Point)
        };
        let by_layer = || self.role.or(self.collides().then_some(Role::Solid)).filter(|_| !is_marker());
        let mut parts = Parts::default();
        match (&object.shape, own.or_else(by_layer)) {
            (&Shape::Tile(tile), role) if own.is_none() && role.is_none_or(is_plain) && !is_marker() => {
                parts = self.free_tile(tile, |shape| shape.in_box(object.own_box()), object.transform().then(place));
            }
            (Shape::Sprite { .. }, role @ (None | Some(Role::Solid))) => {
                let footprint = shapes::footprint(document, object, offset, Part::Blocked);
                if self.roles.viewpoint == Viewpoint::Above {
                    self.add(&mut parts, Role::Solid, footprint, || object.clone());
                } else if let Some(role) = role {
                    self.add(&mut parts, role, shapes::outline(object, &place), || object.clone());
                }
            }
            (_, Some(role @ (Role::Solid | Role::OneWay))) => {
                self.add(&mut parts, role, shapes::outline(object, &place), || object.clone());
            }
            (_, Some(role)) if role != Role::Scenery => {
                parts.things.push((role, object.clone(), shapes::touchable(object, &place, &self.grid)));
            }
            _ => {}
        }
        if object.trigger.is_some() && parts.things.is_empty() {
            parts.things.push((Role::Scenery, object.clone(), shapes::touchable(object, &place, &self.grid)));
        }
        parts
    }
}

/// So that it is known by its name where its type says nothing.
fn untyped(object: &Object) -> Object {
    Object { class: String::new(), ..object.clone() }
}

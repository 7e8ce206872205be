//! What the user's own names mean in play: the document's table, else a guess from their words.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Viewpoint;
use super::names::{has_word, start_rank, switch_in, words};
use crate::model::{Collision, Document, Layer, Level, Object, Role, Subject, Terrain, TerrainSet, TileData};

/// The first row with one of a name's words decides. Two words written together match them written apart.
const GUESSES: &[(Role, &[&str])] = &[
    (Role::MovingPlatform, &["movingplatform", "elevator", "lift"]),
    (Role::OneWay, &["oneway", "jumpthrough", "jumpthru", "semisolid"]),
    (Role::Checkpoint, &["checkpoint", "savepoint"]),
    (Role::Exit, &["exit", "goal", "finish", "warp"]),
    (Role::Breakable, &["breakable", "destructible"]),
    (Role::Enemy, &["enemy", "enemies", "monster", "mob", "foe"]),
    (Role::Hazard, &["hazard", "lethal", "deadly", "spike", "lava", "acid", "kill", "death", "hurt"]),
    (Role::Door, &["door", "gate"]),
    (Role::Key, &["key"]),
    (Role::Pickup, &["pickup", "coin", "gem", "treasure", "food", "collectible", "collectable", "item", "chest"]),
    (Role::Ladder, &["ladder", "climbable"]),
    (Role::Water, &["water"]),
    (Role::Solid, &["solid", "unbreakable", "collision", "collide", "collider", "wall", "obstacle"]),
];

/// A layer or an object with one of these words only decorates, or only marks, what its other words name.
const NOT_THE_THING: &[&str] =
    &["background", "bg", "decor", "decoration", "shadow", "spawn", "spawner", "path", "route", "no", "not", "non"];

fn guess(name: &str) -> Option<Role> {
    if has_word(name, NOT_THE_THING) {
        return None;
    }
    let joined: Vec<_> = words(name).zip(words(name).skip(1)).map(|(a, b)| [a, b].concat().to_lowercase()).collect();
    let says = |wanted| has_word(name, wanted) || joined.iter().any(|pair| has_word(pair, wanted));
    GUESSES.iter().find(|(_, wanted)| says(wanted)).map(|&(role, _)| role)
}

/// One row of the table of roles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoleEntry {
    pub subject: Subject,
    pub name: String,
    /// `None` where the name says nothing. What is in a layer then keeps its own role, which `Scenery` would take away.
    pub role: Option<Role>,
    /// By the user, not guessed.
    pub chosen: bool,
}

/// Looks up roles in one document.
pub struct Roles<'a> {
    pub(super) document: &'a Document,
    pub(super) viewpoint: Viewpoint,
    /// Thousands of objects share a few names.
    guessed: RefCell<FxHashMap<String, Option<Role>>>,
}

impl<'a> Roles<'a> {
    pub fn new(document: &'a Document, viewpoint: Viewpoint) -> Self {
        Self { document, viewpoint, guessed: RefCell::default() }
    }

    fn chosen(&self, subject: Subject, name: &str) -> Option<Role> {
        self.document.play.roles.get(&subject)?.get(name).copied()
    }

    fn of_name(&self, subject: Subject, name: &str) -> Option<Role> {
        self.chosen(subject, name).or_else(|| {
            let known = self.guessed.borrow().get(name).copied();
            known.unwrap_or_else(|| *self.guessed.borrow_mut().entry(name.to_owned()).or_insert(guess(name)))
        })
    }

    /// The role of whatever in the layer has none of its own.
    pub fn of_layer(&self, layer: &Layer) -> Option<Role> {
        let by_name = || {
            let is_open_to_guess = layer.collision == Collision::None || layer.collision_guessed;
            // Tile layers called "doors" or "items" are furniture; which layers are solid is for `collision` to say.
            let fits = |role: &Role| match role {
                Role::Solid => false,
                Role::OneWay | Role::Ladder | Role::Water | Role::Hazard | Role::Breakable => true,
                Role::Pickup if !has_word(&layer.name, &["item", "chest"]) => true,
                _ => layer.objects().is_some(),
            };
            guess(&layer.name).filter(|role| {
                is_open_to_guess && layer.terrain().is_none() && !has_word(&layer.name, &["and"]) && fits(role)
            })
        };
        let by_collision = (layer.collision == Collision::Solid).then_some(Role::Solid);
        self.chosen(Subject::Layer, &layer.name).or_else(by_name).or(by_collision)
    }

    /// `None` where it is as its layer is.
    pub fn of_terrain(&self, set: &TerrainSet, terrain: &Terrain) -> Option<Role> {
        let from_above = self.viewpoint == Viewpoint::Above;
        self.chosen(Subject::Terrain, &terrain.name).or_else(|| {
            let named = if set.water.is_some() { Some(Role::Water) } else { guess(&terrain.name) };
            match named {
                Some(Role::Water) if from_above => terrain.solid.then_some(Role::Water),
                Some(Role::OneWay | Role::Ladder | Role::Hazard) if from_above && terrain.solid => Some(Role::Solid),
                Some(Role::OneWay | Role::Ladder | Role::Water | Role::Hazard | Role::Breakable) => named,
                _ => terrain.solid.then_some(Role::Solid),
            }
        })
    }

    /// From its type and its switches. Any other role outweighs being solid, or saying that it is not.
    pub fn of_tile(&self, data: &TileData) -> Option<Role> {
        let roles = tile_names(data).filter_map(|(name, on)| match self.of_name(Subject::Tile, name)? {
            Role::Solid if !on => Some(Role::Scenery),
            role => on.then_some(role),
        });
        roles.min_by_key(|role| [Role::Solid, Role::Scenery].iter().position(|weak| weak == role))
    }

    /// Whether the tile is solid because the user said so, and not only because of a word.
    pub(super) fn is_chosen_solid(&self, data: &TileData) -> bool {
        tile_names(data).any(|(name, on)| on && self.chosen(Subject::Tile, name) == Some(Role::Solid))
    }

    /// By its type, or with none by its name. An exit is also known by its name alone.
    pub fn of_object(&self, object: &Object) -> Option<Role> {
        let class = self.document.class_of(object);
        if class.is_empty() {
            // Names such as "Old gate" on a picture, or "Door switch" on a trigger, only describe.
            let describes = object.trigger.is_some() || object.shape.has_art();
            let role = self.of_name(Subject::Object, &object.name);
            return self.chosen(Subject::Object, &object.name).or(role.filter(|&it| !describes || it == Role::Exit));
        }
        let named_exit = || object.trigger.is_none() && has_word(&object.name, &["exit"]);
        let is_locked = || self.document.value(object, "locked") == Some(&crate::model::Value::Switch(true));
        let role =
            self.of_name(Subject::Object, class).filter(|&role| role != Role::Door || !named_exit() || is_locked());
        role.or_else(|| named_exit().then_some(Role::Exit))
    }

    /// Every name in the level that can be given a role, with the one that it has.
    pub fn table(&self, level: &Level) -> Vec<RoleEntry> {
        let mut table = BTreeMap::new();
        let mut add = |subject, name: &'_ str, role: Option<Role>| {
            if !name.is_empty() {
                table.entry((subject, name.to_owned())).or_insert(role);
            }
        };
        let document = self.document;
        let tiles = || document.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
        for layer in level.all_layers().into_iter().map(|placed| placed.layer) {
            if let Some((_, set)) = document.terrain_of(layer) {
                for terrain in set.terrains.values() {
                    add(Subject::Terrain, &terrain.name, self.of_terrain(set, terrain).or(self.of_layer(layer)));
                }
            } else if layer.tiles().is_some() || layer.objects().is_some() {
                let by_shapes = (layer.collision == Collision::Shapes).then_some(Role::Solid);
                add(Subject::Layer, &layer.name, self.of_layer(layer).or(by_shapes));
            }
        }
        for (name, _) in tiles().flat_map(|data| tile_names(data)) {
            add(Subject::Tile, name, self.of_name(Subject::Tile, name));
        }
        let objects = level.objects().map(|(_, object)| &**object).chain(tiles().flat_map(|data| &data.objects));
        for object in objects.filter(|it| it.trigger.is_none() && start_rank(document, it).is_none_or(|rank| rank > 2))
        {
            let class = document.class_of(object);
            add(Subject::Object, if class.is_empty() { &object.name } else { class }, self.of_object(object));
        }
        let entry = |((subject, name), role): ((Subject, String), Option<Role>)| {
            let chosen = self.chosen(subject, &name).is_some();
            RoleEntry { subject, name, role, chosen }
        };
        table.into_iter().map(entry).collect()
    }
}

/// A tile's type and its switches, each with whether it is on.
fn tile_names(data: &TileData) -> impl Iterator<Item = (&str, bool)> {
    let switches = data.properties.iter().filter_map(|(name, value)| Some((name.as_str(), switch_in(value)?)));
    [(data.class.as_str(), true)].into_iter().chain(switches)
}

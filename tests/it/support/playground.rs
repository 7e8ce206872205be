//! Levels drawn as text, to be played.
//!
//! Tiles: `#` solid, `/` and `\` slopes, `-` one-way, `H` ladder, `~` water, `^` spikes, `f` food, `B` breakable.
//! Objects, each named by its letter: `S` start, `E` exit, `c` pickup, `k` key, `D` door, `C` checkpoint, `m` enemy,
//! `P` moving platform, and the digits, which are plain areas.

use std::sync::Arc;

use tilewright::geom::{CellPos, CellRect, Grid, PixelPos, PixelRect, Size};
use tilewright::model::{
    Action, Collision, Content, Document, Event, Flip, Id, Knob, Layer, Level, Object, ObjectLayer, Profile, Shape,
    Tile, TileData, TileId, TileLayer, Tileset, Trigger, Value,
};
use tilewright::play::{Run, Start, parse_inputs};

pub const TILE: f64 = 40.0;
const TILESET: Id = Id(1);
const TILES: &str = "#/-H~^fB";

pub fn tile(sign: char) -> Option<Tile> {
    let id = TileId::at(TILES.find(if sign == '\\' { '/' } else { sign })? as u32, 0)?;
    Some(Tile { flip: if sign == '\\' { Flip::HORIZONTAL } else { Flip::NONE }, ..Tile::new(TILESET, id) })
}

pub fn area(name: &str, class: &str, area: PixelRect) -> Object {
    let object = Object::new(Id::hashed(format!("{name}{class}{area:?}")), Shape::Rectangle, area.min, area.size());
    Object { name: name.into(), class: class.into(), ..object }
}

fn tileset() -> Tileset {
    let (whole, plain) = (PixelRect::new(0.0, 0.0, TILE, TILE), TileData::default);
    let typed = |class: &str| TileData { class: class.into(), ..plain() };
    let carrying = |name, class| {
        let properties = [("Value".to_owned(), Value::Text("2".into()))].into();
        TileData { objects: vec![Object { properties, ..area(name, class, whole) }], ..plain() }
    };
    let slope = Shape::Polygon([[0.0, TILE], [TILE, 0.0], [TILE, TILE]].map(PixelPos::from).into());
    let data = [
        plain(),
        TileData { collision: vec![Object { shape: slope, ..area("", "", whole) }], ..plain() },
        TileData { collision: vec![area("", "one-way", PixelRect::new(0.0, 0.0, TILE, 10.0))], ..plain() },
        typed("ladder"),
        typed("water"),
        TileData { properties: [("isLethal".to_owned(), Value::Switch(true))].into(), ..plain() },
        carrying("Food", "Food2"),
        carrying("Collision", "Breakable"),
    ];
    let mut tileset = Tileset::new(TILESET, "tiles", Size::square(TILE as u32), None);
    tileset.tiles.extend(TILES.chars().zip(data).map(|(sign, data)| (tile(sign).unwrap().id, Arc::new(data))));
    tileset
}

pub fn level(name: &str, picture: &str) -> Level {
    let (id, rows): (_, Vec<_>) = (Id::hashed(name), picture.split_whitespace().collect());
    let (mut tiles, mut things) = (TileLayer::default(), ObjectLayer::default());
    let (grid, bounds) = (Grid::square(TILE as u32), CellRect::from_size(rows[0].len() as i32, rows.len() as i32));
    for (cell, sign) in bounds.cells().zip(rows.concat().chars()) {
        tiles.cells.set(cell, tile(sign)).unwrap();
        let classes = ["start", "exit", "pickup", "key", "door", "checkpoint", "enemy", "moving-platform"];
        if let Some(class) = "SEckDCmP".find(sign).map(|index| classes[index]).or(sign.is_ascii_digit().then_some("")) {
            let object = area(&sign.to_string(), class, grid.cell_box(cell));
            things.objects.push(Object { id: id.derive(object.id.0.to_le_bytes()), ..object });
        }
    }
    let mut level = Level::new(id, name, grid, Some(bounds));
    level.layers.push(Layer {
        collision: Collision::Solid,
        ..Layer::new(id.derive("ground"), "ground", Content::Tiles(tiles))
    });
    level.layers.push(Layer::new(id.derive("things"), "things", Content::Objects(things)));
    level
}

pub struct Playground(pub Document);

impl Playground {
    pub fn new(profile: Profile, picture: &str) -> Self {
        let mut document = Document::with_level(level("first", picture));
        document.tilesets.push(tileset());
        Arc::make_mut(&mut document.play).profile = Some(profile);
        Self(document)
    }

    pub fn classic(picture: &str) -> Self {
        Self::new(Profile::Classic, picture)
    }

    pub fn top_down(picture: &str) -> Self {
        Self::new(Profile::TopDown, picture)
    }

    pub fn tune(&mut self, knob: Knob, value: f64) {
        let play = Arc::make_mut(&mut self.0.play);
        play.tuning.entry(play.profile.unwrap()).or_default().insert(knob, value);
    }

    pub fn level(&mut self) -> &mut Level {
        self.0.levels.iter_mut().next().unwrap()
    }

    pub fn layer(&mut self, name: &str) -> &mut Layer {
        let id = self.level().layer_named(name).unwrap().id;
        self.0.layer_mut(id).unwrap()
    }

    pub fn set_cell(&mut self, cell: CellPos, sign: char) {
        self.layer("ground").tiles_mut().unwrap().cells.set(cell, tile(sign)).unwrap();
    }

    pub fn add(&mut self, object: Object) {
        self.layer("things").objects_mut().unwrap().objects.push(object);
    }

    pub fn id(&self, name: &str) -> Option<Id> {
        self.0.levels.iter().flat_map(|level| level.objects()).find(|(_, it)| it.name == name).map(|(_, it)| it.id)
    }

    pub fn change(&mut self, name: &str, change: impl FnMut(&mut Object)) {
        let id = self.id(name).unwrap();
        let layer = self.0.object(id).unwrap().0.object(id).unwrap().0.layer.id;
        self.0.layer_mut(layer).unwrap().objects_mut().unwrap().objects.update(|it| it == id, change);
    }

    pub fn set(&mut self, name: &str, field: &str, value: Value) {
        self.change(name, |object| _ = object.properties.insert(field.into(), value.clone()));
    }

    pub fn on(&mut self, name: &str, event: Event, actions: impl Into<Vec<Action>>) {
        let trigger = Arc::new(Trigger { event, actions: actions.into(), ..Trigger::default() });
        self.change(name, |object| object.trigger = Some(trigger.clone()));
    }

    pub fn play(&self, inputs: &str) -> Run {
        let mut run = Run::new(&self.0, self.0.levels.first().unwrap().id, Start::Level { fallback: None }).unwrap();
        press(&mut run, inputs);
        run
    }
}

/// Plays on, and returns the player's box after each tick.
pub fn press(run: &mut Run, inputs: &str) -> Vec<PixelRect> {
    let tick = |input| {
        run.tick(input);
        run.player_box()
    };
    parse_inputs(inputs).unwrap().ticks().map(tick).collect()
}

/// Empty rows for jumping in, over `floor`.
pub fn under_sky(floor: &str) -> String {
    let width = floor.split_whitespace().next().unwrap().len();
    format!("{} {floor}", format!("{} ", ".".repeat(width)).repeat(9))
}

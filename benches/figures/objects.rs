use egui::{Event, PointerButton, Pos2, vec2};
use tilewright::art::props_sheet;
use tilewright::edit::templates;
use tilewright::editor::{Selection, picking};
use tilewright::geom::{CellRect, Grid, PixelPos};
use tilewright::model::{Action, Content, Document, Id, Layer, Object, ObjectLayer, Shape, Tile, Trigger, Value};

use crate::window::Window;
use crate::{report, time};

const LEVEL: Id = Id(1);
const SIDE: f64 = 16_384.0;

/// Objects at random over 1024×1024 cells, every other one with art.
pub fn crowd(count: u64) -> Document {
    let mut document = templates::blank(LEVEL, Grid::square(16), Some(CellRect::from_size(1024, 1024))).unwrap();
    let ((image, tileset), mut random) = (props_sheet(), fastrand::Rng::with_seed(1));
    let door =
        tileset.tiles.iter().find(|(_, data)| data.class == "door").map(|(&id, _)| Tile::new(tileset.id, id)).unwrap();
    let objects = (0..count).map(|index| {
        let (shape, at) = (
            if index % 2 == 0 { Shape::Tile(door) } else { Shape::Rectangle },
            PixelPos::new(random.f64(), random.f64()),
        );
        Object::standing(Id(100 + index), shape, (at * SIDE).round(), PixelPos::new(16.0, 16.0))
    });
    let content = Content::Objects(ObjectLayer { objects: objects.collect(), ..ObjectLayer::default() });
    document.levels.get_mut(LEVEL).unwrap().layers.push(Layer::new(Id(2), "Things", content));
    document.add_image(image);
    document.tilesets.push(tileset);
    document
}

/// A crowd in which each object has a name and a type, and refers to another. Every other one has a trigger.
pub fn wired_crowd(count: u64) -> Document {
    let (mut document, mut random) = (crowd(count), fastrand::Rng::with_seed(3));
    let wire = |object: &mut Object| {
        let target = Some(Id(100 + random.u64(..count)));
        object.name = format!("thing {}", object.id.0);
        if object.shape == Shape::Rectangle {
            object.trigger = Some(Trigger { actions: vec![Action::Teleport { target }], ..Trigger::default() }.into());
        } else {
            object.class = "moving-platform".into();
            object.properties.insert("route".into(), Value::Reference(target));
        }
    };
    document.layer_mut(Id(2)).unwrap().objects_mut().unwrap().objects.update(|_| true, wire);
    document
}

impl Window {
    /// Times a frame of a drag back and forth from `start`.
    fn time_drag(&mut self, name: &str, button: PointerButton, start: Pos2) {
        let mut step = 0.0f32;
        self.button(button, start, true);
        time(name, || {
            step += 1.0;
            self.frame([Event::PointerMoved(start + vec2(40.0 + 34.0 * (step % 6.0), 20.0))])
        });
        self.button(button, start + vec2(100.0, 20.0), false);
    }
}

pub fn run() {
    let (document, mut random) = (crowd(50_000), fastrand::Rng::with_seed(2));
    let level = document.levels.first().unwrap().clone();
    time("50,000 objects: pick", || picking::objects_at(&level, PixelPos::new(random.f64(), random.f64()) * SIDE, 1.0));
    for (zoom, name) in [(1.0, "100%"), (0.25, "25%"), (0.04, "all in view")] {
        let mut window = Window::with(document.clone());
        window.tab().camera_mut().zoom = zoom;
        window.time_drag(
            &format!("50,000 objects, {name}: a frame of panning"),
            PointerButton::Middle,
            Pos2::new(700.0, 400.0),
        );
        let centre = window.tab().camera().centre;
        let mut nearest = Vec::from_iter(level.objects().map(|(_, object)| object));
        nearest.sort_by(|a, b| (a.at - centre).length().total_cmp(&(b.at - centre).length()));
        window.tab().selection = Selection::of_objects(nearest[..1000].iter().map(|object| object.id));
        let grabbed = window.0.state().screen_from_level(nearest[0].bounds().centre());
        window.time_drag(
            &format!("50,000 objects, {name}: a frame of dragging 1,000"),
            PointerButton::Primary,
            grabbed,
        );
        report("  its undo step", format!("{} KB", window.tab().history().held_bytes() >> 10));
        window.frame([]);
        let before = window.tab().history().held_bytes();
        window.tab().selection = Selection::of_objects([nearest[0].id]);
        window.editor().run("edit.nudge-left");
        report("  the undo step of moving one", format!("{} KB", (window.tab().history().held_bytes() - before) >> 10));
    }
}

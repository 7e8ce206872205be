use std::path::Path;
use std::time::Instant;

use tilewright::art::builtin::GroundTexture;
use tilewright::edit::{Brush, Edge, Edit, Effect, PaintEdit, Stroke, templates};
use tilewright::format::native;
use tilewright::geom::{CellRect, Grid, PixelPos};
use tilewright::model::{Content, Detail, Document, Id, Layer, PaintLayer};

use crate::drawing::View;
use crate::{report, time};

const GROUND: Id = Id(2);
const TEXTURES: [&str; 3] = ["dirt", "sand", "snow"];

fn texture(name: &str) -> GroundTexture {
    GroundTexture::named(name).unwrap()
}

fn brush(name: &str, radius: f64) -> Brush {
    Brush { effect: Effect::Paint(texture(name).id()), radius, hardness: 0.3, opacity: 1.0, edge: Edge::Round }
}

/// 15,000 px a side.
fn world() -> Document {
    let mut document = templates::blank(Id(1), Grid::square(40), Some(CellRect::from_size(375, 375))).unwrap();
    for name in TEXTURES.into_iter().chain(["grass"]) {
        Edit::from(PaintEdit::adding(texture(name).id(), &document).unwrap()).apply(&mut document).unwrap();
    }
    let paint = PaintLayer::new(Some(texture("grass").id()), Detail::Normal);
    document.levels.get_mut(Id(1)).unwrap().layers.push(Layer::new(GROUND, "ground", Content::Paint(paint)));
    document
}

/// Covers about half of each of the first chunks with crossing soft strokes of three textures.
fn painted(chunks: u32, edge: Edge) -> Document {
    let (mut document, mut random) = (world(), fastrand::Rng::with_seed(1));
    for chunk in 0..chunks {
        let corner = PixelPos::new((chunk % 15).into(), (chunk / 15).into()) * 1000.0;
        for name in TEXTURES {
            let point = |_| (corner + PixelPos::new(random.f64(), random.f64()) * 800.0 + [100.0; 2].into()).into();
            let (brush, points) = (Brush { edge, ..brush(name, 100.0) }, (0..5).map(point).collect());
            Edit::from(PaintEdit::Stroke { layer: GROUND, brush, points }).apply(&mut document).unwrap();
        }
    }
    document
}

fn saved(document: &Document) -> String {
    let mut bytes = Vec::new();
    native::write(document, Path::new("world.tw.json"), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn sizes() {
    let blank = saved(&world()).len();
    let bare = saved(&Document { images: Default::default(), ..world() }).len();
    report("unpainted: file size beyond its textures", format!("{bare} B"));
    for edge in [Edge::Round, Edge::Ragged] {
        let document = painted(1, edge);
        let paint = document.layer(GROUND).unwrap().1.paint().unwrap();
        let places = CellRect::from_size(100, 100).cells().map(|at| PixelPos::new(at.x.into(), at.y.into()) * 10.0);
        let covered = places.filter(|&at| paint.textures().any(|texture| paint.weight_at(texture, at) > 0)).count();
        let name = format!("a chunk {}% covered by soft strokes of three textures, {edge:?}", covered / 100);
        report(&name, format!("{} KB", (saved(&document).len() - blank) / 1000));
    }
}

fn brushes() {
    let soften = Brush { effect: Effect::Soften, ..brush("dirt", 200.0) };
    let ragged = Brush { edge: Edge::Ragged, ..brush("dirt", 200.0) };
    let cases =
        [("round", brush("dirt", 200.0)), ("ragged", ragged), ("softening", soften), ("round", brush("dirt", 1000.0))];
    let (mut document, mut view) = (painted(15, Edge::Round), View::new());
    for (name, brush) in cases {
        let (mut stroke, mut at) = (Stroke::new(&document, GROUND, brush).unwrap(), PixelPos::new(500.0, 500.0));
        let mut moves = || {
            at.x += 10.0;
            stroke.extend(&mut document, at.into()).unwrap();
            view.look_at(at, 1.0).show(&document)
        };
        time(&format!("one move of a {name} brush of radius {}, and its redraw", brush.radius), &mut moves);
    }
}

pub fn run() {
    sizes();
    brushes();

    let (mut document, started) = (painted(50, Edge::Round), Instant::now());
    let text = saved(&document);
    report("50 painted chunks: first save", format!("{} ms", started.elapsed().as_millis()));
    let mut at = PixelPos::new(500.0, 500.0);
    time("50 painted chunks: one more stroke, and save", || {
        at.x += 7.0;
        let stroke = PaintEdit::Stroke { layer: GROUND, brush: brush("sand", 100.0), points: vec![at.into()] };
        Edit::from(stroke).apply(&mut document).unwrap();
        saved(&document)
    });
    time("50 painted chunks: open to first picture", || {
        let document = native::read(Path::new("world.tw.json"), &text).unwrap().document;
        View::new().look_at(PixelPos::new(2000.0, 2000.0), 1.0).show(&document)
    });

    let (document, mut view) = (painted(225, Edge::Round), View::new());
    for zoom in [1.0, 0.75, 0.33, 0.25, 0.125, 0.0625] {
        view.look_at(PixelPos::new(7500.0, 7500.0), zoom);
        time(&format!("225 painted chunks: a whole view at {}%", zoom * 100.0), || view.show_afresh(&document));
    }
}

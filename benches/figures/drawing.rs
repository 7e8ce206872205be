use tilewright::art::{self, Pixmap};
use tilewright::geom::{CellRect, Grid, Orientation, PixelPos, PixelRect, Size};
use tilewright::model::{
    Content, Document, Id, Layer, Level, Object, ObjectLayer, Shape, Sheet, Tile, TileId, TileLayer, Tileset,
};
use tilewright::render::{Band, Options, Pages, RasterRect, Renderer, Viewport};

use crate::time;

const TILESET: Id = Id(1);
const LEVEL: Id = Id(2);

/// A view of 1300×800 screen pixels on the first level of a document.
pub struct View {
    renderer: Renderer,
    pages: Pages,
    viewport: Viewport,
}

impl View {
    pub fn new() -> Self {
        let viewport =
            Viewport { window: RasterRect::default(), scale: 1.0, time: 0.0, emphasised: None, terrain_colors: false };
        let pages = Pages::new(Pages::ring_for(Size::new(2600, 1600)));
        Self { renderer: Renderer::default(), pages, viewport }
    }

    pub fn look_at(&mut self, centre: PixelPos, zoom: f64) -> &mut Self {
        let size = PixelPos::new(1300.0, 800.0) / zoom;
        self.viewport.scale = zoom.log2().ceil().min(0.0).exp2();
        self.viewport.window = RasterRect::covering(PixelRect::at(centre - size / 2.0, size), self.viewport.scale);
        self
    }

    /// Draws what is out of date.
    pub fn show(&mut self, document: &Document) -> usize {
        let level = document.levels.first().unwrap();
        self.pages.update(&self.renderer, document, level, &Band::all(level, false)[0], &self.viewport).len()
    }

    /// Draws every page anew.
    pub fn show_afresh(&mut self, document: &Document) -> usize {
        self.pages = Pages::new(self.pages.ring());
        self.show(document)
    }
}

fn tile(number: u32) -> Tile {
    Tile::new(TILESET, TileId::at(number % 16, number / 16).unwrap())
}

/// Full ground under a half-full and a sparse layer of tiles with holes.
fn scattered_map(grid: Grid, side: i32) -> Document {
    let (bounds, mut random) = (CellRect::from_size(side, side), fastrand::Rng::with_seed(1));
    let mut level = Level::new(LEVEL, "level", grid, Some(bounds));
    for (id, (tiles, share)) in (10..).zip([(0..128, 1.0), (128..200, 0.5), (200..256, 0.1)]) {
        let mut layer = TileLayer::default();
        let choices: Vec<_> = tiles.map(|number| layer.cells.pack(tile(number)).unwrap()).collect();
        let cell = |_, empty| if random.f32() < share { choices[random.usize(..choices.len())] } else { empty };
        layer.cells.map.update(&bounds.into(), cell);
        level.layers.push(Layer::new(Id(id), "layer", Content::Tiles(layer)));
    }
    let sheet = Pixmap::from_fn(Size::square(256), |x, y| {
        if y >= 128 && (x / 4 + y / 4) % 2 == 0 {
            [0; 4]
        } else {
            [x as u8 & 0xf0, y as u8 & 0xf0, random.u8(..3), 255]
        }
    });
    let mut document = Document::with_level(level);
    let image = document.add_image(art::load_image("sheet.png", sheet.to_png()).unwrap());
    let cut = Sheet::cut(image, sheet.size, Size::square(16), 0, 0);
    document.tilesets.push(Tileset::new(TILESET, "tiles", Size::square(16), Some(cut)));
    document
}

pub fn run() {
    let (mut view, isometric) = (View::new(), Grid::new(Size::new(16, 8), Orientation::Isometric));
    for (name, grid, side) in [("square", Grid::square(16), 4096), ("isometric", isometric, 2048)] {
        let document = scattered_map(grid, side);
        let level = document.levels.first().unwrap();
        for zoom in [1.0, 0.25, 0.125, 0.0625, 0.015625] {
            view.look_at(level.extent().centre(), zoom);
            time(&format!("three {name} layers: a whole view at {}%", zoom * 100.0), || view.show_afresh(&document));
        }
        time(&format!("{name}, {side} cells a side: thumbnail"), || view.renderer.thumbnail(&document, level, 256));
    }

    let mut document = scattered_map(Grid::square(16), 256);
    let level = document.levels.first().unwrap();
    time("a 4096×4096 px picture as PNG", || {
        view.renderer.write_png(&document, level, level.extent(), 1.0, &Options::default(), std::io::sink()).unwrap();
    });

    let mut random = fastrand::Rng::with_seed(2);
    let objects = (100..50_100).map(|id| {
        let at = PixelPos::new(random.f64(), random.f64()) * 4096.0;
        Object::new(Id(id), Shape::Tile(tile(random.u32(..256))), at, PixelPos::new(16.0, 16.0))
    });
    let objects = ObjectLayer { objects: objects.collect(), ..ObjectLayer::default() };
    document.levels.get_mut(LEVEL).unwrap().layers.push(Layer::new(Id(20), "objects", Content::Objects(objects)));
    for zoom in [1.0, 0.125] {
        view.look_at(PixelPos::new(2048.0, 2048.0), zoom);
        time(&format!("50,000 objects: a whole view at {}%", zoom * 100.0), || view.show_afresh(&document));
        time(&format!("50,000 objects: move 1,000 and redraw at {}%", zoom * 100.0), || {
            let objects = &mut document.layer_mut(Id(20)).unwrap().objects_mut().unwrap().objects;
            objects.update(|id| id.0 % 50 == 0, |object| object.at.x += 0.25);
            view.show(&document)
        });
    }
}

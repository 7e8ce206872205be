use tilewright::edit::templates::{GridKind, SAMPLES, blank};
use tilewright::edit::{CellContent, CellEdit, CellLayer, Edit, Ink, TerrainEdit, TerrainKind};
use tilewright::geom::{CellPos, CellRect, CellSet, Grid, PixelPos, PixelRect};
use tilewright::model::{Document, Id};
use tilewright::render::{Options, Renderer};

use crate::drawing::View;
use crate::time;

const LEVEL: Id = Id(1);
const LAND: Id = Id(2);
const WATER: Id = Id(3);

fn edited(document: &Document, edit: impl Into<Edit>) -> Document {
    let mut document = document.clone();
    edit.into().apply(&mut document).unwrap();
    document
}

fn paint(layer: Id, cells: CellSet, value: u8) -> CellEdit {
    CellEdit::Paint { layer, cells, ink: Ink::solid(CellContent::Value(value)) }
}

fn measure(name: &str, grid: Grid) {
    let bounds = CellRect::from_size(1024, 1024);
    let empty = blank(LEVEL, grid, Some(bounds)).unwrap();
    let add = |layer, kind| TerrainEdit::AddLayer { level: LEVEL, layer, name: String::new(), kind };
    time(&format!("{name}: add a terrain layer, making its art"), || edited(&empty, add(LAND, TerrainKind::Land)));
    let layers = edited(&edited(&empty, add(LAND, TerrainKind::Land)), add(WATER, TerrainKind::Water));
    let dry = edited(&layers, paint(LAND, bounds.into(), 1));
    let (middle, mut view) = (CellPos::new(512, 512), View::new());
    view.look_at(grid.cell_centre(middle), 1.0);
    time(&format!("{name}: fill 1024×1024 with water, and redraw"), || {
        view.show_afresh(&edited(&dry, paint(WATER, CellLayer::find(&dry, WATER).unwrap().region(middle), 2)))
    });

    let height = |cell: CellPos| (f64::from(cell.x) / 7.0).sin() + (f64::from(cell.y) / 5.0).cos();
    let below =
        |layer, value, top: f64| paint(layer, bounds.cells().filter(|&cell| height(cell) < top).collect(), value);
    let coast = edited(
        &dry,
        Edit::from_iter([below(LAND, 2, 0.5), below(WATER, 1, 0.0), below(WATER, 2, -0.6), below(WATER, 3, -1.3)]),
    );
    for (layer, kind, value) in [(WATER, "water", 3), (LAND, "cliff", 5)] {
        let mut is_painted = false;
        time(&format!("{name}: a dab of {kind} on a coast, and its redraw"), || {
            is_painted = !is_painted;
            view.show(&edited(&coast, paint(layer, CellSet::from_iter([middle]), if is_painted { value } else { 1 })))
        });
    }
    for zoom in [1.0, 0.25, 0.0625] {
        view.look_at(grid.cell_centre(middle), zoom);
        time(&format!("{name}: draw a view of coast at {}%", zoom * 100.0), || view.show_afresh(&coast));
    }
    let (renderer, level) = (Renderer::default(), coast.levels.first().unwrap());
    let options = Options { bare_water: Some(WATER), ..Options::default() };
    let seen = PixelRect::at(grid.cell_centre(middle), PixelPos::new(1300.0, 800.0));
    time(&format!("{name}: prepare a frame of moving water"), || {
        renderer.moving_water(&coast, level, seen, 1.0, &options)
    });
}

pub fn run() {
    measure("square", Grid::square(16));
    measure("isometric", GridKind::Isometric.grid(64));
    let island = SAMPLES.iter().find(|sample| sample.name == "island").unwrap().document().unwrap();
    time("bake the island sample", || Renderer::default().bake_all(&island).unwrap());
}

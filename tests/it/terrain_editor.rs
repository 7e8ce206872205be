use std::time::Duration;

use tilewright::autotile::Layout;
use tilewright::edit::templates::SAMPLES;
use tilewright::editor::terrain::TerrainSetup;
use tilewright::editor::tools::Pointer;
use tilewright::editor::{Button, Dialog, Editor, Tab};
use tilewright::geom::CellPos;
use tilewright::model::{Case, Pattern, TileId};

fn opened(sample: &str, layer: &str) -> Editor {
    let mut editor = Editor::default();
    editor.add_tab(Tab::new(SAMPLES.iter().find(|it| it.name == sample).unwrap().document().unwrap()));
    let layer = editor.tab().level().layer_named(layer).unwrap().id;
    editor.tab_mut().choose_layer(layer);
    editor
}

fn drag(editor: &mut Editor, from: [i32; 2], to: [i32; 2]) {
    let [from, to] = [from, to].map(|cell| Pointer::new(editor.tab().level().grid.cell_centre(cell.into())));
    editor.press(Button::Primary, from);
    editor.release(Button::Primary, to);
}

fn painted(editor: &Editor, value: u8) -> u64 {
    editor.tab().layer().unwrap().terrain().unwrap().cells.iter().filter(|it| it.1 == value).count() as u64
}

fn new_terrain(editor: &mut Editor) -> TerrainSetup {
    assert!(editor.run("layer.add-terrain") && editor.run("terrain.add"));
    let Some(Dialog::Terrain(mut setup)) = editor.dialogs.pop() else { panic!("no dialog") };
    setup.show_sheet(editor.tab().document().tilesets.named("Meadow").unwrap());
    *setup
}

#[test]
fn a_new_water_layer_takes_every_cell_tool_at_once_on_squares_and_rhombuses() {
    for sample in ["island", "ruins"] {
        let mut editor = opened(sample, "Land");
        editor.run("layer.add-water");
        drag(&mut editor, [0, 0], [4, 0]);
        assert_eq!(painted(&editor, 1), 5);
        editor.choose_terrain(3);
        editor.run("tool.shape");
        drag(&mut editor, [0, 1], [2, 2]);
        editor.run("tool.fill");
        drag(&mut editor, [0, 0], [0, 0]);
        editor.run("tool.eraser");
        drag(&mut editor, [0, 0], [0, 0]);
        assert_eq!([painted(&editor, 1), painted(&editor, 3)], [0, 10]);
    }
}

#[test]
fn a_layout_dropped_on_a_sheet_becomes_a_terrain_in_one_undo_step() {
    let mut editor = opened("meadow", "Ground");
    let mut setup = new_terrain(&mut editor);
    let before = editor.tab().document().clone();
    setup.choose_layout(Layout::Blob);
    setup.drop_layout(TileId::default(), false);
    assert_eq!(setup.missing(&before), []);
    editor.accept_terrain(&setup).unwrap();
    assert_eq!(editor.chosen_terrain(), Some(6));
    assert_eq!(editor.terrain_set().unwrap().terrains[&6].art.as_ref().unwrap().pattern, Pattern::Blob);
    editor.tab_mut().undo();
    assert!(*editor.tab().document() == before);
}

#[test]
fn clicks_on_sides_and_corners_always_leave_a_case_that_exists() {
    let (mut editor, tile) = (opened("meadow", "Ground"), TileId::default());
    let mut setup = new_terrain(&mut editor);
    setup.choose_layout(Layout::Blob);
    let mut click = |x, y| {
        setup.click(tile, [x, y].into());
        setup.art.as_ref().unwrap().tiles[&tile]
    };
    assert_eq!(click(0.9, 0.1), Case(0b111));
    assert_eq!(click(0.5, 0.5), Case(0b111));
    assert_eq!(click(0.5, 0.1), Case(0b100));
    assert_eq!(setup.missing(editor.tab().document()).len(), 46);
}

#[test]
fn shapes_paint_a_tilesets_terrain_until_the_brush_is_taken_up_again() {
    let mut editor = opened("meadow", "Ground");
    let tile_at =
        |editor: &Editor, x, y| editor.tab().layer().unwrap().tiles().unwrap().cells.get(CellPos::new(x, y)).unwrap();
    editor.run("tool.terrain");
    editor.run("tool.shape");
    drag(&mut editor, [1, 1], [2, 2]);
    assert_eq!(
        [tile_at(&editor, 1, 1).id, tile_at(&editor, 2, 2).id],
        [TileId::at(8, 0).unwrap(), TileId::at(11, 3).unwrap()]
    );
    editor.run("tool.brush");
    drag(&mut editor, [1, 1], [1, 1]);
    assert_eq!(Some(tile_at(&editor, 1, 1)), editor.tab().kit.tile_stamp.tiles().next());
}

#[test]
fn baking_runs_in_the_background_and_takes_in_the_stroke_before_it() {
    let mut editor = opened("island", "Water");
    editor.jobs.allow(Some(Duration::ZERO));
    drag(&mut editor, [0, 0], [0, 0]);
    editor.run("layer.bake");
    assert!(editor.is_busy() && editor.terrain_set().is_some());
    editor.wait_for_jobs(Duration::from_secs(60));
    assert!(editor.tab().layer().unwrap().children().is_some());
    assert_eq!(editor.tab().history().steps_done(), 2);
}

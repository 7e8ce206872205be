use tilewright::art::Pixmap;
use tilewright::edit::templates::blank;
use tilewright::geom::{CellPos, CellRect, Grid, Size};
use tilewright::model::{Id, Pattern};

use crate::support::{Folder, Window};

fn with_layer(command: &str) -> Window {
    let mut window = Window::with(blank(Id(1), Grid::square(16), Some(CellRect::from_size(8, 8))).unwrap());
    // Moving water never lets the window settle.
    window.command("Animation").command(command);
    window
}

fn picture(folder: &Folder, name: &str, size: Size) -> std::path::PathBuf {
    folder.file(name, Pixmap::from_fn(size, |x, y| [x as u8, y as u8, 0, 255]).to_png())
}

#[test]
fn a_dropped_sheet_is_set_up_as_a_terrain_and_painted_with() {
    let (mut window, folder) = (with_layer("New Terrain Layer"), Folder::new());
    window.drop_file(&picture(&folder, "hedge.png", Size::new(192, 64))).click("Add").frames(3);
    assert!(window.shows("Every case has art"));
    window.click("Apply").drag_cells(&[[2, 2], [4, 2]]);
    assert_eq!(window.editor().terrain_set().unwrap().terrains[&6].art.as_ref().unwrap().pattern, Pattern::Blob);
    assert_eq!(window.tab().layer().unwrap().terrain().unwrap().cells.get(CellPos::new(3, 2)), 6);
}

#[test]
fn water_takes_a_dropped_surface_and_a_folder_of_beaches_and_names_the_missing_codes() {
    let (mut window, folder) = (with_layer("New Water Layer"), Folder::new());
    window.drop_file(&picture(&folder, "waves.png", Size::new(50, 30)));
    let surface = window.editor().terrain_set().unwrap().water.as_ref().unwrap().surface;
    assert_eq!(window.document().images.get(surface).unwrap().name, "waves.png");

    picture(&folder, "beach_0-0-0-0.png", Size::square(16));
    window.choose("Beach", "From a folder…").choose_file(folder.root());
    assert!(window.shows("The beach has no art for 1-0-0-0, 0-1-0-0"));
    window.choose("Beach", "Built-in sand");
    assert!(!window.shows("The beach has no art"));
}

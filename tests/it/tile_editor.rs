use std::sync::Arc;

use egui::{Modifiers, PointerButton, Pos2, vec2};
use serde_json::json;
use tilewright::art::{Pixmap, silhouette};
use tilewright::edit::CollisionPreset;
use tilewright::geom::{PixelPos, PixelRect, Size};
use tilewright::model::{Shape, TileData, Value};

use crate::support::drawn_map::tile;
use crate::support::pictures::sheet_png;
use crate::support::{Folder, Window};

impl Window {
    fn editing_tiles() -> Self {
        let mut window = Self::with_map("ab.. ....");
        let ground = window.level().layer_named("Ground").unwrap().id;
        window.editor().tab_mut().choose_layer(ground);
        window.take_tile('a').settle().click("Edit Tiles…");
        window
    }

    fn data(&self, letter: char) -> Arc<TileData> {
        self.document().tile_data(tile(letter)).cloned().unwrap_or_default()
    }

    /// The sheet is too wide for the view, so it is shown at its own size.
    fn on_sheet(&self, letter: char) -> Pos2 {
        let (sheet, columns) =
            (self.rect_of("Tile sheet"), self.document().tilesets.first().unwrap().sheet.unwrap().columns);
        let side = ((sheet.width() - 8.0) / columns as f32).max(16.0);
        sheet.min + vec2(4.0 + side * (tile(letter).id.column() as f32 + 0.5), 12.0)
    }

    fn choose_tiles(&mut self, first: char, last: char) -> &mut Self {
        self.drag_through(PointerButton::Primary, &[self.on_sheet(first), self.on_sheet(last)])
    }

    fn on_large_tile(&self, x: f32, y: f32) -> Pos2 {
        let stage = self.rect_of("Large tile");
        stage.center() + vec2(x - 8.0, y - 8.0) * ((stage.size().min_elem() - 24.0) / 16.0).floor()
    }

    fn frames_of(&self, letter: char) -> Vec<(char, u32)> {
        self.data(letter)
            .animation
            .iter()
            .map(|it| ((b'a' + it.tile.column() as u8) as char, it.milliseconds))
            .collect()
    }
}

#[test]
fn type_probability_properties_and_a_preset_reach_every_chosen_tile_and_undo_to_the_first_bytes() {
    let mut window = Window::editing_tiles();
    let first = window.bytes();
    window.choose_tiles('b', 'c').holding(Modifiers::SHIFT, |window| window.choose_tiles('e', 'e'));
    window.fill_in("Tile type", "ice").fill_in("Probability", "0.25").click("Slope Up");
    window.click("Add Property").type_text("sound").keys("Enter").fill_in("sound", "crunch");
    for data in ['b', 'c', 'e'].map(|letter| window.data(letter)) {
        assert_eq!((data.class.as_str(), data.probability), ("ice", 0.25));
        assert_eq!(data.collision[0].outline(), [[16.0, 0.0], [16.0, 16.0], [0.0, 16.0]].map(PixelPos::from));
        assert_eq!(data.properties["sound"], Value::Text("crunch".into()));
    }
    assert_eq!(*window.data('d'), TileData::default());
    assert_eq!(window.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z").bytes(), first);
    assert!(window.has("Tile sheet"));
}

#[test]
fn a_shape_is_drawn_resized_and_removed_in_one_step_each() {
    let mut window = Window::editing_tiles();
    let path = [[2.0, 4.0], [5.0, 5.0], [9.0, 9.0], [12.0, 10.0]].map(|[x, y]| window.on_large_tile(x, y));
    window.click("Draw a Rectangle").drag_through(PointerButton::Primary, &path);
    assert_eq!(window.data('a').collision[0].bounds(), PixelRect::new(2.0, 4.0, 10.0, 6.0));
    let path = [[2.0, 4.0], [1.0, 3.0], [-5.0, 1.0]].map(|[x, y]| window.on_large_tile(x, y));
    window.click("Move Shapes and Corners").drag_through(PointerButton::Primary, &path).click("One-way");
    let shape = window.data('a').collision[0].clone();
    assert_eq!((shape.bounds(), shape.class.as_str()), (PixelRect::new(0.0, 1.0, 12.0, 9.0), "one-way"));
    assert!(window.keys("Delete").data('a').collision.is_empty());
    assert_eq!(window.tab().history().steps_done(), 4);
}

#[test]
fn a_polygon_ends_on_its_first_corner_and_escape_drops_only_an_unfinished_one() {
    let mut window = Window::editing_tiles();
    let corners = [[0.0, 16.0], [8.0, 2.0], [16.0, 16.0], [0.0, 16.0]].map(|[x, y]| window.on_large_tile(x, y));
    window.click("Draw a Polygon").click_at(corners[2]).click_at(corners[1]).keys("Escape");
    corners.into_iter().for_each(|corner| _ = window.click_at(corner));
    assert_eq!(window.data('a').collision[0].outline(), [[0.0, 16.0], [8.0, 2.0], [16.0, 16.0]].map(PixelPos::from));
    assert!(!window.keys("Escape").has("Tile sheet"));
}

#[test]
fn opaque_pixels_become_each_tiles_collision() {
    let mut window = Window::editing_tiles();
    window.choose_tiles('a', 'c').click("From Opaque Pixels");
    let shape = window.data('c').collision[0].clone();
    assert_eq!((shape.bounds(), shape.shape), (PixelRect::new(0.0, 0.0, 16.0, 16.0), Shape::Rectangle));
}

#[test]
fn a_silhouette_straightens_stairs_fills_holes_and_skips_specks() {
    let traced = |side, is_opaque: fn(u32, u32) -> bool| {
        silhouette(&Pixmap::from_fn(Size::square(side), |x, y| [u8::from(is_opaque(x, y)) * 255; 4]))
    };
    let slope = |side| CollisionPreset::SlopeUp.shape(Size::square(side)).unwrap().outline();
    assert_eq!(traced(16, |x, y| x + y >= 15 && (x, y) != (12, 12) || (x, y) == (1, 1)), [slope(16)]);
    assert_eq!(traced(256, |x, y| x + y >= 255), [slope(256)]);
    let posts = traced(16, |x, y| (x % 8 == 3 || x % 8 == 4) && y > 3);
    assert_eq!(posts, [3.0, 11.0].map(|x| PixelRect::new(x, 4.0, 2.0, 12.0).corners()));
    assert!(traced(16, |_, _| false).is_empty() && traced(16, |x, y| (x + y) % 2 == 0).is_empty());
}

#[test]
fn frames_come_from_a_run_of_tiles_or_from_clicks_and_a_block_animates_as_one() {
    let mut window = Window::editing_tiles();
    window.click("Animation page").choose_tiles('a', 'c').click("Chosen Tiles as Frames");
    window.fill_in("Every frame", "80").fill_in("Length of frame 2", "300").click("Show frame 3 earlier");
    assert_eq!(window.frames_of('a'), [('a', 80), ('c', 80), ('b', 300)]);

    let frame = window.on_sheet('g');
    window.choose_tiles('d', 'e').click("Add Frames").click_at(frame);
    assert_eq!([window.frames_of('d'), window.frames_of('e')], [[('d', 150), ('g', 150)], [('e', 150), ('h', 150)]]);
}

#[test]
fn an_attached_object_has_its_types_fields() {
    let mut window = Window::editing_tiles();
    window.click("Objects page").choose_tiles('a', 'b').click("Attach an Object").click("pickup").fill_in("Value", "5");
    assert_eq!(window.data('b').objects[0].properties["Value"], Value::Whole(5));
    window.click("Detach Object").click("Attach an Object").click("enemy").fill_in("speed", "99");
    assert!(window.shows("speed must be at most 60") && window.data('a').objects[0].properties.is_empty());
    assert_eq!(*window.click("Detach Object").data('b'), TileData::default());
}

#[test]
fn a_script_sets_up_tiles_that_then_block_and_score() {
    let folder = Folder::new();
    folder.write("cave.png", sheet_png(4, 2));
    folder.run("new map.tw.json --size 8x3 --tile 16");
    let answers = folder.script(&[
        json!({"do": "asset.add", "kind": "tileset", "name": "cave", "file": "cave.png"}),
        json!({"do": "layer.add", "kind": "tiles", "name": "walls", "solid": true}),
        json!({"do": "layer.add", "kind": "objects", "name": "things"}),
        json!({"do": "tile.set", "tileset": "cave", "tiles": [0], "collision": "bottom-half", "animation": [[0, 90], [4, 90]]}),
        json!({"do": "tile.set", "tileset": "cave", "tiles": [1], "attach": {"type": "pickup", "properties": {"Value": 7}}}),
        json!({"do": "cells.paint", "layer": "walls", "cells": [[0, 2], [1, 2], [2, 2], [3, 2]], "tileset": "cave", "tile": 0}),
        json!({"do": "cells.paint", "layer": "walls", "cells": [[1, 1]], "tileset": "cave", "tile": 1}),
        json!({"do": "object.add", "layer": "things", "type": "start", "x": 0, "y": 16, "width": 16, "height": 16}),
        json!({"ask": "walkable", "at": [4, 39]}),
        json!({"ask": "walkable", "at": [4, 40]}),
    ]);
    assert_eq!(answers, [true, false]);
    assert!(
        folder
            .run("play map.tw.json --inputs right*15 --profile classic --json")
            .replace(' ', "")
            .contains(r#""score":7"#)
    );
    let off_sheet = r#"{"do": "tile.set", "tileset": "cave", "tiles": [0, 4], "animation": [[0, 90], [4, 90]]}"#;
    assert!(folder.try_run("run map.tw.json -", off_sheet).errors.contains("a frame of tile 4 would be off the sheet"));
}

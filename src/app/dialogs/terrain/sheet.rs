//! The sheet, on which a layout is dropped and tiles are put right.

use egui::{Color32, Key, Mesh, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::marks::add_case;
use crate::app::theme;
use crate::app::widgets;
use crate::app::widgets::picture::PictureView;
use crate::app::widgets::tile_sheet::{Layout, SMALLEST_TILE};
use crate::editor::Editor;
use crate::editor::terrain::{TerrainSetup, tile_face};
use crate::geom::{CellRect, CellSet, Grid};
use crate::model::{Pattern, TerrainArt, Tileset};

const MARK_OPACITY: f32 = 0.55;

/// Returns the art that a click would give.
pub fn show(ui: &mut Ui, editor: &mut Editor, setup: &mut TerrainSetup, room: Vec2) -> Option<TerrainArt> {
    ui.set_min_size(room);
    let Some(tileset) = setup.tileset.clone() else {
        let text = "Add the sheet that has the terrain's tiles, or drop a picture on the window.";
        widgets::empty_state(ui, text, |ui| widgets::action_button(ui, editor, "tileset.add"));
        return None;
    };
    ui.horizontal(|ui| modes(ui, setup));
    let (layout, colors) = (Layout::of(&tileset), theme::colors(ui.ctx()));
    let picture = layout.show_at(
        2.0 * SMALLEST_TILE,
        ui,
        editor,
        editor.tab().document(),
        room - vec2(0.0, theme::ROW + theme::GAP_SMALL),
    );
    let sheet = Sheet { layout: &layout, picture: &picture, tileset: &tileset, grid: setup.grid };
    if let Some(art) = setup.art.as_ref() {
        sheet.paint(art, colors.accent);
    }
    if let Some(cell) = setup.chosen.and_then(|tile| layout.cell_of(tile)) {
        layout.outline(&picture, &CellSet::from_iter([cell]), layout.cells, theme::OVER_ART);
    }

    let at = picture.hovered()?;
    let tile = layout.tile_at(layout.cell_at(at))?;
    if picture.response.secondary_clicked() {
        setup.leave_out(tile);
    }
    let (is_adding, is_panning) = ui.input(|input| (input.modifiers.shift, input.key_down(Key::Space)));
    let (area, is_clicked) = (layout.area_of(layout.cell_at(at)), picture.response.clicked() && !is_panning);
    if setup.is_fixing {
        layout.hovered(&picture);
        if let Some(back) = tile_face(area, &tileset, &setup.grid).inverse().filter(|_| is_clicked) {
            setup.click(tile, back.apply(at));
        }
    } else if is_clicked {
        setup.drop_layout(tile, is_adding);
    } else if let Some(ghost) = setup.laid_at(tile).filter(|ghost| Some(ghost) != setup.art.as_ref()) {
        sheet.paint(&ghost, theme::OVER_ART);
        return Some(ghost);
    }
    None
}

fn modes(ui: &mut Ui, setup: &mut TerrainSetup) {
    ui.selectable_value(&mut setup.is_fixing, false, "Place the layout");
    if setup.layout.pattern() != Pattern::Quarters {
        ui.selectable_value(&mut setup.is_fixing, true, "Fix tiles");
    }
    let [columns, rows] = setup.layout.size();
    let hint = if setup.is_fixing {
        "Click a side or corner to switch it · right click leaves a tile out"
    } else if setup.laid_at(Default::default()).is_none() {
        &format!("Choose or drop a sheet with room for this layout's {columns} × {rows} tiles")
    } else {
        "Click its top left tile · Shift+click adds another block as variants"
    };
    ui.add(egui::Label::new(widgets::quiet(ui, hint).small()).truncate());
}

struct Sheet<'a> {
    layout: &'a Layout<'a>,
    picture: &'a PictureView,
    tileset: &'a Tileset,
    grid: Grid,
}

impl Sheet<'_> {
    fn paint(&self, art: &TerrainArt, color: Color32) {
        let (mut mesh, mut cells) = (Mesh::default(), CellSet::default());
        for (cell, &case) in art.tiles.iter().filter_map(|(&tile, case)| Some((self.layout.cell_of(tile)?, case))) {
            if art.pattern == Pattern::Quarters {
                cells.insert_rect(CellRect::new(cell, 2, 3));
                continue;
            }
            let face = tile_face(self.layout.area_of(cell), self.tileset, &self.grid);
            add_case(&mut mesh, art.pattern, case, color.gamma_multiply(MARK_OPACITY), |at| {
                self.picture.view.screen(face.apply(at))
            });
            let outline = self.picture.view.screen_rect(self.layout.area_of(cell));
            self.picture.painter.rect_stroke(outline, 0.0, Stroke::new(1.0, theme::GRID_LINE), StrokeKind::Inside);
            cells.insert(cell);
        }
        self.picture.painter.add(mesh);
        self.layout.outline(self.picture, &cells, self.layout.cells, color);
    }
}

//! The sheet on which tiles are chosen, marked with what each of them has.

use std::collections::BTreeSet;

use egui::{Align2, Stroke, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::{Shown, stage};
use crate::app::theme;
use crate::app::widgets::picture::PictureView;
use crate::app::widgets::tile_sheet::Layout;
use crate::app::widgets::{self, form, textures};
use crate::edit::TileList;
use crate::editor::{Editor, TileEditor, TilePage};
use crate::geom::CellPos;
use crate::model::TileId;

/// Tiles smaller than this on screen carry no marks.
const SMALLEST_MARKED: f32 = 14.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, tiles: &mut TileEditor, shown: &Shown) {
    let document = editor.tab().document().clone();
    let other = ui.horizontal(|ui| {
        let names = document
            .tilesets
            .iter()
            .filter(|tileset| tileset.swap.is_none())
            .map(|tileset| (tileset.id, &tileset.name));
        let list = |ui: &mut Ui| ui.name_inputs("Edited tileset", |ui| form::choice(ui, &tiles.tileset, names));
        let other = form::before_icons(ui, 1, list);
        if widgets::icon_button(ui, Icon::SquareDashed, "Choose All Tiles").clicked() {
            tiles.choose(shown.tileset.tile_ids().into_iter().collect());
        }
        other
    });
    if let Some(tileset) = other.inner {
        return *tiles = TileEditor { tileset, page: tiles.page, ..TileEditor::default() };
    }
    let layout = Layout::of(shown.tileset);
    let picture = layout.show(ui, editor, &document, ui.available_size());
    picture.response.clone().accessible_name("Tile sheet");
    let in_view = layout.cells_in(picture.view.visible());
    if picture.view.screen_rect(layout.area_of(in_view.min)).width() >= SMALLEST_MARKED {
        in_view.cells().for_each(|cell| _ = mark(&picture, &layout, cell, tiles.page, shown));
    }
    let chosen = tiles.chosen.iter().filter_map(|&tile| layout.cell_of(tile)).collect();
    layout.outline(&picture, &chosen, in_view, theme::OVER_ART);
    let hovered = layout.hovered(&picture);
    if !tiles.adding_frames {
        choose(ui, &picture, &layout, tiles);
    } else if let Some(tile) = hovered.filter(|_| picture.response.clicked()) {
        tiles.add_frame(editor, &shown.data.animation, tile);
    }
}

fn choose(ui: &mut Ui, picture: &PictureView, layout: &Layout, tiles: &mut TileEditor) {
    widgets::remembered(ui, "chosen before the press", |ui, before: &mut Option<BTreeSet<TileId>>| {
        let Some(block) = layout.dragged(picture) else { return *before = None };
        let block: BTreeSet<_> = block.cells().filter_map(|cell| layout.tile_at(cell)).collect();
        let (start, held) = (before.take().unwrap_or_else(|| tiles.chosen.clone()), ui.input(|input| input.modifiers));
        tiles.choose(if held.command {
            &start - &block
        } else if held.shift {
            &start | &block
        } else {
            block
        });
        *before = Some(start).filter(|_| picture.response.is_pointer_button_down_on());
        ui.ctx().request_repaint();
    });
}

/// Shows on a tile what the open page is about, and a dot if it has a type or properties.
fn mark(picture: &PictureView, layout: &Layout, cell: CellPos, page: TilePage, shown: &Shown) -> Option<()> {
    let (tile, painter) = (layout.tile_at(cell)?, &picture.painter);
    let (data, size) = (shown.tileset.tiles.get(&tile)?, shown.tileset.art(tile)?.picture.size);
    let room = picture.view.screen_rect(layout.area_of(cell));
    let rect = if shown.tileset.sheet.is_some() { room } else { textures::fitted(textures::extent(size), room) };
    match page {
        TilePage::Collision => stage::paint_shapes(painter, rect, size, TileList::Collision, &data.collision),
        TilePage::Objects => stage::paint_shapes(painter, rect, size, TileList::Objects, &data.objects),
        TilePage::Animation if !data.animation.is_empty() => {
            let plate = Align2::LEFT_BOTTOM.anchor_size(room.left_bottom(), Vec2::splat(SMALLEST_MARKED));
            painter.rect_filled(plate, theme::CORNER, theme::LABEL_BACKING);
            widgets::paint_icon(painter, plate.center(), Icon::Play, 9.0, theme::OVER_ART);
        }
        TilePage::Animation => {}
    }
    if !data.class.is_empty() || !data.properties.is_empty() {
        painter.circle(room.right_top() + vec2(-4.0, 4.0), 2.5, theme::OVER_ART, Stroke::new(1.0, theme::UNDER_LINES));
    }
    Some(())
}

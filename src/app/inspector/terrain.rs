//! The settings of a terrain or water layer.

use egui::{Sense, Ui, Vec2};
use lucide_icons::Icon;

use crate::app::theme;
use crate::app::widgets::{self, form, textures};
use crate::art::builtin;
use crate::autotile::missing_cases;
use crate::edit::TerrainEdit;
use crate::editor::Editor;
use crate::editor::terrain::Subject;
use crate::model::{Id, TerrainLayer, Water};

pub fn show(ui: &mut Ui, editor: &mut Editor, layer: Id, content: &TerrainLayer) {
    let (sets, own) = (editor.tab().document().terrain_sets.clone(), editor.terrain_set().cloned());
    let alike = sets.iter().filter(|set| own.as_ref().is_none_or(|own| own.water.is_some() == set.water.is_some()));
    let options: Vec<_> = alike.map(|set| (set.id, &set.name)).collect();
    if options.iter().any(|&(set, _)| set != content.set)
        && let Some(set) = form::row(ui, "Set", |ui| form::choice(ui, &content.set, options))
    {
        editor.apply("Change Set", TerrainEdit::UseSet { layer, set });
    }
    if let Some(continues) =
        form::row(ui, "Edge", |ui| form::switch(ui, content.continues_past_edge, "Goes on past the level"))
    {
        editor.apply("Change Edge", TerrainEdit::ContinuePastEdge { layer, continues });
    }
    if let Some(water) = own.as_ref().and_then(|set| set.water.as_ref()) {
        form::row(ui, "Surface", |ui| surface(ui, editor, water));
        if let Some(speed) = form::row(ui, "Speed", |ui| form::number(ui, water.speed, 0.0..=Water::TOP_SPEED, "×")) {
            editor.change_water("Change Speed", |water, _| water.speed = speed);
        }
        form::row(ui, "Beach", |ui| beach(ui, editor, water));
        if let Some(art) = &water.beach {
            let missing =
                missing_cases(editor.tab().document(), art, true).into_iter().map(|case| art.pattern.describe(case));
            if let Some(missing) = Some(missing.collect::<Vec<_>>()).filter(|missing| !missing.is_empty()) {
                widgets::problem(ui, format!("The beach has no art for {}.", missing.join(", ")));
            }
        }
    }
}

fn surface(ui: &mut Ui, editor: &mut Editor, water: &Water) {
    let (room, _) = ui.allocate_exact_size(Vec2::splat(theme::ROW), Sense::hover());
    editor.tab().document().images.get(water.surface).and_then(|image| textures::paint_image(ui, editor, image, room));
    if ui.button("Choose Picture…").clicked() {
        editor.ask_for_water_surface();
    }
    if widgets::icon_button(ui, Icon::RotateCcw, "Use the built-in surface").clicked() {
        editor.set_water_surface(builtin::water_surface(&editor.layer_grid()).into());
    }
}

fn beach(ui: &mut Ui, editor: &mut Editor, water: &Water) {
    type Source = (&'static str, fn(&mut Editor));
    const SOURCES: [Source; 4] = [
        ("Built-in sand", |editor| {
            let grid = editor.layer_grid();
            editor.change_water("Change Beach", |water, art| water.beach = Some(builtin::add_beach(art, &grid)));
        }),
        ("From a sheet…", |editor| editor.set_up_terrain(Subject::Beach)),
        ("From a folder…", Editor::ask_for_beach_folder),
        ("None", |editor| editor.change_water("Change Beach", |water, _| water.beach = None)),
    ];
    let tileset = water.beach.as_ref().and_then(|art| editor.tab().document().tilesets.get(art.tileset));
    let clicked =
        |ui: &mut Ui| SOURCES.into_iter().filter(|(name, _)| ui.selectable_label(false, *name).clicked()).last();
    if let Some((_, take)) = form::drop_down(ui, tileset.map_or("None", |tileset| &tileset.name), clicked) {
        take(editor);
    }
}

//! Every line that does something, and the edit that it stands for.

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::assets::NewAsset;
use super::cells::Painting;
use super::layers::{LayerSettings, NewLayer};
use super::names::{Names, refuse_taken};
use super::objects::NewObject;
use super::paint::BrushStroke;
use super::{Script, levels, library, terrain, tiles};
use crate::edit::{
    CellEdit, Edit, EditError, Ink, LayerEdit, LevelEdit, Margins, ObjectEdit, ScreenEdit, Skipped, TerrainEdit,
};
use crate::geom::{CellPos, CellRect};
use crate::model::{Level, ScreenPos};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Command {
    #[serde(rename = "asset.add")]
    AssetAdd(Map<String, Json>),
    #[serde(rename = "asset.reload")]
    AssetReload { name: String, file: String },
    #[serde(rename = "asset.set")]
    AssetSet(library::AssetSettings),
    #[serde(rename = "asset.remove")]
    AssetRemove { name: String },
    #[serde(rename = "tile.set")]
    TileSet(tiles::TileSettings),
    #[serde(rename = "layer.add")]
    LayerAdd(NewLayer),
    #[serde(rename = "layer.set")]
    LayerSet(LayerSettings),
    #[serde(rename = "layer.remove")]
    LayerRemove { layer: String },
    #[serde(rename = "layer.bake")]
    LayerBake { layer: String },
    #[serde(rename = "terrain.set")]
    TerrainSet(terrain::TerrainSettings),
    #[serde(rename = "water.set")]
    WaterSet(terrain::WaterSettings),
    #[serde(rename = "cells.paint")]
    CellsPaint(Painting),
    #[serde(rename = "cells.fill")]
    CellsFill(Painting),
    #[serde(rename = "cells.erase")]
    CellsErase { layer: String, cells: Vec<CellPos> },
    #[serde(rename = "brush.stroke")]
    BrushStroke(BrushStroke),
    #[serde(rename = "object.add")]
    ObjectAdd(NewObject),
    #[serde(rename = "object.remove")]
    ObjectRemove { name: String },
    #[serde(rename = "level.add")]
    LevelAdd { name: String, size: Option<[i32; 2]> },
    #[serde(rename = "level.set")]
    LevelSet(levels::LevelSettings),
    #[serde(rename = "level.resize")]
    LevelResize(Margins),
    #[serde(rename = "screens.divide")]
    ScreensDivide { size: Option<[i32; 2]> },
    #[serde(rename = "screens.swap")]
    ScreensSwap { screens: [ScreenPos; 2] },
    #[serde(rename = "screens.copy")]
    ScreensCopy { from: ScreenPos, to: ScreenPos },
    /// Anything that the window can do, by identities and in stored coordinates.
    #[serde(rename = "edit")]
    Edit { edit: Box<Json> },
    #[serde(rename = "undo")]
    Undo {},
    #[serde(rename = "redo")]
    Redo {},
}

impl Command {
    pub(super) fn run(self, script: &mut Script, names: &Names) -> Result<Skipped, EditError> {
        let (id, level) = (script.last_id, names.level);
        let stepped = |moved: bool, what| moved.then(Skipped::default).ok_or_else(|| EditError::refused(what));
        let edit: Edit = match self {
            Self::AssetAdd(fields) => super::parse_tagged::<NewAsset>("kind", fields)?.edit(script, names)?,
            Self::AssetReload { name, file } => library::reload(script, names, &name, &file)?,
            Self::AssetSet(settings) => settings.edit(names)?,
            Self::AssetRemove { name } => library::remove(names, &name)?,
            Self::TileSet(settings) => settings.edit(script, names)?,
            Self::LayerAdd(layer) => layer.edit(script, names)?,
            Self::LayerSet(settings) => settings.edit(names)?,
            Self::LayerRemove { layer } => LayerEdit::Remove { layer: names.layer(&layer)?.id }.into(),
            Self::LayerBake { layer } => TerrainEdit::Bake { layer: names.layer(&layer)?.id }.into(),
            Self::TerrainSet(settings) => settings.edit(names)?,
            Self::WaterSet(settings) => settings.edit(script, names)?,
            Self::CellsPaint(painting) => painting.edit(names, false)?,
            Self::CellsFill(painting) => painting.edit(names, true)?,
            Self::CellsErase { layer, cells } => {
                let layer = names.layer(&layer)?;
                let cells = cells.into_iter().map(|cell| names.cell(layer, cell)).collect();
                CellEdit::Paint { layer: layer.id, cells, ink: Ink::Erase }.into()
            }
            Self::BrushStroke(stroke) => stroke.edit(names)?,
            Self::ObjectAdd(object) => object.edit(script, names)?,
            Self::ObjectRemove { name } => ObjectEdit::Remove { objects: vec![names.object(&name)?.id] }.into(),
            Self::LevelAdd { name, size } => {
                refuse_taken("level", &name, names.document.levels.named(&name).is_some())?;
                let like_this_one = level.bounds.map(|bounds| [bounds.width(), bounds.height()]);
                let bounds = size.or(like_this_one).map(|[width, height]| CellRect::from_size(width, height));
                LevelEdit::Add { level: Level::new(id, name, level.grid, bounds).into() }.into()
            }
            Self::LevelSet(settings) => settings.edit(names),
            Self::LevelResize(by) => LevelEdit::Resize { level: level.id, by }.into(),
            Self::ScreensDivide { size } => ScreenEdit::Divide { level: level.id, size }.into(),
            Self::ScreensSwap { screens } => ScreenEdit::Swap { level: level.id, screens }.into(),
            Self::ScreensCopy { from, to } => ScreenEdit::Copy { level: level.id, from, to, seed: id }.into(),
            Self::Edit { edit } => super::parse_field("edit", *edit)?,
            Self::Undo {} => return stepped(script.history.undo(), "there is nothing to undo"),
            Self::Redo {} => return stepped(script.history.redo(), "there is nothing to redo"),
        };
        script.history.apply("Script", edit)
    }
}

//! Bringing sheets in, and choosing tiles from them.

use std::path::PathBuf;
use std::sync::Arc;

use super::sheet_guess::{key_color, likeliest_cut};
use super::tab::short_name;
use super::{Dialog, Editor, FileKind, NewDocument, fresh_id};
use crate::edit::{AssetEdit, CellContent, Edit, EditError, LevelChange, LevelEdit, SheetCut, Stamp, unused_name};
use crate::format::{Disk, open_image};
use crate::geom::Grid;
use crate::model::{Content, Id, Image, Tile, Tileset};

/// A sheet that is being cut into tiles, for the first time or again.
#[derive(Clone, Debug)]
pub struct SheetImport {
    pub tileset: Tileset,
    pub image: Arc<Image>,
    pub cut: SheetCut,
    pub is_new: bool,
}

impl SheetImport {
    /// The tileset as it would be, or why there would be none.
    pub fn result(&self) -> Result<Tileset, EditError> {
        self.cut.apply(self.tileset.clone(), &self.image)
    }
}

impl Editor {
    /// Decodes a picture in the background, then hands it to `finish` with the tab that asked for it in front.
    pub(super) fn load_picture(&mut self, path: PathBuf, finish: impl FnOnce(&mut Self, Arc<Image>) + Send + 'static) {
        let (label, open) = (format!("Opening {}", short_name(&path)), move || open_image(&path, &Disk));
        self.spawn_for_tab(label, open, |editor, image| match image {
            Ok(image) => finish(editor, Arc::new(image)),
            Err(error) => editor.notices.error(error),
        });
    }

    /// A picture that was dropped on the window becomes what the chosen layer takes.
    pub(super) fn take_in_picture(&mut self, path: PathBuf) {
        if super::actions::paint::is_painting(self) {
            return self.load_picture(path, Self::add_texture);
        }
        if super::actions::library::is_placing(self) {
            return self.add_sprite(path);
        }
        if let Some(layer) = self.tab().layer().filter(|layer| matches!(layer.content, Content::Image(_))) {
            return self.load_layer_picture(layer.id, path);
        }
        self.load_picture(path, |editor, image| {
            if let Some(image) = editor.offer_to_terrain(image) {
                editor.offer_sheet(image);
            }
        });
    }

    pub(super) fn ask_for_sheet(&mut self) {
        self.ask_for_files("Add Tileset", FileKind::PICTURES, |editor, path| {
            editor.load_picture(path, Self::offer_sheet)
        });
    }

    fn offer_sheet(&mut self, image: Arc<Image>) {
        let (tilesets, tile_size) = (&self.tab().document().tilesets, self.tab().level().grid.cell);
        let name = unused_name(&short_name(image.name.as_ref()), |name| tilesets.named(name).is_some());
        let tileset = Tileset::new(fresh_id(), name, tile_size, None);
        let mut cut = SheetCut::guess(image.size, tile_size);
        if let Some(sheet) = self.renderer.pictures().get(&image, None) {
            // A sheet that fits the cells of a level in progress was most likely made for it.
            if self.is_blank() || cut != SheetCut::plain(tile_size) {
                cut = likeliest_cut(&sheet, tile_size);
            }
            cut.transparent = key_color(&sheet);
        }
        let import = SheetImport { cut, tileset, image, is_new: true };
        self.dialogs.push(Dialog::Sheet(import.into()));
    }

    /// The tileset that the palette shows.
    pub fn shown_tileset(&self) -> Option<&Arc<Tileset>> {
        self.tab().document().tilesets.get(self.tab().kit.tileset?)
    }

    /// The shown tileset as its dialog would open, if it is a sheet whose picture is there.
    pub(super) fn shown_sheet(&self) -> Option<SheetImport> {
        let tileset = self.shown_tileset().filter(|tileset| tileset.swap.is_none())?;
        let image = self.tab().document().images.get(tileset.sheet?.image).filter(|image| image.data.is_some())?;
        Some(SheetImport {
            tileset: Tileset::clone(tileset),
            image: image.clone(),
            cut: SheetCut::of(tileset)?,
            is_new: false,
        })
    }

    pub(super) fn ask_to_replace_sheet(&mut self, tileset: Id) {
        self.ask_for_files("Replace Picture", FileKind::PICTURES, move |editor, path| {
            editor.load_picture(path, move |editor, image| {
                editor.apply("Replace Picture", AssetEdit::ReloadSheet { tileset, image });
            });
        });
    }

    /// A level that has nothing in it yet takes its cells' size from its first tiles.
    fn is_blank(&self) -> bool {
        let (level, is_first) = (self.tab().level(), self.tab().document().images.is_empty());
        is_first && level.grid.is_upright() && level.used_cells().is_empty() && level.objects().next().is_none()
    }

    /// Adds or changes the tileset. With no document open, it makes one to suit the tiles.
    pub fn accept_sheet(&mut self, import: &SheetImport) -> Result<(), EditError> {
        let tileset = Arc::new(import.result()?);
        if !self.has_document() {
            self.new_document(&NewDocument::default())?;
        }
        let edit = AssetEdit::PutTileset { tileset: tileset.clone(), images: vec![import.image.clone()] };
        let (level, is_blank) = (self.tab().level(), self.is_blank());
        let change = LevelChange::Grid(Grid { cell: tileset.tile_size, ..level.grid });
        let fit = is_blank.then(|| LevelEdit::Change { level: level.id, change }.into());
        let edit = Edit::All([edit.into()].into_iter().chain(fit).collect());
        let is_new = import.is_new;
        self.try_apply_then(if is_new { "Add Tileset" } else { "Change Tileset" }, edit, move |editor| {
            if is_blank {
                editor.tab_mut().show_afresh();
            }
            if is_new {
                editor.choose_tiles(Stamp::single(CellContent::Tile(Tile::new(tileset.id, Default::default()))));
            }
        })
    }

    /// Makes tiles from the palette the stamp, and takes up a tool that paints with it.
    pub fn choose_tiles(&mut self, stamp: Stamp) {
        let tab = self.tab_mut();
        tab.kit.tileset = stamp.tiles().next().map(|tile| tile.tileset).or(tab.kit.tileset);
        tab.kit.set_tile_stamp(stamp);
        tab.make_ready_to_paint();
    }
}

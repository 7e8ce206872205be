//! Finding the files that a map opened without, and taking in Tiled's tileset files.

use std::path::{Path, PathBuf};

use super::{Editor, FileKind};
use crate::edit::AssetEdit;
use crate::format::Disk;
use crate::format::locate::{self, Found, Kind, Missing};
use crate::format::tiled::{self, TilesetFile};
use crate::model::Id;

const TILESETS: FileKind = FileKind { name: "Tiled tilesets", extensions: &["tsx", "tsj", "json", "xml"] };
const TEMPLATES: FileKind = FileKind { name: "Tiled templates", extensions: &["tx", "tj", "json", "xml"] };

impl Editor {
    pub fn has_missing_files(&self) -> bool {
        self.is_editing() && locate::is_any_missing(self.tab().document())
    }

    pub fn ask_to_locate(&mut self, missing: Missing) {
        let tab = self.tab().id;
        let kind = match missing.kind {
            Kind::Image(_) => FileKind::PICTURES,
            Kind::Tileset(_) => TILESETS,
            Kind::Template(_) => TEMPLATES,
        };
        let answer = move |editor: &mut Self, path| editor.locate(tab, missing.clone(), path);
        self.ask_for_files("Locate File", kind, answer).kinds.push(FileKind::ANY);
    }

    /// Adds a `.tsx` or `.tsj` to the present document. False where `path` is neither, or nothing is being edited.
    pub(super) fn take_in_tileset(&mut self, path: &Path) -> bool {
        if !self.is_editing() || !(FileKind { extensions: &["tsx", "tsj"], ..TILESETS }).matches(path) {
            return false;
        }
        let path = path.to_owned();
        let map = self.tab().path().unwrap_or(&path).to_owned();
        let mut warnings = Vec::new();
        let read = move || (tiled::open_tileset(&path, &map, &Disk, &mut warnings), warnings);
        self.spawn_for_tab("Reading the tileset", read, |editor, (read, warnings)| {
            editor.notices.warnings(&warnings);
            match read {
                Ok(file) => editor.add_tileset_file(file),
                Err(error) => editor.notices.error(error),
            }
        });
        true
    }

    fn add_tileset_file(&mut self, (tileset, images): TilesetFile) {
        let id = tileset.id;
        let show = move |editor: &mut Self| editor.tab_mut().kit.tileset = Some(id);
        // The same file gives the same identity, and must not undo what has been done to its tileset since.
        if self.tab().document().tilesets.get(id).is_some() {
            show(self);
        } else {
            self.apply_then("Add Tileset", AssetEdit::PutTileset { tileset: tileset.into(), images }, show);
        }
    }

    fn locate(&mut self, tab: Id, missing: Missing, path: PathBuf) {
        let Some(document) = self.tab_with_id(tab).map(|tab| tab.document().clone()) else { return };
        self.show_tab(tab);
        let mut warnings = Vec::new();
        let find = move || (locate::find(&document, &missing, &path, &Disk, &mut warnings), warnings);
        self.spawn_for_tab("Looking for the missing files", find, |editor, (found, warnings)| {
            editor.notices.warnings(&warnings);
            match found {
                Ok(found) => editor.put_found(found),
                Err(error) => editor.notices.error(error),
            }
        });
    }

    fn put_found(&mut self, found: Vec<Found>) {
        let others = found.len().saturating_sub(1);
        self.apply_then("Locate Files", AssetEdit::Locate(found), move |editor| {
            if others > 0 {
                editor.notices.inform(format!("Found that file, and {others} more near it"));
            }
        });
    }
}

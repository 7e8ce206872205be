use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bookmark::{Bookmark, USUAL_VIEW, first_layer};
use super::on_disk::OnDisk;
use super::play::{Play, Playtest};
use super::pointing::Pointing;
use super::tools::{Tool, cells};
use super::{Camera, ExportTarget, Kit, Selection, fresh_id};
use crate::edit::{CellContent, Edit, EditError, History, Revision, Stamp};
use crate::format::native;
use crate::geom::{Grid, PixelPos, PixelRect};
use crate::model::{Document, Id, Layer, Level, PlacedLayer, Tile};

/// One state of one level of one tab, for telling whether what was worked out from it still holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub tab: Id,
    pub level: Id,
    pub revision: Revision,
}

impl Moment {
    /// Whether it is of the level that `tab` shows, however long ago.
    pub(super) fn is_of(&self, tab: &Tab) -> bool {
        (self.tab, self.level) == (tab.id, tab.level().id)
    }
}

/// One open document, and the user's place in it.
pub struct Tab {
    pub id: Id,
    history: History,
    /// The file that Save writes.
    pub file: Option<PathBuf>,
    /// The file of another format that it was opened from.
    pub imported_from: Option<PathBuf>,
    /// Where Export Again writes.
    pub export: Option<ExportTarget>,
    /// Its title while it has no file.
    pub untitled: String,
    /// The state that would not be lost by closing.
    pub saved: Option<Revision>,
    pub(super) on_disk: OnDisk,
    pub(super) conflict_index: usize,
    level: Id,
    here: Bookmark,
    other_levels: FxHashMap<Id, Bookmark>,
    /// The canvas's size in points.
    pub view_size: PixelPos,
    /// Its level is to be framed as soon as the canvas's size is known.
    pub(super) awaits_framing: bool,
    pub selection: Selection,
    pub kit: Kit,
    pub play: Option<Play>,
    pub playtest: Playtest,
    pub world: super::World,
    pub(super) pointing: Pointing,
    /// While a control is being dragged: the step that its edits are merging into, once there is one.
    merging: Option<Option<Revision>>,
}

impl Default for Tab {
    fn default() -> Self {
        Self::new(Document::default())
    }
}

impl Tab {
    pub fn new(mut document: Document) -> Self {
        let level = document.levels.first().cloned();
        let level = level.unwrap_or_else(|| Arc::new(Level::new(fresh_id(), "Level 1", Grid::square(16), None)));
        document.levels.put(level.clone());
        let mut kit = Kit::default();
        kit.tileset = document.tilesets.first().map(|tileset| tileset.id);
        let here = Bookmark::first(&document, &level);
        let in_use = here.layer.and_then(|layer| level.layer(layer)?.tiles()?.cells.iter().next());
        let first = || document.tilesets.iter().find_map(|set| Some(Tile::new(set.id, *set.tile_ids().first()?)));
        if let Some(tile) = in_use.map(|(_, tile)| Tile::new(tile.tileset, tile.id)).or_else(first) {
            (kit.tileset, kit.tile_stamp) = (Some(tile.tileset), Stamp::single(CellContent::Tile(tile)));
        }
        Self {
            id: fresh_id(),
            history: History::new(document),
            file: None,
            imported_from: None,
            export: None,
            untitled: "Untitled".into(),
            saved: Some(Revision::default()),
            on_disk: OnDisk::default(),
            conflict_index: 0,
            level: level.id,
            here,
            other_levels: FxHashMap::default(),
            view_size: USUAL_VIEW,
            awaits_framing: false,
            selection: Selection::default(),
            kit,
            play: None,
            playtest: Playtest::default(),
            world: Default::default(),
            pointing: Pointing::default(),
            merging: None,
        }
    }

    /// The file that it came from or was last saved to.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().or(self.imported_from.as_deref())
    }

    pub fn title(&self) -> String {
        self.path().map_or_else(|| self.untitled.clone(), short_name)
    }

    /// Its title or, where another of `tabs` has that too, as much of its path as tells them apart.
    pub fn title_among(&self, tabs: &[Self]) -> String {
        let title = self.title();
        let twins = Vec::from_iter(tabs.iter().filter(|other| other.id != self.id && other.title() == title));
        let Some(path) = self.path().filter(|_| !twins.is_empty()) else { return title };
        let ends = path.ancestors().skip(1).filter_map(|folder| path.strip_prefix(folder).ok());
        let mut telling = ends.filter(|end| !twins.iter().filter_map(|twin| twin.path()).any(|it| it.ends_with(end)));
        telling.next().map_or(title, |end| end.display().to_string())
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.history.revision())
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn moment(&self) -> Moment {
        Moment { tab: self.id, level: self.level().id, revision: self.history.revision() }
    }

    /// As it stands, without any gesture or preview.
    pub fn document(&self) -> &Document {
        self.history.document()
    }

    pub fn level(&self) -> &Arc<Level> {
        self.level_in(self.document())
    }

    /// The present level in a version of the document, all of which have at least one.
    pub fn level_in<'a>(&self, document: &'a Document) -> &'a Arc<Level> {
        document.levels.get(self.level).unwrap_or(&document.levels.iter().as_slice()[0])
    }

    pub fn layer(&self) -> Option<&Arc<Layer>> {
        self.level().layer(self.here.layer?)
    }

    pub fn placed_layer(&self) -> Result<PlacedLayer<'_>, EditError> {
        self.here
            .layer
            .and_then(|layer| self.level().placed_layer(layer))
            .ok_or_else(|| EditError::refused("Choose a layer"))
    }

    /// The chosen layer, or why it cannot be edited.
    pub(super) fn open_layer(&self) -> Result<PlacedLayer<'_>, EditError> {
        let placed = self.placed_layer()?;
        if placed.locked || !placed.visible {
            let state = if placed.locked { "locked" } else { "hidden" };
            return Err(EditError::refused(format!("Layer {:?} is {state}", placed.layer.name)));
        }
        Ok(placed)
    }

    /// That of the chosen layer, or with none, of the level.
    pub fn layer_grid(&self) -> Grid {
        self.layer().map_or(self.level().grid, |layer| self.level().grid_of(layer))
    }

    /// Of the chosen layer, with those of its groups.
    pub(super) fn layer_offset(&self) -> PixelPos {
        self.placed_layer().map(|placed| placed.offset).unwrap_or_default()
    }

    pub fn layer_id(&self) -> Option<Id> {
        self.here.layer
    }

    pub fn tool(&self) -> Option<&'static Tool> {
        self.kit.tool_for(self.layer()?)
    }

    /// That of the world while it is shown, else that of the level.
    pub fn camera(&self) -> Camera {
        self.world.camera.unwrap_or(self.here.camera)
    }

    pub fn camera_mut(&mut self) -> &mut Camera {
        self.world.camera.as_mut().unwrap_or(&mut self.here.camera)
    }

    pub fn visible_area(&self) -> PixelRect {
        self.camera().visible(self.view_size)
    }

    pub fn set_view_size(&mut self, size: PixelPos) {
        self.view_size = size;
        if std::mem::take(&mut self.awaits_framing) {
            self.show_afresh();
        }
    }

    /// Looks at the level as if for the first time.
    pub(super) fn show_afresh(&mut self) {
        self.here.camera = Bookmark::framed(self.document(), self.level(), self.view_size).camera;
    }

    pub(super) fn choose_tool(&mut self, tool: &Tool) {
        self.finish_gesture();
        self.kit.choose_tool(tool);
    }

    /// Takes up the brush, unless the tool in hand paints with the stamp too.
    pub(super) fn make_ready_to_paint(&mut self) {
        if self.tool().is_none_or(|tool| !tool.uses_stamp) {
            self.choose_tool(&cells::BRUSH);
        }
    }

    pub fn choose_layer(&mut self, layer: Id) {
        *self.picker() = None;
        self.finish_gesture();
        self.set_layer(layer);
    }

    pub(super) fn set_layer(&mut self, layer: Id) {
        let Some(takes_objects) = self.level().layer(layer).map(|layer| layer.objects().is_some()) else { return };
        if self.here.layer.replace(layer) != Some(layer) && !takes_objects {
            self.kit.tileset = self.kit.tile_stamp.tiles().next().map(|tile| tile.tileset).or(self.kit.tileset);
        }
        if !takes_objects {
            self.selection.objects = Arc::default();
        }
    }

    pub fn choose_level(&mut self, id: Id) {
        *self.picker() = None;
        self.finish_gesture();
        let Some(level) = self.document().levels.get(id).filter(|_| id != self.level).cloned() else { return };
        let there =
            self.other_levels.remove(&id).unwrap_or_else(|| Bookmark::framed(self.document(), &level, self.view_size));
        self.other_levels.insert(self.level, self.here);
        (self.level, self.here, self.selection, self.kit.last_cell) = (id, there, Selection::default(), None);
        self.follow_document();
    }

    /// Selects an object of any level and brings it into view.
    pub fn reveal_object(&mut self, object: Id) {
        let Some(level) = self.document().object(object).map(|(level, _)| level.clone()) else { return };
        self.world.close();
        self.choose_level(level.id);
        let Some((placed, object)) = level.object(object) else { return };
        self.set_layer(placed.layer.id);
        self.selection = Selection::of_objects([object.id]);
        self.selection.keep_editable(&level);
        let centre = object.bounds().moved(placed.offset).centre();
        if !self.visible_area().contains(centre) {
            self.here.camera.centre = centre;
        }
    }

    /// Freeing a large map takes longer than a frame.
    pub(super) fn discard(self) {
        let documents = (self.history, self.on_disk);
        rayon::spawn(move || drop(documents));
    }

    /// Ends whatever was going on, as another tab comes to the front.
    pub(super) fn leave(&mut self) {
        self.finish_gesture();
        self.forget_pointer();
        if let Some(play) = self.play.take() {
            self.playtest.remember(&play.run);
        }
    }

    /// From now on edits with the same label merge into one undo step, so that dragging a slider is one.
    pub fn start_merging(&mut self) {
        self.merging = Some(None);
    }

    pub fn stop_merging(&mut self) {
        self.merging = None;
    }

    /// Makes an edit as one undo step, at once. One that may take long goes through [`super::Editor::apply`].
    pub fn apply(&mut self, label: &str, edit: impl Into<Edit>) -> Result<(), EditError> {
        self.finish_gesture();
        let mut document = self.document().clone();
        edit.into().apply(&mut document)?;
        self.commit_edit(label, document);
        Ok(())
    }

    pub(super) fn commit_edit(&mut self, label: &str, document: Document) {
        if self.merging == Some(Some(self.history.revision())) && self.history.undo_label() == Some(label) {
            self.history.undo();
        }
        if self.commit(label, document) && self.merging.is_some() {
            self.merging = Some(Some(self.history.revision()));
        }
    }

    pub(super) fn commit(&mut self, label: &str, document: Document) -> bool {
        let changed = self.history.commit(label, document);
        self.follow_document();
        changed
    }

    /// A gesture in progress is the first thing to be undone.
    pub fn undo(&mut self) {
        if !self.cancel_gesture() {
            self.go_to_step(self.history.steps_done().saturating_sub(1));
        }
    }

    pub fn redo(&mut self) {
        self.go_to_step(self.history.steps_done() + 1);
    }

    pub fn go_to_step(&mut self, steps_done: usize) {
        self.cancel_gesture();
        self.history.go_to(steps_done);
        self.follow_document();
    }

    /// Lets go of whatever the document no longer has.
    fn follow_document(&mut self) {
        *self.picker() = None;
        let level = self.level().clone();
        if level.id != self.level {
            return self.choose_level(level.id);
        }
        if self.layer().is_none() {
            self.here.layer = first_layer(self.document(), &level);
        }
        self.selection.keep_editable(&level);
        let tilesets = self.document().tilesets.clone();
        if self.kit.tileset.is_none_or(|tileset| tilesets.get(tileset).is_none()) {
            self.kit.tileset = tilesets.first().map(|tileset| tileset.id);
        }
    }
}

/// A file's name without its extension.
pub(super) fn short_name(path: &Path) -> String {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let stem = if native::has_extension(path) { stem.file_stem().unwrap_or_default() } else { stem.as_os_str() };
    stem.to_string_lossy().into_owned()
}

//! From the pointer's events to gestures and previews.

use super::tools::{Gesture, Pointer, Progress, Tool, Work};
use super::{Editor, Kit, Latest, Picker, Selection, Tab, fresh_id, picking};
use crate::edit::{EditError, Revision};
use crate::geom::PixelRect;
use crate::model::{Document, Id, Layer, PlacedLayer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
}

struct Active {
    /// `None` while it follows a move on another thread.
    gesture: Option<Box<dyn Gesture>>,
    work: Work,
    button: Button,
    /// Why the gesture has not followed the latest move.
    refusal: Option<EditError>,
}

/// All that a preview depends on. It is worked out again only when this changes, so an idle frame redraws nothing.
#[derive(Clone, PartialEq)]
struct Cause {
    pointer: Pointer,
    revision: Revision,
    layer: Option<Id>,
    view: PixelRect,
    kit: Kit,
    selection: Selection,
}

pub(super) struct Pointing {
    pointer: Option<Pointer>,
    active: Option<Active>,
    preview: Latest<Cause, Result<Work, EditError>>,
    /// Shared by a preview and the gesture that follows it, so that both make the same random choices.
    seed: Id,
    pub(super) picker: Option<Picker>,
}

impl Default for Pointing {
    fn default() -> Self {
        Self { pointer: None, active: None, preview: Latest::default(), seed: fresh_id(), picker: None }
    }
}

impl Tab {
    pub fn pointer(&self) -> Option<Pointer> {
        self.pointing.pointer
    }

    pub fn is_in_gesture(&self) -> bool {
        self.pointing.active.is_some()
    }

    /// The gesture in progress, or else the preview of a click.
    pub fn work(&self) -> Option<&Work> {
        self.pointing.active.as_ref().map(|active| &active.work).or_else(|| self.preview()?.as_ref().ok())
    }

    /// A slow one lags behind the pointer, but never behind the document.
    fn preview(&self) -> Option<&Result<Work, EditError>> {
        let is_current = |cause: &Cause| (cause.revision, cause.layer) == (self.history().revision(), self.layer_id());
        self.pointing.preview.last_where(is_current).map(AsRef::as_ref)
    }

    /// The document as the canvas shows it.
    pub fn shown(&self) -> &Document {
        self.work().map_or(self.document(), |work| &work.draft)
    }

    pub fn shown_selection(&self) -> &Selection {
        self.pointing.active.as_ref().map_or(&self.selection, |active| &active.work.selection)
    }

    /// Why a click here would do nothing, or a drag does not come here.
    pub fn obstacle(&self) -> Option<&EditError> {
        match &self.pointing.active {
            Some(active) => active.refusal.as_ref(),
            None => self.preview()?.as_ref().err(),
        }
    }

    /// The water layer that would hide what a click here paints.
    pub fn water_over_pointer(&self) -> Option<&Layer> {
        let paints = |tool: &Tool| tool.needs_open_layer && self.layer().is_some_and(|it| it.objects().is_none());
        let (at, level) = (self.pointer().filter(|_| self.tool().is_some_and(paints))?.at, self.level());
        let above = level.all_layers().into_iter().skip_while(|it| Some(it.layer.id) != self.layer_id()).skip(1);
        let mut waters = above.filter(|it| it.visible && self.document().is_water(it.layer));
        let cell = |placed: &PlacedLayer| level.grid_of(placed.layer).cell_at(at - placed.offset);
        waters.find(|it| it.layer.terrain().is_some_and(|water| water.cells.get(cell(it)) != 0)).map(|it| &**it.layer)
    }

    pub(super) fn forget_pointer(&mut self) {
        self.pointing.pointer = None;
    }

    /// Whether, of several moves, only the last matters.
    pub(super) fn skips_moves(&self) -> bool {
        self.pointing.active.as_ref().is_none_or(|active| active.work.skips_moves)
    }

    /// Does what a press does besides starting a gesture. Returns the tool, where one is to start.
    fn take_press(&mut self, button: Button, pointer: Pointer) -> Option<&'static Tool> {
        if let Some(active) = &self.pointing.active {
            let waits_for_clicks = active.gesture.as_ref().is_some_and(|gesture| gesture.waits_for_clicks());
            if active.button != button && !waits_for_clicks {
                self.cancel_gesture();
            } else if active.button != button {
                self.finish_gesture();
            }
        } else if let Some(kind) = self.picking() {
            self.pick(kind, button, pointer);
        } else if button == Button::Secondary && pointer.command {
            if let Some(layer) = picking::top_layer_at(self.level(), pointer.at) {
                self.set_layer(layer);
            }
        } else {
            return self.tool();
        }
        None
    }

    /// Selects the object under the pointer, unless one of those there is selected already.
    pub fn select_under_pointer(&mut self) {
        let Some(pointer) = self.pointer() else { return };
        let hits = picking::objects_at(self.level(), pointer.at, self.camera().zoom);
        if !hits.iter().any(|hit| self.selection.objects.contains(&hit.object.id)) {
            self.selection = Selection::of_objects(hits.first().map(|hit| hit.object.id));
        }
    }

    fn take_release(&mut self, button: Button, pointer: Pointer) {
        let Some(active) = self.pointing.active.as_mut().filter(|active| active.button == button) else { return };
        if active.gesture.as_mut().is_none_or(|gesture| gesture.release(&mut active.work, pointer) == Progress::Done) {
            self.finish_gesture();
        }
    }

    /// Keeps what the gesture in progress has done, as one undo step.
    pub fn finish_gesture(&mut self) {
        let Some(Active { gesture, mut work, .. }) = self.pointing.active.take() else { return };
        if gesture.is_none_or(|mut gesture| gesture.finish(&mut work).is_ok()) {
            (self.kit, self.selection, self.pointing.seed) = (work.kit, work.selection, fresh_id());
            self.set_layer(work.layer.id);
            self.commit(work.label, work.draft);
        }
    }

    /// True where there was a gesture or a pick to cancel.
    pub(super) fn cancel_gesture(&mut self) -> bool {
        self.pointing.active.take().is_some() | self.pointing.picker.take().is_some()
    }

    fn new_work(&self, tool: &Tool, edits: bool) -> Result<Work, EditError> {
        let level = self.level();
        let placed = if edits && tool.needs_open_layer { self.open_layer() } else { self.placed_layer() }?;
        Ok(Work {
            base: self.document().clone(),
            draft: self.document().clone(),
            level: level.clone(),
            layer: placed.layer.clone(),
            grid: level.grid_of(placed.layer),
            offset: placed.offset,
            kit: self.kit.clone(),
            selection: self.selection.clone(),
            view: self.visible_area(),
            zoom: self.camera().zoom,
            seed: self.pointing.seed,
            is_preview: false,
            skips_moves: false,
            label: tool.label,
            marks: Vec::new(),
            refused: Default::default(),
            dropped: None,
            cursor: Default::default(),
        })
    }
}

/// A tool's own work is done through [`super::Jobs::attempt`], since its cost follows the map.
impl Editor {
    pub fn press(&mut self, button: Button, pointer: Pointer) {
        self.point_at(Some(pointer));
        self.in_turn(move |editor| {
            if let Some(tool) = editor.tab_mut().take_press(button, pointer) {
                editor.start_gesture(tool, button, pointer);
            }
        });
    }

    pub fn release(&mut self, button: Button, pointer: Pointer) {
        self.point_at(Some(pointer));
        self.in_turn(move |editor| editor.tab_mut().take_release(button, pointer));
    }

    fn start_gesture(&mut self, tool: &Tool, button: Button, pointer: Pointer) {
        let pick = tool.pick.filter(|_| button == Button::Secondary || pointer.alt);
        let Some(start) = pick.or((button == Button::Primary).then_some(tool.start)) else { return };
        let (Ok(mut work), shown) = (self.tab().new_work(tool, pick.is_none()), self.tab().shown().clone()) else {
            return;
        };
        let begin = move || {
            let gesture = start(&mut work, pointer).ok()?;
            Some(Active { gesture: Some(gesture), work: as_drawn(work, shown), button, refusal: None })
        };
        self.before_going_on(tool.label, begin, |editor, active| editor.tab_mut().pointing.active = active);
    }

    pub(super) fn follow_pointer(&mut self, pointer: Option<Pointer>) {
        let pointing = &mut self.tab_mut().pointing;
        let moved = std::mem::replace(&mut pointing.pointer, pointer) != pointer;
        let (Some(active), Some(pointer), true) = (&mut pointing.active, pointer, moved) else { return };
        let label = active.work.label;
        let mut moving =
            Active { gesture: active.gesture.take(), work: active.work.clone(), button: active.button, refusal: None };
        let drag = move || {
            // A move that cannot be made leaves the gesture as it last was.
            moving.refusal = moving.gesture.as_mut().and_then(|gesture| gesture.drag(&mut moving.work, pointer).err());
            moving
        };
        self.before_going_on(label, drag, |editor, moved| {
            if let Some(active) = &mut editor.tab_mut().pointing.active {
                *active = moved;
            }
        });
    }

    /// Brings the preview up to date. Call it once a frame, after the events.
    pub fn refresh_preview(&mut self) {
        if self.is_busy() {
            return;
        }
        let tab = self.tab();
        let Some(pointer) = tab.pointer().filter(|_| !tab.is_in_gesture() && tab.picking().is_none()) else {
            self.tab_mut().pointing.preview = Latest::default();
            return;
        };
        let (revision, layer, view) = (tab.history().revision(), tab.layer_id(), tab.visible_area());
        let cause = Cause { pointer, revision, layer, view, kit: tab.kit.clone(), selection: tab.selection.clone() };
        let work = preview(tab, pointer);
        if let Some(tab) = self.tabs.get_mut(self.active) {
            tab.pointing.preview.follow(&self.jobs, &cause, work);
        }
    }
}

/// The work of finding what a click would do.
fn preview(tab: &Tab, pointer: Pointer) -> impl FnOnce() -> Result<Work, EditError> + use<> {
    let no_tool = if tab.layer().is_some() { "Choose a layer to paint on" } else { "Add a layer to paint on" };
    let (tool, shown) = (tab.tool().ok_or_else(|| EditError::refused(no_tool)), tab.shown().clone());
    let begun = tool.and_then(|tool| {
        let pick = tool.pick.filter(|_| pointer.alt);
        Ok((tool, pick, Work { is_preview: true, ..tab.new_work(tool, pick.is_none())? }))
    });
    move || {
        let (tool, pick, mut work) = begun?;
        match (pick, tool.hover) {
            (None, Some(hover)) => hover(&mut work, pointer)?,
            _ => _ = pick.unwrap_or(tool.start)(&mut work, pointer)?,
        }
        Ok(as_drawn(work, shown))
    }
}

/// The canvas redraws by comparing pointers, so an equal draft is swapped for the one that it has drawn.
fn as_drawn(work: Work, shown: Document) -> Work {
    if work.draft == shown { Work { draft: shown, ..work } } else { work }
}

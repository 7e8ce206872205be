//! From the pointer's events to gestures and previews.

use super::tools::{Gesture, Pointer, Progress, Tool, Work};
use super::{Kit, Selection, Tab, fresh_id, picking};
use crate::edit::{EditError, Revision};
use crate::geom::PixelRect;
use crate::model::{Document, Id, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickKind {
    Object,
    Point,
}

/// A field that is waiting for the user to click on the canvas.
#[derive(Clone, Debug, PartialEq)]
pub struct Picker {
    /// Tells the field that asked from the others.
    pub field: u64,
    pub kind: PickKind,
    pub picked: Option<Value>,
}

struct Active {
    gesture: Box<dyn Gesture>,
    work: Work,
    button: Button,
    /// Why the gesture has not followed the latest move.
    refusal: Option<EditError>,
}

/// All that a preview depends on. It is worked out again only when this changes, so an idle frame redraws nothing.
#[derive(PartialEq)]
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
    preview: Option<(Cause, Result<Work, EditError>)>,
    /// Shared by a preview and the gesture that follows it, so that both make the same random choices.
    seed: Id,
    picker: Option<Picker>,
}

impl Default for Pointing {
    fn default() -> Self {
        Self { pointer: None, active: None, preview: None, seed: fresh_id(), picker: None }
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
        match (&self.pointing.active, &self.pointing.preview) {
            (Some(active), _) => Some(&active.work),
            (None, Some((cause, Ok(work)))) if cause.revision == self.history().revision() => Some(work),
            _ => None,
        }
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
            None => self.pointing.preview.as_ref()?.1.as_ref().err(),
        }
    }

    pub fn picker(&mut self) -> &mut Option<Picker> {
        &mut self.pointing.picker
    }

    pub fn picking(&self) -> Option<PickKind> {
        self.pointing.picker.as_ref().filter(|picker| picker.picked.is_none()).map(|picker| picker.kind)
    }

    /// The pointer has moved, or with `None`, has left the canvas.
    pub fn point_at(&mut self, pointer: Option<Pointer>) {
        let moved = std::mem::replace(&mut self.pointing.pointer, pointer) != pointer;
        if let (Some(active), Some(pointer), true) = (&mut self.pointing.active, pointer, moved) {
            // A move that cannot be made leaves the gesture as it last was.
            active.refusal = active.gesture.drag(&mut active.work, pointer).err();
        }
    }

    pub fn press(&mut self, button: Button, pointer: Pointer) {
        self.point_at(Some(pointer));
        if let Some(active) = &mut self.pointing.active {
            if active.button != button && !active.gesture.waits_for_clicks() {
                self.cancel_gesture();
            } else if active.button != button {
                self.finish_gesture();
            }
        } else if let Some(kind) = self.picking() {
            self.pick(kind, button, pointer);
        } else if button == Button::Secondary && pointer.command {
            picking::top_layer_at(self.level(), pointer.at).inspect(|&layer| self.set_layer(layer));
        } else if let Some(tool) = self.tool() {
            self.pointing.active = self.start(tool, button, pointer);
        }
    }

    fn start(&self, tool: &Tool, button: Button, pointer: Pointer) -> Option<Active> {
        let pick = tool.pick.filter(|_| button == Button::Secondary || pointer.alt);
        let start = pick.or((button == Button::Primary).then_some(tool.start))?;
        let mut work = self.new_work(tool, pick.is_none()).ok()?;
        let gesture = start(&mut work, pointer).ok()?;
        self.keep_drawn(&mut work);
        Some(Active { gesture, work, button, refusal: None })
    }

    fn pick(&mut self, kind: PickKind, button: Button, pointer: Pointer) {
        let picked = match kind {
            PickKind::Point => Some(Value::Point(pointer.snap(self.kit.snap).apply(&self.level().grid, pointer.at))),
            PickKind::Object => picking::objects_at(self.level(), pointer.at, self.camera().zoom)
                .first()
                .map(|hit| Value::Reference(Some(hit.object.id))),
        };
        match &mut self.pointing.picker {
            Some(picker) if button == Button::Primary => picker.picked = picked,
            picker => *picker = None,
        }
    }

    /// Selects the object under the pointer, unless one of those there is selected already.
    pub fn select_under_pointer(&mut self) {
        let Some(pointer) = self.pointer() else { return };
        let hits = picking::objects_at(self.level(), pointer.at, self.camera().zoom);
        if !hits.iter().any(|hit| self.selection.objects.contains(&hit.object.id)) {
            self.selection = Selection::of_objects(hits.first().map(|hit| hit.object.id));
        }
    }

    pub fn release(&mut self, button: Button, pointer: Pointer) {
        self.point_at(Some(pointer));
        let Some(active) = self.pointing.active.as_mut().filter(|active| active.button == button) else { return };
        if active.gesture.release(&mut active.work, pointer) == Progress::Done {
            self.finish_gesture();
        }
    }

    /// Keeps what the gesture in progress has done, as one undo step.
    pub fn finish_gesture(&mut self) {
        let Some(Active { mut gesture, mut work, .. }) = self.pointing.active.take() else { return };
        if gesture.finish(&mut work).is_ok() {
            (self.kit, self.selection, self.pointing.seed) = (work.kit, work.selection, fresh_id());
            self.set_layer(work.layer.id);
            self.commit(work.label, work.draft);
        }
    }

    /// True where there was a gesture or a pick to cancel.
    pub fn cancel_gesture(&mut self) -> bool {
        self.pointing.active.take().is_some() | self.pointing.picker.take().is_some()
    }

    /// Brings the preview up to date. Call it once a frame, after the events.
    pub fn refresh_preview(&mut self) {
        let Some(pointer) = self.pointer().filter(|_| !self.is_in_gesture() && self.picking().is_none()) else {
            self.pointing.preview = None;
            return;
        };
        let (revision, layer, view) = (self.history().revision(), self.layer_id(), self.visible_area());
        let cause = Cause { pointer, revision, layer, view, kit: self.kit.clone(), selection: self.selection.clone() };
        if self.pointing.preview.as_ref().is_none_or(|(old, _)| *old != cause) {
            self.pointing.preview = Some((cause, self.preview(pointer)));
        }
    }

    fn preview(&self, pointer: Pointer) -> Result<Work, EditError> {
        let no_tool = if self.layer().is_some() { "Choose a layer to paint on" } else { "Add a layer to paint on" };
        let tool = self.tool().ok_or_else(|| EditError::refused(no_tool))?;
        let pick = tool.pick.filter(|_| pointer.alt);
        let mut work = Work { is_preview: true, ..self.new_work(tool, pick.is_none())? };
        match (pick, tool.hover) {
            (None, Some(hover)) => hover(&mut work, pointer)?,
            _ => _ = pick.unwrap_or(tool.start)(&mut work, pointer)?,
        }
        self.keep_drawn(&mut work);
        Ok(work)
    }

    /// The canvas redraws by comparing pointers, so an equal draft is swapped for the one that it has drawn.
    fn keep_drawn(&self, work: &mut Work) {
        if work.draft == *self.shown() {
            work.draft = self.shown().clone();
        }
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
            label: tool.label,
            marks: Vec::new(),
            refused: Default::default(),
            dropped: None,
            cursor: Default::default(),
        })
    }
}

//! Going through the conflicts that a merge left.

use std::sync::Arc;

use super::{Editor, Tab};
use crate::edit::Edit;
use crate::edit::merge::{Resolve, ResolveAll, Side};
use crate::model::{Conflict, Document};

impl Tab {
    /// The one that the user is being asked about, and its index.
    pub fn conflict(&self) -> Option<(usize, &Arc<Conflict>)> {
        let conflicts = self.document().conflicts.iter().as_slice();
        let index = self.conflict_index.min(conflicts.len().checked_sub(1)?);
        Some((index, &conflicts[index]))
    }

    /// Goes to a conflict and brings it into view. The index goes round.
    pub fn show_conflict(&mut self, index: usize) {
        self.conflict_index = index.checked_rem(self.document().conflicts.len()).unwrap_or(0);
        let Some((level, area)) = self.conflict().and_then(|(_, it)| it.place(self.document())) else { return };
        self.choose_level(level);
        // The top of the view is under the question.
        let view = self.visible_area();
        if !view.grown(-view.height().min(view.width()) / 4.0).contains(area.centre()) {
            self.camera_mut().centre = area.centre();
        }
    }

    /// The work of finding how taking their side of the present conflict would leave the document.
    pub fn with_their_side(&self) -> impl FnOnce() -> Option<Document> + use<> {
        let (mut document, conflict) = (self.document().clone(), self.conflict().map(|(_, it)| it.id));
        move || {
            Edit::from(Resolve { conflict: conflict?, side: Side::Theirs }).apply(&mut document).ok().map(|_| document)
        }
    }
}

impl Editor {
    /// Settles the present conflict, and goes on to the next.
    pub fn resolve_conflict(&mut self, side: Side) {
        let Some((index, conflict)) = self.tab().conflict().map(|(index, it)| (index, it.id)) else { return };
        self.apply_then(label(side), Resolve { conflict, side }, move |editor| editor.go_on_to_conflict(index));
    }

    pub fn resolve_all_conflicts(&mut self, side: Side) {
        self.apply_then(&format!("{} Everywhere", label(side)), ResolveAll { side }, |editor| {
            editor.go_on_to_conflict(0)
        });
    }

    fn go_on_to_conflict(&mut self, index: usize) {
        self.tab_mut().show_conflict(index);
        if self.tab().conflict().is_none() {
            self.notices.inform("No conflicts are left. Save, and then git add the file.");
        }
    }
}

fn label(side: Side) -> &'static str {
    match side {
        Side::Ours => "Keep Ours",
        Side::Theirs => "Take Theirs",
    }
}

//! What is done to the selected objects.

use std::sync::Arc;

use super::Editor;
use super::tools::placing::{PLACE, SCATTER};
use crate::edit::ObjectEdit;
use crate::model::Object;

impl Editor {
    /// Changes every selected object, as one undo step.
    pub fn change_selected(&mut self, label: &str, mut change: impl FnMut(&mut Object)) {
        self.tab_mut().finish_gesture();
        let mut objects = self.tab().selection.objects_in(self.tab().level());
        objects.iter_mut().for_each(|object| change(Arc::make_mut(object)));
        self.apply(label, ObjectEdit::Replace { objects });
    }

    /// Makes something from the palette what is placed next, and takes up a tool that places it.
    pub fn choose_prototype(&mut self, prototype: Object) {
        let tab = self.tab_mut();
        if tab.tool().is_none_or(|tool| tool.id != SCATTER.id) {
            tab.choose_tool(&PLACE);
        }
        tab.kit.prototype = Some(Arc::new(prototype));
    }
}

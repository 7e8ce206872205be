//! Whole frames of the real interface, up to the triangles that it hands to OpenGL.

use egui::{Event, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use tilewright::app::{App, FileDialogs};
use tilewright::editor::{Editor, Tab};
use tilewright::model::Document;

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn with(document: Document) -> Self {
        let mut editor = Editor::default();
        editor.add_tab(Tab::new(document));
        let builder = Harness::builder().with_size([1600.0, 900.0]).with_max_steps(600).with_step_dt(1.0 / 60.0);
        Self(builder.allow_missing_glyphs().build_eframe(|it| App::new(&it.egui_ctx, editor, FileDialogs::Typed)))
    }

    pub fn tab(&mut self) -> &mut Tab {
        self.0.state_mut().editor.tab_mut()
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> usize {
        self.0.input_mut().events.extend(events);
        self.0.step();
        self.0.ctx.tessellate(self.0.output().shapes.clone(), 1.0).len()
    }

    pub fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.frame([Event::PointerMoved(pos)]);
        self.frame([Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }]);
    }

    pub fn editor(&mut self) -> &mut Editor {
        &mut self.0.state_mut().editor
    }
}

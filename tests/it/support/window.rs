//! The real interface with no display, used as a person would use it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable, by};
use egui_kittest::{Harness, Node};
use tilewright::app::{App, FileDialogs, keys};
use tilewright::editor::{Editor, Tab};
use tilewright::geom::{CellPos, PixelPos};
use tilewright::model::{Document, Level, Object};

use super::documents::bytes;
use super::{PATIENCE, eventually};

const SIZE: egui::Vec2 = egui::vec2(1600.0, 1000.0);
const STATUS_BAR: f32 = 36.0;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub struct Window {
    pub harness: Harness<'static, App>,
    /// Held during the pointer's events.
    modifiers: Modifiers,
    /// What the program last put on the clipboard.
    pub clipboard: String,
}

impl Window {
    /// With nothing open.
    pub fn empty() -> Self {
        Self::around(Editor::default())
    }

    pub fn with(document: Document) -> Self {
        let mut editor = Editor::default();
        editor.add_tab(Tab::new(document));
        Self::around(editor)
    }

    pub fn around(editor: Editor) -> Self {
        let builder = Harness::builder().with_size(SIZE).with_step_dt(1.0 / 60.0).with_max_steps(600);
        let harness =
            builder.allow_missing_glyphs().build_eframe(|it| App::new(&it.egui_ctx, editor, FileDialogs::Typed));
        let mut window = Self { harness, modifiers: Modifiers::NONE, clipboard: String::new() };
        window.settle();
        window
    }

    pub fn editor(&mut self) -> &mut Editor {
        &mut self.harness.state_mut().editor
    }

    pub fn tab(&self) -> &Tab {
        self.harness.state().editor.tab()
    }

    pub fn document(&self) -> &Document {
        self.tab().document()
    }

    pub fn level(&self) -> &Level {
        self.tab().level()
    }

    pub fn bytes(&self) -> String {
        bytes(self.document())
    }

    pub fn objects(&self) -> Vec<Arc<Object>> {
        self.level().objects().map(|(_, object)| object.clone()).collect()
    }

    pub fn selected(&self) -> Vec<Arc<Object>> {
        self.tab().selection.objects_in(self.level())
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        *self.harness.input_mut().time.get_or_insert(1.0) += seconds;
        self
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.wait(1.0 / 60.0).harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
        }
        self
    }

    /// Lets background work end, and the panels catch up.
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..2 {
            self.frames(1).editor().wait_for_jobs(PATIENCE);
        }
        self.frames(1)
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        eventually(|| is_done(self.settle()));
        self.settle()
    }

    #[track_caller]
    pub fn until_it_shows(&mut self, words: &str) -> &mut Self {
        self.until(|window| window.shows(words))
    }

    /// Delivers events within one frame, as a fast hand does.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.harness.input_mut().events.extend(events);
        self.frames(1)
    }

    /// The control with that name, among those whose role passes `test`. Of several, the one on top.
    fn control(&self, name: &str, test: fn(Role) -> bool) -> Option<Node<'_>> {
        let is_it = |node: &Node| node.accesskit_node().label().as_deref() == Some(name);
        let floats = |node: &Node| {
            let around = std::iter::successors(node.accesskit_node().parent(), |node| node.parent());
            around.filter(|node| matches!(node.role(), Role::Menu | Role::Dialog | Role::ListBox)).count()
        };
        self.harness.query_all(by().predicate(move |node| test(node.role()))).filter(is_it).max_by_key(floats)
    }

    fn rect_among(&self, name: &str, test: fn(Role) -> bool) -> egui::Rect {
        let control = self.control(name, test);
        let names = || Vec::from_iter(self.harness.query_all(by()).filter_map(|node| node.accesskit_node().label()));
        control.unwrap_or_else(|| panic!("no control is named {name:?} among {:?}", names())).rect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.control(name, |_| true).is_some()
    }

    /// Whether any text on screen holds these words.
    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    pub fn rect_of(&self, name: &str) -> egui::Rect {
        self.rect_among(name, |role| role != Role::Label)
    }

    /// Scrolls to the control first, if it is beneath the window's edge.
    pub fn click(&mut self, name: &str) -> &mut Self {
        if self.rect_of(name).center().y > SIZE.y - STATUS_BAR {
            self.control(name, |role| role != Role::Label).unwrap().scroll_to_me();
            self.settle();
        }
        self.click_at(self.rect_of(name).center())
    }

    pub fn click_at(&mut self, at: Pos2) -> &mut Self {
        // Time passes, or two clicks in one place would be a double click.
        self.wait(1.0).drag_through(PointerButton::Primary, &[at])
    }

    /// Replaces the text of a field, and presses Enter.
    pub fn fill_in(&mut self, name: &str, text: &str) -> &mut Self {
        let is_field = |role| matches!(role, Role::TextInput | Role::MultilineTextInput | Role::SpinButton);
        self.click_at(self.rect_among(name, is_field).center()).keys("Ctrl+A").type_text(text).keys("Enter")
    }

    /// Opens a drop-down list and clicks an option.
    pub fn choose(&mut self, list: &str, option: &str) -> &mut Self {
        self.click_at(self.rect_among(list, |role| role == Role::ComboBox).center()).click(option)
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send([Event::Text(text.into())])
    }

    /// Presses and releases each chord, such as `B Ctrl+Z`.
    pub fn keys(&mut self, chords: &str) -> &mut Self {
        for chord in chords.split(' ').map(|chord| keys::parse(chord).unwrap()) {
            self.send([Event::ModifiersChanged(chord.modifiers), key(chord.logical_key, chord.modifiers, true)]);
            self.send([key(chord.logical_key, chord.modifiers, false), Event::ModifiersChanged(self.modifiers)])
                .settle();
        }
        self
    }

    pub fn hold_keys(&mut self, keys: &[Key], frames: usize) -> &mut Self {
        self.send(keys.iter().map(|&it| key(it, Modifiers::NONE, true))).frames(frames - 1);
        self.send(keys.iter().map(|&it| key(it, Modifiers::NONE, false)))
    }

    /// Runs an action from the command palette.
    pub fn command(&mut self, name: &str) -> &mut Self {
        self.keys("Ctrl+Shift+P").type_text(name).settle().click(name)
    }

    /// Answers the file dialog.
    pub fn choose_file(&mut self, path: &Path) -> &mut Self {
        self.fill_in("Path", path.to_str().unwrap()).settle()
    }

    pub fn drop_file(&mut self, path: &Path) -> &mut Self {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle().settle()
    }

    pub fn paste(&mut self) -> &mut Self {
        self.send([Event::Paste(self.clipboard.clone())]).settle()
    }

    pub fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.modifiers = modifiers;
        act(self.send([Event::ModifiersChanged(modifiers)])).modifiers = Modifiers::NONE;
        self.send([Event::ModifiersChanged(Modifiers::NONE)])
    }

    pub fn button(&self, button: PointerButton, pos: Pos2, pressed: bool) -> Event {
        Event::PointerButton { pos, button, pressed, modifiers: self.modifiers }
    }

    pub fn hover(&mut self, at: Pos2) -> &mut Self {
        self.send([Event::PointerMoved(at)]).frames(1)
    }

    pub fn press(&mut self, at: Pos2) -> &mut Self {
        let press = self.button(PointerButton::Primary, at, true);
        self.hover(at).send([press])
    }

    pub fn release(&mut self, at: Pos2) -> &mut Self {
        let release = self.button(PointerButton::Primary, at, false);
        self.hover(at).send([release]).settle()
    }

    pub fn drag_through(&mut self, button: PointerButton, path: &[Pos2]) -> &mut Self {
        let (press, release) = (self.button(button, path[0], true), self.button(button, path[path.len() - 1], false));
        self.hover(path[0]).send([press]);
        path[1..].iter().for_each(|&at| _ = self.hover(at));
        self.send([release]).settle()
    }

    /// Where a stored pixel of the level is on screen.
    pub fn pixel(&self, x: f64, y: f64) -> Pos2 {
        self.harness.state().screen_from_level(PixelPos::new(x, y))
    }

    pub fn cell(&self, x: i32, y: i32) -> Pos2 {
        self.harness.state().screen_from_level(self.level().grid.cell_centre(CellPos::new(x, y)))
    }

    /// Drags through stored pixels of the level. One pixel is a click.
    pub fn drag(&mut self, pixels: &[[f64; 2]]) -> &mut Self {
        self.drag_through(PointerButton::Primary, &Vec::from_iter(pixels.iter().map(|&[x, y]| self.pixel(x, y))))
    }

    pub fn drag_cells(&mut self, cells: &[[i32; 2]]) -> &mut Self {
        self.drag_through(PointerButton::Primary, &Vec::from_iter(cells.iter().map(|&[x, y]| self.cell(x, y))))
    }

    pub fn right_drag_cells(&mut self, cells: &[[i32; 2]]) -> &mut Self {
        self.drag_through(PointerButton::Secondary, &Vec::from_iter(cells.iter().map(|&[x, y]| self.cell(x, y))))
    }
}

fn key(key: Key, modifiers: Modifiers, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

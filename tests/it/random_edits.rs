//! Any sequence of edits, on any grid, can be undone and redone, and the cached canvas follows it.

use std::sync::Arc;

use fastrand::Rng;
use tilewright::edit::*;
use tilewright::geom::{CellPos, CellRect, CellSet, Motion, PixelPos, Turn, shapes};
use tilewright::model::*;

use crate::support::documents::{bytes, read};
use crate::support::drawn_map::{self, LEVEL, tile};
use crate::support::pictures::sheet_png;
use crate::support::{Screen, every_grid};

struct Hand<'a> {
    random: &'a mut Rng,
    document: &'a Document,
}

impl Hand<'_> {
    fn level(&self) -> &Level {
        self.document.levels.get(LEVEL).unwrap()
    }

    fn id(&mut self) -> Id {
        Id(self.random.u64(..))
    }

    fn layer(&mut self) -> Id {
        let layers = Vec::from_iter(self.level().all_layers().iter().map(|placed| placed.layer.id));
        self.random.choice(layers).unwrap_or_default()
    }

    fn objects(&mut self) -> Vec<Arc<Object>> {
        let all = Vec::from_iter(self.level().objects().map(|(_, object)| object.clone()));
        self.random.choose_multiple(all, 2)
    }

    fn object_ids(&mut self) -> Vec<Id> {
        self.objects().iter().map(|object| object.id).collect()
    }

    fn cell(&mut self) -> CellPos {
        CellPos::new(self.random.i32(-2..10), self.random.i32(-2..10))
    }

    fn pixel(&mut self) -> PixelPos {
        PixelPos::new(self.random.i32(-30..200).into(), self.random.i32(-30..150).into())
    }

    fn cells(&mut self) -> CellSet {
        shapes::ellipse(CellRect::spanning(self.cell(), self.cell()))
    }

    fn tile(&mut self) -> Tile {
        Tile { flip: Flip::from(self.random.u8(..8)), ..tile(self.random.char('a'..='e')) }
    }

    fn region(&mut self) -> Region {
        let layers = self.level().all_layers().iter().map(|placed| placed.layer.id).collect();
        Region { layers, grid: self.level().grid, offset: PixelPos::ZERO, cells: self.cells().into() }
    }

    fn ink(&mut self) -> Ink {
        let stamp = Stamp::from_fn(CellRect::from_size(2, 2), |_| Some(CellContent::Tile(self.tile())));
        match self.random.u8(..5) {
            0 => Ink::Erase,
            1 => Ink::Random { stamp, seed: 1 },
            2 => Ink::solid(CellContent::Value(1)),
            _ => Ink::Pattern { stamp, origin: self.cell() },
        }
    }

    fn layer_change(&mut self) -> LayerChange {
        match self.random.u8(..6) {
            0 => LayerChange::Visible(self.random.bool()),
            1 => LayerChange::Opacity(self.random.f64()),
            2 => LayerChange::Offset(self.pixel() / 8.0),
            3 => LayerChange::Tint(Some(Color::rgb(self.random.u32(..1 << 24)))),
            4 => LayerChange::ObjectOrder(ObjectOrder::Feet),
            _ => LayerChange::Blend(BlendMode::Multiply),
        }
    }

    /// A script line's edit, for the kinds of layer that bring assets with them.
    fn scripted(&mut self) -> Option<Document> {
        let name = self.random.u8(..2);
        let line = match self.random.u8(..3) {
            0 => format!(r#"{{"do": "layer.add", "kind": "water", "name": "sea {name}"}}"#),
            1 => r#"{"do": "layer.add", "kind": "paint", "name": "paint"}"#.into(),
            _ => format!(
                r#"{{"do": "brush.stroke", "layer": "paint", "texture": "dirt", "radius": 20, "points": [[{}, 40]]}}"#,
                self.pixel().x
            ),
        };
        script::run(self.document.clone(), "script".as_ref(), &line, &tilewright::format::Disk)
            .ok()
            .map(|outcome| outcome.document)
    }

    fn edit(&mut self) -> Edit {
        let (layer, level, seed) = (self.layer(), LEVEL, self.id());
        let turn = self.random.choice([Turn::FlipAcross, Turn::FlipDown, Turn::Left, Turn::Right]).unwrap();
        match self.random.u8(..27) {
            0..6 => CellEdit::Paint { layer, cells: self.cells(), ink: self.ink() }.into(),
            6 => {
                let kinds = [
                    Content::Tiles(Default::default()),
                    Content::Objects(Default::default()),
                    Content::Group(Default::default()),
                ];
                LayerEdit::add_on_top(level, Layer::new(seed, "new", self.random.choice(kinds).unwrap())).into()
            }
            7 => LayerEdit::Remove { layer }.into(),
            8 => LayerEdit::Duplicate { layer, seed }.into(),
            9 => LayerEdit::Move {
                layer,
                parent: self.random.bool().then(|| self.layer()),
                index: self.random.usize(..3),
            }
            .into(),
            10 => LayerEdit::MergeDown { layer }.into(),
            11 => LayerEdit::Change { layer, change: self.layer_change() }.into(),
            12..15 => {
                let object = Object::standing(seed, Shape::Tile(self.tile()), self.pixel(), PixelPos::new(24.0, 40.0));
                ObjectEdit::Add { layer, objects: vec![object.into()] }.into()
            }
            15 => {
                let moved = self
                    .objects()
                    .into_iter()
                    .map(|it| Object { at: self.pixel(), rotation: 30.0, ..Object::clone(&it) }.into());
                ObjectEdit::Replace { objects: moved.collect() }.into()
            }
            16 => ObjectEdit::Remove { objects: self.object_ids() }.into(),
            17 => ObjectEdit::Restack {
                objects: self.object_ids(),
                to: self.random.choice([Restack::Back, Restack::Forward]).unwrap(),
            }
            .into(),
            18 => PropertyEdit::Set {
                owner: Owner::Objects(self.object_ids()),
                name: "at".into(),
                value: Value::Point(self.pixel()),
            }
            .into(),
            19 => LevelEdit::Resize {
                level,
                by: Margins { left: self.random.i32(-2..3), bottom: self.random.i32(-2..3), ..Margins::default() },
            }
            .into(),
            20 => LevelEdit::Duplicate { level, seed }.into(),
            21 => RegionEdit::Clear { region: self.region() }.into(),
            22 => RegionEdit::Move { region: self.region(), motion: Motion::Shift(self.pixel() / 2.0) }.into(),
            23 => RegionEdit::Move { region: self.region(), motion: Motion::Turn { turn, about: self.pixel() } }.into(),
            24 => RegionEdit::Paste {
                level,
                chosen: None,
                clip: self.region().clip(self.document).into(),
                at: self.pixel(),
                seed,
            }
            .into(),
            25 => {
                ReplaceTile { layers: vec![layer], within: Arc::default(), from: self.tile(), to: self.tile() }.into()
            }
            _ => {
                let image = tilewright::art::load_image("new.png", sheet_png(self.random.u32(3..8), 1)).unwrap();
                AssetEdit::ReloadSheet { tileset: drawn_map::TILESET, image: image.into() }.into()
            }
        }
    }
}

#[test]
fn random_edits_undo_redo_reopen_and_redraw_on_every_grid() {
    for (seed, grid) in (0..).zip(every_grid()) {
        let mut first = drawn_map::document(&"abcde... ".repeat(8));
        first.levels.get_mut(LEVEL).unwrap().grid = grid;
        let (mut random, mut history, mut screen) =
            (Rng::with_seed(seed), History::new(first.clone()), Screen::new([1.0, 0.25][seed as usize % 2]));
        for step in 0..120 {
            let document = history.document().clone();
            let mut hand = Hand { random: &mut random, document: &document };
            match hand.random.u8(..16) {
                0 => _ = history.undo(),
                1 => _ = hand.scripted().map(|document| history.commit("Script", document)),
                _ => _ = history.apply("Edit", hand.edit()).inspect_err(|_| assert!(*history.document() == document)),
            }
            assert!(screen.equals_a_fresh_render_of(history.document()), "{grid:?}, step {step}");
        }
        while history.redo() {}
        let last = bytes(history.document());
        assert!(history.steps_done() > 20, "{}", history.steps_done());
        assert_eq!(bytes(&read(&last).unwrap()), last);
        while history.undo() {}
        assert_eq!(bytes(history.document()), bytes(&first));
        assert!(screen.equals_a_fresh_render_of(history.document()));
        while history.redo() {}
        assert_eq!(bytes(history.document()), last);
    }
}

//! A small game on the library alone: it loads a document, steps the editor's physics, and draws the tiles itself.
//!
//! `cargo run --release --no-default-features --example game [MAP.tw.json]`

use std::collections::HashMap;
use std::error::Error;

use eframe::egui::{self, Align2, Color32, FontId, Key, Mesh, Rect, TextureHandle, pos2};
use tilewright::art::Pictures;
use tilewright::geom::{PixelPos, PixelRect};
use tilewright::model::{Color, Document, Id};
use tilewright::play::{Input, Outcome, Run, Start, TICKS_PER_SECOND};
use tilewright::render::{Renderer, VisibleTile, visible_tiles};

const MEADOW: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/meadow.tw.json");

struct Game {
    run: Run,
    pickups: usize,
    owed_ticks: f32,
    pictures: Pictures,
    textures: HashMap<(Id, Option<Color>), TextureHandle>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let document = tilewright::format::open(std::env::args().nth(1).as_deref().unwrap_or(MEADOW))?.document;
    // Terrain and water become plain tiles, which any engine can draw.
    let document = Renderer::default().bake_all(&document)?;
    let level = document.levels.first().ok_or("the document has no level")?;
    let pickups = level.objects_of_type("pickup").count();
    let run = Run::new(&document, level.id, Start::Level { fallback: None })?;
    let game = Game { run, pickups, owed_ticks: 0.0, pictures: Pictures::default(), textures: HashMap::new() };
    Ok(eframe::run_native(&level.name, Default::default(), Box::new(|_| Ok(Box::new(game))))?)
}

impl Game {
    fn play(&mut self, keys: &egui::InputState) {
        let [left, right, up, down, jump, use_] =
            [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Space, Key::E]
                .map(|it| keys.key_down(it));
        self.owed_ticks += keys.stable_dt.min(0.1) * TICKS_PER_SECOND as f32;
        while self.owed_ticks >= 1.0 {
            self.owed_ticks -= 1.0;
            self.run.tick(Input { left, right, up, down, jump, use_ });
        }
        if keys.key_pressed(Key::R)
            && let Err(error) = self.run.restart()
        {
            eprintln!("{error}");
        }
    }

    /// One textured square. `screen` leads from the level's pixels to the window's.
    fn quad(
        &mut self,
        ui: &egui::Ui,
        scene: &Document,
        tile: VisibleTile,
        screen: impl Fn(PixelPos) -> PixelPos,
    ) -> Option<Mesh> {
        let (picture, transparent) = (tile.art.picture, tile.art.transparent);
        let pixels = self.pictures.get(scene.images.get(picture.image)?, transparent)?;
        let texture = self.textures.entry((picture.image, transparent)).or_insert_with(|| {
            let size = [pixels.size.width as usize, pixels.size.height as usize];
            let image = egui::ColorImage::from_rgba_premultiplied(size, pixels.pixels.as_flattened());
            ui.ctx().load_texture("sheet", image, egui::TextureOptions::NEAREST)
        });
        let (mut mesh, sheet) = (Mesh::with_texture(texture.id()), pixels.size.extent());
        for corner in PixelRect::new(0.0, 0.0, 1.0, 1.0).corners() {
            let at = screen(tile.place.apply(corner));
            let source = PixelPos::from(picture.corner.map(f64::from)) + picture.size.extent().scaled(corner);
            let uv = pos2((source.x / sheet.x) as f32, (source.y / sheet.y) as f32);
            let color = Color32::WHITE.gamma_multiply(tile.opacity as f32);
            mesh.vertices.push(egui::epaint::Vertex { pos: pos2(at.x as f32, at.y as f32), uv, color });
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        Some(mesh)
    }

    fn draw(&mut self, ui: &egui::Ui, window: Rect) {
        let zoom = self.run.fit_to(PixelPos::new(window.width().into(), window.height().into()));
        let (scene, view, seconds) = (self.run.scene(), self.run.view(), self.run.state().seconds());
        let Some(level) = scene.levels.get(self.run.level()) else { return };
        for layer in level.all_layers() {
            let lag = (view.centre() - level.parallax_origin).scaled(PixelPos::new(1.0, 1.0) - layer.parallax);
            let (seen, corner) = (view.moved(-lag), ((view.min - lag) * zoom).round());
            for tile in visible_tiles(&scene, level, layer, seen, seconds) {
                let quad = self.quad(ui, &scene, tile, |at| (at * zoom).round() - corner);
                ui.painter().extend(quad.map(egui::Shape::mesh));
            }
        }
        let state = self.run.state();
        let status = match state.outcome {
            Outcome::Playing => format!(
                "Lives {}   Score {}   {} pickups in all",
                state.progress.lives, state.progress.score, self.pickups
            ),
            Outcome::Won => format!("You win, with {}. R plays again.", state.progress.score),
            Outcome::GameOver => "Game over. R plays again.".to_owned(),
        };
        let lines = [status.as_str()].into_iter().chain(state.fresh_messages()).collect::<Vec<_>>().join("\n");
        ui.painter().text(pos2(12.0, 12.0), Align2::LEFT_TOP, lines, FontId::proportional(20.0), Color32::WHITE);
    }
}

impl eframe::App for Game {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        ui.input(|keys| self.play(keys));
        self.draw(ui, ui.max_rect());
        ui.ctx().request_repaint();
    }
}

use super::canvas::Canvas;
use super::ink::Ink;
use super::layers::{self, Drawing, Setting};
use super::pass::Pass;
use super::raster::RasterRect;
use crate::art::premultiplied;
use crate::model::{Level, PlacedLayer};

/// Layers made ready to be flattened, piece by piece and on any thread, within one window.
pub(super) struct Stack<'a> {
    pass: Pass<'a>,
    layers: Vec<(Ink, Box<dyn Drawing + 'a>)>,
    samples: i64,
}

/// How many samples along a pixel's side reach every cell, or as many as are allowed.
pub(super) fn samples(level: &Level, scale: f64, most: u32) -> u32 {
    let cell = f64::from(level.grid.cell.width.min(level.grid.cell.height)) * scale;
    ((1.0 / cell).ceil() as u32).clamp(1, most.clamp(1, 16)).next_power_of_two()
}

impl<'a> Stack<'a> {
    pub fn new(mut pass: Pass<'a>, layers: &[PlacedLayer<'a>], window: RasterRect) -> Self {
        let area = window.grown(1).area(pass.scale);
        let samples = samples(pass.level, pass.scale, pass.options.most_samples);
        pass.scale *= f64::from(samples);
        let layers = Setting::of_shown(pass.level, layers, &pass.options)
            .filter_map(|(layer, setting)| Some((setting.ink, layers::prepare(&pass, layer, &setting, area)?)))
            .collect();
        Self { pass, layers, samples: samples.into() }
    }

    pub fn draw(&self, window: RasterRect) -> Canvas {
        let mut canvas = Canvas::new(window.magnified(self.samples));
        if let Some(color) = self.pass.level.background.filter(|_| self.pass.options.background) {
            canvas.fill(canvas.window, premultiplied(color.0));
        }
        for (ink, layer) in &self.layers {
            canvas.ink = *ink;
            layer.draw(&self.pass, &mut canvas);
        }
        if self.samples > 1 {
            canvas.pixmap = canvas.pixmap.resized(window.size());
            canvas.window = window;
            canvas.motion.area = canvas.motion.area.reduced(self.samples);
        }
        canvas
    }
}

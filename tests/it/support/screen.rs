//! The canvas with no window.

use tilewright::art::Pixmap;
use tilewright::geom::PixelPos;
use tilewright::model::Document;
use tilewright::render::{Band, Options, Pages, RasterRect, Renderer, Viewport};

/// What the window does with pages, with a pixmap for its texture.
pub struct Screen {
    renderer: Renderer,
    pub pages: Pages,
    ring: Pixmap,
    pub view: Viewport,
}

impl Screen {
    pub fn new(scale: f64) -> Self {
        let window = RasterRect::new(-40, -30, 150, 100);
        let (ring, view) = (
            Pages::ring_for(window.size()),
            Viewport { window, scale, time: 0.0, emphasised: None, terrain_colors: false },
        );
        Self { renderer: Renderer::default(), pages: Pages::new(ring), ring: Pixmap::new(ring), view }
    }

    /// Returns how many pixels were drawn.
    pub fn update(&mut self, document: &Document) -> usize {
        let level = document.levels.first().unwrap();
        let empty = Band { layers: Vec::new(), parallax: PixelPos::ZERO, water: None };
        let band = Band::all(level, false).pop().unwrap_or(empty);
        let patches = self.pages.update(&self.renderer, document, level, &band, &self.view);
        for patch in &patches {
            for (y, row) in (patch.corner[1]..).zip(patch.pixmap.pixels.chunks(patch.pixmap.size.width as usize)) {
                let start = y * self.ring.size.width as usize + patch.corner[0];
                self.ring.pixels[start..][..row.len()].copy_from_slice(row);
            }
        }
        patches.iter().map(|patch| patch.pixmap.pixels.len()).sum()
    }

    pub fn equals_a_fresh_render_of(&mut self, document: &Document) -> bool {
        self.update(document);
        while self.pages.is_rough() {
            self.update(document);
        }
        let (Viewport { window, scale, time, emphasised, .. }, ring) = (self.view, self.ring.size);
        let wrapped =
            |start: i64, offset: u32, length: u32| (start + i64::from(offset)).rem_euclid(length.into()) as u32;
        let cached = Pixmap::from_fn(window.size(), |x, y| {
            self.ring.get(wrapped(window.left, x, ring.width), wrapped(window.top, y, ring.height))
        });
        let options = Options { time, emphasised, ..Options::default() };
        cached == self.renderer.render(document, document.levels.first().unwrap(), window.area(scale), scale, &options)
    }
}

//! Shows a level: one texture and one mesh for each band, patched where the document or the view has changed.

use egui::{Color32, ColorImage, Mesh, Painter, Rect, TextureFilter, TextureHandle, TextureOptions, TextureWrapMode};

use super::water_view::WaterView;
use crate::geom::{PixelPos, PixelRect, Size};
use crate::model::{Document, Id};
use crate::render::{Band, Options, Pages, RasterRect, Renderer, Viewport};

/// Enlarged pixels stay square. Reduced ones are never less than half their size, so four of them make an average.
pub(super) const SAMPLING: TextureOptions = TextureOptions {
    magnification: TextureFilter::Nearest,
    minification: TextureFilter::Linear,
    wrap_mode: TextureWrapMode::Repeat,
    mipmap_mode: None,
};
/// At 150% some screen pixels fall exactly between two of the texture's. This sends them all the same way.
const TEXEL_BIAS: f64 = 1.0 / 512.0;
/// With cells smaller than this many screen pixels, animations stand still.
const SMALLEST_ANIMATED_CELL: f64 = 4.0;

pub struct Scene<'a> {
    pub document: &'a Document,
    pub level: Id,
    /// The stored pixel at the view's top left corner.
    pub top_left: PixelPos,
    /// Points to one of the level's pixels.
    pub zoom: f64,
    /// In seconds. `None` pauses all animation.
    pub time: Option<f64>,
    /// Dims every other layer.
    pub emphasised: Option<Id>,
    pub parallax: bool,
    /// Shows terrains without art by their colours.
    pub terrain_colors: bool,
}

#[derive(Default)]
pub struct LevelView {
    bands: Vec<BandView>,
    /// Where animations stand while they are paused.
    time: f64,
}

impl LevelView {
    /// Costs what has changed since the last call. Asks for a repaint only to refine the picture or to animate it.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, renderer: &Renderer, scene: &Scene) {
        let Some(level) = scene.document.levels.get(scene.level) else { return };
        if !(rect.is_positive() && scene.zoom.is_normal() && scene.zoom > 0.0) {
            return;
        }
        let (painter, context) = (painter.with_clip_rect(rect), painter.ctx());
        let view = PixelPos::new(rect.width().into(), rect.height().into()) / scene.zoom;
        let zoom = scene.zoom * f64::from(context.pixels_per_point());
        let (scale, ring) = scale_and_ring(view, zoom, context.input(|input| input.max_texture_side));
        let cell = f64::from(level.grid.cell.width.max(level.grid.cell.height)) * zoom;
        let running = scene.time.filter(|_| cell >= SMALLEST_ANIMATED_CELL);
        self.time = running.unwrap_or(self.time);

        let mut bands = Band::all(level, scene.parallax);
        if cell >= SMALLEST_ANIMATED_CELL {
            bands = bands.into_iter().flat_map(|band| band.split_at_water(scene.document, level)).collect();
        }
        self.bands.truncate(bands.len());
        for (index, band) in bands.iter().enumerate() {
            if index == self.bands.len() {
                self.bands.push(BandView::new(context, ring));
            }
            let shown = &mut self.bands[index];
            shown.make_room(context, ring);
            let top_left = scene.top_left - band.shift(level, scene.top_left + view / 2.0);
            let window = RasterRect::covering(PixelRect::at(top_left, view), scale).grown(1);
            let viewport = Viewport {
                window,
                scale,
                time: self.time,
                emphasised: scene.emphasised,
                terrain_colors: scene.terrain_colors,
            };
            for patch in shown.pages.update(renderer, scene.document, level, band, &viewport) {
                let image = color_image(patch.pixmap.size, bytemuck::pod_collect_to_vec(&patch.pixmap.pixels));
                shown.texture.set_partial(patch.corner, image, SAMPLING);
            }
            let projection = Projection::new(&painter, rect, top_left * zoom, zoom / scale);
            let options =
                Options { time: self.time, emphasised: scene.emphasised, bare_water: band.water, ..Options::default() };
            if let Some(water) =
                renderer.moving_water(scene.document, level, PixelRect::at(top_left, view), zoom, &options)
            {
                shown.water.paint(&painter, water, running.is_some(), |at| projection.point(at * scale));
            }
            painter.add(shown.mesh(&projection));

            if shown.pages.is_rough() {
                context.request_repaint();
            } else if let Some((now, next)) = running.zip(shown.pages.next_frame()) {
                context.request_repaint_after_secs((next - now) as f32);
            }
        }
    }
}

/// The power of two at which to draw for a zoom, and the size of ring that then holds `view`.
fn scale_and_ring(view: PixelPos, zoom: f64, longest_texture: usize) -> (f64, Size) {
    let mut scale = (zoom.log2() - 1e-6).ceil().min(0.0).exp2();
    loop {
        // The window is rounded outwards and has a margin for filtering.
        let ring = Pages::ring_for([view.x, view.y].map(|length| (length * scale + 4.0) as u32).into());
        if ring.width.max(ring.height) as usize <= longest_texture || scale < zoom / 64.0 {
            return (scale, ring);
        }
        scale /= 2.0;
    }
}

pub(super) fn color_image(size: Size, pixels: Vec<Color32>) -> ColorImage {
    ColorImage::new([size.width as usize, size.height as usize], pixels)
}

/// From a band's raster to the screen, on whole screen pixels.
struct Projection {
    /// The screen pixel at which the raster's 0, 0 lies.
    origin: PixelPos,
    /// Screen pixels to one of the raster's.
    magnification: f64,
    pixels_per_point: f64,
    clip: PixelRect,
}

impl Projection {
    /// `scrolled` is how many screen pixels the raster's 0, 0 lies before the corner of `rect`.
    fn new(painter: &Painter, rect: Rect, scrolled: PixelPos, magnification: f64) -> Self {
        let pixels_per_point = f64::from(painter.pixels_per_point());
        let pixel = |at: egui::Pos2| PixelPos::new(at.x.into(), at.y.into()) * pixels_per_point;
        let clip = PixelRect { min: pixel(rect.min).round(), max: pixel(rect.max).round() };
        Self { origin: (pixel(rect.min) - scrolled).round(), magnification, pixels_per_point, clip }
    }

    fn point(&self, in_raster: PixelPos) -> egui::Pos2 {
        let at = (in_raster * self.magnification + self.origin) / self.pixels_per_point;
        egui::pos2(at.x as f32, at.y as f32)
    }

    fn screen_from_raster(&self, rect: RasterRect) -> PixelRect {
        let area = rect.area(1.0 / self.magnification).moved(self.origin);
        PixelRect { min: area.min.round(), max: area.max.round() }.intersection(self.clip)
    }
}

struct BandView {
    pages: Pages,
    texture: TextureHandle,
    water: WaterView,
}

impl BandView {
    fn new(context: &egui::Context, ring: Size) -> Self {
        let blank = color_image(ring, bytemuck::zeroed_vec(ring.width as usize * ring.height as usize));
        Self {
            pages: Pages::new(ring),
            texture: context.load_texture("level", blank, SAMPLING),
            water: WaterView::default(),
        }
    }

    /// The ring only grows, so zooming back and forth makes no new textures.
    fn make_room(&mut self, context: &egui::Context, needed: Size) {
        let ring = self.pages.ring();
        if needed.width > ring.width || needed.height > ring.height {
            *self = Self::new(context, Size::new(needed.width.max(ring.width), needed.height.max(ring.height)));
        }
    }

    /// Covers only the pages that hold something, since software drawing pays for every pixel.
    fn mesh(&self, projection: &Projection) -> Mesh {
        let mut runs: Vec<RasterRect> = Vec::new();
        for page in self.pages.inked() {
            match runs.last_mut().filter(|run| run.top == page.top && run.right == page.left) {
                Some(run) => run.right = page.right,
                None => runs.push(page),
            }
        }
        let (mut mesh, ring) = (Mesh::with_texture(self.texture.id()), self.pages.ring().extent());
        for area in runs.into_iter().map(|run| projection.screen_from_raster(run)).filter(|area| area.has_area()) {
            let [min, max] = [area.min, area.max].map(|at| {
                let texel = (at - projection.origin) / projection.magnification + [TEXEL_BIAS; 2].into();
                PixelPos::new(texel.x / ring.x, texel.y / ring.y)
            });
            // Far from the origin an `f32` has no digits to spare for whole turns of the ring.
            let turns = PixelPos::new(min.x.floor(), min.y.floor());
            let points = [area.min, area.max].map(|at| at / projection.pixels_per_point);
            mesh.add_rect_with_uv(egui_rect(points), egui_rect([min - turns, max - turns]), Color32::WHITE);
        }
        mesh
    }
}

fn egui_rect(corners: [PixelPos; 2]) -> Rect {
    let [min, max] = corners.map(|at| egui::pos2(at.x as f32, at.y as f32));
    Rect { min, max }
}

//! Choosing the colours of a palette swap.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Dialog, Editor, Latest, fresh_id};
use crate::art::{Pictures, Pixel, Pixmap, decode_recolored, straight};
use crate::edit::{CellContent, EditError, Stamp, SwapEdit, unused_name};
use crate::geom::{PixelPos, Size};
use crate::model::{Color, ColorPair, Document, Id, Image, PaletteSwap, Tile, Tileset};

/// The most colours that are offered as swatches. Any other can be taken from the picture.
const MOST_SWATCHES: usize = 40;

pub struct SwapDraft {
    tileset: Id,
    pub name: String,
    pub swap: PaletteSwap,
    pub is_new: bool,
    /// The original's commonest colours.
    pub swatches: Vec<Color>,
    /// A picture of the original's tiles.
    sample: Arc<Image>,
    transparent: Option<Color>,
    original: Arc<Pixmap>,
    preview: Latest<Vec<ColorPair>, Pixmap>,
}

impl SwapDraft {
    /// The tiles in the colours chosen so far, or as they were a moment ago.
    pub fn preview(&mut self, editor: &mut Editor) -> Arc<Pixmap> {
        let (data, transparent, colors) = (self.sample.data.clone(), self.transparent, self.swap.colors.clone());
        let recolor =
            move || data.and_then(|data| decode_recolored(&data.0, transparent, &colors).ok()).unwrap_or_default();
        self.preview.follow(&editor.jobs, &self.swap.colors, recolor);
        self.preview.last().unwrap_or(&self.original).clone()
    }

    /// The original's colour at a pixel of the preview.
    pub fn color_at(&self, at: PixelPos) -> Option<Color> {
        opaque(self.original.get(at.x as u32, at.y as u32)).filter(|_| at.x >= 0.0 && at.y >= 0.0)
    }

    /// Lists a colour as one to replace, unless it is listed already.
    pub fn add_color(&mut self, color: Color) {
        if self.swap.colors.iter().all(|&[from, _]| from != color) {
            self.swap.colors.push([color, color]);
        }
    }
}

fn opaque(pixel: Pixel) -> Option<Color> {
    let [red, green, blue, alpha] = straight(pixel);
    (alpha > 0).then_some(Color([red, green, blue, u8::MAX]))
}

fn commonest_colors(picture: &Pixmap) -> Vec<Color> {
    let mut counts = FxHashMap::<Color, usize>::default();
    picture.pixels.iter().filter_map(|&pixel| opaque(pixel)).for_each(|color| *counts.entry(color).or_default() += 1);
    let mut colors = Vec::from_iter(counts);
    colors.sort_unstable_by_key(|&(color, count)| (Reverse(count), color.0));
    colors.truncate(MOST_SWATCHES);
    colors.sort_by_key(|&(color, _)| hue_and_brightness(color));
    colors.into_iter().map(|(color, _)| color).collect()
}

/// Puts the shades of one colour side by side.
fn hue_and_brightness(Color(channels): Color) -> (i32, i32) {
    let [red, green, blue, _] = channels.map(f64::from);
    let radians = (3f64.sqrt() * (green - blue)).atan2(2.0 * red - green - blue);
    (radians.round() as i32, (red + 2.0 * green + blue) as i32)
}

/// A tileset's sheet or, for a collection, its first tiles side by side.
fn sample(document: &Document, tileset: &Tileset, pictures: &Pictures) -> Option<Arc<Image>> {
    const COLUMNS: u32 = 8;
    const LARGEST_TILE: u32 = 256;
    if let Some(sheet) = tileset.sheet {
        return document.images.get(sheet.image).cloned();
    }
    let cell = Size::from(<[u32; 2]>::from(tileset.tile_size).map(|side| side.clamp(1, LARGEST_TILE)));
    let art = |tile| {
        let part = tileset.art(tile)?.picture;
        let size = Size::new(part.size.width.min(cell.width), part.size.height.min(cell.height));
        Some(pictures.get(document.images.get(part.image)?, None)?.cropped(part.corner, size))
    };
    let tiles: Vec<_> = tileset.tile_ids().into_iter().filter_map(art).take((COLUMNS * COLUMNS) as usize).collect();
    let count = tiles.len() as u32;
    let size = Size::new(count.min(COLUMNS) * cell.width, count.div_ceil(COLUMNS) * cell.height);
    let picture = Pixmap::from_fn(size, |x, y| {
        let tile = tiles.get((y / cell.height * COLUMNS + x / cell.width) as usize);
        tile.map_or([0; 4], |tile| tile.get(x % cell.width, y % cell.height))
    });
    Some(Image::new("", size, picture.to_png()).into())
}

impl Editor {
    /// Opens the dialog for the shown palette swap or, if `is_new`, for one that starts as the shown tileset looks.
    pub(super) fn draft_swap(&mut self, is_new: bool) {
        let (Some(shown), document) = (self.shown_tileset(), self.tab().document().clone()) else { return };
        let swap = shown.swap.clone().unwrap_or(PaletteSwap { original: shown.id, colors: Vec::new() });
        let unused = || unused_name(&shown.name, |name| document.tilesets.named(name).is_some());
        let (tileset, name) = if is_new { (fresh_id(), unused()) } else { (shown.id, shown.name.clone()) };
        let (renderer, tab) = (self.renderer.clone(), self.tab().id);
        let prepare = move || {
            let plain = document.tilesets.get(swap.original)?;
            let sample = sample(&document, plain, renderer.pictures())?;
            let transparent = plain.sheet.and_then(|it| it.transparent);
            let original = renderer.pictures().get(&sample, transparent)?;
            let (swatches, preview) = (commonest_colors(&original), Latest::default());
            Some(SwapDraft { tileset, name, swap, is_new, swatches, sample, transparent, original, preview })
        };
        self.jobs.spawn("Listing colours", prepare, move |editor, draft| match draft {
            Some(draft) if editor.tab().id == tab => editor.dialogs.push(Dialog::Swap(draft.into())),
            Some(_) => {}
            None => editor.notices.refusal("The tileset's picture is missing, so it has no colours to swap."),
        });
    }

    /// Adds or changes the palette swap, and shows it in the palette. A new one is taken up to paint with.
    pub fn accept_swap(&mut self, draft: &SwapDraft) -> Result<(), EditError> {
        let (mut swap, tileset, is_new) = (draft.swap.clone(), draft.tileset, draft.is_new);
        swap.colors.retain(|[from, to]| from != to);
        let label = if is_new { "Add Palette Swap" } else { "Change Palette Swap" };
        self.try_apply_then(label, SwapEdit::Put { tileset, name: draft.name.clone(), swap }, move |editor| {
            let kit = &mut editor.tab_mut().kit;
            let shown = kit.tileset.replace(tileset);
            let in_hand = kit.tile_stamp.tiles().find(|tile| Some(tile.tileset) == shown).map(|tile| tile.id);
            let first = || editor.shown_tileset()?.tile_ids().first().copied();
            if let Some(tile) = in_hand.or_else(first).filter(|_| is_new) {
                editor.choose_tiles(Stamp::single(CellContent::Tile(Tile::new(tileset, tile))));
            }
        })
    }
}

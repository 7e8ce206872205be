//! How a sheet seems to be cut, going by its pixels.

use crate::art::{Pixel, Pixmap};
use crate::edit::SheetCut;
use crate::geom::Size;
use crate::model::Color;

const USUAL_TILES: [u32; 10] = [16, 32, 24, 48, 64, 8, 20, 40, 96, 128];
const MOST_SAMPLES: usize = 300_000;
/// Weaker evidence than this is no reason to leave the cut that the sheet's size suggests.
const LEAST_EVIDENCE: f64 = 1.0;

/// The cut along which the picture changes most abruptly, or where none stands out, the one that suits tiles of `cell`.
pub(super) fn likeliest_cut(sheet: &Pixmap, cell: Size) -> SheetCut {
    let Size { width, height } = sheet.size;
    let sides = [changes(width, height, |x, y| sheet.get(x, y)), changes(height, width, |y, x| sheet.get(x, y))];
    let evidence = |cut: &SheetCut| {
        let tiles = sides.iter().zip([cut.tile_size.width, cut.tile_size.height]);
        let seams = Vec::from_iter(tiles.flat_map(|(changes, tile)| seams(changes, tile, cut)));
        // A mean would favour blocks of tiles, and a sum any small size that divides the true one.
        seams.iter().sum::<f64>() / (seams.len().max(1) as f64).sqrt()
    };
    let by_size = SheetCut::guess(sheet.size, cell);
    let tiles = USUAL_TILES.map(Size::square).into_iter().filter(|it| it.width <= width && it.height <= height);
    let others = tiles.flat_map(|tile| [SheetCut::guess(sheet.size, tile), SheetCut::plain(tile)]);
    let first = (by_size, evidence(&by_size).max(LEAST_EVIDENCE));
    others.map(|cut| (cut, evidence(&cut))).fold(first, |best, it| if it.1 > best.1 { it } else { best }).0
}

/// How much each line across a side differs from the next.
fn changes(length: u32, breadth: u32, pixel: impl Fn(u32, u32) -> Pixel) -> Vec<f64> {
    // An odd step meets tiles at each of their rows in turn.
    let step = (length as usize * breadth as usize / MOST_SAMPLES) | 1;
    let change = |at: u32| {
        let channels = (0..breadth).step_by(step).flat_map(|line| pixel(at - 1, line).into_iter().zip(pixel(at, line)));
        channels.map(|(one, other)| f64::from(one.abs_diff(other))).sum()
    };
    (1..length).map(change).collect()
}

/// How far the change at the start of each tile exceeds those around it, as a share of theirs.
fn seams(changes: &[f64], tile: u32, cut: &SheetCut) -> impl Iterator<Item = f64> {
    const AROUND: usize = 3;
    let (tile, pitch) = (tile as usize, (tile + cut.spacing).max(1) as usize);
    (cut.margin as usize + pitch - 1..changes.len().saturating_sub(tile.saturating_sub(1))).step_by(pitch).filter_map(
        move |at| {
            let near = changes.get(at.saturating_sub(AROUND)..changes.len().min(at + AROUND + 1))?;
            let usual = near.iter().sum::<f64>() / near.len() as f64;
            changes.get(at).filter(|_| usual > 0.0).map(|change| change / usual - 1.0)
        },
    )
}

/// Pure magenta, in a sheet with no transparency of its own, stands for none by an old custom.
pub(super) fn key_color(sheet: &Pixmap) -> Option<Color> {
    const MAGENTA: Color = Color::rgb(0xff00ff);
    let samples = || sheet.pixels.iter().step_by((sheet.pixels.len() / MOST_SAMPLES) | 1);
    (samples().all(|pixel| pixel[3] == u8::MAX) && samples().any(|pixel| *pixel == MAGENTA.0)).then_some(MAGENTA)
}

//! The tile size, offset and separator lines that a picture seems to have.
//!
//! A few lines of pixels along each side suggest cuts. Each is then tried on the whole picture.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::{Axis, Cut, KnownTiles, Survey};
use crate::art::{Pixel, Pixmap};
use crate::geom::Size;

/// Always tried. The first is proposed for a picture that does not repeat.
const USUAL_TILES: [u32; 3] = [16, 8, 32];
const TILES: RangeInclusive<u32> = 6..=128;
/// How many sizes each side suggests.
const SUGGESTED_TILES: usize = 3;
const SAMPLED_PIXELS: usize = 150_000;
const THICKEST_SEPARATOR: usize = 8;

pub fn guess_cut(picture: &Pixmap) -> Cut {
    let Size { width, height } = picture.size;
    let sides =
        [Side::new(width, height, |x, y| picture.get(x, y)), Side::new(height, width, |y, x| picture.get(x, y))];
    let suggested = sides.each_ref().map(Side::likely_tiles);
    let squares = USUAL_TILES.iter().chain(suggested.iter().flatten()).map(|&side| [side; 2]);
    let oblong = suggested[0].first().zip(suggested[1].first()).map(|(&width, &height)| [width, height]);
    let cuts = squares.chain(oblong).collect::<IndexSet<_>>().into_iter().flat_map(|[width, height]| {
        let (across, down) = (sides[0].axes(width), sides[1].axes(height));
        across
            .into_iter()
            .flat_map(move |x| down.clone().into_iter().map(move |y| Cut { axes: [x, y], merge_flips: false }))
    });

    // The cheapest cut wins. A larger tile costs more, or blocks of tiles would pass for tiles.
    let (mut best, mut least) = (Cut::plain(Size::square(USUAL_TILES[0])), f64::MAX);
    for cut in cuts {
        // A line that every tile has along its edge stays in the tiles, unless leaving it out saves some.
        let [across, down] = cut.axes.map(|axis| f64::from(axis.tile + axis.separator));
        let cost_of_tile = (across * down).powf(0.25);
        let cells = cut.axes[0].starts(width).len() * cut.axes[1].starts(height).len();
        let most = ((least / cost_of_tile) as usize).min(cells / 2);
        let cost = Survey::up_to(picture, cut, &KnownTiles::default(), most)
            .filter(|it| !it.hardly_repeats())
            .map(|it| it.new_tiles() as f64 * cost_of_tile);
        if let Some(cost) = cost.filter(|&cost| cost < least) {
            (best, least) = (cut, cost);
        }
    }
    best
}

/// Evenly spaced lines of one colour.
#[derive(Clone, Copy, Debug)]
struct Separators {
    /// Where the first screen starts.
    offset: u32,
    /// The pixels from one line to the next.
    span: u32,
    thickness: u32,
}

/// The picture as seen along its width or along its height.
struct Side {
    /// Some of the lines of pixels that run that way.
    lines: Vec<Vec<Pixel>>,
    separators: Vec<Separators>,
}

impl Side {
    fn new(length: u32, breadth: u32, pixel: impl Fn(u32, u32) -> Pixel) -> Self {
        // An odd step meets tiles at each of their rows in turn.
        let step = (length as usize * breadth as usize / SAMPLED_PIXELS) | 1;
        let lines = (0..breadth).step_by(step).map(|line| (0..length).map(|at| pixel(at, line)).collect()).collect();
        let color = |at: u32| Some(pixel(at, 0)).filter(|&first| (1..breadth).all(|line| pixel(at, line) == first));
        Self { lines, separators: separators(&Vec::from_iter((0..length).map(color))) }
    }

    /// The lengths that most often divide the distance from a detail to its next copy.
    fn likely_tiles(&self) -> Vec<u32> {
        const DETAIL: usize = 6;
        let reach = self.separators.first().map_or(usize::MAX, |lines| (lines.span + lines.thickness) as usize);
        let (offset, mut distances) = (self.separators.first().map_or(0, |lines| lines.offset), FxHashMap::default());
        for screen in self.lines.iter().flat_map(|line| line[offset as usize..].chunks(reach)) {
            let mut last_seen = FxHashMap::default();
            for (at, detail) in (0u32..).zip(screen.windows(DETAIL)).filter(|(_, it)| it[0] != it[1]) {
                last_seen.insert(detail, at).inspect(|before| *distances.entry(at - before).or_insert(0u64) += 1);
            }
        }
        let all: u64 = distances.values().sum();
        let above_chance = |tile: u32| {
            let divided = distances.iter().filter(|(distance, _)| *distance % tile == 0);
            divided.map(|(_, count)| count).sum::<u64>().saturating_sub(all / u64::from(tile))
        };
        let mut tiles: Vec<_> = TILES.map(|tile| (Reverse(above_chance(tile)), tile)).filter(|it| it.0.0 > 0).collect();
        tiles.sort_unstable();
        let mut tiles: Vec<_> = tiles.into_iter().take(SUGGESTED_TILES).map(|(_, tile)| tile).collect();
        tiles.extend(self.separators.iter().map(|lines| lines.span).filter(|span| TILES.contains(span)));
        tiles
    }

    /// The ways to lay tiles of this length that are worth trying, the plainest first.
    fn axes(&self, tile: u32) -> IndexSet<Axis> {
        let different_pieces = |&offset: &u32| {
            let pieces = |line: &Vec<Pixel>| {
                let pieces = line.get(offset as usize..).unwrap_or_default().chunks_exact(tile as usize);
                pieces.map(|piece| xxh3_64(piece.as_flattened())).collect::<Vec<_>>()
            };
            self.lines.iter().flat_map(pieces).collect::<FxHashSet<_>>().len()
        };
        let shifted = Axis { offset: (0..tile).min_by_key(different_pieces).unwrap_or(0), ..Axis::plain(tile) };
        let between = self.separators.iter().filter(|lines| lines.span % tile == 0);
        let between =
            between.map(|it| Axis { tile, offset: it.offset, screen: it.span / tile, separator: it.thickness });
        [Axis::plain(tile), shifted].into_iter().chain(between).collect()
    }
}

/// `colors` has the colour of each line across the side, where that line has only one.
fn separators(colors: &[Option<Pixel>]) -> Vec<Separators> {
    const MOST_TRIED: usize = 4;
    let (mut runs, mut at) = (IndexMap::<Pixel, Vec<Range<usize>>>::new(), 0);
    for run in colors.chunk_by(|a, b| a == b) {
        if let Some(color) = run[0].filter(|_| run.len() <= THICKEST_SEPARATOR) {
            runs.entry(color).or_default().push(at..at + run.len());
        }
        at += run.len();
    }
    let evenly_spaced = |runs: &Vec<Range<usize>>| {
        let border = runs.first().filter(|run| run.start == 0).map_or(0, |run| run.end);
        let inner: Vec<_> = runs.iter().filter(|run| run.start > 0 && run.end < colors.len()).collect();
        let first = inner.first()?;
        let (thickness, span) = (first.len(), inner.get(1).map_or(first.start - border, |next| next.start - first.end));
        let period = span + thickness;
        let expected = (first.start % period..).step_by(period).skip_while(|&start| start == 0);
        let expected = expected.take_while(|start| start + thickness < colors.len()).map(|it| it..it + thickness);
        let lines = Separators { offset: (first.end % period) as u32, span: span as u32, thickness: thickness as u32 };
        expected.eq(inner.into_iter().cloned()).then_some(lines)
    };
    runs.values().filter_map(evenly_spaced).take(MOST_TRIED).collect()
}

//! Objects that the player does not see, as `render --markers` shows them.

use super::canvas::Canvas;
use super::lettering::{LETTER, inks};
use super::pass::Pass;
use super::raster::RasterRect;
use crate::art::premultiplied;
use crate::geom::{PixelPos, PixelRect, Transform, distance_to_segment};
use crate::model::{Align, Color, Object, Shape, Text};

pub(super) const DEFAULT_COLOR: Color = Color::rgb(0xf0b429);
/// How far a marker reaches past its object, in raster pixels.
pub(super) const REACH: f64 = 5.0;
const LINE_RADIUS: f64 = 0.75;
const POINT_RADIUS: f64 = 4.0;
const FILL_SHARE: f64 = 0.2;

pub(super) fn draw(pass: &Pass, canvas: &mut Canvas, object: &Object, offset: PixelPos, color: Color) {
    let raster_from_layer = Transform::translation(offset).then(Transform::scale([pass.scale; 2].into()));
    let outline: Vec<_> = object.outline().into_iter().map(|point| raster_from_layer.apply(point)).collect();
    let rect = RasterRect::covering(PixelRect::around(outline.iter().copied()).grown(REACH), 1.0);
    if let Shape::Text(text) = &object.shape {
        let Some(own_from_raster) = object.transform().then(raster_from_layer).inverse() else { return };
        let block = TextBlock::new(text, object.own_box());
        return shade(canvas, rect, text.color, |_| |at| f64::from(block.inks(own_from_raster.apply(at))));
    }
    let closed = !matches!(object.shape, Shape::Polyline(_));
    let edges =
        outline.iter().zip(outline.iter().cycle().skip(1)).take(outline.len().saturating_sub(usize::from(!closed)));
    let radius = if object.bounds().size() == PixelPos::ZERO { POINT_RADIUS } else { LINE_RADIUS };
    shade(canvas, rect, color, |y| {
        let is_near =
            |(from, to): &(&PixelPos, &PixelPos)| from.y.min(to.y) - REACH < y && y < from.y.max(to.y) + REACH;
        let near: Vec<_> = edges.clone().filter(is_near).map(|(&from, &to)| (from, to)).collect();
        let crossed = near.iter().filter(|(from, to)| closed && (from.y > y) != (to.y > y));
        let crossings: Vec<_> =
            crossed.map(|(from, to)| from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x)).collect();
        move |at| {
            let distance = near.iter().map(|&(from, to)| distance_to_segment(at, from, to)).fold(f64::MAX, f64::min);
            let is_inside = crossings.iter().filter(|&&x| at.x < x).count() % 2 == 1;
            (radius + 0.5 - distance).clamp(if is_inside { FILL_SHARE } else { 0.0 }, 1.0)
        }
    });
}

/// `row_at` takes the height of a row, and gives the coverage of any pixel in it.
fn shade<Row: Fn(PixelPos) -> f64>(canvas: &mut Canvas, rect: RasterRect, color: Color, row_at: impl Fn(f64) -> Row) {
    let (rect, [red, green, blue, alpha]) = (rect.intersection(canvas.window), color.0);
    for y in (rect.top..rect.bottom).filter(|_| !rect.is_empty()) {
        let (middle, coverage) = (y as f64 + 0.5, row_at(y as f64 + 0.5));
        let alpha = |x: i64| (f64::from(alpha) * coverage(PixelPos::new(x as f64 + 0.5, middle))) as u8;
        let row: Vec<_> = (rect.left..rect.right).map(|x| premultiplied([red, green, blue, alpha(x)])).collect();
        canvas.draw_row(rect.left, y, &row, false);
    }
}

/// Text laid out in its box.
struct TextBlock {
    lines: Vec<Vec<char>>,
    area: PixelRect,
    align: [Align; 2],
    /// The side of one of the face's pixels.
    dot: f64,
}

impl TextBlock {
    fn new(text: &Text, area: PixelRect) -> Self {
        let dot = (text.size / 8.0).max(1.0);
        let room = if text.wrap { (area.width() / dot / f64::from(LETTER.width)) as usize } else { usize::MAX };
        let mut lines = Vec::new();
        for paragraph in text.text.lines() {
            let mut line = Vec::new();
            for word in paragraph.split_inclusive(' ') {
                if !line.is_empty() && line.len() + word.trim_end().chars().count() > room {
                    lines.push(std::mem::take(&mut line));
                }
                line.extend(word.chars());
            }
            lines.push(line);
        }
        Self { lines, area, align: text.align, dot }
    }

    fn inks(&self, at: PixelPos) -> bool {
        let dots_into = |from_edge: f64, room: f64, dots: usize, align: Align| {
            let share = match align {
                Align::Start => 0.0,
                Align::Centre => 0.5,
                Align::End => 1.0,
            };
            let dots = (from_edge - (room - dots as f64 * self.dot) * share) / self.dot;
            (dots >= 0.0 && from_edge <= room).then_some(dots as u32)
        };
        let (inside, room) = (at - self.area.min, self.area.size());
        let inked = || {
            let y = dots_into(inside.y, room.y, self.lines.len() * LETTER.height as usize, self.align[1])?;
            let line = self.lines.get((y / LETTER.height) as usize)?;
            let x = dots_into(inside.x, room.x, line.len() * LETTER.width as usize, self.align[0])?;
            Some(inks(line, x, y % LETTER.height))
        };
        inked().unwrap_or(false)
    }
}

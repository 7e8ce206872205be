//! Which chunks of the chosen paint layer hold paint, and what each adds to the file.

use egui::{Align2, Stroke, StrokeKind, vec2};

use super::Overlay;
use super::marks::label;
use crate::app::theme;
use crate::editor::actions::paint::CHUNKS;
use crate::geom::PixelPos;
use crate::model::{PAINT_CHUNK_SIDE, PaintChunk};

/// In points on screen. Smaller chunks have no label, and then clean ones are not drawn.
const SMALLEST_LABELLED: f64 = 56.0;
const SMALLEST_CLEAN: f64 = 12.0;
/// A chunk is weighed by encoding it, which takes a millisecond or two.
const WEIGHED_IN_A_FRAME: usize = 4;

pub fn paint(&Overlay { painter, view, editor, .. }: &Overlay) {
    // What is stored, not a preview, which would be encoded anew in every frame.
    let placed = editor.tab().placed_layer().ok().filter(|_| CHUNKS.is_on(editor));
    let Some((paint, offset)) = placed.and_then(|placed| Some((placed.layer.paint()?, placed.offset))) else { return };
    let (level, colors) = (editor.tab().level(), theme::colors(painter.ctx()));
    let seen = view.visible().moved(-offset);
    let seen = level.bounds.map_or(seen, |_| seen.intersection(level.extent()));
    let side = f64::from(PAINT_CHUNK_SIDE) * view.zoom;
    let mut places: Vec<_> = paint.chunks().iter().map(|(at, _)| at).collect();
    if side >= SMALLEST_CLEAN {
        places.splice(0..0, PaintChunk::covering(seen).filter(|&at| paint.chunks().get(at).is_none()));
    }
    let mut weighed = 0;
    for at in places.into_iter().filter(|&at| PaintChunk::area(at).intersection(seen).has_area()) {
        let chunk = paint.chunks().get(at);
        let area = PaintChunk::area(at).intersection(seen.grown(8.0 / view.zoom));
        let area = level.bounds.map_or(area, |_| area.intersection(level.extent()));
        let damage =
            paint.damaged.iter().any(|mask| PixelPos::new(mask.x as f64, mask.y as f64) == PaintChunk::area(at).min);
        let stroke = match chunk {
            _ if damage => Stroke::new(2.0, colors.danger),
            Some(_) => Stroke::new(1.0, colors.accent),
            None => Stroke::new(1.0, theme::UNDER_LINES),
        };
        let rect = view.screen_rect(area.moved(offset));
        painter.rect_stroke(rect, 0.0, stroke, StrokeKind::Inside);
        if side < SMALLEST_LABELLED {
            continue;
        }
        weighed += usize::from(chunk.is_some_and(|chunk| !chunk.is_encoded()));
        let (text, color) = match chunk {
            _ if damage => ("damaged".into(), colors.danger),
            None => ("clean".into(), theme::MARKER),
            Some(chunk) if chunk.is_encoded() || weighed <= WEIGHED_IN_A_FRAME => {
                (format!("{} KB", chunk.file_bytes().div_ceil(1000)), theme::OVER_ART)
            }
            Some(_) => ("…".into(), theme::OVER_ART),
        };
        label(painter, rect.min.max(view.rect.min) + vec2(5.0, 5.0), Align2::LEFT_TOP, text, color);
    }
    if weighed > WEIGHED_IN_A_FRAME {
        painter.ctx().request_repaint();
    }
}

//! The brushes of a paint layer.

use lucide_icons::Icon;

use super::{Mark, Pointer, Started, Tone, Tool, Work, following};
use crate::art::builtin::GroundTexture;
use crate::edit::{Brush, Edge, EditError, Effect, PaintEdit, Stroke, StrokePoint};
use crate::geom::PixelPos;
use crate::model::{Document, Id, Layer};

/// A line of more square pixels than this is too much to paint at every move of the pointer, so its preview is an outline.
const LARGEST_PREVIEW: f64 = 2e6;

pub const BRUSH: Tool = Tool {
    keys: &["B"],
    hint: "Drag to paint · Shift+click draws a line · right click picks a texture · [ and ] change the size",
    pick: Some(pick),
    ..Tool::new("tool.texture-brush", "Texture Brush", Icon::Brush, has_paint, paint)
};

const ERASER: Tool = Tool {
    keys: &["E"],
    hint: "Drag to erase back to the base · Shift+click draws a line",
    pick: Some(pick),
    ..Tool::new("tool.paint-eraser", "Erase Paint", Icon::Eraser, has_paint, |work, at| stroke(work, at, Effect::Erase))
};

const SOFTEN: Tool = Tool {
    keys: &["U"],
    hint: "Drag to blur where textures meet · Shift+click draws a line",
    pick: Some(pick),
    ..Tool::new("tool.soften", "Soften", Icon::Droplet, has_paint, |work, at| stroke(work, at, Effect::Soften))
};

pub const TOOLS: &[Tool] = &[BRUSH, ERASER, SOFTEN];

pub fn has_paint(layer: &Layer) -> bool {
    layer.paint().is_some()
}

/// What the brushes of a paint layer are set to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaintKit {
    /// One of the document's, or a built-in one, which the first stroke adds.
    pub texture: Option<Id>,
    pub radius: f64,
    pub hardness: f64,
    pub opacity: f64,
    pub edge: Edge,
    /// The layer and the place where the last stroke ended, from which Shift draws a line.
    last_point: Option<(Id, PixelPos)>,
}

impl Default for PaintKit {
    fn default() -> Self {
        Self { texture: None, radius: 48.0, hardness: 0.7, opacity: 1.0, edge: Edge::Ragged, last_point: None }
    }
}

impl PaintKit {
    /// The chosen texture or, if there is none, the first that would show on the layer's base.
    pub fn texture_for(&self, document: &Document, layer: &Layer) -> Option<Id> {
        let exists = |&id: &Id| document.textures.get(id).is_some() || GroundTexture::with_id(id).is_some();
        let own = document.textures.iter().map(|texture| texture.id);
        let mut offered = GroundTexture::named("dirt").map(|dirt| dirt.id()).into_iter().chain(own);
        let base = layer.paint()?.base;
        self.texture.filter(exists).or_else(|| offered.find(|&id| Some(id) != base))
    }

    /// Makes the brush larger by `steps`, or where that is negative, smaller.
    pub fn resize(&mut self, steps: i32) {
        let (smallest, largest) = Brush::RADII.into_inner();
        self.radius = (self.radius * 1.3f64.powi(steps)).round().clamp(smallest, largest);
    }
}

fn paint(work: &mut Work, press: Pointer) -> Started {
    let texture = work.kit.paint.texture_for(&work.base, &work.layer);
    let texture = texture.ok_or_else(|| EditError::refused("Choose a texture in the palette"))?;
    if let Some(adding) = PaintEdit::adding(texture, &work.base) {
        work.apply(adding)?;
    }
    stroke(work, press, Effect::Paint(texture))
}

fn stroke(work: &mut Work, press: Pointer, effect: Effect) -> Started {
    let PaintKit { radius, hardness, opacity, edge, last_point, .. } = work.kit.paint;
    let layer = work.layer.id;
    let mut stroke = Stroke::new(&work.draft, layer, Brush { effect, radius, hardness, opacity, edge })?;
    let mut guide = None;
    if let Some((_, from)) = last_point.filter(|&(last_layer, _)| press.shift && last_layer == layer) {
        if work.is_preview && (work.local(press) - from).length() * 2.0 * radius > LARGEST_PREVIEW {
            let side = press.at - work.offset - from;
            let side = PixelPos::new(-side.y, side.x) * (radius / side.length());
            let from = from + work.offset;
            guide = Some(Mark::Polygon(vec![from + side, press.at + side, press.at - side, from - side], Tone::Plain));
        } else {
            stroke.extend(&mut work.draft, from.into())?;
        }
    }
    let mut stroke = Ok(stroke);
    // A pen that is lifted reports no pressure, which must not end the stroke in a blot.
    let mut pressure = 1.0;
    following(work, press, move |work, pointer| {
        work.marks = guide.iter().cloned().chain([Mark::Circle { centre: pointer.at, radius }]).collect();
        pressure = pointer.pressure.map_or(pressure, |pressure| pressure.clamp(0.0, 1.0).into());
        let (mut draft, at) = (work.draft.clone(), work.local(pointer));
        let extended = stroke.as_mut().map_err(|error: &mut EditError| error.clone());
        if let Err(error) = extended.and_then(|stroke| stroke.extend(&mut draft, StrokePoint { at, pressure })) {
            work.marks.push(Mark::Note(error.to_string()));
            stroke = Err(error.clone());
            return Err(error);
        }
        (work.draft, work.kit.paint.last_point) = (draft, Some((layer, at)));
        Ok(())
    })
}

fn pick(work: &mut Work, press: Pointer) -> Started {
    work.kit.choose_tool(&BRUSH);
    following(work, press, |work, pointer| {
        let found = work.layer.paint().and_then(|paint| paint.texture_at(work.local(pointer)));
        let texture = found.and_then(|texture| work.base.textures.get(texture));
        let texture = texture.ok_or_else(|| EditError::refused("Nothing is painted here"))?;
        (work.kit.paint.texture, work.marks) = (Some(texture.id), vec![Mark::Note(texture.name.clone())]);
        Ok(())
    })
}

use super::Planner;
use crate::geom::{PixelPos, PixelRect};
use crate::model::{Content, Document, Id, Image, ImageLayer, Layer, Level, PaintChunk, PaintLayer, Shelf};
use crate::render::{Options, Renderer};

/// Turns each paint layer into a group of image layers: the base, repeating, and over it each painted chunk.
pub fn bake(document: &mut Document, renderer: &Renderer, planner: &mut Planner) -> Result<(), String> {
    let original = document.clone();
    for level in &original.levels {
        for layer in level.all_layers().into_iter().map(|placed| placed.layer) {
            let Some(paint) = layer.paint() else { continue };
            planner.baked(format!("the paint layer {:?} becomes image layers", layer.name));
            let picture = |name: String, image: Id, offset: PixelPos, repeats: bool| {
                let content = ImageLayer { image: Some(image), transparent: None, repeat: [repeats; 2] };
                Layer {
                    offset,
                    blend: layer.blend,
                    ..Layer::new(layer.id.derive(&name), name, Content::Image(content))
                }
            };
            let base = paint.base.and_then(|base| original.textures.get(base));
            let base = base.map(|base| picture(format!("{} base", layer.name), base.image, PixelPos::ZERO, true));
            let mut pictures: Shelf<Layer> = base.into_iter().collect();
            for area in painted_areas(level, paint) {
                let PixelPos { x, y } = (area.min - level.origin()).round();
                let name = format!("{} {x} {y}", layer.name);
                let image = draw(&original, level, paint, area, renderer, format!("{} {name}.png", level.name))?;
                pictures.push(picture(name, document.add_image(image), area.min, false));
            }
            if let Some(layer) = document.layer_mut(layer.id) {
                layer.content = Content::Group(pictures);
            }
        }
    }
    Ok(())
}

fn painted_areas(level: &Level, paint: &PaintLayer) -> impl Iterator<Item = PixelRect> {
    let chunks = paint.sorted_chunks().into_iter().map(|(at, _)| PaintChunk::area(at));
    let within = level.bounds.map(|bounds| level.grid.pixel_bounds(bounds));
    chunks.map(move |area| within.map_or(area, |within| area.intersection(within))).filter(|area| area.has_area())
}

/// The paint alone, see-through where the base shows.
fn draw(
    document: &Document,
    level: &Level,
    paint: &PaintLayer,
    area: PixelRect,
    renderer: &Renderer,
    name: String,
) -> Result<Image, String> {
    let mut paint = paint.clone();
    paint.base = None;
    let alone = Level { layers: Shelf::from_iter([Layer::new(level.id, "", Content::Paint(paint))]), ..level.clone() };
    let mut png = Vec::new();
    renderer
        .write_png(document, &alone, area, 1.0, &Options::default(), &mut png)
        .map_err(|error| error.to_string())?;
    let size = [area.width(), area.height()].map(|side| side.ceil() as u32);
    Ok(Image::new(name, size.into(), png))
}

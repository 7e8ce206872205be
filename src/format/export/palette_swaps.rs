use super::Planner;
use crate::model::{Document, Image};
use crate::render::Renderer;

/// Gives each recoloured tileset pictures of its own, since no other format can replace colours.
pub fn bake(document: &mut Document, renderer: &Renderer, planner: &mut Planner) {
    let images = document.images.clone();
    for tileset in &document.tilesets.clone() {
        let transparent = tileset.sheet.and_then(|sheet| sheet.transparent);
        for image in tileset.images().filter_map(|id| images.get(id)).filter(|image| image.recolor.is_some()) {
            let Some(picture) = renderer.pictures().get(image, transparent) else { continue };
            let name =
                if tileset.sheet.is_some() { tileset.name.clone() } else { format!("{} {}", tileset.name, image.name) };
            document.images.put(Image { id: image.id, ..Image::new(name, image.size, picture.to_png()) });
            // The key colour is see-through already, and a colour may have been swapped for it.
            document
                .tilesets
                .get_mut(tileset.id)
                .and_then(|it| it.sheet.as_mut())
                .map(|sheet| sheet.transparent.take());
            planner.baked(format!("the palette swap {:?} becomes a tileset with its own picture", tileset.name));
        }
    }
}

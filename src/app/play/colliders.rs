//! The shapes that the game sees, drawn over its picture.

use egui::{Align2, Color32, Mesh, Painter};

use crate::app::canvas::{View, label, outline};
use crate::app::theme;
use crate::geom::PixelRect;
use crate::model::Role;
use crate::physics::{Bounds, Material, Surroundings};
use crate::play::{Actor, Around, Run};

const FILL_OPACITY: f32 = 0.45;

pub fn paint(painter: &Painter, view: View, run: &Run) {
    let (seen, state, mut fills) = (Bounds::from(view.visible()), run.state(), Mesh::default());
    Around::new(run.world(), state).visit(seen, |piece| {
        let color = match piece.material {
            Material::Solid => theme::BLOCKING,
            Material::OneWay => theme::PRECIOUS,
            Material::Ladder | Material::Water => theme::HELPFUL,
            Material::Hazard => theme::HARMFUL,
        };
        let first = fills.vertices.len() as u32;
        piece
            .slab
            .corners()
            .into_iter()
            .for_each(|at| fills.colored_vertex(view.screen(at), color.gamma_multiply(FILL_OPACITY)));
        fills.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    });
    painter.add(fills);
    let frame = |area: PixelRect, color| outline(painter, area.corners().map(|at| view.screen(at)).into(), true, color);
    let is_shown = |actor: &&Actor| actor.range().overlaps(seen) && state.progress.is_present(actor.thing.owner);
    for actor in run.stage().actors.iter().filter(is_shown) {
        let (area, color) = (actor.bounds(state.tick).pixels(), color_of(actor));
        frame(area, color);
        if let Some(route) = actor.route() {
            let corners = route.corners().map(|corner| view.screen((actor.thing.bounds.centre() + corner).pixels()));
            outline(painter, corners.collect(), false, color);
        }
        if actor.trigger().is_some() {
            let name = Some(actor.thing.object.name.as_str()).filter(|name| !name.is_empty()).unwrap_or("Trigger");
            label(painter, view.screen_rect(area).center_top(), Align2::CENTER_BOTTOM, name.into(), color);
        }
    }
    frame(run.player_box(), theme::OVER_ART);
}

fn color_of(actor: &Actor) -> Color32 {
    match actor.thing.role {
        _ if actor.trigger().is_some() => theme::TRIGGER,
        Role::Enemy | Role::Hazard => theme::HARMFUL,
        Role::Pickup | Role::Key | Role::MovingPlatform => theme::PRECIOUS,
        Role::Door | Role::Breakable => theme::BLOCKING,
        _ => theme::HELPFUL,
    }
}

//! Three versions of one level, layer or object as one, leaving its members aside.

use std::mem::{discriminant, replace, take};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::{Dispute, cells, fields, paint, settled};
use crate::geom::CellRect;
use crate::model::{Content, Layer, Level, Marks, PaintLayer, Piece, Theirs, TileCells};

/// The longest that a value is quoted in a conflict's name.
const LONGEST_QUOTE: usize = 48;

/// Whether two pieces hold the same, in whatever slots their tilesets are.
pub fn are_alike(a: &Piece, b: &Piece) -> bool {
    if let (Piece::Layer(a), Piece::Layer(b)) = (a, b)
        && let (Some(ours), Some(theirs)) = (a.tiles(), b.tiles())
    {
        let mut cells = ours.cells.clone();
        let has_same_cells = cells::in_slots_of(&mut cells, &theirs.cells).is_ok_and(|map| map == cells.map);
        return has_same_cells && bare(a) == bare(b);
    }
    a == b
}

/// `None` where they are too unlike to be merged. What both added has no `base`.
pub fn merge(base: Option<&Piece>, ours: &Piece, theirs: &Piece) -> Option<(Piece, Vec<Dispute>)> {
    if base.is_some_and(|base| are_alike(base, theirs)) || are_alike(ours, theirs) {
        return Some((ours.clone(), Vec::new()));
    }
    // The same script line adds the same layer on two branches, each of which then paints on it.
    let unpainted = match (ours, theirs) {
        (Piece::Layer(ours), Piece::Layer(theirs)) if bare(ours) == bare(theirs) => {
            Some(Piece::Layer(bare(ours).into()))
        }
        _ => None,
    };
    let mut disputes = Vec::new();
    let merged = match (base.or(unpainted.as_ref())?, ours, theirs) {
        (base, ..) if are_alike(base, ours) => theirs.clone(),
        (Piece::Object(base), Piece::Object(ours), Piece::Object(theirs)) => {
            Piece::Object(by_fields([base, ours, theirs], &mut disputes)?)
        }
        (Piece::Layer(base), Piece::Layer(ours), Piece::Layer(theirs)) => {
            Piece::Layer(layer([base, ours, theirs], &mut disputes)?.into())
        }
        (Piece::Level(base), Piece::Level(ours), Piece::Level(theirs)) => {
            Piece::Level(level([base, ours, theirs], &mut disputes)?.into())
        }
        _ => return None,
    };
    Some((merged, disputes))
}

/// `None` where the mixture is not a `T`.
pub fn by_fields<T: Serialize + DeserializeOwned>(sides: [&T; 3], disputes: &mut Vec<Dispute>) -> Option<T> {
    let ([base, ours, theirs], mut clashes) = (sides.map(|side| serde_json::to_value(side).ok()), Vec::new());
    let (base, ours, theirs) = (base?, ours?, theirs?);
    let merged = fields::merge([&base, &ours, &theirs].map(Some), &mut Vec::new(), &mut clashes)?;
    disputes.extend(clashes.into_iter().map(|clash| {
        let field = fields::describe([&ours, &theirs], &clash.route);
        let about = format!("{field}: ours {}, theirs {}", quote(&clash.ours), quote(&clash.theirs));
        Dispute { about, theirs: Theirs::Field { route: clash.route, value: Vec::from_iter(clash.theirs) } }
    }));
    serde_json::from_value(merged).ok()
}

fn quote(value: &Option<Json>) -> String {
    let Some(text) = value.as_ref().map(Json::to_string) else { return "is unset".into() };
    let end = text.floor_char_boundary(LONGEST_QUOTE);
    format!("is {}{}", &text[..end], if end < text.len() { "…" } else { "" })
}

/// Each edge of the bounds is merged by itself, so that two people can grow a level on different sides.
fn level(sides: [&Level; 3], disputes: &mut Vec<Dispute>) -> Option<Level> {
    let by_edges = || {
        let rects = [sides[0].bounds?, sides[1].bounds?, sides[2].bounds?];
        let edge = |of: fn(CellRect) -> i32| settled(rects.map(of));
        let min = [edge(|it| it.min.x)?, edge(|it| it.min.y)?].into();
        let bounds = Some(CellRect { min, end: [edge(|it| it.end.x)?, edge(|it| it.end.y)?].into() });
        Level { bounds, ..sides[1].clone() }.validate().ok().and(Some(bounds))
    };
    let bounds = settled(sides.map(|side| side.bounds)).or_else(by_edges).unwrap_or_else(|| {
        disputes.push(bounds_dispute(sides[2].bounds, "both resized it"));
        sides[1].bounds
    });
    let [base, ours, theirs] = sides.map(|side| with_bounds(side, bounds));
    by_fields([&base, &ours, &theirs], disputes)
}

/// The level with other bounds, and its contents where they were in the world.
pub fn with_bounds(level: &Level, bounds: Option<CellRect>) -> Level {
    let mut resized = Level { bounds, ..level.clone() };
    resized.world_position += resized.origin() - level.origin();
    resized
}

pub fn bounds_dispute(theirs: Option<CellRect>, why: &str) -> Dispute {
    let size = theirs.map_or("infinite".into(), |bounds| format!("{}×{} cells", bounds.width(), bounds.height()));
    let theirs = Theirs::Field { route: vec!["bounds".into()], value: vec![serde_json::json!(theirs)] };
    Dispute { about: format!("{why}; theirs is {size}"), theirs }
}

/// A layer without its cells and its paint.
pub fn bare(layer: &Layer) -> Layer {
    let mut bare = layer.clone();
    match &mut bare.content {
        Content::Tiles(tiles) => tiles.cells = TileCells::default(),
        Content::Terrain(terrain) => terrain.cells = Default::default(),
        Content::Paint(paint) => *paint = PaintLayer::new(paint.base, paint.detail()),
        _ => {}
    }
    bare
}

/// A bare layer with the cells or the paint of `from`.
pub fn refilled(mut bare: Layer, from: Content) -> Layer {
    match (&mut bare.content, from) {
        (Content::Tiles(tiles), Content::Tiles(mut from)) => tiles.cells = take(&mut from.cells),
        (Content::Terrain(terrain), Content::Terrain(from)) => terrain.cells = from.cells,
        (Content::Paint(paint), Content::Paint(from)) => paint.base = replace(paint, from).base,
        _ => {}
    }
    bare
}

fn layer(sides: [&Layer; 3], disputes: &mut Vec<Dispute>) -> Option<Layer> {
    let kinds = sides.map(|side| (discriminant(&side.content), side.paint().map(PaintLayer::detail)));
    if kinds.iter().any(|kind| *kind != kinds[0]) {
        return None;
    }
    let mut content = sides[1].content.clone();
    let contested = match (&sides[0].content, &mut content, &sides[2].content) {
        (Content::Tiles(base), Content::Tiles(ours), Content::Tiles(theirs)) => {
            let [base, theirs] = [base, theirs].map(|side| cells::in_slots_of(&mut ours.cells, &side.cells).ok());
            let theirs = theirs?;
            let contested = cells::merge(&base?, &mut ours.cells.map, &theirs);
            let their_side = |patch| {
                let mut rows = ours.cells.clone();
                rows.map = theirs.within(patch);
                Theirs::Tiles { cells: Marks::of(patch), rows }
            };
            cells::patches(&contested).iter().map(their_side).collect()
        }
        (Content::Terrain(base), Content::Terrain(ours), Content::Terrain(theirs)) => {
            let contested = cells::merge(&base.cells, &mut ours.cells, &theirs.cells);
            let their_side = |patch| Theirs::Terrain { cells: Marks::of(patch), rows: theirs.cells.within(patch) };
            cells::patches(&contested).iter().map(their_side).collect()
        }
        (Content::Paint(base), Content::Paint(ours), Content::Paint(theirs)) => {
            ours.damaged =
                Arc::clone(settled([&base.damaged, &ours.damaged, &theirs.damaged]).unwrap_or(&ours.damaged));
            paint::merge(base, ours, theirs)
        }
        _ => Vec::new(),
    };
    disputes.extend(contested.into_iter().map(|theirs| Dispute { about: "both painted".into(), theirs }));
    Some(refilled(by_fields(sides.map(bare).each_ref(), disputes)?, content))
}

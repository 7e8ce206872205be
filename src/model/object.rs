use std::f64::consts::TAU;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::id::identified;
use super::{Color, Foreign, Id, Properties, Tile, Trigger, Value, is_default, is_one, is_yes, one, yes};
use crate::geom::{PixelPos, PixelRect, Transform};

const CURVE_SEGMENTS: u32 = 48;

/// Something placed freely in a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
pub struct Object {
    /// By which references and triggers name it.
    pub id: Id,
    /// May be empty, and need not be unique.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The name of its type, which gives it fields and a role in play.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub class: String,
    /// Its outline, or its art.
    pub shape: Shape,
    /// Its anchor point, about which it turns, in stored pixels before its layer's offset.
    pub at: PixelPos,
    /// Of its box before it is turned. Points, polygons and polylines need none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: PixelPos,
    /// Where the anchor point is in its box: 0, 0 is the top left and 1, 1 the bottom right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor: PixelPos,
    /// Degrees clockwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: f64,
    /// For a shape that lies on a slanted ground: where one pixel of its width and of its height lead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub axes: Option<[PixelPos; 2]>,
    /// A hidden object still acts in play, unless a trigger is to show it.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub visible: bool,
    /// From 0 to 1.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub opacity: f64,
    /// The values that it states itself. Its tile and its type may add more.
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    /// What its area sets off in play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trigger: Option<Arc<Trigger>>,
    /// Its id in the file that it came from or was exported to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: Option<u32>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

identified!(Object);

/// What an object is drawn as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// Its anchor point alone.
    Point,
    /// Its whole box.
    Rectangle,
    /// Touches each side of its box.
    Ellipse,
    /// Its box, with the two shorter sides rounded to half circles.
    Capsule,
    /// Corners from the anchor point.
    Polygon(Vec<PixelPos>),
    /// As a polygon, but the last corner does not join the first.
    Polyline(Vec<PixelPos>),
    /// Words laid out in its box.
    Text(Box<Text>),
    /// A tile stretched over the object's box.
    Tile(Tile),
    /// A sprite stretched over the object's box.
    Sprite {
        /// One of the document's.
        sprite: Id,
        /// Left to right.
        #[serde(default, skip_serializing_if = "is_default")]
        mirrored: bool,
    },
}

impl Shape {
    /// Whether the player sees it. Other shapes are markers for the designer.
    pub fn has_art(&self) -> bool {
        matches!(self, Self::Tile(_) | Self::Sprite { .. })
    }

    /// The one that it shows, if it is a sprite.
    pub fn sprite(&self) -> Option<Id> {
        if let Self::Sprite { sprite, .. } = *self { Some(sprite) } else { None }
    }

    /// The corners of a polygon or a polyline.
    pub fn points(&self) -> Option<&[PixelPos]> {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => Some(points),
            _ => None,
        }
    }
}

/// A note in a level. Play does not show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Text {
    /// May have several lines.
    pub text: String,
    /// Height of the type in pixels.
    pub size: f64,
    /// Of the letters.
    pub color: Color,
    /// Breaks lines between words, to fit the object's width.
    #[serde(skip_serializing_if = "is_default")]
    pub wrap: bool,
    /// Across, then down.
    #[serde(skip_serializing_if = "is_default")]
    pub align: [Align; 2],
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

impl Default for Text {
    fn default() -> Self {
        let (text, foreign) = Default::default();
        Self { text, size: 16.0, color: Color::BLACK, wrap: false, align: Default::default(), foreign }
    }
}

/// Where text lies in its box, along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Align {
    /// At the left, or the top.
    #[default]
    Start,
    /// With equal room on both sides.
    Centre,
    /// At the right, or the bottom.
    End,
}

impl Object {
    /// The anchor at the middle of the bottom edge.
    pub(crate) const FEET: PixelPos = PixelPos::new(0.5, 1.0);

    /// Anchored at its top left.
    pub fn new(id: Id, shape: Shape, at: PixelPos, size: PixelPos) -> Self {
        Self {
            id,
            name: String::new(),
            class: String::new(),
            shape,
            at,
            size,
            anchor: PixelPos::ZERO,
            rotation: 0.0,
            axes: None,
            visible: true,
            opacity: 1.0,
            properties: Properties::new(),
            trigger: None,
            number: None,
            foreign: Foreign::new(),
        }
    }

    /// With its top left at `corner`. Art is anchored at its feet, the bottom left, as in other editors.
    pub fn standing(id: Id, shape: Shape, corner: PixelPos, size: PixelPos) -> Self {
        let anchor = if shape.has_art() { PixelPos::new(0.0, 1.0) } else { PixelPos::ZERO };
        Self { anchor, ..Self::new(id, shape, corner + size.scaled(anchor), size) }
    }

    /// From the object's own pixels, which count from its anchor point, to its layer's.
    pub fn transform(&self) -> Transform {
        let slant = self.axes.map_or(Transform::IDENTITY, Transform::linear);
        Transform { origin: self.at, ..slant.then(Transform::rotation(self.rotation)) }
    }

    /// The objects, layers and levels that its properties and its trigger name.
    pub(crate) fn targets(&self) -> Vec<Id> {
        let mut targets = Vec::new();
        for value in self.properties.values() {
            value.walk(&mut |value| targets.extend(if let Value::Reference(target) = value { *target } else { None }));
        }
        targets.extend(self.trigger.iter().flat_map(|trigger| &trigger.actions).filter_map(|action| *action.target()?));
        targets
    }

    /// Its box in its own pixels.
    pub(crate) fn own_box(&self) -> PixelRect {
        match self.shape.points() {
            Some(points) if !points.is_empty() => PixelRect::around(points.iter().copied()),
            _ => PixelRect::at(-self.size.scaled(self.anchor), self.size),
        }
    }

    /// Its top left corner before rotation.
    pub fn top_left(&self) -> PixelPos {
        self.at - self.size.scaled(self.anchor)
    }

    /// The upright box around it, in its layer's pixels.
    pub fn bounds(&self) -> PixelRect {
        self.transform().apply_to_rect(self.own_box())
    }

    /// Its edge in its layer's pixels, with curves cut into short lines. Closed, unless it is a polyline.
    pub fn outline(&self) -> Vec<PixelPos> {
        let area = self.own_box();
        let rounded = |radii: PixelPos| {
            let straight = area.size() / 2.0 - radii;
            (0..CURVE_SEGMENTS).map(move |step| {
                let (sin, cos) = ((f64::from(step) + 0.5) / f64::from(CURVE_SEGMENTS) * TAU).sin_cos();
                area.centre() + radii.scaled([cos, sin].into()) + straight.scaled([cos.signum(), sin.signum()].into())
            })
        };
        let points: Vec<_> = match &self.shape {
            Shape::Point => vec![PixelPos::ZERO],
            Shape::Polygon(points) | Shape::Polyline(points) => points.clone(),
            Shape::Ellipse => rounded(self.size / 2.0).collect(),
            Shape::Capsule => rounded([self.size.x.min(self.size.y) / 2.0; 2].into()).collect(),
            _ => area.corners().to_vec(),
        };
        let transform = self.transform();
        points.into_iter().map(|point| transform.apply(point)).collect()
    }
}

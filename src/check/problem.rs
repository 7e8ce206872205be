use serde::Serialize;

use crate::geom::PixelRect;
use crate::model::{Document, Id, Object, PlacedLayer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Kind {
    NoRoute,
    StartInWall,
    BrokenReference,
    EmptyField,
    MissingImage,
    MissingArt,
    NoStart,
    NoExit,
    Unreachable,
    Trap,
    Outside,
}

impl Kind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::NoRoute => "no-route",
            Self::StartInWall => "start-in-wall",
            Self::BrokenReference => "broken-reference",
            Self::EmptyField => "empty-field",
            Self::MissingImage => "missing-image",
            Self::MissingArt => "missing-art",
            Self::NoStart => "no-start",
            Self::NoExit => "no-exit",
            Self::Unreachable => "unreachable",
            Self::Trap => "trap",
            Self::Outside => "outside",
        }
    }

    const fn severity(self) -> Severity {
        match self {
            Self::NoStart | Self::NoExit => Severity::Note,
            Self::Unreachable | Self::Trap | Self::Outside => Severity::Warning,
            _ => Severity::Error,
        }
    }
}

impl From<Kind> for &str {
    fn from(kind: Kind) -> Self {
        kind.name()
    }
}

/// Only an error fails a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub kind: Kind,
    pub severity: Severity,
    pub message: String,
    pub place: Place,
}

/// Where in its level a problem is. With nothing set, it is the whole level's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// In stored pixels.
    pub area: Option<PixelRect>,
    pub layer: Option<Id>,
    pub object: Option<Id>,
}

impl Place {
    pub fn of_area(area: PixelRect) -> Self {
        Self { area: Some(area), ..Self::default() }
    }

    pub(super) fn of_object(placed: PlacedLayer, object: &Object) -> Self {
        Self { area: Some(object.bounds().moved(placed.offset)), layer: Some(placed.layer.id), object: Some(object.id) }
    }
}

impl Problem {
    pub(super) fn new(kind: Kind, place: Place, message: impl Into<String>) -> Self {
        Self { kind, severity: kind.severity(), message: message.into(), place }
    }
}

/// An object in words, such as `door "North gate"`.
pub(super) fn describe(document: &Document, object: &Object) -> String {
    let class = Some(document.class_of(object)).filter(|class| !class.is_empty()).unwrap_or("object");
    if object.name.is_empty() { format!("an unnamed {class}") } else { format!("the {class} {:?}", object.name) }
}

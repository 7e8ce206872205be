use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::geom::CellPos;

/// The identity of anything in a document. Never counted, so two branches of a map do not mint the same one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

impl Id {
    /// A repeatable identity for some input.
    pub fn hashed(input: impl AsRef<[u8]>) -> Self {
        Self::default().derive(input)
    }

    /// A repeatable identity that differs for each `self` and each `label`.
    pub fn derive(self, label: impl AsRef<[u8]>) -> Self {
        Self(xxh3_64_with_seed(label.as_ref(), self.0))
    }

    /// The identity of `original`'s copy, among copies made together under the seed `self`.
    pub(crate) fn copy_of(self, original: Self) -> Self {
        self.derive(original.0.to_le_bytes())
    }
}

/// The random number of a cell. A preview and its commit draw the same one.
pub fn cell_hash(seed: u64, cell: CellPos) -> u64 {
    xxh3_64_with_seed(bytemuck::bytes_of(&[cell.x.to_le(), cell.y.to_le()]), seed)
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl FromStr for Id {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        u64::from_str_radix(text, 16).map(Self).map_err(|_| format!("{text:?} is not an identity of 16 hex digits"))
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// Something that a document keeps under an identity and shows under a name.
pub trait Identified {
    /// Stays the same whatever else changes.
    fn id(&self) -> Id;
    /// May be empty, and need not be unique.
    fn name(&self) -> &str;
}

/// `wanted`, or where that is taken, the first of "wanted 2", "wanted 3" and so on that is not.
pub fn unused_name(wanted: &str, taken: impl Fn(&str) -> bool) -> String {
    let stem = wanted.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
    let numbered = (2u32..).map(|number| format!("{stem} {number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !taken(name)).unwrap_or_default()
}

macro_rules! identified {
    ($($kind:ty),*) => {$(
        impl $crate::model::Identified for $kind {
            fn id(&self) -> $crate::model::Id {
                self.id
            }
            fn name(&self) -> &str {
                &self.name
            }
        }
    )*};
}
pub(super) use identified;

//! Where a hub is, and where its items are.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ureq::http::Uri;

use crate::model::{Document, Id, Image};

/// The start of every address on one hub, such as `https://example.com/art`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    text: String,
    is_loopback: bool,
}

impl Address {
    pub fn is_loopback(&self) -> bool {
        self.is_loopback
    }

    /// Whether others on the network could read a password on its way there.
    pub fn is_exposed(&self) -> bool {
        !self.is_loopback && !self.text.starts_with("https:")
    }

    pub fn page_of(&self, item: Id) -> String {
        format!("{self}/items/{item}")
    }

    pub fn file_of(&self, item: Id) -> String {
        format!("{self}/api/items/{item}/file")
    }
}

impl FromStr for Address {
    type Err = String;

    /// With no scheme, only this computer is spoken to without TLS.
    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        let malformed = || format!("{typed:?} is not a hub's address; write it as hub.example.com or localhost:8080");
        let (scheme, rest) = typed.split_once("://").map_or((None, typed), |(scheme, rest)| (Some(scheme), rest));
        let uri = format!("http://{rest}").parse::<Uri>().map_err(|_| malformed())?;
        let (authority, host) = uri.authority().zip(uri.host()).ok_or_else(malformed)?;
        // A name before an @ would make one host read as another.
        if host.is_empty() || authority.as_str().contains('@') {
            return Err(malformed());
        }
        let number = host.trim_matches(['[', ']']).parse::<IpAddr>();
        let is_loopback = number.is_ok_and(|it| it.is_loopback()) || host.eq_ignore_ascii_case("localhost");
        let scheme = scheme.map_or(if is_loopback { "http" } else { "https" }.into(), str::to_ascii_lowercase);
        if !["http", "https"].contains(&scheme.as_str()) {
            return Err(malformed());
        }
        // People paste the address of whichever page they are on.
        let path = ["/api/items/", "/items/", "/authors/"].iter().find_map(|page| uri.path().split_once(page));
        let path = path.map_or(uri.path(), |(before, _)| before).trim_end_matches('/');
        Ok(Self { text: format!("{scheme}://{}{path}", authority.as_str().to_ascii_lowercase()), is_loopback })
    }
}

impl TryFrom<String> for Address {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.text
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// An image of a document that is an item on a hub.
#[derive(Clone, Debug)]
pub struct SharedPicture {
    pub image: Image,
    pub hub: Address,
    pub item: Id,
}

impl SharedPicture {
    /// Only a hub's own form of address counts, so a map cannot have any other page requested.
    fn of(image: &Image) -> Option<Self> {
        let address = image.address()?;
        let (hub, item) = address.strip_suffix("/file")?.rsplit_once("/api/items/")?;
        let (hub, item) = (hub.parse::<Address>().ok()?, item.parse().ok()?);
        (hub.file_of(item) == address).then(|| Self { image: image.clone(), hub, item })
    }

    /// Those that a document is still without.
    pub fn missing_from(document: &Document) -> impl Iterator<Item = Self> {
        document.images.iter().filter(|image| image.data.is_none()).filter_map(|image| Self::of(image))
    }
}

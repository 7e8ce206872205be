//! Seamless textures for painted ground. `assets/textures/make.py` draws them.

use crate::geom::Size;
use crate::model::{Id, Image};

const SIZE: Size = Size::square(512);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GroundTexture {
    pub name: &'static str,
    jpeg: &'static [u8],
}

macro_rules! textures {
    ($($name:literal),*) => {
        [$(GroundTexture { name: $name, jpeg: include_bytes!(concat!("../../../assets/textures/", $name, ".jpg")) }),*]
    };
}

pub static GROUND_TEXTURES: [GroundTexture; 9] =
    textures!["grass", "meadow", "forest", "dirt", "sand", "snow", "stone", "cobbles", "water"];

impl GroundTexture {
    pub fn named(name: &str) -> Option<Self> {
        GROUND_TEXTURES.into_iter().find(|texture| texture.name == name)
    }

    pub fn with_id(id: Id) -> Option<Self> {
        GROUND_TEXTURES.into_iter().find(|texture| texture.id() == id)
    }

    /// The same in every document.
    pub fn id(&self) -> Id {
        Id::hashed("built-in texture").derive(self.name)
    }

    pub fn image(&self) -> Image {
        Image::new(format!("{}.jpg", self.name), SIZE, self.jpeg)
    }
}

//! A folder of other editors' files, for the tests of their formats.

use std::fs;
use std::path::PathBuf;

use serde_json::Value as Json;
use tilewright::art::Pixmap;
use tilewright::format::export::{self, Plan, Request};
use tilewright::format::{self, Disk, Opened, Receipt, native};
use tilewright::geom::{CellPos, Size};
use tilewright::model::{Document, Layer, Level, Object};
use tilewright::render::{Options, Renderer};

/// Four tiles of 8 px across and two down, as `sheet.png`.
pub const TILESET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8" tilecount="8" columns="4">
    <image source="sheet.png" width="32" height="16"/></tileset>"#;

/// A picture in which no two pixels are alike.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    Pixmap::from_fn(Size::new(width, height), |x, y| [(x * 5) as u8, (y * 5) as u8, width as u8, 255]).to_png()
}

/// A map of 3×2 cells of 8 px, unless `attributes` say otherwise.
pub fn tmx(attributes: &str, contents: &str) -> String {
    let usual = [("width", 3), ("height", 2), ("tilewidth", 8), ("tileheight", 8)].into_iter();
    let usual = usual.filter(|(key, _)| !format!(" {attributes}").contains(&format!(" {key}=")));
    let usual: String = usual.map(|(key, value)| format!(r#" {key}="{value}""#)).collect();
    format!("<?xml version=\"1.0\"?>\n<map {attributes}{usual}>\n{contents}\n</map>\n")
}

pub fn csv_layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#)
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("sheet.png", png(32, 16));
        folder
    }

    /// Makes the folders on the way.
    pub fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Json {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        format::Files::list(&Disk, &self.path(folder)).into_iter().map(|name| name.into_string().unwrap()).collect()
    }

    #[track_caller]
    pub fn open(&self, name: &str) -> Opened {
        format::open(self.path(name)).unwrap()
    }

    /// Writes a file and opens it by way of our own format, which must lose nothing.
    #[track_caller]
    pub fn import(&self, name: &str, contents: impl AsRef<[u8]>) -> Document {
        let imported = self.write(name, contents).open(name).document;
        native::save(&imported, &self.path("saved.tw.json")).unwrap();
        self.open("saved.tw.json").document
    }

    #[track_caller]
    pub fn refusal(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let message = format::open(self.write(name, contents).path(name)).unwrap_err().to_string();
        message.replace(&format!("{}/", self.0.path().display()), "")
    }

    #[track_caller]
    pub fn plan(&self, document: &Document, name: &str) -> Plan {
        let request = Request { target: &self.path(name), level: None, files: &Disk, receipt: &Receipt::default() };
        export::plan(document, request).unwrap()
    }

    #[track_caller]
    pub fn export(&self, document: &Document, name: &str) -> Plan {
        let plan = self.plan(document, name);
        assert_eq!(plan.clashes, []);
        plan.write(&mut Receipt::default()).unwrap();
        plan
    }

    #[track_caller]
    pub fn there_and_back(&self, document: &Document, name: &str) -> Document {
        self.export(document, name);
        self.open(name).document
    }
}

pub fn level(document: &Document) -> &Level {
    document.levels.first().unwrap()
}

#[track_caller]
pub fn layer<'a>(document: &'a Document, name: &str) -> &'a Layer {
    level(document).layer_named(name).unwrap()
}

#[track_caller]
pub fn object<'a>(document: &'a Document, name: &str) -> &'a Object {
    level(document).objects().find(|(_, object)| object.name == name).unwrap().1
}

/// The number of a cell's tile in its tileset.
pub fn number_at(document: &Document, name: &str, cell: [i32; 2]) -> Option<u32> {
    let tile = layer(document, name).tiles().unwrap().cells.get(cell.into())?;
    Some(document.tilesets.get(tile.tileset).unwrap().number_of(tile.id))
}

/// A layer's tile numbers, row by row, with -1 for none.
pub fn numbers(document: &Document, name: &str) -> Vec<i64> {
    let number = |cell: CellPos| number_at(document, name, cell.into()).map_or(-1, i64::from);
    level(document).bounds.unwrap().cells().map(number).collect()
}

pub fn picture(document: &Document) -> Pixmap {
    Renderer::default().render(document, level(document), level(document).extent(), 1.0, &Options::default())
}

/// The share of pixels in which the two first levels differ by more than rounding.
#[track_caller]
pub fn difference(a: &Document, b: &Document) -> f64 {
    let (a, b) = (picture(a), picture(b));
    assert_eq!(a.size, b.size);
    assert!(a.pixels.iter().any(|pixel| pixel[3] > 0), "there is nothing to compare");
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 4);
    a.pixels.iter().zip(&b.pixels).filter(differs).count() as f64 / a.pixels.len() as f64
}

use std::path::Path;
use std::str::{FromStr, SplitAsciiWhitespace};
use std::sync::Arc;

use super::{WALL, words};
use crate::format::intake::Intake;
use crate::format::{FileError, Files, Opened, Place, absolute, stand_in};
use crate::geom::{CellPos, CellRect, Grid, Orientation, PixelPos, Size};
use crate::model::{
    Cell, Content, Id, Layer, Level, Object, ObjectLayer, Role, Shape, Sheet, Subject, Tile, TileId, TileLayer,
    Tileset, Value,
};

pub fn read(path: &Path, text: &str, files: &dyn Files) -> Result<Opened, FileError> {
    let file = File { path, text };
    let lines: Vec<&str> = text.split(['\n', '\r']).map(str::trim_ascii).filter(|line| !line.is_empty()).collect();
    let sections = lines.chunk_by(|_, next| !next.starts_with('#')).map(|lines| file.section(lines));
    let sections = sections.collect::<Result<Vec<_>, _>>()?;
    let only = |kind: &str| {
        let mut found = sections.iter().filter(|section| section.kind == kind);
        match (found.next(), found.next()) {
            (_, Some(second)) => Err(file.fault(second.kind, format!("a second # {kind}; the format has only one"))),
            (first, None) => Ok(first),
        }
    };
    let mut level = file.level(only("Map")?.ok_or_else(|| file.fault(text, "it has no # Map section"))?)?;
    let mut intake = Intake::new(files);
    let tileset = only("Tileset")?.map(|it| file.tileset(it, &sections, level.grid.cell, &mut intake)).transpose()?;
    for (index, section) in (0u64..).zip(&sections) {
        let id = level.id.derive(index.to_le_bytes());
        let content = match section.kind {
            "TileLayer" => Content::Tiles(file.tiles(section, level.bounds.unwrap_or_default(), tileset.as_ref())?),
            "ObjectGroup" => {
                let objects = (0u64..)
                    .zip(section.lines)
                    .map(|(index, line)| file.object(id.derive(index.to_le_bytes()), &mut file.fields(line)));
                Content::Objects(ObjectLayer { objects: objects.collect::<Result<_, _>>()?, ..ObjectLayer::default() })
            }
            _ => continue,
        };
        level.layers.push(Layer { collision_guessed: true, ..Layer::new(id, section.name.clone(), content) });
    }

    let play = Arc::make_mut(&mut intake.document.play);
    *play = super::play_settings();
    // Here an object's name says what it does, where elsewhere its type would.
    for object in tileset.iter().flat_map(|tileset| tileset.tiles.values()).flat_map(|data| &data.objects) {
        let role = match object.name.as_str() {
            name if name == WALL[0] && !object.class.to_lowercase().ends_with("breakable") => Role::Solid,
            "Food" if !object.class.starts_with("Food") => Role::Pickup,
            _ => continue,
        };
        play.roles.entry(Subject::Object).or_default().insert(object.class.clone(), role);
    }
    intake.document.tilesets = tileset.into_iter().collect();
    intake.document.levels.push(level);
    intake.finish(path)
}

#[derive(Clone, Copy)]
struct File<'a> {
    path: &'a Path,
    text: &'a str,
}

struct Section<'a> {
    kind: &'a str,
    name: String,
    lines: &'a [&'a str],
}

/// The fields of one line.
struct Fields<'a> {
    file: File<'a>,
    line: &'a str,
    rest: SplitAsciiWhitespace<'a>,
}

impl<'a> Fields<'a> {
    fn word(&mut self, what: &str) -> Result<&'a str, FileError> {
        self.rest.next().ok_or_else(|| self.file.fault(&self.line[self.line.len()..], format!("{what} is missing")))
    }

    fn number<T: FromStr>(&mut self, what: &str, is_valid: impl Fn(&T) -> bool) -> Result<T, FileError> {
        let word = self.word(what)?;
        word.parse().ok().filter(is_valid).ok_or_else(|| self.file.fault(word, format!("{what} cannot be {word:?}")))
    }

    fn pair(&mut self, [x, y]: [&str; 2]) -> Result<PixelPos, FileError> {
        let is_finite = |value: &f64| value.is_finite();
        Ok(PixelPos::new(self.number(x, is_finite)?, self.number(y, is_finite)?))
    }
}

impl<'a> File<'a> {
    /// `part` lies in the text.
    fn fault(self, part: &str, problem: impl std::fmt::Display) -> FileError {
        let offset = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        FileError::new(self.path, problem).at(Place::of_byte(self.text, offset))
    }

    fn fields(self, line: &'a str) -> Fields<'a> {
        Fields { file: self, line, rest: line.split_ascii_whitespace() }
    }

    fn section(self, lines: &'a [&'a str]) -> Result<Section<'a>, FileError> {
        let heading = lines[0].strip_prefix('#').unwrap_or_default().trim_ascii_start();
        let (kind, name) = heading.split_once([' ', '\t']).unwrap_or((heading, ""));
        if !["Map", "Tileset", "TileLayer", "ObjectGroup"].contains(&kind) {
            return Err(self.fault(lines[0], "expected # Map, # Tileset, # TileLayer or # ObjectGroup"));
        }
        Ok(Section { kind, name: words::decode(name.trim_ascii()), lines: &lines[1..] })
    }

    fn level(self, section: &Section<'a>) -> Result<Level, FileError> {
        let [line] = section.lines else {
            return Err(self.fault(section.kind, "# Map takes one line: width height tileWidth tileHeight"));
        };
        let mut fields = self.fields(line);
        let mut side = |what| fields.number::<i32>(what, |&side| side > 0);
        let bounds = CellRect::from_size(side("the width")?, side("the height")?);
        let cell = Size::new(side("the tile width")?.unsigned_abs(), side("the tile height")?.unsigned_abs());
        let grid = Grid::new(cell, Orientation::Orthogonal);
        let level = Level::new(Id::hashed(self.text), section.name.clone(), grid, Some(bounds));
        level.validate().map_err(|invalid| self.fault(line, invalid))?;
        Ok(Level { source: Some(absolute(self.path)), ..level })
    }

    fn tileset(
        self,
        section: &Section<'a>,
        all: &[Section],
        cell: Size,
        intake: &mut Intake,
    ) -> Result<Tileset, FileError> {
        let [reference, lines @ ..] = section.lines else {
            return Err(self.fault(section.kind, "the name of the tileset's image is missing"));
        };
        let image = intake.image(self.path, &words::decode(reference), Size::default())?;
        let mut tileset =
            Tileset::new(Id::default(), section.name.clone(), cell, Some(Sheet::cut(image.id, image.size, cell, 0, 0)));
        if image.data.is_none() {
            let rows = all.iter().filter(|section| section.kind == "TileLayer").flat_map(|section| section.lines);
            let numbers = rows.flat_map(|row| row.split_ascii_whitespace()).filter_map(|word| word.parse::<u32>().ok());
            stand_in::cut(&mut tileset, image.id, numbers.max().unwrap_or(0).saturating_add(1));
        }
        for (index, line) in (0u64..).zip(lines) {
            let mut fields = self.fields(line);
            let tile = self.tile(fields.word("the tile")?, &tileset)?;
            let object = self.object(Id::hashed(line).derive(index.to_le_bytes()), &mut fields)?;
            Arc::make_mut(tileset.tiles.entry(tile).or_default()).objects.push(object);
        }
        Ok(Tileset { id: Id::hashed(serde_json::to_vec(&tileset).unwrap_or_default()), ..tileset })
    }

    fn tile(self, word: &str, tileset: &Tileset) -> Result<TileId, FileError> {
        let tile = word.parse().ok().and_then(|number| tileset.tile_numbered(number));
        tile.ok_or_else(|| self.fault(word, format!("{word:?} is not a tile; they count from 0, and -1 is none")))
    }

    fn tiles(self, section: &Section<'a>, bounds: CellRect, tileset: Option<&Tileset>) -> Result<TileLayer, FileError> {
        let (name, width, height) = (&section.name, bounds.width(), bounds.height());
        if section.lines.len() != height as usize {
            return Err(self.fault(section.kind, format!("{name:?} has {} rows, not {height}", section.lines.len())));
        }
        let mut content = TileLayer::default();
        for (y, line) in (0..).zip(section.lines) {
            let cell = |word| match tileset {
                _ if word == "-1" => Ok(Cell::EMPTY),
                Some(tileset) => {
                    let tile = Tile::new(tileset.id, self.tile(word, tileset)?);
                    content.cells.pack(tile).map_err(|error| self.fault(word, error))
                }
                None => Err(self.fault(word, "there are tiles, but no # Tileset")),
            };
            let row = line.split_ascii_whitespace().map(cell).collect::<Result<Vec<_>, _>>()?;
            if row.len() != width as usize {
                return Err(self.fault(line, format!("this row of {name:?} has {} tiles, not {width}", row.len())));
            }
            content.cells.map.set_row(CellPos::new(0, y), &row);
        }
        Ok(content)
    }

    fn object(self, id: Id, fields: &mut Fields) -> Result<Object, FileError> {
        let (name, class) = (words::decode(fields.word("the name")?), words::decode(fields.word("the type")?));
        let (at, size) = (fields.pair(["x", "y"])?, fields.pair(["the width", "the height"])?);
        let shape = if size == PixelPos::ZERO { Shape::Point } else { Shape::Rectangle };
        let mut object = Object { name, class, ..Object::new(id, shape, at, size) };
        while let Some(key) = fields.rest.next() {
            let value = fields.word(&format!("the value of {key}"))?;
            object.properties.insert(words::decode(key), Value::Text(words::decode(value)));
        }
        Ok(object)
    }
}

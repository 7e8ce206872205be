use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Gids, Numbers, Writer, folder_of, syntax_of, word};
use crate::format::export::Planner;
use crate::format::tiled::conventions::color_text;
use crate::format::tiled::import::Reader;
use crate::format::tiled::kept::{self, Origin, Owner};
use crate::format::tiled::placement::Placement;
use crate::format::tiled::syntax::{Item, Node, Syntax};
use crate::geom::{Orientation, Parity, Stagger};
use crate::model::{Document, Id, Level};

/// The newest format that writes an object's class as `type`.
const VERSION: &str = "1.10";
/// Of an infinite map that has never stated one. It only sets where Tiled's view starts.
const NOMINAL_SIZE: [i32; 2] = [32, 32];

pub fn write<'f>(
    document: &Document,
    level: &Level,
    path: &Path,
    spoken_for: &FxHashSet<Id>,
    planner: &mut Planner<'f>,
    reader: &mut Reader<'f>,
) -> Result<String, String> {
    super::cells::check_size(level)?;
    let origin = Origin::of(level).unwrap_or_else(|| Origin { size: NOMINAL_SIZE, ..Origin::default() });
    let size = level.bounds.map_or(origin.size, |bounds| [bounds.width(), bounds.height()]);
    let mut writer = Writer {
        document,
        level,
        path,
        syntax: syntax_of(path),
        is_at_home: level.source.as_deref().map(folder_of) == Some(folder_of(path)),
        placement: Placement::new(level, size[1]),
        gids: Gids::new(document, level, &origin, spoken_for, planner)?,
        numbers: Numbers::new(level),
        origin,
        planner,
        reader,
    };
    let root = writer.map(size);
    writer.check_characters(&root);
    Ok(writer.syntax.write(&root))
}

impl<'d> Writer<'d, '_, '_> {
    pub(super) fn check_characters(&mut self, node: &Node) {
        if self.syntax == Syntax::Xml && !node.fits_xml() {
            self.planner.lost("control characters in names and texts, which XML cannot hold; JSON can");
        }
    }

    fn map(&mut self, [width, height]: [i32; 2]) -> Node<'d> {
        let (level, grid) = (self.level, self.level.grid);
        let kept = |key| kept::field(&level.foreign, key).map(Item::from);
        let mut node = Node::default().with("type", "map").with("version", kept("version").unwrap_or(VERSION.into()));
        node.set_some("tiledversion", kept("tiledversion")).set_unless("class", level.class.as_str(), "");
        node.set("orientation", grid.kind_name()).set("renderorder", word(grid.order));
        node.set("width", width).set("height", height);
        node.set("tilewidth", grid.cell.width).set("tileheight", grid.cell.height);
        node.set("infinite", level.bounds.is_none());
        match grid.orientation {
            Orientation::Staggered(stagger) => self.stagger(&mut node, stagger),
            Orientation::Hexagonal { stagger, side } => self.stagger(node.set("hexsidelength", side), stagger),
            Orientation::Oblique { skew: [x, y] } => _ = node.set("skewx", x).set("skewy", y),
            _ => {}
        }
        let parallax_origin = self.placement.in_picture(level.parallax_origin);
        node.set_unless("parallaxoriginx", parallax_origin.x, 0.0).set_unless(
            "parallaxoriginy",
            parallax_origin.y,
            0.0,
        );
        node.set_some("backgroundcolor", level.background.map(color_text));
        node.set("nextlayerid", self.numbers.next_layer).set("nextobjectid", self.numbers.next_object);
        kept::restore(&mut node, &level.foreign);
        self.properties(&mut node, Owner::Map, &level.properties);
        node.set("tilesets", self.tilesets());
        node.with("layers", self.layers(&level.layers, 0))
    }

    /// Growing a level by an odd number of lines changes which of the exported ones are shifted.
    fn stagger(&self, node: &mut Node, stagger: Stagger) {
        let shifted = if stagger.is_shifted(self.level.origin_cell()) { Parity::Even } else { Parity::Odd };
        node.set("staggeraxis", word(stagger.axis)).set("staggerindex", word(shifted));
    }
}

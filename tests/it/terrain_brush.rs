use tilewright::autotile::{Layout, WangBrush};
use tilewright::geom::{CellPos, CellRect, CellSet, Size};
use tilewright::model::{Color, Flip, Id, Sheet, Tile, TileCells, TileId, Tileset, WangColor, WangKind, WangSet};

const LEVEL: CellRect = CellRect { min: CellPos::new(-6, -6), end: CellPos::new(8, 8) };

struct Painted {
    tileset: Tileset,
    cells: TileCells,
}

impl Painted {
    fn new(kind: WangKind, colors: usize, marks: impl IntoIterator<Item = [u8; 8]>) -> Self {
        let sheet = Sheet::cut(Id(2), Size::square(512), Size::square(16), 0, 0);
        let mut tileset = Tileset::new(Id(1), "set", Size::square(16), Some(sheet));
        let (name, icon, properties, foreign) = Default::default();
        let color = WangColor { name, color: Color::BLACK, probability: 1.0, icon, properties, foreign };
        let (name, properties, foreign) = Default::default();
        let tiles = tileset.tile_ids().into_iter().zip(marks).collect();
        tileset.wang_sets.push(WangSet { name, kind, colors: vec![color; colors], tiles, icon, properties, foreign });
        Self { tileset, cells: TileCells::default() }
    }

    fn paint(&mut self, color: u8, cells: CellRect) {
        let cells = CellSet::from(cells.intersection(LEVEL));
        WangBrush::new(&self.tileset, &self.tileset.wang_sets[0], color).paint(&mut self.cells, &cells, LEVEL).unwrap();
    }

    fn marks(&self, x: i32, y: i32) -> [u8; 8] {
        self.cells.get(CellPos::new(x, y)).map_or([0; 8], |tile| self.tileset.wang_sets[0].tiles[&tile.id])
    }

    fn mismatch(&self) -> Option<CellPos> {
        LEVEL.cells().find(|&CellPos { x, y }| {
            let (own, right, below) = (self.marks(x, y), self.marks(x + 1, y), self.marks(x, y + 1));
            x + 1 < LEVEL.end.x && [own[1], own[2], own[3]] != [right[7], right[6], right[5]]
                || y + 1 < LEVEL.end.y && [own[3], own[4], own[5]] != [below[1], below[0], below[7]]
        })
    }
}

/// Every mix of two terrains at the marks that the kind uses. Corner sets lack the diagonals, as many real ones do.
fn transitions(kind: WangKind, [under, over]: [u8; 2]) -> impl Iterator<Item = [u8; 8]> {
    let used = match kind {
        WangKind::Corner => 0xaa,
        WangKind::Edge => 0x55,
        WangKind::Mixed => 0xff,
    };
    let mixes = (0..=u8::MAX).filter(move |bits| bits & !used == 0 && ![0x22, 0x88].contains(bits));
    mixes.map(move |bits| {
        std::array::from_fn(|index| (used >> index & 1) * if bits >> index & 1 == 1 { over } else { under })
    })
}

fn blob_without_the_lone_tile() -> Painted {
    let cases = Layout::Blob.tiles(TileId::default()).into_values().filter(|case| case.0 != 0);
    Painted::new(WangKind::Mixed, 1, cases.map(|case| std::array::from_fn(|bit| case.has(bit).into())))
}

#[test]
fn no_stroke_leaves_a_mismatch_though_some_terrains_meet_only_through_others() {
    for kind in [WangKind::Corner, WangKind::Edge, WangKind::Mixed] {
        let mut random = fastrand::Rng::with_seed(kind as u64);
        let mut map =
            Painted::new(kind, 4, [[1, 2], [1, 3], [3, 4]].into_iter().flat_map(|pair| transitions(kind, pair)));
        map.paint(1, LEVEL);
        for step in 0..150 {
            let (color, at) = (random.u8(1..=4), CellPos::new(random.i32(-6..8), random.i32(-6..8)));
            map.paint(color, CellRect::new(at, random.i32(1..4), random.i32(1..3)));
            assert_eq!(map.mismatch(), None, "{kind:?}, step {step}");
            assert!(map.marks(at.x, at.y).iter().all(|&mark| mark == 0 || mark == color));
        }
    }
}

#[test]
fn a_dab_changes_only_the_cells_that_touch_it() {
    let mut map = Painted::new(WangKind::Corner, 2, transitions(WangKind::Corner, [1, 2]));
    map.paint(1, LEVEL);
    let before = map.cells.clone();
    map.paint(2, CellRect::from_size(1, 1));
    let changed: CellSet = LEVEL.cells().filter(|&cell| before.get(cell) != map.cells.get(cell)).collect();
    assert_eq!(changed, CellRect::from_size(1, 1).grown(1).into());
}

#[test]
fn a_block_comes_out_the_same_in_all_24_orders_with_a_set_that_lacks_the_lone_tile() {
    let corners = || Painted::new(WangKind::Corner, 1, transitions(WangKind::Corner, [0, 1]).skip(1));
    for new in [blob_without_the_lone_tile, corners] {
        let mut at_once = new();
        at_once.paint(1, CellRect::from_size(2, 2));
        assert_eq!(at_once.mismatch(), None);
        for order in 0..24 {
            let (mut map, mut left) = (new(), Vec::from_iter(CellRect::from_size(2, 2).cells()));
            for index in [order / 6, order / 2 % 3, order % 2, 0] {
                map.paint(1, CellRect::new(left.remove(index), 1, 1));
            }
            assert_eq!(map.cells, at_once.cells, "order {order}");
        }
    }
}

#[test]
fn erasing_from_a_blob_gives_the_hole_its_edges() {
    let mut map = blob_without_the_lone_tile();
    map.paint(1, LEVEL);
    map.paint(0, CellRect::from_size(1, 1));
    assert_eq!(
        [map.marks(0, 0), map.marks(0, -1), map.marks(1, 1)],
        [[0; 8], [1, 1, 1, 0, 0, 0, 1, 1], [1, 1, 1, 1, 1, 1, 1, 0]]
    );
}

#[test]
fn a_flipped_tile_counts_as_it_looks() {
    let mut map = Painted::new(WangKind::Corner, 2, transitions(WangKind::Corner, [1, 2]));
    let top_right =
        map.tileset.wang_sets[0].tiles.iter().find(|(_, marks)| **marks == [0, 2, 0, 1, 0, 1, 0, 1]).unwrap();
    let turned = Tile { flip: Flip::DIAGONAL.toggled(Flip::HORIZONTAL), ..Tile::new(Id(1), *top_right.0) };
    map.cells.set(CellPos::new(1, 0), Some(turned)).unwrap();
    map.paint(2, CellRect::from_size(1, 1));
    assert_eq!(map.marks(1, 0), [0, 1, 0, 2, 0, 2, 0, 2]);
}

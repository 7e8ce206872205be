use std::sync::Arc;

use super::Table;
use crate::geom::{CHUNK_SIDE, CellPos, CellRect, CellSet, ChunkBits, ChunkPos, set_bits};

const SIDE: usize = CHUNK_SIDE as usize;

/// Rows of cells: `chunk[row][column]`.
pub type Chunk<T> = [[T; SIDE]; SIDE];

/// A value for every cell of the plane. The default value means empty, and takes no memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellMap<T> {
    /// No chunk is all empty.
    chunks: Table<Chunk<T>>,
}

impl<T: Copy + Default + PartialEq> CellMap<T> {
    pub(crate) fn chunks(&self) -> &Table<Chunk<T>> {
        &self.chunks
    }

    /// True where every cell holds the default.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The default, where nothing has been put.
    pub fn get(&self, cell: CellPos) -> T {
        let (column, row) = cell.within_chunk();
        self.chunks.get(cell.chunk()).map_or_else(T::default, |chunk| chunk[row][column])
    }

    /// Copies only the cell's own chunk, if a clone shares it. The default empties the cell.
    pub fn set(&mut self, cell: CellPos, value: T) {
        self.set_row(cell, &[value]);
    }

    /// Fills `values` with the cells from `start` rightwards.
    pub(crate) fn read_row(&self, start: CellPos, values: &mut [T]) {
        for (cell, part) in row_parts(start, values.len()) {
            let ((column, row), values) = (cell.within_chunk(), &mut values[part]);
            match self.chunks.get(cell.chunk()) {
                Some(chunk) => values.copy_from_slice(&chunk[row][column..column + values.len()]),
                None => values.fill(T::default()),
            }
        }
    }

    /// Makes `values` the cells of `area`, row by row.
    pub fn read_block(&self, area: CellRect, values: &mut Vec<T>) {
        values.clear();
        values.resize(area.area() as usize, T::default());
        for (at, chunk) in area.chunks().filter_map(|at| Some((at, self.chunks.get(at)?))) {
            let part = area.intersection(at.cells());
            let ((column, row), inset, width) = (part.min.within_chunk(), part.min - area.min, part.width() as usize);
            let rows = values.chunks_mut(area.width() as usize).skip(inset.y as usize);
            for (values, cells) in rows.zip(&chunk[row..row + part.height() as usize]) {
                values[inset.x as usize..][..width].copy_from_slice(&cells[column..column + width]);
            }
        }
    }

    /// Writes `values` from `start` rightwards.
    pub(crate) fn set_row(&mut self, start: CellPos, values: &[T]) {
        self.set_block(CellRect::new(start, values.len() as i32, 1), values);
    }

    /// Writes `values`, which hold one for each cell of `area`, row by row.
    pub(crate) fn set_block(&mut self, area: CellRect, values: &[T]) {
        for at in area.chunks() {
            let part = area.intersection(at.cells());
            let ((column, row), inset, width) = (part.min.within_chunk(), part.min - area.min, part.width() as usize);
            let columns = column..column + width;
            let rows = values.chunks(area.width() as usize).skip(inset.y as usize).take(part.height() as usize);
            let rows = rows.map(|values| &values[inset.x as usize..][..width]);
            let is_blank = rows.clone().all(all_empty);
            match self.chunks.get(at) {
                Some(old) if old[row..].iter().zip(rows.clone()).all(|(old, new)| old[columns.clone()] == *new) => {
                    continue;
                }
                None if is_blank => continue,
                None => self.chunks.set(at, Some(Arc::new(Chunk::default()))),
                Some(_) => {}
            }
            let Some(chunk) = self.chunks.get_mut(at) else { continue };
            chunk[row..].iter_mut().zip(rows).for_each(|(old, new)| old[columns.clone()].copy_from_slice(new));
            if is_blank && all_empty(chunk.as_flattened()) {
                self.chunks.set(at, None);
            }
        }
    }

    /// Replaces each of `cells` by `value(cell, old)`. Chunks that come out the same stay shared, and so do
    /// neighbours that come out alike, so filling a large area takes next to no memory.
    #[doc(hidden)]
    pub fn update(&mut self, cells: &CellSet, value: impl FnMut(CellPos, T) -> T) {
        self.rewrite(cells, true, cell_by_cell(value));
    }

    /// Like [`Self::update`], for a caller that writes the given cells of each chunk itself.
    pub fn update_chunks(&mut self, cells: &CellSet, write: impl FnMut(ChunkPos, &ChunkBits, &mut Chunk<T>)) {
        self.rewrite(cells, true, write);
    }

    /// Gives all of `cells` one value, at a cost that follows the number of different chunks.
    pub(crate) fn fill(&mut self, cells: &CellSet, value: T) {
        self.rewrite(cells, false, cell_by_cell(|_, _| value));
    }

    fn rewrite(
        &mut self,
        cells: &CellSet,
        depends_on_place: bool,
        mut write: impl FnMut(ChunkPos, &ChunkBits, &mut Chunk<T>),
    ) {
        let (before, mut last_input, mut result) = (self.chunks.clone(), None, None);
        for (at, bits) in cells.chunks() {
            let old = before.get(at);
            let input = Some((old.map(Arc::as_ptr), bits));
            if depends_on_place || input != last_input {
                let mut chunk = old.map_or_else(Chunk::default, |chunk| **chunk);
                write(at, bits, &mut chunk);
                let alike = [old, result.as_ref()].into_iter().flatten().find(|other| ***other == chunk).cloned();
                result = alike.or_else(|| (!all_empty(chunk.as_flattened())).then(|| Arc::new(chunk)));
            }
            last_input = input;
            self.chunks.set(at, result.clone());
        }
    }

    /// A copy that holds only `cells`. It shares the chunks that lie wholly among them.
    #[must_use]
    pub(crate) fn within(&self, cells: &CellSet) -> Self {
        let (mut part, mut others) = (Self::default(), CellSet::default());
        for (at, bits) in cells.chunks() {
            part.chunks.set(at, self.chunks.get(at).cloned());
            others.insert_bits(at, &bits.map(|row| !row));
        }
        part.fill(&others, T::default());
        part
    }

    /// Which cells of a chunk pass `test`.
    pub(crate) fn bits_where(&self, at: ChunkPos, test: impl Fn(T) -> bool) -> ChunkBits {
        match self.chunks.get(at) {
            Some(chunk) => {
                // In two steps, each of which the compiler does for many cells at once.
                let mut passed = Chunk::<u8>::default();
                passed
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(chunk.as_flattened())
                    .for_each(|(it, &value)| *it = test(value).into());
                passed.each_ref().map(as_bits)
            }
            None => [if test(T::default()) { u32::MAX } else { 0 }; SIDE],
        }
    }

    /// The cells that are not empty and pass `test`.
    pub(crate) fn cells_where(&self, test: impl Fn(T) -> bool) -> CellSet {
        let mut cells = CellSet::default();
        for (at, _) in self.chunks.iter() {
            cells.insert_bits(at, &self.bits_where(at, |value| value != T::default() && test(value)));
        }
        cells
    }

    /// The cells that are not empty, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (CellPos, T)> {
        let cells = self.chunks.iter().flat_map(|(at, chunk)| at.cells().cells().zip(chunk.as_flattened()));
        cells.map(|(cell, &value)| (cell, value)).filter(|&(_, value)| value != T::default())
    }

    /// The smallest rectangle that holds every cell that is not empty.
    pub fn bounds(&self) -> CellRect {
        let hull = self.chunks.iter().fold(CellRect::default(), |hull, (at, _)| hull.union(at.cells()));
        let inner = hull.grown(-CHUNK_SIDE);
        let mut rim = CellSet::default();
        for (at, _) in self.chunks.iter().filter(|(at, _)| !inner.contains(at.first_cell())) {
            rim.insert_bits(at, &self.bits_where(at, |value| value != T::default()));
        }
        rim.bounds()
    }

    /// Empties every cell outside `rect`.
    pub(crate) fn crop(&mut self, rect: CellRect) {
        let mut outside = CellSet::default();
        for (at, _) in self.chunks.iter().filter(|(at, _)| rect.intersection(at.cells()) != at.cells()) {
            outside.insert_rect(at.cells());
        }
        outside.keep(|at| rect.bits_in(at).map(|row| !row));
        self.fill(&outside, T::default());
    }
}

fn cell_by_cell<T: Copy>(mut value: impl FnMut(CellPos, T) -> T) -> impl FnMut(ChunkPos, &ChunkBits, &mut Chunk<T>) {
    move |at, bits, chunk| {
        let first = at.first_cell();
        for (y, (row, &bits)) in (0..).zip(chunk.iter_mut().zip(bits)) {
            let mut write = |x: usize| row[x] = value(CellPos::new(first.x + x as i32, first.y + y), row[x]);
            if bits == u32::MAX { (0..SIDE).for_each(&mut write) } else { set_bits(bits).for_each(&mut write) }
        }
    }
}

/// From bytes that are 0 or 1. The product gathers eight of them in its top byte.
fn as_bits(row: &[u8; SIDE]) -> u32 {
    let gathered = |eight: &[u8; 8]| (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
    row.as_chunks().0.iter().rfold(0, |bits, eight| bits << 8 | gathered(eight))
}

fn all_empty<T: Default + PartialEq>(values: &[T]) -> bool {
    values.iter().all(|value| *value == T::default())
}

/// Cuts a run of cells at the edges of chunks: each part's first cell, and its place in the run.
fn row_parts(start: CellPos, length: usize) -> impl Iterator<Item = (CellPos, std::ops::Range<usize>)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let cell = start + CellPos::new(done as i32, 0);
        let part = done..length.min(done + SIDE - cell.within_chunk().0);
        done = part.end;
        (!part.is_empty()).then_some((cell, part))
    })
}

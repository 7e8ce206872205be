//! Flood fill on any grid, a chunk at a time and 32 cells to an instruction.

use rustc_hash::FxHashMap;

use super::{CHUNK_SIDE, CellPos, CellRect, CellSet, ChunkBits, ChunkPos, Grid};

const SIDE: usize = CHUNK_SIDE as usize;
const EVEN_COLUMNS: u32 = 0x5555_5555;

/// The cells within `limit` that can be reached from `start` across edges, through cells whose bits `open` sets.
pub fn flood(grid: &Grid, start: CellPos, limit: CellRect, open: impl Fn(ChunkPos) -> ChunkBits) -> CellSet {
    let steps = Steps::of(grid);
    let mut unvisited = FxHashMap::default();
    let mut reached = CellSet::default();
    let mut pending: Vec<_> = CellSet::from_iter([start]).chunks().map(|(chunk, bits)| (chunk, *bits)).collect();
    while let Some((chunk, seeds)) = pending.pop() {
        let free = unvisited.entry(chunk).or_insert_with(|| both(&open(chunk), &limit.bits_in(chunk)));
        let seeds = both(&seeds, free);
        if seeds == ChunkBits::default() {
            continue;
        }
        let halo = steps.spread(&seeds, free);
        let filled = both(&window(&halo, 0, 0), free);
        *free = both(free, &filled.map(|row| !row));
        reached.insert_bits(chunk, &filled);
        for step in CellRect::new(CellPos::new(-1, -1), 3, 3).cells().filter(|&step| step != CellPos::default()) {
            let seeds = window(&halo, step.x, step.y);
            if seeds != ChunkBits::default() {
                pending.push((ChunkPos::new(chunk.x + step.x, chunk.y + step.y), seeds));
            }
        }
    }
    reached
}

/// A chunk with a border of one cell: bit `x + 1` of word `y + 1` is the cell at `x`, `y`.
type Halo = [u64; SIDE + 2];

/// For even and odd rows, then each step down and across from -1 to 1: the columns whose cells have a neighbour there.
struct Steps([[[u32; 3]; 3]; 2]);

impl Steps {
    fn of(grid: &Grid) -> Self {
        let mut columns = [[[0; 3]; 3]; 2];
        for cell in CellRect::from_size(2, 2).cells() {
            for [across, down] in grid.neighbour_steps(cell) {
                columns[cell.y as usize][(down + 1) as usize][(across + 1) as usize] |= EVEN_COLUMNS << cell.x;
            }
        }
        Self(columns)
    }

    /// The cells that `seeds` reach through `free`, and every neighbour of those.
    fn spread(&self, seeds: &ChunkBits, free: &ChunkBits) -> Halo {
        let mut halo: Halo = [0; SIDE + 2];
        halo[1..].iter_mut().zip(seeds).for_each(|(row, &seeds)| *row = u64::from(seeds) << 1);
        let mut visited = ChunkBits::default();
        let mut row = 0;
        while row < SIDE {
            let fresh = (halo[row + 1] >> 1) as u32 & free[row] & !visited[row];
            if fresh == 0 {
                row += 1;
                continue;
            }
            let steps = &self.0[row & 1];
            let fresh = if steps[1][2] == u32::MAX { whole_runs(fresh, free[row]) } else { fresh };
            visited[row] |= fresh;
            for (down, columns) in steps.iter().enumerate() {
                for (across, columns) in columns.iter().enumerate() {
                    halo[row + down] |= u64::from(fresh & columns) << across;
                }
            }
            halo[row + 1] |= u64::from(fresh) << 1;
            row = row.saturating_sub(1);
        }
        halo
    }
}

/// Every run of bits in `free` that holds a seed.
fn whole_runs(seeds: u32, free: u32) -> u32 {
    // Adding a seed carries through its run.
    let upwards = |seeds: u32, free: u32| (free.wrapping_add(seeds) ^ free) & free | seeds;
    upwards(seeds, free) | upwards(seeds.reverse_bits(), free.reverse_bits()).reverse_bits()
}

/// The part of `halo` that lies in the chunk `across` and `down` from its own.
fn window(halo: &Halo, across: i32, down: i32) -> ChunkBits {
    std::array::from_fn(|row| {
        let word = usize::try_from(row as i32 + 1 + down * CHUNK_SIDE).ok().and_then(|row| halo.get(row));
        word.map_or(0, |&word| (u128::from(word) << CHUNK_SIDE >> (1 + (across + 1) * CHUNK_SIDE)) as u32)
    })
}

fn both(a: &ChunkBits, b: &ChunkBits) -> ChunkBits {
    std::array::from_fn(|row| a[row] & b[row])
}

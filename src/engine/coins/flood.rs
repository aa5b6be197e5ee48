//! The first levels of the distances on boards of up to 32x32, with a row in each 32-bit lane.
//!
//! ```text
//! reached = the floor along the edge
//! until reached holds a coin:
//!     reached = floor & (reached, and reached shifted by a bit or by a lane either way)
//! ```

use super::levels::{DistanceLevels, READY_LEVELS};
use crate::board::{Cell, Grid};
use crate::system::simd::Vector;

/// The most columns for which a row and its line end, shifted by up to seven bits, fit a lane.
const SHORT_ROW: usize = 23;

/// Starts the levels, and floods them up to `depth` or to the first level that holds a coin.
/// Says whether that level holds just one.
#[inline(always)]
pub(super) fn start<V: Vector>(distances: &mut DistanceLevels, grid: Grid<'_>, depth: u32) -> bool {
    match (grid.rows(), grid.cols()) {
        (..=24, ..=SHORT_ROW) => flood(distances, grid, depth, floor_and_edge::<V, 3, false>(grid)),
        (..=32, ..=32) => flood(distances, grid, depth, floor_and_edge::<V, 4, true>(grid)),
        _ => {
            distances.start(grid);
            false
        }
    }
}

#[inline(always)]
fn flood<V: Vector, const VECTORS: usize>(
    distances: &mut DistanceLevels,
    grid: Grid<'_>,
    depth: u32,
    [floor, mut reached]: [[V; VECTORS]; 2],
) -> bool {
    let span = 4 * VECTORS;
    store(floor, &mut distances.floor);
    let levels = &mut distances.levels[..READY_LEVELS * span];
    levels[..span].fill(0);

    let [first, second] = grid.start();
    let holds = |level: &[u64], coin: Cell| {
        level[usize::from(coin.row / 2)] >> (coin.row % 2 * 32 + coin.col)
    };
    let mut level = 1;
    let last = (depth as usize).min(READY_LEVELS - 1);
    loop {
        let words = &mut levels[level * span..][..span];
        store(reached, words);
        let holds_coin = [holds(words, first), holds(words, second)];
        if (holds_coin[0] | holds_coin[1]) & 1 == 1 || level >= last {
            distances.adopt(grid, level as u32, span);
            return (holds_coin[0] ^ holds_coin[1]) & 1 == 1;
        }
        let before = reached;
        for part in 0..VECTORS {
            let rows = |part: usize| before.get(part).copied().unwrap_or(V::splat(0));
            reached[part] =
                floor[part] & spread(rows(part.wrapping_sub(1)), rows(part), rows(part + 1));
        }
        level += 1;
    }
}

#[inline(always)]
fn spread<V: Vector>(above: V, rows: V, below: V) -> V {
    (rows | rows.lanes_doubled() | rows.lanes_halved())
        | (rows.lanes_after(above) | rows.lanes_before(below))
}

#[inline(always)]
fn store<V: Vector, const VECTORS: usize>(rows: [V; VECTORS], words: &mut [u64]) {
    for part in 0..VECTORS {
        words[4 * part..][..4].copy_from_slice(&rows[part].words());
    }
}

/// Spreads the packed rows into lanes. Eight rows take `stride` whole bytes, so the same shuffle
/// serves every vector. `LONG` rows are taken in two pieces, two bytes apart.
#[inline(always)]
fn floor_and_edge<V: Vector, const VECTORS: usize, const LONG: bool>(
    grid: Grid<'_>,
) -> [[V; VECTORS]; 2] {
    let stride = usize::from(grid.info.stride);
    let bytes: &[u8] = bytemuck::cast_slice(grid.words);
    let shuffle = V::load(&UNPACK[stride].0);
    let shifts = V::from_lanes(&UNPACK[stride].1);
    let across = V::from_lanes(&[u32::MAX >> (32 - grid.cols()); 8]);
    let sides = V::from_lanes(&[1 | 1 << (grid.cols() - 1); 8]);
    let last_row = V::splat(grid.info.rows - 1);

    let mut floor = [across; VECTORS];
    let mut edge = [sides; VECTORS];
    for part in 0..VECTORS {
        let half = |at: usize| bytes[part * stride + at..].first_chunk().expect("a block's slack");
        let mut walls =
            V::from_halves(half(0), half(stride / 2)).lookup(shuffle).lanes_shifted_right(shifts);
        if LONG {
            let rest = V::from_halves(half(2), half(stride / 2 + 2))
                .lookup(shuffle)
                .lanes_shifted_right(shifts);
            let upward =
                V::table(&[128, 128, 0, 1, 128, 128, 4, 5, 128, 128, 8, 9, 128, 128, 12, 13]);
            walls = walls | rest.lookup(upward);
        }
        let row = V::load(&ROW_NUMBERS[part]);
        floor[part] = across.without(walls | row.exceeds(last_row));
        edge[part] = floor[part] & (sides | row.equals(V::splat(0)) | row.equals(last_row));
    }
    [floor, edge]
}

/// Each lane's row, in all four of its bytes.
const ROW_NUMBERS: [[u8; 32]; 4] = {
    let mut numbers = [[0; 32]; 4];
    let mut at = 0;
    while at < 128 {
        numbers[at / 32][at % 32] = at as u8 / 4;
        at += 1;
    }
    numbers
};

/// For each stride: the four bytes that begin each of eight rows, and the shift that is left.
/// The second half is loaded from byte `stride / 2`. A byte past the half is left clear.
static UNPACK: [([u8; 32], [u32; 8]); 35] = {
    let mut table = [([0; 32], [0; 8]); 35];
    let mut at = 0;
    while at < 35 * 32 {
        let stride = at / 32;
        let row = at % 32 / 4;
        let byte = at % 4;
        let index = (row * stride / 8 - row / 4 * (stride / 2) + byte) as u8;
        table[stride].0[at % 32] = if index < 16 { index } else { 128 };
        table[stride].1[row] = (row * stride % 8) as u32;
        at += 1;
    }
    table
};

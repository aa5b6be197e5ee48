//! The first levels of a narrow board's distances, with a row in each 32-bit lane of three vectors.

use super::levels::{DistanceLevels, NARROW_WORDS, READY_LEVELS};
use crate::board::{Cell, Grid};
use crate::simd::Vector;

/// Starts the levels, and floods them up to `depth` or to the first level that holds a coin.
/// Says whether that level holds just one.
#[inline(always)]
pub(super) fn start<V: Vector>(distances: &mut DistanceLevels, grid: Grid<'_>, depth: u32) -> bool {
    if !DistanceLevels::is_narrow(grid) {
        distances.start(grid);
        return false;
    }
    let (floor, mut reached) = floor_and_edge::<V>(grid);
    store(floor, &mut distances.floor);
    let levels = distances.levels[..READY_LEVELS * NARROW_WORDS].as_chunks_mut::<NARROW_WORDS>().0;
    levels[0] = [0; NARROW_WORDS];

    let [first, second] = grid.start();
    let holds = |level: &[u64; NARROW_WORDS], coin: Cell| {
        level[usize::from(coin.row / 2)] >> (coin.row % 2 * 32 + coin.col)
    };
    let (mut level, last) = (1, (depth as usize).min(READY_LEVELS - 1));
    loop {
        store(reached, &mut levels[level]);
        let holds_coin = [holds(&levels[level], first), holds(&levels[level], second)];
        if (holds_coin[0] | holds_coin[1]) & 1 == 1 || level >= last {
            distances.adopt(grid, level as u32, true);
            return (holds_coin[0] ^ holds_coin[1]) & 1 == 1;
        }
        let none = V::splat(0);
        reached = [
            floor[0] & spread(none, reached[0], reached[1]),
            floor[1] & spread(reached[0], reached[1], reached[2]),
            floor[2] & spread(reached[1], reached[2], none),
        ];
        level += 1;
    }
}

#[inline(always)]
fn spread<V: Vector>(above: V, rows: V, below: V) -> V {
    (rows | rows.lanes_doubled() | rows.lanes_halved())
        | (rows.lanes_after(above) | rows.lanes_before(below))
}

#[inline(always)]
fn store<V: Vector>(rows: [V; 3], words: &mut [u64]) {
    for (part, rows) in rows.into_iter().enumerate() {
        words[4 * part..][..4].copy_from_slice(&rows.words());
    }
}

/// Spreads the packed rows into lanes. Eight rows take `stride` whole bytes, so the same shuffle
/// serves all three vectors.
#[inline(always)]
fn floor_and_edge<V: Vector>(grid: Grid<'_>) -> ([V; 3], [V; 3]) {
    let stride = usize::from(grid.info.stride);
    let bytes: &[u8] = bytemuck::cast_slice(grid.words);
    let (shuffle, shifts) = (V::load(&UNPACK[stride].0), V::from_lanes(&UNPACK[stride].1));
    let across = V::from_lanes(&[(1 << grid.cols()) - 1; 8]);
    let sides = V::from_lanes(&[1 | 1 << (grid.cols() - 1); 8]);
    let last_row = V::splat(grid.info.rows - 1);

    let (mut floor, mut edge) = ([across; 3], [sides; 3]);
    for part in 0..3 {
        let half = |at: usize| bytes[part * stride + at..].first_chunk().expect("a block's slack");
        let walls = V::from_halves(half(0), half(stride / 2)).lookup(shuffle);
        let row = V::load(&ROW_NUMBERS[part]);
        floor[part] = across.without(walls.lanes_shifted_right(shifts) | row.exceeds(last_row));
        edge[part] = floor[part] & (sides | row.equals(V::splat(0)) | row.equals(last_row));
    }
    (floor, edge)
}

/// Each lane's row, in all four of its bytes.
const ROW_NUMBERS: [[u8; 32]; 3] = {
    let (mut numbers, mut at) = ([[0; 32]; 3], 0);
    while at < 96 {
        numbers[at / 32][at % 32] = at as u8 / 4;
        at += 1;
    }
    numbers
};

/// For each stride: the four bytes that hold each of eight rows, and the shift that is left.
/// The second half is loaded from byte `stride / 2`.
static UNPACK: [([u8; 32], [u32; 8]); 26] = {
    let (mut table, mut at) = ([([0; 32], [0; 8]); 26], 0);
    while at < 26 * 32 {
        let (stride, row, byte) = (at / 32, at % 32 / 4, at % 4);
        table[stride].0[at % 32] = (row * stride / 8 - row / 4 * (stride / 2) + byte) as u8;
        table[stride].1[row] = (row * stride % 8) as u32;
        at += 1;
    }
    table
};

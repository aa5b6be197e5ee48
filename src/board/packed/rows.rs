//! Moves walls between a record, where the inner rows follow one another, and a grid, where the
//! border and the line ends stand between them.
//!
//! ```text
//!   record   abc def                      Boards of one shape all need the same shifts, so
//!   grid     #####/ #abc#/ #def#/ #####/  several lie side by side, and each shift is one
//!                                         vector operation for all of them.
//! ```

use super::shape::Shape;
use crate::board::{Block, low_bits};

/// The same word of each of several boards.
pub(super) type Lanes<const N: usize> = [u64; N];

/// How many boards of one shape are worked on side by side.
pub(super) const WIDE: usize = 32;

/// The words of the boards that are being moved, in both forms.
pub(super) struct Words(Vec<u64>);

impl Words {
    pub fn new() -> Words {
        Words(vec![0; 2 * Block::MAX_WORDS * WIDE])
    }

    /// Room for the words of `N` records and of their grids.
    #[inline(always)]
    pub fn of<const N: usize>(&mut self, shape: Shape, stride: usize) -> [&mut [Lanes<N>]; 2] {
        let (record, grid) = self.0.as_chunks_mut().0.split_at_mut(shape.cells().div_ceil(64));
        [record, &mut grid[..(usize::from(shape.rows) * stride).div_ceil(64)]]
    }
}

/// Where the rows lie in one form: the first bit of the first, and the bits from one to the next.
#[derive(Clone, Copy)]
struct Rows {
    first: usize,
    stride: usize,
}

impl Rows {
    #[inline(always)]
    fn of_record(shape: Shape) -> Rows {
        Rows { first: 0, stride: shape.inner_cols() }
    }

    #[inline(always)]
    fn of_grid(shape: Shape, stride: usize) -> Rows {
        Rows { first: shape.puzzle.border() * (stride + 1), stride }
    }
}

#[inline(always)]
pub(super) fn to_grid<const N: usize>(shape: Shape, record: &[Lanes<N>], grid: &mut [Lanes<N>]) {
    let stride = usize::from(shape.cols) + 1;
    fill_with_walls(grid, usize::from(shape.rows) * stride);
    copy_floor(shape, (record, Rows::of_record(shape)), (grid, Rows::of_grid(shape, stride)));
}

#[inline(always)]
pub(super) fn to_record<const N: usize>(
    shape: Shape,
    stride: usize,
    grid: &[Lanes<N>],
    record: &mut [Lanes<N>],
) {
    fill_with_walls(record, shape.cells());
    copy_floor(shape, (grid, Rows::of_grid(shape, stride)), (record, Rows::of_record(shape)));
}

/// Sets the first `bits` of the words, and clears the rest.
#[inline(always)]
fn fill_with_walls<const N: usize>(words: &mut [Lanes<N>], bits: usize) {
    words.fill([u64::MAX; N]);
    words[words.len() - 1] = [u64::MAX >> (bits.wrapping_neg() % 64); N];
}

/// Clears the bit in `to` of each cell whose bit in `from` is clear.
#[inline(always)]
fn copy_floor<const N: usize>(
    shape: Shape,
    (from, from_rows): (&[Lanes<N>], Rows),
    (to, to_rows): (&mut [Lanes<N>], Rows),
) {
    let cols = shape.inner_cols();
    for row in 0..shape.inner_rows() {
        let source = from_rows.first + row * from_rows.stride;
        let target = to_rows.first + row * to_rows.stride;
        if N == 1 {
            copy_row_of_one(from.as_flattened(), source, to.as_flattened_mut(), target, cols);
        } else {
            copy_row_of_many(from, source, to, target, cols);
        }
    }
}

/// In pieces that lie within one word on either side.
#[inline(always)]
fn copy_row_of_many<const N: usize>(
    from: &[Lanes<N>],
    mut source: usize,
    to: &mut [Lanes<N>],
    mut target: usize,
    mut left: usize,
) {
    while left > 0 {
        let len = left.min(64 - source % 64).min(64 - target % 64);
        let mask = low_bits(len);
        for (to, from) in to[target / 64].iter_mut().zip(&from[source / 64]) {
            *to ^= (!from >> (source % 64) & mask) << (target % 64);
        }
        source += len;
        target += len;
        left -= len;
    }
}

/// Among mixed shapes, no processor can guess which rows lie across two words. So this takes
/// both ends of every row, though mostly they are in one word.
#[inline(always)]
fn copy_row_of_one(from: &[u64], source: usize, to: &mut [u64], target: usize, cols: usize) {
    let low = from[source / 64] >> (source % 64);
    let high = from[(source + cols - 1) / 64] << 1 << (63 - source % 64);
    let floor = !(low | high) & low_bits(cols);
    to[target / 64] ^= floor << (target % 64);
    to[(target + cols - 1) / 64] ^= floor >> 1 >> (63 - target % 64);
}

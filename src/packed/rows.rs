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

/// Consecutive cells that lie within one word of the record and within one word of the grid.
struct Span {
    record_bit: usize,
    grid_bit: usize,
    len: usize,
}

#[inline(always)]
fn for_each_span(shape: Shape, stride: usize, mut visit: impl FnMut(Span)) {
    let border = shape.puzzle.border();
    let mut record_bit = 0;
    for row in 0..shape.inner_rows() {
        let mut grid_bit = (row + border) * stride + border;
        let row_end = record_bit + shape.inner_cols();
        while record_bit < row_end {
            let len = (row_end - record_bit).min(64 - record_bit % 64).min(64 - grid_bit % 64);
            visit(Span { record_bit, grid_bit, len });
            record_bit += len;
            grid_bit += len;
        }
    }
}

/// Flips each bit of `to` whose bit in `from` is clear. If `to` was all ones, that is a copy.
#[inline(always)]
fn copy_bits<const N: usize>(
    from: &[Lanes<N>],
    from_bit: usize,
    to: &mut [Lanes<N>],
    to_bit: usize,
    len: usize,
) {
    let mask = low_bits(len);
    for (to, from) in to[to_bit / 64].iter_mut().zip(&from[from_bit / 64]) {
        *to ^= (!from >> (from_bit % 64) & mask) << (to_bit % 64);
    }
}

/// Sets the first `bits` of the words, and clears the rest.
#[inline(always)]
fn fill_with_walls<const N: usize>(words: &mut [Lanes<N>], bits: usize) {
    for (word, first_bit) in words.iter_mut().zip((0..bits).step_by(64)) {
        *word = [low_bits(bits - first_bit); N];
    }
}

#[inline(always)]
pub(super) fn to_grid<const N: usize>(shape: Shape, record: &[Lanes<N>], grid: &mut [Lanes<N>]) {
    let stride = usize::from(shape.cols) + 1;
    fill_with_walls(grid, usize::from(shape.rows) * stride);
    for_each_span(
        shape,
        stride,
        #[inline(always)]
        |span| copy_bits(record, span.record_bit, grid, span.grid_bit, span.len),
    );
}

#[inline(always)]
pub(super) fn to_record<const N: usize>(
    shape: Shape,
    stride: usize,
    grid: &[Lanes<N>],
    record: &mut [Lanes<N>],
) {
    fill_with_walls(record, shape.cells());
    for_each_span(
        shape,
        stride,
        #[inline(always)]
        |span| copy_bits(grid, span.grid_bit, record, span.record_bit, span.len),
    );
}

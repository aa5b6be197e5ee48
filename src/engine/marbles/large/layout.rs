//! A word for each line of each board, which is all that a tilt reads.
//!
//! ```text
//! | is the line past the hole? | its exit, or 63: 6 | its obstacles: 25 |
//! ```
//! The lines of a *wide* board, of more than 25 cells a side, leave no room for the first two. A
//! tilt works those out from the board's *goal*, the hole with the run that crosses the lines
//! there:
//! ```text
//! | the hole's offset: 8 | its line: 8 | the wall forth: 8 | the wall back: 8 |
//! ```

use std::hint::black_box;

use super::state::{BLUE_LINE, BLUE_OFFSET, Marble, RED_LINE, RED_OFFSET, field};
use crate::board::Block;
use crate::engine::planes::{Buffer, Selection, WallPlanes, room, transpose};
use crate::system::simd::Lanes;

/// The lowest bit of a line's exit.
const EXIT: u32 = 25;
/// These bits of an index choose the columns over the rows, and the cells from 32 on. The bits
/// below them are the line and the board, as in a state. Line 0 is a border, and holds the goal.
const COLUMNS: u32 = 1 << 14;
const HIGH: u32 = 1 << 15;

/// A table that sixteen bits index with no check.
pub(super) type Table = [u32; 1 << 16];

#[derive(Default)]
pub(super) struct Layout {
    /// The number of rows and of columns. Axis 0 is along a row, and axis 1 along a column.
    pub lines: [usize; 2],
    /// The words that a state needs: one for each marble, a goal if the boards are wide, and a
    /// second for each marble if they are longer than a word.
    pub words_per_state: usize,
    /// The hole is among these.
    pub walls: WallPlanes,
    pub table: Buffer<{ 1 << 16 }>,
    /// For each board: its start, and a state with both marbles on the hole. They are along the
    /// rows, and have both marbles on cell 0 for a board that is not selected.
    pub starts: Vec<u32>,
    pub holes: Vec<u32>,
}

impl Layout {
    /// Writes the obstacles into the table. [`Layout::add_goals`] must follow.
    #[inline(always)]
    pub fn load<L: Lanes>(&mut self, block: &Block, selection: &Selection) {
        let side = selection.rows.max(selection.cols);
        self.lines = [selection.rows, selection.cols];
        self.words_per_state = 2 + usize::from(side > EXIT as usize) + 2 * usize::from(side > 32);
        self.walls.load::<L>(block, selection);
        let starts = room(&mut self.starts, Block::CAPACITY);
        let holes = room(&mut self.holes, Block::CAPACITY);
        starts.fill(0);
        holes.fill(0);
        for (board, info) in (0..Block::CAPACITY).zip(block.infos()) {
            if selection.is_uniform || selection.boards.contains(board) {
                self.walls.add_wall(board, info.pieces[2]);
                (starts[board], holes[board]) = (info.word() as u32, (info.word() >> 32) as u32);
            }
        }
        let marble = |cell: u32| cell & 63 | cell >> 2 & 63 << 6;
        let state =
            |board: u32, red, blue| board | marble(red) << RED_LINE | marble(blue) << BLUE_LINE;
        for ((start, hole), board) in starts.iter_mut().zip(holes).zip(0..) {
            (*start, *hole) = (state(board, *start, *start >> 16), state(board, *hole, *hole));
        }
        match side {
            ..=16 => self.write_obstacles::<L, 16>(block.len()),
            _ => self.write_obstacles::<L, 32>(block.len()),
        }
    }

    /// Writes the rows, and transposes squares of them into columns.
    #[inline(always)]
    fn write_obstacles<L: Lanes, const SIDE: usize>(&mut self, boards: usize) {
        let [rows, cols] = self.lines;
        let table = self.table.words();
        let index =
            |line: usize, cell: usize| cell / 32 % 2 * HIGH as usize + line % 64 * Block::CAPACITY;
        for left in (0..cols).step_by(32) {
            for row in 0..rows {
                let words = &mut table[index(row, left)..][..boards.next_multiple_of(8)];
                self.walls.write_words(row, left, words);
            }
            for top in (0..rows).step_by(32) {
                for board in (0..boards.min(Block::CAPACITY)).step_by(L::COUNT) {
                    let (from, to) = (index(top, left), COLUMNS as usize + index(left, top));
                    transpose::<L, SIDE>(table, from + board, to + board, Block::CAPACITY);
                }
            }
        }
    }

    /// Tells the lines of one axis about the holes of a vector of boards. `hole` is seen along the
    /// other axis, with the run that it is in.
    #[inline(always)]
    pub fn add_goals<L: Lanes>(&mut self, axis: usize, first_board: usize, hole: Marble<L>) {
        let lines = self.table.words()[axis * COLUMNS as usize..].as_chunks_mut::<256>().0;
        let first_board = first_board % Block::CAPACITY / L::COUNT * L::COUNT;
        if self.words_per_state > 2 {
            let high = hole.line.shl(L::splat(16)) | hole.offset.shl(L::splat(24));
            return (high | hole.forth.shl(L::splat(8)) | hole.back)
                .store(&mut lines[0][first_board..]);
        }
        let exit = hole.line.shl(L::splat(EXIT));
        let mut line = L::splat(0);
        for words in &mut lines[1..self.lines[axis] - 1] {
            line = line.add(L::splat(1));
            let exit = exit | L::splat(63 << EXIT).without(hole.run_contains(line));
            let is_past_hole = hole.offset.sub(line) & L::splat(1 << 31);
            let obstacles = L::load(&words[first_board..]) & L::splat((1 << EXIT) - 1);
            (obstacles | exit | is_past_hole).store(&mut words[first_board..]);
        }
    }

    /// Writes the indices of the words that each vector of states needs, as so many vectors.
    /// [`gather`] turns them into those words.
    #[inline(always)]
    pub fn write_indices<L: Lanes>(
        axis: usize,
        states: &[u32],
        per_state: usize,
        words: &mut [u32],
    ) {
        let words = &mut words[..per_state * states.len()];
        for (states, indices) in
            states.chunks_exact(L::COUNT).zip(words.chunks_exact_mut(per_state * L::COUNT))
        {
            let states = L::load(states);
            let goal = states & L::splat(0xFF) | L::splat(axis as u32 * COLUMNS);
            let red = goal | states & L::splat(63 << RED_LINE);
            let blue = goal | states.shr(L::splat(BLUE_LINE - RED_LINE)) & L::splat(63 << RED_LINE);
            let all = [red, blue, goal, red | L::splat(HIGH), blue | L::splat(HIGH)];
            for (index, room) in all.into_iter().zip(indices.chunks_exact_mut(L::COUNT)) {
                index.store(room);
            }
        }
    }
}

/// Replaces each index with its entry of the table.
#[inline(always)]
pub(super) fn gather<L: Lanes>(table: &Table, indices: &mut [u32]) {
    for indices in indices.chunks_exact_mut(L::COUNT) {
        for index in indices {
            *index = table[usize::from(*index as u16)];
            // This emits nothing, but rules out gather instructions, which take up to three times
            // as long.
            black_box(());
        }
    }
}

/// Gives red and blue of a vector of states, from the words that were gathered for it.
#[inline(always)]
pub(super) fn marbles<L: Lanes>(states: L, words: &[u32]) -> [Marble<L>; 2] {
    [
        marble(field(states, RED_LINE), field(states, RED_OFFSET), words, 0),
        marble(field(states, BLUE_LINE), states.shr(L::splat(BLUE_OFFSET)), words, 1),
    ]
}

#[inline(always)]
fn marble<L: Lanes>(line: L, offset: L, words: &[u32], number: usize) -> Marble<L> {
    let low = L::load(&words[number * L::COUNT..]);
    let ahead = low & L::splat(u32::MAX).shl(offset);
    let behind = low ^ ahead;
    if words.len() == 2 * L::COUNT {
        let (back, forth) = (highest_bit(behind), highest_bit(lowest_only(ahead)));
        return Marble { line, offset, back, forth, exit: field(low, EXIT), is_past_hole: low };
    }

    let high =
        if words.len() == 3 * L::COUNT { low } else { L::load(&words[(3 + number) * L::COUNT..]) };
    let high_behind = high & L::splat(u32::MAX).shr(L::splat(64).sub(offset));
    let [stays_low, goes_high] = [high_behind.equals(L::splat(0)), ahead.equals(L::splat(0))];
    let behind = stays_low.select(behind, high_behind);
    let ahead = goes_high.select(high ^ high_behind, ahead);
    // Clearing the bit below the highest keeps the float from rounding up. Bit 31 is its sign, and
    // makes the exponent 30 or 31.
    let back = highest_bit(behind.without(behind.shr(L::splat(1)))) | behind.shr(L::splat(31));
    let back = back & L::splat(31) | L::splat(32).without(stays_low);
    let forth = highest_bit(lowest_only(ahead)) & L::splat(31) | L::splat(32) & goes_high;

    let goal = L::load(&words[2 * L::COUNT..]);
    let crosses_goal = line.exceeds(field(goal, 0)) & field(goal, 8).exceeds(line);
    let exit = field(goal, 16) | L::splat(64).without(crosses_goal);
    Marble { line, offset, back, forth, exit, is_past_hole: field(goal, 24).sub(line) }
}

#[inline(always)]
fn lowest_only<L: Lanes>(bits: L) -> L {
    bits & L::splat(0).sub(bits)
}

/// AVX2 cannot count the zeros in a lane, but a float's exponent is the number of its highest bit.
#[inline(always)]
fn highest_bit<L: Lanes>(bits: L) -> L {
    bits.float_bits().shr(L::splat(23)).sub(L::splat(127))
}

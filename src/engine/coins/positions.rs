//! Counts the positions that two coins can reach, a set at a time.
//!
//! Each cell of the first coin has a bitboard of where the second can be meanwhile. A move takes
//! the whole bitboard along, by a shift and two masks, until no set grows.

use std::collections::VecDeque;

use crate::board::{Cell, Grid, Move, low_bits};

/// Four words of a bitboard: one vector. Cell `row * cols + col` is that bit of a bitboard.
type Chunk = [u64; 4];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Status {
    #[default]
    Unreached,
    Queued,
    Done,
}

#[derive(Default)]
pub(super) struct PositionSets {
    /// A bitboard for each cell. All are empty between boards.
    sets: Vec<Chunk>,
    /// For each move: the cells that a wall holds a coin on, and those that it can step onto.
    stays: [Vec<Chunk>; 4],
    enters: [Vec<Chunk>; 4],
    /// The set that is being moved, with a word of zeros at each end.
    source: Vec<u64>,
    status: Vec<Status>,
    queue: VecDeque<Cell>,
}

impl PositionSets {
    /// Coins that trade places are in one position. Merged coins are in one too.
    #[inline(always)]
    pub fn count(&mut self, grid: Grid<'_>) -> i64 {
        let (cols, cells) = (grid.cols(), grid.rows() * grid.cols());
        let chunks = cells.div_ceil(256);
        let bit = |cell: Cell| usize::from(cell.row) * cols + usize::from(cell.col);
        self.prepare(grid, chunks);

        // With the start in both orders, so is every position.
        let [a, b] = grid.start();
        for (first, second) in [(a, b), (b, a)] {
            insert(&mut self.sets[bit(first) * chunks..], bit(second), 1);
            self.status[bit(first)] = Status::Queued;
            self.queue.push_back(first);
        }
        while let Some(from) = self.queue.pop_front() {
            self.status[bit(from)] = Status::Done;
            let set = self.sets[bit(from) * chunks..][..chunks].as_flattened();
            self.source[1..=4 * chunks].copy_from_slice(set);
            for step in Move::ALL {
                let ahead = from.toward(step);
                if !grid.contains(ahead) {
                    continue;
                }
                let to = if grid.is_wall(ahead) { from } else { ahead };
                if self.add_moved(bit(to), chunks, step, cols)
                    && self.status[bit(to)] != Status::Queued
                {
                    self.status[bit(to)] = Status::Queued;
                    self.queue.push_back(to);
                }
            }
        }

        let mut twice = 0;
        for (cell, set) in self.sets.chunks_exact_mut(chunks).take(cells).enumerate() {
            if self.status[cell] == Status::Done {
                let words = set.as_flattened_mut();
                twice += words[cell / 64] >> (cell % 64) & 1;
                twice += words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
                words.fill(0);
            }
        }
        twice as i64 / 2
    }

    #[inline(always)]
    fn prepare(&mut self, grid: Grid<'_>, chunks: usize) {
        let (rows, cols) = (grid.rows(), grid.cols());
        if self.sets.len() < rows * cols * chunks {
            self.sets = vec![[0; 4]; rows * cols * chunks];
        }
        reset(&mut self.status, rows * cols);
        reset(&mut self.source, 4 * chunks + 2);
        self.stays.iter_mut().chain(&mut self.enters).for_each(|masks| reset(masks, chunks));
        let across = low_bits(cols);
        let walls = |row: usize| if row < rows { grid.wall_row(row) } else { 0 };
        for row in 0..rows {
            let (here, floor) = (walls(row), across & !walls(row));
            let stays = [walls(row + 1), here << 1 & across, here >> 1, walls(row.wrapping_sub(1))];
            let enters = [floor, floor & across >> 1, floor & !1, floor];
            for step in 0..4 {
                insert(&mut self.stays[step], row * cols, stays[step]);
                insert(&mut self.enters[step], row * cols, enters[step]);
            }
        }
    }

    /// Adds the source, after one move, to a cell's set. Says whether the set grew.
    #[inline(always)]
    fn add_moved(&mut self, cell: usize, chunks: usize, step: Move, cols: usize) -> bool {
        // A word after the move is a window on two words before it.
        let distance = if step.is_vertical() { cols } else { 1 };
        let (first_word, low_shift) = match step {
            Move::Down | Move::Right => (0, 64 - distance),
            Move::Left | Move::Up => (1, distance),
        };
        let masks = self.stays[step as usize].iter().zip(&self.enters[step as usize]);
        let mut gained = [0; 4];
        for (at, (set, (stays, enters))) in
            self.sets[cell * chunks..].iter_mut().zip(masks).enumerate()
        {
            let words = |first: usize| -> Chunk {
                *self.source[4 * at + first..].first_chunk().expect("padded")
            };
            let (own, low, high) = (words(1), words(first_word), words(first_word + 1));
            let mut joined = *set;
            for word in 0..4 {
                let shifted = low[word].unbounded_shr(low_shift as u32)
                    | high[word].unbounded_shl(64 - low_shift as u32);
                let moved = own[word] & stays[word] | shifted & enters[word];
                gained[word] |= moved & !joined[word];
                joined[word] |= moved;
            }
            *set = joined;
        }
        gained != [0; 4]
    }
}

#[inline(always)]
fn reset<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    items.clear();
    items.resize(len, T::default());
}

/// Sets these cells of a bitboard, the lowest at bit `at`.
#[inline(always)]
fn insert(bitboard: &mut [Chunk], at: usize, cells: u64) {
    let (words, shifted) = (bitboard.as_flattened_mut(), u128::from(cells) << (at % 64));
    words[at / 64] |= shifted as u64;
    if let Some(next) = words.get_mut(at / 64 + 1) {
        *next |= (shifted >> 64) as u64;
    }
}

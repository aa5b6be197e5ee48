//! Draws boards of one size straight into packed words. They are the boards of `draw`, several
//! times faster.
//!
//! What depends on the size alone is worked out once. And one board's draws are a long chain of
//! multiplications, so each step is taken for a whole block of boards before the next.

use std::ops::RangeInclusive;

use super::GeneratorOptions;
use super::random::{Chance, Random};
use crate::board::{Block, BoardInfo, Cell, Puzzle, UnpackedBoard, low_bits};
use crate::simd::Simd;

pub(super) struct PackedDraw {
    /// Of a board with no walls but its border.
    info: BoardInfo,
    /// That board's words: its border and line ends.
    frame: Vec<u64>,
    /// The cells within the border in reading order, each with its bit among the packed words.
    cells: Vec<(Cell, u16)>,
    /// Where each of a board's random words goes.
    segments: Vec<Vec<Segment>>,

    // Scratch, with an entry for each board.
    streams: Vec<Random>,
    pieces: Vec<[u16; 3]>,
    chances: Vec<Chance>,
    bits: Vec<u64>,
    /// The first word of every board, then the second, and so on.
    words: Vec<[u64; Block::CAPACITY]>,
}

/// A row's walls, or the part of them that lies in one packed word:
/// ```text
/// random word   ..cccbbbaaa       Rotated until a row is in its place,
/// packed word   #bbb###aaa#       and masked to that row.
/// ```
struct Segment {
    word: usize,
    rotation: u32,
    mask: u64,
}

impl PackedDraw {
    /// The one for these options, made anew only for another size. `None` for a range of sizes.
    pub fn reuse<'a>(
        last: &'a mut Option<PackedDraw>,
        GeneratorOptions { puzzle, rows, cols, .. }: &GeneratorOptions,
    ) -> Option<&'a mut PackedDraw> {
        if rows.start() != rows.end() || cols.start() != cols.end() {
            return None;
        }
        let (puzzle, rows, cols) = (*puzzle, *rows.end(), *cols.end());
        last.take_if(|PackedDraw { info, .. }| {
            (info.puzzle, info.rows.into(), info.cols.into()) != (puzzle, rows, cols)
        });
        Some(last.get_or_insert_with(|| PackedDraw::new(puzzle, rows, cols)))
    }

    fn new(puzzle: Puzzle, rows: usize, cols: usize) -> PackedDraw {
        let empty = UnpackedBoard::new(puzzle, rows, cols);
        let (info, border) = (empty.info(), puzzle.border());
        let mut frame = vec![0; info.words()];
        empty.pack(&mut frame);

        let (height, width) = (puzzle.inner(rows), puzzle.inner(cols));
        let bit = |row, col| (border + row) * usize::from(info.stride) + border + col;
        let cell = |row, col| (Cell::at(border + row, border + col), bit(row, col) as u16);
        let cells = (0..height).flat_map(|row| (0..width).map(move |col| cell(row, col)));

        let rows_per_word = 64 / width;
        let segments_of = |row: usize| {
            let (start, end) = (bit(row, 0), bit(row, width));
            let rotation = (start.wrapping_sub(row % rows_per_word * width) % 64) as u32;
            (start / 64..end.div_ceil(64)).map(move |word| {
                let below = |bit: usize| low_bits(bit.saturating_sub(64 * word));
                Segment { word, rotation, mask: below(end) & !below(start) }
            })
        };
        let segments = (0..height).step_by(rows_per_word).map(|first| {
            (first..height.min(first + rows_per_word)).flat_map(segments_of).collect()
        });
        PackedDraw {
            info,
            cells: cells.collect(),
            segments: segments.collect(),
            streams: Vec::new(),
            pieces: Vec::new(),
            chances: Vec::new(),
            bits: Vec::new(),
            words: vec![[0; Block::CAPACITY]; frame.len()],
            frame,
        }
    }

    /// How far a board moves its stream on: two sides, three pieces, a chance, and the walls.
    pub fn draws_per_board(&self) -> u64 {
        6 + Random::DRAWS_PER_BITS * self.segments.len() as u64
    }

    /// Adds the next board of each stream to the block, which must have room for them.
    pub fn draw(
        &mut self,
        walls: &RangeInclusive<Chance>,
        streams: impl Iterator<Item = Random>,
        block: &mut Block,
    ) {
        Simd::best().with_cpu_features(
            #[inline(always)]
            || {
                // The stream has a draw for each side, even when there is no choice.
                refill(&mut self.streams, streams.map(|random| random.after(2)));
                let cells = self.cells.len() as u64;
                let pieces =
                    |random: &mut Random| random.three_below(cells).map(|cell| cell as u16);
                refill(&mut self.pieces, self.streams.iter_mut().map(pieces));
                let (least, most) = (walls.start().0, walls.end().0);
                let chance = |random: &mut Random| Chance(random.between(least, most));
                refill(&mut self.chances, self.streams.iter_mut().map(chance));
                self.draw_walls();
                self.write_boards(block);
            },
        );
    }

    #[inline(always)]
    fn draw_walls(&mut self) {
        let count = self.streams.len();
        for (words, &frame) in self.words.iter_mut().zip(&self.frame) {
            words[..count].fill(frame);
        }
        for segments in &self.segments {
            let streams = self.streams.iter_mut().zip(&self.chances);
            refill(&mut self.bits, streams.map(|(random, &chance)| random.bits(chance)));
            for &Segment { word, rotation, mask } in segments {
                for (word, bits) in self.words[word].iter_mut().zip(&self.bits) {
                    *word |= bits.rotate_left(rotation) & mask;
                }
            }
        }
    }

    #[inline(always)]
    fn write_boards(&mut self, block: &mut Block) {
        let (info, cells, columns) = (self.info, &self.cells[..], &self.words[..]);
        for (board, &[first, second, third]) in (0..Block::CAPACITY).zip(&self.pieces) {
            let words = block.vacancy();
            words.iter_mut().zip(columns).for_each(|(word, column)| *word = column[board]);
            let mut place = |number: u16| {
                let (cell, bit) = cells[usize::from(number)];
                words[usize::from(bit / 64)] &= !(1 << (bit % 64));
                cell
            };
            let pieces = match info.puzzle {
                Puzzle::Marbles => [place(first), place(second), place(third)],
                Puzzle::Coins => {
                    [place(first.min(second)), place(first.max(second)), Cell::default()]
                }
            };
            block.stage(BoardInfo { pieces, ..info });
            block.commit();
        }
    }
}

#[inline(always)]
fn refill<T>(scratch: &mut Vec<T>, values: impl Iterator<Item = T>) {
    scratch.clear();
    scratch.extend(values);
}

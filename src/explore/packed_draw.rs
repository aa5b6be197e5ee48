//! Draws boards of one size straight into packed words: the same boards as `draw`, several times
//! faster, since all that depends on the size alone is worked out once.

use std::ops::{Range, RangeInclusive};

use super::GeneratorOptions;
use super::random::{Chance, Random};
use crate::board::{Block, BoardInfo, Cell, MAX_SIDE, Puzzle, UnpackedBoard, low_bits};
use crate::simd::Simd;

pub(super) struct PackedDraw {
    /// Of a board with no walls but its border.
    info: BoardInfo,
    /// The cells within the border in reading order, each with its bit among the packed words.
    cells: Vec<(Cell, u16)>,
    /// Scratch for a board's random bits, of which it takes `random_words` words.
    bits: [u64; MAX_SIDE],
    random_words: usize,
    /// For each packed word: its border and line ends, and the end of its segments.
    frame: Vec<(u64, usize)>,
    segments: Vec<Segment>,
}

/// A row's walls, or the part of them that lies in one packed word:
/// ```text
/// random word   ..cccbbbaaa       Rotated until a row is in its place,
/// packed word   #bbb###aaa#       and masked to that row.
/// ```
struct Segment {
    mask: u64,
    random_word: u8,
    rotation: u8,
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
        let (height, width) = (puzzle.inner(rows), puzzle.inner(cols));
        let bit = |row, col| (border + row) * usize::from(info.stride) + border + col;
        let cell = |row, col| (Cell::at(border + row, border + col), bit(row, col) as u16);
        let cells = (0..height).flat_map(|row| (0..width).map(move |col| cell(row, col)));

        let mut borders = vec![0; info.words()];
        empty.pack(&mut borders);
        let (mut frame, mut segments, rows_per_word) = (Vec::new(), Vec::new(), 64 / width);
        for (word, border) in borders.into_iter().enumerate() {
            let below = |bit: usize| low_bits(bit.saturating_sub(64 * word));
            let segment = |row| Segment {
                mask: below(bit(row, width)) & !below(bit(row, 0)),
                random_word: (row / rows_per_word) as u8,
                rotation: (bit(row, 0).wrapping_sub(row % rows_per_word * width) % 64) as u8,
            };
            segments.extend((0..height).map(segment).filter(|segment| segment.mask != 0));
            frame.push((border, segments.len()));
        }
        let random_words = height.div_ceil(rows_per_word);
        PackedDraw {
            info,
            cells: cells.collect(),
            bits: [0; MAX_SIDE],
            random_words,
            frame,
            segments,
        }
    }

    /// Adds the first draw of each index to the block.
    pub fn draw_each(
        &mut self,
        options: &GeneratorOptions,
        indices: Range<u64>,
        block: &mut Block,
    ) {
        let GeneratorOptions { walls, seed, .. } = options.clone();
        Simd::best().with_cpu_features(
            #[inline(always)]
            || {
                for index in indices {
                    self.draw(&walls, &mut Random::new(seed, index), block);
                }
            },
        );
    }

    /// Adds a board to the block.
    #[inline(always)]
    pub fn draw(&mut self, walls: &RangeInclusive<Chance>, random: &mut Random, block: &mut Block) {
        // The stream has a draw for each side, even when there is no choice.
        _ = [random.word(), random.word()];
        let [first, second, third] = random.three_below(self.cells.len() as u64);
        let chance = Chance(random.between(walls.start().0, walls.end().0));
        for word in &mut self.bits[..self.random_words] {
            *word = random.bits(chance);
        }

        let (words, mut start) = (block.vacancy(), 0);
        for (word, &(border, end)) in words.iter_mut().zip(&self.frame) {
            *word = self.segments[start..end].iter().fold(border, |word, segment| {
                let bits = self.bits[usize::from(segment.random_word) % MAX_SIDE];
                word | bits.rotate_left(segment.rotation.into()) & segment.mask
            });
            start = end;
        }

        let mut place = |number: u64| {
            let (cell, bit) = self.cells[number as usize];
            words[usize::from(bit / 64)] &= !(1 << (bit % 64));
            cell
        };
        let pieces = match self.info.puzzle {
            Puzzle::Marbles => [place(first), place(second), place(third)],
            Puzzle::Coins => [place(first.min(second)), place(first.max(second)), Cell::default()],
        };
        block.stage(BoardInfo { pieces, ..self.info });
        block.commit();
    }
}

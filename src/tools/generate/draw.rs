//! How a random board is drawn, straight into packed words. Board `i` depends only on the seed,
//! `i` and the options, in every release, so the order of the draws may never change:
//!
//! ```text
//! rows, columns      again until there is room for the pieces
//! three cells        for the pieces; coins use the first two
//! a wall's chance    drawn even if there is no choice, as the sides are
//! words of walls     each serves as many whole rows as it can
//! ```
//!
//! Boards of one size are drawn many at a time, a *lane* each, and every step is taken for all
//! lanes before the next. That fills vectors, and no step waits for the multiplication before it.
//! Boards of mixed sizes take the same code with one lane.

use std::ops::RangeInclusive;

use super::Wanted;
use super::random::{Chance, Random};
use crate::board::{Block, BoardInfo, Grid, Puzzle, UnpackedBoard, low_bits};
use crate::system::simd::Simd;

/// Its largest size must have room for the pieces.
#[derive(Clone, Debug)]
pub(crate) struct GeneratorOptions {
    pub puzzle: Puzzle,
    pub rows: RangeInclusive<usize>,
    pub cols: RangeInclusive<usize>,
    pub walls: RangeInclusive<Chance>,
    pub named_seed: Option<u64>,
    pub wanted: Option<Wanted>,
    /// Whether a board gets its wanted answer by a climb, and not by being drawn anew.
    pub climbs: bool,
}

const LANES: usize = 32;

impl GeneratorOptions {
    /// The judges' largest size, a quarter walls.
    pub fn standard(puzzle: Puzzle) -> GeneratorOptions {
        let side = *puzzle.judge_sides().end();
        let quarter = Chance::percent(25);
        GeneratorOptions {
            puzzle,
            rows: side..=side,
            cols: side..=side,
            walls: quarter..=quarter,
            named_seed: None,
            wanted: None,
            climbs: false,
        }
    }

    /// Adds the next board of each stream to the block, which must have room for them.
    pub(super) fn draw_each(&self, streams: &[Random], block: &mut Block) {
        let has_one_size =
            self.rows.start() == self.rows.end() && self.cols.start() == self.cols.end();
        let (groups, singles) =
            if has_one_size { streams.as_chunks::<LANES>() } else { (&[][..], streams) };
        Simd::best().with_cpu_features(
            #[inline(always)]
            || {
                for group in groups {
                    let blank = BoardInfo::blank(
                        self.puzzle,
                        *self.rows.end() as u8,
                        *self.cols.end() as u8,
                    );
                    let (infos, words) = block.extend_alike(LANES, blank.words());
                    let mut lanes = group.clone();
                    lanes.iter_mut().for_each(|random| random.skip(2));
                    self.draw_lanes(blank, &mut lanes, infos, words);
                }
                for stream in singles {
                    let mut lane = [stream.clone()];
                    let blank = self.draw_size(&mut lane[0]);
                    let (infos, words) = block.extend_alike(1, blank.words());
                    self.draw_lanes(blank, &mut lane, infos, words);
                }
            },
        );
    }

    /// The stream's next board, to be changed.
    pub fn draw(&self, random: &mut Random) -> UnpackedBoard {
        let blank = self.draw_size(random);
        let mut info = [blank];
        let mut words = [0; Block::MAX_WORDS];
        self.draw_lanes(blank, std::array::from_mut(random), &mut info, &mut words);
        Grid { info: &info[0], words: &words }.unpack()
    }

    /// Fills `streams` with the stream as it stands before each of its next boards.
    pub(super) fn split(&self, random: &mut Random, streams: &mut [Random]) {
        for stream in streams {
            *stream = random.clone();
            let BoardInfo { rows, cols, .. } = self.draw_size(random);
            let rows_per_word = 64 / self.puzzle.inner(cols.into()) as u32;
            let wall_words = (self.puzzle.inner(rows.into()) as u32).div_ceil(rows_per_word);
            random.skip(3 + 1 + Random::DRAWS_PER_BITS * u64::from(wall_words));
        }
    }

    #[inline(always)]
    fn draw_size(&self, random: &mut Random) -> BoardInfo {
        loop {
            let rows = random.between(*self.rows.start() as u64, *self.rows.end() as u64) as usize;
            let cols = random.between(*self.cols.start() as u64, *self.cols.end() as u64) as usize;
            if self.puzzle.has_room(rows, cols) {
                return BoardInfo::blank(self.puzzle, rows as u8, cols as u8);
            }
        }
    }

    /// All that follows the size. `infos` and `words` get a board for each lane.
    #[inline(always)]
    fn draw_lanes<const N: usize>(
        &self,
        blank: BoardInfo,
        lanes: &mut [Random; N],
        infos: &mut [BoardInfo],
        words: &mut [u64],
    ) {
        let cells = blank.puzzle.inner(blank.rows.into()) * blank.puzzle.inner(blank.cols.into());
        let pieces = Random::three_below(lanes, cells as u16);
        let chances = Random::chances(lanes, &self.walls);
        let pieces = place_pieces(blank, pieces, infos);
        draw_walls(blank, lanes, &chances, &pieces[..blank.puzzle.pieces().len()], words);
    }

    /// How many boards to solve at once. The largest may take milliseconds each, and a job
    /// stops only between blocks.
    pub fn block_size(&self) -> u64 {
        ((1 << 17) / (self.rows.end() * self.cols.end())).min(Block::CAPACITY) as u64
    }

    /// The draws after which one board is given up: a few seconds' worth.
    pub(super) fn max_draws(&self) -> u64 {
        let rows = *self.rows.end() as u64;
        let cols = *self.cols.end() as u64;
        let is_shallow = matches!(&self.wanted, Some(Wanted::Moves(moves)) if *moves.end() <= 12);
        match self.puzzle {
            // A deep search of a large marbles board costs about the square of its cells.
            Puzzle::Marbles if rows.max(cols) > 10 && !is_shallow => {
                (40_000_000_000 / (rows * cols).pow(2)).min(2_000_000)
            }
            Puzzle::Marbles if rows.max(cols) > 10 => {
                (1_000_000_000 / (rows * cols)).min(2_000_000)
            }
            _ => 2_000_000_000 / (rows * cols).max(100),
        }
    }
}

/// Moves each row from its random word to its place among the packed ones:
/// ```text
/// random word    aaabbbccc..
/// packed words   #####/ #aaa#/ #bbb#/ #ccc#/ #####/     a line end is set, as a wall is
/// ```
#[inline(always)]
fn draw_walls<const N: usize>(
    blank: BoardInfo,
    lanes: &mut [Random; N],
    chances: &[Chance; N],
    pieces: &[[u64; N]],
    words: &mut [u64],
) {
    let border = blank.puzzle.border();
    let height = blank.puzzle.inner(blank.rows.into());
    let width = blank.puzzle.inner(blank.cols.into());
    let stride = usize::from(blank.stride);
    let mut walls = WallWriter { blank, pieces, words, word: 0, floor: [0; N] };
    let mut floor = [0; N];
    let mut used = 64;
    for row in border..border + height {
        if used + width > 64 {
            floor = Random::bits(lanes, chances);
            floor.iter_mut().for_each(|walls| *walls = !*walls);
            used = 0;
        }
        let start = row * stride + border;
        while walls.word < start / 64 {
            walls.finish_word();
        }
        let fitting = width.min(64 - start % 64);
        walls.add_floor(&floor, used, start % 64, fitting);
        if fitting < width {
            walls.finish_word();
            walls.add_floor(&floor, used + fitting, 0, width - fitting);
        }
        used += width;
    }
    while walls.word < blank.words() {
        walls.finish_word();
    }
}

/// Makes the same packed word of every lane at once. Whatever is not floor is set.
struct WallWriter<'a, const N: usize> {
    blank: BoardInfo,
    /// For each piece, the number of its bit, which is floor whatever was drawn.
    pieces: &'a [[u64; N]],
    /// All the words of one lane, then those of the next.
    words: &'a mut [u64],
    word: usize,
    floor: [u64; N],
}

impl<const N: usize> WallWriter<'_, N> {
    #[inline(always)]
    fn add_floor(&mut self, source: &[u64; N], from: usize, to: usize, count: usize) {
        for (floor, source) in self.floor.iter_mut().zip(source) {
            *floor |= (source >> from & low_bits(count)) << to;
        }
    }

    #[inline(always)]
    fn finish_word(&mut self) {
        let bits = usize::from(self.blank.rows) * usize::from(self.blank.stride);
        let on_board = low_bits(bits - 64 * self.word);
        let words_per_board = self.blank.words();
        for piece in self.pieces {
            for (floor, bit) in self.floor.iter_mut().zip(piece) {
                let offset = bit.wrapping_sub(64 * self.word as u64);
                *floor |= if offset < 64 { 1 << offset } else { 0 };
            }
        }
        for (lane, floor) in self.floor.iter().enumerate() {
            self.words[lane * words_per_board + self.word] = on_board ^ floor;
        }
        self.floor = [0; N];
        self.word += 1;
    }
}

/// Puts the pieces on their cells, which are numbered within the border. Gives their bits.
#[inline(always)]
fn place_pieces<const N: usize>(
    blank: BoardInfo,
    mut numbers: [[u16; N]; 3],
    infos: &mut [BoardInfo],
) -> [[u64; N]; 3] {
    if blank.puzzle == Puzzle::Coins {
        // Coins are kept in reading order.
        let [first, second, _] = &mut numbers;
        for (first, second) in first.iter_mut().zip(second) {
            (*first, *second) = (*first.min(second), *first.max(second));
        }
    }
    let border = blank.puzzle.border() as u16;
    let width = blank.puzzle.inner(blank.cols.into()) as u16;
    // Vectors cannot divide. This is exact for a number below 2^12 and a width up to 2^6.
    let reciprocal = (1u32 << 20).div_ceil(width.into());
    let mut cells = [blank.word(); N];
    let mut bits = [[0; N]; 3];
    for (piece, numbers) in numbers.iter().enumerate().take(blank.puzzle.pieces().len()) {
        for lane in 0..N {
            let inner_row = ((u32::from(numbers[lane]) * reciprocal) >> 20) as u16;
            let row = border + inner_row;
            let col = border + numbers[lane] - inner_row * width;
            cells[lane] |= u64::from(row | col << 8) << (16 * piece);
            bits[piece][lane] = u64::from(row * u16::from(blank.stride) + col);
        }
    }
    blank.fill_with_words(&mut infos[..N], &cells);
    bits
}

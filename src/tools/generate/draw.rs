//! Draws random boards, straight into packed words. Board `i` depends only on the seed,
//! `i` and the options, in every release, so the order of the draws may never change:
//!
//! ```text
//! rows, columns      again until there is room for the pieces
//! three cells        for the pieces; coins use the first two
//! a wall's chance    drawn even if there is no choice, as the sides are
//! words of walls     each fills as many whole rows as fit in it
//! ```
//!
//! Boards of one size are drawn many at a time, a *lane* each, and every step is taken for all
//! lanes before the next. That fills vectors, and no step waits for the multiplication before it.
//! Boards of mixed sizes take the same code with one lane.

use std::ops::Range;

use super::random::{Chance, Random};
use super::{GeneratorOptions, Sizes};
use crate::board::{Block, BoardInfo, Grid, Puzzle, UnpackedBoard, low_bits};
use crate::system::{Simd, with_back_end};

const LANES: usize = 32;

impl GeneratorOptions {
    /// Adds the boards with these indices to the block, which must have room for them.
    pub fn draw_indices(&self, indices: Range<u64>, block: &mut Block) {
        let seed = self.seed();
        self.draw_each(indices.map(|index| Random::new(seed, index)), block);
    }

    /// Adds the next board of each stream to the block, which must have room for them.
    pub(super) fn draw_each(&self, streams: impl Iterator<Item = Random>, block: &mut Block) {
        let streams: Vec<_> = streams.collect();
        let has_one_size = self.sizes.single().is_ok();
        let (groups, singles) =
            if has_one_size { streams.as_chunks::<LANES>() } else { (&[][..], &streams[..]) };
        with_back_end!(Simd::best(), |_| {
            for group in groups {
                self.draw_group(group.clone(), block);
            }
            for stream in singles {
                self.draw_group([stream.clone()], block);
            }
        });
    }

    /// Adds a board for each lane to the block. All get the size that the first lane draws.
    #[inline(always)]
    fn draw_group<const N: usize>(&self, mut lanes: [Random; N], block: &mut Block) {
        let blank = self.draw_size(&mut lanes[0]);
        lanes[1..].iter_mut().for_each(|random| random.skip(2));
        let (infos, words) = block.extend_alike(N, blank.words());
        self.draw_lanes(blank, &mut lanes, infos, words);
    }

    /// Draws the stream's next board, in the form that can be changed.
    pub fn draw(&self, random: &mut Random) -> UnpackedBoard {
        let blank = self.draw_size(random);
        let mut info = [blank];
        let mut words = [0; Block::MAX_WORDS];
        self.draw_lanes(blank, std::array::from_mut(random), &mut info, &mut words);
        Grid { info: &info[0], words: &words }.unpack()
    }

    /// Moves a stream past its next board, and returns the stream as it was before.
    pub(super) fn split_off(&self, random: &mut Random) -> Random {
        let before = random.clone();
        let BoardInfo { rows, cols, .. } = self.draw_size(random);
        let rows_per_word = 64 / self.puzzle.inner(cols.into()) as u32;
        let wall_words = (self.puzzle.inner(rows.into()) as u32).div_ceil(rows_per_word);
        random.skip(3 + 1 + Random::DRAWS_PER_WALL_WORD * u64::from(wall_words));
        before
    }

    #[inline(always)]
    fn draw_size(&self, random: &mut Random) -> BoardInfo {
        loop {
            let Sizes { rows, cols } = &self.sizes;
            let rows = random.between(*rows.start() as u64, *rows.end() as u64) as usize;
            let cols = random.between(*cols.start() as u64, *cols.end() as u64) as usize;
            if self.puzzle.has_room(rows, cols) {
                return BoardInfo::blank(self.puzzle, rows as u8, cols as u8);
            }
        }
    }

    /// Draws the pieces and the walls, and puts a board for each lane in `infos` and `words`.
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
            floor = Random::wall_word(lanes, chances);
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
    /// The position of each piece's bit in each lane. That bit is floor whatever was drawn.
    pieces: &'a [[u64; N]],
    /// The output: all the words of one lane, then those of the next.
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

/// Puts the pieces on their cells, which are numbered within the border. Returns their bit positions.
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

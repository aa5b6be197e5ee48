//! The strict reader: the clean form, every byte checked, 64 bytes at a time.
//!
//! It never reports anything. Where it has a doubt it stops, and the forgiving reader decides.

use crate::board::{Block, Cell, Grid, Head, MAX_SIDE, Puzzle, low_bits};
use crate::simd::{Kernel, Vector, prefetch};

/// Packs boards from `text[start..]` until the block is full, a board would begin at `end` or
/// later, or something is not clean. The text past `end` is only looked at.
pub(super) struct Strict<'a> {
    pub text: &'a [u8],
    pub start: usize,
    pub end: usize,
    pub only: Option<Puzzle>,
    pub block: &'a mut Block,
}

/// Where the strict reader stopped, which is the start of a line, and the lines it passed.
pub(super) struct Progress {
    pub at: usize,
    pub lines: u64,
}

impl Kernel for Strict<'_> {
    type Output = Progress;

    #[inline(always)]
    fn vector<V: Vector>(self) -> Progress {
        self.read(
            #[inline(always)]
            |text, walls, floors| {
                let (mut walled, mut plain) = (0, 0);
                for half in 0..2 {
                    let text = V::load(&text.as_chunks().0[half]);
                    let wall = text.equals(V::load(&walls.as_chunks().0[half]));
                    let floor = text.equals(V::load(&floors.as_chunks().0[half]));
                    walled |= u64::from(wall.bits()) << (32 * half);
                    plain |= u64::from((wall | floor).bits()) << (32 * half);
                }
                (walled, plain)
            },
        )
    }

    fn portable(self) -> Progress {
        self.read(|text, walls, floors| {
            let walled = equal_bytes(text, walls);
            (walled, walled | equal_bytes(text, floors))
        })
    }
}

/// A bit for each byte that is the same in both.
#[inline(always)]
fn equal_bytes(one: &[u8; 64], other: &[u8; 64]) -> u64 {
    let equal: [u8; 64] = std::array::from_fn(|at| u8::from(one[at] == other[at]));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    equal.as_chunks().0.iter().rev().fold(0, |bits, &bytes| bits << 8 | gather(bytes))
}

/// How far ahead of the reader the text is fetched into the cache.
const PREFETCH: usize = 4096;

impl Strict<'_> {
    /// `compare` gives the bytes equal to the first pattern, and those equal to either.
    #[inline(always)]
    fn read(self, compare: impl Fn(&[u8; 64], &[u8; 64], &[u8; 64]) -> (u64, u64)) -> Progress {
        let Strict { text, start, end, only, block } = self;
        let mut progress = Progress { at: start, lines: 0 };
        let Some(mut header) = Header::at(text, start) else { return progress };
        while progress.at < end && !block.is_full() {
            let (cells, size) = (progress.at + header.len, header.rows * header.stride);
            let Some(padded) = text.get(cells..cells + size.next_multiple_of(64).max(128)) else {
                break;
            };
            let words = block.vacancy();
            let oddities = scan(padded, size, &header, words, &compare);
            let Some(head) = oddities.pieces(padded, &header) else { break };
            if only.is_some_and(|only| only != head.puzzle) || !has_border(&head, words) {
                break;
            }

            // One more row would make the board bad, so a header or a blank line must follow.
            let (mut next, mut lines) = (cells + size, 1 + header.rows as u64);
            let mut more = true;
            if !header.is_repeated_at(text, next) {
                let blanks = blank_lines(&text[next..end.max(next)]);
                (next, lines) = (next + blanks.at, lines + blanks.lines);
                match Header::at(text, next) {
                    Some(following) => header = following,
                    None if blanks.lines > 0 => more = false,
                    None => break,
                }
            }
            if next > end {
                break;
            }
            block.commit(head);
            progress = Progress { at: next, lines: progress.lines + lines };
            if !more {
                break;
            }
        }
        progress
    }
}

#[inline(always)]
fn blank_lines(text: &[u8]) -> Progress {
    let mut passed = Progress { at: 0, lines: 0 };
    loop {
        passed.at += match text[passed.at..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return passed,
        };
        passed.lines += 1;
    }
}

/// A clean `ROWS COLS` line, whose line end the rows must share.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// The line itself, and its length in bytes.
    word: u64,
    len: usize,
    rows: usize,
    cols: usize,
    stride: usize,
}

impl Header {
    /// Parses with no branch on the digits, as files of mixed sizes would mispredict them.
    #[inline(always)]
    pub fn at(text: &[u8], at: usize) -> Option<Header> {
        let word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?);
        let number = |bytes: u64| {
            let (first, second) = ((bytes as u8) ^ b'0', ((bytes >> 8) as u8) ^ b'0');
            let long = usize::from(second < 10);
            let value = usize::from(first) + long * (9 * usize::from(first) + usize::from(second));
            (value, 1 + long, (first.wrapping_sub(1) < 9) & (value <= MAX_SIDE))
        };
        let (rows, digits, rows_fit) = number(word);
        let rest = word >> (8 * digits);
        let (cols, more_digits, cols_fit) = number(rest >> 8);
        let line_end = rest >> 8 >> (8 * more_digits);
        let crlf = line_end as u16 == u16::from_le_bytes(*b"\r\n");
        let clean = rows_fit & cols_fit & (rest as u8 == b' ') & (crlf | (line_end as u8 == b'\n'));
        let len = digits + more_digits + 2 + usize::from(crlf);
        clean.then_some(Header { word, len, rows, cols, stride: cols + 1 + usize::from(crlf) })
    }

    #[inline(always)]
    fn is_repeated_at(&self, text: &[u8], at: usize) -> bool {
        let word = text.get(at..).and_then(|rest| rest.first_chunk().copied());
        word.is_some_and(|word| (u64::from_le_bytes(word) ^ self.word) << (64 - 8 * self.len) == 0)
    }
}

/// Endless rows of one width, to compare the text with from any column on.
struct Pattern {
    walls: [u8; 192],
    floors: [u8; 192],
    /// How far the column moves on in 64 bytes.
    advance: usize,
    /// Divides an offset in a board by the stride, when the product is shifted right by 20.
    reciprocal: usize,
}

/// By columns, then by whether lines end in CRLF.
static PATTERNS: [[Pattern; 2]; MAX_SIDE + 1] = {
    const fn pattern(cols: usize, stride: usize) -> Pattern {
        let (mut walls, mut floors, mut at) = ([b'#'; 192], [b'.'; 192], 0);
        while at < 192 {
            if at % stride >= cols {
                walls[at] = if at % stride == stride - 1 { b'\n' } else { b'\r' };
                floors[at] = walls[at];
            }
            at += 1;
        }
        Pattern { walls, floors, advance: 64 % stride, reciprocal: (1 << 20) / stride + 1 }
    }
    let (mut patterns, mut cols) = ([const { [pattern(0, 1), pattern(0, 2)] }; _], 1);
    while cols <= MAX_SIDE {
        patterns[cols] = [pattern(cols, cols + 1), pattern(cols, cols + 2)];
        cols += 1;
    }
    patterns
};

impl Header {
    #[inline(always)]
    fn pattern(&self) -> &'static Pattern {
        &PATTERNS[self.cols][(self.stride - self.cols - 1) % 2]
    }
}

/// The bytes that are no wall, floor or rightly placed line end. They should be the pieces.
struct Oddities {
    count: u32,
    /// The first words that hold any, and the offset of each word.
    words: [u64; 4],
    offsets: [usize; 4],
    filled: usize,
}

/// Packs the walls of `size` bytes into `words`.
#[inline(always)]
fn scan(
    padded: &[u8],
    size: usize,
    header: &Header,
    words: &mut [u64],
    compare: &impl Fn(&[u8; 64], &[u8; 64], &[u8; 64]) -> (u64, u64),
) -> Oddities {
    let (pattern, mut column) = (header.pattern(), 0);
    let mut found = Oddities { count: 0, words: [0; 4], offsets: [0; 4], filled: 0 };
    for (index, (text, word)) in padded.as_chunks::<64>().0.iter().zip(words).enumerate() {
        prefetch(text, PREFETCH);
        let window =
            |rows: &'static [u8; 192]| rows[column % 128..].first_chunk().expect("in range");
        let (walled, plain) = compare(text, window(&pattern.walls), window(&pattern.floors));
        let own = low_bits(size.saturating_sub(64 * index));
        *word = walled & own;

        let odd = own & !plain;
        (found.words[found.filled % 4], found.offsets[found.filled % 4]) = (odd, 64 * index);
        found.filled += usize::from(odd != 0);
        found.count += odd.count_ones();
        column += pattern.advance;
        column = column.min(column.wrapping_sub(header.stride));
    }
    found
}

impl Oddities {
    #[inline(always)]
    fn pieces(&self, text: &[u8], header: &Header) -> Option<Head> {
        if self.count != 2 && self.count != 3 {
            return None;
        }
        let lowest = |slot: usize, word: u64| self.offsets[slot] + word.trailing_zeros() as usize;
        let first = lowest(0, self.words[0]);
        let slot = (self.filled - 1) % 4;
        let last = self.offsets[slot] + 63 - self.words[slot].leading_zeros() as usize;
        let cell = |offset: usize| {
            let row = (offset * header.pattern().reciprocal) >> 20;
            Cell::at(row, offset - row * header.stride)
        };

        let (puzzle, pieces) = if self.count == 2 {
            (text[first] == b'o' && text[last] == b'o').then_some(())?;
            (Puzzle::Coins, [cell(first), cell(last), Cell::default()])
        } else {
            let rest = self.words[0] & (self.words[0] - 1);
            let middle = std::hint::select_unpredictable(
                rest != 0,
                lowest(0, rest),
                lowest(1, self.words[1]),
            );
            let find = |letter: u8| {
                let later = std::hint::select_unpredictable(text[middle] == letter, middle, last);
                std::hint::select_unpredictable(text[first] == letter, first, later)
            };
            let [red, blue, hole] = [find(b'R'), find(b'B'), find(b'O')];
            ([text[red], text[blue], text[hole]] == *b"RBO").then_some(())?;
            (Puzzle::Marbles, [cell(red), cell(blue), cell(hole)])
        };
        // A piece may have stood where a line end belongs.
        let (rows, cols, stride) = (header.rows as u8, header.cols as u8, header.stride as u8);
        let inside = pieces[0].col.max(pieces[1].col).max(pieces[2].col) < cols;
        inside.then_some(Head { pieces, rows, cols, stride, puzzle })
    }
}

/// The border's bits for each of the judges' sizes: by rows, columns and CRLF.
static BORDERS: [[[u128; 2]; 11]; 11] = {
    let (mut borders, mut at) = ([[[0; 2]; 11]; 11], 0);
    while at < 11 * 11 * 2 * 100 {
        let (rows, cols, crlf) = (at / 2200, at / 200 % 11, at / 100 % 2);
        let (row, col) = (at / 10 % 10, at % 10);
        if row < rows && col < cols && (row * col == 0 || row == rows - 1 || col == cols - 1) {
            borders[rows][cols][crlf] |= 1 << (row * (cols + 1 + crlf) + col);
        }
        at += 1;
    }
    borders
};

#[inline(always)]
fn has_border(head: &Head, words: &[u64]) -> bool {
    let grid = Grid { head, words };
    match (head.puzzle, grid.rows(), grid.cols()) {
        (Puzzle::Coins, ..) => true,
        (Puzzle::Marbles, rows @ ..=10, cols @ ..=10) => {
            let border = BORDERS[rows][cols][usize::from(head.stride - head.cols - 1) % 2];
            border & !(u128::from(words[1]) << 64 | u128::from(words[0])) == 0
        }
        (Puzzle::Marbles, rows, cols) => {
            let everywhere = (0..rows).fold(u64::MAX, |walls, row| walls & grid.wall_row(row));
            let ends = grid.wall_row(0) & grid.wall_row(rows - 1);
            ends == low_bits(cols) && everywhere & everywhere >> (cols - 1) & 1 == 1
        }
    }
}

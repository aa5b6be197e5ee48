//! The cells from which a lone coin can fall within one move, within two, and so on.

use std::hint::select_unpredictable as select;

use crate::board::{Cell, Grid, MAX_SIDE, Move, low_bits};

/// The levels that are always allocated, which the vector flood may fill.
pub(super) const READY_LEVELS: usize = 16;

/// Bitboards with a row in each word, or in each half word after the vector flood. Levels are worked
/// out only when they are asked for.
pub(super) struct DistanceLevels {
    rows: u8,
    cols: u8,
    narrow: bool,
    /// Words to a level.
    span: usize,
    /// The last level worked out. Level 0 is empty: only a fallen coin is at distance 0.
    last: u32,
    pub floor: [u64; MAX_SIDE + 4],
    pub levels: Vec<u64>,
}

impl DistanceLevels {
    pub fn new() -> DistanceLevels {
        let levels = vec![0; READY_LEVELS * (MAX_SIDE + 1)];
        DistanceLevels { rows: 0, cols: 0, narrow: false, span: 0, last: 0, floor: [0; _], levels }
    }

    /// Turns to a board whose floor and levels up to `last` the caller writes, two rows to a word.
    #[inline(always)]
    pub fn adopt(&mut self, grid: Grid<'_>, last: u32, span: usize) {
        (self.rows, self.cols, self.last) = (grid.info.rows, grid.info.cols, last);
        (self.narrow, self.span) = (true, span);
    }

    /// Turns to a board, and works out level 1: the floor along the edge.
    #[inline(always)]
    pub fn start(&mut self, grid: Grid<'_>) {
        // Whole vectors, and a spare word that lets `extend` read past the last row.
        self.adopt(grid, 1, grid.rows().next_multiple_of(4) + 1);
        self.narrow = false;
        // A copy of the sizes stays in registers while the rows are stored.
        let grid = Grid { info: &{ *grid.info }, ..grid };
        let (across, sides) = (low_bits(grid.cols()), 1 | 1 << (grid.cols() - 1));
        let (floor, last_row) = (&mut self.floor[..], grid.rows() - 1);
        floor[last_row..][..5].fill(0);
        for (row, floor) in floor[..=last_row].iter_mut().enumerate() {
            *floor = across & !grid.wall_row(row);
        }
        let (fallen, edge) = self.levels.split_at_mut(self.span);
        fallen.fill(0);
        for (edge, floor) in edge.iter_mut().zip(&floor[..self.span]) {
            *edge = floor & sides;
        }
        (edge[0], edge[last_row]) = (floor[0], floor[last_row]);
    }

    #[inline(always)]
    pub fn last_level(&self) -> u32 {
        self.last
    }

    /// Works out one more level, and says whether it holds a new cell.
    #[inline(always)]
    pub fn extend(&mut self) -> bool {
        let (span, start) = (self.span, self.last as usize * self.span);
        if self.levels.len() < start + 2 * span {
            self.levels.resize(2 * (start + span), 0);
        }
        self.last += 1;
        let (before, next) = self.levels[start - 1..start + 2 * span].split_at_mut(span + 1);
        let mut gained = 0;
        // The edge is whole from level 1 on, so what comes in from beyond it adds nothing.
        if self.narrow {
            for word in 0..span {
                let (here, below) = (before[word + 1], before.get(word + 2).unwrap_or(&0));
                let vertical = before[word] >> 32 | here.rotate_left(32) | below << 32;
                next[word] = self.floor[word] & (here | here << 1 | here >> 1 | vertical);
                gained |= next[word] ^ here;
            }
        } else {
            for ((next, floor), near) in next.iter_mut().zip(&self.floor).zip(before.windows(3)) {
                *next = floor & (near[0] | near[1] << 1 | near[1] | near[1] >> 1 | near[2]);
                gained |= *next ^ near[1];
            }
        }
        gained != 0
    }

    #[inline(always)]
    pub fn extend_to(&mut self, level: u32) {
        if self.last < level {
            self.catch_up(level);
        }
    }

    fn catch_up(&mut self, level: u32) {
        while self.last < level {
            self.extend();
        }
    }

    /// Whether a coin here has fallen, or can fall within `level` moves.
    #[inline(always)]
    pub fn within(&self, level: u32, cell: Cell) -> bool {
        debug_assert!(level <= self.last);
        let (on_board, bit) = self.locate(cell);
        !on_board | (self.levels[level as usize * self.span + bit / 64] >> (bit % 64) & 1 == 1)
    }

    /// Where a move takes a coin, which may be off the board.
    #[inline(always)]
    pub fn step_coin(&self, coin: Cell, step: Move) -> Cell {
        let ahead = coin.toward(step);
        let (on_board, bit) = self.locate(ahead);
        select(on_board & (self.floor[bit / 64 % MAX_SIDE] >> (bit % 64) & 1 == 0), coin, ahead)
    }

    /// The moves that take a coin at `distance` nearer to falling, a bit each in the order of
    /// [`Move::ALL`]. Level `distance - 1` must be there.
    #[inline(always)]
    pub fn nearer(&self, coin: Cell, distance: u32) -> u32 {
        let level = &self.levels[(distance as usize - 1) * self.span..];
        self.falls(coin) | self.neighbours(coin, |word| level[word])
    }

    /// The moves that take it farther. Level `distance` must be there.
    #[inline(always)]
    pub fn farther(&self, coin: Cell, distance: u32) -> u32 {
        let level = &self.levels[distance as usize * self.span..];
        !self.falls(coin) & self.neighbours(coin, |word| self.floor[word % MAX_SIDE] & !level[word])
    }

    #[inline(always)]
    fn falls(&self, Cell { row, col }: Cell) -> u32 {
        let (down, right) = (u32::from(row + 1 == self.rows), u32::from(col + 1 == self.cols));
        down | u32::from(col == 0) << 1 | right << 2 | u32::from(row == 0) << 3
    }

    /// The moves toward a set cell. Off the board, a bit may be anything.
    #[inline(always)]
    fn neighbours(&self, Cell { row, col }: Cell, word: impl Fn(usize) -> u64) -> u32 {
        let cells = |row: u8| {
            let bit = self.bit(Cell { row, col: 0 });
            word(bit / 64) >> (bit % 64)
        };
        let (above, below) = (cells(row.saturating_sub(1)), cells((row + 1).min(self.rows - 1)));
        let beside = cells(row).rotate_right(u32::from(col).wrapping_sub(1));
        (below >> col & 1 | (beside & 1) << 1 | beside & 4 | (above >> col & 1) << 3) as u32
    }

    /// A number above every [`DistanceLevels::bit`].
    #[inline(always)]
    pub fn bits(&self) -> usize {
        64 * self.span
    }

    #[inline(always)]
    pub fn bit(&self, cell: Cell) -> usize {
        usize::from(cell.row) << (6 - u32::from(self.narrow)) | usize::from(cell.col)
    }

    /// Whether the cell is on the board, and a bit that is safe to read either way.
    #[inline(always)]
    fn locate(&self, cell: Cell) -> (bool, usize) {
        let on_board = (cell.row < self.rows) & (cell.col < self.cols);
        (on_board, select(on_board, self.bit(cell), 0))
    }
}

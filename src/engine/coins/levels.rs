//! The cells from which a lone coin can fall within one move, within two, and so on.

use std::hint::select_unpredictable as select;

use crate::board::{Cell, Grid, MAX_SIDE, Move, MoveSet, Position, low_bits};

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
        self.rows = grid.info.rows;
        self.cols = grid.info.cols;
        self.last = last;
        self.narrow = true;
        self.span = span;
    }

    /// Turns to a board, and works out level 1: the floor along the edge.
    #[inline(always)]
    pub fn start(&mut self, grid: Grid<'_>) {
        // Whole vectors, and a spare word that lets `extend` read past the last row.
        self.adopt(grid, 1, grid.rows().next_multiple_of(4) + 1);
        self.narrow = false;
        // A copy of the sizes stays in registers while the rows are stored.
        let grid = Grid { info: &{ *grid.info }, ..grid };
        let across = low_bits(grid.cols());
        let sides = 1 | 1 << (grid.cols() - 1);
        let floor = &mut self.floor[..];
        let last_row = grid.rows() - 1;
        floor[last_row..][..5].fill(0);
        for (row, floor) in floor[..=last_row].iter_mut().enumerate() {
            *floor = across & !grid.wall_row(row);
        }
        let (fallen, edge) = self.levels.split_at_mut(self.span);
        fallen.fill(0);
        for (edge, floor) in edge.iter_mut().zip(&floor[..self.span]) {
            *edge = floor & sides;
        }
        edge[0] = floor[0];
        edge[last_row] = floor[last_row];
    }

    #[inline(always)]
    pub fn last_level(&self) -> u32 {
        self.last
    }

    /// Works out one more level, and says whether it holds a new cell.
    #[inline(always)]
    pub fn extend(&mut self) -> bool {
        let span = self.span;
        let start = self.last as usize * self.span;
        if self.levels.len() < start + 2 * span {
            self.levels.resize(2 * (start + span), 0);
        }
        self.last += 1;
        let (before, next) = self.levels[start - 1..start + 2 * span].split_at_mut(span + 1);
        let mut gained = 0;
        // The edge is whole from level 1 on, so what comes in from beyond it adds nothing.
        if self.narrow {
            for word in 0..span {
                let here = before[word + 1];
                let below = before.get(word + 2).unwrap_or(&0);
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

    /// Where a move takes the coins, which may be off the board.
    #[inline(always)]
    pub fn step(&self, [first, second]: Position, step: Move) -> Position {
        [self.step_coin(first, step), self.step_coin(second, step)]
    }

    #[inline(always)]
    pub fn step_coin(&self, coin: Cell, step: Move) -> Cell {
        let ahead = coin.toward(step);
        let (on_board, bit) = self.locate(ahead);
        select(on_board & (self.floor[bit / 64 % MAX_SIDE] >> (bit % 64) & 1 == 0), coin, ahead)
    }

    /// The moves that take a coin at `distance` nearer to falling. Level `distance - 1` must be
    /// there.
    #[inline(always)]
    pub fn nearer(&self, coin: Cell, distance: u32) -> MoveSet {
        let level = &self.levels[(distance as usize - 1) * self.span..];
        MoveSet(self.falls(coin).0 | self.neighbours(coin, |word| level[word]).0)
    }

    /// The moves that take it farther. Level `distance` must be there.
    #[inline(always)]
    pub fn farther(&self, coin: Cell, distance: u32) -> MoveSet {
        let level = &self.levels[distance as usize * self.span..];
        self.neighbours(coin, |word| self.floor[word % MAX_SIDE] & !level[word]) - self.falls(coin)
    }

    /// The moves that take a coin off the board.
    #[inline(always)]
    fn falls(&self, Cell { row, col }: Cell) -> MoveSet {
        let down = u8::from(row + 1 == self.rows);
        let right = u8::from(col + 1 == self.cols);
        MoveSet(down | u8::from(col == 0) << 1 | right << 2 | u8::from(row == 0) << 3)
    }

    /// The moves toward a set cell. Off the board, a bit may be anything.
    #[inline(always)]
    fn neighbours(&self, Cell { row, col }: Cell, word: impl Fn(usize) -> u64) -> MoveSet {
        let cells = |row: u8| {
            let bit = self.bit(Cell { row, col: 0 });
            word(bit / 64) >> (bit % 64)
        };
        let up = cells(row.saturating_sub(1)) >> col & 1;
        let down = cells((row + 1).min(self.rows - 1)) >> col & 1;
        // The cell on the left comes to bit 0, and so the one on the right to bit 2.
        let beside = cells(row).rotate_right(u32::from(col).wrapping_sub(1));
        MoveSet((down | (beside & 1) << 1 | beside & 4 | up << 3) as u8)
    }

    /// A number above every [`DistanceLevels::state`].
    #[inline(always)]
    pub fn states(&self) -> u32 {
        (64 * self.span).pow(2) as u32
    }

    /// A number for a position on the board.
    #[inline(always)]
    pub fn state(&self, [first, second]: Position) -> u32 {
        (self.bit(first) * 64 * self.span + self.bit(second)) as u32
    }

    #[inline(always)]
    fn bit(&self, cell: Cell) -> usize {
        usize::from(cell.row) << (6 - u32::from(self.narrow)) | usize::from(cell.col)
    }

    /// Whether the cell is on the board, and a bit that is safe to read either way.
    #[inline(always)]
    fn locate(&self, cell: Cell) -> (bool, usize) {
        let on_board = (cell.row < self.rows) & (cell.col < self.cols);
        (on_board, select(on_board, self.bit(cell), 0))
    }
}

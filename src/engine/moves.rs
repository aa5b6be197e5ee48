//! The moves of both puzzles by bit tricks, for the general search and the passes.

use std::hint::select_unpredictable as select;

use super::lines::{Extent, transpose_square};
use crate::board::{Cell, Grid, MAX_SIDE, Position, from_word, push_coins, to_word};

/// The result of a move. One that wins or loses leaves `to` where it began, a position that the
/// search has seen already, so losing takes no branch.
#[derive(Clone, Copy)]
pub(super) struct MoveResult {
    pub to: Position,
    pub won: bool,
}

pub(super) trait MoveGenerator {
    /// Whether a shortest path never makes two moves in a row along one axis.
    const ALTERNATES: bool;

    /// Moves left and right, or up and down, in that order.
    fn along(&self, from: Position, vertical: bool) -> [MoveResult; 2];
}

/// A marbles board as lines, so that a roll is one count of zeros.
pub(super) struct MarbleMoves {
    /// The rows, then the columns. A bit is set for a wall or the hole.
    obstacles: [[u64; MAX_SIDE]; 2],
    hole: Cell,
}

impl Default for MarbleMoves {
    fn default() -> MarbleMoves {
        MarbleMoves { obstacles: [[0; MAX_SIDE]; 2], hole: Cell::default() }
    }
}

impl MarbleMoves {
    /// Loads a board. What an earlier one left lies past this one's border, where nothing rolls.
    #[inline(always)]
    pub fn load(&mut self, grid: Grid<'_>) -> &MarbleMoves {
        self.hole = grid.info.pieces[2];
        let [rows, cols] = &mut self.obstacles;
        for (row, line) in rows[..grid.rows()].iter_mut().enumerate() {
            *line = grid.wall_row(row);
        }
        rows[usize::from(self.hole.row)] |= 1 << self.hole.col;
        transpose_square(rows, cols, grid.rows().max(grid.cols()));
        self
    }

    /// Gives the walls and the hole of a row or, from line 64 on, of a column.
    #[inline(always)]
    pub fn obstacles(&self, line: usize) -> u64 {
        self.obstacles.as_flattened()[line % (2 * MAX_SIDE)]
    }
}

impl MoveGenerator for MarbleMoves {
    const ALTERNATES: bool = true;

    #[inline(always)]
    fn along(&self, from: Position, vertical: bool) -> [MoveResult; 2] {
        // A cell is a byte for its row and then one for its column. A marble on a line needs
        // its offset first, so on a row the bytes change places.
        let orient = |word: u32| select(vertical, word, word.swap_bytes().rotate_left(16));
        // Red has the low half of each word and blue the high, so that one addition serves both.
        const ONE_EACH: u32 = 0x0001_0001;
        let halves = |both: u32| [both & 0xFFFF, both >> 16];
        let marbles = orient(to_word(from));
        let ([red, blue], [hole, _]) = (halves(marbles), halves(orient(to_word([self.hole; 2]))));
        let lines = &self.obstacles[usize::from(vertical)];
        let run = |marble: u32| Extent::around(marble, lines[(marble >> 8) as usize % MAX_SIDE]);
        let firsts = marbles - (run(red).back | run(blue).back << 16);
        let ends = marbles + (run(red).forth | run(blue).forth << 16);
        // Of two marbles in one run, the one that trails stops a cell short.
        let lower = select(red < blue, 1, 1 << 16);
        let short = |trailing: u32| select(ends & 0xFFFF == ends >> 16, trailing, 0);
        let result = |rests: u32, obstacles: u32| {
            let [red_stop, blue_stop] = halves(obstacles);
            let (red_drops, blue_drops) = (red_stop == hole, blue_stop == hole);
            let to = from_word(orient(select(red_drops | blue_drops, marbles, rests)));
            MoveResult { to, won: red_drops & !blue_drops }
        };
        [
            result(firsts + short(ONE_EACH - lower), firsts - ONE_EACH),
            result(ends - ONE_EACH - short(lower), ends),
        ]
    }
}

/// A coins board, whose packed walls serve as they are.
pub(super) struct CoinMoves<'a>(pub Grid<'a>);

impl MoveGenerator for CoinMoves<'_> {
    const ALTERNATES: bool = false;

    #[inline(always)]
    fn along(&self, from: Position, vertical: bool) -> [MoveResult; 2] {
        use crate::board::Move::{Down, Left, Right, Up};
        let result = |direction| {
            let (to, won, _) = push_coins(self.0, from, direction);
            MoveResult { to: from_word(to), won }
        };
        if vertical { [result(Up), result(Down)] } else { [result(Left), result(Right)] }
    }
}

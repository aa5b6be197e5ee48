//! The moves of both puzzles by bit tricks, for the general search and the passes.

use std::hint::select_unpredictable as select;

use crate::board::{Cell, Grid, MAX_SIDE, Position, from_word, to_word};

/// What a move comes to. One that wins or loses leaves `to` where it began, a position that the
/// search has seen already, so losing takes no branch.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub to: Position,
    pub won: bool,
}

pub(super) trait MoveGenerator {
    /// Whether a shortest path never makes two moves in a row along one axis.
    const ALTERNATES: bool;

    /// Left then right, or up then down.
    fn along(&self, from: Position, vertical: bool) -> [Step; 2];

    /// In the order of [`Move::ALL`](crate::board::Move::ALL).
    #[inline(always)]
    fn every_way(&self, from: Position) -> [Step; 4] {
        let ([left, right], [up, down]) = (self.along(from, false), self.along(from, true));
        [down, left, right, up]
    }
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
    /// What an earlier board leaves behind lies past this one's border, where nothing rolls.
    #[inline(always)]
    pub fn load(&mut self, grid: Grid<'_>) -> &MarbleMoves {
        self.hole = grid.info.pieces[2];
        let [rows, cols] = &mut self.obstacles;
        for (row, line) in rows[..grid.rows()].iter_mut().enumerate() {
            *line = grid.wall_row(row);
        }
        rows[usize::from(self.hole.row)] |= 1 << self.hole.col;
        match grid.rows().max(grid.cols()) {
            ..=16 => transpose::<16>(rows, cols),
            17..=32 => transpose::<32>(rows, cols),
            _ => transpose::<64>(rows, cols),
        }
        self
    }
}

/// Flips the top left square of bits about its diagonal, by swapping ever smaller quarters.
#[inline(always)]
fn transpose<const SIDE: usize>(rows: &[u64; MAX_SIDE], cols: &mut [u64; MAX_SIDE]) {
    #[inline(always)]
    fn swap_quarters<const WIDTH: usize>(lines: &mut [u64]) {
        let mask = u64::MAX / ((1 << WIDTH) + 1);
        for square in lines.chunks_exact_mut(2 * WIDTH) {
            for line in 0..WIDTH {
                let differ = (square[line] >> WIDTH ^ square[line + WIDTH]) & mask;
                square[line] ^= differ << WIDTH;
                square[line + WIDTH] ^= differ;
            }
        }
    }
    let lines = &mut cols[..SIDE];
    lines.copy_from_slice(&rows[..SIDE]);
    swap_quarters::<32>(lines);
    swap_quarters::<16>(lines);
    swap_quarters::<8>(lines);
    swap_quarters::<4>(lines);
    swap_quarters::<2>(lines);
    swap_quarters::<1>(lines);
}

impl MoveGenerator for MarbleMoves {
    const ALTERNATES: bool = true;

    #[inline(always)]
    fn along(&self, from: Position, vertical: bool) -> [Step; 2] {
        // Both marbles in one word: each is its line in a byte, then its offset on that line.
        const ONE_EACH: u32 = 0x0100_0100;
        let turn = |pair: u32| select(vertical, pair.swap_bytes().rotate_left(16), pair);
        let (pair, hole) = (turn(to_word(from)), turn(to_word([self.hole; 2])));
        let gaps = |marble: u32| {
            let line = self.obstacles[usize::from(vertical)][marble as usize % MAX_SIDE];
            let offset = marble >> 8;
            [line.wrapping_shl(!offset).leading_zeros(), line.wrapping_shr(offset).trailing_zeros()]
        };
        let (red, blue) = (gaps(pair), gaps(pair >> 16));
        let lower = select((pair as u16) < (pair >> 16) as u16, 0x0100, 0x0100_0000);

        // Marbles that meet the same obstacle queue up before it.
        let queue =
            |hits: u32, trailer: u32| select(hits == hits.rotate_left(16), trailer, 0) + ONE_EACH;
        let step = |hits: u32, rests: u32| {
            let (red_drops, blue_drops) = ((hits ^ hole) as u16 == 0, (hits ^ hole) >> 16 == 0);
            let to = turn(select(red_drops | blue_drops, pair, rests));
            Step { to: from_word(to), won: red_drops & !blue_drops }
        };
        let (back, forth) =
            (pair - (red[0] << 8 | blue[0] << 24), pair + (red[1] << 8 | blue[1] << 24));
        [
            step(back, back + queue(back, lower ^ ONE_EACH)),
            step(forth, forth.wrapping_sub(queue(forth, lower))),
        ]
    }
}

/// A coins board, whose packed walls serve as they are.
pub(super) struct CoinMoves<'a>(pub Grid<'a>);

impl MoveGenerator for CoinMoves<'_> {
    const ALTERNATES: bool = false;

    #[inline(always)]
    fn along(&self, from: Position, vertical: bool) -> [Step; 2] {
        use crate::board::Move::{Down, Left, Right, Up};
        let step = |way| {
            let ahead = [from[0].toward(way), from[1].toward(way)];
            let stays = [self.0.contains(ahead[0]), self.0.contains(ahead[1])];
            let rest = |coin: usize| select(self.0.is_wall(ahead[coin]), from[coin], ahead[coin]);
            Step {
                to: select(stays[0] & stays[1], [rest(0), rest(1)], from),
                won: stays[0] != stays[1],
            }
        };
        if vertical { [step(Up), step(Down)] } else { [step(Left), step(Right)] }
    }
}

//! The moves of both puzzles by bit tricks, for the general search and the passes.

use std::hint::select_unpredictable as select;

use crate::board::{Cell, Grid, MAX_SIDE, Position};

/// What a move comes to. One that wins or loses leaves `to` where it began, a position that the
/// search has seen already, so losing takes no branch.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub to: Position,
    pub won: bool,
}

pub(super) trait Physics {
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
pub(super) struct Tilts {
    /// The rows, then the columns. A bit is set for a wall or the hole.
    obstacles: [[u64; MAX_SIDE]; 2],
    hole: Cell,
}

impl Default for Tilts {
    fn default() -> Tilts {
        Tilts { obstacles: [[0; MAX_SIDE]; 2], hole: Cell::default() }
    }
}

impl Tilts {
    /// What an earlier board leaves behind lies past this one's border, where nothing rolls.
    #[inline(always)]
    pub fn load(&mut self, grid: Grid<'_>) -> &Tilts {
        self.hole = grid.head.pieces[2];
        let [rows, cols] = &mut self.obstacles;
        for row in 0..grid.rows() {
            let hole = u64::from(row == usize::from(self.hole.row)) << self.hole.col;
            rows[row] = grid.wall_row(row) | hole;
            cols[row] = rows[row];
        }
        match grid.rows().max(grid.cols()) {
            ..=16 => transpose::<16>(cols),
            _ => transpose::<64>(cols),
        }
        self
    }
}

/// Flips the top left square of bits about its diagonal, by swapping ever smaller quarters.
#[inline(always)]
fn transpose<const SIDE: usize>(lines: &mut [u64; MAX_SIDE]) {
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
    let lines = &mut lines[..SIDE];
    swap_quarters::<32>(lines);
    swap_quarters::<16>(lines);
    swap_quarters::<8>(lines);
    swap_quarters::<4>(lines);
    swap_quarters::<2>(lines);
    swap_quarters::<1>(lines);
}

impl Physics for Tilts {
    const ALTERNATES: bool = true;

    #[inline(always)]
    fn along(&self, from: Position, vertical: bool) -> [Step; 2] {
        // A cell as `line << 8 | offset`, whichever way the lines run.
        let turn = |place: u16| select(vertical, place.swap_bytes(), place);
        let place = |cell: Cell| turn(u16::from_be_bytes([cell.row, cell.col]));
        let cell = |place: u16| {
            let [row, col] = turn(place).to_be_bytes();
            Cell { row, col }
        };
        let hits = |place: u16| {
            let line = self.obstacles[usize::from(vertical)][usize::from(place >> 8) % MAX_SIDE];
            let offset = place % 64;
            let behind = (line << (63 - offset)).leading_zeros() as u16;
            [place - behind, place + (line >> offset).trailing_zeros() as u16]
        };
        let (red, blue, hole) = (place(from[0]), place(from[1]), place(self.hole));
        let (red_hits, blue_hits) = (hits(red), hits(blue));
        let step = |way: usize, recoil: i16, red_leads: bool| {
            let (red_hit, blue_hit) = (red_hits[way], blue_hits[way]);
            let rest = |hit: u16, trails: bool| {
                let queued = u32::from(trails & (red_hit == blue_hit));
                cell(hit.wrapping_add_signed(recoil << queued))
            };
            let to = [rest(red_hit, !red_leads), rest(blue_hit, red_leads)];
            let (red_drops, blue_drops) = (red_hit == hole, blue_hit == hole);
            Step { to: select(red_drops | blue_drops, from, to), won: red_drops & !blue_drops }
        };
        [step(0, 1, red < blue), step(1, -1, red > blue)]
    }
}

/// A coins board, whose packed walls serve as they are.
pub(super) struct Nudges<'a>(pub Grid<'a>);

impl Physics for Nudges<'_> {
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

//! One move on a packed board, with no branch on the board or the move.

use std::hint::select_unpredictable as select;

use super::rules::{self, Turn};
use super::{Boards, Cell, Grid, MAX_SIDE, Move, Part, Position, Puzzle, from_word, to_word};
use crate::system::simd::Simd;

/// How a game stands after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum GameState {
    /// The game goes on.
    Playing = 0,
    /// Red dropped alone, or one coin fell.
    Won = 1,
    /// Blue dropped, both coins fell, or the coins merged, after which they can never part.
    Lost = 2,
}

impl Boards {
    /// Makes one move on each board, as [`Board::step`](super::Board::step) does. `way` gives the
    /// move for each index.
    /// A large batch is spread over all cores, and the new boards share their walls with the old.
    ///
    /// ```
    /// use tiltmill::{Batch, GameState, Move, Source};
    ///
    /// let boards = Batch::default().read(Source::texts(&[b".o.o.", b"o.o"]))?;
    /// let (boards, states) = boards.step(|_| Move::Left);
    /// assert_eq!(states, [GameState::Playing, GameState::Won]);
    /// assert_eq!(boards.get(0), Some("o.o..".parse()?));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    #[must_use]
    pub fn step(&self, way: impl Fn(usize) -> Move + Sync) -> (Boards, Vec<GameState>) {
        let mut moved = Boards::default();
        let mut states = vec![GameState::Playing; self.len()];
        let step_part = |part: &Part, states: &mut [GameState]| {
            let mut infos = part.infos().to_vec();
            Simd::best().with_cpu_features(
                #[inline(always)]
                || {
                    let boards = part.grids().zip(part.indices());
                    for ((grid, index), (info, state)) in boards.zip(infos.iter_mut().zip(states)) {
                        let position;
                        (position, *state) = step(grid, grid.start(), way(index));
                        *info = info.moved_to(position);
                    }
                },
            );
            part.with_infos(infos)
        };
        self.for_each_part(&mut states, step_part, |part| moved.append(part));
        (moved, states)
    }
}

/// Where the pieces are after the move, and how the game stands. If it ends, they stay put.
#[inline(always)]
pub(crate) fn step(grid: Grid<'_>, from: Position, way: Move) -> (Position, GameState) {
    let effect = match grid.puzzle() {
        Puzzle::Coins => push_coins(grid, from, way),
        Puzzle::Marbles if grid.info.words() <= 2 => tilt_small(grid, from, way),
        Puzzle::Marbles => match rules::play(grid, from, way) {
            Turn::Moved(to) => (to, false, false),
            turn => (from, turn == Turn::Won, turn == Turn::Lost),
        },
    };
    settle(from, effect)
}

/// [`step`] by each of [`Move::ALL`]. Spelled out, each is compiled for its own direction.
#[inline(always)]
pub(crate) fn step_every_way(grid: Grid<'_>, from: Position) -> [(Position, GameState); 4] {
    let [down, left, right, up] = Move::ALL;
    macro_rules! every_way {
        ($effect:ident) => {
            [
                settle(from, $effect(grid, from, down)),
                settle(from, $effect(grid, from, left)),
                settle(from, $effect(grid, from, right)),
                settle(from, $effect(grid, from, up)),
            ]
        };
    }
    match grid.puzzle() {
        Puzzle::Coins => every_way!(push_coins),
        Puzzle::Marbles if grid.info.words() <= 2 => every_way!(tilt_small),
        Puzzle::Marbles => Move::ALL.map(|way| step(grid, from, way)),
    }
}

#[inline(always)]
fn settle(from: Position, (to, won, lost): Effect) -> (Position, GameState) {
    let state = select(lost, GameState::Lost, select(won, GameState::Won, GameState::Playing));
    (from_word(select(won | lost, to_word(from), to_word(to))), state)
}

/// Where the pieces would be, whether that wins, and whether it loses, which comes first.
type Effect = (Position, bool, bool);

/// By move: what one cell that way adds to a piece's two bytes, its row and its column.
const OFFSETS: [i32; 4] = [1, -0x100, 0x100, -1];

#[inline(always)]
fn push_coins(grid: Grid<'_>, from: Position, way: Move) -> Effect {
    let push = |coin: Cell| {
        let ahead = coin.toward(way);
        let falls = (ahead.row >= grid.info.rows) | (ahead.col >= grid.info.cols);
        let bit = select(falls, 0, grid.wall_bit(ahead));
        (select(grid.words[bit / 64] >> (bit % 64) & 1 == 1, coin, ahead), falls)
    };
    let (first, first_falls) = push(from[0]);
    let (second, second_falls) = push(from[1]);
    let won = first_falls != second_falls;
    let both = first_falls & second_falls;
    let merged = (first.row == second.row) & (first.col == second.col);
    ([first, second], won, both | merged & !won)
}

/// The bits that a marble passes when its steps are a fixed number of bits long.
#[derive(Clone, Copy)]
struct Ray {
    /// From bit 0 upward, and from bit 127 downward.
    up: u128,
    down: u128,
    /// 2^16 over the length of a step, rounded up.
    reciprocal: u32,
}

/// By the length of a step: 1 along a row, or the stride along a column.
static RAYS: [Ray; MAX_SIDE + 3] = {
    let mut rays = [Ray { up: 0, down: 0, reciprocal: 0 }; _];
    let mut length = 1;
    while length < rays.len() {
        let mut up = 0u128;
        let mut bit = length;
        while bit < 128 {
            up |= 1 << bit;
            bit += length;
        }
        let reciprocal = (1u32 << 16).div_ceil(length as u32);
        rays[length] = Ray { up, down: up.reverse_bits(), reciprocal };
        length += 1;
    }
    rays
};

/// For walls that fit 128 bits. Each marble rolls as if alone; two that meet the same obstacle
/// then queue up before it.
#[inline(always)]
fn tilt_small(grid: Grid<'_>, from: Position, way: Move) -> Effect {
    // Whatever follows a board of one word lies past its border, where nothing rolls.
    let high = grid.words.get(1).copied().unwrap_or(0);
    let hole = grid.wall_bit(grid.info.pieces[2]) as u32;
    let obstacles = (u128::from(high) << 64 | u128::from(grid.words[0])) | 1 << (hole % 128);
    let offset = OFFSETS[way as usize];
    let ray = &RAYS[usize::from(select(offset & 1 == 1, grid.info.stride, 1))];
    let roll = |marble: Cell| {
        let at = grid.wall_bit(marble) as u32 % 128;
        let above = (obstacles >> at & ray.up).trailing_zeros();
        let below = (obstacles << (127 - at) & ray.down).leading_zeros();
        let hit = select(offset > 0, at + above, at.wrapping_sub(below));
        (hit, ((select(offset > 0, above, below) * ray.reciprocal) >> 16) as i32 - 1)
    };
    let (red_hit, red) = roll(from[0]);
    let (blue_hit, blue) = roll(from[1]);
    let queue = red_hit == blue_hit;
    let cells = [red - i32::from(queue & (red > blue)), blue - i32::from(queue & (blue > red))];
    let to = to_word(from).wrapping_add_signed((cells[0] + (cells[1] << 16)) * offset);
    (from_word(to), red_hit == hole, blue_hit == hole)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::Board;
    use crate::testing::{any_board, every_board, seeded};

    fn assert_plain_rules(board: &Board) {
        let grid = board.grid();
        let from = board.grid().start();
        for way in Move::ALL {
            let wanted = match rules::play(grid, from, way) {
                Turn::Moved(to) if to[0] != to[1] => (to, GameState::Playing),
                Turn::Won => (from, GameState::Won),
                Turn::Moved(_) | Turn::Lost => (from, GameState::Lost),
            };
            assert_eq!(step(grid, from, way), wanted, "{way} on\n{board}");
            assert_eq!(step_every_way(grid, from)[way as usize], wanted, "{way} on\n{board}");
        }
    }

    #[test]
    fn every_small_board_follows_the_plain_rules() {
        let marbles = every_board(Puzzle::Marbles, 4, 6).chain(every_board(Puzzle::Marbles, 6, 4));
        marbles
            .chain(every_board(Puzzle::Coins, 3, 3))
            .for_each(|board| assert_plain_rules(&board));
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn any_board_follows_the_plain_rules(board in any_board()) {
            assert_plain_rules(&board);
        }
    }
}

//! One move on a packed board, with no branch on the board or the move.

use std::hint::select_unpredictable as select;

use super::rules::{self, Turn};
use super::{Boards, Cell, Grid, MAX_SIDE, Move, Part, Position, Puzzle, from_word, to_word};
use crate::system::{Simd, with_cpu_features};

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
    /// Makes one move on each board, as [`Board::step`](super::Board::step) does. `direction` gives
    /// the move for each index. A large batch is spread over all cores, and the new boards share
    /// their walls with the old.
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
    pub fn step(&self, direction: impl Fn(usize) -> Move + Sync) -> (Boards, Vec<GameState>) {
        let mut moved = Boards::default();
        let mut states = vec![GameState::Playing; self.len()];
        let step_part = |part: &Part, states: &mut [GameState]| {
            let mut infos = part.infos().to_vec();
            with_cpu_features!(Simd::best(), {
                let boards = part.grids().zip(part.indices());
                for ((grid, index), (info, state)) in boards.zip(infos.iter_mut().zip(states)) {
                    let position;
                    (position, *state) = step(grid, grid.start(), direction(index));
                    *info = info.moved_to(position);
                }
            });
            part.with_infos(infos)
        };
        self.for_each_part(&mut states, step_part, |part| moved.append(part));
        (moved, states)
    }
}

/// Makes one move, and gives the new position and how the game stands. If it ends, they stay put.
#[inline(always)]
pub(crate) fn step(grid: Grid<'_>, from: Position, direction: Move) -> (Position, GameState) {
    let (to, won, lost) = match grid.puzzle() {
        Puzzle::Coins => push_coins(grid, from, direction),
        Puzzle::Marbles if grid.info.words() <= 2 => tilt_small(grid, from, direction),
        Puzzle::Marbles => match rules::play(grid, from, direction) {
            Turn::Moved(to) => (to_word(to), false, false),
            turn => (0, turn == Turn::Won, turn == Turn::Lost),
        },
    };
    let state = select(lost, GameState::Lost, select(won, GameState::Won, GameState::Playing));
    (from_word(select(won | lost, to_word(from), to)), state)
}

/// The new position as a word, whether the move wins, and whether it loses. A loss overrides a win.
type Effect = (u32, bool, bool);

/// For each move, the number that one step adds to a piece's two bytes, its row and its column.
const OFFSETS: [i32; 4] = [1, -0x100, 0x100, -1];

/// Coins that meet can never part, so that loses. If a coin falls, the position stays as it was.
#[inline(always)]
pub(crate) fn push_coins(grid: Grid<'_>, from: Position, direction: Move) -> Effect {
    let push = |coin: u32| {
        let ahead = coin.wrapping_add_signed(OFFSETS[direction as usize]);
        let (row, col) = (ahead as usize % 256, ahead as usize / 256);
        let falls = (row >= grid.rows()) | (col >= grid.cols());
        let bit = select(falls, 0, row * usize::from(grid.info.stride) + col);
        (select(grid.words[bit / 64] >> (bit % 64) & 1 == 1, coin, ahead), falls)
    };
    let (first, first_falls) = push(to_word(from) & 0xFFFF);
    let (second, second_falls) = push(to_word(from) >> 16);
    let won = first_falls != second_falls;
    let to = select(first_falls | second_falls, to_word(from), first | second << 16);
    (to, won, (first_falls | (first == second)) & !won)
}

/// The bits that a marble passes when its steps are a fixed number of bits long.
#[derive(Clone, Copy)]
struct Ray {
    /// The bits that it passes from bit 0 upward, and those from bit 127 downward.
    up: u128,
    down: u128,
    /// 2^16 over the length of a step, rounded up.
    reciprocal: u32,
}

/// The ray for each length of a step: 1 along a row, or the stride along a column.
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

/// Tilts a board whose walls fit 128 bits. Each marble rolls as if alone; two that meet the same
/// obstacle then queue up before it.
#[inline(always)]
fn tilt_small(grid: Grid<'_>, from: Position, direction: Move) -> Effect {
    // Whatever follows a board of one word lies past its border, where nothing rolls.
    let high = grid.words.get(1).copied().unwrap_or(0);
    let hole = grid.wall_bit(grid.info.pieces[2]) as u32;
    let obstacles = (u128::from(high) << 64 | u128::from(grid.words[0])) | 1 << (hole % 128);
    let offset = OFFSETS[direction as usize];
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
    (to, red_hit == hole, blue_hit == hole)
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
        for direction in Move::ALL {
            let wanted = match rules::play(grid, from, direction) {
                Turn::Moved(to) if to[0] != to[1] => (to, GameState::Playing),
                Turn::Won => (from, GameState::Won),
                Turn::Moved(_) | Turn::Lost => (from, GameState::Lost),
            };
            assert_eq!(step(grid, from, direction), wanted, "{direction} on\n{board}");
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

//! The value of each first move: the fewest moves of a win that begins with it.

use super::Labeller;
use super::queries::{Query, may_win};
use crate::board::Move::{Down, Left, Right, Up};
use crate::board::{Answer, Block, GameState, MoveSet, step, to_word};
use crate::engine::Engine;
use crate::system::with_cpu_features;

impl Labeller {
    /// Gives the first moves of each board's shortest wins. They are those that have a value within
    /// the board's own answer, which takes far less search than all the values do.
    pub fn best_moves(
        &mut self,
        engine: &mut dyn Engine,
        block: &Block,
        answers: &[Answer],
    ) -> Vec<MoveSet> {
        let add = |bits: u8, &value: &Answer| bits << 1 | u8::from(value != Answer::NO_WIN);
        let values = self.move_values(engine, block, answers, None);
        values.iter().map(|values| MoveSet(values.iter().rfold(0, add))).collect()
    }

    /// Gives each board's four values, in the order of [`Move::ALL`]. A move has none if it begins
    /// no win within `depth`, or within the board's answer if that is `None`.
    ///
    /// [`Move::ALL`]: crate::board::Move::ALL
    pub fn move_values(
        &mut self,
        engine: &mut dyn Engine,
        block: &Block,
        answers: &[Answer],
        depth: Option<u32>,
    ) -> Vec<[Answer; 4]> {
        let mut values = vec![[Answer::NO_WIN; 4]; block.len()];
        with_cpu_features!(self.simd, self.value_or_ask(block, answers, depth, &mut values));
        self.queries.ask(engine, block, |query, rest| {
            values[usize::from(query.board)][usize::from(query.tag)] =
                Answer(rest.0 + u32::from(rest != Answer::NO_WIN));
        });
        values
    }

    /// Fills in the values that need no search, and asks about the others.
    #[inline(always)]
    fn value_or_ask(
        &mut self,
        block: &Block,
        answers: &[Answer],
        depth: Option<u32>,
        values: &mut [[Answer; 4]],
    ) {
        // A loop over a list of the solved boards needs no branch on each board's answer, which the
        // processor could not predict.
        let (mut solved, mut count) = ([0; Block::CAPACITY], 0);
        for (board, &answer) in answers.iter().enumerate() {
            solved[count] = board as u8;
            count += usize::from(answer != Answer::NO_WIN);
        }
        for &board in &solved[..count] {
            let grid = block.grid(board.into());
            let (answer, values) = (answers[usize::from(board)], &mut values[usize::from(board)]);
            let moves = depth.unwrap_or(answer.0) - 1;
            let start = grid.start();
            // Spelled out, each step is compiled for its own direction.
            let steps = [
                step(grid, start, Down),
                step(grid, start, Left),
                step(grid, start, Right),
                step(grid, start, Up),
            ];
            let mut candidates = 0u8;
            for (direction, &(position, state)) in steps.iter().enumerate() {
                let has_moved = to_word(position) != to_word(start);
                // A move that changes nothing still counts as a move.
                let is_idle = (state == GameState::Playing) & !has_moved & (answer.0 <= moves);
                values[direction] = Answer(
                    u32::from(state == GameState::Won) + u32::from(is_idle) * (answer.0 + 1),
                );
                candidates |= u8::from(has_moved & may_win(grid, position, moves)) << direction;
            }
            // Some move is best, so a lone candidate is, unless a move wins at once.
            if answer.0 > 1 && candidates.is_power_of_two() {
                values[candidates.trailing_zeros() as usize % 4] = answer;
                continue;
            }
            for direction in MoveSet(candidates).moves() {
                let (position, _) = steps[direction as usize];
                self.queries.push(Query { position, moves, board, tag: direction as u8 });
            }
        }
    }
}

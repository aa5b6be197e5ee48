//! The value of each first move: the fewest moves of a win that begins with it.

use super::Labeller;
use super::queries::{Query, solved_boards};
use crate::board::{Answer, Block, GameState, Limit, Puzzle, step_each_direction, to_word};
use crate::engine::Engine;
use crate::system::with_cpu_features;

impl Labeller {
    /// Adds each board's four values to `out`, in the order of [`Move::ALL`]: no win for a move
    /// that begins none within the limit. The answers are those within the same limit.
    ///
    /// [`Move::ALL`]: crate::board::Move::ALL
    pub fn move_values(
        &mut self,
        engine: &mut dyn Engine,
        block: &Block,
        limit: Limit,
        answers: &[Answer],
        out: &mut Vec<[Answer; 4]>,
    ) {
        let first = out.len();
        out.resize(first + block.len(), [Answer::NO_WIN; 4]);
        let values = &mut out[first..];
        self.coins.move_values(block, limit.depth(), answers, values);
        let moves_left = match limit.get() {
            Some(moves) => Limit::moves(moves.saturating_sub(1)).depth(),
            None => limit.depth(),
        };
        with_cpu_features!(self.simd, self.value_or_ask(block, answers, moves_left, values));
        self.queries.ask(engine, block, |query, rest| {
            values[usize::from(query.board)][usize::from(query.tag)] = rest.one_more();
        });
    }

    /// Fills in the marbles values that need no search, and asks about the others.
    #[inline(always)]
    fn value_or_ask(
        &mut self,
        block: &Block,
        answers: &[Answer],
        moves_left: u32,
        values: &mut [[Answer; 4]],
    ) {
        for &board in solved_boards(answers, &mut [0; _]) {
            let grid = block.grid(board.into());
            if grid.puzzle() != Puzzle::Marbles {
                continue;
            }
            let answer = answers[usize::from(board)];
            for (tag, (position, state)) in (0..).zip(step_each_direction(grid, grid.start())) {
                let has_moved = to_word(position) != to_word(grid.start());
                values[usize::from(board)][usize::from(tag)] = match state {
                    GameState::Won => Answer(1),
                    // A move that changes nothing still counts as a move.
                    GameState::Playing if !has_moved && answer.0 <= moves_left => answer.one_more(),
                    _ => Answer::NO_WIN,
                };
                if has_moved && moves_left > 0 {
                    self.queries.push(Query { position, moves: moves_left, board, tag });
                }
            }
        }
    }
}

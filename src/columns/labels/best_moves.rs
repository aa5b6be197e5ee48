//! The first moves of all shortest wins.
//!
//! They are the moves whose value is the answer. Asking only that is much less work than finding
//! the values: each search ends one move short of the answer, and many boards need none.

use super::Labeller;
use super::queries::{Query, may_win, solved_boards};
use crate::board::{Answer, Block, GameState, MoveSet, step_each_direction, to_word};
use crate::engine::Engine;
use crate::system::with_cpu_features;

impl Labeller {
    /// Adds each board's best moves to `out`: none if its answer is no win.
    pub fn best_moves(
        &mut self,
        engine: &mut dyn Engine,
        block: &Block,
        answers: &[Answer],
        out: &mut Vec<MoveSet>,
    ) {
        let first = out.len();
        out.resize(first + block.len(), MoveSet::default());
        let best = &mut out[first..];
        with_cpu_features!(self.simd, self.list_candidates(block, answers, best));
        self.queries.ask(engine, block, |query, rest| {
            let is_ruled_out = rest == Answer::NO_WIN;
            best[usize::from(query.board)].0 &= !(u8::from(is_ruled_out) << query.tag);
        });
    }

    /// Fills `best` with the moves that only a search could rule out, and asks about them.
    #[inline(always)]
    fn list_candidates(&mut self, block: &Block, answers: &[Answer], best: &mut [MoveSet]) {
        for &board in solved_boards(answers, &mut [0; _]) {
            let grid = block.grid(board.into());
            let moves = answers[usize::from(board)].0 - 1;
            let start = grid.start();
            let steps = step_each_direction(grid, start);
            let mut candidates = 0u8;
            for (direction, &(to, state)) in steps.iter().enumerate() {
                let goes_on = (to_word(to) != to_word(start)) & may_win(grid, to, moves);
                candidates |= u8::from(goes_on | (state == GameState::Won)) << direction;
            }
            best[usize::from(board)] = MoveSet(candidates);
            // Some move is best, so a lone candidate is.
            if moves == 0 || candidates.is_power_of_two() {
                continue;
            }
            while candidates != 0 {
                let tag = candidates.trailing_zeros() as u8 % 4;
                let (position, _) = steps[usize::from(tag)];
                self.queries.push(Query { position, moves, board, tag });
                candidates &= candidates - 1;
            }
        }
    }
}

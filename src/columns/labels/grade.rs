//! The verdict on a string of moves, and its first mistake.
//!
//! Once a string has left every shortest path it cannot return to one, so the first mistake is
//! found by bisection. A string that is a shortest win needs no search at all.

use super::Labeller;
use super::queries::{Query, may_win};
use crate::board::{Answer, Block, GameState, Grid, Move, step, to_word};
use crate::columns::{Grade, Verdict};
use crate::engine::Engine;
use crate::system::with_cpu_features;

/// What is known of one string's first mistake.
pub(super) struct Replay {
    /// This many of its moves are known to be the start of a shortest win.
    right: u32,
    /// This many are known not to be. One more than `length` means that no move is at fault.
    wrong: u32,
    length: usize,
    /// Where the position after its first move is, in [`Labeller::positions`].
    first_position: usize,
}

impl Labeller {
    /// Gives the grade of each board's guess. The answers are those with no limit.
    ///
    /// `read` gives the moves of the guess for the board at a place, as `guess::parse` does.
    pub fn grades(
        &mut self,
        engine: &mut dyn Engine,
        block: &Block,
        answers: &[Answer],
        mut read: impl FnMut(usize, &mut Vec<Move>) -> bool,
    ) -> Vec<Grade> {
        let mut out = Vec::with_capacity(block.len());
        self.replays.clear();
        self.positions.clear();
        with_cpu_features!(self.simd, {
            for (board, (grid, &answer)) in block.grids().zip(answers).enumerate() {
                let is_readable = read(board, &mut self.moves);
                if !is_readable {
                    self.moves.clear();
                }
                let verdict = self.replay(grid, answer);
                let grade = Grade { verdict, mistake: None };
                out.push(if is_readable { grade } else { Grade::UNREADABLE });
            }
        });
        while self.bisect(engine, block, answers) {}
        for (grade, replay) in out.iter_mut().zip(&self.replays) {
            grade.mistake = (replay.wrong as usize <= replay.length).then_some(replay.wrong);
        }
        out
    }

    /// Plays [`Labeller::moves`], and adds what that shows of the first mistake to the replays.
    #[inline(always)]
    fn replay(&mut self, grid: Grid<'_>, Answer(shortest): Answer) -> Verdict {
        let moves = &self.moves[..];
        let first_position = self.positions.len();
        let mut position = grid.start();
        let mut state = GameState::Playing;
        let mut made = 0;
        // This counts the opening moves that only a search could show to be mistakes.
        let mut plausible = 0;
        while state == GameState::Playing && made < moves.len() {
            let before = position;
            (position, state) = step(grid, position, moves[made]);
            made += 1;
            if made == plausible as usize + 1
                && plausible < shortest
                && to_word(position) != to_word(before)
                && may_win(grid, position, shortest - plausible - 1)
            {
                self.positions.push(position);
                plausible += 1;
            }
        }
        let is_shortest = state == GameState::Won && made == shortest as usize;
        let right = if is_shortest { shortest } else { 0 };
        let wrong = if is_shortest { shortest + 1 } else { plausible + 1 };
        self.replays.push(Replay { right, wrong, length: moves.len(), first_position });
        match state {
            GameState::Won if moves.len() == shortest as usize => Verdict::Optimal,
            GameState::Won => Verdict::Wins,
            GameState::Lost => Verdict::Loses,
            GameState::Playing if moves.is_empty() && shortest == 0 => Verdict::Optimal,
            GameState::Playing => Verdict::Unfinished,
        }
    }

    /// Halves the range in which each first mistake may lie. Gives whether any was still open.
    fn bisect(&mut self, engine: &mut dyn Engine, block: &Block, answers: &[Answer]) -> bool {
        let middle = |replay: &Replay| replay.right.midpoint(replay.wrong);
        let mut has_asked = false;
        for (board, replay) in self.replays.iter().enumerate() {
            if replay.wrong - replay.right > 1 {
                let made = middle(replay);
                let position = self.positions[replay.first_position + made as usize - 1];
                let moves = answers[board].0 - made;
                self.queries.push(Query { position, moves, board: board as u8, tag: 0 });
                has_asked = true;
            }
        }
        self.queries.ask(engine, block, |query, rest| {
            let replay = &mut self.replays[usize::from(query.board)];
            match rest {
                Answer::NO_WIN => replay.wrong = middle(replay),
                _ => replay.right = middle(replay),
            }
        });
        has_asked
    }
}

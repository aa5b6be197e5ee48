//! The verdict on a string of moves, and its first mistake.
//!
//! Once a string has left every shortest way it cannot return to one, so the first mistake is
//! found by bisection. A string that is a shortest win needs no search at all.

use super::Labeller;
use super::questions::{Question, may_win};
use crate::board::{Answer, Block, GameState, Grade, Grid, Verdict, guess, step, to_word};
use crate::engine::Engine;

/// What is known of one string's first mistake.
pub(super) struct Replay {
    /// This many moves are the start of a shortest win, and `wrong` moves are not. A string is
    /// taken to go wrong just past its end.
    right: u32,
    wrong: u32,
    length: usize,
    /// Where the position after its first move is, in [`Labeller::positions`].
    first_position: usize,
}

impl Labeller {
    /// Adds the grade of each board's guess to `out`. The answers are those with no limit.
    pub fn grades(
        &mut self,
        engine: &mut dyn Engine,
        block: &Block,
        answers: &[Answer],
        guesses: &[&[u8]],
        out: &mut Vec<Grade>,
    ) {
        let first = out.len();
        self.replays.clear();
        self.positions.clear();
        self.simd.with_cpu_features(
            #[inline(always)]
            || {
                for ((grid, &answer), guess) in block.grids().zip(answers).zip(guesses) {
                    out.push(Grade { verdict: self.replay(grid, answer, guess), mistake: None });
                }
            },
        );
        while self.bisect(engine, block, answers) {}
        for (grade, replay) in out[first..].iter_mut().zip(&self.replays) {
            grade.mistake = (replay.wrong as usize <= replay.length).then_some(replay.wrong);
        }
    }

    /// Plays the string, and adds what that shows of its first mistake to the replays.
    #[inline(always)]
    fn replay(&mut self, grid: Grid<'_>, Answer(shortest): Answer, guess: &[u8]) -> Verdict {
        let is_readable = guess::parse_into(guess, &mut self.moves);
        let moves = if is_readable { &self.moves[..] } else { &[] };
        let first_position = self.positions.len();
        let (mut position, mut state, mut made) = (grid.start(), GameState::Playing, 0);
        // The moves at the start that only a search could fault.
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
        let (right, wrong) =
            if is_shortest { (shortest, shortest + 1) } else { (0, plausible + 1) };
        self.replays.push(Replay { right, wrong, length: moves.len(), first_position });
        match state {
            _ if !is_readable => Verdict::Unreadable,
            GameState::Won if moves.len() == shortest as usize => Verdict::Optimal,
            GameState::Won => Verdict::Wins,
            GameState::Lost => Verdict::Loses,
            GameState::Playing if moves.is_empty() && shortest == 0 => Verdict::Optimal,
            GameState::Playing => Verdict::Unfinished,
        }
    }

    /// Halves every gap between right and wrong. Gives whether there was one.
    fn bisect(&mut self, engine: &mut dyn Engine, block: &Block, answers: &[Answer]) -> bool {
        let middle = |replay: &Replay| replay.right.midpoint(replay.wrong);
        let mut has_asked = false;
        for (board, replay) in self.replays.iter().enumerate() {
            if replay.wrong - replay.right > 1 {
                let made = middle(replay);
                let position = self.positions[replay.first_position + made as usize - 1];
                let moves = answers[board].0 - made;
                self.questions.push(Question { position, moves, board: board as u8, tag: 0 });
                has_asked = true;
            }
        }
        self.questions.ask(engine, block, |question, can_win| {
            let replay = &mut self.replays[usize::from(question.board)];
            *(if can_win { &mut replay.right } else { &mut replay.wrong }) = middle(replay);
        });
        has_asked
    }
}

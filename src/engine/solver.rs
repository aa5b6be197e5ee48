//! The library's way to solve boards that are already in memory.

use std::fmt;

use super::Engine;
use super::auto::Auto;
use crate::board::{Answer, Block, Board, Limit, Move, Outcome};
use crate::simd::Simd;

/// Solves boards on the calling thread with the fastest engine. Keep one and reuse it: it owns
/// all its scratch memory.
///
/// ```
/// use tiltmill::{Board, Limit, Move, Outcome, Solver};
///
/// let board: Board = "#####/#R.B#/#.#.#/#.O.#/#####".parse()?;
/// let mut solver = Solver::new(Limit::JUDGE);
/// assert_eq!(solver.solve(&board), Outcome::Solved(2));
/// assert_eq!(solver.path(&board), Some(vec![Move::Down, Move::Right]));
/// assert_eq!(Solver::new(Limit::moves(1)).solve(&board), Outcome::Unsolved);
/// # Ok::<(), tiltmill::Error>(())
/// ```
pub struct Solver {
    limit: Limit,
    engine: Box<Auto>,
    block: Block,
}

impl Solver {
    /// A solver that looks for wins within the limit.
    pub fn new(limit: Limit) -> Solver {
        Solver { limit, engine: Box::new(Auto::new(Simd::best())), block: Block::new() }
    }

    /// Solves one board.
    pub fn solve(&mut self, board: &Board) -> Outcome {
        let mut answer = [Answer::NO_WIN];
        self.solve_block(std::slice::from_ref(board), &mut answer);
        answer[0].outcome(self.limit)
    }

    /// Solves many boards, several times faster than one by one.
    ///
    /// ```
    /// use tiltmill::{Board, Limit, Outcome, Solver};
    ///
    /// let boards = Board::parse_all("1 3\no.o\n1 4\n#oo#\n")?;
    /// let outcomes = Solver::new(Limit::NONE).solve_batch(&boards);
    /// assert_eq!(outcomes, [Outcome::Solved(1), Outcome::Unsolvable]);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn solve_batch(&mut self, boards: &[Board]) -> Vec<Outcome> {
        let mut outcomes = Vec::with_capacity(boards.len());
        let mut answers = [Answer::NO_WIN; Block::CAPACITY];
        for boards in boards.chunks(Block::CAPACITY) {
            let answers = &mut answers[..boards.len()];
            self.solve_block(boards, answers);
            outcomes.extend(answers.iter().map(|answer| answer.outcome(self.limit)));
        }
        outcomes
    }

    /// The alphabetically first shortest win, if there is one within the limit.
    pub fn path(&mut self, board: &Board) -> Option<Vec<Move>> {
        let moves = self.solve(board).moves()?;
        Some(self.engine.path(self.block.grid(0), moves).to_vec())
    }

    fn solve_block(&mut self, boards: &[Board], answers: &mut [Answer]) {
        self.block.clear();
        for board in boards {
            self.block.push(board.grid());
        }
        self.engine.solve(&self.block, self.limit, answers);
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new(Limit::default())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limit", &self.limit).finish_non_exhaustive()
    }
}

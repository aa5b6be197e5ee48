//! The library's way to solve boards that are already in memory.

use std::fmt;

use super::auto::Auto;
use super::{Counter, Engine, Labeller};
use crate::board::{Answer, Block, Board, Grade, Limit, Move, Outcome, Stats, Texts};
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
    labeller: Box<Labeller>,
    counter: Counter,
}

impl Solver {
    /// A solver that looks for wins within the limit.
    pub fn new(limit: Limit) -> Solver {
        let (engine, labeller) =
            (Auto::new(Simd::best()).into(), Labeller::new(Simd::best()).into());
        Solver { limit, engine, block: Block::new(), labeller, counter: Counter::new(Simd::best()) }
    }

    /// Solves one board.
    pub fn solve(&mut self, board: &Board) -> Outcome {
        self.answer(board, self.limit).outcome(self.limit)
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
            self.solve_block(boards, self.limit, answers);
            outcomes.extend(answers.iter().map(|answer| answer.outcome(self.limit)));
        }
        outcomes
    }

    /// The alphabetically first shortest win, if there is one within the limit.
    pub fn path(&mut self, board: &Board) -> Option<Vec<Move>> {
        let (mut answer, mut paths) = ([Answer::NO_WIN], Texts::default());
        self.load(std::slice::from_ref(board));
        self.engine.solve_with_paths(&self.block, self.limit, &mut answer, &mut paths);
        answer[0].moves()?;
        paths.get(0).iter().copied().map(Move::from_letter).collect()
    }

    /// The first moves of all shortest wins within the limit, in alphabetical order.
    ///
    /// ```
    /// use tiltmill::{Move, Solver};
    ///
    /// let board = "o../.#./..o".parse()?;
    /// assert_eq!(Solver::default().best_moves(&board), Move::ALL);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn best_moves(&mut self, board: &Board) -> Vec<Move> {
        let (answer, mut best) = (self.answer(board, self.limit), Vec::new());
        self.labeller.best_moves(&mut *self.engine, &self.block, &[answer], &mut best);
        best[0].moves().collect()
    }

    /// Counts the board's states and its shortest wins.
    ///
    /// ```
    /// let stats = tiltmill::Solver::default().stats(&"o../.#./..o".parse()?);
    /// assert_eq!((stats.states, stats.solutions), (1, 4));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn stats(&mut self, board: &Board) -> Stats {
        let mut stats = Vec::new();
        self.load(std::slice::from_ref(board));
        self.counter.count(&self.block, self.limit, &mut stats);
        stats[0]
    }

    /// Grades a string of moves, with no limit whatever the solver's is.
    ///
    /// The string is `U`, `D`, `L` and `R` in either case; blanks and commas are ignored. An empty
    /// string and `-1` claim that there is no win.
    ///
    /// ```
    /// use tiltmill::{Solver, Verdict};
    ///
    /// let board = "#####/#R.B#/#.#.#/#.O.#/#####".parse()?;
    /// let grade = Solver::default().grade(&board, "d, d, r");
    /// assert_eq!((grade.verdict, grade.mistake), (Verdict::Wins, Some(2)));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn grade(&mut self, board: &Board, moves: &str) -> Grade {
        let (answer, mut grades) = (self.answer(board, Limit::NONE), Vec::new());
        let guess = [moves.as_bytes()];
        self.labeller.grades(&mut *self.engine, &self.block, &[answer], &guess, &mut grades);
        grades[0]
    }

    /// Leaves the board in the block.
    fn answer(&mut self, board: &Board, limit: Limit) -> Answer {
        let mut answer = [Answer::NO_WIN];
        self.solve_block(std::slice::from_ref(board), limit, &mut answer);
        answer[0]
    }

    fn solve_block(&mut self, boards: &[Board], limit: Limit, answers: &mut [Answer]) {
        self.load(boards);
        self.engine.solve(&self.block, limit, answers);
    }

    fn load(&mut self, boards: &[Board]) {
        self.block.clear();
        boards.iter().for_each(|board| self.block.push(board.grid()));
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

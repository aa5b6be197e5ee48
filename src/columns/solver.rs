//! The library's way to solve boards that are already in memory.

use std::fmt;

use super::Labeller;
use crate::board::{Answer, Block, Board, Limit, Move, Outcome, Stats, Texts};
use crate::columns::Grade;
use crate::columns::guess::free_text;
use crate::engine::{Auto, Counter, Engine};
use crate::system::simd::Simd;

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
        let simd = Simd::best();
        Solver {
            limit,
            engine: Box::new(Auto::new(simd)),
            block: Block::new(),
            labeller: Box::new(Labeller::new(simd)),
            counter: Counter::new(simd),
        }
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
        let mut answer = [Answer::NO_WIN];
        let mut paths = Texts::default();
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
        let answer = self.answer(board, self.limit);
        let mut best = Vec::new();
        self.labeller.best_moves(&mut *self.engine, &self.block, &[answer], &mut best);
        best[0].moves().collect()
    }

    /// For each of [`Move::ALL`], the fewest moves of a win that begins with it, if there is one
    /// within the limit. The move itself counts, even if it changes nothing.
    ///
    /// ```
    /// let board = "#####/#R.B#/#.#.#/#.O.#/#####".parse()?;
    /// let [down, _, _, up] = tiltmill::Solver::default().move_values(&board);
    /// assert_eq!((down, up), (Some(2), Some(3)));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn move_values(&mut self, board: &Board) -> [Option<u32>; 4] {
        let answer = self.answer(board, self.limit);
        let mut values = Vec::new();
        self.labeller.move_values(
            &mut *self.engine,
            &self.block,
            self.limit,
            &[answer],
            &mut values,
        );
        values[0].map(Answer::moves)
    }

    /// The fewest moves with the other piece taken off, with no limit whatever the solver's is:
    /// those of red, or the fewer that either coin needs to fall.
    ///
    /// ```
    /// // Blue drops behind red, so there is no win, though red alone needs one move.
    /// let board = "#####/#BRO#/#####".parse()?;
    /// assert_eq!(tiltmill::Solver::default().solo(&board), Some(1));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn solo(&mut self, board: &Board) -> Option<u32> {
        let mut moves = Vec::new();
        self.load(std::slice::from_ref(board));
        self.labeller.solo_moves(&self.block, &mut moves);
        moves[0].moves()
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
        let answer = self.answer(board, Limit::NONE);
        let mut grades = Vec::new();
        let guess = [moves.as_bytes()];
        self.labeller.grades(&mut *self.engine, &self.block, &[answer], &guess, &mut grades);
        grades[0]
    }

    /// Grades a model's reply, which is read as [`Solver::read_as`] reads it.
    ///
    /// ```
    /// use tiltmill::{Solver, Verdict};
    ///
    /// let board = "#####/#R.B#/#.#.#/#.O.#/#####".parse()?;
    /// let mut solver = Solver::default();
    /// assert_eq!(solver.grade_free_text(&board, "Answer: down, right").verdict, Verdict::Optimal);
    /// assert_eq!(solver.grade_free_text(&board, "").verdict, Verdict::Unreadable);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn grade_free_text(&mut self, board: &Board, reply: &str) -> Grade {
        let answer = self.answer(board, Limit::NONE);
        let mut grades = Vec::new();
        self.labeller.free_text_grades(
            &mut *self.engine,
            &self.block,
            &[answer],
            &[reply.as_bytes()],
            &mut Texts::default(),
            &mut grades,
        );
        grades[0]
    }

    /// The moves in a model's reply, by the rules of `--free-text`. No moves claim that there is
    /// no win, and `None` is an unreadable reply.
    ///
    /// ```
    /// use tiltmill::{Move, Solver};
    ///
    /// assert_eq!(Solver::read_as(r"So it is \boxed{D, R}."), Some(vec![Move::Down, Move::Right]));
    /// assert_eq!(Solver::read_as("<answer>no solution</answer>"), Some(vec![]));
    /// assert_eq!(Solver::read_as("down twice"), None);
    /// ```
    pub fn read_as(reply: &str) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        free_text::parse_into(reply.as_bytes(), &mut moves).then_some(moves)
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

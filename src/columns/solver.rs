//! The library's way to solve boards that are already in memory.

use std::fmt;

use super::guess::free_text;
use super::passes::Findings;
use super::{Columns, Grade, Passes};
use crate::board::{Answer, Block, Board, Limit, Move, Outcome, Stats};
use crate::engine::Auto;
use crate::system::Simd;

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
    block: Block,
    engine: Box<Auto>,
    passes: Passes,
}

impl Solver {
    /// Makes a solver that looks for wins within the limit.
    pub fn new(limit: Limit) -> Solver {
        let simd = Simd::best();
        Solver {
            limit,
            block: Block::new(),
            engine: Box::new(Auto::new(simd)),
            passes: Passes::new(simd),
        }
    }

    /// Solves one board.
    pub fn solve(&mut self, board: &Board) -> Outcome {
        let limit = self.limit;
        self.find(board, Columns::default()).answers[0].outcome(limit)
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
        let limit = self.limit;
        let mut outcomes = Vec::with_capacity(boards.len());
        for boards in boards.chunks(Block::CAPACITY) {
            let found = self.run(boards, &[], limit, Columns::default());
            outcomes.extend(found.answers.iter().map(|answer| answer.outcome(limit)));
        }
        outcomes
    }

    /// Finds the alphabetically first shortest win, if there is one within the limit.
    pub fn path(&mut self, board: &Board) -> Option<Vec<Move>> {
        let found = self.find(board, Columns { path: true, ..Columns::default() });
        found.answers[0].moves()?;
        found.paths.get(0).iter().copied().map(Move::from_letter).collect()
    }

    /// Finds the first moves of all shortest wins within the limit, in alphabetical order.
    ///
    /// ```
    /// use tiltmill::{Move, Solver};
    ///
    /// let board = "o../.#./..o".parse()?;
    /// assert_eq!(Solver::default().best_moves(&board), Move::ALL);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn best_moves(&mut self, board: &Board) -> Vec<Move> {
        let found = self.find(board, Columns { best_moves: true, ..Columns::default() });
        found.best_moves[0].moves().collect()
    }

    /// Finds, for each of [`Move::ALL`], the fewest moves of a win that begins with it, if there is
    /// one within the limit. The move itself counts, even if it changes nothing.
    ///
    /// ```
    /// let board = "#####/#R.B#/#.#.#/#.O.#/#####".parse()?;
    /// let [down, _, _, up] = tiltmill::Solver::default().move_values(&board);
    /// assert_eq!((down, up), (Some(2), Some(3)));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn move_values(&mut self, board: &Board) -> [Option<u32>; 4] {
        let found = self.find(board, Columns { move_values: true, ..Columns::default() });
        found.move_values[0].map(Answer::moves)
    }

    /// Finds the fewest moves that red needs with blue taken off, or that either coin needs to fall
    /// by itself. The solver's limit does not apply.
    ///
    /// ```
    /// // Blue drops behind red, so there is no win, though red alone needs one move.
    /// let board = "#####/#BRO#/#####".parse()?;
    /// assert_eq!(tiltmill::Solver::default().solo(&board), Some(1));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn solo(&mut self, board: &Board) -> Option<u32> {
        self.find(board, Columns { solo: true, ..Columns::default() }).solo_moves[0].moves()
    }

    /// Counts the board's states and its shortest wins.
    ///
    /// ```
    /// let stats = tiltmill::Solver::default().stats(&"o../.#./..o".parse()?);
    /// assert_eq!((stats.states, stats.solutions), (1, 4));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn stats(&mut self, board: &Board) -> Stats {
        self.find(board, Columns { stats: true, ..Columns::default() }).stats[0]
    }

    /// Grades a string of moves, with no limit whatever the solver's is.
    ///
    /// The string is `U`, `D`, `L` and `R` in either case; blanks and commas are ignored. `-1`
    /// claims that there is no win, and a blank string is unreadable.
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
        self.grade_as(board, moves, false)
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
        self.grade_as(board, reply, true)
    }

    /// Reads the moves in a model's reply, by the rules of `--free-text`. An empty list claims that
    /// there is no win, and `None` is an unreadable reply.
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
        free_text::parse(reply.as_bytes(), &mut moves).then_some(moves)
    }

    fn find(&mut self, board: &Board, wanted: Columns) -> &Findings {
        self.run(std::slice::from_ref(board), &[], self.limit, wanted)
    }

    fn grade_as(&mut self, board: &Board, guess: &str, free_text: bool) -> Grade {
        let wanted = Columns { grade: true, free_text, ..Columns::default() };
        self.run(std::slice::from_ref(board), &[guess.as_bytes()], Limit::NONE, wanted).grades[0]
    }

    fn run(
        &mut self,
        boards: &[Board],
        guesses: &[&[u8]],
        limit: Limit,
        wanted: Columns,
    ) -> &Findings {
        self.block.clear();
        boards.iter().for_each(|board| self.block.push(board.grid()));
        self.passes.run(&mut *self.engine, &self.block, guesses, limit, wanted)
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

//! The board that users of the library hold.

use std::fmt;

use super::symmetry::Symmetry;
use super::{BoardInfo, GameState, Grid, Move, Puzzle, UnpackedBoard, step};

/// A valid board of either puzzle. It parses from text, and prints in the clean form.
///
/// ```
/// use tiltmill::{Board, Puzzle};
///
/// let board: Board = "o.#/.o.".parse()?;
/// assert_eq!((board.puzzle(), board.rows(), board.cols()), (Puzzle::Coins, 2, 3));
/// assert_eq!(board.to_string(), "2 3\no.#\n.o.\n");
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    info: BoardInfo,
    words: Box<[u64]>,
}

impl Board {
    /// Gives the puzzle that the board belongs to.
    pub fn puzzle(&self) -> Puzzle {
        self.info.puzzle
    }

    /// Gives the height, border included.
    pub fn rows(&self) -> usize {
        self.info.rows.into()
    }

    /// Gives the width, border included.
    pub fn cols(&self) -> usize {
        self.info.cols.into()
    }

    /// Gives the walls and pieces, cell by cell.
    pub fn grid(&self) -> Grid<'_> {
        Grid { info: &self.info, words: &self.words }
    }

    /// Gives the board after one move, and how the game stands. If the move ends the game, the
    /// board comes back as it was.
    ///
    /// ```
    /// use tiltmill::{Board, GameState, Move};
    ///
    /// let board: Board = "#####/#R.B#/#.#.#/#.O.#/#####".parse()?;
    /// let (board, state) = board.step(Move::Down);
    /// assert_eq!((&board, state), (&"#####/#...#/#.#.#/#ROB#/#####".parse()?, GameState::Playing));
    /// assert_eq!(board.step(Move::Right).1, GameState::Won);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    #[must_use]
    pub fn step(&self, direction: Move) -> (Board, GameState) {
        let grid = self.grid();
        let (position, state) = step(grid, grid.start(), direction);
        (Board::from_grid(Grid { info: &grid.info.moved_to(position), ..grid }), state)
    }

    /// Gives the one of the board's eight turns and mirror images whose rows, joined by `/`, sort
    /// first. It is the same for a board and all its images.
    ///
    /// ```
    /// use tiltmill::Board;
    ///
    /// let board: Board = "o./.o/.#".parse()?;
    /// assert_eq!(board.canonical(), "#./o./.o".parse()?);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Board {
        let symmetries = (0..8).map(|kind| Symmetry::new(self.rows(), self.cols(), kind));
        Board::first_image(&self.grid().unpack(), symmetries)
    }

    /// Gives the image whose rows sort first.
    pub(crate) fn first_image(
        board: &UnpackedBoard,
        symmetries: impl Iterator<Item = Symmetry>,
    ) -> Board {
        let joined = |board: &Board| {
            let mut text = Vec::new();
            board.grid().write_joined(&mut text);
            text
        };
        let images = symmetries.map(|symmetry| Board::from_unpacked(&symmetry.of_board(board)));
        images.min_by_key(joined).expect("a board is one of its own images")
    }

    pub(crate) fn from_unpacked(unpacked: &UnpackedBoard) -> Board {
        let info = unpacked.info();
        let mut words = vec![0; info.words()].into_boxed_slice();
        unpacked.pack(&mut words);
        Board { info, words }
    }

    /// Packs the walls anew, so that the line ends of the source leave no trace.
    pub(crate) fn from_grid(grid: Grid<'_>) -> Board {
        Board::from_unpacked(&grid.unpack())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.grid().write_clean(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.to_string()).finish()
    }
}

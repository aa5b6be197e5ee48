//! The board that users of the library hold.

use std::fmt;

use super::{Grid, Head, Puzzle, Sketch};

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
    head: Head,
    words: Box<[u64]>,
}

impl Board {
    /// The puzzle that the board belongs to.
    pub fn puzzle(&self) -> Puzzle {
        self.head.puzzle
    }

    /// The height, border included.
    pub fn rows(&self) -> usize {
        self.head.rows.into()
    }

    /// The width, border included.
    pub fn cols(&self) -> usize {
        self.head.cols.into()
    }

    /// The walls and pieces, cell by cell.
    pub fn grid(&self) -> Grid<'_> {
        Grid { head: &self.head, words: &self.words }
    }

    pub(crate) fn from_sketch(sketch: &Sketch) -> Board {
        let head = sketch.head();
        let mut words = vec![0; head.words()].into_boxed_slice();
        sketch.pack(&mut words);
        Board { head, words }
    }

    /// Packs the walls anew, so that the line ends of the source leave no trace.
    pub(crate) fn from_grid(grid: Grid<'_>) -> Board {
        Board::from_sketch(&grid.sketch())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.grid().sketch().write_clean(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.to_string()).finish()
    }
}

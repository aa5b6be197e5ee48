//! Boards as arrays of cells, a byte to a cell.

use super::text::eight_cells;
use super::{Board, Boards, Cell, Grid, MAX_SIDE, Part, Puzzle, UnpackedBoard};
use crate::system::{Error, Simd, with_cpu_features};

const FLOOR: u8 = 0;
const WALL: u8 = 1;
/// Blue and the hole follow, as in [`Puzzle::pieces`].
const RED: u8 = 2;
const COIN: u8 = 5;
const PADDING: u8 = 6;
/// The codes of `.#RBOo`.
pub(crate) const CODES: [u8; 6] = [FLOOR, WALL, RED, RED + 1, RED + 2, COIN];

impl Board {
    /// A board from its cells, row by row: 0 floor, 1 wall, 2 red, 3 blue, 4 hole, 5 coin.
    /// Rows and columns of 6, below and to the right, are padding and are taken off.
    ///
    /// ```
    /// use tiltmill::Board;
    ///
    /// let board = Board::from_cells(&[5, 0, 1, 0, 5, 0], 2, 3)?;
    /// assert_eq!(board, "o.#/.o.".parse()?);
    /// assert_eq!(board.to_cells(), [5, 0, 1, 0, 5, 0]);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    ///
    /// # Errors
    /// A count of cells that is not `rows * cols`, or cells that are not a valid board.
    pub fn from_cells(cells: &[u8], rows: usize, cols: usize) -> Result<Board, Error> {
        if rows.checked_mul(cols) != Some(cells.len()) || cells.is_empty() {
            return Err(Error::usage(format!(
                "{} cells are no board of {rows}x{cols}",
                cells.len()
            )));
        }
        read_cells(cells, cols).map(|board| Board::from_unpacked(&board)).map_err(Error::bad_input)
    }

    /// The cells, as [`from_cells`](Board::from_cells) takes them.
    pub fn to_cells(&self) -> Vec<u8> {
        let mut cells = vec![0; self.rows() * self.cols()];
        write_cells(self.grid(), self.cols(), &mut cells);
        cells
    }
}

impl Boards {
    /// The cells of every board, as [`Source::cells`](crate::Source::cells) takes them. Each board
    /// is padded with 6 to the [`largest`](Boards::largest) rows and columns.
    ///
    /// ```
    /// use tiltmill::{Batch, Source};
    ///
    /// let boards = Batch::default().read(Source::texts(&[b"o#o", b"oo"]))?;
    /// assert_eq!((boards.to_cells(), boards.largest()), (vec![5, 1, 5, 5, 5, 6], (1, 3)));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn to_cells(&self) -> Vec<u8> {
        let (rows, cols) = self.largest();
        let mut cells = vec![0; self.len() * rows * cols];
        self.copy_cells_to(&mut cells);
        cells
    }

    /// Writes what [`to_cells`](Boards::to_cells) gives into the caller's memory, such as an array
    /// of numpy.
    ///
    /// # Panics
    /// Unless `cells` has exactly the length that [`to_cells`](Boards::to_cells) gives.
    pub fn copy_cells_to(&self, cells: &mut [u8]) {
        let (rows, cols) = self.largest();
        assert_eq!(cells.len(), self.len() * rows * cols, "room for the cells of every board");
        let write_part = |part: &Part, cells: &mut [u8]| {
            with_cpu_features!(Simd::best(), {
                for (grid, cells) in part.grids().zip(cells.chunks_exact_mut(rows * cols)) {
                    write_cells(grid, cols, cells);
                }
            });
        };
        self.for_each_part(cells, write_part, drop);
    }
}

/// Writes the board into `out`, which has `cols` cells a row and room for all its rows.
#[inline(always)]
fn write_cells(grid: Grid<'_>, cols: usize, out: &mut [u8]) {
    static EIGHT_CELLS: [[u8; 8]; 256] = eight_cells(FLOOR, WALL);
    if grid.rows() * grid.cols() < out.len() {
        out.fill(PADDING);
    }
    let codes = if grid.puzzle() == Puzzle::Marbles { &CODES[2..5] } else { &[COIN; 2] };
    grid.write_cells(&EIGHT_CELLS, codes, cols, out);
}

/// Reads one board from rows of `width` cells, which is not 0, or says what is wrong with it.
pub(crate) fn read_cells(cells: &[u8], width: usize) -> Result<UnpackedBoard, String> {
    let cols = cells.iter().take(width).take_while(|&&code| code != PADDING).count();
    let rows = cells.iter().step_by(width).take_while(|&&code| code != PADDING).count();
    if !(1..=MAX_SIDE).contains(&rows) || cols > MAX_SIDE {
        return Err(format!("a board has 1 to {MAX_SIDE} cells a side, but this is {rows}x{cols}"));
    }
    let mut board = UnpackedBoard::new(Puzzle::Coins, rows, cols);
    // These count the red, blue, hole and coin cells.
    let mut counts = [0; 4];
    for (row, line) in cells.chunks_exact(width).enumerate() {
        let (inside, outside) = line.split_at(if row < rows { cols } else { 0 });
        let misplaced = |col| format!("cell ({row}, {col}): padding goes below and to the right");
        for (col, &code) in inside.iter().enumerate() {
            match code {
                FLOOR | WALL => board.walls[row] |= u64::from(code) << col,
                RED..=COIN => {
                    let kind = usize::from(code - RED);
                    board.pieces[if code == COIN { counts[kind] % 2 } else { kind }] =
                        Cell::at(row, col);
                    counts[kind] += 1;
                }
                PADDING => return Err(misplaced(col)),
                _ => return Err(format!("cell ({row}, {col}) is {code}, but cells are 0 to 6")),
            }
        }
        if let Some(col) = outside.iter().position(|&code| code != PADDING) {
            return Err(misplaced(inside.len() + col));
        }
    }
    board.puzzle = match counts {
        [1, 1, 1, 0] => Puzzle::Marbles,
        [0, 0, 0, 2] => Puzzle::Coins,
        [red, blue, holes, coins] => {
            return Err(format!(
                "marbles needs one each of red (2), blue (3) and hole (4), and coins needs two \
                 coins (5), but this board has {red} red, {blue} blue, {holes} hole and {coins} coin cells"
            ));
        }
    };
    match board.border_gap() {
        Some(Cell { row, col }) => Err(format!(
            "cell ({row}, {col}) is a gap in the border, which marbles needs all around"
        )),
        None => Ok(board),
    }
}

//! Boards as bytes, to be stored or sent.
//!
//! After the mark, each board is nine bytes: its puzzle (0 marbles, 1 coins), its rows and
//! columns, and the row and column of three pieces, the last being 0, 0 for coins. Its walls
//! follow, as the little-endian words of [`Grid`](crate::Grid), with one bit for each line end.

use crate::board::{BoardInfo, Boards, Cell, Grid, MAX_SIDE, Puzzle, UnpackedBoard};
use crate::error::{Error, Place};

/// The last byte is the version of the format.
const MARK: &[u8] = b"tiltmill\x01";

impl Boards {
    /// The boards in a compact form that every later release reads: 25 bytes for a 10x10 board.
    ///
    /// ```
    /// use tiltmill::{Board, Boards};
    ///
    /// let boards: Boards = Board::parse_all("oo\n\no./.o")?.into_iter().collect();
    /// assert_eq!(Boards::from_bytes(&boards.to_bytes())?, boards);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, mut words) = (MARK.to_vec(), [0; MAX_SIDE + 1]);
        for grid in self.grids() {
            let board = grid.unpack();
            let info = board.info();
            board.pack(&mut words);
            bytes.extend([info.puzzle as u8, info.rows, info.cols]);
            bytes.extend(info.pieces.map(|cell| [cell.row, cell.col]).as_flattened());
            words[..info.words()].iter().for_each(|word| bytes.extend(word.to_le_bytes()));
        }
        bytes
    }

    /// Reads what [`to_bytes`](Boards::to_bytes) wrote.
    ///
    /// # Errors
    /// Bytes that are not whole, valid boards in that form.
    pub fn from_bytes(bytes: &[u8]) -> Result<Boards, Error> {
        let fail = |place, cause| Err(Error::at(place, cause));
        let Some(mut rest) = bytes.strip_prefix(MARK) else {
            return fail(Place::input(NAME), "not boards that this release of tiltmill knows");
        };
        let (mut boards, mut words) = (Boards::default(), [0; MAX_SIDE + 1]);
        while !rest.is_empty() {
            let Some(board) = take_board(&mut rest, &mut words) else {
                return fail(Place::row(NAME, boards.len() as u64), "the board is damaged");
            };
            board.pack(&mut words);
            boards.push(Grid { info: &board.info(), words: &words });
        }
        Ok(boards)
    }
}

const NAME: &str = "<bytes>";

fn take_board(bytes: &mut &[u8], words: &mut [u64]) -> Option<UnpackedBoard> {
    let &[puzzle, rows, cols, ref places @ ..] = bytes.split_off(..9)? else { return None };
    let puzzle = *Puzzle::ALL.get(usize::from(puzzle))?;
    if usize::from(rows.max(cols)) > MAX_SIDE {
        return None;
    }
    let pieces = [0, 2, 4].map(|at| Cell { row: places[at], col: places[at + 1] });
    let info = BoardInfo { pieces, rows, cols, stride: cols + 1, puzzle };
    for (word, bytes) in words.iter_mut().zip(bytes.split_off(..8 * info.words())?.as_chunks().0) {
        *word = u64::from_le_bytes(*bytes);
    }
    let (grid, pieces) = (Grid { info: &info, words }, &pieces[..puzzle.pieces().len()]);
    let is_placed =
        |(at, &cell)| grid.contains(cell) && !grid.is_wall(cell) && !pieces[..at].contains(&cell);
    let board = pieces.iter().enumerate().all(is_placed).then(|| grid.unpack())?;
    board.border_gap().is_none().then_some(board)
}

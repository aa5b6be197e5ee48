//! Reads what `Boards::to_bytes` wrote in release 0.2.0.
//!
//! After the mark, each board is nine bytes: its puzzle (0 marbles, 1 coins), its rows and
//! columns, and the row and column of three pieces, the last being 0, 0 for coins. Its walls
//! follow, as the little-endian words of [`Grid`](crate::Grid), with one bit for each line end.

use crate::board::{BoardInfo, Boards, Cell, Grid, MAX_SIDE, Puzzle, UnpackedBoard};
use crate::system::{Error, Place};

pub(super) const MARK: &[u8] = b"tiltmill\x01";

pub(super) fn read(mut records: &[u8], name: &str) -> Result<Boards, Error> {
    let mut boards = Boards::default();
    let mut words = [0; MAX_SIDE + 1];
    while !records.is_empty() {
        let Some(board) = take_board(&mut records, &mut words) else {
            return Err(Error::at(Place::row(name, boards.len() as u64), "the board is damaged"));
        };
        board.pack(&mut words);
        boards.push_grid(Grid { info: &board.info(), words: &words });
    }
    Ok(boards)
}

fn take_board(bytes: &mut &[u8], words: &mut [u64]) -> Option<UnpackedBoard> {
    let &[puzzle, rows, cols, ref places @ ..] = bytes.split_off(..9)? else { return None };
    let puzzle = *Puzzle::ALL.get(usize::from(puzzle))?;
    if usize::from(rows.max(cols)) > MAX_SIDE {
        return None;
    }
    let pieces = [0, 2, 4].map(|at| Cell { row: places[at], col: places[at + 1] });
    let info = BoardInfo { pieces, ..BoardInfo::blank(puzzle, rows, cols) };
    for (word, bytes) in words.iter_mut().zip(bytes.split_off(..8 * info.words())?.as_chunks().0) {
        *word = u64::from_le_bytes(*bytes);
    }
    let grid = Grid { info: &info, words };
    let pieces = &pieces[..puzzle.pieces().len()];
    let is_placed =
        |(at, &cell)| grid.contains(cell) && !grid.is_wall(cell) && !pieces[..at].contains(&cell);
    let board = pieces.iter().enumerate().all(is_placed).then(|| grid.unpack())?;
    board.border_gap().is_none().then_some(board)
}

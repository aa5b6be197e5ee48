//! Takes rows, columns and open cells from a failing board, for as long as it still fails.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::board::{Board, Cell, UnpackedBoard, low_bits};
use crate::system::error::Result;

/// How a look for the first failing board of a list ended.
pub(super) enum Search {
    Fails(usize),
    AllPass,
    Stopped,
}

/// The last board that `search` finds failing is the smallest. Unless it stops, that board has no
/// row, column or open cell to spare, and the result is true.
pub(super) fn shrink(board: Board, search: impl FnMut(&[Board]) -> Result<Search>) -> Result<bool> {
    let mut shrinker = Shrinker { board, search, passing: HashSet::new(), stopped: false };
    // Most of a large board plays no part, and goes in a few large cuts.
    shrinker.sweep(without_a_line)?;
    let mut cells = open_cells(&shrinker.board).len() / 2;
    while cells > 2 {
        shrinker.sweep(|board| with_cells_walled(board, cells))?;
        cells /= 3;
    }
    // Each cut may free others that were needed before.
    while shrinker.sweep(without_a_line)? | shrinker.sweep(|board| with_cells_walled(board, 1))? {}
    Ok(!shrinker.stopped)
}

struct Shrinker<S> {
    board: Board,
    search: S,
    passing: HashSet<Board>,
    stopped: bool,
}

impl<S: FnMut(&[Board]) -> Result<Search>> Shrinker<S> {
    /// Goes once through the cuts, and makes each that leaves a failing board. True if any did.
    fn sweep(&mut self, cuts: impl Fn(&Board) -> Vec<Board>) -> Result<bool> {
        let mut first = 0;
        let mut shrank = false;
        while !self.stopped {
            let untried = cuts(&self.board).into_iter().enumerate().skip(first);
            let (places, mut boards): (Vec<_>, Vec<_>) =
                untried.filter(|(_, board)| !self.passing.contains(board)).unzip();
            match (self.search)(&boards)? {
                Search::Fails(at) => {
                    self.board = boards.swap_remove(at);
                    // In the new board's list, the cuts that are still untried begin here.
                    first = places[at];
                    shrank = true;
                    self.passing.extend(boards.drain(..at));
                }
                Search::AllPass => {
                    self.passing.extend(boards);
                    break;
                }
                Search::Stopped => self.stopped = true,
            }
        }
        Ok(shrank)
    }
}

/// The board less each row, then less each column, that holds no piece and is no border.
fn without_a_line(board: &Board) -> Vec<Board> {
    let border = board.puzzle().border();
    let board = board.grid().unpack();
    let rows = (border..board.rows - border)
        .filter(|&row| pieces(&board).iter().all(|piece| usize::from(piece.row) != row))
        .map(|row| {
            let mut cut = UnpackedBoard { rows: board.rows - 1, ..board.clone() };
            cut.walls.copy_within(row + 1.., row);
            cut.pieces.iter_mut().for_each(|piece| piece.row -= u8::from(piece.row > row as u8));
            cut
        });
    let cols = (border..board.cols - border)
        .filter(|&col| pieces(&board).iter().all(|piece| usize::from(piece.col) != col))
        .map(|col| {
            let mut cut = UnpackedBoard { cols: board.cols - 1, ..board.clone() };
            cut.walls = cut.walls.map(|row| row & low_bits(col) | row >> 1 & !low_bits(col));
            cut.pieces.iter_mut().for_each(|piece| piece.col -= u8::from(piece.col > col as u8));
            cut
        });
    rows.chain(cols).map(|cut| Board::from_unpacked(&cut)).collect()
}

/// The board with walls on each run of this many open cells.
fn with_cells_walled(board: &Board, cells: usize) -> Vec<Board> {
    let walled = |cells: &[Cell]| {
        let mut cut = board.grid().unpack();
        cells.iter().for_each(|&cell| cut.set_wall(cell, true));
        Board::from_unpacked(&cut)
    };
    open_cells(board).chunks(cells).map(walled).collect()
}

/// Those farthest from the pieces first, since they are the least likely to matter.
fn open_cells(board: &Board) -> Vec<Cell> {
    let grid = board.grid();
    let board = grid.unpack();
    let is_open = |cell: &Cell| !grid.is_wall(*cell) && !pieces(&board).contains(cell);
    let mut cells: Vec<_> = grid.cells().filter(is_open).collect();
    cells.sort_by_key(|cell| {
        let distance = |piece: &Cell| piece.row.abs_diff(cell.row) + piece.col.abs_diff(cell.col);
        Reverse(pieces(&board).iter().map(distance).min())
    });
    cells
}

fn pieces(board: &UnpackedBoard) -> &[Cell] {
    &board.pieces[..board.puzzle.pieces().len()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Judge, Limit};
    use crate::columns::Solver;
    use crate::tools::check::built_in_boards;

    /// Every valid board that is one cut away, made from the text.
    fn one_cut_away(board: &Board) -> Vec<Board> {
        let rows: Vec<Vec<u8>> = board.to_string().lines().skip(1).map(Vec::from).collect();
        let mut cuts = Vec::new();
        let mut cut = |change: &dyn Fn(&mut Vec<Vec<u8>>)| {
            let mut rows = rows.clone();
            change(&mut rows);
            let header = format!("{} {}\n", rows.len(), rows.first().map_or(0, Vec::len));
            let text = header + str::from_utf8(&rows.join(&b'\n')).unwrap();
            cuts.extend(text.parse::<Board>().ok().filter(|cut| cut != board));
        };
        for Cell { row, col } in board.grid().cells() {
            let (row, col) = (usize::from(row), usize::from(col));
            cut(&|rows| _ = rows.remove(row));
            cut(&|rows| rows.iter_mut().for_each(|row| _ = row.remove(col)));
            cut(&|rows| rows[row][col] = b'#');
        }
        cuts
    }

    #[test]
    fn a_shrunk_board_still_fails_and_has_nothing_to_spare() {
        for judge in [Judge::ALL[1], Judge::ALL[4]] {
            let mut solver = Solver::new(Limit::NONE);
            let mut shrunk = 0;
            for board in built_in_boards(judge).into_iter().take(60) {
                let answer = solver.solve(&board);
                let mut smallest = board.clone();
                let mut fails = |board: &Board| solver.solve(board) == answer;
                let is_minimal = shrink(board.clone(), |boards| {
                    let found = boards.iter().position(&mut fails);
                    found.inspect(|&at| smallest = boards[at].clone());
                    Ok(found.map_or(Search::AllPass, Search::Fails))
                });
                assert!(is_minimal.unwrap() && judge.admits(smallest.grid()));
                assert!(fails(&smallest.to_string().parse().unwrap()), "{smallest}");
                assert!(!one_cut_away(&smallest).iter().any(fails), "{smallest}");
                shrunk += usize::from(smallest != board);
            }
            assert!(shrunk >= 40, "{shrunk}");
        }
    }

    #[test]
    fn a_stopped_search_is_the_last_and_proves_nothing() {
        let mut searches = 0;
        let is_minimal = shrink("o...../.....o".parse().unwrap(), |_| {
            searches += 1;
            Ok(if searches < 3 { Search::Fails(0) } else { Search::Stopped })
        });
        assert_eq!((is_minimal.unwrap(), searches), (false, 3));
    }
}

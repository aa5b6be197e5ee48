//! Takes rows, columns and open cells from a failing board, for as long as it still fails.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::board::symmetry::Symmetry;
use crate::board::{Board, Cell, UnpackedBoard};
use crate::system::Result;

/// Shrinks a board. `first_failing` finds the first board of a list that fails. The last board that
/// it finds has no row, column or open cell to spare.
pub(super) fn shrink(
    mut board: Board,
    mut first_failing: impl FnMut(&[Board]) -> Result<Option<usize>>,
) -> Result<()> {
    let mut passing = HashSet::new();
    // Goes once through a list of cuts, makes each one that leaves a failing board, and says
    // whether any did.
    let mut try_cuts = |board: &mut Board, cuts: &dyn Fn(&Board) -> Vec<Board>| -> Result<bool> {
        let mut last_cut = None;
        loop {
            // In the new board's list, the cuts that are still untried begin at the last one made.
            let untried = cuts(board).into_iter().enumerate().skip(last_cut.unwrap_or(0));
            let (places, boards): (Vec<_>, Vec<_>) =
                untried.filter(|(_, board)| !passing.contains(board)).unzip();
            let found = first_failing(&boards)?;
            passing.extend(boards[..found.unwrap_or(boards.len())].iter().cloned());
            let Some(at) = found else { return Ok(last_cut.is_some()) };
            *board = boards[at].clone();
            last_cut = Some(places[at]);
        }
    };
    // Most of a large board plays no part, and goes in a few large cuts.
    try_cuts(&mut board, &without_each_line)?;
    let mut cells = open_cells(&board).len() / 2;
    while cells > 2 {
        try_cuts(&mut board, &|board| with_cells_walled(board, cells))?;
        cells /= 3;
    }
    // Each cut may allow others that were not possible before.
    let wall_one_cell = |board: &Board| with_cells_walled(board, 1);
    while try_cuts(&mut board, &without_each_line)? | try_cuts(&mut board, &wall_one_cell)? {}
    Ok(())
}

/// Lists the boards that lack one row, and then those that lack one column.
fn without_each_line(board: &Board) -> Vec<Board> {
    let transposed = |it: &UnpackedBoard| Symmetry::new(it.rows, it.cols, 4).of_board(it);
    let board = board.grid().unpack();
    let narrower = without_each_row(transposed(&board)).map(|cut| transposed(&cut));
    without_each_row(board).chain(narrower).map(|cut| Board::from_unpacked(&cut)).collect()
}

/// Removes, in turn, each row that holds no piece and is no border.
fn without_each_row(board: UnpackedBoard) -> impl Iterator<Item = UnpackedBoard> {
    let border = board.puzzle.border();
    (border..board.rows - border).filter_map(move |row| {
        let mut cut = UnpackedBoard { rows: board.rows - 1, ..board.clone() };
        cut.walls.copy_within(row + 1.., row);
        cut.pieces.iter_mut().for_each(|piece| piece.row -= u8::from(piece.row > row as u8));
        pieces(&board).iter().all(|piece| piece.row != row as u8).then_some(cut)
    })
}

/// Divides the open cells into groups of this size, and fills each group with walls in turn.
fn with_cells_walled(board: &Board, cells: usize) -> Vec<Board> {
    let walled = |cells: &[Cell]| {
        let mut cut = board.grid().unpack();
        cells.iter().for_each(|&cell| cut.set_wall(cell, true));
        Board::from_unpacked(&cut)
    };
    open_cells(board).chunks(cells).map(walled).collect()
}

/// Lists the open cells, farthest from the pieces first, since those are the least likely to matter.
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

    /// Lists every valid board that is one cut away, working from the text.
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
                shrink(board.clone(), |boards| {
                    let found = boards.iter().position(&mut fails);
                    found.inspect(|&at| smallest = boards[at].clone());
                    Ok(found)
                })
                .unwrap();
                assert!(judge.admits(smallest.grid()));
                assert!(fails(&smallest.to_string().parse().unwrap()), "{smallest}");
                assert!(!one_cut_away(&smallest).iter().any(fails), "{smallest}");
                shrunk += usize::from(smallest != board);
            }
            assert!(shrunk >= 40, "{shrunk}");
        }
    }
}

//! Boards as arrays of cells, a byte to a cell.

mod pack;

use crate::board::{Cell, Grid, MAX_SIDE, Puzzle, UnpackedBoard};
pub(super) use pack::CellPacker;

const FLOOR: u8 = 0;
const WALL: u8 = 1;
/// Blue and the hole follow, as in [`Puzzle::pieces`].
const RED: u8 = 2;
const COIN: u8 = 5;
const PADDING: u8 = 6;

/// Writes the board into `out`, which has `cols` cells a row and room for all its rows.
pub(super) fn write_cells(grid: Grid<'_>, cols: usize, out: &mut [u8]) {
    // Eight bits to eight bytes: each byte keeps one bit, which a carry then moves to its top.
    let spread = |bits: u8| {
        let kept = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        ((kept + 0x7F7F_7F7F_7F7F_7F7F) >> 7 & 0x0101_0101_0101_0101).to_le_bytes()
    };
    if grid.rows() * grid.cols() < out.len() {
        out.fill(PADDING);
    }
    for (row, line) in out.chunks_exact_mut(cols).take(grid.rows()).enumerate() {
        let (walls, line) = (grid.wall_row(row), &mut line[..grid.cols()]);
        let Some(last) = line.len().checked_sub(8) else {
            line.copy_from_slice(&spread(walls as u8)[..grid.cols()]);
            continue;
        };
        for col in (0..last).step_by(8).chain([last]) {
            line[col..col + 8].copy_from_slice(&spread((walls >> col) as u8));
        }
    }
    let codes: &[u8] = match grid.puzzle() {
        Puzzle::Marbles => &[RED, RED + 1, RED + 2],
        Puzzle::Coins => &[COIN, COIN],
    };
    for (piece, &code) in grid.info.pieces.iter().zip(codes) {
        out[usize::from(piece.row) * cols + usize::from(piece.col)] = code;
    }
}

/// One board from rows of `width` cells, which is not 0, or else what is wrong with it.
pub(super) fn read_cells(cells: &[u8], width: usize) -> Result<UnpackedBoard, String> {
    let cols = cells.iter().take(width).take_while(|&&code| code != PADDING).count();
    let rows = cells.iter().step_by(width).take_while(|&&code| code != PADDING).count();
    if !(1..=MAX_SIDE).contains(&rows) || cols > MAX_SIDE {
        return Err(format!("a board has 1 to {MAX_SIDE} cells a side, but this is {rows}x{cols}"));
    }
    let mut board = UnpackedBoard::new(Puzzle::Coins, rows, cols);
    // Of red, blue, holes and coins.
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

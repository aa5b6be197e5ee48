//! Boards as arrays of cells, a byte to a cell.

use crate::board::{Block, BoardInfo, Cell, Grid, MAX_SIDE, Puzzle, UnpackedBoard, low_bits};
use crate::simd::{Kernel, Vector};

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

/// Packs boards into the block with vectors, until it is full or holds `count` more. It gives how
/// many it took, and leaves a board that is padded, bad or near the end to [`read_cells`].
pub(super) struct PackCells<'a> {
    /// From the first board to the end of the array.
    pub cells: &'a [u8],
    pub rows: usize,
    pub cols: usize,
    pub count: usize,
    pub block: &'a mut Block,
}

impl Kernel for PackCells<'_> {
    type Output = usize;

    #[inline(always)]
    fn vector<V: Vector>(self) -> usize {
        let PackCells { cells, rows, cols, count, block } = self;
        if rows.max(cols) > MAX_SIDE {
            return 0;
        }
        let count = count.min(Block::CAPACITY - block.len());
        for taken in 0..count {
            // Vectors read up to 64 bytes past the board.
            let Some(board) = cells[taken * rows * cols..].get(..rows * cols + 64) else {
                return taken;
            };
            let Some(info) = find_pieces::<V>(board, rows, cols) else { return taken };
            let is_walled = pack_walls::<V>(board, rows, cols, block.vacancy());
            if info.puzzle == Puzzle::Marbles && !is_walled {
                return taken;
            }
            block.stage(info);
            block.commit();
        }
        count
    }

    fn portable(self) -> usize {
        0
    }
}

#[inline(always)]
fn load<V: Vector>(cells: &[u8], at: usize) -> V {
    V::load(cells[at..].first_chunk().expect("room for a vector"))
}

/// `None` unless the cells that are neither floor nor wall are the pieces of one puzzle.
#[inline(always)]
fn find_pieces<V: Vector>(cells: &[u8], rows: usize, cols: usize) -> Option<BoardInfo> {
    let (mut places, mut found, wall) = ([0; 6], 0, V::splat(WALL));
    for start in (0..rows * cols).step_by(64) {
        let (low, high) = (load::<V>(cells, start), load::<V>(cells, start + 32));
        let plain = u64::from(low.max(wall).equals(wall).bits())
            | u64::from(high.max(wall).equals(wall).bits()) << 32;
        let mut pieces = !plain & low_bits(rows * cols - start);
        // Three places are written whatever the count, since a branch on it would be a toss.
        let next = &mut places[found.min(3)..][..3];
        found += pieces.count_ones() as usize;
        for place in next {
            *place = start as u32 + pieces.trailing_zeros();
            pieces &= pieces.wrapping_sub(1);
        }
    }
    let code = |piece: usize| cells[places[piece] as usize];
    let cell = |piece: usize| {
        let (place, cols) = (places[piece], cols as u32);
        let row = (place * (1u32 << 18).div_ceil(cols)) >> 18;
        Cell { row: row as u8, col: (place - row * cols) as u8 }
    };
    let mut pieces = [Cell::default(); 3];
    let puzzle = match found {
        2 if code(0) == COIN && code(1) == COIN => {
            (pieces[0], pieces[1]) = (cell(0), cell(1));
            Puzzle::Coins
        }
        3 if (0..3).fold(0u8, |set, piece| set | 1 << code(piece).min(7)) == 0b111 << RED => {
            (0..3).for_each(|piece| pieces[usize::from(code(piece) - RED)] = cell(piece));
            Puzzle::Marbles
        }
        _ => return None,
    };
    Some(BoardInfo { pieces, rows: rows as u8, cols: cols as u8, stride: cols as u8 + 1, puzzle })
}

/// Lays the walls out as [`Grid`] reads them. Gives whether they go all around.
#[inline(always)]
fn pack_walls<V: Vector>(cells: &[u8], rows: usize, cols: usize, words: &mut [u64]) -> bool {
    let (wall, full) = (V::splat(WALL), low_bits(cols));
    let (mut first, mut last, mut in_every_row) = (0, 0, full);
    let (mut pending, mut bits, mut filled) = (0u128, 0, 0);
    for row in 0..rows {
        let mut walls = u64::from(load::<V>(cells, row * cols).equals(wall).bits());
        if cols > 32 {
            walls |= u64::from(load::<V>(cells, row * cols + 32).equals(wall).bits()) << 32;
        }
        last = walls & full;
        first = if row == 0 { last } else { first };
        in_every_row &= last;
        pending |= (u128::from(last) | 1 << cols) << (bits % 64);
        bits += cols + 1;
        while bits >= 64 {
            words[filled] = pending as u64;
            (pending, bits, filled) = (pending >> 64, bits - 64, filled + 1);
        }
    }
    words[filled] = pending as u64;
    let sides = 1 | 1 << (cols - 1);
    first & last == full && in_every_row & sides == sides
}

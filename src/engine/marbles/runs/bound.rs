//! The cells of one board from which red could still win, if blue were always just where red needs
//! it.
//!
//! The levels are those of `large::bound`, with a word for each row in place of a plane for each
//! cell. A deep search needs dozens of them for a few boards, which planes would make for all 256.

use super::cells::LineCell;
use crate::board::{Grid, MAX_SIDE};

/// A word for each row, of cells for a tilt along a row and of cells for a tilt along a column.
type Level = [[u64; MAX_SIDE]; 2];

pub(super) struct BoardBound {
    rows: usize,
    floor: [u64; MAX_SIDE],
    /// The cells where a tilt can leave red, and the hole.
    stops: Level,
    /// The levels by moves left. They are worked out only when they are asked for.
    levels: Vec<Level>,
}

impl BoardBound {
    /// A maze can have thousands of levels, but has few states to prune.
    pub const MAX_MOVES: u32 = 64;

    pub fn new() -> BoardBound {
        BoardBound { rows: 0, floor: [0; _], stops: [[0; _]; 2], levels: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.levels.clear();
    }

    /// Gives the bit in a level that stands for red on this cell.
    #[inline(always)]
    pub fn bit(red: LineCell) -> u16 {
        let on_row = std::hint::select_unpredictable(red.is_vertical(), red.turned(), red);
        (on_row.index() + usize::from(red.is_vertical()) * 64 * MAX_SIDE) as u16
    }

    /// Gives a test of whether red, by its [`bit`](BoardBound::bit), may win in so many moves.
    #[inline(always)]
    pub fn can_win(&mut self, grid: Grid<'_>, moves_left: u32) -> impl Fn(u16) -> bool {
        if self.levels.is_empty() {
            self.load(grid);
        }
        while self.levels.len() <= moves_left as usize {
            self.add_level();
        }
        let words = self.levels[moves_left as usize].as_flattened();
        move |bit| words[usize::from(bit / 64) % words.len()] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn load(&mut self, grid: Grid<'_>) {
        let BoardBound { rows, floor, stops, levels } = self;
        *rows = grid.rows();
        let mut holes = [0; MAX_SIDE];
        let hole = grid.info.pieces[2];
        holes[usize::from(hole.row)] = 1 << hole.col;
        levels.push([holes; 2]);
        for (row, floor) in floor[..*rows].iter_mut().enumerate() {
            *floor = grid.floor_row(row);
        }
        for row in 1..*rows - 1 {
            let here = floor[row];
            let far = floor[row.saturating_sub(2)] & floor[(row + 2) % MAX_SIDE];
            stops[0][row] = holes[row] | !(here << 2 & here << 1 & here >> 1 & here >> 2);
            stops[1][row] = holes[row] | !(floor[row - 1] & floor[row + 1] & far);
        }
    }

    #[inline(always)]
    fn add_level(&mut self) {
        let BoardBound { floor, stops, levels, .. } = self;
        let rows = 0..self.rows.min(MAX_SIDE);
        levels.extend_from_within(levels.len() - 1..);
        let [.., before, [across, down]] = &mut levels[..] else { unreachable!("two levels") };
        for row in rows.clone() {
            across[row] = whole_runs(before[1][row] & stops[0][row], floor[row]);
        }
        // A column's run is filled by carrying its seeds down through the floor, and then up.
        let mut run = 0;
        for row in rows.clone() {
            run = run & floor[row] | before[0][row] & stops[1][row];
            down[row] = run;
        }
        for row in rows.rev() {
            run = run & floor[row] | down[row];
            down[row] = run;
        }
    }
}

/// Fills every run of a row that holds a seed.
#[inline(always)]
fn whole_runs(seeds: u64, floor: u64) -> u64 {
    // A carry takes a seed forth to the end of its run.
    let mut cells = floor & !floor.wrapping_add(seeds) | seeds;
    // Back it goes one step, then two, then four, from cells with that much floor before them.
    let mut open = floor;
    for doubling in 0..6 {
        cells |= cells >> (1 << doubling) & open;
        open &= open >> (1 << doubling);
    }
    cells
}

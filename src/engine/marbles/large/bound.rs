//! Where red could still win from, on every board of a strip, if blue were always just where red
//! needs it.
//!
//! ```text
//! level 0 is empty
//! level k + 1, for a tilt along one axis, is every run on that axis that has
//!     a cell beside the hole, or
//!     a resting cell that level k holds for the other axis
//!
//! #++...++#    A resting cell is an end of a run, or one short of it, behind blue.
//! ```

use bytemuck::Zeroable;

use super::address::Address;
use super::strip::{Addresses, PlacedBoard, Row, Strip, WORDS};
use crate::board::{Cell, MAX_SIDE};
use crate::system::prefetch::Upcoming;

/// Cells for a horizontal move and cells for a vertical one. A cell's bit is [`Address::by_rows`].
pub(super) type Level = Addresses;

pub(super) struct Bound {
    beside_hole: Level,
    resting_cells: Level,
    /// By moves left. Rows past the strip's height hold anything.
    levels: Vec<Level>,
    /// The last level worked out for this strip.
    last: usize,
    /// Whether the last level added nothing, so that no later one would.
    is_complete: bool,
    pub upcoming: Upcoming,
}

impl Bound {
    pub fn new() -> Bound {
        Bound {
            beside_hole: Level::zeroed(),
            resting_cells: Level::zeroed(),
            levels: vec![Level::zeroed()],
            last: 0,
            is_complete: false,
            upcoming: Upcoming::default(),
        }
    }

    /// Turns to a new strip. Levels are worked out only when they are asked for.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.last = 0;
        self.is_complete = false;
    }

    #[inline(always)]
    pub fn is_started(&self) -> bool {
        self.last > 0
    }

    /// The cells from which red may win in so many moves.
    #[inline(always)]
    pub fn can_win(&mut self, strip: &Strip, moves_left: u32) -> &Level {
        while self.last < moves_left as usize && !self.is_complete {
            self.add_level(strip);
        }
        &self.levels[self.last.min(moves_left as usize)]
    }

    /// The cells that the last level added, all rows laid over each other.
    #[inline(always)]
    pub fn growth(&self, strip: &Strip) -> Row {
        let mut grown = Row::default();
        for axis in 0..2 {
            let rows = |level: usize| &self.levels[level].0[axis][..strip.height];
            for (before, last) in rows(self.last - 1).iter().zip(rows(self.last)) {
                grown = Row::from_fn(|at| grown.0[at] | before.0[at] ^ last.0[at]);
            }
        }
        grown
    }

    /// Whether no number of moves would bring red to the hole: a level added nothing to this
    /// board, and red is still outside.
    #[inline(always)]
    pub fn rules_out(&self, growth: &Row, board: &PlacedBoard) -> bool {
        let red = Address(board.start.red());
        let last = &self.levels[self.last];
        let is_inside = last.contains(red) | last.contains(red.turned().by_rows());
        !is_inside & (growth.0[red.word() % WORDS] & board.columns == 0)
    }

    #[inline(always)]
    fn add_level(&mut self, strip: &Strip) {
        if !self.is_started() {
            self.mark_resting_cells(strip);
            self.mark_holes(strip);
        }
        self.last += 1;
        if self.levels.len() == self.last {
            self.levels.push(Level::zeroed());
        }
        match strip.widest - 2 {
            ..=16 => self.fill_runs::<4>(strip),
            17..=32 => self.fill_runs::<5>(strip),
            _ => self.fill_runs::<6>(strip),
        }
        // Comparing every level would cost more than the few levels that it saves.
        if self.last.is_multiple_of(4) {
            let rows = |level: usize, axis: usize| -> &[u64] {
                bytemuck::cast_slice(&self.levels[level].0[axis][..strip.height])
            };
            self.is_complete =
                (0..2).all(|axis| rows(self.last - 1, axis) == rows(self.last, axis));
        }
    }

    /// Works out the last level from the one before. No row's run is longer than 2^`DOUBLINGS`.
    #[inline(always)]
    fn fill_runs<const DOUBLINGS: u32>(&mut self, strip: &Strip) {
        let [.., before, level] = &mut self.levels[..=self.last] else {
            unreachable!("level 0 is always there")
        };
        let [across, down] = &mut level.0;
        let inner_rows = 1..(strip.height - 1).min(MAX_SIDE);
        across[strip.height - 1] = Row::default();
        down[strip.height - 1] = Row::default();

        // A column's run is filled by carrying its seeds down through the floor, and then up.
        let mut upcoming = self.upcoming;
        let mut falling = Row::default();
        for row in inner_rows.clone() {
            // A row of a strip is eight cache lines of text, and ten levels are usual.
            upcoming.fetch_lines(1);
            let floor = strip.floor[row].0;
            let seeds = |axis: usize, at: usize| {
                before.0[1 - axis][row].0[at] & self.resting_cells.0[axis][row].0[at]
                    | self.beside_hole.0[axis][row].0[at]
            };
            let in_row = Row::from_fn(|at| whole_runs::<DOUBLINGS>(seeds(0, at), floor[at]));
            falling = Row::from_fn(|at| falling.0[at] & floor[at] | seeds(1, at));
            across[row] = in_row;
            down[row] = falling;
        }
        let mut rising = Row::default();
        for row in inner_rows.rev() {
            rising = Row::from_fn(|at| rising.0[at] & strip.floor[row].0[at] | down[row].0[at]);
            down[row] = rising;
        }
        self.upcoming = upcoming;
    }

    /// All floor but the middles of runs, which have two more cells on either side.
    #[inline(always)]
    fn mark_resting_cells(&mut self, strip: &Strip) {
        let floor = &strip.floor[..strip.height];
        let words: &[u64] = bytemuck::cast_slice(floor);
        let [across, down] = &mut self.resting_cells.0;
        for (resting, cells) in bytemuck::cast_slice_mut::<_, u64>(across).iter_mut().zip(words) {
            *resting = cells & !(cells << 2 & cells << 1 & cells >> 1 & cells >> 2);
        }
        down[..strip.height].copy_from_slice(floor);
        let from_third_row: &mut [u64] = bytemuck::cast_slice_mut(&mut down[2..]);
        for (resting, near) in from_third_row.iter_mut().zip(words.windows(4 * WORDS + 1)) {
            *resting &= !(near[0] & near[WORDS] & near[3 * WORDS] & near[4 * WORDS]);
        }
    }

    #[inline(always)]
    fn mark_holes(&mut self, strip: &Strip) {
        for rows in &mut self.beside_hole.0 {
            rows[..strip.height].fill(Row::default());
        }
        for board in &strip.boards {
            let row = board.hole.word() / WORDS % MAX_SIDE;
            let word = board.hole.word() % WORDS;
            let hole = 1u64 << board.hole.offset();
            let mut mark = |axis: usize, row: usize, cells: u64| {
                self.beside_hole.0[axis][row].0[word] |= cells & strip.floor[row].0[word];
            };
            mark(0, row, hole << 1 | hole >> 1);
            mark(1, row - 1, hole);
            mark(1, row + 1, hole);
        }
    }
}

/// The bound of one board of a strip, for a search that goes on with that board alone.
pub(in crate::engine::marbles) struct BoardBound<'a> {
    pub(super) bound: &'a mut Bound,
    pub(super) strip: &'a Strip,
    pub(super) first_column: usize,
}

impl BoardBound<'_> {
    /// Each level takes 8 KiB. A maze can have thousands, but has few states to prune.
    pub const MAX_MOVES: u32 = 64;

    /// The bit that stands for red on this cell, about to roll along that axis.
    #[inline(always)]
    pub fn bit(&self, cell: Cell, is_vertical: bool) -> Address {
        Address::new(cell, self.first_column).in_level(is_vertical)
    }

    #[inline(always)]
    pub fn can_win(&mut self, moves_left: u32) -> &Level {
        self.bound.can_win(self.strip, moves_left)
    }
}

/// Every run of a row that holds a seed.
#[inline(always)]
fn whole_runs<const DOUBLINGS: u32>(seeds: u64, floor: u64) -> u64 {
    // A carry takes a seed forth to the end of its run.
    let mut cells = floor & !floor.wrapping_add(seeds) | seeds;
    // Back it goes one step, then two, then four, from cells with that much floor before them.
    let mut open = floor;
    for doubling in 0..DOUBLINGS {
        cells |= cells >> (1 << doubling) & open;
        open &= open >> (1 << doubling);
    }
    cells
}

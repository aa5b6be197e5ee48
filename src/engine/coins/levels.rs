//! The cells from which a lone coin can fall within no move, within one, and so on.
//!
//! ```text
//!            11111111      11111111      11111111     Level 0 is what lies outside the board.
//! ####.##    00000001      00001001      00001001     A row's last cells frame it on the right,
//! #.o..o#    00000001      00000001      00001001     and frame the next row on the left.
//! #######    00000001      00000001      00000001
//!            11111111      11111111      11111111     level k + 1 = no wall, and beside level k
//! ```
//! A cell is a plane for a whole block, or one bit for a single board. Either way a [`Coin`] is the
//! number of a bit and a move adds a constant to it, so all that reads the levels serves both.
//!
//! A single board has a word for each row. A row of 64 cells leaves no bit for the frame, so the
//! numbers skip a word after each row, and a coin in that gap has fallen.

use std::hint::{black_box, select_unpredictable as select};

use bytemuck::{cast_slice, cast_slice_mut};

use crate::board::{Block, Cell, Grid, MAX_SIDE, Move, MoveSet, low_bits};
use crate::engine::planes::{Plane, Selection, WallPlanes};
use crate::system::prefetch::Upcoming;
use crate::system::simd::Lanes;

/// The number of a coin's bit within a level.
pub(super) type Coin = u32;

/// Levels are worked out only when they are asked for.
#[derive(Default)]
pub(super) struct DistanceLevels {
    walls: Vec<Plane>,
    /// Each level is first made as a copy of level 0. It keeps that frame while the size stays the
    /// same.
    levels: Vec<Plane>,
    /// The rows, the columns, and whether every board has that many.
    size: (usize, usize, bool),
    /// The planes of a level, and those of them that frame it above, and again below.
    span: usize,
    margin: usize,
    /// The cells from one row to the next.
    pitch: usize,
    /// The logarithm of the bits that a cell takes: 8 for a block, and 0 for a single board.
    cell_shift: u32,
    /// The words that the numbers skip after each word: 0 for a block, and 1 for a single board.
    gap: u32,
    /// The last level that was worked out.
    pub last: u32,
}

impl DistanceLevels {
    /// Starts on the selected boards of a block.
    #[inline(always)]
    pub fn load_block<L: Lanes>(
        &mut self,
        block: &Block,
        selection: &Selection,
        planes: &mut WallPlanes,
    ) {
        let &Selection { rows, cols, is_uniform, .. } = selection;
        let pitch = cols + 1;
        let is_new = self.start((rows, cols, is_uniform), 8, pitch, pitch, rows * pitch);
        planes.load::<L>(block, selection);
        planes.write_planes::<L>(pitch, &mut self.walls[pitch..]);
        if is_uniform && !is_new {
            return;
        }
        // These are the boards that end just before each row, and just before each column.
        let [mut row_ends, mut col_ends] = [[Plane::EMPTY; MAX_SIDE + 1]; 2];
        col_ends[cols] = Plane::FULL;
        for (board, info) in block.infos().iter().enumerate() {
            row_ends[usize::from(info.rows)].insert(board);
            col_ends[usize::from(info.cols)].insert(board);
        }
        let mut below = Plane::EMPTY;
        for (row, &end) in row_ends[..rows].iter().enumerate() {
            below = below | end;
            let (mut outside, start) = (below, (row + 1) * pitch);
            let cells = self.walls[start..].iter_mut().zip(&mut self.levels[start..]);
            for ((wall, fallen), &end) in cells.zip(&col_ends[..pitch]) {
                outside = outside | end;
                (*wall, *fallen) = (*wall & !outside, outside);
            }
        }
    }

    /// Starts on a single board.
    #[inline(always)]
    pub fn load_board(&mut self, grid: Grid<'_>) {
        let (rows, cols) = (grid.rows(), grid.cols());
        if self.start((rows, cols, true), 0, 128, 1, rows.div_ceil(4)) {
            self.gap = 1;
            cast_slice_mut(&mut self.levels[1..])[..rows].fill(!low_bits(cols));
        }
        for (row, walls) in cast_slice_mut(&mut self.walls[1..])[..rows].iter_mut().enumerate() {
            *walls = grid.wall_row(row);
        }
    }

    /// Goes back to level 0, whose rows take `len` planes. For a new size it says `true`, and
    /// leaves no wall and every cell outside.
    #[inline(always)]
    fn start(
        &mut self,
        size: (usize, usize, bool),
        cell_shift: u32,
        pitch: usize,
        margin: usize,
        len: usize,
    ) -> bool {
        self.last = 0;
        let is_new = std::mem::replace(&mut self.size, size) != size;
        if is_new {
            (self.cell_shift, self.pitch, self.margin, self.span) =
                (cell_shift, pitch, margin, len + 2 * margin);
            for (planes, plane) in
                [(&mut self.walls, Plane::EMPTY), (&mut self.levels, Plane::FULL)]
            {
                planes.clear();
                planes.resize(self.span, plane);
            }
        }
        is_new
    }

    /// Gives the coin on a cell. `board` is the board's place in its block, or 0 for a single
    /// board.
    #[inline(always)]
    pub fn coin(&self, Cell { row, col }: Cell, board: usize) -> Coin {
        let cell = u32::from(row) * self.pitch as u32 + u32::from(col);
        ((256 * self.margin as u32) << self.gap) + (cell << self.cell_shift) + Plane::bit(board)
    }

    #[inline(always)]
    pub fn level(&self, level: u32) -> &[Plane] {
        debug_assert!(level <= self.last);
        &self.levels[level as usize * self.span..]
    }

    /// Works out one more level of a block.
    #[inline(always)]
    pub fn extend_block(&mut self, upcoming: &mut Upcoming) {
        let DistanceLevels { pitch, size: (rows, cols, is_uniform), .. } = *self;
        let depth = self.last as usize + 1;
        let (before, next, walls) = self.next_level();
        let len = rows * pitch;
        // The middles of the rows from `depth` to `last_row` are too far from the edge, and stay
        // empty.
        let last_row = if is_uniform && 2 * depth < rows.min(cols) { rows - depth } else { depth };
        let mut start = 0;
        for row in depth..last_row + 1 {
            upcoming.fetch_lines(7);
            let end = if row < last_row { row * pitch + depth } else { len };
            let cells = next[start..end.min(len)].iter_mut().zip(&walls[start..]);
            let vertical = before[start..].iter().zip(&before[start + 2 * pitch..]);
            // Each cell is loaded once for both its neighbours in the row.
            let (mut left, mut here) = (before[start + pitch - 1], before[start + pitch]);
            // Hidden from the compiler, the slices share one index and do not each get a pointer to advance.
            let cells = black_box(cells.zip(vertical).zip(&before[start + pitch + 1..]));
            for (((cell, &wall), (&above, &below)), &right) in cells {
                black_box(());
                *cell = (above | left | right | below) & !wall;
                (left, here) = (here, right);
            }
            start = row * pitch + cols - depth;
        }
    }

    /// Works out one more level of a single board, and says whether it holds a new cell.
    #[inline(always)]
    pub fn extend(&mut self) -> bool {
        debug_assert!(self.cell_shift == 0, "a search stays within the levels of a block");
        let (before, next, walls) = self.next_level();
        let rows = cast_slice_mut::<_, u64>(next).iter_mut().zip(cast_slice::<_, u64>(walls));
        let mut gained = 0;
        for ((cells, walls), near) in rows.zip(cast_slice::<_, u64>(before)[3..].windows(3)) {
            let sideways = near[1] << 1 | near[1] >> 1 | 1 | 1 << 63;
            *cells = (sideways | near[0] | near[2]) & !walls;
            gained |= *cells & !near[1];
        }
        gained != 0
    }

    /// Counts one more level. It gives the one before, and then the new one and the walls from
    /// their first rows on.
    #[inline(always)]
    fn next_level(&mut self) -> (&[Plane], &mut [Plane], &[Plane]) {
        let start = self.last as usize * self.span;
        self.last += 1;
        if self.levels.len() == start + self.span {
            self.levels.extend_from_within(..self.span);
        }
        let (before, next) = self.levels[start..].split_at_mut(self.span);
        (before, &mut next[self.margin..], &self.walls[self.margin..self.span - self.margin])
    }

    #[inline(always)]
    pub fn extend_to(&mut self, level: u32) {
        while self.last < level {
            self.extend();
        }
    }

    /// Says whether a coin has fallen, or can fall within `level` moves.
    #[inline(always)]
    pub fn within(&self, level: u32, coin: Coin) -> bool {
        self.has(self.level(level), coin, true)
    }

    /// Says whether a coin is on one of these cells. `in_gap` is the answer for one in the gap.
    #[inline(always)]
    fn has(&self, cells: &[Plane], coin: Coin, in_gap: bool) -> bool {
        let bit = cast_slice::<_, u64>(cells)[self.word(coin)] >> (coin % 64) & 1 == 1;
        select(coin >> 6 & self.gap == 0, bit, in_gap)
    }

    fn word(&self, coin: Coin) -> usize {
        (coin >> 6 >> self.gap) as usize
    }

    /// Says for each coin whether it is [`within`](DistanceLevels::within) this level.
    #[inline(always)]
    pub fn both_within(&self, level: u32, [first, second]: [Coin; 2]) -> [bool; 2] {
        [self.within(level, first), self.within(level, second)]
    }

    /// Gives the cell next to a coin, whether or not it is a wall.
    #[inline(always)]
    pub fn ahead(&self, coin: Coin, direction: Move) -> Coin {
        let (down, right) = direction.delta();
        let cells = i32::from(down) * self.pitch as i32 + i32::from(right);
        coin.wrapping_add_signed(cells << self.cell_shift)
    }

    /// Gives where a move takes the coins, which may be off the board.
    #[inline(always)]
    pub fn step(&self, [first, second]: [Coin; 2], direction: Move) -> [Coin; 2] {
        let step = |coin| {
            let ahead = self.ahead(coin, direction);
            select(self.has(&self.walls, ahead, false), coin, ahead)
        };
        [step(first), step(second)]
    }

    /// Gives the moves that take a coin at `distance` nearer to falling.
    #[inline(always)]
    pub fn nearer(&self, coin: Coin, distance: u32) -> MoveSet {
        self.moves_into(self.level(distance - 1), coin)
    }

    /// Gives a lane with the bit of each board on which some move takes just one of two coins at
    /// `distance` nearer. The coins are given by their lanes in a block's levels.
    #[inline(always)]
    pub fn tie_breaks(&self, [first, second]: [u16; 2], distance: u32) -> u32 {
        let (lanes, row) = (cast_slice::<_, u32>(self.level(distance - 1)), 8 * self.pitch);
        let near = |lane: u16| &lanes[usize::from(lane) - row..][..=2 * row];
        let (first, second) = (near(first), near(second));
        let differ = |at: usize| first[at] ^ second[at];
        differ(0) | differ(row - 8) | differ(row + 8) | differ(2 * row)
    }

    /// Gives the moves that take a coin at `distance` farther. Level `distance` must be there.
    #[inline(always)]
    pub fn farther(&self, coin: Coin, distance: u32) -> MoveSet {
        MoveSet::all_but(
            self.moves_into(self.level(distance), coin).0 | self.moves_into(&self.walls, coin).0,
        )
    }

    /// Gives the moves that take a coin onto one of these cells, or into the gap.
    #[inline(always)]
    fn moves_into(&self, cells: &[Plane], coin: Coin) -> MoveSet {
        // A block has the four neighbours in other words. A single board has two in the coin's own.
        let (row, col) =
            (self.pitch << self.cell_shift >> 6 >> self.gap, 1 << self.cell_shift >> 6);
        let near = &cast_slice::<_, u64>(cells)[self.word(coin) - row..][..=2 * row];
        let left = near[row - col] << self.gap | u64::from(self.gap);
        let right = near[row + col] >> self.gap | u64::from(self.gap) << 63;
        let bit = |word: u64| (word >> (coin % 64)) as u8 & 1;
        MoveSet(bit(near[2 * row]) | bit(left) << 1 | bit(right) << 2 | bit(near[0]) << 3)
    }

    /// Gives a number above every [`DistanceLevels::state`].
    pub fn states(&self) -> u32 {
        self.cells().pow(2)
    }

    /// Gives a number for a position on the board.
    #[inline(always)]
    pub fn state(&self, [first, second]: [Coin; 2]) -> u32 {
        let cell = |coin: Coin| (self.word(coin) as u32 * 64 + coin % 64) >> self.cell_shift;
        cell(first) * self.cells() + cell(second)
    }

    fn cells(&self) -> u32 {
        (256 * self.span as u32) >> self.cell_shift
    }
}

//! What the search moves about, and what it aims for.

use std::hint::select_unpredictable as select;

use super::address::{self, Address};
use super::strip::Strip;
use crate::engine::lines::{Extent, Pair};
use crate::engine::marbles::PackedPath;

/// Both marbles, on the axis of their next move.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct State {
    pub marbles: Pair,
    pub tag: Tag,
}

impl State {
    #[inline(always)]
    pub fn red(self) -> Address {
        Address(self.marbles.red())
    }

    /// The same on the other axis.
    #[inline(always)]
    pub fn turned(self) -> State {
        State { marbles: address::turned(self.marbles), tag: Tag(self.tag.0 ^ Tag::VERTICAL) }
    }

    /// The moves that led here, and then move number `moves`, toward the hole.
    #[inline(always)]
    pub fn winning_path(self, goal: Goal, moves: u32) -> PackedPath {
        let is_vertical = self.red().is_vertical();
        let goes_forth = self.red() < goal.hole();
        // Forth is `R`, the later letter, on a row, but `D`, the earlier, on a column.
        let tag = select(goes_forth != is_vertical, self.tag.with_later_letter(moves), self.tag);
        PackedPath::new(is_vertical == (moves % 2 == 1), (tag.0 >> 16) as u16)
    }
}

/// Where a state comes from.
/// ```text
/// | the moves, as in a `PackedPath`: 16 bits | 7 bits unused | axis | the board's place: 8 bits |
/// ```
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(super) struct Tag(u32);

impl Tag {
    const VERTICAL: u32 = 1 << 8;
    /// Above every [`Tag::goal`].
    pub const GOALS: usize = 2 * Tag::VERTICAL as usize;

    /// Of a board's start, on its rows.
    #[inline(always)]
    pub fn new(place: u8) -> Tag {
        Tag(place.into())
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        usize::from(self.0 as u8)
    }

    /// A number for the board and the axis.
    #[inline(always)]
    pub fn goal(self) -> usize {
        self.0 as usize % Tag::GOALS
    }

    /// Notes that move number `moves` was `R` or `U`, if a path has room for it.
    #[inline(always)]
    pub fn with_later_letter(self, moves: u32) -> Tag {
        Tag(self.0 | (1u32 << 31).unbounded_shr(moves - 1) & 0xFFFF_0000)
    }
}

/// A board's hole on one axis, with the floor on either side of it.
/// ```text
/// | steps forth to a wall: 8 bits | cells back: 8 bits | the hole's address: 16 bits |
/// ```
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(super) struct Goal(u32);

impl Goal {
    #[inline(always)]
    pub fn new(strip: &Strip, hole: Address) -> Goal {
        let walls = strip.obstacles.line(hole) ^ 1 << hole.offset();
        let Extent { back, forth } = Extent::around(hole.0, walls);
        Goal(forth << 24 | back << 16 | hole.0)
    }

    #[inline(always)]
    pub fn hole(self) -> Address {
        Address(self.0 & 0xFFFF)
    }

    /// Whether red is in a run that leads into the hole, and blue is not in that run.
    #[inline(always)]
    pub fn is_one_move_from(self, marbles: Pair) -> bool {
        let hole = self.hole().0 as i32;
        let first_cell = hole - (self.0 >> 16 & 0xFF) as i32;
        let wall = hole + (self.0 >> 24) as i32;

        let is_before_hole = (marbles.red() as i32) < hole;
        let start = select(is_before_hole, first_cell, hole);
        let end = select(is_before_hole, hole, wall);
        let in_run = |marble: u32| (start <= marble as i32) & ((marble as i32) < end);
        in_run(marbles.red()) & !in_run(marbles.blue())
    }
}

//! A state in each lane of a vector, and the arithmetic of a tilt.
//!
//! A *line* is a row or a column, whichever the next tilt is along, and a marble's *offset* is its
//! place on that line. A list of states has one axis, so a state needs no bit for it:
//! ```text
//! | blue's offset: 6 | blue's line: 6 | red's offset: 6 | red's line: 6 | board: 8 |
//! ```
//! No marble is on the border, so 0 is free to stand for no state.

use crate::system::simd::Lanes;

/// The lowest bit of each field.
pub(super) const RED_LINE: u32 = 8;
pub(super) const RED_OFFSET: u32 = 14;
pub(super) const BLUE_LINE: u32 = 20;
pub(super) const BLUE_OFFSET: u32 = 26;

/// Gives the six bits from this one on.
#[inline(always)]
pub(super) fn field<L: Lanes>(words: L, bit: u32) -> L {
    words.shr(L::splat(bit)) & L::splat(63)
}

/// Gives the states with these offsets, as a tilt along the other axis sees them.
#[inline(always)]
pub(super) fn turned<L: Lanes>(states: L, red_offset: L, blue_offset: L) -> L {
    let lines = states & L::splat(63 << RED_LINE | 63 << BLUE_LINE);
    let unchanged = states & L::splat(0xFF) | lines.shl(L::splat(RED_OFFSET - RED_LINE));
    unchanged | red_offset.shl(L::splat(RED_LINE)) | blue_offset.shl(L::splat(BLUE_LINE))
}

/// A marble, and what its line holds for it.
#[derive(Clone, Copy)]
pub(super) struct Marble<L> {
    pub line: L,
    pub offset: L,
    /// The offsets of the obstacles that end its run: walls, or the hole.
    pub back: L,
    pub forth: L,
    /// The offset from which a tilt across its line would drop it. If there is none, this is an
    /// offset that no marble and no obstacle has.
    pub exit: L,
    /// The top bit is set if its line is past the hole.
    pub is_past_hole: L,
}

impl<L: Lanes> Marble<L> {
    /// Gives a mask of the lanes where the offset lies within the marble's run.
    #[inline(always)]
    pub fn run_contains(self, offset: L) -> L {
        offset.exceeds(self.back) & self.forth.exceeds(offset)
    }
}

/// What a tilt makes of a vector of states.
#[derive(Clone, Copy)]
pub(super) struct Tilt<L> {
    pub states: L,
    /// The top bit is set unless blue dropped, or nothing moved.
    pub is_alive: L,
    /// The top bit is set if one more move wins.
    pub wins_next: L,
}

impl<L: Lanes> Tilt<L> {
    /// Gives the tilt back and the tilt forth. No state may be one move from a win, so red drops
    /// only if blue does.
    #[inline(always)]
    pub fn both(states: L, [red, blue]: [Marble<L>; 2]) -> [Tilt<L>; 2] {
        // Of two marbles in one run, the one that trails stops a cell short. A mask is -1.
        let in_one_run = red.line.equals(blue.line) & red.forth.equals(blue.forth);
        let red_is_lower = in_one_run & blue.offset.exceeds(red.offset);
        let blue_is_lower = in_one_run ^ red_is_lower;
        let one = L::splat(1);
        let back = [red.back.add(one).sub(blue_is_lower), blue.back.add(one).sub(red_is_lower)];
        let forth = [red.forth.sub(one).add(red_is_lower), blue.forth.sub(one).add(blue_is_lower)];
        [
            Tilt::to(states, [red, blue], back, blue.back),
            Tilt::to(states, [red, blue], forth, blue.forth),
        ]
    }

    #[inline(always)]
    fn to(
        states: L,
        [red, blue]: [Marble<L>; 2],
        [red_stop, blue_stop]: [L; 2],
        blue_obstacle: L,
    ) -> Tilt<L> {
        let is_state = L::splat(0).sub(red.line);
        let can_win = is_state.without(blue_obstacle.equals(blue.exit));
        let is_idle = red_stop.equals(red.offset) & blue_stop.equals(blue.offset);
        let blue_follows =
            blue_stop.equals(blue.exit).without(red.is_past_hole ^ blue.is_past_hole);
        Tilt {
            states: turned(states, red_stop, blue_stop),
            is_alive: can_win.without(is_idle),
            wins_next: (can_win & red_stop.equals(red.exit)).without(blue_follows),
        }
    }
}

//! The census's backward search for marbles, which tries every hole of a floor at once.
//!
//! The hole is left out of the floor, and each position keeps the set of holes for which it is won.
//! The marbles stop in the same place for every hole that neither passes over, so one tilt serves
//! all those holes:
//!
//! ```text
//!  a position     with the hole at each cell     after a tilt to the right
//! ##########             ##########                    ##########
//! #..R..B..#             #==RwwBxx#                    #......RB#
//! #...##...#             #===##===#                    #...##...#
//! ##########             ##########                    ##########
//!
//! w  red passes over it and blue does not: won in one move
//! x  blue passes over it: lost
//! =  neither does: won in one move more than the position on the right
//! ```
//!
//! Each pass over the positions allows one more move, and the holes that it adds are the boards with
//! that answer. `kernel` does this in vectors for a floor of up to 32 cells. A larger floor, or a
//! processor without vectors, takes the plain loop in `tilts`.

mod floors;
mod kernel;
mod tilts;

pub(crate) use floors::{FloorShape, Floors};
pub(crate) use kernel::WonHoles;
pub(crate) use tilts::Tilts;

/// The most cells that a census may have within its border. With more, a count could pass 2^63.
pub(crate) const MAX_CELLS: usize = 48;

/// Calls `won_within` with 1, 2 and more moves until its total stops growing from `counted`, and
/// tells `found` how many placements each number of moves has added.
#[inline(always)]
fn count_by_moves(
    mut counted: u64,
    mut found: impl FnMut(usize, u64),
    mut won_within: impl FnMut(usize) -> u64,
) {
    for moves in 1.. {
        let total = won_within(moves);
        if total == counted {
            return;
        }
        found(moves, total - counted);
        counted = total;
    }
}

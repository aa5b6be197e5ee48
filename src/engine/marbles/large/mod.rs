//! The marbles kernel for boards of any size, within 16 moves, and for small ones beyond.
//!
//! ```text
//! lay as many boards as fit side by side in a strip                          strip
//! frontier = each board's start, on either axis                              frontier
//! for each move but the last:
//!     drop the states from which red is too far from the hole                bound
//!     tilt every state both ways                                             tilts
//!     where one more move would win, note the answer and close the board
//!     frontier = the successors of the states not seen before, on open boards
//! ```
//! Small boards that need more moves go round again with no bound, until no state is left.
//! A state is two words. The first has each marble's bit in the strip (`address`), and the second
//! says where it came from (`state`).
//! ```text
//! | blue's address | red's address |    | the moves so far | axis | board |
//! ```

mod address;
mod bound;
mod frontier;
mod state;
mod strip;
mod tilts;

pub(super) use address::Address;
pub(super) use bound::BoardBound;
use bound::Bound;
use frontier::Frontier;
use strip::{PlacedBoard, Strip};
use tilts::SLOT_BITS;

use super::{Findings, PackedPath};
use crate::board::{Answer, Block};

pub(super) struct LargeKernel {
    strip: Strip,
    bound: Bound,
    frontier: Frontier,
    /// The strip's boards that a longer search may yet win.
    open: Vec<PlacedBoard>,
}

/// Where the bounded search ends if the limit is past its reach, so that another follows anyway.
const EARLY_END: u32 = 10;
/// A level of the bound costs as much as this many states for each row of the strip.
const STATES_PER_ROW: usize = 2;
/// Past this many cells, `runs` is quicker with a board than the search with no bound.
const MOST_UNBOUNDED_CELLS: usize = 18 * 18;
/// The cache may forget a state again and again, so that search gives up at these.
const MOST_UNBOUNDED_MOVES: u32 = 64;
const MOST_UNBOUNDED_STATES: usize = 2000;

impl LargeKernel {
    pub fn new() -> LargeKernel {
        LargeKernel {
            strip: Strip::new(),
            bound: Bound::new(),
            frontier: Frontier::new(),
            open: Vec::new(),
        }
    }

    /// Solves the boards at these places of the block. It hands those that it cannot settle to
    /// `search_on`, by their places. A path is right only if it fits a [`PackedPath`].
    #[inline(always)]
    pub fn solve(
        &mut self,
        block: &Block,
        places: &mut [u8],
        depth: u32,
        findings: &mut Findings,
        mut search_on: impl FnMut(usize, BoardBound<'_>, &mut Findings),
    ) {
        // A strip costs as much as its tallest board.
        places.sort_unstable_by_key(|&place| block.infos()[usize::from(place)].rows);
        self.bound.upcoming = block.upcoming;
        let mut places = places.iter().copied().peekable();
        while places.peek().is_some() {
            self.strip.clear();
            while let Some(&place) = places.peek()
                && self.strip.add(place, block.grid(place.into()))
            {
                places.next();
            }
            self.strip.finish();

            let ends_early = depth > PackedPath::MAX_MOVES;
            self.search_bounded(if ends_early { EARLY_END } else { depth }, findings);
            if !ends_early {
                continue;
            }
            self.list_open_boards(findings);
            let is_small = self.strip.height * self.strip.widest <= MOST_UNBOUNDED_CELLS;
            if self.open.is_empty() || is_small && self.search_unbounded(depth, findings) {
                continue;
            }
            let LargeKernel { strip, bound, open, .. } = self;
            for &PlacedBoard { place, first_column, .. } in &*open {
                if findings.answers[usize::from(place)] == Answer::NO_WIN {
                    search_on(place.into(), BoardBound { bound, strip, first_column }, findings);
                }
            }
        }
    }

    #[inline(always)]
    fn search_bounded(&mut self, depth: u32, findings: &mut Findings) {
        let LargeKernel { strip, bound, frontier, .. } = self;
        bound.clear();
        frontier.start(strip, &strip.boards, 1 << (SLOT_BITS - 2), findings);
        for moves in 1..depth {
            // While the states are few, moving them all costs less than the level that would
            // prune them. Easy boards are won before the bound is begun.
            let are_few = moves <= 2 || frontier.candidates() < STATES_PER_ROW * strip.height;
            if are_few && !bound.is_started() {
                frontier.sift(moves, Address::is_some);
            } else {
                let can_win = bound.can_win(strip, depth - moves + 1);
                frontier.sift(moves, |red| can_win.contains(red));
            }
            if frontier.is_empty() {
                break;
            }
            frontier.tilt(strip, moves, findings);
        }
    }

    /// Says whether it has settled all the open boards.
    #[inline(always)]
    fn search_unbounded(&mut self, depth: u32, findings: &mut Findings) -> bool {
        let LargeKernel { strip, frontier, open, .. } = self;
        frontier.start(strip, open, 1 << SLOT_BITS, findings);
        for moves in 1..depth {
            frontier.sift(moves, Address::is_some);
            if frontier.is_empty() {
                break;
            }
            if moves == MOST_UNBOUNDED_MOVES || frontier.candidates() > MOST_UNBOUNDED_STATES {
                return false;
            }
            frontier.tilt(strip, moves, findings);
        }
        true
    }

    #[inline(always)]
    fn list_open_boards(&mut self, findings: &Findings) {
        let LargeKernel { strip, bound, open, .. } = self;
        let growth = bound.is_started().then(|| bound.growth(strip));
        let is_open = |board: &&PlacedBoard| {
            (findings.answers[usize::from(board.place)] == Answer::NO_WIN)
                & !growth.is_some_and(|growth| bound.rules_out(&growth, board))
        };
        open.clear();
        open.extend(strip.boards.iter().filter(is_open));
    }
}

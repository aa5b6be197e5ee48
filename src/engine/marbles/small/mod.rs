//! The marbles kernel for boards whose interior fits 8x8.
//!
//! It takes a whole block at once, and no step branches on a board:
//! ```text
//! turn each board's walls into tables of 16 bytes                            layout
//! work out where red can still win from, for each number of moves left       bound
//! frontier = each board's start, on either axis                              frontier
//! for each move but the last:
//!     tilt every state both ways, and drop those outside the bound           tilt
//!     where one more move would win, note the answer and close the board     last_move
//!     frontier = what is left on open boards                                 pack
//! ```
//! A marble is a byte, a state is two, and a *packet* is up to eight states of one board:
//! ```text
//! | red | blue | red | blue | .. | 0 | 0 |    16 bytes, which one shuffle looks up in a table
//! ```
//! `paths` follows the states along. Deeper searches go through `seen` in place of the bound.

mod bound;
mod frontier;
mod last_move;
mod layout;
mod pack;
mod paths;
mod seen;
mod tilt;

use bytemuck::Zeroable;

use bound::Bound;
use frontier::Frontier;
use last_move::LastMove;
use layout::Layouts;
use paths::PathBits;
use seen::Seen;

use super::{Findings, PerBoard};
use crate::board::{Block, BoardInfo, Puzzle, Stats};
use crate::system::simd::Vector;

/// Sixteen bytes for a shuffle to look up. Every back end is little-endian.
type ShuffleTable = [u64; 2];

/// The tables lie side by side, so that one register reaches them all.
#[repr(C, align(64))]
pub(super) struct SmallKernel {
    layouts: Layouts,
    bound: Bound,
    last_move: LastMove,
    frontier: Frontier,
    paths: PathBits,
    seen: Seen,
}

impl SmallKernel {
    /// The most moves for which the bound alone keeps frontiers small.
    const MAX_BOUNDED: u32 = 12;
    /// The bounded search ends at this many moves if a deeper one must follow anyway.
    const EARLY_END: u32 = 9;

    pub fn new() -> SmallKernel {
        SmallKernel {
            layouts: Layouts::zeroed(),
            bound: Bound::zeroed(),
            last_move: LastMove::zeroed(),
            frontier: Frontier::default(),
            paths: PathBits::new(),
            seen: Seen::default(),
        }
    }

    #[inline(always)]
    pub fn takes(info: &BoardInfo) -> bool {
        (info.puzzle == Puzzle::Marbles) & (info.rows.max(info.cols) <= 10)
    }

    /// Finds the answers of the boards at these places of the block. Gives the moves within
    /// which it has also met every shortest win, as paths and counts need.
    #[inline(always)]
    pub fn search<V: Vector>(
        &mut self,
        block: &Block,
        places: &[u8],
        depth: u32,
        with_paths: bool,
        is_answer_enough: bool,
    ) -> u32 {
        let ends_early = is_answer_enough && depth > SmallKernel::MAX_BOUNDED;
        let bounded =
            if ends_early { SmallKernel::EARLY_END } else { depth.min(SmallKernel::MAX_BOUNDED) };
        self.search_bounded::<V>(block, places, bounded, with_paths);
        if depth > bounded {
            let mut is_open = [false; Block::CAPACITY];
            for (board, is_open) in is_open.iter_mut().enumerate().take(places.len()) {
                *is_open = self.frontier.scores.wins[board] == 0
                    && self.bound.ever_reaches_red(&self.layouts, board, bounded - 1);
            }
            self.search_unbounded::<V, false>(places.len(), depth, &is_open);
        }
        bounded
    }

    /// Reports a search's answers. A win past `bounded` moves is left open if its path is wanted.
    #[inline(always)]
    pub fn report(&self, places: &[u8], bounded: u32, with_paths: bool, findings: &mut Findings) {
        for (board, place) in numbered(places) {
            findings.answers[place] = self.frontier.scores.answer(board);
        }
        if with_paths {
            for (board, place) in numbered(places) {
                findings.paths[place] = self.paths.best(board);
                if findings.answers[place].0 > bounded {
                    findings.open.insert(place);
                }
            }
        }
    }

    /// Counts states and solutions after a search, except on boards won past `bounded` moves.
    #[inline(always)]
    pub fn count<V: Vector>(&mut self, places: &[u8], bounded: u32, stats: &mut [Option<Stats>]) {
        for (board, place) in numbered(places) {
            // With no visited table, each state one move from the end stands for one string.
            let scores = &self.frontier.scores;
            let states = 0;
            let is_counted = scores.answer(board).0 <= bounded;
            stats[place] =
                is_counted.then_some(Stats { states, solutions: scores.wins[board].into() });
        }
        self.frontier.scores.reopen();
        self.search_unbounded::<V, true>(places.len(), u32::MAX, &[true; _]);
        for (board, place) in numbered(places) {
            if let Some(stats) = &mut stats[place] {
                stats.states = self.seen.count(board).into();
            }
        }
    }

    #[inline(always)]
    fn search_bounded<V: Vector>(
        &mut self,
        block: &Block,
        places: &[u8],
        depth: u32,
        with_paths: bool,
    ) {
        let SmallKernel { layouts, bound, last_move, frontier, paths, .. } = self;
        for (board, place) in numbered(places) {
            layouts.add(board, block.grid(place));
        }
        layouts.finish(places.len());
        bound.compute(layouts, places.len(), (depth as usize - 1).max(1));
        last_move.compute(layouts, bound, places.len());
        frontier.scores.start(last_move, places.len());
        frontier.seed(layouts, places.len(), |board| last_move.at_once[board] == 0);
        frontier.upcoming = block.upcoming;
        if with_paths {
            paths.seed(layouts, last_move, places.len());
        }
        for moves in 1..depth {
            match moves {
                _ if self.frontier.len() == 0 => break,
                // Two states double twice before they can overflow a packet.
                1 | 2 => self.advance::<V, true>(moves, depth, with_paths),
                _ => self.advance::<V, false>(moves, depth, with_paths),
            }
        }
    }

    #[inline(always)]
    fn advance<V: Vector, const FEW: bool>(&mut self, moves: u32, depth: u32, with_paths: bool) {
        let SmallKernel { layouts, bound, last_move, frontier, paths, .. } = self;
        let can_win = bound.can_win(depth - moves);
        frontier.tilt::<V::Wide, FEW, false>((layouts, last_move), can_win, moves as u16);
        if with_paths {
            paths.follow::<V, FEW>(frontier, layouts, moves as u16);
        }
        if moves + 1 < depth {
            frontier.repack::<V, FEW>();
        }
    }

    #[inline(always)]
    fn search_unbounded<V: Vector, const PAST_WINS: bool>(
        &mut self,
        count: usize,
        depth: u32,
        is_wanted: &PerBoard<bool>,
    ) {
        let SmallKernel { layouts, last_move, frontier, seen, .. } = self;
        frontier.seed(layouts, count, |board| is_wanted[board]);
        frontier.boards().for_each(|board| seen.start(layouts, board));
        for moves in 1..depth {
            if frontier.len() == 0 {
                break;
            }
            let tables = (&*layouts, &*last_move);
            frontier.tilt::<V::Wide, false, PAST_WINS>(tables, &Bound::EVERYWHERE, moves as u16);
            seen.sift(frontier.successors().0);
            frontier.repack::<V, false>();
        }
    }
}

/// Pairs each board's number in the kernel with its place in the block.
#[inline(always)]
fn numbered(places: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    (0..Block::CAPACITY).zip(places.iter().copied().map(usize::from))
}

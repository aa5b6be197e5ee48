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
use crate::system::simd::{Simd, Vector, with_back_end};

const NEEDS_VECTORS: &str = "without vectors, every board goes to the large kernel";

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

    pub fn new() -> Box<SmallKernel> {
        Box::new(SmallKernel {
            layouts: Layouts::zeroed(),
            bound: Bound::zeroed(),
            last_move: LastMove::zeroed(),
            frontier: Frontier::default(),
            paths: PathBits::default(),
            seen: Seen::default(),
        })
    }

    #[inline(always)]
    pub fn takes(info: &BoardInfo) -> bool {
        (info.puzzle == Puzzle::Marbles) & (info.rows.max(info.cols) <= 10)
    }

    /// Solves the boards at these places of the block. A win of more than
    /// [`SmallKernel::MAX_BOUNDED`] moves gets its answer, and no path.
    pub fn solve(
        &mut self,
        simd: Simd,
        block: &Block,
        places: &[u8],
        depth: u32,
        with_paths: bool,
        findings: &mut Findings,
    ) {
        let ends_early = !with_paths && depth > SmallKernel::MAX_BOUNDED;
        let bounded = if ends_early { SmallKernel::EARLY_END } else { SmallKernel::MAX_BOUNDED };
        self.search(simd, block, places, depth, bounded, with_paths);
        for (board, place) in numbered(places) {
            findings.answers[place] = self.frontier.scores.answer(board);
        }
        if with_paths {
            numbered(places)
                .for_each(|(board, place)| findings.paths[place] = self.paths.best[board]);
        }
    }

    /// Counts states and solutions, except on boards that are won past the bounded search.
    pub fn count(
        &mut self,
        simd: Simd,
        block: &Block,
        places: &[u8],
        depth: u32,
        stats: &mut [Option<Stats>],
    ) {
        self.search(simd, block, places, depth.max(1), SmallKernel::MAX_BOUNDED, false);
        let scores = self.frontier.scores.clone();
        self.frontier.scores.reopen();
        with_back_end!(simd, |back_end| {
            self.search_unbounded::<_, true>(back_end, places.len(), u32::MAX, &[true; _]);
            for (board, place) in numbered(places) {
                let is_counted = scores.answer(board).0 <= depth.min(SmallKernel::MAX_BOUNDED);
                // With no visited table, each state one move from the end stands for one string.
                let solutions = scores.wins[board].into();
                stats[place] = is_counted.then(|| Stats { states: self.seen.count(board).into(), solutions });
            }
        }, else unreachable!("{NEEDS_VECTORS}"));
    }

    /// Searches to `depth`. Within `bounded` moves it meets every shortest win, as paths and counts
    /// need.
    fn search(
        &mut self,
        simd: Simd,
        block: &Block,
        places: &[u8],
        depth: u32,
        bounded: u32,
        with_paths: bool,
    ) {
        with_back_end!(simd, |back_end| {
            self.search_bounded(back_end, block, places, depth.min(bounded), with_paths);
            if depth > bounded {
                let mut is_open = [false; Block::CAPACITY];
                for (board, is_open) in is_open.iter_mut().enumerate().take(places.len()) {
                    *is_open = self.frontier.scores.wins[board] == 0
                        && self.bound.ever_reaches_red(&self.layouts, board, bounded - 1);
                }
                self.search_unbounded::<_, false>(back_end, places.len(), depth, &is_open);
            }
        }, else unreachable!("{NEEDS_VECTORS}"));
    }

    #[inline(always)]
    fn search_bounded<V: Vector>(
        &mut self,
        _: V,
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
        _: V,
        count: usize,
        depth: u32,
        is_wanted: &PerBoard<bool>,
    ) {
        let SmallKernel { layouts, last_move, frontier, seen, .. } = self;
        frontier.seed(layouts, count, |board| is_wanted[board]);
        (0..count).filter(|&board| is_wanted[board]).for_each(|board| seen.start(layouts, board));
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

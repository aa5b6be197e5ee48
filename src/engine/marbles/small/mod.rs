//! The marbles kernel for boards whose interior fits 8x8, within a few moves.
//!
//! It takes a whole block in three steps, none of which branches on a board: `layout` turns the
//! walls into tables, `bound` works out where red can still win from, and `frontier` moves every
//! board's states a level at a time, by `tilt` and `pack`. `last_move` tells a win one move
//! early, and `paths` follows along.

mod bound;
mod frontier;
mod last_move;
mod layout;
mod pack;
mod paths;
mod tilt;

use bound::Bound;
use frontier::Frontier;
use last_move::LastMove;
use layout::Layouts;
use paths::PathBits;

use super::{Findings, Horizon, PerBoard};
use crate::board::{Answer, Block};
use crate::simd::Vector;

/// Sixteen bytes for a shuffle to look up. Every back end is little-endian.
type ShuffleTable = [u64; 2];

pub(super) struct SmallKernel {
    layouts: Box<Layouts>,
    bound: Box<Bound>,
    last_move: Box<LastMove>,
    frontier: Frontier,
    paths: PathBits,
}

impl SmallKernel {
    pub const MAX_SIDE: u8 = 10;
    /// The most moves for which the bound alone keeps frontiers small.
    pub const MAX_DEPTH: u32 = 12;

    pub fn new() -> SmallKernel {
        SmallKernel {
            layouts: Box::new(Layouts::new()),
            bound: Box::new(Bound::new()),
            last_move: Box::new(LastMove::new()),
            frontier: Frontier::new(),
            paths: PathBits::new(),
        }
    }

    /// Solves the boards at these places of the block.
    #[inline(always)]
    pub fn solve<V: Vector>(
        &mut self,
        block: &Block,
        places: &[u8],
        Horizon { depth, is_early }: Horizon,
        with_paths: bool,
        findings: &mut Findings,
    ) {
        let boards = || (0..Block::CAPACITY).zip(places.iter().copied().map(usize::from));
        for (board, place) in boards() {
            self.layouts.add(board, block.grid(place));
        }
        self.layouts.finish(places.len());
        self.bound.compute(&self.layouts, places.len(), (depth as usize - 1).max(1));
        self.last_move.compute(&self.layouts, &self.bound, places.len());
        self.frontier.seed(&self.layouts, &self.last_move, places.len());
        self.frontier.upcoming = block.upcoming;
        if with_paths {
            self.paths.seed(&self.layouts, &self.last_move, places.len());
        }
        for moves in 1..depth {
            match moves {
                _ if self.frontier.len() == 0 => break,
                // Two states double twice before they can overflow a packet.
                1 | 2 => self.advance::<V, true>(moves, depth, with_paths),
                _ => self.advance::<V, false>(moves, depth, with_paths),
            }
        }

        for (board, place) in boards() {
            findings.answers[place] = self.frontier.answer(board);
        }
        if with_paths {
            boards().for_each(|(board, place)| findings.paths[place] = self.paths.best(board));
        }
        if is_early {
            for (board, place) in boards() {
                findings.open[place] = findings.answers[place] == Answer::NO_WIN
                    && self.bound.ever_reaches_red(&self.layouts, board, depth - 1);
            }
        }
    }

    #[inline(always)]
    fn advance<V: Vector, const FEW: bool>(&mut self, moves: u32, depth: u32, with_paths: bool) {
        let SmallKernel { layouts, bound, last_move, frontier, paths } = self;
        frontier.tilt::<V::Wide, FEW>(
            (layouts, last_move),
            bound.can_win(depth - moves),
            moves as u16,
        );
        if with_paths {
            paths.follow::<V, FEW>(frontier, layouts, moves as u16);
        }
        frontier.repack::<V, FEW>();
    }
}

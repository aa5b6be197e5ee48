//! Everything that turns a packed board into an answer.
//!
//! [`registry`] lists the engines. `textbook` is the reference, `search` the general search that
//! each encoding and visited table plugs into (with `trace` for its paths), and `auto` takes the
//! `marbles` and `coins` kernels. `stats` and `labels` are passes of their own.

mod auto;
mod coins;
mod labels;
mod lines;
mod marbles;
mod moves;
pub(crate) mod registry;
pub(crate) mod search;
mod solver;
mod stats;
#[cfg(test)]
mod tests;
mod textbook;

pub(crate) use labels::Labeller;
pub(crate) use registry::EngineSpec;
pub use solver::Solver;
pub(crate) use stats::Counter;

use crate::board::{Answer, Block, Limit, Texts};

/// A way of solving boards. It owns its scratch, so each thread has its own.
pub(crate) trait Engine: Send {
    /// Writes the answer of each board in the block; `answers` is as long as the block.
    fn solve(&mut self, block: &Block, limit: Limit, answers: &mut [Answer]);

    /// Also adds the letters of each board's alphabetically first shortest win to `paths`: none
    /// if it has no win.
    fn solve_with_paths(
        &mut self,
        block: &Block,
        limit: Limit,
        answers: &mut [Answer],
        paths: &mut Texts,
    );

    /// The work done so far, if this engine counts it.
    fn effort(&self) -> Option<Effort> {
        None
    }

    /// What was wrong with an encoding from outside, if anything. Its boards answer no win.
    fn failure(&self) -> Option<&str> {
        None
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    /// Entries taken from the queue.
    pub expanded: u64,
    /// Of the widest state so far.
    pub state_bits: u32,
    /// Of the largest table so far.
    pub visited_bytes: usize,
}

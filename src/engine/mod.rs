//! Everything that turns a packed board into an answer.
//!
//! [`registry`] lists the engines:
//!
//! | engine | is |
//! |---|---|
//! | `auto` | the default, which gives each board to the `marbles` or `coins` kernels |
//! | `search` | the general search, with any encoding, visited table and queue |
//! | `contest` | what a good judge solution does: the yardstick |
//! | `textbook` | the plain rules: the reference |
//!
//! `planes` holds a block with a vector for each cell, for both kernels.

mod auto;
mod coins;
mod contest;
mod lines;
mod marbles;
mod moves;
mod one_by_one;
pub(crate) mod planes;
pub(crate) mod registry;
pub(crate) mod retrograde;
pub(crate) mod search;
#[cfg(test)]
mod tests;
mod textbook;

pub(crate) use auto::Auto;
pub use one_by_one::Solve;
pub(crate) use registry::EngineSpec;

use crate::board::{Answer, Block, Limit, Texts};

/// A way of solving boards. It owns its scratch, so each thread has its own.
pub(crate) trait Engine: Send {
    /// Writes the answer of each board in the block; `answers` is as long as the block.
    /// To `paths` it adds each board's alphabetically first shortest win, or nothing if it has none.
    /// An engine that finds only answers leaves `paths` as it is.
    fn solve(
        &mut self,
        block: &Block,
        limit: Limit,
        answers: &mut [Answer],
        paths: Option<&mut Texts>,
    );

    fn answers(&mut self, block: &Block, limit: Limit) -> Vec<Answer> {
        let mut answers = vec![Answer::INVALID; block.len()];
        self.solve(block, limit, &mut answers, None);
        answers
    }
}
